"""Give findings the policy's levels, and set aside the ones that it waives."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from auditor.findings.model import Finding, Waived
from auditor.policy.dead_rules import dead_rule_findings
from auditor.policy.model import Policy, Waiver
from auditor.project.errors import nearest
from auditor.project.source import Location

# Raised only with some options, such as --base, so a plain audit cannot tell that a waiver for them is unused.
_OCCASIONAL_RULES = ("coverage-lost", "guard-unread", "policy-weakened", "rule-not-enforced")
# An unmet requirement makes these findings about the same tools redundant.
_IMPLIED_RULES = ("uncovered-tool", "shell-bypass", "unhookable-tool", "fail-open")


def apply_policy(policy: Policy, findings: Sequence[Finding], today: date) -> tuple[list[Finding], list[Waived]]:
    """The findings that stand, those about the policy itself among them, and the waived ones."""
    findings = [*findings, *policy.ignored, *dead_rule_findings(policy)]
    standing, waived = sift(policy, [*findings, *_about_waivers(policy, findings, today)], today)
    unmet = [finding for finding in standing if finding.rule == "requirement-unmet" and finding.severity == "error"]
    return [finding for finding in standing if not _implied(finding, unmet, policy)], waived


def sift(policy: Policy, findings: Sequence[Finding], today: date) -> tuple[list[Finding], list[Waived]]:
    """Levels and waivers alone."""
    in_force = [waiver for waiver in policy.waivers if not waiver.expired(today)]
    standing: list[Finding] = []
    waived: list[Waived] = []
    for raised in findings:
        levelled = _levelled(raised, policy)
        if levelled is None:
            continue
        rest, waived_parts = _less_waivers(levelled, in_force)
        waived += waived_parts
        if rest:
            standing.append(rest)
    return standing, waived


def _less_waivers(finding: Finding, waivers: Sequence[Waiver]) -> tuple[Finding | None, list[Waived]]:
    """What still stands of a finding, and the parts of it that are waived."""
    rest = finding
    waived = []
    for waiver in waivers:
        part = _waived_part(waiver, rest)
        if part is None:
            continue
        waived.append(Waived(part, waiver.reason, waiver.until))
        tools_left = tuple(tool for tool in rest.tools if tool not in part.tools)
        if not tools_left:
            return None, waived
        rest = replace(rest, tools=tools_left)
    if waived:
        gone = ", ".join(tool for tool in finding.tools if tool not in rest.tools)
        rest = replace(rest, message=f"{rest.message} (waived: {gone})")
    return rest, waived


def _levelled(finding: Finding, policy: Policy) -> Finding | None:
    if finding.rule == "unverified-version" and finding.severity == "error":
        return finding  # a preview that compared nothing must not pass because the everyday warning is turned down
    level = policy.levels.get(finding.rule, finding.severity)
    if level == "off":
        return None
    if level == "error" and finding.evidence and finding.evidence.kind == "disputed":
        level = "warning"
    return finding if level == finding.severity else replace(finding, level=level)


def _waived_part(waiver: Waiver, finding: Finding) -> Finding | None:
    """The finding, cut down to the tools that the waiver is for."""
    if waiver.rule != finding.rule and not _excepts(waiver, finding):
        return None
    if waiver.provider not in (None, finding.provider) or waiver.file not in (None, finding.file):
        return None
    if waiver.tool is None:
        return finding
    tools = tuple(tool for tool in finding.tools if waiver.names_tool(finding.provider, tool))
    return replace(finding, tools=tools) if tools else None


def _excepts(waiver: Waiver, finding: Finding) -> bool:
    """To accept an uncovered tool, an unread guard or guards that fail open is to except that from the requirements."""
    if finding.rule != "requirement-unmet":
        return False
    if finding.requirement == "basis":
        return waiver.rule == "guard-unread"
    if finding.requirement == "fail_closed":
        return waiver.rule == "fail-open"
    return waiver.rule in ("uncovered-tool", "unhookable-tool") and waiver.tool is not None


def _about_waivers(policy: Policy, findings: Sequence[Finding], today: date) -> Iterator[Finding]:
    for waiver in policy.waivers:
        # Only `audit leaks` can tell whether a route still needs its waiver.
        used = waiver.rule in policy.protect or any(_waived_part(waiver, finding) for finding in findings)
        at = policy.in_project(waiver.at)
        if not used and not at:
            continue  # a central waiver is there for some of the repositories only
        if waiver.expired(today):
            yield _expired(waiver, at, used=used)
        elif not used and waiver.rule not in _OCCASIONAL_RULES:
            yield _unused(waiver, at, findings)


def _expired(waiver: Waiver, at: Location | None, *, used: bool) -> Finding:
    where = "" if at else f" in {waiver.at.file}"
    message = f"the waiver of {waiver}{where} ended on {waiver.until}"
    fix = "Fix the cause, or give the waiver a later day." if used else "Remove it: it matches no finding."
    return Finding("waiver-expired", message, fix, at, waiver.reason, subject=str(waiver))


def _unused(waiver: Waiver, at: Location | None, findings: Sequence[Finding]) -> Finding:
    tools = {tool for finding in findings if finding.rule == waiver.rule for tool in finding.tools}
    guess = None
    if waiver.tool and waiver.tool not in tools:
        guess = nearest(waiver.tool, sorted(tools))
    fix = f"Remove it, unless {guess} was meant." if guess else "Remove it."
    return Finding("waiver-unused", f"the waiver of {waiver} matches no finding", fix, at, subject=str(waiver))


def _implied(finding: Finding, unmet: Sequence[Finding], policy: Policy) -> bool:
    if finding.rule not in _IMPLIED_RULES or finding.severity == "error" or finding.rule in policy.levels:
        return False
    same_target = [gap for gap in unmet if (gap.provider, gap.version) == (finding.provider, finding.version)]
    if finding.rule == "fail-open":
        return any(other.requirement == "fail_closed" for other in same_target)
    return bool(finding.tools) and set(finding.tools) <= {tool for gap in same_target for tool in gap.tools}
