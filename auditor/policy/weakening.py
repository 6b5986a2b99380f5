"""The ways in which one policy asks for less than an earlier one."""

from collections.abc import Iterable, Iterator
from datetime import date

from auditor.catalog.library import Library
from auditor.findings.model import Finding
from auditor.policy.merging import watched_effect
from auditor.policy.model import NamedHook, Policy, Waiver, weight
from auditor.policy.protection import Action, ProtectRule, deepest, strictest
from auditor.project.source import Location

Change = tuple[str, Location | None]


def weakenings(old: Policy, new: Policy, library: Library) -> list[Finding]:
    whole_file = next((Location(file) for file in new.own_files), None)
    changes = [*_requirements(old, new), *_protection(old, new), *_reach(old, new, library), *_exceptions(old, new)]
    fix = "Have the policy's owner approve this, or take it back."
    return [
        Finding("policy-weakened", f"this change {what}", fix, at or whole_file, subject=what) for what, at in changes
    ]


def _requirements(old: Policy, new: Policy) -> Iterator[Change]:
    if dropped := [effect for effect in old.guarded if effect not in new.guarded]:
        yield f"no longer requires a guard on {' and '.join(dropped)} tools", new.place("require", "guarded")
    if old.fail_closed and not new.fail_closed:
        yield "no longer requires guards to fail closed", new.place("require", "fail_closed")
    if old.basis != "assumed" and new.basis == "assumed" and (old.guarded or old.hooks):
        yield "lets unconfirmed guards meet the requirements", new.place("require", "basis")
    for name, before in old.hooks.items():
        # A hook that is only given another name is the same hook.
        after = new.hooks.get(name) or next(
            (hook for hook in new.hooks.values() if hook.command == before.command), None
        )
        if after is None and (before.role != "observer" or before.sees):
            yield f"drops the hook {name} from the policy", new.place("hooks")
        elif after and (lost := list(_lost_by_hook(before, after, old, new))):
            yield f"loosens the hook {name}: {', '.join(lost)}", new.in_project(after.at)
    for test in old.tests:
        if test.expect != "runs" and test not in new.tests:
            yield f"drops the test that expects {test.kind} {test.value} to be {test.expect}", new.place("tests")


def _protection(old: Policy, new: Policy) -> Iterator[Change]:
    """An action may move to another rule, or give way to a wider pattern."""
    for name, before in old.protect.items():
        at = new.place("protect", name) or new.place("protect")
        changes = (_loss(action, before, new.protect.values()) for action in before.actions)
        for what in dict.fromkeys(filter(None, changes)):
            yield what, at


def _loss(action: Action, before: ProtectRule, rules: Iterable[ProtectRule]) -> str:
    """Empty where one of `rules` forbids the action as firmly as `before` did."""
    shown = f"action {action.named}" if action.named else action
    keeping = [rule for rule in rules if any(kept.covers(action) for kept in rule.actions)]
    if not keeping:
        return f"drops or narrows `{shown}` in the rule {before.name}"
    as_strict = [rule for rule in keeping if strictest([rule.answer, before.answer]) == rule.answer]
    if not as_strict:
        answer = strictest(rule.answer for rule in keeping)
        return f"softens the answer to `{shown}` from {before.answer} to {answer}"
    depth = deepest(rule.depth for rule in as_strict)
    if deepest([depth, before.depth]) != depth:
        return f"lowers the depth of `{shown}` from {before.depth} to {depth}"
    return ""


def _lost_by_hook(before: NamedHook, after: NamedHook, old: Policy, new: Policy) -> Iterator[str]:
    if before.command not in after.command:
        yield f"{after.command} now stands for it, not {before.command}"
    if before.must_block and not after.must_block:
        yield "it need not be a guard"
    elif before.role in ("observer", "evidence") and after.role != before.role:
        yield f"it loses the role {before.role}"
    if effects := [effect for effect in before.sees if effect not in after.sees]:
        yield f"it need not see {' or '.join(effects)} tools"
    followed = {new.hooks[name].command for name in after.after}
    if names := [name for name in before.after if name not in after.after and old.hooks[name].command not in followed]:
        yield f"it need not run after {' or '.join(names)}"
    if after.providers and not (before.providers and set(before.providers) <= set(after.providers)):
        yield f"it is only for {', '.join(after.providers)}"


def _reach(old: Policy, new: Policy, library: Library) -> Iterator[Change]:
    """Agents, systems and tools that are no longer looked at. Moving to another version is an upgrade, and is not."""
    for provider, versions in old.targets.items():
        now = new.targets.get(provider, ())
        if set(now) < set(versions):
            gone = ", ".join(version for version in versions if version not in now)
            yield f"drops the target {provider} {gone}", new.place("targets", provider) or new.place("targets")
    if platforms := [platform for platform in old.platforms if platform not in new.platforms]:
        yield f"drops the platform {', '.join(platforms)}", new.place("platforms")
    for provider in {**old.tools, **new.tools}:
        for name in {**old.tools.get(provider, {}), **new.tools.get(provider, {})}:
            effect = watched_effect(old, provider, name, library)
            if effect and effect != watched_effect(new._replace(guarded=old.guarded), provider, name, library):
                yield f"no longer counts {name} as {effect} on {provider}", new.place("tools", provider, name)


def _exceptions(old: Policy, new: Policy) -> Iterator[Change]:
    for rule in {**old.levels, **new.levels}:
        if weight(new.level(rule)) < weight(old.level(rule)):
            yield f"lowers {rule} from {old.level(rule)} to {new.level(rule)}", new.place("rules", rule)
    for rule in new.waivable:
        if rule not in old.waivable:
            yield f"lets repositories waive {rule}", new.place("waivable")
    for waiver in new.waivers:
        wider = [earlier for earlier in old.waivers if _includes(earlier, waiver)]
        if not any((earlier.until or date.max) >= (waiver.until or date.max) for earlier in wider):
            last_day = f"until {waiver.until}" if waiver.until else "with no last day"
            what = f"{'prolongs the' if wider else 'adds a'} waiver of {waiver}, {last_day}"
            yield what, new.in_project(waiver.at)


def _includes(wide: Waiver, narrow: Waiver) -> bool:
    limits = ("tool", "provider", "file", "route")
    return wide.rule == narrow.rule and all(getattr(wide, key) in (None, getattr(narrow, key)) for key in limits)
