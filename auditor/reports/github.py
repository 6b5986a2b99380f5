"""Write GitHub Actions annotations."""

from collections.abc import Iterator, Mapping, Sequence

from auditor.findings.rules import Severity
from auditor.reports import provenance
from auditor.reports.records import Alert, Notice, Records
from auditor.reports.terminal import defused, printable

_COMMANDS: dict[Severity, str] = {"error": "error", "warning": "warning", "note": "notice"}
_IN_MESSAGE = str.maketrans({"%": "%25", "\n": "%0A"})
_IN_PROPERTY = str.maketrans({"%": "%25", ":": "%3A", ",": "%2C"})


def render(records: Records) -> Iterator[str]:
    """GitHub shows only the first few of each level, so errors of the run itself come before the alerts."""
    yield from (_notice(notice) for notice in records.notices if notice.level == "error")
    yield from (_annotation(alert) for alert in records.alerts if alert.baseline != "unchanged")
    yield from (_notice(notice) for notice in records.notices if notice.level != "error")
    if made_from := provenance.line(list(records.provenance.values())):
        yield defused(printable(made_from))
    yield defused(printable(records.conclusion))


def _notice(notice: Notice) -> str:
    return _workflow_command(notice.level, {"title": notice.title}, [notice.text])


def _annotation(alert: Alert) -> str:
    place: dict[str, object] = {"file": alert.file}
    if at := alert.at:
        place |= {"line": at.line, "col": at.column, "endColumn": at.column + max(len(at.marked) - 1, 0)}
    return _workflow_command(alert.level, {**place, "title": alert.title}, alert.lines)


def _workflow_command(level: Severity, properties: Mapping[str, object], lines: Sequence[str]) -> str:
    settings = ",".join(f"{key}={printable(str(value)).translate(_IN_PROPERTY)}" for key, value in properties.items())
    message = "\n".join(map(printable, lines)).translate(_IN_MESSAGE)
    return f"::{_COMMANDS[level]} {settings}::{message}"
