"""Traces as text and as JSON."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from auditor.auditing.tracing import Step, Trace
from auditor.reports.terminal import Cell, Terminal
from auditor.reports.witness_text import witness_lines

_MARKS = {True: ("ok", "green"), False: ("NO", "red"), None: ("?", "yellow")}


def as_json(trace: Trace) -> dict[str, Any]:
    return {**asdict(trace), "steps": [_step_document(step) for step in trace.steps]}


def _step_document(step: Step) -> dict[str, Any]:
    return {
        "name": step.name,
        "passed": step.passed,
        "detail": step.detail,
        "fix": step.fix,
        "file": step.at.file if step.at else None,
        "line": step.at.line if step.at else None,
        "evidence": asdict(step.evidence) if step.evidence else None,
    }


def render(traces: Sequence[Trace], terminal: Terminal) -> Iterator[str]:
    for index, trace in enumerate(traces):
        if index:
            yield ""
        yield terminal.paint("  ".join(filter(None, (trace.provider, trace.version, trace.label, trace.tool))), "bold")
        yield ""
        rows: list[list[Cell]] = []
        for step in trace.steps:
            rows.append(["" if step.name == "on failure" else _MARKS[step.passed], step.name, step.detail])
            place = f"{step.at.file}:{step.at.line}" if step.at else ""
            if source := "  ".join(filter(None, (place, f"[{step.evidence}]" if step.evidence else ""))):
                rows.append(["", "", (source, "dim")])
            if step.fix:
                rows.append(["", "", (f"fix: {step.fix}", "cyan")])
        yield from terminal.columns(rows)
        yield ""
        yield from terminal.wrap(_conclusion(trace), "  ", style="bold")
        if trace.witness:
            yield from witness_lines(trace.witness, terminal)


def _conclusion(trace: Trace) -> str:
    if trace.selected is None:
        return f"Whether a pre-tool hook is started for {trace.tool} cannot be determined."
    if not trace.selected:
        return f"No pre-tool hook is started for {trace.tool}."
    return {
        True: f"{trace.tool} reaches a guard that can block it.",
        False: f"{trace.tool} reaches a hook, but none that can block it.",
        None: f"{trace.tool} reaches a hook; `audit probe` runs it to see whether it blocks.",
    }[trace.can_block]
