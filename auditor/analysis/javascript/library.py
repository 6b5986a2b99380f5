"""JavaScript's globals and Node's modules."""

import posixpath
import re
from collections.abc import Callable

from auditor.analysis.core import files, numbers, objects, payload, text
from auditor.analysis.core.json_text import dumps
from auditor.analysis.core.payload import HOME
from auditor.analysis.core.program import Exited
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
    Text,
    Unknown,
    Value,
    join,
    join_with,
)
from auditor.analysis.javascript import methods
from auditor.analysis.javascript.events import EventLoop, Promise
from auditor.analysis.javascript.objects import is_nullish

Library = Callable[[EventLoop, Arguments], Value]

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
STDIN = Handle("stream", (0,))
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
_ASKS_ELSEWHERE = re.compile(r"(fetch|https?|net)\b")
_CAN_DO_ANYTHING = re.compile(
    r"(eval|Function|Proxy|Reflect|Bun|Deno|vm|worker_threads|child_process|stream|events|assert|global|globalThis|Response"
    r"|process\.(kill|abort|chdir)|fs\.(read|write|createReadStream)|Object\.(define|set)\w+)\b|fs\.readSync"
)


def call_external(js: EventLoop, function: External, given: Arguments) -> Value:
    name = function.name.replace("path.posix.", "path.")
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


def stream_method(js: EventLoop, stream: Handle, name: str, given: Arguments) -> Value:
    if name == "write" or (name == "end" and stream.parts[0]):
        js.run.write(js.process.stdout if stream.parts[0] == 1 else js.process.stderr, js.as_text(given.get(0, "", "")))
        js.tasks += [lambda done=done: js.apply(done) for done in given.positional if isinstance(done, Function)]
        return True
    if name in ("on", "once", "addListener", "resume"):
        js.listeners.setdefault(str(given.get(0, "", name)) if stream.parts[0] == 0 else "", []).append(given.get(1))
    elif name == "read":
        return js.run.read_all(js.process.stdin) or None if js.process.stdin.text else None
    elif name in ("text", "json"):
        content = js.run.read_all(js.process.stdin)
        return js.attempt(Promise(), lambda: content if name == "text" else js.parse_json(content, "SyntaxError"))
    elif name not in (
        "setEncoding",
        "unref",
        "pause",
        "destroy",
        "close",
        "off",
        "removeListener",
        "removeAllListeners",
    ):
        raise NotFollowed(f"uses {name} on a stream, which is not followed")
    return stream


def exit_code(js: EventLoop, code: Value) -> int | Unknown:
    number = js.as_number(0 if is_nullish(code) else code)
    return number if isinstance(number, Unknown) else number % 256 if isinstance(number, int) else js.fail("TypeError")


def set_exit_code(js: EventLoop, code: Value) -> None:
    js.run.changes += js.exit_code != code
    js.exit_code = code
    js.run.exiting(exit_code(js, code), js.process.stdout, js.process.stderr)


def _exit(js: EventLoop, given: Arguments) -> Value:
    if not is_nullish(given.get(0)):
        set_exit_code(js, given.get(0))
    raise Exited(0)  # the code is `exit_code`, which a listener may still change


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
    return UNDEFINED if given.get(0) is UNDEFINED else dumps(js.run, given.get(0), convert)


def _parse(js: EventLoop, given: Arguments) -> Value:
    if not is_nullish(given.get(1)):
        raise NotFollowed("gives JSON.parse a reviver")
    return js.parse_json(js.as_text(given.get(0)), "SyntaxError")


def _path(js: EventLoop, value: Value) -> Text:
    if isinstance(value, Record) and "pathname" in value.members:
        value = value.members["pathname"]
    return value if isinstance(value, TEXT) else js.fail("TypeError")


def _read_file(js: EventLoop, given: Arguments) -> Value:
    source = given.get(0)
    return js.read_file("/dev/stdin" if source == 0 else _path(js, source), "ENOENT")


def _write_file(js: EventLoop, given: Arguments) -> Value:
    target = {1: 1, 2: 2, "/dev/stdout": 1, "/dev/stderr": 2}.get(given.get(0))
    if target:
        return stream_method(js, Handle("stream", (target,)), "write", Arguments([given.get(1)], {}))
    files.write(js.run, js.process.folder, js.as_text(given.get(0)), None)
    return UNDEFINED


def _path_function(name: str) -> Library:
    def function(js: EventLoop, given: Arguments) -> Value:
        run, paths = js.run, [_path(js, path) for path in given.positional] or [""]
        match name:
            case "resolve":
                return files.absolute(run, js.process.folder, files.joined(*paths))
            case "join" | "normalize":
                whole = join_with("/", [path for path in paths if path])
                return posixpath.normpath(whole) if isinstance(whole, str) else whole
            case "isAbsolute":
                return getattr(paths[0], "absolute", False) or text.test(run, "starts", paths[0], "/")
            case "relative" if len(paths) == 2:
                start, end = (files.absolute(run, js.process.folder, path) for path in paths)
                known = isinstance(start, str) and isinstance(end, str)
                return (
                    posixpath.relpath(str(end), str(start)).removeprefix("." * (start == end))
                    if known
                    else run.derive(name, start, end)
                )
        part = files.part(run, name.replace("extname", "suffix"), paths[0])
        if not isinstance(part, str):
            return part
        return part or "." if name == "dirname" else part.removesuffix(str(paths[1]) if paths[1:] else "")

    return function


def _url(js: EventLoop, given: Arguments) -> Value:
    address, base = js.as_text(given.get(0)), js.as_text(given.get(1, "", ""))
    if isinstance(address, str) and isinstance(base, str) and (base or address).startswith("file://"):
        return _file_url(
            posixpath.normpath(posixpath.join(posixpath.dirname(base[7:]), address.removeprefix("file://")))
        )
    js.may_fail("TypeError", address, accidental=False)
    return (
        js.fail("TypeError")
        if address == "" and not base
        else js.run.derive("a URL", address, base, kind="any", filled=True)
    )


def _file_url(path: Text) -> Record:
    href = join("file://", path)
    return Record({"pathname": path, "href": href, "toString": Function(lambda _: href)})


def _child(name: str) -> Library:
    def function(js: EventLoop, given: Arguments) -> Value:
        listed = given.get(1) if name != "execSync" and not isinstance(given.get(1), Record) else UNDEFINED
        options = next((value.members for value in given.positional if isinstance(value, Record)), {})
        words = [js.as_text(word) for word in (given.get(0), *([] if listed is UNDEFINED else js.items(listed)))]
        argv: list[Text] = ["sh", "-c", join_with(" ", words)] if name == "execSync" or options.get("shell") else words
        stdio = options.get("stdio")
        inherits = [mode == "inherit" for mode in (stdio.items if isinstance(stdio, List) else [stdio] * 3)] + [
            False
        ] * 3
        fed = js.as_text(options["input"]) if "input" in options else None if inherits[0] else ""
        done = js.spawn(argv, fed, inherits[1:], options)
        result = Record({"status": done.code, "stdout": done.stdout, "stderr": done.stderr, "signal": None})
        if name == "spawnSync":
            return result
        if numbers.is_nonzero(js.run, done.code):
            js.throw(Record({**result.members, "message": done.stderr, "stack": ""}))
        return done.stdout

    return function


def _entries(name: str) -> Library:
    def function(js: EventLoop, given: Arguments) -> Value:
        if isinstance(source := given.get(0), Unknown):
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
    if not isinstance(target, Record) or any(isinstance(source, Unknown) for source in sources):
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


def has_own(js: EventLoop, given: Arguments) -> Value:
    whole, key = given.get(0), js.as_text(given.get(1))
    if isinstance(whole, Record):
        return objects.look_up(js.run, whole, key) is not UNDEFINED
    return js.run.derive("hasOwn", whole, key, kind="boolean")


def _timer(js: EventLoop, given: Arguments) -> Value:
    task = Function(lambda _: js.apply(given.get(0)))
    task.members.members["unref"] = Function(lambda _: _clear_timer(js, Arguments([task], {})))
    js.timers[task] = js.now + (delay if isinstance(delay := given.get(1), int | float) else 0)
    return task


def _clear_timer(js: EventLoop, given: Arguments) -> Value:
    js.timers.pop(given.get(0), None)
    return given.get(0)


def _listen(js: EventLoop, given: Arguments) -> Value:
    js.listeners.setdefault(f"process {given.get(0)}", []).append(given.get(1))
    return External("process")


def _extreme(pick: Callable[..., float]) -> Library:
    def function(js: EventLoop, given: Arguments) -> Value:
        values = [js.as_number(value) for value in given.positional]
        known = [value for value in values if not isinstance(value, Unknown)]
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
    return js.run.derive("isNaN", number, kind="boolean") if isinstance(number, Unknown) else number != number


def _first(js: EventLoop, given: Arguments) -> Value:
    return given.get(0)


_LIBRARY: dict[str, Library] = {
    **dict.fromkeys(("console.log", "console.info", "console.debug"), _log(to_stdout=True)),
    **dict.fromkeys(("console.error", "console.warn"), _log(to_stdout=False)),
    **dict.fromkeys(("fs.writeFileSync", "fs.appendFileSync", "fs.writeSync"), _write_file),
    **dict.fromkeys(("Object.freeze", "Buffer.from", "structuredClone"), _first),
    **dict.fromkeys(("setTimeout", "setImmediate", "process.nextTick", "queueMicrotask"), _timer),
    **dict.fromkeys(("process.on", "process.once"), _listen),
    **dict.fromkeys(("URL", "url.URL"), _url),
    **dict.fromkeys(
        ("Number", "parseFloat", "parseInt", "Number.parseInt"), lambda js, given: js.as_number(given.get(0))
    ),
    **dict.fromkeys(("Object.hasOwn", "Object.prototype.hasOwnProperty.call"), has_own),
    **{f"Object.{name}": _entries(name) for name in ("keys", "values", "entries")},
    **{
        f"path.{name}": _path_function(name)
        for name in ["resolve", "join", "normalize", "isAbsolute", "relative", "basename", "dirname", "extname"]
    },
    **{f"child_process.{name}": _child(name) for name in ("execSync", "execFileSync", "spawnSync")},
    "process.exit": _exit,
    "process.cwd": lambda js, _: js.process.folder,
    "os.homedir": lambda js, _: HOME,
    "clearTimeout": _clear_timer,
    "JSON.parse": _parse,
    "JSON.stringify": _stringify,
    "fs.readFileSync": _read_file,
    "fs.existsSync": lambda js, given: (
        not is_nullish(given.get(0)) and files.exists(js.run, js.process.folder, _path(js, given.get(0)))
    ),
    "fs.realpathSync": _path_function("resolve"),
    "url.fileURLToPath": lambda js, given: text.replace(js.run, js.as_text(given.get(0)), "file://", ""),
    "url.pathToFileURL": lambda js, given: _file_url(
        files.absolute(js.run, js.process.folder, _path(js, given.get(0)))
    ),
    "readline.createInterface": lambda js, _: Handle("stream", (0, "lines")),
    "stream.consumers.text": lambda js, given: stream_method(js, STDIN, "text", given),
    "stream.consumers.json": lambda js, given: stream_method(js, STDIN, "json", given),
    "Buffer.concat": lambda js, given: join(*map(js.as_text, js.items(given.get(0)))),
    "Buffer.isBuffer": lambda js, _: False,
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
    "Promise.all": lambda js, given: js.attempt(
        Promise(), lambda: List([js.wait_for(item) for item in js.items(given.get(0))])
    ),
}
