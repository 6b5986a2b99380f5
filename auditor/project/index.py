"""What git's index and last commit hold, and so what everyone else gets."""

import os
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from auditor.project import limits
from auditor.project.errors import LimitError
from auditor.project.git import GitError, git
from auditor.project.revision import Revision, is_object
from auditor.project.view import Project, Unreadable


def untracked(project: Project, paths: Collection[str], *, ignored: bool = False) -> list[str]:
    """Those of `paths` that git does not have; with `ignored`, only those that it is told to leave out."""
    options = ["--others", "--ignored", "--exclude-standard"] if ignored else ["--others"]
    objects = look_up(project, paths) if paths else {}
    found = _ls_files(project, [path for path in paths if not objects.get(f":./{path}")], *options)
    return [path for path in found if not isinstance(project, Revision) or project.from_disk(path)]


def would_be_ignored(project: Project, paths: Collection[str]) -> list[str]:
    """Those of `paths` that `git add` would leave out, whether they exist yet or not."""
    if not paths or not project.git_folder:
        return []
    try:
        found = git(project.root, "check-ignore", "-z", "--stdin", stdin=os.fsencode("\0".join(paths)))
    except GitError:  # also its answer where none is ignored
        return []
    return os.fsdecode(found).split("\0")[:-1]


def tracked(project: Project, paths: Collection[str]) -> list[str]:
    return _ls_files(project, paths, "--cached")


def is_staged(project: Project, path: str) -> bool:
    """Whether the index has the file just as it is. Git's own comparison could start the repository's filters."""
    return _is_blob(project, path, look_up(project, [path]).get(f":./{path}", ""))


def head_and_changes(project: Project, paths: Sequence[str]) -> tuple[str, list[str]]:
    """The commit that is checked out, and those of `paths` that are not as it has them. Empty where there is none."""
    objects = look_up(project, paths)
    if not (commit := objects.get("HEAD")):
        return "", []
    return commit, [path for path in paths if not _is_blob(project, path, objects.get(f"HEAD:./{path}", ""))]


def look_up(project: Project, paths: Collection[str]) -> Mapping[str, str]:
    """The ids of `HEAD`, and of each file in it and in the index, under git's names for them. Empty for a missing one.

    Starting git costs as much as the rest of a small audit, so the answers are kept. Ask for all files at once.
    """
    if not project.git_folder:
        return {}
    known: dict[str, str] = project.once("git objects", dict)
    names = ["HEAD", *(f"{tree}:./{path}" for path in paths if "\n" not in path for tree in ("HEAD", ""))]
    if new := [name for name in names if name not in known]:
        known |= dict.fromkeys(new, "")
        questions = os.fsencode("\n".join(new) + "\n")
        with suppress(GitError):
            answers = os.fsdecode(git(project.root, "cat-file", "--batch-check=%(objectname)", stdin=questions))
            for name, answer in zip(new, answers.split("\n"), strict=False):
                known[name] = answer if answer.isalnum() else ""  # or else `NAME missing`
    return known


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
    if not paths or not project.git_folder:
        return []
    try:
        found = git(project.root, "--literal-pathspecs", "ls-files", "-z", *options, "--", *paths)
    except GitError:
        return []
    return os.fsdecode(found).split("\0")[:-1]
