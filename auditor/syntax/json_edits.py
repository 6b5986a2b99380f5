"""Add values to a JSON object or list, or take them out, in the file's own layout. Comments stay."""

import json
import re
from collections.abc import Collection, Sequence
from typing import Any

from auditor.syntax.edits import end_of_match, line_end_of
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
    """The file's text with the values added, each after `label`, which is a key and its colon or else empty."""
    if _is_on_one_line(parent):
        return _added_on_the_line(parent, label, values)
    return _added_as_lines(parent, label, values)


def _is_on_one_line(parent: Node) -> bool:
    """Whether its children follow the bracket on the same line. An empty one does so only inside a one-line file."""
    text = parent.source.text
    if children := _children(parent):
        return "\n" not in text[parent.start : children[0].key_start]
    is_the_root = parent.start <= text.find("{")
    return "\n" not in text.strip() and not is_the_root


def _added_on_the_line(parent: Node, label: str, values: Sequence[Any]) -> str:
    text, children = parent.source.text, _children(parent)
    added = ", ".join(label + json.dumps(value, ensure_ascii=False) for value in values)
    if children:
        end = children[-1].end
        return f"{text[:end]}, {added}{text[end:]}"
    inside = parent.start + 1
    return f"{text[:inside]}{added}{text[inside:]}"


def _added_as_lines(parent: Node, label: str, values: Sequence[Any]) -> str:
    text, children = parent.source.text, _children(parent)
    line_end = line_end_of(text)
    first_indented = re.search(r'\n([ \t]+)"', text)
    step = first_indented[1] if first_indented else "  "
    outer_indent = _indent(text, parent.start)
    indent = _indent(text, children[-1].key_start) if children else outer_indent + step
    added = ",".join(f"\n{label}{_laid_out(value, step, len(indent + label))}" for value in values)
    added = added.replace("\n", line_end + indent)
    if children:
        end = children[-1].end
        after_comments = end_of_match(_COMMENTS_ON_LINE, text, end)
        return f"{text[:end]},{text[end:after_comments]}{added}{text[after_comments:]}"
    closing = parent.end - 1
    return f"{text[:closing].rstrip()}{added}{line_end}{outer_indent}{text[closing:]}"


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
    result = ""
    copied_to = 0  # the text before this offset is in `result`, or has been left out
    for child in children:
        is_gone = child.start in gone_starts
        if is_gone:
            result = _without_last_gap(result + text[copied_to : child.key_start], text, child.end)
            copied_to = child.end
        # A comma goes with the child before it, and the child that is now the last needs none.
        if child is not children[-1] and (is_gone or child is kept[-1]):
            comma = end_of_match(_UP_TO_COMMA, text, child.end)
            result += text[copied_to:comma]
            copied_to = comma + 1

    inside, closing = parent.start + 1, parent.end - 1
    if len(result) == inside:  # nothing follows the opening bracket so far
        if not text[copied_to:closing].strip():
            return result + text[closing:]
        if children[0].key_start == inside:
            return result + text[copied_to:].lstrip(" ")
    return result + text[copied_to:]


def _without_last_gap(before: str, text: str, end: int) -> str:
    """`before` less its final white space, unless that has the line end which closes a comment."""
    stripped = before.rstrip()
    ends_in_comment = "//" in stripped.rpartition("\n")[2]
    return before if ends_in_comment and not _LINE_END.match(text, end) else stripped


def _children(parent: Node) -> list[Node]:
    """Its items or members in the order written, including those that a later duplicate key replaced."""
    shadowed = (node for _, node in parent.shadowed)
    return sorted([*parent.items, *parent.members.values(), *shadowed], key=lambda node: node.key_start)


def _indent(text: str, offset: int) -> str:
    """The white space that starts the line of this offset."""
    line_start = text.rfind("\n", 0, offset) + 1
    line = text[line_start:offset]
    return line.removesuffix(line.lstrip(" \t"))
