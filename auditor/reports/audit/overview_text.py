"""Several agents as one small table: a row for each, and a column for each way of changing things."""

from collections.abc import Iterator, Sequence

from auditor.auditing.coverage.model import Coverage
from auditor.auditing.results import HookReport, ProjectReport, TargetReport, ToolReport
from auditor.catalog.model import Effect, Posture
from auditor.providers.guard_command import is_as_written
from auditor.reports import wording
from auditor.reports.audit import grid
from auditor.reports.audit.targets_text import state_cell
from auditor.reports.terminal import Cell, Terminal, plural

_COLUMNS: dict[Effect, str] = {"shell": "shell", "file-write": "file edits", "external": "MCP"}
_WORST_FIRST = ("uncovered", "observed", "unknown", "partial", "unconfirmed", "guarded", "unhookable", "removed")
_FAILURES: dict[Posture, Cell] = {
    "open": ("tool runs", "yellow"),
    "unknown": ("unknown", "yellow"),
    "closed": "blocked",
}


def suits(targets: Sequence[TargetReport]) -> bool:
    """Whether a row can stand for each. What changed, or was seen on the real agent, needs the tools' own rows."""
    tools = [tool for target in targets for tool in target.tools]
    detailed = any(grid.changed(tool) or tool.observed for tool in tools) or any(map(wording.is_preview, targets))
    return len(targets) > 1 and not detailed


def render(project: ProjectReport, terminal: Terminal) -> Iterator[str]:
    errors = (finding for finding in project.findings if finding.severity == "error")
    reported = {(finding.provider, tool) for finding in errors for tool in finding.tools}
    rows: list[list[Cell]] = [[(title, "dim") for title in ("agent", *_COLUMNS.values(), "native", "guard fails")]]
    footnotes: dict[str, list[str]] = {}  # each with the agents that it is about
    for target in project.targets:
        tools = [tool for tool in target.tools if not tool.minor or (target.provider, tool.name) in reported]
        by_effect = [[tool for tool in tools if tool.effect == effect] for effect in _COLUMNS]
        cells = [_cell(alike, bool(target.guards)) for alike in by_effect]
        rows.append([_name(target), *(cell for cell, _ in cells), _native_rules(target), _on_failure(target)])
        for footnote in (*(f"* {gaps}" for _, gaps in cells if gaps), *_guard_footnotes(target)):
            footnotes.setdefault(footnote, []).append(target.provider)
        for notice in target.notices:
            if notice != target.controls_notice:
                footnotes.setdefault(notice, [])
    yield from terminal.columns(rows, "")
    if any(target.version_source == "newest" and not target.label for target in project.targets):
        yield terminal.paint("  ? none pinned: newest known", "dim")
    for footnote, agents in footnotes.items():
        text = f"{footnote} ({', '.join(dict.fromkeys(agents))})" if agents else footnote
        yield from terminal.wrap(text, "  ", "    ", "dim")
    yield ""


def _name(target: TargetReport) -> str:
    if target.label:
        return f"{target.provider}, {target.label}"
    return f"{wording.title(target)}?" if target.version_source == "newest" else wording.title(target)


def _is_backed(guard: HookReport, target: TargetReport) -> bool:
    """Whether a second entry starts the guard of `enforce` for the same tools, and fails closed."""
    closed = (other for other in target.guards if other.fails_closed and is_as_written(other.command))
    is_open = not guard.fails_closed and is_as_written(guard.command)
    return is_open and any(set(guard.tools) <= set(other.tools) - set(other.partial) for other in closed)


def _on_failure(target: TargetReport) -> Cell:
    """What the worst of its guards does."""
    postures = {wording.guard_posture(guard) for guard in target.guards if not _is_backed(guard, target)}
    return next((cell for posture, cell in _FAILURES.items() if posture in postures), "")


def _guard_footnotes(target: TargetReport) -> Iterator[str]:
    for guard in wording.unconfirmed_guards(target):
        if any(tool.name in guard.assumed and grid.matters(tool) for tool in target.tools):
            yield f"unconfirmed: {guard.label}"


def _native_rules(target: TargetReport) -> Cell:
    count = sum(control.decision != "allow" for control in target.controls)
    return plural(count, "rule") if count else ("-", "dim")


def _cell(tools: list[ToolReport], has_guards: bool) -> tuple[Cell, str]:
    """The worst state among the tools. Where they differ, a footnote names those that are not guarded."""
    names: dict[Coverage, list[str]] = {}
    for tool in sorted(tools, key=lambda tool: _WORST_FIRST.index(tool.coverage)):
        names.setdefault(tool.coverage, []).append(tool.name)
    if not names:
        return ("-", "dim"), ""
    worst = next(iter(names))
    if not has_guards or len(names.keys() - {"removed"}) <= 1:
        return state_cell(worst), ""
    gaps = [
        f"{state}: {wording.some(group, 4)}" for state, group in names.items() if state not in ("guarded", "removed")
    ]
    return state_cell(worst, "*"), "; ".join(gaps)
