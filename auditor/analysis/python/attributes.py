"""Calling a value, and getting or setting its attributes and items, whatever its type."""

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
)
from auditor.analysis.python import (
    classes,
    container_methods,
    library,
    paths,
    patterns,
    signatures,
    streams,
    text_methods,
)
from auditor.analysis.python.kinds import (
    BINARY,
    BUILT_IN_ERROR,
    ENVIRON,
    FROZEN,
    PARTLY_MODELLED,
    bound,
    inherited,
    is_class,
    is_dict,
    is_marked,
    is_number,
    is_object,
    native_type,
)
from auditor.analysis.python.objects import Python
from auditor.analysis.python.processes import exit_request

_GIVEN_BY_PYTHON = ("__spec__", "_replace", "_asdict", "_fields", "_make")
_OF_BUILT_IN_ERRORS = frozenset(
    {"args", "add_note", "with_traceback", "errno", "strerror", "filename", "filename2", "name", "path", "obj", "value"}
    | {"msg", "doc", "pos", "lineno", "colno", "offset", "text", "pattern", "encoding", "object", "start", "end"}
    | {"reason", "returncode", "cmd", "output", "stdout", "stderr", "timeout"}
)
_NEWER_ATTRIBUTES = frozenset(  # which our own Python may lack
    {"walk", "full_match", "is_junction", "with_segments", "parser", "info", "copy", "copy_into", "move", "move_into"}
    | {"is_integer"}
)
_HANDLE_METHODS = {
    "bytes": text_methods.bytes_method,
    "path": paths.path_method,
    "regex": patterns.regex_method,
    "match": patterns.match_method,
    "stream": streams.file_method,
    "file": streams.file_method,
}


class PythonAttributes(Python):
    def call(self, function: Value, arguments: Arguments) -> Value:
        self.run.spend()
        if isinstance(function, Function):
            return function.call(arguments)
        if isinstance(function, External):
            return library.call_external(self, function, arguments)
        if is_class(function):
            return classes.instantiate(self, function, arguments)
        if isinstance(function, Symbolic):
            return self.call_unknown("", function, arguments)
        method = self.special_method(function, "__call__")
        return self.fail("TypeError") if method is UNDEFINED else self.call(method, arguments)

    def call_method(self, owner: Value, name: str, given: Arguments) -> Value:
        """`owner.name(...)`."""
        if isinstance(owner, TEXT):
            if objects.is_text(owner):
                signatures.require_modelled(signatures.METHODS["text"], name, given)
            elif is_number(owner) and not hasattr(int, name) and not hasattr(float, name):
                self.fail("AttributeError")
            return text_methods.text_method(self, owner, name, given)
        if _lacks(owner, name):
            self.fail("AttributeError")
        if isinstance(owner, (List, Handle)) or is_dict(owner):
            signatures.require_modelled(signatures.METHODS[owner.kind], name, given)
        if isinstance(owner, List):
            return container_methods.list_method(self, owner, name, given)
        if is_dict(owner):
            return container_methods.dict_method(self, owner, name, given)
        if isinstance(owner, Handle):
            return _HANDLE_METHODS[owner.kind](self, owner, name, given)
        if isinstance(owner, (int, float, Lazy)):
            self.might_fail(name)
            return self.run.derive(name, owner, kind="any")
        return self.call(self.required_attribute(owner, name), given)

    def external(self, name: str, *, standard: bool = True) -> Value:
        """The value of a dotted name from outside the project: a constant, an exception's class, or just the name."""
        if name == "sys.argv":
            return self.argv
        if name == "sys.path":
            return self.search_path
        name = name.replace("json.decoder.", "json.")
        if name in library.CONSTANTS:
            return library.CONSTANTS[name]
        return self.error_class(name) or External(name, standard)

    def required_attribute(self, owner: Value, name: str) -> Value:
        """`owner.name`, or the guard's AttributeError."""
        found = self.attribute(owner, name)
        return self.fail("AttributeError") if found is UNDEFINED else found

    def attribute(self, owner: Value, name: str) -> Value:
        """`owner.name`, or UNDEFINED. On a built-in type, a name that is no property is taken for a method."""
        if owner is None or _lacks(owner, name):
            return UNDEFINED
        if isinstance(owner, External):
            return self._external_attribute(owner, name)
        if isinstance(owner, Record) and owner.kind != "dict":
            return self._record_attribute(owner, name)
        if isinstance(owner, Function):
            return _function_attribute(owner, name)
        if isinstance(owner, Handle) and (found := self._handle_property(owner, name)) is not UNDEFINED:
            return found
        if isinstance(owner, Symbolic) and not hasattr(str, name):
            return self.run.derive(name, owner, kind="any")
        return Function(partial(self.call_method, owner, name), "static")

    def _external_attribute(self, owner: External, name: str) -> Value:
        dotted = f"{owner.name}.{name}"
        if owner.standard and library.is_missing(dotted):
            return UNDEFINED
        if owner.standard and library.may_be_missing(dotted) and self.run.might_fail(dotted):
            return UNDEFINED
        return owner.name if name == "__name__" else self.external(dotted, standard=owner.standard)

    def _handle_property(self, owner: Handle, name: str) -> Value:
        """A property of a path, a stream, a regex or a match. UNDEFINED for any other name."""
        if owner.kind == "path" and (found := paths.path_attribute(self, owner, name)) is not UNDEFINED:
            return found
        if name == "buffer":
            return Handle(owner.kind, (owner.parts[0], BINARY))
        if name == "pattern":
            return owner.parts[0]
        if owner.kind == "match" and name in ("lastgroup", "lastindex", "re", "string"):
            return self.run.derive(f"a match's {name}", owner, kind="any", filled=True)
        return UNDEFINED

    def _record_attribute(self, owner: Record, name: str) -> Value:
        """An attribute of an instance, a class or a module."""
        if name in owner.members and owner.kind != "class":
            return owner.members[name]
        if name == "__class__":
            return owner.parent
        if name == "__dict__":
            return Record(owner.members)
        found = inherited(owner, name)
        return self._undefined_attribute(owner, name) if found is UNDEFINED else bound(found, owner)

    def _undefined_attribute(self, owner: Record, name: str) -> Value:
        """An attribute that no code of the project defines, but that Python itself may give the object."""
        if is_marked(owner, BUILT_IN_ERROR):  # such as an OSError's `errno`
            return self._error_attribute(owner, name)
        underlying = self.plain(owner)
        if underlying is not owner and not name.startswith("_"):
            return self.attribute(underlying, name)
        if is_marked(owner, PARTLY_MODELLED):
            raise NotFollowed("uses a class that is not followed")
        if hasattr(type, name) or name in _GIVEN_BY_PYTHON:
            raise NotFollowed(f"uses {name}, which is not followed")
        return UNDEFINED

    def _error_attribute(self, error: Record, name: str) -> Value:
        if name == "code" and self.is_instance(error, self.error_class("SystemExit")):
            return exit_request(self, error).code
        is_given_by_python = name.startswith("__") or name in _OF_BUILT_IN_ERRORS
        return self.run.outside(f"an error's {name}") if is_given_by_python else UNDEFINED

    def reflect(self, function: str, given: Arguments) -> Value:
        """The result of `getattr` or `hasattr`, whichever `function` names."""
        owner, name = given.get(0), given.get(1)
        if isinstance(owner, (Symbolic, External)):
            return self.run.derive("getattr", owner, name, kind="any")
        if not isinstance(name, str) or not isinstance(owner, Record | Handle | None) or is_dict(owner):
            raise NotFollowed("looks up an attribute whose name is not known")
        found = self.attribute(owner, name)
        if function == "hasattr":
            return found is not UNDEFINED
        if found is not UNDEFINED:
            return found
        return given.get(2) if len(given.positional) > 2 else self.fail("AttributeError")

    def set_attribute(self, owner: Value, name: str, value: Value) -> None:
        """`owner.name = value`."""
        if native_type(owner) or (is_object(owner) and is_marked(owner, FROZEN)):
            self.fail("AttributeError")
        if is_object(owner):
            defined = inherited(owner.parent, name)
            slots = inherited(owner.parent, "__slots__")
            is_property = isinstance(defined, Function) and defined.kind == "property"
            if is_property or (isinstance(slots, List) and name not in slots.items):
                raise NotFollowed(f"sets {name}, which may be read-only")
        self._store(owner, name, value)

    def set_item(self, owner: Value, key: Value, value: Value) -> None:
        """`owner[key] = value`."""
        if isinstance(owner, (List, Record, Function)) and owner.kind not in ("list", "dict"):
            raise NotFollowed("changes an object that is not followed")
        self.require_hashable(key)
        self._store(owner, key, value)

    def _store(self, owner: Value, key: Value, value: Value) -> None:
        if isinstance(owner, Function):
            payload.store(self.run, owner.members, key, value)
        elif isinstance(owner, Record):
            payload.store(self.run, owner, key, value)
        elif isinstance(owner, List) and isinstance(key, int) and -len(owner.items) <= key < len(owner.items):
            owner.items[key] = value
            self.run.loops.changes += 1
        elif owner == ENVIRON and isinstance(key, str):
            self.process.environment[key] = self.required_text(value)
        elif not isinstance(owner, Symbolic):  # which can be anything already
            is_unchanged = value == self.attribute(owner, str(key))
            if not is_unchanged and key != "dont_write_bytecode":
                raise NotFollowed("changes an object that is not followed")


def _lacks(owner: Value, name: str) -> bool:
    """Whether it is a value of a built-in type that certainly has no such attribute."""
    native = native_type(owner)
    if native is None or hasattr(native, name):
        return False
    return isinstance(owner, (List, Record, str)) or name not in _NEWER_ATTRIBUTES


def _function_attribute(function: Function, name: str) -> Value:
    attributes = function.members.members
    if name not in attributes and (name.startswith("__") or hasattr(property, name)):
        raise NotFollowed(f"uses {name}, which is not followed")
    return attributes.get(name, UNDEFINED)
