"""audit rehearse"""

from typing import Annotated

import typer

from auditor.cli import options
from auditor.cli.output import emit, emit_json, terminal
from auditor.project import limits
from auditor.reports import rehearsal as report
from auditor.runtime.rehearse import rehearse


def command(
    dispatcher: Annotated[list[str] | None, typer.Argument(metavar="-- COMMAND", help="The dispatcher.")] = None,
    cases: Annotated[
        list[str] | None,
        typer.Option("--case", metavar="ID", help="Only this case, after the authorised edit. Repeatable."),
    ] = None,
    timeout: Annotated[
        float, typer.Option("--timeout", metavar="SECONDS", help="The time for one request.")
    ] = limits.DISPATCHER_SECONDS,
    output_format: options.Format = options.PlainFormat.TEXT,
    output: options.Output = None,
) -> None:
    """Send six edit cases to a local tool dispatcher, and judge it by the bytes that it leaves.

    This runs COMMAND with your permissions, once for each request, on files in a temporary folder. It gets a JSON
    request on standard input and prints {"decision": "applied"} or {"decision": "rejected"}; docs/rehearse.md has the
    protocol. Exits 1 unless every case passes.
    """
    rehearsal = rehearse(dispatcher or (), only=cases or (), timeout=timeout)
    if output_format is options.PlainFormat.JSON:
        emit_json(report.document(rehearsal), output)
    else:
        emit(report.text(rehearsal, terminal(output)), output)
    raise typer.Exit(0 if rehearsal.passed else 1)
