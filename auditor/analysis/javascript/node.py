"""Node's modules: the process, its streams, paths, files and children."""

import posixpath
import re
from collections.abc import Callable

from auditor.analysis.core import files, numbers, text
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
    Symbolic,
    Text,
    Value,
    as_bytes,
    join,
    join_with,
)
from auditor.analysis.javascript.events import EventLoop, Promise
from auditor.analysis.javascript.objects import is_nullish

Library = Callable[[EventLoop, Arguments], Value]

_PLAIN_URL = re.compile(r"((https?:)//([a-z][a-z0-9.-]*))(/[\w/-]*)?")
STDIN = Handle("stream", (0,))


def stream_method(js: EventLoop, stream: Handle, name: str, given: Arguments) -> Value:
    if name == "write" or (name == "end" and stream.parts[0]):
        if isinstance(given.get(0), Record | List | int):
            js.fail("TypeError")
        js.run.write(js.process.stdout if stream.parts[0] == 1 else js.process.stderr, js.as_text(given.get(0, "", "")))
        js.tasks += [
            lambda done=done: js.apply(done) for done in given.positional if isinstance(done, Function | External)
        ]
        return True
    if name in ("on", "once", "addListener", "resume"):
        event = str(given.get(0, "", name))
        comes = event in ("line", "close") if "lines" in stream.parts else stream.parts[0] == 0 and event != "line"
        js.listeners.setdefault(event if comes else "", []).append(given.get(1))
    elif name == "read":  # nothing has arrived before the first event
        return js.chunk(js.run.read_all(js.process.stdin)) if js.input_sent and js.process.stdin.text else None
    elif name == "setEncoding":
        js.input_is_text = True
    elif name in ("text", "json"):
        content = js.run.read_all(js.process.stdin)
        return js.attempt(Promise(), lambda: content if name == "text" else js.parse_json(content, "SyntaxError"))
    elif name not in (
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


def exit_code(js: EventLoop, code: Value) -> int | Symbolic:
    number = js.as_number(0 if is_nullish(code) else code)
    return number if isinstance(number, Symbolic) else number % 256 if isinstance(number, int) else js.fail("TypeError")


def set_exit_code(js: EventLoop, code: Value) -> None:
    js.run.loops.changes += js.exit_code != code
    js.exit_code = code
    js.run.exiting(exit_code(js, code), js.process.stdout, js.process.stderr)


def _exit(js: EventLoop, given: Arguments) -> Value:
    if not is_nullish(given.get(0)):
        set_exit_code(js, given.get(0))
    raise Exited(0)  # the code is `exit_code`, which a listener may still change


def _path(js: EventLoop, value: Value) -> Text:
    if isinstance(value, Record) and "pathname" in value.members:
        value = value.members["pathname"]
    return value if isinstance(value, TEXT) else js.fail("TypeError")


def _read_file(js: EventLoop, given: Arguments) -> Value:
    source = given.get(0)
    return _decoded(js.read_file("/dev/stdin" if source == 0 else _path(js, source), "ENOENT"), given.get(1))


def _decoded(content: Text, options: Value) -> Value:
    encoding = options.members.get("encoding") if isinstance(options, Record) else options
    return as_bytes(content) if is_nullish(encoding) or encoding == "buffer" else content


def _with_callback(at_once: Library) -> Library:
    def function(js: EventLoop, given: Arguments) -> Value:
        *others, done = given.positional
        if not isinstance(done, Function | External):
            js.fail("TypeError")
        result = js.attempt(Promise(), lambda: at_once(js, Arguments(others, {})))
        js.when(result, lambda: js.apply(done, result.error.value if result.error else None, result.value))
        return UNDEFINED

    return function


def _write_file(js: EventLoop, given: Arguments) -> Value:
    target = {1: 1, 2: 2, "/dev/stdout": 1, "/dev/stderr": 2}.get(given.get(0))
    if target:
        return stream_method(js, Handle("stream", (target,)), "write", Arguments([given.get(1)], {}))
    if isinstance(given.get(1), Record | List):
        js.fail("TypeError")
    js.write_file(js.as_text(given.get(0)), "ENOENT")
    return UNDEFINED


def _make_folder(js: EventLoop, given: Arguments) -> Value:
    options = given.get(1)
    recursive = isinstance(options, Record) and js.truth(options.members.get("recursive"))
    if not files.make_folder(js.run, js.process.folder, _path(js, given.get(0)), parents=recursive, exist_ok=recursive):
        js.fail("EEXIST")
    return UNDEFINED


def _stat(js: EventLoop, given: Arguments) -> Value:
    """Only whether it is a file or a folder is known."""
    run, folder, path = js.run, js.process.folder, _path(js, given.get(0))
    if not isinstance(path, str) or len(given.positional) > 1:
        return js.unmodelled(External("fs.statSync"), given, about_the_machine=True)
    if not files.exists(run, folder, path):
        js.fail("ENOENT")
    is_folder = files.exists(run, folder, path, "folder")
    status = Record({name: run.outside(f"a file's {name}", path) for name in ("size", "mtime", "mtimeMs", "mode")})
    status.members |= {"isDirectory": Function(lambda _: is_folder), "isFile": Function(lambda _: not is_folder)}
    return status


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
                return text.test(run, "starts", paths[0], "/")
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
    if isinstance(address, str) and not base:
        if ":" not in address:
            js.fail("TypeError")
        if found := _PLAIN_URL.fullmatch(address):
            origin, protocol, host, path = found.groups()
            url = Record({"origin": origin, "protocol": protocol, "host": host, "hostname": host, "port": ""})
            url.members |= {"href": origin + (path or "/"), "pathname": path or "/", "search": ""}
            return url
    js.may_fail("TypeError", address, unintended=False)
    js.might_fail("URL")
    return js.run.derive("a URL", address, base, kind="any", filled=True)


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
        stdout, stderr = (_decoded(output, options.get("encoding")) for output in (done.stdout, done.stderr))
        stdout = None if stdio in ("ignore", "inherit") else stdout
        result = Record({"status": done.code, "stdout": stdout, "stderr": stderr, "signal": None})
        if name == "spawnSync":
            return result
        if numbers.is_nonzero(js.run, done.code):
            js.throw(Record({**result.members, "message": done.stderr, "stack": ""}))
        return stdout

    return function


def _listen(js: EventLoop, given: Arguments) -> Value:
    js.listeners.setdefault(f"process {given.get(0)}", []).append(given.get(1))
    return External("process")


NODE: dict[str, Library] = {
    **dict.fromkeys(("fs.writeFileSync", "fs.appendFileSync", "fs.writeSync"), _write_file),
    **dict.fromkeys(("process.on", "process.once"), _listen),
    **dict.fromkeys(("URL", "url.URL"), _url),
    **{
        f"path.{name}": _path_function(name)
        for name in ["resolve", "join", "normalize", "isAbsolute", "relative", "basename", "dirname", "extname"]
    },
    **{f"child_process.{name}": _child(name) for name in ("execSync", "execFileSync", "spawnSync")},
    "process.exit": _exit,
    "process.cwd": lambda js, _: js.process.folder,
    "os.homedir": lambda js, _: HOME,
    "os.tmpdir": lambda js, _: "/tmp",
    "process.getuid": lambda js, _: 1000,
    "fs.statSync": _stat,
    "fs.mkdirSync": _make_folder,
    "fs.readFileSync": _read_file,
    "fs.readFile": _with_callback(_read_file),
    **dict.fromkeys(("fs.writeFile", "fs.appendFile"), _with_callback(_write_file)),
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
}
