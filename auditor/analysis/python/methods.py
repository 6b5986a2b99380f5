"""The methods of Python's text, lists, sets and dicts."""

import string
from functools import cmp_to_key

from auditor.analysis.core import numbers, objects, payload, text
from auditor.analysis.core.values import (
    TEXT,
    UNDEFINED,
    Arguments,
    External,
    Handle,
    Joined,
    List,
    NotFollowed,
    Record,
    Symbolic,
    Text,
    Value,
    as_bytes,
    from_data,
    join,
    join_with,
    least_known,
)
from auditor.analysis.python import operators
from auditor.analysis.python.objects import Python, in_bytes, is_str

# Safe to call on known text: none can give much more than it was given.
_ON_KNOWN_TEXT = (
    "capitalize count find index isalnum isalpha isdigit isdecimal isidentifier islower isnumeric isspace isupper "
    "partition removeprefix removesuffix rfind rindex rpartition rsplit splitlines swapcase title startswith endswith"
)


def text_method(python: Python, subject: Text, name: str, given: Arguments) -> Value:
    run, first, subject = python.run, python.plain(given.get(0, "sep", None)), text.settled(python.run, subject)
    values = [*given.positional, *given.named.values()]
    match name:
        case "lower" | "casefold" | "upper":
            return text.change_case(run, subject, upper=name == "upper")
        case "strip" | "lstrip" | "rstrip" if isinstance(first, str | None):
            if first and isinstance(subject, Symbolic):
                return run.derive(name, subject, first)
            return text.strip(subject, first, left=name != "rstrip", right=name != "lstrip")
        case "startswith" | "endswith" if len(values) == 1:
            options = first.items if isinstance(first, List) and first.kind == "tuple" else [first]
            return any(
                text.test(run, "starts" if name == "startswith" else "ends", subject, _text(python, option))
                for option in options
            )
        case "split" if isinstance(most := given.get(1, "maxsplit", -1), int) and first != "":
            return text.split(run, subject, None if first is None else _text(python, first), most)
        case "replace" if isinstance(count := given.get(2, "count", -1), int):
            return text.replace(run, subject, _text(python, first), _text(python, given.get(1)), count)
        case "find" if len(values) == 1:
            return numbers.position(run, subject, _text(python, first))
        case "count" if len(values) == 1 and not text.test(run, "contains", subject, _text(python, first)):
            return 0
        case "encode":
            return as_bytes(subject)
        case "decode" if isinstance(subject, str) or not is_str(subject):
            return subject
        case "join":
            if isinstance(first, Symbolic):
                return run.derive("join", first, subject)
            return join_with(subject, [_text(python, item) for item in python.items(first)])
        case "format" if isinstance(subject, str):
            return _format(python, subject, given)
    if isinstance(subject, Symbolic) and subject.kind != "text":
        return _unknown_method(python, subject, name, given)
    if not hasattr(str, name):
        python.fail("AttributeError")
    if (
        isinstance(subject, str)
        and name in _ON_KNOWN_TEXT.split()
        and all(isinstance(value, str | int | None) for value in values)
    ):
        try:
            return from_data(getattr(subject, name)(*given.positional, **given.named))
        except (ValueError, TypeError) as error:
            python.fail(type(error).__name__)
    return _derived(python, subject, name, values)


def bytes_method(python: Python, subject: Handle, name: str, given: Arguments) -> Value:
    if name == "decode":
        return subject.parts[0]
    python.refuse_mixed(subject, *given.positional)
    result = text_method(python, python.as_text(subject), name, given)
    return result if name == "hex" else in_bytes(result)


def _derived(python: Python, subject: Text, name: str, values: list[Value]) -> Value:
    run = python.run
    if name == "splitlines":
        return text.split(run, subject, "\n")
    if name.endswith("partition"):
        return List([run.derive((name, index), subject, *values) for index in range(3)], "tuple")
    if name.startswith("is") or name.endswith("with"):
        return run.derive(name, subject, *values, kind="boolean")
    counts = name in ("count", "index", "rfind", "rindex", "find")
    return run.derive(name, subject, *values, kind="list" if name.endswith("split") else "number" if counts else "text")


def _unknown_method(python: Python, subject: Symbolic, name: str, given: Arguments) -> Value:
    run = python.run
    if name == "get" and given.positional:
        member = objects.inner(run, subject, given.get(0))
        return (
            member
            if run.setting.as_intended or run.decide(("present", member), member, usual=True)
            else given.get(1, "", None)
        )
    if name in ("items", "keys", "values"):
        return run.derive(name, subject, kind="any")
    if hasattr(str, name):
        return _derived(python, subject, name, given.positional)
    return python.call_unknown(name, subject, given)


def _text(python: Python, value: Value) -> Text:
    value = python.plain(value)
    return value if isinstance(value, TEXT) else python.fail("TypeError")


def _format(python: Python, layout: str, given: Arguments) -> Text:
    parts, position = list[Text](), 0
    try:
        pieces = list(string.Formatter().parse(layout))
    except ValueError:
        python.fail("ValueError")
    for literal, name, specification, conversion in pieces:
        parts.append(literal)
        if name is not None:
            if "." in name or "[" in name:
                raise NotFollowed("formats text in a way that is not followed")
            value = (
                given.get(int(name[:4] or position))
                if not name or name.isdecimal()
                else given.named.get(name, UNDEFINED)
            )
            position += not name
            if value is UNDEFINED:
                python.fail("KeyError")
            parts.append(operators.formatted(python, value, specification or "", quoting=conversion == "r"))
    return join(*parts)


def ordered(python: Python, values: list[Value], given: Arguments) -> list[Value]:
    """Symbolic values keep their order, which is one of those that they can have."""
    key = given.named.get("key")
    keyed = [(python.apply(key, value) if key else value, value) for value in values]

    def order(left: tuple[Value, Value], right: tuple[Value, Value]) -> int:
        return -1 if operators.compare(python, "<", left[0], right[0]) else 0

    if not any(least_known(rank) for rank, _ in keyed):
        python.run.spend(len(keyed) * 5)
        keyed.sort(key=cmp_to_key(order), reverse=python.truth(given.named.get("reverse", False)))
    return [value for _, value in keyed]


def list_method(python: Python, subject: List, name: str, given: Arguments) -> Value:
    run, items, first = python.run, subject.items, given.get(0)
    if not hasattr({"list": list, "tuple": tuple, "set": set}[subject.kind], name):
        python.fail("AttributeError")
    run.loops.changes += name in ("insert", "pop", "remove", "discard", "clear", "sort", "reverse")
    match name:
        case "append" | "add" | "extend" | "update":
            for item in [first] if name in ("append", "add") else list(python.items(first)):
                objects.append(run, subject, item)
        case "insert" if isinstance(first, int):
            items.insert(first, given.get(1))
        case "pop" if isinstance(index := given.get(0, "", -1), int):
            return items.pop(index) if -len(items) <= index < len(items) else python.fail("IndexError")
        case "index" | "remove" | "discard":
            at = next((at for at, item in enumerate(items) if python.equal(item, first)), None)
            if at is None and name != "discard":
                python.fail("ValueError", unintended=False)
            if name == "index" or at is None:
                return at
            del items[at]
        case "count":
            return sum(python.equal(item, first) for item in items)
        case "copy":
            return List([*items], subject.kind)
        case "clear" | "reverse":
            getattr(items, name)()
        case "sort":
            items[:] = ordered(python, items, given)
        case "union" | "intersection" | "difference" if len(given.positional) == 1:
            return operators.set_operation(python, {"u": "|", "i": "&", "d": "-"}[name[0]], subject, first)
        case "isdisjoint" | "issubset":
            inside = (python.contains(first, item) for item in items)
            return all(inside) if name == "issubset" else not any(inside)
        case _:
            raise NotFollowed(f"uses {name}, which is not followed")
    return None


def dict_method(python: Python, subject: Record, name: str, given: Arguments) -> Value:
    run, key = python.run, given.get(0)
    match name:
        case "get" | "setdefault" | "pop":
            found = objects.look_up(run, subject, key)
            if found is not UNDEFINED and name == "pop":
                payload.remove(run, subject, key)
            elif found is UNDEFINED and name == "setdefault":
                payload.store(run, subject, key, given.get(1, "", None))
            elif found is UNDEFINED and name == "pop" and len(given.positional) < 2:
                python.fail("KeyError")
            return given.get(1, "", None) if found is UNDEFINED else found
        case "keys" | "values":
            return List([*getattr(payload.members(run, subject), name)()])
        case "items":
            return List([List([*pair], "tuple") for pair in payload.members(run, subject).items()])
        case "copy":
            return Record(dict(subject.members), sent=subject.sent)
        case "update":
            for name_given, value in pairs(python, given):
                payload.store(run, subject, name_given, value)
            return None
    if hasattr(dict, name):
        raise NotFollowed(f"uses {name}, which is not followed")
    python.fail("AttributeError")
    return None


def pairs(python: Python, given: Arguments) -> list[tuple[Value, Value]]:
    """What `dict(...)` and `update(...)` are given."""
    source = given.get(0, "", List([]))
    source = python.apply(External("os.environ.copy")) if source == External("os.environ") else source
    if isinstance(source, Record):
        return [*payload.members(python.run, source).items(), *given.named.items()]
    rows = [list(python.items(row)) for row in python.items(source)]
    if isinstance(source, Symbolic | Joined) or any(len(row) != 2 for row in rows):
        raise NotFollowed("builds a dict from something that is not known")
    return [*((row[0], row[1]) for row in rows), *given.named.items()]
