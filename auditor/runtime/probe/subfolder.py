"""A probe from a folder inside a project: the agent is taken to have started at the root, and gone there."""

import os
import shlex
from dataclasses import replace
from pathlib import Path

from auditor.auditing.scope import Options
from auditor.catalog.locations import locations
from auditor.policy.model import POLICY_FILE
from auditor.project.git import dot_git
from auditor.project.view import Checkout
from auditor.providers.registry import is_present
from auditor.runtime.probe.actions import ProbedAction


def enclosing_project(path: str, options: Options) -> tuple[str, str]:
    """The nearest folder that has a policy or an agent's config, and the way from there to `path`."""
    start = Path(path).resolve()
    if not start.is_dir() or _is_project(start, options):
        return path, ""
    repository = dot_git(start)
    top = Path(repository).parent if repository else Path(start.anchor)
    for folder in start.parents:
        # The configs in a home folder are the user's own, and no project's.
        if folder.is_relative_to(top) and folder != Path.home() and _is_project(folder, options):
            return os.path.relpath(folder), start.relative_to(folder).as_posix()
    return path, ""


def _is_project(folder: Path, options: Options) -> bool:
    project = Checkout(folder)
    with_configs = (name for name in options.library.providers if not locations(name).in_code)
    return project.exists(POLICY_FILE) or any(is_present(name, project) for name in with_configs)


def from_root(action: ProbedAction, subfolder: str) -> ProbedAction:
    if not subfolder:
        return action
    if action.kind == "shell":
        return replace(action, value=f"cd {shlex.quote(f'./{subfolder}')} && {action.value}")
    if action.kind == "fetch" or action.value.startswith("~"):
        return action
    return replace(action, value=os.path.normpath(os.path.join(subfolder, action.value)))
