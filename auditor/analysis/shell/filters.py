"""grep, sed and the other programs that filter text. Each is exact on known text, or says that it is not."""

import re
import string
from collections.abc import Callable, Iterator
from functools import partial

from auditor.analysis.core import files, regex, text
from auditor.analysis.core.regex import Pattern
from auditor.analysis.core.values import NotFollowed, Text, join, least_known
from auditor.analysis.shell.options import Options, parse_options
from auditor.analysis.shell.state import Shell, Status
from auditor.matching.regex_syntax import with_classes_spelt_out
from auditor.project import limits
from auditor.syntax.shell.words import unescape

_GREP_LONG = {
    "--quiet": "q",
    "--silent": "q",
    "--ignore-case": "i",
    "--extended-regexp": "E",
    "--fixed-strings": "F",
    "--perl-regexp": "P",
    "--invert-match": "v",
    "--only-matching": "o",
    "--count": "c",
    "--word-regexp": "w",
    "--line-regexp": "x",
    "--regexp": "e",
    "--file": "f",
    "--color": "s",
}
_GREP_OTHERS = (
    "--after-context --basic-regexp --before-context --binary-files --byte-offset --colour --context --devices "
    "--dereference-recursive --directories --exclude-dir --exclude-from --files-with-matches --files-without-match "
    "--group-separator --help --include --initial-tab --label --line-buffered --line-number --max-count --no-filename "
    "--no-group-separator --no-ignore-case --no-messages --null-data --recursive --text --version --with-filename"
)
_GREP_KNOWN = " ".join(["", *_GREP_LONG, _GREP_OTHERS])  # any start of one of these is taken
_SUBSTITUTION = r"(?s)[\s;]*s(.)((?:\\.|(?!\1).)*+)\1((?:\\.|(?!\1).)*+)\1([gpiI]*)[\s;]*"
# As when a path in a variable brings delimiters of its own. Inside brackets, a delimiter is a plain character.
_STRAY_FLAG = r"s(/)(?:\\.|[^/\[\\])*+/(?:\\.|[^/\\])*+/[gpiImMe\d]*+[^w;\s}#]"
_LARGER_THAN_A_WITNESS = 50_000  # bytes
_SETS = {"[:upper:]": "A-Z", "[:lower:]": "a-z", "[:digit:]": "0-9", "[:space:]": " \t\n\r\v\f", "[:blank:]": " \t"}


def read_input(shell: Shell, paths: list[Text]) -> Text | None:
    """Standard input, or the files named. None where one is missing."""
    run, contents = shell.run, []
    for path in paths or ["-"]:
        piped = path == "-" or path in files.STDIN_NAMES
        if (content := run.read_all(shell.stdin) if piped else files.read(run, shell.process.folder, path)) is None:
            return None
        contents.append(content)
    return join(*contents)


def _lines(whole: str) -> list[str]:
    return whole.removesuffix("\n").split("\n") if whole else []


def _printed(lines: list[str]) -> str:
    return "".join(f"{line}\n" for line in lines)


def grep(flags: str, shell: Shell, arguments: list[Text]) -> Status:
    run = shell.run
    written, operands = parse_options(arguments, "efmABC")
    options: Options = {_GREP_LONG.get(name, name): values for name, values in written.items()}
    if "P" in options and not flags and shell.lacks_on_macos("grep -P"):
        return 2
    options |= {flag: [] for flag in flags}
    if len(options.keys() & set("EFP")) > 1 and not flags:
        return shell.complain(2)
    if any(name == " " or (name[:2] == "--" and f" {name}" not in _GREP_KNOWN) for name in options):
        return shell.complain(2)
    sources = options.get("e", [])
    for path in options.get("f", []):
        if (listed := read_input(shell, [path])) is None:
            return shell.complain(2)
        sources += [*_lines(listed)] if isinstance(listed, str) else [text.strip(listed, "\n", left=False)]
    if "e" not in options and "f" not in options:
        sources, operands = operands[:1], operands[1:]
    if "r" in options or "R" in options:
        status = run.outside("a search of a folder", *arguments, kind="number")
        return shell.print("" if "q" in options else run.derive("lines", status), status)
    if (subject := read_input(shell, operands)) is None:
        return shell.complain(2)
    patterns = list(_patterns(options, sources)) if all(isinstance(source, str) for source in sources) else None
    if any(map(regex.is_refused, patterns or ())):
        return shell.complain(2)
    if not isinstance(subject, str) or patterns is None:
        return _grep_unknown(shell, options, sources, patterns, subject)
    lines = [line for line in _lines(subject) if any(text.matches(run, p, line) for p in patterns) != ("v" in options)]
    if "o" in options and "c" not in options:
        found = (found.groups[0] for line in lines for pattern in patterns for found in regex.find(pattern, line))
        output = _printed([part for part in found if part])
    else:
        output = f"{len(lines)}\n" if "c" in options else _printed(lines)
    if options.keys() & set("noc") == {"n"}:
        numbered = enumerate(_lines(subject), 1)
        output = _printed([f"{number}:{line}" for number, line in numbered if line in lines])
        del options["n"]
    plain = options.keys() <= set("qiEFPvocwxefsahI")
    exact = plain or not output or (len(lines) == 1 and options.keys() <= set("qiEFPvocwxefsahIm"))
    return shell.print("" if "q" in options else output if exact else run.derive("grep", output), int(not lines))


def _patterns(options: Options, sources: list[Text]) -> Iterator[Pattern]:
    flags = "i" * ("i" in options)
    for source in (line for written in sources for line in str(written).split("\n")):
        if "F" in options:
            source = re.sub(r"([^\w\s<>/\"-])", r"\\\1", source)
        extended = not options.keys().isdisjoint("EFP")
        if "P" in options:  # what precedes \K is matched, but not kept
            source = re.sub(r"^(.*)\\K", r"(?<=\1)", with_classes_spelt_out(source))
            source, flags = (source[4:], "i") if source.startswith("(?i)") else (source, flags)
        elif "(?" in source and extended and regex.is_refused(Pattern("extended", source)):
            raise NotFollowed("gives grep a Perl pattern without -P")
        if "w" in options or "x" in options:
            source = f"({source})" if extended else rf"\({source}\)"
            source = f"^{source}$" if "x" in options else rf"\b{source}\b"
        yield Pattern("ecmascript" if "P" in options else "extended" if extended else "basic", source, flags)


def _grep_unknown(
    shell: Shell, options: Options, sources: list[Text], patterns: list[Pattern] | None, subject: Text
) -> Status:
    run, line = shell.run, text.strip(subject, "\n", left=False)
    if not subject:
        found = False
    elif patterns is not None:
        found = any(text.matches(run, pattern, line) for pattern in patterns) != ("v" in options)
    else:
        found = bool(line) and run.decide(("grep", line, *sources), text.cause_of(line, *sources), content=True)
    if "q" in options or not found:
        return shell.print("0\n" if "c" in options and "q" not in options else "", int(not found))
    lines = run.derive("grep", line, *sources, kind="number" if "c" in options else "text", filled=True)
    return shell.print(join(lines, "\n"))


def _sed(shell: Shell, options: Options, script: str, subject: Text) -> Text | None:
    commands = list(re.finditer(_SUBSTITUTION, script[: limits.MATCHER_CHARACTERS]))
    if sum(len(command[0]) for command in commands) != len(script) or options.keys() - set("nErE") - {"e"}:
        return None
    dialect = "extended" if options.keys() & set("Er") else "basic"
    patterns = [
        Pattern("extended" if dialect == "extended" else "basic", source, "i" * ("i" in command[4].lower()))
        for command in commands
        for source in [command[2].replace(f"\\{command[1]}", command[1]).replace(r"\t", "\t")]
    ]
    if any(map(regex.is_refused, patterns)) or ("n" in options and all("p" not in c[4] for c in commands)):
        return ""
    if not isinstance(subject, str):
        if patterns and all(text.misses_payload(shell.run, pattern, subject) for pattern in patterns):
            return "" if "n" in options else subject
        return None
    printed = []
    for line in _lines(subject):
        for command, pattern in zip(commands, patterns, strict=True):
            changed = text.matches(shell.run, pattern, line)
            line = str(
                text.substitute(shell.run, pattern, line, partial(_replacement, command[3]), "g" not in command[4])
            )
            printed += [line] * (changed and "p" in command[4])
        printed += [line] * ("n" not in options)
    return _printed(printed)


def _replacement(template: str, found: regex.Found) -> str:
    whole_match_as_group = re.sub(r"\\.|&", lambda piece: r"\0" if piece[0] == "&" else piece[0], template)
    return regex.expanded(whole_match_as_group, found)


def _characters(written: str) -> str:
    for name, members in _SETS.items():
        written = written.replace(name, members)
    return re.sub(r"(.)-(.)", lambda ends: "".join(map(chr, range(ord(ends[1]), ord(ends[2]) + 1))), unescape(written))


def tr(shell: Shell, arguments: list[Text]) -> Status:
    run, (options, operands) = shell.run, parse_options(arguments)
    if len(operands) < 2 and not options:
        return shell.complain(1)
    subject = run.read_all(shell.stdin)
    first, second, *_ = [_characters(operand) if isinstance(operand, str) else "[:" for operand in (*operands, "", "")]
    if not options and {first, second} == {string.ascii_lowercase, string.ascii_uppercase}:
        return shell.print(text.change_case(run, subject, upper=first.islower()))
    if isinstance(subject, str) and set(options) == {"s"} and "[:" not in first + second and len(second) < 2 and first:
        runs = f"[{re.escape(first + second)}]+" if second else f"([{re.escape(first)}])\\1+"
        return shell.print(re.sub(runs, lambda found: second or found[1], subject))
    exact = "[:" not in first + second and (set(options) == {"d"} or (not options and second))
    if isinstance(subject, str) and exact:
        table = (
            dict.fromkeys(map(ord, first))
            if options
            else str.maketrans(first, second.ljust(len(first), second[-1])[: len(first)])
        )
        return shell.print(subject.translate(table))
    ending = "\n" if "\n" not in first and text.strip(subject, "\n", left=False) != subject else ""
    line = text.strip(subject, "\n", left=False)
    return shell.print(join(line and run.derive("tr", line, *arguments), ending), _unmodelled_status(shell, "tr"))


def _unmodelled_status(shell: Shell, name: str) -> int:
    return 1 if shell.run.might_fail(name) else 0


def _cut(shell: Shell, options: Options, _: str, subject: Text) -> Text | None:
    span = re.fullmatch(r"([1-9]\d{0,5})?(-?)(\d{0,6})", str([*options.get("f", options.get("c", [])), ""][0]))
    delimiter = options.get("d", ["\t"])[0]
    if not span or not span[0] or not isinstance(delimiter, str) or not delimiter or "--complement" in options:
        return None
    if not isinstance(subject, str):
        return None
    chosen = slice(int(span[1] or 1) - 1, int(span[3]) if span[3] else None if span[2] else int(span[1] or 1))
    if "c" in options:
        return _printed([line[chosen] for line in _lines(subject)])
    return _printed(
        [delimiter.join(line.split(delimiter)[chosen]) if delimiter in line else line for line in _lines(subject)]
    )


def _end(first: bool, shell: Shell, options: Options, _: str, subject: Text) -> Text | None:
    count = str(options.get("n", ["".join(filter(str.isdecimal, options)) or "10"])[0])
    single = least_known(subject)
    if "c" in options and first and (size := str(options["c"][0])).isdecimal() and len(size) < 10:
        if isinstance(subject, str):
            return subject[: int(size)] if subject.isascii() else None
        if int(size) < _LARGER_THAN_A_WITNESS:
            shell.run.need_payload_text()
    if not count.isdecimal() or "c" in options or count == "0":
        return subject if single and single.encodes and "c" in options else None
    if not isinstance(subject, str):
        return subject if single and single.encodes else None
    return _printed(_lines(subject)[: int(count)] if first else _lines(subject)[-int(count) :])


def _awk(shell: Shell, options: Options, script: str, subject: Text) -> Text | None:
    if re.search(r"\b(exit|system|getline|BEGIN|END)\b", script) or "f" in options:
        raise NotFollowed("runs an awk program")
    column = re.fullmatch(r"\s*\{\s*print \$([1-9]|NF);?\s*\}\s*", script)
    between = options.get("F", [None])[0]
    if not column or not (between is None or (isinstance(between, str) and len(between) == 1)):
        return None
    if not isinstance(subject, str):
        return None
    rows = [line.split(between) or [""] for line in _lines(subject)]
    return _printed([row[-1] if column[1] == "NF" else [*row, *[""] * 9][int(column[1]) - 1] for row in rows])


def _sort(shell: Shell, options: Options, _: str, subject: Text) -> Text | None:
    """The order of different lines depends on the locale."""
    if not isinstance(subject, str) or "c" in options:
        return None
    return _printed(_lines(subject)) if len(_lines(subject)) < 2 else None


def _count(shell: Shell, options: Options, _: str, subject: Text) -> Text | None:
    if not isinstance(subject, str):
        return join(shell.run.derive("wc", subject, *options, kind="number"), "\n")
    counts = {"l": subject.count("\n"), "c": len(subject.encode(errors="replace")), "w": len(subject.split())}
    return f"{counts[flag]}\n" if (flag := "".join(options)) in counts else shell.run.derive("wc", subject)


Exact = Callable[[Shell, Options, str, Text], Text | None]  # None where the result cannot be worked out


def _filter(name: str, with_value: str, exact: Exact | None, shell: Shell, arguments: list[Text]) -> Status:
    options, operands = parse_options(arguments, with_value)
    scripts = options.get("e", [])
    if name in ("sed", "awk") and not scripts:
        scripts, operands = operands[:1], operands[1:]
    if name == "sed" and "i" in options:
        return 0
    if (subject := read_input(shell, operands)) is None:
        return shell.complain(1)
    if name == "sed" and any(re.search(r"[qQ] *\d", str(script)) for script in scripts):
        raise NotFollowed("runs a sed program that sets its exit code")
    if name == "sed" and any(isinstance(script, str) and re.match(_STRAY_FLAG, script) for script in scripts):
        return shell.complain(1)
    readable = exact and (name == "awk" or all(isinstance(script, str) for script in scripts))
    output = exact(shell, options, ";".join(map(str, scripts)), subject) if exact and readable else None
    if output is None:
        line = text.strip(subject, "\n", left=False)
        output = join(shell.run.derive(name, line, *arguments), "\n") if line else subject
        return shell.print(output, _unmodelled_status(shell, name))
    return shell.print(output)


FILTERS: dict[str, Callable[[Shell, list[Text]], Status]] = {
    "grep": partial(grep, ""),
    "egrep": partial(grep, "E"),
    "fgrep": partial(grep, "F"),
    "rg": partial(grep, "P"),
    "tr": tr,
    "sed": partial(_filter, "sed", "e", _sed),
    "awk": partial(_filter, "awk", "Fvf", _awk),
    "cut": partial(_filter, "cut", "dfcb", _cut),
    "head": partial(_filter, "head", "nc", partial(_end, True)),
    "tail": partial(_filter, "tail", "nc", partial(_end, False)),
    "wc": partial(_filter, "wc", "", _count),
    "sort": partial(_filter, "sort", "kt", _sort),
    "uniq": partial(_filter, "uniq", "", _sort),
    **{name: partial(_filter, name, "wd" * (name != "base64"), None) for name in ("rev", "base64", "fold", "paste")},
}
