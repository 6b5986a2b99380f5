"""Open files and the standard streams. Each is a `Handle` of its content or its descriptor, and its mode."""

import re

from auditor.analysis.core import text
from auditor.analysis.core.values import (
    Arguments,
    External,
    Handle,
    NotFollowed,
    Text,
    Value,
    as_bytes,
    is_bytes,
    join,
    join_with,
)
from auditor.analysis.python.kinds import (
    BINARY,
    is_binary,
    is_handle,
    is_object,
    is_str,
)
from auditor.analysis.python.objects import STDERR, STDIN, STDOUT, LibraryFunction, Python

_MODE = re.compile(r"[rwax](\+?[bt]?|[bt]\+)")
_DESCRIPTORS: dict[Value, int] = {
    STDIN: STDIN,
    STDOUT: STDOUT,
    STDERR: STDERR,
    "/dev/stdin": STDIN,
    "/dev/stdout": STDOUT,
    "/dev/stderr": STDERR,
}


def path_text(python: Python, value: Value) -> Text:
    """An argument that names a file, as text. Anything but text or a path is a TypeError of the guard's."""
    if is_handle(value, "path") or isinstance(value, External):
        return python.as_text(value)
    if is_object(value) and python.plain(value) is value:
        raise NotFollowed("uses an object as a path")
    return python.required_text(value)


def open_file(python: Python, given: Arguments) -> Value:
    """`open(file, mode)`. A file is read whole at once, and what is written to one is not kept."""
    target, mode = given.get(0, "file"), given.get(1, "mode", "r")
    binary = [BINARY] if isinstance(mode, str) and "b" in mode else []
    if target in _DESCRIPTORS:
        return Handle("stream", (_DESCRIPTORS[target], *binary))
    path = path_text(python, target)
    if not isinstance(mode, str) or not _MODE.fullmatch(mode):
        raise NotFollowed("opens a file in a mode that is not followed")
    if "r" not in mode:
        python.write_file(path, "FileNotFoundError")
        return Handle("file", (python.run.outside("a file that it writes", kind="text"), *binary))
    file = Handle("file", (python.read_file(path, "FileNotFoundError"), *binary))
    if "+" not in mode:
        python.read_only_files.append(file)
    return file


def file_method(python: Python, file: Handle, name: str, given: Arguments) -> Value:
    """The result of a method of an open file or a standard stream."""
    # The payload is one line, so on standard input `readline` reads it all.
    reads_all = name == "read" or (name == "readline" and file.kind == "stream")
    if reads_all and not given.positional:
        content = python.read(file)
        return as_bytes(content) if is_binary(file) else content
    match name:
        case "readlines":
            return python.lines(file)
        case "write":
            return _write(python, file, given)
        case "flush" | "close":
            if file.parts[0] == STDOUT:
                python.flush()
            if name == "close":
                python.closed_files.append(file)
        case "isatty":
            return False
        case "fileno" if file.kind == "file":
            return python.run.outside("a file's number")
        case "reconfigure":
            pass
        case _:
            raise NotFollowed(f"uses {name} on a file, which is not followed")
    return None


def _write(python: Python, file: Handle, given: Arguments) -> Value:
    """`file.write(data)`, which takes bytes in binary mode and text otherwise."""
    data = given.get(0)
    has_wrong_type = is_str(data) if is_binary(file) else is_bytes(data)
    if has_wrong_type or len(given.positional) != 1:
        python.fail("TypeError")
    written = python.required_text(data)
    python.write(file, written)
    return len(written) if isinstance(written, str) else python.run.derive("a length", written, kind="number")


def _text_wrapper(_: Python, given: Arguments) -> Value:
    """`io.TextIOWrapper(file)`: the same file, in text mode."""
    file = given.get(0)
    return Handle(file.kind, (file.parts[0],)) if isinstance(file, Handle) else file


def _print(python: Python, given: Arguments) -> Value:
    if given.named.keys() - {"sep", "end", "file", "flush"}:
        python.fail("TypeError")
    separator, end = given.named.get("sep"), given.named.get("end")
    separator = python.as_text(" " if separator is None else separator)
    end = python.as_text("\n" if end is None else end)
    line = join(join_with(separator, [python.as_text(value) for value in given.positional]), end)
    python.write(given.named.get("file") or Handle("stream", (STDOUT,)), line)
    if given.named.get("flush"):
        python.flush()
    return None


FUNCTIONS: dict[str, LibraryFunction] = {
    "open": open_file,
    "io.open": open_file,
    "io.TextIOWrapper": _text_wrapper,
    "print": _print,
    "input": lambda python, _: text.strip(python.run.read_all(python.process.stdin), "\n"),
}
