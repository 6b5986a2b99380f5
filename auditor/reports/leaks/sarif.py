"""`leaks` as SARIF 2.1.0."""

import hashlib
import json
from collections.abc import Iterator
from importlib.metadata import version
from typing import Any

from auditor.project import limits
from auditor.reports.leaks import content
from auditor.reports.sarif import file_uri, message
from auditor.reports.view import View
from auditor.runtime.leaks.model import LeakReport

_RULES = {
    "leak": ("action-leaks", "A forbidden action gets through", "A route to the action is not stopped by any control."),
    "unknown": ("action-unproven", "A forbidden action may get through", "What happens on a route could not be told."),
}


def render(report: LeakReport, view: View) -> Iterator[str]:
    findings = [finding for project in report.projects for finding in content.findings(project)]
    notifications = [
        {"level": "error" if project.error else "note", "message": message(f"{project.path}: {remark}")}
        for project in report.projects
        for remark in content.remarks(project)
    ]
    driver = {
        "name": "hook-audit leaks",
        "version": version("hook-audit"),
        "rules": [_rule(*r) for r in _RULES.values()],
    }
    successful = not any(project.error for project in report.projects)
    run = {
        "tool": {"driver": driver},
        "invocations": [{"executionSuccessful": successful, "toolExecutionNotifications": notifications}],
        "results": [_result(finding) for finding in findings[: limits.SARIF_RESULTS]],
    }
    document = {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}
    yield json.dumps(document, indent=2)


def _rule(rule_id: str, title: str, description: str) -> dict[str, Any]:
    return {
        "id": rule_id,
        "name": rule_id.title().replace("-", ""),
        "shortDescription": {"text": title},
        "fullDescription": {"text": description},
        "help": {"text": f"{description} The result has the call, what to change, and a command that repeats it."},
        "defaultConfiguration": {"level": "error"},
        "properties": {"tags": ["security", "agent-hooks"]},
    }


def _result(finding: content.Finding) -> dict[str, Any]:
    identity = ascii((finding.file, finding.agents, finding.cause.message, finding.cause.fix))
    region = {"startLine": finding.at.line if finding.at else 1}
    return {
        "ruleId": _RULES[finding.label][0],
        "ruleIndex": list(_RULES).index(finding.label),
        "level": "error",
        "message": message(*finding.lines()),
        "locations": [{"physicalLocation": {"artifactLocation": {"uri": file_uri(finding.file)}, "region": region}}],
        "partialFingerprints": {"hookAudit/v1": hashlib.sha256(identity.encode()).hexdigest()[:32]},
    }
