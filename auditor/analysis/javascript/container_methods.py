"""The methods of JavaScript's arrays, sets and maps."""

from collections.abc import Iterable, Iterator
from functools import cmp_to_key
from typing import NamedTuple

from auditor.analysis.core import objects, payload
from auditor.analysis.core.values import (
    UNDEFINED,
    Arguments,
    Function,
    Lazy,
    List,
    NotFollowed,
    Record,
    Symbolic,
    Value,
    least_known,
)
from auditor.analysis.javascript import operators
from auditor.analysis.javascript.objects import JavaScript, is_array

WITH_CALLBACK = frozenset({"some", "every", "find", "findIndex", "filter", "map", "flatMap", "forEach", "reduce"})
LIST_METHODS = WITH_CALLBACK | {"push", "join", "includes"}
_OF_ARRAYS_ONLY = (LIST_METHODS - {"forEach"}) | frozenset(
    {"indexOf", "slice", "at", "concat", "flat", "pop", "shift", "unshift", "sort", "reverse"}
)
_OF_SETS_ONLY = frozenset({"has", "add", "delete", "clear"})
_CHANGING = frozenset({"push", "pop", "shift", "unshift", "splice", "add", "delete", "clear", "sort", "reverse"})


class _Visit(NamedTuple):
    """One call of the callback of `map`, `some` or their kin."""

    item: Value
    position: int | Symbolic
    result: Value


def list_method(js: JavaScript, subject: List, name: str, given: Arguments) -> Value:
    """The result of a method of an array or a set."""
    missing = _OF_ARRAYS_ONLY if subject.kind == "set" else _OF_SETS_ONLY
    if name in missing:
        js.fail("TypeError")
    if name in WITH_CALLBACK:
        return callback_method(js, subject, name, given)
    if name in _CHANGING:
        js.require_changeable(subject)
        js.run.loops.changes += 1
        return _change(js, subject, name, given)
    first = given.get(0)
    if name in ("includes", "indexOf") and js.truth(js.as_number(given.get(1))):
        raise NotFollowed(f"gives {name} a position to start at")
    match name:
        case "includes" | "has":
            return _index_of(js, subject, first) >= 0
        case "indexOf":
            return _index_of(js, subject, first)
        case "join":
            return js.joined(subject, "," if first is UNDEFINED else js.as_text(first))
        case "slice":
            return array_slice(js, subject, given.positional)
        case "at" if isinstance(first, int) or not given.positional:
            index = first if isinstance(first, int) else 0
            return subject.items[index] if -len(subject.items) <= index < len(subject.items) else UNDEFINED
        case "concat":
            return objects.gathered(js.run, _flattened(js, [subject, *given.positional]))
        case "flat" if first in (UNDEFINED, 1):
            return objects.gathered(js.run, _flattened(js, subject.items))
        case "values":
            return Lazy(js.items(subject))
        case "entries" if subject.kind != "set":
            return Lazy(List([index, item]) for index, item in enumerate(js.items(subject)))
        case "toString":
            return js.as_text(subject)
    raise NotFollowed(f"uses {name}, which is not followed")


def _change(js: JavaScript, subject: List, name: str, given: Arguments) -> Value:
    """Carry out a method that changes an array or a set, and give its result."""
    items = subject.items
    match name:
        case "push" | "add":
            for value in given.positional if name == "push" else [given.get(0)]:
                objects.append(js.run, subject, value)
            return subject if name == "add" else len(items)
        case "pop":
            return items.pop() if items else UNDEFINED
        case "shift":
            return items.pop(0) if items else UNDEFINED
        case "unshift":
            items[:0] = given.positional
            return len(items)
        case "delete":
            index = _index_of(js, subject, given.get(0))
            if index >= 0:
                del items[index]
            return index >= 0
        case "reverse":
            items.reverse()
        case "clear":
            items.clear()
        case "sort":
            _sort(js, items, given.get(0))
        case _:
            raise NotFollowed(f"uses {name}, which is not followed")
    return subject


def _index_of(js: JavaScript, subject: List, wanted: Value) -> int:
    for index, item in enumerate(subject.items):
        if operators.strictly_equal(js, item, wanted):
            return index
    return -1


def array_slice(js: JavaScript, subject: List, arguments: list[Value]) -> Value:
    """`subject.slice(start, end)`. It is symbolic unless the bounds are known."""
    bounds = [bound for bound in arguments if isinstance(bound, int)]
    if len(bounds) < len(arguments):
        return objects.some_of(js.run, subject, *arguments)
    start = bounds[0] if bounds else 0
    end = bounds[1] if len(bounds) > 1 else None
    return List(subject.items[start:end])


def _flattened(js: JavaScript, values: Iterable[Value]) -> Iterator[Value]:
    """The values, with each array among them replaced by its items."""
    for value in values:
        if is_array(value):
            yield from js.items(value)
        else:
            yield value


def _sort(js: JavaScript, items: list[Value], comparator: Value) -> None:
    """Symbolic values keep their order, which is one of those that they can have."""

    def order(left: Value, right: Value) -> int:
        if comparator is UNDEFINED:
            is_less = operators.compare(js, "<", js.as_text(left), js.as_text(right))
        else:
            is_less = operators.compare(js, "<", js.apply(comparator, left, right), 0)
        return -1 if is_less else 0  # Python's sort asks only whether one is less

    if comparator is not UNDEFINED:
        js.required_function(comparator)
    if not least_known(*items):
        items.sort(key=cmp_to_key(order))


def callback_method(js: JavaScript, subject: List | Symbolic, name: str, given: Arguments) -> Value:
    """The result of a method that calls a function for each item, such as `some` or `map`."""
    js.required_function(given.get(0))
    if name == "reduce":
        return _reduce(js, subject, given)
    if name == "filter" and isinstance(subject, Symbolic) and not isinstance(given.get(0), Function):
        return subject  # `filter(Boolean)` leaves a list that can still be anything
    visits = _visits(js, subject, callback=given.get(0), this=given.get(1))
    results = (visit.result for visit in visits)
    accepted = (visit for visit in visits if js.truth(visit.result))
    match name:
        case "some":
            return any(map(js.truth, results))
        case "every":
            return all(map(js.truth, results))
        case "find":
            return next((visit.item for visit in accepted), UNDEFINED)
        case "findIndex":
            return next((visit.position for visit in accepted), -1)
        case "filter":
            return objects.gathered(js.run, (visit.item for visit in accepted))
        case "map":
            return objects.gathered(js.run, results)
        case "flatMap":
            return objects.gathered(js.run, _flattened(js, results))
    for _ in visits:  # `forEach`
        pass
    return UNDEFINED


def _visits(js: JavaScript, subject: List | Symbolic, *, callback: Value, this: Value) -> Iterator[_Visit]:
    """Call the callback for one item after another, only as far as its results are asked for."""
    for index, item in enumerate(js.items(subject)):
        position = _position(js, subject, index, item)
        yield _Visit(item, position, js.call(callback, Arguments([item, position, subject], {}, this)))


def _position(js: JavaScript, subject: List | Symbolic, index: int, item: Value) -> int | Symbolic:
    """The index that a callback is given. An item of a symbolic list stands for one at any index."""
    return js.run.derive("an index", item, kind="number") if isinstance(subject, Symbolic) else index


def _reduce(js: JavaScript, subject: List | Symbolic, given: Arguments) -> Value:
    callback, total = given.get(0), given.get(1)
    has_initial_value = len(given.positional) > 1
    if not has_initial_value and isinstance(subject, List) and not subject.items:
        js.fail("TypeError")
    for index, item in enumerate(js.items(subject)):
        position = _position(js, subject, index, item)
        is_start = index == 0 and not has_initial_value
        total = item if is_start else js.apply(callback, total, item, position, subject)
        js.run.loops.changes += 1
    return total


def map_method(js: JavaScript, subject: Record, name: str, given: Arguments) -> Value:
    match name:
        case "get":
            return objects.look_up(js.run, subject, given.get(0))
        case "has":
            return objects.look_up(js.run, subject, given.get(0)) is not UNDEFINED
        case "set":
            payload.store(js.run, subject, given.get(0), given.get(1))
            return subject
        case "keys":
            return Lazy(js.items(List([*subject.members.keys()])))
        case "values":
            return Lazy(js.items(List([*subject.members.values()])))
        case "entries":
            return Lazy(js.items(subject))
        case "forEach":
            callback, this = given.get(0), given.get(1)
            for key, value in list(subject.members.items()):
                js.call(callback, Arguments([value, key], {}, this))
            return UNDEFINED
    raise NotFollowed(f"uses {name}, which is not followed")
