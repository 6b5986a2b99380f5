"""`leaks` as GitHub Actions annotations."""

from collections.abc import Iterator

from auditor.reports.github import workflow_command
from auditor.reports.leaks import content
from auditor.reports.view import View
from auditor.runtime.leaks.model import LeakReport


def render(report: LeakReport, view: View) -> Iterator[str]:
    for project in report.projects:
        for finding in content.findings(project):
            place = {"file": finding.file, "line": finding.at.line if finding.at else 1}
            yield workflow_command("error", {**place, "title": f"{finding.label}: {finding.actions}"}, finding.lines())
        level = "notice" if project.proofs or (report.passed and not project.error) else "error"
        for remark in content.remarks(project):
            yield workflow_command(level, {"title": f"audit leaks {project.path}"}, [remark])
    yield workflow_command("notice", {"title": "audit leaks"}, [content.conclusion(report)])
