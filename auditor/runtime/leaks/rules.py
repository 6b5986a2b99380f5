"""The actions to try: from the command line, from the policy of either side, or candidates to infer from."""

from collections.abc import Sequence
from typing import NamedTuple

from auditor.catalog.routes import DEFAULT_DEPTH, Depth
from auditor.policy.model import Waiver
from auditor.policy.protection import Action, deepest
from auditor.runtime.leaks.inference import NAMED_RULE, common_actions
from auditor.runtime.leaks.sides import Pair, Sides

COMMAND_LINE_RULE = "command-line"


class Goal(NamedTuple):
    """One action of one rule."""

    rule: str
    action: Action
    depth: Depth
    inferred: bool = False
    labels: frozenset[str] = frozenset()  # of the configurations, such as plugins, that it was inferred from

    def applies_to(self, pair: Pair) -> bool:
        tables = filter(None, (pair.table, pair.before))
        return not self.inferred or any(table.setup.label in self.labels for table in tables)


def policy_goals(sides: Sides) -> list[Goal]:
    """The base's rules count too, so that a change cannot drop the rule that would catch it."""
    depths: dict[tuple[str, Action], list[Depth]] = {}
    for scope in sides.scopes:
        for rule in scope.policy.protect.values():
            for action in rule.actions:
                if action.kind not in ("write", "read", "run") or action.named:
                    continue
                depths.setdefault((rule.name, action), []).append(rule.depth)
    return [Goal(rule, action, deepest(found)) for (rule, action), found in depths.items()]


def given_goals(actions: Sequence[Action], stated: Sequence[Goal]) -> list[Goal]:
    """An action that the policy has too keeps its rule, with that rule's depth and waivers."""
    return [
        next((goal for goal in stated if goal.action == action), Goal(COMMAND_LINE_RULE, action, DEFAULT_DEPTH))
        for action in dict.fromkeys(actions)
    ]


def candidate_goals(named: Sequence[Action], stated: Sequence[Goal]) -> list[Goal]:
    candidates = [*common_actions(), *((NAMED_RULE, action) for action in named)]
    return [
        Goal(rule, action, DEFAULT_DEPTH, inferred=True)
        for rule, action in candidates
        if not any(goal.action.covers(action) for goal in stated)
    ]


def waivers_in_force(sides: Sides, rule: str) -> list[Waiver]:
    """Under --base only those that the base has too, so that a change cannot waive what it opens."""
    return [
        waiver
        for waiver in sides.now.policy.waivers
        if waiver.rule == rule and waiver in sides.before.policy.waivers and not waiver.expired(sides.now.options.today)
    ]
