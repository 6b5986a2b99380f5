"""The report as GitHub Actions annotations."""

from collections.abc import Iterator

from auditor.auditing.results import ProjectReport, Report
from auditor.findings.model import RANK, Finding
from auditor.reports import paths, wording
from auditor.reports.terminal import printable
from auditor.reports.view import View

_COMMANDS = {"error": "error", "warning": "warning", "note": "notice"}
_IN_MESSAGE = str.maketrans({"%": "%25", "\n": "%0A"})
_IN_PROPERTY = str.maketrans({"%": "%25", ":": "%3A", ",": "%2C"})


def render(report: Report, view: View) -> Iterator[str]:
    for project in report.projects:
        if project.error:
            yield workflow_command("error", {"title": "Could not be audited"}, [f"{project.path}: {project.error}"])
    found = [(project, finding) for project in report.projects for finding in project.findings]
    for project, finding in sorted(found, key=lambda pair: -RANK[pair[1].severity]):
        yield _annotation(project, finding)
    for notice in dict.fromkeys(notice for project in report.projects for notice in project.notices):
        yield workflow_command("notice", {"title": "hook-audit"}, [notice])
    if unread := wording.unread_notice(report):
        yield workflow_command("notice", {"title": "Unread guards"}, [unread])
    yield wording.conclusion(report)


def _annotation(project: ProjectReport, finding: Finding) -> str:
    properties: dict[str, object] = {"file": paths.anchor(project, finding)}
    if at := finding.at:
        properties |= {"line": at.line, "col": at.column, "endColumn": at.column + max(len(at.marked) - 1, 0)}
    return workflow_command(
        _COMMANDS[finding.severity], {**properties, "title": finding.rule}, wording.explanation(finding)
    )


def workflow_command(name: str, properties: dict[str, object], lines: list[str]) -> str:
    settings = ",".join(f"{key}={printable(str(value)).translate(_IN_PROPERTY)}" for key, value in properties.items())
    message = "\n".join(map(printable, lines)).translate(_IN_MESSAGE)
    return f"::{name} {settings}::{message}"
