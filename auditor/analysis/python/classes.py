"""Making classes and their instances, with dataclasses, named tuples and enums."""

from functools import partial

from auditor.analysis.core.values import (
    UNDEFINED,
    Arguments,
    External,
    Function,
    List,
    NotFollowed,
    Record,
    Value,
)
from auditor.analysis.python.kinds import (
    ABSTRACT,
    BUILT_IN_ERROR,
    FROZEN,
    PARTLY_MODELLED,
    TYPED_DICT,
    UNDERLYING_VALUE,
    ancestors,
    bound,
    enum_members,
    inherited,
    is_hashable,
    is_marked,
    is_object,
    namespace,
)
from auditor.analysis.python.objects import LibraryFunction, Python, last_name

_ENUM_BASES = frozenset({"Enum", "IntEnum", "StrEnum"})
_MODELLED_BASES = frozenset({"object", "ABC", "Protocol", "Generic", "TypedDict", "NamedTuple"})
_ENUM_MIXINS = frozenset({"str", "int"})
_UNMODELLED_METHODS = frozenset(
    {"__new__", "__getattr__", "__getattribute__", "__setattr__", "__init_subclass__", "__iter__", "_missing_"}
)
_AUTO = External("enum.auto()")


def make_class(python: Python, members: dict[Value, Value], bases: list[Value], *, metaclass: bool = False) -> Record:
    """The class with this body and these bases. One that uses what is not modelled is marked, and has no instances."""
    own_bases = [base for base in bases if isinstance(base, Record)]
    library_bases = {last_name(base).removesuffix("[]") for base in bases if isinstance(base, External)}
    parent = own_bases[0] if own_bases else None
    made = Record(members, "class", parent)
    is_enum = bool(library_bases & _ENUM_BASES)
    if inherited(parent, "__init_subclass__") is not UNDEFINED or (is_enum and "__init__" in members):
        raise NotFollowed("has a class that runs code as it is made")

    allowed = _MODELLED_BASES | _ENUM_BASES | _ENUM_MIXINS if is_enum else _MODELLED_BASES
    has_odd_base = bool(library_bases - allowed) or not all(isinstance(base, (Record, External)) for base in bases)
    extends_an_enum = inherited(parent, "__members__") is not UNDEFINED
    if metaclass or has_odd_base or extends_an_enum or len(own_bases) > 1 or members.keys() & _UNMODELLED_METHODS:
        members[PARTLY_MODELLED] = True
    elif is_enum:
        _make_enum(made, library_bases)
    elif "NamedTuple" in library_bases:
        _require_defaults_last(made)
        members.setdefault("__init__", Function(partial(_initialise_fields, python, made, as_tuple=True)))
        members[FROZEN] = True
    elif "TypedDict" in library_bases:
        members[TYPED_DICT] = True
    return made


def _make_enum(enum: Record, bases: set[str]) -> None:
    """Turn the class's public values into its members, and give it `__members__` and `__str__`."""
    by_name = Record()
    by_value: dict[Value, Record] = {}
    last_number = 0
    for name, value in list(enum.members.items()):
        if str(name).startswith("_") or isinstance(value, Function):
            continue
        if value == _AUTO:
            value = str(name).lower() if "StrEnum" in bases else last_number + 1
        if isinstance(value, int):
            last_number = value
        member = Record({"name": name, "value": value}, "instance", enum)
        if bases != {"Enum"}:  # it is also an `int` or a `str`
            member.members[UNDERLYING_VALUE] = value
        enum.members[name] = by_name.members[name] = by_value.setdefault(value, member)  # a repeat is an alias
    enum.members["__members__"] = by_name

    def as_text(given: Arguments) -> Value:
        member = given.get(0)
        assert isinstance(member, Record)
        if "IntEnum" in bases or "StrEnum" in bases:
            return member.members["value"]
        return f"{enum.members['__name__']}.{member.members['name']}"

    enum.members.setdefault("__str__", Function(as_text))


def _field_names(record: Record) -> list[str]:
    """The annotated names of a class and its bases, those of the bases first."""
    names: list[str] = []
    for holder in reversed(list(ancestors(record))):
        annotated = holder.members.get("__annotations__")
        if isinstance(annotated, List):
            names += map(str, annotated.items)
    return list(dict.fromkeys(names))


def _require_defaults_last(made: Record) -> None:
    """Python refuses a field without a default after one that has a plain default, unless they are keyword-only."""
    has_seen_default = False
    for name in _field_names(made):
        default = inherited(made, name)
        if default is UNDEFINED and has_seen_default:
            raise NotFollowed("has a field without a default after one with a default")
        is_field_call = isinstance(default, Record) and default.kind == "module"
        options = default.members if isinstance(default, Record) and is_field_call else {"default": default}
        if options.get("default", options.get("default_factory", UNDEFINED)) is not UNDEFINED:
            has_seen_default = True


def _dataclass(python: Python, given: Arguments) -> Value:
    """The decorator `dataclass`, which adds `__init__` and `__eq__`. Of its options, only `frozen` is modelled."""
    made = given.get(0)
    if not isinstance(made, Record):  # it was given options, and the class comes next
        return Function(lambda later: _dataclass(python, Arguments(later.positional, given.named)))
    if not given.named.get("kw_only"):
        _require_defaults_last(made)
    made.members[FROZEN] = python.truth(given.named.get("frozen"))
    for name in _field_names(made):
        default = made.members.get(name)
        if not is_hashable(default):
            python.fail("ValueError")  # a mutable default
    made.members.setdefault("__init__", Function(partial(_initialise_fields, python, made, as_tuple=False)))
    made.members.setdefault("__eq__", Function(partial(_equal_fields, python, made)))
    return made


def _initialise_fields(python: Python, made: Record, given: Arguments, *, as_tuple: bool) -> Value:
    """The `__init__` of a dataclass or a named tuple."""
    instance, *positional = given.positional
    assert isinstance(instance, Record)
    names = _field_names(made)
    if given.named.keys() - names or len(positional) > len(names):
        python.fail("TypeError")
    arguments = Arguments(positional, given.named)
    for index, name in enumerate(names):
        value = arguments.get(index, name)
        if value is UNDEFINED:
            value = _default_of(python, made, name)
        if value is UNDEFINED:
            python.fail("TypeError")
        instance.members[name] = value
    if as_tuple:
        instance.members[UNDERLYING_VALUE] = List([instance.members[name] for name in names], "tuple")
    post_init = python.special_method(instance, "__post_init__")
    if post_init is not UNDEFINED:
        python.apply(post_init)
    return None


def _default_of(python: Python, made: Record, name: str) -> Value:
    """The default of a field, written plainly or with `field(...)`. UNDEFINED where it has none."""
    default = inherited(made, name)
    if not isinstance(default, Record) or default.kind != "module":
        return default
    options = default.members  # of `field(...)`
    if factory := options.get("default_factory"):
        return python.apply(factory)
    if "default" in options:
        return options["default"]
    return None if options.get("init") is False else UNDEFINED


def _equal_fields(python: Python, made: Record, given: Arguments) -> Value:
    """The `__eq__` of a dataclass."""
    left, right = given.positional
    if not (isinstance(left, Record) and isinstance(right, Record) and left.parent is right.parent):
        return False
    return all(python.equal(left.members[name], right.members[name]) for name in _field_names(made))


def _as_dict(value: Value) -> Value:
    """`dataclasses.asdict(value)`, which also converts the dataclasses inside it."""
    if isinstance(value, List):
        return List([_as_dict(item) for item in value.items], value.kind)
    if is_object(value) and (names := _field_names(value)):
        return Record({name: _as_dict(value.members[name]) for name in names})
    return value


def _named_tuple(python: Python, given: Arguments) -> Value:
    """`collections.namedtuple(name, fields)`."""
    if given.named:
        raise NotFollowed("makes a named tuple in a way that is not followed")
    fields = given.get(1)
    if isinstance(fields, str):
        fields = List([*fields.replace(",", " ").split()])
    return make_class(python, {"__name__": given.get(0), "__annotations__": fields}, [External("NamedTuple")])


def _is_abstract(made: Record) -> bool:
    members: dict[Value, Value] = {}
    for holder in ancestors(made):
        members = holder.members | members
    return any(isinstance(member, Function) and ABSTRACT in member.members.members for member in members.values())


def instantiate(python: Python, made: Record, given: Arguments) -> Value:
    """Call a class. That gives a new instance, except for a `TypedDict` and an enum."""
    if is_marked(made, PARTLY_MODELLED):
        raise NotFollowed(f"uses the class {made.members['__name__']}, which is not followed")
    if is_marked(made, TYPED_DICT):
        return python.call(External("dict"), given)
    if by_name := enum_members(made):
        for member in by_name.members.values():
            if isinstance(member, Record) and python.equal(member.members["value"], given.get(0)):
                return member
        python.fail("ValueError", unintended=False)
    if _is_abstract(made):
        raise NotFollowed(f"makes an instance of {made.members['__name__']}, which has an abstract method")
    instance = Record({}, "instance", made)
    if is_marked(made, BUILT_IN_ERROR):
        instance.members["args"] = List([*given.positional], "tuple")
    if (initialiser := inherited(made, "__init__")) is not UNDEFINED:
        if python.call(bound(initialiser, instance), given) is not None:
            python.fail("TypeError")
    elif given.positional or given.named:
        python.fail("TypeError")
    return instance


FUNCTIONS: dict[str, LibraryFunction] = {
    "collections.namedtuple": _named_tuple,
    "dataclasses.asdict": lambda python, given: _as_dict(given.get(0)),
    "dataclasses.dataclass": _dataclass,
    "dataclasses.field": lambda python, given: namespace(given.named),
    "enum.auto": lambda python, _: _AUTO,
}
