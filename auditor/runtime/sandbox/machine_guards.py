"""The guards of the user's and the managed layer, which a sandbox has to show although they are outside the project."""

import os
from pathlib import Path

from auditor.project.view import Project
from auditor.providers.guard_command import MANAGED_GUARD_FOLDERS, USER_GUARD_FOLDER
from auditor.runtime.sandbox import programs


def machine_guards(project: Project) -> dict[str, str]:
    """Each folder in the sandbox, with its original. A staged tree may hold a company's own scripts too."""
    shown: dict[str, str] = {}
    if project.user:
        installed = (os.path.join(programs.home(), USER_GUARD_FOLDER), MANAGED_GUARD_FOLDERS["linux"])
        shown |= {folder: folder for folder in installed if os.path.isdir(folder)}
    if project.staged:
        tree = project.staged.resolve()
        for folder in (*tree.glob("etc/*/"), *tree.glob("opt/*/")):
            shown[str(Path("/", folder.relative_to(tree)))] = str(folder)
    return shown
