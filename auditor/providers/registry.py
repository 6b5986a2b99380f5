"""Find the class for a provider. Each catalog folder has a package of the same name here, imported when needed."""

from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from auditor.catalog.behaviour import Behaviour
from auditor.catalog.library import Library
from auditor.project.view import Project
from auditor.providers.base import Provider

# An agent that is listed here is imported only for a project that has one of its folders.
_OWN_FOLDERS = {
    "copilot-vscode": (),
    "droid": (".factory",),
    "kiro": (".kiro",),
    "qwen-code": (".qwen",),
    "windsurf": (".windsurf", ".devin"),
}


def is_present(name: str, project: Project) -> bool:
    """Whether the project has files of this agent's own."""
    if name in _OWN_FOLDERS and project.top_names.isdisjoint(_OWN_FOLDERS[name]):
        return False
    return provider_class(name).present(project)


def provider_class(name: str) -> type[Provider]:
    """`claude-code` is the class `ClaudeCode` in `claude_code`."""
    module = import_module(f"auditor.providers.{name.replace('-', '_')}")
    found: type[Provider] = getattr(module, name.title().replace("-", ""))
    return found


def declared_facts(name: str) -> type[Behaviour]:
    return provider_class(name).facts


def open_library(folders: Sequence[str | Path] = ()) -> Library:
    """The bundled catalogs and those in the user's folders, which are checked against each agent's declared facts."""
    return Library(folders, declared_facts)
