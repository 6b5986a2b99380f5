"""JavaScript's values: prototypes, conversions and operators."""

import math
from collections.abc import Iterator

from auditor.analysis.core import numbers, objects, payload, text
from auditor.analysis.core.process import Process
from auditor.analysis.core.program import Program
from auditor.analysis.core.run import Run
from auditor.analysis.core.values import (
    PARTLY_KNOWN,
    TEXT,
    UNDEFINED,
    Arguments,
    External,
    Function,
    Handle,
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


class JavaScript(Program):
    ANY_ERROR = "Error"

    def __init__(self, run: Run, process: Process) -> None:
        super().__init__(run, process)
        self.argv = List(["node", *process.argv])
        self.exit_code: Value = UNDEFINED
        self.matched_by: dict[List, str] = {}  # each match with its pattern, for named groups
        self.scans: dict[tuple[Handle, Text], Iterator[Value]] = {}  # where `exec` has got to
        self._errors: dict[str, Function] = {}

    def error_class(self, name: str) -> Function:
        def construct(given: Arguments) -> Value:
            made = given.receiver if isinstance(given.receiver, Record) else Record(parent=prototype)
            made.members["message"] = made.members["stack"] = self.as_text(given.get(0, "", ""))
            return made

        if name not in self._errors:
            base = None if name == "Error" else self.error_class("Error").members.members["prototype"]
            prototype = Record({"name": name}, parent=base if isinstance(base, Record) else None)
            self._errors[name] = Function(construct, members=Record({"prototype": prototype}))
        return self._errors[name]

    def error(self, kind: str, message: Text = "") -> Value:
        made = self.apply(self.error_class(kind if kind in ERRORS else "Error"), message or "an error")
        if isinstance(made, Record) and kind not in ERRORS:
            made.members["code"] = kind
        return made

    def inherited(self, record: Record, key: Value) -> Value:
        holder: Record | None = record
        while holder:
            if (found := objects.look_up(self.run, holder, key)) is not UNDEFINED:
                return found
            holder = holder.parent
        return UNDEFINED

    def truth(self, value: Value) -> bool:
        if isinstance(value, bool):
            return value
        if isinstance(value, Symbolic) and value.kind != "text":
            if value.kind == "boolean":
                return objects.equal(self.run, value, True)
            return value.kind == "list" or (numbers.is_nonzero if value.kind == "number" else text.is_filled)(
                self.run, value
            )
        if isinstance(value, TEXT):
            return text.is_filled(self.run, value)
        return value == value and bool(value) if isinstance(value, int | float) else not is_nullish(value)

    def as_text(self, value: Value) -> Text:
        self.run.spend()
        if isinstance(value, TEXT):
            return value
        if isinstance(value, bool) or is_nullish(value):
            return "null" if value is None else "undefined" if value is UNDEFINED else str(value).lower()
        if isinstance(value, int | float):
            return str(value).replace("nan", "NaN")
        if isinstance(value, List):
            return join_with(",", ["" if is_nullish(item) else self.as_text(item) for item in value.items])
        if is_bytes(value):
            return self.as_text(value.parts[0])
        if isinstance(value, Handle):
            return join("/", self.as_text(value.parts[0]), "/", self.as_text(value.parts[-1]))
        if not isinstance(value, Record):
            return self.run.unread("prints an object", "text")
        if isinstance(method := self.inherited(Record(value.members, parent=value.parent), "toString"), Function):
            return self.as_text(self.call(method, Arguments([], {}, value)))
        return (
            join("Error: ", self.as_text(value.members["message"])) if "stack" in value.members else "[object Object]"
        )

    def as_number(self, value: Value) -> numbers.Number:
        if isinstance(value, PARTLY_KNOWN):
            return value if isinstance(value, Symbolic) else self.run.derive("a number", value, kind="number")
        if isinstance(value, External):  # a constant of a library
            return self.run.derive(value.name, value, kind="number")
        try:
            return whole(float(value or 0)) if isinstance(value, str | int | float | None) else math.nan
        except ValueError:
            return math.nan

    def items(self, value: Value) -> Iterator[Value]:
        if isinstance(value, Record) and value.kind == "map":
            return iter([List([key, item]) for key, item in value.members.items()])
        if is_nullish(value) or isinstance(value, Record | int | float):
            self.fail("TypeError")
        return objects.items(self.run, value)

    def entries(self, value: Value) -> Iterator[tuple[Value, Value]]:
        if isinstance(value, Record):
            return iter(list(payload.members(self.run, value).items()))
        if isinstance(value, Symbolic):
            keys = self.run.each(self.run.derive("keys", value, kind="list"))
            return ((key, self.run.derive("a member", value, key, kind="any")) for key in keys)
        if is_nullish(value):
            self.fail("TypeError")
        return (
            (str(index), item) for index, item in enumerate(self.items(value) if isinstance(value, List | str) else ())
        )

    def type_of(self, value: Value) -> str:
        if value is UNDEFINED or isinstance(value, Function | External):
            return "undefined" if value is UNDEFINED else "function"
        return _TYPE_NAMES.get(objects.kind_of(self.run, value), "object")

    def same(self, left: Value, right: Value) -> bool:
        """`===`"""
        if isinstance(left, PARTLY_KNOWN) or isinstance(right, PARTLY_KNOWN):
            return objects.equal(self.run, left, right)
        if isinstance(left, str) and isinstance(right, str):
            return text.test(self.run, "equals", left, right)
        return left == right and isinstance(left, bool) == isinstance(right, bool)

    def binary(self, sign: str, left: Value, right: Value) -> Value:
        if sign in ("===", "!=="):
            return self.same(left, right) == (sign == "===")
        if sign in ("==", "!="):
            if is_nullish(left) or is_nullish(right):
                return (is_nullish(left) and is_nullish(right)) == (sign == "==")
            mixed = {type(left), type(right)} <= {str, int, float, bool} and type(left) is not type(right)
            return (self.as_number(left) == self.as_number(right) if mixed else self.same(left, right)) == (
                sign == "=="
            )
        if sign == "in" and isinstance(right, List) and isinstance(left, str):
            return left == "length" or left in map(str, range(len(right.items)))
        if sign == "in" and isinstance(right, Record):
            return self.inherited(right, self.as_text(left)) is not UNDEFINED
        if sign == "instanceof" and isinstance(right, Function):
            holder = left.parent if isinstance(left, Record) else None
            while holder and holder is not right.members.members.get("prototype"):
                holder = holder.parent
            return holder is not None
        if sign == "instanceof" and right in (External("RegExp"), External("Array")):
            is_regex = isinstance(left, Handle) and left.kind == "regex"
            return is_regex if right == External("RegExp") else objects.kind_of(self.run, left) == "list"
        if sign in ("in", "instanceof", ">>>"):
            return self.run.derive(sign, left, right, kind="boolean")
        if sign == "+" and any(
            objects.is_text(side) or isinstance(side, List | Record | Handle) or getattr(side, "kind", "") == "any"
            for side in (left, right)
        ):
            return join(self.as_text(left), self.as_text(right))
        if sign in numbers.COMPARISONS and isinstance(left, str) and isinstance(right, str):
            return numbers.COMPARISONS[sign](left, right)
        first, second = self.as_number(left), self.as_number(right)
        if sign in numbers.COMPARISONS:
            return numbers.compare(self.run, sign, first, second)
        try:
            if sign == "%" and any(not isinstance(side, Symbolic) and side < 0 for side in (first, second)):
                raise ArithmeticError
            result = numbers.calculate(self.run, sign, first, second)
        except (ArithmeticError, TypeError, ValueError):
            raise NotFollowed("has arithmetic that is not followed") from None
        return whole(result) if isinstance(result, float) else result


def whole(number: float) -> int | float:
    return int(number) if math.isfinite(number) and number.is_integer() else number
