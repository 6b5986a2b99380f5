"""`pathlib`, `os.path` and the functions of `os` that deal with folders. A path is a `Handle` of its text."""

import posixpath
from functools import partial
from pathlib import PurePosixPath

from auditor.analysis.core import files, text
from auditor.analysis.core.observations import Comparison
from auditor.analysis.core.payload import HOME
from auditor.analysis.core.regex import Pattern
from auditor.analysis.core.values import (
    UNDEFINED,
    Arguments,
    Handle,
    List,
    Text,
    Value,
    as_bytes,
    from_data,
)
from auditor.analysis.python.objects import LibraryFunction, Python
from auditor.analysis.python.streams import open_file, path_text

_KINDS_TESTED = {"exists": "", "is_file": "file", "isfile": "file", "is_dir": "folder", "isdir": "folder"}
_ABOUT_THE_DISK = ("stat", "glob", "rglob", "iterdir", "is_symlink", "samefile", "chmod")
_MODELLED_IN_OS_PATH = ("join", "abspath", "realpath", "basename", "dirname", "expanduser", "isabs")
_DONE_BY_POSIXPATH = ("relpath", "normpath", "normcase", "split", "splitext")


def path_of(location: Text) -> Handle:
    """`Path(location)`."""
    if isinstance(location, str):
        location = str(PurePosixPath(location))
    return Handle("path", (location,))


def path_attribute(python: Python, path: Handle, name: str) -> Value:
    """A property of a path, such as `name` or `parents`. UNDEFINED for a method."""
    run, location = python.run, python.as_text(path)
    match name:
        case "name":
            return files.part(run, "basename", location)
        case "suffix" | "stem":
            return files.part(run, name, location)
        case "parent":
            return path_of(files.part(run, "dirname", location))
        case "parents" if isinstance(location, str):
            return List([path_of(str(parent)) for parent in PurePosixPath(location).parents])
        case "parts" | "suffixes" if isinstance(location, str):
            return from_data(getattr(PurePosixPath(location), name))
        case "parents" | "parts" | "suffixes":
            return run.derive(name, location, kind="list")
    return UNDEFINED


def path_method(python: Python, path: Handle, name: str, given: Arguments) -> Value:
    """The result of a method of a path. One that is not modelled may fail, and gives a symbolic value."""
    location = python.as_text(path)
    if name == "open":
        return open_file(python, Arguments([path, *given.positional], given.named))
    for model in (_pure_method, _disk_method):
        if (result := model(python, location, name, given)) is not UNDEFINED:
            return result
    if path_attribute(python, path, name) is not UNDEFINED:  # as in `path.name()`
        python.fail("TypeError")
    python.might_fail(f"Path.{name}")
    if name in _ABOUT_THE_DISK:
        return python.run.outside(f"Path.{name}", location, *given.positional)
    return path_of(python.run.derive(f"Path.{name}", location, *given.positional))


def _pure_method(python: Python, location: Text, name: str, given: Arguments) -> Value:
    """The result of a method that only looks at the path's text. UNDEFINED for any other."""
    run, argument = python.run, given.get(0)
    match name:
        case "resolve" | "absolute":
            if given.named.get("strict") and not files.exists(run, python.process.folder, location):
                python.fail("FileNotFoundError")
            return path_of(files.absolute(run, python.process.folder, location))
        case "expanduser":
            return path_of(_expand_user(location))
        case "as_posix" | "__str__" | "__fspath__":
            return location
        case "is_absolute":
            return text.test(run, "starts", location, "/")
        case "joinpath":
            return path_of(files.joined(location, *(path_text(python, part) for part in given.positional)))
        case "with_name":
            return path_of(files.joined(files.part(run, "dirname", location), path_text(python, argument)))
        case "with_suffix" if isinstance(argument, str) and isinstance(location, str):
            if argument and not argument.startswith("."):
                python.fail("ValueError")
            without_suffix, _ = posixpath.splitext(location)
            return path_of(without_suffix + argument)
        case "is_relative_to":
            return _relative_to(python, location, path_text(python, argument)) is not None
        case "relative_to":
            rest = _relative_to(python, location, path_text(python, argument))
            return python.fail("ValueError", unintended=False) if rest is None else path_of(rest)
        case "match" if isinstance(argument, str) and not isinstance(location, str):
            return text.matches(run, Pattern("glob", f"*{argument}"), location)
        case "match" if isinstance(argument, str) and isinstance(location, str) and argument:
            holds = PurePosixPath(location).match(argument)
            run.compared(Comparison(run.site, "matches", location, Pattern("glob", argument), holds))
            return holds
    return UNDEFINED


def _disk_method(python: Python, location: Text, name: str, given: Arguments) -> Value:
    """The result of a method that reads or changes the disk. UNDEFINED for any other."""
    run, folder = python.run, python.process.folder
    match name:
        case "exists" | "is_file" | "is_dir":
            return files.exists(run, folder, location, _KINDS_TESTED[name])
        case "read_text":
            return python.read_file(location, "FileNotFoundError")
        case "read_bytes":
            return as_bytes(python.read_file(location, "FileNotFoundError"))
        case "write_text" | "write_bytes" | "touch":
            if name != "touch":
                python.required_text(given.get(0))
            python.write_file(location, "FileNotFoundError")
        case "mkdir":
            _make_folder(python, location, given, parents=python.truth(given.named.get("parents")))
        case "unlink":
            if not given.named.get("missing_ok") and not files.exists(run, folder, location):
                python.fail("FileNotFoundError")
            files.write(run, folder, location, None)
        case _:
            return UNDEFINED
    return None


def _make_folder(python: Python, location: Text, given: Arguments, *, parents: bool) -> None:
    exist_ok = python.truth(given.named.get("exist_ok"))
    if not files.make_folder(python.run, python.process.folder, location, parents=parents, exist_ok=exist_ok):
        python.fail("OSError")


def _expand_user(location: Text) -> Text:
    if isinstance(location, str) and (location == "~" or location.startswith("~/")):
        return HOME + location.removeprefix("~")
    return location


def _relative_to(python: Python, location: Text, base: Text) -> Text | None:
    """The part of the path below `base`. None where it is not inside that."""
    run = python.run
    if isinstance(location, str) and isinstance(base, str):
        is_inside = PurePosixPath(location).is_relative_to(base)
        run.compared(Comparison(run.site, "starts", location, f"{base}/", is_inside))
        return str(PurePosixPath(location).relative_to(base)) if is_inside else None
    rest = run.derive("relative_to", location, base, filled=True)
    is_inside = run.decide(("inside", location, base), text.cause_of(rest), usual=True, content=True)
    return rest if is_inside else None


def _os_path(name: str, python: Python, given: Arguments) -> Value:
    """The result of the function of `os.path` with this name."""
    run, folder = python.run, python.process.folder
    if not given.positional:
        python.fail("TypeError")
    path, *others = [path_text(python, argument) for argument in given.positional]
    match name:
        case "join":
            return files.joined(path, *others)
        case "abspath" | "realpath":
            return files.absolute(run, folder, path)
        case "basename" | "dirname":
            return files.part(run, name, path)
        case "expanduser":
            return _expand_user(path)
        case "isabs":
            return text.test(run, "starts", path, "/")
        case "exists" | "isfile" | "isdir":
            return files.exists(run, folder, path, _KINDS_TESTED[name])
        case "relpath":
            start = path_text(python, given.get(1, "start", "."))
            return _by_posixpath(python, name, [files.absolute(run, folder, path), files.absolute(run, folder, start)])
    return _by_posixpath(python, name, [path, *others])


def _by_posixpath(python: Python, name: str, paths: list[Text]) -> Value:
    """What the real function gives for known paths. For others, a symbolic value of the same form."""
    if all(isinstance(path, str) for path in paths):
        return from_data(getattr(posixpath, name)(*paths))
    if name in ("split", "splitext"):
        return List([python.run.derive((name, index), *paths) for index in (0, 1)], "tuple")
    return python.run.derive(name, *paths)


def _new_path(python: Python, given: Arguments) -> Value:
    parts = [path_text(python, part) for part in given.positional or ["."]]
    return path_of(files.joined(*parts))


def _os_mkdir(python: Python, given: Arguments, *, parents: bool) -> Value:
    _make_folder(python, path_text(python, given.get(0)), given, parents=parents)
    return None


def _os_chdir(python: Python, given: Arguments) -> Value:
    python.process.folder = files.absolute(python.run, python.process.folder, path_text(python, given.get(0)))
    return None


FUNCTIONS: dict[str, LibraryFunction] = {
    "os.mkdir": partial(_os_mkdir, parents=False),
    "os.makedirs": partial(_os_mkdir, parents=True),
    "os.chdir": _os_chdir,
    "os.getcwd": lambda python, _: python.process.folder,
    "os.fspath": lambda python, given: path_text(python, given.get(0)),
    "tempfile.gettempdir": lambda python, _: "/tmp",
    "pathlib.Path": _new_path,
    "pathlib.PurePath": _new_path,
    "pathlib.PurePosixPath": _new_path,
    "pathlib.Path.cwd": lambda python, _: path_of(python.process.folder),
    "pathlib.Path.home": lambda python, _: path_of(HOME),
    **{
        f"{module}.{name}": partial(_os_path, name)
        for module in ("os.path", "posixpath")
        for name in (*_MODELLED_IN_OS_PATH, "exists", "isfile", "isdir", *_DONE_BY_POSIXPATH)
    },
}
