"""Python's built-in functions on numbers, collections and iterators."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from auditor.analysis.core import objects
from auditor.analysis.core.values import (
    PARTLY_KNOWN,
    UNDEFINED,
    Arguments,
    External,
    Function,
    Lazy,
    List,
    Record,
    Symbolic,
    Value,
)
from auditor.analysis.python import container_methods, operators
from auditor.analysis.python.kinds import (
    FrozenSet,
    is_number,
    is_set,
)
from auditor.analysis.python.objects import LibraryFunction, Python


def _collection(kind: Literal["list", "tuple", "set"], python: Python, given: Arguments) -> List | Symbolic:
    """`list(source)`, `tuple(source)` or `set(source)`. Of a symbolic source, the result is symbolic."""
    source = given.get(0, default=List([]))
    if isinstance(source, Symbolic):
        return python.run.derive("characters", source, kind="list") if source.kind == "text" else source
    made = List([], kind)
    for item in python.items(source):
        container_methods.add(python, made, item)
    return made


def _frozen_set(python: Python, given: Arguments) -> Value:
    made = _collection("set", python, given)
    return FrozenSet(made.items, "set") if isinstance(made, List) else made


def _sorted(python: Python, given: Arguments) -> Value:
    made = _collection("list", python, given)
    if isinstance(made, List):
        made.items = container_methods.ordered(python, made.items, given.named.get("key"), given.named.get("reverse"))
    return made


def _reversed(python: Python, given: Arguments) -> Value:
    if isinstance(given.get(0), Lazy) or is_set(given.get(0)):
        python.fail("TypeError")
    made = _collection("list", python, given)
    return Lazy(reversed(made.items)) if isinstance(made, List) else made


def _dict(python: Python, given: Arguments) -> Value:
    source = given.get(0)
    if isinstance(source, Record) and source.sent is not None:  # the copy stands for the same object of the payload
        return Record(dict([*source.members.items(), *given.named.items()]), sent=source.sent)
    made = Record()
    container_methods.update(python, made, given)
    return made


def _dict_from_keys(python: Python, given: Arguments) -> Value:
    value = given.get(1, default=None)
    pairs = List([List([key, value]) for key in python.items(given.get(0))])
    return _dict(python, Arguments([pairs], {}))


def _number(convert: type[int] | type[float], python: Python, given: Arguments) -> Value:
    """`int(value)` or `float(value)`."""
    value = python.plain(given.get(0, default=0))
    if isinstance(value, PARTLY_KNOWN):
        if objects.is_text(value):
            python.may_fail("ValueError", value)
        return value if is_number(value) else python.run.derive("a number", value, kind="number")
    if not isinstance(value, (str, int, float)):
        python.fail("TypeError")
    try:
        return convert(value)
    except (ValueError, OverflowError):
        python.fail("ValueError")


def _len(python: Python, given: Arguments) -> Value:
    value = python.plain(given.get(0))
    if (method := python.special_method(value, "__len__")) is not UNDEFINED:
        return python.apply(method)
    if isinstance(value, int | float | None):
        python.fail("TypeError")
    return objects.size(python.run, value)


def _range(python: Python, given: Arguments) -> Value:
    """A list where the bounds are known, and else any number of symbolic indexes."""
    run = python.run
    match given.positional:
        case [int(stop)]:
            return objects.gathered(run, range(stop))
        case [int(start), int(stop)]:
            return objects.gathered(run, range(start, stop))
        case [int(start), int(stop), int(step)] if step != 0:
            return objects.gathered(run, range(start, stop, step))
    python.might_fail("range")
    items = run.each(run.derive("range", *given.positional, kind="list"))
    return Lazy(run.derive("an index", item, kind="number") for item in items)


def _enumerate(python: Python, given: Arguments) -> Value:
    source, start = given.get(0), given.get(1, "start", 0)
    if isinstance(source, int | float | None) or not isinstance(start, (int, Symbolic)):
        python.fail("TypeError")

    def numbered() -> Iterator[Value]:
        for index, item in enumerate(python.items(source), start if isinstance(start, int) else 0):
            position = python.run.derive("an index", item, kind="number") if isinstance(source, Symbolic) else index
            yield List([position, item], "tuple")

    return Lazy(numbered())


def _rows(python: Python, sources: list[Value]) -> Iterator[tuple[Value, ...]]:
    """One item of each source at a time, until the shortest ends."""
    return zip(*[python.items(source) for source in sources], strict=False)


def _zip(python: Python, given: Arguments) -> Value:
    return Lazy(List([*row], "tuple") for row in _rows(python, given.positional))


def _map(python: Python, given: Arguments) -> Value:
    function, sources = given.get(0), given.positional[1:]
    return Lazy(python.apply(function, *row) for row in _rows(python, sources))


def _filter(python: Python, given: Arguments) -> Value:
    test = given.get(0) or External("bool")
    return Lazy(item for item in python.items(given.get(1)) if python.truth(python.apply(test, item)))


def _next(python: Python, given: Arguments) -> Value:
    source, default = given.get(0), given.get(1)
    if isinstance(source, (List, str)):  # which is no iterator
        python.fail("TypeError")
    python.run.loops.changes += 1
    items = source.items if isinstance(source, Lazy) else python.items(source)
    found = next(items, default)
    return python.fail("StopIteration") if found is UNDEFINED else found


def _sum(python: Python, given: Arguments) -> Value:
    total = given.get(1, "start", 0)
    if isinstance(total, str):
        python.fail("TypeError")
    for item in python.items(given.get(0)):
        total = operators.binary(python, "+", total, item)
        python.run.loops.changes += 1
    return total


def _min_or_max(name: Literal["min", "max"], python: Python, given: Arguments) -> Value:
    values = given.positional if len(given.positional) > 1 else python.all_items(given.get(0))
    if any(isinstance(value, Symbolic) for value in values):
        return python.run.derive(name, *values, kind="any")
    if not values:
        return given.named["default"] if "default" in given.named else python.fail("ValueError")
    return container_methods.ordered(python, values, given.named.get("key"), reverse=name == "max")[0]


FUNCTIONS: dict[str, LibraryFunction] = {
    "str": lambda python, given: python.as_text(given.get(0, default="")),
    "repr": lambda python, given: python.as_text(given.get(0), quoting=True),
    "bool": lambda python, given: python.truth(given.get(0, default=False)),
    "int": partial(_number, int),
    "float": partial(_number, float),
    "list": partial(_collection, "list"),
    "tuple": partial(_collection, "tuple"),
    "set": partial(_collection, "set"),
    "frozenset": _frozen_set,
    "sorted": _sorted,
    "reversed": _reversed,
    "dict": _dict,
    "dict.fromkeys": _dict_from_keys,
    "len": _len,
    "type": lambda python, given: python.type_of(given.get(0)),
    "isinstance": lambda python, given: python.is_instance(given.get(0), given.get(1)),
    "callable": lambda python, given: isinstance(given.get(0), (Function, External)),
    "any": lambda python, given: any(python.truth(item) for item in python.items(given.get(0))),
    "all": lambda python, given: all(python.truth(item) for item in python.items(given.get(0))),
    "range": _range,
    "enumerate": _enumerate,
    "zip": _zip,
    "map": _map,
    "filter": _filter,
    "iter": lambda python, given: Lazy(python.items(given.get(0))),
    "next": _next,
    "sum": _sum,
    "min": partial(_min_or_max, "min"),
    "max": partial(_min_or_max, "max"),
}
