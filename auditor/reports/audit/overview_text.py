"""Several agents as one small table: a row for each, and a column for each way of changing things."""

from collections.abc import Iterator, Sequence

from auditor.auditing.results import ProjectReport, TargetReport, ToolReport
from auditor.auditing.summary import NATIVE_CONTROLS
from auditor.catalog.model import Effect, Posture
from auditor.reports import wording
from auditor.reports.audit import grid
from auditor.reports.audit.targets_text import state_cell
from auditor.reports.terminal import Cell, Terminal, plural

_COLUMNS: dict[Effect, str] = {"shell": "shell", "file-write": "file edits", "external": "MCP"}
_WORST_FIRST = ("uncovered", "observed", "unknown", "partial", "unread", "guarded", "unhookable", "removed")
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
    rows: list[list[Cell]] = []
    remarks: dict[str, dict[str, None]] = {}
    for target in project.targets:
        cells: list[Cell] = []
        for effect in _COLUMNS:
            tools = [tool for tool in target.tools if tool.effect == effect]
            tools = [tool for tool in tools if not tool.minor or (target.provider, tool.name) in reported]
            cell, exceptions = _cell(tools, bool(target.guards))
            cells.append(cell)
            for remark in exceptions:
                remarks.setdefault(f"* {remark}", {})[target.provider] = None
        postures = {wording.guard_posture(guard) for guard in target.guards}
        failure = next((cell for posture, cell in _FAILURES.items() if posture in postures), "")
        name = wording.title(target) + ("?" if target.version_source == "newest" else "")
        rows.append(
            [name if not target.label else f"{target.provider}, {target.label}", *cells, _native_rules(target), failure]
        )
        for guard in wording.unread_guards(target):
            if any(tool.name in guard.assumed and tool.mutating and not tool.minor for tool in target.tools):
                remarks.setdefault(f"unread: {guard.label}", {})[target.provider] = None
        for notice in target.notices:
            if not notice.startswith(NATIVE_CONTROLS):
                remarks.setdefault(notice, {})
    header: list[Cell] = [(title, "dim") for title in ("agent", *_COLUMNS.values(), "native", "guard fails")]
    yield from terminal.columns([header, *rows], "")
    if any(target.version_source == "newest" and not target.label for target in project.targets):
        yield terminal.paint("  ? none pinned: newest known", "dim")
    for remark, agents in remarks.items():
        yield from terminal.wrap(remark + (f" ({', '.join(agents)})" if agents else ""), "  ", "    ", "dim")
    yield ""


def _native_rules(target: TargetReport) -> Cell:
    count = sum(control.decision != "allow" for control in target.controls)
    return plural(count, "rule") if count else ("-", "dim")


def _cell(tools: list[ToolReport], has_guards: bool) -> tuple[Cell, list[str]]:
    """The worst state among the tools. Where they differ, a footnote names those that are not guarded."""
    names: dict[grid.State, list[str]] = {}
    for tool in sorted(tools, key=lambda tool: _WORST_FIRST.index(grid.state(tool))):
        names.setdefault(grid.state(tool), []).append(tool.name)
    if not names:
        return ("-", "dim"), []
    differ = has_guards and len(names.keys() - {"removed"}) > 1
    gaps = [
        f"{state}: {wording.some(group, 4)}" for state, group in names.items() if state not in ("guarded", "removed")
    ]
    return state_cell(next(iter(names)), "*" if differ else ""), ["; ".join(gaps)] if differ else []
