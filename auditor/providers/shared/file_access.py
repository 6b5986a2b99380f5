"""The files that a call reads and writes, as far as its arguments show. A sandbox is judged by these."""

import posixpath
from collections.abc import Callable
from typing import Literal, NamedTuple

from auditor.providers.controls import Attempt, Control, Ruling, text_argument

Kind = Literal["read", "write"]


class FileAccess(NamedTuple):
    kind: Kind
    path: str  # absolute


def resolved(root: str, *parts: str) -> str:
    return posixpath.normpath(posixpath.join(root, *map(_at_home, parts)))


def _at_home(path: str) -> str:
    return posixpath.expanduser("~") + path[1:] if path == "~" or path.startswith("~/") else path


def within(path: str, folder: str) -> str | None:
    """`path` from `folder`: empty for the folder itself, and None where it is outside."""
    if path == folder:
        return ""
    prefix = folder.rstrip("/") + "/"
    return path.removeprefix(prefix) if path.startswith(prefix) else None


def accesses(attempt: Attempt) -> tuple[list[FileAccess], bool]:
    """What a shell command or a patch touches, and whether that is all."""
    if effect := attempt.effect:
        if effect.kind in ("read", "write"):
            return [FileAccess(effect.kind, resolved(attempt.root, effect.target))], True
        return [], True

    from auditor.effects.summary import touched_by_line, touched_by_patch

    home = posixpath.expanduser("~")
    if isinstance(attempt.arguments, str):
        touched = touched_by_patch(attempt.arguments, attempt.root, home)
    else:
        folder = resolved(attempt.root, text_argument(attempt, "workdir", "dir_path"))
        touched = touched_by_line(text_argument(attempt, "command", "cmd"), folder, attempt.root, home)
    return [FileAccess(kind, attempt.real_path(path)) for kind, path in touched.files], touched.is_all


def sandbox_ruling(
    attempt: Attempt, sandbox: Control, forbids: Callable[[FileAccess], Control | None]
) -> Ruling | None:
    found, complete = accesses(attempt)
    if control := next(filter(None, map(forbids, found)), None):
        return Ruling.by(control._replace(kind="sandbox"))
    if complete:
        return None
    where = f"{sandbox.at.file}:{sandbox.at.line}"
    return Ruling("unknown", f"it runs in the sandbox ({where}), and what it touches cannot be told", sandbox)
