"""JavaScript's values: errors, prototypes and conversions."""

import math
from collections.abc import Iterator

from auditor.analysis.core import numbers, objects, payload, text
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
    Joined,
    List,
    NotFollowed,
    Record,
    Symbolic,
    Text,
    Value,
    is_bytes,
    join,
    join_with,
)

ERRORS = ("Error", "TypeError", "SyntaxError", "RangeError", "ReferenceError")
_TYPE_NAMES = {"text": "string", "number": "number", "boolean": "boolean"}


def is_nullish(value: Value) -> bool:
    return value is None or value is UNDEFINED


def is_array(value: Value) -> bool:
    return isinstance(value, (List, Symbolic)) and value.kind == "list"


def is_set(value: Value) -> bool:
    return isinstance(value, List) and value.kind == "set"


def is_map(value: Value) -> bool:
    return isinstance(value, Record) and value.kind == "map"


def is_regex(value: Value) -> bool:
    return isinstance(value, Handle) and value.kind == "regex"


def is_plain_encoding(encoding: Value) -> bool:
    """Whether it is left out, or names one in which ordinary text stays as it is."""
    return is_nullish(encoding) or str(encoding).lower() in ("utf8", "utf-8", "ascii", "latin1", "binary")


def is_error(record: Record) -> bool:
    return "stack" in record.members


def int_if_whole(number: float) -> int | float:
    """JavaScript has one type of number, and shows 2.0 as 2."""
    return int(number) if math.isfinite(number) and number.is_integer() else number


def inheriting_from(prototype: Value) -> Record:
    """A new, empty object."""
    return Record(parent=prototype if isinstance(prototype, Record) else None)


def _numbers_first(entry: tuple[Value, Value]) -> float:
    """The order of an object's keys: whole numbers from the smallest, and then the rest as they were added."""
    key, _ = entry
    return int(key) if isinstance(key, str) and key.isdecimal() and len(key) < 10 else math.inf


class JavaScript(Program):
    ANY_ERROR = "Error"

    def __init__(self, run: Run, process: ProcessState) -> None:
        super().__init__(run, process)
        self.argv = List(["node", *process.argv])
        self.exit_code: Value = UNDEFINED  # `process.exitCode`
        self.matched_by: dict[List, str] = {}  # each match with its pattern, for named groups
        self.scans: dict[tuple[Handle, Text], Iterator[Value]] = {}  # where a global regex has got to in a text
        self.frozen: set[List | Record] = set()
        self._error_classes: dict[str, Function] = {}

    def error_class(self, name: str) -> Function:
        """One of `ERRORS`, made when it is first needed."""
        if name in self._error_classes:
            return self._error_classes[name]
        base = None if name == "Error" else self.error_class("Error").members.members["prototype"]
        prototype = inheriting_from(base)
        prototype.members["name"] = name

        def construct(given: Arguments) -> Value:
            error = given.receiver if isinstance(given.receiver, Record) else Record(parent=prototype)
            error.members["message"] = error.members["stack"] = self.as_text(given.get(0, default=""))
            return error

        self._error_classes[name] = Function(construct, members=Record({"prototype": prototype}))
        return self._error_classes[name]

    def error(self, kind: str, message: Text = "") -> Value:
        """`kind` is the name of a class, or one of Node's codes, such as ENOENT."""
        error = self.apply(self.error_class(kind if kind in ERRORS else "Error"), message or "an error")
        if isinstance(error, Record) and kind not in ERRORS:
            error.members["code"] = kind
        return error

    def required_function(self, value: Value) -> Value:
        """The value as a callback. Anything else is a TypeError of the guard's."""
        if not isinstance(value, (Function, External, Symbolic)):
            self.fail("TypeError")
        return value

    def require_changeable(self, whole: Value) -> None:
        """A change to a frozen object is ignored or throws, depending on how it is made."""
        if self.frozen and isinstance(whole, (List, Record)) and whole in self.frozen:
            raise NotFollowed("changes a frozen object")

    def inherited(self, record: Record, key: Value) -> Value:
        """A member of an object or of its prototypes, or UNDEFINED."""
        holder: Record | None = record
        while holder:
            found = objects.look_up(self.run, holder, key)
            if found is not UNDEFINED:
                return found
            holder = holder.parent
        return UNDEFINED

    def own_method(self, record: Record, name: str) -> Function | None:
        """A method that the script has given an object, such as `toString`. The payload is not asked for one."""
        found = self.inherited(Record(record.members, parent=record.parent), name)
        return found if isinstance(found, Function) else None

    def truth(self, value: Value) -> bool:
        if isinstance(value, bool):
            return value
        if isinstance(value, Symbolic):
            if value.kind == "boolean":
                return objects.equal(self.run, value, True)
            if value.kind == "number":
                return numbers.is_nonzero(self.run, value)
            if value.kind == "list":
                return True
        if isinstance(value, TEXT):
            return text.is_filled(self.run, value)
        if isinstance(value, float) and math.isnan(value):
            return False
        return not is_nullish(value) and value != 0

    def as_text(self, value: Value) -> Text:
        """`String(value)`"""
        self.run.spend()
        if isinstance(value, TEXT):
            return value
        if value is None:
            return "null"
        if value is UNDEFINED:
            return "undefined"
        if isinstance(value, bool):
            return "true" if value else "false"
        if isinstance(value, (int, float)):
            return str(value).replace("nan", "NaN")
        return self._object_as_text(value)

    def _object_as_text(self, value: Value) -> Text:
        if is_set(value):
            return "[object Set]"
        if is_map(value):
            return "[object Map]"
        if isinstance(value, List):
            return self.joined(value, ",")
        if is_bytes(value):
            return self.as_text(value.parts[0])
        if isinstance(value, Handle):  # a regex, with its source and its flags
            return join("/", self.as_text(value.parts[0]), "/", self.as_text(value.parts[-1]))
        if not isinstance(value, Record):
            return self.run.unread("prints an object", "text")
        if method := self.own_method(value, "toString"):
            return self.as_text(self.call(method, Arguments([], {}, value)))
        if is_error(value):
            return join(self.as_text(self.inherited(value, "name")), ": ", self.as_text(value.members["message"]))
        return "[object Object]"

    def joined(self, array: List, separator: Text) -> Text:
        """`array.join(separator)`"""
        return join_with(separator, ["" if is_nullish(item) else self.as_text(item) for item in array.items])

    def as_number(self, value: Value) -> numbers.Number:
        """`Number(value)`"""
        if isinstance(value, Symbolic):
            return value
        if isinstance(value, Joined):
            return self.run.derive("a number", value, kind="number")
        if isinstance(value, External):  # a constant of a library
            return self.run.derive(value.name, value, kind="number")
        if isinstance(value, List) or is_bytes(value):
            return self.as_number(self.as_text(value))
        if not isinstance(value, str | int | float | None):
            return math.nan
        try:
            return int_if_whole(float(value or 0))
        except ValueError:
            return math.nan

    def items(self, value: Value) -> Iterator[Value]:
        """What `for ... of` goes through."""
        if isinstance(value, Record) and value.kind == "map":
            return iter([List([key, item]) for key, item in value.members.items()])
        if is_nullish(value) or isinstance(value, (Record, int, float)):
            self.fail("TypeError")
        return objects.items(self.run, value)

    def entries(self, value: Value) -> Iterator[tuple[Value, Value]]:
        """`Object.entries(value)`"""
        if is_nullish(value):
            self.fail("TypeError")
        if is_set(value) or is_map(value):  # what they hold is not among their properties
            return iter([])
        if isinstance(value, Record):
            return iter(sorted(payload.members(self.run, value).items(), key=_numbers_first))
        if isinstance(value, Symbolic):
            keys = self.run.each(self.run.derive("keys", value, kind="list"))
            return ((key, self.run.derive("a member", value, key, kind="any")) for key in keys)
        if isinstance(value, (List, str)):
            return ((str(index), item) for index, item in enumerate(self.items(value)))
        return iter([])

    def type_of(self, value: Value) -> str:
        if value is UNDEFINED:
            return "undefined"
        if isinstance(value, (Function, External)):
            return "function"
        return _TYPE_NAMES.get(objects.kind_of(self.run, value), "object")
