"""JavaScript's globals, and what a call of any library function gives."""

import re
from collections.abc import Callable

from auditor.analysis.core import objects, payload
from auditor.analysis.core.json_text import dumps, is_meant_as_text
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
from auditor.analysis.javascript import methods
from auditor.analysis.javascript.events import EventLoop, Promise
from auditor.analysis.javascript.node import NODE, STDIN, Library
from auditor.analysis.javascript.objects import is_nullish

GLOBALS = frozenset(
    [
        "process",
        "console",
        "JSON",
        "Object",
        "Array",
        "String",
        "Number",
        "Boolean",
        "Math",
        "Date",
        "RegExp",
        "Map",
        "Set",
        "WeakSet",
        "WeakMap",
        "Promise",
        "Buffer",
        "URL",
        "Symbol",
        "Bun",
        "Deno",
        "setTimeout",
        "clearTimeout",
        "setImmediate",
        "setInterval",
        "parseInt",
        "parseFloat",
        "isNaN",
        "fetch",
        "structuredClone",
        "encodeURIComponent",
        "decodeURIComponent",
        "TextDecoder",
        "TextEncoder",
        "AbortController",
        "Intl",
        "Reflect",
        "Proxy",
        "eval",
        "performance",
        "globalThis",
        "global",
        "queueMicrotask",
        "atob",
        "btoa",
        "BigInt",
        "Function",
        "Response",
    ]
)
MODULES = frozenset(
    [
        "fs",
        "path",
        "os",
        "url",
        "util",
        "crypto",
        "process",
        "readline",
        "child_process",
        "module",
        "stream",
        "events",
        "http",
        "https",
        "net",
        "assert",
        "buffer",
        "worker_threads",
        "vm",
        "tty",
        "timers",
        "perf_hooks",
        "zlib",
    ]
)
CONSTANTS: dict[str, Value] = {
    **{f"process.{name}": Handle("stream", (number,)) for number, name in enumerate(("stdin", "stdout", "stderr"))},
    "process.platform": "linux",
    "process.execPath": "node",
    "path.sep": "/",
    "path.delimiter": ":",
    "os.EOL": "\n",
    "Bun.stdin": STDIN,
}
_ABOUT_THE_MACHINE = re.compile(r"(fs|os|process|Date|performance)\b|Math\.random|crypto\.random")
_OF_PATH = r"path\.(win32\.)?([a-z]+|isAbsolute|matchesGlob|toNamespacedPath)"
_ASKS_ELSEWHERE = re.compile(r"(fetch|https?|net)\b")
_CAN_DO_ANYTHING = re.compile(
    r"(eval|Function|Proxy|Reflect|Bun|Deno|vm|worker_threads|child_process|stream|events|assert|global|globalThis|Response"
    r"|process\.(kill|abort|chdir)|fs\.(read|write|createReadStream)|Object\.(define|set)\w+)\b|fs\.readSync"
)


def call_external(js: EventLoop, function: External, given: Arguments) -> Value:
    name = function.name.replace("path.posix.", "path.")
    if function.standard and name.startswith("path.") and not re.fullmatch(_OF_PATH, name):
        js.fail("TypeError")
    if function.standard and name == "fs.promises.readFile" and given.get(0) == 0:  # it takes no descriptor
        return js.attempt(Promise(), lambda: js.fail("TypeError"))
    if function.standard and name.startswith("fs.promises."):
        return js.attempt(Promise(), lambda: call_external(js, External(f"fs.{name[12:]}Sync"), given))
    if function.standard and (modelled := _LIBRARY.get(name)):
        return modelled(js, given)
    if function.standard and _CAN_DO_ANYTHING.match(name):
        raise NotFollowed(f"uses {name}, which is not followed")
    if _ASKS_ELSEWHERE.match(name):
        js.unmodelled(function, given, about_the_machine=True)
        return js.run.unread(f"uses {name}")
    return js.unmodelled(function, given, about_the_machine=bool(_ABOUT_THE_MACHINE.match(name)))


def _shown(js: EventLoop, value: Value) -> Text:
    """As `console.log` shows it: an object is not JSON."""
    if isinstance(value, Record) and "stack" not in value.members:
        pairs = [join(js.as_text(key), ": ", _shown(js, item)) for key, item in js.entries(value)]
        return join("{ ", join_with(", ", pairs), " }") if pairs else "{}"
    return js.as_text(value)


def _log(to_stdout: bool) -> Library:
    def function(js: EventLoop, given: Arguments) -> Value:
        if len(given.positional) > 1 and to_stdout and "%" in str(given.get(0)):
            raise NotFollowed("formats its output in a way that is not followed")
        line = join(join_with(" ", [_shown(js, value) for value in given.positional]), "\n")
        js.run.write(js.process.stdout if to_stdout else js.process.stderr, line)
        return UNDEFINED

    return function


def _stringify(js: EventLoop, given: Arguments) -> Value:
    def convert(value: Value) -> Value:
        own = js.inherited(Record(value.members, parent=value.parent), "toJSON") if isinstance(value, Record) else None
        if isinstance(own, Function):
            return js.call(own, Arguments([], {}, value))
        if isinstance(value, Record) and any(isinstance(member, Function) for member in value.members.values()):
            return Record({key: member for key, member in value.members.items() if not isinstance(member, Function)})
        return Record() if isinstance(value, Handle) or getattr(value, "kind", "") in ("set", "map") else value

    if not is_nullish(given.get(1)):
        raise NotFollowed("gives JSON.stringify a replacer")
    space = " " * js.truth(given.get(2))
    return UNDEFINED if given.get(0) is UNDEFINED else dumps(js.run, given.get(0), convert, space)


def _parse(js: EventLoop, given: Arguments) -> Value:
    if not is_nullish(given.get(1)):
        raise NotFollowed("gives JSON.parse a reviver")
    if is_meant_as_text(js.run, given.get(0)):
        return given.get(0)
    return js.parse_json(js.as_text(given.get(0)), "SyntaxError")


def _entries(name: str) -> Library:
    def function(js: EventLoop, given: Arguments) -> Value:
        if isinstance(source := given.get(0), Symbolic):
            return js.run.derive(name, source, kind="list" if name == "keys" else "any", filled=True)
        return List(
            [
                key if name == "keys" else item if name == "values" else List([key, item])
                for key, item in js.entries(source)
            ]
        )

    return function


def assign(js: EventLoop, given: Arguments) -> Value:
    target, *sources = given.positional
    if not isinstance(target, Record) or any(isinstance(source, Symbolic) for source in sources):
        raise NotFollowed("copies an object that is not known")
    for source in sources:
        for key, value in js.entries(source) if isinstance(source, Record) else ():
            payload.store(js.run, target, key, value)
    return target


def _from_pairs(as_map: bool) -> Library:
    def function(js: EventLoop, given: Arguments) -> Value:
        made = Record(kind="map" if as_map else "dict")
        for pair in js.items(given.get(0, "", List([]))):
            key, value, *_ = [*js.items(pair), UNDEFINED, UNDEFINED]
            payload.store(js.run, made, key, value)
        return made

    return function


def _collection(as_set: bool) -> Library:
    def function(js: EventLoop, given: Arguments) -> Value:
        made = List([], "set" if as_set else "list")
        for item in js.items(List([]) if is_nullish(given.get(0)) else given.get(0)):
            objects.append(js.run, made, item if given.get(1) is UNDEFINED else js.apply(given.get(1), item))
        return made

    return function


def _concat(js: EventLoop, given: Arguments) -> Value:
    chunks = list(js.items(given.get(0)))
    return js.fail("TypeError") if any(map(objects.is_text, chunks)) else as_bytes(join(*map(js.as_text, chunks)))


def has_own(js: EventLoop, given: Arguments) -> Value:
    whole, key = given.get(0), js.as_text(given.get(1))
    if isinstance(whole, Record):
        return objects.look_up(js.run, whole, key) is not UNDEFINED
    return js.run.derive("hasOwn", whole, key, kind="boolean")


def _timer(js: EventLoop, given: Arguments) -> Value:
    task = Function(lambda _: js.apply(given.get(0), *given.positional[2:]))
    task.members.members["unref"] = Function(lambda _: _clear_timer(js, Arguments([task], {})))
    js.timers[task] = js.now + (delay if isinstance(delay := given.get(1), int | float) else 0)
    return task


def _clear_timer(js: EventLoop, given: Arguments) -> Value:
    js.timers.pop(given.get(0), None)
    return given.get(0)


def _extreme(pick: Callable[..., float]) -> Library:
    def function(js: EventLoop, given: Arguments) -> Value:
        values = [js.as_number(value) for value in given.positional]
        known = [value for value in values if not isinstance(value, Symbolic)]
        return pick(known) if known and known == values else js.run.derive(pick.__name__, *values, kind="number")

    return function


def _define_property(js: EventLoop, given: Arguments) -> Value:
    target, descriptor = given.get(0), given.get(2)
    holder = target.members if isinstance(target, Function) else target
    if not isinstance(holder, Record) or not isinstance(descriptor, Record) or "set" in descriptor.members:
        raise NotFollowed("defines a property in a way that is not followed")
    getter = descriptor.members.get("get")
    value = (
        Function(getter.call, "property")
        if isinstance(getter, Function)
        else descriptor.members.get("value", UNDEFINED)
    )
    payload.store(js.run, holder, given.get(1), value)
    return target


def _is_nan(js: EventLoop, given: Arguments) -> Value:
    number = js.as_number(given.get(0))
    return js.run.derive("isNaN", number, kind="boolean") if isinstance(number, Symbolic) else number != number


def _decode_uri(js: EventLoop, given: Arguments) -> Value:
    if isinstance(encoded := given.get(0), str) and "%" not in encoded:
        return encoded
    return js.unmodelled(External("decodeURIComponent"), given, about_the_machine=False)


def _first(js: EventLoop, given: Arguments) -> Value:
    return given.get(0)


_LIBRARY: dict[str, Library] = {
    **NODE,
    **dict.fromkeys(("console.log", "console.info", "console.debug"), _log(to_stdout=True)),
    **dict.fromkeys(("console.error", "console.warn"), _log(to_stdout=False)),
    **dict.fromkeys(("Object.freeze", "structuredClone"), _first),
    "setTimeout": _timer,
    **dict.fromkeys(
        ("setImmediate", "process.nextTick", "queueMicrotask"),
        lambda js, given: _timer(js, Arguments([given.get(0), 0, *given.positional[1:]], {})),
    ),
    **dict.fromkeys(
        ("Number", "parseFloat", "parseInt", "Number.parseInt"), lambda js, given: js.as_number(given.get(0))
    ),
    **dict.fromkeys(("Object.hasOwn", "Object.prototype.hasOwnProperty.call"), has_own),
    **{f"Object.{name}": _entries(name) for name in ("keys", "values", "entries")},
    "decodeURIComponent": _decode_uri,
    "Symbol.for": lambda js, given: join("Symbol(", js.as_text(given.get(0)), ")"),
    "clearTimeout": _clear_timer,
    "JSON.parse": _parse,
    "JSON.stringify": _stringify,
    "Buffer.concat": _concat,
    "Buffer.from": lambda js, given: as_bytes(js.as_text(given.get(0))),
    "Buffer.isBuffer": lambda js, given: is_bytes(given.get(0)),
    "String": lambda js, given: js.as_text(given.get(0, "", "")),
    "Boolean": lambda js, given: js.truth(given.get(0)),
    "RegExp": lambda js, given: methods.new_regex(js, given.get(0), given.get(1)),
    "Array.isArray": lambda js, given: (
        objects.kind_of(js.run, given.get(0)) == "list" and getattr(given.get(0), "kind", "") != "set"
    ),
    "Array.from": _collection(as_set=False),
    "Set": _collection(as_set=True),
    "WeakSet": _collection(as_set=True),
    "Map": _from_pairs(as_map=True),
    "Object.fromEntries": _from_pairs(as_map=False),
    "Object.assign": assign,
    "Object.defineProperty": _define_property,
    "Object.create": lambda js, given: Record(parent=base if isinstance(base := given.get(0), Record) else None),
    "isNaN": _is_nan,
    "Number.isNaN": _is_nan,
    "Math.min": _extreme(min),
    "Math.max": _extreme(max),
    "Promise": lambda js, given: js.new_promise(given.get(0)),
    "Promise.resolve": lambda js, given: js.settle(Promise(), given.get(0)),
    "Promise.reject": lambda js, given: js.attempt(Promise(), lambda: js.throw(given.get(0))),
    "Promise.race": lambda js, given: js.race(given.get(0)),
    "Promise.all": lambda js, given: js.attempt(
        Promise(), lambda: List([js.wait_for(item) for item in js.items(given.get(0))])
    ),
}
