"""The modules through which Python reaches paths, files and other programs."""

import posixpath
from collections.abc import Callable
from pathlib import Path, PurePosixPath

from auditor.analysis.core import files, numbers, text
from auditor.analysis.core.observations import Comparison
from auditor.analysis.core.payload import HOME
from auditor.analysis.core.regex import Pattern
from auditor.analysis.core.values import (
    TEXT,
    UNDEFINED,
    Arguments,
    Handle,
    List,
    NotFollowed,
    Record,
    Symbolic,
    Text,
    Value,
    as_bytes,
    from_data,
    is_bytes,
    join,
)
from auditor.analysis.python.objects import Python, is_binary, is_str

Library = Callable[[Python, Arguments], Value]

_KINDS = {"exists": "", "is_file": "file", "isfile": "file", "is_dir": "folder", "isdir": "folder"}
_PARTS = {"name": "basename", "suffix": "suffix", "stem": "stem", "parent": "dirname"}
_ABOUT_THE_DISK = "stat glob rglob iterdir is_symlink samefile chmod"


def path_of(location: Text) -> Handle:
    return Handle("path", (str(PurePosixPath(location)) if isinstance(location, str) else location,))


def _location(python: Python, value: Value) -> Text:
    return python.fail("TypeError") if value is None or value is UNDEFINED else python.as_text(value)


def path_attribute(python: Python, path: Handle, name: str) -> Value:
    """UNDEFINED for a method."""
    run, location = python.run, python.as_text(path)
    if name in _PARTS:
        part = files.part(run, _PARTS[name], location)
        return path_of(part) if name == "parent" else part
    if name not in ("parts", "parents", "suffixes"):
        return UNDEFINED
    if not isinstance(location, str):
        return run.derive(name, location, kind="list")
    found = getattr(PurePosixPath(location), name)
    return List([path_of(str(parent)) for parent in found]) if name == "parents" else from_data(found)


def path_method(python: Python, path: Handle, name: str, given: Arguments) -> Value:
    run, folder, location = python.run, python.process.folder, python.as_text(path)
    match name:
        case "resolve" | "absolute":
            return path_of(files.absolute(run, folder, location))
        case "expanduser":
            return path_of(_expand_user(location))
        case "as_posix" | "__str__" | "__fspath__":
            return location
        case "exists" | "is_file" | "is_dir":
            return files.exists(run, folder, location, _KINDS[name])
        case "is_absolute":
            return text.test(run, "starts", location, "/")
        case "joinpath":
            return path_of(files.joined(location, *(_location(python, part) for part in given.positional)))
        case "with_name":
            return path_of(files.joined(files.part(run, "dirname", location), _location(python, given.get(0))))
        case "with_suffix" if isinstance(suffix := given.get(0), str) and isinstance(location, str):
            return path_of(posixpath.splitext(location)[0] + suffix)
        case "read_text" | "read_bytes":
            content = python.read_file(location, "FileNotFoundError")
            return content if name == "read_text" else as_bytes(content)
        case "open":
            return open_file(python, Arguments([path, *given.positional], given.named))
        case "write_text" | "write_bytes" | "touch":
            python.write_file(location, "FileNotFoundError")
            return None
        case "mkdir":
            return _make_folder(python, location, given, parents=python.truth(given.named.get("parents")))
        case "unlink":
            if not given.named.get("missing_ok") and not files.exists(run, folder, location):
                python.fail("FileNotFoundError")
            files.write(run, folder, location, None)
            return None
        case "relative_to" | "is_relative_to":
            return _relative(python, location, _location(python, given.get(0)), asks=name == "is_relative_to")
        case "match" if isinstance(pattern := given.get(0), str) and not isinstance(location, str):
            return text.matches(run, Pattern("glob", f"*{pattern}"), location)
        case "match" if isinstance(pattern := given.get(0), str) and isinstance(location, str) and pattern:
            holds = PurePosixPath(location).match(pattern)
            run.compared(Comparison(run.site, "matches", location, Pattern("glob", pattern), holds))
            return holds
    if hasattr(str, name) and not hasattr(Path, name):  # it takes the path for text
        python.fail("AttributeError")
    python.might_fail(f"Path.{name}")
    if name in _ABOUT_THE_DISK.split():
        return run.outside(f"Path.{name}", location, *given.positional)
    return path_of(run.derive(f"Path.{name}", location, *given.positional))


def _make_folder(python: Python, location: Text, given: Arguments, *, parents: bool) -> Value:
    exist_ok = python.truth(given.named.get("exist_ok"))
    if not files.make_folder(python.run, python.process.folder, location, parents=parents, exist_ok=exist_ok):
        python.fail("OSError")
    return None


def _expand_user(location: Text) -> Text:
    return HOME + location[1:] if isinstance(location, str) and location.split("/")[0] == "~" else location


def _relative(python: Python, location: Text, base: Text, *, asks: bool) -> Value:
    if isinstance(location, str) and isinstance(base, str):
        inside = PurePosixPath(location).is_relative_to(base)
        python.run.compared(Comparison(python.run.site, "starts", location, f"{base}/", inside))
        rest: Text = str(PurePosixPath(location).relative_to(base)) if inside else ""
    else:
        rest = python.run.derive("relative_to", location, base, filled=True)
        inside = python.run.decide(("inside", location, base), text.cause_of(rest), usual=True, content=True)
    return inside if asks else path_of(rest) if inside else python.fail("ValueError", unintended=False)


def open_file(python: Python, given: Arguments) -> Value:
    target, mode = given.get(0, "file"), given.get(1, "mode", "r")
    stream = {0: 0, 1: 1, 2: 2, "/dev/stdin": 0, "/dev/stdout": 1, "/dev/stderr": 2}.get(target)
    binary = ("bytes",) * (isinstance(mode, str) and "b" in mode)
    if stream is not None:
        return Handle("stream", (stream, *binary))
    if isinstance(mode, str) and not set(mode) & set("wax"):
        return Handle("file", (python.read_file(_location(python, target), "FileNotFoundError"), *binary))
    python.write_file(_location(python, target), "FileNotFoundError")
    return Handle("file", (python.run.outside("a file that it writes", kind="text"), *binary))


def _text_wrapper(_: Python, given: Arguments) -> Value:
    return Handle(raw.kind, raw.parts[:1]) if isinstance(raw := given.get(0), Handle) else raw


def file_method(python: Python, handle: Handle, name: str, given: Arguments) -> Value:
    match name:
        case "read" | "readline" if not given.positional and (name == "read" or handle.kind == "stream"):
            return as_bytes(python.read(handle)) if is_binary(handle) else python.read(handle)
        case "readlines":
            return python.lines(handle)
        case "write":
            if len(given.positional) != 1 or (is_str if is_binary(handle) else is_bytes)(given.get(0)):
                python.fail("TypeError")
            written = python.plain(given.get(0))
            python.write(handle, written if isinstance(written, TEXT) else python.fail("TypeError"))
        case "flush" | "close":
            python.flush() if handle.parts[0] == 1 else None
        case "isatty":
            return False
        case "fileno" if handle.kind == "file":
            return python.run.outside("a file's number")
        case _ if name != "reconfigure":
            raise NotFollowed(f"uses {name} on a file, which is not followed")
    return None


def _os_path(name: str) -> Library:
    def function(python: Python, given: Arguments) -> Value:
        run, folder = python.run, python.process.folder
        paths = [_location(python, path) for path in given.positional] or python.fail("TypeError")
        match name:
            case "join":
                return files.joined(*paths)
            case "abspath" | "realpath":
                return files.absolute(run, folder, paths[0])
            case "basename" | "dirname":
                return files.part(run, name, paths[0])
            case "expanduser":
                return _expand_user(paths[0])
            case "isabs":
                return text.test(run, "starts", paths[0], "/")
            case "exists" | "isfile" | "isdir":
                return files.exists(run, folder, paths[0], _KINDS[name])
        if name == "relpath":
            paths = [files.absolute(run, folder, path) for path in (*paths, ".")[:2]]
        if all(isinstance(path, str) for path in paths):
            return from_data(getattr(posixpath, name)(*paths))
        if name.startswith("split"):
            return List([run.derive((name, index), *paths) for index in (0, 1)], "tuple")
        return run.derive(name, *paths)

    return function


def _subprocess(name: str) -> Library:
    def function(python: Python, given: Arguments) -> Value:
        command, named = given.get(0, "args"), given.named
        if isinstance(command, Symbolic) and command.kind != "text":
            argv: list[Text] = [command]
        elif isinstance(command, List):
            argv = [python.as_text(word) for word in command.items]
        else:
            argv = (
                ["sh", "-c", python.as_text(command)]
                if named.get("shell") or name == "system"
                else [python.as_text(command)]
            )
        if any(isinstance(named.get(stream), Handle) for stream in ("stdin", "stdout", "stderr")):
            raise NotFollowed("hands a stream to another program")
        inherits = [
            named.get("capture_output") is not True and named.get(stream) is None for stream in ("stdout", "stderr")
        ]
        inherits[0] &= name != "check_output"
        fed = python.as_text(named["input"]) if "input" in named else "" if "stdin" in named else None
        done = python.spawn(argv, fed, inherits, dict([*named.items()]))
        if (name.startswith("check") or named.get("check") is True) and numbers.is_nonzero(python.run, done.code):
            python.fail("subprocess.CalledProcessError", unintended=False)
        as_text = any(named.get(option) for option in ("text", "universal_newlines", "encoding", "errors"))
        stdout, stderr = (output if as_text else as_bytes(output) for output in (done.stdout, done.stderr))
        if name == "run":
            return Record({"returncode": done.code, "stdout": stdout, "stderr": stderr, "__unread__": True}, "module")
        return stdout if name == "check_output" else done.code

    return function


def _which(python: Python, given: Arguments) -> Value:
    name = python.as_text(given.get(0))
    return None if isinstance(name, str) and python.run.injects(name, "missing-program") else join(name)


def _change_folder(python: Python, given: Arguments) -> Value:
    python.process.folder = files.absolute(python.run, python.process.folder, _location(python, given.get(0)))
    return None


def _new_path(python: Python, given: Arguments) -> Value:
    return path_of(files.joined(*(_location(python, part) for part in given.positional or ["."])))


def _environment(python: Python, _: Arguments) -> Value:
    python.run.inputs.variables.add("*")
    return Record(dict([*python.process.environment.items()]))


def _variable(python: Python, given: Arguments) -> Value:
    value = python.variable(given.get(0, "key"))
    return given.get(1, "default", None) if value is None else value


SYSTEM: dict[str, Library] = {
    "open": open_file,
    "io.open": open_file,
    "io.TextIOWrapper": _text_wrapper,
    "shutil.which": _which,
    "os.environ.copy": _environment,
    "os.mkdir": lambda python, given: _make_folder(python, _location(python, given.get(0)), given, parents=False),
    "os.makedirs": lambda python, given: _make_folder(python, _location(python, given.get(0)), given, parents=True),
    "tempfile.gettempdir": lambda python, _: "/tmp",
    "os.chdir": _change_folder,
    "os.getcwd": lambda python, _: python.process.folder,
    "os.fspath": lambda python, given: python.as_text(given.get(0)),
    "os.system": _subprocess("system"),
    "pathlib.Path.cwd": lambda python, _: path_of(python.process.folder),
    "pathlib.Path.home": lambda python, _: path_of(HOME),
    **dict.fromkeys(("os.getenv", "os.environ.get"), _variable),
    **dict.fromkeys(("pathlib.Path", "pathlib.PurePath", "pathlib.PurePosixPath"), _new_path),
    **{f"subprocess.{name}": _subprocess(name) for name in ("run", "call", "check_call", "check_output")},
    **{
        f"{module}.{name}": _os_path(name)
        for module in ("os.path", "posixpath")
        for name in [
            "join",
            "abspath",
            "realpath",
            "basename",
            "dirname",
            "expanduser",
            "isabs",
            "exists",
            "isfile",
            "isdir",
            "relpath",
            "normpath",
            "normcase",
            "split",
            "splitext",
        ]
    },
}
