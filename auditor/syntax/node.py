"""A parsed value that remembers where it was written."""

from dataclasses import dataclass, field
from typing import Any

from auditor.project.source import Location, Source


@dataclass(eq=False, slots=True)
class Node:
    """`value` is plain data; `members` and `items` are the same data as nodes. Spans are offsets into the source."""

    value: Any
    source: Source
    start: int
    end: int
    key_span: tuple[int, int] | None = None
    members: dict[str, "Node"] = field(default_factory=dict)
    items: list["Node"] = field(default_factory=list)
    shadowed: list[tuple[str, "Node"]] = field(default_factory=list)  # members that a later duplicate key replaced
    syntax: str = ""  # "json" or "toml" where the spans are exact enough to edit

    def get(self, *keys: str) -> "Node | None":
        """The member at this path of keys."""
        node: Node | None = self
        for key in keys:
            node = node.members.get(key) if node else None
        return node

    def plain(self, *keys: str, default: Any = None) -> Any:
        """The plain data at this path of keys."""
        node = self.get(*keys)
        return node.value if node else default

    @property
    def key_start(self) -> int:
        """Where it starts, counting its key if it has one."""
        return self.key_span[0] if self.key_span else self.start

    @property
    def at(self) -> Location:
        """The value. A mapping or list is shown by its key alone, as it may hold secrets."""
        if isinstance(self.value, dict | list):
            return self.key_at
        return self.source.span(self.start, self.end, self.key_start if self.key_span else None)

    @property
    def key_at(self) -> Location:
        """Its key, or its first character if it has none."""
        start, end = self.key_span or (self.start, self.start + 1)
        return self.source.span(start, end)
