"""Where `enforce` writes: a project, a user's home folder, or the tree that an administrator installs."""

from dataclasses import dataclass

from auditor.project.view import Project
from auditor.providers.enforcement import LayerName
from auditor.providers.guard_command import GUARD_FOLDER

SPARE = "-next"  # after the name of the guard's folder: the copy that answers while that folder is rewritten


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
        return file.startswith((self.own(""), self.spare(""))) and ".." not in file.replace("\\", "/").split("/")
