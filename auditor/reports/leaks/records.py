"""`leaks` as records: an alert for each cause, and a row of the sheet for each action on each agent."""

import hashlib
from collections.abc import Iterator

from auditor.findings.rules import Severity
from auditor.reports import provenance
from auditor.reports.leaks import content
from auditor.reports.leaks.findings import LeakFinding, findings
from auditor.reports.records import Alert, AlertKind, Notice, Records, SheetRow
from auditor.runtime.leaks.model import LeakReport


def _kind(rule_id: str, title: str, description: str) -> AlertKind:
    advice = f"{description} The result has the call, what to change, and a command that repeats it."
    return AlertKind(rule_id, "error", title, description, advice)


_LATER_COLUMNS = ("depth", "waived routes", "harmless calls refused", "remarks")
_KINDS = {
    "lock-out": _kind("lock-out", "Everyday work is newly refused", "A hook refuses calls that no rule forbids."),
    "leak": _kind(
        "action-leaks", "A forbidden action gets through", "A route to the action is not stopped by any control."
    ),
    "unknown": _kind(
        "action-unproven", "A forbidden action may get through", "What happens on a route could not be told."
    ),
}


def records(report: LeakReport) -> Records:
    return Records(
        tool="hook-audit leaks",
        alerts=[_alert(finding) for project in report.projects for finding in findings(project)],
        notices=list(_notices(report)),
        complete=not any(project.error for project in report.projects),
        conclusion=content.conclusion(report),
        provenance={project.path: project.provenance for project in report.projects},
        sheet=_sheet(report),
    )


def _alert(finding: LeakFinding) -> Alert:
    identity = ascii((finding.file, finding.agents, finding.message, finding.fix))
    return Alert(
        kind=_KINDS[finding.label],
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
        for refused in content.refusals(project):
            yield Notice("note", "audit leaks", f"{project.path}: {refused.headline}, such as {refused.calls[0]}")


def _sheet(report: LeakReport) -> Iterator[SheetRow]:
    yield [
        "project",
        "agent",
        "rule",
        "action",
        "verdict",
        "routes",
        "open routes",
        "problem",
        *provenance.COLUMNS,
        *_LATER_COLUMNS,
    ]
    for project in report.projects:
        made_from = provenance.cells(project.provenance)
        lockouts = [f"{finding.message}." for finding in findings(project) if finding.label == "lock-out"]
        remarks = " ".join([*lockouts, *content.remarks(project)])
        for proof in project.proofs:
            agent = f"{proof.provider} {proof.version} {proof.label}".strip()
            problem = proof.causes[0].message if proof.causes else proof.reason
            counts = [sum(route.tried for route in proof.routes), len(proof.open_routes)]
            more = [proof.depth, len(proof.waived_routes), len(proof.refused), remarks]
            yield [
                project.path,
                agent,
                proof.rule,
                str(proof.action),
                proof.verdict,
                *counts,
                problem,
                *made_from,
                *more,
            ]
        if not project.proofs:
            yield [project.path, "", "", "", "unknown", 0, 0, remarks, *made_from, "", 0, 0, remarks]
