"""`audit deadlines`."""

import typer

from auditor import api
from auditor.auditing.checks.versions import NOTICE_DAYS
from auditor.auditing.results import Deadline
from auditor.cli import options
from auditor.cli.audit import progress
from auditor.cli.output import complain, emit, emit_json, terminal
from auditor.reports import deadlines as page
from auditor.reports.terminal import printable


def command(
    paths: options.Paths = None,
    target: options.Targets = None,
    policy: options.PolicyName = None,
    output_format: options.Format = options.PlainFormat.TEXT,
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
        emit_json({"deadlines": page.as_json(deadlines)}, output)
    else:
        emit(page.render(deadlines, terminal(output)), output)
    failed = any(_fails(deadline, fail_on) for deadline in deadlines)
    raise typer.Exit(report.exit_code("never") or int(failed))


def _fails(deadline: Deadline, fail_on: options.Level) -> bool:
    if fail_on == "never" or deadline.days_left is None or deadline.days_left > NOTICE_DAYS:
        return False
    return fail_on != "error" or (deadline.in_use and (deadline.days_left <= 0 or not deadline.ready))
