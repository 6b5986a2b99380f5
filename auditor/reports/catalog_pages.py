"""Catalogs as tables, for the terminal and for the provider pages in docs/."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from auditor.catalog.facts import CatalogChange
from auditor.catalog.model import Catalog, FailureMode, MatcherRule, Posture, Release, Tool
from auditor.matching.dialects import DIALECT_NAMES
from auditor.reports.terminal import Terminal

Rows = list[list[str]]  # the first is the heading

_FAILURES = {"open": "the tool runs", "closed": "the call is blocked", "unknown": "not known"}
_SUBJECTS = {"tool": "the tool's name", "command": "the command text", "other": "something else", "none": "nothing"}


def tables(catalog: Catalog, releases: Sequence[Release]) -> dict[str, Rows]:
    versions = [[release.version, release.evidence.kind, _summary(release)] for release in releases]
    return {
        "Tools": _tools(catalog),
        "Events": _events(catalog),
        "Matchers": _matchers(catalog),
        "Failures": _failures(catalog),
        "Versions": [["from", "evidence", "change"], *versions],
    }


def _tools(catalog: Catalog) -> Rows:
    mutating_first = sorted(catalog.tools.values(), key=lambda tool: not tool.mutating)
    rows = [["tool", "effect", "evidence", "notes"]]
    for tool in mutating_first:
        rows.append([tool.name, tool.effect, tool.evidence.kind if tool.evidence else "", _notes(tool)])
    return rows


def _events(catalog: Catalog) -> Rows:
    rows = [["event", "can stop a call", "the matcher is tested against"]]
    for event in catalog.events.values():
        if event.phase != "other":
            rows.append([event.name, "yes" if event.vetoes else "no", _SUBJECTS[event.subject]])
    if others := [event.name for event in catalog.events.values() if event.phase == "other"]:
        rows.append(["others", "no", f"not a tool: {', '.join(others)}"])
    return rows


def _matchers(catalog: Catalog) -> Rows:
    """Each rule under the first event that uses it."""
    events: dict[str, str] = {}
    for event in catalog.events.values():
        if event.vetoes:
            events.setdefault(event.matcher, event.name)
    return [["on", "rule"], *([event, _matcher_rule(catalog.matchers[rule])] for rule, event in sorted(events.items()))]


def _failures(catalog: Catalog) -> Rows:
    switch = catalog.fail_closed
    columns = {"by default": catalog.failure_modes}
    if switch:
        closed: dict[FailureMode, Posture] = dict.fromkeys(switch.closes, "closed")
        columns[f"with {switch.key}"] = {**catalog.failure_modes, **closed}
    rows = [["failure", *columns, "evidence"]]
    for mode in catalog.failure_modes:
        outcomes = [_FAILURES[postures[mode]] for postures in columns.values()]
        rows.append([mode, *outcomes, catalog.failure_evidence.kind])
    return rows


def _notes(tool: Tool) -> str:
    other_names = [*tool.aliases, tool.also_as] if tool.also_as else tool.aliases
    notes = [
        "" if tool.availability == "default" else tool.availability,
        {True: "", False: "never reaches a hook", None: "may not reach hooks"}[tool.hookable],
        f"hooks see {tool.hook_name}" if tool.hook_name else "",
        f"also matched as {', '.join(other_names)}" if other_names else "",
        f"disputed name: {', '.join(tool.disputed_names)}" if tool.disputed_names else "",
        tool.note,
    ]
    return "; ".join(filter(None, notes))


def _matcher_rule(rule: MatcherRule) -> str:
    if rule.ignored:
        return "Ignored: every hook fires for every tool."
    anchoring = {True: "on the whole name", False: "searched anywhere", None: "anchoring not documented"}
    parts = [f"Everything: {' or '.join(map(json.dumps, rule.match_all))}."] if rule.match_all else []
    if rule.list_characters is not None:
        parts.append(f"With only letters, digits and {json.dumps('_' + rule.list_characters)}: a list of exact names.")
    if rule.also_compared:
        what = "Each entry between bars" if rule.also_compared == "entries" else "A wildcard"
        parts.append(f"{what} is compared with the name and the aliases.")
    how = "" if rule.dialect == "exact" else f", {anchoring[rule.whole_name]}"
    return " ".join([*parts, f"{'Otherwise' if parts else 'Always'}: {DIALECT_NAMES[rule.dialect]}{how}."])


def _summary(release: Release) -> str:
    return f"{release.summary}. Earliest shutdown: {release.shutdown}" if release.shutdown else release.summary


def overview(newest: Sequence[tuple[Catalog, Sequence[Release]]], terminal: Terminal) -> Iterator[str]:
    rows = [
        [catalog.provider, releases[0].version, catalog.version, str(len(releases)), str(catalog.release.evidence)]
        for catalog, releases in newest
    ]
    yield from _table([["provider", "from", "newest", "changes", "evidence for the newest"], *rows], terminal, "")
    yield ""
    yield "`audit catalogs show PROVIDER[@VERSION]` prints one."


def show(catalog: Catalog, releases: Sequence[Release], terminal: Terminal) -> Iterator[str]:
    yield terminal.paint(f"{catalog.title}  {catalog.provider}@{catalog.version}", "bold")
    if catalog.unverified:
        yield f"Newer than the catalog: these are the facts of {catalog.release.version}."
    for heading, rows in tables(catalog, releases).items():
        yield ""
        yield terminal.paint(heading, "bold")
        yield from _table(rows, terminal)
    for defect in catalog.defects.values():
        yield ""
        yield from terminal.wrap(f"Known defect: {defect.message} ({defect.evidence}).", rest="  ")


def diff(old: Catalog, new: Catalog, changes: Sequence[CatalogChange], terminal: Terminal) -> Iterator[str]:
    yield terminal.paint(f"{new.provider}  {old.version} → {new.version}", "bold")
    if not changes:
        yield "Nothing that the catalog knows of differs."
    for section in dict.fromkeys(change.section for change in changes):
        yield ""
        yield terminal.paint(section, "bold")
        yield from terminal.columns([_change_row(change) for change in changes if change.section == section])


def _change_row(change: CatalogChange) -> list[str]:
    if change.after is None:
        return ["-", change.name, ""]
    if change.before is None:
        entry = change.after
        replaces = f"replaces {', '.join(entry['replaces'])}" if entry.get("replaces") else ""
        renames = [f"{old_name} → {new_name}" for old_name, new_name in entry.get("renamed_parameters", {}).items()]
        value = entry.get("effect") or entry.get("message") or _value(entry.get("value", ""))
        return ["+", change.name, "; ".join(filter(None, [value, replaces, *renames]))]
    fields = []
    for key, now in change.after.items():
        step = f"{_value(change.before[key]) or 'none'} → {_value(now) or 'none'}"
        fields.append(step if key == "value" else f"{key}: {step}")
    return ["~", change.name, "; ".join(fields)]


def _value(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False) if value != "" else ""


def _table(rows: Rows, terminal: Terminal, indent: str = "  ") -> list[str]:
    return terminal.columns([[(cell, "dim") for cell in rows[0]], *rows[1:]], indent)
