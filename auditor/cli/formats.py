"""The report formats of `audit` and `audit leaks`, and how one result is written in several of them."""

from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from auditor.auditing.results import FailOn
from auditor.cli.output import emit, terminal
from auditor.project.errors import AuditError, unknown
from auditor.reports.formats import Command, render
from auditor.reports.view import View


class ReportFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
    SARIF = "sarif"
    GITHUB = "github"
    MARKDOWN = "markdown"
    HTML = "html"
    CSV = "csv"
    GRID = "grid"


Format = Annotated[ReportFormat, typer.Option("--format", case_sensitive=False, help="Output format.")]
Also = Annotated[
    list[str] | None,
    typer.Option("--also", metavar="FORMAT=FILE", help="Write the same result in another format too. Repeatable."),
]


class Destination(NamedTuple):
    format: ReportFormat
    file: Path | None  # None for standard output


def destinations(report_format: ReportFormat, output: Path | None, also: Sequence[str] | None) -> list[Destination]:
    """Checked before the work starts, so that a slip in a name does not cost a long run."""
    found = [Destination(report_format, output)]
    for text in also or ():
        name, _, file = text.partition("=")
        if not file:
            raise AuditError(f"--also takes a format and a file, as in sarif=audit.sarif, not {text!r}")
        if name.strip().lower() not in tuple(ReportFormat):
            raise AuditError(f"--also: {unknown('format', name, map(str, ReportFormat))}")
        path = Path(file).expanduser()
        if not path.parent.is_dir():
            raise AuditError(f"cannot write {path}: there is no folder {path.parent}")
        if any(other.file and other.file.resolve() == path.resolve() for other in found):
            raise AuditError(f"--also: two reports would be written to {path}")
        found.append(Destination(ReportFormat(name.strip().lower()), path))
    return found


def write_reports(
    command: Command, result: object, wanted: Sequence[Destination], show_all: bool, fail_on: FailOn = "error"
) -> None:
    for report_format, file in reversed(wanted):  # files first: a pager may hold standard output up
        view = View(terminal(file), show_all, fail_on)
        emit(render(command, result, report_format, view), file, report_format)
