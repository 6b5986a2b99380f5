"""The report for a spreadsheet: a row for each project, and a column for each requirement."""

from collections import Counter
from collections.abc import Iterator

from auditor.auditing.results import Report
from auditor.reports import compliance, wording
from auditor.reports.csv_syntax import row
from auditor.reports.view import View


def render(report: Report, view: View) -> Iterator[str]:
    names = compliance.requirement_names(report)
    yield row(["project", "status", *names, "agents", "errors", "warnings", "waived", "rules", "problem"])
    for project in report.projects:
        counts = Counter(finding.severity for finding in project.findings)
        serious = [finding for finding in wording.worst_first(project.findings) if finding.severity != "note"]
        yield row(
            [
                project.path,
                compliance.status(project),
                *compliance.states(project, names),
                " ".join(dict.fromkeys(target.provider for target in project.targets)),
                counts["error"],
                counts["warning"],
                len(project.waived),
                " ".join(dict.fromkeys(finding.rule for finding in serious)),
                project.error or (serious[0].message if serious else ""),
            ]
        )
