"""Cursor, known from its documentation alone."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from auditor.catalog.model import Event, Tool
from auditor.findings.model import Finding, Repair
from auditor.matching.matcher import read_matcher
from auditor.project.view import Project
from auditor.providers.base import Provider
from auditor.providers.loading import Loader, lenient_json, peek
from auditor.providers.model import Answer, Defect, Hook, Launch, Selection, Setup, Stage, Verdict
from auditor.providers.reader import FileReader
from auditor.providers.shapes import TEXT, Flaw, flaw_in, json_object, one_of
from auditor.syntax.edits import set_member
from auditor.syntax.node import Node

CONFIG = ".cursor/hooks.json"
_LAYERS = {"/etc/cursor/hooks.json": "managed", CONFIG: "project", "~/.cursor/hooks.json": "user"}
_CLAUDE_LAYERS = {
    ".claude/settings.local.json": "local",
    ".claude/settings.json": "project",
    "~/.claude/settings.json": "user",
}
_MISPLACED = (".cursor/hooks/hooks.json",)


class Cursor(Provider):
    name = "cursor"
    config_files = (CONFIG, *_MISPLACED)

    def load(self, project: Project) -> Sequence[Setup]:
        loader = Loader(self.catalog, project)
        for path, layer in _LAYERS.items():
            if root := loader.parse(path, lenient_json):
                folder = "" if layer == "project" else path.rpartition("/")[0]
                _Reader(loader, layer=layer, folder=folder).read_file(root)
        for path, layer in _CLAUDE_LAYERS.items():
            if self.behaviour["claude_events"] and (root := peek(project, path)) and root.get("hooks"):
                loader.files.append(path)
                reader = _ClaudeReader(loader, layer=layer, imported=True, fail_closed=False)
                reader.read_events(root.get("hooks"))
                reader.finish()
        loader.misplaced(_MISPLACED, CONFIG)
        return [loader.setup()]

    def select(self, hook: Hook, tool: Tool, arguments: Any = None) -> Selection:
        event = hook.event
        if event.tools is None or event.subject == "tool":
            return super().select(hook, tool, arguments)
        # These events belong to one tool, and test the matcher against something other than its name.
        kind = replace(tool, name="MCP:*") if tool.name.startswith("MCP:") else tool
        selection = super().select(replace(hook, matcher=None), kind)
        matcher = read_matcher(self.catalog.matchers[event.matcher], hook.matcher)
        if selection.selected is False or matcher.everything or hook.matcher == ".*":
            return selection._replace(hook=hook)
        if matcher.error:
            return Selection(hook, False, tool.name, matcher.how)
        subject = "the command text" if event.subject == "command" else "something other than the tool name"
        detail = f"a regex, tested against {subject}"
        if event.subject == "command" and isinstance(arguments, dict):
            found = matcher.accepts(str(arguments.get("command", "")))
            return Selection(hook, found and selection.selected, tool.name, detail)
        return Selection(hook, selection.selected, tool.name, detail, f"only where {hook.matcher!r} matches {subject}")

    def payload(self, selection: Selection, tool: Tool, arguments: Any, root: str) -> Mapping[str, Any]:
        event = selection.hook.event
        given = arguments if isinstance(arguments, dict) else {}
        particular: dict[str, dict[str, Any]] = {
            "shell": {"command": given.get("command", ""), "cwd": root, "sandbox": False},
            "mcp": {"tool_name": tool.name.removeprefix("MCP:"), "tool_input": self.encode(given), "url": ""},
            "file": {"file_path": given.get("file_path", ""), "content": "", "attachments": []},
            "": {"tool_name": selection.name, "tool_input": arguments, "tool_use_id": "probe", "cwd": root},
        }
        return {
            **dict.fromkeys(("conversation_id", "generation_id", "session_id", "model"), "probe"),
            "hook_event_name": event.name,
            "cursor_version": self.catalog.version,
            "workspace_roots": [root],
            "user_email": None,
            "transcript_path": None,
            **particular[event.protocol],
        }

    def launch(self, hook: Hook, root: str) -> Launch:
        variables = dict.fromkeys(("CURSOR_PROJECT_DIR", "CLAUDE_PROJECT_DIR"), root)
        return Launch(self.argv(hook), self.folder(hook, root), variables)

    def read_answer(self, hook: Hook, answer: Answer) -> Verdict:
        if answer.ending == "exit" and answer.code == 2:
            return Verdict("blocked", "exit 2 blocks")
        if answer.ending == "signal" or answer.code:
            return self.crashed(hook, answer)
        if not answer.stdout.strip():
            silent = "exit 0 with no output"
            return self.malformed(hook, silent) if hook.fail_closed else Verdict("runs", silent)
        reply = json_object(answer.stdout)
        if reply is None:
            return self.failed(hook, "bad-output", "the output is not a JSON object")
        nested = reply.get("hookSpecificOutput")
        permission = reply.get("permission", nested.get("permissionDecision") if isinstance(nested, dict) else None)
        if permission is None or permission == "allow":
            return Verdict("runs", "the answer has no `permission` of deny")
        if permission == "deny" or (permission == "ask" and hook.event.name == "subagentStart"):
            return Verdict("blocked", f"it answered with the permission {permission}")
        if permission != "ask":
            return self.failed(hook, "bad-output", "`permission` is not allow, deny or ask")
        if hook.event.protocol in ("shell", "mcp"):
            return Verdict("asks", "it answered with the permission ask")
        return Verdict("runs", f"`ask` is accepted on {hook.event.name}, but not enforced")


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
        """Reports disagree on whether these cost the whole file, so its hooks stay, with their tools `unknown`."""
        if events is None or not any(node.items for node in events.members.values()):
            return None
        strange = next((name for name in events.members if name not in self.catalog.events), None)
        if self.behaviour["version_required"] and "version" not in root.members:
            edits = set_member(root, "version", 1)
            flaw = Flaw(root.at, "it has no `version`", 'Add "version": 1.', Repair("add the version", edits))
            fact = "version_required"
        elif self.behaviour["unknown_event_voids_file"] and strange:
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
            self.take(event, group, group)

    def read_handler(self, event: Event, handler: Node, group: Node) -> Hook | Flaw:
        kind = "prompt" if handler.plain("type") == "prompt" else "command"
        flaw = flaw_in(handler, {"type": one_of("command", "prompt")}) or flaw_in(handler, {kind: TEXT}, (kind,))
        return flaw or self.hook(event, kind, handler.members[kind], handler, group)


class _ClaudeReader(_Reader):
    """Claude's settings as Cursor imports them. Their mistakes are Claude Code's to report."""

    def event_named(self, name: str) -> Event | None:
        return self.catalog.events.get(self.behaviour["claude_events"].get(name))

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
        names = self.behaviour["claude_tools"]
        translated = re.sub(r"\w+", lambda word: names.get(word[0], word[0]), hook.matcher)
        if re.fullmatch(r"[\w|]+", hook.matcher):
            return replace(hook, matcher=translated)
        return replace(hook, matcher=translated, doubt="how Cursor translates a regex from Claude's is not documented")
