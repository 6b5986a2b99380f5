"""The public functions. The command line is built on these."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from os import fspath
from pathlib import Path

from auditor.auditing.engine import audit_scope, preview_owners
from auditor.auditing.fleet import in_parallel, projects_below
from auditor.auditing.results import ProjectReport, Report
from auditor.auditing.scope import Options, PathName, open_scope
from auditor.auditing.tracing import Trace, trace_scope
from auditor.project.errors import AuditError, explain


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
        receipt=None if receipt is None else fspath(receipt),
        today=today or date.today(),
    )
    preview_owners(options)
    names = [fspath(path) for path in paths] or ["."]
    if recursive:
        names = [found for name in names for found in projects_below(name, options.library, base)]
    if len(names) == 1 and not recursive:
        return Report((_audit_one(names[0], options),), options.today)
    names = list(dict.fromkeys(names))
    reports = in_parallel(partial(_audit_or_explain, options=options), names, jobs)
    return Report(tuple(report for _, report in zip(progress(names), reports, strict=True)), options.today)


def trace(
    tool: str,
    path: PathName = ".",
    *,
    targets: Sequence[str] = (),
    policy: PathName | None = None,
    catalogs: Sequence[PathName] = (),
    user: bool = False,
) -> list[Trace]:
    """One tool's way to a guard, for each agent. Empty where no agent is configured or named."""
    return trace_scope(open_scope(Path(path), Options.of(targets, policy, catalogs, user)), tool)


def _audit_or_explain(path: str, options: Options) -> ProjectReport:
    try:
        return _audit_one(path, options)
    except Exception as error:
        return ProjectReport(path, root=path, error=explain(error))


def _audit_one(path: str, options: Options) -> ProjectReport:
    scope = open_scope(path, options)
    if options.base is None:
        report = audit_scope(scope)
    else:
        from auditor.auditing.pull_request import compare

        report = compare(scope, options)
    if options.receipt is not None:
        from auditor.auditing import receipts

        report = receipts.apply(Path(options.receipt), scope.project, report)
    return report
