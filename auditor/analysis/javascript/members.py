"""Reading, writing and calling the members of JavaScript's values."""

from collections.abc import Container
from functools import partial

from auditor.analysis.core import numbers, objects, payload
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
    Symbolic,
    Value,
    is_bytes,
)
from auditor.analysis.javascript import library, methods
from auditor.analysis.javascript.events import EventLoop, Promise
from auditor.analysis.javascript.node import set_exit_code, stream_method
from auditor.analysis.javascript.objects import is_nullish
from auditor.matching.regex_syntax import group_names


class Members(EventLoop):
    def call(self, function: Value, arguments: Arguments) -> Value:
        self.run.spend()
        if isinstance(function, Function):
            return function.call(arguments)
        if isinstance(function, External):
            return library.call_external(self, function, arguments)
        return self.call_unknown("", function, arguments) if isinstance(function, Symbolic) else self.fail("TypeError")

    def construct(self, function: Value, values: list[Value]) -> Value:
        if not isinstance(function, Function):
            return self.apply(function, *values)
        prototype = function.members.members.setdefault("prototype", Record())
        made = Record(parent=prototype if isinstance(prototype, Record) else None)
        result = function.call(Arguments(values, {}, made))
        return result if isinstance(result, Record) else made

    def get(self, whole: Value, key: Value) -> Value:
        if isinstance(whole, Function):
            if key == "prototype":
                whole.members.members.setdefault(key, Record({"constructor": whole}))
            if key in ("name", "length") and key not in whole.members.members:
                return self.run.outside(f"a function's {key}", whole, filled=True)
            whole = whole.members
        if isinstance(whole, Record):
            if whole.kind == "map":
                return len(whole.members) if key == "size" else UNDEFINED
            found = self.inherited(whole, self.as_text(key))
            return (
                found.call(Arguments([], {}, whole))
                if isinstance(found, Function) and found.kind == "property"
                else found
            )
        if isinstance(whole, External):
            return self._of_external(whole, key)
        if is_nullish(whole):
            self.fail("TypeError")
        if key in _methods_of(whole):
            return Function(partial(self._built_in, whole, str(key)))
        if is_bytes(whole):
            return self.get(whole.parts[0], "length" if key == "byteLength" else key)
        if isinstance(whole, Handle):
            names = ("source", "flags") if whole.kind == "regex" else ("fd",)
            return dict(zip(names, whole.parts, strict=False)).get(str(key), UNDEFINED)
        if key in ("length", "size") and isinstance(whole, (*TEXT, List)):
            return (
                UNDEFINED if (key == "size") != (getattr(whole, "kind", "") == "set") else objects.size(self.run, whole)
            )
        if isinstance(whole, List | str) and isinstance(key, int | str):
            return self._of_sequence(whole, key)
        if objects.is_text(whole) and isinstance(key, str):
            return UNDEFINED
        if isinstance(whole, Symbolic):
            return objects.inner(self.run, whole, key)
        return UNDEFINED if isinstance(whole, int | float) else self.run.derive("an index", whole, key, kind="any")

    def _of_sequence(self, whole: List | str, key: int | str) -> Value:
        items = whole.items if isinstance(whole, List) else whole
        if isinstance(whole, List) and whole in self.matched_by and key in ("groups", "index"):
            names = group_names(self.matched_by[whole])
            named = Record(dict(zip(names, whole.items[1:], strict=False)))
            return named if key == "groups" else self.run.derive("a match's index", whole, kind="number")
        index = int(key) if isinstance(key, int) or (key.isascii() and key.isdecimal() and len(key) < 9) else -1
        if whole is self.argv and index == 2 == len(items):
            self.run.inputs.reads.setdefault(("argument", ("1",)), self.run.site)
            if self.run.setting.as_intended:
                return Symbolic("call", "any", filled=True)
        return items[index] if 0 <= index < len(items) else UNDEFINED

    def _of_external(self, whole: External, key: Value) -> Value:
        if whole.name in ("process.env", "Bun.env"):
            value = self.variable(key)
            return UNDEFINED if value is None else value
        if not isinstance(key, str):
            raise NotFollowed(f"uses a member of {whole.name} that is not known")
        if whole.name == "RegExp" and key != "escape":
            raise NotFollowed(f"uses RegExp.{key}, which is not followed")
        name = whole.name if key == "default" else f"{whole.name}.{key}"
        own = {"process.argv": self.argv, "Bun.argv": self.argv, "process.exitCode": self.exit_code}
        if name in ("process.pid", "process.ppid", "process.version"):
            return self.run.outside(name, filled=True)
        return own.get(name, library.CONSTANTS.get(name, External(name, whole.standard)))

    def put(self, whole: Value, key: Value, value: Value) -> None:
        if isinstance(whole, Function | Record):
            payload.store(self.run, whole.members if isinstance(whole, Function) else whole, self.as_text(key), value)
        elif isinstance(whole, List) and isinstance(key, int) and 0 <= key <= len(whole.items):
            whole.items[key : key + 1] = [value]
            self.run.loops.changes += 1
        elif (whole, key) == (External("process"), "exitCode"):
            set_exit_code(self, value)
        elif whole == External("process.env") and isinstance(key, str):
            self.process.environment[key] = self.as_text(value)
        elif isinstance(whole, Handle) and key == "lastIndex" and value == 0:
            self.scans = {scan: place for scan, place in self.scans.items() if scan[0] != whole}
        elif is_nullish(whole):
            self.fail("TypeError")
        elif not isinstance(whole, Symbolic):
            raise NotFollowed("changes an object that is not followed")

    def method(self, whole: Value, key: Value) -> Value:
        """What `whole[key](...)` calls."""
        name = key if isinstance(key, str) else ""
        if isinstance(whole, External) and name in ("bind", "call", "apply") and "prototype" not in whole.name:
            whole = Function(partial(self.call, whole))
        if (
            (isinstance(whole, Record | Function | External) and not isinstance(whole, Promise))
            or is_nullish(whole)
            or not name
        ):
            found = self.get(whole, key)
            if found is not UNDEFINED or not (getattr(whole, "kind", "") == "map" or name in _INHERITED):
                return found
        return Function(partial(self._built_in, whole, name))

    def _built_in(self, whole: Value, name: str, given: Arguments) -> Value:
        if isinstance(whole, Promise):
            return self.promise_method(whole, name, given)
        if isinstance(whole, Function) and name in ("call", "apply", "bind"):
            values = list(self.items(given.get(1, "", List([])))) if name == "apply" else given.positional[1:]
            bound = Function(lambda later: whole.call(Arguments([*values, *later.positional], {}, given.get(0))))
            return bound if name == "bind" else self.apply(bound)
        if isinstance(whole, Record):
            if whole.kind == "map":
                return methods.map_method(self, whole, name, given)
            return (
                self.as_text(whole)
                if name == "toString"
                else library.has_own(self, Arguments([whole, given.get(0)], {}))
            )
        if isinstance(whole, Symbolic) and whole.kind != "text":
            return methods.unknown_method(self, whole, name, given)
        if isinstance(whole, TEXT):
            return methods.text_method(self, whole, name, given)
        if isinstance(whole, List | Lazy):
            return methods.list_method(
                self, whole if isinstance(whole, List) else objects.gathered(self.run, whole.items), name, given
            )
        if isinstance(whole, Handle):
            own = {"regex": methods.regex_method, "bytes": methods.buffer_method}.get(whole.kind)
            return (own or stream_method)(self, whole, name, given)
        if name == "toString" and not given.positional and isinstance(whole, numbers.Number):
            return self.as_text(whole)
        return self.run.derive(name, whole, *given.positional, kind="any")


def _methods_of(value: Value) -> Container[Value]:
    """Those that a script may read as values, to bind them or to test for them."""
    if isinstance(value, Handle):
        return {"regex": ("test", "exec"), "stream": ("write", "on")}.get(value.kind, ())
    return methods.TEXT_METHODS if objects.is_text(value) else methods.LIST_METHODS if isinstance(value, List) else ()


_INHERITED = ("call", "apply", "bind", "hasOwnProperty", "toString")
