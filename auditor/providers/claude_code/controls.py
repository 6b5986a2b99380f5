"""Claude Code's native controls: `permissions` and `sandbox`."""

import posixpath
from collections.abc import Sequence

from auditor.catalog.model import Catalog, Tool
from auditor.catalog.routes import RouteEffect
from auditor.findings.model import Finding, Repair
from auditor.matching.gitignore import has_wildcard
from auditor.matching.globs import example_paths, glob_covers
from auditor.project.source import Location
from auditor.project.view import Project
from auditor.providers.claude_code.conditions import parse_rule
from auditor.providers.claude_code.facts import Facts
from auditor.providers.claude_code.named_paths import checked_paths
from auditor.providers.claude_code.own_files import sensitive_writes
from auditor.providers.claude_code.rules import PermissionRule, command_fits, command_rule, path_rule, why_dead
from auditor.providers.controls import (
    ANY_ROOT,
    Attempt,
    Control,
    Controls,
    Decision,
    Ruling,
    strictest,
    text_argument,
)
from auditor.providers.shared.command_lines import CommandLine, split_line
from auditor.providers.shared.file_access import FileAccess, Kind, resolved, sandbox_ruling, within
from auditor.providers.shared.ignore_files import ignore_lines
from auditor.syntax.edits import replace_value
from auditor.syntax.node import Node

SETTINGS = ".claude/settings.json"
_RULE_TOOLS: dict[Kind, str] = {"write": "Edit", "read": "Read"}
_SANDBOX_LISTS: dict[Kind, str] = {"write": "denyWrite", "read": "denyRead"}
SAFEGUARDS = {
    "sandbox.enabled": True,
    "sandbox.allowUnsandboxedCommands": False,
    "sandbox.failIfUnavailable": True,
    "permissions.disableBypassPermissionsMode": "disable",
}


def load(catalog: Catalog, project: Project, roots: Sequence[Node]) -> Controls:
    """`roots` are the accepted settings files, lowest rank first."""
    controls = _Controls(catalog, roots)
    for root in roots:
        controls.read_rules(root)
    controls.read_settings()
    if ignored := ignore_lines(project, ".claudeignore"):
        controls.unread_paths([line for line, _ in ignored], "Claude Code never reads .claudeignore", ignored[0][1])
    return controls


class _Controls(Controls):
    def __init__(self, catalog: Catalog, roots: Sequence[Node]) -> None:
        super().__init__()
        self._catalog, self._roots = catalog, roots
        self._rules: dict[tuple[Decision, str], list[PermissionRule]] = {}
        self._plan: Control | None = None
        self._sandbox: Control | None = None
        self._entries: list[tuple[Kind, str, Control]] = []  # the sandbox's own paths
        self._excluded: list[str] = []

    # Loading

    def read_rules(self, root: Node) -> None:
        decisions: tuple[Decision, ...] = ("deny", "ask", "allow")
        for decision in decisions:
            for node in _texts(root.get("permissions", decision)):
                self._read_rule(node, decision)
        if misplaced := _texts(root.get("deny")):
            message = "`deny` is outside `permissions`, so none of its rules is applied"
            at = root.members["deny"].at
            finding = Finding("dead-control", message, "Move it to permissions.deny.", at, subject="deny")
            rules = [self._rule(node.value, node, "deny") for node in misplaced]
            self.add_dead(finding, [call for rule in rules for call in rule.control.examples])
        if patterns := _texts(root.get("ignorePatterns")):
            lines = [node.value for node in patterns]
            self.unread_paths(lines, "`ignorePatterns` is never applied", root.members["ignorePatterns"].at)

    def _read_rule(self, node: Node, decision: Decision) -> None:
        if decision == "allow" or not (flaw := why_dead(node.value)):
            rule = self._rule(node.value, node, decision)
            self._rules.setdefault((decision, rule.tool), []).append(rule)
            self.listed.append(rule.control)
            return
        why, meant = flaw
        if not self._catalog.behaviour.controls_checked:  # another version may apply it
            for text in meant:
                rule = self._rule(text, node, decision)
                self._rules.setdefault((decision, rule.tool), []).append(rule)
        edits = replace_value(node, meant[0]) if len(meant) == 1 else ()
        finding = Finding(
            "dead-control",
            f"{node.value} is never applied: {why}",
            f"Write {' and '.join(meant)}."
            if meant
            else "Use `*` for any text in a command, and Edit(path) for a file.",
            node.at,
            subject=node.value,
            gist=why,
            repair=Repair(f"write {meant[0]}", edits) if edits else None,
        )
        self.add_dead(finding, [call for text in meant for call in self._rule(text, node, decision).control.examples])

    def _rule(self, text: str, node: Node, decision: Decision) -> PermissionRule:
        tool, pattern = parse_rule(text)
        home = "~/.claude" if node.source.path.startswith("~") else ""
        rule = PermissionRule(tool, pattern, Control("rule", decision, text, node.at), home)
        examples: list[Attempt] = []
        if decision == "allow":
            return rule
        if tool == "Bash":
            examples = [self._call(tool, command=command) for command in rule.example_commands() if command]
        elif tool in _RULE_TOOLS.values():
            examples = [self._call(tool, file_path=path) for path in rule.example_paths()]
            kind: Kind = "read" if tool == "Read" else "write"
            examples += [self._unseen(kind, path) for path in rule.example_paths()[:1]]
        elif tool == "WebFetch" and pattern.startswith("domain:"):
            examples = [self._call(tool, url=f"https://{pattern.removeprefix('domain:').replace('*', 'q7')}/")]
        elif pattern:
            examples = [self._call(tool, subagent_type=pattern)]
        examples = examples if pattern else [self._call(tool)]
        return rule._replace(control=rule.control._replace(examples=tuple(examples)))

    def _call(self, tool: str, **arguments: str) -> Attempt:
        return Attempt(self._catalog.tools.get(tool) or Tool(tool, "other"), arguments)

    def _unseen(self, kind: Kind, path: str) -> Attempt:
        """An access that only the sandbox can stop."""
        return self._call("Bash", command="./script")._replace(effect=RouteEffect(kind, path))

    def unread_paths(self, lines: Sequence[str], message: str, at: Location) -> None:
        fix = "Deny each path that must stay unread with a Read(path) rule in permissions.deny."
        paths = [resolved(ANY_ROOT, path) for line in lines for path in example_paths(line)[:1]]
        finding = Finding("dead-control", message, fix, at, subject=message)
        self.add_dead(finding, [self._call("Read", file_path=path) for path in paths])

    def _setting(self, key: str) -> Node | None:
        return next((node for root in reversed(self._roots) if (node := root.get(*key.split(".")))), None)

    def _from_all_layers(self, key: str) -> list[Node]:
        return [node for root in self._roots for node in _texts(root.get(*key.split(".")))]

    def read_settings(self) -> None:
        if (mode := self._setting("permissions.defaultMode")) and mode.value == "plan":
            self._plan = Control("mode", "ask", "plan mode", mode.at)
            self.listed.append(self._plan)
        enabled = self._setting("sandbox.enabled")
        if enabled and enabled.value is True:
            self._sandbox = Control("sandbox", "deny", "sandbox.enabled", enabled.at)
            self.listed.append(self._sandbox)
            for node in self._from_all_layers("sandbox.excludedCommands"):
                self._excluded.append(node.value)
                name = f"sandbox.excludedCommands has {node.value}"
                self.loopholes[name] = Control("sandbox", "allow", name, node.at)
        for key, safe in SAFEGUARDS.items():
            if (switch := self._setting(key)) and switch.value == safe and (self._sandbox or "sandbox" not in key):
                self.safeguards[key] = Control("mode", "deny", key, switch.at)
        for kind, name in _SANDBOX_LISTS.items():
            for node in self._from_all_layers(f"sandbox.filesystem.{name}"):
                self._read_entry(kind, name, node)

    def _read_entry(self, kind: Kind, name: str, node: Node) -> None:
        entry = node.value.removesuffix("/**")
        text = f"{name} {node.value}"
        filled = entry.replace("**", "q7").replace("*", "q7").replace("?", "q")
        examples = (self._unseen(kind, resolved(ANY_ROOT, filled)),)
        if not self._sandbox:
            if not any(dead.finding.subject == "sandbox" for dead in self.dead):
                message = "the sandbox's paths are never applied, as the sandbox is not enabled"
                self.add_dead(Finding("dead-control", message, "Set sandbox.enabled.", node.at, subject="sandbox"))
        elif kind == "write" and has_wildcard(entry):
            message = f"{text} is never applied on Linux, where a write entry takes no wildcard"
            self.add_dead(Finding("dead-control", message, "List each file, or its folder.", node.at, subject=text))
        else:
            self._entries.append((kind, entry, Control("sandbox", "deny", text, node.at, examples)))
            self.listed.append(self._entries[-1][2])

    # Judging

    def judge(self, attempt: Attempt) -> Ruling | None:
        tool = attempt.tool
        asking = (rule for rule in self._of("ask", tool.name, tool.also_as) if not rule.pattern)
        whole = next((Ruling.by(rule.control) for rule in asking), None)
        if self._plan and tool.effect == "file-write":
            whole = Ruling.by(self._plan)
        if tool.effect == "shell":
            return strictest(self._judge_shell(attempt), whole, self._own_prompt(attempt))
        if tool.effect in ("file-write", "read"):
            return strictest(self._judge_file_tool(attempt), whole, self._own_prompt(attempt))
        return strictest(self._judge_other(attempt), whole)

    def _own_prompt(self, attempt: Attempt) -> Ruling | None:
        """What the agent asks about in every project. A rule or mode that allows the write may lift that."""
        mode = self._setting("permissions.defaultMode")
        if mode and mode.value == "bypassPermissions":
            return None
        for path in sensitive_writes(attempt, Facts.of(self._catalog).asks_before_writing):
            if not self._on_path("allow", "Edit", path, attempt):
                return Ruling("asks", f"the agent asks before it writes {within(path, attempt.root)}")
        return None

    def _of(self, decision: Decision, *tools: str) -> list[PermissionRule]:
        return [rule for tool in tools for rule in self._rules.get((decision, tool), ())]

    def _on_path(self, decision: Decision, tool: str, path: str, attempt: Attempt) -> Control | None:
        rules = [rule for rule in self._of(decision, tool) if rule.pattern]
        rule = path_rule(rules, path, attempt.root) or path_rule(rules, attempt.real_path(path), attempt.root)
        return rule.control if rule else None

    def _judge_file_tool(self, attempt: Attempt) -> Ruling | None:
        reads = attempt.tool.effect == "read"
        names = [text_argument(attempt, "file_path", "notebook_path", "path")]
        if reads and attempt.effect:  # a search leaves out the files that may not be read
            names.append(attempt.effect.target)
        paths = [resolved(attempt.root, name) for name in names if name]
        checks: list[tuple[Decision, str]] = [("deny", "Read"), ("ask", "Read")]
        if not reads:
            checks = [("deny", "Edit"), ("deny", "Read"), ("ask", "Edit")]
        for decision, tool in checks:
            for path in paths[: None if decision == "deny" else 1]:
                if control := self._on_path(decision, tool, path, attempt):
                    return Ruling.by(control, before_hooks=attempt.tool.operation != "search")
        return None

    def _judge_other(self, attempt: Attempt) -> Ruling | None:
        host = text_argument(attempt, "url").partition("://")[2].partition("/")[0]
        subject = f"domain:{host}" if host else text_argument(attempt, "subagent_type", "skill")
        names = (attempt.tool.name, *attempt.tool.aliases)
        rules = [*self._of("deny", *names), *self._of("ask", *names)]
        return next(
            (Ruling.by(rule.control) for rule in rules if subject and command_fits(rule.pattern, subject)), None
        )

    def _judge_shell(self, attempt: Attempt) -> Ruling | None:
        text = text_argument(attempt, "command")
        line = split_line(text)
        name = "PowerShell" if attempt.tool.name == "PowerShell" else "Bash"
        denying, asking = ([rule for rule in self._of(decision, name) if rule.pattern] for decision in ("deny", "ask"))
        if rule := command_rule(denying, line):
            return Ruling.by(rule.control)
        if name == "PowerShell":
            paths = [resolved(attempt.root, word.strip("'\"").replace("\\", "/")) for word in text.split()]
            named = any(self._on_path("deny", tool, path, attempt) for tool in _RULE_TOOLS.values() for path in paths)
            return Ruling("unknown", "whether path rules reach PowerShell is not known") if named else None
        for access in checked_paths(line, attempt.root):
            if control := self._on_path("deny", _RULE_TOOLS[access.kind], access.path, attempt):
                return Ruling.by(control)
        rule = command_rule(asking, line)
        unparsed = Ruling("unknown", "the command could not be parsed") if denying and not line.complete else None
        plan = Ruling("unknown", "plan mode runs only what the agent takes to be read-only") if self._plan else None
        return strictest(self._judge_sandbox(attempt, line), rule and Ruling.by(rule.control), unparsed, plan)

    def _judge_sandbox(self, attempt: Attempt, line: CommandLine) -> Ruling | None:
        if not self._sandbox:
            return None
        commands = [" ".join(command.words) for command in line.commands]
        if commands and all(any(command_fits(entry, text) for entry in self._excluded) for text in commands):
            # An excluded interpreter with inline code was seen to stay inside, for no known reason.
            inline = any(word in ("-c", "-e") for command in line.commands for word in command.words)
            return Ruling("unknown", "the command may be excluded from the sandbox", self._sandbox) if inline else None
        opts_out = isinstance(attempt.arguments, dict) and attempt.arguments.get("dangerouslyDisableSandbox") is True
        if opts_out and "sandbox.allowUnsandboxedCommands" not in self.safeguards:
            allowed = command_rule([rule for rule in self._of("allow", "Bash") if rule.pattern], line)
            return None if allowed else Ruling("asks", "leaving the sandbox needs the user's approval", self._sandbox)
        return sandbox_ruling(attempt, self._sandbox, lambda access: self._forbids(access, attempt.root))

    def _forbids(self, access: FileAccess, root: str) -> Control | None:
        entries = [(entry, control) for kind, entry, control in self._entries if kind == access.kind]
        for rule in self._of("deny", _RULE_TOOLS[access.kind]):
            if rule.pattern and not rule.pattern.startswith("!"):
                folder, line = rule.anchored(root)  # here a bare name is tied to the root too
                entries.append((posixpath.join(folder, line.lstrip("/").removesuffix("/**")), rule.control))
        for entry, control in entries:
            if (access.kind == "read" or not has_wildcard(entry)) and glob_covers(resolved(root, entry), access.path):
                reopened = self._from_all_layers("sandbox.filesystem.allowRead") if access.kind == "read" else []
                if not any(glob_covers(resolved(root, node.value), access.path) for node in reopened):
                    return control
        if access.kind == "read":
            return None
        if hiding := self._forbids(access._replace(kind="read"), root):  # the write goes to what masks the path
            return hiding
        if within(access.path, root) in (SETTINGS, ".claude/settings.local.json"):
            return self._sandbox
        writable = [root, "/tmp", *(node.value for node in self._from_all_layers("sandbox.filesystem.allowWrite"))]
        return None if any(glob_covers(resolved(root, entry), access.path) for entry in writable) else self._sandbox


def _texts(node: Node | None) -> list[Node]:
    return [item for item in node.items if isinstance(item.value, str)] if node else []
