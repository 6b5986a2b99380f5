"""`auditor.leaks()`."""

import math
import os
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from auditor.auditing.discovery import STDIN
from auditor.auditing.engine import preview_owners
from auditor.auditing.fleet import Fleet, find_fleet
from auditor.auditing.members import project_paths
from auditor.auditing.scope import Options, PathName, open_scope
from auditor.catalog.routes import ACTION_KINDS, DEPTHS, Depth
from auditor.policy.protection import Action
from auditor.project import limits
from auditor.project.errors import AuditError, explain, unknown
from auditor.project.processors import usable_processors
from auditor.runtime.leaks.model import LeakReport, ProjectLeaks
from auditor.runtime.leaks.proving import Settings, prove
from auditor.runtime.leaks.trials import Pace, Progress
from auditor.runtime.probe import several
from auditor.runtime.sandbox import SandboxUnavailable

_MOST_JOBS = 8


def leaks(
    *paths: PathName,
    write: Sequence[str] = (),
    read: Sequence[str] = (),
    run: Sequence[str] = (),
    depth: Depth | None = None,
    base: str | None = None,
    preview: str | None = None,
    targets: Sequence[str] = (),
    policy: PathName | None = None,
    catalogs: Sequence[PathName] = (),
    user: bool = False,
    today: date | None = None,
    sandbox: bool = True,
    jobs: int | None = None,
    max_wait: float = limits.LEAKS_HOOK_SECONDS,
    progress: Progress = iter,
    recursive: bool = False,
    linux_only: bool = False,
    managed: PathName | None = None,
) -> LeakReport:
    """Try every route to each forbidden action on the projects' hooks, which run in a sandbox.

    `write`, `read` and `run` stand in for the policy's `protect`. With neither, the rules are inferred. Raises
    AuditError for a bad option or policy, and where there is no sandbox. Of several projects, one that cannot be tried
    has `error` set instead. `progress` may wrap each batch of calls, as `tqdm` does. `linux_only` leaves the
    policy's other `platforms` out.
    """
    names = list(dict.fromkeys(os.fspath(path) for path in paths)) or ["."]
    _check_usage(names, depth, base, preview, max_wait)
    actions = [
        Action(kind, text.strip()).checked()
        for kind, texts in zip(ACTION_KINDS, (write, read, run), strict=True)
        for text in several(texts)
    ]
    options = replace(Options.of(targets, policy, catalogs, user), managed=managed)
    options = replace(options, base=base, preview=preview, today=today or options.today, linux_only=linux_only)
    preview_owners(options)
    probe_options = [word for folder in catalogs for word in ("--catalog", os.fspath(folder))]
    if user:
        probe_options.append("--user")
    if managed is not None:
        probe_options += ["--managed", os.fspath(managed)]
    if not sandbox:
        probe_options.append("--no-sandbox")
    pace = Pace(jobs or min(usable_processors(), _MOST_JOBS), max_wait, progress)
    settings = Settings(actions, depth, sandbox, pace, probe_options)

    fleet = find_fleet(names, options.library, base) if recursive else Fleet(names, {}, set())
    projects = []
    for name in project_paths(fleet, options):
        try:
            if name in fleet.unreadable:
                raise AuditError(fleet.unreadable[name])
            projects.append(prove(open_scope(name, options), settings))
        except Exception as error:
            if (len(names) == 1 and not recursive) or isinstance(error, SandboxUnavailable):
                raise
            projects.append(ProjectLeaks(name, name, error=explain(error)))
    return LeakReport(tuple(projects), sandbox, base is not None or preview is not None)


def _check_usage(
    names: Sequence[str], depth: Depth | None, base: str | None, preview: str | None, max_wait: float
) -> None:
    if preview is not None and base is not None:
        raise AuditError("--preview and --base each compare with something else: use one at a time")
    if depth not in (None, *DEPTHS):
        raise AuditError(unknown("depth", str(depth), DEPTHS))
    if not (max_wait > 0 and math.isfinite(max_wait)):
        raise AuditError(f"--max-wait must be more than 0 seconds, not {max_wait:g}")
    if STDIN in names:
        raise AuditError("leaks runs a project's hooks, so it needs a folder or a file, not standard input")
