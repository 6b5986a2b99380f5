"""What git's index holds, and so what the next commit gives to everyone else."""

import os
from collections.abc import Collection
from pathlib import Path

from auditor.project.git import GitError, dot_git, git
from auditor.project.revision import Revision, is_object
from auditor.project.view import Project


def untracked(project: Project, paths: Collection[str], *, ignored: bool = False) -> list[str]:
    """Those of `paths` that git does not have; with `ignored`, only those that it is told to leave out."""
    found = _listed(project, paths, "--others", *(("--ignored", "--exclude-standard") if ignored else ()))
    return [path for path in found if not isinstance(project, Revision) or project.from_disk(path)]


def tracked(project: Project, paths: Collection[str]) -> list[str]:
    return _listed(project, paths, "--cached")


def is_staged(project: Project, path: str) -> bool:
    """Whether the index has the file just as it is. Git's own comparison could start the repository's filters."""
    content = project.read_bytes(path) or b""
    object_ids = (entry.split()[1] for entry in _listed(project, [path], "--stage"))
    return any(is_object(text, name) for name in object_ids for text in (content, content.replace(b"\r\n", b"\n")))


def index_equals(root: Path, ref: str) -> bool:
    try:
        git(root, "diff-index", "--cached", "--quiet", "--no-ext-diff", "--no-textconv", "--end-of-options", ref, "--")
    except GitError:
        return False
    return True


def _listed(project: Project, paths: Collection[str], *options: str) -> list[str]:
    root = project.root.absolute()
    if not paths or not project.once("git folder", lambda: dot_git(root)):
        return []
    try:
        return os.fsdecode(git(root, "--literal-pathspecs", "ls-files", "-z", *options, "--", *paths)).split("\0")[:-1]
    except GitError:
        return []
