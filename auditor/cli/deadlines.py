"""`audit deadlines`."""

from enum import StrEnum
from typing import Annotated

import typer

from auditor import api
from auditor.auditing.checks.versions import NOTICE_DAYS
from auditor.auditing.results import Deadline
from auditor.cli import options
from auditor.cli.audit import progress
from auditor.cli.output import complain, emit, emit_json, terminal
from auditor.reports.audit.json_report import deadline_document
from auditor.reports.formats import render
from auditor.reports.terminal import printable
from auditor.reports.view import View


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    MARKDOWN = "markdown"
    HTML = "html"


def command(
    paths: options.Paths = None,
    target: options.Targets = None,
    policy: options.PolicyName = None,
    output_format: Annotated[
        Format, typer.Option("--format", case_sensitive=False, help="Output format.")
    ] = Format.TEXT,
    output: options.Output = None,
    fail_on: options.FailOn = options.Level.ERROR,
    recursive: options.Recursive = False,
    jobs: options.Jobs = options.DEFAULT_JOBS,
    today: options.Today = None,
    catalog: options.CatalogFolders = None,
    user: options.User = False,
) -> None:
    """Show each version in use against its announced shutdown, and whether its successor would pass.

    Exits 1 on or past the date, and within 30 days of it unless the successor's preview has no error,
    loses nothing and leaves nothing in doubt.
    """
    report = api.audit(
        *(paths or ()),
        targets=target or (),
        policy=policy,
        today=options.parse_day(today),
        catalogs=catalog or (),
        user=user,
        recursive=recursive,
        jobs=jobs,
        progress=progress,
    )
    deadlines = [deadline for project in report.projects for deadline in project.deadlines]
    for project in report.projects:
        if project.error:
            complain(printable(f"{project.path}: {project.error}"))
    if output_format == "json":
        emit_json({"deadlines": [deadline_document(deadline) for deadline in deadlines]}, output)
    else:
        emit(render("deadlines", report, output_format, View(terminal(output), all_tools=True)), output, output_format)
    failed = any(_fails(deadline, fail_on) for deadline in deadlines)
    raise typer.Exit(report.exit_code("never") or (1 if failed else 0))


def _fails(deadline: Deadline, fail_on: options.Level) -> bool:
    if fail_on == "never" or deadline.days_left is None or deadline.days_left > NOTICE_DAYS:
        return False
    return fail_on != "error" or (deadline.in_use and (deadline.is_due or not deadline.ready))
