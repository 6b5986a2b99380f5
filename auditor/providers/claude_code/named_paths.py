"""The paths that Claude Code itself finds in a command, and checks against its Read and Edit rules.

It knows only redirections and a few common programs, and takes their operands as they are written.
"""

import posixpath
import re
from collections.abc import Iterator, Sequence

from auditor.providers.shared.command_lines import COMPUTED, CommandLine, SimpleCommand, unwrapped
from auditor.providers.shared.file_access import FileAccess, Kind, resolved

_READERS = (
    *("cat", "head", "tail", "sort", "uniq", "wc", "cut", "paste", "column", "file", "stat", "diff", "strings"),
    *("hexdump", "od", "base64", "nl", "tac", "md5sum", "sha1sum", "sha256sum"),
)
_WITH_PROGRAM = ("grep", "rg", "sed", "awk", "jq")  # the first operand is no file
_WRITERS = ("tee", "rm", "rmdir", "mkdir", "touch")
_VALUE_OPTIONS = {
    "head": ("-n", "-c"),
    "tail": ("-n", "-c"),
    "cut": ("-d", "-f", "-c", "-b"),
    "sort": ("-k", "-t"),
    "grep": ("-A", "-B", "-C", "-m"),
    "rg": ("-A", "-B", "-C", "-m", "-g", "-t"),
    "awk": ("-F", "-v"),
}


def checked_paths(line: CommandLine, root: str) -> Iterator[FileAccess]:
    for command in line.commands:
        if command.substituted:
            continue
        for kind, name in _named(command):
            if COMPUTED not in name + command.folder:
                yield FileAccess(kind, resolved(root, command.folder, name))


def _named(command: SimpleCommand) -> Iterator[tuple[Kind, str]]:
    layers = list(unwrapped(command.literal))
    if layers and all(words[0] != "xargs" for words in layers[:-1]):
        yield from _operands(layers[-1])
    yield from _each("read", command.reads)
    yield from _each("write", command.writes)


def _operands(words: Sequence[str]) -> list[tuple[Kind, str]]:
    program = posixpath.basename(words[0])
    options, names = _options_and_names(words[1:], _VALUE_OPTIONS.get(program, ()))
    if program in _WITH_PROGRAM:
        in_place = program == "sed" and any(re.match(r"-[a-zA-Z]*i|--in-place", option) for option in options)
        return _each("write" if in_place else "read", names[1:])
    if program in ("cp", "mv") and names:
        *sources, target = names
        arrivals = [posixpath.join(target, posixpath.basename(source)) for source in sources]
        return _each("read" if program == "cp" else "write", sources) + _each("write", [target, *arrivals])
    if program in _WRITERS:
        return _each("write", names)
    return _each("read", names) if program in _READERS else []


def _options_and_names(words: Sequence[str], with_value: Sequence[str]) -> tuple[list[str], list[str]]:
    options: list[str] = []
    names: list[str] = []
    rest = iter(words)
    for word in rest:
        if word == "--":
            names += rest
        elif word in with_value:
            next(rest, None)
        elif word.startswith("-"):
            options.append(word)
        else:
            names.append(word)
    return options, names


def _each(kind: Kind, names: Sequence[str]) -> list[tuple[Kind, str]]:
    return [(kind, name) for name in names]
