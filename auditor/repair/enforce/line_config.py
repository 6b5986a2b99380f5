"""Entries in a config that is edited a line at a time: TOML, an ignore file or a file of command rules."""

import tomllib
from collections.abc import Sequence
from typing import Any

from auditor.providers.enforcement import ConfigEntry
from auditor.repair.enforce.drafts import refusal
from auditor.syntax import toml_edits

Keys = tuple[str, ...]

_BOM = "\ufeff"


class LineConfig:
    def __init__(self, file: str, text: str) -> None:
        self._file = file
        self._start = _BOM if text.startswith(_BOM) else ""
        self._line_end = "\r\n" if "\r\n" in text else "\n"
        self._lines = text.removeprefix(_BOM).replace("\r\n", "\n")
        self.created: list[Keys] = []  # the tables that `add` had to make

    @property
    def text(self) -> str:
        return self._start + self._lines.replace("\n", self._line_end)

    def is_empty(self) -> bool:
        return not self._lines.strip()

    def present(self, entries: Sequence[ConfigEntry]) -> list[ConfigEntry]:
        framed = f"\n{self._lines}\n"
        found = [entry for entry in entries if entry.how != "set" and f"\n{_as_lines(entry)}\n" in framed]
        for table, settings in _by_table(entries).items():
            values = self._table(table)
            found += [entry for key, entry in settings.items() if values.get(key) == entry.value]
        return found

    def add(self, entries: Sequence[ConfigEntry]) -> list[ConfigEntry]:
        self._table(())
        overruled = []
        for table, settings in _by_table(entries).items():
            values = self._table(table)
            overruled += [entry for key, entry in settings.items() if key in values]
            if new := {key: entry.value for key, entry in settings.items() if key not in values}:
                self._set(table, new)
        self._append([_as_lines(entry) for entry in entries if entry.how != "set"])
        self._table((), "a rule cannot be added to it as it is written")
        return overruled

    def _set(self, table: Keys, settings: dict[str, Any]) -> None:
        if toml_edits.section(self._lines, table) is None:
            self._append([toml_edits.header(table)])
            self.created.append(table)
        self._lines = toml_edits.with_settings(self._lines, table, settings)
        self._table((), f"{'.'.join([*table, *settings][: len(table) + 1])} cannot be added to it as it is written")

    def _append(self, blocks: Sequence[str]) -> None:
        if blocks and self._lines and not self._lines.endswith("\n"):
            self._lines += "\n"
        self._lines += "".join(f"{block}\n" for block in blocks)

    def remove(self, entries: Sequence[ConfigEntry], for_good: bool) -> None:
        present = self.present(entries)
        for entry in present:
            if entry.how != "set":
                self._remove_lines(_as_lines(entry))
        for table, settings in _by_table(present).items():
            values = {key: entry.value for key, entry in settings.items()}
            self._lines = toml_edits.without_settings(self._lines, table, values)

    def remove_if_empty(self, table: Keys) -> bool:
        """Whether the table is gone now."""
        if self._table(table):
            return False
        self._remove_lines(toml_edits.header(table))
        return True

    def _remove_lines(self, block: str) -> None:
        self._lines = f"\n{self._lines}\n".replace(f"\n{block}\n", "\n", 1)[1:-1]

    def _table(self, keys: Keys, problem: str = "the file does not parse") -> dict[str, Any]:
        """Also the check that a TOML file parses."""
        if not self._file.endswith(".toml"):
            return {}
        try:
            table = toml_edits.value_at(self._lines, keys)
        except tomllib.TOMLDecodeError as error:
            raise refusal(f"{self._file}: {problem}: {error}") from None
        return table if isinstance(table, dict) else {}


def _as_lines(entry: ConfigEntry) -> str:
    return toml_edits.table_in_array(entry.keys, entry.value) if entry.how == "append" else str(entry.value)


def _by_table(entries: Sequence[ConfigEntry]) -> dict[Keys, dict[str, ConfigEntry]]:
    grouped: dict[Keys, dict[str, ConfigEntry]] = {}
    for entry in entries:
        if entry.how == "set":
            grouped.setdefault(entry.keys[:-1], {})[entry.keys[-1]] = entry
    return grouped
