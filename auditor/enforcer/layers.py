"""The rules that a call is under, for the guard of a user or a machine.

It has the central rules, and also reads the rules file of each project that the call is in. That file is data: it can
add rules, and waive those that the central policy lets it.
"""

from __future__ import annotations

import os
import posixpath

from auditor.effects.disk import RealDisk
from auditor.effects.repository import project_roots, repository_of
from auditor.enforcer.guard import RULES_FORMAT
from auditor.enforcer.stored import PROJECT_FOLDER, RULES, RuleSet, load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping, Sequence
    from typing import Any


def rule_sets(data: Mapping[str, Any], working_folder: str) -> list[RuleSet]:
    """`data` is the guard's own. A project's set comes first, so that its own guard and this one answer alike."""
    starts = _session_folders(working_folder, data["folder_variables"])
    repositories = list(dict.fromkeys(top for start in starts for top in _repositories_around(start)))
    projects = _projects(starts, repositories)
    # Outside any project, the folder in which the session started stands for one.
    roots = [*(root for project in projects for root in project.roots), *repositories] or starts
    granted = [waiver for project in projects[:1] for waiver in project.data.get("waivers", ())]
    waivers = [*data["waivers"], *(waiver for waiver in granted if waiver["rule"] in data["waivable"])]
    return [*projects, RuleSet(list(dict.fromkeys(roots)), {**data, "waivers": waivers})]


def _session_folders(working_folder: str, variables: Sequence[str]) -> list[str]:
    """Where the session started, as far as the agent says, and where it works now."""
    named = [*(os.environ.get(name, "") for name in variables), working_folder]
    folders = [os.path.abspath(folder).replace(os.sep, "/") for folder in named if folder]
    return list(dict.fromkeys(folders)) or [os.getcwd().replace(os.sep, "/")]


def _upwards(folder: str) -> Iterator[str]:
    yield folder
    while folder != posixpath.dirname(folder):
        folder = posixpath.dirname(folder)
        yield folder


def _repositories_around(folder: str) -> Iterator[str]:
    """A repository of dotfiles does not make the whole home folder the project of a session in another."""
    disk = RealDisk(folder)
    repository = repository_of(disk, folder)
    while repository:
        yield repository.top
        above = posixpath.dirname(repository.top)
        repository = repository_of(disk, above) if above != repository.top else None
        if repository and repository.top == disk.home:
            return


def _projects(starts: Sequence[str], repositories: Sequence[str]) -> list[RuleSet]:
    """The innermost first. In a worktree of an older branch, the rules of another worktree stand in."""
    folders = dict.fromkeys(folder for start in starts for folder in _upwards(start))
    roots = [folder for folder in folders if _has_rules(folder)]
    for top in repositories:
        if top not in roots:
            roots += [root for root in project_roots(RealDisk(top)) if _has_rules(root)][:1]
    found = [RuleSet([root], load(f"{root}/{PROJECT_FOLDER}", RULES)) for root in dict.fromkeys(roots)]
    # A file of another release is left to the project's own guard. To refuse it would lock every user out.
    return [project for project in found if project.data.get("schema") == RULES_FORMAT]


def _has_rules(root: str) -> bool:
    return os.path.isfile(f"{root}/{PROJECT_FOLDER}/{RULES}")
