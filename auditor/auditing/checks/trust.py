"""Edits that make an agent skip a hook until each user has reviewed it again."""

from collections.abc import Hashable, Iterator
from functools import lru_cache
from typing import NamedTuple

from auditor.auditing.coverage.model import Handler, Table
from auditor.findings.model import Finding
from auditor.findings.phrases import listing
from auditor.project.source import Source
from auditor.providers.model import Hook
from auditor.syntax.json_text import parse_json

_OTHER_HASHED_KEYS = ("statusMessage", "commandWindows", "additionalContextLimit", "input")


class _TrustKey(NamedTuple):
    """What a user's trust in one handler is stored under. A change to either part ends it."""

    position: Hashable
    definition: Hashable


def revoked(before: Table, after: Table) -> Iterator[Finding]:
    """A warning where a change moves or edits handlers that users have already reviewed."""
    catalog = after.provider.catalog
    if not catalog.behaviour.trust_per_hook:
        return
    if edited := _moved_or_edited(before, after):
        labels = listing(dict.fromkeys(handler.reading.label for handler in edited), most=3)
        yield Finding(
            "trust-required",
            f"after this change {catalog.title} skips {labels}, without a message, until each user reviews it again",
            "Tell everyone to review the hooks with /hooks. A group added below the others leaves their trust intact.",
            edited[0].hook.at,
            "its definition or its position changed",
            level="warning",
            subject="revoked",
            evidence=catalog.behaviour_evidence["trust_per_hook"],
        )


def _moved_or_edited(before: Table, after: Table) -> list[Handler]:
    """The handlers with a new trust key that took over the position or the command of one that is gone."""
    old, new = _by_trust_key(before), _by_trust_key(after)
    gone = {key: handler.hook for key, handler in old.items() if key not in new}
    positions = {key.position for key in gone}
    commands = {(hook.event.name, hook.command) for hook in gone.values()}
    changed = []
    for key, handler in new.items():
        succeeds_one = key.position in positions or (handler.hook.event.name, handler.hook.command) in commands
        if key not in old and succeeds_one:
            changed.append(handler)
    return changed


def _by_trust_key(table: Table) -> dict[_TrustKey, Handler]:
    """The project's own handlers, which are those that need a review."""
    handlers = [handler for handler in table.handlers if handler.hook.layer == "project"]
    return {_TrustKey(_position(handler.hook), _definition(table, handler.hook)): handler for handler in handlers}


def _definition(table: Table, hook: Hook) -> Hashable:
    """What the agent hashes: the handler with defaults filled in, and without the keys that it ignores."""
    others = [hook.node.plain(key) if hook.node else None for key in _OTHER_HASHED_KEYS]
    timeout = table.provider.timeout(hook)
    return hook.matcher, hook.kind, hook.command, timeout, hook.background, hook.fail_closed, repr(others)


def _position(hook: Hook) -> Hashable:
    """The handler's file and event, and its place among that event's groups."""
    index = _indexes(hook.node.source, hook.node.syntax).get(hook.node.start) if hook.node else None
    return hook.at.file, hook.event.name, index


@lru_cache(maxsize=8)
def _indexes(source: Source, syntax: str) -> dict[int, tuple[int, int]]:
    """Each handler's group and place in it, by its offset. Entries that register nothing count too."""
    from auditor.syntax.toml_text import parse_toml

    root = parse_json(source) if syntax == "json" else parse_toml(source)
    indexes = {}
    for groups in root.members["hooks"].members.values():
        for group_index, group in enumerate(groups.items):
            if handlers := group.get("hooks"):
                for index, handler in enumerate(handlers.items):
                    indexes[handler.start] = (group_index, index)
    return indexes
