"""grep. It is exact on known text, and a decision on symbolic text."""

import re
from itertools import combinations

from auditor.analysis.core import regex, text
from auditor.analysis.core.regex import Pattern
from auditor.analysis.core.values import NotFollowed, Text, join
from auditor.analysis.shell.lines import join_lines, read_input, split_lines, without_final_newlines
from auditor.analysis.shell.options import Options, has_any, has_only, parse_options
from auditor.analysis.shell.state import ShellState, Status, status_of
from auditor.matching.regex_syntax import POSIX_BRACKET, with_classes_spelt_out
from auditor.project import limits

_SHORT_NAMES = {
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
    "--color": "s",  # like -s, it changes nothing here
}
_OTHER_LONG_OPTIONS = (
    "--after-context --basic-regexp --before-context --binary-files --byte-offset --colour --context --devices "
    "--dereference-recursive --directories --exclude-dir --exclude-from --files-with-matches --files-without-match "
    "--group-separator --help --include --initial-tab --label --line-buffered --line-number --max-count --no-filename "
    "--no-group-separator --no-ignore-case --no-messages --null-data --recursive --text --version --with-filename"
)
_LONG_OPTIONS = (*_SHORT_NAMES, *_OTHER_LONG_OPTIONS.split())
_SHORT_OPTIONS = "0123456789ABCDEFGHILPRTUVZabcdefhilmnoqrsuvwxyz"
_MODELLED_OPTIONS = "qiEFPvocwxefsahI"
_SPECIAL_IN_FIXED_STRING = re.compile(r"([^\w\s<>/\"-])")
_CLASS_NAMES = frozenset(
    {"alnum", "alpha", "blank", "cntrl", "digit", "graph", "lower", "print", "punct", "space", "upper", "xdigit"}
)
_BARE_CLASS = re.compile(r"\[:\w+:\]")
_ERROR = 2


def ripgrep(shell: ShellState, arguments: list[Text]) -> Status:
    """rg is grep with patterns like Perl's, for the options that they share. It has no look-around."""
    options, _ = parse_options(arguments, "e")
    has_look_around = any(re.search(r"\(\?<?[=!]", str(argument)) for argument in arguments)
    if has_look_around or not has_only(options, "qivocwxenF"):
        raise NotFollowed("uses rg in a way that is not followed")
    return grep("" if "F" in options else "P", shell, arguments)


def grep(implied_option: str, shell: ShellState, arguments: list[Text]) -> Status:
    """`implied_option` is the `E` of egrep, or the like. It is empty for grep itself."""
    written, operands = parse_options(arguments, "efmABC")
    options = {_SHORT_NAMES.get(name, name): values for name, values in written.items()}
    if implied_option:
        options[implied_option] = []
    elif "P" in options and shell.fails_on_macos("grep -P"):
        return _ERROR
    elif len(options.keys() & {"E", "F", "P"}) > 1:
        return shell.fail(_ERROR)
    if any(map(_is_unknown_option, options)):
        return shell.fail(_ERROR)

    if has_any(options, "zdDLV") or "0" in options.get("m", []):  # these change its status
        raise NotFollowed("gives grep an option that is not followed")

    if has_any(options, "ef"):
        sources, paths = _sources_in_options(shell, options), operands
    else:
        sources, paths = operands[:1], operands[1:]
    if sources is None:
        return shell.fail(_ERROR)
    if has_any(options, "rR"):
        status = shell.run.outside("a search of a folder", *arguments, kind="number")
        return shell.print("" if "q" in options else shell.run.derive("lines", status), status)
    return _search_files(shell, options, sources, paths)


def _is_unknown_option(name: str) -> bool:
    """Whether grep refuses it, as it does a pattern like `-rf /` or `--force` that is taken for options."""
    if name.startswith("--"):
        return not any(option.startswith(name) for option in _LONG_OPTIONS)
    return name not in _SHORT_OPTIONS


def _sources_in_options(shell: ShellState, options: Options) -> list[Text] | None:
    """The patterns that `-e` gives and that the files of `-f` hold. None where such a file is missing."""
    sources = list(options.get("e", []))
    for path in options.get("f", []):
        content = read_input(shell, [path])
        if content is None:
            return None
        if isinstance(content, str):
            sources += split_lines(content)
        else:
            sources.append(without_final_newlines(content))
    return sources


def _search_files(shell: ShellState, options: Options, sources: list[Text], paths: list[Text]) -> Status:
    subject = read_input(shell, paths)
    if subject is None:
        return shell.fail(_ERROR)
    line = without_final_newlines(subject)
    if not all(isinstance(source, str) for source in sources):
        cause = text.cause_of(line, *sources)
        found = bool(line) and shell.run.decide(("grep", line, *sources), cause, content=True)
        return _print_symbolic(shell, options, sources, line, found=found)
    written = [source for lines in sources for source in str(lines).split("\n")]
    if "F" not in options and any(map(_has_bare_class, written)):
        return shell.fail(_ERROR)
    patterns = [_pattern(source, options) for source in written]
    if any(map(regex.is_refused, patterns)):
        return shell.fail(_ERROR)
    if "w" in options and "x" not in options:
        patterns = [_as_whole_word(pattern) for pattern in patterns]
    if not isinstance(subject, str):
        return _print_symbolic(shell, options, sources, line, found=_selects(shell, options, patterns, line))
    lines = split_lines(subject)
    selected = [line for line in lines if _selects(shell, options, patterns, line)]
    output = "" if "q" in options else _output(shell, options, patterns, lines, selected)
    return shell.print(output, status_of(bool(selected)))


def _pattern(source: str, options: Options) -> Pattern:
    """The regular expression that one pattern of grep's comes to under these options."""
    if "F" not in options:
        require_known_classes(source)
    flags = "i" if "i" in options else ""
    is_basic = not has_any(options, "EFP")
    if "F" in options:
        source = _SPECIAL_IN_FIXED_STRING.sub(r"\\\1", source)
    if "P" in options:
        source = re.sub(r"^(.*)\\K", r"(?<=\1)", with_classes_spelt_out(source))  # what precedes \K is not kept
        if source.startswith("(?i)"):
            source, flags = source.removeprefix("(?i)"), "i"
    elif "(?" in source and not is_basic and regex.is_refused(Pattern("extended", source)):
        raise NotFollowed("gives grep a Perl pattern without -P")
    if "x" in options:
        source = rf"^\({source}\)$" if is_basic else f"^({source})$"
    if "P" in options:
        return Pattern("ecmascript", source, flags)
    return Pattern("basic" if is_basic else "extended", source, flags)


def require_known_classes(source: str) -> None:
    """A class such as `[[:whitespace:]]` or `[[:word:]]` is an error to some engines."""
    if "[:" in source and not _CLASS_NAMES.issuperset(re.findall(r"\[:(\w+):\]", source)):
        raise NotFollowed("has a character class that is not followed")


def _has_bare_class(source: str) -> bool:
    """Whether it has `[:space:]` where `[[:space:]]` is meant, which GNU grep refuses."""
    return "[:" in source and any(map(_BARE_CLASS.fullmatch, re.findall(rf"\\.|{POSIX_BRACKET}", source)))


def _as_whole_word(pattern: Pattern) -> Pattern:
    """What `-w` makes of a pattern. Unlike `\\b`, that also fits one that starts with a dash or a dot."""
    return Pattern("ecmascript", rf"(?<!\w)(?:{regex.as_ecmascript(pattern)})(?!\w)", pattern.flags)


def _selects(shell: ShellState, options: Options, patterns: list[Pattern], line: Text) -> bool:
    matches = any(text.matches(shell.run, pattern, line) for pattern in patterns)
    return not matches if "v" in options else matches


def _output(
    shell: ShellState, options: Options, patterns: list[Pattern], lines: list[str], selected: list[str]
) -> Text:
    """What grep prints for known lines. It is symbolic where an option that is not modelled could change it."""
    modelled = _MODELLED_OPTIONS
    if "c" in options:
        output = f"{len(selected)}\n"
    elif "o" in options:
        if "P" not in options and any(may_match_more(source, line) for _, source, _ in patterns for line in selected):
            return shell.run.derive("grep -o", *selected)
        output = join_lines([part for line in selected for part in _matched_parts(patterns, line)])
    elif "n" in options:
        output = join_lines([f"{number}:{line}" for number, line in enumerate(lines, 1) if line in selected])
        modelled += "n"
    else:
        output = join_lines(selected)
    if len(selected) == 1:  # a limit on the number of lines changes nothing
        modelled += "m"
    if not output or has_only(options, modelled):
        return output
    return shell.run.derive("grep", output)


def may_match_more(source: str, subject: str) -> bool:
    """Whether POSIX, which takes the longest alternative as in `js|json`, may match more than we do with the first."""
    if "|" not in source:
        return False
    words = [word.replace("\\", "") for word in re.split(r"[|()]|\?:", source[: limits.MATCHER_CHARACTERS])]
    present = [word for word in dict.fromkeys(words) if word and word in subject]
    return any(later.startswith(earlier) for earlier, later in combinations(present, 2))


def _matched_parts(patterns: list[Pattern], line: str) -> list[str]:
    parts = [match.groups[0] for pattern in patterns for match in regex.find(pattern, line)]
    return [part for part in parts if part]


def _print_symbolic(shell: ShellState, options: Options, sources: list[Text], line: Text, *, found: bool) -> Status:
    """Print grep's output and give its status, where only whether it `found` something has been decided."""
    if "q" in options:
        return status_of(found)
    if not found:
        return shell.print("0\n" if "c" in options else "", 1)
    output = shell.run.derive("grep", line, *sources, kind="number" if "c" in options else "text", filled=True)
    return shell.print(join(output, "\n"))
