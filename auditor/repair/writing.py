"""Carry a plan out on the disk."""

import glob
import os
import shutil
import stat
import tempfile
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO, NamedTuple

from auditor.project.errors import AuditError
from auditor.project.git import GitError, git, tracked_modes
from auditor.project.view import Project
from auditor.repair.planning import RepairPlan

_STAGED = ".hook-audit-new"


class WriteStep(NamedTuple):
    file: str
    text: str | None  # None removes the file


def write(plan: RepairPlan, project: Project) -> None:
    before = {name: old.text for name, (old, _) in plan.files.items()}
    write_in_order(project.root, before, [WriteStep(name, new.text) for name, (_, new) in plan.files.items()])
    try:
        for name in plan.executables:
            _make_executable(project.root, project.resolve(name) or name)
    except OSError as error:
        raise AuditError(f"cannot write {error.filename or 'the repairs'}: {error.strerror}") from None


def write_in_order(root: Path, before: Mapping[str, str | None], steps: Sequence[WriteStep]) -> None:
    """Take the steps one by one, if the files still are as `before` has them.

    Every step gets its room on the disk before the first is taken, so that a full disk changes nothing.
    """
    try:
        for name, text in before.items():
            _check_unchanged(root / name, text)
        for name in dict.fromkeys(step.file for step in steps):
            _remove_leftovers(root / name)
        with ExitStack() as cleanup:
            prepared = [_prepare(root, step, cleanup) for step in steps]
            for finish in prepared:
                finish()
    except OSError as error:
        raise AuditError(f"cannot write {error.filename or 'the changes'}: {error.strerror}") from None


def _check_unchanged(path: Path, text: str | None) -> None:
    found = path.read_bytes().decode(errors="surrogateescape") if path.exists() else None
    if found != text:
        raise AuditError(f"{path} changed while it was being edited; nothing was written")
    if text is not None and not path.stat().st_mode & stat.S_IWUSR:
        raise AuditError(f"{path} is read-only; nothing was written")


def _remove_leftovers(path: Path) -> None:
    """What a run that was killed had staged."""
    for staged in path.parent.glob(f".{glob.escape(path.name)}.*{_STAGED}"):
        staged.unlink()


def _prepare(root: Path, step: WriteStep, cleanup: ExitStack) -> Callable[[], object]:
    """All of a step that needs room. The result does the rest."""
    path = root / step.file
    cleanup.callback(_remove_empty_folders, root, path.parent)
    if step.text is None:
        return partial(_remove, path)
    data = step.text.encode(errors="surrogateescape")
    staged = _stage(path, data, cleanup)
    if not path.exists() or _owner(staged) == _owner(path):
        return partial(staged.replace, path)
    # Only root may give a new file away, so this one is written where it is.
    staged.unlink()
    overwrite = _Overwrite(path, data)
    cleanup.callback(overwrite.trim)
    overwrite.make_room()
    return overwrite.finish


class _Overwrite:
    """A file that is written in place. Blank lines at its end hold the room, so that it is whole at every moment."""

    def __init__(self, path: Path, data: bytes) -> None:
        self._path, self._data = path, data
        self._size = path.stat().st_size  # without those lines

    def make_room(self) -> None:
        with self._path.open("ab") as file:
            _write_through(file, b"\n" * (len(self._data) - self._size))

    def finish(self) -> None:
        with self._path.open("r+b") as file:
            padded = self._data.ljust(self._path.stat().st_size, b"\n")
            self._size = len(padded)
            _write_through(file, padded)
            self._size = len(self._data)

    def trim(self) -> None:
        if self._path.exists() and self._path.stat().st_size > self._size:
            os.truncate(self._path, self._size)


def _write_through(file: BinaryIO, data: bytes) -> None:
    file.write(data)
    file.flush()
    os.fsync(file.fileno())


def _remove(path: Path) -> None:
    """A Python file takes its bytecode along, which would otherwise keep the folder, and show in `git status`."""
    path.unlink(missing_ok=True)
    if path.suffix == ".py":
        shutil.rmtree(path.with_name("__pycache__"), ignore_errors=True)


def _stage(path: Path, data: bytes, cleanup: ExitStack) -> Path:
    """A file keeps its owner and mode. A new one gets those of its folder, less the right to execute."""
    for folder in reversed(path.parents):
        if not folder.exists():
            folder.mkdir()
            _give(folder, folder.parent)
    descriptor, name = tempfile.mkstemp(prefix=f".{path.name}.", suffix=_STAGED, dir=path.parent)
    staged = Path(name)
    cleanup.callback(staged.unlink, missing_ok=True)
    with open(descriptor, "wb") as file:
        _write_through(file, data)
    _give(staged, path if path.exists() else path.parent)
    staged.chmod(stat.S_IMODE(path.stat().st_mode) if path.exists() else path.parent.stat().st_mode & 0o664)
    return staged


def _owner(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_uid, status.st_gid


def _give(path: Path, like: Path) -> None:
    if _owner(path) != _owner(like):
        with suppress(PermissionError):
            os.chown(path, *_owner(like))


def _remove_empty_folders(root: Path, folder: Path) -> None:
    with suppress(OSError):
        while folder != root:
            folder.rmdir()
            folder = folder.parent


def _make_executable(root: Path, name: str) -> None:
    """On disk, and in git's index, where the entry keeps its content: unstaged edits stay unstaged."""
    mode = stat.S_IMODE((root / name).stat().st_mode)
    (root / name).chmod(mode | (mode & 0o444) >> 2)
    if tracked_modes(root).get(name) != "100644":
        return
    try:
        entry = git(root, "--literal-pathspecs", "ls-files", "--stage", "--full-name", "-z", "--", name)
        git(root, "update-index", "-z", "--index-info", stdin=entry.replace(b"100644", b"100755", 1))
    except GitError as error:
        raise AuditError(f"{name} is now executable on disk, but git did not record that: {error}") from None
