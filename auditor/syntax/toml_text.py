"""TOML with positions. tomllib decides what is valid and gives the values; tree-sitter only finds the spans."""

import re
import tomllib
from functools import cache
from typing import TYPE_CHECKING, Any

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


def parse_toml(source: Source, *, newer: bool = False) -> Node:
    """`newer` also takes the inline tables of TOML 1.1, which may span lines and end in a comma."""
    text = " " + source.text[1:] if source.text.startswith("\ufeff") else source.text
    text = _flatten_inline_tables(text) if newer and "{" in text else text
    too_deep = LimitError(f"{source.path}: nested more than {limits.NESTING} levels deep")
    # tomllib takes quadratic time over the parts of one dotted key.
    if re.search(rf"^[ \t\[]*(?:(?:[\w-]++|\"[^\"\n]*+\"|'[^'\n]*+')[ \t]*+\.[ \t]*+){{{limits.NESTING}}}", text, re.M):
        raise too_deep
    try:
        data = text.encode()
        value = tomllib.loads(text)
    except UnicodeEncodeError as error:
        raise ParseError("text that is not UTF-8", source.span(error.start, error.start)) from None
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        message, _, place = str(error).rpartition(" (at ")
        start = Source("", text).offset(*map(int, re.findall(r"\d+", place))) if place.startswith("line") else len(text)
        raise ParseError(
            f"invalid TOML ({message.lower() or 'a number is too long'})", source.span(start, start + 1)
        ) from None
    if _deeper_than(value, limits.NESTING):
        raise too_deep
    return _node(source, value, (), _Spans(text, data).found, (0, 0))


def _flatten_inline_tables(text: str) -> str:
    """Blank out what only TOML 1.1 allows in an inline table, so that offsets hold."""
    characters, comma = list(text), None
    brackets: list[str] = []
    for token in _TOKEN.finditer(text):
        in_table = brackets[-1:] == ["{"]
        if token[0][0] in "#\r\n":
            if in_table:
                characters[token.start() : token.end()] = " " * len(token[0])
            continue
        if token[0] == "}" and comma is not None:
            characters[comma] = " "
        comma = token.start() if token[0] == "," and in_table else None
        if token[0] in ("[", "{"):
            brackets.append(token[0])
        elif token[0] in ("]", "}"):
            del brackets[-1:]
    return "".join(characters)


def _deeper_than(value: Any, levels: int) -> bool:
    children = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return any(levels == 0 or _deeper_than(child, levels - 1) for child in children)


def _node(
    source: Source, value: Any, path: KeyPath, spans: dict[KeyPath, tuple[Span | None, Span]], near: Span
) -> Node:
    key_span, span = spans.get(path, (None, near))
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


class _Spans:
    """The key and value span of each key path, in characters."""

    def __init__(self, text: str, data: bytes) -> None:
        self.text = text
        self.characters = range(len(text) + 1) if text.isascii() else self._character_offsets(text)
        self.found: dict[KeyPath, tuple[Span | None, Span]] = {}
        self.lengths: dict[KeyPath, int] = {}  # of each array of tables so far
        self._table(_parser().parse(data).root_node, ())

    @staticmethod
    def _character_offsets(text: str) -> list[int]:
        return [*(index for index, char in enumerate(text) for _ in char.encode()), len(text)]

    def _span(self, node: "tree_sitter.Node") -> Span:
        return self.characters[node.start_byte], self.characters[node.end_byte]

    def _keys(self, key: "tree_sitter.Node") -> list[tuple[str, Span]]:
        if key.type == "dotted_key":
            return [part for child in key.named_children for part in self._keys(child)]
        start, end = self._span(key)
        name = self.text[start:end]
        return [(next(iter(tomllib.loads(f"{name} = 0"))) if key.type == "quoted_key" else name, (start, end))]

    def _descend(self, path: KeyPath, key: "tree_sitter.Node", span: Span) -> KeyPath:
        for name, key_span in self._keys(key):
            if path in self.lengths:
                path = (*path, self.lengths[path] - 1)
            path = (*path, name)
            self.found.setdefault(path, (key_span, span))
        return path

    def _table(self, table: "tree_sitter.Node", path: KeyPath) -> None:
        for child in table.named_children:
            parts = [part for part in child.named_children if part.type != "comment"]
            if child.has_error or not parts:
                continue
            if child.type == "pair":
                self._value(parts[1], self._descend(path, parts[0], self._span(parts[1])))
            elif child.type in ("table", "table_array_element"):
                inner = self._descend((), parts[0], self._span(child))
                if child.type == "table_array_element":
                    self.lengths[inner] = self.lengths.get(inner, 0) + 1
                    inner = (*inner, self.lengths[inner] - 1)
                    self.found[inner] = (self._span(parts[0]), self._span(child))
                self._table(child, inner)

    def _value(self, value: "tree_sitter.Node", path: KeyPath) -> None:
        if value.type == "inline_table":
            self._table(value, path)
        elif value.type == "array":
            for index, item in enumerate(child for child in value.named_children if child.type != "comment"):
                self.found[(*path, index)] = (None, self._span(item))
                self._value(item, (*path, index))
