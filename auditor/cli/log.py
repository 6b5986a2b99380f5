"""`audit log`."""

from pathlib import Path
from typing import Annotated

import typer

from auditor.auditing.guard_log import summarise
from auditor.cli import options
from auditor.cli.output import emit, emit_json, terminal
from auditor.reports import guard_log


def command(
    files: Annotated[
        list[Path] | None, typer.Argument(metavar="[FILE...]", help="Logs from other machines, in place of your own.")
    ] = None,
    since: Annotated[str | None, typer.Option(metavar="YYYY-MM-DD", help="Only from this day on, in UTC.")] = None,
    project: Annotated[Path | None, typer.Option(metavar="PATH", help="Only the projects in this folder.")] = None,
    output_format: options.Format = options.PlainFormat.TEXT,
    output: options.Output = None,
) -> None:
    """Sum up, by rule, what the guard refused, asked or would have refused on this machine."""
    summary = summarise(files or (), since=options.parse_day(since, "--since") if since else None, project=project)
    if output_format is options.PlainFormat.JSON:
        emit_json(guard_log.document(summary), output)
    else:
        emit(guard_log.text(summary, terminal(output)), output)
