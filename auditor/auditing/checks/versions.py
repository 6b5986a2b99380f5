"""The version in use against the catalog's dates."""

from collections.abc import Iterator

from auditor.auditing.checks.context import Audited
from auditor.findings.model import Finding

NOTICE_DAYS = 30


def check(audited: Audited) -> Iterator[Finding]:
    catalog, release = audited.catalog, audited.catalog.release
    name, where = f"{catalog.provider} {catalog.version}", audited.pins[0].at if audited.pins else None
    if catalog.unverified:
        yield Finding(
            "unverified-version",
            f"{name} is newer than the catalog, so it is judged by the facts of {release.version}",
            "Upgrade hook-audit, or describe the release in your own catalog and pass --catalog.",
            where,
            subject=catalog.version,
        )
    elif release.shutdown and (days := (release.shutdown - audited.today).days) <= NOTICE_DAYS:
        if days > 0:
            rule, when = (
                "version-retiring",
                f"may be shut down from {release.shutdown}, in {days} day{'s' * (days > 1)}",
            )
        else:
            rule, when = "version-retired", f"has reached its announced earliest shutdown date, {release.shutdown}"
        successor = release.successor
        fix = (
            f"Check with `audit --preview {successor}`, then move to {successor}."
            if successor
            else "Move to a newer version."
        )
        yield Finding(rule, f"{name} {when}", fix, where, subject=catalog.version, evidence=release.evidence)
