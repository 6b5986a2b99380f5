"""Where each agent keeps its configuration.

Every audit needs this for every agent, before any version is known, so it is a small file beside the catalog.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property

from auditor.project.resources import CATALOGS


@dataclass(frozen=True)
class Locations:
    files: Mapping[str, str] = field(default_factory=dict)  # each config with its layer, in the order of loading
    misplaced: Sequence[str] = ()  # files in which people put hooks, and which the agent never reads
    patterns: Sequence[str] = ()  # regexes for further paths that identify a file as this agent's
    other_roots: Sequence[str] = ()  # further names in a project's root under which it can have files
    in_code: bool = False  # its hooks can be in any source file

    def in_layer(self, *layers: str) -> tuple[str, ...]:
        return tuple(path for path, layer in self.files.items() if layer in layers)

    @cached_property
    def project_files(self) -> tuple[str, ...]:
        """The first is the usual one."""
        return self.in_layer("project", "local")

    @cached_property
    def configs(self) -> tuple[str, ...]:
        """The files of a project that are meant for this agent, whether or not it reads them."""
        return (*self.project_files, *self.misplaced)

    @cached_property
    def roots(self) -> tuple[str, ...]:
        """How the names of its files and folders in a project's root start."""
        return (*{path.partition("/")[0] for path in self.configs}, *self.other_roots)


@cache
def providers() -> tuple[str, ...]:
    return tuple(sorted(path.name for path in CATALOGS.iterdir() if path.is_dir()))


@cache
def locations(provider: str) -> Locations:
    return Locations(**json.loads((CATALOGS / provider / "locations.json").read_bytes()))
