"""Cursor's hooks files, and the hooks that it imports from Claude Code's settings."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from auditor.catalog.locations import locations
from auditor.catalog.model import Catalog, Event
from auditor.findings.model import Finding
from auditor.project.view import Project
from auditor.providers.cursor import controls
from auditor.providers.cursor.facts import Facts
from auditor.providers.cursor.validation import rejections
from auditor.providers.model import Defect, Hook, Setup, Stage
from auditor.providers.shared.loader import Loader, lenient_json, parse_if_valid
from auditor.providers.shared.plugins import Layout, PluginHooks, with_plugins
from auditor.providers.shared.reader import FileReader
from auditor.providers.shared.shapes import TEXT, Flaw, flaw_in, one_of, texts
from auditor.syntax.node import Node

_LOCATIONS = locations("cursor")
CONFIG = _LOCATIONS.project_files[0]
_CLAUDE_LAYERS = {
    ".claude/settings.local.json": "local",
    ".claude/settings.json": "project",
    "~/.claude/settings.json": "user",
}
PLUGINS = Layout(
    (".cursor-plugin/plugin.json",),
    r'"((before|after)[A-Z]\w+|(pre|post)ToolUse|sessionStart|stop)"|CURSOR_PLUGIN_ROOT',
    reads_claude_format=False,
    marketplace=".cursor-plugin/marketplace.json",
)


def load(catalog: Catalog, project: Project) -> Sequence[Setup]:
    loader = Loader(catalog, project)
    for path, layer in _LOCATIONS.files.items():
        if root := loader.parse(path, lenient_json):
            folder = "" if layer == "project" else path.rpartition("/")[0]
            _Reader(loader, layer=layer, folder=folder).read_file(root)
    for path, layer in _CLAUDE_LAYERS.items():
        if Facts.of(catalog).claude_events and (root := parse_if_valid(project, path)) and root.get("hooks"):
            loader.files.append(path)
            reader = _ClaudeReader(loader, layer=layer, imported=True, fail_closed=False)
            reader.read_events(root.get("hooks"))
            reader.finish()
    loader.misplaced(_LOCATIONS.misplaced, CONFIG)
    own = loader.setup(controls=controls.load(loader, project))
    return with_plugins(own, catalog, project, PLUGINS, _read_plugin, parser=lenient_json)


def _read_plugin(loader: Loader, root: Node, hooks: PluginHooks) -> None:
    """The vendor's own example of a plugin has no `version`, so the rules for a project's file are not applied."""
    events = root.get("hooks") or root
    claude_events = Facts.of(loader.catalog).claude_events
    in_claude_format = events.members.keys() & claude_events and events.members.keys().isdisjoint(loader.catalog.events)
    reader = _Reader(loader, layer="plugin", folder=hooks.plugin.folder)
    if in_claude_format:
        reader = _ClaudeReader(loader, **reader.hook_fields, imported=True, fail_closed=False)
    reader.read_events(events)
    reader.finish()


class _Reader(FileReader):
    def read_file(self, root: Node) -> None:
        events = root.get("hooks")
        self.outside_hooks(root)
        if doubt := self._reported_rejection(root, events):
            self.hook_fields["doubt"] = "the file may be discarded"
            self.loader.defects.append(Defect(doubt, "file accepted"))
        self.read_events(events)
        self.finish()

    def _reported_rejection(self, root: Node, events: Node | None) -> Finding | None:
        """Cursor's builds may differ in this, so the file's hooks are kept and their tools are `unknown`."""
        has_hooks = events and any(node.items for node in events.members.values())
        found = next(rejections(self.catalog, root), None) if has_hooks else None
        if found is None:
            return None
        fact, flaw = found
        return Finding(
            "config-rejected",
            f"Cursor is reported to discard this file, with all its hooks, because {flaw.what}",
            flaw.fix,
            flaw.at,
            level="warning",
            subject=flaw.what,
            evidence=self.catalog.behaviour_evidence[fact],
            repair=flaw.repair,
        )

    def drop(self, flaw: Flaw, lost: Iterable[Hook], serious: bool, stage: Stage = "handler") -> None:
        if serious or all(defect.finding.at != flaw.at for defect in self.loader.defects):
            super().drop(flaw, lost, serious, stage)

    def read_group(self, event: Event, group: Node) -> None:
        if flaw := self.matcher_flaw(group):
            self.flawed(event, group, "group", flaw)
        elif "hooks" in group.members and "command" not in group.members:
            fix = f'Write "{event.name}": [{{"command": "...", "matcher": "..."}}].'
            flaw = Flaw(group.members["hooks"].at, "Cursor's entries are flat, with no inner `hooks` list", fix)
            self.flawed(event, group, "group", flaw)
        else:
            self.register(event, group, group)

    def read_handler(self, event: Event, handler: Node, group: Node) -> Hook | Flaw:
        kind = "prompt" if handler.plain("type") == "prompt" else "command"
        flaw = flaw_in(handler, {"type": one_of("command", "prompt")}) or flaw_in(handler, {kind: TEXT}, (kind,))
        return flaw or self.hook(event, kind, handler.members[kind], handler, group)


class _ClaudeReader(_Reader):
    """Claude's settings as Cursor imports them. Their mistakes are Claude Code's to report."""

    def event_named(self, name: str) -> Event | None:
        return self.catalog.events.get(Facts.of(self.catalog).claude_events.get(name, ""))

    def read_group(self, event: Event, group: Node) -> None:
        FileReader.read_group(self, event, group)

    def drop(self, *_: Any, **__: Any) -> None:
        pass

    def unknown_event(self, name: str, node: Node) -> None:
        pass

    def read_handler(self, event: Event, handler: Node, group: Node) -> Hook | Flaw:
        hook = super().read_handler(event, handler, group)
        if isinstance(hook, Flaw):
            return hook
        command = " ".join([hook.command, *texts(handler.plain("args"))])
        return replace(hook, command=command, matcher=hook.matcher and self._translated(hook.matcher))

    def _translated(self, matcher: str) -> str:
        """Entry by entry, so a name inside a regex, as in `^Bash$`, stays as it is and selects nothing."""
        names = Facts.of(self.catalog).claude_tools
        entries = (re.sub(r"^mcp__.+?__(?=.)", "MCP:", entry.strip()) for entry in matcher.split("|"))
        return "|".join(names.get(entry, entry) for entry in entries)
