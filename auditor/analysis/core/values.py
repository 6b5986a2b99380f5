"""The values of a program that is interpreted without being run. `Value` is the whole list."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import Enum
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias, TypeGuard

from auditor.project import limits

# Where a symbolic value comes from. `call`: the model chooses it. `machine`: files, the clock or the environment do.
# `unread`: code that was not followed does.
Origin = Literal["call", "machine", "unread"]
Kind = Literal["text", "number", "boolean", "list", "any"]
FieldPath: TypeAlias = tuple[str, ...]


class NotFollowed(Exception):
    """The run cannot go on, since the code does something that is not modelled. The message completes "it ..."."""


class CutShort(NotFollowed):
    """The run reached one of our limits."""


class SourceLine(NamedTuple):
    file: str  # empty for the command in the config
    line: int


@lru_cache(maxsize=4096)  # each run passes the same lines again
def site_below(origin: SourceLine, lines: int) -> SourceLine:
    """The place so many lines below the start of a piece of code. All of a config's command is one place."""
    return SourceLine(origin.file, origin.line + lines if origin.file else 0)


class Undefined(Enum):
    """JavaScript's `undefined`, and what looking up a missing member gives in any language."""

    UNDEFINED = "undefined"


UNDEFINED: Literal[Undefined.UNDEFINED] = Undefined.UNDEFINED


class Condition(NamedTuple):
    """The two ways that something on the machine can be, each as a clause. One that goes without saying is empty."""

    if_false: str
    if_true: str
    is_unread: bool = False  # it is the verdict of a program whose code is not followed


@dataclass(eq=False, slots=True)
class Symbolic:
    """A value that is known only when the hook runs."""

    origin: Origin
    kind: Kind = "text"
    source: str = ""  # what gave it, as a clause: "it runs curl"
    filled: bool = False  # not empty, and not zero
    one_line: bool = False
    is_prose: bool = False  # what a standard program prints, which is not JSON
    condition: Condition | None = None  # what it means for it to be filled, or not
    field: FieldPath | None = None  # where it is one whole field of the payload
    encodes: "Record | None" = None  # where it is the JSON text of a part of the payload
    spacing: str = ""  # what follows a colon there. Agents send none


class Joined(NamedTuple):
    """Text of which some parts are symbolic."""

    parts: tuple[str | Symbolic, ...]


@dataclass(eq=False, slots=True)
class List:
    items: list["Value"]
    kind: Literal["list", "tuple", "set"] = "list"


@dataclass(eq=False, slots=True)
class Record:
    """Anything with named members. `parent` is an instance's class, a class's base, or a JavaScript prototype."""

    members: dict["Value", "Value"] = field(default_factory=dict)
    kind: Literal["dict", "map", "instance", "class", "module"] = "dict"
    parent: "Record | None" = None
    sent: FieldPath | None = None  # for an object of the payload, whose members are made as they are asked for


class Arguments(NamedTuple):
    positional: list["Value"]
    named: dict[str, "Value"]
    receiver: "Value" = UNDEFINED

    def get(self, index: int, name: str = "", default: "Value" = UNDEFINED) -> "Value":
        return self.positional[index] if index < len(self.positional) else self.named.get(name, default)


@dataclass(eq=False, slots=True)
class Function:
    call: Callable[[Arguments], "Value"]
    kind: Literal["plain", "property", "static", "class"] = "plain"
    members: Record = field(default_factory=Record)


@dataclass(slots=True, unsafe_hash=True)  # never changed, but a frozen one is slow to make
class External:
    """A name from outside the project, such as `os.path`."""

    name: str
    standard: bool = True  # part of the language's own library, which decides nothing by itself


@dataclass(slots=True, unsafe_hash=True)
class Handle:
    """An object of the standard library, as its kind and the values that it was made from."""

    kind: Literal["path", "regex", "match", "stream", "file", "bytes"]
    parts: tuple["Value", ...]


@dataclass(eq=False, slots=True)
class Lazy:
    """A generator or another iterator."""

    items: Iterator["Value"]


Text: TypeAlias = str | Symbolic | Joined
Value: TypeAlias = bool | int | float | Undefined | Text | List | Record | Function | External | Handle | Lazy | None
TEXT = (str, Symbolic, Joined)
PARTLY_KNOWN = (Symbolic, Joined)
_CERTAINTY = {"unread": 0, "call": 1, "machine": 2}


def as_bytes(text: Text) -> Handle:
    """Python's `bytes`, or Node's `Buffer`."""
    return Handle("bytes", (text,))


def is_bytes(value: Value) -> TypeGuard[Handle]:
    return isinstance(value, Handle) and value.kind == "bytes"


def parts_of(text: Text) -> tuple[str | Symbolic, ...]:
    return text.parts if isinstance(text, Joined) else (text,)


def join(*texts: Text) -> Text:
    if len(texts) == 1:
        return texts[0]
    try:
        return bounded("".join(texts))  # type: ignore[arg-type]
    except TypeError:  # some of it is symbolic
        return _joined(texts)


def _joined(texts: tuple[Text, ...]) -> Text:
    parts: list[str | Symbolic] = []
    for text in texts:
        for part in parts_of(text):
            if type(part) is str and parts and type(parts[-1]) is str:
                parts[-1] = bounded(parts[-1] + part)
            elif part:
                parts.append(part)
    if len(parts) > limits.SCRIPT_ITEMS:
        raise CutShort("builds too long a text")
    if len(parts) > 1:
        return Joined(tuple(parts))
    return parts[0] if parts else ""


def join_with(separator: Text, texts: list[Text]) -> Text:
    return join(*[part for text in texts for part in (separator, text)][1:])


def about_command(words: list[Text], if_false: str, if_true: str, *, is_unread: bool = False) -> Condition | None:
    """A condition on a command, where all its words are known."""
    if not all(isinstance(word, str) for word in words):
        return None
    command = " ".join(map(str, words))
    return Condition(f"`{command}` {if_false}", f"`{command}` {if_true}", is_unread)


def bounded(text: str) -> str:
    if len(text) > limits.SCRIPT_BYTES:
        raise CutShort("builds too long a text")
    return text


def from_data(data: object) -> Value:
    """Parsed JSON, or what a library call of our own returned."""
    if isinstance(data, str | int | float | None):
        return data
    if isinstance(data, dict):
        return Record({from_data(key): from_data(item) for key, item in data.items()})
    if isinstance(data, (list, tuple)):
        return List([from_data(item) for item in data], "list" if isinstance(data, list) else "tuple")
    raise NotFollowed(f"uses a {type(data).__name__}, which is not followed")


def symbolics_in(*values: Value, depth: int = 3) -> Iterator[Symbolic]:
    for value in values:
        if isinstance(value, Symbolic):
            yield value
        elif isinstance(value, (Joined, Handle)):
            yield from symbolics_in(*value.parts, depth=depth)
        elif isinstance(value, List) and depth:
            yield from symbolics_in(*value.items[:50], depth=depth - 1)
        elif isinstance(value, Record) and value.sent is not None:
            yield Symbolic("call")
        elif isinstance(value, Record) and depth:
            yield from symbolics_in(*list(value.members.values())[:50], depth=depth - 1)


def least_known(*values: Value) -> Symbolic | None:
    """The symbolic part that says most about where a result comes from."""
    if len(values) == 1 and isinstance(values[0], Symbolic):
        return values[0]
    return min(symbolics_in(*values), key=lambda part: _CERTAINTY[part.origin], default=None)


def alike(old: Value, new: Value) -> bool:
    """Whether a program could do nothing with `new` that it could not do with `old`."""
    if isinstance(old, Symbolic) and isinstance(new, Symbolic):
        return (old.origin, old.kind, old.filled) == (new.origin, new.kind, new.filled)
    if isinstance(old, (Joined, Handle)) and isinstance(new, (Joined, Handle)):
        return len(old.parts) == len(new.parts) and all(map(alike, old.parts, new.parts))
    return type(old) is type(new) and old == new
