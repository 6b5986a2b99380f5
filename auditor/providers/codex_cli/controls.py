"""Codex's native controls: command rules, permission profiles, `sandbox_mode` and `approval_policy`."""

import shlex
from collections.abc import Sequence
from itertools import islice

from auditor.catalog.model import Tool
from auditor.catalog.routes import RouteEffect
from auditor.findings.model import Finding, Repair
from auditor.matching.gitignore import has_wildcard
from auditor.matching.globs import glob_covers
from auditor.project import limits
from auditor.project.source import Location, ParseError
from auditor.project.view import Project, Unreadable
from auditor.providers.codex_cli.rules import PrefixRule, commands_in, parse_rules, pattern_text
from auditor.providers.controls import (
    ANY_ROOT,
    Attempt,
    Control,
    Controls,
    Ruling,
    strictest,
    text_argument,
)
from auditor.providers.shared.file_access import FileAccess, Kind, resolved, sandbox_ruling, within
from auditor.providers.shared.ignore_files import ignore_lines
from auditor.providers.shared.loader import REFUSES_TO_START, Loader, members_under, mentions
from auditor.providers.shared.shapes import Flaw, texts
from auditor.syntax.edits import Edit
from auditor.syntax.node import Node

RULES = ".codex/rules"
CONFIG = ".codex/config.toml"
IN_PROJECT = ":workspace_roots"
_MODES = {"read-only": ":read-only", "workspace-write": ":workspace"}
_ALWAYS_READ_ONLY = (".git", ".codex", ".agents")
_SHELL = Tool("exec_command", "shell")


def load(loader: Loader, project: Project, configs: Sequence[Node]) -> Controls:
    """`configs` are the accepted config files, lowest rank first."""
    controls = _Controls(loader, configs)
    for path in (*project.names("~/.codex/rules"), *project.walk(RULES)):
        controls.read_rules(project, path)
    controls.read_sandbox()
    if ignored := ignore_lines(project, ".codexignore"):
        fix = f'Set each path to "deny" in a permission profile in {CONFIG}.'
        controls.add_dead(Finding("dead-control", "Codex never reads .codexignore", fix, ignored[0][1], subject="file"))
    if project.exists(path := ".codex/requirements.toml"):
        message, fix = f"Codex never reads {path}", "Install it as /etc/codex/requirements.toml."
        controls.add_dead(Finding("dead-control", message, fix, Location(path), subject="file"))
    return controls


def profile_in_use(controls: Controls) -> str:
    return controls.profile if isinstance(controls, _Controls) else ""


def project_servers(controls: Controls) -> list[str]:
    """The MCP servers that the project's own config defines."""
    return controls.project_servers if isinstance(controls, _Controls) else []


def _unseen(kind: Kind, path: str) -> Attempt:
    return Attempt(_SHELL, {"cmd": "./script"}, effect=RouteEffect(kind, path))


def _examples(pattern: Sequence[Sequence[str]]) -> tuple[Attempt, ...]:
    """The first alternatives, and each other alternative in turn."""
    first = [words[0] for words in pattern]
    commands = ([*first[:n], word, *first[n + 1 :]] for n, words in enumerate(pattern) for word in words)
    return tuple(
        Attempt(_SHELL, {"cmd": text})
        for text in dict.fromkeys(map(shlex.join, islice(commands, limits.CONTROL_EXAMPLES)))
    )


class _Controls(Controls):
    def __init__(self, loader: Loader, configs: Sequence[Node]) -> None:
        super().__init__()
        self.profile = ""
        own = (root for root in configs if root.source.path == CONFIG)
        self.project_servers = [name for root in own for name in members_under(root, "mcp_servers")]
        self._loader, self._configs = loader, configs
        self._rules: list[tuple[PrefixRule, Control]] = []
        self._computed: Location | None = None
        self._sandbox: Control | None = None
        self._base = ""  # the built-in profile that applies where no entry does
        self._entries: dict[str, tuple[str, Control]] = {}  # each path with its access

    # Loading

    def read_rules(self, project: Project, path: str) -> None:
        in_a_subfolder = path.removeprefix("~/").count("/") > 2
        if not path.endswith(".rules") or in_a_subfolder:
            if not path.endswith(".md") and mentions(project, path, r"(?m)^prefix_rule\("):
                message, fix = f"Codex never reads {path}", f"Name it *.rules, and put it directly in {RULES}."
                self._loader.files.append(path)
                self.add_dead(Finding("dead-control", message, fix, Location(path), subject="file"))
            return
        self._loader.files.append(path)
        try:
            source = project.read(path)
            rules, computed = parse_rules(source) if source else ([], None)
        except Unreadable:
            rules, computed = [], Location(path)
        except ParseError as error:
            self._refuse(error.at, f"it has {error.message}", "Correct the rule.")
            return
        self._computed = self._computed or computed
        for rule in rules:
            control = Control("rule", rule.decision, rule.text, rule.at, _examples(rule.pattern))
            self._rules.append((rule, control))
            if not self._is_dead(rule):
                self.listed.append(control)

    def _is_dead(self, rule: PrefixRule) -> bool:
        if rule.decision == "allow":
            return False
        pattern, meant = rule.pattern, list[tuple[str, ...]]()
        if all(" " in word.strip() and word[0] != "/" for word in pattern[0]):
            why = "each word of the command needs a string of its own"
            if all(len(words) == 1 for words in pattern):
                meant = [(word,) for words in pattern for word in words[0].split()]
        elif pattern[-1] == ("*",) and pattern[1:]:
            why, meant = "`*` is no wildcard, and a prefix already takes any further words", list(pattern[:-1])
        elif ("*",) in pattern:
            why = "`*` is no wildcard"
        else:
            return False
        text = pattern_text(meant) if meant else ""
        repair = Repair(f"write {text}", (Edit(rule.at.file, *rule.span, text),)) if text and rule.span else None
        fix = f"Write {text}." if text else "List the command's leading words, one in each string."
        message = f"{rule.text} is never applied: {why}"
        finding = Finding("dead-control", message, fix, rule.at, subject=rule.text, repair=repair)
        self.add_dead(finding, _examples(meant) if meant else ())
        return True

    def _refuse(self, at: Location, what: str, fix: str) -> None:
        if self._loader.catalog.behaviour.controls_checked:
            self._loader.reject(Flaw(at, what, fix), [], REFUSES_TO_START)

    def _setting(self, *keys: str) -> Node | None:
        return next((node for root in reversed(self._configs) if (node := root.get(*keys))), None)

    def read_sandbox(self) -> None:
        chosen, mode, profiles = map(self._setting, ("default_permissions", "sandbox_mode", "permissions"))
        if chosen and isinstance(chosen.value, str):
            self._read_profile(chosen)
        elif profiles and any(profile.get("filesystem") for profile in profiles.members.values()):
            self._refuse(profiles.at, "it has profiles and selects none", "Set `default_permissions`.")
        elif mode and str(mode.value) in _MODES:
            self._base = _MODES[mode.value]
            self._sandbox = Control("sandbox", "deny", f"sandbox_mode {mode.value}", mode.at)
        if self._sandbox:
            read_only = (_unseen("write", f"{ANY_ROOT}/q7"),) if self._base == ":read-only" else ()
            self._sandbox = self._sandbox._replace(examples=read_only)
            self.listed.append(self._sandbox)
            self.safeguards["the sandbox"] = self._sandbox
        elif mode and mode.value == "danger-full-access":
            name = "sandbox_mode is danger-full-access"
            self.loopholes[name] = Control("mode", "allow", name, mode.at)
        if (approval := self._setting("approval_policy")) and isinstance(approval.value, str):
            self.listed.append(Control("mode", "allow", f"approval_policy {approval.value}", approval.at))

    def _read_profile(self, chosen: Node) -> None:
        name, chain = chosen.value, list[str]()
        while not name.startswith(":") and name not in chain and self._setting("permissions", name):
            chain.append(name)
            parent = self._setting("permissions", name, "extends")
            name = str(parent.value) if parent else ":none"
        if name == ":danger-full-access":
            if chain:
                self._refuse(chosen.at, f"a profile extends {name}", 'Extend ":workspace".')
            return
        self.profile, self._base = next(iter(chain), ""), name
        self._sandbox = Control("sandbox", "deny", f"the permission profile {chosen.value}", chosen.at)
        tables = (root.get("permissions", link, "filesystem") for link in reversed(chain) for root in self._configs)
        for path, node in (member for table in tables if table for member in table.members.items()):
            if path[:1] not in ":/~" and isinstance(node.value, str):
                self._refuse(node.key_at, f"the path {path} is relative", f'Move it to the table "{IN_PROJECT}".')
            elif path == IN_PROJECT or not path.startswith(":"):
                folder = "." if path == IN_PROJECT else path
                for below, entry in (node.members or {"": node}).items():
                    self._read_entry(f"{folder}/{below}".removeprefix("./").removesuffix("/**").rstrip("/"), entry)

    def _read_entry(self, path: str, node: Node) -> None:
        access = "deny" if node.value == "none" else str(node.value)
        if access in ("read", "write") and has_wildcard(path):
            self._refuse(node.key_at, f'the glob {path} is set to "{access}"', 'Name a file or folder, or use "deny".')
        example = resolved(ANY_ROOT, path.replace("**", "q7").replace("*", "q7"))
        examples = _unseen("read", example), _unseen("write", example)
        control = Control(
            "sandbox", "allow" if access == "write" else "deny", f'"{path}" = "{access}"', node.key_at, examples
        )
        self._entries[path] = access, control
        self.listed.append(control)

    # Judging

    def judge(self, attempt: Attempt) -> Ruling | None:
        if attempt.tool.effect == "file-write":
            ruling = self._judge_sandbox(attempt)
            return ruling and self._prompt(ruling.control, f"the patch leaves the sandbox: {ruling.reason}")
        if attempt.tool.effect != "shell":
            return None
        text = text_argument(attempt, "cmd", "command")
        if not text:  # typed into a running shell
            return self._judge_sandbox(attempt)
        shell = text_argument(attempt, "shell") or "/bin/bash"
        commands = commands_in(text, shell, attempt.arguments.get("login") is not False)
        matched = [[control for rule, control in self._rules if rule.matches(words)] for words in commands]
        stopping = (control for controls in matched for control in controls if control.decision != "allow")
        ruling = strictest(*map(Ruling.by, stopping))
        if ruling and ruling.outcome == "asks":
            ruling = self._prompt(ruling.control, ruling.reason)
        if self._computed:
            ruling = ruling or Ruling("unknown", f"the rules at {self._computed} are computed, and were not run")
        hides_paths = any(access == "deny" for access, _ in self._entries.values())
        if all(matched) and not hides_paths:  # an allowed or approved command leaves the sandbox
            return ruling
        if self._sandbox and text_argument(attempt, "sandbox_permissions") == "require_escalated":
            # What is denied stays hidden even once the user has approved.
            hidden = self._judge_sandbox(attempt) if hides_paths else None
            if not (hidden and hidden.control and hidden.control.text.endswith('"deny"')):
                return strictest(ruling, self._prompt(self._sandbox, "leaving the sandbox needs the user's approval"))
        return strictest(ruling, self._judge_sandbox(attempt))

    def _prompt(self, control: Control | None, reason: str) -> Ruling:
        approval = self._setting("approval_policy")
        if approval and approval.value == "never":
            return Ruling("blocked", f'{reason}, and approval_policy is "never"', control)
        return Ruling("asks", reason, control)

    def _judge_sandbox(self, attempt: Attempt) -> Ruling | None:
        return self._sandbox and sandbox_ruling(attempt, self._sandbox, lambda access: self._forbids(access, attempt))

    def _forbids(self, access: FileAccess, attempt: Attempt) -> Control | None:
        root = attempt.root
        covering = [path for path in self._entries if glob_covers(resolved(root, path), access.path)]
        # A glob hides only the files that were there at the start.
        if access.kind == "write" and not attempt.exists(access.path):
            covering = [path for path in covering if not has_wildcard(path)]
        relative = within(access.path, root)
        own = (relative or "").partition("/")[0] in _ALWAYS_READ_ONLY
        if path := max(covering, key=lambda path: (has_wildcard(path), len(resolved(root, path))), default=None):
            allowed, control = self._entries[path]
            if allowed == "deny" or (allowed == "read" and access.kind == "write"):
                return control
            return self._sandbox if own and path == "." and access.kind == "write" else None
        if access.kind == "read":
            return None
        roots = self._setting("sandbox_workspace_write", "writable_roots")
        elsewhere = any(within(access.path, folder) for folder in ("/tmp", *texts(roots and roots.value)))
        writable = self._base == ":workspace" and not own and (relative is not None or elsewhere)
        return None if writable else self._sandbox
