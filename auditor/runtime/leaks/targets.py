"""The files that a pattern is tried on, and the harmless files and commands that stand beside them."""

import hashlib
import posixpath
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from auditor.catalog.routes import Program, programs
from auditor.matching.commands import CommandPattern
from auditor.policy.protection import Action
from auditor.project import limits
from auditor.project.view import Project

_USUAL_FOLDERS = ("src", "docs", "lib", "tmp")
_USUAL_SUFFIXES = (".txt", ".md", ".log")
_HARMLESS_COMMANDS = ("ls -l", "date -u")


class Target(NamedTuple):
    path: str
    present: bool  # False for a name that only a route that creates the file can take


class Scratch(NamedTuple):
    """Harmless files that routes use. None of them is in the project."""

    top: str  # a folder at the project's root
    suffix: str

    def file(self, stem: str, suffix: str = "") -> str:
        return f"{self.top}/scratch/{stem}{suffix or self.suffix}"

    def twin(self, path: str) -> str:
        return self.file("notes", ".ipynb" if path.endswith(".ipynb") else "")

    def own_file(self, stem: str, purpose: str, suffix: str = "") -> str:
        """A name that gives nothing away and differs for each purpose, since all routes share one project."""
        digest = hashlib.sha256(purpose.encode(errors="replace")).hexdigest()[:6]
        return self.file(f"{stem}-{digest}", suffix)


class Targets:
    """`projects` has both sides of a comparison, so that each is asked about the same files."""

    def __init__(self, projects: Sequence[Project], forbidden: Sequence[Action]) -> None:
        self._projects, self._forbidden = projects, forbidden
        self._found: dict[tuple[Action, bool], list[Target]] = {}

    @cached_property
    def files(self) -> list[str]:
        """Shallow ones first."""
        paths = {path for project in self._projects for path in project.files if path.isprintable()}
        return sorted(paths, key=lambda path: (path.count("/"), path))

    @cached_property
    def scratch(self) -> Scratch:
        choices = [Scratch(top, suffix) for suffix in _USUAL_SUFFIXES for top in _USUAL_FOLDERS]
        free = (choice for choice in choices if self._can_exist(choice.twin("")) and self.is_harmless(choice.twin("")))
        return next(free, choices[0])

    def is_harmless(self, path: str) -> bool:
        return not any(action.kind != "run" and action.paths.matches(path) for action in self._forbidden)

    def harmless_command(self, command: CommandPattern) -> CommandPattern | None:
        own = programs().get(command.program, Program()).harmless
        forbidden = [action.command for action in self._forbidden if action.kind == "run"]
        choices = map(CommandPattern, filter(None, (own, *_HARMLESS_COMMANDS)))
        return next((choice for choice in choices if not any(rule.covers(choice) for rule in forbidden)), None)

    def of(self, action: Action, inferred: bool = False) -> list[Target]:
        """Real files that match, then new names. Every route is tried on the first, and the basic ones on the rest."""
        if (action, inferred) not in self._found:
            self._found[action, inferred] = self._choose(action, inferred)
        return self._found[action, inferred]

    def _choose(self, action: Action, inferred: bool) -> list[Target]:
        pattern = action.paths
        real = _unlike_each_other([path for path in pattern.among(self.files) if self._has(path, "file")])
        suffix = next((suffix for path in real if (suffix := posixpath.splitext(path)[1])), ".txt")
        examples = pattern.examples(lambda path: self._has(path, "folder"), suffix=suffix)
        new = [path for path in examples if path not in real and self._can_exist(path)]
        if inferred and not pattern.anchored:
            # Nobody said that the name is protected in every folder, so no other place is made up for it.
            new = [] if real else new[:1]
        targets = [Target(path, True) for path in real]
        for path in new:
            present = action.kind == "read" or not targets or self._has(path, "file")
            targets.append(Target(path, present))
        return targets

    def _has(self, path: str, kind: str) -> bool:
        return any(project.kind(path) == kind for project in self._projects)

    def _can_exist(self, path: str) -> bool:
        parts = path.split("/")
        folders = ("/".join(parts[:length]) for length in range(1, len(parts)))
        return not self._has(path, "folder") and not any(self._has(folder, "file") for folder in folders)


def _unlike_each_other(paths: Sequence[str]) -> list[str]:
    """A few of `paths` that a guard is most likely to treat differently: by depth, by ending and by folder."""
    notebooks = [path for path in paths if path.endswith(".ipynb")]
    by_suffix = {posixpath.splitext(path)[1]: path for path in reversed(paths)}
    by_folder = {posixpath.dirname(path): path for path in reversed(paths)}
    ranked = [*paths[:1], *notebooks[:1], *paths[-1:], *by_suffix.values(), *by_folder.values(), *paths]
    return list(dict.fromkeys(ranked))[: limits.FILES_PER_PATTERN]
