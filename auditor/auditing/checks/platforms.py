"""Run checks on each of the policy's platforms, name the platform in their findings, and fit the advice to it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from auditor.auditing.checks.context import Audited
from auditor.auditing.coverage.platforms import falling_short
from auditor.catalog.platforms import titles
from auditor.findings.model import Finding

Check = Callable[[Audited], Iterable[Finding]]


def on_each_platform(check: Check, audited: Audited) -> Iterator[Finding]:
    """Run a check of how hooks start and answer. What it finds on several platforms is reported once."""
    if not audited.table.platforms:
        yield from check(audited)
        return
    alike: dict[object, list[tuple[str, Finding]]] = defaultdict(list)
    for platform, table in audited.table.platforms.items():
        for finding in check(audited._replace(table=table)):
            alike[finding.rule, finding.at, finding.subject, finding.message].append((platform, finding))

    fingerprints = set()
    for occurrences in alike.values():
        finding = _merged(occurrences)
        platforms = list(dict.fromkeys(platform for platform, _ in occurrences))
        if finding.fingerprint in fingerprints:
            finding = replace(finding, subject=f"{finding.subject} on {titles(platforms)}")
        fingerprints.add(finding.fingerprint)
        yield _with_platforms_named(finding, platforms, audited)


def on_worst_platform(check: Check, audited: Audited) -> Iterator[Finding]:
    """Run a check once, on the table that holds each tool's worst coverage among the platforms."""
    for finding in check(audited):
        yield _with_platforms_named(finding, falling_short(audited.table, finding.tools), audited)


def _merged(occurrences: Sequence[tuple[str, Finding]]) -> Finding:
    """The first platform's finding, with the tools of all of them and any advice that differs."""
    _, first = occurrences[0]
    fix = first.fix
    tools: list[str] = []
    for platform, finding in occurrences:
        tools += finding.tools
        if finding.fix not in fix:
            fix += f" On {titles([platform])}: {finding.fix}"
    return replace(first, tools=tuple(dict.fromkeys(tools)), fix=fix)


def _with_platforms_named(finding: Finding, platforms: Sequence[str], audited: Audited) -> Finding:
    """Start the message with "on Windows, ", unless the platform makes no difference."""
    holds_everywhere = "linux" in platforms and len(platforms) == len(audited.table.platforms)
    is_about_the_files = finding.rule == "guard-writable"
    if holds_everywhere or is_about_the_files or not platforms:
        return finding
    where = f"on {titles(platforms)}, "
    premise = where + finding.premise if finding.premise else ""
    return replace(finding, message=where + finding.message, premise=premise)
