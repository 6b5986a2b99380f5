"""Gemini CLI's native controls: policy files, ignore files and tool sandboxing."""

import json
import posixpath
import re
from collections.abc import Iterator, Sequence

from auditor.catalog.model import Tool
from auditor.catalog.routes import RouteEffect
from auditor.findings.model import Finding, Repair
from auditor.matching.gitignore import has_wildcard
from auditor.matching.globs import deciding_line, example_paths
from auditor.matching.regex_examples import regex_examples
from auditor.project.errors import nearest
from auditor.project.source import Location, ParseError
from auditor.project.view import Project, Unreadable
from auditor.providers.controls import Attempt, Control, Controls, Ruling, strictest, text_argument
from auditor.providers.gemini_cli import policies
from auditor.providers.gemini_cli.facts import Facts
from auditor.providers.gemini_cli.policies import SHELL, PolicyRule, listed
from auditor.providers.shared.file_access import FileAccess, resolved, sandbox_ruling, within
from auditor.providers.shared.ignore_files import ignore_lines
from auditor.providers.shared.loader import Loader
from auditor.providers.shared.shapes import texts
from auditor.syntax.edits import replace_value
from auditor.syntax.node import Node

POLICIES = ".gemini/policies"
IGNORE = ".geminiignore"
SETTINGS = ".gemini/settings.json"
USER_POLICIES = "~/.gemini/policies"
_ADMIN_POLICIES = "/etc/gemini-cli/policies"


def load(loader: Loader, project: Project, roots: Sequence[Node]) -> Controls:
    """`roots` are the accepted settings files, lowest rank first."""
    controls = _Controls(loader, project, roots)
    controls.read_policies()
    controls.read_settings()
    return controls


class _Controls(Controls):
    def __init__(self, loader: Loader, project: Project, roots: Sequence[Node]) -> None:
        super().__init__()
        self._loader, self._project, self._roots = loader, project, roots
        self._tools, self._facts = loader.catalog.tools, Facts.of(loader.catalog)
        self._rules: list[PolicyRule] = []
        self._ignored: list[Control] = []
        self._git_ignored = [line for line, _ in self._respected(".gitignore", "respectGitIgnore")]
        self._sandbox: Control | None = None

    # Loading

    def read_policies(self) -> None:
        named = [posixpath.normpath(path) for root in self._roots for path in texts(root.plain("policyPaths"))]
        loaded = dict.fromkeys(file for path in named or [USER_POLICIES] for file in self._files(path))
        admin = self._files(_ADMIN_POLICIES)
        for path in [*admin, *loaded]:
            for node in self._written_rules(path):
                self._read_rule(node)
        self._rules.sort(key=lambda rule: (rule.control.at.file not in admin, -rule.priority))  # a higher tier wins
        for path in (path for path in self._files(POLICIES) if path not in loaded):
            meant = [
                rule for node in self._written_rules(path) if (rule := self._rule(node)).control.decision != "allow"
            ]
            if meant:
                message = f"Gemini CLI does not load {path}, as `policyPaths` does not name it"
                fix = f'Add "policyPaths": ["{POLICIES}", "{USER_POLICIES}"] to {SETTINGS}.'
                examples = [call for rule in meant for call in rule.control.examples]
                self.add_dead(Finding("dead-control", message, fix, Location(path), subject="file"), examples)

    def _files(self, path: str) -> list[str]:
        return [file for file in self._project.names(path) or [path] if file.endswith(".toml")]

    def _written_rules(self, path: str) -> list[Node]:
        from auditor.syntax.toml_text import parse_toml

        try:
            if (source := self._project.read(path)) is None:
                return []
            self._loader.files.append(path)
            table = parse_toml(source).get("rule")
        except Unreadable:
            return []
        except ParseError as error:
            at, why, fix = error.at, f"it has {error.message}", "Correct the syntax."
        else:
            if table and not isinstance(table.value, list):
                at, why, fix = table.at, "`rule` is not a list", "Write [[rule]]."
            elif flaw := next(filter(None, map(policies.schema_flaw, table.items if table else ())), None):
                at, why, fix = flaw.at, flaw.what, flaw.fix
            else:
                return table.items if table else []
        self.add_dead(
            Finding("dead-control", f"Gemini CLI drops all of {path}, because {why}", fix, at, subject="file")
        )
        return []

    def _rule(self, node: Node) -> PolicyRule:
        key = next((key for key in ("commandPrefix", "commandRegex", "argsPattern") if node.plain(key)), "toolName")
        text = f"{key} = {json.dumps(node.plain(key), ensure_ascii=False)}"
        decision = policies.DECISIONS[node.plain("decision")]
        return PolicyRule(node, Control("rule", decision, text, node.members[key].at, tuple(self._examples(node))))

    def _examples(self, node: Node) -> Iterator[Attempt]:
        commands = listed(node, "commandPrefix") or regex_examples(node.plain("commandRegex", default=""))
        if any(commands):
            yield from (self._call(SHELL, {"command": command.rstrip('"')}) for command in commands)
            return
        for name in listed(node, "toolName"):
            main_argument = "command" if name == SHELL else "file_path"
            for text in regex_examples(node.plain("argsPattern", default="")):
                pair = re.fullmatch(r'"?(\w+)":"([^"]*)"?', text)
                key, value = pair.groups() if pair else (main_argument, text)
                yield self._call(name, {key: value})

    def _call(self, tool: str, arguments: dict[str, str]) -> Attempt:
        return Attempt(self._tools.get(tool) or Tool(tool, "other"), arguments)

    def _read_rule(self, node: Node) -> None:
        rule, repair = self._rule(node), None
        names, regex = listed(node, "toolName"), node.plain("commandRegex", default="")
        for_commands = bool(regex or node.plain("commandPrefix"))
        if why := policies.regex_problem(node):
            fix = "Simplify the pattern."
        elif for_commands and not {SHELL, "*"} & set(names):
            why, fix = f"no command goes through {', '.join(names)}", f'Write toolName = "{SHELL}".'
            repair = Repair(f"name the tool {SHELL}", replace_value(node.members["toolName"], SHELL))
        elif regex.startswith("^") and "|" not in re.sub(r"\(.*\)", "", regex) and not node.plain("commandPrefix"):
            why, fix = "the regex is placed after other text, where `^` cannot match", "Remove the `^`."
            repair = Repair("remove the ^", replace_value(node.members["commandRegex"], regex[1:]))
        elif len(names) == 1 and (meant := self._misspelt(node, names[0])):
            why, fix = f"no tool is called {names[0]}", f'Write toolName = "{meant}".'
        else:
            self._rules.append(rule)
            self.listed.append(rule.control)
            return
        if (control := rule.control).decision != "allow":
            message = f"{control.text} is never applied: {why}"
            finding = Finding("dead-control", message, fix, control.at, subject=control.text, repair=repair)
            self.add_dead(finding, control.examples)

    def _misspelt(self, node: Node, name: str) -> str | None:
        if name in self._tools or name in self._loader.catalog.retired_tools or "mcpName" in node.members:
            return None
        borrowed = {"Bash": SHELL, "Write": "write_file", "Edit": "replace", "Read": "read_file"}
        return borrowed.get(name) or (None if "*" in name or name.startswith("mcp_") else nearest(name, self._tools))

    def _setting(self, *keys: str) -> Node | None:
        return next((node for root in reversed(self._roots) if (node := root.get(*keys))), None)

    def read_settings(self) -> None:
        if (switch := self._setting("security", "toolSandboxing")) and switch.value is True:
            self._sandbox = Control("sandbox", "deny", "security.toolSandboxing", switch.at)
            self.listed.append(self._sandbox)
            self.safeguards[self._sandbox.text] = self._sandbox
        if (switch := self._setting("security", "disableYoloMode")) and switch.value is True:
            self.safeguards["security.disableYoloMode"] = Control("mode", "deny", "security.disableYoloMode", switch.at)
        for line, at in self._respected(IGNORE, "respectGeminiIgnore"):
            paths = example_paths(line.removeprefix("!"))
            examples = [self._call("read_file", {"file_path": path}) for path in paths]
            script = self._call(SHELL, {"command": "./script"})
            examples += [script._replace(effect=RouteEffect("read", path)) for path in paths[:1]]
            self._ignored.append(
                Control("rule", "allow" if line.startswith("!") else "deny", line, at, tuple(examples))
            )
            self._loader.files.append(IGNORE)
            if line.startswith("./"):
                message = f"{line} is never applied: no path starts with ./"
                self.add_dead(Finding("dead-control", message, f"Write {line[1:]}.", at, subject=line), examples)
            else:
                self.listed.append(self._ignored[-1])
        for entry in (item for root in self._roots if (node := root.get("tools", "exclude")) for item in node.items):
            if found := re.fullmatch(r"(?:run_shell_command|ShellTool)\((.+)\)", str(entry.value)):
                message = f"{entry.value} is never applied: `tools.exclude` takes only whole tools"
                fix = f"Deny it in a policy file, with commandPrefix = {json.dumps(found[1])}."
                finding = Finding("dead-control", message, fix, entry.at, subject=entry.value)
                self.add_dead(finding, [self._call(SHELL, {"command": found[1]})])

    def _respected(self, file: str, key: str) -> list[tuple[str, Location]]:
        switch = self._setting("context", "fileFiltering", key)
        return [] if switch and switch.value is False else ignore_lines(self._project, file)

    # Judging

    def judge(self, attempt: Attempt) -> Ruling | None:
        if attempt.tool.effect != "shell":
            return strictest(self._judge_path(attempt), self._judge_policy(attempt.tool.name, attempt.arguments))
        whole, *parts = policies.checked_commands(text_argument(attempt, "command"))
        calls = [attempt.arguments if whole else {}, *({"command": text} for text in parts if text)]
        sandbox = self._sandbox and sandbox_ruling(attempt, self._sandbox, lambda found: self._hides(found, attempt))
        return strictest(*(self._judge_policy(attempt.tool.name, call) for call in calls), sandbox)

    def _judge_policy(self, tool: str, arguments: object) -> Ruling | None:
        matching = [rule for rule in self._rules if rule.matches(tool, arguments)]
        sure = next((n for n, rule in enumerate(matching) if not rule.conditional), None)
        decision = "allow" if sure is None else matching[sure].control.decision
        if other := next((rule.control for rule in matching[:sure] if rule.control.decision != decision), None):
            return Ruling(
                "unknown", f"{other.text} ({other.at.file}:{other.at.line}) applies only in some modes", other
            )
        return None if sure is None or decision == "allow" else Ruling.by(matching[sure].control)

    def _judge_path(self, attempt: Attempt) -> Ruling | None:
        tool, name = attempt.tool, text_argument(attempt, "file_path")
        # A search is not judged: the model can pass `no_ignore`, and without ripgrep nothing is left out.
        path = within(attempt.real_path(resolved(attempt.root, name)), attempt.root) if name else None
        if not path or tool.effect not in ("read", "file-write"):
            return None
        if reserved := self._reserved(path):
            return Ruling("blocked", f"the agent's file tools refuse any path with {reserved} in it", None, True)
        if tool.effect == "file-write":
            control = self._sandbox and self._hides(FileAccess("write", resolved(attempt.root, name)), attempt)
            return control and Ruling.by(control._replace(kind="sandbox"))
        if control := self._ignoring(path):
            return Ruling.by(control, before_hooks=True)
        if self._facts.controls_checked and deciding_line(self._git_ignored, path) is not None:
            return Ruling("blocked", f"{tool.name} refuses what .gitignore lists", None, True)
        return None

    def _reserved(self, path: str) -> str:
        names = self._facts.reserved_names
        return next((name for name in path.split("/") if deciding_line(names, name.lower()) is not None), "")

    def _ignoring(self, path: str) -> Control | None:
        index = deciding_line([control.text for control in self._ignored], path)
        return None if index is None else self._ignored[index]

    def _hides(self, access: FileAccess, attempt: Attempt) -> Control | None:
        path = within(access.path, attempt.root)
        if path is None:
            return self._sandbox if access.kind == "write" and not within(access.path, "/tmp") else None
        if posixpath.basename(path).startswith(".env") and self._reserved(posixpath.basename(path)):
            return self._sandbox
        control = self._ignoring(path)
        # Only what exists at the start is hidden, so a new file of a wildcard can be written.
        creates = access.kind == "write" and not attempt.exists(access.path)
        return None if control and creates and has_wildcard(control.text) else control
