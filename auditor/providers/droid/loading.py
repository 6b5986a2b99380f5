"""Droid's hooks file and settings, which are merged event by event. One mistyped field voids a file's hooks."""

from dataclasses import replace
from functools import partial

from auditor.catalog.locations import locations
from auditor.catalog.model import Catalog, Event
from auditor.findings.model import Finding
from auditor.matching.matcher import match, read_matcher, words
from auditor.project import limits
from auditor.project.errors import LimitError
from auditor.project.view import Project
from auditor.providers.droid.facts import Facts
from auditor.providers.model import Defect, Hook, Setup
from auditor.providers.shared.javascript import timer_seconds
from auditor.providers.shared.loader import (
    REFUSES_TO_START,
    Loader,
    describe,
    members_under,
    parse_if_valid,
    written_hooks,
)
from auditor.providers.shared.plugins import Layout, PluginHooks, with_plugins
from auditor.providers.shared.reader import FileReader, Part
from auditor.providers.shared.setting_types import mistyped_setting
from auditor.providers.shared.shapes import BOOLEAN, NUMBER, TEXT, Flaw, flaw_in, one_of
from auditor.syntax.json_text import parse_json
from auditor.syntax.node import Node

SHELL_TOOL = "Execute"
_LOCATIONS = locations("droid")
SETTINGS = ".factory/settings.json"
_MANAGED = "/etc/factory/settings.json"
HOOKS_FILES = tuple(path for path in _LOCATIONS.project_files if path != SETTINGS)
PLUGINS = Layout(
    (".factory-plugin/plugin.json",),
    "DROID_PLUGIN_ROOT",
    manifest_hooks="unknown",
    server_files=("mcp.json",),
    marketplace=".factory-plugin/marketplace.json",
)
_SWITCHES = {"hooksDisabled": BOOLEAN, "showHookOutput": BOOLEAN}
_HANDLER = {"type": one_of("command"), "command": TEXT, "timeout": NUMBER, "preserveRiskLevel": BOOLEAN}
_json = partial(parse_json, comments=True)


def load(catalog: Catalog, project: Project) -> list[Setup]:
    loader = Loader(catalog, project)
    switches = [_read_layer(loader, home, layer) for home, layer in (("", "project"), ("~/", "user"))]
    if managed := loader.parse(_MANAGED, _json):
        _Reader(loader, layer="managed").read_hooks(managed.get("hooks"))
        loader.keep_only_managed(managed.get("allowManagedHooksOnly"))
    _report_spoilers(loader)
    loader.misplaced([*HOOKS_FILES, *_LOCATIONS.misplaced], Facts.of(catalog).hooks_files[0])
    if (switch := next(filter(None, switches), None)) and switch.value:
        loader.switch_off(switch, "`hooksDisabled` is on", "Remove the key.")
    for path in (".factory/mcp.json", "~/.factory/mcp.json"):
        for name, server in members_under(parse_if_valid(project, path), "mcpServers").items():
            if server.plain("disabled") is not True:
                loader.add_server(name)
    return with_plugins(loader.setup(), catalog, project, PLUGINS, _read_plugin, Loader.add_server, _json)


def _read_plugin(loader: Loader, root: Node, hooks: PluginHooks) -> None:
    # Unlike the project's file, a plugin's is documented with the wrapper.
    reader = _Reader(loader, layer="plugin", folder=hooks.plugin.folder, imported=hooks.imported)
    reader.read_hooks(root.get("hooks") or root)


def _read_layer(loader: Loader, home: str, layer: str) -> Node | None:
    """Register the project's or the user's hooks, and return their `hooksDisabled`."""
    in_file = None
    for path in Facts.of(loader.catalog).hooks_files:
        if root := loader.parse(home + path, _json):
            in_file = root if _Reader(loader, layer=layer).read_hooks(root) else None
        if home + path in loader.files or root:
            break
    in_settings = None
    if root := loader.parse(home + SETTINGS, _json):
        reader = _Reader(loader, layer=layer)
        reader.void_effect = "discards this file's hooks"
        if flaw := mistyped_setting(root, Facts.of(loader.catalog).setting_types):
            reader.void_effect = REFUSES_TO_START
            reader.void(flaw)
        reader.outside_hooks(root)
        if reader.read_hooks(root.get("hooks")):
            in_settings = root.get("hooks")
            _drop_replaced(loader, reader.hooks, in_file)
    return next(filter(None, (events.get("hooksDisabled") for events in (in_file, in_settings) if events)), None)


def spoils_others(hook: Hook) -> bool:
    """Starting such a command throws, and Droid then loses the answers of all the call's hooks."""
    return not hook.command or "\0" in hook.command


def _report_spoilers(loader: Loader) -> None:
    for spoiler in [hook for hook in loader.hooks if hook.event.vetoes and spoils_others(hook)]:
        message = "this command cannot be started, so Droid loses the answer of every hook that runs beside it"
        finding = Finding("cannot-block", message, "Remove the handler, or give it a command.", spoiler.at)
        loader.defects.append(Defect(finding, "handler"))
        loader.hooks = [_beside(hook, spoiler) if hook.event.vetoes else hook for hook in loader.hooks]


def _beside(hook: Hook, spoiler: Hook) -> Hook:
    if not spoiler.condition and spoiler.matcher in (None, "", "*", ".*", hook.matcher):
        return replace(hook, can_block=False)
    return replace(hook, doubt="its answer is lost wherever the handler that cannot be started is selected too")


def _drop_replaced(loader: Loader, from_settings: list[Hook], in_file: Node | None) -> None:
    for name, winner in members_under(in_file).items():
        replaced = {hook for hook in from_settings if hook.event.name == name}
        loader.hooks = [hook for hook in loader.hooks if hook not in replaced]
        kept = {(hook.matcher, hook.command) for hook in loader.hooks if hook.event.name == name}
        if lost := [hook for hook in from_settings if hook in replaced and (hook.matcher, hook.command) not in kept]:
            finding = Finding(
                "hook-not-registered",
                f"{name} in {winner.source.path} replaces this file's, so Droid does not run {describe(lost)}",
                f"Move these hooks to {winner.source.path}.",
                lost[0].at,
                level=None if lost[0].event.vetoes else "warning",
                subject=f"replaced {name}",
            )
            loader.defects.append(Defect(finding, "event known", tuple(lost)))


class _Reader(FileReader):
    def read_hooks(self, events: Node | None) -> bool:
        """False where Droid discards them all."""
        if events and not isinstance(events.value, dict):
            self.void(Flaw(events.at, "`hooks` is not an object", 'Put the events in "hooks": { }.'))
        elif events and (flaw := flaw_in(events, _SWITCHES)):
            self.void(flaw)
        self.read_events(events)
        return self.finish()

    def voids_file(self, event: Event, part: Part) -> bool:
        return True

    def read_group(self, event: Event, group: Node) -> None:
        if flaw := flaw_in(group, {"commandRegex": TEXT}):
            self.flawed(event, group, "group", flaw)
            return
        before = len(self.hooks)
        super().read_group(event, group)
        if flaw := self._unmeetable_filter(event, group):
            del self.hooks[before:]
            self.drop(flaw, written_hooks(group, event), event.vetoes)
        elif len(self.hooks) > before and self.hooks[-1].condition:
            self._report_filtered_out(self.hooks[-1], group.members["commandRegex"])

    def _report_filtered_out(self, hook: Hook, pattern: Node) -> None:
        if names := [name for name in words(hook.matcher or "") if name != SHELL_TOOL and name in self.catalog.tools]:
            message = f"a group with `commandRegex` runs only for {SHELL_TOOL}, never for {', '.join(names)}"
            fix = "Give the other tools a group without `commandRegex`."
            finding = Finding("dead-matcher", message, fix, pattern.at, level="warning", subject=hook.condition)
            self.loader.defects.append(Defect(replace(finding, tools=tuple(names)), "handler"))

    def _unmeetable_filter(self, event: Event, group: Node) -> Flaw | None:
        pattern, rule, matcher = group.get("commandRegex"), self.catalog.matchers["default"], group.plain("matcher")
        if not pattern or not pattern.value or event.subject != "tool" or not isinstance(matcher, str | None):
            return None
        if len(pattern.value) > limits.MATCHER_CHARACTERS:
            raise LimitError(f"{pattern.at}: a commandRegex of over {limits.MATCHER_CHARACTERS:,} characters")
        if pattern.value == "*" or read_matcher(rule, pattern.value).error:
            return Flaw(pattern.at, "`commandRegex` is not a valid regex, so this group never runs", "Correct it.")
        if match(rule, matcher, self.catalog.tools[SHELL_TOOL]).selected is False:
            what = f"a group with `commandRegex` runs only for {SHELL_TOOL}, which its matcher misses"
            return Flaw(pattern.at, what, "Remove `commandRegex`, and filter in the script.")
        return None

    def read_handler(self, event: Event, handler: Node, group: Node) -> Hook | Flaw:
        if flaw := flaw_in(handler, {"type": _HANDLER["type"]}) or flaw_in(handler, _HANDLER, ("type", "command")):
            return flaw
        hook = self.hook(event, "command", handler.members["command"], handler, group)
        seconds = timer_seconds(hook.timeout * 1000) if hook.timeout else None
        condition = group.plain("commandRegex", default="") if event.subject == "tool" else ""
        return replace(hook, timeout=seconds, can_block=False if seconds == 0 else None, condition=condition)
