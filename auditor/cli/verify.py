"""audit verify"""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from auditor.cli import agent_options, options
from auditor.cli.output import emit, emit_json, require_writable, terminal
from auditor.project import limits
from auditor.reports import verification as report
from auditor.runtime.verify.receipt import receipt
from auditor.runtime.verify.verification import verify


def command(
    path: options.ProjectPath = ".",
    targets: options.Targets = None,
    agents: Annotated[
        list[Path] | None, typer.Option("--agent", metavar="PATH", help=f"{agent_options.AGENT_HELP} Repeatable.")
    ] = None,
    faults: Annotated[
        bool, typer.Option("--faults", help="Also try a guard that crashes, hangs, prints garbage or is missing.")
    ] = False,
    tests: Annotated[bool, typer.Option("--tests", help="Also play the policy's tests.")] = False,
    routes: Annotated[
        int,
        typer.Option("--routes", metavar="COUNT", min=0, help="Also play this many of the routes that leaks tries."),
    ] = 0,
    seed: Annotated[int, typer.Option("--seed", metavar="NUMBER", help="Choose another sample of routes.")] = 0,
    receipt_file: Annotated[
        Path | None, typer.Option("--receipt", metavar="FILE", help="Write what was observed as an in-toto statement.")
    ] = None,
    allow_unisolated: agent_options.AllowUnisolated = False,
    timeout: agent_options.Timeout = limits.AGENT_SECONDS,
    policy: options.PolicyName = None,
    catalogs: options.CatalogFolders = None,
    managed: options.Managed = None,
    output_format: options.Format = options.PlainFormat.TEXT,
    output: options.Output = None,
) -> None:
    """Have the real agent make one harmless call with each mutating tool, and compare with the prediction.

    This runs the agent and the repository's hooks, in a scratch copy, against a scripted model. It needs no account and
    no network. Exits 1 where agent and prediction disagree or a test fails, and 2 where something
    could not be measured.
    """
    require_writable(receipt_file, output)
    with agent_options.progress() as progress:
        verification = verify(
            path,
            targets=targets or (),
            agents=agents or (),
            faults=faults,
            tests=tests,
            routes=routes,
            seed=seed,
            allow_unisolated=allow_unisolated,
            seconds=agent_options.checked_seconds(timeout),
            policy=policy,
            catalogs=catalogs or (),
            progress=progress,
            managed=managed,
        )
    if output_format is options.PlainFormat.JSON:
        emit_json(report.document(verification), output)
    else:
        emit(report.text(verification, terminal(output)), output)
    if receipt_file and (statement := receipt(verification)):
        emit([json.dumps(statement, indent=2)], receipt_file, "json")
    elif receipt_file:
        print("No receipt was written: nothing was observed on any config.", file=sys.stderr)
        raise typer.Exit(verification.exit_code or 2)
    raise typer.Exit(verification.exit_code)
