"""What the last run forbade and this one does not, so that no protection goes without a word."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from auditor.catalog.routes import DEPTHS
from auditor.policy.protection import ProtectRule
from auditor.project.view import Unreadable
from auditor.repair.enforce.layers import Layer


def lost(layer: Layer, before: Mapping[str, Sequence[str]], rules: Mapping[str, ProtectRule]) -> dict[str, list[str]]:
    """By rule. `before` has what each forbade, as the manifest lists it."""
    heirs = {item: rule.name for rule in rules.values() for item in rule.summary}
    written = _written_rules(layer)
    losses = {}
    for name, items in before.items():
        rule = rules.get(name)
        staying = set(rule.summary if rule else ())
        gone = [f"{item} (now under {heirs[item]})" if item in heirs else item for item in items if item not in staying]
        if rule and name in written and staying:
            gone += _loosened(written[name], rule)
        if gone:
            losses[name] = gone
    return losses


def _written_rules(layer: Layer) -> dict[str, Any]:
    """Empty where the file is missing or damaged."""
    try:
        data = json.loads(layer.project.read_bytes(layer.own("rules.json")) or b"")
        return {rule["name"]: rule for rule in data["rules"]}
    except (Unreadable, ValueError, LookupError, TypeError):
        return {}


def _loosened(written: Mapping[str, Any], rule: ProtectRule) -> list[str]:
    try:
        return list(dict.fromkeys([*_new_exceptions(written, rule), *_softer_settings(written, rule)]))
    except (ValueError, LookupError, TypeError, AttributeError):  # it was edited by hand, which is refused later
        return []


def _new_exceptions(written: Mapping[str, Any], rule: ProtectRule) -> Iterator[str]:
    """The policy's own, and not those that a release adds to a named action."""
    if not rule.exceptions:
        return
    for action in rule.actions:
        entry = next((entry for entry in written.get(action.kind, ()) if entry["text"] == action.text), None)
        if entry is None:
            continue
        earlier = replace(action, exceptions=tuple(entry.get("except", ())), unless=tuple(entry.get("unless", ())))
        for exception in rule.exceptions:
            if action.is_limited_by(exception) and not earlier.is_limited_by(exception):
                yield f"{exception} (a new exception)"


def _softer_settings(written: Mapping[str, Any], rule: ProtectRule) -> Iterator[str]:
    if rule.answer == "ask" and written.get("answer", "deny") == "deny":
        yield "what a user approves (answer: ask)"
    if DEPTHS.index(rule.depth) < DEPTHS.index(written["depth"]):
        yield f"{written['depth']} routes (depth: {rule.depth})"
