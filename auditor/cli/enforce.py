"""`audit enforce`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from auditor.auditing.scope import Options
from auditor.cli import options
from auditor.cli.output import emit, emit_json, require_writable, terminal
from auditor.project.errors import AuditError
from auditor.project.view import Checkout
from auditor.providers.registry import open_library
from auditor.repair.enforce.layers import Layer
from auditor.repair.enforce.planning import plan
from auditor.repair.enforce.results import Request
from auditor.repair.writing import write_in_order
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
    drop: Annotated[
        list[str] | None,
        typer.Option("--drop", metavar="PROVIDER", help="Take this agent's controls out, until --target names it."),
    ] = None,
    policy: options.PolicyName = None,
    drop_central: Annotated[
        bool, typer.Option("--drop-central", help="Remove the rules that earlier runs got from --policy.")
    ] = False,
    remove: Annotated[bool, typer.Option("--remove", help="Take back all that was written.")] = False,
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
    request = Request(sandbox, drop or (), drop_central, remove)
    layer = Layer("project", Checkout(Path(path)))
    planned = plan(layer, Options(open_library(catalog or ()), target or (), policy), request)
    mode = _mode(dry_run, check)
    require_writable(output)
    if mode == "write":
        write_in_order(
            layer.project.root, {file: change.before for file, change in planned.files.items()}, planned.steps
        )
    if output_format is options.PlainFormat.JSON:
        emit_json(enforcement.document(planned, mode), output)
    else:
        again = shlex.join(["audit", "enforce", *_arguments(path, policy, target or [], request)])
        emit(enforcement.text(planned, mode, again, terminal(output)), output)
    if planned.lacks_agent:
        raise typer.Exit(3)
    raise typer.Exit(1 if check and planned.files else 0)


def _mode(dry_run: bool, check: bool) -> enforcement.Mode:
    if dry_run:
        return "dry-run"
    return "check" if check else "write"


def _arguments(path: str, policy: str | None, targets: list[str], request: Request) -> list[str]:
    """Those that make a run write what this one only shows."""
    words = [] if path == "." else [path]
    for option, values in (("--policy", [policy] if policy else []), ("--target", targets), ("--drop", request.drop)):
        words += [word for value in values for word in (option, value)]
    flags = {
        "--agent-sandbox": request.sandbox is True,
        "--no-agent-sandbox": request.sandbox is False,
        "--drop-central": request.drop_central,
        "--remove": request.remove,
    }
    return [*words, *(flag for flag, is_given in flags.items() if is_given)]
