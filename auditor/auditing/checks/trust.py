"""Edits that make an agent skip a hook until each user has reviewed it again."""

from collections.abc import Iterator
from functools import lru_cache

from auditor.auditing.coverage.model import Handler, Table
from auditor.findings.model import Finding
from auditor.findings.phrases import listing
from auditor.project.source import Source
from auditor.providers.model import Hook
from auditor.syntax.json_text import parse_json


def revoked(before: Table, after: Table) -> Iterator[Finding]:
    """Trust is stored by a handler's position and a hash of its definition, so a change to either ends it."""
    catalog = after.provider.catalog
    if not catalog.behaviour.trust_per_hook:
        return
    old, new = _reviewed(before), _reviewed(after)
    gone = [(place, handler.hook) for (place, definition), handler in old.items() if (place, definition) not in new]
    places, commands = {place for place, _ in gone}, {(hook.event.name, hook.command) for _, hook in gone}
    edited = [
        handler
        for (place, definition), handler in new.items()
        if (place, definition) not in old
        and (place in places or (handler.hook.event.name, handler.hook.command) in commands)
    ]
    if edited:
        labels = listing(dict.fromkeys(handler.reading.label for handler in edited), 3)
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


def _reviewed(table: Table) -> dict[tuple[object, object], Handler]:
    handlers = (handler for handler in table.handlers if handler.hook.layer == "project")
    return {(_position(handler.hook), _definition(table, handler.hook)): handler for handler in handlers}


def _definition(table: Table, hook: Hook) -> object:
    """With defaults filled in, and without the keys that the agent ignores."""
    others = ("statusMessage", "commandWindows", "additionalContextLimit", "input")
    written = tuple(repr(hook.node and hook.node.plain(key)) for key in others)
    return (
        hook.matcher,
        hook.kind,
        hook.command,
        table.provider.timeout(hook),
        hook.background,
        hook.fail_closed,
        written,
    )


def _position(hook: Hook) -> object:
    index = _indexes(hook.node.source, hook.node.syntax).get(hook.node.start) if hook.node else None
    return hook.at.file, hook.event.name, index


@lru_cache(maxsize=8)
def _indexes(source: Source, syntax: str) -> dict[int, tuple[int, int]]:
    """Each handler's group and place in it, by its offset. Entries that register nothing count too."""
    from auditor.syntax.toml_text import parse_toml

    events = (parse_json(source) if syntax == "json" else parse_toml(source)).members["hooks"]
    return {
        handler.start: (group_index, index)
        for groups in events.members.values()
        for group_index, group in enumerate(groups.items)
        if (handlers := group.get("hooks"))
        for index, handler in enumerate(handlers.items)
    }
