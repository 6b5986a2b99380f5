"""An audit as records: an alert for each finding, and a row of the sheet for each project."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import Literal

from auditor.auditing.results import ProjectReport, Report
from auditor.findings.model import RANK, Finding
from auditor.findings.rules import rule
from auditor.reports import paths, provenance, wording
from auditor.reports.audit import fleet
from auditor.reports.records import Alert, AlertKind, Notice, Records, SheetRow


def records(report: Report) -> Records:
    return Records(
        tool="hook-audit",
        alerts=_alerts(report),
        notices=list(_notices(report)),
        complete=not any(project.error for project in report.projects),
        conclusion=wording.conclusion(report),
        provenance={project.path: project.provenance for project in report.projects},
        sheet=_sheet(report),
    )


def _alerts(report: Report) -> list[Alert]:
    """Waived findings are left out, since GitHub opens an alert even for a suppressed result."""
    seen: Counter[str] = Counter()
    alerts = []
    for project in report.projects:
        compared = project.existing is not None
        alerts += [_alert(project, finding, "new" if compared else None, seen) for finding in project.findings]
        alerts += [_alert(project, finding, "unchanged", seen) for finding in project.existing or ()]
    return sorted(alerts, key=lambda alert: -RANK[alert.level])


def _alert(
    project: ProjectReport, finding: Finding, baseline: Literal["new", "unchanged"] | None, seen: Counter[str]
) -> Alert:
    file = paths.from_here(project.root, finding.file or _config_file(project, finding.provider))
    # The same mistake in two projects, or at two versions, must stay two alerts.
    identity = hashlib.sha256(ascii((file, finding.fingerprint)).encode()).hexdigest()[:32]
    seen[identity] += 1
    return Alert(
        kind=_kind(finding.rule),
        level=finding.severity,
        title=finding.rule,
        lines=_explanation(finding),
        file=file,
        at=finding.at,
        fingerprint=f"{identity}:{seen[identity]}",
        baseline=baseline,
        properties={name: getattr(finding, name) for name in ("provider", "version", "tools", "tier")},
    )


def _config_file(project: ProjectReport, provider: str | None) -> str:
    """The file for a finding that has none: its own agent's configuration, or else any agent's."""
    own = [file for target in project.targets if target.provider == provider for file in target.files]
    every = [file for target in project.targets for file in target.files]
    return (own or every or ["."])[0]


@cache
def _kind(rule_id: str) -> AlertKind:
    definition = rule(rule_id)
    why = " ".join(definition.why.split())
    advice = f"{why}\n\n{definition.remedy.strip()}\n\nFor examples, run: audit rules {rule_id}"
    return AlertKind(rule_id, definition.level, definition.title, why, advice)


def _explanation(finding: Finding) -> list[str]:
    headline = f"{wording.agent(finding)}: {finding.message}" if finding.provider else finding.message
    remarks = {"Here": finding.label, "Fix": finding.fix, "Evidence": finding.evidence}
    return [headline, *(f"{name}: {text}" for name, text in remarks.items() if text)]


def _notices(report: Report) -> Iterator[Notice]:
    for project in report.projects:
        if project.error:
            yield Notice("error", "Could not be audited", f"{project.path} could not be audited: {project.error}")
    if not any(project.configured for project in report.projects):
        yield Notice("warning", "hook-audit", wording.NOT_CONFIGURED)
    for text in dict.fromkeys(notice for project in report.projects for notice in project.notices):
        yield Notice("note", "hook-audit", text)
    if unconfirmed := wording.unconfirmed_notice(report):
        yield Notice("note", "Unconfirmed guards", unconfirmed)


def _sheet(report: Report) -> Iterator[SheetRow]:
    projects = report.projects
    before = [fleet.status_column(projects), *fleet.requirement_columns(projects)]
    rules = [column._replace(title=f"protect {column.title}") for column in fleet.rule_columns(projects)]
    after = [*rules, *fleet.release_column(projects)]
    yield [
        "project",
        *(column.title for column in before),
        *("agents", "errors", "warnings", "waived", "rules", "problem"),
        *(column.title for column in after),
        *provenance.COLUMNS,
    ]
    for number, project in enumerate(projects):
        yield [
            project.path,
            *(column.states[number].text for column in before),
            *_counts(project),
            *(column.states[number].text for column in after),
            *provenance.cells(project.provenance),
        ]


def _counts(project: ProjectReport) -> SheetRow:
    levels = Counter(finding.severity for finding in project.findings)
    serious = wording.errors_and_warnings(project.findings)
    worst = serious[0].message if serious else ""
    agents = " ".join(dict.fromkeys(target.provider for target in project.targets))
    rules = " ".join(dict.fromkeys(finding.rule for finding in serious))
    return [agents, levels["error"], levels["warning"], len(project.waived), rules, project.error or worst]
