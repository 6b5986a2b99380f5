"""The parts that the pages of `audit` and of `leaks` have in common."""

from collections.abc import Iterator, Mapping

from auditor.auditing.results import Provenance
from auditor.project import limits
from auditor.reports import provenance
from auditor.reports.blocks import Block, ByFormat, Code, Folded, Heading, Paragraph, Strong, TableBlock, Text, Tinted
from auditor.reports.fleet_grid import CellState, FleetGrid
from auditor.reports.view import View

PROJECTS_IN_COMMENT = 50


def fleet_table(grid: FleetGrid, view: View) -> Block:
    return ByFormat(
        html=_fleet_table(grid, view.limit(limits.HTML_PROJECTS)),
        markdown=_fleet_table(grid, view.limit(PROJECTS_IN_COMMENT)),
    )


def _fleet_table(grid: FleetGrid, limit: int | None) -> Iterator[Block]:
    rows: list[list[Text | Tinted]] = [[Code(project), *map(_cell, states)] for project, states in grid.rows(limit)]
    yield TableBlock(["project", *(column.title for column in grid.columns)], rows, "heat")
    if more := grid.left_out(limit):
        yield Paragraph(more, "muted")


def _cell(state: CellState) -> Text | Tinted:
    if state.tone == "plain":
        return state.text
    return Tinted(Strong(state.text) if state.tone == "error" else state.text, state.tone, state.reason)


def made_from(by_path: Mapping[str, Provenance | None]) -> Iterator[Block]:
    """The end of a page: what the result was made from."""
    text = provenance.line(list(by_path.values()))
    if not text:
        return
    yield Heading("Made from", minor=True)
    yield Paragraph(text, "muted")
    if len(by_path) > 1:
        rows: list[list[Text]] = [
            [Code(path), provenance.commit(made, provenance.SHORT), provenance.policies(made, provenance.SHORT)]
            for path, made in by_path.items()
            if made
        ]
        yield Folded("Each project's commit and policy", [TableBlock(["project", "commit", "policy"], rows)])
