"""Replay a hook with other decisions until its runs settle a question."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from auditor.analysis.core.run import Decision, Key, Plan, Run
from auditor.analysis.core.values import Site

_URGENT, _NEW_LINE, _NEW_BRANCH, _NEW_COMBINATION = range(4)
_COMPARED = 3  # borrowed plans are tried first


class _Planned(NamedTuple):
    """Sorts in the order in which runs are made."""

    doubtful: bool
    novelty: int
    preference: int
    order: int
    plan: Plan
    turn: Key | None = None  # the decision that it is the first to take the other way
    continues: bool = False  # that comes straight after another on its line, as in `a and b`


class Search:
    """Yields one run for each way through the decisions, the most telling first. It can be left and taken up again."""

    def __init__(self, replay: Callable[[Plan], Run], first: Plan = frozenset()) -> None:
        self._replay, self._fixed = replay, first
        self._queue = [_Planned(False, _URGENT, 0, 0, first)]
        self._made: set[Plan] = set()
        self._runs: list[Run] = []
        self._order = count(1)
        self._turned: set[Key | Site] = set()  # decisions, and lines, whose other side some run has taken

    def _next(self) -> _Planned | None:
        """Runs that only might be possible are made once for each branch, and not in every combination."""
        while self._queue:
            first = self._queue[0]
            if first.plan in self._made:
                heapq.heappop(self._queue)
                continue
            turn = first.turn
            novelty = _NEW_BRANCH if turn and turn[0] in self._turned and not first.continues else _NEW_LINE
            novelty = _URGENT if not turn else _NEW_COMBINATION if turn in self._turned else novelty
            if novelty == first.novelty:
                return None if first.doubtful and novelty == _NEW_COMBINATION else first
            preference = len(first.plan) if novelty == _NEW_COMBINATION else first.preference
            heapq.heapreplace(self._queue, first._replace(novelty=novelty, preference=preference))
        return None

    @property
    def is_exhausted(self) -> bool:
        return self._next() is None

    @property
    def only_doubtful_left(self) -> bool:
        return (planned := self._next()) is None or planned.doubtful

    def skip(self, plans: Iterable[Plan]) -> None:
        """Count these plans' decisions as no longer new."""
        self._turned.update(part for plan in plans for key in plan for part in (key, key[0]))

    def runs(self, *, only_new_branches: bool = False) -> Iterator[Run]:
        while (planned := self._next()) and not (
            only_new_branches and (planned.doubtful or planned.novelty == _NEW_COMBINATION)
        ):
            self._made.add(planned.plan)
            self.skip([planned.plan])
            if not planned.turn and any(_goes_the_same_way(planned.plan, run) for run in self._runs[:_COMPARED]):
                continue
            self._runs.append(run := self._replay(planned.plan))
            self._branch(run)
            yield run

    def _branch(self, run: Run) -> None:
        taken: set[Key] = set()
        doubtful = False
        just_turned: Site | None = None
        for key, kind, *_ in run.decisions:
            if key in run.plan:
                taken.add(key)
                doubtful |= kind == "perhaps"
            elif kind != "failure" and self._fixed <= taken:
                # A deny tends to lie behind several tests of the call, so those that go deeper come first.
                preference = -len(taken) if kind == "call" else len(taken) + 1
                plan, same_test = frozenset({*taken, key}), key[0] == just_turned
                self._plan(_Planned(doubtful or kind == "perhaps", _NEW_LINE, preference, 0, plan, key, same_test))
            just_turned = key[0] if key in run.plan else None

    def _plan(self, planned: _Planned) -> None:
        if planned.plan not in self._made:
            heapq.heappush(self._queue, planned._replace(order=next(self._order)))

    def try_next(self, plan: Plan) -> None:
        self._plan(_Planned(False, _URGENT, 0, 0, plan))

    def try_other_sides(self, run: Run) -> None:
        """Next, see whether the run ends alike on the other side of each decision that we cannot take ourselves."""
        for decision in run.decisions:
            if decision.kind == "either":
                self.try_next(run.plan ^ {decision.key})


def _goes_the_same_way(plan: Plan, run: Run) -> bool:
    """A plan that was borrowed from elsewhere may differ only at decisions that are never reached."""
    return (plan ^ run.plan).isdisjoint(decision.key for decision in run.decisions)


def holds_either_way(runs: Sequence[Run], depth: int = 0) -> bool:
    """Whether one of these runs can be brought about, whichever way each `either` decision goes.

    The runs agree on their first `depth` decisions.
    """
    while runs and all(depth < len(run.decisions) for run in runs):
        decision: Decision = runs[0].decisions[depth]
        sides = [[run for run in runs if (decision.key in run.plan) == side] for side in (False, True)]
        if all(sides):
            return (all if decision.kind == "either" else any)(holds_either_way(side, depth + 1) for side in sides)
        if decision.kind == "either":
            return False
        depth += 1
    return bool(runs)
