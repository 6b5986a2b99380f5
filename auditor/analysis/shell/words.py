"""Expand words into text, fields and patterns."""

import re
from collections.abc import Iterator
from typing import Literal

from auditor.analysis.core import numbers, regex, text
from auditor.analysis.core.payload import HOME
from auditor.analysis.core.regex import Pattern
from auditor.analysis.core.values import (
    List,
    NotFollowed,
    Record,
    Symbolic,
    Text,
    Value,
    join,
    join_with,
    parts_of,
)
from auditor.analysis.shell import arithmetic
from auditor.analysis.shell.state import Leave, Shell, items_of
from auditor.syntax.shell.nodes import Arithmetic, Assignment, Parameter, Piece, Plain, Word

_DEFAULTS = ("-", "=", "+", "?")


def expand(shell: Shell, word: Word) -> Text:
    """A word that is not split, as in an assignment."""
    if len(word) == 1:
        return _text(shell, word[0], first=True)
    return join(*(_text(shell, piece, first=not index) for index, piece in enumerate(word)))


def _text(shell: Shell, piece: Piece, *, first: bool = False) -> Text:
    value = _piece(shell, piece, first=first)
    return join_with(" ", value) if isinstance(value, list) else value


def _is_quoted(piece: Piece) -> bool:
    return piece.quoted or (isinstance(piece, Parameter) and any(part.quoted for part in piece.operand[:1]))


def fields(shell: Shell, words: tuple[Word, ...], *, listing: bool = False) -> list[Text]:
    """With `listing`, for a loop or an array, unknown text that would be split becomes an unknown list."""
    found: list[Text] = []
    for word in words:
        piece = word[0]
        if len(word) == 1 and type(piece) is Plain and not listing and piece.text[:1] != "~":
            found.append(piece.text)  # most words are as they are written
        else:
            found += _fields(shell, word, listing)
    return found


def _fields(shell: Shell, word: Word, listing: bool) -> Iterator[Text]:
    found: list[Text | None] = [None]  # None: a field that has no text yet, and is dropped if it stays so
    for index, piece in enumerate(word):
        value = _piece(shell, piece, first=not index)
        parts: list[Text | None] = [*value] if isinstance(value, list) else [value]
        if listing and isinstance(piece, Plain) and not piece.quoted and re.search(r"[*?{]", piece.text):
            braces = "{" in piece.text
            yield shell.run.unread("expands braces", "list") if braces else shell.run.outside("a glob", kind="list")
            return
        if not isinstance(piece, Plain) and not _is_quoted(piece):
            parts = [field for part in parts for field in _split(shell, part or "", listing)]
        if parts and parts[0] is not None:
            found[-1] = parts[0] if found[-1] is None else join(found[-1], parts[0])
        found += parts[1:]
    yield from (field for field in found if field is not None)


def separators(shell: Shell) -> str:
    holder = shell.scope.holder("IFS")
    value = holder.variables["IFS"] if holder else None
    return value if isinstance(value, str) else " \t\n"


def _split(shell: Shell, value: Text, listing: bool) -> list[Text | None]:
    if not (characters := separators(shell)):
        return [value or None]
    if isinstance(value, str):
        return [part or None for part in re.split(f"[{re.escape(characters)}]+", value)]
    return [shell.run.derive("words", value, kind="list", one_line="\n" in characters) if listing else value]


def matches(shell: Shell, subject: Text, word: Word) -> bool:
    """As `case` and `[[ == ]]` match."""
    pieces = [(_text(shell, piece, first=not index), piece.quoted) for index, piece in enumerate(word)]
    source = _source(pieces, r"([*?\[\\(|)])")
    if isinstance(source, str):
        return text.matches(shell.run, Pattern("glob", source, case_flag(shell)), subject)
    whole = join(*(value for value, _ in pieces))
    before, after = (pieces[index] == ("*", False) for index in (0, -1))
    inner = pieces[before : len(pieces) - after]
    if all(quoted or not isinstance(value, str) or "*" not in value for value, quoted in inner):
        relation = text.GLOB_RELATIONS[before, after]
        return text.test(shell.run, relation, subject, join(*(value for value, _ in inner)))
    return text.is_filled(shell.run, subject) and shell.run.decide(
        ("glob", subject, whole), text.cause_of(subject, whole), content=True
    )


def case_flag(shell: Shell) -> str:
    return "i" if "nocasematch" in shell.options else ""


def pattern_source(shell: Shell, word: Word, dialect: Literal["glob", "extended"]) -> Text:
    special = r"([*?\[\\(|)])" if dialect == "glob" else r"([^\w\s<>/-])"
    return _source([(_text(shell, piece), piece.quoted) for piece in word], special)


def _source(pieces: list[tuple[Text, bool]], special: str) -> Text:
    return join(
        *(re.sub(special, r"\\\1", value) if quoted and isinstance(value, str) else value for value, quoted in pieces)
    )


def _piece(shell: Shell, piece: Piece, *, first: bool) -> Text | list[Text]:
    shell.run.budget.steps += 1
    if isinstance(piece, Plain):
        home = first and not piece.quoted and piece.text.startswith("~") and piece.text[1:2] in ("", "/")
        return HOME + piece.text[1:] if home else piece.text
    if isinstance(piece, Parameter):
        return _parameter(shell, piece)
    if isinstance(piece, Arithmetic):
        number = arithmetic.evaluate(shell, expand(shell, piece.expression))
        return number if isinstance(number, Symbolic) else str(number)
    if piece.opener == ">(":
        raise NotFollowed("writes to another program")
    output = shell.captured(piece.body)
    if piece.opener == "$(":
        return text.strip(output, "\n", left=False)
    name = f"/dev/fd/{100 + len(shell.run.disk.files)}"
    shell.run.disk.files[name] = output
    return name


def _variable(shell: Shell, name: str) -> Value:
    run = shell.run
    if name in ("@", "*"):
        return List([*shell.arguments])
    if name == "?":
        shell.status_read = shell.status
        return shell.status if isinstance(shell.status, Symbolic) else str(shell.status)
    if name == "#":
        return _count(shell, shell.arguments)
    if name == "0":
        return shell.process.argv[0]
    if (
        name == "1"
        and len(shell.process.argv) == 1
        and not shell.arguments
        and shell.origin.file
        and not shell.returnable
    ):
        run.inputs.reads.setdefault(("argument", (name,)), run.site)
        return Symbolic("call", filled=True) if run.setting.as_intended else None
    if name.isdecimal():
        return _element(shell, shell.arguments, int(name[:4]) - 1)
    return run.outside(f"${name}", kind="text", filled=True) if name in ("$", "!", "-") else shell.get(name)


def _open_ended(items: list[Text]) -> Symbolic | None:
    return next((item for item in items if isinstance(item, Symbolic) and item.kind == "list"), None)


def _count(shell: Shell, items: list[Text]) -> Text:
    many = _open_ended(items)
    return shell.run.derive("a count", many, kind="number") if many else str(len(items))


def _element(shell: Shell, items: list[Text], index: int | Symbolic) -> Text | None:
    if many := _open_ended(items):
        return shell.run.item(many, index)
    if isinstance(index, Symbolic):
        raise NotFollowed("uses an index that is not known")
    return items[index] if -len(items) <= index < len(items) else None


def _look_up(shell: Shell, piece: Parameter) -> Text | list[Text] | None:
    value = _variable(shell, piece.name)
    if not piece.subscript and piece.name not in ("@", "*"):
        value = _element(shell, items_of(value), 0) if isinstance(value, List | Record) else value
        if piece.prefix == "!" and value is not None:
            if not isinstance(value, str):
                raise NotFollowed("reads a variable whose name is not known")
            value = _variable(shell, value)
        return next(iter(items_of(value)), None)
    items, subscript = items_of(value), expand(shell, piece.subscript) if piece.subscript else piece.name
    if subscript in ("@", "*"):
        keys = value.members if isinstance(value, Record) else range(len(items))
        items = [str(key) for key in keys] if piece.prefix == "!" and not _open_ended(items) else items
        return (
            items
            if subscript == "@" or piece.prefix or piece.operator == ":"
            else join_with(separators(shell)[:1], items)
        )
    if isinstance(value, Record):
        same = (item for key, item in value.members.items() if text.test(shell.run, "equals", subscript, str(key)))
        return next(iter(items_of(next(same, None))), None)
    return _element(shell, items, arithmetic.evaluate(shell, subscript))


def _parameter(shell: Shell, piece: Parameter) -> Text | list[Text]:
    operator, run = piece.operator, shell.run
    if not shell.bash and (
        piece.subscript or piece.prefix == "!" or operator[:1] in ("/", "^", ",") or operator == ":"
    ):
        raise Leave("exit", shell.lacks("a form of ${...}", 2))
    value = _look_up(shell, piece)
    if operator[-1:] in _DEFAULTS:
        return _default(shell, piece, value)
    if value is None and "nounset" in shell.options:
        raise Leave("exit", shell.complain(1 if shell.bash else 2))
    if piece.prefix == "#":
        size = _count(shell, value) if isinstance(value, list) else numbers.length(run, value or "")
        return str(size) if isinstance(size, int) else size
    if not operator or value is None:
        return "" if value is None else value
    if operator == ":":
        return _slice(shell, piece, value)
    return [_edit(shell, piece, item) for item in value] if isinstance(value, list) else _edit(shell, piece, value)


def _default(shell: Shell, piece: Parameter, value: Text | list[Text] | None) -> Text | list[Text]:
    whole = join_with(" ", value) if isinstance(value, list) else value
    is_set = whole is not None and value != [] and (piece.operator[0] != ":" or text.is_filled(shell.run, whole))
    if is_set != (piece.operator[-1] == "+"):
        return value if is_set and value is not None else []
    if piece.operator[-1] == "?":
        raise Leave("exit", shell.complain(1 if shell.bash else 2))
    other = _piece(shell, piece.operand[0], first=True) if len(piece.operand) == 1 else expand(shell, piece.operand)
    if piece.operator[-1] == "=" and not isinstance(other, list):
        shell.assign(piece.name, other)
    return other


def _slice(shell: Shell, piece: Parameter, value: Text | list[Text]) -> Text | list[Text]:
    bounds = expand(shell, piece.operand)
    start, *count = (
        [arithmetic.evaluate(shell, bound) for bound in bounds.split(":")] if isinstance(bounds, str) else [None]
    )
    known = isinstance(value, str) or (isinstance(value, list) and not _open_ended(value))
    if (
        not isinstance(value, str | list)
        or not known
        or not isinstance(start, int)
        or isinstance([*count, 0][0], Symbolic)
    ):
        whole = join_with(" ", value) if isinstance(value, list) else value
        return whole and shell.run.derive("a slice", whole, bounds, kind="list" if isinstance(value, list) else "text")
    rest = value[max(start - 1, 0) if piece.name in ("@", "*") else start :]
    return rest[: count[0]] if count and isinstance(count[0], int) else rest


def _edit(shell: Shell, piece: Parameter, value: Text) -> Text:
    """`${text%pattern}` and its kin."""
    operator, run = piece.operator, shell.run
    value = text.settled(run, value)
    if operator in (",,", "^^"):
        if shell.lacks_on_macos(f"${{name{operator}}}"):
            return ""
        return text.change_case(run, value, upper=operator == "^^")
    operand, replacement = _before_slash(piece.operand) if operator[0] == "/" else (piece.operand, ())
    source, new = pattern_source(shell, operand, "glob"), expand(shell, replacement)
    if not isinstance(value, str) or not isinstance(source, str) or operator[0] not in "#%/":
        return value and run.derive(operator, value, source, new)
    run.spend(len(value))
    pattern, cuts = Pattern("glob", source), range(len(value) + 1)
    if operator[0] == "/":
        return _replaced(shell, operator, pattern, value, new)
    if not any(special in source for special in "*?[\\("):
        text.test(run, "starts" if "#" in operator else "ends", value, source)  # noted, as a clue for a witness
        return value.removeprefix(source) if "#" in operator else value.removesuffix(source)
    for cut in cuts if operator in ("#", "%%") else reversed(cuts):
        kept, dropped = (value[cut:], value[:cut]) if "#" in operator else (value[:cut], value[cut:])
        if any(regex.find(pattern, dropped)):
            return kept
    return value


def _before_slash(word: Word) -> tuple[Word, Word]:
    for index, piece in enumerate(word):
        if isinstance(piece, Plain) and not piece.quoted and "/" in piece.text:
            before, _, after = piece.text.partition("/")
            return (*word[:index], Plain(before, False)), (Plain(after, False), *word[index + 1 :])
    return word, ()


def _replaced(shell: Shell, operator: str, pattern: Pattern, value: str, new: Text) -> Text:
    source = regex.from_glob(pattern.source)
    anchored = {"/#": f"^{source}", "/%": f"{source}$"}.get(operator, source)
    return text.substitute(shell.run, Pattern("ecmascript", anchored, "s"), value, lambda _: new, operator != "//")


def assign(shell: Shell, assignment: Assignment, *, local: bool = False, associative: bool = False) -> None:
    name = assignment.name
    holder = shell.scope.holder(name)
    old = holder.variables[name] if holder else None
    value: Value
    if assignment.array is None and not assignment.subscript:
        value = expand(shell, assignment.value)
        value = join(*items_of(shell.get(name))[:1], value) if assignment.appends else value
    elif associative or isinstance(old, Record):
        kept = old.members if isinstance(old, Record) and (assignment.appends or assignment.subscript) else {}
        value = Record({**kept, **dict(_pairs(shell, assignment))})
    elif assignment.array is not None:
        value = List([*(items_of(old) if assignment.appends else ()), *fields(shell, assignment.array, listing=True)])
    else:
        items, index = items_of(old), arithmetic.evaluate(shell, expand(shell, assignment.subscript))
        if not isinstance(index, int) or not 0 <= index <= len(items) or assignment.appends:
            raise NotFollowed("sets an item of an array in a way that is not followed")
        value = List([*items[:index], expand(shell, assignment.value), *items[index + 1 :]])
    shell.run.spend(len(value.items) // 10 if isinstance(value, List) else 0)
    shell.assign(name, value, local=local)


def _pairs(shell: Shell, assignment: Assignment) -> Iterator[tuple[Value, Value]]:
    if assignment.array is None:
        written = [join("[", expand(shell, assignment.subscript), "]=", expand(shell, assignment.value))]
    else:
        written = [expand(shell, word) for word in assignment.array]
    for pair in written:
        first, *rest = parts_of(pair)
        if not isinstance(first, str) or not (found := re.fullmatch(r"\[(.*?)\]=(.*)", first, re.DOTALL)):
            raise NotFollowed("keeps values under keys that are not known")
        yield found[1], join(found[2], *rest)
