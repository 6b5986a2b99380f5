"""Each requirement of the policy, and whether a project meets it."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from auditor.auditing.results import Compliance, ProjectReport, Requirement
from auditor.findings.model import Finding
from auditor.policy.applying import sift
from auditor.policy.model import Policy

NO_HOOKS = "no hooks"  # the subject of the finding for a project that has no agent configuration


def failed_for_lack_of_hooks(report: ProjectReport, policy: Policy, today: date) -> ProjectReport:
    """A policy that says which agents are in use and what they need is not met by having no configuration."""
    if report.configured or not policy.targets or not (_names(policy) or policy.protect or policy.tests):
        return report
    finding = Finding(
        "requirement-unmet",
        f"the policy has requirements for {', '.join(policy.targets)}, but this project has no agent configuration",
        "Register guards that meet the policy. Where it has `protect`, `audit enforce` writes them.",
        subject=NO_HOOKS,
    )
    kept, waived = sift(policy, [finding], today)
    if report.existing is not None:  # it had none at the base either
        return replace(report, existing=(*report.existing, *kept), waived=(*report.waived, *waived))
    return replace(report, findings=(*kept, *report.findings), waived=(*report.waived, *waived))


def requirements(report: ProjectReport, policy: Policy) -> tuple[Requirement, ...]:
    hooks = set(map(_hook_title, policy.hooks))
    return tuple(Requirement(name, _state(name, report, policy), name in hooks) for name in _names(policy))


def _hook_title(name: str) -> str:
    return f"hook {name}"


def _names(policy: Policy) -> list[str]:
    """The name of each requirement that the policy makes."""
    names = [f"{effect} guarded" for effect in policy.guarded]
    if policy.fail_closed:
        names.append("fail closed")
    if policy.basis == "read":
        names.append("guards read")
    return names + [_hook_title(name) for name, named in policy.hooks.items() if named.role != "observer" or named.sees]


def _state(name: str, report: ProjectReport, policy: Policy) -> Compliance:
    """Whether the requirement of this name is met, judged by the findings that concern it."""

    def concerns(finding: Finding) -> bool:
        return finding.subject == NO_HOOKS or name in _broken_by(finding, report, policy)

    standing = list(filter(concerns, (*report.findings, *(report.existing or ()))))
    waived = any(concerns(entry.finding) for entry in report.waived)
    if any(finding.rule != "guard-unread" for finding in standing) or not (report.configured or waived):
        return "unmet"
    if standing or policy.level("requirement-unmet") == "off":
        return "unknown"
    if waived:
        return "waived"
    # A gap that another finding explains, such as a rejected file, gets no finding of its own.
    return "unknown" if _lost_hooks(report) else "met"


def _broken_by(finding: Finding, report: ProjectReport, policy: Policy) -> Iterator[str]:
    """The names of the requirements that this finding is about."""
    if finding.requirement == "fail_closed":
        yield "fail closed"
    if finding.requirement == "basis" and finding.rule == "requirement-unmet":
        yield "guards read"
    if finding.requirement in ("guarded", "basis"):
        tools = (tool for target in report.targets if target.provider == finding.provider for tool in target.tools)
        yield from (f"{tool.effect} guarded" for tool in tools if tool.name in finding.tools)
    for name, named in policy.hooks.items():
        unable = finding.rule in ("cannot-block", "requirement-unmet") and named.command in finding.subject
        if unable or finding.named_hook == name:
            yield _hook_title(name)


def _lost_hooks(report: ProjectReport) -> bool:
    """Whether an error, waived or not, keeps some of the project's hooks from being loaded."""
    findings = (*report.findings, *(report.existing or ()), *(entry.finding for entry in report.waived))
    lost = ("config-rejected", "hooks-disabled", "hook-not-registered")
    return any(finding.rule in lost and finding.severity == "error" for finding in findings)
