"""`argparse`, done by the library itself: a hook's own arguments are known."""

import argparse
from functools import partial
from pathlib import PurePosixPath
from typing import Any, NoReturn

from auditor.analysis.core.program import Exited
from auditor.analysis.core.values import Arguments, External, Function, List, NotFollowed, Record, Symbolic, Value
from auditor.analysis.python.objects import Python
from auditor.analysis.python.system import path_of

_BUILDERS = (
    "add_argument",
    "add_subparsers",
    "add_parser",
    "add_mutually_exclusive_group",
    "add_argument_group",
    "set_defaults",
)
_KEPT = ("action", "nargs", "const", "default", "choices", "required", "dest", "aliases", "type")
_ACTIONS = (None, "store", "store_true", "store_false", "store_const", "append", "count")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise argparse.ArgumentError(None, message)


def new_parser(python: Python, _: Arguments) -> Value:
    return _wrapped(python, _Parser(add_help=False))


def _wrapped(python: Python, native: object) -> Record:
    methods = [name for name in (*_BUILDERS, "parse_args", "parse_known_args") if hasattr(native, name)]
    members: dict[Value, Value] = {name: Function(partial(_call, python, native, name)) for name in methods}
    return Record(members | {"__unread__": True}, "module")


def _native(value: Value) -> Any:
    if isinstance(value, External):
        return {"int": int, "float": float, "pathlib.Path": PurePosixPath}.get(value.name, str)
    return [_native(item) for item in value.items] if isinstance(value, List) else value


def _value(native: Any) -> Value:
    if isinstance(native, PurePosixPath):
        return path_of(str(native))
    return List([_value(item) for item in native]) if isinstance(native, list) else native


def _call(python: Python, native: object, name: str, given: Arguments) -> Value:
    python.run.spend(20)
    try:
        if name.startswith("parse"):
            listed = given.get(0, "args", None)
            words = listed.items if isinstance(listed, List) else python.argv.items[1:]
            if (
                isinstance(listed, Symbolic)
                or not all(isinstance(word, str) for word in words)
                or {"-h", "--help"} & {*words}
            ):
                raise NotFollowed("parses arguments that are not known")
            result = getattr(native, name)(words)
            space, rest = result if isinstance(result, tuple) else (result, None)
            parsed = Record({key: _value(value) for key, value in vars(space).items()}, "module")
            return parsed if rest is None else List([parsed, _value(rest)], "tuple")
        named = {key: _native(value) for key, value in given.named.items() if key in _KEPT or name == "set_defaults"}
        if name == "add_argument" and named.get("action") not in _ACTIONS:
            raise NotFollowed("uses argparse in a way that is not followed")
        return _wrapped(python, getattr(native, name)(*map(_native, given.positional), **named))
    except argparse.ArgumentError:
        python.run.write(python.process.stderr, "usage\n")
        python.run.result.note_error(python.run.site)
        raise Exited(2) from None
    except (TypeError, ValueError, LookupError, AttributeError):
        raise NotFollowed("uses argparse in a way that is not followed") from None
