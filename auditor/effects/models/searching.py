"""Searches of text. A search of a folder reads only the files of which it could print a line."""

from __future__ import annotations

import posixpath
import re
import warnings

from auditor.effects.disk import relative
from auditor.effects.listing import FileSelection
from auditor.effects.model import Output, Text, joined, listed, unknown
from auditor.effects.operands import own_output, without_braces
from auditor.effects.process import Files, Process
from auditor.matching.gitignore import Line
from auditor.syntax.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping, Sequence
    from typing import Literal

    from auditor.effects.model import FileKind
    from auditor.effects.programs import ProgramArguments

RIPGREP_IGNORE_FILES = (".gitignore", ".ignore", ".rgignore")
_POSIX_CLASSES = {
    "alpha": "a-zA-Z",
    "digit": "0-9",
    "alnum": "a-zA-Z0-9",
    "upper": "A-Z",
    "lower": "a-z",
    "space": r"\s",
    "blank": r" \t",
    "xdigit": "0-9a-fA-F",
}


class Query(Record):
    patterns: Sequence[Text]
    syntax: Literal["basic", "extended", "fixed"] = "extended"
    ignores_case: bool = False
    whole_words: bool = False
    inverted: bool = False

    def could_select(self, text: Text) -> bool:
        """Whether any line of the text may be selected. True where that cannot be told."""
        regex = self._regex()
        if regex is None or text.gap:
            return True
        if self.inverted:
            return not all(regex.search(line) for line in text.splitlines())
        return bool(regex.search(text))

    def _regex(self) -> re.Pattern[str] | None:
        if not self.patterns or any(pattern.gap for pattern in self.patterns):
            return None
        choices = [_as_python(line, self.syntax) for pattern in self.patterns for line in pattern.split("\n")]
        source = "|".join(choices)
        if "[:" in source:
            return None
        if self.whole_words:
            source = rf"(?<!\w)(?:{source})(?!\w)"
        flags = re.MULTILINE | re.IGNORECASE if self.ignores_case else re.MULTILINE
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("error")  # Python warns of what other dialects read differently
                return re.compile(source, flags)
        except (re.error, Warning, OverflowError):
            return None


def _as_python(pattern: str, syntax: str) -> str:
    if syntax == "fixed":
        return re.escape(pattern)
    for name, members in _POSIX_CLASSES.items():
        pattern = pattern.replace(f"[:{name}:]", members)

    def respelled(found: re.Match[str]) -> str:
        token = found[0]
        if token in (r"\<", r"\>"):
            return r"\b"
        if syntax == "basic" and token[-1] in "(){}|+?":  # there the backslash makes these special
            return token[1:] or "\\" + token
        return token

    return re.sub(r"\[\^?\]?[^\]]*\]|\\.|[(){}|+?]", respelled, pattern)


def query_of(arguments: ProgramArguments, patterns: Sequence[Text], syntax: Literal["basic", "extended"]) -> Query:
    """From the options that grep, ripgrep and `git grep` share."""
    query = Query(
        patterns, syntax, whole_words=arguments.has("--word-regexp"), inverted=arguments.has("--invert-match")
    )
    if arguments.has("--file", "--passthru"):
        return Query([])
    if arguments.has("--fixed-strings"):
        query = query._replace(syntax="fixed")
    elif arguments.has("--extended-regexp", "--perl-regexp"):
        query = query._replace(syntax="extended")
    is_smart = arguments.has("--smart-case") or arguments.entry.get("smart_case")
    return query._replace(ignores_case=arguments.has("--ignore-case") or bool(is_smart))


def patterns_and_targets(arguments: ProgramArguments) -> tuple[list[Text], list[Text]]:
    operands = list(arguments.run.operands)
    if arguments.has("--regexp", "--file", "--files"):
        return arguments.values("--regexp"), operands
    return operands[:1], operands[1:]


def prints_lines(arguments: ProgramArguments) -> bool:
    return not arguments.has("--files-with-matches", "--files-without-match", "--count", "--quiet", "--files")


def grep(process: Process) -> Output:
    arguments = process.arguments
    patterns, targets = patterns_and_targets(arguments)
    query = query_of(arguments, patterns, "basic")
    is_recursive = arguments.has("--recursive", "--dereference-recursive") or arguments.fits("--directories=recurse")
    if not targets and not is_recursive:
        return _filtered(process, query)
    skipped = [Line(glob) for glob in arguments.values("--exclude")]
    skipped += [Line(posixpath.basename(glob.rstrip("/")) + "/") for glob in arguments.values("--exclude-dir")]
    selection = FileSelection(
        only=[Line(glob) for glob in arguments.values("--include")],
        skipped=skipped,
        follows_links=arguments.has("--dereference-recursive"),
        depth=None if is_recursive else 0,
    )
    return _searched(process, query, targets or [Text(".")], selection)


def ripgrep(process: Process) -> Output:
    """Also ag and ack."""
    arguments = process.arguments
    patterns, targets = patterns_and_targets(arguments)
    query = query_of(arguments, patterns, "extended")
    if not targets and process.context.stdin.upstream:
        return _filtered(process, query)
    unrestricted = sum(option.name == "--unrestricted" for option in process.run.options)
    depth = arguments.value("--max-depth") or ""
    types = process.shell.programs.tables["file_types"]
    selection = FileSelection(
        only=globs_of_types(types, arguments.values("--type")),
        skipped=globs_of_types(types, arguments.values("--type-not")),
        hidden=arguments.has("--hidden", "--type") or unrestricted > 1 or bool(process.entry.get("sees_all")),
        ignore_files=RIPGREP_IGNORE_FILES,
        overrides=override_lines(arguments.values("--glob")),
        follows_links=arguments.has("--follow"),
        depth=int(depth) if depth.isdecimal() else None,
    )
    if arguments.has("--no-ignore") or unrestricted or process.entry.get("sees_all"):
        selection = selection._replace(ignore_files=())
    return _searched(process, query, targets or [Text(".")], selection)


def globs_of_types(types: Mapping[str, str], names: Sequence[str]) -> list[Line]:
    """None at all if a type is not in the table, since its files could be any."""
    if not all(name in types for name in names):
        return []
    return [Line(glob) for name in names for glob in types[name].split()]


def override_lines(globs: Sequence[Text]) -> list[Line]:
    return [Line(spelling) for glob in globs for spelling in without_braces(glob)]


def _searched(process: Process, query: Query, targets: Sequence[Text], selection: FileSelection) -> Output:
    if prints_lines(process.arguments):
        search(process, query, targets, selection)
        files = [word for word in targets if not process.is_folder(word)]
        return _selected_lines(process, query, process.content(files)) if len(targets) == 1 else own_output(process)
    for word in targets:
        if not word.listed and not process.is_folder(word):
            process.consult(word)
    if process.arguments.has("--files-without-match"):
        query = Query([])
    return Output(lambda: _names(process, query, targets, selection))


def search(files: Files, query: Query, targets: Sequence[Text], selection: FileSelection) -> None:
    for word in targets:
        path = files.path(word)
        if path and not word.listed and not files.disk.is_folder(path):
            files.access("read", word)
        elif path:
            names_what_is_watched = not word.listed and files.shell.watch.watches("read", path + "/")
            for found in _matching_files(files, "read", query, path, selection):
                files.reach("read", found, certain=names_what_is_watched or bool(word.glob))


def _matching_files(files: Files, kind: FileKind, query: Query, top: str, selection: FileSelection) -> Iterator[str]:
    if files.disk.is_folder(top):
        candidates = files.below(kind, top, selection)
    else:
        is_watched = any(files.shell.watch.watches(kind, path) for path in (top, files.disk.real(top)))
        candidates = [top] if is_watched else []
    return (path for path in candidates if query.could_select(files.disk.content(path).text))


def _names(process: Process, query: Query, targets: Sequence[Text], selection: FileSelection) -> Text:
    """The watched files among those that match. Unknown text stands for the others."""
    names = {}
    for word in targets:
        for top in process.paths([word]):
            for kind in ("read", "write"):
                for path in _matching_files(process, kind, query, top, selection):
                    names[path] = listed(posixpath.normpath(posixpath.join(word, relative(path, top))))
    return joined([*names.values(), unknown()], "\n")


def _filtered(process: Process, query: Query) -> Output:
    if not prints_lines(process.arguments):
        return own_output(process)
    return _selected_lines(process, query, process.context.stdin)


def _selected_lines(process: Process, query: Query, fed: Output) -> Output:
    def text() -> Text:
        return joined([line for line in fed.text.pieces("\n") if query.could_select(line)], "\n")

    carried = []
    for run in fed.carried:
        is_whole_environment = run.program == "printenv" and any(name.listed for name in run.operands)
        if not is_whole_environment or query.could_select(Text(f"{run.operands[0]}=")):
            carried.append(run)
    if len(carried) < len(fed.carried) and not query.inverted:  # the pattern may be a variable's own name
        names = [Text(name) for pattern in query.patterns for name in re.findall(r"\w+", pattern.upper())]
        carried.append(fed.carried[0]._replace(operands=tuple(names)))
    return Output(text, carried, fed.upstream)
