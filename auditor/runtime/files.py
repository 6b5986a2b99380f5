"""A project's files as a tree in memory, which can be changed and then laid out in a scratch folder."""

import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeAlias

from auditor.project import limits
from auditor.project.errors import AuditError, LimitError
from auditor.project.revision import Blob

_INSTALLED = frozenset({"node_modules", "site-packages"})
_ENVIRONMENT_MARKERS = frozenset({"pyvenv.cfg", "conda-meta"})
_ENTRY_BYTES = 16_384  # what one more file or folder counts for, beside its content


class OnDisk(NamedTuple):
    path: str
    size: int


class Link(NamedTuple):
    target: str


class Shared(NamedTuple):
    """A file or folder that is not copied: the original is mounted read-only, or linked to."""

    path: str


class Folder(dict[str, "Entry"]):
    def __init__(self, original: str = "") -> None:
        self.original = original  # the folder on disk, for as long as this one holds the same


Entry: TypeAlias = Folder | OnDisk | Link | Shared | Blob


def scan(path: str, depth: int = 0) -> Folder:
    """What is on disk, without sockets, pipes and devices. Installed packages and git's data are not entered."""
    if depth > limits.NESTING:
        raise LimitError(f"{path}: folders are nested more than {limits.NESTING} deep")
    folder = Folder(path)
    with suppress(OSError), os.scandir(path) as entries:
        for entry in entries:
            if entry.is_symlink():
                folder[entry.name] = Link(os.readlink(entry))
            elif entry.name == ".git" or (entry.is_dir() and _holds_packages(entry)):
                folder[entry.name] = Shared(entry.path)
            elif entry.is_dir():
                folder[entry.name] = scan(entry.path, depth + 1)
            elif entry.is_file():
                folder[entry.name] = OnDisk(entry.path, entry.stat().st_size)
            else:
                folder.original = ""  # a read-only mount would still let a hook connect to a socket
    # Nor may git's settings, which can hold credentials, be shared along with a folder.
    if ".git" in folder or any(isinstance(child, Folder) and not child.original for child in folder.values()):
        folder.original = ""
    return folder


def _holds_packages(entry: os.DirEntry[str]) -> bool:
    return entry.name in _INSTALLED or any(os.path.exists(f"{entry.path}/{name}") for name in _ENVIRONMENT_MARKERS)


def walk(folder: Folder, prefix: str = "") -> Iterator[tuple[str, Entry]]:
    """Everything but the folders, by relative path."""
    for name, entry in folder.items():
        if isinstance(entry, Folder):
            yield from walk(entry, f"{prefix}{name}/")
        else:
            yield prefix + name, entry


def find(folder: Folder, path: str) -> Entry | None:
    entry: Entry | None = folder
    for name in _names(path):
        entry = entry.get(name) if isinstance(entry, Folder) else None
    return entry


def is_free(folder: Folder, path: str) -> bool:
    """Whether something can be put at `path` without replacing anything."""
    for name in _names(path):
        if not isinstance(entry := folder.get(name), Folder):
            return entry is None
        folder = entry
    return False


def put(folder: Folder, path: str, entry: Entry | None) -> None:
    """Set what is at `path`, or remove it. A link or file on the way becomes a folder, so nothing leads outside."""
    *parents, name = _names(path)
    for parent in parents:
        folder.original = ""
        child = folder.get(parent)
        if isinstance(child, Shared) and os.path.isdir(child.path):
            child = folder[parent] = scan(child.path)
        if not isinstance(child, Folder):
            if entry is None:
                return
            child = folder[parent] = Folder()
        folder = child
    folder.original = ""
    if entry is None:
        folder.pop(name, None)
    else:
        folder[name] = entry


def _names(path: str) -> list[str]:
    return os.path.normpath(f"/{path}").lstrip("/").split("/")


def changed(folder: Folder, changes: Mapping[str, Blob | None]) -> Folder:
    for path, blob in sorted(changes.items(), key=lambda change: change[1] is not None):
        put(folder, path, Link(os.fsdecode(blob.content)) if blob and blob.link else blob)
    return folder


def without_git(folder: Folder) -> Folder:
    repositories = [path for path, _ in walk(folder) if os.path.basename(path) == ".git"]
    return changed(folder, dict.fromkeys(repositories))


def share_large_parts(folder: Folder, budget: int = limits.SANDBOX_COPY_BYTES) -> int:
    """Keep the smallest entries as copies while `budget` lasts, and share the others. Returns what is left of it."""
    for cost, name in sorted((_cost(entry), name) for name, entry in folder.items()):
        entry = folder[name]
        if cost <= budget:
            budget -= cost
        elif isinstance(entry, Folder) and entry.original:
            folder[name] = Shared(entry.original)
        elif isinstance(entry, Folder):
            budget = share_large_parts(entry, budget)
        elif isinstance(entry, OnDisk) and entry.size > limits.FILE_BYTES:
            folder[name] = Shared(entry.path)
    return budget


def _cost(entry: Entry) -> int:
    if isinstance(entry, Folder):
        return _ENTRY_BYTES + sum(map(_cost, entry.values()))
    return _ENTRY_BYTES + (entry.size if isinstance(entry, OnDisk) else 0)


def lay_out(folder: Folder, target: Path) -> dict[Path, str]:
    """Write the tree at `target`. Returns the places left for what is shared, each with its original."""
    shared: dict[Path, str] = {}
    for name, entry in folder.items():
        path = target / name
        try:
            if isinstance(entry, Folder):
                path.mkdir()
                shared |= lay_out(entry, path)
            elif isinstance(entry, Shared):
                shared[path] = entry.path
            elif isinstance(entry, Link):
                path.symlink_to(entry.target)
            elif isinstance(entry, Blob):
                path.write_bytes(entry.content)
                path.chmod(0o755 if entry.executable else 0o644)
            else:
                with suppress(PermissionError, FileNotFoundError):  # a hook could not read it either
                    shutil.copy2(entry.path, path)
        except (OSError, ValueError) as error:
            raise AuditError(f"cannot lay out {name} in a scratch folder: {error}") from None
    return shared


def lay_out_linked(folder: Folder, target: Path) -> None:
    """Write the tree at `target` where there is no sandbox, with links to what is too large to copy."""
    share_large_parts(folder)
    for place, original in lay_out(folder, target).items():
        place.symlink_to(original)
