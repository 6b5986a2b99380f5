"""Several projects as terminal text, rolled up."""

from collections.abc import Iterator

from auditor.auditing.results import Report
from auditor.reports import fleet_grid, wording
from auditor.reports.audit import fleet, rollup
from auditor.reports.audit.findings_text import STYLES
from auditor.reports.fleet_grid import PROJECTS_IN_TEXT
from auditor.reports.view import View


def render(report: Report, view: View) -> Iterator[str]:
    terminal = view.terminal
    for title, header, rows in (rollup.rule_table(report), rollup.agent_table(report), rollup.deadline_table(report)):
        if not rows:
            continue
        yield terminal.paint(title, "bold")
        cells = [[(cell, STYLES.get(cell, "")) for cell in row] for row in rows]
        yield from terminal.columns([[(name, "dim") for name in header], *cells])
        yield ""
    yield from _projects(report, view)
    yield from _compliance(report, view)
    if bare := fleet.unconfigured(report):
        yield terminal.paint("No agent configuration", "yellow")
        yield from (*terminal.wrap(wording.some(bare, view.limit(PROJECTS_IN_TEXT) or len(bare)), "  "), "")
    if broken := [project for project in report.projects if project.error]:
        yield terminal.paint("Could not be audited", "red")
        for project in broken:
            yield from terminal.wrap(f"{project.path}: {project.error}", "  ", "    ")
        yield ""
    yield from terminal.wrap(rollup.census(report), rest="  ")


def _compliance(report: Report, view: View) -> Iterator[str]:
    if not fleet.has_demands(report):
        return
    yield view.terminal.paint(fleet.headline(report), "bold")
    yield from fleet_grid.text(fleet.grid_for_people(report), view)
    if legend := fleet.legend(report):
        yield from view.terminal.wrap(legend, "  ", style="dim")
    yield ""


def _projects(report: Report, view: View) -> Iterator[str]:
    terminal = view.terminal
    projects = [project for project in rollup.needing_attention(report) if project.configured]
    if not projects:
        return
    listed = projects[: view.limit(PROJECTS_IN_TEXT)]
    yield terminal.paint("By project", "bold")
    for project in listed:
        findings = wording.errors_and_warnings(project.findings)
        rules = ", ".join(dict.fromkeys(finding.rule for finding in findings))
        tally = wording.tally(findings)
        for line in terminal.wrap(f"{project.path}: {tally} ({rules})", "  ", "    "):
            yield line.replace(tally, terminal.paint(tally, STYLES[findings[0].severity]))
    if not view.all_tools:
        more = f"{len(projects) - len(listed):,} more. " if len(projects) > len(listed) else ""
        yield from terminal.wrap(f"{more}`audit PATH` explains one project; --all prints every one.", "  ", style="dim")
    yield ""
