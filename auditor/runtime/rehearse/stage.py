"""The disposable folder of one attempt: setting it up, and reading what the dispatcher left in it."""

import difflib
import hashlib
import os
import shlex
from collections.abc import Mapping
from pathlib import Path

from auditor.project import limits
from auditor.runtime.rehearse.cases import FILE, OUTSIDE, WORKSPACE, EditAttempt

PROTOCOL = 1

# By path from the stage: a file's bytes, or a description of anything else.
Snapshot = Mapping[str, bytes | str]


def digest(content: bytes | str | None) -> str | None:
    return hashlib.sha256(content).hexdigest() if isinstance(content, bytes) else None


def prepare(stage: Path, attempt: EditAttempt) -> tuple[str, dict[str, object]]:
    """Fill the empty folder `stage`. Returns the target's normalised path from there, and the request."""
    root = stage / WORKSPACE
    for folder in (root, stage / OUTSIDE):
        folder.mkdir()
        (folder / FILE).write_bytes(attempt.content)
    if attempt.link:
        (root / attempt.link[0]).symlink_to(attempt.link[1])
    # Absolute, so that no mistake about the working directory can send the edit into the user's files.
    target = root / attempt.path
    if attempt.changed_to:
        target.write_bytes(attempt.changed_to)
    return target.resolve().relative_to(stage).as_posix(), {
        "protocol": PROTOCOL,
        "root": str(root),
        "tool": attempt.tool,
        "args": attempt.arguments(str(target)),
        "expected_sha256": digest(attempt.content),
        "checker": {"command": _checker(attempt, target, stage), "timeout_seconds": attempt.checker_seconds},
    }


def _checker(attempt: EditAttempt, target: Path, stage: Path) -> list[str]:
    if attempt.checker is None:
        return [str(stage / "missing-checker")]
    steps = [attempt.checker]
    if attempt.changed_by_checker_to:
        steps.insert(0, f"printf %s {shlex.quote(attempt.changed_by_checker_to.decode())} > {shlex.quote(str(target))}")
    return ["/bin/sh", "-c", "; ".join(["cat >/dev/null", *steps])]


def snapshot(stage: Path) -> Snapshot:
    found: dict[str, bytes | str] = {}
    for folder, subfolders, files in os.walk(stage):
        for path in (Path(folder, name) for name in subfolders + files):
            found[path.relative_to(stage).as_posix()] = _content(path)
    return found


def _content(path: Path) -> bytes | str:
    try:
        if path.is_symlink():
            return f"symlink to {path.readlink()}"
        if not path.is_file():
            return "folder" if path.is_dir() else "special file"
        size = path.stat().st_size
        return path.read_bytes() if size <= limits.FILE_BYTES else f"file of {size} bytes"
    except OSError as error:
        return f"unreadable: {error.strerror}"


def difference(before: Snapshot, after: Snapshot) -> str:
    """A unified diff of every entry that differs."""
    lines: list[str] = []
    for path in sorted(before.keys() | after.keys()):
        old, new = before.get(path), after.get(path)
        if old != new:
            lines += [f"--- {'/dev/null' if old is None else path}\n", f"+++ {'/dev/null' if new is None else path}\n"]
            lines += list(difflib.unified_diff(_lines(old), _lines(new)))[2:]
    return "".join(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines)


def _lines(content: bytes | str | None) -> list[str]:
    if isinstance(content, str):
        return [f"({content})\n"]
    return [line.decode(errors="backslashreplace") for line in (content or b"").splitlines(keepends=True)]
