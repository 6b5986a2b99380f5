"""The types that agents demand of config fields and hook answers."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from auditor.findings.model import Repair
from auditor.project.source import Location
from auditor.syntax import json_text
from auditor.syntax.node import Node

_JAVASCRIPT_SPACE = "\t\n\v\f\r \xa0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff" + "".join(
    map(chr, range(0x2000, 0x200B))
)


class Shape(NamedTuple):
    name: str  # completes "must be ..."
    fits: Callable[[Any], bool]

    def or_null(self) -> "Shape":
        return Shape(self.name, lambda value: value is None or self.fits(value))


class Flaw(NamedTuple):
    """Something in a config that the agent does not accept. Each agent decides how much it then discards."""

    at: Location
    what: str
    fix: str
    repair: Repair | None = None


def is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def one_of(*choices: str) -> Shape:
    return Shape(" or ".join(f'"{choice}"' for choice in choices), lambda value: value in choices)


TEXT = Shape("a string", lambda value: isinstance(value, str))
FILLED_TEXT = Shape("a string that is not empty", lambda value: isinstance(value, str) and bool(value))
BOOLEAN = Shape("true or false", lambda value: isinstance(value, bool))
NUMBER = Shape("a number", is_number)
POSITIVE = Shape("a number above 0", lambda value: is_number(value) and value > 0)
INTEGER = Shape("a whole number", lambda value: type(value) is int)
OBJECT = Shape("an object", lambda value: isinstance(value, dict))
LIST = Shape("a list", lambda value: isinstance(value, list))
TEXT_LIST = Shape("a list of strings", lambda value: isinstance(value, list) and all(map(TEXT.fits, value)))
TEXT_MAP = Shape("an object of strings", lambda value: isinstance(value, dict) and all(map(TEXT.fits, value.values())))


def flaw_in(node: Node, fields: Mapping[str, Shape], required: tuple[str, ...] = ()) -> Flaw | None:
    """The first missing or mistyped field. A dotted name reaches into an object."""
    for key in required:
        if key not in node.members:
            return Flaw(node.at, f"the handler has no `{key}`", f"Add `{key}`.")
    for key, shape in fields.items():
        member = node.get(*key.split("."))
        if member and not shape.fits(member.value):
            # Only the key is shown: the value of `env` or `headers` may be a secret.
            at = member.key_at if key in ("env", "headers", "url") else member.at
            return Flaw(at, f"`{key}` must be {shape.name}", f"Make `{key}` {shape.name}, or remove it.")
    return None


def half_surrogate(node: Node) -> Node | None:
    """A string that JSON can spell, such as "\\ud83d", but that a parser written in Rust refuses."""
    if isinstance(node.value, str):
        return node if re.search("[\ud800-\udfff]", node.value) else None
    return next(filter(None, map(half_surrogate, (*node.members.values(), *node.items))), None)


def type_problem(value: Mapping[str, Any], fields: Mapping[str, Shape], *, closed: bool = False) -> str:
    """What is wrong with an object that a hook printed; `closed` refuses unknown fields."""
    for key, member in value.items():
        if key in fields and not fields[key].fits(member):
            return f"`{key}` must be {fields[key].name}"
        if closed and key not in fields:
            return f"`{key}` is not a known field"
    return ""


def json_object(text: str) -> dict[str, Any] | None:
    try:
        value = json_text.loads(text)
    except ValueError:
        return None
    return value if isinstance(value, dict) else None


def trimmed(text: str) -> str:
    """As JavaScript's `trim`, which also takes a byte order mark for white space."""
    return text.strip(_JAVASCRIPT_SPACE)


def texts(value: Any) -> list[str]:
    """The strings of a list that may be anything."""
    return [item for item in value if isinstance(item, str)] if isinstance(value, list) else []


def variables(value: Any) -> dict[str, str]:
    """The plain values of an `env` or `headers` object that may be anything."""
    members = value.items() if isinstance(value, dict) else ()
    return {name: str(text) for name, text in members if isinstance(text, str) or is_number(text)}


def value_at(text: str, *keys: str) -> Any:
    """What these keys lead to in a JSON object. None if they lead nowhere."""
    value: Any = json_object(trimmed(text))
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def object_at(text: str, *keys: str) -> dict[str, Any] | None:
    value = value_at(text, *keys)
    return value if isinstance(value, dict) else None
