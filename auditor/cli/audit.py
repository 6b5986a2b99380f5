"""`audit [PATH...]`."""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from auditor import api
from auditor.auditing.scope import Options
from auditor.cli import agent_options, formats, options
from auditor.project import limits
from auditor.project.errors import AuditError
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
    managed: options.Managed = None,
    agent: Annotated[
        Path | None,
        typer.Option(metavar="PATH", help="With --preview: run this installed release, and the hooks, in a sandbox."),
    ] = None,
    save_catalog: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="With --agent: keep the captured facts, for --catalog.")
    ] = None,
    allow_unisolated: agent_options.AllowUnisolated = False,
    timeout: agent_options.Timeout = limits.AGENT_SECONDS,
    _version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Show which ways of changing things reach a guard, and what happens when that guard fails.

    Runs nothing from the project, unless --agent is given.
    Exit codes: 0 passed, 1 findings, 2 could not audit, 3 no configuration found.
    """
    wanted = formats.destinations(report_format, output, also)
    day = options.parse_day(today)
    if agent is None:
        if save_catalog:
            raise AuditError("--save-catalog keeps what --agent captures, so it needs that")
        report = api.audit(
            *(paths or ()),
            targets=target or (),
            policy=policy,
            preview=preview,
            base=base,
            receipt=receipt,
            today=day,
            catalogs=catalog or (),
            user=user,
            managed=managed,
            recursive=recursive,
            jobs=jobs,
            progress=progress,
        )
    else:
        if preview is None:
            raise AuditError("--agent goes with --preview. To try the release that is in use, run `audit verify`.")
        if base or receipt or user or managed or recursive or len(paths or ()) > 1:
            raise AuditError(
                "--agent runs one project as it is: leave out --base, --receipt, --user, --managed, --recursive and "
                "other paths. For those, keep the facts with --save-catalog and pass them with --catalog."
            )
        from auditor.runtime.releases.preview import RealRelease, preview_release

        chosen = replace(Options.of(target or (), policy, catalog or (), user), preview=preview, today=day)
        seconds = agent_options.checked_seconds(timeout)
        with agent_options.progress() as steps:
            release = RealRelease(agent, save_catalog, allow_unisolated, seconds, steps)
            report = preview_release(paths[0] if paths else ".", chosen, release)
    formats.write_reports("audit", report, wanted, all_tools, fail_on.value)
    raise typer.Exit(report.exit_code(fail_on.value))
