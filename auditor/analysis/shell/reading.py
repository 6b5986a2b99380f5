"""`read` and `mapfile`."""

import re
from dataclasses import replace

from auditor.analysis.core import text
from auditor.analysis.core.process import InputStream
from auditor.analysis.core.run import NEWLINE, Run
from auditor.analysis.core.values import List, NotFollowed, Text, join, parts_of
from auditor.analysis.shell.options import first_value, has_any, parse_options
from auditor.analysis.shell.state import STDIN, ShellState, Status, required_known, small_number, status_of
from auditor.analysis.shell.words import separator_regex

_NUL = "\0"  # the delimiter of `read -d ''`


def read(shell: ShellState, arguments: list[Text]) -> Status:
    """Read a line into variables. It fails where the input ends before the delimiter, though it still sets them."""
    options, operands = parse_options(arguments, "adnNptu")
    if has_any(options, "nN"):
        raise NotFollowed("reads a number of characters")
    delimiter = required_known(first_value(options, "d", "\n"), "a delimiter")[:1] or _NUL
    descriptor = small_number(first_value(options, "u", "0"))
    stream = shell.input(descriptor if isinstance(descriptor, int) else STDIN)
    line, is_complete = _take_line(shell.run, stream, delimiter)
    if "r" not in options and isinstance(line, str):
        line = re.sub(r"\\(.)", r"\1", line)

    names = [required_known(name, "a variable") for name in operands] or ["REPLY"]
    is_split = bool(operands) or "a" in options
    values = _fields(shell, line, len(names), into_array="a" in options) if is_split else [line]
    if "a" in options:
        if values and not values[-1]:  # a separator ends a field, and starts none
            values.pop()
        shell.assign(required_known(options["a"][0], "a variable"), List([*values]))
    for index, name in enumerate(names):
        shell.assign(name, values[index] if index < len(values) else "")
    return status_of(is_complete)


def _take_line(run: Run, stream: InputStream, delimiter: str) -> tuple[Text, bool]:
    """Take the next line off a stream. Gives it, and whether the delimiter ended it."""
    run.inputs.variables.add(NEWLINE)
    parts = parts_of(stream.text)
    for index, part in enumerate(parts):
        before, after = parts[:index], parts[index + 1 :]
        if isinstance(part, str):
            if delimiter in part:
                line, _, rest = part.partition(delimiter)
                stream.text = join(rest, *after)
                run.loops.changes += 1
                return join(*before, line), True
            continue
        lacks_delimiter = delimiter == _NUL or (delimiter == "\n" and part.one_line)
        if not lacks_delimiter and run.decide(("lines", part), part):
            stream.text = join(replace(part, filled=False), *after)
            return join(*before, run.derive("a line", part, one_line=delimiter == "\n")), True
    return run.read_all(stream), False


def _fields(shell: ShellState, line: Text, variables: int, *, into_array: bool) -> list[Text]:
    """Split a line at `$IFS` for so many variables, of which the last gets the rest."""
    run, separators = shell.run, shell.field_separators
    blanks = "".join(character for character in separators if character.isspace())
    line = text.strip(line, blanks)
    if not separators or (variables == 1 and not into_array):
        return [line]
    if not line:
        return []
    if isinstance(line, str) or _is_joined_by_script(line, separators):
        return _split_known_parts(line, separator_regex(separators, blanks), variables - 1)
    words = run.derive("words", line, kind="list")
    leading = [run.item(words, index) for index in range(variables - 1)]
    return [words] if into_array else [*leading, run.derive("the rest", line)]


def _is_joined_by_script(line: Text, separators: str) -> bool:
    """Whether the script has joined symbolic fields with a separator of its own, at which they come apart again."""
    if " " in separators:
        return False
    return any(isinstance(part, str) and not set(separators).isdisjoint(part) for part in parts_of(line))


def _split_known_parts(line: Text, separator: str, most: int) -> list[Text]:
    """Split at most so many times, or with 0 wherever `separator` matches. Symbolic parts stay whole."""
    fields: list[Text] = [""]
    for part in parts_of(line):
        splits_left = most - (len(fields) - 1)
        if isinstance(part, str) and (splits_left or not most):
            first, *others = re.split(separator, part, maxsplit=max(splits_left, 0))
            fields[-1] = join(fields[-1], first)
            fields += others
        else:
            fields[-1] = join(fields[-1], part)
    return fields


def mapfile(shell: ShellState, arguments: list[Text]) -> Status:
    """`mapfile -t array`, which reads all lines."""
    if shell.fails_on_macos("mapfile"):
        return 127
    options, names = parse_options(arguments)
    if set(options) != {"t"}:
        raise NotFollowed("uses mapfile in a way that is not followed")
    whole = text.strip(shell.run.read_all(shell.stdin), "\n", left=False)
    lines = text.split(shell.run, whole, "\n") if whole else List([])
    name = required_known(names[0], "a variable") if names else "MAPFILE"
    shell.assign(name, lines if isinstance(lines, List) else List([lines]))
    return 0
