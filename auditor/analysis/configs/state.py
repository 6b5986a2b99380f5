"""The evaluator's memory. Both sides of an unknown condition are run; a write made on one side becomes a choice."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from auditor.analysis.configs.values import (
    ABSENT,
    HOLE,
    Assumptions,
    Choice,
    Const,
    Copier,
    ExternalCall,
    Map,
    Place,
    Seq,
    Slot,
    Unknown,
    Value,
    conditional,
    decided,
    options,
)
from auditor.project import limits


class TooMuchWork(Exception):
    """The code takes too long to evaluate even with its calls and loops left out."""


class State:
    def __init__(self) -> None:
        self.assumed: Assumptions = ()
        self.steps = 0
        self.step_limit = 0  # past it, calls and loops are no longer followed
        self.last_step = 0
        self.made: list[Map | Seq | ExternalCall] = []  # every container, and every call to external code
        self.compared: list[tuple[Value, Value]] = []
        self.indexed: list[tuple[Value, Value]] = []
        self.raises = 0
        self.conditions_unknown = (
            False  # take no condition as known: for code that runs later, when state may have changed
        )

    def spend(self, steps: int = 1) -> None:
        self.steps += steps
        if self.steps > self.last_step:
            raise TooMuchWork

    @contextmanager
    def assuming(self, *more: tuple[Value, bool]) -> Iterator[None]:
        before = self.assumed
        self.assumed = (*before, *more)
        try:
            yield
        finally:
            self.assumed = before

    def now(self, value: Value) -> Value:
        return decided(value, dict(self.assumed)) if isinstance(value, Choice) else value

    def snapshot(self, value: Value) -> Value:
        copier = Copier(self.assumed)
        copy = copier.copy(value)
        self.spend(copier.count)
        return copy

    def each(self, value: Value, apply: Callable[[Value], Value]) -> Value:
        """Apply an operation to every option of a value."""
        value = self.now(value)
        self.spend()
        if not isinstance(value, Choice):
            return value if value is ABSENT else apply(value)
        spent = self.steps > self.step_limit or len(self.assumed) > limits.CONFIG_ALTERNATIVES
        if spent or len(list(islice(options(value), limits.CONFIG_ALTERNATIVES))) == limits.CONFIG_ALTERNATIVES:
            return apply(Unknown(value.place))
        with self.assuming((value.test, True)):
            then = self.each(value.then, apply)
        with self.assuming((value.test, False)):
            return Choice(value.place, value.test, then, self.each(value.otherwise, apply))

    def truth(self, value: Value) -> bool | tuple[Value, bool]:
        """Whether `value` is true; if that is not known, the assumption under which it is."""
        if self.conditions_unknown:
            return Unknown(value.place), True
        value = self.now(value)
        possible = list(options(value))
        self.spend(len(possible))
        truths = set(map(_known_truth, possible))
        if truths in ({True}, {False}):
            return True in truths
        if isinstance(value, Choice):
            sides = _known_truth(self.now(value.then)), _known_truth(self.now(value.otherwise))
            if None not in sides:
                return bool(sides[0]) if sides[0] == sides[1] else (value.test, bool(sides[0]))
        return dict(self.assumed).get(value, (value, True))

    def choose(self, condition: Value, then: Callable[[], Value], otherwise: Callable[[], Value]) -> Value:
        truth = self.truth(condition)
        if isinstance(truth, bool):
            return then() if truth else otherwise()
        test, side = truth
        with self.assuming(truth):
            taken = then()
        with self.assuming((test, not side)):
            return conditional(taken, otherwise(), (truth,))

    def new_map(self, place: Place) -> Map:
        self.made.append(made := Map(place, created_under=self.assumed))
        return made

    def new_seq(self, place: Place, *items: Value) -> Seq:
        self.made.append(made := Seq(place, [Slot(item, item.place) for item in items], self.assumed))
        return made

    def put(self, target: Map, key: Any, value: Value, place: Place, missing: Value = ABSENT) -> None:
        target.slots[key] = Slot(
            conditional(value, target.get(key) or missing, self.assumed, target.created_under), place
        )

    def add(self, target: Seq, value: Value, place: Place, index: int | None = None) -> None:
        self.spend()
        if len(target.slots) > limits.CONFIG_LIST_ITEMS:
            target.slots[-1] = Slot(Unknown(place), place)
        else:
            slot = Slot(conditional(value, ABSENT, self.assumed, target.created_under), place)
            target.slots.insert(len(target.slots) if index is None else index, slot)

    def drop(self, target: Seq, unwanted: Callable[[Value], bool] = lambda _: True) -> None:
        for index, slot in enumerate(target.slots):
            if unwanted(self.now(slot.value)):
                target.slots[index] = Slot(
                    conditional(ABSENT, slot.value, self.assumed, target.created_under), slot.place
                )
        target.slots = [slot for slot in target.slots if slot.value is not ABSENT]

    def mark_unknown(self, target: Seq | Map, place: Place) -> None:
        """Mark the contents as unknown, after a change that cannot be followed."""
        if isinstance(target, Map):
            target.rest = Unknown(place)
        else:
            self.drop(target)
            self.add(target, Unknown(place), place)

    def extend(self, target: Seq, more: Value) -> Value:
        def extend_by(option: Value) -> Value:
            for slot in slots_of(option):
                self.add(target, slot.value, slot.place)
            return target

        self.each(more, extend_by)
        return target

    def update(self, target: Map, more: Value) -> Value:
        def update_by(option: Value) -> Value:
            if not isinstance(option, Map):
                target.rest = option
                return target
            target.rest = option.rest or target.rest
            for key, slot in list(option.slots.items()):
                self.each(slot.value, lambda value: self._copied(target, key, value, slot.place))  # noqa: B023
            return target

        self.each(more, update_by)
        return target

    def _copied(self, target: Map, key: Any, value: Value, place: Place) -> Value:
        self.put(target, key, value, place)
        return value

    def look_up(self, target: Map, key: Any, missing: Callable[[], Value]) -> Value:
        def filled(value: Value) -> Value:
            value = self.now(value)
            if isinstance(value, Choice) and ABSENT in options(value):
                return self.choose(value.test, lambda: filled(value.then), lambda: filled(value.otherwise))
            return missing() if value is ABSENT else value

        return filled(target.get(key) or ABSENT)


def slots_of(value: Value) -> list[Slot]:
    """What iterating over `value` gives."""
    if isinstance(value, Seq):
        return list(value.slots)
    if isinstance(value, Map) and value.rest is None:
        return [Slot(present(slot.value, Const(slot.place, key)), slot.place) for key, slot in value.slots.items()]
    return [Slot(value if isinstance(value, Unknown) else Unknown(value.place), value.place)]


def present(entry: Value, instead: Value) -> Value:
    """`instead`, under the same conditions as those under which `entry` exists."""
    if isinstance(entry, Choice) and ABSENT in options(entry):
        return Choice(instead.place, entry.test, present(entry.then, instead), present(entry.otherwise, instead))
    return ABSENT if entry is ABSENT else instead


def _known_truth(value: Value) -> bool | None:
    if isinstance(value, Const):
        return None if isinstance(value.value, str) and set(value.value) == {HOLE} else bool(value.value)
    if isinstance(value, Seq):
        certain = any(type(item) is not Unknown and ABSENT not in options(item) for item in value.items)
        return True if certain else None if value.slots else False
    if isinstance(value, Map):
        certain = any(ABSENT not in options(slot.value) for slot in value.slots.values())
        return True if certain else None if value.slots or value.rest else False
    return None if isinstance(value, Unknown | Choice) else True
