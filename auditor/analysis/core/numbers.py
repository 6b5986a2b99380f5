"""Arithmetic and comparison, exact on known numbers."""

import operator
from collections.abc import Callable

from auditor.analysis.core.run import Run
from auditor.analysis.core.text import cause_of, is_filled, test
from auditor.analysis.core.values import CutShort, Text, Unknown

Number = int | float | Unknown

COMPARISONS: dict[str, Callable[..., bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_OPERATIONS: dict[str, Callable[..., int | float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
    "%": operator.mod,
    "**": operator.pow,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "<<": operator.lshift,
    ">>": operator.rshift,
}


def is_nonzero(run: Run, number: Number) -> bool:
    if isinstance(number, Unknown):
        return number.filled or run.decide(("filled", number), number, content=number.kind != "any")
    return bool(number)


def compare(run: Run, sign: str, left: Number, right: Number) -> bool:
    if not isinstance(left, Unknown) and not isinstance(right, Unknown):
        return COMPARISONS[sign](left, right)
    if isinstance(left, Unknown) and (sign, right) in (("==", 0), ("<=", 0), ("<", 1), ("!=", 0), (">", 0), (">=", 1)):
        return is_nonzero(run, left) == (sign in ("!=", ">", ">="))
    never_negative = isinstance(left, Unknown) and left.kind == "number" and "-" in left.lacks
    if never_negative and isinstance(right, int) and (right < 0 or (right == 0 and sign in ("<", ">="))):
        return COMPARISONS[sign](0, right)
    opposite = {"!=": "==", "<=": ">", ">=": "<"}.get(sign)
    return run.decide((opposite or sign, left, right), cause_of(left, right), content=True) != bool(opposite)


def calculate(run: Run, sign: str, left: Number, right: Number) -> Number:
    """Raises ArithmeticError or TypeError as Python does."""
    if isinstance(left, Unknown) or isinstance(right, Unknown):
        return run.derive(sign, left, right, kind="number")
    if max(abs(left), abs(right)) > 2**64 or (sign in ("**", "<<") and right > 64):
        raise CutShort("calculates with too large a number")
    return _OPERATIONS[sign](left, right)


def length(run: Run, text: Text) -> int | Unknown:
    if isinstance(text, str):
        return len(text)
    return run.derive("a length", text, kind="number", filled=True, lacks="-") if is_filled(run, text) else 0


def position(run: Run, text: Text, part: Text) -> int | Unknown:
    """What `find` and `indexOf` give."""
    if isinstance(text, str) and isinstance(part, str):
        return text.find(part)
    return run.derive("a position", text, part, kind="number", lacks="-") if test(run, "contains", text, part) else -1
