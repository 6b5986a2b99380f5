"""Gemini CLI's policy rules, whose patterns are searched for in the JSON text of a call's arguments."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from auditor.matching.dialects import InvalidPattern, compile_search, encodable
from auditor.matching.gitignore import stars_match
from auditor.providers.controls import Control, Decision
from auditor.providers.shared.command_lines import split_line, unwrapped
from auditor.providers.shared.shapes import TEXT, Flaw, Shape, flaw_in, one_of, texts
from auditor.syntax.node import Node

SHELL = "run_shell_command"
DECISIONS: dict[str, Decision] = {"deny": "deny", "ask_user": "ask", "allow": "allow"}
_NAMES = Shape("a string or a list of strings", lambda value: isinstance(value, str) or texts(value) == value)
_FIELDS = {
    "toolName": _NAMES,
    "decision": one_of(*DECISIONS),
    "priority": Shape("a whole number from 0 to 999", lambda value: type(value) is int and 0 <= value <= 999),
    "commandPrefix": _NAMES,
    "commandRegex": TEXT,
    "argsPattern": TEXT,
}
_NESTED_QUANTIFIER = r"\([^)]*[*+?{].*\)[*+?{]"
_OLD_NAMES = {"search_file_content": "grep_search"}


class PolicyRule(NamedTuple):
    node: Node
    control: Control

    @property
    def priority(self) -> int:
        return int(self.node.plain("priority"))

    @property
    def conditional(self) -> bool:
        """Whether it applies only in some sessions."""
        modes = texts(self.node.plain("modes"))
        return "interactive" in self.node.members or bool(modes and not {"default", "yolo"} <= set(modes))

    def matches(self, tool: str, arguments: Any) -> bool:
        if self.node.get("subagent") or self.node.get("toolAnnotations"):
            return False
        server = self.node.plain("mcpName")
        names = [
            f"mcp_{server}_{name}" if server else _OLD_NAMES.get(name, name) for name in listed(self.node, "toolName")
        ]
        if not any(name in (tool, "*") or (name.startswith("mcp_") and stars_match(name, tool)) for name in names):
            return False
        text = _stringified(arguments)
        if prefixes := listed(self.node, "commandPrefix"):
            starts = (f'\0"command":{_json(prefix)[:-1]}' for prefix in prefixes)
            return any(text.partition(start)[2].startswith((" ", '"', '\\"')) for start in starts)
        pattern = regex_of(self.node)
        return not pattern or bool(compile_search("re2", pattern)(encodable(text)))


def listed(rule: Node, key: str) -> list[str]:
    value = rule.plain(key)
    return [value] if value and isinstance(value, str) else texts(value)


def regex_of(rule: Node) -> str:
    if regex := rule.plain("commandRegex"):
        return f'\\x00"command":"(?:{regex})'
    return str(rule.plain("argsPattern", default=""))


def schema_flaw(rule: Node) -> Flaw | None:
    """What makes the agent drop the rule's whole file."""
    return flaw_in(rule, _FIELDS, ("toolName", "decision", "priority"))


def regex_problem(rule: Node) -> str:
    """Why the agent drops this rule alone."""
    if listed(rule, "commandPrefix"):
        return ""
    try:
        compile_search("re2", regex_of(rule))
    except InvalidPattern as error:
        return f"its pattern is not a valid RE2 regex ({error})"
    written = encodable(rule.plain("commandRegex") or regex_of(rule))
    return "a pattern may not nest repetitions" if compile_search("re2", _NESTED_QUANTIFIER)(written) else ""


def checked_commands(text: str) -> Iterator[str]:
    """The texts that rules are tried on: the whole line, each command in it, and what a shell is given with -c."""
    yield text
    for command in split_line(text).commands:
        yield command.text
        if not command.literal:
            continue
        *_, words = unwrapped(command.literal)  # the program behind every launcher
        if words and re.fullmatch(r"(.*/)?(ba|z|da)?sh", words[0]):
            flag = next((n for n, word in enumerate(words[:-1]) if re.fullmatch(r"-[a-z]*c[a-z]*", word)), None)
            if flag is not None:
                yield from checked_commands(words[flag + 1])


def _json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False, sort_keys=True)


def _stringified(arguments: Any) -> str:
    """Each top-level pair stands between two NUL characters."""
    pairs = sorted(arguments.items()) if isinstance(arguments, Mapping) else []
    return "{" + ",".join(f"\0{_json(key)}:{_json(value)}\0" for key, value in pairs) + "}"
