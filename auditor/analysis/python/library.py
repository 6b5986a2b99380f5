"""Python's built-in functions, and what its standard modules give."""

import re
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from itertools import count
from urllib.parse import urlsplit

from auditor.analysis.core import objects, payload, text
from auditor.analysis.core.json_text import dumps, is_meant_as_text
from auditor.analysis.core.program import Exited, Thrown
from auditor.analysis.core.values import (
    PARTLY_KNOWN,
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
    from_data,
    join,
    join_with,
)
from auditor.analysis.python import classes, methods, operators
from auditor.analysis.python.objects import Python, is_binary, is_str
from auditor.analysis.python.patterns import PATTERNS
from auditor.analysis.python.system import SYSTEM, Library

CONSTANTS: dict[str, Value] = {
    **{f"sys.{name}": Handle("stream", (number,)) for number, name in enumerate(("stdin", "stdout", "stderr"))},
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
_URL_PARTS = ("scheme", "netloc", "hostname", "port", "username", "password", "path", "query", "fragment")
_NEWER_NAMES = frozenset({"PatternError", "isreserved", "splitroot", "isjunction", "UnsupportedOperation", "from_uri"})
_ASKS_ELSEWHERE = re.compile(r"(urllib\.request|http|socket|sqlite3)\.")
_CAN_DO_ANYTHING = (
    r"(exec|eval|compile|__import__|globals|locals|vars|setattr|delattr|os\.(exec|spawn|kill|abort|fork|dup|write|read|fdopen|popen"
    r"|putenv|environ\.(?!items))\w*|(subprocess|signal|atexit|threading|asyncio|runpy|importlib|fileinput|pprint|contextlib"
    r"|multiprocessing|ctypes|unittest)\..*)"
)


@cache
def is_missing(name: str) -> bool:
    """Such as `datetime.now`, for `datetime.datetime.now`."""
    module, *members = name.replace("os.path.", "posixpath.").split(".")
    if module not in _SAME_EVERYWHERE or not _NEWER_NAMES.isdisjoint(members):
        return False
    found: object = import_module(module)
    for member in members:
        found = getattr(found, member, UNDEFINED)
    return found is UNDEFINED


def call_external(python: Python, function: External, given: Arguments) -> Value:
    name = function.name
    if function.standard and (modelled := _LIBRARY.get(name)):
        return modelled(python, given)
    if name.startswith("str.") and name != "str.maketrans" and isinstance(subject := given.get(0), TEXT):
        return methods.text_method(python, subject, name[4:], Arguments(given.positional[1:], given.named))
    if function.standard and re.fullmatch(_CAN_DO_ANYTHING, name):
        raise NotFollowed(f"uses {name}, which is not followed")
    if name.startswith("logging."):
        python.call_unknown(name.rpartition(".")[2], python.run.outside("a logger"), given)
    if _ASKS_ELSEWHERE.match(name):
        python.might_fail(name)
        return python.run.unread(f"uses {name}")
    return python.unmodelled(function, given, about_the_machine=bool(_ABOUT_THE_MACHINE.match(name)))


def _print(python: Python, given: Arguments) -> Value:
    if given.named.keys() - {"sep", "end", "file", "flush"}:
        python.fail("TypeError")
    between, end = (
        python.as_text(given.named.get(key) if given.named.get(key) is not None else usual)
        for key, usual in (("sep", " "), ("end", "\n"))
    )
    line = join(join_with(between, [python.as_text(value) for value in given.positional]), end)
    python.write(given.named.get("file") or CONSTANTS["sys.stdout"], line)
    if given.named.get("flush"):
        python.flush()
    return None


def _exit(python: Python, given: Arguments) -> Value:
    if len(given.positional) > 1:
        python.fail("TypeError")
    leaving = Record({"args": List([*given.positional], "tuple")}, "instance", python.error_class("SystemExit"))
    note_exit(python, leaving)
    raise Thrown(leaving, python.run.site, unintended=False)


def exit_code(python: Python, leaving: Record) -> tuple[int | Symbolic, Value]:
    """The code that a SystemExit gives, and its message."""
    arguments = leaving.members["args"]
    given = arguments.items[0] if isinstance(arguments, List) and arguments.items else None
    code = python.plain(leaving.members.get("code", given))
    if isinstance(code, Symbolic) and code.kind != "text":
        return code, None
    return (int(code or 0) % 256, None) if isinstance(code, int | None) else (1, code)


def note_exit(python: Python, leaving: Record) -> None:
    python.run.exiting(exit_code(python, leaving)[0], python.process.stdout, python.process.stderr)


def _at_exit(python: Python, given: Arguments) -> Value:
    python.at_exit.append(_partial(python, given))
    return given.get(0)


def _exit_at_once(python: Python, given: Arguments) -> Value:
    code = python.plain(given.get(0))
    if not isinstance(code, int | Symbolic):
        python.fail("TypeError")
    python.buffered.clear()
    python.run.exiting(code, python.process.stdout, python.process.stderr)
    raise Exited(code)


def _dumps(python: Python, given: Arguments) -> Value:
    def convert(value: Value) -> Value:
        value = python.plain(value)
        native = not isinstance(value, Record | List | Handle) or value.kind in ("dict", "list", "tuple")
        native &= value not in python.moments
        fallback = given.named.get("default")
        return value if native else python.apply(fallback, value) if fallback else python.fail("TypeError")

    return dumps(python.run, given.get(0, "obj"), convert, "" if "separators" in given.named else " ")


def _now(python: Python, _: Arguments) -> Value:
    python.moments.append(python.run.outside("the time", filled=True))
    return python.moments[-1]


def _dump(python: Python, given: Arguments) -> Value:
    python.write(given.get(1, "fp"), python.as_text(_dumps(python, given)))
    return None


def _loads(python: Python, given: Arguments) -> Value:
    if given.named.keys() - {"strict"}:
        raise NotFollowed("parses JSON with hooks of its own")
    if is_meant_as_text(python.run, source := python.plain(given.get(0))):
        return source
    return python.parse_json(source if isinstance(source, TEXT) else python.fail("TypeError"), "json.JSONDecodeError")


def _load(python: Python, given: Arguments) -> Value:
    if is_str(source := given.get(0)):
        python.fail("AttributeError")
    return _loads(python, Arguments([python.read(source) if isinstance(source, Handle) else source], given.named))


def _argument_parser(python: Python, given: Arguments) -> Value:
    from auditor.analysis.python.arguments import new_parser

    return new_parser(python, given)


def _load_toml(python: Python, given: Arguments) -> Value:
    import tomllib

    if isinstance(opened := given.get(0), Handle) and not is_binary(opened):
        python.fail("TypeError")
    source = python.read(opened) if isinstance(opened, Handle) else opened
    return (
        from_data(tomllib.loads(source)) if isinstance(source, str) else python.run.derive("TOML", source, kind="any")
    )


def _named_tuple(python: Python, given: Arguments) -> Value:
    fields = given.get(1)
    names = List([*fields.replace(",", " ").split()]) if isinstance(fields, str) else fields
    if given.named:
        raise NotFollowed("makes a named tuple in a way that is not followed")
    return classes.make_class(python, {"__name__": given.get(0), "__annotations__": names}, [External("NamedTuple")])


def _parse_url(python: Python, given: Arguments) -> Value:
    address = python.as_text(given.get(0))
    if not isinstance(address, str):
        return python.run.derive("urlparse", address, kind="any", filled=True)
    try:
        url = urlsplit(address)
        return Record({"__unread__": True, **{part: getattr(url, part) for part in _URL_PARTS}}, "module")
    except ValueError:
        python.fail("ValueError")


def _collection(kind: str) -> Library:
    def function(python: Python, given: Arguments) -> Value:
        source = given.get(0, "", List([]))
        if isinstance(source, Symbolic):
            return source if source.kind != "text" else python.run.derive("characters", source, kind="list")
        made = List([], "set" if kind in ("set", "frozenset") else "tuple" if kind == "tuple" else "list")
        for item in python.items(source):
            objects.append(python.run, made, item)
        if kind in ("sorted", "reversed"):
            made.items = made.items[::-1] if kind == "reversed" else methods.ordered(python, made.items, given)
        return made

    return function


def _dict(python: Python, given: Arguments) -> Value:
    if isinstance(source := given.get(0), Record) and source.sent is not None:
        return Record(dict([*source.members.items(), *given.named.items()]), sent=source.sent)
    made = Record()
    for key, value in methods.pairs(python, given):
        payload.store(python.run, made, key, value)
    return made


def _number(kind: type[int] | type[float]) -> Library:
    def function(python: Python, given: Arguments) -> Value:
        value = python.plain(given.get(0, "", 0))
        if isinstance(value, PARTLY_KNOWN):
            if objects.is_text(value):
                python.may_fail("ValueError", value)
            return value if operators.is_number(value) else python.run.derive("a number", value, kind="number")
        try:
            return kind(value) if isinstance(value, str | int | float) else python.fail("TypeError")
        except (ValueError, OverflowError):
            python.fail("ValueError")

    return function


def _range(python: Python, given: Arguments) -> Value:
    bounds = [bound for bound in given.positional if isinstance(bound, int)]
    if len(bounds) < len(given.positional) or not 0 < len(bounds) < 4 or bounds[2:] == [0]:
        many = python.run.derive("range", *given.positional, kind="list")
        return Lazy(python.run.derive("an index", item, kind="number") for item in python.run.each(many))
    return objects.gathered(python.run, range(*bounds))


def _enumerate(python: Python, given: Arguments) -> Value:
    start, source = given.get(1, "start", 0), given.get(0)

    def numbered() -> Iterator[Value]:
        for index, item in zip(count(start if isinstance(start, int) else 0), python.items(source)):
            position = python.run.derive("an index", item, kind="number") if isinstance(source, Symbolic) else index
            yield List([position, item], "tuple")

    return Lazy(numbered())


def _next(python: Python, given: Arguments) -> Value:
    source = given.get(0)
    python.run.loops.changes += 1
    found = next(source.items if isinstance(source, Lazy) else python.items(source), given.get(1))
    return python.fail("StopIteration") if found is UNDEFINED else found


def _sum(python: Python, given: Arguments) -> Value:
    total = given.get(1, "start", 0)
    for item in python.items(given.get(0)):
        total = operators.binary(python, "+", total, item)
        python.run.loops.changes += 1
    return total


def _extreme(index: int) -> Library:
    def function(python: Python, given: Arguments) -> Value:
        values = (
            given.positional
            if len(given.positional) > 1
            else objects.gathered(python.run, python.items(given.get(0))).items
        )
        if any(isinstance(value, Symbolic) for value in values):
            return python.run.derive(("extreme", index), *values, kind="any")
        if not values:
            return given.named["default"] if "default" in given.named else python.fail("ValueError")
        return methods.ordered(python, values, Arguments([], {**given.named, "reverse": bool(index)}))[0]

    return function


def _length(python: Python, given: Arguments) -> Value:
    value = python.plain(given.get(0))
    if (method := python.special(value, "__len__")) is not UNDEFINED:
        return python.apply(method)
    return python.fail("TypeError") if isinstance(value, int | float | None) else objects.size(python.run, value)


def _as_dict(python: Python, value: Value) -> Value:
    if isinstance(value, List):
        return List([_as_dict(python, item) for item in value.items], value.kind)
    if isinstance(value, Record) and value.kind == "instance" and (names := classes.field_names(value)):
        return Record({name: _as_dict(python, value.members[name]) for name in names})
    return value


def _decorator(kind: str) -> Library:
    def function(python: Python, given: Arguments) -> Value:
        target = given.get(0)
        if kind == "dataclass" and isinstance(target, Record):
            return classes.make_dataclass(python, target)
        if not isinstance(target, Function):  # it was given options, and the function comes next
            return Function(lambda later: function(python, later))
        if kind == "wraps":
            return Function(lambda later: later.get(0))
        return (
            Function(target.call, "property" if kind == "property" else "static" if kind == "static" else "class")
            if kind
            else target
        )

    return function


def _partial(python: Python, given: Arguments) -> Value:
    target, *first = given.positional
    return Function(
        lambda later: python.call(target, Arguments([*first, *later.positional], {**given.named, **later.named})),
        "static",
    )


def _dedent(python: Python, given: Arguments) -> Value:
    import textwrap

    source = python.as_text(given.get(0))
    return textwrap.dedent(source) if isinstance(source, str) else source


_LIBRARY: dict[str, Library] = {
    **SYSTEM,
    **PATTERNS,
    **{kind: _collection(kind) for kind in ("list", "tuple", "set", "frozenset", "sorted", "reversed")},
    **dict.fromkeys(("exit", "quit", "sys.exit"), _exit),
    **dict.fromkeys(("functools.lru_cache", "functools.cache", "abc.abstractmethod"), _decorator("")),
    **dict.fromkeys(("property", "functools.cached_property"), _decorator("property")),
    "staticmethod": _decorator("static"),
    "classmethod": _decorator("class"),
    "functools.wraps": _decorator("wraps"),
    "functools.partial": _partial,
    "dataclasses.dataclass": _decorator("dataclass"),
    "dataclasses.field": lambda python, given: Record(dict([*given.named.items()]), "module"),
    "dataclasses.asdict": lambda python, given: _as_dict(python, given.get(0)),
    "enum.auto": lambda python, _: External("enum.auto()"),
    "typing.cast": lambda python, given: given.get(1),
    "contextlib.suppress": lambda python, given: Record({"suppresses": List(given.positional)}, "module"),
    "argparse.ArgumentParser": _argument_parser,
    "textwrap.dedent": _dedent,
    "os._exit": _exit_at_once,
    # A guard sets an alarm, or waits for its input, in case the call never comes. Here it always does.
    **dict.fromkeys(("signal.signal", "signal.alarm"), lambda python, _: None),
    "select.select": lambda python, given: List([given.get(0), List([]), List([])], "tuple"),
    **dict.fromkeys(("datetime.datetime.now", "datetime.datetime.utcnow"), _now),
    "json.dumps": _dumps,
    "json.dump": _dump,
    "json.loads": _loads,
    "json.load": _load,
    "tomllib.load": _load_toml,
    "tomllib.loads": _load_toml,
    "collections.namedtuple": _named_tuple,
    "collections.defaultdict": lambda python, given: Record(parent=Record({"missing": given.get(0)})),
    "types.SimpleNamespace": lambda python, given: Record(dict([*given.named.items()]), "module"),
    "itertools.chain": lambda python, given: Lazy(item for part in given.positional for item in python.items(part)),
    "urllib.parse.urlparse": _parse_url,
    "urllib.parse.urlsplit": _parse_url,
    "atexit.register": _at_exit,
    "print": _print,
    "input": lambda python, _: text.strip(python.run.read_all(python.process.stdin), "\n"),
    "str": lambda python, given: python.as_text(given.get(0, "", "")),
    "repr": lambda python, given: python.as_text(given.get(0), quoting=True),
    "bool": lambda python, given: python.truth(given.get(0, "", False)),
    "int": _number(int),
    "float": _number(float),
    "dict": _dict,
    "dict.fromkeys": lambda python, given: _dict(
        python, Arguments([List([List([key, given.get(1, "", None)]) for key in python.items(given.get(0))])], {})
    ),
    "len": _length,
    "type": lambda python, given: python.type_of(given.get(0)),
    "isinstance": lambda python, given: python.is_instance(given.get(0), given.get(1)),
    "callable": lambda python, given: isinstance(given.get(0), Function | External),
    "any": lambda python, given: any(map(python.truth, python.items(given.get(0)))),
    "all": lambda python, given: all(map(python.truth, python.items(given.get(0)))),
    "range": _range,
    "enumerate": _enumerate,
    "zip": lambda python, given: Lazy(
        List([*row], "tuple") for row in zip(*map(python.items, given.positional), strict=False)
    ),
    "map": lambda python, given: Lazy(
        python.apply(given.get(0), *row) for row in zip(*map(python.items, given.positional[1:]), strict=False)
    ),
    "filter": lambda python, given: Lazy(
        item
        for item in python.items(given.get(1))
        if python.truth(python.apply(given.get(0) or External("bool"), item))
    ),
    "iter": lambda python, given: Lazy(python.items(given.get(0))),
    "next": _next,
    "sum": _sum,
    "min": _extreme(0),
    "max": _extreme(1),
}
