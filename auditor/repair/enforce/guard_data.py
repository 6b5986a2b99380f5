"""The guard's own files: its code, its rules, and what it knows of agents and programs."""

import json
from collections.abc import Collection, Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from auditor.catalog.library import Library
from auditor.effects.bundled import bundled_programs, program_data
from auditor.enforcer.guard import RULES_FORMAT, Guard
from auditor.guards.own_code import guard_code
from auditor.policy.protection import Action, ProtectRule
from auditor.project.resources import RELEASE
from auditor.repair.enforce.agent_data import agent_data
from auditor.repair.enforce.rule_trial import refuse_dead_rules, try_rule

_LONGEST_LINE = 110


def guard_files(
    rules: Sequence[ProtectRule], settings: Mapping[str, Any], library: Library, asking: Collection[str]
) -> dict[str, str]:
    """By their path in the guard's folder. Raises AuditError for a rule that the guard would not keep.

    `settings` stand beside the rules in rules.json. `asking` has the agents on which the guard may ask the user.
    """
    agents, agents_text = _agents(library, frozenset(asking))
    refuse_dead_rules(rules)
    for rule in rules:
        for action in rule.actions:
            if not rule.is_bundled(action):  # those have tests
                alone = {"name": rule.name, "depth": rule.depth, action.kind: [{"text": action.text}]}
                try_rule(action, Guard([alone], agents, bundled_programs()))
    data = {
        "about": "Written by `audit enforce` from the policy. Change the policy, not this file.",
        "schema": RULES_FORMAT,
        "release": RELEASE,
        **settings,
        "rules": [rule_data(rule) for rule in rules],
    }
    return {
        **guard_code(),
        "agents.json": agents_text,
        "programs.json": _programs_text(),
        "rules.json": _readable(data) + "\n",
    }


@lru_cache(maxsize=8)  # the projects of a fleet share a few of these
def _agents(library: Library, asking: frozenset[str]) -> tuple[dict[str, Any], str]:
    agents = agent_data(library, asking)
    return agents, _readable(agents) + "\n"


@cache
def _programs_text() -> str:
    return _readable(program_data()) + "\n"


def rule_data(rule: ProtectRule) -> dict[str, Any]:
    data: dict[str, Any] = {"name": rule.name, "reason": rule.reason, "depth": rule.depth, "answer": rule.answer}
    for action in rule.actions:
        entry = _entry(action)
        if rule.is_bundled(action) and action.text in rule.named[action.named].usable:
            entry["usable"] = True
        data.setdefault(action.kind, []).append(entry)
    return data


def _entry(action: Action) -> dict[str, Any]:
    entry: dict[str, Any] = {"text": action.text}
    if action.exceptions:
        entry["except"] = list(action.exceptions)
    if action.unless:
        entry["unless"] = list(action.unless)
    if action.named:
        entry["action"] = action.named
    if action.at:  # a preset has an absolute path, which differs from one machine to the next
        path = Path(action.at.file)
        entry["policy"] = path.name if path.is_absolute() else action.at.file
    return entry


def _readable(value: Any, indent: str = "") -> str:
    """JSON with each short part on one line."""
    flat = json.dumps(value, ensure_ascii=False)
    if isinstance(value, dict):
        parts = [(f"{json.dumps(key)}: ", part) for key, part in value.items()]
    else:
        parts = [("", part) for part in value] if isinstance(value, list) else []
    if len(flat) < _LONGEST_LINE or not any(isinstance(part, dict | list) for _, part in parts):
        return flat
    inner = indent + "  "
    lines = ",\n".join(inner + key + _readable(part, inner) for key, part in parts)
    return f"{flat[0]}\n{lines}\n{indent}{flat[-1]}"
