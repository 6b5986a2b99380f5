"""One project's report, from its path."""

import gc
from collections.abc import Mapping
from dataclasses import replace

from auditor.auditing.compliance import failed_for_lack_of_hooks, requirements
from auditor.auditing.engine import audit_scope
from auditor.auditing.protected import GuardReader, with_rules
from auditor.auditing.provenance import files_of, provenance
from auditor.auditing.results import ProjectReport
from auditor.auditing.scope import Options, open_scope
from auditor.project.errors import explain


def audit_in_fleet(
    path: str, options: Options, unreadable: Mapping[str, str], read_guard: GuardReader | None = None
) -> ProjectReport:
    if path in unreadable:
        return ProjectReport(path, root=path, error=unreadable[path])
    try:
        return audit_project(path, options, read_guard, in_fleet=True)
    except Exception as error:
        return ProjectReport(path, root=path, error=explain(error))
    finally:
        # Reading a guard leaves cycles. They are freed five times as fast now, while the processor has them cached.
        gc.collect(generation=1)


def audit_project(
    path: str, options: Options, read_guard: GuardReader | None = None, *, in_fleet: bool = False
) -> ProjectReport:
    """Without `read_guard`, the rules under `protect` are left out."""
    scope = open_scope(path, options)
    if options.base is None:
        report = audit_scope(scope)
    else:
        from auditor.auditing.pull_request import compare

        report = compare(scope, options)
    if options.receipt is not None:
        from auditor.auditing.receipts import Receipt

        report = Receipt(options.receipt, scope.project, options.base).applied_to(report)
    if in_fleet:
        report = failed_for_lack_of_hooks(report, scope.policy, options.today)
    if read_guard and scope.policy.protect:
        # A comparison fails only on what got worse, and a lone project's own policy may be a first suggestion.
        required = options.base is None and (in_fleet or options.policy is not None)
        report = with_rules(report, scope, read_guard(scope), required)
    made_from = provenance(scope, files_of(report.targets))
    return replace(report, requirements=requirements(report, scope.policy), provenance=made_from)
