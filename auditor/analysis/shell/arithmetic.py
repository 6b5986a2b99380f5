"""`$((...))` and `((...))`."""

import re

from auditor.analysis.core import numbers
from auditor.analysis.core.values import Joined, NotFollowed, Symbolic, Text, parts_of
from auditor.analysis.shell.state import ShellState, first_item, status_of
from auditor.analysis.shell.variables import number_as_text

Integer = int | Symbolic

_TOKEN = re.compile(r"\w+|\+\+|--|\*\*|&&|\|\||<<|>>|[-+*/%<>=!|&^]=?|\S")
_DECIMAL = re.compile("0|[1-9][0-9]{0,17}")
_LOOSEST_FIRST = ("||", "&&", "|", "^", "&", "== !=", "< <= > >=", "<< >>", "+ -", "* / %", "**")
_PRECEDENCE = {sign: level for level, signs in enumerate(_LOOSEST_FIRST) for sign in signs.split()}
_ASSIGNING = ("=", "+=", "-=", "*=", "/=", "|=")
_UNFOLLOWED = "has arithmetic that is not followed"


def evaluate(shell: ShellState, expression: Text) -> Integer:
    """The value of an arithmetic expression. Each symbolic part of its text is taken to be one number."""
    tokens: list[str | Symbolic] = []
    for part in parts_of(expression):
        tokens += _TOKEN.findall(part) if isinstance(part, str) else [part]
    return _Calculator(shell, tokens).whole_expression() if tokens else 0


def status(shell: ShellState, expression: Text) -> int:
    """The status of `((expression))` or `let`, which succeed where the value is not zero."""
    return status_of(numbers.is_nonzero(shell.run, evaluate(shell, expression)))


class _Calculator:
    """Parses by recursive descent, and works out each value as it goes."""

    def __init__(self, shell: ShellState, tokens: list[str | Symbolic]) -> None:
        self.shell = shell
        self.run = shell.run
        self.tokens = tokens[::-1]  # the next one is last

    def whole_expression(self) -> Integer:
        value = self._assignment()
        while self._take(","):
            value = self._assignment()
        if self.tokens:
            raise NotFollowed(_UNFOLLOWED)
        return value

    def _take(self, *wanted: str) -> str:
        """Consume the next token if it is one of these, and give it. Otherwise give the empty string."""
        if self.tokens and self.tokens[-1] in wanted:
            return str(self.tokens.pop())
        return ""

    def _assignment(self) -> Integer:
        """`name = value`, `name += value`, or anything that binds more tightly."""
        if len(self.tokens) < 2 or self.tokens[-2] not in _ASSIGNING:
            return self._conditional()
        name = str(self.tokens.pop())
        sign = str(self.tokens.pop()).removesuffix("=")
        value = self._assignment()
        if sign:
            value = self._apply(sign, self._variable(name), value)
        return self._store(name, value)

    def _conditional(self) -> Integer:
        """`test ? yes : no`, or anything that binds more tightly."""
        value = self._binary(0)
        if not self._take("?"):
            return value
        self._refuse_side_effects()
        if_true = self._assignment()
        self._take(":")
        if_false = self._assignment()
        return if_true if numbers.is_nonzero(self.run, value) else if_false

    def _refuse_side_effects(self) -> None:
        """Both sides of `&&`, `||` and `?` are worked out, which is right only if neither assigns."""
        if any(token in ("++", "--", "=", "+=", "-=") for token in self.tokens):
            raise NotFollowed(_UNFOLLOWED)

    def _binary(self, lowest_precedence: int) -> Integer:
        """Operands joined by operators of at least this precedence."""
        value = self._unary()
        while self.tokens:
            sign = self.tokens[-1]
            if not isinstance(sign, str) or _PRECEDENCE.get(sign, -1) < lowest_precedence:
                break
            self.tokens.pop()
            if sign in ("&&", "||"):
                self._refuse_side_effects()
            value = self._apply(sign, value, self._binary(_PRECEDENCE[sign] + 1))
        return value

    def _apply(self, sign: str, left: Integer, right: Integer) -> Integer:
        """The result of a binary operator. True is 1 and false is 0."""
        if sign == "&&":
            return int(numbers.is_nonzero(self.run, left) and numbers.is_nonzero(self.run, right))
        if sign == "||":
            return int(numbers.is_nonzero(self.run, left) or numbers.is_nonzero(self.run, right))
        if sign in numbers.COMPARISONS:
            return int(numbers.compare(self.run, sign, left, right))
        has_negative = any(isinstance(number, int) and number < 0 for number in (left, right))
        if sign in ("/", "%", "**", "<<", ">>") and (right == 0 or has_negative):  # where Python may differ from Bash
            raise NotFollowed(_UNFOLLOWED)
        result = numbers.calculate(self.run, "//" if sign == "/" else sign, left, right)
        return int(result) if isinstance(result, float) else result

    def _unary(self) -> Integer:
        """One operand, with any signs or brackets round it."""
        self.run.spend()
        token = self.tokens.pop() if self.tokens else ""
        if isinstance(token, Symbolic):
            return token
        if token == "(":
            value = self._assignment()
            self._take(")")
            return value
        if token == "!":
            return self._apply("==", self._unary(), 0)
        if token in ("-", "+"):
            return self._apply(token, 0, self._unary())
        if token in ("++", "--") and self.tokens:
            name = str(self.tokens.pop())
            return self._store(name, self._apply(token[0], self._variable(name), 1))
        if token == "10" and self._take("#") and self.tokens:
            return self._in_base_ten()
        if _DECIMAL.fullmatch(token):
            return int(token)
        value = self._variable(token)
        if step := self._take("++", "--"):
            self._store(token, self._apply(step[0], value, 1))
        return value

    def _in_base_ten(self) -> Integer:
        """The number after `10#`, which is decimal though it may start with zeros."""
        digits = self.tokens[-1]
        if isinstance(digits, str):
            self.tokens[-1] = digits.lstrip("0") or "0"
        return self._unary()

    def _variable(self, name: str) -> Integer:
        """A variable's text is itself evaluated as an expression."""
        if not name.isidentifier():
            raise NotFollowed(_UNFOLLOWED)
        value = first_item(self.shell.variable(name)) or ""
        if isinstance(value, Joined):
            return self.run.derive("a number", value, kind="number")
        return evaluate(self.shell, value)

    def _store(self, name: str, value: Integer) -> Integer:
        self.shell.assign(name, number_as_text(value))
        return value
