"""JavaScript's global functions, such as those of `JSON`, `Object` and `console`."""

import math
from collections.abc import Callable
from functools import partial
from typing import Literal

from auditor.analysis.core import json_text, objects, payload
from auditor.analysis.core.values import (
    UNDEFINED,
    Arguments,
    External,
    Function,
    Handle,
    List,
    NotFollowed,
    Record,
    Symbolic,
    Text,
    Value,
    as_bytes,
    is_bytes,
    join,
    join_with,
)
from auditor.analysis.javascript.events import EventLoop, LibraryFunction, Promise
from auditor.analysis.javascript.objects import inheriting_from, is_error, is_map, is_nullish, is_set
from auditor.analysis.javascript.patterns import new_regex


def _log(js: EventLoop, given: Arguments) -> Value:
    if len(given.positional) > 1 and "%" in str(given.get(0)):
        raise NotFollowed("formats its output in a way that is not followed")
    js.run.write(js.process.stdout, _logged_line(js, given))
    return UNDEFINED


def _log_error(js: EventLoop, given: Arguments) -> Value:
    js.run.write(js.process.stderr, _logged_line(js, given))
    return UNDEFINED


def _logged_line(js: EventLoop, given: Arguments) -> Text:
    return join(join_with(" ", [_shown(js, value) for value in given.positional]), "\n")


def _shown(js: EventLoop, value: Value) -> Text:
    """As `console.log` shows it: an object is not JSON."""
    if not isinstance(value, Record) or is_error(value):
        return js.as_text(value)
    pairs = [join(js.as_text(key), ": ", _shown(js, item)) for key, item in js.entries(value)]
    return join("{ ", join_with(", ", pairs), " }") if pairs else "{}"


def _stringify(js: EventLoop, given: Arguments) -> Value:
    value, replacer, indent = given.get(0), given.get(1), given.get(2)
    if not is_nullish(replacer):
        raise NotFollowed("gives JSON.stringify a replacer")
    space = " " if js.truth(indent) else ""
    if value is UNDEFINED:
        return UNDEFINED
    return json_text.dumps(js.run, value, partial(_for_json, js), space)


def _for_json(js: EventLoop, value: Value) -> Value:
    """What `JSON.stringify` writes in a value's place. It minds `toJSON`, drops methods, and writes a Set as `{}`."""
    if isinstance(value, Record):
        if to_json := js.own_method(value, "toJSON"):
            return js.call(to_json, Arguments([], {}, value))
        if any(isinstance(member, Function) for member in value.members.values()):
            return Record({key: member for key, member in value.members.items() if not isinstance(member, Function)})
    if isinstance(value, Handle) or is_set(value) or is_map(value):
        return Record()
    return value


def _parse(js: EventLoop, given: Arguments) -> Value:
    source, reviver = given.get(0), given.get(1)
    if not is_nullish(reviver):
        raise NotFollowed("gives JSON.parse a reviver")
    if json_text.is_meant_as_text(js.run, source):
        return source
    return js.parse_json(js.as_text(source), "SyntaxError")


def _contents(part: Literal["keys", "values", "entries"], js: EventLoop, given: Arguments) -> Value:
    """`Object.keys`, `Object.values` or `Object.entries`."""
    source = given.get(0)
    if isinstance(source, Symbolic):
        return js.run.derive(part, source, kind="list" if part == "keys" else "any", filled=True)
    entries = js.entries(source)
    if part == "keys":
        return List([key for key, _ in entries])
    if part == "values":
        return List([value for _, value in entries])
    return List([List([key, value]) for key, value in entries])


def assign(js: EventLoop, target: Value, *sources: Value) -> Value:
    """`Object.assign`"""
    if not isinstance(target, Record) or any(isinstance(source, Symbolic) for source in sources):
        raise NotFollowed("copies an object that is not known")
    for source in sources:
        if isinstance(source, Record):
            for key, value in js.entries(source):
                payload.store(js.run, target, key, value)
    return target


def has_own(js: EventLoop, whole: Value, key: Value) -> Value:
    """`Object.hasOwn`"""
    name = js.as_text(key)
    if isinstance(whole, Record):
        return objects.look_up(js.run, whole, name) is not UNDEFINED
    return js.run.derive("hasOwn", whole, name, kind="boolean")


def _define_property(js: EventLoop, given: Arguments) -> Value:
    """`Object.defineProperty`, with a value or a getter."""
    target, name, descriptor = given.get(0), given.get(1), given.get(2)
    holder = target.members if isinstance(target, Function) else target
    if not isinstance(holder, Record) or not isinstance(descriptor, Record) or "set" in descriptor.members:
        raise NotFollowed("defines a property in a way that is not followed")
    value = descriptor.members.get("value", UNDEFINED)
    getter = descriptor.members.get("get")
    if isinstance(getter, Function):
        value = Function(getter.call, "property")
    payload.store(js.run, holder, name, value)
    return target


def _from_pairs(kind: Literal["dict", "map"], js: EventLoop, given: Arguments) -> Value:
    """`Object.fromEntries(pairs)` or `new Map(pairs)`."""
    record = Record(kind=kind)
    for pair in js.items(given.get(0, default=List([]))):
        entry = Arguments(list(js.items(pair)), {})
        payload.store(js.run, record, entry.get(0), entry.get(1))
    return record


def _from_items(kind: Literal["list", "set"], js: EventLoop, given: Arguments) -> Value:
    """`Array.from(source, convert)` or `new Set(source)`."""
    source, convert = given.get(0), given.get(1)
    collection = List([], kind)
    if is_nullish(source):
        return collection
    for item in js.items(source):
        objects.append(js.run, collection, item if convert is UNDEFINED else js.apply(convert, item))
    return collection


def _is_array(js: EventLoop, given: Arguments) -> Value:
    return objects.kind_of(js.run, given.get(0)) == "list" and not is_set(given.get(0))


def _concat_buffers(js: EventLoop, given: Arguments) -> Value:
    chunks = list(js.items(given.get(0)))
    if any(map(objects.is_text, chunks)):
        js.fail("TypeError")
    return as_bytes(join(*map(js.as_text, chunks)))


def _set_timeout(js: EventLoop, given: Arguments) -> Value:
    return _start_timer(js, given.get(0), delay=given.get(1), arguments=given.positional[2:])


def _set_immediate(js: EventLoop, given: Arguments) -> Value:
    return _start_timer(js, given.get(0), delay=0, arguments=given.positional[1:])


def _start_timer(js: EventLoop, callback: Value, *, delay: Value, arguments: list[Value]) -> Function:
    """A timer that is `unref`ed does not keep the process alive, so it is taken never to fire."""
    timer = Function(lambda _: js.apply(callback, *arguments))
    timer.members.members["unref"] = Function(lambda _: _clear_timer(js, timer))
    js.timers[timer] = js.now + (delay if isinstance(delay, (int, float)) else 0)
    return timer


def _clear_timer(js: EventLoop, timer: Value) -> Value:
    js.timers.pop(timer, None)
    return timer


def _extreme(pick: Callable[..., float], js: EventLoop, given: Arguments) -> Value:
    """`Math.min` or `Math.max`."""
    values = [js.as_number(value) for value in given.positional]
    if not values or any(isinstance(value, Symbolic) for value in values):
        return js.run.derive(pick.__name__, *values, kind="number")
    return pick(values)


def _is_nan(js: EventLoop, given: Arguments) -> Value:
    number = js.as_number(given.get(0))
    if isinstance(number, Symbolic):
        return js.run.derive("isNaN", number, kind="boolean")
    return math.isnan(number)


def _decode_uri(js: EventLoop, given: Arguments) -> Value:
    """Only text with nothing to decode is exact."""
    encoded = given.get(0)
    if isinstance(encoded, str) and "%" not in encoded:
        return encoded
    return js.unmodelled(External("decodeURIComponent"), given, about_the_machine=False)


def _wait_for_all(js: EventLoop, given: Arguments) -> Value:
    """`Promise.all`"""
    return js.promise_of(lambda: List([js.wait_for(item) for item in js.items(given.get(0))]))


FUNCTIONS: dict[str, LibraryFunction] = {
    **dict.fromkeys(("console.log", "console.info", "console.debug"), _log),
    **dict.fromkeys(("console.error", "console.warn"), _log_error),
    "JSON.parse": _parse,
    "JSON.stringify": _stringify,
    "Object.keys": partial(_contents, "keys"),
    "Object.values": partial(_contents, "values"),
    "Object.entries": partial(_contents, "entries"),
    "Object.fromEntries": partial(_from_pairs, "dict"),
    "Object.assign": lambda js, given: assign(js, given.get(0), *given.positional[1:]),
    "Object.defineProperty": _define_property,
    "Object.create": lambda _, given: inheriting_from(given.get(0)),
    **dict.fromkeys(
        ("Object.hasOwn", "Object.prototype.hasOwnProperty.call"),
        lambda js, given: has_own(js, given.get(0), given.get(1)),
    ),
    **dict.fromkeys(("Object.freeze", "structuredClone"), lambda _, given: given.get(0)),
    "Array.isArray": _is_array,
    "Array.from": partial(_from_items, "list"),
    **dict.fromkeys(("Set", "WeakSet"), partial(_from_items, "set")),
    "Map": partial(_from_pairs, "map"),
    "Buffer.concat": _concat_buffers,
    "Buffer.from": lambda js, given: as_bytes(js.as_text(given.get(0))),
    "Buffer.isBuffer": lambda _, given: is_bytes(given.get(0)),
    "String": lambda js, given: js.as_text(given.get(0, default="")),
    "Boolean": lambda js, given: js.truth(given.get(0)),
    "RegExp": lambda js, given: new_regex(js, given.get(0), given.get(1)),
    "Symbol.for": lambda js, given: join("Symbol(", js.as_text(given.get(0)), ")"),
    "decodeURIComponent": _decode_uri,
    **dict.fromkeys(
        ("Number", "parseFloat", "parseInt", "Number.parseInt"), lambda js, given: js.as_number(given.get(0))
    ),
    **dict.fromkeys(("isNaN", "Number.isNaN"), _is_nan),
    "Math.min": partial(_extreme, min),
    "Math.max": partial(_extreme, max),
    "setTimeout": _set_timeout,
    "clearTimeout": lambda js, given: _clear_timer(js, given.get(0)),
    **dict.fromkeys(("setImmediate", "process.nextTick", "queueMicrotask"), _set_immediate),
    "Promise": lambda js, given: js.new_promise(given.get(0)),
    "Promise.resolve": lambda js, given: js.settle(Promise(), given.get(0)),
    "Promise.reject": lambda js, given: js.promise_of(lambda: js.throw(given.get(0))),
    "Promise.race": lambda js, given: js.race(given.get(0)),
    "Promise.all": _wait_for_all,
}
