"""What Python code evaluates to when nothing is run: known data, unknown parts, and choices between the two."""

import ast
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from auditor.project import limits
from auditor.project.source import Location, Source

HOLE = "\ufffc"  # stands in a string for text that is only known at run time


@dataclass(frozen=True, slots=True)
class Place:
    source: Source
    start: int
    end: int

    @property
    def at(self) -> Location:
        return self.source.span(self.start, self.end)

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]


@dataclass(eq=False)
class Value:
    """`place` covers no more than is safe to show: a call's name, a container's opening bracket."""

    place: Place
    label: str = field(default="", kw_only=True)  # the variable or the factory call that an object is known by


Assumptions = tuple[tuple[Value, bool], ...]  # conditions of unknown truth, each with the side that was taken
V = TypeVar("V", bound=Value)

ABSENT = Value(Place(Source("", ""), 0, 0))  # the side of a choice on which an item or key is not there


@dataclass(eq=False)
class Const(Value):
    """A known value. Bytes, paths and open files are represented by their text."""

    value: str | int | float | bool | None


@dataclass(eq=False)
class Unknown(Value):
    """A value that is known only at run time. In a list it stands for any number of items."""

    name: str = ""  # the dotted name, where it comes from outside the project
    owner: Value | None = None  # the value of which this is an attribute
    default: Value | None = None  # the default of an environment variable


@dataclass(frozen=True, slots=True)
class Slot:
    """A value, with the place where it was put into a list, or that of its key."""

    value: Value
    place: Place


@dataclass(eq=False)
class Seq(Value):
    slots: list[Slot] = field(default_factory=list)
    created_under: Assumptions = ()  # a change under any further assumption is conditional

    @property
    def items(self) -> list[Value]:
        return [slot.value for slot in self.slots]


@dataclass(eq=False)
class Map(Value):
    slots: dict[Any, Slot] = field(default_factory=dict)
    created_under: Assumptions = ()
    rest: Value | None = None  # an unknown that may add or replace keys

    def get(self, key: Any) -> Value | None:
        return self.slots[key].value if key in self.slots else None


@dataclass(eq=False)
class ExternalCall(Unknown):
    """The result of calling something outside the project. Its keywords double as its attributes."""

    arguments: Seq = field(kw_only=True)
    keywords: Map = field(kw_only=True)


@dataclass(eq=False)
class Choice(Value):
    test: Value
    then: Value
    otherwise: Value


@dataclass(eq=False)
class Encoded(Value):
    """`json.dumps` or base64 of a value. Keeping the value keeps its positions and its unknown parts."""

    encoding: str
    content: Value


@dataclass(eq=False)
class Scope(Map):
    """The variables of a module, a class body or one call."""

    parent: "Scope | None" = None
    shared: set[str] = field(default_factory=set)  # declared `global` or `nonlocal`
    stars: list[Value] = field(default_factory=list)  # modules imported with `*`


@dataclass(eq=False)
class Imported(Value):
    """A module of the project, or a name in one. It is evaluated at first use."""

    path: str  # the module without `.py`, or the package's folder
    member: str = ""


@dataclass(eq=False)
class Function(Value):
    node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
    scope: Scope
    defaults: dict[str, Value]
    receiver: Value | None = None
    owner: "Class | None" = None

    @property
    def name(self) -> str:
        return "lambda" if isinstance(self.node, ast.Lambda) else self.node.name


@dataclass(eq=False)
class Class(Value):
    node: ast.ClassDef
    bases: list[Value]
    scope: Scope

    def ancestors(self) -> list[Value]:
        """This class and its bases, nearest first."""
        found: list[Value] = [self]
        for ancestor in found:
            found += [base for base in ancestor.bases if base not in found] if isinstance(ancestor, Class) else []
        return found


@dataclass(eq=False)
class Instance(Value):
    ancestors: list[Value]
    attributes: Map


def text_of(value: Value | None) -> str | None:
    """The string, where all of it is known."""
    text = value.value if isinstance(value, Const) else None
    return text if isinstance(text, str) and HOLE not in text else None


def or_default(value: Value | None) -> Value | None:
    return value.default or value if isinstance(value, Unknown) else value


def is_none(value: Value | None) -> bool:
    return value is None or (isinstance(value, Const) and value.value is None)


def fields(value: Value | None) -> Map | None:
    """A dict's entries, an outside object's keywords or an instance's attributes."""
    if isinstance(value, ExternalCall):
        return value.keywords
    if isinstance(value, Instance):
        return value.attributes
    return value if isinstance(value, Map) else None


def function_in(value: Value | None) -> Function | None:
    """The function behind any decorators and wrappers from outside the project."""
    while isinstance(value, ExternalCall) and value.arguments.slots:
        value = value.arguments.items[0]
    return value if isinstance(value, Function) else None


def options(value: Value) -> Iterator[Value]:
    pending, seen = [value], set()
    while pending:
        option = pending.pop()
        if option not in seen:
            seen.add(option)
            if isinstance(option, Choice):
                pending += [option.otherwise, option.then]
            else:
                yield option


def decided(value: Value, assumed: Mapping[Value, bool]) -> Value:
    while isinstance(value, Choice) and value.test in assumed:
        value = value.then if assumed[value.test] else value.otherwise
    return value


def conditional(value: Value, old: Value, assumed: Assumptions, created_under: Assumptions = ()) -> Value:
    """`value` where every assumption made since `created_under` holds, and `old` elsewhere."""
    for test, side in reversed(assumed):
        if (test, side) not in created_under:
            taken, other = value, decided(old, {test: not side})
            if taken is not other and not (_says_nothing(taken) and _says_nothing(other)):
                value = Choice(value.place, test, *((taken, other) if side else (other, taken)))
    return value


def _says_nothing(value: Value) -> bool:
    return type(value) is Unknown and value.name[:1] in ("", "?") and not value.default


class Copier:
    """Copies containers as they are now, taking the assumed side of each choice. Past its bounds, parts are unknown."""

    def __init__(self, assumed: Assumptions, *, into_calls: bool = False) -> None:
        self.created_under, self.assumed, self.into_calls = assumed, dict(assumed), into_calls
        self.undecided: list[Value] = []
        self.count = 0

    def copy(self, value: Value, depth: int = 0) -> Value:
        value = decided(value, self.assumed)
        self.count += 1
        if value is not ABSENT and (depth > limits.CONFIG_DEPTH or self.count > limits.CONFIG_VALUES):
            return Unknown(value.place)
        match value:
            case Choice():
                self.undecided.append(value.test)
                return replace(
                    value, then=self.copy(value.then, depth + 1), otherwise=self.copy(value.otherwise, depth + 1)
                )
            case Seq():
                return self.sequence(value, depth)
            case Map():
                return self.mapping(value, depth)
            case Encoded():
                return replace(value, content=self.copy(value.content, depth + 1))
            case ExternalCall() if self.into_calls:
                arguments, keywords = self.sequence(value.arguments, depth), self.mapping(value.keywords, depth)
                return replace(value, arguments=arguments, keywords=keywords)
        return value

    def sequence(self, value: Seq, depth: int = 0) -> Seq:
        slots = (Slot(self.copy(slot.value, depth + 1), slot.place) for slot in value.slots)
        return Seq(value.place, [slot for slot in slots if slot.value is not ABSENT], self.created_under)

    def mapping(self, value: Map, depth: int = 0) -> Map:
        slots = ((key, Slot(self.copy(slot.value, depth + 1), slot.place)) for key, slot in value.slots.items())
        return Map(
            value.place, {key: slot for key, slot in slots if slot.value is not ABSENT}, self.created_under, value.rest
        )


def variants(value: Map, limit: int) -> list[Map] | None:
    """Each form that `value` can take, free of choices. None where there are more than `limit`, or it is too large."""
    found: list[Map] = []
    pending: list[Assumptions] = [()]
    while pending:
        assumed = pending.pop()
        copier = Copier(assumed, into_calls=True)
        copy = copier.mapping(value)
        if copier.undecided:
            pending += [(*assumed, (copier.undecided[0], side)) for side in (False, True)]
        else:
            found.append(copy)
        if len(found) + len(pending) > limit or copier.count > limits.CONFIG_VALUES:
            return None
    return found


def plain(value: Value) -> Any:
    """The data of a copied value, or ValueError where any part is unknown."""
    match value:
        case Const() if not isinstance(value.value, str) or HOLE not in value.value:
            return value.value
        case Seq():
            return [plain(item) for item in value.items]
        case Map() if value.rest is None:
            return {key: plain(slot.value) for key, slot in value.slots.items()}
    raise ValueError("not known")


def shape(value: Value | None, depth: int = 0) -> object:
    """Equal for values that are written alike. Code, and what is unknown, count by their place."""
    if value is None or depth > limits.CONFIG_DEPTH:
        return None
    match value:
        case Const():
            return value.value
        case Seq():
            return tuple(shape(item, depth + 1) for item in value.items)
        case Map():
            return bool(value.rest), *((key, shape(slot.value, depth + 1)) for key, slot in value.slots.items())
        case ExternalCall():
            return value.name, shape(value.arguments, depth + 1), shape(value.keywords, depth + 1)
        case Encoded():
            return shape(value.content, depth + 1)
        case Unknown() if value.name and not value.name.startswith("?"):
            return value.name
    return value.place, value.label
