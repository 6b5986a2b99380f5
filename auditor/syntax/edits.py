"""Small splices into JSON and TOML text that leave comments, layout and line ends as they are.

Each function gives no edits where the node cannot be edited safely, such as a config built in Python.
"""

import json
import re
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
_LINE_REST = re.compile(r"[^\r\n]*")
_SEPARATOR = re.compile(r"\s*,?\s*")


def replace_value(node: Node, value: Any) -> Edits:
    return (Edit(node.source.path, node.start, node.end, _literal(value)),) if node.syntax else ()


def rename_key(node: Node, name: str) -> Edits:
    if node.syntax != "json" or node.key_span is None:
        return ()
    return (Edit(node.source.path, *node.key_span, _literal(name)),)


def set_member(table: Node, key: str, value: Any) -> Edits:
    if key in table.members:
        return replace_value(table.members[key], value)
    if not table.syntax or not table.members:
        return ()
    text = table.source.text
    if table.syntax == "toml" and text[table.start] != "{":
        first = min(table.members.values(), key=_key_start)
        line = f"{key} = {_literal(value)}{_line_end(text)}{_indent(first)}"
        return (Edit(table.source.path, _key_start(first), _key_start(first), line),)
    last = max(table.members.values(), key=_key_start)
    member = f"{_literal(key)}: {_literal(value)}" if table.syntax == "json" else f"{key} = {_literal(value)}"
    gap = " " if _indent(last) is None else f"{_line_end(text)}{_indent(last)}"
    return (Edit(table.source.path, last.end, last.end, f",{gap}{member}"),)


def nest_handler(group: Node, event: str) -> Edits:
    """Move a handler's keys from its group into a `hooks` list. The group's own keys, if among them, go in front."""
    members = sorted(group.members.items(), key=lambda member: _key_start(member[1]))
    inner = [node for key, node in members if key not in _GROUP_KEYS]
    if not group.syntax or not inner or group.shadowed:
        return ()
    text, first, last = group.source.text, inner[0], inner[-1]
    start, line_end, indent = _key_start(first), _line_end(text), _indent(first)
    is_table = group.syntax == "toml" and text[group.start] != "{"
    if is_table:
        last = members[-1][1]  # whatever follows the new header belongs to the handler
        if any(isinstance(node.value, dict) and text[node.start] != "{" for node in inner):
            return ()
    strays = [node for key, node in members if key in _GROUP_KEYS and start < node.start <= last.start]
    end = _line_stop(text, last.end) if is_table else last.end
    body, moved = text[start:end], ""
    for node in reversed(strays):
        stop = _member_stop(node, is_table)
        written = text[_key_start(node) : _line_stop(text, node.end) if is_table else node.end]
        body = body[: _key_start(node) - start] + body[stop - start :]
        moved = written + ("" if is_table else ",") + (" " if indent is None else f"{line_end}{indent}") + moved
    if is_table:
        nested = f"[[hooks.{event}.hooks]]{line_end}{indent}{body.rstrip()}"
    else:
        if indent is not None and group.syntax == "json":
            step = "\t" if "\t" in indent else "  "
            body = f"{line_end}{indent}{step}" + body.replace("\n", f"\n{step}") + f"{line_end}{indent}"
        nested = f'"hooks": [{{{body}}}]' if group.syntax == "json" else f"hooks = [{{{body}}}]"
    return (Edit(group.source.path, start, end, moved + nested),)


def _line_stop(text: str, offset: int) -> int:
    found = _LINE_REST.match(text, offset)
    return found.end() if found else offset


def _member_stop(member: Node, is_table: bool) -> int:
    """Past a member, its separator and the white space after that."""
    text = member.source.text
    found = _SEPARATOR.match(text, _line_stop(text, member.end) if is_table else member.end)
    return found.end() if found else member.end


def _literal(value: Any) -> str:
    # A JSON string, number or boolean is the same value in TOML.
    return json.dumps(value, ensure_ascii=False)


def _key_start(node: Node) -> int:
    return node.key_span[0] if node.key_span else node.start


def _indent(member: Node) -> str | None:
    """The white space before a member that starts its line."""
    text, start = member.source.text, _key_start(member)
    before = text[text.rfind("\n", 0, start) + 1 : start]
    return None if before.strip() else before


def _line_end(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n"
