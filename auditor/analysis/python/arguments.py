"""`argparse`, done by the library itself: a hook's own arguments are known."""

import argparse
from functools import partial
from pathlib import PurePosixPath
from typing import Any, NoReturn, cast

from auditor.analysis.core.program import Exited
from auditor.analysis.core.values import (
    Arguments,
    External,
    Function,
    List,
    NotFollowed,
    Record,
    Symbolic,
    Value,
)
from auditor.analysis.python.kinds import (
    namespace,
)
from auditor.analysis.python.objects import Python
from auditor.analysis.python.paths import path_of

_BUILDING_METHODS = (
    "add_argument",
    "add_subparsers",
    "add_parser",
    "add_mutually_exclusive_group",
    "add_argument_group",
    "set_defaults",
)
_PARSING_METHODS = ("parse_args", "parse_known_args")
_OPTIONS_THAT_MATTER = ("action", "nargs", "const", "default", "choices", "required", "dest", "aliases", "type")
_ACTIONS = (None, "store", "store_true", "store_false", "store_const", "append", "count")
_TYPES = {"int": int, "float": float, "pathlib.Path": PurePosixPath}
_STEPS_PER_CALL = 20


class _RaisingParser(argparse.ArgumentParser):
    """Raises its errors, where the usual parser would end our own process."""

    def error(self, message: str) -> NoReturn:
        raise argparse.ArgumentError(None, message)


def new_parser(python: Python) -> Value:
    return _wrapped(python, _RaisingParser(add_help=False))


def _wrapped(python: Python, native: object) -> Record:
    """A real object of `argparse` as a value whose methods the guard can call."""
    names = [name for name in (*_BUILDING_METHODS, *_PARSING_METHODS) if hasattr(native, name)]
    return namespace({name: Function(partial(_call, python, native, name)) for name in names}, complete=False)


def _call(python: Python, native: object, name: str, given: Arguments) -> Value:
    """Call a method of a real parser. Bad arguments end the guard with exit code 2, as they really do."""
    python.run.spend(_STEPS_PER_CALL)
    try:
        if name in _PARSING_METHODS:
            return _parse(python, native, name, given)
        return _wrapped(python, _build(native, name, given))
    except argparse.ArgumentError:
        python.run.write(python.process.stderr, "usage\n")
        python.run.result.note_error(python.run.site)
        raise Exited(2) from None
    except (TypeError, ValueError, LookupError, AttributeError):
        raise NotFollowed("uses argparse in a way that is not followed") from None


def _build(native: object, name: str, given: Arguments) -> object:
    """Call a method such as `add_argument`, without the options that only shape the help."""
    options = {}
    for key, value in given.named.items():
        if key in _OPTIONS_THAT_MATTER or name == "set_defaults":
            options[key] = _to_native(value)
    if name == "add_argument" and options.get("action") not in _ACTIONS:
        raise NotFollowed("uses argparse in a way that is not followed")
    return getattr(native, name)(*map(_to_native, given.positional), **options)


def _parse(python: Python, parser: Any, name: str, given: Arguments) -> Value:
    """`parse_args` or `parse_known_args`, on the given words or else on the process's arguments."""
    argument = given.get(0, "args", None)
    words = argument.items if isinstance(argument, List) else python.argv.items[1:]
    all_known = not isinstance(argument, Symbolic) and all(isinstance(word, str) for word in words)
    if not all_known or "-h" in words or "--help" in words:
        raise NotFollowed("parses arguments that are not known")
    if name == "parse_args":
        return _from_native(parser.parse_args(words))
    parsed, others = parser.parse_known_args(words)
    return List([_from_native(parsed), _from_native(others)], "tuple")


def _to_native(value: Value) -> Any:
    """A value for the real parser. A `type` that is not modelled leaves the argument as text."""
    if isinstance(value, External):
        return _TYPES.get(value.name, str)
    if isinstance(value, List):
        return [_to_native(item) for item in value.items]
    return value


def _from_native(native: Any) -> Value:
    """What the real parser gave, as a value for the guard."""
    if isinstance(native, argparse.Namespace):
        return namespace({key: _from_native(value) for key, value in vars(native).items()})
    if isinstance(native, PurePosixPath):
        return path_of(str(native))
    if isinstance(native, list):
        return List([_from_native(item) for item in native])
    return cast(Value, native)
