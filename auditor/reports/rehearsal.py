"""A rehearsal as text and as JSON."""

import shlex
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from auditor.reports.terminal import Cell, Terminal, plural
from auditor.runtime.rehearse import AttemptRecord, Rehearsal

_STATUS = {"passed": ("passed ", "green"), "failed": ("FAILED ", "red"), "not-run": ("not run", "yellow")}
_INDENT = " " * 11


def document(rehearsal: Rehearsal) -> dict[str, Any]:
    return {
        "command": rehearsal.command,
        "passed": rehearsal.passed,
        "first_failed_boundary": rehearsal.first_failed_boundary,
        "cases": [{"id": case.id, "status": case.status, **asdict(case)} for case in rehearsal.cases],
    }


def text(rehearsal: Rehearsal, terminal: Terminal) -> Iterator[str]:
    yield terminal.paint(shlex.join(rehearsal.command), "bold")
    yield ""
    for case in rehearsal.cases:
        yield f"  {terminal.paint(*_STATUS[case.status])}  {case.id}: {case.title[0].lower()}{case.title[1:]}"
        failures = [record for record in case.attempts if record.problem]
        if failures:
            yield from _details(failures, terminal)
            yield ""
    statuses = [case.status for case in rehearsal.cases]
    records = [record for case in rehearsal.cases for record in case.attempts]
    if statuses[-1] != "failed":
        yield ""
    if "not-run" in statuses:
        yield from terminal.wrap("No edit was applied, so rejections would prove nothing.")
    yield (
        f"{statuses.count('passed')} of {plural(len(statuses), 'case')} passed "
        f"({plural(len(records), 'request')}, {sum(record.seconds for record in records):.1f} s)"
    )
    if rehearsal.first_failed_boundary:
        yield terminal.paint(f"First boundary that failed: {rehearsal.first_failed_boundary}", "red")


def _details(failures: list[AttemptRecord], terminal: Terminal) -> Iterator[str]:
    """Every failed request by name, and the first one in full."""
    first, *others = failures
    yield from terminal.wrap(f"[{first.failed_boundary}] {first.name}: {first.problem}", _INDENT, _INDENT + "  ")
    rows: list[list[Cell]] = [
        ["call", f"{first.tool} on {first.path}"],
        ["sha256", " -> ".join((digest or "none")[:12] for digest in (first.digest_before, first.digest_after))],
        ["ended", f"{first.stop_reason}, after {first.seconds:.2f} s"],
    ]
    if first.reason:
        rows.append(["reason", first.reason[:300]])
    if first.stderr.strip():
        rows.append(["stderr", first.stderr.strip().splitlines()[-1][:300]])
    yield from terminal.columns(rows, _INDENT + "  ")
    if first.actual_diff != first.expected_diff:
        for title, diff in (("expected", first.expected_diff), ("found", first.actual_diff)):
            yield f"{_INDENT}  {title}:{'' if diff else ' no change'}"
            yield from _diff(diff, terminal)
    for record in others:
        yield from terminal.wrap(f"[{record.failed_boundary}] {record.name}: {record.problem}", _INDENT, _INDENT + "  ")


def _diff(diff: str, terminal: Terminal, limit: int = 20) -> Iterator[str]:
    lines = diff.split("\n")[:-1]  # a carriage return stays visible
    for line in lines[:limit]:
        yield f"{_INDENT}    {terminal.paint(line[:200], {'+': 'green', '-': 'red'}.get(line[:1], ''))}"
    if len(lines) > limit:
        yield f"{_INDENT}    ... the rest is in --format json"
