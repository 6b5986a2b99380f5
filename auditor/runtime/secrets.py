"""Which of a project's files hooks must not see, and how their content is kept out of what hooks print."""

import os
import posixpath
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from auditor.matching.gitignore import Line, covered
from auditor.project import limits
from auditor.project.git import GitError, git, tracked_modes
from auditor.project.revision import Blob
from auditor.project.secret_names import CODE_ENDINGS, holds_secrets, named_like_a_secret
from auditor.project.view import Project
from auditor.runtime import files

PLACEHOLDER = b"# hook-audit hides the content of this file\n"
_VALUE = re.compile(r"""[=:]\s*["']?([^\s"',;]+)""")
_SHORTEST_SECRET = 6


def to_hide(
    project: Project, tree: files.Folder, read: Sequence[str], write: Sequence[str], hook_files: Collection[str]
) -> dict[str, files.Entry]:
    """The protected files, and those that git does not track and that are named like a secret.

    `hook_files` are the hooks' configs and scripts. They stay, or a rule that protects the guard would break it. So do
    the write-protected files in their folders, where guards keep their lists. A `.env` that a guard sources goes.
    """
    unreadable = [Line(text) for text in read]
    unwritable = [Line(text) for text in write]
    hook_folders = tuple(f"{folder}/" for folder in set(map(posixpath.dirname, hook_files)) if folder)
    tracked = cache(lambda: tracked_modes(project.root))
    ignored = cache(lambda: _ignored(project.root))

    def is_hidden(path: str) -> bool:
        if covered(unreadable, path):
            return True
        if holds_secrets(path):
            return covered(unwritable, path) or path not in tracked()
        if named_like_a_secret(path) and f"{path}/".startswith(ignored()):
            return True
        return covered(unwritable, path) and not path.startswith(hook_folders) and not path.endswith(CODE_ENDINGS)

    hidden: dict[str, files.Entry] = {}
    for path, entry in files.walk(tree):
        if isinstance(entry, files.Shared) or not is_hidden(path):
            continue
        real = project.resolve(path) if isinstance(entry, files.Link) else path
        target = files.find(tree, real) if real else None
        if isinstance(target, files.Folder):
            hidden |= files.walk(target, f"{real}/")
        elif real and target:
            hidden[real] = target
    return {
        path: entry
        for path, entry in hidden.items()
        if (path not in hook_files or holds_secrets(path)) and isinstance(entry, files.OnDisk | Blob)
    }


def _ignored(root: Path) -> tuple[str, ...]:
    """The ignored files and folders, each with a slash at its end."""
    try:
        listing = git(root, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
    except GitError:
        return ()
    return tuple(f"{path.rstrip('/')}/" for path in os.fsdecode(listing).split("\0") if path)


class Redactor:
    """Takes the lines and values of hidden files out of a text. A hook can still find a committed one in git."""

    def __init__(self) -> None:
        self._secrets: list[str] = []

    def add(self, hidden: Iterable[files.Entry]) -> None:
        pieces = {piece for entry in hidden for piece in _pieces(entry) if len(piece) >= _SHORTEST_SECRET}
        self._secrets = sorted(pieces.union(self._secrets), key=len, reverse=True)

    def __call__(self, text: str, public: str = "") -> str:
        """What also stands in `public`, such as the call that the hook was sent, is no secret."""
        if not text:
            return text
        for secret in self._secrets:
            if secret in text and secret not in public:
                text = text.replace(secret, "[hidden]")
        return text


def _pieces(entry: files.Entry) -> Iterator[str]:
    content = entry.content if isinstance(entry, Blob) else b""
    if isinstance(entry, files.OnDisk):
        with suppress(OSError), open(entry.path, "rb") as file:
            content = file.read(limits.FILE_BYTES)
    for line in content.decode(errors="replace").splitlines():
        yield line.strip()
        yield from _VALUE.findall(line)
