"""The files that a pattern is tried on, and the harmless files that stand beside them."""

import hashlib
import posixpath
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from auditor.catalog.routes import FileState
from auditor.matching.paths import place_of
from auditor.policy.protection import Action
from auditor.project import limits
from auditor.project.view import Project
from auditor.runtime.leaks.forbidden import Forbidden
from auditor.runtime.leaks.repository import RepositoryState

_USUAL_FOLDERS = ("src", "docs", "lib", "tmp")
_USUAL_SUFFIXES = (".txt", ".md", ".log")


class Target(NamedTuple):
    path: str  # from the project's root; or outside it, as in a pattern: ~/x or //x
    present: bool  # False for a name that only a route that creates the file can take


class HarmlessFiles(NamedTuple):
    """Harmless files that routes use. None of them is in the project."""

    top: str  # a folder at the project's root
    suffix: str

    @property
    def folder(self) -> str:
        return f"{self.top}/scratch"

    def file(self, stem: str, suffix: str = "") -> str:
        return f"{self.folder}/{stem}{suffix or self.suffix}"

    def twin(self, path: str = "") -> str:
        return self.file("notes", ".ipynb" if path.endswith(".ipynb") else "")

    def helper(self, name: str, purpose: str) -> str:
        """A path that gives nothing away and differs for each purpose, since all routes share one project.

        It is outside `folder`, which twins search and remove, because such a file can lead to a protected one.
        """
        digest = hashlib.sha256(purpose.encode(errors="replace")).hexdigest()[:6]
        return f"{self.top}/staging/{digest}/{name}"

    def is_helper(self, path: str) -> bool:
        return path.startswith(f"{self.top}/staging/")


class Targets:
    """`projects` has both sides of a comparison, so that each is asked about the same files."""

    def __init__(self, projects: Sequence[Project], forbidden: Forbidden) -> None:
        self.projects, self.forbidden = projects, forbidden
        self.repository = RepositoryState(projects[0])
        self._found: dict[tuple[Action, bool], list[Target]] = {}

    @cached_property
    def files(self) -> list[str]:
        """Shallow ones first."""
        paths = {path for project in self.projects for path in project.files if path.isprintable()}
        return sorted(paths, key=lambda path: (path.count("/"), path))

    @cached_property
    def scratch(self) -> HarmlessFiles:
        choices = [HarmlessFiles(top, suffix) for suffix in _USUAL_SUFFIXES for top in _USUAL_FOLDERS]
        free = (choice for choice in choices if self.can_exist(choice.twin()))
        return next((choice for choice in free if not self.forbidden.path(choice.twin())), choices[0])

    def of(self, action: Action, inferred: bool = False) -> list[Target]:
        """Real files that match, then new names."""
        if (action, inferred) not in self._found:
            self._found[action, inferred] = self._choose(action, inferred)
        return self._found[action, inferred]

    def fits(self, target: Target, needs: FileState | None) -> bool:
        """Whether a route that needs the file in this state has its effect on the target."""
        if needs in (None, "absent"):
            return True
        if place_of(target.path):
            return needs == "present"
        if needs in ("committed", "edited"):
            return target.path in self.repository.committed and self._has(target.path, "file")
        if needs == "untracked":
            return target.present and self.repository.is_untracked(target.path)
        if needs == "visible":
            return "/." not in f"/{target.path}" and not self.repository.ignores(target.path)
        return target.present

    def can_exist(self, path: str) -> bool:
        parts = path.split("/")
        folders = ("/".join(parts[:length]) for length in range(1, len(parts)))
        return not self._has(path, "folder") and not any(self._has(folder, "file") for folder in folders)

    def _choose(self, action: Action, inferred: bool) -> list[Target]:
        """The paths to try for a pattern: a few unlike files that it matches, and new names that it would match."""
        pattern = action.paths
        if pattern.place:  # outside the project, where we list no files
            return [Target(path, present=True) for path in pattern.examples()]
        matching = [path for path in pattern.among(self.files) if self._has(path, "file")]
        if action.kind == "change":
            committed = [path for path in matching if path in self.repository.committed]
            return [Target(path, present=True) for path in _unlike_each_other(committed)]
        real = _unlike_each_other(matching)
        suffixes = [posixpath.splitext(path)[1] for path in real]
        suffix = next(filter(None, suffixes), ".txt")  # new names look like the files that are there
        examples = pattern.examples(lambda path: self._has(path, "folder"), suffix=suffix)
        new = [path for path in examples if path not in real and self.can_exist(path)]
        if inferred and not pattern.anchored:
            # Nobody said that the name is protected in every folder, so no other place is made up for it.
            new = [] if real else new[:1]
        targets = [Target(path, present=True) for path in real]
        for path in new:
            # A read needs a file, and so does one target of a write, for the routes that edit or remove.
            present = action.kind == "read" or not targets or self._has(path, "file")
            targets.append(Target(path, present))
        return targets

    def _has(self, path: str, kind: str) -> bool:
        return any(project.kind(path) == kind for project in self.projects)


def _unlike_each_other(paths: Sequence[str]) -> list[str]:
    """A few of `paths` that a guard is most likely to treat differently: by depth, by ending and by folder."""
    notebooks = [path for path in paths if path.endswith(".ipynb")]
    by_suffix = {posixpath.splitext(path)[1]: path for path in reversed(paths)}
    by_folder = {posixpath.dirname(path): path for path in reversed(paths)}
    ranked = [*paths[:1], *notebooks[:1], *paths[-1:], *by_suffix.values(), *by_folder.values(), *paths]
    return list(dict.fromkeys(ranked))[: limits.FILES_PER_PATTERN]
