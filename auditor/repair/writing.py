"""Carry a plan out on the disk."""

import os
import stat
import tempfile
from contextlib import ExitStack
from pathlib import Path

from auditor.project.errors import AuditError
from auditor.project.git import GitError, git, tracked_modes
from auditor.project.view import Project
from auditor.repair.planning import Plan


def write(plan: Plan, project: Project) -> None:
    """Every new file is complete before the first one replaces its original."""
    try:
        with ExitStack() as cleanup:
            staged = {}
            for name, (old, new) in plan.files.items():
                path = project.root / name
                if path.read_bytes() != old.encode():
                    raise AuditError(f"{path} changed while it was being repaired; nothing was written")
                if not path.stat().st_mode & stat.S_IWUSR:
                    raise AuditError(f"{path} is read-only; nothing was written")
                staged[path] = _stage(path, new.encode(), cleanup)
            for path, replacement in staged.items():
                replacement.replace(path)
        for name in plan.executables:
            _make_executable(project.root, project.resolve(name) or name)
    except OSError as error:
        raise AuditError(f"cannot write {error.filename or 'the repairs'}: {error.strerror}") from None


def _stage(path: Path, data: bytes, cleanup: ExitStack) -> Path:
    descriptor, name = tempfile.mkstemp(prefix=f".{path.name}.", dir=path.parent)
    staged = Path(name)
    cleanup.callback(staged.unlink, missing_ok=True)
    with open(descriptor, "wb") as file:
        file.write(data)
        file.flush()
        os.fsync(descriptor)
    staged.chmod(stat.S_IMODE(path.stat().st_mode))
    return staged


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
