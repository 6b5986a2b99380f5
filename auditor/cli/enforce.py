"""`audit enforce`."""

from pathlib import Path
from typing import Annotated

import typer

from auditor.auditing.scope import Options, open_scope
from auditor.cli import options
from auditor.cli.output import emit, emit_json, terminal
from auditor.project.errors import AuditError
from auditor.providers.registry import open_library
from auditor.repair.enforce.planning import plan
from auditor.repair.writing import write_files
from auditor.reports import enforcement


def command(
    path: Annotated[str, typer.Argument(metavar="[PATH]", help="The project's folder.")] = ".",
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Print the diff; write nothing.")] = False,
    check: Annotated[
        bool, typer.Option("--check", help="Write nothing; exit 1 if the files lag behind the policy.")
    ] = False,
    sandbox: Annotated[
        bool | None,
        typer.Option(
            "--agent-sandbox/--no-agent-sandbox",
            help="Turn on each agent's sandbox for every rule, not just those of depth opaque. Later runs remember it.",
            show_default=False,
        ),
    ] = None,
    target: options.Targets = None,
    policy: options.PolicyName = None,
    output_format: options.Format = options.PlainFormat.TEXT,
    output: options.Output = None,
    catalog: options.CatalogFolders = None,
) -> None:
    """Turn the policy's `protect` into controls for each agent: native rules, and one guard for the rest.

    What is already in the agents' files stays. `audit leaks` then proves the result.

    Exit codes: 0 done, 1 --check found files that lag, 2 refused and nothing written, 3 no agent found.
    """
    if not Path(path).is_dir():
        raise AuditError(f"{path}: audit enforce needs the project's folder")
    scope = open_scope(path, Options(open_library(catalog or ()), target or (), policy))
    planned = plan(scope, sandbox=sandbox)
    mode: enforcement.Mode = "dry-run" if dry_run else "check" if check else "write"
    if mode == "write":
        write_files(scope.project.root, planned.files)
    if output_format is options.PlainFormat.JSON:
        emit_json(enforcement.document(planned, mode), output)
    else:
        emit(enforcement.text(planned, mode, terminal(output)), output)
    raise typer.Exit(3 if planned.rules and not planned.agents else int(check and bool(planned.files)))
