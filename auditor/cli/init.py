"""`audit init`."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from auditor.auditing.discovery import open_path
from auditor.auditing.scope import Options, scope_of
from auditor.cli import options
from auditor.cli.output import emit, terminal
from auditor.policy.model import POLICY_FILE
from auditor.project.errors import AuditError
from auditor.project.source import Source
from auditor.providers.registry import open_library
from auditor.reports.policy_template import template


def command(
    path: options.ProjectPath = ".",
    target: options.Targets = None,
    force: Annotated[bool, typer.Option("--force", help="Replace an existing policy.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Print the policy; write nothing.")] = False,
    output: options.Output = None,
    catalog: options.CatalogFolders = None,
) -> None:
    """Write a commented hook-policy.yaml that requires what the project already does.

    Exits 3, and writes nothing, where there is no agent configuration and no --target.
    """
    chosen = Options(open_library(catalog or ()), target or ())
    project, only = open_path(path, chosen.library, list(chosen.named_targets()), user=False)
    blank = {project.resolve(POLICY_FILE) or POLICY_FILE: Source(POLICY_FILE, "")}
    scope = scope_of(path, project.with_files(blank), chosen, only)
    if not scope.agents:
        print("No agent configuration found. To start without one, add --target AGENT.", file=sys.stderr)
        raise typer.Exit(3)
    lines = list(template(scope, [table for agent in scope.agents for table in scope.tables(agent)]))
    if dry_run:
        emit(lines)
        return
    file = output or Path(project.root, POLICY_FILE)
    if os.path.lexists(file) and not force:
        raise AuditError(f"{file} already exists. --dry-run shows a new one, and --force replaces it.")
    if output is None and file.is_symlink():
        raise AuditError(f"{file} is a link; remove it first")
    emit(lines, file)
    emit(terminal().wrap(f"Wrote {file}. Read it, switch on what you want to require, and run `audit`."))
