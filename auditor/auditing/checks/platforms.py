"""Run checks on each of the policy's platforms, name the platform in their findings, and fit the advice to it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from auditor.auditing.checks.context import Audited
from auditor.auditing.coverage.platforms import falling_short
from auditor.catalog.platforms import titles
from auditor.findings.model import Finding

Check = Callable[[Audited], Iterable[Finding]]


def on_each_platform(check: Check, audited: Audited) -> Iterator[Finding]:
    """For a check of how hooks start and answer. What it finds on several platforms is reported once."""
    if not audited.table.platforms:
        yield from check(audited)
        return
    found: dict[object, tuple[Finding, list[str]]] = {}
    for platform, table in audited.table.platforms.items():
        for finding in check(audited._replace(table=table)):
            key = (finding.rule, finding.at, finding.subject, finding.message)
            first, platforms = found.get(key, (finding, []))
            tools = tuple(dict.fromkeys(first.tools + finding.tools))
            own_fix = "" if finding.fix in first.fix else f" On {titles([platform])}: {finding.fix}"
            found[key] = (
                replace(first, tools=tools, fix=first.fix + own_fix),
                list(dict.fromkeys([*platforms, platform])),
            )
    taken = set()
    for finding, platforms in found.values():
        if finding.fingerprint in taken:
            finding = replace(finding, subject=f"{finding.subject} on {titles(platforms)}")
        taken.add(finding.fingerprint)
        yield _named(finding, platforms, audited)


def on_worst_platform(check: Check, audited: Audited) -> Iterator[Finding]:
    """For a check of the joined table."""
    for finding in check(audited):
        yield _named(finding, falling_short(audited.table, finding.tools), audited)


def _named(finding: Finding, platforms: Sequence[str], audited: Audited) -> Finding:
    holds_everywhere = "linux" in platforms and len(platforms) == len(audited.table.platforms)
    if holds_everywhere or not platforms or finding.rule == "guard-writable":  # which is about the files
        return finding
    return replace(finding, message=f"on {titles(platforms)}, {finding.message}")
