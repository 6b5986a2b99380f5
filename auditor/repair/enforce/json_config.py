"""Entries in a JSON config."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from auditor.project.source import ParseError, Source
from auditor.providers.enforcement import ConfigEntry
from auditor.providers.guard_command import starts_guard
from auditor.repair.enforce.drafts import refusal
from auditor.syntax.json_edits import with_items, with_member, without_children
from auditor.syntax.json_text import parse_json
from auditor.syntax.node import Node

Keys = tuple[str, ...]

_RUNS = ("command", "bash", "url", "prompt", "tool")  # the keys under which a handler says what it does


class JsonConfig:
    """`empty` is what the file holds when it is new."""

    def __init__(self, file: str, text: str | None, empty: Any, *, comments: bool) -> None:
        self._file, self._empty, self._comments = file, empty, comments
        self.text = json.dumps(empty, indent=2) + "\n" if text is None else text
        self.created: list[Keys] = []  # the objects and lists that `add` had to make

    def is_empty(self) -> bool:
        return "".join(self.text.split()) in ("", json.dumps(self._empty, separators=(",", ":")))

    def present(self, entries: Sequence[ConfigEntry]) -> list[ConfigEntry]:
        root = self._root()
        found = [entry for entry in entries if entry.how == "set" and _is_set(root, entry)]
        for keys, appended in _by_list(entries).items():
            items = _items(root, keys)
            values = {_canonical(item.value) for item in items}
            found += [entry for entry in appended if _canonical(entry.value) in values or _joined(items, entry)]
        return found

    def add(self, entries: Sequence[ConfigEntry]) -> list[ConfigEntry]:
        overruled = []
        for entry in entries:
            if entry.how == "set" and not self._set(entry.keys, entry.value):
                overruled.append(entry)
        for keys, appended in _by_list(entries).items():
            self._append(keys, appended)
        return overruled

    def _append(self, keys: Keys, entries: Sequence[ConfigEntry]) -> None:
        values = [entry.value for entry in entries]
        if self._set(keys, values):
            self.created.append(keys)
            return
        parent = self._expect(keys, list)
        edited = [item for item in parent.items if starts_guard(str(item.value))]
        if edited and any(entry.starts_guard for entry in entries):
            raise refusal(f"{edited[0].at}: the guard's entry was edited by hand. Remove it, and run this again")
        self.text = with_items(parent, values)

    def _set(self, keys: Keys, value: Any) -> bool:
        """False where there is a value already."""
        if len(keys) > 1 and self._set(keys[:-1], {}):
            self.created.append(keys[:-1])
        parent = self._expect(keys[:-1], dict)
        if keys[-1] in parent.members:
            return False
        self.text = with_member(parent, keys[-1], value)
        return True

    def remove(self, entries: Sequence[ConfigEntry], for_good: bool) -> None:
        for keys, appended in _by_list(entries).items():
            self._remove_items(keys, [entry.value for entry in appended])
        for entry in entries:
            if entry.how == "set" and _is_set(self._root(), entry):
                self._remove_member(entry.keys)
            elif entry.starts_guard:
                self._remove_handler(entry, for_good)

    def _remove_items(self, keys: Keys, values: Sequence[Any]) -> None:
        unwanted = set(map(_canonical, values))
        parent = self._root().get(*keys)
        if parent and (gone := [item for item in parent.items if _canonical(item.value) in unwanted]):
            self.text = without_children(parent, gone)

    def _remove_member(self, keys: Keys) -> None:
        parent = self._expect(keys[:-1], dict)
        self.text = without_children(parent, [parent.members[keys[-1]]])

    def _remove_handler(self, entry: ConfigEntry, for_good: bool) -> None:
        """The guard's handler in an entry that someone has touched. What they have put beside it stays."""
        if not for_good:
            if group := _joined(_items(self._root(), entry.keys), entry):
                handlers = group.members["hooks"]
                ours = [item for item in handlers.items if item.value in entry.value["hooks"]]
                self.text = without_children(handlers, ours)
            return
        written = _commands(entry.value)
        while found := next(_items_with_only(self._root(), written), None):
            self.text = without_children(found[0], [found[1]])

    def remove_if_empty(self, keys: Keys) -> bool:
        """Whether the object or list is gone now. One that holds a comment stays."""
        node = self._root().get(*keys)
        if node is None:
            return True
        if node.value not in ([], {}) or self.text[node.start + 1 : node.end - 1].strip():
            return False
        self._remove_member(keys)
        return True

    def _root(self) -> Node:
        try:
            return parse_json(Source(self._file, self.text), comments=self._comments, bom=True)
        except ParseError as error:
            raise refusal(f"{error.at}: the file does not parse: {error.message}") from None

    def _expect(self, keys: Keys, kind: type) -> Node:
        node = self._root().get(*keys)
        assert node
        if not isinstance(node.value, kind):
            raise refusal(f"{node.at}: this must be {'a list' if kind is list else 'an object'}")
        return node


def _canonical(value: Any) -> str:
    return json.dumps(value, sort_keys=True)


def _by_list(entries: Sequence[ConfigEntry]) -> dict[Keys, list[ConfigEntry]]:
    grouped: dict[Keys, list[ConfigEntry]] = {}
    for entry in entries:
        if entry.how == "append":
            grouped.setdefault(entry.keys, []).append(entry)
    return grouped


def _items(root: Node, keys: Keys) -> list[Node]:
    node = root.get(*keys)
    return node.items if node else []


def _is_set(root: Node, entry: ConfigEntry) -> bool:
    node = root.get(*entry.keys)
    return node is not None and node.value == entry.value


def _joined(items: Sequence[Node], entry: ConfigEntry) -> Node | None:
    """The entry's group, where someone has added handlers of their own to it and changed nothing else."""
    if not isinstance(entry.value, dict) or "hooks" not in entry.value:
        return None
    for item in items:
        handlers = [handler.value for handler in _items(item, ("hooks",))]
        if entry.value["hooks"][0] in handlers and item.value | {"hooks": []} == entry.value | {"hooks": []}:
            return item
    return None


def _commands(value: Any) -> set[str]:
    """What a hook entry runs or calls, at any depth."""
    if isinstance(value, list):
        return {command for item in value for command in _commands(item)}
    if not isinstance(value, dict):
        return set()
    own = {text for key, text in value.items() if isinstance(text, str) and (key in _RUNS or starts_guard(text))}
    return own | _commands(list(value.values()))


def _items_with_only(node: Node, commands: set[str]) -> Iterator[tuple[Node, Node]]:
    """Each list and item in it that runs some of these commands and nothing else, the outermost first."""
    for item in node.items:
        found = _commands(item.value)
        if found and found <= commands:
            yield node, item
    for child in (*node.items, *node.members.values()):
        yield from _items_with_only(child, commands)
