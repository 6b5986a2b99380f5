"""Strict JSON with positions. The standard parser decides what is valid; this module only finds the spans."""

import json
import re
from json.decoder import scanstring  # type: ignore[attr-defined]
from typing import Any, NoReturn

from auditor.project import limits
from auditor.project.errors import LimitError
from auditor.project.source import ParseError, Source
from auditor.syntax.node import Node

_STRING = r'"(?:[^"\\]|\\.)*+"?'
_STRING_OR_COMMENT = re.compile(rf"{_STRING}|//[^\n]*|/\*.*?(?:\*/|\Z)", re.S)
_STRING_OR_LAST_COMMA = re.compile(rf"{_STRING}|,(?=[ \t\r\n]*+[\]}}])", re.S)
_STRING_OR_BRACKET = re.compile(rf"{_STRING}|[\[\]{{}}]", re.S)
_STRING_OR_CONSTANT = re.compile(rf"{_STRING}|(NaN|-?Infinity)", re.S)
_BETWEEN_VALUES = re.compile(r"[ \t\r\n,:]*")


def _no_constant(name: str) -> NoReturn:
    raise ValueError(name)


def _integer(digits: str) -> int | float:
    # Python refuses very long integers; the agents' parsers round them.
    return int(digits) if len(digits) < 100 else float(digits)


_DECODER = json.JSONDecoder(parse_constant=_no_constant, parse_int=_integer)


def loads(text: str) -> Any:
    """The value of strict JSON text, or ValueError."""
    try:
        return _DECODER.decode(text)
    except RecursionError:
        raise ValueError("nested too deeply") from None


def parse_json(source: Source, *, comments: bool = False, bom: bool = False, trailing_commas: bool = False) -> Node:
    """Parse `source`, accepting comments, a byte order mark or trailing commas only where asked to."""
    text = source.text
    if bom and text.startswith("\ufeff"):
        text = " " + text[1:]
    if comments:
        text = _STRING_OR_COMMENT.sub(lambda m: m[0] if m[0][0] == '"' else " " * len(m[0]), text)
    if trailing_commas:
        text = _STRING_OR_LAST_COMMA.sub(lambda m: m[0] if m[0][0] == '"' else " ", text)
    _check_nesting(source, text)
    try:
        _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise _explained(source, text, error) from None
    except ValueError as error:
        start = next(found.start() for found in _STRING_OR_CONSTANT.finditer(text) if found[1])
        raise ParseError(f"{error} is not a JSON value", source.span(start, start + len(str(error)))) from None
    return _node(source, text, _skip(text, 0))


def _check_nesting(source: Source, text: str) -> None:
    if text.count("{") + text.count("[") <= limits.NESTING:
        return
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth > limits.NESTING:
            at = source.span(token.start(), token.end())
            raise LimitError(f"{at}: nested more than {limits.NESTING} levels deep")


def _explained(source: Source, text: str, error: json.JSONDecodeError) -> ParseError:
    start, message = error.pos, f"invalid JSON ({error.msg.removesuffix(' at').lower()})"
    previous = text[:start].rstrip()
    if text.startswith("\ufeff"):
        message = "a byte order mark"
    elif text.startswith(("\udcff\udcfe", "\udcfe\udcff")):
        message = "UTF-16 text, where UTF-8 is expected"
    elif not text.strip():
        message = "an empty file"
    elif text.startswith(("//", "/*"), start):
        message = "a comment"
    elif text.startswith(("}", "]"), start) and previous.endswith(","):
        start, message = len(previous) - 1, "a trailing comma"
    return ParseError(message, source.span(start, start + 1))


def _skip(text: str, index: int) -> int:
    found = _BETWEEN_VALUES.match(text, index)
    return found.end() if found else index


def _node(source: Source, text: str, start: int) -> Node:
    if text[start] not in "[{":
        value, end = _DECODER.raw_decode(text, start)
        return Node(value, source, start, end, syntax="json")
    node = Node(None, source, start, start, syntax="json")
    is_object = text[start] == "{"
    index = _skip(text, start + 1)
    while text[index] not in "]}":
        if is_object:
            key, key_end = scanstring(text, index + 1)
            child = _node(source, text, _skip(text, key_end))
            child.key_span = (index, key_end)
            if key in node.members:
                node.shadowed.append((key, node.members[key]))
            node.members[key] = child
        else:
            child = _node(source, text, index)
            node.items.append(child)
        index = _skip(text, child.end)
    node.end = index + 1
    node.value = {k: v.value for k, v in node.members.items()} if is_object else [v.value for v in node.items]
    return node
