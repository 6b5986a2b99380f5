"""Python's object model: classes, attributes, truth, text and iteration."""

import builtins
from collections.abc import Iterator

from auditor.analysis.core import numbers, objects, payload, text
from auditor.analysis.core.json_text import dumps
from auditor.analysis.core.process import Process
from auditor.analysis.core.program import Program
from auditor.analysis.core.run import Run
from auditor.analysis.core.values import (
    TEXT,
    UNDEFINED,
    Arguments,
    External,
    Function,
    Handle,
    Joined,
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

LIBRARY_ERRORS = {
    "json.JSONDecodeError": "ValueError",
    "re.error": "Exception",
    "subprocess.SubprocessError": "Exception",
    "subprocess.CalledProcessError": "subprocess.SubprocessError",
    "subprocess.TimeoutExpired": "subprocess.SubprocessError",
}
_TYPE_NAMES = {"none": "NoneType", "boolean": "bool", "text": "str", "record": "dict", "number": "int"}


def ancestors(record: Record | None) -> Iterator[Record]:
    while record:
        yield record
        record = record.parent


def inherited(record: Record | None, name: str) -> Value:
    return next((holder.members[name] for holder in ancestors(record) if name in holder.members), UNDEFINED)


def bound(member: Value, receiver: Record) -> Value:
    """A class's member as it is seen through the class or an instance."""
    if not isinstance(member, Function) or member.kind == "static":
        return member
    on_class = receiver.kind == "class"
    if on_class and member.kind != "class":
        return member
    first = receiver.parent if member.kind == "class" and not on_class else receiver
    if member.kind == "property":
        return member.call(Arguments([first], {}))
    return Function(lambda given: member.call(Arguments([first, *given.positional], given.named)), "static")


def is_str(value: Value) -> bool:
    """Only where that is certain. What a library makes of unknown bytes is unknown text to us."""
    if isinstance(value, Symbolic):
        return value.kind == "text" and bool(value.field or value.encodes)
    return isinstance(value, str) or (isinstance(value, Joined) and any(map(is_str, value.parts)))


def mixes_bytes(*values: Value) -> bool:
    return any(map(is_bytes, values)) and any(map(is_str, values))


def in_bytes(result: Value) -> Value:
    """What an operation on text gave, as the same operation gives it on bytes."""
    if isinstance(result, List):
        return List([*map(in_bytes, result.items)], result.kind)
    if isinstance(result, Handle) and result.kind == "match":
        return Handle("match", (result.parts[0], *map(in_bytes, result.parts[1:])))
    return as_bytes(result) if isinstance(result, TEXT) and objects.is_text(result) else result


def is_binary(handle: Handle) -> bool:
    return handle.parts[1:] == ("bytes",)


class Python(Program):
    ANY_ERROR = "Exception"

    def __init__(self, run: Run, process: Process) -> None:
        super().__init__(run, process)
        self.buffered: list[tuple[SourceLine, Text]] = []  # standard output is a pipe, so Python holds it back
        self.search_path = List([])
        self.moments: list[Value] = []  # unknown, but known to be `datetime` objects, which JSON cannot hold
        self.at_exit: list[Value] = []
        self.argv = List([*process.argv])
        self._read_files: list[Handle] = []
        self._errors: dict[str, Record] = {}

    def write(self, target: Value, written: Text) -> None:
        descriptor = target.parts[0] if isinstance(target, Handle) and target.kind == "stream" else None
        if descriptor == 1:
            self.buffered.append((self.run.site, written))
            self.run.loops.changes += 1
        elif descriptor == 2:
            self.run.write(self.process.stderr, written)
        elif not isinstance(target, Symbolic) and not (isinstance(target, Handle) and target.kind == "file"):
            raise NotFollowed("writes to something that is not followed")

    def flush(self) -> None:
        site = self.run.site
        for printed_at, written in self.buffered:
            self.run.site = printed_at
            self.run.write(self.process.stdout, written)
        self.run.site, self.buffered = site, []

    def error_class(self, name: str) -> Record | None:
        native = vars(builtins).get(name)
        if isinstance(native, type) and issubclass(native, BaseException):
            name, base = native.__name__, native.__mro__[1].__name__
        elif not (base := LIBRARY_ERRORS.get(name, "")):
            return None
        if name not in self._errors:
            self._errors[name] = Record({"__name__": name, "__builtin__": True}, "class", self.error_class(base))
        if name == "BaseException":
            self._errors[name].members["__init__"] = Function(_store_arguments)
        return self._errors[name]

    def error(self, kind: str, message: Text = "") -> Value:
        return Record({"args": List([message or "an error"], "tuple")}, "instance", self.error_class(kind))

    def special(self, value: Value, name: str) -> Value:
        """A method such as `__str__` that the project defines for this value, or UNDEFINED."""
        is_instance = isinstance(value, Record) and value.kind == "instance"
        return bound(inherited(value.parent, name), value) if isinstance(value, Record) and is_instance else UNDEFINED

    def plain(self, value: Value) -> Value:
        """A member of an `IntEnum` or `StrEnum`, or a named tuple, as the value that it also is. Bytes, as text."""
        if is_bytes(value):
            return value.parts[0]
        is_instance = isinstance(value, Record) and value.kind == "instance"
        return value.members.get("__value__", value) if isinstance(value, Record) and is_instance else value

    def refuse_mixed(self, *values: Value) -> None:
        if mixes_bytes(*values):
            self.fail("TypeError")

    def truth(self, value: Value) -> bool:
        if value is None or isinstance(value, bool):
            return bool(value)
        value = self.plain(value)
        if isinstance(value, Symbolic) and value.kind in ("boolean", "number"):
            return (
                objects.equal(self.run, value, True) if value.kind == "boolean" else numbers.is_nonzero(self.run, value)
            )
        if isinstance(value, TEXT):
            return text.is_filled(self.run, value)
        if isinstance(value, List):
            return bool(value.items)
        if isinstance(value, Record) and value.kind == "dict":
            return bool(value.members) or value.sent is not None
        method = next(
            (found for name in ("__bool__", "__len__") if (found := self.special(value, name)) is not UNDEFINED), None
        )
        return self.truth(self.apply(method)) if method else bool(value)

    def as_text(self, value: Value, *, quoting: bool = False) -> Text:
        """`str`, or `repr` with `quoting`."""
        self.run.spend()
        if isinstance(value, Symbolic) and (value.kind == "number" or value in self.moments):
            return self.run.derive("str", value, filled=True)
        if isinstance(value, TEXT):
            return repr(value) if quoting and isinstance(value, str) else join("'", value, "'") if quoting else value
        if isinstance(value, int | float | None):
            return str(value)
        if isinstance(value, Handle) and value.kind in ("path", "bytes"):
            return self.as_text(value.parts[0])
        if isinstance(value, List):
            ends = {"list": "[]", "tuple": "()", "set": "{}"}[value.kind]
            return join(ends[0], join_with(", ", [self.as_text(item, quoting=True) for item in value.items]), ends[1])
        if isinstance(value, Record) and value.kind == "dict":
            if value.sent is not None and self.run.setting.payload_text is None:
                return self.run.derive("str", dumps(self.run, value), filled=True)
            pairs = [
                join(self.as_text(key, quoting=True), ": ", self.as_text(item, quoting=True))
                for key, item in payload.members(self.run, value).items()
            ]
            return join("{", join_with(", ", pairs), "}")
        if (method := self.special(value, "__str__")) is not UNDEFINED:
            return self.as_text(self.apply(method))
        if isinstance(value, Record) and isinstance(given := value.members.get("args"), List):
            return self.as_text(given.items[0] if len(given.items) == 1 else given) if given.items else ""
        return self.run.unread("prints an object", "text")

    def items(self, value: Value) -> Iterator[Value]:
        value = self.plain(value)
        if isinstance(value, Record) and value.kind == "dict":
            return iter(list(payload.members(self.run, value)))
        if isinstance(value, Record) and isinstance(listed := value.members.get("__members__"), Record):
            return iter(listed.members.values())
        if isinstance(value, Handle) and value.kind in ("stream", "file"):
            return self.items(self.lines(value))
        if isinstance(value, int | float | None):
            self.fail("TypeError")
        return objects.items(self.run, value)

    def read(self, handle: Handle) -> Text:
        if handle.kind == "stream":
            return self.run.read_all(self.process.stdin)
        if any(handle is earlier for earlier in self._read_files):
            return ""
        self._read_files.append(handle)
        return self.as_text(handle.parts[0])

    def lines(self, handle: Handle) -> Value:
        content = self.read(handle)
        if isinstance(content, str):
            lines: list[Text] = [*content.splitlines(keepends=True)]
        elif getattr(text.strip(content), "encodes", None):
            lines = [content]
        else:
            return text.split(self.run, content, "\n")
        return List([as_bytes(line) if is_binary(handle) else line for line in lines])

    def type_of(self, value: Value) -> Value:
        if isinstance(value, Record) and value.kind == "instance":
            return value.parent
        if isinstance(value, List | float):
            return External(value.kind if isinstance(value, List) else "float")
        if isinstance(value, Handle) and value.kind == "path":
            return External("pathlib.Path")
        if is_bytes(value):
            return External("bytes")
        kind = objects.kind_of(self.run, value)
        return External(_TYPE_NAMES.get(kind, kind))

    def is_instance(self, value: Value, wanted: Value) -> bool:
        if isinstance(wanted, List):
            return any(self.is_instance(value, option) for option in wanted.items)
        if isinstance(wanted, Record):
            return isinstance(value, Record) and wanted in ancestors(value.parent)
        if wanted is None or not isinstance(wanted, External):
            return value is None if wanted is None else self.truth(self.run.derive("isinstance", value, wanted))
        name = wanted.name.rpartition(".")[2]
        kinds = {"Mapping": "dict", "Sequence": "list str tuple", "int": "int bool", "PurePath": "Path"}
        if name not in (*kinds, *_TYPE_NAMES.values(), "list", "tuple", "set", "frozenset", "float", "bytes", "Path"):
            return self.truth(self.run.unread(f"tests for the type {name}"))
        actual = self.type_of(value if is_bytes(value) else self.plain(value))
        return isinstance(actual, External) and actual.name.rpartition(".")[2] in kinds.get(name, name).split()

    def equal(self, left: Value, right: Value) -> bool:
        if (method := self.special(left, "__eq__")) is not UNDEFINED:
            return self.truth(self.apply(method, right))
        return not mixes_bytes(left, right) and objects.equal(self.run, self.plain(left), self.plain(right))

    def contains(self, container: Value, item: Value) -> bool:
        self.refuse_mixed(container, item)
        if is_str(container) and isinstance(item, List):
            self.fail("TypeError")
        container = self.plain(container)
        if isinstance(container, Record) and container.kind == "dict":
            return objects.look_up(self.run, container, item) is not UNDEFINED
        if container == External("os.environ"):
            return self.variable(item) is not None
        if isinstance(container, Symbolic):
            return objects.contains(self.run, container, self.plain(item))
        if isinstance(container, TEXT):
            part = self.plain(item)
            return (
                text.test(self.run, "contains", container, part) if isinstance(part, TEXT) else self.fail("TypeError")
            )
        if isinstance(item, str) and isinstance(container, List) and {*map(type, container.items)} == {str}:
            self.run.spend(len(container.items) // 100)
            text.note_look_up(self.run, item, container.items)
            return item in container.items
        if isinstance(container, Handle) and container.kind == "path":
            self.fail("TypeError")
        if isinstance(container, List | Lazy | int | float | None):
            return any(self.equal(member, item) for member in self.items(container))
        raise NotFollowed("looks into an object that is not followed")


def _store_arguments(given: Arguments) -> Value:
    instance, *values = given.positional
    if isinstance(instance, Record):
        instance.members["args"] = List(values, "tuple")
    return None
