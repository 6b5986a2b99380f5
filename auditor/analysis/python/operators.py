"""Python's operators and subscripts."""

import ast
import re

from auditor.analysis.core import files, numbers, objects, payload
from auditor.analysis.core.values import (
    TEXT,
    UNDEFINED,
    CutShort,
    External,
    Handle,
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
from auditor.analysis.python.objects import Python, is_str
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


def is_number(value: Value) -> bool:
    return isinstance(value, int | float) or (isinstance(value, Symbolic) and value.kind == "number")


def compare(python: Python, sign: str, left: Value, right: Value) -> bool:
    if sign in ("==", "!="):
        return python.equal(left, right) == (sign == "==")
    if sign in ("in", "not in"):
        return python.contains(right, left) == (sign == "in")
    if sign in ("is", "is not"):
        by_value = not isinstance(left, List | Record) and (isinstance(left, Symbolic) or type(left) is type(right))
        return (objects.equal(python.run, left, right) if by_value else left is right) == (sign == "is")
    left, right = python.plain(left), python.plain(right)
    if getattr(left, "kind", "") == "list" and isinstance(right, int):
        python.fail("TypeError")
    if isinstance(left, numbers.Number) and isinstance(right, numbers.Number):
        return numbers.compare(python.run, sign, left, right)
    if isinstance(left, str) and isinstance(right, str):
        return numbers.COMPARISONS[sign](left, right)
    if isinstance(left, List) and isinstance(right, List) and left.kind == right.kind == "set" and sign in ("<=", ">="):
        part, whole = (left, right) if sign == "<=" else (right, left)
        return all(python.contains(whole, item) for item in part.items)
    if left is None or right is None:
        python.fail("TypeError")
    return python.truth(python.run.derive(sign, left, right, kind="boolean"))


def binary(python: Python, sign: str, left: Value, right: Value) -> Value:
    if is_bytes(left) or (sign == "+" and is_bytes(right)):
        python.refuse_mixed(left, right if sign == "+" else None)
        return as_bytes(python.as_text(binary(python, sign, python.plain(left), python.plain(right))))
    run, left, right = python.run, python.plain(left), python.plain(right)
    if sign == "+" and any(map(is_str, (left, right))) and any(map(is_number, (left, right))):
        python.fail("TypeError")
    if isinstance(left, numbers.Number) and isinstance(right, numbers.Number) and (is_number(left) or is_number(right)):
        try:
            return numbers.calculate(run, sign, left, right)
        except (ArithmeticError, TypeError, ValueError, KeyError):
            python.fail("ArithmeticError")
    if sign == "/" and any(isinstance(side, Handle) and side.kind == "path" for side in (left, right)):
        return Handle("path", (files.joined(python.as_text(left), python.as_text(right)),))
    if sign == "%" and isinstance(left, str):
        values = right.items if isinstance(right, List) and right.kind == "tuple" else [right]
        return _percent(python, left, values)
    if sign == "*" and isinstance(left, str | List) and isinstance(right, int):
        if right * len(left if isinstance(left, str) else left.items) > limits.SCRIPT_ITEMS:
            raise CutShort("builds too long a text")
        return left * right if isinstance(left, str) else List(left.items * right, left.kind)
    if isinstance(left, List) and isinstance(right, List) and sign == "+":
        return List(objects.gathered(run, left.items + right.items).items, left.kind)
    if sign in ("&", "|", "-") and "set" in (getattr(left, "kind", ""), getattr(right, "kind", "")):
        return set_operation(python, sign, left, right)
    if sign == "|" and isinstance(left, Record) and isinstance(right, Record) and left.kind == "dict":
        return Record({**payload.members(run, left), **payload.members(run, right)})
    if sign == "|" and isinstance(left, External | Record | List):  # a union of types
        return List([left, right], "tuple")
    if (
        sign == "+"
        and isinstance(left, TEXT)
        and isinstance(right, TEXT)
        and "list" not in (getattr(left, "kind", ""), getattr(right, "kind", ""))
    ):
        return join(left, right)
    if left is None or right is None or (sign == "+" and not least_known(left, right)):
        python.fail("TypeError")
    return run.derive(sign, left, right, kind="list" if isinstance(left, List) or isinstance(right, List) else "any")


def set_operation(python: Python, sign: str, left: Value, right: Value) -> List:
    if sign == "&" and isinstance(left, Symbolic):
        left, right = right, left
    result = List([], "set")
    for item in [*python.items(left), *(python.items(right) if sign == "|" else ())]:
        if sign == "|" or python.contains(right, item) == (sign == "&"):
            objects.append(python.run, result, item)
    return result


def _percent(python: Python, layout: str, values: list[Value]) -> Text:
    left, parts = values[::-1], list[Text]()
    for index, piece in enumerate(re.split(r"(%[^a-zA-Z%]*[a-zA-Z%])", layout)):
        if index % 2 == 0 or piece == "%%":
            parts.append(piece[index % 2 :])
        elif not left or "(" in piece:
            raise NotFollowed("formats text in a way that is not followed")
        else:
            parts.append(formatted(python, left.pop(), piece[1:].strip("sdr"), quoting=piece[-1] == "r"))
    return join(*parts)


def formatted(python: Python, value: Value, layout: Text, *, quoting: bool = False) -> Text:
    shown = python.as_text(value, quoting=quoting)
    return python.run.derive("a format", shown, layout) if layout else shown


def subscript(python: Python, whole: Value, key: Value) -> Value:
    run, whole = python.run, python.plain(whole)
    if isinstance(whole, Record):
        listed = whole.members.get("__members__", whole)
        if not isinstance(listed, Record) or listed.kind != "dict":
            method = python.special(whole, "__getitem__")
            return whole if whole.kind == "class" else python.apply(method, key)
        found = objects.look_up(run, listed, key)
        if found is UNDEFINED and listed.parent:  # a defaultdict
            payload.store(run, listed, key, found := python.apply(listed.parent.members["missing"]))
        return python.fail("KeyError", unintended=listed.sent is not None) if found is UNDEFINED else found
    if whole == External("os.environ"):
        value = python.variable(key)
        return python.fail("KeyError") if value is None else value
    if isinstance(whole, Handle) and whole.kind == "match":
        return group(python, whole, key)
    key = python.plain(key)
    if isinstance(whole, List | str) and isinstance(key, int):
        items = whole.items if isinstance(whole, List) else whole
        if whole is python.argv and key == 1 == len(items):
            run.inputs.reads.setdefault(("argument", ("1",)), run.site)
            if run.setting.as_intended:
                return Symbolic("call", "any", filled=True)
        return items[key] if -len(items) <= key < len(items) else python.fail("IndexError")
    if whole is None or (isinstance(key, str) and objects.is_text(whole)):
        python.fail("TypeError")
    if isinstance(whole, Symbolic):
        return objects.inner(run, whole, key)
    return whole if isinstance(whole, External) else run.derive("an index", whole, key, kind="any")


def group(python: Python, match: Handle, key: Value) -> Value:
    source, *groups = match.parts
    if isinstance(key, str):
        names = group_names(str(source))
        key = names.index(key) + 1 if key in names else None
    if isinstance(key, int):
        return groups[key] if 0 <= key < len(groups) else python.fail("IndexError")
    return python.run.derive("a group", match, key)


def sliced(python: Python, whole: Value, bounds: list[Value]) -> Value:
    if is_bytes(whole):
        return as_bytes(python.as_text(sliced(python, whole.parts[0], bounds)))
    whole = python.plain(whole)
    known = [bound for bound in bounds if isinstance(bound, int | None)]
    if len(known) == 3 and known[2] != 0 and isinstance(whole, str | List):
        return whole[slice(*known)] if isinstance(whole, str) else List(whole.items[slice(*known)], whole.kind)
    return python.fail("TypeError") if whole is None else objects.some_of(python.run, whole, *bounds)
