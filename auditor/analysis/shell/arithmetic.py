"""`$((...))` and `((...))`."""

import re

from auditor.analysis.core import numbers
from auditor.analysis.core.values import Joined, NotFollowed, Symbolic, Text, parts_of
from auditor.analysis.shell.state import Shell, Status, items_of

_TOKEN = re.compile(r"\w+|\+\+|--|\*\*|&&|\|\||<<|>>|[-+*/%<>=!|&^]=?|\S")
_LEVELS = (("||",), ("&&",), ("|",), ("^",), ("&",), ("==", "!="), ("<", "<=", ">", ">="), ("<<", ">>"))
_BINDING = {sign: level for level, signs in enumerate((*_LEVELS, "+-", "*/%", ("**",))) for sign in signs}
_UNFOLLOWED = "has arithmetic that is not followed"


def evaluate(shell: Shell, text: Text) -> Status:
    tokens = [token for part in parts_of(text) for token in (_TOKEN.findall(part) if isinstance(part, str) else [part])]
    if not tokens:
        return 0
    expression = _Expression(shell, tokens[::-1])
    value = expression.assignment()
    while expression.take(","):
        value = expression.assignment()
    if expression.tokens:
        raise NotFollowed(_UNFOLLOWED)
    return value


class _Expression:
    def __init__(self, shell: Shell, tokens: list[str | Symbolic]) -> None:
        self.shell, self.run, self.tokens = shell, shell.run, tokens

    def take(self, *wanted: str) -> str:
        return str(self.tokens.pop()) if self.tokens and self.tokens[-1] in wanted else ""

    def assignment(self) -> Status:
        if len(self.tokens) > 1 and self.tokens[-2] in ("=", "+=", "-=", "*=", "/=", "|="):
            name, sign = str(self.tokens.pop()), str(self.tokens.pop())
            value = self.assignment()
            return self._store(name, value if sign == "=" else self._apply(sign[0], self._variable(name), value))
        value = self._binary(0)
        if not self.take("?"):
            return value
        self._refuse_side_effects()
        yes, _, no = self.assignment(), self.take(":"), self.assignment()
        return yes if numbers.is_nonzero(self.run, value) else no

    def _refuse_side_effects(self) -> None:
        """Both sides of `&&`, `||` and `?` are worked out, which is right only if neither assigns."""
        if any(token in ("++", "--", "=", "+=", "-=") for token in self.tokens):
            raise NotFollowed(_UNFOLLOWED)

    def _binary(self, level: int) -> Status:
        value = self._unary()
        while self.tokens and isinstance(sign := self.tokens[-1], str) and _BINDING.get(sign, -1) >= level:
            if self.tokens.pop() in ("&&", "||"):
                self._refuse_side_effects()
            value = self._apply(sign, value, self._binary(_BINDING[sign] + 1))
        return value

    def _apply(self, sign: str, left: Status, right: Status) -> Status:
        if sign in ("&&", "||"):
            combine = all if sign == "&&" else any
            return int(combine(numbers.is_nonzero(self.run, side) for side in (left, right)))
        if sign in numbers.COMPARISONS:
            return int(numbers.compare(self.run, sign, left, right))
        if sign in ("/", "%", "**", "<<", ">>") and (
            right == 0 or any(isinstance(n, int) and n < 0 for n in (left, right))
        ):
            raise NotFollowed(_UNFOLLOWED)
        result = numbers.calculate(self.run, "//" if sign == "/" else sign, left, right)
        return int(result) if isinstance(result, float) else result

    def _unary(self) -> Status:
        self.run.spend()
        token = self.tokens.pop() if self.tokens else ""
        if isinstance(token, Symbolic):
            return token
        if token == "(":
            value = self.assignment()
            self.take(")")
            return value
        if token in ("!", "-", "+"):
            value = self._unary()
            return self._apply("==", value, 0) if token == "!" else self._apply(token, 0, value)
        if token in ("++", "--") and self.tokens:
            name = str(self.tokens.pop())
            return self._store(name, self._apply(token[0], self._variable(name), 1))
        if token == "10" and self.take("#") and self.tokens:  # decimal, though it may start with zeros
            digits = self.tokens.pop()
            self.tokens.append(digits.lstrip("0") or "0" if isinstance(digits, str) else digits)
            return self._unary()
        if re.fullmatch("0|[1-9][0-9]{0,17}", token):
            return int(token)
        value = self._variable(token)
        if step := self.take("++", "--"):
            self._store(token, self._apply(step[0], value, 1))
        return value

    def _variable(self, name: str) -> Status:
        if not name.isidentifier():
            raise NotFollowed(_UNFOLLOWED)
        value = next(iter(items_of(self.shell.get(name))), "")
        return (
            self.run.derive("a number", value, kind="number")
            if isinstance(value, Joined)
            else evaluate(self.shell, value)
        )

    def _store(self, name: str, value: Status) -> Status:
        self.shell.assign(name, value if isinstance(value, Symbolic) else str(value))
        return value
