"""The tree of a shell script. Lines count from 0."""

from __future__ import annotations

from auditor.syntax.record import Record

TYPE_CHECKING = False


class Plain(Record):
    text: str
    quoted: bool


class Parameter(Record):
    """`${#name[subscript]operator operand}`"""

    name: str
    quoted: bool
    prefix: str = ""
    subscript: Word = ()
    operator: str = ""
    operand: Word = ()


class Substitution(Record):
    opener: str  # `$(`, `<(` or `>(`
    body: Command
    quoted: bool


class Arithmetic(Record):
    expression: Word
    quoted: bool


class Assignment(Record):
    name: str
    subscript: Word
    appends: bool
    value: Word
    array: tuple[Word, ...] | None = None


class Redirect:
    def __init__(self, descriptor: int, operator: str, target: Word, line: int) -> None:
        self.descriptor = descriptor
        self.operator = operator
        self.target = target  # a here-document's text is filled in when the parser reaches the end of the line
        self.line = line


class Simple(Record):
    assignments: tuple[Assignment, ...]
    words: tuple[Word, ...]
    declared: tuple[Assignment, ...]  # the arguments of `local` and its kin
    line: int
    text: str = ""  # as written, from its first word to its last


class Redirected(Record):
    body: Command
    redirects: tuple[Redirect, ...]


class Pipeline(Record):
    stages: tuple[Command, ...]
    negated: bool


class AndOr(Record):
    left: Command
    operator: str
    right: Command


class Block(Record):
    commands: tuple[Command, ...]


class Subshell(Record):
    body: Command
    background: bool = False


class If(Record):
    test: Command
    then: Command
    otherwise: Command


class CaseItem(Record):
    patterns: tuple[Word, ...]
    body: Command
    terminator: str
    line: int


class Case(Record):
    subject: Word
    items: tuple[CaseItem, ...]
    line: int


class For(Record):
    name: str
    words: tuple[Word, ...]
    body: Command
    line: int


class While(Record):
    test: Command
    body: Command
    until: bool = False
    step: Command | None = None


class FunctionDefinition(Record):
    name: str
    body: Command


class Test(Record):
    """`[[ ... ]]`, with its operators as words."""

    words: tuple[Word, ...]
    line: int


class Calculation(Record):
    """`(( ... ))`"""

    expression: Word
    line: int


class Unparsed(Record):
    """Where parsing stopped. A shell runs the commands before it."""

    line: int


if TYPE_CHECKING:
    Piece = Plain | Parameter | Substitution | Arithmetic
    Compound = Block | Subshell | If | Case | For | While | FunctionDefinition | Test | Calculation
    Command = Simple | Redirected | Pipeline | AndOr | Compound | Unparsed
else:  # Python 3.9 cannot make these unions
    Piece = Command = object
Word = tuple[Piece, ...]
