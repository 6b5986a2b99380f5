"""The evaluator's memory. Both sides of an unknown condition are run; a write made on one side becomes a choice."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import Any

from auditor.analysis.configs.choices import Copier, conditional, decided, may_be_absent, where_present
from auditor.analysis.configs.values import (
    ABSENT,
    Assumption,
    Choice,
    Const,
    ExternalCall,
    Map,
    PathCondition,
    Place,
    Seq,
    Slot,
    Unknown,
    Value,
    options,
)
from auditor.analysis.hole import HOLE
from auditor.project import limits


class TooMuchWork(Exception):
    """The code takes too long to evaluate even with its calls and loops left out."""


@dataclass
class StepBudget:
    """How much work the evaluator has done, and may do."""

    spent: int = 0
    soft_limit: int = 0  # past it, calls and loops are no longer followed
    hard_limit: int = 0  # past it, evaluation is given up

    @property
    def past_soft_limit(self) -> bool:
        return self.spent > self.soft_limit

    def spend(self, steps: int = 1) -> None:
        self.spent += steps
        if self.spent > self.hard_limit:
            raise TooMuchWork


@dataclass
class EvaluationLog:
    """What the evaluated code was seen to do, on any path."""

    made: list[Map | Seq | ExternalCall] = field(default_factory=list)  # containers, and calls to external code
    compared: list[tuple[Value, Value]] = field(default_factory=list)
    indexed: list[tuple[Value, Value]] = field(default_factory=list)  # what was subscripted, and with what
    raises: bool = False


class EvaluatorState:
    """The path condition, and reads and writes of values under it."""

    def __init__(self) -> None:
        self.path_condition: PathCondition = ()
        self.budget = StepBudget()
        self.observed = EvaluationLog()
        # Take no condition as known: for code that runs later, when the program's state may have changed.
        self.conditions_unknown = False

    @contextmanager
    def assuming(self, *assumptions: Assumption) -> Iterator[None]:
        """Add to the path condition for the length of a block. What the block itself adds is dropped at its end too."""
        before = self.path_condition
        self.path_condition = (*before, *assumptions)
        try:
            yield
        finally:
            self.path_condition = before

    def on_this_path(self, value: Value) -> Value:
        """The side of a choice that the path condition picks. Any other value is returned as it is."""
        return decided(value, dict(self.path_condition)) if isinstance(value, Choice) else value

    def snapshot(self, value: Value) -> Value:
        """A deep copy of the value as this path sees it, which later writes leave alone."""
        copier = Copier(self.path_condition)
        copy = copier.copy(value)
        self.budget.spend(copier.count)
        return copy

    def map_options(self, value: Value, operation: Callable[[Value], Value]) -> Value:
        """Apply an operation to a value. For a choice, apply it to each option and give a choice of the results."""
        value = self.on_this_path(value)
        self.budget.spend()
        if value is ABSENT:
            return ABSENT
        if not isinstance(value, Choice):
            return operation(value)
        if self._too_costly(value):
            return operation(Unknown(value.place))
        with self.assuming(Assumption(value.test, True)):
            then = self.map_options(value.then, operation)
        with self.assuming(Assumption(value.test, False)):
            otherwise = self.map_options(value.otherwise, operation)
        return Choice(value.place, value.test, then, otherwise)

    def _too_costly(self, choice: Choice) -> bool:
        most = limits.CONFIG_ALTERNATIVES
        if self.budget.past_soft_limit or len(self.path_condition) > most:
            return True
        return len(list(islice(options(choice), most))) == most

    def map_pairs(self, left: Value, right: Value, operation: Callable[[Value, Value], Value]) -> Value:
        """Apply an operation to each option of `left` with each option of `right`."""
        return self.map_options(left, lambda option: self.map_options(right, partial(operation, option)))

    def for_each_option(self, value: Value, action: Callable[[Value], object]) -> None:
        """Run an action on each option of a value, under the assumptions that lead to that option."""

        def act(option: Value) -> Value:
            action(option)
            return option

        self.map_options(value, act)

    def truth(self, value: Value) -> bool | Assumption:
        """Whether `value` is true; if that is not known, the assumption under which it is."""
        if self.conditions_unknown:
            return Assumption(Unknown(value.place))
        value = self.on_this_path(value)
        truths = [_known_truth(option) for option in options(value)]
        self.budget.spend(len(truths))
        if all(truth is True for truth in truths):
            return True
        if all(truth is False for truth in truths):
            return False
        if isinstance(value, Choice):
            then = _known_truth(self.on_this_path(value.then))
            otherwise = _known_truth(self.on_this_path(value.otherwise))
            if then is not None and otherwise is not None:
                return then if then == otherwise else Assumption(value.test, holds=then)
        already_assumed = dict(self.path_condition)
        return already_assumed.get(value, Assumption(value))

    def choose(self, condition: Value, then: Callable[[], Value], otherwise: Callable[[], Value]) -> Value:
        """Evaluate `then() if condition else otherwise()`. Where the condition is not known, both are run."""
        truth = self.truth(condition)
        if isinstance(truth, bool):
            return then() if truth else otherwise()
        with self.assuming(truth):
            if_true = then()
        with self.assuming(truth.negated()):
            if_false = otherwise()
        return conditional(if_true, if_false, (truth,))

    def new_map(self, place: Place) -> Map:
        made = Map(place, created_under=self.path_condition)
        self.observed.made.append(made)
        return made

    def new_seq(self, place: Place, *items: Value) -> Seq:
        made = Seq(place, [Slot(item, item.place) for item in items], self.path_condition)
        self.observed.made.append(made)
        return made

    def put(self, target: Map, key: Any, value: Value, place: Place, missing: Value = ABSENT) -> None:
        """`target[key] = value`, on this path. Elsewhere the key keeps its value, or is `missing` if it had none."""
        old = target.get(key) or missing
        target.slots[key] = Slot(conditional(value, old, self.path_condition, target.created_under), place)

    def add(self, target: Seq, value: Value, place: Place, index: int | None = None) -> None:
        """Append an item, or insert it at `index`, on this path. On the others it is absent."""
        self.budget.spend()
        if len(target.slots) > limits.CONFIG_LIST_ITEMS:
            target.slots[-1] = Slot(Unknown(place), place)
            return
        slot = Slot(conditional(value, ABSENT, self.path_condition, target.created_under), place)
        target.slots.insert(len(target.slots) if index is None else index, slot)

    def remove(self, target: Seq, only: Value | None = None) -> None:
        """Remove every item, or `only` that one, on this path."""
        # Each item gets a choice for each assumption, so in a loop with many branches this is most of the work.
        self.budget.spend(len(target.slots) * len(self.path_condition))
        remaining = []
        for slot in target.slots:
            item = slot.value
            if only is None or self.on_this_path(item) is only:
                item = conditional(ABSENT, item, self.path_condition, target.created_under)
            if item is not ABSENT:
                remaining.append(Slot(item, slot.place))
        target.slots = remaining

    def mark_unknown(self, target: Seq | Map, place: Place) -> None:
        """Mark the contents as unknown, after a change that cannot be followed."""
        if isinstance(target, Map):
            target.rest = Unknown(place)
        else:
            self.remove(target)
            self.add(target, Unknown(place), place)

    def extend(self, target: Seq, more: Value) -> Seq:
        """`target.extend(more)`, on this path. Returns `target`."""

        def extend_by(option: Value) -> None:
            for slot in slots_of(option):
                self.add(target, slot.value, slot.place)

        self.for_each_option(more, extend_by)
        return target

    def update(self, target: Map, more: Value) -> Map:
        """`target.update(more)`, on this path. Returns `target`."""

        def update_by(option: Value) -> None:
            if not isinstance(option, Map):
                target.rest = option
                return
            target.rest = option.rest or target.rest
            for key, slot in list(option.slots.items()):
                self.for_each_option(slot.value, partial(self.put, target, key, place=slot.place))

        self.for_each_option(more, update_by)
        return target

    def look_up(self, target: Map, key: Any, missing: Callable[[], Value]) -> Value:
        """`target[key]`, with `missing()` on the paths where the key is absent."""

        def filled(value: Value) -> Value:
            value = self.on_this_path(value)
            if value is ABSENT:
                return missing()
            if isinstance(value, Choice) and may_be_absent(value):
                return self.choose(value.test, partial(filled, value.then), partial(filled, value.otherwise))
            return value

        return filled(target.get(key) or ABSENT)


def slots_of(value: Value) -> list[Slot]:
    """What iterating over `value` gives: a list's items, a dict's keys, or one unknown that stands for them all."""
    if isinstance(value, Seq):
        return list(value.slots)
    if isinstance(value, Map) and value.rest is None:
        entries = value.slots.items()
        return [Slot(where_present(slot.value, Const(slot.place, key)), slot.place) for key, slot in entries]
    unknown = value if isinstance(value, Unknown) else Unknown(value.place)
    return [Slot(unknown, value.place)]


def _known_truth(value: Value) -> bool | None:
    """`bool(value)`, or None where that depends on the run."""
    match value:
        case Const(value=str(text)) if set(text) == {HOLE}:
            return None
        case Const():
            return bool(value.value)
        case Seq():
            if any(type(item) is not Unknown and not may_be_absent(item) for item in value.items):
                return True
            return None if value.slots else False
        case Map():
            if any(not may_be_absent(slot.value) for slot in value.slots.values()):
                return True
            return None if value.slots or value.rest else False
        case Unknown() | Choice():
            return None
    return True
