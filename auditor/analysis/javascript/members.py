"""Reading, writing and calling the members of JavaScript's values."""

from functools import partial

from auditor.analysis.core import objects, payload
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
from auditor.analysis.javascript import library
from auditor.analysis.javascript.events import EventLoop, Promise
from auditor.analysis.javascript.methods import FUNCTION_METHODS, OBJECT_METHODS, call_built_in, is_readable_method
from auditor.analysis.javascript.objects import inheriting_from, is_map, is_nullish, is_set
from auditor.analysis.javascript.processes import set_exit_code
from auditor.matching.regex_syntax import group_names

_FIRST_ARGUMENT = 2  # in `process.argv`, after Node and the script


class Members(EventLoop):
    def call(self, function: Value, arguments: Arguments) -> Value:
        self.run.spend()
        if isinstance(function, Function):
            return function.call(arguments)
        if isinstance(function, External):
            return library.call_external(self, function, arguments)
        if isinstance(function, Symbolic):
            return self.call_unknown("", function, arguments)
        return self.fail("TypeError")

    def construct(self, function: Value, values: list[Value]) -> Value:
        """`new function(...values)`"""
        if not isinstance(function, Function):
            return self.apply(function, *values)
        prototype = function.members.members.setdefault("prototype", Record())
        if prototype is UNDEFINED:
            self.fail("TypeError")
        instance = inheriting_from(prototype)
        result = function.call(Arguments(values, {}, instance))
        return result if isinstance(result, Record) else instance

    def get(self, whole: Value, key: Value) -> Value:
        """`whole[key]`"""
        if isinstance(whole, Record):
            return self._member_of_object(whole, key)
        if isinstance(whole, External):
            return self._member_of_library(whole, key)
        if isinstance(whole, Function):
            return self._member_of_function(whole, key)
        if is_nullish(whole):
            self.fail("TypeError")
        if is_readable_method(whole, key):
            return Function(partial(self._call_detached, str(key)))
        if is_bytes(whole):
            if isinstance(key, int):
                return self._byte(whole.parts[0], key)
            return self.get(whole.parts[0], "length" if key == "byteLength" else key)
        if isinstance(whole, Handle):
            names = ("source", "flags") if whole.kind == "regex" else ("fd",)
            return dict(zip(names, whole.parts, strict=False)).get(str(key), UNDEFINED)
        return self._member_of_data(whole, key)

    def _call_detached(self, name: str, given: Arguments) -> Value:
        """Call a method that was read as a value, as in `some(regex.test)`. It has only the `this` that it is given."""
        if is_nullish(given.receiver):
            self.fail("TypeError")
        return call_built_in(self, given.receiver, name, given)

    def _byte(self, content: Value, index: int) -> Value:
        """`buffer[index]`, which is a number."""
        if not isinstance(content, str):
            return self.run.derive("a byte", content, index, kind="number")
        data = content.encode(errors="replace")
        return data[index] if 0 <= index < len(data) else UNDEFINED

    def _member_of_object(self, whole: Record, key: Value) -> Value:
        if isinstance(whole, Promise) and key in ("then", "catch", "finally"):
            return Function(partial(self._call_detached, str(key)))
        if whole.kind == "map":
            return len(whole.members) if key == "size" else UNDEFINED
        found = self.inherited(whole, self.as_text(key))
        if isinstance(found, Function) and found.kind == "property":  # a getter
            return found.call(Arguments([], {}, whole))
        if found is UNDEFINED and key == "constructor":  # every object has one from the language
            return self.run.derive("an object's constructor", kind="any", filled=True)
        return found

    def _member_of_function(self, function: Function, key: Value) -> Value:
        own = function.members
        if key == "prototype":
            own.members.setdefault(key, Record({"constructor": function}))
        if key in ("name", "length") and key not in own.members:
            return self.run.outside(f"a function's {key}", function, filled=True)
        return self._member_of_object(own, key)

    def _member_of_data(self, whole: Value, key: Value) -> Value:
        """A member of a string, an array, a set, a number or a symbolic value, other than a method."""
        if key in ("length", "size") and isinstance(whole, (*TEXT, List)):
            name_of_size = "size" if is_set(whole) else "length"
            return objects.size(self.run, whole) if key == name_of_size else UNDEFINED
        if is_set(whole) or isinstance(whole, Lazy):  # neither has numbered items
            return UNDEFINED
        if isinstance(whole, List) and whole in self.matched_by and key in ("groups", "index"):
            return self._member_of_match(whole, key)
        if isinstance(whole, (List, str)) and isinstance(key, (int, str)):
            return self._item(whole, _as_index(key))
        if isinstance(whole, (int, float)) or (objects.is_text(whole) and isinstance(key, str)):
            return UNDEFINED
        if isinstance(whole, Symbolic):
            return objects.inner(self.run, whole, key)
        return self.run.derive("an index", whole, key, kind="any")

    def _member_of_match(self, match: List, key: Value) -> Value:
        """`groups` or `index`, which the array of a regex's match has besides its items."""
        if key == "index":
            return self.run.derive("a match's index", match, kind="number")
        names = group_names(self.matched_by[match])
        return Record(dict(zip(names, match.items[1:], strict=False)))

    def _item(self, whole: List | str, index: int | None) -> Value:
        items = whole.items if isinstance(whole, List) else whole
        if index is not None and 0 <= index < len(items):
            return items[index]
        if whole is self.argv and index == _FIRST_ARGUMENT and len(items) == _FIRST_ARGUMENT:
            # The script may expect the call as its argument, which no agent passes.
            self.run.inputs.reads.setdefault(("argument", ("1",)), self.run.site)
            if self.run.setting.as_intended:
                return Symbolic("call", "any", filled=True)
        return UNDEFINED

    def _member_of_library(self, whole: External, key: Value) -> Value:
        """A value that is modelled, such as `process.argv`, or else a longer external name."""
        if whole.name in ("process.env", "Bun.env"):
            value = self.variable(key)
            return UNDEFINED if value is None else value
        if not isinstance(key, str):
            raise NotFollowed(f"uses a member of {whole.name} that is not known")
        if whole.name == "RegExp" and key != "escape":
            raise NotFollowed(f"uses RegExp.{key}, which is not followed")
        name = whole.name if key == "default" else f"{whole.name}.{key}"
        if name in ("process.argv", "Bun.argv"):
            return self.argv
        if name == "process.exitCode":
            return self.exit_code
        if name in ("process.pid", "process.ppid", "process.version"):
            return self.run.outside(name, filled=True)
        return library.CONSTANTS.get(name) or External(name, whole.standard)

    def put(self, whole: Value, key: Value, value: Value) -> None:
        """`whole[key] = value`. A write to a symbolic value is passed over."""
        self.require_changeable(whole)
        if isinstance(whole, Function):
            whole = whole.members
        if is_map(whole) or is_set(whole):
            raise NotFollowed("gives a Map or a Set a property")
        if isinstance(whole, Record):
            payload.store(self.run, whole, self.as_text(key), value)
        elif isinstance(whole, List) and isinstance(key, int) and 0 <= key <= len(whole.items):
            whole.items[key : key + 1] = [value]  # at the end, this appends
            self.run.loops.changes += 1
        elif whole == External("process") and key == "exitCode":
            set_exit_code(self, value)
        elif whole == External("process.env") and isinstance(key, str):
            self.process.environment[key] = self.as_text(value)
        elif isinstance(whole, Handle) and key == "lastIndex" and value == 0:
            self.scans = {(regex, text): scan for (regex, text), scan in self.scans.items() if regex != whole}
        elif is_nullish(whole):
            self.fail("TypeError")
        elif not isinstance(whole, Symbolic):
            raise NotFollowed("changes an object that is not followed")

    def method(self, whole: Value, key: Value) -> Value:
        """What `whole[key](...)` calls: a member of an object, or else a method that the language provides."""
        name = key if isinstance(key, str) else ""
        if isinstance(whole, External) and name in FUNCTION_METHODS and "prototype" not in whole.name:
            whole = Function(partial(self.call, whole))
        has_own_members = isinstance(whole, (Record, Function, External)) and not isinstance(whole, Promise)
        if has_own_members or is_nullish(whole) or not name:
            found = self.get(whole, key)
            if found is not UNDEFINED:
                return found
            if not is_map(whole) and name not in FUNCTION_METHODS and name not in OBJECT_METHODS:
                return UNDEFINED
        return Function(partial(call_built_in, self, whole, name))


def _as_index(key: int | str) -> int | None:
    """A key such as 2 or "2" as a number. None for any other."""
    if isinstance(key, int) or (key.isascii() and key.isdecimal() and len(key) < 9):
        return int(key)
    return None
