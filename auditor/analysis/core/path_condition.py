"""The decisions that a run takes where a test depends on something that it does not know."""

from collections.abc import Callable, Hashable
from typing import Literal, NamedTuple, TypeAlias

from auditor.analysis.core.values import Condition, SourceLine, Value
from auditor.catalog.model import FailureMode

Key: TypeAlias = tuple[SourceLine, int]  # a decision's line, and how many were taken there before it
Choices: TypeAlias = frozenset[Key]  # the decisions that go against their usual side, which fix one path


class Doubt(NamedTuple):
    """Why a run settles nothing. `unconfirmed`: code is not followed. `unknown`: a fact or a limit is in the way."""

    kind: Literal["unconfirmed", "unknown"]
    reason: str
    is_idle: bool = False  # the guard waits for a variable or a state file, which is no fault of it


class InjectedFault(NamedTuple):
    """A failure of the guard itself, which a run brings about to see what becomes of the call."""

    site: SourceLine
    program: str  # empty for a block that catches errors
    mode: FailureMode
    code: int | None = None  # the exit code that it gives by itself
    seconds: float = 0  # the limit of a `timeout` wrapper


class Decision(NamedTuple):
    """A point at which a path could have gone another way.

    `call` and `machine`: either side can happen. `either`: one side happens, and we cannot tell which.
    `unusual`: the usual side happens, and the other might. `fault`: the other side injects a fault.
    """

    key: Key
    kind: Literal["call", "machine", "either", "unusual", "fault"]
    doubt: Doubt | None = None
    fault: InjectedFault | None = None


class PathCondition:
    """What one run has taken to be so."""

    def __init__(self, choices: Choices, site: Callable[[], SourceLine]) -> None:
        self.choices = choices
        self.decisions: list[Decision] = []
        self.facts: dict[Hashable, bool] = {}  # the answers so far, so that a test never contradicts one
        self.made: dict[Hashable, Value] = {}  # symbolic results, so that one operation has one result
        self.state: list[tuple[Condition, bool]] = []  # what the machine must be like, where that can be said
        self.matched = False  # the last decision was about the call's content
        self.doubt: Doubt | None = None  # why this path may never be taken
        self._site = site
        self._taken: dict[SourceLine, int] = {}

    def next_key(self) -> Key:
        site = self._site()
        count = self._taken[site] = self._taken.get(site, -1) + 1
        return site, count

    def deviates(self, decision: Decision) -> bool:
        """Note the decision. True where this path takes its unusual side."""
        self.decisions.append(decision)
        return decision.key in self.choices

    def either(self, question: Hashable, doubt: Doubt, usual: bool = True) -> bool:
        """The answer to a question that has one, though we cannot tell which."""
        if question not in self.facts:
            self.facts[question] = self.deviates(Decision(self.next_key(), "either", doubt)) != usual
        return self.facts[question]

    def unusually(self, question: Hashable, doubt: Doubt) -> bool:
        """Whether something is so that normally is not. A deny that needs it proves nothing."""
        if question not in self.facts:
            self.facts[question] = self.deviates(Decision(self.next_key(), "unusual", doubt))
            if self.facts[question] and not self.doubt:
                self.doubt = doubt
        return self.facts[question]
