"""How Python's kinds of object are represented by the shared values, and tests for each kind."""

import re
from collections.abc import Iterator, KeysView
from pathlib import Path
from typing import TypeGuard

from auditor.analysis.core import objects
from auditor.analysis.core.values import (
    TEXT,
    UNDEFINED,
    Arguments,
    External,
    Function,
    Handle,
    Joined,
    List,
    Record,
    Symbolic,
    Value,
    as_bytes,
    is_bytes,
)

# Members that the interpreter adds to a record for its own use.
PARTLY_MODELLED = "__unread__"  # True where the real object has members that this one lacks
BUILT_IN_ERROR = "__builtin__"  # True in the classes of Python's own exceptions
TYPED_DICT = "__typed_dict__"  # True in a class whose instances are plain dicts
UNDERLYING_VALUE = "__value__"  # the number, text or tuple that an enum's member or a named tuple also is
ABSTRACT = "__isabstractmethod__"  # True in a function that a subclass must define anew
FROZEN = "__frozen__"  # True in a dataclass or a named tuple whose instances cannot be changed
SUPPRESSES = "suppresses"  # in what `contextlib.suppress` gives, the errors that it catches
DEFAULT_FACTORY = "missing"  # in the parent of a `defaultdict`, what makes a missing value

BINARY = "bytes"  # the second part of a file or a stream that is open in binary mode
ENVIRON = External("os.environ")
_NATIVE_TYPES: dict[str, type] = {
    "list": list,
    "tuple": tuple,
    "set": set,
    "dict": dict,
    "bytes": bytes,
    "path": Path,
    "regex": re.Pattern,
    "match": re.Match,
}


class DictView(List):
    """What `keys`, `values` and `items` give. It can be gone through and searched, but is no list."""


class FrozenSet(List):
    """A set that cannot be changed."""


def is_dict(value: Value) -> TypeGuard[Record]:
    return isinstance(value, Record) and value.kind == "dict"


def is_class(value: Value) -> TypeGuard[Record]:
    return isinstance(value, Record) and value.kind == "class"


def is_object(value: Value) -> TypeGuard[Record]:
    """Whether it is an instance of a class of the project, or an exception."""
    return isinstance(value, Record) and value.kind == "instance"


def is_handle(value: Value, *kinds: str) -> TypeGuard[Handle]:
    return isinstance(value, Handle) and value.kind in kinds


def is_list(value: Value) -> bool:
    """Whether it is a `list`, known or symbolic, and not a tuple or a set."""
    return isinstance(value, (List, Symbolic)) and value.kind == "list"


def is_tuple(value: Value) -> TypeGuard[List]:
    return isinstance(value, List) and value.kind == "tuple"


def is_set(value: Value) -> TypeGuard[List]:
    return isinstance(value, List) and value.kind == "set"


def is_number(value: Value) -> bool:
    return isinstance(value, (int, float)) or (isinstance(value, Symbolic) and value.kind == "number")


def is_str(value: Value) -> bool:
    """Whether it is certainly a `str`. Other symbolic text may really be bytes that a library made."""
    if isinstance(value, Symbolic):
        return value.kind == "text" and bool(value.field or value.encodes)
    if isinstance(value, Joined):
        return any(is_str(part) for part in value.parts)
    return isinstance(value, str)


def is_hashable(value: Value) -> bool:
    """Whether it can be a key of a dict or an item of a set."""
    if isinstance(value, List):
        return isinstance(value, FrozenSet) or (value.kind == "tuple" and all(map(is_hashable, value.items)))
    return not is_dict(value)


def native_type(value: Value) -> type | None:
    """The type that a built-in value has in our own Python, which knows its attributes. None for any other value."""
    if isinstance(value, DictView):
        return KeysView
    if isinstance(value, FrozenSet):
        return frozenset
    if isinstance(value, (List, Record, Handle)):
        return _NATIVE_TYPES.get(value.kind)
    if isinstance(value, (int, float)):
        return type(value)
    return str if is_str(value) else None


def is_binary(file: Handle) -> bool:
    _, *mode = file.parts
    return mode == [BINARY]


def mixes_bytes(*values: Value) -> bool:
    """Whether there are both `bytes` and `str` among them."""
    return any(map(is_bytes, values)) and any(map(is_str, values))


def in_bytes(result: Value) -> Value:
    """What an operation on text gave, as the same operation gives it on bytes."""
    if isinstance(result, List):
        return List([in_bytes(item) for item in result.items], result.kind)
    if is_handle(result, "match"):
        pattern, *groups = result.parts
        return Handle("match", (pattern, *map(in_bytes, groups)))
    if isinstance(result, TEXT) and objects.is_text(result):
        return as_bytes(result)
    return result


def namespace(members: dict[str, Value], *, complete: bool = True) -> Record:
    """An object that only has attributes. Unless it is `complete`, code that uses any other is not followed."""
    made = Record(kind="module")
    made.members.update(members.items())
    if not complete:
        made.members[PARTLY_MODELLED] = True
    return made


def ancestors(record: Record | None) -> Iterator[Record]:
    """The record, its class, and that one's bases."""
    while record:
        yield record
        record = record.parent


def inherited(record: Record | None, name: str) -> Value:
    """The member from the record or from the nearest class that has it, or else UNDEFINED."""
    for holder in ancestors(record):
        if name in holder.members:
            return holder.members[name]
    return UNDEFINED


def is_marked(record: Record, mark: str) -> bool:
    """Whether the record or one of its classes has a mark such as `PARTLY_MODELLED`."""
    return inherited(record, mark) is True


def enum_members(value: Value) -> Record | None:
    """An enum's members by name. None for anything but an enum's class."""
    members = value.members.get("__members__") if isinstance(value, Record) else None
    return members if isinstance(members, Record) else None


def bound(member: Value, receiver: Record) -> Value:
    """A class's member as it is seen through the class or an instance: a method gets its `self` or `cls`."""
    if not isinstance(member, Function) or member.kind == "static":
        return member
    first: Value
    if member.kind == "class":
        first = receiver if receiver.kind == "class" else receiver.parent
    elif receiver.kind == "class":
        return member
    else:
        first = receiver
    if member.kind == "property":
        return member.call(Arguments([first], {}))
    return Function(lambda given: member.call(Arguments([first, *given.positional], given.named)), "static")
