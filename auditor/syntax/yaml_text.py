"""YAML with positions, read as people mean it: `2.10`, `off` and `2026-10-05` stay the text that was typed."""

import re
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from auditor.project import limits
from auditor.project.errors import LimitError
from auditor.project.source import ParseError, Source
from auditor.syntax.node import Node

_WORDS = {"true": True, "false": False, "null": None, "~": None, "": None}
_INTEGER = re.compile(r"-?(0|[1-9][0-9]{0,17})")
_DECIMAL = re.compile(r"-?[0-9]+\.[0-9]+")
_FRONT_MATTER = re.compile(r"\ufeff?---[ \t]*\r?\n(.*?)^---[ \t]*\r?$", re.S | re.M)


def parse_yaml(source: Source) -> Node:
    """Our own files. A number with a dot stays text, because here it is a version."""
    start = 1 if source.text.startswith("\ufeff") else 0
    return _Builder(source, start, len(source.text), decimals=False).build()


def bundled_yaml(path: Path) -> Any:
    """What `parse_yaml` gives as the value, in half the time, for a file that the tests have checked."""
    return _plain(yaml.compose(path.read_bytes(), Loader=yaml.CBaseLoader))


def _plain(node: Any) -> Any:
    if isinstance(node, yaml.ScalarNode):
        return _scalar(node)
    if isinstance(node, yaml.SequenceNode):
        return [_plain(item) for item in node.value]
    return {key.value: _plain(value) for key, value in node.value}


def _scalar(written: Any, *, decimals: bool = False) -> Any:
    """Quoted text stays text. Of the rest, only plain numbers, `true`, `false` and `null` become anything else."""
    text = written.value
    if written.style:
        return text
    if _INTEGER.fullmatch(text):
        return int(text)
    if decimals and _DECIMAL.fullmatch(text):
        return float(text)
    return _WORDS.get(text.lower(), text)


def parse_front_matter(source: Source) -> Node | None:
    """The YAML block that opens a Markdown file, if it has one."""
    block = _FRONT_MATTER.match(source.text)
    return _Builder(source, *block.span(1), decimals=True).build() if block else None


class _OpenContainer(NamedTuple):
    """A mapping or list whose end has not come yet."""

    node: Node
    anchor: str | None
    events_before: int


class _Builder:
    """Builds nodes from parser events, without recursion, so that depth and aliases are bounded before they cost."""

    def __init__(self, source: Source, start: int, end: int, *, decimals: bool) -> None:
        self.source, self.start, self.end, self.decimals = source, start, end, decimals
        self.root: Node | None = None
        self.open: list[_OpenContainer] = []
        self.keys: dict[Node, Node] = {}  # per open mapping, the key that awaits its value
        self.anchors: dict[str, tuple[Node, int]] = {}  # each with its size in events
        self.count = 0  # of events, with aliases expanded

    def build(self) -> Node:
        try:
            for event in yaml.parse(self.source.text[self.start : self.end], Loader=yaml.CSafeLoader):
                self._take(event)
        except yaml.MarkedYAMLError as error:
            index = error.problem_mark.index if error.problem_mark else 0
            raise self._error(f"invalid YAML ({error.problem})", self.start + index) from None
        except UnicodeEncodeError as error:
            raise self._error("not UTF-8 text; save it as UTF-8", self.start + error.start) from None
        except yaml.reader.ReaderError as error:
            index = len(self.source.text[self.start :].encode()[: error.position].decode(errors="ignore"))
            raise self._error("a control character; save it as plain UTF-8 text", self.start + index) from None
        return self.root or Node(None, self.source, self.start, self.start)

    def _error(self, message: str, offset: int) -> ParseError:
        offset = min(offset, len(self.source.text))
        return ParseError(message, self.source.span(offset, offset + 1))

    def _take(self, event: Any) -> None:
        """Act on one event of the parser, and check the limits."""
        start, end = self.start + event.start_mark.index, self.start + event.end_mark.index
        self.count += 1
        if isinstance(event, yaml.CollectionStartEvent):
            empty: Any = {} if isinstance(event, yaml.MappingStartEvent) else []
            self.open.append(_OpenContainer(Node(empty, self.source, start, end), event.anchor, self.count))
        elif isinstance(event, yaml.CollectionEndEvent):
            node, anchor, events_before = self.open.pop()
            node.end = end
            self._add(node, anchor, self.count - events_before)
        elif isinstance(event, yaml.ScalarEvent):
            self._add(Node(self._scalar(event), self.source, start, end), event.anchor, 1)
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise self._error(f"unknown alias *{event.anchor}; quote text that starts with *", start)
            node, size = self.anchors[event.anchor]
            self.count += size
            alias = Node(node.value, self.source, node.start, node.end, members=node.members, items=node.items)
            self._add(alias, None, size)
        if len(self.open) > limits.NESTING:
            raise LimitError(f"{self.source.span(start, start)}: nested more than {limits.NESTING} levels deep")
        if self.count > limits.YAML_NODES:
            raise LimitError(f"{self.source.span(start, start)}: over {limits.YAML_NODES:,} values, aliases expanded")

    def _scalar(self, event: Any) -> Any:
        # To YAML, the first word of an unquoted `!git push` is a tag. Our files have no tags, so it is an exception.
        if event.tag and event.tag.startswith("!") and not self.decimals:
            return f"{event.tag} {event.value}".strip()
        return _scalar(event, decimals=self.decimals)

    def _add(self, node: Node, anchor: str | None, size: int) -> None:
        """Put a finished node where it belongs: at the root, in the open list, or in the open mapping."""
        if anchor:
            self.anchors[anchor] = (node, size)
        if not self.open:
            if self.root:
                raise self._error("a second YAML document", node.start)
            self.root = node
            return
        parent = self.open[-1].node
        if isinstance(parent.value, list):
            parent.items.append(node)
            parent.value.append(node.value)
        elif parent in self.keys:
            _set_member(parent, self.keys.pop(parent), node)
        elif isinstance(node.value, dict | list):
            raise self._error("a key must be plain text", node.start)
        else:
            self.keys[parent] = node


def _set_member(mapping: Node, key: Node, member: Node) -> None:
    """Add one pair to a mapping. The key `<<` merges other mappings in, without replacing what is there."""
    if key.value == "<<":
        for merged in member.items or [member]:
            for name, inherited in merged.members.items():
                mapping.members.setdefault(name, inherited)
                mapping.value.setdefault(name, inherited.value)
        return
    name = str(key.value)
    earlier = mapping.members.get(name)
    if earlier and earlier.start > mapping.start:  # written in this mapping, and not merged into it
        mapping.shadowed.append((name, earlier))
    member.key_span = (key.start, key.end)
    mapping.members[name] = member
    mapping.value[name] = member.value
