"""The public functions. The command line is built on these."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from os import fspath
from pathlib import Path
from typing import TYPE_CHECKING

from auditor.auditing.discovery import STDIN
from auditor.auditing.engine import preview_owners
from auditor.auditing.fleet import Fleet, each_once, find_fleet
from auditor.auditing.projects import audit_in_fleet, audit_project
from auditor.auditing.protected import WrittenGuard
from auditor.auditing.results import Report
from auditor.auditing.scope import Options, PathName, Scope, open_scope
from auditor.auditing.workers import in_parallel
from auditor.policy.loading import require_central
from auditor.project.errors import AuditError
from auditor.providers.guard_command import GUARD_FOLDER

if TYPE_CHECKING:
    from auditor.auditing.tracing import Trace


def audit(
    *paths: PathName,
    targets: Sequence[str] = (),
    policy: PathName | None = None,
    preview: str | None = None,
    base: str | None = None,
    receipt: PathName | None = None,
    today: date | None = None,
    catalogs: Sequence[PathName] = (),
    user: bool = False,
    recursive: bool = False,
    jobs: int = 1,
    progress: Callable[[Sequence[str]], Iterable[str]] = iter,
    managed: PathName | None = None,
) -> Report:
    """Audit projects or config files, by default the working directory. Runs nothing of theirs.

    Raises AuditError for a bad option, policy or catalog. Of several projects, one that cannot be audited has
    `error` set instead. `jobs` above 1 shares a large fleet between processes. `progress` may wrap the list of
    projects, as `tqdm` does.
    """
    if preview is not None and base is not None:
        raise AuditError("--preview and --base each compare with something else: use one at a time")
    options = replace(
        Options.of(targets, policy, catalogs, user),
        preview=preview,
        base=base,
        managed=managed,
        receipt=None if receipt is None else fspath(receipt),
        today=today or date.today(),
    )
    preview_owners(options)
    names = [fspath(path) for path in paths] or ["."]
    if len(names) == 1 and not recursive:
        fix_arguments = None if names[0] == STDIN else options.arguments(names[0])
        return Report((audit_project(names[0], options, _written_guard),), options.today, fix_arguments)
    require_central(options.policy)
    fleet = find_fleet(names, options.library, base) if recursive else Fleet(names, {}, set())
    names = list(dict.fromkeys(fleet.paths))
    audit_one = partial(audit_in_fleet, options=options, unreadable=fleet.unreadable, read_guard=_written_guard)
    audited = in_parallel(audit_one, names, jobs)
    reports = [report for _, report in zip(progress(names), audited, strict=True)]
    return Report(tuple(each_once(reports, fleet.incidental)), options.today)


def _written_guard(scope: Scope) -> WrittenGuard | None:
    if GUARD_FOLDER not in scope.project.top_names:
        return None
    from auditor.repair.enforce.standing import written_guard

    return written_guard(scope)


def trace(
    tool: str,
    path: PathName = ".",
    *,
    targets: Sequence[str] = (),
    policy: PathName | None = None,
    catalogs: Sequence[PathName] = (),
    user: bool = False,
) -> list["Trace"]:
    """One tool's way to a guard, for each agent. Empty where no agent is configured or named."""
    from auditor.auditing.tracing import trace_scope

    return trace_scope(open_scope(Path(path), Options.of(targets, policy, catalogs, user)), tool)
