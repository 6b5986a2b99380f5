"""The arguments that each modelled function and method is modelled with.

A call with any others is not followed. Either Python refuses it, or it means something that the model would miss.
"""

from types import NoneType
from typing import NamedTuple

from auditor.analysis.core.values import TEXT, Arguments, External, Function, Handle, NotFollowed, Record, Symbolic
from auditor.analysis.python.kinds import is_dict

_MANY = 1_000_000


class Signature(NamedTuple):
    least: int  # arguments, by position or by name
    most: int  # by position
    keywords: str = ""  # with spaces between them
    first: tuple[type, ...] = ()  # what its first argument can be, if not anything. A `Record` here is no dict


def _table(*rows: tuple[str, Signature]) -> dict[str, Signature]:
    """Each row has several names, with spaces between them, and the signature that they share."""
    return {name: signature for names, signature in rows for name in names.split()}


_CALLABLE = (Function, External, Record, Symbolic)
_JSON_LAYOUT = "indent separators default ensure_ascii sort_keys"
_TEXT_MODE = "encoding errors newline"
_CHILD = (
    "args shell input stdin stdout stderr capture_output text universal_newlines encoding errors check cwd env timeout"
)

_OF_PATHS = _table(
    ("abspath realpath basename dirname expanduser isabs normpath normcase split splitext", Signature(1, 1)),
    ("exists isfile isdir", Signature(1, 1, first=(*TEXT, Handle, External, NoneType))),
    ("relpath", Signature(1, 2, "start")),
)
FUNCTIONS = _table(
    ("str bool int float list tuple set frozenset input", Signature(0, 1)),
    ("repr len type callable any all iter reversed re.escape textwrap.dedent", Signature(1, 1)),
    ("isinstance filter typing.cast fnmatch.fnmatch fnmatch.fnmatchcase", Signature(2, 2)),
    ("next dict.fromkeys", Signature(1, 2)),
    ("sum enumerate", Signature(1, 2, "start")),
    ("staticmethod classmethod abc.abstractmethod", Signature(1, 1, first=_CALLABLE)),
    ("functools.cache functools.cached_property functools.wraps", Signature(1, 1, first=_CALLABLE)),
    ("functools.lru_cache", Signature(0, 1, "maxsize typed", (Function, int, NoneType))),
    ("collections.namedtuple", Signature(2, 2, first=(str,))),
    ("collections.defaultdict", Signature(0, 1, first=_CALLABLE)),
    ("dataclasses.dataclass", Signature(0, 1, "frozen slots order eq repr kw_only unsafe_hash", (Record,))),
    ("dataclasses.field", Signature(0, 0, "default default_factory init repr compare hash metadata")),
    ("dataclasses.asdict", Signature(1, 1, first=(Record,))),
    ("enum.auto time.time datetime.datetime.utcnow", Signature(0, 0)),
    ("datetime.datetime.now", Signature(0, 1, "tz", (External, Symbolic, NoneType))),
    ("io.TextIOWrapper", Signature(1, 2, f"line_buffering write_through {_TEXT_MODE}", (Handle, Symbolic))),
    ("sorted", Signature(1, 1, "key reverse")),
    ("min max", Signature(1, _MANY, "key default")),
    ("range", Signature(1, 3)),
    ("map", Signature(2, _MANY)),
    ("open io.open", Signature(1, 2, f"file mode buffering {_TEXT_MODE}")),
    ("sys.exit exit quit", Signature(0, _MANY)),
    ("json.dumps", Signature(1, 1, f"obj {_JSON_LAYOUT}")),
    ("json.dump", Signature(2, 2, f"obj fp {_JSON_LAYOUT}")),
    ("json.load json.loads", Signature(1, 1, "strict")),
    ("tomllib.load", Signature(1, 1, first=(Handle, Symbolic))),
    ("tomllib.loads", Signature(1, 1, first=TEXT)),
    ("re.compile", Signature(1, 2, "pattern flags")),
    ("re.search re.match re.fullmatch re.findall re.finditer", Signature(2, 3, "pattern string flags")),
    ("re.split", Signature(2, 4, "pattern string maxsplit flags")),
    ("re.sub", Signature(3, 5, "pattern repl string count flags")),
    ("shlex.split", Signature(1, 1, "comments posix", TEXT)),
    ("urllib.parse.urlparse urllib.parse.urlsplit shutil.which", Signature(1, 1)),
    ("os._exit os.chdir os.fspath os.system", Signature(1, 1)),
    ("os.getcwd os.environ.copy pathlib.Path.cwd pathlib.Path.home tempfile.gettempdir", Signature(0, 0)),
    ("os.getenv os.environ.get", Signature(1, 2, "key default")),
    ("os.mkdir", Signature(1, 2, "mode")),
    ("os.makedirs", Signature(1, 2, "mode exist_ok")),
    ("subprocess.run subprocess.call subprocess.check_call subprocess.check_output", Signature(1, 1, _CHILD)),
    ("logging.debug logging.info logging.warning logging.error", Signature(1, _MANY, "exc_info extra stack_info")),
)
FUNCTIONS |= {f"{module}.{name}": found for module in ("os.path", "posixpath") for name, found in _OF_PATHS.items()}
_OF_TEXT = _table(
    ("lower upper casefold", Signature(0, 0)),
    ("strip lstrip rstrip", Signature(0, 1)),
    ("split rsplit", Signature(0, 2, "sep maxsplit")),
    ("replace", Signature(2, 3)),
    ("join", Signature(1, 1)),
    ("startswith endswith find count", Signature(1, 3)),
    ("encode decode", Signature(0, 2, "encoding errors", TEXT)),
)
_OF_LISTS = _table(
    ("copy clear reverse", Signature(0, 0)),
    ("append add extend update index count remove discard issubset isdisjoint", Signature(1, 1)),
    ("insert", Signature(2, 2)),
    ("pop", Signature(0, 1)),
    ("sort", Signature(0, 0, "key reverse")),
)
# By the kind of value that has them.
METHODS = {
    **dict.fromkeys(("text", "bytes"), _OF_TEXT),
    **dict.fromkeys(("list", "tuple", "set"), _OF_LISTS),
    "dict": _table(("get setdefault pop", Signature(1, 2)), ("keys values items copy", Signature(0, 0))),
    "regex": _table(
        ("search match fullmatch findall finditer", Signature(1, 1, "string")),
        ("split", Signature(1, 2, "string maxsplit")),
        ("sub", Signature(2, 3, "repl string count")),
    ),
    "match": _table(("groups", Signature(0, 0))),
    "path": _table(
        ("absolute expanduser as_posix is_absolute exists is_file is_dir read_bytes", Signature(0, 0)),
        ("with_name with_suffix is_relative_to relative_to match write_bytes", Signature(1, 1)),
        ("resolve", Signature(0, 0, "strict")),
        ("read_text", Signature(0, 2, "encoding errors")),
        ("write_text", Signature(1, 2, _TEXT_MODE)),
        ("mkdir", Signature(0, 1, "mode parents exist_ok")),
        ("open", Signature(0, 1, f"mode buffering {_TEXT_MODE}")),
    ),
    **dict.fromkeys(("stream", "file"), _table(("flush close isatty readlines", Signature(0, 0)))),
}


def require_modelled(signatures: dict[str, Signature], name: str, given: Arguments) -> None:
    """End the run unless the arguments fit. A name without a signature has a model that minds its own arguments."""
    signature = signatures.get(name)
    if signature is None:
        return
    count = len(given.positional)
    fits = signature.least <= count + len(given.named) and count <= signature.most
    if count and signature.first:
        first = given.positional[0]
        fits = fits and isinstance(first, signature.first) and not is_dict(first)
    if not fits or (given.named and given.named.keys() - signature.keywords.split()):
        raise NotFollowed(f"calls {name} with arguments that are not followed")
