"""What git says of a project, on which it depends whether a git command has its effect."""

import os
from functools import cached_property

from auditor.project.git import GitError, git, tracked_modes
from auditor.project.view import Project

TOPIC_BRANCH = "feature/scratch"


class RepositoryState:
    def __init__(self, project: Project) -> None:
        self._root = project.root
        self._ignored: dict[str, bool] = {}

    @cached_property
    def committed(self) -> frozenset[str]:
        """The plain files in the last commit that git still tracks."""
        in_commit = self._ask("ls-tree", "-r", "-z", "--name-only", "HEAD").split("\0")
        return frozenset(path for path in in_commit if self._tracked.get(path, "").startswith("100"))

    @cached_property
    def prefix(self) -> str:
        """The project's folder as seen from the top of the repository, with a slash at its end unless it is empty."""
        return self._ask("rev-parse", "--show-prefix")

    @cached_property
    def branch(self) -> str:
        """Empty where none is checked out, as in most CI jobs."""
        return self._ask("symbolic-ref", "--quiet", "--short", "HEAD")

    @cached_property
    def default_branch(self) -> str:
        if of_remote := self._ask("symbolic-ref", "--quiet", "--short", "refs/remotes/origin/HEAD"):
            return of_remote.removeprefix("origin/")
        usual = self._ask("for-each-ref", "--format=%(refname:short)", "refs/heads/main", "refs/heads/master")
        return next(iter(usual.split()), "main")

    def is_untracked(self, path: str) -> bool:
        return bool(self.committed) and path not in self._tracked

    def ignores(self, path: str) -> bool:
        if path not in self._ignored:
            self._ignored[path] = bool(self._ask("check-ignore", "--no-index", "--", path))
        return self._ignored[path]

    @cached_property
    def _tracked(self) -> dict[str, str]:
        return tracked_modes(self._root)

    def _ask(self, *arguments: str) -> str:
        try:
            return os.fsdecode(git(self._root, *arguments)).rstrip("\n")
        except GitError:
            return ""
