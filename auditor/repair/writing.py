"""Carry a plan out on the disk."""

import os
import stat
import tempfile
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from auditor.project.errors import AuditError
from auditor.project.git import GitError, git, tracked_modes
from auditor.project.view import Project
from auditor.repair.planning import Plan


def write(plan: Plan, project: Project) -> None:
    write_files(project.root, {name: (old.text, new.text) for name, (old, new) in plan.files.items()})
    try:
        for name in plan.executables:
            _make_executable(project.root, project.resolve(name) or name)
    except OSError as error:
        raise AuditError(f"cannot write {error.filename or 'the repairs'}: {error.strerror}") from None


def write_files(root: Path, files: Mapping[str, tuple[str | None, str | None]]) -> None:
    """Each file's text before and after, None for no file. All are complete before the first replaces its original."""
    try:
        with ExitStack() as cleanup:
            staged = {}
            for name, (old, new) in files.items():
                path = root / name
                if (path.read_bytes().decode(errors="surrogateescape") if path.exists() else None) != old:
                    raise AuditError(f"{path} changed while it was being edited; nothing was written")
                if old is not None and not path.stat().st_mode & stat.S_IWUSR:
                    raise AuditError(f"{path} is read-only; nothing was written")
                cleanup.callback(_remove_empty_folders, root, path.parent)
                staged[path] = None if new is None else _stage(path, new.encode(errors="surrogateescape"), cleanup)
            for path, replacement in staged.items():
                if replacement is None:
                    path.unlink()
                elif path.exists() and _owner(replacement) != _owner(path):
                    path.write_bytes(replacement.read_bytes())  # only root may give a new file away
                else:
                    replacement.replace(path)
    except OSError as error:
        raise AuditError(f"cannot write {error.filename or 'the changes'}: {error.strerror}") from None


def _stage(path: Path, data: bytes, cleanup: ExitStack) -> Path:
    """A file keeps its owner and mode. A new one gets those of its folder, less the right to execute."""
    for folder in reversed(path.parents):
        if not folder.exists():
            folder.mkdir()
            _give(folder, folder.parent)
    descriptor, name = tempfile.mkstemp(prefix=f".{path.name}.", dir=path.parent)
    staged = Path(name)
    cleanup.callback(staged.unlink, missing_ok=True)
    with open(descriptor, "wb") as file:
        file.write(data)
        file.flush()
        os.fsync(descriptor)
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
