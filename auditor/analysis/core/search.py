"""Replay a hook with other choices, until it has taken every path."""

from collections import deque
from collections.abc import Callable, Iterator

from auditor.analysis.core.path_condition import Choices, Key
from auditor.analysis.core.run import Run


class Search:
    """Yields one run for each path that takes the `fixed` choices. It can be left and taken up again.

    Paths into a branch that no run has taken come first, and then other combinations of known branches. Paths that
    need something unusual come last, once for each branch and not in every combination.
    """

    def __init__(self, replay: Callable[[Choices], Run], fixed: Choices = frozenset()) -> None:
        self._replay = replay
        self._fixed = fixed
        self._new_branches = deque([fixed])
        self._combinations: deque[Choices] = deque()
        self._unusual: deque[Choices] = deque()
        self._planned = {fixed}
        self._branches: set[Key] = set()  # the decisions whose other side some usual path takes
        self._unusual_branches: set[Key] = set()

    @property
    def is_exhausted(self) -> bool:
        return not (self._new_branches or self._combinations or self._unusual)

    @property
    def has_new_branches(self) -> bool:
        return bool(self._new_branches)

    def runs(self, *, only_new_branches: bool = False) -> Iterator[Run]:
        while self.has_new_branches or not (only_new_branches or self.is_exhausted):
            queue = self._new_branches or self._combinations or self._unusual
            run = self._replay(queue.popleft())
            self._branch_from(run)
            yield run

    def _branch_from(self, run: Run) -> None:
        taken: set[Key] = set()
        is_unusual = False
        for decision in run.path.decisions:
            if decision.key in run.path.choices:
                taken.add(decision.key)
                is_unusual = is_unusual or decision.kind == "unusual"
            elif decision.kind != "fault" and self._fixed <= taken:
                self._plan(frozenset({*taken, decision.key}), decision.key, is_unusual or decision.kind == "unusual")

    def _plan(self, choices: Choices, branch: Key, is_unusual: bool) -> None:
        if choices in self._planned:
            return
        self._planned.add(choices)
        if is_unusual:
            if branch not in self._branches and branch not in self._unusual_branches:
                self._unusual_branches.add(branch)
                self._unusual.append(choices)
        elif branch in self._branches:
            self._combinations.append(choices)
        else:
            self._branches.add(branch)
            self._new_branches.append(choices)
