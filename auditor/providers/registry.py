"""Find the class for a provider. Each catalog folder has a package of the same name here, imported when needed."""

from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from auditor.catalog.behaviour import Behaviour
from auditor.catalog.library import Library
from auditor.providers.base import Provider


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
