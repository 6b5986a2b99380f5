"""A read-only view of one project, which never leaves it. Paths are relative to the project, with forward slashes."""

import copy
import os
import posixpath
import stat
import sys
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, Self, TypeVar

from auditor.project import git, limits
from auditor.project.errors import AuditError, LimitError
from auditor.project.source import Source

Kind = Literal["file", "folder", "link", "special", "missing", "outside"]
T = TypeVar("T")

# Other people's code and caches: nothing in them configures this project.
SKIPPED_FOLDERS = frozenset(
    {".git", ".hg", "node_modules", ".venv", "venv", "site-packages", "__pycache__", ".tox", ".mypy_cache"}
)
IGNORES_CASE = sys.platform in ("darwin", "win32")


class Unreadable(Exception):
    """Something is at this path, but reading it is impossible or unsafe. The message completes "it ..."."""


class Project(ABC):
    """Subclasses supply four primitives on paths that hold no links; links and limits are handled here."""

    def __init__(self, root: Path, *, user: bool = False) -> None:
        self.root = root
        self.user = user
        self._overlay: Mapping[str, Source] = {}
        self._machine: Mapping[str, Project] = {}
        self._executables: frozenset[str] = frozenset()
        self._memo: dict[object, Any] = {}
        self._kinds: dict[str, Kind] = {}  # what is really there, whatever is laid over it
        self._resolved: dict[str, str | None] = {}
        self._listed: set[str] = set()
        self._closed: dict[str, str] = {}  # folders that could not be listed, and why

    @abstractmethod
    def _kind(self, path: str) -> Kind: ...

    @abstractmethod
    def _content(self, path: str, limit: int) -> bytes:
        """Up to `limit` bytes of a file, or the target of a link."""

    @abstractmethod
    def _entries(self, folder: str) -> Mapping[str, Kind]: ...

    @abstractmethod
    def _executable(self, path: str) -> bool: ...

    def has_local_line_endings(self, path: str) -> bool:
        """Whether the file's CRLF endings come from this clone's git settings, so that other clones get LF."""
        return False

    def with_files(self, files: Mapping[str, Source]) -> Self:
        """This project with `files` laid over it. A source's own path is the one that reports show."""
        view = copy.copy(self)
        view._overlay = {**self._overlay, **files}
        view._memo = {}
        view._kinds = {}
        view._resolved = {}
        view._listed = set()
        return view

    def with_machine(self, start: Literal["~/", "/"], folder: "Project") -> Self:
        """This project on a machine whose home folder, or whose root, is `folder`."""
        view = self.with_files({})
        view._machine = {**self._machine, start: folder}
        return view

    def machine_alone(self) -> "Project":
        """An empty project on the same machine."""
        empty = Checkout(Path(os.devnull), user=self.user)
        empty._machine = self._machine
        return empty

    @property
    def staged(self) -> Path | None:
        """The folder that stands in for the machine's root, if one does."""
        return self._machine["/"].root if "/" in self._machine else None

    def _standing_in(self, path: str) -> "tuple[Project, str] | None":
        """The folder that stands in for this path of the machine, and the path in it."""
        for start, folder in self._machine.items():
            if path.startswith(start):
                return folder, path.removeprefix(start)
        return None

    def machine_folder(self, path: str) -> "tuple[Project, str] | None":
        """A view that holds this absolute path of the machine, and the path in it. None where it is not to be read."""
        if standing_in := self._standing_in(path):
            return standing_in
        return (Checkout(Path(path).parent), Path(path).name) if self.user else None

    def with_executable(self, path: str) -> Self:
        """This project as it would be with the executable bit on `path`."""
        view = self.with_files({})
        view._executables = self._executables | {self.resolve(path) or path}
        return view

    @property
    def overlay(self) -> Mapping[str, Source]:
        return self._overlay

    @cached_property
    def absolute_root(self) -> str:
        return str(self.root.absolute())

    @cached_property
    def git_folder(self) -> str | None:
        """The `.git` of the repository that holds the project."""
        return git.dot_git(self.root)

    def check_time(self) -> None:
        """Plugins, versions and matchers multiply, so a project within every other limit can still take too long."""
        if time.thread_time() - self.once("clock", time.thread_time) > limits.PROJECT_SECONDS:
            raise LimitError(f"{self.root}: its hooks take over {limits.PROJECT_SECONDS} s to audit")

    def once(self, key: object, compute: Callable[[], T]) -> T:
        """Compute something about this project at most once, however many agents and versions ask."""
        if key not in self._memo:
            self._memo[key] = compute()
        result: T = self._memo[key]
        return result

    def resolve(self, path: str) -> str | None:
        """`path` with links followed, or None where it leads out of the project or round in a loop."""
        if path not in self._resolved:
            self._resolved[path] = self._follow_links(path)
        return self._resolved[path]

    def _follow_links(self, path: str) -> str | None:
        done: list[str] = []  # the start of the path, which holds no links
        pending = deque(path.split("/"))
        hops = 0
        while pending:
            part = pending.popleft()
            if part in ("", "."):
                continue
            if part == "..":
                if not done:
                    return None
                done.pop()
                continue
            here = "/".join([*done, part])
            if self._seen(here) != "link":
                done.append(part)
                continue
            hops += 1
            if hops > limits.SYMLINK_HOPS:
                return None
            target = os.fsdecode(self._content(here, 4096))
            if os.path.isabs(target):
                target = os.path.relpath(target, self.root.resolve())
                done = []
            pending.extendleft(reversed(target.replace(os.sep, "/").split("/")))
        return None if path.startswith("/") else "/".join(done)

    def _seen(self, path: str) -> Kind:
        """What is at this very path, counting the files that are laid over the project. A link is not followed."""
        if path in self._overlay:
            return "file"
        if path not in self._kinds:
            self._kinds[path] = self._kind(path) if path else "folder"
        kind = self._kinds[path]
        holds_laid_file = self._overlay and any(name.startswith(f"{path}/") for name in self._overlay)
        return "folder" if holds_laid_file and kind != "link" else kind

    def kind(self, path: str) -> Kind:
        real = self.resolve(path)
        return "outside" if real is None else self._seen(real)

    def exists(self, path: str) -> bool:
        return self.kind(path) != "missing"

    def executable(self, path: str) -> bool:
        real = self.resolve(path)
        return real is not None and self._seen(real) == "file" and (real in self._executables or self._executable(real))

    def read_bytes(self, path: str, limit: int = limits.FILE_BYTES) -> bytes | None:
        """None where nothing is there. Raises Unreadable, or LimitError for a file over `limit`."""
        real = self.resolve(path)
        if real is None:
            raise Unreadable("is a link that leaves the project or loops")
        if real in self._overlay:
            return self._overlay[real].encode()
        if (kind := self._seen(real)) == "missing":
            return None
        if kind != "file":
            raise Unreadable("is not a regular file")
        try:
            data = self._content(real, limit + 1)
        except OSError as error:
            raise Unreadable(f"cannot be read ({error.strerror})") from None
        if len(data) > limit:
            raise LimitError(f"{path}: larger than the limit of {limit:,} bytes")
        return data

    def read(self, path: str) -> Source | None:
        """A project file as text; or, for `~/...` and absolute paths, a file of the machine if `--user` is on."""
        if path.startswith(("~/", "/")):
            return self._read_machine(path)
        if laid := self._overlay.get(self.resolve(path) or path):
            return laid
        data = self.once(("bytes", path), lambda: self.read_bytes(path))
        return None if data is None else Source.decode(path, data)

    def _read_machine(self, path: str) -> Source | None:
        if standing_in := self._standing_in(path):
            stand_in, inside = standing_in
            source = stand_in.read(inside)
            return source and Source(path, source.text)
        if not self.user:
            return None
        real = Path(os.path.realpath(os.path.expanduser(path)))
        data = Checkout(real.parent).read_bytes(real.name)
        return None if data is None else Source.decode(path, data)

    def names(self, folder: str) -> list[str]:
        """The sorted paths of a folder's entries. Takes machine paths as `read` does."""
        if standing_in := self._standing_in(folder):
            stand_in, inside = standing_in
            return [posixpath.join(folder, posixpath.basename(path)) for path in stand_in.names(inside)]
        if folder.startswith(("~/", "/")):
            found = Checkout(Path(os.path.expanduser(folder)))._entries("") if self.user else {}
        else:
            real = self.resolve(folder)
            found = self._listing(real) if real is not None and self._seen(real) == "folder" else {}
            self._refuse_closed(real)
        return [posixpath.join(folder, name) for name in sorted(found)]

    @property
    def top_names(self) -> frozenset[str]:
        """What is in the project's root. One listing spares a look for each file that is seldom there."""
        names = self.once("top names", lambda: frozenset(self._listing("")))
        self._refuse_closed("")
        return names

    def _refuse_closed(self, folder: str | None) -> None:
        """A folder in which configs are looked for must not pass for an empty one."""
        if folder is not None and (why := self._closed.get(folder)):
            raise AuditError(f"{self.root / folder} cannot be read ({why}), so its hooks are not known")

    def dangles(self, path: str) -> bool:
        """Whether `path` is a link to nothing."""
        folder, _, name = path.rpartition("/")
        real = self.resolve(folder)
        return real is not None and self._seen(posixpath.join(real, name)) == "link" and not self.exists(path)

    def _listing(self, folder: str) -> Mapping[str, Kind]:
        """The folder's entries by name, with those that are laid over it."""
        prefix = _with_slash(folder)
        entries = dict(self._entries(folder))
        # A listing already tells what reading each file would otherwise have to ask the disk again.
        for name, kind in entries.items():
            path = prefix + name
            self._kinds[path] = kind
            if kind != "link":
                self._resolved[path] = path
        self._listed.add(folder)
        for path in self._overlay:
            if path.startswith(prefix):
                name, slash, _ = path.removeprefix(prefix).partition("/")
                entries[name] = "folder" if slash else "file"
        return entries

    @property
    def files(self) -> list[str]:
        """All that `walk` finds."""
        return self.once("files", lambda: list(self.walk()))

    def walk(self, folder: str = "") -> Iterator[str]:
        """Every file and link below `folder`, in a fixed order. Links are listed, never entered."""
        real = self.resolve(folder)
        pending = [(folder, real)] if real is not None and self._seen(real) == "folder" else []
        while pending:
            shown, real = pending.pop()
            entries = self._listing(real)
            if folder:
                self._refuse_closed(real)
            if shown != folder and "pyvenv.cfg" in entries:  # a virtual environment
                continue
            shown_prefix, real_prefix = _with_slash(shown), _with_slash(real)
            for name, kind in sorted(entries.items()):
                if kind != "folder":
                    yield shown_prefix + name
                elif name not in SKIPPED_FOLDERS:
                    pending.append((shown_prefix + name, real_prefix + name))


class Checkout(Project):
    """The project as it is on disk, git-ignored files included, since agents load those too."""

    def _kind(self, path: str) -> Kind:
        folder, _, name = path.rpartition("/")
        if self._kinds.get(folder) == "missing" or (folder in self._listed and folder not in self._closed):
            return "missing"
        try:
            mode = os.lstat(f"{self.root}/{path}").st_mode
        except PermissionError:
            return "special"
        except (OSError, ValueError):
            return "missing"
        if IGNORES_CASE and name not in self.once(("on disk", folder), lambda: self._entries(folder)):
            return "missing"  # as it would be on Linux
        kinds: dict[int, Kind] = {stat.S_IFREG: "file", stat.S_IFDIR: "folder", stat.S_IFLNK: "link"}
        return kinds.get(stat.S_IFMT(mode), "special")

    def _content(self, path: str, limit: int) -> bytes:
        full = f"{self.root}/{path}"
        if self._seen(path) == "link":
            return os.fsencode(os.readlink(full))
        descriptor = os.open(full, os.O_RDONLY | getattr(os, "O_BINARY", 0))
        try:
            return os.read(descriptor, min(limit, os.fstat(descriptor).st_size))
        finally:
            os.close(descriptor)

    def _entries(self, folder: str) -> Mapping[str, Kind]:
        try:
            with os.scandir(f"{self.root}/{folder}") as entries:
                return {entry.name: _kind_of(entry) for entry in entries}
        except OSError as error:
            if not isinstance(error, FileNotFoundError | NotADirectoryError):
                self._closed[folder] = str(error.strerror)
            return {}

    def _executable(self, path: str) -> bool:
        # Every other clone gets the mode that git has, whatever this disk says.
        in_git = self._git_modes.get(path)
        if os.name == "nt" or os.stat(self.root / path).st_mode & stat.S_IXUSR:
            return in_git in (None, "100755")
        return in_git == "100755" and git.setting(self.root, "core.fileMode") == "false"

    def has_local_line_endings(self, path: str) -> bool:
        return self.once(("line endings", path), lambda: git.gave_crlf(self.root, path))

    @cached_property
    def _git_modes(self) -> dict[str, str]:
        return git.tracked_modes(self.root)


def _kind_of(entry: os.DirEntry[str]) -> Kind:
    if entry.is_symlink():
        return "link"
    if entry.is_file():
        return "file"
    return "folder" if entry.is_dir() else "special"


def _with_slash(folder: str) -> str:
    """What the paths in this folder start with, which for the project's root is nothing."""
    return f"{folder}/" if folder else ""
