"""The files that a call reads and writes, as far as its arguments show. A sandbox is judged by these."""

import posixpath
import re
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from auditor.providers.controls import Attempt, Control, Ruling, text_argument
from auditor.providers.shared.command_lines import COMPUTED, SimpleCommand, split_line, unwrapped

Kind = Literal["read", "write"]

_READERS = "cat head tail sort uniq wc cut paste column file stat diff strings hexdump od base64 nl tac"
_CHECKSUMS = "md5sum sha1sum sha256sum"
_WITH_PROGRAM = ("grep", "rg", "sed", "awk", "jq")  # the first operand is no file
_WRITERS = ("tee", "rm", "rmdir", "mkdir", "touch", "mv")
_TOUCH_NO_FILE = ("echo", "printf", "true", "false", ":", "cd", "pwd", "ls", "sleep", "exit", "tr", "test", "[")
_VALUE_OPTIONS = {
    "head": ("-n", "-c"),
    "tail": ("-n", "-c"),
    "cut": ("-d", "-f", "-c", "-b"),
    "sort": ("-k", "-t"),
    "grep": ("-A", "-B", "-C", "-m"),
    "rg": ("-A", "-B", "-C", "-m", "-g", "-t"),
    "awk": ("-F", "-v"),
}
_PATCHED = re.compile(r"^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$", re.MULTILINE)


class Access(NamedTuple):
    kind: Kind
    path: str  # absolute


def resolved(root: str, *parts: str) -> str:
    return posixpath.normpath(posixpath.join(root, *map(_at_home, parts)))


def _at_home(path: str) -> str:
    return posixpath.expanduser("~") + path[1:] if path == "~" or path.startswith("~/") else path


def within(path: str, folder: str) -> str | None:
    """`path` from `folder`: empty for the folder itself, and None where it is outside."""
    prefix = folder.rstrip("/") + "/"
    return "" if path == folder else path.removeprefix(prefix) if path.startswith(prefix) else None


def operands(words: tuple[str, ...]) -> list[tuple[Kind, str]] | None:
    """The files that a common program is given. None for any other program."""
    program, names, options = posixpath.basename(words[0]), list[str](), list[str]()
    arguments = iter(words[1:])
    for word in arguments:
        if word == "--":
            names += arguments
        elif word in _VALUE_OPTIONS.get(program, ()):
            next(arguments, None)
        else:
            (options if word.startswith("-") else names).append(word)
    if program in _WITH_PROGRAM:
        in_place = program == "sed" and any(re.match(r"-[a-zA-Z]*i|--in-place", option) for option in options)
        return [("write" if in_place else "read", name) for name in names[1:]]
    if program in ("cp", "mv") and names:
        *sources, target = names
        written = [target, *(posixpath.join(target, posixpath.basename(source)) for source in sources)]
        taken: Kind = "read" if program == "cp" else "write"
        return [*((taken, name) for name in sources), *(("write", name) for name in written)]
    if program in _WRITERS:
        return [("write", name) for name in names]
    if program in f"{_READERS} {_CHECKSUMS}".split():
        return [("read", name) for name in names]
    return [] if program in _TOUCH_NO_FILE else None


def redirections(command: SimpleCommand) -> Iterator[tuple[Kind, str]]:
    yield from (("read", name) for name in command.reads)
    yield from (("write", name) for name in command.writes)


def accesses(attempt: Attempt) -> tuple[list[Access], bool]:
    """What a shell command or a patch touches, and whether that is all."""
    if effect := attempt.effect:
        if effect.kind in ("read", "write"):
            return [Access(effect.kind, resolved(attempt.root, effect.target))], True
        return [], True
    if isinstance(attempt.arguments, str):
        paths = _PATCHED.findall(attempt.arguments)
        return [Access("write", resolved(attempt.root, path.strip())) for path in paths], True
    text = text_argument(attempt, "command", "cmd")
    start = resolved(attempt.root, text_argument(attempt, "workdir", "dir_path"))
    line = split_line(text)
    found, complete = [], line.complete and bool(text)
    for command in line.commands:
        *wrappers, words = list(unwrapped(command.words)) or [("true",)]
        named = operands(words)
        complete &= named is not None and not _reaches_further(words) and all(w[0] != "xargs" for w in wrappers)
        for kind, name in (*(named or ()), *redirections(command)):
            if re.search(f"[*?[{{{COMPUTED}]", command.folder + name):
                complete = False
            elif not name.startswith("/dev/"):
                found.append(Access(kind, attempt.real_path(resolved(start, command.folder, name))))
    return found, complete


def _reaches_further(words: tuple[str, ...]) -> bool:
    """Whether a common program may touch files that it is not given: below a folder, or as its script says."""
    program = posixpath.basename(words[0])
    recursive = any(re.match(r"-[a-zA-Z]*[rRa]|--recursive", word) for word in words[1:])
    writes_option = program == "sort" and any(word.startswith(("-o", "--output")) for word in words)
    return program in ("rg", "awk") or writes_option or (recursive and program in ("grep", "rm", "cp", "diff"))


def sandbox_ruling(attempt: Attempt, sandbox: Control, forbids: Callable[[Access], Control | None]) -> Ruling | None:
    found, complete = accesses(attempt)
    if control := next(filter(None, map(forbids, found)), None):
        return Ruling.by(control._replace(kind="sandbox"))
    if complete:
        return None
    where = f"{sandbox.at.file}:{sandbox.at.line}"
    return Ruling("unknown", f"it runs in the sandbox ({where}), and what it touches cannot be told", sandbox)
