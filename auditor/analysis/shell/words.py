"""Expand words into text, fields and patterns."""

import re
from typing import NamedTuple

from auditor.analysis.core import files, numbers, regex, text
from auditor.analysis.core.payload import HOME
from auditor.analysis.core.regex import Pattern
from auditor.analysis.core.values import List, NotFollowed, Record, Text, Value, join, join_with
from auditor.analysis.shell import arithmetic, edits, variables
from auditor.analysis.shell.state import Leave, ShellState, first_item, items_of
from auditor.analysis.shell.variables import ALL_ITEMS
from auditor.syntax.shell.nodes import Arithmetic, Parameter, Piece, Plain, Substitution, Word

Expansion = Text | list[Text]  # a list for the items of an array, as in "$@"

_SPECIAL_IN_GLOB = re.compile(r"([*?\[\\(|)])")
_SPECIAL_IN_REGEX = re.compile(r"([^\w\s<>/-])")
_GLOB_OR_BRACES = re.compile(r"[*?{]")
_BRACES = re.compile(r"\{[^{},]*+,[^{}]*+\}|\{\w+\.\.\w+\}")
_EXTENDED_GLOB = re.compile(r"(?<!\\)[@?*+!]\(")
_FIRST_PIPE_DESCRIPTOR = 100


class _PatternPiece(NamedTuple):
    value: Text
    quoted: bool  # then its special characters stand for themselves


_STAR = _PatternPiece("*", quoted=False)


def expand(shell: ShellState, word: Word) -> Text:
    """The text of a word that is not split, as in an assignment."""
    if len(word) == 1:
        return _piece_as_text(shell, word[0], first=True)
    return join(*[_piece_as_text(shell, piece, first=index == 0) for index, piece in enumerate(word)])


def fields(shell: ShellState, words: tuple[Word, ...], *, as_list: bool = False) -> list[Text]:
    """The arguments that words become, once unquoted expansions are split at `$IFS`.

    With `as_list`, for a loop or an array, a glob or symbolic text that would be split becomes a symbolic list.
    """
    found: list[Text] = []
    for word in words:
        piece = word[0]
        if len(word) == 1 and type(piece) is Plain and not as_list and _is_as_written(piece):
            found.append(piece.text)  # most words are as they are written
        else:
            found += _fields_of_word(shell, word, as_list)
    return found


def _is_as_written(piece: Plain) -> bool:
    return not piece.text.startswith("~") and "{" not in piece.text


def _fields_of_word(shell: ShellState, word: Word, as_list: bool) -> list[Text]:
    found: list[Text | None] = [None]  # None: a field that has no text yet, and is dropped if it stays so
    for index, piece in enumerate(word):
        value = _expand_piece(shell, piece, first=index == 0)
        if as_list and isinstance(piece, Plain) and not piece.quoted and _GLOB_OR_BRACES.search(piece.text):
            if "{" in piece.text:
                return [shell.run.unread("expands braces", "list")]
            return [shell.run.outside("a glob", kind="list")]
        if shell.bash and isinstance(piece, Plain) and not piece.quoted and _BRACES.search(piece.text):
            return [shell.run.unread("expands braces", "text")]
        items = value if isinstance(value, list) else [value]
        parts: list[Text | None] = [*items]
        if _is_split(piece):
            parts = [field for item in items for field in _split(shell, item, as_list)]
        # The first part goes on with the field so far, and each further one starts a field.
        if parts and parts[0] is not None:
            found[-1] = parts[0] if found[-1] is None else join(found[-1], parts[0])
        found += parts[1:]
    return [field for field in found if field is not None]


def _is_split(piece: Piece) -> bool:
    """Whether it is an expansion outside quotes. `${name:-"quoted"}` counts as quoted."""
    if isinstance(piece, Plain) or piece.quoted:
        return False
    return not (isinstance(piece, Parameter) and piece.operand and piece.operand[0].quoted)


def _split(shell: ShellState, value: Text, as_list: bool) -> list[Text | None]:
    """Split at `$IFS`. None stands where a field is empty."""
    separators = shell.field_separators
    if not separators:
        return [value or None]
    if isinstance(value, str):
        parts = _split_known(value, separators)
        if as_list and "*" in value and shell.options.isdisjoint(("f", "noglob")):
            return [name for part in parts for name in _names_matching(shell, part) or [part]]
        return parts
    if as_list:
        return [shell.run.derive("words", value, kind="list", one_line="\n" in separators)]
    return [value]


def _split_known(value: str, separators: str) -> list[Text | None]:
    """Blanks run together, but two other separators in a row have an empty field between them."""
    if separators.isspace():
        return [part or None for part in re.split(f"[{separators}]+", value)]
    blanks = "".join(character for character in separators if character.isspace())
    *parts, last = re.split(separator_regex(separators, blanks), value.strip(blanks))
    return [*parts, last or None]


def _names_matching(shell: ShellState, word: Text | None) -> list[Text | None]:
    """The project's files that a word with a star in its last part expands to."""
    if not isinstance(word, str) or "*" not in word:
        return []
    run = shell.run
    folder, slash, glob = word.rpartition("/")
    name = files.inside(run, shell.process.folder, folder + slash)
    if name is None or run.setting.project.kind(name) != "folder":
        return []
    names = run.setting.project.names(name)
    run.spend(len(names) // 10)
    visible = [entry for entry in names if glob.startswith(".") or not entry.startswith(".")]
    return [f"{folder}{slash}{entry}" for entry in visible if any(regex.find(Pattern("glob", glob), entry))]


def separator_regex(separators: str, blanks: str) -> str:
    """What stands between two fields: a run of blanks, or one other separator with any blanks round it."""
    if blanks == separators:
        return f"[{re.escape(blanks)}]+"
    padding = f"[{re.escape(blanks)}]*" if blanks else ""
    return f"{padding}[{re.escape(separators)}]{padding}"


def matches(shell: ShellState, subject: Text, word: Word, *, extended: bool = True) -> bool:
    """Whether the subject matches a word that is a glob. `[[ == ]]` takes `extended` ones, and `case` on request."""
    pieces = [
        _PatternPiece(_piece_as_text(shell, piece, first=index == 0), piece.quoted) for index, piece in enumerate(word)
    ]
    glob = _pattern_source(pieces, _SPECIAL_IN_GLOB)
    if isinstance(glob, str):
        if not extended and "(" in glob and _EXTENDED_GLOB.search(glob):
            raise NotFollowed("has an extended pattern without `shopt -s extglob`")
        return text.matches(shell.run, Pattern("glob", glob, shell.regex_flags), subject)
    return _matches_symbolic_glob(shell, subject, pieces)


def _matches_symbolic_glob(shell: ShellState, subject: Text, pieces: list[_PatternPiece]) -> bool:
    """A glob with stars only at its ends, such as `*"$word"*`, is a plain test of text. Any other is a decision."""
    whole = join(*(piece.value for piece in pieces))
    star_before, star_after = pieces[0] == _STAR, pieces[-1] == _STAR
    if star_before:
        pieces = pieces[1:]
    if star_after:
        pieces = pieces[:-1]
    if not any(not quoted and isinstance(value, str) and "*" in value for value, quoted in pieces):
        relation = text.GLOB_RELATIONS[star_before, star_after]
        return text.test(shell.run, relation, subject, join(*(piece.value for piece in pieces)))
    if not text.is_filled(shell.run, subject):
        return False
    return shell.run.decide(("glob", subject, whole), text.cause_of(subject, whole), content=True)


def regex_source(shell: ShellState, word: Word) -> Text:
    """The regular expression that stands to the right of `=~`."""
    return _pattern_source(_pattern_pieces(shell, word), _SPECIAL_IN_REGEX)


def _pattern_pieces(shell: ShellState, word: Word) -> list[_PatternPiece]:
    return [_PatternPiece(_piece_as_text(shell, piece, first=False), piece.quoted) for piece in word]


def _pattern_source(pieces: list[_PatternPiece], special: re.Pattern[str]) -> Text:
    """Join the pieces, with a backslash before each special character that was quoted."""
    escaped = [special.sub(r"\\\1", value) if quoted and isinstance(value, str) else value for value, quoted in pieces]
    return join(*escaped)


def _piece_as_text(shell: ShellState, piece: Piece, *, first: bool) -> Text:
    value = _expand_piece(shell, piece, first=first)
    return join_with(" ", value) if isinstance(value, list) else value


def _expand_piece(shell: ShellState, piece: Piece, *, first: bool) -> Expansion:
    """One piece of a word. Only in the `first` does a tilde mean the home folder."""
    shell.run.budget.steps += 1
    if isinstance(piece, Plain):
        written = piece.text
        if first and (written == "~" or written.startswith("~/")) and not piece.quoted:
            return HOME + written.removeprefix("~")
        return written
    if isinstance(piece, Parameter):
        return _parameter(shell, piece)
    if isinstance(piece, Arithmetic):
        return variables.number_as_text(arithmetic.evaluate(shell, expand(shell, piece.expression)))
    return _substitution(shell, piece)


def _substitution(shell: ShellState, piece: Substitution) -> Text:
    """`$(command)` gives the command's output, and `<(command)` the name of a file that holds it."""
    if piece.opener == ">(":
        raise NotFollowed("writes to another program")
    output = shell.output_of(piece.body)
    if piece.opener == "$(":
        return text.strip(output, "\n", left=False)
    name = f"/dev/fd/{_FIRST_PIPE_DESCRIPTOR + len(shell.run.disk.files)}"
    shell.run.disk.files[name] = output
    return name


def _parameter(shell: ShellState, piece: Parameter) -> Expansion:
    """`$name`, and every form of `${...}`."""
    if not shell.bash and _needs_bash(piece):
        raise Leave("exit", shell.fail_on_bashism("a form of ${...}", 2))
    value = _look_up(shell, piece)
    operator = piece.operator
    if operator.endswith(("-", "=", "+", "?")):
        return _with_default(shell, piece, value)
    if value is None and "nounset" in shell.options:
        raise _exit_for_unset_variable(shell)
    if piece.prefix == "#":
        return _length(shell, value)
    if value is None:
        return ""
    if not operator:
        return value
    if operator == ":":
        return edits.sliced(shell, value, expand(shell, piece.operand), counts_from_one=piece.name in ALL_ITEMS)
    if isinstance(value, list):
        return [_edit(shell, piece, item) for item in value]
    return _edit(shell, piece, value)


def _needs_bash(piece: Parameter) -> bool:
    if piece.subscript or piece.prefix == "!":
        return True
    return piece.operator == ":" or piece.operator.startswith(("/", "^", ","))


def _exit_for_unset_variable(shell: ShellState) -> Leave:
    return Leave("exit", shell.fail(1 if shell.bash else 2))


def _length(shell: ShellState, value: Expansion | None) -> Text:
    """`${#text}` or `${#array[@]}`"""
    if isinstance(value, list):
        return variables.count(shell, value)
    return variables.number_as_text(numbers.length(shell.run, value or ""))


def _look_up(shell: ShellState, piece: Parameter) -> Expansion | None:
    """The value that a parameter names, before any operator is applied. None where it is unset."""
    value = variables.value_of(shell, piece.name)
    if not piece.subscript and piece.name not in ALL_ITEMS:
        return _scalar(shell, value, indirect=piece.prefix == "!")
    subscript = expand(shell, piece.subscript) if piece.subscript else piece.name
    if subscript in ALL_ITEMS:
        items = _keys(value) if piece.prefix == "!" else items_of(value)
        if subscript == "@" or piece.prefix or piece.operator == ":":
            return items
        return join_with(shell.field_separators[:1], items)
    if not isinstance(value, Record):
        return variables.item_at(shell, items_of(value), arithmetic.evaluate(shell, subscript))
    for key, item in value.members.items():
        if text.test(shell.run, "equals", subscript, str(key)):
            return first_item(item)
    return None


def _scalar(shell: ShellState, value: Value, *, indirect: bool) -> Text | None:
    """A value as `$name` gives it. If `indirect`, as in `${!name}`, the value is the name of the variable to read."""
    if isinstance(value, (List, Record)):
        value = variables.item_at(shell, items_of(value), 0)
    if indirect and value is not None:
        if not isinstance(value, str):
            raise NotFollowed("reads a variable whose name is not known")
        value = variables.value_of(shell, value)
    return first_item(value)


def _keys(array: Value) -> list[Text]:
    """`${!array[@]}`. The keys of a symbolic list are as little known as its items."""
    items = items_of(array)
    if variables.symbolic_list_in(items):
        return items
    if isinstance(array, Record):
        return [str(key) for key in array.members]
    return [str(index) for index in range(len(items))]


def _with_default(shell: ShellState, piece: Parameter, value: Expansion | None) -> Expansion:
    """`${name-default}`, `${name=default}`, `${name+alternative}` and `${name?message}`, each with a colon or not."""
    action = piece.operator[-1]
    is_set = _is_set(shell, value, must_be_filled=piece.operator.startswith(":"))
    if action == "+":
        return _operand(shell, piece) if is_set else []
    if is_set and value is not None:
        return value
    if action == "?":
        raise _exit_for_unset_variable(shell)
    default = _operand(shell, piece)
    if action == "=" and not isinstance(default, list):
        shell.assign(piece.name, default)
    return default


def _is_set(shell: ShellState, value: Expansion | None, *, must_be_filled: bool) -> bool:
    if value is None or value == []:
        return False
    whole = join_with(" ", value) if isinstance(value, list) else value
    return not must_be_filled or text.is_filled(shell.run, whole)


def _operand(shell: ShellState, piece: Parameter) -> Expansion:
    """The word after a parameter's operator. A lone "$@" there stays a list."""
    if len(piece.operand) == 1:
        return _expand_piece(shell, piece.operand[0], first=True)
    return expand(shell, piece.operand)


def _edit(shell: ShellState, piece: Parameter, value: Text) -> Text:
    """`${text,,}`, `${text%glob}`, `${text/glob/new}` and their kin."""
    operator = piece.operator
    value = text.settled(shell.run, value)
    if operator in (",,", "^^"):
        if shell.fails_on_macos(f"${{name{operator}}}"):
            return ""
        return text.change_case(shell.run, value, upper=operator == "^^")
    pattern, replacement = _split_at_slash(piece.operand) if operator.startswith("/") else (piece.operand, ())
    glob = _pattern_source(_pattern_pieces(shell, pattern), _SPECIAL_IN_GLOB)
    if operator.startswith("/") and "nocasematch" in shell.options:
        return shell.run.derive("a replacement that ignores case", value, glob)
    if any(isinstance(part, Plain) and not part.quoted and "&" in part.text for part in replacement):
        return shell.run.derive("& in a replacement", value, glob)  # from Bash 5.2 on, it stands for the match
    return edits.edited(shell.run, value, operator, glob, expand(shell, replacement))


def _split_at_slash(word: Word) -> tuple[Word, Word]:
    """The parts of a word before and after its first unquoted slash."""
    for index, piece in enumerate(word):
        if isinstance(piece, Plain) and not piece.quoted and "/" in piece.text:
            before, _, after = piece.text.partition("/")
            return (*word[:index], Plain(before, False)), (Plain(after, False), *word[index + 1 :])
    return word, ()
