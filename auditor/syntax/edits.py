"""Small splices into JSON and TOML text that leave comments, layout and line ends as they are.

Each function gives no edits where the node cannot be edited safely, such as a config built in Python.
"""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from auditor.syntax.node import Node


@dataclass(frozen=True, slots=True)
class Edit:
    """Replace the characters `start:end` of a file's `Source.text`."""

    file: str
    start: int
    end: int
    text: str


Edits = tuple[Edit, ...]

_GROUP_KEYS = ("matcher", "sequential")
_REST_OF_LINE = re.compile(r"[^\r\n]*")
_SEPARATOR = re.compile(r"\s*,?\s*")


def replace_value(node: Node, value: Any) -> Edits:
    if not node.syntax:
        return ()
    return (Edit(node.source.path, node.start, node.end, _literal(value)),)


def rename_key(node: Node, name: str) -> Edits:
    if node.syntax != "json" or node.key_span is None:
        return ()
    return (Edit(node.source.path, *node.key_span, _literal(name)),)


def set_member(table: Node, key: str, value: Any) -> Edits:
    """Give a key this value. A new key goes first under a TOML header, and last between braces."""
    if key in table.members:
        return replace_value(table.members[key], value)
    if not table.syntax or not table.members:
        return ()
    members = sorted(table.members.values(), key=lambda member: member.key_start)
    first, last = members[0], members[-1]
    added = f"{_literal(key)}: {_literal(value)}" if table.syntax == "json" else f"{key} = {_literal(value)}"
    if _has_toml_header(table):
        return (Edit(table.source.path, first.key_start, first.key_start, added + _gap_before(first)),)
    return (Edit(table.source.path, last.end, last.end, f",{_gap_before(last)}{added}"),)


def nest_handler(group: Node, event: str) -> Edits:
    """Move a handler's keys from its group into a `hooks` list. The group's own keys, if among them, go in front."""
    members = sorted(group.members.items(), key=lambda member: member[1].key_start)
    handler_keys = [node for key, node in members if key not in _GROUP_KEYS]
    if not group.syntax or not handler_keys or group.shadowed:
        return ()
    later_group_keys = [node for key, node in members if key in _GROUP_KEYS and node.start > handler_keys[0].key_start]
    if _has_toml_header(group):
        return _nest_under_header(handler_keys, later_group_keys, event)
    return _nest_in_braces(handler_keys, later_group_keys, group.syntax)


def _nest_under_header(handler_keys: Sequence[Node], later_group_keys: Sequence[Node], event: str) -> Edits:
    """Put a TOML header above the handler's keys. All that follows it is the handler's, so the group's keys move up."""
    first = handler_keys[0]
    text, gap = first.source.text, _gap_before(first)
    if any(isinstance(node.value, dict) and text[node.start] != "{" for node in handler_keys):
        return ()  # a sub-table, whose own header would have to change too
    last = max([*handler_keys, *later_group_keys], key=lambda node: node.key_start)
    end = end_of_match(_REST_OF_LINE, text, last.end)
    lines = [(node.key_start, end_of_match(_REST_OF_LINE, text, node.end)) for node in later_group_keys]
    moved = "".join(text[start:stop] + gap for start, stop in lines)
    body = _text_without(text, first.key_start, end, lines)
    return (Edit(first.source.path, first.key_start, end, f"{moved}[[hooks.{event}.hooks]]{gap}{body.rstrip()}"),)


def _nest_in_braces(handler_keys: Sequence[Node], later_group_keys: Sequence[Node], syntax: str) -> Edits:
    """Wrap the handler's keys in a list of one object. The group's keys that stand among them move to the front."""
    first, last = handler_keys[0], handler_keys[-1]
    text, gap, indent = first.source.text, _gap_before(first), _indent(first)
    among = [(node.key_start, node.end) for node in later_group_keys if node.start < last.start]
    moved = "".join(f"{text[start:stop]},{gap}" for start, stop in among)
    body = _text_without(text, first.key_start, last.end, among)
    if syntax == "json" and indent is not None:
        step = "\t" if "\t" in indent else "  "
        body = gap + step + body.replace("\n", f"\n{step}") + gap
    key = '"hooks":' if syntax == "json" else "hooks ="
    return (Edit(first.source.path, first.key_start, last.end, f"{moved}{key} [{{{body}}}]"),)


def _text_without(text: str, start: int, end: int, members: Sequence[tuple[int, int]]) -> str:
    """`text[start:end]` less these spans, each with the comma and the white space after it."""
    kept = ""
    for member_start, member_end in members:
        kept += text[start:member_start]
        start = end_of_match(_SEPARATOR, text, member_end)
    return kept + text[start:end]


def end_of_match(pattern: re.Pattern[str], text: str, offset: int) -> int:
    """The offset past what the pattern matches there, which may be nothing."""
    found = pattern.match(text, offset)
    return found.end() if found else offset


def line_end_of(text: str) -> str:
    """The line end that the text uses."""
    return "\r\n" if "\r\n" in text else "\n"


def _has_toml_header(table: Node) -> bool:
    """Whether it is a TOML table that is written line by line, and not between braces."""
    return table.syntax == "toml" and table.source.text[table.start] != "{"


def _literal(value: Any) -> str:
    # A JSON string, number or boolean is the same value in TOML.
    return json.dumps(value, ensure_ascii=False)


def _indent(member: Node) -> str | None:
    """The white space before a member that starts its line. None where it does not."""
    text = member.source.text
    line_start = text.rfind("\n", 0, member.key_start) + 1
    before = text[line_start : member.key_start]
    return None if before.strip() else before


def _gap_before(member: Node) -> str:
    """What would set another member apart as this one is: a new line with its indent, or else a space."""
    indent = _indent(member)
    return " " if indent is None else line_end_of(member.source.text) + indent
