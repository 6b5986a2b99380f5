"""TOML with positions. tomllib decides what is valid and gives the values; tree-sitter only finds the spans."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from auditor.project import limits
from auditor.project.errors import LimitError
from auditor.project.source import ParseError, Source
from auditor.syntax.node import Node

if TYPE_CHECKING:
    import tree_sitter

KeyPath = tuple[str | int, ...]
Span = tuple[int, int]


_STRING = r"""\"{3}(?:[^\\]|\\.)*?\"{3,5}|'{3}.*?'{3,5}|\"(?:[^"\\\n]|\\.)*+\"?|'[^'\n]*+'?"""
_TOKEN = re.compile(rf"{_STRING}|#[^\n]*|\r?\n|[\[\]{{}},]|[^\s\[\]{{}},#\"']+", re.S)


# tomllib takes quadratic time over the parts of one dotted key.
_TOO_MANY_DOTS = rf"^[ \t\[]*(?:(?:[\w-]++|\"[^\"\n]*+\"|'[^'\n]*+')[ \t]*+\.[ \t]*+){{{limits.NESTING}}}"


class _Written(NamedTuple):
    """Where one value and its key stand in the text."""

    key: Span | None
    value: Span


def parse_toml(source: Source, *, newer: bool = False) -> Node:
    """`newer` also takes the inline tables of TOML 1.1, which may span lines and end in a comma."""
    text = source.text
    if text.startswith("\ufeff"):
        text = " " + text[1:]
    if newer and "{" in text:
        text = _flatten_inline_tables(text)
    too_deep = LimitError(f"{source.path}: nested more than {limits.NESTING} levels deep")
    if re.search(_TOO_MANY_DOTS, text, re.M):
        raise too_deep
    try:
        data = text.encode()
        value = tomllib.loads(text)
    except UnicodeEncodeError as error:
        raise ParseError("text that is not UTF-8", source.span(error.start, error.start)) from None
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise _located(error, source, text) from None
    if _deeper_than(value, limits.NESTING):
        raise too_deep
    return _node(source, value, (), _SpanFinder(text, data).found, parent_span=(0, 0))


def _located(error: ValueError, source: Source, parsed: str) -> ParseError:
    """tomllib's error at its position, which it gives only as text: "... (at line 1, column 2)"."""
    message, _, position = str(error).rpartition(" (at ")
    found = re.match(r"line (\d+), column (\d+)", position)
    # The parsed text has the source's offsets, but may have fewer line ends.
    start = Source("", parsed).offset(int(found[1]), int(found[2])) if found else len(parsed)
    return ParseError(f"invalid TOML ({message.lower() or 'a number is too long'})", source.span(start, start + 1))


def _flatten_inline_tables(text: str) -> str:
    """Blank out what only TOML 1.1 allows in an inline table, so that offsets hold."""
    characters = list(text)
    open_brackets: list[str] = []
    last_comma = None  # its offset, where the token before is a comma in an inline table
    for found in _TOKEN.finditer(text):
        token = found[0]
        in_table = bool(open_brackets) and open_brackets[-1] == "{"
        if token.startswith(("#", "\r", "\n")):
            if in_table:
                characters[found.start() : found.end()] = " " * len(token)
            continue
        if token == "}" and last_comma is not None:
            characters[last_comma] = " "
        last_comma = found.start() if token == "," and in_table else None
        if token in ("[", "{"):
            open_brackets.append(token)
        elif token in ("]", "}") and open_brackets:
            open_brackets.pop()
    return "".join(characters)


def _deeper_than(value: Any, levels: int) -> bool:
    """Whether tables and arrays are nested in it more than `levels` deep."""
    if not isinstance(value, dict | list):
        return False
    children = value.values() if isinstance(value, dict) else value
    return any(levels == 0 or _deeper_than(child, levels - 1) for child in children)


def _node(source: Source, value: Any, path: KeyPath, spans: dict[KeyPath, _Written], parent_span: Span) -> Node:
    """The value at this key path as a node. One whose span was not found takes its parent's, and cannot be edited."""
    key_span, span = spans.get(path, _Written(None, parent_span))
    node = Node(value, source, *span, key_span, syntax="toml" if path in spans else "")
    if isinstance(value, dict):
        node.members = {key: _node(source, child, (*path, key), spans, span) for key, child in value.items()}
    elif isinstance(value, list):
        node.items = [_node(source, child, (*path, index), spans, span) for index, child in enumerate(value)]
    return node


@cache
def _parser() -> "tree_sitter.Parser":
    import tree_sitter
    import tree_sitter_toml

    return tree_sitter.Parser(tree_sitter.Language(tree_sitter_toml.language()))


class _SpanFinder:
    """Walks tree-sitter's tree, and fills `found` with where each key path is written, in characters."""

    def __init__(self, text: str, data: bytes) -> None:
        self.text = text
        self.character_at_byte = _character_offsets(text)
        self.found: dict[KeyPath, _Written] = {}
        self.array_lengths: dict[KeyPath, int] = {}  # of each array of tables so far
        self._visit_table(_parser().parse(data).root_node, ())

    def _span(self, node: "tree_sitter.Node") -> Span:
        return self.character_at_byte[node.start_byte], self.character_at_byte[node.end_byte]

    def _key_parts(self, key: "tree_sitter.Node") -> list[tuple[str, Span]]:
        """The name and span of each part of a key such as `a."b".c`."""
        if key.type == "dotted_key":
            return [part for child in key.named_children for part in self._key_parts(child)]
        start, end = self._span(key)
        name = self.text[start:end]
        if key.type == "quoted_key":
            (name,) = tomllib.loads(f"{name} = 0")
        return [(name, (start, end))]

    def _visit_key(self, path: KeyPath, key: "tree_sitter.Node", value_span: Span) -> KeyPath:
        """Record each part of a key below `path`, and give the whole path. An array of tables means its last table."""
        for name, key_span in self._key_parts(key):
            if path in self.array_lengths:
                path = (*path, self.array_lengths[path] - 1)
            path = (*path, name)
            self.found.setdefault(path, _Written(key_span, value_span))
        return path

    def _visit_table(self, table: "tree_sitter.Node", path: KeyPath) -> None:
        """Record the pairs of a table and, for the whole document, the tables under headers."""
        for child in table.named_children:
            parts = _without_comments(child)
            if child.has_error or not parts:
                continue
            key = parts[0]
            if child.type == "pair":
                value = parts[1]
                self._visit_value(value, self._visit_key(path, key, self._span(value)))
            elif child.type == "table":
                self._visit_table(child, self._visit_key((), key, self._span(child)))
            elif child.type == "table_array_element":
                array = self._visit_key((), key, self._span(child))
                index = self.array_lengths.get(array, 0)
                self.array_lengths[array] = index + 1
                self.found[*array, index] = _Written(self._span(key), self._span(child))
                self._visit_table(child, (*array, index))

    def _visit_value(self, value: "tree_sitter.Node", path: KeyPath) -> None:
        """Record what an inline table or an array holds."""
        if value.type == "inline_table":
            self._visit_table(value, path)
        elif value.type == "array":
            for index, item in enumerate(_without_comments(value)):
                self.found[*path, index] = _Written(None, self._span(item))
                self._visit_value(item, (*path, index))


def _without_comments(node: "tree_sitter.Node") -> list["tree_sitter.Node"]:
    return [child for child in node.named_children if child.type != "comment"]


def _character_offsets(text: str) -> Sequence[int]:
    """For each offset in the text's UTF-8 bytes, the offset in its characters."""
    if text.isascii():
        return range(len(text) + 1)
    offsets: list[int] = []
    for index, character in enumerate(text):
        offsets += [index] * len(character.encode())
    return [*offsets, len(text)]
