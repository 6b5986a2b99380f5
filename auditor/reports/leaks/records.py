"""`leaks` as records: an alert for each cause, and a row of the sheet for each action on each agent."""

import hashlib
from collections.abc import Iterator

from auditor.findings.rules import Severity
from auditor.reports import provenance
from auditor.reports.leaks import content
from auditor.reports.records import Alert, AlertKind, Notice, Records, SheetRow
from auditor.runtime.leaks.model import LeakReport


def _kind(rule_id: str, title: str, description: str) -> AlertKind:
    advice = f"{description} The result has the call, what to change, and a command that repeats it."
    return AlertKind(rule_id, "error", title, description, advice)


_KINDS = {
    "leaks": _kind(
        "action-leaks", "A forbidden action gets through", "A route to the action is not stopped by any control."
    ),
    "unknown": _kind(
        "action-unproven", "A forbidden action may get through", "What happens on a route could not be told."
    ),
}


def records(report: LeakReport) -> Records:
    return Records(
        tool="hook-audit leaks",
        alerts=[_alert(finding) for project in report.projects for finding in content.findings(project)],
        notices=list(_notices(report)),
        complete=not any(project.error for project in report.projects),
        conclusion=content.conclusion(report),
        provenance={project.path: project.provenance for project in report.projects},
        sheet=_sheet(report),
    )


def _alert(finding: content.Finding) -> Alert:
    identity = ascii((finding.file, finding.agents, finding.cause.message, finding.cause.fix))
    return Alert(
        kind=_KINDS[finding.cause.verdict],
        level="error",
        title=f"{finding.label}: {finding.actions}",
        lines=finding.lines(),
        file=finding.file,
        at=finding.at,
        fingerprint=hashlib.sha256(identity.encode()).hexdigest()[:32],
    )


def _notices(report: LeakReport) -> Iterator[Notice]:
    for project in report.projects:
        # Without a proof there is no alert, so the remarks are all that says why the run fails.
        unproven = not project.proofs and not report.passed
        level: Severity = "error" if project.error or unproven else "note"
        for remark in content.remarks(project):
            yield Notice(level, "audit leaks", f"{project.path}: {remark}")


def _sheet(report: LeakReport) -> Iterator[SheetRow]:
    yield ["project", "agent", "rule", "action", "verdict", "routes", "open routes", "problem", *provenance.COLUMNS]
    for project in report.projects:
        made_from = provenance.cells(project.provenance)
        for proof in project.proofs:
            agent = f"{proof.provider} {proof.version} {proof.label}".strip()
            problem = proof.causes[0].message if proof.causes else proof.reason
            open_routes = [route for route in proof.routes if route.leaks and not route.waived]
            counts = [len(proof.routes), len(open_routes)]
            yield [project.path, agent, proof.rule, str(proof.action), proof.verdict, *counts, problem, *made_from]
        if not project.proofs:
            yield [project.path, "", "", "", "unknown", 0, 0, " ".join(content.remarks(project)), *made_from]
