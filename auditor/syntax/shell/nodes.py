"""The tree of a shell script. Lines count from 0."""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias


class Plain(NamedTuple):
    text: str
    quoted: bool


class Parameter(NamedTuple):
    """`${#name[subscript]operator operand}`"""

    name: str
    quoted: bool
    prefix: str = ""
    subscript: "Word" = ()
    operator: str = ""
    operand: "Word" = ()


class Substitution(NamedTuple):
    opener: str  # `$(`, `<(` or `>(`
    body: "Command"
    quoted: bool


class Arithmetic(NamedTuple):
    expression: "Word"
    quoted: bool


Piece: TypeAlias = Plain | Parameter | Substitution | Arithmetic
Word: TypeAlias = tuple[Piece, ...]


class Assignment(NamedTuple):
    name: str
    subscript: Word
    appends: bool
    value: Word
    array: tuple[Word, ...] | None = None


@dataclass
class Redirect:
    descriptor: int
    operator: str
    target: Word  # a here-document's text is filled in when the parser reaches the end of the line
    line: int


class Simple(NamedTuple):
    assignments: tuple[Assignment, ...]
    words: tuple[Word, ...]
    declared: tuple[Assignment, ...]  # the arguments of `local` and its kin
    line: int
    text: str = ""  # as written, from its first word to its last


class Redirected(NamedTuple):
    body: "Command"
    redirects: tuple[Redirect, ...]


class Pipeline(NamedTuple):
    stages: tuple["Command", ...]
    negated: bool


class AndOr(NamedTuple):
    left: "Command"
    operator: str
    right: "Command"


class Block(NamedTuple):
    commands: tuple["Command", ...]


class Subshell(NamedTuple):
    body: "Command"
    background: bool = False


class If(NamedTuple):
    test: "Command"
    then: "Command"
    otherwise: "Command"


class CaseItem(NamedTuple):
    patterns: tuple[Word, ...]
    body: "Command"
    terminator: str
    line: int


class Case(NamedTuple):
    subject: Word
    items: tuple[CaseItem, ...]
    line: int


class For(NamedTuple):
    name: str
    words: tuple[Word, ...]
    body: "Command"
    line: int


class While(NamedTuple):
    test: "Command"
    body: "Command"
    until: bool = False
    step: "Command | None" = None


class Function(NamedTuple):
    name: str
    body: "Command"


class Test(NamedTuple):
    """`[[ ... ]]`, with its operators as words."""

    words: tuple[Word, ...]
    line: int


class Calculation(NamedTuple):
    """`(( ... ))`"""

    expression: Word
    line: int


class Unparsed(NamedTuple):
    """Where parsing stopped. A shell runs the commands before it."""

    line: int


Command: TypeAlias = (
    Simple | Redirected | Pipeline | AndOr | Block | Subshell | If | Case | For | While | Function | Test | Calculation
) | Unparsed
