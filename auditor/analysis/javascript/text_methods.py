"""The methods of JavaScript's strings and of Node's buffers."""

from auditor.analysis.core import numbers, objects, text
from auditor.analysis.core.observations import Relation
from auditor.analysis.core.regex import RegexMatch
from auditor.analysis.core.values import (
    UNDEFINED,
    Arguments,
    Function,
    Handle,
    Lazy,
    List,
    NotFollowed,
    Text,
    Value,
    as_bytes,
    join,
)
from auditor.analysis.javascript import patterns
from auditor.analysis.javascript.container_methods import array_slice
from auditor.analysis.javascript.objects import JavaScript, is_plain_encoding, is_regex

_RELATIONS: dict[str, Relation] = {"includes": "contains", "startsWith": "starts", "endsWith": "ends"}
_GIVING_TEXT = ("padStart", "padEnd", "repeat", "substr")
_OTHER_NAMES = (
    "search charCodeAt codePointAt localeCompare trimLeft trimRight toLocaleUpperCase "
    "split replace replaceAll match matchAll slice indexOf trim toLowerCase"
)
TEXT_METHODS = frozenset({*_RELATIONS, *_GIVING_TEXT, *_OTHER_NAMES.split()})
_LONGEST_REPEAT = 1000  # characters


def text_method(js: JavaScript, subject: Text, name: str, given: Arguments) -> Value:
    """The result of a method of a string. It is symbolic for a method, or a form of one, that is not modelled."""
    subject = text.settled(js.run, subject)
    first = given.get(0)
    has_one_argument = len(given.positional) == 1
    if name in _RELATIONS and is_regex(first):
        js.fail("TypeError")
    if name in ("matchAll", "replaceAll") and isinstance(first, Handle) and not patterns.is_global(first):
        js.fail("TypeError")
    match name:
        case "includes" | "startsWith" | "endsWith" if has_one_argument:
            return text.test(js.run, _RELATIONS[name], subject, js.as_text(first))
        case "toLowerCase" | "toLocaleLowerCase":
            return text.change_case(js.run, subject)
        case "toUpperCase":
            return text.change_case(js.run, subject, upper=True)
        case "trim":
            return text.strip(subject)
        case "trimStart" | "trimLeft":
            return text.strip(subject, right=False)
        case "trimEnd" | "trimRight":
            return text.strip(subject, left=False)
        case "toString" | "normalize" | "valueOf":
            return subject
        case "concat":
            return join(subject, *map(js.as_text, given.positional))
        case "search" if isinstance(first, Handle) and patterns.first_match(js, first, subject) is None:
            return -1
        case "indexOf" if has_one_argument:
            return numbers.position(js.run, subject, js.as_text(first))
        case "lastIndexOf" if has_one_argument and isinstance(subject, str) and isinstance(first, str):
            return subject.rfind(first)
        case "split":
            return _split(js, subject, given)
        case "match":
            return patterns.match(js, _as_regex(js, first), subject)
        case "matchAll":
            return Lazy(patterns.all_matches(js, _as_regex(js, first), subject))
        case "replace" | "replaceAll":
            return _replace(js, subject, first, given.get(1), every=name == "replaceAll")
        case "slice" | "substring" | "charAt" | "at":
            return _part(js, subject, name, given.positional)
        case "repeat" if isinstance(subject, str) and isinstance(first, int) and len(subject) * first < _LONGEST_REPEAT:
            return subject * first
    if name not in TEXT_METHODS and name != "lastIndexOf":
        js.fail("TypeError")
    return js.run.derive(name, subject, *given.positional, kind="text" if name in _GIVING_TEXT else "any")


def _as_regex(js: JavaScript, value: Value) -> Handle:
    return value if isinstance(value, Handle) else patterns.new_regex(js, value, UNDEFINED)


def _split(js: JavaScript, subject: Text, given: Arguments) -> Value:
    """`subject.split(separator, limit)`"""
    separator = given.get(0)
    if separator is UNDEFINED:
        return List([subject])
    if isinstance(separator, Handle):
        pieces = patterns.split(js, separator, subject)
    else:
        pieces = text.split(js.run, subject, js.as_text(separator))
    if len(given.positional) != 1 and isinstance(pieces, List):
        return array_slice(js, pieces, [0, given.get(1)])
    return pieces


def _replace(js: JavaScript, subject: Text, old: Value, new: Value, *, every: bool) -> Text:
    if isinstance(old, Handle):
        return patterns.replace(js, old, subject, new)
    if isinstance(new, Function):
        raise NotFollowed("replaces text in a way that is not followed")
    old, new = js.as_text(old), js.as_text(new)
    if isinstance(old, str) and isinstance(new, str) and "$" in new:
        new = patterns.filled_in(new, RegexMatch(0, len(old), (old,)))
    return text.replace(js.run, subject, old, new, count=-1 if every else 1)


def _part(js: JavaScript, subject: Text, name: str, arguments: list[Value]) -> Value:
    """`slice`, `substring`, `charAt` or `at`. Only `slice` and `at` count negative bounds from the end."""
    bounds = [bound for bound in arguments if isinstance(bound, int) and (bound >= 0 or name in ("slice", "at"))]
    if not isinstance(subject, str) or len(bounds) < len(arguments):
        return objects.some_of(js.run, subject, name, *arguments)
    if name == "substring":
        bounds.sort()
    start = bounds[0] if bounds else 0
    if name == "at" and not -len(subject) <= start < len(subject):
        return UNDEFINED
    if name in ("charAt", "at"):
        return subject[start:][:1]
    end = bounds[1] if len(bounds) > 1 else None
    return subject[start:end]


def buffer_method(js: JavaScript, buffer: Handle, name: str, given: Arguments) -> Value:
    """A Buffer has a few of a string's methods. To call one of the others on it is a TypeError of the guard's."""
    if name in ("slice", "subarray"):
        return as_bytes(js.as_text(text_method(js, js.as_text(buffer), "slice", given)))
    if name == "toString" and (len(given.positional) > 1 or not is_plain_encoding(given.get(0))):
        raise NotFollowed("decodes a Buffer in a way that is not followed")
    if name in ("toString", "includes", "indexOf", "lastIndexOf"):
        return text_method(js, js.as_text(buffer), name, given)
    if name in TEXT_METHODS or name.startswith(("trim", "toUpper")):
        js.fail("TypeError")
    raise NotFollowed(f"uses {name} on a Buffer, which is not followed")
