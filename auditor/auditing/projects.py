"""One project's report, from its path."""

from collections.abc import Mapping
from pathlib import Path

from auditor.auditing.engine import audit_scope
from auditor.auditing.results import ProjectReport
from auditor.auditing.scope import Options, open_scope
from auditor.project.errors import explain


def audit_in_fleet(path: str, options: Options, unreadable: Mapping[str, str]) -> ProjectReport:
    if path in unreadable:
        return ProjectReport(path, root=path, error=unreadable[path])
    try:
        return audit_project(path, options)
    except Exception as error:
        return ProjectReport(path, root=path, error=explain(error))


def audit_project(path: str, options: Options) -> ProjectReport:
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
