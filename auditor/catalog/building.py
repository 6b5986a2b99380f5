"""Fold a provider's catalog files, each holding one change, into the facts at one version."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from typing import Any, NamedTuple, TypeVar

from auditor.catalog.behaviour import Behaviour
from auditor.catalog.model import Catalog, Event, Evidence, KnownDefect, MatcherRule, Release, Switch, Tool, Undated
from auditor.catalog.versions import is_before
from auditor.project.errors import AuditError

T = TypeVar("T")
Entries = dict[str, dict[str, Any]]


class CatalogFile(NamedTuple):
    path: str
    data: Mapping[str, Any]

    @property
    def release(self) -> Release:
        self._date("date", self.data["evidence"])
        return Release(
            self.data["version"],
            self.data.get("summary", ""),
            Evidence(**self.data["evidence"]),
            self._date("released", self.data),
            self._date("shutdown", self.data),
            self.data.get("successor"),
        )

    def undated_at(self, version: str) -> list[Undated]:
        """This file's changes that may have come by an earlier `version`. `after` is one version, or one for each."""
        after = self.data.get("after", {})
        if isinstance(after, str):
            after = dict.fromkeys(self._changed_names(), after)
        names: dict[str, list[str]] = {}
        for name, start in after.items():
            if is_before(start, version):
                names.setdefault(start, []).append(name)
        return [Undated(start, self.data["version"], tuple(changed)) for start, changed in names.items()]

    def _changed_names(self) -> list[str]:
        by_entry = ("tools", "events", "defects", "behaviour")
        entries = [name for section in by_entry for name in self.data.get(section, ())]
        return entries + [section for section in ("matchers", "failure_modes", "fail_closed") if section in self.data]

    def _date(self, key: str, holder: Mapping[str, Any]) -> date | None:
        try:
            return date.fromisoformat(holder[key]) if key in holder else None
        except ValueError:
            raise AuditError(f"{self.path}: {key} is not a real date: {holder[key]}") from None


def release_of(files: Sequence[CatalogFile]) -> Release:
    """The last file's release. A user's file for a bundled version adds to that version's dates."""
    same = [file for file in files if file.data["version"] == files[-1].data["version"]]
    return CatalogFile(same[-1].path, {key: value for file in same for key, value in file.data.items()}).release


def build(
    files: Sequence[CatalogFile],
    later: Sequence[CatalogFile],
    version: str,
    unverified: bool,
    peers: Callable[[], Sequence[Catalog]],
) -> Catalog:
    """`files` hold at `version`. Of the `later` ones, a change whose range includes `version` may hold too."""
    tools, retired = _fold(files, "tools")
    undated = []
    for file in later:
        for changes in file.undated_at(version):
            _add_possible_tools(tools, file, changes)
            undated.append(changes)
    behaviour = _fold_behaviour(files)
    modes, switch = _fold_one(files, "failure_modes"), _fold_one(files, "fail_closed")
    catalog = Catalog(
        provider=files[0].data["provider"],
        version=version,
        title=files[0].data["title"],
        release=release_of(files),
        unverified=unverified,
        tools={name: _make(Tool, files, entry, name=name) for name, entry in tools.items()},
        retired_tools={name: _make(Tool, files, entry, name=name) for name, entry in retired.items()},
        events={name: _make(Event, files, entry, name=name) for name, entry in _fold(files, "events")[0].items()},
        matchers={name: _make(MatcherRule, files, entry) for name, entry in _fold(files, "matchers")[0].items()},
        failure_evidence=Evidence(**modes.pop("evidence")),
        failure_modes={mode: posture for mode, posture in modes.items() if posture},  # type: ignore[misc]
        fail_closed=_make(Switch, files, switch) if switch else None,
        defects={name: _make(KnownDefect, files, entry) for name, entry in _fold(files, "defects")[0].items()},
        behaviour=Behaviour({name: fact["value"] for name, fact in behaviour.items()}),
        behaviour_evidence={name: Evidence(**fact["evidence"]) for name, fact in behaviour.items()},
        peers=peers,
        widely_copied=files[0].data.get("widely_copied", False),
        undated=tuple(undated),
    )
    for event in catalog.events.values():
        if event.matcher not in catalog.matchers:
            raise AuditError(f"{files[-1].path}: event {event.name} names no known matcher rule: {event.matcher}")
    return catalog


def _add_possible_tools(tools: Entries, file: CatalogFile, changes: Undated) -> None:
    """To be on the safe side, a tool or a parameter that may have come is there, and one that may have gone stays."""
    for name in changes.names:
        change = file.data.get("tools", {}).get(name) or {}
        if name in tools:
            parameters = [*tools[name].get("parameters", ()), *change.get("parameters", ())]
            tools[name] = {**tools[name], "parameters": list(dict.fromkeys(parameters))}
        elif "effect" in change:
            note = f"it came after {changes.after}, by {changes.by}"
            tools[name] = {"evidence": file.data["evidence"], **change, "availability": "conditional", "note": note}


def _fold(files: Sequence[CatalogFile], section: str) -> tuple[Entries, Entries]:
    """The entries in force, and those that a `null` took away. An entry has the evidence of its latest change."""
    current: Entries = {}
    gone: Entries = {}
    for file in files:
        for name, change in file.data.get(section, {}).items():
            if change is not None:
                current[name] = {**current.get(name, {}), "evidence": file.data["evidence"], **change}
                gone.pop(name, None)
            elif name in current:
                gone[name] = current.pop(name)
    return current, gone


def _fold_behaviour(files: Sequence[CatalogFile]) -> Entries:
    """A later fact replaces an earlier one, except that `{add: {...}}` extends a mapping."""
    facts: Entries = {}
    for file in files:
        for name, fact in file.data.get("behaviour", {}).items():
            if isinstance(fact, dict) and isinstance(fact.get("add"), dict):
                fact = {**facts.get(name, {}).get("value", {}), **fact["add"]}
            has_evidence = isinstance(fact, dict) and "value" in fact
            facts[name] = fact if has_evidence else {"value": fact, "evidence": file.data["evidence"]}
    return facts


def _fold_one(files: Sequence[CatalogFile], key: str) -> dict[str, Any]:
    merged: dict[str, Any] = {}
    for file in files:
        if key in file.data:
            change = file.data[key]
            merged = {} if change is None else {**merged, "evidence": file.data["evidence"], **change}
    return merged


def _make(kind: Callable[..., T], files: Sequence[CatalogFile], entry: Mapping[str, Any], **more: str) -> T:
    fields = {key: tuple(value) if isinstance(value, list) else value for key, value in entry.items()}
    try:
        return kind(**{**fields, **more, "evidence": Evidence(**entry["evidence"])})
    except TypeError as error:
        # The schema cannot require these keys, since a file that changes an entry gives only what changed.
        missing = str(error).rpartition(": ")[2]
        raise AuditError(f"{files[-1].path}: the new entry {more.get('name', '')} needs {missing}") from None
