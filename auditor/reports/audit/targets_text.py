"""One agent's coverage table and failure behaviour as terminal text."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from auditor.auditing.coverage.model import Coverage
from auditor.auditing.results import TargetReport, ToolReport
from auditor.findings.model import Finding
from auditor.reports import wording
from auditor.reports.audit import causes, grid
from auditor.reports.terminal import Terminal, printable, width
from auditor.reports.view import View
from auditor.reports.witness_text import witness_lines

_STYLES: dict[Coverage | None, str] = {
    "guarded": "green",
    "removed": "green",
    "unconfirmed": "yellow",
    "partial": "yellow",
    "observed": "yellow",
    "unknown": "yellow",
    "uncovered": "red",
    "unhookable": "dim",
    None: "dim",
}
_USUAL_NAME = 28
_WIDEST_NAMES = 38


def render(target: TargetReport, view: View, findings: Sequence[Finding] = ()) -> Iterator[str]:
    """Ends with an empty line. What the agent's `findings` say is not said again."""
    terminal = view.terminal
    title = printable(wording.title(target, "  "))
    source = "" if wording.is_preview(target) else f" ({wording.version_source(target)})"
    files = [file for file in target.files if file != target.label]
    first, *rest = _at_both_ends(title + source, "", wording.some(files, 3), terminal)
    yield from (first.replace(title, terminal.paint(title, "bold"), 1), *rest)
    for notice in target.notices:
        yield from terminal.wrap(notice, "  ")
    shown, hidden = grid.split(target, view.all_tools, {tool for finding in findings for tool in finding.tools})
    if target.guards or view.all_tools or any(grid.changed(tool) or tool.observed for tool in shown):
        yield ""
        yield from _table(target, shown, hidden, terminal)
    else:
        yield from _outline(shown, terminal)
    yield ""
    if view.all_tools:
        yield from _witnesses(shown, terminal)
    if failures := list(_failures(target, view, any(map(causes.is_failing_open, findings)))):
        yield from (*failures, "")
    for change in target.changes:
        yield from terminal.wrap(change, "  - ")
    if target.changes:
        yield ""


def _witnesses(tools: Sequence[ToolReport], terminal: Terminal) -> Iterator[str]:
    witnesses = [tool.witness for tool in tools if tool.witness and grid.matters(tool)]
    for witness in witnesses:
        yield from witness_lines(witness, terminal)
    if witnesses:
        yield ""


def _at_both_ends(left: str, style: str, right: str, terminal: Terminal) -> Iterator[str]:
    """Text at both ends of a line, or one below the other where they would meet."""
    gap = terminal.width - width(printable(left + right))
    if right and gap >= 2:
        yield terminal.paint(left, style) + " " * gap + terminal.paint(right, "dim")
    else:
        yield terminal.paint(left, style)
        yield from terminal.wrap(right, " " * max(terminal.width - width(printable(right)), 2), "  ", "dim")


def _outline(tools: list[ToolReport], terminal: Terminal) -> list[str]:
    """With no guard, a list of the tools by coverage replaces the table."""
    names: dict[tuple[Coverage, str], list[str]] = {}
    for tool in (tool for tool in tools if not tool.minor):
        why = {"observed": "only by hooks that cannot block", "unknown": tool.reason}.get(tool.coverage, "")
        names.setdefault((tool.coverage, why), []).append(grid.tool_label(tool))
    return terminal.columns(
        [[state_cell(state), ", ".join(group) + (f" ({why})" if why else "")] for (state, why), group in names.items()]
    )


def state_cell(coverage: Coverage | None, mark: str = "", mutating: bool = True) -> tuple[str, str]:
    text: str = coverage or "new"
    style = _STYLES[coverage]
    if coverage == "uncovered":
        text, style = ("UNCOVERED", style) if mutating else (text, "dim")
    return f"{text} {mark}".strip(), style


def _table(
    target: TargetReport, shown: list[ToolReport], hidden: list[ToolReport], terminal: Terminal
) -> Iterator[str]:
    rows = grid.fold(shown)
    old_names = dict.fromkeys(row.before_name for row in rows if row.before_name)
    marks = {name: "*" * number for number, name in enumerate(old_names, 1)}
    titles = [(printable(title), "dim") for title in ("effect", *grid.state_titles(target))]
    facts = []
    for row in rows:
        cells = [(str(row.effect), "")]
        if target.compared_with:
            cells.append(state_cell(row.before, marks.get(row.before_name, ""), row.matters))
        facts.append([*cells, state_cell(row.coverage, mutating=row.matters or row.lost)])
    widths = [max(width(text) for text, _ in column) for column in zip(titles, *facts, strict=True)]
    room = terminal.width - sum(widths) - 2 * (len(widths) + 2)
    name_room = _name_room(rows, room)
    widths = [name_room, *widths, room - name_room]
    yield _line([("tool", "dim"), *titles, ("guard", "dim")], widths, terminal)
    for row, middle in zip(rows, facts, strict=True):
        yield from _row(row, middle, widths, terminal)
        yield from terminal.wrap(row.reason, "    └ ", style="dim")
        yield from terminal.wrap(row.observed, "    └ real agent: ", "      ", "cyan")
    footnotes = "  ".join(f"{mark} as {name}" for name, mark in marks.items())
    if footnotes or hidden:
        more = f"{grid.left_out(hidden)}: --all" if hidden else ""
        yield from _at_both_ends(f"  {footnotes}".rstrip(), "dim", more, terminal)


def _name_room(rows: list[grid.GridRow], room: int) -> int:
    """The names' share of the room that they have with the guards: any usual name fits, and more if guards allow."""
    names = [width(printable(name)) + 1 for row in rows for name in row.names]
    least = max((size for size in names if size <= _USUAL_NAME), default=_USUAL_NAME)
    wanted = max((width(printable(", ".join(row.names))) for row in rows), default=0)
    guards = max((width(printable(", ".join(row.hooks))) for row in rows), default=0)
    left_by_guards = room - max(guards, len("guard"))
    allowed = max(least, min(left_by_guards, _WIDEST_NAMES))
    return max(min(wanted, allowed), len("tool"))


def _pack(items: Sequence[str], room: int) -> list[str]:
    """A comma-separated list on as few lines as possible, broken only between items."""
    lines: list[str] = []
    for number, item in enumerate(items, 1):
        text = printable(item) + ("," if number < len(items) else "")
        if lines and width(f"{lines[-1]} {text}") <= room:
            lines[-1] += f" {text}"
        else:
            lines.append(text)
    return lines


def _row(row: grid.GridRow, middle: list[tuple[str, str]], widths: list[int], terminal: Terminal) -> Iterator[str]:
    """Names too long for their column go above the row, and guards too long for theirs below it."""
    names, hooks = _pack(row.names, widths[0]), _pack(row.hooks, widths[-1])
    style = "dim" if row.coverage == "observed" else ""
    while names and width(names[0]) > widths[0]:
        yield f"  {names.pop(0)}"
    below = any(width(line) > widths[-1] for line in hooks)
    for name, hook in zip_longest(names or [""], [] if below else hooks, fillvalue=""):
        yield _line([(name, ""), *middle, (hook, style)], widths, terminal)
        middle = [("", "")] * len(middle)
    if below:
        yield from terminal.wrap(", ".join(row.hooks), "    └ seen by ", "      ", style)


def _line(cells: list[tuple[str, str]], widths: list[int], terminal: Terminal) -> str:
    padded = (terminal.paint(*cell) + " " * (room - width(cell[0])) for cell, room in zip(cells, widths, strict=True))
    return "  ".join(("", *padded)).rstrip()


def _failures(target: TargetReport, view: View, reported_open: bool) -> Iterator[str]:
    terminal = view.terminal
    if view.all_tools:
        yield from terminal.wrap(f"{wording.default_failures(target)} ({target.failure_evidence})", "  ")
    all_read = not any(guard.unread for guard in target.guards if guard.fails_closed)
    closed_style = "green" if all_read else ""
    for labels, posture, detail in wording.guard_failures(target):
        if posture == "closed" or view.all_tools or not reported_open:
            words = wording.POSTURES[posture]
            style = closed_style if posture == "closed" else "yellow"
            first, *rest = terminal.wrap(f"{words}: {labels}. {detail}", "  ", "    ")
            yield from (first.replace(words, terminal.paint(words, style), 1), *rest)
    for label, why in dict.fromkeys((guard.label, guard.unread) for guard in target.guards if guard.unread):
        yield from terminal.wrap(f"unconfirmed: {label} ({why})", "  ", "    ", "dim")
