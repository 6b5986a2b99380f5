"""PowerShell and cmd.exe text, respelled as Bash so that the same walk can read it. Control flow is flattened."""

from __future__ import annotations

import re
import shlex

_TOKEN = r"""(?sx)
    (?P<call>\[[\w.]+\]::\w+\((?:'[^']*'|"[^"]*"|[^()'"]|\([^()]*\))*\))
  | (?P<here>@(?P<quote>['"])\r?\n.*?\n(?P=quote)@)
  | (?P<single>'(?:[^']|'')*')
  | (?P<double>"(?:`.|[^"`])*")
  | (?P<assignment>\$(?:env:)?\w+[ \t]*=[ \t]*)
  | (?P<variable>\$(?:env:)?\w+|\$\{(?:env:)?\w+\})
  | (?P<open>[$@]?\()
  | (?P<close>\))
  | (?P<redirect>[\d*]?>>?(?:&\d)?|<)
  | (?P<pipe>\|(?!\|))
  | (?P<end>&&|\|\||[;\n{}&])
  | (?P<space>(?:[ \t\r,]|`\r?\n|(?<!\S)\#[^\n]*)+)
  | (?P<bare>`.|[^\s'"$()<>|;&{},`]+|.)
"""
_VARIABLE = r"\$\{?(?:env:)?(\w+)\}?"
_OTHER_NAMES = {"userprofile": "HOME", "home": "HOME", "pwd": "PWD", "psitem": "_"}


def as_bash(text: str) -> str:
    """Always valid Bash, whatever the text."""
    scopes = [_Scope()]
    for token in re.finditer(_TOKEN, text):
        kind = token.lastgroup or "bare"
        if kind == "open":
            scopes.append(_Scope())
        elif kind == "close":
            _close(scopes)
        else:
            scopes[-1].add(kind, token[0])
    while len(scopes) > 1:
        _close(scopes)
    return scopes[0].finished()


def _close(scopes: list[_Scope]) -> None:
    if len(scopes) > 1:
        inner = scopes.pop().finished()
        scopes[-1].word += f'"$( {inner}\n)"'


class _Scope:
    """The text between one pair of parentheses."""

    def __init__(self) -> None:
        self.word = ""
        self._words: list[str] = []
        self._redirect = ""
        self._target = ""  # the variable that the statement assigns
        self._stages: list[str] = []
        self._statements: list[str] = []

    def add(self, kind: str, text: str) -> None:
        if kind == "space":
            self._end_word()
        elif kind == "redirect":
            self._end_word()
            self._redirect = "" if "&" in text else text.lstrip("*")
        elif kind == "pipe":
            self._end_stage()
        elif kind == "end":
            self._end_statement()
        elif kind == "assignment":
            self._end_statement()
            self._target = text.rstrip("= \t")
        elif kind == "call":
            self.word += f'"$(dotnet-call -c {shlex.quote(text)})"'
        else:
            self.word += _word(kind, text)

    def finished(self) -> str:
        self._end_statement()
        return "\n".join(self._statements)

    def _end_word(self) -> None:
        if self.word:
            self._words.append(self._redirect + self.word)
            self._redirect = ""
        self.word = ""

    def _end_stage(self) -> None:
        self._end_word()
        words = self._words
        if words and words[0].startswith('"') and not any(word.startswith(("'", '"')) for word in words[1:]):
            words = ["echo", *words]  # a value, and no command
        if words:
            self._stages.append(" ".join(words))
        self._words = []
        self._redirect = ""

    def _end_statement(self) -> None:
        self._end_stage()
        statement = " | ".join(self._stages)
        if self._target and statement:
            export = "export " if "env:" in self._target else ""
            statement = f'{export}{_name(self._target)}="$({statement})"'
        if statement:
            self._statements.append(statement)
        self._stages = []
        self._target = ""


def _word(kind: str, text: str) -> str:
    if kind == "variable":
        return "/dev/null" if text.lower() == "$null" else f'"${{{_name(text)}}}"'
    if kind == "here":
        return _literal(text[2:-2])
    if kind == "single":
        return _literal(text[1:-1].replace("''", "'"))
    if kind == "double":
        return _interpolated(text[1:-1])
    # Wildcards and `~` stay active. The quotes keep a word from being one of Bash's own.
    pieces = re.split(r"(\*|\?|^~/)", text.removeprefix("`").replace("\\", "/"))
    return "".join(piece if piece in ("*", "?", "~/", "") else f"'{_unquoted(piece)}'" for piece in pieces)


def _unquoted(text: str) -> str:
    return text.replace("'", "")


def _literal(text: str) -> str:
    return '""' + shlex.quote(text.replace("\\", "/"))


def _interpolated(text: str) -> str:
    pieces = []
    for index, piece in enumerate(re.split(r"(\$\([^()]*\)|\$\{?(?:env:)?\w+\}?)", text)):
        if index % 2 == 0:
            pieces.append(_literal(piece.replace("`", "")))
        elif piece.startswith("$("):
            pieces.append(f'"$( {as_bash(piece[2:-1])}\n)"')
        else:
            pieces.append(f'"${{{_name(piece)}}}"')
    return "".join(pieces)


def _name(variable: str) -> str:
    name = re.sub(r"(?a)\W", "_", re.sub(_VARIABLE, r"\1", variable))
    return _OTHER_NAMES.get(name.lower(), name)
