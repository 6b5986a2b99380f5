"""String and path operations. Text that is not known is a `HOLE`; the rest of the string is kept."""

import json
import posixpath
import re
import textwrap
from collections.abc import Callable, Mapping, Sequence
from pathlib import PurePosixPath
from string import Template
from typing import Any

from auditor.analysis.configs.values import HOLE, Const, Encoded, Place, Unknown, Value, plain
from auditor.project import limits

ROOT = "/\0"  # the project's folder, in `__file__` and the paths made from it
_FIELD = re.compile(r"\{\{|\}\}|\{(\w*)([^{}]*)\}")
_PERCENT = re.compile(r"%(?:\((\w+)\))?([^a-zA-Z%]*[a-zA-Z%])")


def _relative(path: str, base: str) -> str:
    return str(PurePosixPath(path).relative_to(base))


def _replace(text: str, old: str, new: str, count: int = -1) -> str:
    if (text.count(old) * len(new)) > limits.FILE_BYTES:
        raise ValueError("too long")
    return text.replace(old, new, count)


# Functions and methods of known strings, with the subject first.
PURE: Mapping[str, Callable[..., Any]] = {
    **{
        name: getattr(str, name)
        for name in ("strip", "lstrip", "rstrip", "lower", "upper", "removeprefix", "removesuffix", "split")
    },
    "startswith": str.startswith,
    "endswith": str.endswith,
    "splitlines": str.splitlines,
    "replace": _replace,
    "textwrap.dedent": textwrap.dedent,
    "inspect.cleandoc": lambda text: textwrap.dedent(text).strip(),
    "re.escape": re.escape,
    "os.path.dirname": posixpath.dirname,
    "os.path.basename": posixpath.basename,
    **dict.fromkeys(("os.path.join", "joinpath", "pathlib.Path", "pathlib.PurePosixPath"), posixpath.join),
    "with_name": lambda path, name: posixpath.join(posixpath.dirname(path), name),
    "relative_to": _relative,
}
PATH_ATTRIBUTES: Mapping[str, Callable[[str], Any]] = {
    "parent": lambda path: posixpath.dirname(path) or ".",
    "parents": lambda path: [str(parent) for parent in PurePosixPath(path).parents],
    "name": posixpath.basename,
    "value": str,  # of an enum's member
}


def as_text(value: Value) -> str:
    """`str(value)` for a copied value."""
    try:
        if isinstance(value, Encoded) and value.encoding == "json":
            return json.dumps(plain(value.content))
        return str(value.value if isinstance(value, Const) else plain(value))
    except (ValueError, TypeError):
        return HOLE


def string(place: Place, parts: Sequence[str]) -> Value:
    return Const(place, "".join(parts)) if sum(map(len, parts)) <= limits.FILE_BYTES else Unknown(place)


def filled(style: str, template: Const, positional: Sequence[Value], named: Mapping[str, Value]) -> Value:
    """`format`, `%` or `substitute`. The result keeps the template's place."""
    texts = {str(key): as_text(value) for key, value in (*enumerate(positional), *named.items())}
    source, numbers = str(template.value), iter(range(limits.FILE_BYTES))
    if len(re.findall("[{%$]", source)) * max(map(len, texts.values()), default=0) > 10 * limits.FILE_BYTES:
        return Unknown(template.place)

    def field(found: re.Match[str]) -> str:
        if found[0] in ("{{", "}}", "%%"):
            return found[0][0]
        text = texts.get(found[1] or str(next(numbers)), HOLE)
        return repr(text) if found[2] in ("!r", "r") else text if found[2] in ("", "s", "d") else HOLE

    if style == "substitute":
        return string(template.place, [Template(source).safe_substitute(texts)])
    return string(template.place, [(_PERCENT if style == "%" else _FIELD).sub(field, source)])
