"""Which names of Python and its standard library are modelled, and what a call to any other one gives."""

import re
from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from typing import Literal

from auditor.analysis.core.values import (
    TEXT,
    UNDEFINED,
    Arguments,
    External,
    Function,
    Handle,
    Lazy,
    List,
    NotFollowed,
    Record,
    Symbolic,
    Value,
    as_bytes,
)
from auditor.analysis.python import built_ins, classes, data_formats, paths, patterns, processes, signatures, streams
from auditor.analysis.python.kinds import (
    ABSTRACT,
    DEFAULT_FACTORY,
    SUPPRESSES,
    namespace,
)
from auditor.analysis.python.objects import STDERR, STDIN, STDOUT, LibraryFunction, Python, last_name

CONSTANTS: dict[str, Value] = {
    "sys.stdin": Handle("stream", (STDIN,)),
    "sys.stdout": Handle("stream", (STDOUT,)),
    "sys.stderr": Handle("stream", (STDERR,)),
    **{f"re.{name}": int(flag) for name, flag in re.RegexFlag.__members__.items()},
    "codecs.BOM_UTF8": as_bytes("\ufeff"),
    "os.sep": "/",
    "os.path.sep": "/",
    "os.linesep": "\n",
    "os.pathsep": ":",
    "os.name": "posix",
    "os.devnull": "/dev/null",
    "sys.platform": "linux",
    "sys.executable": "python3",
    "typing.TYPE_CHECKING": False,
}
_ABOUT_THE_MACHINE = re.compile(
    r"(os|sys|time|datetime|platform|logging|uuid|getpass|random|tempfile|shutil|glob|select|fcntl)\."
)
_SAME_EVERYWHERE = ("json", "datetime", "pathlib", "posixpath", "re", "shlex", "fnmatch")
_VARYING = ("os", "sys", "time", "typing", "collections", "functools", "dataclasses", "enum")  # by version or platform
_NEWER_NAMES = frozenset({"PatternError", "isreserved", "splitroot", "isjunction", "UnsupportedOperation", "from_uri"})
_ASKS_ELSEWHERE = re.compile(r"(urllib\.request|http|socket|sqlite3)\.")
_CAN_DO_ANYTHING = (
    r"exec|eval|compile|__import__|globals|locals|vars|setattr|delattr|object\.__setattr__"
    r"|os\.(exec|spawn|kill|abort|fork|dup|write|read|fdopen|popen|putenv|environ\.(?!items))\w*"
    r"|(subprocess|signal|atexit|threading|asyncio|runpy|importlib|fileinput|pprint|contextlib)\..*"
    r"|(multiprocessing|ctypes|unittest)\..*"
)


@cache
def is_missing(name: str) -> bool:
    """Whether a dotted name certainly does not exist, as `datetime.now` does not. Our own Python is asked."""
    module, *members = name.replace("os.path.", "posixpath.").split(".")
    return module in _SAME_EVERYWHERE and _NEWER_NAMES.isdisjoint(members) and _is_missing_here(module, members)


@cache
def may_be_missing(name: str) -> bool:
    """Whether our own Python lacks a dotted name, which is then misspelt or belongs to another version or platform."""
    module, *members = name.split(".")
    return module in _VARYING and _is_missing_here(module, members[:1])


def _is_missing_here(module: str, members: list[str]) -> bool:
    found: object = import_module(module)
    for member in members:
        found = getattr(found, member, UNDEFINED)
    return found is UNDEFINED


def call_external(python: Python, function: External, given: Arguments) -> Value:
    """Call a function from outside the project: by our model of it, or else for a symbolic result."""
    name = function.name
    if function.standard:
        signatures.require_modelled(signatures.FUNCTIONS, name, given)
        if name in _FUNCTIONS:
            return _FUNCTIONS[name](python, given)
    subject = given.get(0)
    if name.startswith("str.") and name != "str.maketrans" and isinstance(subject, TEXT):  # as in `str.lower(text)`
        return python.call_method(subject, name.removeprefix("str."), Arguments(given.positional[1:], given.named))
    if function.standard and re.fullmatch(_CAN_DO_ANYTHING, name):
        raise NotFollowed(f"uses {name}, which is not followed")
    if name.startswith("logging."):  # which may write to standard error
        python.call_unknown(last_name(function), python.run.outside("a logger"), given)
    if _ASKS_ELSEWHERE.match(name):
        python.might_fail(name)
        return python.run.unread(f"uses {name}")
    return python.unmodelled(function, given, about_the_machine=bool(_ABOUT_THE_MACHINE.match(name)))


def _decorator(decorate: Callable[[Function], Value]) -> LibraryFunction:
    """A decorator of functions, which can be used bare or be called with options first. Options are ignored."""

    def apply(python: Python, given: Arguments) -> Value:
        target = given.get(0)
        if isinstance(target, Function):
            return decorate(target)
        return Function(lambda later: apply(python, later))

    return apply


_abstract = _decorator(lambda function: Function(function.call, function.kind, Record({ABSTRACT: True})))
_property = _decorator(lambda function: Function(function.call, "property", function.members))


def _cached(kind: Literal["plain", "property"], python: Python, given: Arguments) -> Value:
    """`functools.cache` and its kin. A guard that reads its input through one gets it every time."""

    def remembering(function: Function) -> Function:
        results: dict[object, Value] = {}

        def call(later: Arguments) -> Value:
            for value in (*later.positional, *later.named.values()):
                python.require_hashable(value)
            key = (*later.positional, *later.named.items())
            if key not in results:
                results[key] = function.call(later)
            return results[key]

        return Function(call, kind, function.members)

    return _decorator(remembering)(python, given)


def _partial(python: Python, given: Arguments) -> Value:
    """`functools.partial(function, ...)`."""
    function, *first = given.positional or [None]
    if not isinstance(function, (Function, External, Record, Symbolic)):
        python.fail("TypeError")

    def call(later: Arguments) -> Value:
        return python.call(function, Arguments([*first, *later.positional], {**given.named, **later.named}))

    return Function(call, "static")


def _register_at_exit(python: Python, given: Arguments) -> Value:
    python.at_exit.append(_partial(python, given))
    return given.get(0)


def _now(python: Python, _: Arguments) -> Value:
    moment = python.run.outside("the time", filled=True)
    python.datetimes.append(moment)
    return moment


def _dedent(python: Python, given: Arguments) -> Value:
    """`textwrap.dedent(text)`. Symbolic text can be anything already, and stays as it is."""
    import textwrap

    source = python.required_text(given.get(0))
    return textwrap.dedent(source) if isinstance(source, str) else source


def _simple_namespace(python: Python, given: Arguments) -> Value:
    if given.positional:  # an error before Python 3.13
        raise NotFollowed("makes a namespace in a way that is not followed")
    return namespace(given.named)


def _chain(python: Python, given: Arguments) -> Value:
    return Lazy(item for source in given.positional for item in python.items(source))


def _argument_parser(python: Python, _: Arguments) -> Value:
    from auditor.analysis.python.arguments import new_parser

    return new_parser(python)


_FUNCTIONS: dict[str, LibraryFunction] = {
    **built_ins.FUNCTIONS,
    **classes.FUNCTIONS,
    **data_formats.FUNCTIONS,
    **paths.FUNCTIONS,
    **patterns.FUNCTIONS,
    **processes.FUNCTIONS,
    **streams.FUNCTIONS,
    "property": _property,
    "staticmethod": _decorator(lambda function: Function(function.call, "static")),
    "classmethod": _decorator(lambda function: Function(function.call, "class")),
    "abc.abstractmethod": _abstract,
    "argparse.ArgumentParser": _argument_parser,
    "atexit.register": _register_at_exit,
    "collections.defaultdict": lambda python, given: Record(parent=Record({DEFAULT_FACTORY: given.get(0)})),
    "contextlib.suppress": lambda python, given: namespace({SUPPRESSES: List(given.positional, "tuple")}),
    "datetime.datetime.now": _now,
    "datetime.datetime.utcnow": _now,
    "functools.cache": partial(_cached, "plain"),
    "functools.cached_property": partial(_cached, "property"),
    "functools.lru_cache": partial(_cached, "plain"),
    "functools.partial": _partial,
    "functools.wraps": _decorator(lambda _wrapped: Function(lambda given: given.get(0))),
    "itertools.chain": _chain,
    "textwrap.dedent": _dedent,
    "time.time": lambda python, _: python.run.outside("the time", kind="number", filled=True),
    "types.SimpleNamespace": _simple_namespace,
    "typing.cast": lambda python, given: given.get(1),
}
