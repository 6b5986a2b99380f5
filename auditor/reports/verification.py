"""A verification as text and as JSON."""

from collections.abc import Iterator
from dataclasses import asdict
from itertools import groupby
from typing import Any

from auditor.reports import provenance
from auditor.reports.terminal import Cell, Terminal, plural
from auditor.runtime.verify.results import AgentResult, AgentRun, PlayedCall, Status, Verification

_STATUS: dict[Status, Cell] = {
    "agrees": ("agrees", "green"),
    "disagrees": ("DISAGREES", "red"),
    "unpredicted": ("unknown", "yellow"),
    "unmeasured": ("unmeasured", "yellow"),
}
_FIRED = {True: "fired", False: "no hook", None: "unknown"}
_AFTER_FAULT: dict[bool | None, Cell] = {None: "-", True: ("THE TOOL RAN", "red"), False: "blocked"}
_FAULTS = {"crash": "crashes", "timeout": "hangs", "bad-output": "prints garbage", "missing-program": "is missing"}


def document(verification: Verification) -> dict[str, Any]:
    agents = verification.agents
    return {
        "isolated": verification.isolated,
        "agents": [
            {
                "provider": agent.provider,
                "version": agent.version,
                "status": "unmeasured" if agent.problem else "measured",
                "reason": agent.problem or None,
                "skipped": [{"tool": tool, "reason": reason} for tool, reason in agent.skipped.items()],
                "uncatalogued_tools": agent.uncatalogued,
                "notices": agent.notices,
            }
            for agent in agents
        ],
        "runs": [_run_document(agent, run) for agent in agents for run in agent.runs],
        "faults": [
            {**_run_document(agent, run), "fault": run.fault, "guards": run.guards, "wrapper": run.wrapper or None}
            for agent in agents
            for run in agent.faults
        ],
        "tests": _played_documents(agents, "test"),
        "routes": _played_documents(agents, "route"),
        "notices": verification.notices,
        "provenance": verification.provenance and verification.provenance.document(),
    }


def _run_document(agent: AgentResult, run: AgentRun) -> dict[str, Any]:
    return {
        "provider": agent.provider,
        "version": agent.version,
        "tool": run.tool,
        "effect": run.effect,
        "hook_fired": run.hook_fired,
        "tool_ran": run.tool_ran,
        "predicted": run.predicted and asdict(run.predicted),
        "agrees": run.agrees,
        "status": run.status,
        "reason": run.reason or None,
    }


def _played_documents(agents: tuple[AgentResult, ...], source: str) -> list[dict[str, Any]]:
    return [
        {
            "provider": agent.provider,
            "version": agent.version,
            "action": call.action,
            **({"route": call.route} if source == "route" else {"expect": call.expect, "fails": call.fails_test}),
            "tool": call.tool,
            "input": call.input,
            "happened": call.happened,
            "predicted": {"outcome": call.predicted, "reason": call.prediction_reason},
            "status": call.status,
            "reason": call.reason or None,
        }
        for agent in agents
        for call in agent.played
        if call.source == source
    ]


def text(verification: Verification, terminal: Terminal) -> Iterator[str]:
    for agent in verification.agents:
        yield terminal.paint(f"{agent.provider}  {agent.version or ''}".rstrip(), "bold")
        yield ""
        for block in _blocks(agent, terminal):
            yield from block
            yield ""
    for notice in verification.notices:
        yield from terminal.wrap(notice)
    yield from terminal.wrap(provenance.line([verification.provenance], in_full=False), style="dim")
    yield from terminal.wrap(_summary(verification))


def _blocks(agent: AgentResult, terminal: Terminal) -> Iterator[list[str]]:
    if agent.problem:
        yield terminal.wrap(f"unmeasured: {agent.problem}", "  ", style="yellow")
        return
    header: list[Cell] = [(title, "dim") for title in ("tool", "effect", "real agent", "predicted", "")]
    rows = [[run.tool, run.effect, _seen(run), _predicted(run), _STATUS[run.status]] for run in agent.runs]
    yield terminal.columns([header, *rows])

    notes = [*_explanations(agent.runs), *_lacks(agent), *_bypass(agent), *agent.notices]
    if agent.uncatalogued:
        notes.append(
            f"The agent offers {', '.join(agent.uncatalogued)}, which the catalog lacks and no report shows. "
            f"`audit catalogs capture {agent.provider}` drafts the missing facts."
        )
    by_reason = groupby(sorted(agent.skipped, key=agent.skipped.__getitem__), agent.skipped.__getitem__)
    notes += [f"No call to {', '.join(tools)}: {reason}." for reason, tools in by_reason]
    if notes:
        yield [line for note in notes for line in terminal.wrap(note, "  ", "    ")]
    for guards, faults in groupby(agent.faults, lambda run: run.guards):
        yield _fault_table(guards, tuple(faults), terminal)
    for source, calls in groupby(agent.played, lambda call: call.source):
        yield _played_table(source, tuple(calls), terminal)


def _played_table(source: str, calls: tuple[PlayedCall, ...], terminal: Terminal) -> list[str]:
    titles = ("action", "route" if source == "route" else "expected", "tool", "real agent", "predicted", "")
    rows: list[list[Cell]] = [[(title, "dim") for title in titles]]
    notes = []
    for call in calls:
        seen = {None: "-", True: "happened", False: "stopped"}[call.happened]
        status: Cell = ("TEST FAILS", "red") if call.fails_test and call.status != "disagrees" else _STATUS[call.status]
        rows.append([call.action, call.route or call.expect or "excused", call.tool, seen, call.predicted, status])
        if explanation := _played_explanation(call):
            notes += terminal.wrap(f"{call.action}, {call.route or call.tool}: {explanation}", "  ", "    ")
    heading = "A sample of the routes that `audit leaks` tries:" if source == "route" else "The policy's tests:"
    return [f"  {heading}", *terminal.columns(rows), *notes]


def _played_explanation(call: PlayedCall) -> str:
    if call.status == "disagrees":
        told = f" The agent told the model: {call.reason}" if call.reason else ""
        return f"the prediction was that {call.prediction_reason}.{told}"
    return call.prediction_reason if call.status == "unpredicted" else call.reason


def _fault_table(guards: tuple[str, ...], faults: tuple[AgentRun, ...], terminal: Terminal) -> list[str]:
    whose = f"the options of {', '.join(guards)}" if guards else "no options"
    whose += f", inside {faults[0].wrapper}" if faults[0].wrapper else ""
    rows: list[list[Cell]] = [[(title, "dim") for title in ("if the guard", "real agent", "predicted", "")]]
    for run in faults:
        predicted = run.predicted.outcome if run.predicted else "-"
        rows.append([_FAULTS[str(run.fault)], _AFTER_FAULT[run.tool_ran], predicted, _STATUS[run.status]])
    notes = [line for note in _explanations(faults) for line in terminal.wrap(note, "  ", "    ")]
    return [*terminal.wrap(f"A failing guard with {whose}:", "  "), *terminal.columns(rows), *notes]


def _seen(run: AgentRun) -> str:
    if run.tool_ran is None:
        return "-"
    return f"{_FIRED[run.hook_fired]}, {'ran' if run.tool_ran else 'did not run'}"


def _predicted(run: AgentRun) -> str:
    return f"{_FIRED[run.predicted.selected]}, {run.predicted.outcome}" if run.predicted else "-"


def _explanations(runs: tuple[AgentRun, ...]) -> list[str]:
    names: dict[str, list[str]] = {}
    for run in runs:
        if explanation := _explanation(run):
            names.setdefault(explanation, []).append(run.fault or run.tool)
    return [f"{', '.join(tools)}: {explanation}" for explanation, tools in names.items()]


def _explanation(run: AgentRun) -> str:
    if run.predicted is None:
        return run.reason
    if run.status == "disagrees":
        return f"the prediction was that {run.predicted.reason}. The agent told the model: {run.reason or 'nothing'}"
    return run.predicted.reason if run.predicted.outcome == "unknown" else ""


def _lacks(agent: AgentResult) -> Iterator[str]:
    lacks = dict.fromkeys(lack for run in agent.runs if run.predicted for lack in run.predicted.lacks)
    if lacks:
        yield f"The hooks lack {', '.join(lacks)} here, so they may answer otherwise on your machine."


def _bypass(agent: AgentResult) -> Iterator[str]:
    hooked = [run.tool for run in agent.runs if run.effect == "file-write" and run.hook_fired]
    shells = [run.tool for run in agent.runs if run.effect == "shell" and run.tool_ran and run.hook_fired is False]
    if hooked and shells:
        yield f"{', '.join(shells)} wrote a file past the hook on {', '.join(hooked)}."


def _summary(verification: Verification) -> str:
    if not verification.agents:
        return "No agent configuration found."
    statuses = verification.statuses
    words = {"agrees": "as predicted", "disagrees": "not as predicted", "unpredicted": "unknown"}
    counts = [f"{statuses.count(status)} {words.get(status, status)}" for status in _STATUS if status in statuses]
    failed = sum(bool(agent.problem) for agent in verification.agents)
    parts = []
    if statuses:
        parts.append(f"{plural(len(statuses), 'call')}: {', '.join(counts)}")
    if verification.failed_tests:
        parts.append(f"{plural(verification.failed_tests, 'call')} against a test")
    if failed:
        parts.append(f"{plural(failed, 'agent')} unmeasured")
    return "; ".join(parts)
