"""What the user's and the managed layer need beyond the guard's entry, and what still defeats them."""

import os
import posixpath
from collections.abc import Iterator, Sequence
from typing import Any

from auditor.auditing.scope import Scope
from auditor.catalog.library import Library
from auditor.catalog.model import Catalog
from auditor.catalog.registering import guard_entry, in_tree, managed_layer
from auditor.providers.enforcement import ConfigEntry, GuardSite
from auditor.repair.enforce.layers import Layer
from auditor.repair.enforce.native import Native


def default_agents(layer: Layer, scope: Scope, in_use: Sequence[str]) -> list[str]:
    """Those that get the guard without being named. `in_use` are the agents of the project at hand."""
    library = scope.options.library
    if layer.name == "project" or scope.options.targets:
        return []
    if layer.name == "user":
        found = [name for name in library.providers if name in in_use or _has_home(layer, library, name)]
    else:
        found = [] if scope.policy.targets else [name for name in library.providers if not _is_costly(library, name)]
    return [name for name in found if has_layer(library.catalog(name), layer)]


def _is_costly(library: Library, name: str) -> bool:
    managed = managed_layer(library.catalog(name))
    return bool(managed and managed.cost)


def _has_home(layer: Layer, library: Library, name: str) -> bool:
    entry = guard_entry(library.catalog(name))
    if entry is None or not entry.user_file:
        return False
    return layer.project.exists(posixpath.dirname(entry.user_file).removesuffix("/hooks"))


def has_layer(catalog: Catalog, layer: Layer) -> bool:
    entry, managed = guard_entry(catalog), managed_layer(catalog)
    if entry is None:
        return False
    if layer.name == "managed":
        return managed is not None and layer.system in managed.folders
    return layer.name == "project" or bool(entry.user_file)


def managed_entries(site: GuardSite, native: Sequence[Native], *, managed_only: bool) -> list[Native]:
    """The pins, and those of a project's `native` rules that the layer can hold too."""
    managed, system = managed_layer(site.catalog), site.platforms[0]
    assert managed
    entries = [Native(_setting(site.file, key, value)) for key, value in managed.pins.items()]
    if managed_only and (switch := site.catalog.behaviour.managed_only_switch):
        file = in_tree(managed.switch_files[system]) if managed.switch_files else site.file
        entries.append(Native(_setting(file, switch, True), "no hook of a project or a user runs any more"))
    for entry, _ in native:
        if name := managed.native_files.get(entry.file):
            file = in_tree(f"{managed.folders[system]}/{name}")
            entries.append(Native(entry._replace(file=file), managed.native_cost))
    return entries


def _setting(file: str, dotted_key: str, value: Any) -> ConfigEntry:
    return ConfigEntry(file, "set", tuple(dotted_key.split(".")), value)


def costs(site: GuardSite) -> list[str]:
    managed = managed_layer(site.catalog)
    return [managed.cost] if site.layer == "managed" and managed and managed.cost else []


def defeats(site: GuardSite) -> Iterator[str]:
    if site.layer == "managed" and (managed := managed_layer(site.catalog)):
        yield from managed.defeated_by
    if site.layer == "user":
        yield from site.facts.user_defeated_by
        if (variable := site.facts.home_variable) and os.environ.get(variable):
            yield f"{variable} is set here, so the agent may not read ~/{site.file}. Copy the entry to where it points."
