"""Put entries into a project's files and take them out again, in memory, and touch nothing else."""

import json
import tomllib
from collections.abc import Collection, Mapping
from typing import Any

from auditor.project.errors import AuditError
from auditor.project.source import ParseError, Source
from auditor.project.view import Project, Unreadable
from auditor.providers.enforcement import HOOK, Entry
from auditor.syntax import toml_edits
from auditor.syntax.json_edits import with_child, without_child
from auditor.syntax.json_text import parse_json
from auditor.syntax.node import Node

Place = tuple[str, ...]  # a file, then the keys of an object or list in it


def refusal(cause: str) -> AuditError:
    return AuditError(f"{cause}. Nothing was written.")


class Editor:
    """`created` has the files, objects and lists that exist only to hold entries, and that go when those do."""

    def __init__(
        self, project: Project, created: Collection[Place], new_files: Mapping[str, Any], with_comments: Collection[str]
    ) -> None:
        self._project, self._new_files, self._with_comments = project, new_files, with_comments
        self.created = set(created)
        self._before: dict[str, str | None] = {}
        self._texts: dict[str, str | None] = {}

    @property
    def changes(self) -> dict[str, tuple[str | None, str | None]]:
        """By real path, the text before and after. None where there is no file."""
        return {path: (self._before[path], text) for path, text in self._texts.items() if text != self._before[path]}

    def text(self, file: str) -> str | None:
        return self._texts[self._real(file)]

    def put(self, file: str, text: str | None) -> None:
        self._texts[self._real(file)] = text

    def _real(self, file: str) -> str:
        real = self._project.resolve(file) or file
        if real not in self._texts:
            try:
                source = self._project.read(file)
            except Unreadable as error:
                raise refusal(f"{file} {error}") from None
            self._texts[real] = self._before[real] = source.text if source else None
        return real

    def has(self, entry: Entry) -> bool:
        if self.text(entry.file) is None:
            return False
        if entry.how == "text":
            return f"\n{entry.value}\n" in f"\n{self._lines(entry.file)}\n"
        if entry.file.endswith(".toml"):
            return bool(self._toml(entry.file, entry.keys) == entry.value)
        return self._find(entry) is not None

    def add(self, entry: Entry) -> bool:
        """False where the file already has another value for the setting, which stays."""
        file = entry.file
        if self.text(file) is None:
            self.put(file, json.dumps(self._new_files.get(file, {}), indent=2) + "\n" if file.endswith(".json") else "")
            self.created.add((file,))
        if file.endswith(".json"):
            return self._add_to_json(entry)
        is_toml = file.endswith(".toml")
        if is_toml and self._toml(file, entry.keys) is not None and entry.how == "set":
            return False
        if entry.how == "text":
            self._append(file, entry.value)
        else:
            if toml_edits.section(self._lines(file), entry.keys[:-1]) is None:
                self._append(file, toml_edits.header(entry.keys[:-1]))
                self.created.add((file, *entry.keys[:-1]))
            self._put_lines(file, toml_edits.with_setting(self._lines(file), entry.keys, entry.value))
        if is_toml:
            self._toml(file, (), f"{'.'.join(entry.keys) or 'a rule'} cannot be added to it as it is written")
        return True

    def _add_to_json(self, entry: Entry) -> bool:
        file, keys = entry.file, entry.keys
        for depth, key in enumerate(keys):
            parent = self._expect(self._root(file).get(*keys[:depth]), dict)
            is_last = depth + 1 == len(keys)
            if is_last and entry.how == "set":
                if key not in parent.members:
                    self.put(file, with_child(parent, entry.value, key))
                return key not in parent.members
            if key not in parent.members:
                self.put(file, with_child(parent, [] if is_last else {}, key))
                self.created.add((file, *keys[: depth + 1]))
        items = self._expect(self._root(file).get(*keys), list)
        if HOOK in json.dumps(entry.value):
            for item in items.items:
                if HOOK in json.dumps(item.value):
                    raise refusal(f"{item.at}: the guard's entry was edited by hand. Remove it, and run this again")
        self.put(file, with_child(items, entry.value))
        return True

    def remove(self, entry: Entry) -> None:
        if not self.has(entry):
            return
        file = entry.file
        if entry.how == "text":
            self._remove_lines(file, entry.value)
        elif file.endswith(".toml"):
            self._put_lines(file, toml_edits.without_setting(self._lines(file), entry.keys, entry.value))
        elif found := self._find(entry):
            self.put(file, without_child(*found))

    def prune(self) -> None:
        for place in sorted(self.created, key=len, reverse=True):
            file, *keys = place
            if (text := self.text(file)) is None:
                self.created.remove(place)
            elif not keys:
                if not text.strip() or (file.endswith(".json") and self._is_as_new(file, text)):
                    self.put(file, None)
                    self.created.remove(place)
            elif file.endswith(".toml"):
                if not self._toml(file, tuple(keys)):
                    self._remove_lines(file, toml_edits.header(keys))
                    self.created.remove(place)
            elif (parent := self._root(file).get(*keys[:-1])) is None or (node := parent.get(keys[-1])) is None:
                self.created.remove(place)
            elif not text[node.start + 1 : node.end - 1].strip() and node.value in ([], {}):
                self.put(file, without_child(parent, node))
                self.created.remove(place)

    def _is_as_new(self, file: str, text: str) -> bool:
        return "".join(text.split()) == json.dumps(self._new_files.get(file, {}), separators=(",", ":"))

    def _root(self, file: str) -> Node:
        try:
            return parse_json(Source(file, self.text(file) or ""), comments=file in self._with_comments, bom=True)
        except ParseError as error:
            raise refusal(f"{error.at}: the file does not parse: {error.message}") from None

    def _expect(self, node: Node | None, kind: type) -> Node:
        assert node
        if not isinstance(node.value, kind):
            raise refusal(f"{node.at}: this must be {'a list' if kind is list else 'an object'}")
        return node

    def _find(self, entry: Entry) -> tuple[Node, Node] | None:
        """The entry's node, after its parent."""
        root = self._root(entry.file)
        parent = root.get(*entry.keys) if entry.how == "append" else root.get(*entry.keys[:-1])
        if parent is None:
            return None
        nodes = parent.items if entry.how == "append" else [parent.get(entry.keys[-1])]
        return next(((parent, node) for node in nodes if node and node.value == entry.value), None)

    def _lines(self, file: str) -> str:
        return (self.text(file) or "").removeprefix("\ufeff").replace("\r\n", "\n")

    def _put_lines(self, file: str, lines: str) -> None:
        old = self.text(file) or ""
        self.put(file, "\ufeff" * old.startswith("\ufeff") + (lines.replace("\n", "\r\n") if "\r\n" in old else lines))

    def _append(self, file: str, new: str) -> None:
        lines = self._lines(file)
        self._put_lines(file, lines + "\n" * (lines[-1:] not in ("", "\n")) + f"{new}\n")

    def _remove_lines(self, file: str, old: str) -> None:
        self._put_lines(file, f"\n{self._lines(file)}\n".replace(f"\n{old}\n", "\n", 1)[1:-1])

    def _toml(self, file: str, keys: tuple[str, ...], problem: str = "the file does not parse") -> Any:
        try:
            return toml_edits.value_at(self._lines(file), keys)
        except tomllib.TOMLDecodeError as error:
            raise refusal(f"{file}: {problem}: {error}") from None
