"""Convert between evaluated Python values and `Node`s, also for a config inside a string literal."""

import re
from bisect import bisect_left
from dataclasses import dataclass, replace
from functools import cached_property

from auditor.analysis.configs.values import Const, Map, Place, Seq, Slot, Value
from auditor.project.source import Location, Source
from auditor.syntax.node import Node

_WORD = re.compile(r"\w+", re.ASCII)
_KEY_TO_VALUE = re.compile(r"\s*[:=]\s*")
_LOOK_AHEAD = 200


@dataclass(frozen=True)
class Embedded(Source):
    """The content of a string literal. Its locations are those in the file that holds the literal."""

    host: Place

    @cached_property
    def _words(self) -> list[tuple[int, int]]:
        """Offsets here and in the host of the words that both have. Escapes and indentation differ; words do not."""
        pairs, position = [], self.host.start
        for word in _WORD.finditer(self.text):
            found = self.host.source.text.find(
                word[0], position, min(position + len(word[0]) + _LOOK_AHEAD, self.host.end)
            )
            if found >= 0:
                pairs.append((word.start(), found))
                position = found + len(word[0])
        return pairs

    def span(self, start: int, end: int, shown_from: int | None = None) -> Location:
        index = bisect_left(self._words, (start, 0))
        following = self._words[index : index + 1]
        if following and "\n" not in self.text[start : following[0][0]]:
            offset = following[0][1] - (following[0][0] - start)
        elif index:
            offset = self._words[index - 1][1] + start - self._words[index - 1][0]
        else:
            offset = self.host.start
        offset = max(self.host.start, min(offset, self.host.end))
        there = self.host.source.span(offset, offset)
        return replace(super().span(start, end, shown_from), file=there.file, line=there.line, column=there.column)


def source_of(value: Const, path: str) -> Source:
    """A string as a source named `path`, unless it is the whole of a file that was read."""
    host = value.place.source
    return host if host.text == value.value else Embedded(path, str(value.value), value.place)


def from_node(node: Node) -> Value:
    opening = Place(node.source, node.start, node.start + 1)
    if isinstance(node.value, dict):
        members = node.members.items()
        return Map(opening, {k: Slot(from_node(v), Place(v.source, *(v.key_span or (0, 0)))) for k, v in members})
    if isinstance(node.value, list):
        return Seq(opening, [Slot(item, item.place) for item in map(from_node, node.items)])
    return Const(Place(node.source, node.start, node.end), node.value)


def to_node(value: Value, key: Place | None = None) -> Node:
    """Convert a value that holds no `Choice`. An unknown part becomes null."""
    if isinstance(value, Map | Seq):
        place = key or value.place
        node = Node(None, place.source, place.start, place.end, (key.start, key.end) if key else None)
        if isinstance(value, Map):
            node.members = {str(name): to_node(slot.value, slot.place) for name, slot in value.slots.items()}
            node.value = {name: member.value for name, member in node.members.items()}
        else:
            node.items = [to_node(item) for item in value.items]
            node.value = [item.value for item in node.items]
        return node
    place = value.place
    node = Node(value.value if isinstance(value, Const) else None, place.source, place.start, place.end)
    # An excerpt runs from the key to the value, so nothing else may stand between them.
    beside = key and key.source is place.source and _KEY_TO_VALUE.fullmatch(place.source.text, key.end, place.start)
    if key and (beside or key == place):
        node.key_span = (key.start, key.end)
    return node
