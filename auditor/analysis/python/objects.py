"""Python's object model: truth, text, iteration, types and equality, and a process's streams."""

import builtins
from abc import abstractmethod
from collections.abc import Callable, Iterator

from auditor.analysis.core import numbers, objects, payload, text
from auditor.analysis.core.json_text import dumps
from auditor.analysis.core.process import ProcessState
from auditor.analysis.core.program import Program
from auditor.analysis.core.run import Run
from auditor.analysis.core.values import (
    TEXT,
    UNDEFINED,
    Arguments,
    External,
    Function,
    Handle,
    Lazy,
    List,
    NotFollowed,
    Record,
    SourceLine,
    Symbolic,
    Text,
    Value,
    as_bytes,
    is_bytes,
    join,
    join_with,
)
from auditor.analysis.python.kinds import (
    BUILT_IN_ERROR,
    ENVIRON,
    UNDERLYING_VALUE,
    DictView,
    ancestors,
    bound,
    enum_members,
    inherited,
    is_binary,
    is_dict,
    is_handle,
    is_hashable,
    is_object,
    is_set,
    is_str,
    mixes_bytes,
)

STDIN, STDOUT, STDERR = 0, 1, 2

# The exceptions of the standard library that are modelled, each with its base.
_LIBRARY_ERRORS = {
    "json.JSONDecodeError": "ValueError",
    "re.error": "Exception",
    "subprocess.SubprocessError": "Exception",
    "subprocess.CalledProcessError": "subprocess.SubprocessError",
    "subprocess.TimeoutExpired": "subprocess.SubprocessError",
}
_TYPE_NAMES = {"none": "NoneType", "boolean": "bool", "text": "str", "record": "dict", "number": "int"}
_SIMPLE_TYPES = ("NoneType", "bool", "str", "dict", "list", "tuple", "set", "frozenset", "float", "bytes", "Path")
# The types that `isinstance` can be asked about, each with the types whose values are instances of it.
_SUBTYPES = {
    **{name: (name,) for name in _SIMPLE_TYPES},
    "int": ("int", "bool"),
    "Mapping": ("dict",),
    "Sequence": ("list", "str", "tuple"),
    "PurePath": ("Path",),
}
_BRACKETS = {"list": ("[", "]"), "tuple": ("(", ")"), "set": ("{", "}")}


class Python(Program):
    """One Python process, and what the language does with any value."""

    ANY_ERROR = "Exception"

    def __init__(self, run: Run, process: ProcessState) -> None:
        super().__init__(run, process)
        self.buffered: list[tuple[SourceLine, Text]] = []  # standard output is a pipe, so Python holds it back
        self.search_path = List([])
        self.datetimes: list[Value] = []  # symbolic, but known to be `datetime` objects, which JSON cannot hold
        self.at_exit: list[Value] = []
        self.argv = List([*process.argv])
        self.closed_files: list[Value] = []
        self.read_only_files: list[Value] = []
        self._files_read: list[Handle] = []
        self._error_classes: dict[str, Record] = {}

    @abstractmethod
    def call_method(self, owner: Value, name: str, given: Arguments) -> Value: ...

    def write(self, target: Value, written: Text) -> None:
        """Write to a stream. What goes to a file, or to a symbolic object, is dropped."""
        descriptor = target.parts[0] if is_handle(target, "stream") else None
        if descriptor == STDOUT:
            self.buffered.append((self.run.site, written))
            self.run.loops.changes += 1
        elif descriptor == STDERR:
            self.run.write(self.process.stderr, written)
        elif is_handle(target, "file"):
            self._require_open(target)
            if any(target is file for file in self.read_only_files):
                self.fail("OSError")
        elif not isinstance(target, Symbolic):
            raise NotFollowed("writes to something that is not followed")

    def _require_open(self, file: Handle) -> None:
        if any(file is closed for closed in self.closed_files):
            self.fail("ValueError")

    def flush(self) -> None:
        """Write out the buffered output, each piece as coming from the line that printed it."""
        site = self.run.site
        for printed_at, written in self.buffered:
            self.run.site = printed_at
            self.run.write(self.process.stdout, written)
        self.run.site = site
        self.buffered = []

    def read(self, file: Handle) -> Text:
        """All that is left in standard input or in an open file."""
        if file.kind == "stream":
            return self.run.read_all(self.process.stdin)
        self._require_open(file)
        if any(file is earlier for earlier in self._files_read):
            return ""
        self._files_read.append(file)
        return self.as_text(file.parts[0])

    def lines(self, file: Handle) -> Value:
        """`file.readlines()`."""
        content = self.read(file)
        stripped = text.strip(content)
        if isinstance(content, str):
            lines: list[Text] = [*content.splitlines(keepends=True)]
        elif isinstance(stripped, Symbolic) and stripped.encodes:  # the payload, which is sent on one line
            lines = [content]
        else:
            return text.split(self.run, content, "\n")
        return List([as_bytes(line) if is_binary(file) else line for line in lines])

    def error_class(self, name: str) -> Record | None:
        """The class of a built-in or a library exception, made at first use. None for any other name."""
        native = vars(builtins).get(name)
        if isinstance(native, type) and issubclass(native, BaseException):
            name = native.__name__  # IOError is OSError
            base = native.__bases__[0].__name__
        elif name in _LIBRARY_ERRORS:
            base = _LIBRARY_ERRORS[name]
        else:
            return None
        if name not in self._error_classes:
            made = Record({"__name__": name, BUILT_IN_ERROR: True}, "class", self.error_class(base))
            if name == "BaseException":
                made.members["__init__"] = Function(_store_arguments)
            self._error_classes[name] = made
        return self._error_classes[name]

    def error(self, kind: str, message: Text = "") -> Value:
        return Record({"args": List([message or "an error"], "tuple")}, "instance", self.error_class(kind))

    def special_method(self, value: Value, name: str) -> Value:
        """A method such as `__str__` that the project defines for this value, or UNDEFINED."""
        return bound(inherited(value.parent, name), value) if is_object(value) else UNDEFINED

    def plain(self, value: Value) -> Value:
        """A member of an `IntEnum` or `StrEnum`, or a named tuple, as the value that it also is. Bytes, as text."""
        if is_bytes(value):
            return value.parts[0]
        return value.members.get(UNDERLYING_VALUE, value) if is_object(value) else value

    def required_text(self, value: Value) -> Text:
        """The value as text or bytes. Anything else is a TypeError of the guard's."""
        value = self.plain(value)
        if not isinstance(value, TEXT):
            self.fail("TypeError")
        return value

    def require_hashable(self, key: Value) -> None:
        """Raise the guard's TypeError for a list, a set or a dict that is used as a key."""
        if not isinstance(key, str) and not is_hashable(key):
            self.fail("TypeError")

    def refuse_mixed(self, *values: Value) -> None:
        """Raise the guard's TypeError where `bytes` and `str` meet."""
        if mixes_bytes(*values):
            self.fail("TypeError")

    def truth(self, value: Value) -> bool:
        """`bool(value)`. For a symbolic value, that is a decision of this path."""
        if value is None or isinstance(value, bool):
            return bool(value)
        value = self.plain(value)
        if isinstance(value, Symbolic) and value.kind == "boolean":
            return objects.equal(self.run, value, True)
        if isinstance(value, Symbolic) and value.kind == "number":
            return numbers.is_nonzero(self.run, value)
        if isinstance(value, TEXT):
            return text.is_filled(self.run, value)
        if isinstance(value, List):
            return bool(value.items)
        if is_dict(value):
            return bool(value.members) or value.sent is not None
        for name in ("__bool__", "__len__"):
            if (method := self.special_method(value, name)) is not UNDEFINED:
                return self.truth(self.apply(method))
        return bool(value)

    def as_text(self, value: Value, *, quoting: bool = False) -> Text:
        """`str(value)`, or `repr(value)` with `quoting`."""
        self.run.spend()
        if isinstance(value, Symbolic) and (value.kind == "number" or value in self.datetimes):
            return self.run.derive("str", value, filled=True)
        if isinstance(value, TEXT):
            return _quoted(value) if quoting else value
        if isinstance(value, int | float | None):
            return str(value)
        if is_handle(value, "path"):
            return self.as_text(value.parts[0])
        if is_bytes(value):
            return join("b", _quoted(self.as_text(value.parts[0])))
        if isinstance(value, List):
            if value.kind == "set" and not value.items:
                return "set()"
            opening, closing = _BRACKETS[value.kind]
            if value.kind == "tuple" and len(value.items) == 1:
                closing = ",)"
            return join(opening, join_with(", ", [self.as_text(item, quoting=True) for item in value.items]), closing)
        return self._dict_as_text(value) if is_dict(value) else self._object_as_text(value)

    def _dict_as_text(self, value: Record) -> Text:
        if value.sent is not None and self.run.setting.payload_text is None:  # a part of a payload that is symbolic
            return self.run.derive("str", dumps(self.run, value), filled=True)
        pairs = [
            join(self.as_text(key, quoting=True), ": ", self.as_text(item, quoting=True))
            for key, item in payload.members(self.run, value).items()
        ]
        return join("{", join_with(", ", pairs), "}")

    def _object_as_text(self, value: Value) -> Text:
        """What the object's `__str__` gives, or an exception's message. For anything else the text is not known."""
        if (method := self.special_method(value, "__str__")) is not UNDEFINED:
            return self.as_text(self.apply(method))
        arguments = value.members.get("args") if isinstance(value, Record) else None
        match arguments:
            case List(items=[]):
                return ""
            case List(items=[message]):
                return self.as_text(message, quoting=self.is_instance(value, self.error_class("KeyError")))
            case List():
                return self.as_text(arguments)
        return self.run.unread("prints an object", "text")

    def items(self, value: Value) -> Iterator[Value]:
        """`iter(value)`."""
        value = self.plain(value)
        if is_dict(value):
            return self._keys(value)
        if members := enum_members(value):
            return iter(members.members.values())
        if is_handle(value, "stream", "file"):
            return self.items(self.lines(value))
        if isinstance(value, int | float | None):
            self.fail("TypeError")
        return objects.items(self.run, value)

    def _keys(self, table: Record) -> Iterator[Value]:
        """The keys of a dict, which must keep its size while they are gone through."""
        members = payload.members(self.run, table)
        size = len(members)
        for key in list(members):
            yield key
            if len(members) != size:
                self.fail("RuntimeError")

    def all_items(self, value: Value) -> list[Value]:
        """`list(value)`, within the limit on a list's length."""
        return objects.gathered(self.run, self.items(value)).items

    def type_of(self, value: Value) -> Value:
        """`type(value)`: a class of the project, or the name of a built-in type."""
        if is_object(value):
            return value.parent
        if isinstance(value, List):
            return External(value.kind)
        if isinstance(value, float):
            return External("float")
        if is_handle(value, "path"):
            return External("pathlib.Path")
        if is_bytes(value):
            return External("bytes")
        kind = objects.kind_of(self.run, value)
        return External(_TYPE_NAMES.get(kind, kind))

    def is_instance(self, value: Value, wanted: Value) -> bool:
        """`isinstance(value, wanted)`."""
        if isinstance(wanted, List):
            return any(self.is_instance(value, option) for option in wanted.items)
        if isinstance(wanted, Record):
            return isinstance(value, Record) and wanted in ancestors(value.parent)
        if wanted is None:  # as in `str | None`
            return value is None
        if isinstance(wanted, (str, int, float)):
            self.fail("TypeError")
        if not isinstance(wanted, External):
            return self.truth(self.run.derive("isinstance", value, wanted))
        name = last_name(wanted)
        if name.endswith("[]"):
            raise NotFollowed("tests for a generic type")
        if name not in _SUBTYPES:
            return self.truth(self.run.unread(f"tests for the type {name}"))
        actual = self.type_of(value if is_bytes(value) else self.plain(value))
        return isinstance(actual, External) and last_name(actual) in _SUBTYPES[name]

    def equal(self, left: Value, right: Value) -> bool:
        """`left == right`."""
        if (method := self.special_method(left, "__eq__")) is not UNDEFINED:
            return self.truth(self.apply(method, right))
        if isinstance(left, List) and isinstance(right, List) and _are_unlike(left, right):
            return False
        return not mixes_bytes(left, right) and objects.equal(self.run, self.plain(left), self.plain(right))

    def contains(self, container: Value, item: Value) -> bool:
        """`item in container`."""
        self.refuse_mixed(container, item)
        if is_handle(container, "path") or (is_str(container) and isinstance(item, List)):
            self.fail("TypeError")
        container = self.plain(container)
        if is_dict(container) or is_set(container):
            self.require_hashable(item)
        if is_dict(container):
            return objects.look_up(self.run, container, item) is not UNDEFINED
        if container == ENVIRON:
            return self.variable(item) is not None
        if isinstance(container, Symbolic):
            return objects.contains(self.run, container, self.plain(item))
        if isinstance(container, TEXT):
            return text.test(self.run, "contains", container, self.required_text(item))
        if isinstance(item, str) and isinstance(container, List) and {*map(type, container.items)} == {str}:
            # A long list of names is common, and needs no comparison item by item.
            self.run.spend(len(container.items) // 100)
            text.note_look_up(self.run, item, container.items)
            return item in container.items
        if isinstance(container, List | Lazy | int | float | None):
            return any(self.equal(member, item) for member in self.items(container))
        raise NotFollowed("looks into an object that is not followed")


LibraryFunction = Callable[[Python, Arguments], Value]  # our model of a built-in or of a function of the library


def last_name(external: External) -> str:
    """`Path`, for `pathlib.Path`."""
    return external.name.rpartition(".")[2]


def _are_unlike(left: List, right: List) -> bool:
    """Whether their types alone make them unequal. The keys of a dict can equal a set."""
    return left.kind != right.kind and not isinstance(left, DictView) and not isinstance(right, DictView)


def _quoted(value: Text) -> Text:
    return repr(value) if isinstance(value, str) else join("'", value, "'")


def _store_arguments(given: Arguments) -> Value:
    """`BaseException.__init__`."""
    if given.named:
        raise NotFollowed("gives an exception arguments by name")
    instance, *values = given.positional
    if isinstance(instance, Record):
        instance.members["args"] = List(values, "tuple")
    return None
