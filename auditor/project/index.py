"""What git's index and last commit hold, and so what everyone else gets."""

import os
from collections.abc import Collection, Sequence
from pathlib import Path

from auditor.project import limits
from auditor.project.errors import LimitError
from auditor.project.git import GitError, dot_git, git
from auditor.project.revision import Revision, is_object
from auditor.project.view import Project, Unreadable


def untracked(project: Project, paths: Collection[str], *, ignored: bool = False) -> list[str]:
    """Those of `paths` that git does not have; with `ignored`, only those that it is told to leave out."""
    options = ["--others", "--ignored", "--exclude-standard"] if ignored else ["--others"]
    found = _ls_files(project, paths, *options)
    return [path for path in found if not isinstance(project, Revision) or project.from_disk(path)]


def would_be_ignored(project: Project, paths: Collection[str]) -> list[str]:
    """Those of `paths` that `git add` would leave out, whether they exist yet or not."""
    root = project.root.absolute()
    if not paths or not project.once("git folder", lambda: dot_git(root)):
        return []
    try:
        found = git(root, "check-ignore", "-z", "--stdin", stdin=os.fsencode("\0".join(paths)))
    except GitError:  # also its answer where none is ignored
        return []
    return os.fsdecode(found).split("\0")[:-1]


def tracked(project: Project, paths: Collection[str]) -> list[str]:
    return _ls_files(project, paths, "--cached")


def is_staged(project: Project, path: str) -> bool:
    """Whether the index has the file just as it is. Git's own comparison could start the repository's filters."""
    object_ids = (entry.split()[1] for entry in _ls_files(project, [path], "--stage"))
    return any(_is_blob(project, path, object_id) for object_id in object_ids)


def head_and_changes(project: Project, paths: Sequence[str]) -> tuple[str, list[str]]:
    """The commit that is checked out, and those of `paths` that are not as it has them. Empty where there is none."""
    root = project.root.absolute()
    if not project.once("git folder", lambda: dot_git(root)):
        return "", []
    askable = [path for path in paths if "\n" not in path]
    questions = "".join(f"{name}\n" for name in ("HEAD", *(f"HEAD:./{path}" for path in askable)))
    try:
        answers = git(root, "cat-file", "--batch-check=%(objectname)", stdin=os.fsencode(questions))
    except GitError:
        return "", []
    commit, *object_ids = os.fsdecode(answers).split("\n")  # or `NAME missing`
    if not commit.isalnum():
        return "", []
    committed = dict(zip(askable, object_ids, strict=False))
    return commit, [path for path in paths if not _is_blob(project, path, committed.get(path, ""))]


def _is_blob(project: Project, path: str, object_id: str) -> bool:
    """Whether the file is that object of git's, with either kind of line end."""
    try:
        content = project.read_bytes(path, limits.FINGERPRINTED_BYTES) or b""
    except (Unreadable, LimitError):
        return False
    return is_object(content, object_id) or is_object(content.replace(b"\r\n", b"\n"), object_id)


def index_equals(root: Path, ref: str) -> bool:
    """Whether what is staged is just what the revision has."""
    try:
        git(root, "diff-index", "--cached", "--quiet", "--no-ext-diff", "--no-textconv", "--end-of-options", ref, "--")
    except GitError:
        return False
    return True


def _ls_files(project: Project, paths: Collection[str], *options: str) -> list[str]:
    """The entries that `git ls-files` gives for these paths. Empty outside a repository."""
    root = project.root.absolute()
    if not paths or not project.once("git folder", lambda: dot_git(root)):
        return []
    try:
        return os.fsdecode(git(root, "--literal-pathspecs", "ls-files", "-z", *options, "--", *paths)).split("\0")[:-1]
    except GitError:
        return []
