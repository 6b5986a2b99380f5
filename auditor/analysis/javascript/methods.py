"""The methods that a value has from the language, chosen by its kind."""

from auditor.analysis.core import numbers, objects
from auditor.analysis.core.values import (
    TEXT,
    Arguments,
    Function,
    Handle,
    Lazy,
    List,
    NotFollowed,
    Record,
    Symbolic,
    Value,
)
from auditor.analysis.javascript import built_ins
from auditor.analysis.javascript.container_methods import (
    LIST_METHODS,
    WITH_CALLBACK,
    callback_method,
    list_method,
    map_method,
)
from auditor.analysis.javascript.events import EventLoop, Promise
from auditor.analysis.javascript.objects import is_set
from auditor.analysis.javascript.patterns import regex_method
from auditor.analysis.javascript.streams import stream_method
from auditor.analysis.javascript.text_methods import TEXT_METHODS, buffer_method, text_method

FUNCTION_METHODS = ("call", "apply", "bind")
OBJECT_METHODS = ("hasOwnProperty", "toString")
_OF_NUMBERS = ("toString", "toFixed", "toLocaleString")
_HANDLE_METHODS = {"regex": ("test", "exec"), "stream": ("write", "on")}


def is_readable_method(subject: Value, key: Value) -> bool:
    """Whether it is one of the methods that a script may read as a value, to bind it or to test for it."""
    if isinstance(subject, Handle):
        return key in _HANDLE_METHODS.get(subject.kind, ())
    if isinstance(subject, List):
        return key in LIST_METHODS and not is_set(subject)
    return objects.is_text(subject) and key in TEXT_METHODS


def call_built_in(js: EventLoop, subject: Value, name: str, given: Arguments) -> Value:
    """The result of `subject.name(...)`, for a method that the script has not defined."""
    match subject:
        case Symbolic() if subject.kind != "text":
            return _symbolic_method(js, subject, name, given)
        case _ if isinstance(subject, TEXT):
            return text_method(js, subject, name, given)
        case List():
            return list_method(js, subject, name, given)
        case Lazy():  # which methods an iterator has depends on the version of Node
            raise NotFollowed(f"uses {name} on an iterator, which is not followed")
        case Handle(kind="regex"):
            return regex_method(js, subject, name, given)
        case Handle(kind="bytes"):
            return buffer_method(js, subject, name, given)
        case Handle():
            return stream_method(js, subject, name, given)
        case Promise():
            return js.promise_method(subject, name, given)
        case Record(kind="map"):
            return map_method(js, subject, name, given)
        case Record():
            return js.as_text(subject) if name == "toString" else built_ins.has_own(js, subject, given.get(0))
        case Function() if name in FUNCTION_METHODS:
            return _function_method(js, subject, name, given)
    if name == "toString" and not given.positional and isinstance(subject, numbers.Number):
        return js.as_text(subject)
    if not isinstance(subject, numbers.Number) or name not in _OF_NUMBERS:
        js.might_fail(name)
    return js.run.derive(name, subject, *given.positional, kind="any")


def _function_method(js: EventLoop, function: Function, name: str, given: Arguments) -> Value:
    """`call(this, ...values)`, `apply(this, values)` or `bind(this, ...values)`."""
    this = given.get(0)
    values = list(js.items(given.get(1, default=List([])))) if name == "apply" else given.positional[1:]
    bound = Function(lambda later: function.call(Arguments([*values, *later.positional], {}, this)))
    return bound if name == "bind" else js.apply(bound)


def _symbolic_method(js: EventLoop, subject: Symbolic, name: str, given: Arguments) -> Value:
    """A method of a symbolic value that is not known to be text. Its name tells what the script takes it for."""
    if subject.kind == "number" and name not in _OF_NUMBERS:
        js.might_fail(f"{name} on a number")
    if name in WITH_CALLBACK:
        return callback_method(js, subject, name, given)
    if subject.kind == "list":
        return _symbolic_list_method(js, subject, name, given)
    if name.startswith("toLocale"):
        return subject
    is_of_dates_or_numbers = name in ("toISOString", "toFixed")
    if name in TEXT_METHODS or (name.startswith(("trim", "to")) and not is_of_dates_or_numbers):
        return text_method(js, subject, name, given)
    return js.call_unknown(name, subject, given)


def _symbolic_list_method(js: EventLoop, subject: Symbolic, name: str, given: Arguments) -> Value:
    run = js.run
    match name:
        case "includes":
            return objects.contains(run, subject, given.get(0))
        case "indexOf":
            is_there = objects.contains(run, subject, given.get(0))
            return run.derive(name, subject, given.get(0), kind="number") if is_there else -1
        case "slice" | "concat":
            return run.derive(name, subject, *given.positional, kind="list")
        case "join":
            return run.derive(name, subject, *given.positional, kind="text")
    return js.call_unknown(name, subject, given)
