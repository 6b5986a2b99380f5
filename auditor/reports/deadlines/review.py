"""What every format of `audit deadlines` says: the order of the deadlines, and their sum."""

from collections.abc import Sequence
from datetime import date

from auditor.auditing.results import Deadline, Report
from auditor.reports import wording
from auditor.reports.terminal import plural


def by_urgency(report: Report) -> list[Deadline]:
    """The nearest date first. On one date: not ready, then ready, and those that are pinned before the others."""
    deadlines = [deadline for project in report.projects for deadline in project.deadlines]
    return sorted(deadlines, key=lambda due: (due.date or date.max, due.ready is True, not due.in_use))


def summary(deadlines: Sequence[Deadline]) -> str:
    used = [deadline for deadline in deadlines if deadline.in_use]
    dated = [deadline for deadline in used if deadline.date]
    unpinned = {(deadline.project, deadline.provider) for deadline in deadlines if not deadline.in_use}
    details = wording.counted(
        {
            "on or past the date": sum(deadline.is_due for deadline in dated),
            "not ready for the successor": sum(not deadline.ready for deadline in dated),
        }
    )
    parts = []
    if used:
        in_use = f"{plural(len(used), 'version')} in use"
        parts.append(f"{in_use}: {details}" if details else in_use)
    if unpinned:
        parts.append(f"{plural(len(unpinned), 'agent')} of unknown version")
    return "; ".join(parts) or wording.NOT_CONFIGURED
