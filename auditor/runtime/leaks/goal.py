"""What one proof is about."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from auditor.catalog.routes import Depth
from auditor.policy.protection import Action, Answer, ExampleCall, NamedAction


@dataclass(frozen=True)
class Goal:
    """One action of one rule. A named action is one goal, whose routes are its examples."""

    rule: str
    action: Action
    depth: Depth
    answer: Answer = "deny"
    inferred: bool = False
    labels: frozenset[str] = frozenset()  # of the configurations, such as plugins, that it was inferred from
    named: NamedAction | None = field(default=None, compare=False)
    stopped: Sequence[ExampleCall] = field(default=(), compare=False)  # its examples that the rule's exceptions leave
    allowed: Sequence[ExampleCall] = field(default=(), compare=False)  # its harmless ones that no other entry forbids
