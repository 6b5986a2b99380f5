"""Find the class for a provider. Each catalog folder has a package of the same name here, imported when needed."""

from collections.abc import Iterable, Sequence
from functools import cache
from importlib import import_module
from pathlib import Path

from auditor.catalog.behaviour import Behaviour
from auditor.catalog.library import Library
from auditor.project.view import Project
from auditor.providers.base import Provider

# Importing an agent and looking for each of its files is much of a small audit. So an agent that is listed here is
# passed over unless a name in the project's root starts with one of its own or a plugin's. A test holds the list
# against what the agent looks for.
_OWN_NAMES = {
    "antigravity-cli": (".agent", "_agent"),
    "claude-code": (".claude", "hooks"),
    "codex-cli": (".codex", ".agents"),
    "copilot-cli": (".github",),
    "copilot-vscode": (".github",),
    "cursor": (".cursor",),
    "droid": (".factory",),
    "gemini-cli": (".gemini", "gemini-extension"),
    "kiro": (".kiro",),
    "qwen-code": (".qwen", "qwen-extension"),
    "windsurf": (".windsurf", ".devin"),
}
_PLUGIN_NAMES = ("plugin", ".plugin")
_ANY_NAME = sum(_OWN_NAMES.values(), _PLUGIN_NAMES)


def may_be_present(name: str, project: Project) -> bool:
    return name not in _OWN_NAMES or name in project.once("agents", lambda: _with_own_names(project))


def is_agents(name: str) -> bool:
    """Whether a name in a project's root may be that of a modelled agent's file or folder."""
    return name.lower().startswith(_ANY_NAME)


def _with_own_names(project: Project) -> set[str]:
    names = [name.lower() for name in project.top_names if is_agents(name)]
    return {agent for name in names for agent, own in _OWN_NAMES.items() if name.startswith(own + _PLUGIN_NAMES)}


def is_present(name: str, project: Project) -> bool:
    """Whether the project has files of this agent's own."""
    return may_be_present(name, project) and provider_class(name).present(project)


def possible_configs(names: Iterable[str], project: Project) -> list[str]:
    """The usual config paths of these agents, as far as the project has their first folder in any letter case."""
    top = {name.lower() for name in project.top_names}
    paths = (path for name in names if may_be_present(name, project) for path in provider_class(name).config_files)
    return [path for path in paths if path.partition("/")[0] in top]


@cache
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
