"""The HTML report's pictures: coverage and failure heat maps, and the deadline timeline."""

from collections.abc import Iterator, Sequence

from auditor.auditing.results import HookReport, Report, TargetReport, ToolReport
from auditor.catalog.model import FAILURE_MODES, MUTATING, Effect, Posture
from auditor.reports import grid, rollup, wording
from auditor.reports.html_syntax import Content, Markup, table, tag

# The worst comes first.
MEANINGS: dict[grid.State, str] = {
    "uncovered": "no hook sees it",
    "observed": "only hooks that cannot block see it",
    "unknown": "cannot be determined",
    "partial": "only some calls reach a guard",
    "unhookable": "the agent never shows it to hooks",
    "unread": "every call reaches a hook whose code could not be read",
    "guarded": "every call reaches a guard that can block it",
    "removed": "a native control takes it away",
}
_SHORTEST_SCALE = 30  # days; so that a deadline one day away is drawn close to today
_OUTCOMES: dict[Posture | None, tuple[str, str]] = {
    "open": ("td.cell.partial", "tool runs"),
    "closed": ("td.cell.guarded", "blocked"),
    "unknown": ("td.cell.unknown", "unknown"),
    None: ("td.cell.none", "n/a"),
}
_UNREAD_OUTCOMES = _OUTCOMES | {"closed": ("td.cell.reached", "blocked")}  # an unread guard is never green


def legend() -> Markup:
    return tag("ul.legend", (tag("li", tag(f"span.cell.{state}", state), " ", why) for state, why in MEANINGS.items()))


def coverage(target: TargetReport, tools: Sequence[ToolReport]) -> Markup:
    """Tools against guards, since one guard on a tool says nothing of another."""
    guards = [tag("code", grid.hook_label(guard), title=guard.command) for guard in target.guards]
    header = ["tool", "effect", *grid.state_titles(target), *guards]
    return table("heat.tools", header, (_tool_row(target, tool) for tool in tools))


def _tool_row(target: TargetReport, tool: ToolReport) -> Iterator[Markup]:
    remarks = (
        tool.before_name and f"was {tool.before_name}",
        tool.availability if tool.availability != "default" else "",
        tool.reason,
        tool.observed and f"real agent: {tool.observed}",
    )
    small = [tag("small", remark) for remark in remarks if remark]
    yield tag("th", tag("code", grid.tool_label(tool)), small, scope="row")
    yield tag("td.effect", tool.effect)
    lost = grid.lost(tool)
    if target.compared_with:
        yield _state(grid.state_before(tool), grid.matters(tool))
    yield _state(grid.state(tool), grid.matters(tool) or lost, ".lost" if lost else "")
    yield from (_reach(tool, guard) for guard in target.guards)


def _state(state: grid.State | None, matters: bool, extra: str = "") -> Markup:
    if state is None or (state == "uncovered" and not matters):
        return tag("td.cell.none", state or "new")
    return tag(f"td.cell.{state}{extra}", state, title=MEANINGS[state])


def _reach(tool: ToolReport, guard: HookReport) -> Markup:
    if tool.name in guard.undecided:
        return tag("td.cell.unknown", "unknown")
    if guard not in tool.guards:
        passes = any(hook.command == guard.command for hook in tool.observers)
        return tag("td.cell.none", "cannot block" if passes else "no")
    return tag("td.cell.partial", "some calls") if tool.name in guard.partial else tag("td.cell.reached", "every call")


def failures(target: TargetReport) -> Markup:
    modes = [mode for mode in FAILURE_MODES if mode in target.failure_modes]
    subjects = [
        (tag("th", "agent's default", scope="row"), target.failure_modes, _OUTCOMES),
        *(
            (_guard_heading(guard), guard.failure_modes, _UNREAD_OUTCOMES if guard.unread else _OUTCOMES)
            for guard in target.guards
        ),
    ]
    rows = ([heading, *(tag(*cells[postures.get(mode)]) for mode in modes)] for heading, postures, cells in subjects)
    return table("heat", ["guard", *(mode.replace("-", " ").replace("http", "HTTP") for mode in modes)], rows)


def _guard_heading(guard: HookReport) -> Markup:
    unread = tag("small", f"unread: {guard.unread}") if guard.unread else None
    place = tag("small", f"{guard.file}:{guard.line}")
    return tag("th", tag("code", guard.label, title=guard.command), place, unread, scope="row")


def overview(targets: Sequence[tuple[Content, TargetReport]]) -> Markup:
    """One row per named target, with each mutating effect coloured by its worst tool."""
    rows = (
        [tag("th", name, scope="row"), *(_effect(target, effect) for effect in MUTATING)] for name, target in targets
    )
    return table("heat", ["guarded tools", *MUTATING], rows)


def _effect(target: TargetReport, effect: Effect) -> Markup:
    tools = (tool for tool in target.tools if tool.effect == effect and not tool.minor)
    states = [grid.state(tool) for tool in tools if tool.coverage != "removed"]
    if not states:
        return tag("td.cell.none", "none known")
    worst = next(state for state in MEANINGS if state in states)
    unread = f", {states.count('unread')} unread" if "unread" in states else ""
    return tag(f"td.cell.{worst}", f"{states.count('guarded')} of {len(states)}{unread}", title=f"the worst is {worst}")


def timeline(report: Report) -> Markup | None:
    """A bar from today to each announced shutdown, all on one scale."""
    totals = rollup.by_deadline(report)
    if not totals:
        return None
    days = [0, *(total.deadline.days_left or 0 for total in totals)]
    first = min(days)
    span = max(max(days) - first, _SHORTEST_SCALE)

    def position(day: int) -> float:
        return 13 + 74 * (day - first) / span

    rows = []
    for total in totals:
        deadline, day = total.deadline, total.deadline.days_left or 0
        start, end = sorted((position(0), position(day)))
        late = (day <= 0 and total.ready) or total.not_ready
        track = tag(
            f"div.track.{'error' if late else 'warning' if total.unpinned else 'fine'}",
            tag("span.bar", style=f"left:{start:.1f}%;width:{end - start:.1f}%"),
            tag("span.today", "today", style=f"left:{position(0):.1f}%"),
            tag("span.date", str(deadline.date), style=f"left:{position(day):.1f}%"),
        )
        state = rollup.readiness(total) if len(report.projects) > 1 else wording.readiness(deadline)
        caption = f" earliest shutdown {wording.time_left(deadline)}; {state}"
        rows.append(tag("li", tag("b", f"{deadline.provider} {deadline.version}:"), caption, track))
    return tag("section", tag("h2", "Deadlines"), tag("ul.timeline", rows), tag("p.muted", wording.DATES_CAVEAT))
