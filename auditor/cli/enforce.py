"""`audit enforce`."""

import shlex
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from auditor.auditing.scope import Options, open_scope
from auditor.cli import options
from auditor.cli.output import emit, emit_json, require_writable, terminal
from auditor.project.errors import AuditError
from auditor.providers.registry import open_library
from auditor.repair.enforce.fleet import Member, enforce_each
from auditor.repair.enforce.layers import project_layer, refuse_folder_of_clones, user_layer
from auditor.repair.enforce.planning import plan
from auditor.repair.enforce.results import Plan, Request
from auditor.repair.enforce.staging import plan_stage
from auditor.reports.enforce import json_report
from auditor.reports.enforce.content import Mode
from auditor.reports.enforce.fleet_text import fleet_text
from auditor.reports.enforce.text import text

# The parameters that change what is shown, and not what would be written.
_ONLY_SHOWN = ("dry_run", "check", "output_format", "output")


class _Report(NamedTuple):
    mode: Mode
    again: str  # the command that writes what this run only shows
    as_json: bool
    output: Path | None


def command(
    context: typer.Context,
    paths: Annotated[list[str] | None, typer.Argument(metavar="[PATH...]", help="Project folders.")] = None,
    recursive: options.Recursive = False,
    user: Annotated[
        bool, typer.Option("--user", help="Write into your own agent settings, for every project on this machine.")
    ] = False,
    managed: Annotated[
        Path | None, typer.Option("--managed", metavar="DIR", help="Write a tree for an administrator to install.")
    ] = None,
    policy: options.PolicyName = None,
    target: options.Targets = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Print the diff; write nothing.")] = False,
    check: Annotated[
        bool, typer.Option("--check", help="Write nothing; exit 1 if the files lag behind the policy.")
    ] = False,
    drop: Annotated[
        list[str] | None,
        typer.Option("--drop", metavar="PROVIDER", help="Take this agent's controls out, until --target names it."),
    ] = None,
    drop_central: Annotated[
        bool, typer.Option("--drop-central", help="Remove the rules that earlier runs got from --policy.")
    ] = False,
    remove: Annotated[bool, typer.Option("--remove", help="Take back all that was written.")] = False,
    sandbox: Annotated[
        bool | None,
        typer.Option(
            "--agent-sandbox/--no-agent-sandbox",
            help="Turn on each agent's sandbox for every rule, not just those of depth opaque. Later runs remember it.",
            show_default=False,
        ),
    ] = None,
    managed_only: Annotated[
        bool | None,
        typer.Option(
            "--managed-only/--no-managed-only",
            help="With --managed, also switch off the hooks of projects and users. Later runs remember it.",
            show_default=False,
        ),
    ] = None,
    python: Annotated[
        list[str] | None,
        typer.Option("--python", metavar="SYSTEM=PATH", help="With --managed, the Python of that system. Repeatable."),
    ] = None,
    output_format: options.Format = options.PlainFormat.TEXT,
    output: options.Output = None,
    catalog: options.CatalogFolders = None,
) -> None:
    """Turn the policy's `protect` into controls for each agent: native rules, and one guard for the rest.

    What is already in the agents' files stays. `audit leaks` then proves the result.

    Exit codes: 0 done, 1 --check found files that lag, 2 refused and nothing written, 3 no agent found.
    """
    paths = paths or ["."]
    chosen = Options(open_library(catalog or ()), target or (), policy)
    request = Request(sandbox, managed_only, drop or (), drop_central, remove)
    is_fleet = recursive or len(paths) > 1
    if [is_fleet, user, managed is not None].count(True) > 1:
        raise AuditError("--user, --managed and several projects each write somewhere else: use one at a time")
    if managed is None and (python or managed_only is not None):
        raise AuditError("--python and --managed-only go with --managed")
    if sandbox is not None and (user or managed):
        raise AuditError("--agent-sandbox is for a project: on a whole machine it would change everyone's work")
    report = _Report(_mode(dry_run, check), _to_write(context), output_format is options.PlainFormat.JSON, output)
    require_writable(output)

    if is_fleet:
        members = list(enforce_each(paths, chosen, request, recursive=recursive, write=report.mode == "write"))
        _report_fleet(members, report)
        plans = [member.plan for member in members if member.plan]
        raise typer.Exit(2 if any(member.error for member in members) else _exit_code(plans, check))
    if managed:
        plans = plan_stage(managed.expanduser(), chosen, request, python or ())
    elif user:
        plans = [plan(user_layer(), chosen, replace(request, in_use=[] if remove else _agents_at(paths[0], chosen)))]
    else:
        layer = project_layer(paths[0])
        refuse_folder_of_clones(layer)
        plans = [plan(layer, chosen, request)]
    _carry_out(plans, report)
    raise typer.Exit(_exit_code(plans, check))


def _mode(dry_run: bool, check: bool) -> Mode:
    if dry_run:
        return "dry-run"
    return "check" if check else "write"


def _agents_at(path: str, chosen: Options) -> list[str]:
    return [agent.provider.name for agent in open_scope(path, chosen).agents]


def _carry_out(plans: Sequence[Plan], report: _Report) -> None:
    if report.mode == "write":
        for planned in plans:
            planned.carry_out()
    if report.as_json:
        emit_json(json_report.document(plans, report.mode), report.output)
    else:
        emit(text(plans, report.mode, report.again, terminal(report.output)), report.output)


def _report_fleet(members: Sequence[Member], report: _Report) -> None:
    if report.as_json:
        emit_json(json_report.fleet_document(members, report.mode), report.output)
    else:
        emit(fleet_text(members, report.mode, report.again, terminal(report.output)), report.output)


def _exit_code(plans: Sequence[Plan], check: bool) -> int:
    if check and any(planned.files for planned in plans):
        return 1
    return 3 if not plans or any(planned.lacks_agent for planned in plans) else 0


def _to_write(context: typer.Context) -> str:
    return shlex.join(["audit", "enforce", *_arguments(context)])


def _arguments(context: typer.Context) -> Iterator[str]:
    for parameter in context.command.params:
        value = context.params[str(parameter.name)]
        if value is None or parameter.name in _ONLY_SHOWN:
            continue
        if isinstance(value, bool):
            yield from parameter.opts if value else parameter.secondary_opts
            continue
        option = [] if parameter.name == "paths" else parameter.opts
        items = value if isinstance(value, list | tuple) else [value]
        for item in items:
            yield from [*option, str(item)]
