"""Lay one policy over another: freely for `extends`, and only ever stricter under a central policy."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from auditor.catalog.library import Library
from auditor.catalog.model import MUTATING, Effect
from auditor.findings.model import Finding
from auditor.findings.rules import rule_ids
from auditor.policy.model import Basis, Level, NamedHook, Policy, Waiver, weight
from auditor.policy.protection import Action, ProtectRule, deepest, strictest
from auditor.project.source import Location

T = TypeVar("T")


def _union(first: tuple[T, ...], second: tuple[T, ...]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(first + second))


def extended(base: Policy, top: Policy) -> Policy:
    """Requirements, waivers and tests add up; for everything else `top` wins."""
    return top._replace(
        targets={**base.targets, **top.targets},
        platforms=top.platforms or base.platforms,
        tools={name: {**base.tools.get(name, {}), **top.tools.get(name, {})} for name in {**base.tools, **top.tools}},
        tests=_union(base.tests, top.tests),
        guarded=_union(base.guarded, top.guarded),
        fail_closed=base.fail_closed if top.fail_closed is None else top.fail_closed,
        basis=top.basis or base.basis,
        protect=_extended_rules(base.protect, top.protect),
        actions={**base.actions, **top.actions},
        hooks={**base.hooks, **top.hooks},
        levels={**base.levels, **top.levels},
        waivers=_union(base.waivers, top.waivers),
        waivable=_union(base.waivable, top.waivable),
        places={**base.places, **top.places},
    )


def _extended_rules(base: Mapping[str, ProtectRule], top: Mapping[str, ProtectRule]) -> dict[str, ProtectRule]:
    rules = dict(base)
    for name, rule in top.items():
        rules[name] = base[name].extended(rule) if name in base else rule
    return rules


def under_central(central: Policy, own: Policy, library: Library) -> Policy:
    """`central` with what `own` adds to it. What `own` would take away is left out, and listed in `ignored`."""
    gate = _Gate(central, own, library)
    allowed = own._replace(
        targets={name: _union(central.targets.get(name, ()), versions) for name, versions in own.targets.items()},
        platforms=_union(central.platforms, own.platforms),
        tools={
            provider: {name: effect for name, effect in tools.items() if gate.admits_tool(provider, name, effect)}
            for provider, tools in own.tools.items()
        },
        fail_closed=gate.fail_closed(),
        basis=gate.basis(),
        protect={name: gate.protect_rule(rule) for name, rule in own.protect.items()},
        hooks={name: gate.hook(named) for name, named in own.hooks.items()},
        levels={rule: level for rule, level in own.levels.items() if gate.admits_level(rule, level)},
        waivers=tuple(filter(gate.admits_waiver, own.waivers)),
    )
    # A finding about a central requirement must not point at the repository's line for the same key.
    required = {key: at for key, at in central.places.items() if key[:1] == ("require",)}
    merged = extended(central, allowed)
    return merged._replace(places={**merged.places, **required}, ignored=tuple(gate.ignored))


def under_remembered(central: Policy, own: Policy, library: Library) -> Policy:
    """As `under_central`, for the part of a central policy that `enforce` keeps. The audit's rules stay `own`'s."""
    audit_rules = rule_ids()
    enforced = central._replace(
        levels=own.levels,
        tools=own.tools,
        waivable=(*central.waivable, *audit_rules),
        waivers=tuple(waiver for waiver in central.waivers if waiver.rule not in audit_rules),
    )
    return under_central(enforced, own, library)


def watched_effect(policy: Policy, provider: str, name: str, library: Library) -> Effect | None:
    """A tool's effect under `policy`, if it is one that the audit or the policy wants guarded."""
    known = library.catalog(provider).tools.get(name)
    usual = known.effect if known else None
    if not known and name.endswith("*"):  # the row of a whole MCP server, from the project's configuration
        usual = "external"
    effect = policy.tools.get(provider, {}).get(name, usual)
    return effect if effect in (*MUTATING, *policy.guarded) else None


def _would_weaken(exception: Action, own: ProtectRule, central: ProtectRule) -> bool:
    """Whether a repository's exception is aimed at what the central rule forbids."""
    still_forbidden = [action for action in central.actions if not action.is_limited_by(exception)]
    if any(action.overlaps(exception) for action in still_forbidden):
        return True
    if central.uses(exception):
        return False  # it repeats the central policy
    if exception.kind == "run":  # which would limit the central paths too, unless it is about an own command
        return not any(action.overlaps(exception) for action in own.actions)
    return not own.uses(exception)


class _Gate:
    """Decides which of a repository's settings the central policy admits, and records the rest."""

    def __init__(self, central: Policy, own: Policy, library: Library) -> None:
        self.central, self.own, self.library = central, own, library
        self.ignored: list[Finding] = []

    def _refuse(self, setting: str, because: str, at: Location | None) -> None:
        message = f"{setting} is ignored: {because}"
        fix = "Remove it, or ask for the change in the central policy."
        self.ignored.append(Finding("policy-weakened", message, fix, at, subject=setting))

    def fail_closed(self) -> bool | None:
        if self.central.fail_closed and self.own.fail_closed is False:
            at = self.own.place("require", "fail_closed")
            self._refuse("fail_closed: false", "the central policy requires it", at)
        return self.central.fail_closed or self.own.fail_closed

    def basis(self) -> Basis | None:
        requires_read = self.central.basis == "read" or (self.central.guarded and self.central.basis is None)
        if requires_read and self.own.basis == "assumed":
            self._refuse("basis: assumed", "the central policy requires read", self.own.place("require", "basis"))
            return self.central.basis
        return self.own.basis

    def protect_rule(self, rule: ProtectRule) -> ProtectRule:
        fixed = self.central.protect.get(rule.name)
        if fixed is None:
            return rule
        depth = deepest([fixed.depth, rule.depth])
        if rule.stated_depth not in (None, depth):
            at = self.own.place("protect", rule.name, "depth")
            self._refuse(f"depth: {rule.depth} of the rule {rule.name}", f"the central policy has it at {depth}", at)
        answer = strictest([fixed.answer, rule.stated_answer or fixed.answer])
        if rule.stated_answer not in (None, answer):
            at = self.own.place("protect", rule.name, "answer")
            self._refuse(f"answer: {rule.answer} of the rule {rule.name}", f"the central policy has {answer}", at)
        for exception in rule.exceptions:
            if _would_weaken(exception, rule, fixed):
                setting = f"the exception !{exception.text} to the rule {rule.name}"
                self._refuse(setting, "the central policy defines that rule", self.own.in_project(exception.at))
        # The repository's own actions keep their exceptions, but none may reach the central ones.
        reason = fixed.reason or rule.reason
        return replace(rule, stated_depth=depth, reason=reason, stated_answer=answer, exceptions=())

    def admits_level(self, rule: str, level: Level) -> bool:
        floor = self.central.level(rule)
        # Some cases of a milder rule are errors, and a level set for the rule would apply to them too.
        if weight(level) > weight(floor) or level == "error" or level == self.central.levels.get(rule):
            return True
        if level == floor:
            return False
        self._refuse(f"{rule}: {level}", f"the central policy has it at {floor}", self.own.place("rules", rule))
        return False

    def admits_waiver(self, waiver: Waiver) -> bool:
        if waiver.rule in self.central.waivable or waiver in self.central.waivers:
            return True
        if waiver.rule in self.own.protect and waiver.rule not in self.central.protect:
            return True
        because = f"the central policy does not list {waiver.rule} under waivable"
        self._refuse(f"the waiver of {waiver}", because, waiver.at)
        return False

    def admits_tool(self, provider: str, name: str, effect: Effect) -> bool:
        before = watched_effect(self.central, provider, name, self.library)
        if before in (None, effect):
            return True
        at = self.own.place("tools", provider, name)
        self._refuse(f"{name}: {effect}", f"under the central policy its effect is {before}", at)
        return False

    def hook(self, named: NamedHook) -> NamedHook:
        fixed = self.central.hooks.get(named.name)
        if fixed is None:
            return named
        role = "guard" if fixed.must_block else fixed.role or named.role
        for key, given, kept in (
            ("command", named.command, fixed.command),
            ("role", named.role, role),
            ("providers", named.providers, fixed.providers),
        ):
            if given and given != kept:
                at = self.own.place("hooks", named.name, key)
                self._refuse(f"'{key}' of the hook {named.name}", "the central policy defines that hook", at)
        if role == "observer" and fixed.role is None:
            role = None  # an observer need not be registered, and this hook must be
        return replace(fixed, role=role, sees=_union(fixed.sees, named.sees), after=_union(fixed.after, named.after))
