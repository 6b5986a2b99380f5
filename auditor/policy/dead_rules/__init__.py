"""Entries that cannot mean what their author meant, and so would protect nothing."""

from auditor.findings.model import Finding
from auditor.policy.model import Policy


def dead_rule_findings(policy: Policy) -> list[Finding]:
    findings = []
    for rule in policy.protect.values():
        for entry, flaw in rule.dead:
            at = policy.in_project(entry.at)
            where = f"the rule {rule.name}" if at else f"the rule {rule.name} ({entry.at})"
            message = f"{entry.kind} {entry.text!r} in {where} cannot work: {flaw.why}"
            findings.append(Finding("dead-rule", message, flaw.fix, at, subject=f"{rule.name} {entry}"))
    return findings
