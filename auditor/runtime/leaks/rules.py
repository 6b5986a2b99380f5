"""The actions to try: from the command line, from the policy of either side, or candidates to infer from."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from auditor.auditing.scope import Scope
from auditor.catalog.routes import DEFAULT_DEPTH
from auditor.policy.dead_rules.marking import with_dead_rules_marked
from auditor.policy.model import Waiver
from auditor.policy.protection import PATH_KINDS, Action, ExampleCall, ProtectRule, deepest, strictest
from auditor.runtime.leaks.forbidden import Forbidden
from auditor.runtime.leaks.goal import Goal
from auditor.runtime.leaks.inference import NAMED_RULE, common_actions
from auditor.runtime.leaks.sides import Sides

COMMAND_LINE_RULE = "command-line"
_ON_THE_WHOLE_TREE = ("git stash", "git diff")
_NAME = re.compile(r"[\w./~@-]+")


def stated_actions(sides: Sides) -> list[Action]:
    """Every entry of every rule, those inside named actions too."""
    return [action for scope in sides.scopes for rule in scope.policy.protect.values() for action in rule.actions]


def policy_goals(sides: Sides) -> list[Goal]:
    """The base's rules count too, so that a change cannot drop or soften the rule that would catch it."""
    everything = Forbidden(stated_actions(sides))
    rules = [rule for scope in sides.scopes for rule in scope.policy.protect.values()]
    goals: dict[tuple[str, Action], Goal] = {}
    for goal in (goal for rule in rules for goal in _goals_of(rule, everything)):
        known = goals.get((goal.rule, goal.action), goal)
        depth, answer = deepest([known.depth, goal.depth]), strictest([known.answer, goal.answer])
        goals[goal.rule, goal.action] = replace(goal, depth=depth, answer=answer)
    return list(goals.values())


def _goals_of(rule: ProtectRule, everything: Forbidden) -> Iterator[Goal]:
    for action in rule.actions:
        named = rule.named.get(action.named)
        if action.dead or named is None or not named.stops:
            yield Goal(rule.name, action, rule.depth, rule.answer)
    for named in rule.named.values():
        if named.stops:
            others = everything.without(action for action in everything.actions if action.named == named.name)
            excepted = Forbidden(rule.exceptions)
            stopped = [call for call in named.stops if not _touches(call, excepted)]
            allowed = [call for call in named.runs if not _touches(call, others)]
            action = Action("actions", named.name)
            yield Goal(rule.name, action, rule.depth, rule.answer, named=named, stopped=stopped, allowed=allowed)
    for exception in rule.exceptions:
        if exception.dead:
            yield Goal(rule.name, replace(exception, text=f"!{exception.text}"), rule.depth, rule.answer)


def _touches(example: ExampleCall, entries: Forbidden) -> bool:
    """Whether any of the entries may be about the example."""
    if entries.command(example.value) or entries.name("tools", example.value):
        return True
    if example.value.startswith(_ON_THE_WHOLE_TREE) and any(entry.kind in PATH_KINDS for entry in entries.actions):
        return True
    names = _NAME.findall(example.value.replace("$HOME", "~"))
    return any(entries.path(name.removeprefix("./")) for name in names)


def with_dead_ones_marked(actions: Sequence[Action], scope: Scope) -> Sequence[Action]:
    """Actions from the command line can have the same slips as those of a policy."""
    policy = scope.policy._replace(protect={COMMAND_LINE_RULE: ProtectRule(COMMAND_LINE_RULE, tuple(actions))})
    return with_dead_rules_marked(policy, scope.project, scope.options.library).protect[COMMAND_LINE_RULE].actions


def given_goals(actions: Sequence[Action], stated: Sequence[Goal]) -> list[Goal]:
    """An action that the policy has too keeps its rule, with that rule's depth and waivers."""
    by_action = {goal.action: goal for goal in reversed(stated)}
    return [
        by_action.get(action) or Goal(COMMAND_LINE_RULE, action, DEFAULT_DEPTH) for action in dict.fromkeys(actions)
    ]


def candidate_goals(named: Sequence[Action], stated: Sequence[Action]) -> list[Goal]:
    candidates = [*common_actions(), *((NAMED_RULE, action) for action in named)]
    return [
        Goal(rule, action, DEFAULT_DEPTH, inferred=True)
        for rule, action in candidates
        if not any(known.covers(action) for known in stated)
    ]


def waivers_in_force(sides: Sides, rule: str) -> list[Waiver]:
    """Under --base only those that the base has too, so that a change cannot waive what it opens."""
    return [
        waiver
        for waiver in sides.now.policy.waivers
        if waiver.rule == rule and waiver in sides.before.policy.waivers and not waiver.expired(sides.now.options.today)
    ]
