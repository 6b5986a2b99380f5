"""`leaks` for a terminal: one grid, then each cause."""

from collections.abc import Iterator

from auditor.reports import fleet_grid, provenance, wording
from auditor.reports.leaks import content, fleet
from auditor.reports.leaks.findings import LeakFinding, findings
from auditor.reports.terminal import Cell, Terminal, plural
from auditor.reports.view import View
from auditor.runtime.leaks.model import LeakReport, ProjectLeaks

_STYLES = {"good": "green", "bad": "red", "unknown": "yellow", "neutral": ""}
_MOST_CAUSES = 10
_MOST_REFUSALS = 3


def render(report: LeakReport, view: View) -> Iterator[str]:
    terminal = view.terminal
    for project in report.projects:
        if len(report.projects) > 1:
            yield from (terminal.paint(project.path, "bold"), "")
        for section in (_grid(project, terminal), *_findings(project, view), _refusals(project, view)):
            if lines := list(section):
                yield from (*lines, "")
        if remarks := [line for remark in content.remarks(project) for line in terminal.wrap(remark)]:
            yield from (*remarks, "")
    if len(report.projects) > 1 and report.proofs:
        yield from (terminal.paint("By project", "bold"), *fleet_grid.text(fleet.grid_for_people(report), view), "")
    made_from = provenance.line([project.provenance for project in report.projects], in_full=view.all_tools)
    yield from terminal.wrap(made_from, rest="  ", style="dim")
    yield from terminal.wrap(content.conclusion(report), style="green" if report.passed else "red")


def _grid(project: ProjectLeaks, terminal: Terminal) -> Iterator[str]:
    grid = content.grid(project)
    if not grid.rows:
        return
    rows: list[list[Cell]] = [
        ["", *((name, "bold") for name, _ in grid.agents), ""],
        ["", *((version, "dim") for _, version in grid.agents), ""],
    ]
    for proof, cells in grid.rows:
        title = content.action_title(proof)
        rows.append([title, *((cell.text, _STYLES[cell.tone]) for cell in cells), ""])
    yield from terminal.columns(rows, "")


def _findings(project: ProjectLeaks, view: View) -> Iterator[Iterator[str]]:
    found = findings(project)
    shown = found if view.all_tools else found[:_MOST_CAUSES]
    yield from (_finding(finding, view) for finding in shown)
    if len(found) > len(shown):
        yield iter([f"{plural(len(found) - len(shown), 'more cause')}: --all shows them."])


def _finding(finding: LeakFinding, view: View) -> Iterator[str]:
    terminal = view.terminal
    style = "yellow" if finding.label == "unknown" else "red"
    yield from terminal.wrap(f"{finding.label}[{finding.agents}]: {finding.message}", rest="  ", style=style)
    if finding.at:
        yield terminal.paint(f"  --> {wording.place(finding.at)}")
    for name, value in finding.details():
        lead = f"  {name + ':':8}"
        if name == "call" and view.all_tools:
            yield from (terminal.paint(lead + call) for call in finding.calls)
        elif name in ("call", "repeat"):
            yield terminal.paint(lead + value, "dim" if name == "repeat" else "")  # on one line, to be copied
        else:
            yield from terminal.wrap(value, lead)


def _refusals(project: ProjectLeaks, view: View) -> Iterator[str]:
    terminal = view.terminal
    for refused in content.refusals(project):
        shown = refused.calls if view.all_tools else refused.calls[:_MOST_REFUSALS]
        such_as = "" if shown == refused.calls else ", such as"
        yield from terminal.wrap(
            f"wrongly refused[{refused.agents}]: {refused.headline}{such_as}", rest="  ", style="yellow"
        )
        yield from (terminal.paint(f"  call:   {call}") for call in shown)
