"""Hooks that start a guard whose folder someone has deleted, and with it the record of what to take back.

Such a hook blocks every call.
"""

from auditor.catalog.library import Library
from auditor.catalog.registering import guard_entry
from auditor.providers.enforcement import ConfigEntry
from auditor.providers.guard_command import is_as_written
from auditor.providers.registry import provider_class
from auditor.repair.enforce.drafts import refusal
from auditor.repair.enforce.layers import Layer
from auditor.repair.enforce.manifest import MANIFEST, Manifest


def recovered_manifest(layer: Layer, library: Library) -> Manifest:
    """Without native rules, which cannot be told from the user's own, and which lock nobody out."""
    if layer.project.exists(layer.own("hook.py")):
        raise refusal(f"{layer.own(MANIFEST)} is missing. Restore it from git, or have `audit enforce` write it anew")
    entries = {name: _entries(layer, library, name) for name in library.providers if guard_entry(library.catalog(name))}
    agents = [name for name in entries if entries[name]]
    return Manifest(agents=dict.fromkeys(agents, ()), entries=[entry for name in agents for entry in entries[name]])


def _entries(layer: Layer, library: Library, name: str) -> list[ConfigEntry]:
    setup = provider_class(name)(library.catalog(name)).load(layer.as_agents_see(layer.project))[0]
    entries = []
    for hook in setup.hooks:
        file = hook.at.file.lstrip("~/")
        if hook.node and is_as_written(hook.shown) and file.endswith(".json"):
            entries.append(ConfigEntry(file, "append", (), hook.node.value))
    return entries
