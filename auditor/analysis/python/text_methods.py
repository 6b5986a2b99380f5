"""The methods of Python's `str` and `bytes`, and of a symbolic value whose type is not known."""

import re
import string
from itertools import count
from typing import Literal

from auditor.analysis.core import numbers, objects, text
from auditor.analysis.core.values import (
    UNDEFINED,
    Arguments,
    Handle,
    List,
    NotFollowed,
    Symbolic,
    Text,
    Value,
    as_bytes,
    from_data,
    join,
    join_with,
    least_known,
)
from auditor.analysis.python import operators
from auditor.analysis.python.kinds import (
    in_bytes,
    is_str,
    is_tuple,
)
from auditor.analysis.python.objects import Python

# Safe to really call on known text: none can give much more than it was given.
_ON_KNOWN_TEXT = frozenset(
    {"capitalize", "swapcase", "title", "removeprefix", "removesuffix", "startswith", "endswith"}
    | {"count", "find", "index", "rfind", "rindex", "partition", "rpartition", "rsplit", "splitlines"}
    | {"isalnum", "isalpha", "isdigit", "isdecimal", "isidentifier", "islower", "isnumeric", "isspace", "isupper"}
)
_PLAIN_ENCODING = re.compile(r"(?i)utf[-_]?8(-sig)?|ascii|latin-?1")  # in which ordinary text stays as it is
_GIVE_A_NUMBER = ("count", "index", "rfind", "rindex", "find")


def text_method(python: Python, subject: Text, name: str, given: Arguments) -> Value:
    """The result of `subject.name(...)`: from our model of the method, from the real one, or else symbolic."""
    subject = text.settled(python.run, subject)
    result = _modelled(python, subject, name, given)
    if result is not UNDEFINED:
        return result
    if isinstance(subject, Symbolic) and subject.kind != "text":
        return _method_of_unknown_type(python, subject, name, given)
    if not hasattr(str, name):
        python.fail("AttributeError")
    values = [*given.positional, *given.named.values()]
    all_known = isinstance(subject, str) and all(isinstance(value, str | int | None) for value in values)
    if not all_known or name not in _ON_KNOWN_TEXT:
        if not least_known(subject, *values):
            python.might_fail(name)
        return _symbolic_result(python, subject, name, values)
    try:
        return from_data(getattr(subject, name)(*given.positional, **given.named))
    except (ValueError, TypeError) as error:
        python.fail(type(error).__name__)


def bytes_method(python: Python, subject: Handle, name: str, given: Arguments) -> Value:
    """The same method as on text, with bytes for its arguments and its result."""
    if name == "decode":
        _require_plain_encoding(given)
        return python.plain(subject)
    python.refuse_mixed(subject, *given.positional)
    result = text_method(python, python.required_text(subject), name, given)
    return result if name == "hex" else in_bytes(result)


def _require_plain_encoding(given: Arguments) -> None:
    if not _PLAIN_ENCODING.fullmatch(str(given.get(0, "encoding", "utf-8"))):
        raise NotFollowed("uses an encoding that is not followed")


def _modelled(python: Python, subject: Text, name: str, given: Arguments) -> Value:
    """The result of a method that is modelled on symbolic text too. UNDEFINED for any other."""
    run = python.run
    first = python.plain(given.get(0, "sep", None))
    has_one_argument = len(given.positional) + len(given.named) == 1
    match name:
        case "lower" | "casefold" | "upper":
            return text.change_case(run, subject, upper=name == "upper")
        case "strip" | "lstrip" | "rstrip" if isinstance(first, str | None):
            return _stripped(python, subject, name, first)
        case "startswith" | "endswith" | "find" | "count" if has_one_argument:
            return _searched(python, subject, name, first)
        case "split" if isinstance(most := given.get(1, "maxsplit", -1), int) and first != "":
            separator = None if first is None else python.required_text(first)
            return text.split(run, subject, separator, most)
        case "replace" if isinstance(most := given.get(2, "count", -1), int):
            return text.replace(run, subject, python.required_text(first), python.required_text(given.get(1)), most)
        case "encode":
            _require_plain_encoding(given)
            return as_bytes(subject)
        case "decode" if not is_str(subject):  # it may be bytes that a library gave
            return subject
        case "join" if isinstance(first, Symbolic):
            return run.derive("join", first, subject)
        case "join":
            return join_with(subject, [python.required_text(item) for item in python.items(first)])
        case "format" if isinstance(subject, str):
            return _format(python, subject, given)
    return UNDEFINED


def _stripped(python: Python, subject: Text, name: str, characters: str | None) -> Text:
    """`strip`, `lstrip` or `rstrip`."""
    if characters and isinstance(subject, Symbolic):
        return python.run.derive(name, subject, characters)
    return text.strip(subject, characters, left=name != "rstrip", right=name != "lstrip")


def _searched(python: Python, subject: Text, name: str, wanted: Value) -> Value:
    """`startswith`, `endswith`, `find` or `count`. UNDEFINED for a count that is not zero."""
    run = python.run
    if name == "find":
        return numbers.position(run, subject, python.required_text(wanted))
    if name == "count":
        return UNDEFINED if text.test(run, "contains", subject, python.required_text(wanted)) else 0
    options = wanted.items if is_tuple(wanted) else [wanted]
    relation: Literal["starts", "ends"] = "starts" if name == "startswith" else "ends"
    return any(text.test(run, relation, subject, python.required_text(option)) for option in options)


def _symbolic_result(python: Python, subject: Text, name: str, values: list[Value]) -> Value:
    """A symbolic value of the type that this method of `str` returns."""
    run = python.run
    if name == "splitlines":
        return text.split(run, subject, "\n")
    if name in ("partition", "rpartition"):
        return List([run.derive((name, index), subject, *values) for index in range(3)], "tuple")
    if name.startswith("is") or name in ("startswith", "endswith"):
        return run.derive(name, subject, *values, kind="boolean")
    if name in ("split", "rsplit"):
        return run.derive(name, subject, *values, kind="list")
    return run.derive(name, subject, *values, kind="number" if name in _GIVE_A_NUMBER else "text")


def _method_of_unknown_type(python: Python, subject: Symbolic, name: str, given: Arguments) -> Value:
    """A method of a symbolic value, which is taken to be a dict or a text where the method's name suggests that."""
    run = python.run
    if name == "get" and given.positional:
        member = objects.inner(run, subject, given.get(0))
        is_present = run.setting.as_intended or run.decide(("present", member), member, usual=True)
        return member if is_present else given.get(1, default=None)
    if name in ("items", "keys", "values"):
        return run.derive(name, subject, kind="any")
    if hasattr(str, name):
        return _symbolic_result(python, subject, name, given.positional)
    return python.call_unknown(name, subject, given)


def _format(python: Python, template: str, given: Arguments) -> Text:
    """`template.format(...)`, for fields that are a name, a number or empty."""
    try:
        pieces = list(string.Formatter().parse(template))
    except ValueError:
        python.fail("ValueError")
    parts: list[Text] = []
    positions = count()
    for literal, field, specification, conversion in pieces:
        parts.append(literal)
        if field is None:
            continue
        if "." in field or "[" in field:
            raise NotFollowed("formats text in a way that is not followed")
        if not field:
            value = given.get(next(positions))
        elif field.isdecimal():
            value = given.get(int(field[:4]))  # Python refuses to convert a huge number
        else:
            value = given.named.get(field, UNDEFINED)
        if value is UNDEFINED:
            python.fail("KeyError")
        parts.append(operators.formatted(python, value, specification or "", quoting=conversion == "r"))
    return join(*parts)
