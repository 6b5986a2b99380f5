"""The report as SARIF 2.1.0, within what GitHub's code scanning accepts."""

import hashlib
import json
import os
import re
from collections import Counter
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from urllib.parse import quote

from auditor.auditing.results import ProjectReport, Report
from auditor.findings.model import RANK, Finding
from auditor.findings.rules import rule
from auditor.project import limits
from auditor.reports import paths, wording
from auditor.reports.json_report import Document
from auditor.reports.terminal import printable
from auditor.reports.view import View

_MAX_DESCRIPTION = 1024
_LINK = re.compile(r"\](?=\()")
_PLACEHOLDER = re.compile(r"\{\d+\}")


def render(report: Report, view: View) -> Iterator[str]:
    """Waived findings are left out, since GitHub opens an alert even for a suppressed result."""
    found = [
        (project, finding, state)
        for project in report.projects
        for state, findings in (("new", project.findings), ("unchanged", project.existing or ()))
        for finding in findings
    ]
    found.sort(key=lambda entry: -RANK[entry[1].severity])
    rule_ids = sorted({finding.rule for _, finding, _ in found})
    seen: Counter[str] = Counter()
    run = {
        "tool": {"driver": {"name": "hook-audit", "version": version("hook-audit"), "rules": [*map(_rule, rule_ids)]}},
        "columnKind": "unicodeCodePoints",
        "invocations": [_invocation(report, len(found) - limits.SARIF_RESULTS)],
        "results": [
            {
                **_result(project, finding, seen),
                "ruleIndex": rule_ids.index(finding.rule),
                **({} if project.existing is None else {"baselineState": state}),
            }
            for project, finding, state in found[: limits.SARIF_RESULTS]
        ],
    }
    document = {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}
    yield json.dumps(document, indent=2 if len(report.projects) == 1 else None)


def message(*lines: str) -> Document:
    """SARIF reads `[a](b)` as a link and `{0}` as a placeholder, even in plain text."""
    text = "\n".join(map(printable, lines))
    if _LINK.search(text):
        text = re.sub(r"[\\\[\]]", r"\\\g<0>", text)
    return {"text": _PLACEHOLDER.sub(r"{\g<0>}", text)}


def _rule(rule_id: str) -> Document:
    definition = rule(rule_id)
    why = " ".join(definition.why.split())
    return {
        "id": rule_id,
        "name": rule_id.title().replace("-", ""),
        "shortDescription": {"text": definition.title},
        "fullDescription": {"text": why[:_MAX_DESCRIPTION]},
        "help": {"text": f"{why}\n\n{definition.remedy.strip()}\n\nFor examples, run: audit rules {rule_id}"},
        "defaultConfiguration": {"level": definition.level},
        "properties": {"tags": ["security", "agent-hooks"]},
    }


def _result(project: ProjectReport, finding: Finding, seen: Counter[str]) -> Document:
    path = paths.anchor(project, finding)
    # The same mistake in two projects, or at two versions, must stay two alerts.
    identity = hashlib.sha256(ascii((path, finding.fingerprint)).encode()).hexdigest()[:32]
    seen[identity] += 1
    at = finding.at
    region = {"startLine": at.line, "startColumn": at.column} if at else {"startLine": 1}
    if at and at.marked:
        region["endColumn"] = at.column + len(at.marked)
    properties = {
        "provider": finding.provider,
        "version": finding.version,
        "tools": finding.tools,
        "tier": finding.tier,
    }
    return {
        "ruleId": finding.rule,
        "level": finding.severity,
        "message": message(*wording.explanation(finding)),
        "locations": [{"physicalLocation": {"artifactLocation": {"uri": file_uri(path)}, "region": region}}],
        "partialFingerprints": {"hookAudit/v1": f"{identity}:{seen[identity]}"},
        "properties": {name: value for name, value in properties.items() if value},
    }


def file_uri(path: str) -> str:
    return Path(path).as_uri() if os.path.isabs(path) else quote(os.fsencode(path))


def _invocation(report: Report, dropped: int) -> Document:
    problems = [f"{project.path} could not be audited: {project.error}" for project in report.projects if project.error]
    remarks = [wording.NOT_CONFIGURED] if not any(project.configured for project in report.projects) else []
    if dropped > 0:
        remarks.append(f"The {dropped:,} least severe results are left out; --format json has them all.")
    unread = wording.unread_notice(report)
    return {
        "executionSuccessful": not problems,
        "toolExecutionNotifications": [
            {"level": level, "message": message(text)}
            for level, texts in (("error", problems), ("warning", remarks), ("note", [unread] if unread else []))
            for text in texts
        ],
    }
