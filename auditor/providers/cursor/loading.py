"""Cursor's hooks files, and the hooks that it imports from Claude Code's settings."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from auditor.catalog.model import Catalog, Event
from auditor.findings.model import Finding, Repair
from auditor.project.view import Project
from auditor.providers.cursor import controls
from auditor.providers.cursor.facts import Facts
from auditor.providers.model import Defect, Hook, Setup, Stage
from auditor.providers.shared.loader import Loader, lenient_json, parse_if_valid
from auditor.providers.shared.reader import FileReader
from auditor.providers.shared.shapes import TEXT, Flaw, flaw_in, one_of
from auditor.syntax.edits import set_member
from auditor.syntax.node import Node

CONFIG = ".cursor/hooks.json"
_LAYERS = {"/etc/cursor/hooks.json": "managed", CONFIG: "project", "~/.cursor/hooks.json": "user"}
_CLAUDE_LAYERS = {
    ".claude/settings.local.json": "local",
    ".claude/settings.json": "project",
    "~/.claude/settings.json": "user",
}
MISPLACED = (".cursor/hooks/hooks.json",)


def load(catalog: Catalog, project: Project) -> Sequence[Setup]:
    loader = Loader(catalog, project)
    for path, layer in _LAYERS.items():
        if root := loader.parse(path, lenient_json):
            folder = "" if layer == "project" else path.rpartition("/")[0]
            _Reader(loader, layer=layer, folder=folder).read_file(root)
    for path, layer in _CLAUDE_LAYERS.items():
        if Facts.of(catalog).claude_events and (root := parse_if_valid(project, path)) and root.get("hooks"):
            loader.files.append(path)
            reader = _ClaudeReader(loader, layer=layer, imported=True, fail_closed=False)
            reader.read_events(root.get("hooks"))
            reader.finish()
    loader.misplaced(MISPLACED, CONFIG)
    return [loader.setup(controls=controls.load(loader, project))]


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
        """Reports disagree on whether these void the file, so its hooks are kept and their tools are `unknown`."""
        if events is None or not any(node.items for node in events.members.values()):
            return None
        strange = next((name for name in events.members if name not in self.catalog.events), None)
        if Facts.of(self.catalog).version_required and "version" not in root.members:
            edits = set_member(root, "version", 1)
            flaw = Flaw(root.at, "it has no `version`", 'Add "version": 1.', Repair("add the version", edits))
            fact = "version_required"
        elif Facts.of(self.catalog).unknown_event_voids_file and strange:
            flaw = Flaw(events.members[strange].key_at, f"{strange} is not an event", "Remove it, or rename it.")
            fact = "unknown_event_voids_file"
        else:
            return None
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
        if isinstance(hook, Flaw) or not hook.matcher or hook.matcher in ("*", ".*"):
            return hook
        names = Facts.of(self.catalog).claude_tools
        translated = re.sub(r"\w+", lambda word: names.get(word[0], word[0]), hook.matcher)
        if re.fullmatch(r"[\w|]+", hook.matcher):
            return replace(hook, matcher=translated)
        return replace(hook, matcher=translated, doubt="how Cursor translates a regex from Claude's is not documented")
