"""Which agents get the guard, at which versions."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from auditor.auditing.scope import Agent, Scope, scope_of
from auditor.catalog.library import Library
from auditor.repair.enforce.drafts import refusal
from auditor.repair.enforce.manifest import Manifest


class Agents(NamedTuple):
    versions: dict[str, list[Agent]]  # by name, the oldest first
    dropped: list[str]

    def named_versions(self, name: str) -> list[str]:
        """Those that `--target` gave, which only the manifest can remember."""
        return [agent.provider.catalog.version for agent in self.versions[name] if agent.version_source == "option"]


def choose_agents(scope: Scope, manifest: Manifest, drop: Collection[str], also: Sequence[str] = ()) -> Agents:
    """Those of earlier runs stay until they are dropped, since all share one guard."""
    named, library = scope.options.named_targets(), scope.options.library
    asked_for = {*named, *scope.policy.targets}
    dropping = {library.provider(name) for name in drop}
    if both := dropping & asked_for:
        raise refusal(f"{min(both)} cannot be dropped while --target or the policy's `targets` names it")
    dropped = sorted({*manifest.dropped, *dropping} - asked_for)

    versions: dict[str, Sequence[str]] = dict.fromkeys([*(agent.provider.name for agent in scope.agents), *also], ())
    versions |= manifest.agents
    # A version that the policy names outranks one that an earlier run was given.
    versions |= {name: () for name in scope.policy.targets if name in versions}
    versions |= {name: chosen for name, chosen in named.items() if chosen}
    targets = []
    for name, chosen in versions.items():
        if name not in dropped:
            targets += [f"{name}@{version}" for version in chosen] or [name]
    if not targets:
        return Agents({}, dropped)

    found = scope_of(scope.path, scope.project, replace(scope.options, targets=targets)).agents
    by_name: dict[str, list[Agent]] = {}
    for agent in sorted(found, key=lambda agent: _by_name_and_age(agent, library)):
        by_name.setdefault(agent.provider.name, []).append(agent)
    return Agents(by_name, dropped)


def _by_name_and_age(agent: Agent, library: Library) -> tuple[str, int]:
    catalog = agent.provider.catalog
    releases = [release.version for release in library.releases(catalog.provider)]
    return catalog.provider, releases.index(catalog.release.version)
