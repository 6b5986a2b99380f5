"""Claude Code's permission rules on paths and commands: what each matches, and the spellings that match nothing."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from auditor.matching.gitignore import stars_match
from auditor.matching.globs import deciding_line, example_paths
from auditor.project import limits
from auditor.providers.controls import ANY_ROOT, Control
from auditor.providers.shared.command_lines import CommandLine, unwrapped
from auditor.providers.shared.file_access import resolved, within

# Tools that take a path in a rule and never apply it, each with the tool whose rules do cover it.
_PATH_TOOLS = {"Write": "Edit", "MultiEdit": "Edit", "NotebookEdit": "Edit", "Grep": "Read", "Glob": "Read"}
_SPELLINGS = {name.lower(): name for name in ("Edit", "Read", "Bash", *_PATH_TOOLS)}


class PermissionRule(NamedTuple):
    tool: str
    pattern: str
    control: Control
    home: str  # the folder that one leading slash stands for, from the project's root

    def anchored(self, root: str) -> tuple[str, str]:
        """The folder that a path pattern starts from, and the pattern as a gitignore line."""
        pattern = self.pattern.removeprefix("!")
        for prefix, folder in (("//", "/"), ("~/", "~"), ("/", self.home)):
            if pattern.startswith(prefix):
                return resolved(root, folder), "/" + pattern.removeprefix(prefix)
        pattern = pattern.removeprefix("./")
        # A final /** is dropped before matching, so `folder/**` is a bare name and matches at any depth.
        return root, pattern.removesuffix("/**") or pattern

    def example_paths(self) -> list[str]:
        folder, line = self.anchored(ANY_ROOT)
        line = line.removesuffix("/**") + "/**" if self.pattern.endswith("/**") else line
        return [posixpath.join(folder, path) for path in example_paths(line)]

    def example_commands(self) -> list[str]:
        pattern = re.sub(r":\*$", " *", self.pattern)
        return list(dict.fromkeys([pattern.replace("*", "q7"), pattern.removesuffix(" *").replace("*", "zj zj")]))


def path_rule(rules: Sequence[PermissionRule], path: str, root: str) -> PermissionRule | None:
    """The rule that covers an absolute path. A later `!` rule takes a path out again, and letter case is ignored."""
    groups: dict[tuple[str, str], list[tuple[PermissionRule, str]]] = {}
    lowered = path.lower()
    for rule in (rule for rule in rules if _fixed_part(rule.pattern) in lowered):
        folder, line = rule.anchored(root)
        line = line.removesuffix("/**") or "**"
        if rule.pattern.startswith("!"):
            line = f"!{line}"
        groups.setdefault((folder, rule.control.at.file), []).append((rule, line.lower()))
    for (folder, _), group in groups.items():
        relative = within(path, folder)
        if relative and (index := deciding_line([line for _, line in group], relative.lower())) is not None:
            return group[index][0]
    return None


@lru_cache(maxsize=limits.CONTROLS)
def _fixed_part(pattern: str) -> str:
    """Text that any matching path holds. It rules out most rules cheaply."""
    return max(re.split(r"[/*?!~.]", pattern.partition("[")[0].lower()), key=len)


def command_rule(rules: Sequence[PermissionRule], line: CommandLine) -> PermissionRule | None:
    spellings = list(dict.fromkeys(_spellings(line)))
    return next((rule for rule in rules if any(command_fits(rule.pattern, text) for text in spellings)), None)


def _spellings(line: CommandLine) -> Iterator[str]:
    yield from line.pipelines
    for command in line.commands:
        if not (command.reads or command.writes):
            yield command.text
        for words in unwrapped(command.words):
            yield " ".join(words)
            yield " ".join([posixpath.basename(words[0]), *words[1:]])


def command_fits(pattern: str, command: str) -> bool:
    if pattern.endswith(":*"):  # what comes before is plain text, stars included
        return f"{command} ".startswith(f"{pattern[:-2]} ")
    return stars_match(pattern, command) or (pattern.count("*") == 1 and command == pattern.removesuffix(" *"))


def why_dead(text: str) -> tuple[str, list[str]] | None:
    """Why a deny or ask rule is never applied, and the rules that it was meant as, where those are clear."""
    found = re.fullmatch(r"([\w|]+)\((.+)\)(\*?)", text, re.DOTALL)
    if not found:
        unclosed = re.fullmatch(r"(Edit|Read|Bash)\([^()]+", text)
        return ("its bracket is not closed", _working([f"{text})"])) if unclosed else None
    tool, pattern, star = found.groups()
    if star:
        return "nothing may follow the closing bracket", _working([f"{tool}({pattern}*)"])
    if "|" in tool:
        return "a rule names one tool", _working([f"{name}({pattern})" for name in tool.split("|")])
    if (proper := _SPELLINGS.get(tool.lower(), tool)) != tool:
        return "tool names are case-sensitive", _working([f"{proper}({pattern})"])
    if tool in _PATH_TOOLS:
        meant = [f"{_PATH_TOOLS[tool]}({re.sub(r'^(file_|notebook_)?path:', '', pattern)})"]
        return "only Edit and Read rules take a path", _working(meant)
    flaw = None
    if tool == "Bash":
        flaw = _command_flaw(pattern)
    elif tool in ("Edit", "Read"):
        flaw = _path_flaw(pattern)
    if flaw is None:
        return None
    why, patterns = flaw
    return why, _working([f"{tool}({meant})" for meant in patterns])


def _working(texts: Sequence[str]) -> list[str]:
    """Each rule itself or, if it is dead too, the rules that it was meant as."""
    rules = []
    for text in texts:
        _, meant = why_dead(text) or ("", [text])
        rules += meant
    return list(dict.fromkeys(rules))


def _path_flaw(pattern: str) -> tuple[str, list[str]] | None:
    if pattern != pattern.lstrip():
        return "the space is part of the path", [pattern.strip()] if pattern.strip() else []
    if found := re.match(r"\$\{?(CLAUDE_PROJECT_DIR|HOME)\}?/", pattern):
        return "variables are not expanded", [("~/" if found[1] == "HOME" else "/") + pattern[found.end() :]]
    if re.search(r"\w\\[\w.]", pattern):
        return "a backslash does not separate folders", [pattern.replace("\\", "/")]
    if pattern.endswith(":*"):
        return "`:*` is for commands, not paths", [re.sub(r"(:\*)+$", "*", pattern)]
    if found := re.search(r"\{([^{},]*(?:,[^{},]*)+)\}", pattern):
        meant = [pattern.replace(found[0], name, 1) for name in found[1].split(",")]
        return "braces are not expanded", meant if pattern.count("{") == 1 else []
    return None


def _command_flaw(pattern: str) -> tuple[str, list[str]] | None:
    if pattern.endswith(":*") and re.search(r"(^|\s)\*|\*\s", pattern[:-2]) and not re.search(r"[/.]\*", pattern):
        start = pattern.removesuffix(":*")
        meant = [start] if start.endswith("*") else [start, f"{start} *"]
        return "before a final `:*`, a star is plain text", meant
    if re.match(r"[\w-]+:\* ", pattern):
        return "`:*` works only at the end", [pattern.replace(":* ", " * ")]
    if re.search(r"^\^|\\s[+*]", pattern):
        return "it is not a regular expression", []
    if re.search(r"(^|\s)>>?\s", pattern) and not re.search("['\"]", pattern):
        return "redirections are taken off a command before it is compared", []
    return None
