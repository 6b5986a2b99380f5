"""How each rule under `protect` stands in a project, as far as reading can tell. Only `leaks` proves that one holds."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from auditor.auditing.results import RULE_STATES, ProjectReport, RuleStanding, TargetReport
from auditor.auditing.scope import Scope
from auditor.findings.model import Finding
from auditor.findings.phrases import listing
from auditor.findings.rules import Severity
from auditor.policy.applying import sift
from auditor.providers.guard_command import starts_guard

_FIX = "Run `audit enforce`, with the same --policy if there is one, and commit what it writes."


class WrittenGuard(NamedTuple):
    """The guard that `audit enforce` wrote into a project, held against what it would write now."""

    release: str  # of the hook-audit that wrote it
    rules: Mapping[str, RuleStanding]  # each of the policy's, on an agent that runs this guard


GuardReader = Callable[[Scope], WrittenGuard | None]


class _Agents(NamedTuple):
    with_guard: list[str]  # that of `enforce`
    with_own_controls: list[str]
    bare: list[str]


def with_rules(report: ProjectReport, scope: Scope, guard: WrittenGuard | None, required: bool) -> ProjectReport:
    """A rule that is missing or behind gets a finding where it is `required`, and otherwise a notice."""
    agents = _sort_agents(report.targets, has_guard=guard is not None)
    rules = [_standing(name, agents, scope, guard) for name in scope.policy.protect]
    report = replace(report, rules=tuple(rules), guard_release=guard.release if guard else "")
    if not report.configured:  # which is said once, for all that the policy asks
        return report
    findings = _findings(rules)
    kept, waived = sift(scope.policy, findings, scope.options.today)
    excuses = {entry.finding.subject: entry.reason for entry in waived}
    report = replace(report, rules=tuple(_excused(rule, excuses) for rule in rules))
    if required:
        return replace(report, findings=(*kept, *report.findings), waived=(*report.waived, *waived))
    notices = [f"Under `protect`, {finding.message}. Run `audit enforce`." for finding in kept]
    return replace(report, notices=(*report.notices, *notices))


def _standing(name: str, agents: _Agents, scope: Scope, guard: WrittenGuard | None) -> RuleStanding:
    """The rule's state on the agent on which it is worst."""
    for waiver in scope.policy.waivers:
        whole = not (waiver.route or waiver.tool or waiver.provider or waiver.file)
        if waiver.rule == name and whole and not waiver.expired(scope.options.today):
            last_day = f" (until {waiver.until})" if waiver.until else ""
            return RuleStanding(name, "waived", waiver.reason + last_day)
    found = []
    if agents.bare:
        reason = f"no hook or native rule can stop a call on {listing(agents.bare)}"
        found.append(RuleStanding(name, "missing", reason))
    if agents.with_guard and guard:
        found.append(guard.rules[name])
    if agents.with_own_controls:
        reason = f"only `audit leaks` can tell what the controls on {listing(agents.with_own_controls)} stop"
        found.append(RuleStanding(name, "not judged", reason))
    no_agent = RuleStanding(name, "missing", "there is no agent configuration")
    return min(found, key=lambda standing: RULE_STATES.index(standing.state), default=no_agent)


def _sort_agents(targets: Iterable[TargetReport], has_guard: bool) -> _Agents:
    by_agent: dict[tuple[str, str], list[TargetReport]] = {}
    for target in targets:
        by_agent.setdefault((target.provider, target.version), []).append(target)
    agents = _Agents([], [], [])
    for (name, _), setups in by_agent.items():
        if has_guard and any(map(_starts_the_guard, setups)):
            group = agents.with_guard
        elif any(map(_may_stop_something, setups)):
            group = agents.with_own_controls
        else:
            group = agents.bare
        if name not in group:
            group.append(name)
    return agents


def _starts_the_guard(target: TargetReport) -> bool:
    return any(starts_guard(guard.command) for guard in target.guards)


def _may_stop_something(target: TargetReport) -> bool:
    has_native_rule = any(control.decision != "allow" for control in target.controls)
    in_doubt = any(tool.coverage == "unknown" for tool in target.tools if tool.mutating and not tool.minor)
    return bool(target.guards) or has_native_rule or in_doubt


def _findings(rules: Sequence[RuleStanding]) -> list[Finding]:
    """One for all the rules that fall short for the same reason."""
    alike: dict[str, list[RuleStanding]] = {}
    for rule in rules:
        if rule.state in ("missing", "behind"):
            alike.setdefault(rule.reason, []).append(rule)
    findings = []
    for reason, (first, *others) in alike.items():
        names = listing(f"`{rule.name}`" for rule in (first, *others))
        subject = f"the rules {names} are" if others else f"the rule {names} is"
        level: Severity | None = "warning" if first.still_stops else None
        message = f"{subject} {first.state}: {reason}"
        findings.append(Finding("rule-not-enforced", message, _FIX, level=level, subject=reason))
    return findings


def _excused(rule: RuleStanding, excuses: Mapping[str, str]) -> RuleStanding:
    """`excuses` has each waiver's reason, by the subject of the finding that it waives."""
    return RuleStanding(rule.name, "waived", excuses[rule.reason]) if rule.reason in excuses else rule
