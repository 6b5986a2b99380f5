"""Add a value to a JSON object or list, or take one out, in the file's own layout. Comments stay."""

import json
import re
from typing import Any

from auditor.syntax.node import Node

_COMMENT = r"//[^\r\n]*|/\*(?s:.*?)\*/"
_COMMENTS_ON_LINE = re.compile(rf"(?:[ \t]*(?:{_COMMENT}))*")
_UP_TO_COMMA = re.compile(rf"(?:\s|{_COMMENT})*")


def with_child(parent: Node, value: Any, key: str | None = None) -> str:
    """The file's text with `value` last in the list, or under `key` in the object."""
    text = parent.source.text
    line_end = "\r\n" if "\r\n" in text else "\n"
    step = found[1] if (found := re.search(r'\n([ \t]+)"', text)) else "  "
    label = "" if key is None else f"{json.dumps(key, ensure_ascii=False)}: "
    children = _children(parent)
    if children:
        in_line = "\n" not in text[parent.start : _start(children[0])]
    else:
        in_line = "\n" not in text.strip() and parent.start > text.find("{")
    if in_line:
        at = children[-1].end if children else parent.start + 1
        return f"{text[:at]}{', ' if children else ''}{label}{json.dumps(value, ensure_ascii=False)}{text[at:]}"
    outer = _indent(text, parent.start)
    indent = _indent(text, _start(children[-1])) if children else outer + step
    lines = f"\n{label}{json.dumps(value, ensure_ascii=False, indent=step)}".replace("\n", line_end + indent)
    if not children:
        inside = text[parent.start + 1 : parent.end - 1].rstrip()
        return f"{text[: parent.start + 1]}{inside}{lines}{line_end}{outer}{text[parent.end - 1 :]}"
    end = children[-1].end
    at = _past(_COMMENTS_ON_LINE, text, end)
    return f"{text[:end]},{text[end:at]}{lines}{text[at:]}"


def without_child(parent: Node, child: Node) -> str:
    text, children = parent.source.text, _children(parent)
    index, start = children.index(child), _start(child)
    before = text[:start].rstrip()
    if "//" in before.rpartition("\n")[2] and not text[child.end :].lstrip(", \t").startswith(("\r", "\n")):
        before = text[:start]  # the line end closes a comment
    if index + 1 < len(children):
        comma = _past(_UP_TO_COMMA, text, child.end)
        rest = text[child.end : comma] + text[comma + 1 :]
        return before + (rest.lstrip(" ") if start == parent.start + 1 else rest)
    if index:
        comma = _past(_UP_TO_COMMA, text, children[index - 1].end)
        return before[:comma] + before[comma + 1 :] + text[child.end :]
    is_empty = len(before) == parent.start + 1 and not text[child.end : parent.end - 1].strip()
    return before + text[parent.end - 1 if is_empty else child.end :]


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
