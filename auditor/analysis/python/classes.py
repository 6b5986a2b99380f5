"""Making classes and their instances, with dataclasses, named tuples and enums."""

from auditor.analysis.core.values import UNDEFINED, Arguments, External, Function, List, NotFollowed, Record, Value
from auditor.analysis.python.objects import Python, ancestors, bound, inherited

_INERT_BASES = (
    "object",
    "ABC",
    "Protocol",
    "Generic",
    "TypedDict",
    "NamedTuple",
    "str",
    "int",
    "Enum",
    "IntEnum",
    "StrEnum",
)
_UNMODELLED = (
    "__new__",
    "__getattr__",
    "__getattribute__",
    "__setattr__",
    "__init_subclass__",
    "__iter__",
    "_missing_",
)


def make_class(python: Python, members: dict[Value, Value], bases: list[Value]) -> Record:
    own = [base for base in bases if isinstance(base, Record)]
    library = {base.name.rpartition(".")[2] if isinstance(base, External) else "" for base in bases if base not in own}
    made = Record(members, "class", own[0] if own else None)
    is_enum = bool(library & {"Enum", "IntEnum", "StrEnum"})
    if inherited(made.parent, "__init_subclass__") is not UNDEFINED or (is_enum and "__init__" in members):
        raise NotFollowed("has a class that runs code as it is made")
    foreign = not library <= set(_INERT_BASES) or (library & {"str", "int"} and not is_enum)
    if (
        len(own) > 1
        or foreign
        or members.keys() & _UNMODELLED
        or inherited(made.parent, "__members__") is not UNDEFINED
    ):
        members["__unread__"] = True
    elif is_enum:
        _make_enum(made, library)
    elif "NamedTuple" in library:
        make_dataclass(python, made, as_tuple=True)
    elif "TypedDict" in library:
        members["__typed_dict__"] = True
    return made


def _make_enum(enum: Record, bases: set[str]) -> None:
    listed, last = Record(), 0
    for name, value in list(enum.members.items()):
        if not str(name).startswith("_") and not isinstance(value, Function):
            value = (
                (str(name).lower() if "StrEnum" in bases else last + 1) if value == External("enum.auto()") else value
            )
            last = value if isinstance(value, int) else last
            also: dict[Value, Value] = {"__value__": value} if bases != {"Enum"} else {}
            enum.members[name] = listed.members[name] = Record({"name": name, "value": value, **also}, "instance", enum)
    enum.members["__members__"] = listed

    def shown(given: Arguments) -> Value:
        member = given.get(0)
        assert isinstance(member, Record)
        as_value = bases & {"IntEnum", "StrEnum"}
        return member.members["value"] if as_value else f"{enum.members['__name__']}.{member.members['name']}"

    enum.members.setdefault("__str__", Function(shown))


def field_names(record: Record) -> list[str]:
    listed = (holder.members.get("__annotations__") for holder in reversed(list(ancestors(record))))
    return list(dict.fromkeys(str(name) for names in listed if isinstance(names, List) for name in names.items))


def make_dataclass(python: Python, made: Record, *, as_tuple: bool = False) -> Record:
    def initialise(given: Arguments) -> Value:
        instance, names = given.get(0), field_names(made)
        assert isinstance(instance, Record)
        if given.named.keys() - names or len(given.positional) > len(names) + 1:
            python.fail("TypeError")
        for index, name in enumerate(names, 1):
            if (value := given.get(index, name)) is UNDEFINED:
                value = inherited(made, name)
                if isinstance(value, Record) and value.kind == "module":  # what `field(...)` gave
                    factory = value.members.get("default_factory")
                    left_out = None if value.members.get("init") is False else UNDEFINED
                    value = python.apply(factory) if factory else value.members.get("default", left_out)
            instance.members[name] = python.fail("TypeError") if value is UNDEFINED else value
        if as_tuple:
            instance.members["__value__"] = List([instance.members[name] for name in names], "tuple")
        after = python.special(instance, "__post_init__")
        return None if after is UNDEFINED else python.apply(after)

    def equal(given: Arguments) -> Value:
        left, right = given.positional
        if not (isinstance(left, Record) and isinstance(right, Record) and left.parent is right.parent):
            return False
        return all(python.equal(left.members[name], right.members[name]) for name in field_names(made))

    defaults = (made.members.get(name) for name in field_names(made))
    if not as_tuple and any(isinstance(default, List) and default.kind == "list" for default in defaults):
        python.fail("ValueError")
    made.members.setdefault("__init__", Function(initialise))
    if not as_tuple:
        made.members.setdefault("__eq__", Function(equal))
    return made


def instantiate(python: Python, made: Record, given: Arguments) -> Value:
    if inherited(made, "__unread__") is True:
        raise NotFollowed(f"uses the class {made.members['__name__']}, which is not followed")
    if inherited(made, "__typed_dict__") is True:
        return python.call(External("dict"), given)
    if isinstance(listed := made.members.get("__members__"), Record):
        members = (member for member in listed.members.values() if isinstance(member, Record))
        same = (member for member in members if python.equal(member.members["value"], given.get(0)))
        return next(same, None) or python.fail("ValueError", unintended=False)
    instance = Record({}, "instance", made)
    if inherited(made, "__builtin__") is True:
        instance.members["args"] = List([*given.positional], "tuple")
    if (initialise := inherited(made, "__init__")) is not UNDEFINED:
        python.call(bound(initialise, instance), given)
    return instance
