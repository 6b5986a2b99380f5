"""From a word of the parse tree to the arguments that it gives: braces, variables, substitutions and globs."""

from __future__ import annotations

import re

from auditor.effects.disk import Disk
from auditor.effects.model import Output, ProgramRun, Text, UnreadableCallError, joined, listed, unknown
from auditor.effects.process import Context, State
from auditor.matching.gitignore import escaped, has_wildcard, name_matches
from auditor.syntax.record import Record
from auditor.syntax.shell.nodes import Command, Parameter, Piece, Plain, Substitution, Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

_MOST_SPELLINGS = 10_000  # of one word, through braces
_LONGEST_RANGE = 20  # of `{1..N}`, the items that are followed
_LONGEST_VALUE = 8_000_000
_LONGEST_TRIMMED = 1_000  # a value from which `${x%pattern}` takes something off
_OPEN, _COMMA, _CLOSE = Plain("{", False), Plain(",", False), Plain("}", False)


class _Chunk(Record):
    text: Text
    quoted: bool


class Expander:
    def __init__(self, disk: Disk, state: State, context: Context, capture: Callable[[Command], Output]) -> None:
        self._disk = disk
        self._state = state
        self._context = context
        self._capture = capture

    def fields(self, words: Sequence[Word]) -> list[Text]:
        """The arguments of a command."""
        fields = []
        for word in words:
            for spelling in _without_braces(word):
                for chunks in self._split(self._with_home(spelling)):
                    fields += self._globbed(chunks)
        return fields

    def text(self, word: Word) -> Text:
        """One value, as in an assignment or a here-document."""
        text = joined([joined(self._values(piece), " ") for piece in self._with_home(word)])
        if len(text) > _LONGEST_VALUE:
            raise UnreadableCallError("a value grows too long")
        return text

    def _with_home(self, word: Word) -> Word:
        first = word[0] if word else None
        if not isinstance(first, Plain) or first.quoted:
            return word
        start, slash, rest = first.text.partition("/")
        if "~" not in start:
            return word
        name, tilde, user = start.partition("~")
        if (name and not name.endswith("=")) or user not in ("", "+", self._disk.variable("USER")):
            return word
        folder = self._state.folder if user == "+" else self._disk.home
        return (Plain(name + folder, True), Plain(slash + rest, False), *word[1:]) if tilde else word

    def _split(self, word: Word) -> list[list[_Chunk]]:
        fields: list[list[_Chunk]] = [[]]
        for piece in word:
            values = self._values(piece)
            if not piece.quoted and not isinstance(piece, Plain):
                values = [part for value in values for part in value.pieces()]
            for index, value in enumerate(values):
                if index > 0:
                    fields.append([])
                fields[-1].append(_Chunk(value, piece.quoted))
        return [chunks for chunks in fields if chunks]

    def _globbed(self, chunks: Sequence[_Chunk]) -> list[Text]:
        text = joined([chunk.text for chunk in chunks])
        if not any(has_wildcard(chunk.text) and not chunk.quoted for chunk in chunks):
            return [text]
        pattern = "".join(escaped(chunk.text) if chunk.quoted else chunk.text for chunk in chunks)
        folder = self._state.folder
        if text.gap and text.gap[0] == 0 and text.startswith("/", text.gap[1]):
            pattern = escaped(self._disk.root) + text[text.gap[1] :]
        has_hidden = "dotglob" in self._state.variables.get("BASHOPTS", ())
        names = [listed(name) for name in self._disk.glob(pattern, folder, hidden=has_hidden)]
        for name in names:
            name.glob = text
        return names or [text]

    def _values(self, piece: Piece) -> list[Text]:
        if isinstance(piece, Plain):
            return [Text(piece.text)]
        if isinstance(piece, Parameter):
            return self._parameter(piece)
        if isinstance(piece, Substitution):
            return [self._substitution(piece)]
        self.text(piece.expression)  # for the substitutions in it
        return [unknown("$((…))")]

    def _substitution(self, piece: Substitution) -> Text:
        output = self._capture(piece.body)
        if piece.opener != "$(":
            name = f"/dev/fd/{len(self._disk.made_files) + 63}"
            self._disk.made_files[name] = output
            return Text(name)
        text = output.text.part(0, len(output.text.rstrip("\n")))
        text.sources = output.carried
        return text

    def _parameter(self, piece: Parameter) -> list[Text]:
        subscript = self.text(piece.subscript)
        operand = self.text(piece.operand)
        values = self._look_up(piece.name, subscript)
        if piece.prefix == "!" and len(values) == 1 and values[0].isidentifier():
            return self._look_up(values[0], Text())
        if piece.prefix:
            return [unknown(f"${{{piece.prefix}{piece.name}}}")]
        if not piece.operator:
            return values
        if piece.operator.endswith(("-", "=", "+", "?")):
            return _defaulted(values, piece.operator, operand)
        return [_edited(value, piece.operator, operand) for value in values]

    def _look_up(self, name: str, subscript: Text) -> list[Text]:
        variables = self._state.variables
        if name in ("@", "*"):
            return list(variables.get("@", [unknown("$@")]))
        if name.isdigit() and name != "0" and "@" in variables:
            return list(variables["@"][int(name) - 1 : int(name)])
        if name not in variables or name in self._context.environment:
            return [self._from_outside(name)]
        values = variables[name]
        if not subscript or subscript.isdigit():
            index = int(subscript or 0)
            return list(values[index : index + 1])
        return list(values)

    def _from_outside(self, name: str) -> Text:
        if name in self._context.environment:
            return self._context.environment[name]
        if name == "PWD":
            return Text(self._state.folder)
        value = self._disk.variable(name)
        text = unknown(f"${{{name}}}") if value is None else Text(value)
        if name.isidentifier():  # unlike `$?` and `$!`
            text.sources = (
                ProgramRun("printenv", operands=(Text(name),)),
            )  # to show it is to do what that command does
        return text


def _defaulted(values: list[Text], operator: str, operand: Text) -> list[Text]:
    """`${x:-default}` and its kin."""
    is_set = any(values)
    if operator.endswith("+"):
        return [operand] if is_set else []
    if operator.endswith("?"):
        return values
    if not is_set:
        return [operand]
    if values[0].gap and operand:  # it may be set, but the default is all that can be judged
        default = operand.part(0)
        default.sources += values[0].sources
        return [default]
    return values


def _edited(value: Text, operator: str, operand: Text) -> Text:
    """`${x%suffix}`, `${x#prefix}`, `${x/old/new}` and changes of case."""
    if value.gap or operand.gap or len(value) > _LONGEST_TRIMMED:
        return value if value.gap else _unknown_form_of(value)
    if operator[0] in "#%":
        return value.changed_to(_trimmed(value, operator, operand))
    old, _, new = operand.partition("/")
    if operator in ("/", "//") and not has_wildcard(old):
        return value.changed_to(value.replace(old, new, 1 if operator == "/" else -1))
    if operator in (",,", "^^"):
        return value.changed_to(value.lower() if operator == ",," else value.upper())
    return _unknown_form_of(value)


def _unknown_form_of(value: Text) -> Text:
    """A part of a secret is still the secret."""
    text = unknown()
    text.sources = value.sources
    return text


def _trimmed(value: str, operator: str, glob: str) -> str:
    lengths = list(range(len(value) + 1))
    if len(operator) == 2:  # the longest match
        lengths.reverse()
    for length in lengths:
        if operator[0] == "#" and name_matches(glob, value[:length]):
            return value[length:]
        if operator[0] == "%" and name_matches(glob, value[len(value) - length :]):
            return value[: len(value) - length]
    return value


def _without_braces(word: Word) -> list[Word]:
    if not any(isinstance(piece, Plain) and not piece.quoted and "{" in piece.text for piece in word):
        return [word]
    done = []
    pending = [_with_braces_apart(word)]
    while pending:
        word = pending.pop()
        spellings = _innermost_expanded(word)
        if spellings:
            pending += reversed(spellings)
        else:
            done.append(word)
        if len(done) + len(pending) > _MOST_SPELLINGS:
            raise UnreadableCallError("a word has too many spellings")
    return done


def _with_braces_apart(word: Word) -> Word:
    pieces: list[Piece] = []
    for piece in word:
        if isinstance(piece, Plain) and not piece.quoted:
            pieces += [Plain(text, False) for text in re.split("([{,}])", piece.text) if text]
        else:
            pieces.append(piece)
    return tuple(pieces)


def _innermost_expanded(word: Word) -> list[Word]:
    """The word once for each choice of its first complete braces. Empty if it has none."""
    opened = []
    for index, piece in enumerate(word):
        if piece == _OPEN:
            opened.append(index)
        elif piece == _CLOSE and opened:
            start = opened.pop()
            if choices := _choices(word[start + 1 : index]):
                return [(*word[:start], *choice, *word[index + 1 :]) for choice in choices]
    return []


def _choices(inside: Word) -> list[Word]:
    if _COMMA in inside:
        choices: list[Word] = [()]
        for piece in inside:
            if piece == _COMMA:
                choices.append(())
            else:
                choices[-1] += (piece,)
        return choices
    if len(inside) != 1 or not isinstance(inside[0], Plain):
        return []
    first, _, last = inside[0].text.partition("..")
    if not (first.isdecimal() and last.isdecimal()):
        return []
    width = len(first) if first.startswith("0") else 0
    low, high = sorted([int(first), int(last)])
    return [(Plain(str(number).zfill(width), False),) for number in range(low, high + 1)[:_LONGEST_RANGE]]
