"""Write SARIF 2.1.0, within what GitHub's code scanning accepts."""

import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote

from auditor.project import limits
from auditor.project.resources import RELEASE
from auditor.project.source import Location
from auditor.reports.records import Alert, AlertKind, Records
from auditor.reports.terminal import printable

_MAX_DESCRIPTION = 1024
_MOST_INDENTED = 200  # results; indenting makes a large report several times slower to write
_LINK = re.compile(r"\](?=\()")
_PLACEHOLDER = re.compile(r"\{\d+\}")


def render(records: Records) -> Iterator[str]:
    alerts = records.alerts[: limits.SARIF_RESULTS]
    kinds = {alert.kind.id: alert.kind for alert in alerts}
    rule_ids = sorted(kinds)
    rules = [_rule(kinds[rule_id]) for rule_id in rule_ids]
    run = {
        "tool": {"driver": {"name": records.tool, "version": RELEASE, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "invocations": [_invocation(records, dropped=len(records.alerts) - len(alerts))],
        "results": [_result(alert, rule_ids.index(alert.kind.id)) for alert in alerts],
        "properties": {"provenance": {path: made.document() for path, made in records.provenance.items() if made}},
    }
    document = {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}
    yield json.dumps(document, indent=2 if len(alerts) <= _MOST_INDENTED else None)


def _message(*lines: str) -> dict[str, str]:
    """SARIF reads `[a](b)` as a link and `{0}` as a placeholder, even in plain text."""
    text = "\n".join(map(printable, lines))
    if _LINK.search(text):
        text = re.sub(r"[\\\[\]]", r"\\\g<0>", text)
    return {"text": _PLACEHOLDER.sub(r"{\g<0>}", text)}


def _rule(kind: AlertKind) -> dict[str, Any]:
    return {
        "id": kind.id,
        "name": kind.id.title().replace("-", ""),
        "shortDescription": {"text": kind.title},
        "fullDescription": {"text": kind.description[:_MAX_DESCRIPTION]},
        "help": {"text": kind.help},
        "defaultConfiguration": {"level": kind.level},
        "properties": {"tags": ["security", "agent-hooks"]},
    }


def _result(alert: Alert, rule_index: int) -> dict[str, Any]:
    location = {"artifactLocation": {"uri": _file_uri(alert.file)}, "region": _region(alert.at)}
    result = {
        "ruleId": alert.kind.id,
        "level": alert.level,
        "message": _message(*alert.lines),
        "locations": [{"physicalLocation": location}],
        # GitHub matches alerts by the second name alone.
        "partialFingerprints": {"hookAudit/v1": alert.fingerprint, "primaryLocationLineHash": alert.fingerprint},
        "properties": {name: value for name, value in alert.properties.items() if value},
        "ruleIndex": rule_index,
    }
    if alert.baseline:
        result["baselineState"] = alert.baseline
    return result


def _region(at: Location | None) -> dict[str, int]:
    if at is None:
        return {"startLine": 1}
    region = {"startLine": at.line, "startColumn": at.column}
    if at.marked:
        region["endColumn"] = at.column + len(at.marked)
    return region


def _file_uri(path: str) -> str:
    return Path(path).as_uri() if os.path.isabs(path) else quote(os.fsencode(path))


def _invocation(records: Records, dropped: int) -> dict[str, Any]:
    notifications = [{"level": notice.level, "message": _message(notice.text)} for notice in records.notices]
    if dropped:
        text = f"The {dropped:,} least severe results are left out; --format json has them all."
        notifications.append({"level": "warning", "message": _message(text)})
    return {"executionSuccessful": records.complete, "toolExecutionNotifications": notifications}
