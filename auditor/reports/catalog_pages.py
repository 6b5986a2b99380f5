"""Catalogs as tables, for the terminal and for the provider pages in docs/."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from auditor.catalog.facts import Change
from auditor.catalog.model import Catalog, MatcherRule, Release, Tool
from auditor.matching.dialects import DIALECT_NAMES
from auditor.reports.terminal import Terminal

Rows = list[list[str]]  # the first is the heading

_FAILURES = {"open": "the tool runs", "closed": "the call is blocked", "unknown": "not known"}
_SUBJECTS = {"tool": "the tool's name", "command": "the command text", "other": "something else", "none": "nothing"}


def tables(catalog: Catalog, releases: Sequence[Release]) -> dict[str, Rows]:
    tool_events = [event for event in catalog.events.values() if event.phase != "other"]
    others = [event.name for event in catalog.events.values() if event.phase == "other"]
    rules = {event.matcher: event.name for event in reversed(tool_events) if event.vetoes}  # each with its first event
    switch = catalog.fail_closed
    return {
        "Tools": [
            ["tool", "effect", "evidence", "notes"],
            *(
                [tool.name, tool.effect, tool.evidence.kind if tool.evidence else "", _notes(tool)]
                for tool in _mutating_first(catalog)
            ),
        ],
        "Events": [
            ["event", "can stop a call", "the matcher is tested against"],
            *([event.name, "yes" if event.vetoes else "no", _SUBJECTS[event.subject]] for event in tool_events),
            *([["others", "no", f"not a tool: {', '.join(others)}"]] if others else []),
        ],
        "Matchers": [
            ["on", "rule"],
            *([name, _matcher_rule(catalog.matchers[rule])] for rule, name in sorted(rules.items())),
        ],
        "Failures": [
            ["failure", "by default", *([f"with {switch.key}"] if switch else []), "evidence"],
            *(
                [
                    mode,
                    _FAILURES[posture],
                    *([_FAILURES["closed" if mode in switch.closes else posture]] if switch else []),
                    catalog.failure_evidence.kind,
                ]
                for mode, posture in catalog.failure_modes.items()
            ),
        ],
        "Versions": [
            ["from", "evidence", "change"],
            *([release.version, release.evidence.kind, _summary(release)] for release in releases),
        ],
    }


def _mutating_first(catalog: Catalog) -> list[Tool]:
    return sorted(catalog.tools.values(), key=lambda tool: not tool.mutating)


def _notes(tool: Tool) -> str:
    notes = [
        "" if tool.availability == "default" else tool.availability,
        {True: "", False: "never reaches a hook", None: "may not reach hooks"}[tool.hookable],
        f"hooks see {tool.hook_name}" if tool.hook_name else "",
        f"also matched as {', '.join(names)}" if (names := [*tool.aliases, *filter(None, [tool.also_as])]) else "",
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


def diff(old: Catalog, new: Catalog, changes: Sequence[Change], terminal: Terminal) -> Iterator[str]:
    yield terminal.paint(f"{new.provider}  {old.version} → {new.version}", "bold")
    if not changes:
        yield "Nothing that the catalog knows of differs."
    for section in dict.fromkeys(change.section for change in changes):
        yield ""
        yield terminal.paint(section, "bold")
        yield from terminal.columns([_change_row(change) for change in changes if change.section == section])


def _change_row(change: Change) -> list[str]:
    if change.after is None:
        return ["-", change.name, ""]
    if change.before is None:
        entry = change.after
        replaces = f"replaces {', '.join(entry['replaces'])}" if entry.get("replaces") else ""
        renames = [f"{old_name} → {new_name}" for old_name, new_name in entry.get("renamed_parameters", {}).items()]
        value = entry.get("effect") or entry.get("message") or _value(entry.get("value", ""))
        return ["+", change.name, "; ".join(filter(None, [value, replaces, *renames]))]
    fields = (
        f"{'' if key == 'value' else f'{key}: '}{_value(change.before[key]) or 'none'} → {_value(now) or 'none'}"
        for key, now in change.after.items()
    )
    return ["~", change.name, "; ".join(fields)]


def _value(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False) if value != "" else ""


def _table(rows: Rows, terminal: Terminal, indent: str = "  ") -> list[str]:
    return terminal.columns([[(cell, "dim") for cell in rows[0]], *rows[1:]], indent)
