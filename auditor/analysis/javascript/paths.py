"""Node's modules `path`, `url` and `fs`."""

import posixpath
import re
from functools import partial

from auditor.analysis.core import files, text
from auditor.analysis.core.values import (
    TEXT,
    UNDEFINED,
    Arguments,
    External,
    Function,
    Handle,
    NotFollowed,
    Record,
    Text,
    Value,
    as_bytes,
    join,
    join_with,
)
from auditor.analysis.javascript import streams
from auditor.analysis.javascript.events import EventLoop, LibraryFunction
from auditor.analysis.javascript.objects import is_nullish, is_plain_encoding
from auditor.analysis.javascript.streams import STDERR, STDOUT

_PLAIN_URL = re.compile(r"((https?:)//([a-z][a-z0-9.-]*))(/[\w/-]*)?")
_OUTPUT_STREAMS: dict[Value, Handle] = {1: STDOUT, 2: STDERR, "/dev/stdout": STDOUT, "/dev/stderr": STDERR}


def _path_text(js: EventLoop, value: Value) -> Text:
    """An argument that names a file, as text or as a URL. Anything else is a TypeError of the guard's."""
    if isinstance(value, Record) and "pathname" in value.members:
        value = value.members["pathname"]
    if not isinstance(value, TEXT):
        js.fail("TypeError")
    return value


def _read_file(js: EventLoop, given: Arguments) -> Value:
    source = given.get(0)
    path = "/dev/stdin" if source == 0 else _path_text(js, source)
    return decoded(js.read_file(path, "ENOENT"), given.get(1))


def decoded(content: Text, options: Value) -> Value:
    """What Node gives for bytes that it has read: a Buffer, unless `options` is an encoding or names one."""
    encoding = options.members.get("encoding") if isinstance(options, Record) else options
    if is_nullish(encoding) or encoding == "buffer":
        return as_bytes(content)
    if not is_plain_encoding(encoding):
        raise NotFollowed("reads in an encoding that is not followed")
    return content


def _write_file(js: EventLoop, given: Arguments) -> Value:
    """What is written to a file is not kept."""
    target, data = given.get(0), given.get(1)
    if target in _OUTPUT_STREAMS:
        return streams.write(js, _OUTPUT_STREAMS[target], Arguments([data], {}))
    streams.required_data(js, data)
    js.write_file(_path_text(js, target), "ENOENT")
    return UNDEFINED


def _with_callback(synchronous: LibraryFunction, js: EventLoop, given: Arguments) -> Value:
    """The form of a function that hands its error and its result to a callback, which is its last argument."""
    *arguments, callback = given.positional or [UNDEFINED]
    if not isinstance(callback, (Function, External)):
        js.fail("TypeError")
    promise = js.promise_of(lambda: synchronous(js, Arguments(arguments, {})))
    js.when_settled(promise, lambda: js.apply(callback, promise.error.value if promise.error else None, promise.value))
    return UNDEFINED


def _exists(js: EventLoop, given: Arguments) -> Value:
    path = given.get(0)
    is_a_path = isinstance(path, TEXT) or (isinstance(path, Record) and "pathname" in path.members)
    return is_a_path and files.exists(js.run, js.process.folder, _path_text(js, path))


def _make_folder(js: EventLoop, given: Arguments) -> Value:
    options = given.get(1)
    recursive = isinstance(options, Record) and js.truth(options.members.get("recursive"))
    path = _path_text(js, given.get(0))
    if not files.make_folder(js.run, js.process.folder, path, parents=recursive, exist_ok=recursive):
        js.fail("EEXIST")
    return UNDEFINED


def _stat(js: EventLoop, given: Arguments) -> Value:
    """Only whether it is a file or a folder is known."""
    run, folder = js.run, js.process.folder
    path = _path_text(js, given.get(0))
    if not isinstance(path, str) or len(given.positional) > 1:
        return js.unmodelled(External("fs.statSync"), given, about_the_machine=True)
    if not files.exists(run, folder, path):
        js.fail("ENOENT")
    is_folder = files.exists(run, folder, path, "folder")
    status = Record({name: run.outside(f"a file's {name}", path) for name in ("size", "mtime", "mtimeMs", "mode")})
    status.members["isDirectory"] = Function(lambda _: is_folder)
    status.members["isFile"] = Function(lambda _: not is_folder)
    return status


def _real_path(js: EventLoop, given: Arguments) -> Value:
    """`fs.realpathSync`, which throws for a file that is not there yet."""
    path = _path_text(js, given.get(0))
    if not files.exists(js.run, js.process.folder, path):
        js.fail("ENOENT")
    return files.absolute(js.run, js.process.folder, path)


def _path_function(name: str, js: EventLoop, given: Arguments) -> Value:
    """A function of the module `path`."""
    run = js.run
    paths = [_path_text(js, path) for path in _path_arguments(name, given)] or [""]
    match name:
        case "resolve":
            return files.absolute(run, js.process.folder, files.joined(*paths))
        case "join" | "normalize":
            whole = join_with("/", [path for path in paths if path])
            return _normalised(whole) if isinstance(whole, str) else whole
        case "isAbsolute":
            return text.test(run, "starts", paths[0], "/")
        case "relative":
            return _relative(js, *paths)
    path = text.strip(paths[0], "/", left=False) or paths[0]
    if name == "dirname":
        return files.part(run, "dirname", path) or "."
    part = files.part(run, "suffix" if name == "extname" else name, path)
    if isinstance(part, str) and len(paths) > 1:  # `basename(path, suffix)`
        return part.removesuffix(str(paths[1]))
    return part


def _path_arguments(name: str, given: Arguments) -> list[Value]:
    """The arguments that a function of `path` looks at, with UNDEFINED for any that it needs and lacks."""
    if name in ("resolve", "join"):
        return given.positional
    has_two = name == "relative" or (name == "basename" and given.get(1) is not UNDEFINED)
    return [given.get(0), given.get(1)] if has_two else [given.get(0)]


def _normalised(path: str) -> str:
    """`path.normalize`, which keeps a slash at the end and only one at the start."""
    normal = posixpath.normpath(re.sub("^/+", "/", path))
    return f"{normal}/" if path.endswith("/") and normal != "/" else normal


def _relative(js: EventLoop, start: Text, end: Text) -> Text:
    start = files.absolute(js.run, js.process.folder, start)
    end = files.absolute(js.run, js.process.folder, end)
    if not isinstance(start, str) or not isinstance(end, str):
        return js.run.derive("relative", start, end)
    return "" if start == end else posixpath.relpath(end, start)


def _url(js: EventLoop, given: Arguments) -> Value:
    """`new URL(address, base)`. It is exact for a file, and for a plain address on the web."""
    address = js.as_text(given.get(0))
    base = js.as_text(given.get(1, default=""))
    if isinstance(address, str) and isinstance(base, str) and (base or address).startswith("file://"):
        folder = posixpath.dirname(base.removeprefix("file://"))
        return _file_url(posixpath.normpath(posixpath.join(folder, address.removeprefix("file://"))))
    if isinstance(address, str) and not base:
        if ":" not in address:
            js.fail("TypeError")
        if found := _PLAIN_URL.fullmatch(address):
            origin, protocol, host, path = found.groups(default="/")
            url = Record({"origin": origin, "protocol": protocol, "host": host, "hostname": host, "port": ""})
            url.members |= {"href": origin + path, "pathname": path, "search": ""}
            url.members["toString"] = Function(lambda _: origin + path)
            return url
    js.may_fail("TypeError", address, unintended=False)
    js.might_fail("URL")
    return js.run.derive("a URL", address, base, kind="any", filled=True)


def _file_url(path: Text) -> Record:
    href = join("file://", path)
    return Record({"pathname": path, "href": href, "toString": Function(lambda _: href)})


def _file_url_to_path(js: EventLoop, given: Arguments) -> Value:
    url = js.as_text(given.get(0))
    if isinstance(url, str) and not url.startswith("file://"):
        js.fail("TypeError")
    return text.replace(js.run, url, "file://", "")


def _path_to_file_url(js: EventLoop, given: Arguments) -> Value:
    return _file_url(files.absolute(js.run, js.process.folder, _path_text(js, given.get(0))))


FUNCTIONS: dict[str, LibraryFunction] = {
    **{
        f"path.{name}": partial(_path_function, name)
        for name in ("resolve", "join", "normalize", "isAbsolute", "relative", "basename", "dirname", "extname")
    },
    **dict.fromkeys(("URL", "url.URL"), _url),
    "url.fileURLToPath": _file_url_to_path,
    "url.pathToFileURL": _path_to_file_url,
    "fs.existsSync": _exists,
    "fs.statSync": _stat,
    "fs.mkdirSync": _make_folder,
    "fs.realpathSync": _real_path,
    "fs.readFileSync": _read_file,
    "fs.readFile": partial(_with_callback, _read_file),
    **dict.fromkeys(("fs.writeFileSync", "fs.appendFileSync", "fs.writeSync"), _write_file),
    **dict.fromkeys(("fs.writeFile", "fs.appendFile"), partial(_with_callback, _write_file)),
}
