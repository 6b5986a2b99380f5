"""Add values to a JSON object or list, or take them out, in the file's own layout. Comments stay."""

import json
import re
from collections.abc import Collection, Sequence
from typing import Any

from auditor.syntax.node import Node

_COMMENT = r"//[^\r\n]*|/\*(?s:.*?)\*/"
_COMMENTS_ON_LINE = re.compile(rf"(?:[ \t]*(?:{_COMMENT}))*")
_LINE_END = re.compile(r"[, \t]*[\r\n]")
_FORMATTERS_WIDTH = 80
_UP_TO_COMMA = re.compile(rf"(?:\s|{_COMMENT})*")


def with_member(parent: Node, key: str, value: Any) -> str:
    """The file's text with `value` last in the object."""
    return _with_children(parent, f"{json.dumps(key, ensure_ascii=False)}: ", [value])


def with_items(parent: Node, values: Sequence[Any]) -> str:
    """The file's text with `values` last in the list."""
    return _with_children(parent, "", values)


def _with_children(parent: Node, label: str, values: Sequence[Any]) -> str:
    text, children = parent.source.text, _children(parent)
    if _is_on_one_line(parent):
        added = ", ".join(label + json.dumps(value, ensure_ascii=False) for value in values)
        if not children:
            return f"{text[: parent.start + 1]}{added}{text[parent.start + 1 :]}"
        return f"{text[: children[-1].end]}, {added}{text[children[-1].end :]}"
    line_end = "\r\n" if "\r\n" in text else "\n"
    first_indented = re.search(r'\n([ \t]+)"', text)
    step = first_indented[1] if first_indented else "  "
    outer = _indent(text, parent.start)
    indent = _indent(text, _start(children[-1])) if children else outer + step
    added = ",".join(f"\n{label}{_laid_out(value, step, len(indent + label))}" for value in values)
    added = added.replace("\n", line_end + indent)
    if not children:
        inside = text[parent.start + 1 : parent.end - 1].rstrip()
        return f"{text[: parent.start + 1]}{inside}{added}{line_end}{outer}{text[parent.end - 1 :]}"
    end = children[-1].end
    after_comments = _past(_COMMENTS_ON_LINE, text, end)
    return f"{text[:end]},{text[end:after_comments]}{added}{text[after_comments:]}"


def _is_on_one_line(parent: Node) -> bool:
    text = parent.source.text
    if children := _children(parent):
        return "\n" not in text[parent.start : _start(children[0])]
    return "\n" not in text.strip() and parent.start > text.find("{")


def _laid_out(value: Any, step: str, column: int) -> str:
    """As formatters do it: a list of strings stays on one line where it fits."""
    flat = json.dumps(value, ensure_ascii=False)
    is_strings = isinstance(value, list) and all(isinstance(item, str) for item in value)
    if is_strings and column + len(flat) < _FORMATTERS_WIDTH:
        return flat
    return json.dumps(value, ensure_ascii=False, indent=step)


def without_children(parent: Node, gone: Collection[Node]) -> str:
    """The file's text without these items or members."""
    text, children = parent.source.text, _children(parent)
    gone_starts = {child.start for child in gone}
    kept = [child for child in children if child.start not in gone_starts]
    result, done = "", 0
    for child in children:
        is_gone = child.start in gone_starts
        if is_gone:
            result = _without_last_gap(result + text[done : _start(child)], text, child.end)
            done = child.end
        if child is not children[-1] and (is_gone or child is kept[-1]):
            comma = _past(_UP_TO_COMMA, text, child.end)
            result += text[done:comma]
            done = comma + 1
    is_empty = len(result) == parent.start + 1
    if is_empty and not text[done : parent.end - 1].strip():
        return result + text[parent.end - 1 :]
    if is_empty and _start(children[0]) == parent.start + 1:
        return result + text[done:].lstrip(" ")
    return result + text[done:]


def _without_last_gap(before: str, text: str, end: int) -> str:
    """`before` less its final white space, unless that has the line end which closes a comment."""
    stripped = before.rstrip()
    ends_in_comment = "//" in stripped[stripped.rfind("\n") + 1 :]
    return before if ends_in_comment and not _LINE_END.match(text, end) else stripped


def _children(parent: Node) -> list[Node]:
    shadowed = (node for _, node in parent.shadowed)
    return sorted([*parent.items, *parent.members.values(), *shadowed], key=_start)


def _start(node: Node) -> int:
    return node.key_span[0] if node.key_span else node.start


def _indent(text: str, offset: int) -> str:
    line = text[text.rfind("\n", 0, offset) + 1 : offset]
    return line[: len(line) - len(line.lstrip(" \t"))]


def _past(pattern: re.Pattern[str], text: str, offset: int) -> int:
    found = pattern.match(text, offset)
    return found.end() if found else offset
