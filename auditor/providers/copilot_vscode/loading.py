"""What VS Code makes of Copilot CLI's hooks files, Claude Code's settings and custom agents."""

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from auditor.catalog.model import Catalog, Event
from auditor.catalog.platforms import TITLES
from auditor.findings.model import Finding
from auditor.project.source import Location
from auditor.project.view import Project
from auditor.providers.copilot_vscode.facts import Facts
from auditor.providers.model import Defect, Hook, Setup
from auditor.providers.shared.front_matter import front_matter_hooks
from auditor.providers.shared.loader import (
    Loader,
    describe,
    layer_of,
    members_under,
    mentions,
    parse_if_valid,
    written_hooks,
)
from auditor.providers.shared.plugins import COPILOT, PluginHooks, with_plugins
from auditor.providers.shared.reader import FileReader
from auditor.providers.shared.shapes import Flaw, flaw_in, is_number, one_of, variables
from auditor.syntax.json_text import parse_json
from auditor.syntax.node import Node

FOLDER = ".github/hooks"
_CLAUDE_SETTINGS = (".claude/settings.json", ".claude/settings.local.json", "~/.claude/settings.json")
_CLI_SETTINGS = (".github/copilot/settings.json", ".github/copilot/settings.local.json")
_LOCATIONS = (FOLDER, "~/.copilot/hooks", *_CLAUDE_SETTINGS)
_SERVER_NAME_LENGTH = 13
_MEANT_AS_HOOKS = r'(?i)"(hooks|(pre|post)ToolUse|sessionStart)"'  # a script's data files are tried too, to no effect
_jsonc = partial(parse_json, comments=True, bom=True, trailing_commas=True)


def load(catalog: Catalog, project: Project, platform: str = "linux") -> list[Setup]:
    loader = Loader(catalog, project)
    settings = members_under(parse_if_valid(project, ".vscode/settings.json", _jsonc))
    skipped = _read_locations(loader, project, platform, settings)
    _read_agents(loader, project, platform)
    _report_unread(loader, project, platform)
    notices = _report_skipped(loader, skipped)
    if (switch := settings.get("chat.useHooks")) and switch.value is False:
        loader.switch_off(switch, "`chat.useHooks` is off", "Remove the setting.")
    for name in members_under(parse_if_valid(project, ".vscode/mcp.json", _jsonc), "servers"):
        _add_server(loader, name)
    if any(hook.event.vetoes and hook.matcher not in (None, "", "*", ".*") for hook in loader.hooks):
        notices.append("VS Code ignores matchers: every hook is started for every tool, reads included.")
    own = loader.setup(notices=tuple(notices))
    return with_plugins(own, catalog, project, COPILOT, partial(_read_plugin, platform), _add_server, _jsonc)


def _read_locations(loader: Loader, project: Project, platform: str, settings: Mapping[str, Node]) -> list[str]:
    """Read the usual places and those that the settings add. Returns the files of Claude Code that are skipped."""
    listed = members_under(settings.get("chat.hookFilesLocations"))
    switches = {posixpath.normpath(path): switch for path, switch in listed.items()}
    claude = settings.get("chat.useClaudeHooks")
    reads_claude = claude.value is True if claude else Facts.of(loader.catalog).claude_hooks
    skipped = []
    for location in dict.fromkeys([*_LOCATIONS, *switches]):
        before = len(loader.hooks)
        for path in _files(project, location):
            if path in _CLAUDE_SETTINGS and not reads_claude:
                skipped.append(path)
            elif path not in loader.files and (root := loader.parse(path, _jsonc)):
                _Reader(loader, platform, layer=layer_of(path), imported=path in _CLAUDE_SETTINGS).read_file(root)
        if (switch := switches.get(location)) and switch.value is not True:
            reason = f"`chat.hookFilesLocations` turns {location} off"
            loader.switch_off(switch, reason, "Remove the entry.", loader.hooks[before:])
    return skipped


def _read_agents(loader: Loader, project: Project, platform: str) -> None:
    for path in project.names(".github/agents"):
        if path.endswith(".md") and (events := front_matter_hooks(loader, project, path)):
            reader = _Reader(loader, platform, scope=f"only in the agent {posixpath.basename(path).partition('.')[0]}")
            reader.read_events(events)
            reader.finish()


def _report_skipped(loader: Loader, skipped: list[str]) -> list[str]:
    """A notice for each file. Where that leaves no hook at all, the first file gets a finding instead."""
    loader.files += skipped
    messages = [f"VS Code skips the hooks in {path}, because chat.useClaudeHooks is off" for path in skipped]
    if skipped and not loader.hooks:
        fix = f"Move them to a .json file in {FOLDER}, or turn the setting on in .vscode/settings.json."
        finding = Finding("hooks-disabled", messages.pop(0), fix, Location(skipped[0]), level="warning")
        loader.defects.append(Defect(finding, "switch on"))
    return [f"{message}." for message in messages]


def _read_plugin(platform: str, loader: Loader, root: Node, hooks: PluginHooks) -> None:
    reader = _Reader(loader, platform, layer="plugin", imported=hooks.imported)
    reader.read_events(root.get("hooks") or root)
    reader.finish()


def _add_server(loader: Loader, name: str) -> None:
    loader.add_server(re.sub(r"[^a-z0-9_.-]+", "_", name.lower())[:_SERVER_NAME_LENGTH].replace(".", "_"))


def _files(project: Project, location: str) -> Iterator[str]:
    paths = [location] if location.endswith(".json") else project.names(location)
    for path in paths:
        unreadable = not path.startswith(("~", "/")) and project.kind(path) in ("outside", "special")
        if path.endswith(".json") and (unreadable or mentions(project, path, _MEANT_AS_HOOKS)):
            yield path


def _report_unread(loader: Loader, project: Project, platform: str) -> None:
    """Hooks that only the CLI finds: in a subfolder, or in its settings."""
    running = {hook.command for hook in loader.hooks}
    for path in (*project.walk(FOLDER), *_CLI_SETTINGS):
        root = parse_if_valid(project, path, _jsonc) if path.endswith(".json") and path not in loader.files else None
        events = root.get("hooks") if root else None
        if events is None:
            continue
        lost = [hook for hook in _Reader(loader, platform).written(events) if hook.command not in running]
        if lost:
            loader.files.append(path)
            fix = f"Move the hooks to a .json file directly in {FOLDER}."
            loader.never_run(Flaw(events.at, f"VS Code never reads {path}", fix), lost, path, "file found")


class _Reader(FileReader):
    def __init__(self, loader: Loader, platform: str, **hook_fields: Any) -> None:
        super().__init__(loader, **hook_fields)
        self.title = TITLES[platform]
        self.keys = self.behaviour.platform_keys[platform]
        self.other_keys = [
            key for keys in self.behaviour.platform_keys.values() for key in keys if key not in self.keys
        ]

    def read_file(self, root: Node) -> None:
        self.outside_hooks(root)
        self.read_events(root.get("hooks"))
        self.finish()
        if self.hook_fields["imported"] and root.plain("disableAllHooks") is True:
            reason = "`disableAllHooks` is on for this file"
            self.loader.switch_off(root.get("disableAllHooks"), reason, "Remove the key.", self.hooks)

    def written(self, events: Node) -> list[Hook]:
        return self._lost_under(events.members)

    def event_named(self, name: str) -> Event | None:
        spellings = {} if self.hook_fields.get("imported") else Facts.of(self.catalog).other_spellings
        return self.catalog.events.get(spellings.get(name, name))

    def unknown_event(self, name: str, node: Node) -> None:
        # Claude Code has events that VS Code lacks, and its settings are written for it.
        if not self.hook_fields.get("imported"):
            super().unknown_event(name, node)

    def read_event(self, event: Event, node: Node) -> None:
        earlier = [hook for hook in self.hooks if hook.event is event]
        super().read_event(event, node)
        if earlier and node.items:
            gone = set(earlier)
            self.hooks = [hook for hook in self.hooks if hook not in gone]
            kept = {hook.command for hook in self.hooks if hook.event is event}
            if lost := [hook for hook in earlier if hook.command not in kept]:
                what = f"this key replaces the other spelling of {event.name}, and with it {describe(lost)}"
                self.drop(Flaw(node.key_at, what, "Put all the hooks under one key."), lost, event.vetoes)

    def read_group(self, event: Event, group: Node) -> None:
        nested = group.get("hooks")
        handlers = nested.items if nested and isinstance(nested.value, list) else [group]
        for handler in handlers:
            other_key = next(filter(handler.get, self.other_keys), "")
            if other_key and _command(handler, self.keys) is None:
                # It may be the twin, for another platform, of a handler that does run.
                what = f"with only `{other_key}`, this hook does not run on {self.title}"
                flaw = Flaw(handler.members[other_key].key_at, what, "Add `command`.")
                self.drop(flaw, written_hooks(handler, event), serious=False)
            else:
                self.register(event, handler, group)

    def read_handler(self, event: Event, handler: Node, group: Node) -> Hook | Flaw:
        if flaw := flaw_in(handler, {"type": one_of("command")}):
            return flaw._replace(what="VS Code runs only handlers of type command", fix="Use a command.")
        command = _command(handler, self.keys)
        if command is None:
            return Flaw(handler.at, "the entry has no `command`, `bash` or `linux`", "Add `command`.")
        limits = (handler.get(key) for key in ("timeout", "timeoutSec"))
        timeout = next((node for node in limits if node and is_number(node.value)), None)
        folder = handler.plain("cwd")
        return replace(
            self.hook(event, "command", command, handler, group),
            timeout=max(timeout.value, 0) if timeout else None,
            timeout_node=timeout,
            can_block=False if timeout and timeout.value <= 0 else None,
            folder=folder if isinstance(folder, str) else "",
            environment=variables(handler.plain("env")),
        )


def _command(handler: Node, keys: Sequence[str]) -> Node | None:
    given = (handler.get(key) for key in keys)
    return next((node for node in given if node and node.value and isinstance(node.value, str)), None)
