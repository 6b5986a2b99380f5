"""Open files and the standard streams. Each is a `Handle` of its content or its descriptor, and its mode."""

from auditor.analysis.core import text
from auditor.analysis.core.values import (
    UNDEFINED,
    Arguments,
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
    is_str,
)
from auditor.analysis.python.objects import STDERR, STDIN, STDOUT, LibraryFunction, Python

_DESCRIPTORS: dict[Value, int] = {
    STDIN: STDIN,
    STDOUT: STDOUT,
    STDERR: STDERR,
    "/dev/stdin": STDIN,
    "/dev/stdout": STDOUT,
    "/dev/stderr": STDERR,
}


def path_text(python: Python, value: Value) -> Text:
    """An argument that names a file, as text. A missing one is a TypeError of the guard's."""
    if value is None or value is UNDEFINED:
        python.fail("TypeError")
    return python.as_text(value)


def open_file(python: Python, given: Arguments) -> Value:
    """`open(file, mode)`. A file is read whole at once, and what is written to one is not kept."""
    target, mode = given.get(0, "file"), given.get(1, "mode", "r")
    binary = [BINARY] if isinstance(mode, str) and "b" in mode else []
    if target in _DESCRIPTORS:
        return Handle("stream", (_DESCRIPTORS[target], *binary))
    path = path_text(python, target)
    if isinstance(mode, str) and not any(letter in mode for letter in "wax"):
        content = python.read_file(path, "FileNotFoundError")
    else:
        python.write_file(path, "FileNotFoundError")
        content = python.run.outside("a file that it writes", kind="text")
    return Handle("file", (content, *binary))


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
            _write(python, file, given)
        case "flush" | "close":
            if file.parts[0] == STDOUT:
                python.flush()
        case "isatty":
            return False
        case "fileno" if file.kind == "file":
            return python.run.outside("a file's number")
        case "reconfigure":
            pass
        case _:
            raise NotFollowed(f"uses {name} on a file, which is not followed")
    return None


def _write(python: Python, file: Handle, given: Arguments) -> None:
    """`file.write(data)`, which takes bytes in binary mode and text otherwise."""
    data = given.get(0)
    has_wrong_type = is_str(data) if is_binary(file) else is_bytes(data)
    if has_wrong_type or len(given.positional) != 1:
        python.fail("TypeError")
    python.write(file, python.required_text(data))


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
