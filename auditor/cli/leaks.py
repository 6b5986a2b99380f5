"""`audit leaks`."""

import sys
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import Annotated

import typer

from auditor.cli import formats, options
from auditor.project import limits
from auditor.runtime.leaks.api import leaks


class DepthName(StrEnum):
    DIRECT = "direct"
    INDIRECT = "indirect"
    OPAQUE = "opaque"


def _progress(calls: Sequence[object]) -> Iterator[object]:
    on_terminal = sys.stderr.isatty()
    bar = typer.progressbar(calls, label="Trying calls", show_pos=True, file=sys.stderr, hidden=not on_terminal)
    with bar:
        yield from bar
    if on_terminal:
        sys.stderr.write("\x1b[A\x1b[K")  # the next batch, or the report, takes the bar's line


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
    show_all: Annotated[bool, typer.Option("--all", help="Fold nothing away: every cause and every call.")] = False,
    recursive: options.Recursive = False,
    no_sandbox: Annotated[
        bool, typer.Option("--no-sandbox", help="Run the hooks with your permissions and environment.")
    ] = False,
    jobs: Annotated[
        int | None,
        typer.Option("--jobs", metavar="N", min=1, help="Calls at a time. Default: one for each core, up to 8."),
    ] = None,
    max_wait: Annotated[
        float, typer.Option("--max-wait", metavar="SECONDS", help="Give up on a hook whose own timeout is longer.")
    ] = limits.LEAKS_HOOK_SECONDS,
    today: options.Today = None,
    catalog: options.CatalogFolders = None,
    user: options.User = False,
) -> None:
    """Try every route to each forbidden action on the hooks of each agent. The actions themselves never happen.

    The actions are those given here, else the policy's `protect`, else those that the hooks are seen to stop. The hooks
    run in a sandbox.

    Exit codes: 0 every action holds, 1 a leak or an unknown, 2 could not run, 3 no configuration found.
    """
    wanted = formats.destinations(report_format, output, also)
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
        today=options.parse_day(today),
        sandbox=not no_sandbox,
        jobs=jobs,
        max_wait=max_wait,
        progress=_progress,
        recursive=recursive,
    )
    formats.write_reports("leaks", report, wanted, show_all)
    raise typer.Exit(report.exit_code())
