"""The agent's own rules, which stand beside the guard."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from auditor.matching.gitignore import stars_match
from auditor.policy.protection import Action, ProtectRule
from auditor.project.view import Project
from auditor.providers.base import Provider
from auditor.providers.controls import NativeRule
from auditor.providers.enforcement import ConfigEntry
from auditor.providers.guard_command import GUARD_FOLDER


class Native(NamedTuple):
    entry: ConfigEntry
    cost: str = ""  # to everyday work


class _Wish(NamedTuple):
    action: Action
    sandboxed: bool


def native_entries(
    project: Project, provider: Provider, rules: Iterable[ProtectRule], configs: Sequence[str], *, sandbox: bool
) -> list[Native]:
    """For the policy's actions, the guard's folder and `configs`. `project` must hold only what its users wrote."""
    wishes = []
    for rule in rules:
        if rule.answer == "deny":
            sandboxed = sandbox or rule.depth == "opaque"
            wishes += [_Wish(action, sandboxed) for action in rule.actions if _fits_a_native_rule(action)]
    wishes.append(_Wish(Action("write", f"/{GUARD_FOLDER}/**"), any(wish.sandboxed for wish in wishes)))
    wishes += [_Wish(Action("write", f"/{file}"), False) for file in configs]
    wishes.sort(key=lambda wish: wish.action.kind != "read")  # of two values for one setting, the stricter comes first
    setup = provider.load(project)[0]
    found: dict[str, Native] = {}
    for action, sandboxed in wishes:
        for native in provider.native_rules(setup, action.kind, action.text, sandbox=sandboxed):
            entry = _entry(native)
            place = entry._replace(value=None) if entry.how == "set" else entry
            first = found.setdefault(place.identity, Native(entry, native.cost))
            if entry.how == "set" and isinstance(entry.value, list):  # a list that several actions add to
                joined = list(dict.fromkeys([*first.entry.value, *entry.value]))
                found[place.identity] = first._replace(entry=entry._replace(value=joined))
    return list(found.values())


def _fits_a_native_rule(action: Action) -> bool:
    """A native rule must not refuse what the policy lets run."""
    if action.exceptions:  # a native exception would also cancel other rules, the user's among them
        return False
    if action.kind != "run":
        return not action.unless
    if action.named:  # it promises that dry runs pass, which a prefix cannot tell
        return False
    program = action.command.program
    return not any(stars_match(word, program) for command in action.unless for word in command.split())


def _entry(rule: NativeRule) -> ConfigEntry:
    if rule.how == "list":
        return ConfigEntry(rule.file, "set", tuple(rule.keys), [])
    return ConfigEntry(rule.file, rule.how, tuple(rule.keys), rule.value)
