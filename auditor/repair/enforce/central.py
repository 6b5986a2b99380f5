"""Which central policies a run enforces: the one that it is given, and those that earlier runs were."""

from collections.abc import Sequence
from typing import NamedTuple

from auditor.policy.remembered import CENTRAL, Remembered, read_remembered
from auditor.repair.enforce.drafts import refusal
from auditor.repair.enforce.layers import Layer
from auditor.repair.enforce.manifest import Manifest

WAY_OUT = "Give the central policy with --policy, or remove its rules with --drop-central"


class Centrals(NamedTuple):
    policies: Sequence[Remembered]
    kept: Sequence[Remembered] = ()  # those of them that this run was not given


def choose_centrals(layer: Layer, manifest: Manifest, given: Remembered | None, *, drop: bool) -> Centrals:
    new = [given] if given and given.documents else []
    if drop:
        return Centrals(new)
    earlier = read_remembered(layer.project, layer.folder)
    if not earlier and not new and layer.own(CENTRAL) in manifest.digests:
        raise refusal(f"{layer.own(CENTRAL)} is missing, which held the central rules. {WAY_OUT}")
    if given is None:
        return Centrals(earlier, earlier)
    if any(policy.documents == given.documents for policy in earlier):  # a copy under another name changes nothing
        return Centrals(earlier, [policy for policy in earlier if policy.documents != given.documents])
    kept = [policy for policy in earlier if not _replaces(given, policy)]
    return Centrals([*kept, *new], kept)


def _replaces(given: Remembered, earlier: Remembered) -> bool:
    """Whether `given` is a later version of that policy, rather than another one."""
    has_its_rules = bool(given.documents) and set(earlier.rule_names) <= set(given.rule_names)
    return given.name == earlier.name or has_its_rules
