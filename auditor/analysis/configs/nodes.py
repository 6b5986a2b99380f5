"""Convert between evaluated Python values and `Node`s, also for a config inside a string literal."""

import re
from bisect import bisect_left
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from auditor.analysis.configs.values import Const, Map, Place, Seq, Slot, Value
from auditor.project.source import Location, Source
from auditor.syntax.node import Node

_WORD = re.compile(r"\w+", re.ASCII)
_KEY_TO_VALUE = re.compile(r"\s*[:=]\s*")
_LOOK_AHEAD = 200


class _Anchor(NamedTuple):
    """Where one word starts in a string's content, and in the file that holds the literal."""

    in_content: int
    in_host: int


@dataclass(frozen=True)
class Embedded(Source):
    """The content of a string literal. Its locations are those in the file that holds the literal."""

    host: Place

    @cached_property
    def _anchors(self) -> list[_Anchor]:
        """The words that the content and the literal both have. Escapes and indentation differ; words do not."""
        anchors = []
        position = self.host.start
        for word in _WORD.finditer(self.text):
            search_end = min(position + len(word[0]) + _LOOK_AHEAD, self.host.end)
            found = self.host.source.text.find(word[0], position, search_end)
            if found >= 0:
                anchors.append(_Anchor(word.start(), found))
                position = found + len(word[0])
        return anchors

    def _nearest_anchor(self, offset: int) -> _Anchor | None:
        """The next word on the same line, or else the word before."""
        index = bisect_left(self._anchors, offset, key=lambda anchor: anchor.in_content)
        if index < len(self._anchors):
            following = self._anchors[index]
            if "\n" not in self.text[offset : following.in_content]:
                return following
        return self._anchors[index - 1] if index > 0 else None

    def span(self, start: int, end: int, shown_from: int | None = None) -> Location:
        """The location of a range of the content: its own excerpt, with the host's file, line and column."""
        anchor = self._nearest_anchor(start)
        offset = anchor.in_host + (start - anchor.in_content) if anchor else self.host.start
        offset = max(self.host.start, min(offset, self.host.end))
        there = self.host.source.span(offset, offset)
        return replace(super().span(start, end, shown_from), file=there.file, line=there.line, column=there.column)


def source_of(value: Const, path: str) -> Source:
    """A string as a source named `path`, unless it is the whole of a file that was read."""
    host = value.place.source
    return host if host.text == value.value else Embedded(path, str(value.value), value.place)


def from_node(node: Node) -> Value:
    """Parsed JSON or YAML as an evaluated value."""
    opening_bracket = Place(node.source, node.start, node.start + 1)
    if isinstance(node.value, dict):
        slots = {}
        for key, member in node.members.items():
            key_start, key_end = member.key_span or (0, 0)
            slots[key] = Slot(from_node(member), Place(member.source, key_start, key_end))
        return Map(opening_bracket, slots)
    if isinstance(node.value, list):
        return Seq(opening_bracket, [Slot(item, item.place) for item in map(from_node, node.items)])
    return Const(Place(node.source, node.start, node.end), node.value)


def to_node(value: Value, key: Place | None = None) -> Node:
    """A value that holds no `Choice` as a node. An unknown part becomes null. `key` is where its key is written."""
    if not isinstance(value, Map | Seq):
        return _scalar_node(value, key)
    place = key or value.place
    node = Node(None, place.source, place.start, place.end, (key.start, key.end) if key else None)
    if isinstance(value, Map):
        node.members = {str(name): to_node(slot.value, slot.place) for name, slot in value.slots.items()}
        node.value = {name: member.value for name, member in node.members.items()}
    else:
        node.items = [to_node(item) for item in value.items]
        node.value = [item.value for item in node.items]
    return node


def _scalar_node(value: Value, key: Place | None) -> Node:
    place = value.place
    node = Node(value.value if isinstance(value, Const) else None, place.source, place.start, place.end)
    if key is None:
        return node
    # An excerpt runs from the key to the value, so nothing else may stand between them.
    side_by_side = key.source is place.source and _KEY_TO_VALUE.fullmatch(place.source.text, key.end, place.start)
    if side_by_side or key == place:
        node.key_span = (key.start, key.end)
    return node
