"""`audit fix`."""

from typing import Annotated

import typer

from auditor.auditing.discovery import STDIN
from auditor.auditing.engine import preview_owners
from auditor.auditing.results import Report
from auditor.auditing.scope import Options, open_scope
from auditor.cli import options
from auditor.cli.output import emit, emit_json, require_writable, terminal
from auditor.project.errors import AuditError
from auditor.providers.registry import open_library
from auditor.repair.planning import plan
from auditor.repair.writing import write
from auditor.reports import repairs


def command(
    path: options.ProjectPath = ".",
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Print the diff; write nothing.")] = False,
    unsafe: Annotated[bool, typer.Option("--unsafe", help="Also repairs that change what a guard blocks.")] = False,
    preview: Annotated[
        str | None, typer.Option(metavar="VERSION", help="Repair for this version as well as for today's.")
    ] = None,
    target: options.Targets = None,
    policy: options.PolicyName = None,
    output_format: options.Format = options.PlainFormat.TEXT,
    output: options.Output = None,
    fail_on: options.FailOn = options.Level.ERROR,
    today: options.Today = None,
    catalog: options.CatalogFolders = None,
    user: options.User = False,
) -> None:
    """Repair, in place, the findings that have one right answer, and audit the result.

    Comments, layout and line ends stay as they are. The exit code is that of the audit after the repairs.
    """
    if path == STDIN:
        raise AuditError("audit fix edits files in place: give it a folder or a file, not standard input")
    require_writable(output)
    day = options.parse_day(today)
    chosen = Options(open_library(catalog or ()), target or (), policy, preview, today=day, user=user)
    preview_owners(chosen)
    scope = open_scope(path, chosen)
    planned = plan(scope, unsafe=unsafe)
    if not dry_run:
        write(planned, scope.project)
    if output_format is options.PlainFormat.JSON:
        emit_json(repairs.document(planned, dry_run), output)
    else:
        emit(repairs.text(planned, dry_run, terminal(output)), output)
    raise typer.Exit(Report((planned.report,), day).exit_code(fail_on.value))
