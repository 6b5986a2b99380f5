"""Scan the words of a shell script: quotes, escapes and expansions."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from bisect import bisect_left
from functools import cache

from auditor.syntax.shell.nodes import Arithmetic, Command, Parameter, Piece, Plain, Substitution, Word

_BARE = r"""[^ \t\n|&;()<>'"\\$`]+"""
_INSIDE = r"""[^'"\\$`(){}\[\]]+"""
_QUOTED = r"""[^"\\$`]+"""
_SINGLE = r"'([^']*)'"
_ANSI = r"(?s)\$'((?:\\.|[^'\\])*)'"
_BACKTICKS = r"(?s)`((?:\\.|[^`\\])*)`"
_VARIABLE = r"(?a)\$([A-Za-z_]\w*|[\d@*#?$!-])"
_BRACED = r"(?a)\$\{([#!](?=[\w@*]))?(\w+|[@*#?$!-])"
_POSIX_OPERATOR = r":?[-=+?]|##?|%%?|(?=\})"
_BASH_OPERATOR = r"/[/#%]?|\^\^?|,,?|[:@*]"
_ESCAPE = r"(?s)\\(x[0-9a-fA-F]{1,2}|u[0-9a-fA-F]{4}|0?[0-7]{1,3}|.)"
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "e": "\x1b", "a": "\a", "b": "\b", "f": "\f", "v": "\v", "\\": "\\"}
_DEEPEST_BRACKETS = 100


# Patterns are compiled on first use: most command lines need few of them, and the guard starts anew for each.
@cache
def compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern)


class ShellSyntaxError(Exception):
    pass


def unescape(text: str, *, quotes: bool = True) -> str:
    """Backslash escapes, as `printf` and `$'...'` read them. `echo` leaves those of quotes alone."""

    def character(found: re.Match[str]) -> str:
        code = found[1]
        if code[0] in "01234567":
            return chr(int(code, 8))
        if len(code) > 1:
            return chr(int(code[1:], 16))
        if quotes and code in "'\"":
            return code
        return _ESCAPES.get(code, found[0])

    return compiled(_ESCAPE).sub(character, text)


class WordScanner(ABC):
    def __init__(self, text: str, *, bash: bool, first_line: int = 0) -> None:
        self.text = text
        self.bash = bash
        self.at = 0
        self._first_line = first_line
        self._not_arithmetic: set[int] = set()
        self._line_ends = [found.start() for found in re.finditer("\n", text)]

    @abstractmethod
    def commands_until_parenthesis(self) -> Command: ...

    @abstractmethod
    def commands_in(self, text: str) -> Command: ...

    @property
    def line(self) -> int:
        return self._first_line + bisect_left(self._line_ends, self.at)

    def take(self, pattern: str) -> re.Match[str] | None:
        if found := compiled(pattern).match(self.text, self.at):
            self.at = found.end()
        return found

    def need(self, pattern: str) -> re.Match[str]:
        if found := self.take(pattern):
            return found
        raise ShellSyntaxError

    def skip(self, literal: str) -> bool:
        if found := self.text.startswith(literal, self.at):
            self.at += len(literal)
        return found

    def word(self, *, regex: bool = False) -> Word:
        """Empty where no word starts. After `=~`, parentheses and `|` belong to the word."""
        pieces: list[Piece] = []
        while self.at < len(self.text):
            character = self.text[self.at]
            if character in " \n;":  # how most words end
                break
            if character in "'\"\\$`":
                pieces += self._special(quoted=False)
            elif found := self.take(_BARE):
                pieces.append(Plain(found[0], False))
            elif character == "(" and (regex or (self.bash and pieces and self.text[self.at - 1] in "@?*+!")):
                self.at += 1
                pieces += [Plain("(", False), *self.until(")"), Plain(")", False)]
            elif regex and self.skip("|"):
                pieces.append(Plain("|", False))
            elif self.bash and (self.skip("<(") or self.skip(">(")):
                pieces.append(Substitution(f"{character}(", self.commands_until_parenthesis(), True))
            else:
                break
        return tuple(pieces)

    def until(self, closer: str, *, quoted: bool = False) -> Word:
        """Everything up to a closing bracket, which is consumed. White space is ordinary text."""
        opener = {")": "(", "]": "[", "}": ""}[closer]
        pieces: list[Piece] = []
        depth = 0
        while depth or not self.skip(closer):
            if self.at >= len(self.text) or depth > _DEEPEST_BRACKETS:
                raise ShellSyntaxError
            character = self.text[self.at]
            if found := self.take(_INSIDE):
                pieces.append(Plain(found[0], quoted))
            elif character in '"\\$`' or (character == "'" and not quoted):
                pieces += self._special(quoted=quoted and character != "\\")
            else:
                if character == opener:
                    depth += 1
                elif character == closer:
                    depth -= 1
                pieces.append(Plain(character, quoted))
                self.at += 1
        return tuple(pieces)

    def quoted_text(self, closer: str) -> Word:
        """The inside of double quotes or, with no `closer`, a whole here-document."""
        pieces: list[Piece] = []
        while not (self.skip(closer) if closer else self.at == len(self.text)):
            pair = self.text[self.at : self.at + 2]
            if not pair:
                raise ShellSyntaxError
            if found := self.take(_QUOTED):
                pieces.append(Plain(found[0], True))
            elif pair[0] in "$`":
                pieces += self._special(quoted=True)
            elif pair[0] == "\\" and pair[1:] and pair[1] in f"$`\\\n{closer}":
                pieces.append(Plain(pair[1].strip("\n"), True))
                self.at += 2
            else:
                pieces.append(Plain(pair[0], True))
                self.at += 1
        return tuple(pieces) or (Plain("", True),)

    def _special(self, *, quoted: bool) -> Word:
        character = self.text[self.at]
        if character == "'":
            return (Plain(self.need(_SINGLE)[1], True),)
        if self.skip('"'):
            return self.quoted_text('"')
        if character == "\\":
            self.at = min(self.at + 2, len(self.text))
            return () if self.text[self.at - 1] == "\n" else (Plain(self.text[self.at - 1], True),)
        if character == "`":
            body = re.sub(r"\\([$`\\])", r"\1", self.need(_BACKTICKS)[1])
            return (Substitution("$(", self.commands_in(body), quoted),)
        return self._dollar(quoted)

    def _dollar(self, quoted: bool) -> Word:
        if found := self.take(_VARIABLE):
            return (Parameter(found[1], quoted),)
        if found := self.take(_BRACED):
            return (self._braced(found[2], found[1] or "", quoted),)
        if (expression := self.arithmetic("$((")) is not None:
            return (Arithmetic(expression, quoted),)
        if self.skip("$("):
            return (Substitution("$(", self.commands_until_parenthesis(), quoted),)
        if self.bash and not quoted and (found := self.take(_ANSI)):
            return (Plain(unescape(found[1]), True),)
        if self.bash and not quoted and self.skip('$"'):  # text to translate
            return self.quoted_text('"')
        if self.skip("${"):
            raise ShellSyntaxError
        self.at += 1
        return (Plain("$", quoted),)

    def arithmetic(self, opener: str) -> Word | None:
        """None where the two parentheses do not close together, and so open subshells."""
        start = self.at
        if start not in self._not_arithmetic and self.skip(opener):
            expression = self.until(")")
            if self.skip(")"):
                return expression
            self._not_arithmetic.add(start)  # trying again at each level of nesting would take exponential time
        self.at = start
        return None

    def _braced(self, name: str, prefix: str, quoted: bool) -> Parameter:
        subscript = self.until("]") if self.skip("[") else ()
        operator = (self.take(_POSIX_OPERATOR) or self.need(_BASH_OPERATOR))[0]
        # Double quotes round the whole quote a default value, but not a pattern.
        operand = self.until("}", quoted=quoted and operator[-1:] in ("-", "=", "+", "?"))
        return Parameter(name, quoted, prefix, subscript, operator, operand)
