"""The pictures of an audit's page: heat maps of coverage and of failures, and the timeline of deadlines."""

from collections.abc import Iterable, Iterator, Sequence

from auditor.auditing.coverage.model import Coverage
from auditor.auditing.results import HookReport, Report, TargetReport, ToolReport
from auditor.catalog.model import FAILURE_MODES, MUTATING, Effect, Posture
from auditor.reports import wording
from auditor.reports.audit import grid, rollup
from auditor.reports.blocks import (
    Block,
    Code,
    Heading,
    Items,
    JoinedText,
    Milestone,
    Paragraph,
    Small,
    Strong,
    TableBlock,
    Text,
    Timeline,
    Tinted,
    Tone,
    code_list,
    words,
)

# The worst comes first.
MEANINGS: dict[Coverage, str] = {
    "uncovered": "no hook sees it",
    "observed": "only hooks that cannot block see it",
    "unknown": "cannot be determined",
    "partial": "only some calls reach a guard",
    "unhookable": "the agent never shows it to hooks",
    "unconfirmed": "every call reaches a hook that may block it, but no denied call is known",
    "guarded": "every call reaches a guard that can block it",
    "removed": "a native control takes it away",
}
_OUTCOMES: dict[Posture | None, Tinted] = {
    "open": Tinted("tool runs", "partial"),
    "closed": Tinted("blocked", "guarded"),
    "unknown": Tinted("unknown", "unknown"),
    None: Tinted("n/a", "none"),
}
_UNCONFIRMED_OUTCOMES = _OUTCOMES | {"closed": Tinted("blocked", "reached")}  # an unconfirmed guard is never green

_Row = list[Text | Tinted]


def coverage(target: TargetReport, tools: Sequence[ToolReport]) -> TableBlock:
    """Tools against guards, since one guard on a tool says nothing of another."""
    guards = [Code(grid.hook_label(guard), hint=guard.command) for guard in target.guards]
    header: list[Text] = ["tool", "effect", *grid.state_titles(target), *guards]
    return TableBlock(header, (_tool_row(target, tool) for tool in tools), "heat tools")


def _tool_row(target: TargetReport, tool: ToolReport) -> _Row:
    remarks = (
        tool.before_name and f"was {tool.before_name}",
        tool.availability if tool.availability != "default" else "",
        tool.reason,
        tool.observed and f"real agent: {tool.observed}",
    )
    row: _Row = [words(Code(grid.tool_label(tool)), *map(Small, remarks)), tool.effect]
    if target.compared_with:
        row.append(_state(tool.before, grid.matters(tool)))
    row.append(_state(tool.coverage, grid.matters(tool), lost=grid.lost(tool)))
    return row + [_reach(tool, guard) for guard in target.guards]


def _state(state: Coverage | None, matters: bool, lost: bool = False) -> Tinted:
    if state is None:
        return Tinted("new", "none")
    if lost:
        return Tinted(state, f"{state} lost", MEANINGS[state])
    if state == "uncovered" and not matters:
        return Tinted(state, "none")
    return Tinted(state, state, MEANINGS[state])


def _reach(tool: ToolReport, guard: HookReport) -> Tinted:
    if tool.name in guard.undecided:
        return Tinted("unknown", "unknown")
    if guard not in tool.guards:
        sees_it = any(hook.command == guard.command for hook in tool.observers)
        return Tinted("cannot block" if sees_it else "no", "none")
    if tool.name in guard.partial:
        return Tinted("some calls", "partial")
    return Tinted("every call", "reached")


def compact_coverage(target: TargetReport, tools: Sequence[ToolReport]) -> TableBlock:
    """`coverage` for a comment: like tools share a row, and their guards one column."""
    rows = []
    for row in grid.fold(tools):
        cells: _Row = [code_list(row.names), row.effect]
        if target.compared_with:
            before = row.before or "new"
            cells.append(words(before, "as", Code(row.before_name)) if row.before_name else before)
        alarming = row.lost or (row.matters and row.coverage == "uncovered")
        cells.append(Strong(row.coverage) if alarming else row.coverage)
        cells.append(
            JoinedText([code_list(row.hooks), row.reason, row.observed and f"real agent: {row.observed}"], "; ")
        )
        rows.append(cells)
    return TableBlock(["tool", "effect", *grid.state_titles(target), "guard"], rows)


def failures(target: TargetReport) -> Iterator[Block]:
    modes = [mode for mode in FAILURE_MODES if mode in target.failure_modes]
    rows: list[_Row] = [["agent's default", *(_OUTCOMES[target.failure_modes[mode]] for mode in modes)]]
    for guard in target.guards:
        outcomes = _UNCONFIRMED_OUTCOMES if guard.unread else _OUTCOMES
        unconfirmed = Small(guard.unread and f"unconfirmed: {guard.unread}")
        name = words(Code(guard.label, hint=guard.command), Small(f"{guard.file}:{guard.line}"), unconfirmed)
        rows.append([name, *(outcomes[guard.failure_modes.get(mode)] for mode in modes)])
    yield Heading("When a guard fails", minor=True)
    yield TableBlock(["guard", *(mode.replace("-", " ").replace("http", "HTTP") for mode in modes)], rows, "heat")
    if remedy := wording.failure_remedy(target):
        yield Paragraph(remedy)


def compact_failures(target: TargetReport) -> Items:
    """`failures` for a comment: guards that fail alike share a line."""
    lines = [
        words(Strong(f"{wording.POSTURES[posture]}:"), JoinedText([labels, detail], ". "))
        for labels, posture, detail in wording.guard_failures(target)
    ]
    lines += [
        words(Strong("unconfirmed:"), Code(guard.label), f"({guard.unread})") for guard in target.guards if guard.unread
    ]
    return Items(lines)


def overview(targets: Iterable[tuple[Text, TargetReport]]) -> TableBlock:
    """One row per named target, with each mutating effect coloured by its worst tool."""
    rows: list[_Row] = [[name, *(_effect(target, effect) for effect in MUTATING)] for name, target in targets]
    return TableBlock(["guarded tools", *MUTATING], rows, "heat")


def _effect(target: TargetReport, effect: Effect) -> Tinted:
    tools = [tool for tool in target.tools if tool.effect == effect and not tool.minor]
    states = [tool.coverage for tool in tools if tool.coverage != "removed"]
    if not states:
        return Tinted("none known", "none")
    worst = next(state for state in MEANINGS if state in states)
    unconfirmed = f", {states.count('unconfirmed')} unconfirmed" if "unconfirmed" in states else ""
    return Tinted(f"{states.count('guarded')} of {len(states)}{unconfirmed}", worst, f"the worst is {worst}")


def deadlines(report: Report) -> Iterator[Block]:
    milestones = []
    for total in rollup.by_deadline(report):
        deadline = total.deadline
        state = rollup.readiness(total) if len(report.projects) > 1 else wording.readiness(deadline)
        name = f"{deadline.provider} {deadline.version}"
        caption = f"earliest shutdown {wording.time_left(deadline)}; {state}"
        milestones.append(Milestone(name, caption, deadline.date, deadline.days_left or 0, _urgency(total)))
    if milestones:
        yield Heading("Deadlines")
        yield Timeline(milestones)
        yield Paragraph(wording.DATES_CAVEAT, "muted")


def _urgency(total: rollup.DeadlineTotal) -> Tone:
    passed = (total.deadline.days_left or 0) <= 0
    if total.not_ready or (passed and total.ready):
        return "error"
    return "warning" if total.unpinned else "fine"
