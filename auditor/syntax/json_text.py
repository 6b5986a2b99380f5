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
        text = _STRING_OR_COMMENT.sub(_blank_unless_string, text)
    if trailing_commas:
        text = _STRING_OR_LAST_COMMA.sub(_blank_unless_string, text)
    _check_nesting(source, text)
    try:
        _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise _explained(source, text, error) from None
    except ValueError as error:
        start = next(found.start() for found in _STRING_OR_CONSTANT.finditer(text) if found[1])
        raise ParseError(f"{error} is not a JSON value", source.span(start, start + len(str(error)))) from None
    return _node(source, text, _next_token(text, 0))


def _blank_unless_string(found: re.Match[str]) -> str:
    """Spaces of the same length, so that offsets hold. Strings are matched only to be stepped over."""
    return found[0] if found[0].startswith('"') else " " * len(found[0])


def _check_nesting(source: Source, text: str) -> None:
    """Raise LimitError for brackets that are nested too deeply, before a recursive parser meets them."""
    if text.count("{") + text.count("[") <= limits.NESTING:
        return
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        if token[0] in ("[", "{"):
            depth += 1
        elif token[0] in ("]", "}"):
            depth -= 1
        if depth > limits.NESTING:
            at = source.span(token.start(), token.end())
            raise LimitError(f"{at}: nested more than {limits.NESTING} levels deep")


def _explained(source: Source, text: str, error: json.JSONDecodeError) -> ParseError:
    """The standard parser's error, with the usual causes named."""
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


def _next_token(text: str, index: int) -> int:
    """The offset of the next key, value or closing bracket."""
    found = _BETWEEN_VALUES.match(text, index)
    return found.end() if found else index


def _node(source: Source, text: str, start: int) -> Node:
    """The value that starts at this offset of a text that is known to be valid."""
    if text[start] == "{":
        return _object(source, text, start)
    if text[start] == "[":
        return _array(source, text, start)
    value, end = _DECODER.raw_decode(text, start)
    return Node(value, source, start, end, syntax="json")


def _object(source: Source, text: str, start: int) -> Node:
    members: dict[str, Node] = {}
    shadowed = []
    index = _next_token(text, start + 1)
    while text[index] != "}":
        key, key_end = scanstring(text, index + 1)
        member = _node(source, text, _next_token(text, key_end))
        member.key_span = (index, key_end)
        if key in members:
            shadowed.append((key, members[key]))
        members[key] = member
        index = _next_token(text, member.end)
    value = {key: member.value for key, member in members.items()}
    return Node(value, source, start, index + 1, members=members, shadowed=shadowed, syntax="json")


def _array(source: Source, text: str, start: int) -> Node:
    items = []
    index = _next_token(text, start + 1)
    while text[index] != "]":
        item = _node(source, text, index)
        items.append(item)
        index = _next_token(text, item.end)
    return Node([item.value for item in items], source, start, index + 1, items=items, syntax="json")
