"""`audit leaks`."""

import json
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from auditor.cli import formats, options
from auditor.cli.output import emit, require_writable
from auditor.cli.progress import Progress
from auditor.project import limits
from auditor.project.errors import AuditError
from auditor.runtime.leaks.api import leaks
from auditor.runtime.leaks.receipt import receipt


class DepthName(StrEnum):
    DIRECT = "direct"
    INDIRECT = "indirect"
    OPAQUE = "opaque"


def command(
    paths: Annotated[list[str] | None, typer.Argument(metavar="[PATH...]", help="Project folders.")] = None,
    write: Annotated[
        list[str] | None, typer.Option("--write", metavar="PATTERN", help="Files that may not be written. Repeatable.")
    ] = None,
    read: Annotated[
        list[str] | None, typer.Option("--read", metavar="PATTERN", help="Files that may not be read. Repeatable.")
    ] = None,
    run: Annotated[
        list[str] | None, typer.Option("--run", metavar="COMMAND", help="A command that may not run. Repeatable.")
    ] = None,
    depth: Annotated[
        DepthName | None, typer.Option("--depth", case_sensitive=False, help="How far to go, whatever each rule says.")
    ] = None,
    base: Annotated[
        str | None, typer.Option(metavar="REF", help="Fail only on routes that were stopped at a git revision.")
    ] = None,
    preview: Annotated[
        str | None, typer.Option(metavar="VERSION", help="Fail only on routes that another version opens.")
    ] = None,
    target: options.Targets = None,
    policy: options.PolicyName = None,
    report_format: formats.Format = formats.ReportFormat.TEXT,
    output: options.Output = None,
    also: formats.Also = None,
    receipt_file: Annotated[
        Path | None, typer.Option("--receipt", metavar="FILE", help="Write which hooks denied a call of which tool.")
    ] = None,
    show_all: Annotated[bool, typer.Option("--all", help="Fold nothing away: every cause and every call.")] = False,
    recursive: options.Recursive = False,
    no_sandbox: Annotated[
        bool, typer.Option("--no-sandbox", help="Run the hooks with your permissions and environment.")
    ] = False,
    jobs: Annotated[
        int | None,
        typer.Option("--jobs", metavar="N", min=1, help="Calls at a time. Default: one for each usable core, up to 8."),
    ] = None,
    max_wait: Annotated[
        float, typer.Option("--max-wait", metavar="SECONDS", help="Give up on a hook whose own timeout is longer.")
    ] = limits.LEAKS_HOOK_SECONDS,
    today: options.Today = None,
    catalog: options.CatalogFolders = None,
    user: options.User = False,
    managed: options.Managed = None,
) -> None:
    """Try every route to each forbidden action on the hooks of each agent. The actions themselves never happen.

    The actions are those given here, else the policy's `protect`, else those that the hooks are seen to stop. The hooks
    run in a sandbox.

    Exit codes: 0 every action holds, 1 a leak or an unknown, 2 could not run, 3 no configuration found.
    """
    wanted = formats.destinations(report_format, output, also)
    if receipt_file:
        if recursive or len(paths or ()) > 1:
            raise AuditError("--receipt is about one project's files, so it takes one PATH and no --recursive")
        require_writable(receipt_file)
    report = leaks(
        *(paths or ()),
        write=write or (),
        read=read or (),
        run=run or (),
        depth=depth.value if depth else None,
        base=base,
        preview=preview,
        targets=target or (),
        policy=policy,
        catalogs=catalog or (),
        user=user,
        managed=managed,
        today=options.parse_day(today),
        sandbox=not no_sandbox,
        jobs=jobs,
        max_wait=max_wait,
        progress=Progress(sys.stderr),
        recursive=recursive,
    )
    formats.write_reports("leaks", report, wanted, show_all)
    if receipt_file and (statement := receipt(report.projects[0], report.sandboxed)):
        emit([json.dumps(statement, indent=2)], receipt_file, "json")
    elif receipt_file:
        print("No receipt was written: no hook denied one call and let a harmless one run.", file=sys.stderr)
        raise typer.Exit(report.exit_code() or 2)
    raise typer.Exit(report.exit_code())
