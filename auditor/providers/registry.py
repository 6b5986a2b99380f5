"""Find the class for a provider. Each catalog folder has a package of the same name here, imported when needed."""

from collections.abc import Iterable, Sequence
from functools import cache
from importlib import import_module
from pathlib import Path

from auditor.catalog.behaviour import Behaviour
from auditor.catalog.library import Library
from auditor.catalog.locations import locations, providers
from auditor.project.view import Project
from auditor.providers.base import Provider

_PLUGIN_ROOTS = ("plugin", ".plugin")  # any agent's plugins can be under a name that starts so


def may_be_present(name: str, project: Project) -> bool:
    """A look at the names in the root, since importing each agent and seeking its files is much of a small audit."""
    where = locations(name)
    starts = where.roots + _PLUGIN_ROOTS
    candidates = project.once("agents' names", lambda: [top.lower() for top in project.top_names if is_agents(top)])
    return where.in_code or any(top.startswith(starts) for top in candidates)


def is_agents(name: str) -> bool:
    """Whether a name in a project's root may be that of a modelled agent's file or folder."""
    return name.lower().startswith(_every_root())


@cache
def _every_root() -> tuple[str, ...]:
    return (*(root for name in providers() for root in locations(name).roots), *_PLUGIN_ROOTS)


def is_present(name: str, project: Project) -> bool:
    """Whether the project has files of this agent's own."""
    return may_be_present(name, project) and provider_class(name).present(project)


def possible_configs(names: Iterable[str], project: Project) -> list[str]:
    """The usual config paths of these agents, as far as the project has their first folder in any letter case."""
    top = {name.lower() for name in project.top_names}
    paths = (path for name in names for path in locations(name).configs)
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
