"""The version in use against what the catalog knows, and against its dates."""

import shlex
from collections.abc import Iterator, Sequence
from datetime import date

from auditor.auditing.checks.context import Audited
from auditor.auditing.results import VersionSource
from auditor.catalog.library import LATEST
from auditor.catalog.model import Catalog
from auditor.findings.model import Finding
from auditor.policy.model import Policy
from auditor.project.source import Location

NOTICE_DAYS = 30  # before a shutdown
STALE_NOTE_DAYS, STALE_WARNING_DAYS = 30, 180  # after the newest release was checked
_OWN_CATALOG = "Upgrade hook-audit, or describe the release in your own catalog and pass --catalog."


def check(audited: Audited) -> Iterator[Finding]:
    catalog = audited.catalog
    where = audited.pins[0].at if audited.pins else None
    if not catalog.unverified:
        yield from _shutdown(audited, where)
    elif audited.version_source != "preview":
        yield Finding(
            "unverified-version",
            f"{_name(catalog)} is newer than the catalog, so it is judged by the facts of {catalog.release.version}",
            _OWN_CATALOG,
            where,
            subject=catalog.version,
        )
    if is_unpinned(catalog.provider, audited.version_source, audited.policy) and audited.table.setup.files:
        yield from _stale(catalog, audited.today)


def is_unpinned(provider: str, source: VersionSource, policy: Policy) -> bool:
    """Whether the project runs whatever release is the newest."""
    if source == "policy":
        return [version.strip().lower() for version in policy.targets[provider]] == [LATEST]
    return source == "newest"


def nothing_compared(catalog: Catalog, arguments: Sequence[str] = ()) -> Finding:
    """The error for a preview of a release that is newer than the catalog. `arguments` are the audit's other ones."""
    fix = _OWN_CATALOG
    if package := catalog.behaviour.npm_package:
        folder = f"~/.cache/hook-audit/{catalog.provider}-{catalog.version}"
        install = f"npm install --ignore-scripts --prefix {folder} {package}@{catalog.version}"
        audit = shlex.join(["audit", *arguments, "--preview", f"{catalog.provider}@{catalog.version}"])
        fix = f"Ask the release itself: `{install}`, then `{audit} --agent {folder}`."
    return Finding(
        "unverified-version",
        f"no catalog knows {_name(catalog)}, so this preview cannot show what changed after {catalog.release.version}",
        fix,
        level="error",
        subject=catalog.version,
    )


def _stale(catalog: Catalog, today: date) -> Iterator[Finding]:
    checked = catalog.release.checked
    days = (today - checked).days
    if days <= STALE_NOTE_DAYS:
        return
    fix = "Upgrade hook-audit, or pin the version under `targets` in the policy."
    if catalog.behaviour.npm_package:
        fix += f" To check the installed release: `audit --preview {catalog.provider}@latest --agent PATH`."
    yield Finding(
        "stale-catalog",
        f"no version of {catalog.provider} is pinned, and the newest facts about it are {days} days old "
        f"({catalog.version}, checked on {checked})",
        fix,
        level="warning" if days > STALE_WARNING_DAYS else None,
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
