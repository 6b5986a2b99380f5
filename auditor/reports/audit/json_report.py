"""The report as JSON, written project by project. schemas/report.schema.json describes it."""

import json
import textwrap
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from auditor.auditing.results import Deadline, HookReport, ProjectReport, Report, TargetReport, ToolReport
from auditor.catalog.model import Evidence
from auditor.findings.model import Finding, Repair
from auditor.reports.audit import fleet, rollup
from auditor.reports.view import View

SCHEMA_VERSION = 1

Document = dict[str, Any]


def render(report: Report, view: View) -> Iterator[str]:
    """One project is indented for reading. In a fleet each takes one line, which is far quicker to write."""
    indent = 2 if len(report.projects) == 1 else None
    yield f'{{\n  "schema": {SCHEMA_VERSION},\n  "today": "{report.today}",\n  "projects": ['
    for number, project in enumerate(report.projects, 1):
        text = json.dumps(project_document(project), indent=indent, default=str)
        yield textwrap.indent(text, "    ") + ("," if number < len(report.projects) else "")
    yield "  ],"
    yield textwrap.indent(f'"summary": {json.dumps(_summary(report), indent=2, default=str)}', "  ")
    yield "}"


def finding_document(finding: Finding) -> Document:
    return {
        "rule": finding.rule,
        "severity": finding.severity,
        "provider": finding.provider,
        "version": finding.version,
        "tools": list(finding.tools),
        "file": finding.file,
        "line": finding.line,
        "column": finding.at.column if finding.at else None,
        "message": finding.message,
        "label": finding.label,
        "fix": finding.fix,
        "fixable": _safety(finding.repair),
        "fingerprint": finding.fingerprint,
        "evidence": _evidence(finding.evidence),
        **_present(tier=finding.tier),
    }


def _safety(repair: Repair | None) -> str | None:
    if repair is None:
        return None
    return "unsafe" if repair.unsafe else "safe"


def deadline_document(deadline: Deadline) -> Document:
    return {
        "project": deadline.project,
        "provider": deadline.provider,
        "version": deadline.version,
        "in_use": deadline.in_use,
        "date": deadline.date.isoformat() if deadline.date else None,
        "days_left": deadline.days_left,
        "successor": deadline.successor,
        "ready": deadline.ready,
        "blockers": [finding_document(finding) for finding in deadline.blockers],
        "places": [{"file": at.file, "line": at.line, "column": at.column} for at in deadline.places],
        "evidence": _evidence(deadline.evidence),
        **_present(accounts=list(deadline.accounts)),
    }


def _present(**fields: object) -> Document:
    return {name: value for name, value in fields.items() if value}


def _evidence(evidence: Evidence | None) -> Document | None:
    return {"kind": evidence.kind, "ref": evidence.ref, "date": evidence.date} if evidence else None


def project_document(project: ProjectReport) -> Document:
    existing = project.existing
    return {
        "path": project.path,
        "root": project.root,
        "configured": project.configured,
        "error": project.error or None,
        "targets": [_target(target) for target in project.targets],
        "findings": [finding_document(finding) for finding in project.findings],
        "waived": [
            {**finding_document(waived.finding), "reason": waived.reason, "until": waived.until}
            for waived in project.waived
        ],
        **({} if existing is None else {"existing": [finding_document(finding) for finding in existing]}),
        "deadlines": [deadline_document(deadline) for deadline in project.deadlines],
        "notices": project.notices,
        "requirements": [{"name": entry.name, "state": entry.state} for entry in project.requirements],
        "rules": [{"name": rule.name, "state": rule.state, "reason": rule.reason or None} for rule in project.rules],
        "guard_release": project.guard_release or None,
        "provenance": project.provenance and project.provenance.document(),
    }


def _target(target: TargetReport) -> Document:
    return {
        "provider": target.provider,
        "version": target.version,
        "version_source": target.version_source,
        **_present(label=target.label, compared_with=target.compared_with, changes=target.changes),
        "files": target.files,
        "tools": [_tool(tool, bool(target.compared_with)) for tool in target.tools],
        "guards": [_guard(guard) for guard in target.guards],
        "failure_modes": dict(target.failure_modes),
        "failure_evidence": _evidence(target.failure_evidence),
        "failure_remedy": target.failure_remedy or None,
        "notices": target.notices,
        "controls": [asdict(control) for control in target.controls],
    }


def _tool(tool: ToolReport, compared: bool) -> Document:
    return {
        "name": tool.name,
        "effect": tool.effect,
        "availability": tool.availability,
        "coverage": tool.coverage,
        "basis": tool.basis,
        **({"witness": asdict(tool.witness)} if tool.witness else {}),
        **({"before": tool.before, "before_basis": tool.before_basis} if compared or tool.before else {}),
        "guards": [_hook(guard) for guard in tool.guards],
        **_present(
            observers=[{"label": hook.label, "file": hook.file, "line": hook.line} for hook in tool.observers],
            hook_name=tool.hook_name,
            before_name=tool.before_name,
            reason=tool.reason,
            observed=tool.observed,
            evidence=_evidence(tool.evidence),
        ),
    }


def _hook(hook: HookReport) -> Document:
    return {"label": hook.label, "command": hook.command, "file": hook.file, "line": hook.line}


def _guard(guard: HookReport) -> Document:
    return {
        **_hook(guard),
        "tools": guard.tools,
        "partial": guard.partial,
        "failure_modes": dict(guard.failure_modes),
        "fails_closed": guard.fails_closed,
        "scripts": guard.scripts,
        "unread": guard.unread or None,
        "assumed": guard.assumed,
        "undecided": guard.undecided,
    }


def _summary(report: Report) -> Document:
    counts = Counter(finding.severity for finding in report.findings)
    return {
        "errors": counts["error"],
        "warnings": counts["warning"],
        "notes": counts["note"],
        "broken": [project.path for project in report.projects if project.error],
        "unconfigured": fleet.unconfigured(report),
        "by_rule": [
            {
                "rule": total.rule,
                "severity": total.severity,
                "findings": total.findings,
                "projects": len(total.projects),
            }
            for total in rollup.by_rule(report)
        ],
        "by_provider": [asdict(total) for total in rollup.by_agent(report)],
        "by_deadline": [
            {
                "provider": total.deadline.provider,
                "version": total.deadline.version,
                "date": total.deadline.date,
                "days_left": total.deadline.days_left,
                "ready": len(total.ready),
                "not_ready": len(total.not_ready),
                "unpinned": len(total.unpinned),
            }
            for total in rollup.by_deadline(report)
        ],
    }
