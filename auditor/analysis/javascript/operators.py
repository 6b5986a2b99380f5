"""JavaScript's binary operators, apart from those that may skip their right side."""

from auditor.analysis.core import numbers, objects, text
from auditor.analysis.core.values import (
    PARTLY_KNOWN,
    UNDEFINED,
    External,
    Function,
    Handle,
    List,
    NotFollowed,
    Record,
    Symbolic,
    Value,
    join,
)
from auditor.analysis.javascript.objects import JavaScript, int_if_whole, is_map, is_nullish, is_regex, is_set

_UNFOLLOWED = "has arithmetic that is not followed"


def binary(js: JavaScript, sign: str, left: Value, right: Value) -> Value:
    match sign:
        case "===":
            return strictly_equal(js, left, right)
        case "!==":
            return not strictly_equal(js, left, right)
        case "==":
            return _loosely_equal(js, left, right)
        case "!=":
            return not _loosely_equal(js, left, right)
        case "in":
            return _is_in(js, left, right)
        case "instanceof":
            return _is_instance(js, left, right)
        case ">>>":
            return js.run.derive(sign, left, right, kind="boolean")
    if sign in numbers.COMPARISONS:
        return compare(js, sign, left, right)
    if sign == "+" and (_is_added_as_text(left) or _is_added_as_text(right)):
        return join(js.as_text(left), js.as_text(right))
    return calculate(js, sign, js.as_number(left), js.as_number(right))


def strictly_equal(js: JavaScript, left: Value, right: Value) -> bool:
    """`===`"""
    if isinstance(left, PARTLY_KNOWN) or isinstance(right, PARTLY_KNOWN):
        return objects.equal(js.run, left, right)
    if isinstance(left, str) and isinstance(right, str):
        return text.test(js.run, "equals", left, right)
    if isinstance(left, bool) != isinstance(right, bool):  # to Python, True is 1
        return False
    if isinstance(left, Handle) and left.kind != "stream":  # a regex or a Buffer is equal only to itself
        return left is right
    return left == right


def _loosely_equal(js: JavaScript, left: Value, right: Value) -> bool:
    """`==`: null is undefined, and primitives of different types are compared as numbers."""
    if is_nullish(left) or is_nullish(right):
        return is_nullish(left) and is_nullish(right)
    if _is_object(left) != _is_object(right):  # the object is compared as its text
        return _loosely_equal(js, _as_primitive(js, left), _as_primitive(js, right))
    are_primitives = isinstance(left, (str, int, float)) and isinstance(right, (str, int, float))
    if are_primitives and type(left) is not type(right):
        return js.as_number(left) == js.as_number(right)
    return strictly_equal(js, left, right)


def _is_object(value: Value) -> bool:
    return isinstance(value, (List, Handle))


def _as_primitive(js: JavaScript, value: Value) -> Value:
    return js.as_text(value) if _is_object(value) else value


def _is_in(js: JavaScript, key: Value, whole: Value) -> Value:
    """`key in whole`"""
    if is_nullish(whole) or objects.is_text(whole) or isinstance(whole, (int, float)):
        js.fail("TypeError")
    if is_set(whole) or is_map(whole):
        return key == "size"
    if isinstance(whole, List) and isinstance(key, str):
        return key == "length" or key in map(str, range(len(whole.items)))
    if isinstance(whole, Record):
        name = js.as_text(key)
        return js.inherited(whole, name) is not UNDEFINED or (whole.sent is None and name in whole.members)
    return js.run.derive("in", key, whole, kind="boolean")


def _is_instance(js: JavaScript, value: Value, constructor: Value) -> Value:
    """`value instanceof constructor`"""
    if isinstance(constructor, Function):
        wanted = constructor.members.members.get("prototype")
        prototype = value.parent if isinstance(value, Record) else None
        while prototype and prototype is not wanted:
            prototype = prototype.parent
        return prototype is not None
    if constructor == External("RegExp"):
        return is_regex(value)
    if constructor == External("Array"):
        return objects.kind_of(js.run, value) == "list"
    return js.run.derive("instanceof", value, constructor, kind="boolean")


def _is_added_as_text(value: Value) -> bool:
    """Whether `+` joins text where this is on either side. A symbolic value of no known kind is taken for text."""
    if isinstance(value, Symbolic):
        return value.kind in ("text", "any")
    return objects.is_text(value) or isinstance(value, (List, Record, Handle))


def compare(js: JavaScript, sign: str, left: Value, right: Value) -> bool:
    """`<` and its kin. Two known strings are compared as text, and anything else as numbers."""
    if isinstance(left, str) and isinstance(right, str):
        return numbers.COMPARISONS[sign](left, right)
    return numbers.compare(js.run, sign, js.as_number(left), js.as_number(right))


def calculate(js: JavaScript, sign: str, left: numbers.Number, right: numbers.Number) -> numbers.Number:
    """Arithmetic, where Python's agrees with JavaScript's."""
    if sign == "%" and any(not isinstance(side, Symbolic) and side < 0 for side in (left, right)):
        raise NotFollowed(_UNFOLLOWED)
    try:
        result = numbers.calculate(js.run, sign, left, right)
    except (ArithmeticError, TypeError, ValueError):
        raise NotFollowed(_UNFOLLOWED) from None
    return int_if_whole(result) if isinstance(result, float) else result
