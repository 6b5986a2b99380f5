"""A team's requirements, after presets, `extends` and any central file are merged."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Literal, NamedTuple

from auditor.catalog.model import Effect
from auditor.findings.model import RANK, Finding
from auditor.findings.rules import Severity, rule
from auditor.policy.protection import CallKind, NamedAction, ProtectRule
from auditor.project.source import Location
from auditor.providers.model import Hook

POLICY_FILE = "hook-policy.yaml"

Level = Severity | Literal["off"]
Role = Literal["guard", "observer", "evidence"]
Basis = Literal["read", "assumed"]  # whether a guard needs a witness, or is taken on trust


def weight(level: Level) -> int:
    return 0 if level == "off" else RANK[level]


@dataclass(frozen=True)
class PolicyTest:
    kind: CallKind
    value: str  # the path, the command, the tool's name or the URL
    expect: Literal["blocked", "runs", "asks"]
    at: Location = field(compare=False)
    input: Mapping[str, Any] = field(default_factory=dict, hash=False)  # a tool's arguments


@dataclass(frozen=True)
class NamedHook:
    name: str
    command: str  # part of the command or URL, or an SDK hook's name
    at: Location = field(compare=False)
    role: Role | None = None
    sees: tuple[Effect, ...] = ()
    after: tuple[str, ...] = ()
    providers: tuple[str, ...] = ()  # empty for every agent that is audited

    def matches(self, hook: Hook) -> bool:
        # A function's name is matched whole: `cap` must not claim `capture`.
        if hook.kind == "callable":
            return bool(re.search(rf"(?<!\w){re.escape(self.command)}(?!\w)", hook.command))
        return self.command in hook.shown

    def applies_to(self, provider: str) -> bool:
        return not self.providers or provider in self.providers

    @property
    def must_block(self) -> bool:
        return self.role == "guard" or (self.role is None and bool(self.sees))


@dataclass(frozen=True)
class Waiver:
    rule: str
    reason: str = field(compare=False)
    at: Location = field(compare=False)
    tool: str | None = None
    provider: str | None = None
    file: str | None = None
    until: date | None = None  # the last day on which it holds
    # Where `tool` is the name that hooks see: each provider with the model's name for it.
    synonyms: frozenset[tuple[str, str]] = field(default=frozenset(), compare=False)
    route: str | None = None  # where `rule` is one under `protect`

    def expired(self, today: date) -> bool:
        return self.until is not None and self.until < today

    def names_tool(self, provider: str | None, tool: str) -> bool:
        return tool == self.tool or (provider, tool) in self.synonyms

    def __str__(self) -> str:
        limits = (("by the route", self.route), ("for", self.tool), ("on", self.provider), ("in", self.file))
        return " ".join([self.rule, *(f"{word} {value}" for word, value in limits if value)])


class Policy(NamedTuple):
    targets: Mapping[str, tuple[str, ...]] = {}  # provider to versions, `latest` included
    platforms: tuple[str, ...] = ()  # empty where the policy does not say
    tools: Mapping[str, Mapping[str, Effect]] = {}  # by provider, then by tool name
    tests: tuple[PolicyTest, ...] = ()
    guarded: tuple[Effect, ...] = ()
    fail_closed: bool | None = None
    basis: Basis | None = None  # unset: an unconfirmed guard meets no requirement, but may be a named hook
    protect: Mapping[str, ProtectRule] = {}
    actions: Mapping[str, NamedAction] = {}  # the team's own
    hooks: Mapping[str, NamedHook] = {}
    levels: Mapping[str, Level] = {}
    waivers: tuple[Waiver, ...] = ()
    waivable: tuple[str, ...] = ()  # in a central policy, the rules that a repository may waive
    places: Mapping[tuple[str, ...], Location] = {}  # by key: ("rules", "fail-open")
    own_files: tuple[str, ...] = ()  # the policy files that are the project's
    digests: tuple[tuple[str, str], ...] = ()  # the name and SHA-256 of each file, the central ones first
    ignored: tuple[Finding, ...] = ()  # the repository's attempts to weaken a central policy

    def role_of(self, hook: Hook) -> Role | None:
        return next((named.role for named in self.hooks.values() if named.role and named.matches(hook)), None)

    def level(self, rule_id: str) -> Level:
        return self.levels.get(rule_id) or rule(rule_id).level

    def in_project(self, at: Location | None) -> Location | None:
        """`at`, unless it is in a preset or a central file, which a report on the project cannot point to."""
        return at if at and at.file in self.own_files else None

    def place(self, *key: str) -> Location | None:
        return self.in_project(self.places.get(key))
