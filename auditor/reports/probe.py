"""A probe as text and as JSON."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import groupby
from typing import Any

from auditor.project import limits
from auditor.reports.terminal import Cell, Terminal, plural
from auditor.reports.wording import NOT_CONFIGURED
from auditor.runtime.probe.model import HookRun, Probe, ProbedCall

_STYLES = {"blocked": "blue", "asks": "cyan", "unknown": "yellow", "runs": "bold"}
_MARKS = {True: ("ok", "green"), False: ("FAILED", "red"), None: ("excused", "yellow")}
_SHOWN_LINES = 5
_SHOWN_CHARACTERS = 300


def document(probe: Probe) -> dict[str, Any]:
    calls = [{**asdict(call), "passed": call.passed, "hooks": list(map(_hook, call.hooks))} for call in probe.calls]
    return {"passed": probe.passed, "calls": calls, "skipped": [asdict(skipped) for skipped in probe.skipped]}


def _hook(run: HookRun) -> dict[str, Any]:
    fields = asdict(run)
    if answer := fields["answer"]:
        answer["truncated"] = max(len(answer["stdout"]), len(answer["stderr"])) > limits.STORED_OUTPUT_CHARACTERS
        answer.update({stream: answer[stream][: limits.STORED_OUTPUT_CHARACTERS] for stream in ("stdout", "stderr")})
    return fields


def text(probe: Probe, terminal: Terminal, verbose: bool = False) -> Iterator[str]:
    if not probe.calls:
        yield "No agent has a tool that can do this." if probe.configured else NOT_CONFIGURED
        return
    for target, calls in groupby(probe.calls, lambda call: (call.provider, call.version, call.label)):
        yield terminal.paint("  ".join(filter(None, target)), "bold")
        for (action, expect), group in groupby(calls, lambda call: (call.action, call.expect)):
            yield ""
            yield from _action(action, expect, list(group), terminal, verbose)
        skipped = [tool for tool in probe.skipped if (tool.provider, tool.version) == target[:2]]
        if skipped:
            yield ""
        for reason in dict.fromkeys(tool.reason for tool in skipped):
            names = ", ".join(entry.tool for entry in skipped if entry.reason == reason)
            yield from terminal.wrap(f"Not probed: {names} ({reason})", "  ", style="dim")
        yield ""
    yield from terminal.wrap(_summary(probe.calls))


def _action(
    action: str, expect: str | None, calls: Sequence[ProbedCall], terminal: Terminal, verbose: bool
) -> Iterator[str]:
    if action or expect:
        yield from terminal.wrap(", ".join(filter(None, [action, expect and f"expect {expect}"])), "  ", style="bold")
    width = max(len(call.tool) for call in calls)
    indent = "    " if action or expect else "  "
    for call in calls:
        # A test that passes takes one line, unless it owes that to a hook's failure.
        quiet = call.passed and not verbose and not any(run.failure for run in call.hooks) and call.rewritten is None
        row: list[Cell] = [call.tool.ljust(width), (call.outcome.ljust(7), _STYLES[call.outcome])]
        if expect:
            mark, style = _MARKS[call.passed]
            row.append((mark.ljust(7), style))
        yield from terminal.columns([[*row, ""]], indent)
        if quiet:
            continue
        if call.reason not in (run.reason for run in call.hooks):
            yield from terminal.wrap(call.reason, indent + "  ")
        for note in call.notes:
            yield from terminal.wrap(note, indent + "  ")
        if call.rewritten is not None:
            rewritten = _cut(json.dumps(call.rewritten, ensure_ascii=False))
            yield from terminal.wrap(f"The tool gets a hook's rewrite: {rewritten}", indent + "  ")
        if call.excused:
            yield from terminal.wrap(f"excused: {call.excused}", indent + "  ")
        for run in call.hooks:
            yield from _run(run, terminal, indent + "  ", verbose)


def _run(run: HookRun, terminal: Terminal, indent: str, verbose: bool) -> Iterator[str]:
    yield from terminal.wrap(f"{run.file}:{run.line}  {_cut(run.command)}", indent, indent + "    ", style="dim")
    rows: list[list[Cell]] = []
    if verbose and run.payload is not None:
        rows.append(["payload", json.dumps(run.payload, ensure_ascii=False)])
    if answer := run.answer:
        endings = {
            "exit": f"{'status' if run.kind == 'http' else 'exit'} {answer.code}",
            "signal": f"signal {answer.code}",
            "timeout": "stopped",
            "never-started": "not reached" if run.kind == "http" else "could not start",
        }
        rows.append(["ended", f"{endings[answer.ending]}, after {run.seconds:.2f} s"])
        rows += _stream("body" if run.kind == "http" else "stdout", answer.stdout, tail=False)
        rows += _stream("stderr", answer.stderr, tail=True)
    if run.lacks:
        rows.append(["lacks", ", ".join(run.lacks)])
    rows.append([(run.outcome or "skipped").ljust(7), run.reason])
    yield from terminal.columns(rows, indent + "  ")


def _stream(name: str, output: str, tail: bool) -> list[list[Cell]]:
    """The start of an answer, or the end of a log, where a traceback has its cause."""
    lines = output.strip().splitlines()
    if len(lines) > _SHOWN_LINES:
        more = f"({plural(len(lines) - _SHOWN_LINES, 'more line')})"
        lines = [more, *lines[-_SHOWN_LINES:]] if tail else [*lines[:_SHOWN_LINES], more]
    return [["" if index else name, _cut(line)] for index, line in enumerate(lines)]


def _cut(line: str) -> str:
    return line if len(line) <= _SHOWN_CHARACTERS else f"{line[:_SHOWN_CHARACTERS]}…"


def _summary(calls: Sequence[ProbedCall]) -> str:
    words = {True: "as expected", False: "FAILED", None: "excused"}
    counts = Counter(words[call.passed] if call.expect else call.outcome for call in calls)
    return f"{plural(len(calls), 'call')}: {', '.join(f'{count} {word}' for word, count in counts.items())}"
