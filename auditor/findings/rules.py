"""The rule definitions in rules/."""

from collections.abc import Mapping
from functools import cache
from typing import Any, Literal, NamedTuple

from auditor.project.errors import AuditError, unknown
from auditor.project.resources import RULES
from auditor.syntax.yaml_text import bundled_yaml

Severity = Literal["error", "warning", "note"]


class Rule(NamedTuple):
    id: str
    level: Severity
    title: str
    why: str
    remedy: str
    bad: Mapping[str, Any]  # an example project that raises the rule; rules/README.md has the form
    good: Mapping[str, Any]


@cache
def rule_ids() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in RULES.glob("*.yaml")))


@cache
def rule(rule_id: str) -> Rule:
    if rule_id not in rule_ids():
        raise AuditError(unknown("rule", rule_id, rule_ids()))
    return Rule(rule_id, **bundled_yaml(RULES / f"{rule_id}.yaml"))
