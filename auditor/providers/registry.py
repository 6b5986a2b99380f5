"""Find the class for a provider. Each catalog folder has a package of the same name here, imported when needed."""

from collections.abc import Iterable, Sequence
from importlib import import_module
from pathlib import Path

from auditor.catalog.behaviour import Behaviour
from auditor.catalog.library import Library
from auditor.project.view import Project
from auditor.providers.base import Provider

# An agent that is listed here is imported only for a project that has one of its folders.
_OWN_FOLDERS = {
    "copilot-vscode": (),
    "droid": (".factory", ".factory-plugin", "plugin", "plugins"),
    "kiro": (".kiro",),
    "qwen-code": (".qwen", "qwen-extension.json", "plugin", "plugins"),
    "windsurf": (".windsurf", ".devin"),
}


def is_present(name: str, project: Project) -> bool:
    """Whether the project has files of this agent's own."""
    if name in _OWN_FOLDERS and project.top_names.isdisjoint(_OWN_FOLDERS[name]):
        return False
    return provider_class(name).present(project)


def possible_configs(names: Iterable[str], project: Project) -> list[str]:
    """The usual config paths of these agents, as far as the project has their first folder in any letter case."""
    top = {name.lower() for name in project.top_names}
    likely = (name for name in names if name not in _OWN_FOLDERS or not top.isdisjoint(_OWN_FOLDERS[name]))
    return [path for name in likely for path in provider_class(name).config_files if path.partition("/")[0] in top]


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
