"""`audit [PATH...]`."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated

import typer

from auditor import api
from auditor.cli import formats, options
from auditor.project.resources import RELEASE


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"hook-audit {RELEASE}")
        raise typer.Exit


def progress(projects: Sequence[str]) -> Iterable[str]:
    with typer.progressbar(projects, label="Auditing", file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:
        yield from bar


def command(
    paths: options.Paths = None,
    preview: Annotated[
        str | None,
        typer.Option(metavar="VERSION", help="Compare with another version: 09-2026, PROVIDER@VERSION or latest."),
    ] = None,
    base: Annotated[
        str | None, typer.Option(metavar="REF", help="Fail only on what got worse since a git revision.")
    ] = None,
    target: options.Targets = None,
    policy: options.PolicyName = None,
    report_format: formats.Format = formats.ReportFormat.TEXT,
    output: options.Output = None,
    also: formats.Also = None,
    fail_on: options.FailOn = options.Level.ERROR,
    all_tools: Annotated[bool, typer.Option("--all", help="Fold nothing away: every tool, note and project.")] = False,
    recursive: options.Recursive = False,
    jobs: options.Jobs = options.DEFAULT_JOBS,
    receipt: Annotated[Path | None, typer.Option(metavar="FILE", help="Show what `audit verify` observed.")] = None,
    today: options.Today = None,
    catalog: options.CatalogFolders = None,
    user: options.User = False,
    _version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Show which ways of changing things reach a guard, and what happens when that guard fails.

    Runs nothing from the project. Exit codes: 0 passed, 1 findings, 2 could not audit, 3 no configuration found.
    """
    wanted = formats.destinations(report_format, output, also)
    report = api.audit(
        *(paths or ()),
        targets=target or (),
        policy=policy,
        preview=preview,
        base=base,
        receipt=receipt,
        today=options.parse_day(today),
        catalogs=catalog or (),
        user=user,
        recursive=recursive,
        jobs=jobs,
        progress=progress,
    )
    formats.write_reports("audit", report, wanted, all_tools, fail_on.value)
    raise typer.Exit(report.exit_code(fail_on.value))
