"""`leaks` as Markdown that fits a pull request's comment."""

from collections.abc import Iterator

from auditor.project import limits
from auditor.reports import wording
from auditor.reports.leaks import content
from auditor.reports.markdown_syntax import block, code, prose, table
from auditor.reports.terminal import plural, printable
from auditor.reports.view import View
from auditor.runtime.leaks.model import LeakReport, ProjectLeaks

_SHORTENED = "Shortened to fit a comment. `--format html` and `--format json` have everything."


def render(report: LeakReport, view: View) -> Iterator[str]:
    room = limits.MARKDOWN_CHARACTERS - len(_SHORTENED)
    for part in _parts(report):
        if (room := room - len(part) - 2) < 0:
            yield _SHORTENED
            return
        yield f"{part}\n"


def _parts(report: LeakReport) -> Iterator[str]:
    yield "## Forbidden actions"
    yield f"**{prose(content.conclusion(report))}**"
    for project in report.projects:
        if len(report.projects) > 1:
            yield f"### {code(project.path)}"
        yield from _project(project)


def _project(project: ProjectLeaks) -> Iterator[str]:
    grid = content.grid(project)
    if grid.rows:
        rows = (
            [code(content.action_title(proof)), *(f"**{text}**" if tone == "bad" else text for text, tone in cells)]
            for proof, cells in grid.rows
        )
        yield table(["Action", *(prose(" ".join(agent)) for agent in grid.agents)], rows)
    yield from map(prose, content.remarks(project))
    for finding in content.findings(project):
        where = f" ({code(wording.place(finding.at))})" if finding.at else ""
        yield f"**{finding.label.title()}** on {prose(finding.agents)}: {prose(finding.cause.message)}{where}"
        if finding.cause.fix:
            yield prose(finding.cause.fix)
        yield block(printable(f"{name + ':':8}{value}") for name, value in finding.details() if name != "fix")
    if refusals := content.refusals(project):
        yield f"{plural(len(refusals), 'harmless call')} refused:"
        yield block(printable(f"{agent}  {call}") for agent, call in refusals)
