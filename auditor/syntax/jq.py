"""The part of jq's language that guards use, as a tree."""

import json
import re
from functools import lru_cache
from typing import NamedTuple

_TOKEN = re.compile(
    r"""\s+|#.*|"(?:\\\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*+\)|\\.|[^"\\])*+"|\.\.|\.?[$@]?[A-Za-z_]\w*|\d+(?:\.\d+)?"""
    r"|//=?|\|\||&&|[=!<>|+]=|\S"
)
_INTERPOLATION = r"(?s)\\\(((?:[^()]|\((?:[^()]|\([^()]*\))*\))*+)\)|((?:\\[^(]|[^\\])++|\\.)"
_LEVELS = (("|",), (",",), ("//",), ("or",), ("and",), ("==", "!=", "<", ">", "<=", ">="), ("+", "-"), ("*", "/", "%"))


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


@lru_cache(maxsize=512)
def parse_jq(text: str) -> Filter:
    parser = _Parser([token for token in _TOKEN.findall(text) if token.strip() and token[0] != "#"][::-1])
    if {"||", "&&", "'"} & set(parser.tokens):
        raise Invalid
    program = parser.level() if parser.tokens else IDENTITY
    if parser.tokens:
        raise Unsupported
    return program


def _literal(data: str | float | bool | None) -> Filter:
    return Filter("literal", data=data)


class _Parser:
    def __init__(self, tokens: list[str]) -> None:
        self.tokens = tokens

    def take(self, *wanted: str) -> str:
        return self.tokens.pop() if self.tokens and self.tokens[-1] in wanted else ""

    def before(self, closing: str) -> Filter:
        result = self.level()
        if not self.take(closing):
            raise Unsupported
        return result

    def level(self, level: int = 0) -> Filter:
        if level == len(_LEVELS):
            return self.postfix()
        result = self.level(level + 1)
        while sign := self.take(*_LEVELS[level]):
            result = Filter(sign, (result, self.level(level + 1)))
        return result

    def postfix(self) -> Filter:
        result = self.term()
        while self.tokens:
            if re.match(r"\.\w", self.tokens[-1]):
                result = Filter("index", (result, _literal(self.tokens.pop()[1:])))
            elif self.take("["):
                result = Filter("iterate", (result,)) if self.take("]") else Filter("index", (result, self.before("]")))
            elif self.take("."):
                if self.tokens and self.tokens[-1][0] == '"':
                    result = Filter("index", (result, self.term()))
            elif self.take("?"):
                result = Filter("try", (result, Filter("call", data="empty")))
            elif self.take("as"):
                if len(self.tokens) < 3 or self.tokens[-1][0] != "$" or self.tokens[-2] != "|":
                    raise Unsupported
                name, _ = self.tokens.pop(), self.tokens.pop()
                return Filter("bind", (result, self.level()), name)
            else:
                break
        return result

    def term(self) -> Filter:
        token = self.tokens[-1] if self.tokens else ""
        if token.startswith(".") and token != "..":
            return IDENTITY
        self.take(token)
        if token.startswith('"') and len(token) > 1:
            return _string(token, "@text")
        if token.startswith("@") and self.tokens and self.tokens[-1][0] == '"':
            return _string(self.tokens.pop(), token)
        if token[:1].isdecimal() and len(token) < 19:
            return _literal(json.loads(token.lstrip("0").replace(".", "0.", token[0] == "0") or "0"))
        match token:
            case "null" | "true" | "false":
                return _literal(json.loads(token))
            case "(":
                return self.before(")")
            case "[":
                return Filter("array", (Filter("call", data="empty") if self.take("]") else self.before("]"),))
            case "{":
                return self.members()
            case "if":
                return self.conditional()
            case "try":
                return Filter(
                    "try", (self.postfix(), self.postfix() if self.take("catch") else Filter("call", data="empty"))
                )
            case "-":
                return Filter("-", (_literal(0), self.postfix()))
        if not re.match(r"[$@]?[A-Za-z_]|\.\.", token) or token in ("def", "reduce", "foreach", "label"):
            raise Unsupported
        arguments = []
        if self.take("("):
            arguments.append(self.level())
            while self.take(";"):
                arguments.append(self.level())
            self.take(")")
        return Filter("call", tuple(arguments), token)

    def members(self) -> Filter:
        parts: list[Filter] = []
        while not self.take("}"):
            name = self.tokens[-1] if self.tokens else '"'
            key = self.term() if name[0] in '"(' else _literal(self.tokens.pop().lstrip("$"))
            if self.take(":"):
                value = self.level(2)
                while self.take("|"):
                    value = Filter("|", (value, self.level(2)))
            else:
                value = Filter("call", data=name) if name[0] == "$" else Filter("index", (IDENTITY, key))
            parts += [key, value]
            self.take(",")
        return Filter("object", tuple(parts))

    def conditional(self) -> Filter:
        test, then = self.before("then"), self.level()
        if not (ending := self.take("elif", "else", "end")):
            raise Unsupported
        otherwise = self.conditional() if ending == "elif" else self.before("end") if ending == "else" else IDENTITY
        return Filter("if", (test, then, otherwise))


def _string(token: str, conversion: str) -> Filter:
    try:
        parts = [
            Filter("|", (parse_jq(inner), Filter("call", data=conversion)))
            if inner
            else _literal(json.loads(f'"{plain}"', strict=False))
            for inner, plain in re.findall(_INTERPOLATION, token[1:-1])
        ]
    except ValueError:
        raise Invalid from None
    return Filter("string", tuple(parts))
