"""The files that a call meets, with those that its earlier commands would have made."""

from __future__ import annotations

import os
import posixpath
import re

from auditor.effects.model import Output, Text, UnreadableCallError, unknown
from auditor.matching.gitignore import has_wildcard, name_matches
from auditor.syntax.record import Record

LARGEST_TEXT = 4_000_000  # bytes; the text of a larger file is unknown
_LARGEST_ARCHIVE = 50_000_000  # bytes; a larger one is not listed
_MOST_ENTRIES = 2_000_000  # listed for one call
_MOST_LINKS = 8  # followed in one path, of those that the call itself makes


class FolderEntry(Record):
    name: str
    is_folder: bool
    is_link: bool = False


class Disk:
    """An empty disk, for judging a call by its words alone. Paths are absolute, with forward slashes."""

    def __init__(self, root: str, home: str, *, windows: bool = False) -> None:
        self.root = root
        self.home = home
        self.windows = windows
        self.roots = [root]  # the project's folder in each worktree
        self.made_files: dict[str, Output] = {}
        self.made_folders: set[str] = set()
        self.made_links: dict[str, str] = {}
        self._made_entries: dict[str, dict[str, FolderEntry]] = {}  # by folder and name

    def absolute(self, path: str, folder: str) -> str:
        if self.windows:
            # Windows ignores a stream's name and a name's final dots, and Git Bash writes C:/ as /c/.
            path = re.sub(r"::\$DATA$|(?<=[^./])[. ]+$", "", path.replace("\\", "/"))
            if os.name == "nt":
                path = re.sub(r"^/([A-Za-z]):?/", r"\1:/", path)
        full = os.path.join(folder, path).replace(os.sep, "/")
        if "/.." in full:  # from a linked folder, `..` leads out of the link's target
            before, _, after = full.rpartition("/..")
            if not after or after.startswith("/"):
                full = self.real(before or "/") + "/.." + after
        return posixpath.normpath(full.replace("//", "/"))

    def real(self, path: str) -> str:
        """With links followed."""
        for _ in range(_MOST_LINKS):
            link = next((link for link in self.made_links if is_within(path, link)), None)
            if link is None:
                break
            path = self.made_links[link] + path.removeprefix(link)
        return path

    def is_link(self, path: str) -> bool:
        folder, name = posixpath.split(path)
        return self.real(path) != posixpath.join(self.real(folder), name)

    def root_of(self, path: str) -> str | None:
        """The innermost worktree that holds the path."""
        return max((root for root in self.roots if is_within(path, root)), key=len, default=None)

    def make_folder(self, path: str) -> None:
        while not self.is_folder(path):
            self.made_folders.add(path)
            self._add_entry(path, is_folder=True)
            path = posixpath.dirname(path)

    def make_file(self, path: str, content: Output) -> None:
        self.made_files[path] = content
        self._add_entry(path, is_folder=False)

    def make_link(self, path: str, origin: str) -> None:
        self.made_links[path] = origin
        self._add_entry(path, is_folder=self.is_folder(origin), is_link=True)

    def _add_entry(self, path: str, *, is_folder: bool, is_link: bool = False) -> None:
        folder, name = posixpath.split(path)
        self._made_entries.setdefault(folder, {})[name] = FolderEntry(name, is_folder, is_link)

    def is_folder(self, path: str) -> bool:
        return path in self.made_folders or is_within(self.root, path) or path == self.home

    def exists(self, path: str) -> bool:
        return path in self.made_files or path in self.made_links or self.is_folder(path)

    def content(self, path: str) -> Output:
        return self.made_files.get(path) or Output(lambda: self.stored_text(path))

    def stored_text(self, path: str) -> Text:
        return unknown()

    def is_empty(self, path: str) -> bool | None:
        return None

    def archive_members(self, path: str) -> list[str] | None:
        return None

    def entries(self, folder: str) -> list[FolderEntry]:
        stored = self._stored_entries(folder)
        if folder not in self._made_entries:
            return stored
        by_name = self._made_entries[folder] | {entry.name: entry for entry in stored}
        return sorted(by_name.values())

    def _stored_entries(self, folder: str) -> list[FolderEntry]:
        return []

    def git(self, folder: str, *arguments: str) -> str | None:
        """What a git command that changes nothing prints. None if it fails."""
        return None

    def variable(self, name: str) -> str | None:
        """From the environment that the command will start in."""
        return self.home if name == "HOME" else None

    def variable_names(self) -> list[str]:
        return []

    def glob(self, pattern: str, folder: str, *, hidden: bool = False) -> list[str]:
        """The names that match, relative if the pattern is. `**` crosses folders, as in zsh and most programs."""
        names = ["/"] if pattern.startswith("/") else [""]
        parts = [part for part in pattern.split("/") if part]
        for index, part in enumerate(parts):
            is_last = index == len(parts) - 1
            if part == "**" and not is_last:
                names = [below for name in names for below in self._folders_from(name, folder, hidden)]
            else:
                names = [found for name in names for found in self._matching(part, name, folder, hidden)]
        return [name for name in names if self.exists(self.absolute(name, folder))]

    def _matching(self, part: str, start: str, folder: str, hidden: bool) -> list[str]:
        if not has_wildcard(part):
            return [posixpath.join(start, re.sub(r"\\(.)", r"\1", part))]
        names = [entry.name for entry in self.entries(self.absolute(start, folder))]
        if not hidden and not part.startswith("."):
            names = [name for name in names if not name.startswith(".")]
        return [posixpath.join(start, name) for name in names if name_matches(part, name)]

    def _folders_from(self, start: str, folder: str, hidden: bool) -> list[str]:
        found = [start]
        for name in found:
            for entry in self.entries(self.absolute(name, folder)):
                is_skipped = entry.name in VENDORED or (entry.name.startswith(".") and not hidden)
                if entry.is_folder and not entry.is_link and not is_skipped:
                    found.append(posixpath.join(name, entry.name))
        return found


# Other people's files, and caches. A listing enters one only if the call or a rule names it.
VENDORED = frozenset({".git", "node_modules", ".venv", "venv", "site-packages", "__pycache__", ".tox"})


class RealDisk(Disk):
    """This machine's."""

    def __init__(self, root: str, *, windows: bool = False) -> None:
        super().__init__(_forward(root), _forward(os.path.expanduser("~")), windows=windows or os.name == "nt")
        self._entries: dict[str, list[FolderEntry]] = {}
        self._listed = 0
        self._git_answers: dict[tuple[str, ...], str | None] = {}

    def real(self, path: str) -> str:
        return _forward(os.path.realpath(super().real(path)))

    def is_folder(self, path: str) -> bool:
        return path in self.made_folders or os.path.isdir(super().real(path))

    def exists(self, path: str) -> bool:
        return super().exists(path) or os.path.lexists(super().real(path))

    def stored_text(self, path: str) -> Text:
        try:
            if not os.path.isfile(path) or os.path.getsize(path) > LARGEST_TEXT:
                return unknown()
            with open(path, encoding="utf-8", errors="replace") as file:
                return Text(file.read())
        except OSError:
            return unknown()

    def is_empty(self, path: str) -> bool | None:
        return os.path.isfile(path) and os.path.getsize(path) == 0

    def archive_members(self, path: str) -> list[str] | None:
        import tarfile
        import zipfile

        if not os.path.isfile(path) or os.path.getsize(path) > _LARGEST_ARCHIVE:
            return None
        try:
            if tarfile.is_tarfile(path):
                with tarfile.open(path) as tar:
                    return [member.name for member in tar if not member.isdir()]
            with zipfile.ZipFile(path) as archive:
                return [name for name in archive.namelist() if not name.endswith("/")]
        except (OSError, EOFError, tarfile.TarError, zipfile.BadZipFile):
            return None

    def _stored_entries(self, folder: str) -> list[FolderEntry]:
        if folder not in self._entries:
            self._entries[folder] = _scanned(super().real(folder))
        self._listed += len(self._entries[folder])
        if self._listed > _MOST_ENTRIES:
            raise UnreadableCallError("it reaches too many files. Narrow it to fewer folders")
        return self._entries[folder]

    def git(self, folder: str, *arguments: str) -> str | None:
        question = (folder, *arguments)
        if question not in self._git_answers:
            self._git_answers[question] = _ask_git(folder, arguments)
        return self._git_answers[question]

    def variable(self, name: str) -> str | None:
        """Only a path is taken, so that no secret can end up in a message."""
        value = os.environ.get(name, "")
        if name == "USER" or (value.startswith("/") and ":" not in value):
            return value or None
        return super().variable(name)

    def variable_names(self) -> list[str]:
        return list(os.environ)


def _ask_git(folder: str, arguments: tuple[str, ...]) -> str | None:
    import subprocess

    if os.name == "nt":  # which would otherwise prefer a git.exe in the working folder, and so the project's
        os.environ["NoDefaultCurrentDirectoryInExePath"] = "1"  # noqa: SIM112
    command = ["git", "--no-optional-locks", "-c", "core.fsmonitor=false", *arguments]
    try:
        done = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, check=True)
    except (OSError, ValueError, subprocess.CalledProcessError):
        return None
    return os.fsdecode(done.stdout)


def _scanned(folder: str) -> list[FolderEntry]:
    try:
        with os.scandir(folder) as found:
            return sorted(FolderEntry(entry.name, _is_folder(entry), entry.is_symlink()) for entry in found)
    except OSError:
        return []


def _is_folder(entry: os.DirEntry[str]) -> bool:
    # `is_dir` raises on a loop of links, which would hide the rest of the folder.
    return os.path.isdir(entry.path) if entry.is_symlink() else entry.is_dir()


def _forward(path: str) -> str:
    return path.replace(os.sep, "/")


def is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder.rstrip("/") + "/")


def relative(path: str, folder: str) -> str:
    """A path that is within the folder, from there. Empty for the folder itself."""
    return path[len(folder) :].lstrip("/")
