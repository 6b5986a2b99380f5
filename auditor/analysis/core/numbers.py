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
_NEGATIONS = {"!=": "==", "<=": ">", ">=": "<"}
# A symbolic number is taken to be a count, so each of these asks only whether it is zero.
_MEANS_ZERO = (("==", 0), ("<=", 0), ("<", 1))
_MEANS_NONZERO = (("!=", 0), (">", 0), (">=", 1))


def is_nonzero(run: Run, number: Number) -> bool:
    if isinstance(number, Symbolic):
        return run.is_filled(number, usual=False, content=number.kind != "any")
    return bool(number)


def compare(run: Run, sign: str, left: Number, right: Number) -> bool:
    """Whether `left sign right` holds. With a symbolic side, that is a decision."""
    if not isinstance(left, Symbolic) and not isinstance(right, Symbolic):
        is_threshold = sign in ("<", "<=", ">", ">=") and isinstance(right, int) and right > 0
        if run.setting.concrete and is_threshold:  # noted, as a clue for a witness
            run.inputs.comparisons.append(Comparison(run.site, "exceeds", "", int(right), left > right))
        return COMPARISONS[sign](left, right)
    if (sign, right) in _MEANS_ZERO:
        return not is_nonzero(run, left)
    if (sign, right) in _MEANS_NONZERO:
        return is_nonzero(run, left)
    cause = cause_of(left, right)
    if sign in _NEGATIONS:  # one question for both, so that their answers agree
        return not run.decide((_NEGATIONS[sign], left, right), cause, content=True)
    return run.decide((sign, left, right), cause, content=True)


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
