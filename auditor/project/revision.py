"""A project as it was at a git revision, read from the object store without touching the work tree."""

import hashlib
import io
import os
import shlex
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from auditor.project import limits
from auditor.project.errors import AuditError, LimitError
from auditor.project.git import GitError, git
from auditor.project.view import Checkout, Kind, Unreadable

_EXECUTABLE, _LINK, _SUBMODULE = "100755", "120000", "160000"


class Blob(NamedTuple):
    """A file's content, or a link's target."""

    content: bytes
    executable: bool = False
    link: bool = False


class _TreeEntry(NamedTuple):
    mode: str
    object_id: str


class Revision(Checkout):
    """`root` may be any folder of the repository, also one that did not exist at `ref`.

    Git holds no content for ignored files and submodules. They are taken from the disk, so that they look the same on
    both sides of a comparison.
    """

    def __init__(self, root: Path, ref: str, *, user: bool = False) -> None:
        super().__init__(root, user=user)
        self.ref = ref
        self._disk = Checkout(root)
        self._objects: dict[str, _TreeEntry] = {}  # by path
        self._folders: dict[str, dict[str, Kind]] = {}
        self._on_disk: set[str] = set()
        # From a subfolder, git lists only what is below it, with relative paths.
        for entry in self._list("ls-tree", "-r", "-z", _commit(root, ref)):
            details, _, path = entry.partition("\t")
            mode, _, object_id = details.split()
            if mode == _SUBMODULE:
                self._add_from_disk(path)
            else:
                self._objects[path] = _TreeEntry(mode, object_id)
                self._add(path, "link" if mode == _LINK else "file")
        for path in self._list("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"):
            if path != "./" and self._kind(path.rstrip("/")) == "missing":
                self._add_from_disk(path.rstrip("/"))

    def differences(self) -> dict[str, Blob | None]:
        """What turns the work tree into this revision: each file that differs, and None for each that was added."""
        present = self._list("ls-files", "-z", "--cached", "--others", "--exclude-standard")
        changes: dict[str, Blob | None] = {path: None for path in present if self._kind(path.rstrip("/")) == "missing"}
        differing = [path for path, entry in self._objects.items() if not self._is_on_disk(path, *entry)]
        wanted = "".join(f"{self._objects[path].object_id}\n" for path in differing)
        objects = io.BytesIO(self._git("cat-file", "--batch", stdin=wanted.encode()))
        for path in differing:
            size = objects.readline().split()[-1]
            if not size.isdigit():
                raise AuditError(f"--base {self.ref}: this clone lacks {path} as it was at that revision")
            mode = self._objects[path].mode
            content = objects.read(int(size))
            objects.readline()  # the line end that git adds
            changes[path] = Blob(content, executable=mode == _EXECUTABLE, link=mode == _LINK)
        return changes

    def _is_on_disk(self, path: str, mode: str, object_id: str) -> bool:
        """Whether the work tree has a regular file there with this mode and this content."""
        if mode == _LINK or self._disk.resolve(path) != path or self._disk.executable(path) != (mode == _EXECUTABLE):
            return False
        with suppress(Unreadable, LimitError):
            content = self._disk.read_bytes(path, limits.FINGERPRINTED_BYTES)
            return content is not None and is_object(content, object_id)
        return False

    def _add(self, path: str, kind: Kind) -> None:
        """List the path in its folder, and each folder that is new in the one above it."""
        while path:
            path, _, name = path.rpartition("/")
            listed = path in self._folders
            self._folders.setdefault(path, {})[name] = kind
            if listed:
                return
            kind = "folder"

    def _add_from_disk(self, path: str) -> None:
        if (kind := super()._kind(path)) != "missing":
            self._on_disk.add(path)
            self._add(path, kind)

    def from_disk(self, path: str) -> bool:
        """Whether the path is, or lies in, a submodule or something that git ignores."""
        while path and path not in self._on_disk:
            path = path.rpartition("/")[0]
        return bool(path)

    def _git(self, *arguments: str, stdin: bytes = b"") -> bytes:
        try:
            return git(self.root, *arguments, stdin=stdin)
        except GitError as error:
            raise AuditError(f"--base {self.ref}: git cannot read that revision: {error}") from None

    def _list(self, *arguments: str) -> list[str]:
        return os.fsdecode(self._git(*arguments)).split("\0")[:-1]

    def _kind(self, path: str) -> Kind:
        folder, _, name = path.rpartition("/")
        return super()._kind(path) if self.from_disk(path) else self._entries(folder).get(name, "missing")

    def _content(self, path: str, limit: int) -> bytes:
        if path not in self._objects:
            return super()._content(path, limit)
        object_id = self._objects[path].object_id
        if (unchanged := self._unchanged(path, object_id, limit)) is not None:
            return unchanged
        if int(self._git("cat-file", "-s", object_id)) >= limit:
            raise LimitError(f"{path} at {self.ref}: larger than the limit of {limit - 1:,} bytes")
        return self._git("cat-file", "blob", object_id)

    def _unchanged(self, path: str, object_id: str, limit: int) -> bytes | None:
        """The file on disk, if it is that very object. Most are, and this spares two git processes for each."""
        try:
            data = self._disk.read_bytes(path, limit)
        except (Unreadable, LimitError):
            return None
        if data is None:
            return None
        # With core.autocrlf, the object has LF where the disk has CRLF.
        for content in (data, data.replace(b"\r\n", b"\n")):
            if is_object(content, object_id):
                return content
        return None

    def _entries(self, folder: str) -> Mapping[str, Kind]:
        return super()._entries(folder) if self.from_disk(folder) else self._folders.get(folder, {})

    def _executable(self, path: str) -> bool:
        if path in self._objects:
            return self._objects[path].mode == _EXECUTABLE
        return self.from_disk(path) and super()._executable(path)


def is_object(content: bytes, object_id: str) -> bool:
    """Whether git would give this content that id."""
    algorithm = "sha1" if len(object_id) == 40 else "sha256"
    blob = b"blob %d\0%s" % (len(content), content)
    return hashlib.new(algorithm, blob, usedforsecurity=False).hexdigest() == object_id


def files_at(root: Path, ref: str) -> list[str]:
    """Empty where `root` has no such revision, as a folder of separate repositories does not."""
    try:
        return list(Revision(root, ref).walk())
    except AuditError:
        return []


def _commit(root: Path, ref: str) -> str:
    """The id of the commit that `ref` names, or an error that says how to get it."""
    try:
        shallow = git(root, "rev-parse", "--is-shallow-repository").strip() == b"true"
    except GitError as error:
        raise AuditError(f"--base needs a git repository at {root}: {error}") from None
    try:
        return git(root, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{ref}^{{commit}}").decode().strip()
    except GitError:
        raise AuditError(f"--base: git does not know the revision {ref!r}{_remedy(root, ref, shallow)}") from None


def _remedy(root: Path, ref: str, shallow: bool) -> str:
    """The end of the message about an unknown revision, with the command that fetches it where there is one."""
    arguments = _fetch_arguments(root, ref, shallow)
    if not arguments:
        return "."
    clone = ", and this is a shallow clone" if shallow else ""
    return f"{clone}. To fetch it:\n  git fetch {arguments}"


def _fetch_arguments(root: Path, ref: str, shallow: bool) -> str:
    """What `git fetch` needs to bring in the revision. Empty where fetching would not help."""
    if not ref or ref.startswith("-"):
        return ""
    if "~" in ref or "^" in ref:
        return "--unshallow" if shallow else ""
    remotes = git(root, "remote").decode(errors="replace").split()
    if not remotes:
        return ""
    remote, _, branch = ref.partition("/")
    if remote in remotes and branch:
        refspec = f"+refs/heads/{branch}:refs/remotes/{ref}"
    else:
        remote = "origin" if "origin" in remotes else remotes[0]
        is_hash = len(ref) in (40, 64) and not ref.strip("0123456789abcdef")
        refspec = ref if is_hash else f"{ref}:{ref}"
    depth = "--depth=1 " if shallow else ""
    return depth + shlex.join([remote, refspec])
