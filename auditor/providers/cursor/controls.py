"""Cursor's native controls, from its documentation: the CLI's permissions, `.cursorignore` and the sandbox."""

import re
from collections.abc import Sequence

from auditor.findings.model import Finding, Repair
from auditor.matching.gitignore import stars_match
from auditor.matching.globs import deciding_line, example_paths, glob_covers
from auditor.project.view import Project
from auditor.providers.controls import ANY_ROOT, Attempt, Control, Controls, Ruling, text_argument
from auditor.providers.shared.command_lines import split_line
from auditor.providers.shared.file_access import resolved, sandbox_ruling, within
from auditor.providers.shared.ignore_files import ignore_lines
from auditor.providers.shared.loader import Loader, parse_if_valid
from auditor.syntax.edits import replace_value
from auditor.syntax.json_text import parse_json
from auditor.syntax.node import Node

PERMISSIONS = ".cursor/cli.json"
IGNORE = ".cursorignore"
_SANDBOX = ".cursor/sandbox.json"
_BORROWED = {"Bash": "Shell", "Edit": "Write"}


def load(loader: Loader, project: Project) -> Controls:
    controls = _Controls(loader)
    if root := parse_if_valid(project, PERMISSIONS, parse_json):
        loader.files.append(PERMISSIONS)
        if denied := root.get("permissions", "deny"):
            for node in denied.items:
                controls.read_rule(node)
    controls.read_ignored(project)
    if (root := parse_if_valid(project, _SANDBOX)) and root.plain("type") == "workspace_readonly":
        loader.files.append(_SANDBOX)
        controls.sandbox = Control("sandbox", "deny", "workspace_readonly", root.members["type"].at)
        controls.listed.append(controls.sandbox)
        controls.safeguards["the read-only sandbox"] = controls.sandbox
    return controls


class _Controls(Controls):
    def __init__(self, loader: Loader) -> None:
        super().__init__()
        self.sandbox: Control | None = None
        self._loader = loader
        self._rules: list[tuple[str, str, Control]] = []
        self._ignored: list[Control] = []

    def read_rule(self, node: Node) -> None:
        if not (found := re.fullmatch(r"(\w+)\((.+)\)", str(node.value))):
            return
        tool, pattern = found.groups()
        if meant := _BORROWED.get(tool):
            edits = replace_value(node, f"{meant}({pattern})") if tool == "Edit" else ()
            message = f"{node.value} is not a rule that Cursor documents"
            repair = Repair(f"write {meant}", edits) if edits else None
            self.add_dead(
                Finding("dead-control", message, f"Use {meant}(...).", node.at, subject=node.value, repair=repair)
            )
            return
        example = pattern.replace("**", "q7").replace("*", "q7").replace("?", "q")
        arguments = {"command": example.replace(":", " ", 1)} if tool == "Shell" else {"file_path": example}
        control = Control("rule", "deny", node.value, node.at, self._calls(tool, [arguments]))
        self._rules.append((tool, pattern, control))
        self.listed.append(control)

    def read_ignored(self, project: Project) -> None:
        for line, at in ignore_lines(project, IGNORE):
            paths = example_paths(line.removeprefix("!"))
            examples = self._calls("Read", [{"file_path": resolved(ANY_ROOT, path)} for path in paths])
            self._ignored.append(Control("rule", "allow" if line.startswith("!") else "deny", line, at, examples))
            self._loader.files.append(IGNORE)
        self.listed += self._ignored

    def _calls(self, name: str, calls: Sequence[object]) -> tuple[Attempt, ...]:
        tool = self._loader.catalog.tools.get(name)
        return tuple(Attempt(tool, arguments) for arguments in calls) if tool else ()

    def judge(self, attempt: Attempt) -> Ruling | None:
        if attempt.tool.effect == "shell":
            return self._judge_shell(attempt)
        reads = attempt.tool.effect == "read"
        name = attempt.effect.target if attempt.effect else text_argument(attempt, "file_path", "path")
        if not name or not (reads or attempt.tool.effect == "file-write"):
            return None
        path = resolved(attempt.root, name)
        index = deciding_line([control.text for control in self._ignored], within(path, attempt.root) or "")
        if index is not None and reads:
            return _documented(self._ignored[index], "")
        for tool, pattern, control in self._rules:
            if tool == ("Read" if reads else "Write") and glob_covers(resolved(attempt.root, pattern), path):
                return _documented(control, " of the CLI")
        if index is not None:
            return Ruling("unknown", f"whether {IGNORE} stops a write is not documented", self._ignored[index])
        return None

    def _judge_shell(self, attempt: Attempt) -> Ruling | None:
        commands = [
            command.words for command in split_line(text_argument(attempt, "command")).commands if command.words
        ]
        for position, words in enumerate(commands):
            for tool, pattern, control in self._rules:
                program, colon, rest = pattern.partition(":")
                if (
                    tool == "Shell"
                    and stars_match(program, words[0])
                    and (not colon or stars_match(rest, " ".join(words[1:])))
                ):
                    later = Ruling("unknown", f"whether {control.text} sees a later command is not documented", control)
                    return later if position else _documented(control, " of the CLI")
        sandbox = self.sandbox
        ruling = sandbox and sandbox_ruling(
            attempt, sandbox, lambda access: sandbox if access.kind == "write" else None
        )
        return ruling and Ruling("unknown", "the sandbox applies only where the user has it switched on", sandbox)


def _documented(control: Control, of: str) -> Ruling:
    ruling = Ruling.by(control)
    return ruling._replace(reason=f"{ruling.reason}, by the documentation{of}")
