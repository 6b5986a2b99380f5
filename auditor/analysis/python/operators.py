"""Python's operators and subscripts."""

import ast
import re
from collections import deque

from auditor.analysis.core import files, numbers, objects, payload
from auditor.analysis.core.values import (
    TEXT,
    UNDEFINED,
    CutShort,
    External,
    Handle,
    Lazy,
    List,
    NotFollowed,
    Record,
    Symbolic,
    Text,
    Value,
    as_bytes,
    is_bytes,
    join,
    least_known,
)
from auditor.analysis.python.kinds import (
    DEFAULT_FACTORY,
    ENVIRON,
    DictView,
    enum_members,
    is_handle,
    is_list,
    is_number,
    is_set,
    is_str,
    is_tuple,
)
from auditor.analysis.python.objects import Python
from auditor.analysis.python.paths import path_of
from auditor.analysis.python.streams import path_text
from auditor.matching.regex_syntax import group_names
from auditor.project import limits

SIGNS: dict[type, str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.Pow: "**",
    ast.BitOr: "|",
    ast.BitAnd: "&",
    ast.BitXor: "^",
    ast.LShift: "<<",
    ast.RShift: ">>",
    ast.MatMult: "@",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Is: "is",
    ast.IsNot: "is not",
    ast.In: "in",
    ast.NotIn: "not in",
}
_PERCENT_FIELD = re.compile(r"%[^a-zA-Z%]*[a-zA-Z%]")


def compare(python: Python, sign: str, left: Value, right: Value) -> bool:
    """The outcome of a comparison. On symbolic values, that is a decision of this path."""
    match sign:
        case "==":
            return python.equal(left, right)
        case "!=":
            return not python.equal(left, right)
        case "in":
            return python.contains(right, left)
        case "not in":
            return not python.contains(right, left)
        case "is":
            return _identical(python, left, right)
        case "is not":
            return not _identical(python, left, right)
    return _in_order(python, sign, python.plain(left), python.plain(right))


def _identical(python: Python, left: Value, right: Value) -> bool:
    """`left is right`. Containers have an identity; other values of one type are the same where they are equal."""
    if isinstance(left, (List, Record)):
        return left is right
    if isinstance(left, str) and isinstance(right, str) and left == right:
        raise NotFollowed("compares text with `is`")  # equal strings may or may not be one object
    if isinstance(left, Symbolic) or type(left) is type(right):
        return objects.equal(python.run, left, right)
    return False


def _in_order(python: Python, sign: str, left: Value, right: Value) -> bool:
    """`<`, `<=`, `>` or `>=`."""
    if left is None or right is None or (is_list(left) and isinstance(right, int)):
        python.fail("TypeError")
    if isinstance(left, numbers.Number) and isinstance(right, numbers.Number):
        return numbers.compare(python.run, sign, left, right)
    if isinstance(left, str) and isinstance(right, str):
        return numbers.COMPARISONS[sign](left, right)
    if is_set(left) and is_set(right) and sign in ("<=", ">="):
        subset, superset = (left, right) if sign == "<=" else (right, left)
        return all(python.contains(superset, item) for item in subset.items)
    if _are_known(left, right):
        if (isinstance(left, str) and is_number(right)) or (is_number(left) and isinstance(right, str)):
            python.fail("TypeError")
        python.might_fail(sign)
    return python.truth(python.run.derive(sign, left, right, kind="boolean"))


def _adds_time_to_text(python: Python, *sides: Value) -> bool:
    return any(side in python.datetimes for side in sides) and any(map(is_str, sides))


def _are_known(*values: Value) -> bool:
    """Whether no value is symbolic or a library's. An operation on them that is not modelled may well be an error."""
    return not least_known(*values) and not any(isinstance(value, External) for value in values)


def binary(python: Python, sign: str, left: Value, right: Value) -> Value:
    """The result of a binary operator. One that is not modelled for these operands gives a symbolic value."""
    if is_bytes(left) or (sign == "+" and is_bytes(right)):
        if sign == "+":
            python.refuse_mixed(left, right)
        return as_bytes(python.as_text(binary(python, sign, python.plain(left), python.plain(right))))
    left, right = python.plain(left), python.plain(right)
    has_a_number = is_number(left) or is_number(right)
    if sign == "+" and python.datetimes and _adds_time_to_text(python, left, right):
        python.fail("TypeError")
    if has_a_number and sign == "+" and (is_str(left) or is_str(right)):
        python.fail("TypeError")
    if has_a_number and isinstance(left, numbers.Number) and isinstance(right, numbers.Number):
        try:
            return numbers.calculate(python.run, sign, left, right)
        except (ArithmeticError, TypeError, ValueError) as error:
            python.fail(type(error).__name__)
        except KeyError:  # `@`
            python.fail("TypeError")
    result = _on_other_types(python, sign, left, right)
    if result is not UNDEFINED:
        return result
    if left is None or right is None or (sign == "+" and not least_known(left, right)):
        python.fail("TypeError")
    if _are_known(left, right):
        python.might_fail(sign)
    has_a_list = isinstance(left, List) or isinstance(right, List)
    return python.run.derive(sign, left, right, kind="list" if has_a_list else "any")


def _on_other_types(python: Python, sign: str, left: Value, right: Value) -> Value:
    """What an operator does with text, paths, containers and types. UNDEFINED where that is not modelled."""
    run = python.run
    match sign, left, right:
        case "+", List() as first, List() as second:
            if first.kind != second.kind or not _has_order(first) or not _has_order(second):
                python.fail("TypeError")
            return List(objects.gathered(run, first.items + second.items).items, first.kind)
        case "+", _, _ if isinstance(left, TEXT) and isinstance(right, TEXT) and not (is_list(left) or is_list(right)):
            return join(left, right)
        case "/", _, _ if is_handle(left, "path") or is_handle(right, "path"):
            return path_of(files.joined(path_text(python, left), path_text(python, right)))
        case "%", str(template), _:
            return _percent_formatted(python, template, right.items if is_tuple(right) else [right])
        case "*", str() | List() as sequence, int(times):
            return _repeated(sequence, times)
        case "&" | "|" | "-", _, _ if is_set(left) or is_set(right):
            if not _is_like_a_set(left) or not _is_like_a_set(right):
                python.fail("TypeError")
            return set_operation(python, sign, left, right)
        case "|", Record(kind="dict") as base, Record() as overrides:
            return Record({**payload.members(run, base), **payload.members(run, overrides)})
        case "|", External() | Record(kind="class") | List(kind="tuple"), _:  # a union of types
            return List([left, right], "tuple")
    return UNDEFINED


def _has_order(collection: List) -> bool:
    return collection.kind != "set" and not isinstance(collection, DictView)


def _is_like_a_set(value: Value) -> bool:
    """Whether `&`, `|` and `-` may take it beside a set."""
    return is_set(value) or isinstance(value, DictView) or (isinstance(value, Symbolic) and value.kind != "text")


def _repeated(sequence: str | List, times: int) -> Value:
    length = len(sequence) if isinstance(sequence, str) else len(sequence.items)
    if length * times > limits.SCRIPT_ITEMS:
        raise CutShort("builds too long a text")
    return sequence * times if isinstance(sequence, str) else List(sequence.items * times, sequence.kind)


def set_operation(python: Python, sign: str, left: Value, right: Value) -> List:
    """The union (`|`), intersection (`&`) or difference (`-`) of two collections, as a set."""
    if sign == "&" and isinstance(left, Symbolic):
        left, right = right, left  # go through the side that is known
    candidates = list(python.items(left))
    if sign == "|":
        candidates += python.items(right)
    result = List([], "set")
    for item in candidates:
        if sign == "&" and not python.contains(right, item):
            continue
        if sign == "-" and python.contains(right, item):
            continue
        objects.append(python.run, result, item)
    return result


def _percent_formatted(python: Python, template: str, values: list[Value]) -> Text:
    """`template % values`, for fields without names."""
    unused = deque(values)
    parts: list[Text] = []
    position = 0
    for found in _PERCENT_FIELD.finditer(template):
        field = found[0]
        parts.append(template[position : found.start()])
        position = found.end()
        if field == "%%":
            parts.append("%")
        elif not unused or "(" in field:
            raise NotFollowed("formats text in a way that is not followed")
        else:
            parts.append(_percent_field(python, field, unused.popleft()))
    if unused and not any(isinstance(value, (List, Record, Symbolic)) for value in values):
        python.fail("TypeError")
    return join(*parts, template[position:])


def _percent_field(python: Python, field: str, value: Value) -> Text:
    """What one field such as `%s` gives. Beyond the plainest forms, the result is symbolic."""
    if field in ("%s", "%r"):
        return python.as_text(value, quoting=field == "%r")
    number = python.plain(value)
    if not field.endswith(("s", "r")) and not isinstance(number, numbers.Number):
        python.fail("TypeError")
    if field == "%d" and type(number) is not float and not isinstance(number, bool):
        return python.as_text(number)
    return python.run.derive("a format", python.as_text(value), field)


def formatted(python: Python, value: Value, specification: Text, *, quoting: bool = False) -> Text:
    """`format(value, specification)`. With any specification, the result is symbolic."""
    shown = python.as_text(value, quoting=quoting)
    if specification and not quoting and not isinstance(value, Symbolic) and not _takes_format(value, specification):
        python.might_fail(f"the format {specification}")
    return python.run.derive("a format", shown, specification) if specification else shown


def _takes_format(value: Value, specification: Text) -> bool:
    """Whether Python certainly accepts this format for the value."""
    if not isinstance(value, (str, int, float)) or not isinstance(specification, str):
        return False
    try:
        format(type(value)(), re.sub(r"\d+", "1", specification))  # the width does not matter, and may be huge
    except ValueError:
        return False
    return True


def subscript(python: Python, whole: Value, key: Value) -> Value:
    """`whole[key]`."""
    whole = python.plain(whole)
    if isinstance(whole, Record):
        return _record_item(python, whole, key)
    if whole == ENVIRON:
        value = python.variable(key)
        return python.fail("KeyError") if value is None else value
    if is_handle(whole, "match"):
        return group(python, whole, key)
    key = python.plain(key)
    if isinstance(whole, Lazy) or is_handle(whole, "path") or (isinstance(whole, List) and not _has_order(whole)):
        python.fail("TypeError")
    if isinstance(whole, (List, str)) and isinstance(key, int):
        return _item_at(python, whole, key)
    if whole is None or (isinstance(key, str) and objects.is_text(whole)):
        python.fail("TypeError")
    if isinstance(whole, Symbolic):
        return objects.inner(python.run, whole, key)
    if isinstance(whole, External):  # a generic type, as in `list[str]`
        return External(f"{whole.name}[]", whole.standard)
    if _are_known(whole, key):
        python.might_fail("an index")
    return python.run.derive("an index", whole, key, kind="any")


def _record_item(python: Python, record: Record, key: Value) -> Value:
    """A subscript of a dict, of an enum's class, of a generic class, or of an object with `__getitem__`."""
    table = enum_members(record) or record
    if table.kind == "class":
        return record
    if table.kind != "dict":
        return python.apply(python.special_method(record, "__getitem__"), key)
    python.require_hashable(key)
    found = objects.look_up(python.run, table, key)
    if found is not UNDEFINED:
        return found
    if table.parent is None:
        python.fail("KeyError", unintended=table.sent is not None)
    default = python.apply(table.parent.members[DEFAULT_FACTORY])  # it is a defaultdict
    payload.store(python.run, table, key, default)
    return default


def _item_at(python: Python, sequence: List | str, index: int) -> Value:
    """One item or character. A guard that takes `sys.argv[1]` and is given none is noted as wanting an argument."""
    run = python.run
    items = sequence.items if isinstance(sequence, List) else sequence
    if sequence is python.argv and index == 1 and len(items) == 1:
        run.inputs.reads.setdefault(("argument", ("1",)), run.site)
        if run.setting.as_intended:
            return Symbolic("call", "any", filled=True)
    if not -len(items) <= index < len(items):
        python.fail("IndexError")
    return items[index]


def group(python: Python, match: Handle, key: Value) -> Value:
    """`match.group(key)`, by number or by name."""
    pattern, *groups = match.parts
    if isinstance(key, str):
        names = group_names(str(pattern))
        key = names.index(key) + 1 if key in names else None
    if not isinstance(key, int):
        python.might_fail("a group of a match")
        return python.run.derive("a group", match, key)
    if not 0 <= key < len(groups):
        python.fail("IndexError")
    return groups[key]


def known_slice(bounds: list[Value]) -> slice | None:
    """The slice with this start, stop and step. None where one of them is not known."""
    known = [bound for bound in bounds if isinstance(bound, int | None)]
    return slice(*known) if len(known) == len(bounds) else None


def sliced(python: Python, whole: Value, bounds: list[Value]) -> Value:
    """`whole[start:stop:step]`."""
    if is_bytes(whole):
        return as_bytes(python.as_text(sliced(python, python.plain(whole), bounds)))
    whole = python.plain(whole)
    if not isinstance(whole, (*TEXT, List, External, Record)) or (isinstance(whole, List) and not _has_order(whole)):
        python.fail("TypeError")
    if isinstance(whole, Record):
        raise NotFollowed("slices an object that is not followed")
    part = known_slice(bounds)
    if part is not None and part.step != 0:
        if isinstance(whole, str):
            return whole[part]
        if isinstance(whole, List):
            return List(whole.items[part], whole.kind)
    return objects.some_of(python.run, whole, *bounds)
