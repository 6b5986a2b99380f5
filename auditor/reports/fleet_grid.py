"""A fleet in one picture: a row for each project, and a column for each thing that is asked of it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from auditor.reports.terminal import printable, width
from auditor.reports.view import View

Tone = Literal["error", "unknown", "warning", "fine", "none", "plain"]
_TextColumn = list[tuple[str, str]]  # each cell with its style

PROJECTS_IN_TEXT = 20
_MOST_RULES = 8  # with more, the rules of single projects share a column
_EMPTY = "-"
_STYLES: dict[Tone, str] = {  # the worst first
    "error": "red",
    "unknown": "yellow",
    "warning": "yellow",
    "fine": "green",
    "none": "dim",
    "plain": "",
}


class CellState(NamedTuple):
    text: str
    tone: Tone
    reason: str = ""


NOT_JUDGED = CellState("not judged", "unknown")
NOT_ASKED = CellState("", "none")


class Column(NamedTuple):
    title: str
    states: Sequence[CellState]  # one for each project


class FleetGrid(NamedTuple):
    projects: Sequence[str]
    columns: Sequence[Column]

    def rows(self, limit: int | None = None) -> Iterator[tuple[str, list[CellState]]]:
        for number, project in enumerate(self.projects[:limit]):
            yield project, [column.states[number] for column in self.columns]

    def sheet(self) -> Iterator[list[str]]:
        yield ["project", *(column.title for column in self.columns)]
        for project, states in self.rows():
            yield [project, *(state.text for state in states)]

    def left_out(self, limit: int | None) -> str:
        """For a grid that has the worst projects first."""
        count = len(self.projects) - len(self.projects[:limit])
        return f"{count:,} more, none of them worse: --all or --format grid lists every project." if count else ""


def columns_of(projects: Sequence[Mapping[str, CellState] | CellState]) -> list[Column]:
    """A column for each name. A project has its states by name, or one state that stands in every column."""
    names = dict.fromkeys(name for states in projects if not isinstance(states, CellState) for name in states)
    return [Column(name, [_state_under(name, states) for states in projects]) for name in names]


def _state_under(name: str, states: Mapping[str, CellState] | CellState) -> CellState:
    return states if isinstance(states, CellState) else states.get(name, NOT_ASKED)


def worst(states: Sequence[CellState]) -> CellState:
    return min(states, key=lambda state: list(_STYLES).index(state.tone))


def merged(columns: Sequence[Column], some: Sequence[Column], title: str) -> list[Column]:
    """`columns` with one last column in place of `some` of them, if those are several."""
    if len(some) < 2:
        return list(columns)
    titles = {column.title for column in some}
    by_project = zip(*(column.states for column in some), strict=True)
    return [*(column for column in columns if column.title not in titles), Column(title, list(map(worst, by_project)))]


def with_own_rules_merged(rules: Sequence[Column]) -> list[Column]:
    """Each project may have rules of its own, and a column for each would not fit a page."""
    if len(rules) <= _MOST_RULES:
        return list(rules)
    return merged(rules, [rule for rule in rules if _is_of_one_project(rule)], "own rules")


def _is_of_one_project(rule: Column) -> bool:
    """A project that could not be judged has a state under every rule, whether it has that rule or not."""
    judged = [state for state in rule.states if state.text not in (NOT_ASKED.text, NOT_JUDGED.text)]
    return NOT_ASKED in rule.states and len(judged) <= 1


def text(grid: FleetGrid, view: View) -> Iterator[str]:
    """Columns that do not fit the window go into further tables below."""
    terminal, limit = view.terminal, view.limit(PROJECTS_IN_TEXT)
    projects = _text_column(Column("project", [CellState(project, "plain") for project in grid.projects]), limit)
    columns = [_text_column(column, limit) for column in grid.columns]
    for number, table in enumerate(_side_by_side(columns, terminal.width - _width(projects))):
        upper, lower, *rows = zip(projects, *table, strict=True)
        header = [upper, lower] if any(text for text, _ in upper) else [lower]
        if number:  # a project that has nothing in these columns is not repeated
            rows = [(project, *cells) for project, *cells in rows if any(text != _EMPTY for text, _ in cells)]
            yield ""
        yield from terminal.columns([*header, *rows])
    yield from terminal.wrap(grid.left_out(limit), "  ", style="dim")


def _text_column(column: Column, limit: int | None) -> _TextColumn:
    """The title takes two lines, which keeps the column narrow."""
    upper, _, lower = column.title.rpartition(" ")
    cells = [(state.text or _EMPTY, _STYLES[state.tone]) for state in column.states[:limit]]
    return [(upper, "dim"), (lower, "dim"), *cells]


def _side_by_side(columns: Sequence[_TextColumn], room: int) -> list[list[_TextColumn]]:
    tables: list[list[_TextColumn]] = []
    for column in columns:
        if not tables or sum(map(_width, [*tables[-1], column])) > room:
            tables.append([])
        tables[-1].append(column)
    return tables


def _width(column: _TextColumn) -> int:
    return max(width(printable(text)) for text, _ in column) + 2
