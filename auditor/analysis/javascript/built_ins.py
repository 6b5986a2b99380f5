"""JavaScript's global functions, such as those of `JSON`, `Object` and `console`."""

import json
import math
import re
from collections.abc import Callable
from functools import partial
from typing import Literal

from auditor.analysis.core import json_text, objects, payload
from auditor.analysis.core.values import (
    TEXT,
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
from auditor.analysis.javascript.objects import (
    inheriting_from,
    is_error,
    is_map,
    is_nullish,
    is_plain_encoding,
    is_set,
)
from auditor.analysis.javascript.patterns import new_regex

_WIDEST_INDENT = 10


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
    written = json_text.dumps(js.run, value, partial(_for_json, js), space)
    if not space or not isinstance(written, str):
        return written
    if not isinstance(indent, (int, str)):
        return js.run.derive("JSON.stringify", written, indent)
    step = indent[:_WIDEST_INDENT] if isinstance(indent, str) else min(indent, _WIDEST_INDENT)
    return json.dumps(json.loads(written), indent=step, ensure_ascii=False)


def _for_json(js: EventLoop, value: Value) -> Value:
    """What `JSON.stringify` writes in a value's place. It minds `toJSON`, drops methods, and writes a Set as `{}`."""
    if isinstance(value, Record):
        if to_json := js.own_method(value, "toJSON"):
            return js.call(to_json, Arguments([], {}, value))
        if is_error(value):
            return Record({key: member for key, member in value.members.items() if key not in ("message", "stack")})
        if any(isinstance(member, Function) for member in value.members.values()):
            return Record({key: member for key, member in value.members.items() if not isinstance(member, Function)})
    if is_bytes(value):
        return js.run.derive("a Buffer as JSON", value, kind="any")
    if isinstance(value, float) and not math.isfinite(value):
        return None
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
    js.require_changeable(target)
    for source in sources:
        if not is_nullish(source):
            for key, value in js.entries(source):
                payload.store(js.run, target, key, value)
    return target


def has_own(js: EventLoop, whole: Value, key: Value) -> Value:
    """`Object.hasOwn`"""
    if is_nullish(whole):
        js.fail("TypeError")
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
    if kind == "map" and is_nullish(given.get(0)):
        return record
    for pair in js.items(given.get(0)):
        if not isinstance(pair, (List, Symbolic)):
            raise NotFollowed("builds an object from something other than pairs")
        entry = Arguments(list(js.items(pair)), {})
        payload.store(js.run, record, entry.get(0), entry.get(1))
    return record


def _from_items(kind: Literal["list", "set"], js: EventLoop, given: Arguments) -> Value:
    """`Array.from(source, convert)` or `new Set(source)`."""
    source, convert = given.get(0), given.get(1)
    collection = List([], kind)
    if kind == "set" and is_nullish(source):
        return collection
    if kind == "list" and isinstance(source, (Record, int, float)) and not is_map(source):
        raise NotFollowed("makes an array of something that has no items")
    for index, item in enumerate(js.items(source)):
        is_converted = kind == "list" and convert is not UNDEFINED
        objects.append(js.run, collection, js.apply(convert, item, index) if is_converted else item)
    return collection


def _create(js: EventLoop, given: Arguments) -> Value:
    """`Object.create(prototype)`"""
    if len(given.positional) != 1 or not isinstance(given.get(0), Record | External | None):
        raise NotFollowed("uses Object.create in a way that is not followed")
    return inheriting_from(given.get(0))


def _weak_set(js: EventLoop, given: Arguments) -> Value:
    if given.positional:
        raise NotFollowed("fills a WeakSet as it makes it")
    return List([], "set")


def _structured_clone(js: EventLoop, given: Arguments) -> Value:
    if len(given.positional) != 1:
        raise NotFollowed("uses structuredClone in a way that is not followed")
    return _cloned(js, given.get(0))


def _freeze(js: EventLoop, given: Arguments) -> Value:
    """`Object.freeze`, which does not reach what a Set or a Map holds."""
    value = given.get(0)
    if isinstance(value, (List, Record)) and value.kind not in ("set", "map"):
        js.frozen.add(value)
    return value


def _cloned(js: EventLoop, value: Value) -> Value:
    """`structuredClone(value)`"""
    js.run.spend()
    if isinstance(value, Function):
        js.fail("Error")
    if isinstance(value, List):
        return List([_cloned(js, item) for item in value.items], value.kind)
    if isinstance(value, Record):
        return Record({key: _cloned(js, item) for key, item in value.members.items()}, value.kind, sent=value.sent)
    return value


def _parse_number(pattern: str, js: EventLoop, given: Arguments) -> Value:
    """`parseInt` or `parseFloat`, which read as much of the text's start as `pattern` matches."""
    written = js.as_text(given.get(0))
    if not isinstance(written, str):
        return js.as_number(written)
    if given.get(1) not in (UNDEFINED, 0, 10) or "0x" in written.lower():
        return js.run.derive("a number's base", written, kind="number")
    found = re.match(pattern, written.strip(), re.ASCII)
    return js.as_number(found[0]) if found else math.nan


def _buffer_from(js: EventLoop, given: Arguments) -> Value:
    source = given.get(0)
    if not (isinstance(source, TEXT) or is_bytes(source)) or not is_plain_encoding(given.get(1)):
        raise NotFollowed("makes a Buffer in a way that is not followed")
    return as_bytes(js.as_text(source))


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


def _queue_task(js: EventLoop, given: Arguments) -> Value:
    """`process.nextTick` or `queueMicrotask`, whose callback comes before any input or timer."""
    callback = js.required_function(given.get(0))
    js.tasks.append(partial(js.apply, callback, *given.positional[1:]))
    return UNDEFINED


def _start_timer(js: EventLoop, callback: Value, *, delay: Value, arguments: list[Value]) -> Function:
    """A timer that is `unref`ed does not keep the process alive, so it is taken never to fire."""
    js.required_function(callback)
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
    "Object.create": _create,
    **dict.fromkeys(
        ("Object.hasOwn", "Object.prototype.hasOwnProperty.call"),
        lambda js, given: has_own(js, given.get(0), given.get(1)),
    ),
    "Object.freeze": _freeze,
    "structuredClone": _structured_clone,
    "Array.isArray": _is_array,
    "Array.from": partial(_from_items, "list"),
    "Set": partial(_from_items, "set"),
    "WeakSet": _weak_set,
    "Map": partial(_from_pairs, "map"),
    "Buffer.concat": _concat_buffers,
    "Buffer.from": _buffer_from,
    "Buffer.isBuffer": lambda _, given: is_bytes(given.get(0)),
    "String": lambda js, given: js.as_text(given.get(0, default="")),
    "Boolean": lambda js, given: js.truth(given.get(0)),
    "RegExp": lambda js, given: new_regex(js, given.get(0), given.get(1)),
    "Symbol.for": lambda js, given: join("Symbol(", js.as_text(given.get(0)), ")"),
    "decodeURIComponent": _decode_uri,
    "Number": lambda js, given: js.as_number(given.get(0, default=0)),
    "parseFloat": partial(_parse_number, r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?"),
    **dict.fromkeys(("parseInt", "Number.parseInt"), partial(_parse_number, r"[-+]?\d+")),
    **dict.fromkeys(("isNaN", "Number.isNaN"), _is_nan),
    "Date.now": lambda js, _: js.run.outside("the time", kind="number", filled=True),
    "Math.min": partial(_extreme, min),
    "Math.max": partial(_extreme, max),
    "setTimeout": _set_timeout,
    "clearTimeout": lambda js, given: _clear_timer(js, given.get(0)),
    "setImmediate": _set_immediate,
    **dict.fromkeys(("process.nextTick", "queueMicrotask"), _queue_task),
    "Promise": lambda js, given: js.new_promise(js.required_function(given.get(0))),
    "Promise.resolve": lambda js, given: js.settle(Promise(), given.get(0)),
    "Promise.reject": lambda js, given: js.promise_of(lambda: js.throw(given.get(0))),
    "Promise.race": lambda js, given: js.promise_of(lambda: js.race(given.get(0))),
    "Promise.all": _wait_for_all,
}
