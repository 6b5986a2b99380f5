"""What Python code evaluates to when nothing is run: known data, unknown parts, and choices between values."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from auditor.analysis.hole import HOLE
from auditor.project.source import Location, Source

UNNAMED = "?"  # starts the dotted name of an attribute whose owner has no known name


@dataclass(frozen=True, slots=True)
class Place:
    """A range of characters in a source."""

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


class Assumption(NamedTuple):
    """A condition of unknown truth, with the side of it that was taken."""

    test: Value
    holds: bool = True

    def negated(self) -> "Assumption":
        return Assumption(self.test, not self.holds)


PathCondition = tuple[Assumption, ...]  # all that must hold for the code to get to some point

ABSENT = Value(Place(Source("", ""), 0, 0))  # the side of a choice on which an item or key is not there


@dataclass(eq=False)
class Const(Value):
    """A known value. Bytes, paths and open files are represented by their text."""

    value: str | int | float | bool | None

    @property
    def has_holes(self) -> bool:
        """Whether it is a string of which some part is known only at run time."""
        return isinstance(self.value, str) and HOLE in self.value


@dataclass(eq=False)
class Unknown(Value):
    """A value that is known only at run time. In a list it stands for any number of items."""

    name: str = ""  # the dotted name, where it comes from outside the project
    owner: Value | None = None  # the value of which this is an attribute
    default: Value | None = None  # the default of an environment variable

    @property
    def has_full_name(self) -> bool:
        """Whether its name goes back to an import or a built-in, as `os.environ` does."""
        return bool(self.name) and not self.name.startswith(UNNAMED)

    @property
    def last_name(self) -> str:
        """`environ`, for `os.environ`."""
        return self.name.rpartition(".")[2]

    @property
    def expression(self) -> str:
        """The code that gives it, with which the names of its attributes start."""
        return self.name


@dataclass(frozen=True, slots=True)
class Slot:
    """A value, with the place where it was put into a list, or that of its key."""

    value: Value
    place: Place


@dataclass(eq=False)
class Seq(Value):
    """A list, tuple or set."""

    slots: list[Slot] = field(default_factory=list)
    created_under: PathCondition = ()  # a change under any further assumption is conditional

    @property
    def items(self) -> list[Value]:
        return [slot.value for slot in self.slots]


@dataclass(eq=False)
class Map(Value):
    """A dict, or anything else that holds values by name."""

    slots: dict[Any, Slot] = field(default_factory=dict)
    created_under: PathCondition = ()
    rest: Value | None = None  # an unknown that may add or replace keys

    def get(self, key: Any) -> Value | None:
        return self.slots[key].value if key in self.slots else None


@dataclass(eq=False)
class ExternalCall(Unknown):
    """The result of calling something outside the project. Its keywords double as its attributes."""

    arguments: Seq = field(kw_only=True)
    keywords: Map = field(kw_only=True)

    @property
    def expression(self) -> str:
        return f"{self.name}()"


@dataclass(eq=False)
class Choice(Value):
    """`then` on the paths where `test` is true, and `otherwise` on the rest."""

    test: Value
    then: Value
    otherwise: Value


@dataclass(eq=False)
class Encoded(Value):
    """`json.dumps` or base64 of a value. Keeping the value keeps its positions and its unknown parts."""

    encoding: str
    content: Value


@dataclass(eq=False)
class Variables(Map):
    """The scope of a module, a class body or one call."""

    parent: "Variables | None" = None
    shared: set[str] = field(default_factory=set)  # declared `global` or `nonlocal`
    stars: list[Value] = field(default_factory=list)  # modules imported with `*`


@dataclass(eq=False)
class Imported(Value):
    """A module of the project, or a name in one. It is evaluated at first use."""

    path: str  # the module without `.py`, or the package's folder
    member: str = ""


@dataclass(eq=False)
class ProjectFunction(Value):
    """A function, method or lambda that the project defines."""

    node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
    scope: Variables
    defaults: dict[str, Value]
    receiver: Value | None = None  # the `self` or `cls` of a bound method
    owner: "ProjectClass | None" = None

    @property
    def name(self) -> str:
        return "lambda" if isinstance(self.node, ast.Lambda) else self.node.name


@dataclass(eq=False)
class ProjectClass(Value):
    """A class that the project defines."""

    node: ast.ClassDef
    bases: list[Value]
    scope: Variables

    def ancestors(self) -> list[Value]:
        """This class and its bases, nearest first."""
        found: list[Value] = [self]
        for ancestor in found:
            if isinstance(ancestor, ProjectClass):
                found += [base for base in ancestor.bases if base not in found]
        return found


@dataclass(eq=False)
class Instance(Value):
    """An object of one of the project's classes."""

    ancestors: list[Value]
    attributes: Map


def text_of(value: Value | None) -> str | None:
    """The string, where all of it is known."""
    if isinstance(value, Const) and isinstance(value.value, str) and not value.has_holes:
        return value.value
    return None


def or_default(value: Value | None) -> Value | None:
    """The default of an environment variable that has one. Any other value is returned as it is."""
    if isinstance(value, Unknown) and value.default:
        return value.default
    return value


def is_none(value: Value | None) -> bool:
    """Whether the value is missing, or is Python's `None`."""
    return value is None or (isinstance(value, Const) and value.value is None)


def fields(value: Value | None) -> Map | None:
    """A dict's entries, an outside object's keywords or an instance's attributes."""
    if isinstance(value, ExternalCall):
        return value.keywords
    if isinstance(value, Instance):
        return value.attributes
    return value if isinstance(value, Map) else None


def function_in(value: Value | None) -> ProjectFunction | None:
    """The function behind any decorators and wrappers from outside the project."""
    while isinstance(value, ExternalCall) and value.arguments.slots:
        value = value.arguments.items[0]
    return value if isinstance(value, ProjectFunction) else None


def options(value: Value) -> Iterator[Value]:
    """Each value that a choice can turn out to be. Any other value is its own only option."""
    pending, seen = [value], set()
    while pending:
        option = pending.pop()
        if option in seen:
            continue
        seen.add(option)
        if isinstance(option, Choice):
            pending += [option.otherwise, option.then]
        else:
            yield option
