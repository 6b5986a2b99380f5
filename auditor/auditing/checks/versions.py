"""The version in use against what the catalog knows, and against its dates."""

from collections.abc import Iterator

from auditor.auditing.checks.context import Audited
from auditor.catalog.model import Catalog
from auditor.findings.model import Finding
from auditor.project.source import Location

NOTICE_DAYS = 30


def check(audited: Audited) -> Iterator[Finding]:
    catalog = audited.catalog
    where = audited.pins[0].at if audited.pins else None
    if not catalog.unverified:
        yield from _shutdown(audited, where)
    elif audited.version_source == "preview":
        yield nothing_compared(catalog)
    else:
        yield Finding(
            "unverified-version",
            f"{_name(catalog)} is newer than the catalog, so it is judged by the facts of {catalog.release.version}",
            "Upgrade hook-audit, or describe the release in your own catalog and pass --catalog.",
            where,
            subject=catalog.version,
        )


def nothing_compared(catalog: Catalog) -> Finding:
    """The error for a preview of a release that is newer than the catalog."""
    return Finding(
        "unverified-version",
        f"no catalog knows {_name(catalog)}, so this preview cannot show what changed after {catalog.release.version}",
        "Upgrade hook-audit, or describe the release in your own catalog and pass --catalog.",
        level="error",
        subject=catalog.version,
    )


def _shutdown(audited: Audited, where: Location | None) -> Iterator[Finding]:
    catalog = audited.catalog
    release = catalog.release
    if release.shutdown is None:
        return
    days = (release.shutdown - audited.today).days
    if days > NOTICE_DAYS:
        return
    if days > 0:
        rule = "version-retiring"
        when = f"may be shut down from {release.shutdown}, in {days} {'day' if days == 1 else 'days'}"
    else:
        rule = "version-retired"
        when = f"has reached its announced earliest shutdown date, {release.shutdown}"
    fix = "Move to a newer version."
    if release.successor:
        fix = f"Check with `audit --preview {release.successor}`, then move to {release.successor}."
    yield Finding(rule, f"{_name(catalog)} {when}", fix, where, subject=catalog.version, evidence=release.evidence)


def _name(catalog: Catalog) -> str:
    return f"{catalog.provider} {catalog.version}"
