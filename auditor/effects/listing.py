"""The files that a program reaches when it is given a folder."""

from __future__ import annotations

import posixpath

from auditor.effects.disk import VENDORED, Disk, is_within, relative
from auditor.effects.repository import repository_of
from auditor.matching.gitignore import Line, last_match, lines_of
from auditor.syntax.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from auditor.effects.model import FileKind


class Watch:
    """Which files are worth finding in a folder. The rules narrow this, so that a listing skips most of the disk."""

    def watches(self, kind: FileKind, path: str) -> bool:
        return True

    def reaches_into(self, kind: FileKind, folder: str) -> bool:
        return True

    def mentions(self, name: str) -> bool:
        """Whether a folder of this name is spelt out in what is watched."""
        return False


class FileSelection(Record):
    """A program's own filters."""

    only: Sequence[Line] = ()  # if there are any, a file must match one
    skipped: Sequence[Line] = ()
    hidden: bool = True
    ignore_files: Sequence[str] = ()  # the names of those that it obeys
    overrides: Sequence[Line] = ()  # as ripgrep's globs: the last that matches decides, before all the above
    follows_links: bool = False
    depth: int | None = None


class Ignored:
    """What the ignore files in and above a path's folder say of it."""

    def __init__(self, disk: Disk, names: Sequence[str], start: str) -> None:
        self._disk = disk
        self._names = names
        self._repository = repository_of(disk, start) if names else None
        self._top = self._repository.top if self._repository else disk.root_of(start) or start
        self._lines: dict[str, list[Line]] = {}

    def itself(self, path: str, is_folder: bool) -> bool:
        folder = path
        while self._names and folder != self._top and is_within(folder, self._top):
            folder = posixpath.dirname(folder)
            if line := last_match(self._lines_in(folder), relative(path, folder), is_folder):
                return not line.negated
        return False

    def with_its_folders(self, path: str) -> bool:
        is_folder = False
        while path != self._top and is_within(path, self._top):
            if self.itself(path, is_folder):
                return True
            path = posixpath.dirname(path)
            is_folder = True
        return False

    def _lines_in(self, folder: str) -> list[Line]:
        if folder not in self._lines:
            texts = [self._disk.stored_text(file) for file in self._files_in(folder)]
            self._lines[folder] = [line for text in texts if not text.gap for line in lines_of(text)]
        return self._lines[folder]

    def _files_in(self, folder: str) -> list[str]:
        files = [f"{folder}/{name}" for name in self._names if self._repository or name != ".gitignore"]
        if self._repository and folder == self._top and ".gitignore" in self._names:
            files.insert(0, f"{self._repository.git_folder}/info/exclude")
        return files


class Listing:
    """One folder, as one program goes through it."""

    def __init__(self, disk: Disk, watch: Watch, top: str, selection: FileSelection) -> None:
        self._disk = disk
        self._watch = watch
        self._top = top
        self._selection = selection
        self._ignored = Ignored(disk, selection.ignore_files, top)

    def watched(self, kind: FileKind) -> Iterator[str]:
        real_top = self._disk.real(self._top)
        pending = [(self._top, real_top)]
        seen = {real_top}
        while pending:
            folder, real_folder = pending.pop()
            if not (self._watch.reaches_into(kind, folder) or self._watch.reaches_into(kind, real_folder)):
                continue
            for name, is_folder, is_link in self._disk.entries(folder):
                path = posixpath.join(folder, name)
                real = path if folder == real_folder else posixpath.join(real_folder, name)
                if is_link and self._selection.follows_links:
                    real = self._disk.real(path)
                elif is_link:
                    is_folder = False
                if not is_folder:
                    if self._is_watched(kind, path, real) and self._selects(path, is_folder=False):
                        yield path
                elif real not in seen and is_entered(name, self._watch) and self._selects(path, is_folder=True):
                    seen.add(real)
                    pending.append((path, real))

    def _is_watched(self, kind: FileKind, path: str, real: str) -> bool:
        return self._watch.watches(kind, path) or (real != path and self._watch.watches(kind, real))

    def _selects(self, path: str, is_folder: bool) -> bool:
        selection = self._selection
        below = relative(path, self._top)
        if selection.depth is not None and below.count("/") >= selection.depth:
            return False
        if override := last_match(selection.overrides, below, is_folder):
            return not override.negated
        if not is_folder and any(not line.negated for line in selection.overrides):
            return False
        if not selection.hidden and posixpath.basename(path).startswith("."):
            return False
        if any(line.matches(below, is_folder) for line in selection.skipped):
            return False
        if not is_folder and selection.only and not any(line.matches(below, False) for line in selection.only):
            return False
        return not self._ignored.itself(path, is_folder)


def is_entered(name: str, watch: Watch) -> bool:
    return name not in VENDORED or watch.mentions(name)
