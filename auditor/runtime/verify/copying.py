"""Copy a project to a scratch folder, so that nothing done there reaches the original."""

import os
import shutil
from pathlib import Path

from auditor.project import limits
from auditor.project.errors import AuditError

_INSTALLED = frozenset({"node_modules", ".venv", "venv"})


def copy_project(source: Path, target: Path, *, skip: Path, borrow: bool) -> tuple[Path, ...]:
    """Copy all but git's own data and `skip`. Returns the originals that the sandbox must make read-only.

    With `borrow`, installed packages and large files are linked to instead of copied.
    """
    source = source.resolve()
    originals, folders = {source}, [source]
    try:
        while folders:
            for path in folders.pop().iterdir():
                copy = target / path.relative_to(source)
                if path.name == ".git" or path == skip:
                    continue
                if path.is_symlink():
                    real = Path(os.path.realpath(path))
                    if real.is_relative_to(source):
                        copy.symlink_to(os.path.relpath(real, path.parent))
                    else:
                        copy.symlink_to(real)
                        originals.add(real)
                elif borrow and (path.name in _INSTALLED or path.stat().st_size > limits.FILE_BYTES):
                    copy.symlink_to(path)
                elif path.is_dir():
                    copy.mkdir()
                    folders.append(path)
                elif path.is_file():
                    shutil.copy(path, copy)
    except OSError as error:
        raise AuditError(f"cannot copy {error.filename} to the scratch folder: {error.strerror}") from None
    return tuple(sorted(originals))
