"""String and path operations. Text that is not known is a `HOLE`; the rest of the string is kept."""

import json
import posixpath
import re
import textwrap
from collections.abc import Callable, Mapping, Sequence
from itertools import count
from pathlib import PurePosixPath
from string import Template
from typing import Any, Literal

from auditor.analysis.configs.choices import plain
from auditor.analysis.configs.values import Const, Encoded, Place, Unknown, Value
from auditor.analysis.hole import HOLE
from auditor.project import limits

ROOT = "/__project__"  # the project's folder, in `__file__` and the paths made from it
_FIELDS = {
    "format": re.compile(r"\{\{|\}\}|\{(?P<name>\w*)(?P<conversion>[^{}]*)\}"),
    "%": re.compile(r"%(?:\((?P<name>\w+)\))?(?P<conversion>[^a-zA-Z%]*[a-zA-Z%])"),
}
_ESCAPES = {"{{": "{", "}}": "}", "%%": "%"}


def _bounded_replace(text: str, old: str, new: str, most: int = -1) -> str:
    """`str.replace`, which raises ValueError rather than build a huge string."""
    if text.count(old) * len(new) > limits.FILE_BYTES:
        raise ValueError("too long")
    return text.replace(old, new, most)


# Functions and methods of known strings and paths, with the subject first.
PURE: Mapping[str, Callable[..., Any]] = {
    "strip": str.strip,
    "lstrip": str.lstrip,
    "rstrip": str.rstrip,
    "lower": str.lower,
    "upper": str.upper,
    "removeprefix": str.removeprefix,
    "removesuffix": str.removesuffix,
    "split": str.split,
    "splitlines": str.splitlines,
    "startswith": str.startswith,
    "endswith": str.endswith,
    "replace": _bounded_replace,
    "textwrap.dedent": textwrap.dedent,
    "inspect.cleandoc": lambda text: textwrap.dedent(text).strip(),
    "re.escape": re.escape,
    "os.path.dirname": posixpath.dirname,
    "os.path.basename": posixpath.basename,
    "os.path.join": posixpath.join,
    "pathlib.Path": posixpath.join,
    "pathlib.PurePosixPath": posixpath.join,
    "joinpath": posixpath.join,
    "with_name": lambda path, name: posixpath.join(posixpath.dirname(path), name),
    "relative_to": lambda path, base: str(PurePosixPath(path).relative_to(base)),
}
PATH_ATTRIBUTES: Mapping[str, Callable[[str], Any]] = {
    "parent": lambda path: posixpath.dirname(path) or ".",
    "parents": lambda path: [str(parent) for parent in PurePosixPath(path).parents],
    "name": posixpath.basename,
    "value": str,  # of an enum's member
}


def as_text(value: Value) -> str:
    """`str(value)` for a copied value, or a hole where that is not known."""
    try:
        if isinstance(value, Encoded) and value.encoding == "json":
            return json.dumps(plain(value.content))
        return str(value.value if isinstance(value, Const) else plain(value))
    except (ValueError, TypeError):
        return HOLE


def concatenated(place: Place, parts: Sequence[str]) -> Value:
    """The parts as one string, which is unknown if it would be too long."""
    if sum(len(part) for part in parts) > limits.FILE_BYTES:
        return Unknown(place)
    return Const(place, "".join(parts))


def filled_in(
    style: Literal["format", "%", "substitute"],
    template: Const,
    positional: Sequence[Value],
    named: Mapping[str, Value],
) -> Value:
    """`template.format(...)`, `template % ...` or `Template(template).substitute(...)`, at the template's place."""
    text = str(template.value)
    arguments = {str(key): as_text(value) for key, value in (*enumerate(positional), *named.items())}
    most_fields = len(re.findall("[{%$]", text))
    longest_argument = max((len(argument) for argument in arguments.values()), default=0)
    if most_fields * longest_argument > 10 * limits.FILE_BYTES:
        return Unknown(template.place)
    if style == "substitute":
        return concatenated(template.place, [Template(text).safe_substitute(arguments)])
    positions = count()

    def field_text(field: re.Match[str]) -> str:
        if field[0] in _ESCAPES:
            return _ESCAPES[field[0]]
        argument = arguments.get(field["name"] or str(next(positions)), HOLE)
        if field["conversion"] in ("!r", "r"):
            return repr(argument)
        return argument if field["conversion"] in ("", "s", "d") else HOLE

    return concatenated(template.place, [_FIELDS[style].sub(field_text, text)])
