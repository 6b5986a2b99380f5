"""The part of jq's language that guards use, as a tree."""

import json
import re
from collections import deque
from functools import lru_cache
from typing import NamedTuple

_TOKEN = re.compile(
    r"""\s+|#.*|"(?:\\\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*+\)|\\.|[^"\\])*+"|\.\.|\.?[$@]?[A-Za-z_]\w*|\d+(?:\.\d+)?"""
    r"|//=?|\|\||&&|[=!<>|+]=|\S"
)
_INTERPOLATION = r"(?s)\\\(((?:[^()]|\((?:[^()]|\([^()]*\))*\))*+)\)|((?:\\[^(]|[^\\])++|\\.)"
# Binary operators, from the loosest to the tightest.
_LEVELS = (("|",), (",",), ("//",), ("or",), ("and",), ("==", "!=", "<", ">", "<=", ">="), ("+", "-"), ("*", "/", "%"))
_TIGHTER_THAN_COMMA = 2
_SHELL_TOKENS = frozenset({"||", "&&", "'"})
_UNSUPPORTED_KEYWORDS = ("def", "reduce", "foreach", "label")
_LONGEST_NUMBER = 18


class Filter(NamedTuple):
    """`kind` is an operator, or: identity, literal, string, index, iterate, try, array, object, if, bind, call."""

    kind: str
    parts: tuple["Filter", ...] = ()
    data: str | float | bool | None = None


class Unsupported(Exception):
    """The program may be valid, but is past this grammar."""


class Invalid(Exception):
    """jq would not compile the program."""


IDENTITY = Filter("identity")
_EMPTY = Filter("call", data="empty")


@lru_cache(maxsize=512)
def parse_jq(text: str) -> Filter:
    """Raises Invalid or Unsupported."""
    tokens = [token for token in _TOKEN.findall(text) if token.strip() and not token.startswith("#")]
    if not tokens:
        return IDENTITY
    if _SHELL_TOKENS.intersection(tokens):
        raise Invalid
    parser = _JqParser(tokens)
    program = parser.expression()
    if parser.tokens:
        raise Unsupported
    return program


class _JqParser:
    """A recursive-descent parser. Each method takes one construct from the tokens."""

    def __init__(self, tokens: list[str]) -> None:
        self.tokens = deque(tokens)

    def peek(self) -> str:
        """The next token, which is empty at the end."""
        return self.tokens[0] if self.tokens else ""

    def take(self) -> str:
        """Consume the next token, which is empty at the end."""
        return self.tokens.popleft() if self.tokens else ""

    def accept(self, *wanted: str) -> str:
        """Consume the next token if it is one of these. Empty where it is not."""
        return self.take() if self.peek() in wanted else ""

    def expression_before(self, closing: str) -> Filter:
        """An expression, and the token that must close it."""
        result = self.expression()
        if not self.accept(closing):
            raise Unsupported
        return result

    def expression(self, level: int = 0) -> Filter:
        """Operands joined by the binary operators of this level in `_LEVELS`, or of tighter ones."""
        if level == len(_LEVELS):
            return self.postfix()
        result = self.expression(level + 1)
        while operator := self.accept(*_LEVELS[level]):
            result = Filter(operator, (result, self.expression(level + 1)))
        return result

    def postfix(self) -> Filter:
        """A term with all that follows it directly: `.name`, `."name"`, `[index]`, `[]`, `?` and `as $name | ...`."""
        result = self.term()
        while True:
            if re.match(r"\.\w", self.peek()):
                result = Filter("index", (result, _literal(self.take().removeprefix("."))))
            elif self.accept("["):
                result = self.subscript(result)
            elif self.accept("."):
                if self.peek().startswith('"'):
                    result = Filter("index", (result, self.term()))
            elif self.accept("?"):
                result = Filter("try", (result, _EMPTY))
            elif self.accept("as"):
                return self.binding(result)
            else:
                return result

    def subscript(self, subject: Filter) -> Filter:
        """The rest of `subject[]` or `subject[index]`."""
        if self.accept("]"):
            return Filter("iterate", (subject,))
        return Filter("index", (subject, self.expression_before("]")))

    def binding(self, value: Filter) -> Filter:
        """The rest of `value as $name | body`."""
        name = self.take()
        if not name.startswith("$") or not self.accept("|"):
            raise Unsupported
        return Filter("bind", (value, self.expression()), name)

    def term(self) -> Filter:
        """A literal, something in brackets, an `if`, a `try`, a variable or a call."""
        if self.peek().startswith(".") and self.peek() != "..":
            return IDENTITY  # `postfix` takes the token as an index into this
        token = self.take()
        if token.startswith('"') and len(token) > 1:
            return _string(token, "@text")
        if token.startswith("@") and self.peek().startswith('"'):
            return _string(self.take(), conversion=token)
        if token[:1].isdecimal() and len(token) <= _LONGEST_NUMBER:
            return _literal(float(token) if "." in token else int(token))
        match token:
            case "null" | "true" | "false":
                return _literal(json.loads(token))
            case "(":
                return self.expression_before(")")
            case "[":
                items = _EMPTY if self.accept("]") else self.expression_before("]")
                return Filter("array", (items,))
            case "{":
                return self.members()
            case "if":
                return self.conditional()
            case "try":
                body = self.postfix()
                handler = self.postfix() if self.accept("catch") else _EMPTY
                return Filter("try", (body, handler))
            case "-":
                return Filter("-", (_literal(0), self.postfix()))
        return self.call(token)

    def call(self, name: str) -> Filter:
        """A variable, or a function with its arguments if it has any."""
        if not re.match(r"[$@]?[A-Za-z_]|\.\.", name) or name in _UNSUPPORTED_KEYWORDS:
            raise Unsupported
        arguments = []
        if self.accept("("):
            arguments.append(self.expression())
            while self.accept(";"):
                arguments.append(self.expression())
            self.accept(")")
        return Filter("call", tuple(arguments), name)

    def members(self) -> Filter:
        """The rest of `{...}`. Its parts are keys and values in turn."""
        parts: list[Filter] = []
        while not self.accept("}"):
            parts += self.member()
            self.accept(",")
        return Filter("object", tuple(parts))

    def member(self) -> tuple[Filter, Filter]:
        """The key and the value of `key: value`, or of the short forms `name` and `$name`."""
        written = self.peek()
        if not written:
            raise Unsupported
        key = self.term() if written.startswith(('"', "(")) else _literal(self.take().lstrip("$"))
        if self.accept(":"):
            value = self.expression(_TIGHTER_THAN_COMMA)
            while self.accept("|"):
                value = Filter("|", (value, self.expression(_TIGHTER_THAN_COMMA)))
            return key, value
        if written.startswith("$"):
            return key, Filter("call", data=written)
        return key, Filter("index", (IDENTITY, key))

    def conditional(self) -> Filter:
        """The rest of `if ... then ... end`, with any `elif` and `else`."""
        test = self.expression_before("then")
        then = self.expression()
        match self.take():
            case "elif":
                otherwise = self.conditional()
            case "else":
                otherwise = self.expression_before("end")
            case "end":
                otherwise = IDENTITY
            case _:
                raise Unsupported
        return Filter("if", (test, then, otherwise))


def _literal(data: str | float | bool | None) -> Filter:
    return Filter("literal", data=data)


def _string(token: str, conversion: str) -> Filter:
    """A string as its parts: literal text, and interpolations whose output goes through `conversion`."""
    parts = []
    for interpolated, text in re.findall(_INTERPOLATION, token[1:-1]):
        if interpolated:
            parts.append(Filter("|", (parse_jq(interpolated), Filter("call", data=conversion))))
            continue
        try:
            parts.append(_literal(json.loads(f'"{text}"', strict=False)))
        except ValueError:
            raise Invalid from None
    return Filter("string", tuple(parts))
