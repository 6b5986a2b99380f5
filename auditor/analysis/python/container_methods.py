"""The methods of Python's lists, tuples, sets and dicts."""

from functools import cmp_to_key

from auditor.analysis.core import objects, payload
from auditor.analysis.core.values import (
    PARTLY_KNOWN,
    UNDEFINED,
    Arguments,
    External,
    List,
    NotFollowed,
    Record,
    Value,
    least_known,
)
from auditor.analysis.python import operators
from auditor.analysis.python.kinds import (
    ENVIRON,
    DictView,
)
from auditor.analysis.python.objects import Python

_SET_OPERATORS = {"union": "|", "intersection": "&", "difference": "-"}
_REARRANGING = ("insert", "pop", "remove", "discard", "clear", "sort", "reverse")
_STEPS_PER_SORTED_ITEM = 5


def list_method(python: Python, subject: List, name: str, given: Arguments) -> Value:
    """The result of a method of a list, a tuple or a set."""
    if name in _REARRANGING:
        python.run.loops.changes += 1
        return _rearrange(python, subject, name, given)
    argument = given.get(0)
    match name:
        case "append" | "add":
            add(python, subject, argument)
            return None
        case "extend" | "update":
            for item in list(python.items(argument)):
                add(python, subject, item)
            return None
        case "index":
            index = _index_of(python, subject, argument)
            return python.fail("ValueError", unintended=False) if index is None else index
        case "count":
            return len([item for item in subject.items if python.equal(item, argument)])
        case "copy":
            return List([*subject.items], subject.kind)
        case "union" | "intersection" | "difference" if len(given.positional) == 1:
            return operators.set_operation(python, _SET_OPERATORS[name], subject, argument)
        case "issubset":
            return all(python.contains(argument, item) for item in subject.items)
        case "isdisjoint":
            return not any(python.contains(argument, item) for item in subject.items)
    raise NotFollowed(f"uses {name}, which is not followed")


def add(python: Python, target: List, item: Value) -> None:
    """Add an item to a list, or to a set if that can hold it."""
    if target.kind == "set":
        python.require_hashable(item)
    objects.append(python.run, target, item)


def _rearrange(python: Python, subject: List, name: str, given: Arguments) -> Value:
    """Apply a method that inserts, removes or reorders items."""
    items = subject.items
    match name:
        case "insert" if isinstance(index := given.get(0), int):
            items.insert(index, given.get(1))
        case "pop" if isinstance(index := given.get(0, default=-1), int):
            return items.pop(index) if -len(items) <= index < len(items) else python.fail("IndexError")
        case "remove" | "discard":
            found = _index_of(python, subject, given.get(0))
            if found is not None:
                del items[found]
            elif name == "remove":
                python.fail("ValueError", unintended=False)
        case "clear":
            items.clear()
        case "reverse":
            items.reverse()
        case "sort":
            items[:] = ordered(python, items, given.named.get("key"), given.named.get("reverse"))
        case _:
            raise NotFollowed(f"uses {name}, which is not followed")
    return None


def _index_of(python: Python, subject: List, wanted: Value) -> int | None:
    return next((index for index, item in enumerate(subject.items) if python.equal(item, wanted)), None)


def ordered(python: Python, values: list[Value], key: Value, reverse: Value) -> list[Value]:
    """`sorted(values, key=key, reverse=reverse)`. Symbolic values keep their order, which is one that they can have."""
    ranks = [python.apply(key, value) if key else value for value in values]
    if any(least_known(rank) for rank in ranks):
        return list(values)

    def by_rank(left: int, right: int) -> int:
        return -1 if operators.compare(python, "<", ranks[left], ranks[right]) else 0  # a sort only asks "less?"

    python.run.spend(len(values) * _STEPS_PER_SORTED_ITEM)
    order = sorted(range(len(values)), key=cmp_to_key(by_rank), reverse=python.truth(reverse))
    return [values[index] for index in order]


def dict_method(python: Python, subject: Record, name: str, given: Arguments) -> Value:
    """The result of a method of a dict, which may be an object of the payload."""
    run = python.run
    match name:
        case "get" | "setdefault" | "pop":
            return _by_key(python, subject, name, given)
        case "keys":
            return DictView(list(payload.members(run, subject)))
        case "values":
            return DictView(list(payload.members(run, subject).values()))
        case "items":
            return DictView([List([key, value], "tuple") for key, value in payload.members(run, subject).items()])
        case "copy":
            return Record(dict(subject.members), sent=subject.sent)
        case "update":
            update(python, subject, given)
            return None
    raise NotFollowed(f"uses {name}, which is not followed")


def _by_key(python: Python, subject: Record, name: str, given: Arguments) -> Value:
    """`subject.get(key, default)`, and the same for `setdefault` and `pop`."""
    key, default = given.get(0), given.get(1, default=None)
    python.require_hashable(key)
    found = objects.look_up(python.run, subject, key)
    if found is not UNDEFINED:
        if name == "pop":
            payload.remove(python.run, subject, key)
        return found
    if name == "setdefault":
        payload.store(python.run, subject, key, default)
    elif name == "pop" and len(given.positional) < 2:
        python.fail("KeyError")
    return default


def update(python: Python, target: Record, given: Arguments) -> None:
    """`target.update(source, **named)`."""
    for key, value in [*entries(python, given.get(0, default=List([]))), *given.named.items()]:
        payload.store(python.run, target, key, value)


def entries(python: Python, source: Value) -> list[tuple[Value, Value]]:
    """The keys and values in a dict, in `os.environ` or in a list of pairs."""
    if source == ENVIRON:
        source = python.apply(External("os.environ.copy"))
    if isinstance(source, Record):
        return list(payload.members(python.run, source).items())
    rows = [list(python.items(row)) for row in python.items(source)]
    if isinstance(source, PARTLY_KNOWN) or any(len(row) != 2 for row in rows):
        raise NotFollowed("builds a dict from something that is not known")
    return [(key, value) for key, value in rows]
