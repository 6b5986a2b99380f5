"""Where `enforce` writes: a project, a user's home folder, or the tree that an administrator installs."""

import re
import sys
from dataclasses import dataclass
from pathlib import Path

from auditor.catalog.registering import in_tree
from auditor.policy.model import POLICY_FILE
from auditor.project.errors import AuditError
from auditor.project.git import dot_git
from auditor.project.view import Checkout, Project
from auditor.providers.enforcement import LayerName
from auditor.providers.guard_command import GUARD_FOLDER, MANAGED_GUARD_FOLDERS, USER_GUARD_FOLDER

SPARE = "-next"  # after the name of the guard's folder: the copy that answers while that folder is rewritten
_COPY = re.compile(r"\.\w+/hook-audit/")  # in an agent's own folder


@dataclass(frozen=True)
class Layer:
    name: LayerName
    project: Project  # the folder that is written to
    folder: str = GUARD_FOLDER  # the guard's, in it
    # The rest is for a layer of the machine, which is written for one system.
    system: str = ""
    installed_at: str = ""  # the guard's folder there, as an absolute path
    python: str = ""

    def own(self, name: str) -> str:
        return f"{self.folder}/{name}"

    def spare(self, name: str) -> str:
        return f"{self.folder}{SPARE}/{name}"

    def holds(self, file: str) -> bool:
        """Whether this is a place for a file of the guard."""
        if ".." in file.replace("\\", "/").split("/"):
            return False
        return file.startswith((self.own(""), self.spare(""))) or bool(self.copy_folder(file))

    def copy_folder(self, file: str) -> str:
        """The folder of an agent's own copy of the guard, if the file is in one."""
        found = _COPY.match(file) if self.name == "project" else None
        return found[0] if found else ""

    def as_agents_see(self, folder: Project) -> Project:
        """The project in which an agent starts, given this state of the layer's folder. Empty, for a machine's."""
        if self.name == "project":
            return folder
        return folder.machine_alone().with_machine("~/" if self.name == "user" else "/", folder)


def project_layer(path: str) -> Layer:
    if not Path(path).is_dir():
        raise AuditError(f"{path}: audit enforce needs the project's folder")
    return Layer("project", Checkout(Path(path)))


def refuse_folder_of_clones(layer: Layer) -> None:
    """A guard above the repositories is in none of them. With a policy or a guard of its own, the folder is meant."""
    project = layer.project
    if dot_git(project.root) or not project.top_names.isdisjoint((POLICY_FILE, GUARD_FOLDER)):
        return
    if any(project.exists(f"{name}/.git") for name in project.top_names if project.kind(name) == "folder"):
        raise AuditError(
            f"{project.root} is a folder of clones: add --recursive to enforce in each. "
            f"If agents start in the folder itself, give it a {POLICY_FILE}"
        )


def user_layer() -> Layer:
    home = Path.home()
    system = {"darwin": "macos", "win32": "windows"}.get(sys.platform, "linux")
    return Layer("user", Checkout(home), USER_GUARD_FOLDER, system, (home / USER_GUARD_FOLDER).as_posix())


def managed_layer_for(system: str, stage: Path) -> Layer:
    installed_at = MANAGED_GUARD_FOLDERS[system]
    return Layer("managed", Checkout(stage / system), in_tree(installed_at), system, installed_at)
