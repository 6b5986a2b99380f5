"""Arithmetic and comparison, exact on known numbers."""

import operator
from collections.abc import Callable

from auditor.analysis.core.observations import Comparison
from auditor.analysis.core.run import Run
from auditor.analysis.core.text import cause_of, is_filled, test
from auditor.analysis.core.values import CutShort, Symbolic, Text

Number = int | float | Symbolic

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
    if isinstance(number, Symbolic):
        return run.is_filled(number, usual=False, content=number.kind != "any")
    return bool(number)


def compare(run: Run, sign: str, left: Number, right: Number) -> bool:
    if not isinstance(left, Symbolic) and not isinstance(right, Symbolic):
        if run.setting.concrete and sign in ("<", "<=", ">", ">=") and isinstance(right, int) and right > 0:
            run.inputs.comparisons.append(Comparison(run.site, "exceeds", "", right, left > right))
        return COMPARISONS[sign](left, right)
    if isinstance(left, Symbolic) and (sign, right) in (("==", 0), ("<=", 0), ("<", 1), ("!=", 0), (">", 0), (">=", 1)):
        return is_nonzero(run, left) == (sign in ("!=", ">", ">="))
    opposite = {"!=": "==", "<=": ">", ">=": "<"}.get(sign)
    return run.decide((opposite or sign, left, right), cause_of(left, right), content=True) != bool(opposite)


def calculate(run: Run, sign: str, left: Number, right: Number) -> Number:
    """Raises ArithmeticError or TypeError as Python does."""
    if isinstance(left, Symbolic) or isinstance(right, Symbolic):
        return run.derive(sign, left, right, kind="number")
    if max(abs(left), abs(right)) > 2**64 or (sign in ("**", "<<") and right > 64):
        raise CutShort("calculates with too large a number")
    return _OPERATIONS[sign](left, right)


def length(run: Run, text: Text) -> int | Symbolic:
    if isinstance(text, str):
        return len(text)
    return run.derive("a length", text, kind="number", filled=True) if is_filled(run, text) else 0


def position(run: Run, text: Text, part: Text) -> int | Symbolic:
    """What `find` and `indexOf` give."""
    if not test(run, "contains", text, part):
        return -1
    if isinstance(text, str) and isinstance(part, str):
        return text.find(part)
    return run.derive("a position", text, part, kind="number")
