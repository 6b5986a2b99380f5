"""The types that an agent demands of the settings beside its hooks, as the catalog's `setting_types` gives them.

Each key is a dotted path, where `*` is any member and a final `!` means that the parent must have this member. Each
value is a list of the allowed values, where `{}` is any object, or type names joined by `|`.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from auditor.project.errors import AuditError, unknown
from auditor.providers.shared import shapes
from auditor.providers.shared.shapes import Flaw, Shape
from auditor.syntax.node import Node

SettingType = str | Sequence[Any]
_FALSE = (None, False, 0, "")  # to JavaScript


def _list_of(name: str, item: Shape) -> Shape:
    return Shape(f"a list of {name}", lambda value: isinstance(value, list) and all(map(item.fits, value)))


_TYPES = {
    "string": shapes.TEXT,
    "filled": shapes.FILLED_TEXT,
    "boolean": shapes.BOOLEAN,
    "number": shapes.NUMBER,
    "positive": shapes.POSITIVE,
    "integer": shapes.INTEGER,
    "unsigned": Shape("a whole number, 0 or more", lambda value: type(value) is int and value >= 0),
    "count": Shape("a whole number above 0", lambda value: shapes.is_number(value) and value > 0 and value % 1 == 0),
    "object": shapes.OBJECT,
    "table": Shape("a table", lambda value: isinstance(value, dict) or value == []),  # as Rust's serde reads a struct
    "list": shapes.LIST,
    "strings": shapes.TEXT_LIST,
    "strings-with-gaps": _list_of("strings", Shape("text", lambda value: isinstance(value, str) or value in _FALSE)),
    "numbers": _list_of("numbers", shapes.NUMBER),
    "objects": _list_of("objects", shapes.OBJECT),
    "null": Shape("null", lambda value: value is None),
    "section": Shape("an object", lambda value: value is not None),  # code that reads its members fails only on null
    "unset": Shape("left out", lambda value: value in _FALSE),
}


def mistyped_setting(root: Node, types: Mapping[str, SettingType]) -> Flaw | None:
    """The first setting that the agent does not accept. Only keys are shown, since a value may be a secret."""
    for pattern, kind in types.items():
        first = pattern.partition(".")[0]
        if first not in root.members and not first.endswith(("*", "!")):
            continue  # as for most: a file has few of the settings
        *parents, last = pattern.removesuffix("!").split(".")
        for prefix, parent in _objects_at(root, parents):
            if pattern.endswith("!") and last not in parent.members:
                return Flaw(
                    parent.key_at,
                    f"`{prefix.removesuffix('.')}` has no `{last}`",
                    f"Add `{last}`, or remove the setting.",
                )
            for key, node in _members(parent, last):
                shape = _shape(kind)
                if not shape.fits(node.value):
                    fix = f"Make `{prefix}{key}` {shape.name}, or remove it."
                    return Flaw(node.key_at, f"`{prefix}{key}` must be {shape.name}", fix)
    return None


def _objects_at(node: Node, keys: Sequence[str], prefix: str = "") -> Iterator[tuple[str, Node]]:
    if not keys:
        if isinstance(node.value, dict):
            yield prefix, node
        return
    first, *rest = keys
    for key, member in _members(node, first):
        yield from _objects_at(member, rest, f"{prefix}{key}.")


def _members(node: Node, key: str) -> Sequence[tuple[str, Node]]:
    if key == "*":
        return list(node.members.items())
    return [(key, node.members[key])] if key in node.members else []


def _shape(kind: SettingType) -> Shape:
    if not isinstance(kind, str):
        options = [shapes.OBJECT if choice == {} else shapes.one_of(choice) for choice in kind]
    elif stray := next((name for name in kind.split("|") if name not in _TYPES), None):
        raise AuditError(f"a catalog's setting_types has an {unknown('type', stray, _TYPES)}")
    else:
        options = [_TYPES[name] for name in kind.split("|")]
    return Shape(
        " or ".join(option.name for option in options), lambda value: any(option.fits(value) for option in options)
    )
