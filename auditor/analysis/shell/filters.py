"""The small programs that filter text. Each is exact where it can be, and otherwise gives symbolic output."""

import re
import string
from collections.abc import Callable
from functools import partial

from auditor.analysis.core import text
from auditor.analysis.core.run import Run
from auditor.analysis.core.values import NotFollowed, Text, join, least_known
from auditor.analysis.shell.lines import join_lines, read_input, split_lines, unmodelled_status, without_final_newlines
from auditor.analysis.shell.options import Options, first_value, has_only, parse_options
from auditor.analysis.shell.state import Builtin, ShellState, Status
from auditor.syntax.shell.words import unescape

ExactOutput = Callable[[Run, Options, Text], Text | None]  # for this input; None where it cannot be worked out

_LARGER_THAN_A_WITNESS = 50_000  # bytes
_LINE = re.compile(r".*\n|.+")  # the last may have no newline
_CLASSES = {"[:upper:]": "A-Z", "[:lower:]": "a-z", "[:digit:]": "0-9", "[:space:]": " \t\n\r\v\f", "[:blank:]": " \t"}


def _filter(name: str, with_value: str, exact: ExactOutput | None, shell: ShellState, arguments: list[Text]) -> Status:
    """Run a program whose operands are all files to read. `with_value` has its options that take a value."""
    options, paths = parse_options(arguments, with_value)
    subject = read_input(shell, paths)
    if subject is None:
        return shell.fail(1)
    if name == "cut" and len(str(first_value(options, "d", ""))) > 1 and isinstance(options["d"][0], str):
        return shell.fail(1)
    names_files = name == "wc" and bool(paths)  # it prints them after the count
    output = exact(shell.run, options, subject) if exact and not names_files else None
    return print_filtered(shell, name, arguments, subject, output)


def print_filtered(shell: ShellState, name: str, arguments: list[Text], subject: Text, output: Text | None) -> Status:
    """Print a filter's exact output, or for None symbolic text that is derived from its input, `subject`."""
    if output is not None:
        return shell.print(output)
    line = without_final_newlines(subject)
    output = join(shell.run.derive(name, line, *arguments), "\n") if line else subject
    return shell.print(output, unmodelled_status(shell, name))


def _tr(shell: ShellState, arguments: list[Text]) -> Status:
    run = shell.run
    options, operands = parse_options(arguments)
    has_too_many = len(operands) > (1 if set(options) == {"d"} else 2)
    if has_too_many or (len(operands) < 2 and not options):
        return shell.fail(1)
    subject = run.read_all(shell.stdin)
    old = _character_set(operands[0]) if operands else ""
    new = _character_set(operands[1]) if len(operands) > 1 else ""
    if not options and {old, new} == {string.ascii_lowercase, string.ascii_uppercase}:
        return shell.print(text.change_case(run, subject, upper=new == string.ascii_uppercase))
    if isinstance(subject, str) and old is not None and new is not None:
        output = _translated(subject, options, old, new)
        if output is not None:
            return shell.print(output)
    line = without_final_newlines(subject)
    keeps_newline = line != subject and "\n" not in (old or "")
    output_line = run.derive("tr", line, *arguments) if line else ""
    return shell.print(join(output_line, "\n" if keeps_newline else ""), unmodelled_status(shell, "tr"))


def _character_set(written: Text) -> str | None:
    """The characters of a set of tr's, with its classes and ranges spelt out. None where the set is symbolic."""
    if not isinstance(written, str):
        return None
    for name, members in _CLASSES.items():
        written = written.replace(name, members)
    return re.sub(r"(.)-(.)", _spelt_out_range, unescape(written))


def _spelt_out_range(ends: re.Match[str]) -> str:
    first, last = ends.groups()
    return "".join(map(chr, range(ord(first), ord(last) + 1)))


def _translated(subject: str, options: Options, old: str, new: str) -> str | None:
    """The output of `tr old new`, `tr -d old` or `tr -s old`. None for any other form."""
    if "[:" in old + new:  # a class that is not modelled
        return None
    if set(options) == {"s"} and old and len(new) == 1:
        return re.sub(f"[{re.escape(old + new)}]+", lambda _: new, subject)
    if set(options) == {"s"} and old and not new:
        return re.sub(rf"([{re.escape(old)}])\1+", r"\1", subject)
    if set(options) == {"d"}:
        return subject.translate(str.maketrans("", "", old))
    if not options and new:
        padded = new.ljust(len(old), new[-1])
        return subject.translate(str.maketrans(old, padded[: len(old)]))
    return None


def _awk(shell: ShellState, arguments: list[Text]) -> Status:
    """An awk program that could do more than edit lines stops the run."""
    options, paths = parse_options(arguments, "Fvf")
    scripts = options.get("e")
    if not scripts:
        scripts, paths = paths[:1], paths[1:]
    subject = read_input(shell, paths)
    if subject is None:
        return shell.fail(1)
    script = ";".join(map(str, scripts))
    if re.search(r"\b(exit|system|getline|BEGIN|END)\b", script) or "f" in options:
        raise NotFollowed("runs an awk program")
    return print_filtered(shell, "awk", arguments, subject, _awk_column(options, script, subject))


def _awk_column(options: Options, script: str, subject: Text) -> str | None:
    """The output of `{print $2}` or `{print $NF}`. None for any other program."""
    printed = re.fullmatch(r"\s*\{\s*print \$([1-9]|NF);?\s*\}\s*", script)
    if not printed or not isinstance(subject, str):
        return None
    separator = options["F"][0] if "F" in options else None
    if separator is not None and (not isinstance(separator, str) or len(separator) != 1):
        return None
    index = -1 if printed[1] == "NF" else int(printed[1]) - 1
    rows = [line.split(separator) or [""] for line in split_lines(subject)]
    return join_lines([row[index] if index < len(row) else "" for row in rows])


def _cut(_: Run, options: Options, subject: Text) -> Text | None:
    chosen = _cut_range(first_value(options, "f", first_value(options, "c", "")))
    delimiter = first_value(options, "d", "\t")
    if chosen is None or not has_only(options, "dfc"):
        return None
    if not isinstance(subject, str) or not isinstance(delimiter, str) or not delimiter:
        return None
    lines = split_lines(subject)
    if "c" in options:
        return join_lines([line[chosen] for line in lines])
    return join_lines([delimiter.join(line.split(delimiter)[chosen]) if delimiter in line else line for line in lines])


def _cut_range(written: Text) -> slice | None:
    """One range of cut's, such as `2`, `2-`, `-4` or `2-4`, as a slice. None for anything else."""
    found = re.fullmatch(r"([1-9]\d{0,5})?(-?)(\d{0,6})", str(written))
    if not found or not written:
        return None
    first, dash, last = found.groups()
    start = int(first or 1) - 1
    if last:
        return slice(start, int(last))
    return slice(start, None if dash else start + 1)


def _head(run: Run, options: Options, subject: Text) -> Text | None:
    size = str(first_value(options, "c", ""))
    if size.isdecimal() and len(size) < 10:
        if isinstance(subject, str):
            return subject[: int(size)] if subject.isascii() else None
        if int(size) < _LARGER_THAN_A_WITNESS:
            run.need_payload_text()
    count = _line_count(options)
    if isinstance(subject, str) and count is not None:
        return "".join(_LINE.findall(subject)[:count])
    return _whole_payload(options, subject)


def _tail(_: Run, options: Options, subject: Text) -> Text | None:
    count = _line_count(options)
    if isinstance(subject, str) and count is not None:
        return "".join(_LINE.findall(subject)[-count:])
    return _whole_payload(options, subject)


def _line_count(options: Options) -> int | None:
    """How many lines head or tail keeps, by `-n 5` or `-5`. None unless that is a plain number above zero."""
    digits = "".join(name for name in options if name.isdecimal())
    count = str(first_value(options, "n", digits or "10"))
    if "c" in options or not count.isdecimal() or count == "0":
        return None
    return int(count)


def _whole_payload(options: Options, subject: Text) -> Text | None:
    """The payload is one short line, so head and tail pass it on whole. None for any other input."""
    cause = least_known(subject)
    keeps_something = "c" in options or _line_count(options) is not None
    return subject if cause and cause.encodes and keeps_something else None


def _sort(_: Run, options: Options, subject: Text) -> Text | None:
    """Exact only for a single line, since the order of more depends on the locale."""
    if not isinstance(subject, str) or "c" in options:
        return None
    lines = split_lines(subject)
    return join_lines(lines) if len(lines) < 2 else None


def _wc(run: Run, options: Options, subject: Text) -> Text:
    if not isinstance(subject, str):
        return join(run.derive("wc", subject, *options, kind="number"), "\n")
    counts = {"l": subject.count("\n"), "c": len(subject.encode(errors="replace")), "w": len(subject.split())}
    flags = "".join(options)
    return f"{counts[flags]}\n" if flags in counts else run.derive("wc", subject)


FILTERS: dict[str, Builtin] = {
    "tr": _tr,
    "awk": _awk,
    "cut": partial(_filter, "cut", "dfcb", _cut),
    "head": partial(_filter, "head", "nc", _head),
    "tail": partial(_filter, "tail", "nc", _tail),
    "wc": partial(_filter, "wc", "", _wc),
    "sort": partial(_filter, "sort", "kt", _sort),
    "uniq": partial(_filter, "uniq", "", _sort),
    "base64": partial(_filter, "base64", "", None),
    **{name: partial(_filter, name, "wd", None) for name in ("rev", "fold", "paste")},
}
