"""jq's operators and functions, as far as they work on values and not on filters."""

from collections.abc import Callable, Iterator

from auditor.analysis.core import json_text, numbers, objects, payload, text
from auditor.analysis.core.observations import Relation
from auditor.analysis.core.regex import Pattern, is_valid
from auditor.analysis.core.run import Run
from auditor.analysis.core.values import TEXT, UNDEFINED, List, Record, Symbolic, Text, Value, join, join_with
from auditor.matching.regex_syntax import with_classes_spelt_out
from auditor.syntax.jq import Unsupported

_TYPE_NAMES = {"text": "string", "list": "array", "record": "object", "none": "null"}
_RELATIONS: dict[str, Relation] = {"contains": "contains", "startswith": "starts", "endswith": "ends"}
_TSV_ESCAPES = str.maketrans({"\\": "\\\\", "\t": "\\t", "\n": "\\n", "\r": "\\r"})
# These turn text into other text, so on the call's own text they can give anything.
_EDITS = ("sub", "gsub", "ltrimstr", "rtrimstr", "trim", "@base64", "@base64d", "@uri", "@html")


class JqError(Exception):
    """An error of jq's own, at run time."""


def is_true(run: Run, value: Value) -> bool:
    """Everything is true but `null` and `false`. A field of the payload that is there is taken to be neither."""
    if isinstance(value, Symbolic) and value.kind == "boolean":
        return run.decide(("true", value), value, content=True)
    if isinstance(value, Symbolic) and value.kind == "any" and not value.field:
        return run.decide(("true", value), value, usual=True)
    return value is not None and value is not False


def as_text(run: Run, value: Value) -> Text:
    """`tostring`"""
    return value if isinstance(value, TEXT) else json_text.dumps(run, value)


def required_text(value: Value) -> Text:
    if not isinstance(value, TEXT):
        raise JqError
    return value


def type_of(run: Run, value: Value) -> str:
    kind = objects.kind_of(run, value)
    return _TYPE_NAMES.get(kind, kind)


def items(run: Run, value: Value) -> Iterator[Value]:
    """`.[]`"""
    if isinstance(value, Record):
        return iter(list(payload.members(run, value).values()))
    if isinstance(value, List) or (isinstance(value, Symbolic) and value.kind != "text"):
        return objects.items(run, value)
    raise JqError


def index(run: Run, whole: Value, key: Value) -> Value:
    """`whole[key]`, which is null where there is no such member."""
    if isinstance(whole, Record) and isinstance(key, TEXT):
        found = objects.look_up(run, whole, key)
        return None if found is UNDEFINED else found
    if isinstance(whole, List) and isinstance(key, int):
        return whole.items[key] if -len(whole.items) <= key < len(whole.items) else None
    if isinstance(whole, Symbolic) and whole.kind != "text":
        return objects.inner(run, whole, key)
    if whole is not None:
        raise JqError
    return None


def binary(run: Run, sign: str, left: Value, right: Value) -> Value:
    """The result of a comparison or an arithmetic operator."""
    if sign == "==":
        return _equal(run, left, right)
    if sign == "!=":
        return not _equal(run, left, right)
    if isinstance(left, bool) or isinstance(right, bool):  # which are no numbers to jq
        raise Unsupported
    if isinstance(left, numbers.Number) and isinstance(right, numbers.Number):
        if sign in numbers.COMPARISONS:
            return numbers.compare(run, sign, left, right)
        if right != 0 and not objects.is_text(left) and not objects.is_text(right):
            result = numbers.calculate(run, sign, left, right)
            return int(result) if isinstance(result, float) and result.is_integer() else result
    if sign == "+":
        return _concatenated(run, left, right)
    raise Unsupported


def _equal(run: Run, left: Value, right: Value) -> bool:
    if {type(left), type(right)} == {bool, int}:  # to Python, True is 1
        return False
    return objects.equal(run, left, right)


def _concatenated(run: Run, left: Value, right: Value) -> Value:
    """`+` on anything but numbers."""
    if left is None:
        return right
    if right is None:
        return left
    if isinstance(left, TEXT) and isinstance(right, TEXT):
        return join(left, right)
    if isinstance(left, List) and isinstance(right, List):
        return List(left.items + right.items)
    if isinstance(left, Record) and isinstance(right, Record):
        return Record({**payload.members(run, left), **payload.members(run, right)})
    raise Unsupported


def call_function(run: Run, name: str, value: Value, arguments: tuple[Value, ...]) -> Value:
    """The result of `value | name(arguments)`."""
    if name == "error":
        raise JqError
    if name in _EDITS:
        return _edited(run, name, value, arguments)
    if not arguments and name in _WITHOUT_ARGUMENTS:
        return _WITHOUT_ARGUMENTS[name](run, value)
    match name, arguments:
        case "test", (str(source),) | (str(source), ""):
            return _test(run, value, source, ignore_case=False)
        case "test", (str(source), "i"):
            return _test(run, value, source, ignore_case=True)
        case "has", (key,) if isinstance(value, Record):
            return objects.look_up(run, value, required_text(key)) is not UNDEFINED
        case "split", (separator,) if isinstance(separator, TEXT):
            return text.split(run, required_text(value), separator)
        case "join", (separator,) if isinstance(separator, TEXT):
            return _joined(run, value, separator)
        case _, (other,) if name in _RELATIONS and isinstance(other, TEXT):
            return text.test(run, _RELATIONS[name], required_text(value), other)
        case _, (List(),) if name in _RELATIONS and objects.is_text(value):  # text cannot contain an array
            raise JqError
    raise Unsupported


def _test(run: Run, value: Value, source: str, *, ignore_case: bool) -> bool:
    """Whether a regular expression matches the value."""
    flags = "i" if ignore_case or source.startswith("(?i)") else ""
    pattern = Pattern("ecmascript", with_classes_spelt_out(source.removeprefix("(?i)")), flags)
    if not is_valid(pattern):
        raise Unsupported
    return text.matches(run, pattern, required_text(value))


def _edited(run: Run, name: str, value: Value, arguments: tuple[Value, ...]) -> Text:
    """The result of a function that turns text into other text. On symbolic text it is symbolic."""
    if name in ("ltrimstr", "rtrimstr") and not isinstance(value, TEXT):  # an error only since jq 1.8
        raise Unsupported
    subject = as_text(run, value) if name.startswith("@") else required_text(value)
    if not isinstance(subject, str):
        return run.derive(name, subject, *arguments)
    match name, arguments:
        case "ltrimstr", (str(prefix),):
            return subject.removeprefix(prefix)
        case "rtrimstr", (str(suffix),):
            return subject.removesuffix(suffix)
        case "sub" | "gsub", (str(source), replacement):
            pattern = Pattern("ecmascript", with_classes_spelt_out(source))
            new = required_text(replacement)
            return text.substitute(run, pattern, subject, lambda _: new, count=1 if name == "sub" else 0)
    if subject:
        raise Unsupported
    return ""


def _joined(run: Run, value: Value, separator: Text) -> Text:
    return join_with(separator, ["" if item is None else as_text(run, item) for item in items(run, value)])


def _tab_separated(run: Run, value: Value) -> Text:
    cells = [item.translate(_TSV_ESCAPES) if isinstance(item, str) else item for item in items(run, value)]
    return _joined(run, List(cells), "\t")


def _shell_quoted(run: Run, value: Value) -> Text:
    if isinstance(value, (List, Record)):
        raise Unsupported
    word = as_text(run, value)
    if not isinstance(value, TEXT):
        return word
    return join("'", word.replace("'", "'\\''") if isinstance(word, str) else word, "'")


def _keys(run: Run, value: Value) -> List:
    if not isinstance(value, Record):
        raise Unsupported
    return List([*sorted(map(str, payload.members(run, value)))])


def _from_json(run: Run, value: Value) -> Value:
    try:
        return value if json_text.is_meant_as_text(run, value) else json_text.loads(run, required_text(value))
    except ValueError:
        raise JqError from None


_WITHOUT_ARGUMENTS: dict[str, Callable[[Run, Value], Value]] = {
    "not": lambda run, value: not is_true(run, value),
    "type": type_of,
    "tostring": as_text,
    "tojson": json_text.dumps,
    "fromjson": _from_json,
    "ascii_downcase": lambda run, value: text.change_case(run, required_text(value)),
    "ascii_upcase": lambda run, value: text.change_case(run, required_text(value), upper=True),
    "length": lambda run, value: 0 if value is None else objects.size(run, value),
    "keys": _keys,
    "first": lambda run, value: index(run, value, 0),
    "last": lambda run, value: index(run, value, -1),
    "@text": as_text,
    "@json": json_text.dumps,
    "@tsv": _tab_separated,
    "@sh": _shell_quoted,
}
FUNCTIONS = frozenset({*_WITHOUT_ARGUMENTS, *_EDITS, *_RELATIONS, "error", "test", "has", "split", "join"})
