"""Values that differ between paths: making a choice, deciding one, and copying a value as one path sees it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from auditor.analysis.configs.values import (
    ABSENT,
    Assumption,
    Choice,
    Const,
    Encoded,
    ExternalCall,
    Map,
    PathCondition,
    Seq,
    Slot,
    Unknown,
    Value,
    options,
)
from auditor.project import limits


def decided(value: Value, truths: Mapping[Value, bool]) -> Value:
    """The side of a choice that is taken, for as long as `truths` says how its test came out."""
    while isinstance(value, Choice) and value.test in truths:
        value = value.then if truths[value.test] else value.otherwise
    return value


def conditional(value: Value, old: Value, path: PathCondition, created_under: PathCondition = ()) -> Value:
    """`value` where every assumption that `path` adds to `created_under` holds, and `old` elsewhere."""
    for assumption in reversed(path):
        if assumption in created_under:
            continue
        elsewhere = decided(old, {assumption.test: not assumption.holds})
        if value is elsewhere or (_says_nothing(value) and _says_nothing(elsewhere)):
            continue
        if assumption.holds:
            value = Choice(value.place, assumption.test, then=value, otherwise=elsewhere)
        else:
            value = Choice(value.place, assumption.test, then=elsewhere, otherwise=value)
    return value


def _says_nothing(value: Value) -> bool:
    return type(value) is Unknown and not value.has_full_name and not value.default


def may_be_absent(value: Value) -> bool:
    """Whether an item or an entry is missing from its container on some path."""
    return ABSENT in options(value)


def where_present(entry: Value, instead: Value) -> Value:
    """`instead`, on the same paths as those on which `entry` exists."""
    if entry is ABSENT:
        return ABSENT
    if isinstance(entry, Choice) and may_be_absent(entry):
        then, otherwise = where_present(entry.then, instead), where_present(entry.otherwise, instead)
        return Choice(instead.place, entry.test, then, otherwise)
    return instead


class Copier:
    """Copies containers as they are now, taking the path's side of each choice. Past its bounds, parts are unknown."""

    def __init__(self, path: PathCondition, *, into_calls: bool = False) -> None:
        self.path = path
        self.truths = dict(path)
        self.into_calls = into_calls  # copy the arguments of external calls too
        self.undecided: list[Value] = []  # the tests of the choices that the path leaves open
        self.count = 0

    def copy(self, value: Value, depth: int = 0) -> Value:
        value = decided(value, self.truths)
        self.count += 1
        if value is not ABSENT and (depth > limits.CONFIG_DEPTH or self.count > limits.CONFIG_VALUES):
            return Unknown(value.place)
        match value:
            case Choice():
                self.undecided.append(value.test)
                then, otherwise = self.copy(value.then, depth + 1), self.copy(value.otherwise, depth + 1)
                return replace(value, then=then, otherwise=otherwise)
            case Seq():
                return self.copy_seq(value, depth)
            case Map():
                return self.copy_map(value, depth)
            case Encoded():
                return replace(value, content=self.copy(value.content, depth + 1))
            case ExternalCall() if self.into_calls:
                arguments, keywords = self.copy_seq(value.arguments, depth), self.copy_map(value.keywords, depth)
                return replace(value, arguments=arguments, keywords=keywords)
        return value

    def copy_seq(self, original: Seq, depth: int = 0) -> Seq:
        copy = Seq(original.place, created_under=self.path)
        for slot in original.slots:
            item = self.copy(slot.value, depth + 1)
            if item is not ABSENT:
                copy.slots.append(Slot(item, slot.place))
        return copy

    def copy_map(self, original: Map, depth: int = 0) -> Map:
        copy = Map(original.place, created_under=self.path, rest=original.rest)
        for key, slot in original.slots.items():
            entry = self.copy(slot.value, depth + 1)
            if entry is not ABSENT:
                copy.slots[key] = Slot(entry, slot.place)
        return copy


def variants(value: Map, limit: int) -> list[Map] | None:
    """Each form that `value` can take, free of choices. None where there are more than `limit`, or it is too large."""
    found: list[Map] = []
    pending: list[PathCondition] = [()]
    while pending:
        path = pending.pop()
        copier = Copier(path, into_calls=True)
        copy = copier.copy_map(value)
        if copier.undecided:
            assumption = Assumption(copier.undecided[0])
            pending += [(*path, assumption.negated()), (*path, assumption)]
        else:
            found.append(copy)
        if len(found) + len(pending) > limit or copier.count > limits.CONFIG_VALUES:
            return None
    return found


def plain(value: Value) -> Any:
    """A copied value as ordinary Python data. Raises ValueError where any part is unknown."""
    match value:
        case Const() if not value.has_holes:
            return value.value
        case Seq():
            return [plain(item) for item in value.items]
        case Map() if value.rest is None:
            return {key: plain(slot.value) for key, slot in value.slots.items()}
    raise ValueError("not known")


def shape(value: Value | None, depth: int = 0) -> object:
    """A key that is equal for copied values that are written alike. Code, and what is unknown, count by their place."""
    if value is None or depth > limits.CONFIG_DEPTH:
        return None
    match value:
        case Const():
            return value.value
        case Seq():
            return tuple(shape(item, depth + 1) for item in value.items)
        case Map():
            entries = [(key, shape(slot.value, depth + 1)) for key, slot in value.slots.items()]
            return bool(value.rest), *entries
        case ExternalCall():
            return value.name, shape(value.arguments, depth + 1), shape(value.keywords, depth + 1)
        case Encoded():
            return shape(value.content, depth + 1)
        case Unknown() if value.has_full_name:
            return value.name
    return value.place, value.label
