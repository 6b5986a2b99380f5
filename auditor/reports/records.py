"""A result as records for other programs. `sarif`, `github` and `csv` write them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from auditor.auditing.results import Provenance
from auditor.findings.rules import Severity
from auditor.project.source import Location

SheetRow = Sequence[str | int]


@dataclass(frozen=True)
class AlertKind:
    """What all alerts of one rule have in common."""

    id: str
    level: Severity
    title: str
    description: str
    help: str


@dataclass(frozen=True)
class Alert:
    """A problem at a place in a file."""

    kind: AlertKind
    level: Severity
    title: str
    lines: Sequence[str]
    file: str  # seen from the working directory
    at: Location | None  # None for the file as a whole
    fingerprint: str  # the same in every run that finds this problem
    baseline: Literal["new", "unchanged"] | None = None  # in a comparison with a git revision
    properties: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class Notice:
    """A remark on the run, which has no place in a file."""

    level: Severity
    title: str
    text: str  # complete without the title, which SARIF has no field for


@dataclass(frozen=True)
class Records:
    tool: str
    alerts: Sequence[Alert]  # the worst first
    notices: Sequence[Notice]
    complete: bool  # every project could be examined
    conclusion: str
    provenance: Mapping[str, Provenance | None]  # by the project's path
    sheet: Iterable[SheetRow]  # the header, then the rows
