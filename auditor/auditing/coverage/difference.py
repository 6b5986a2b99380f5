"""The difference between two tables of one agent: two versions, or two revisions."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from auditor.auditing.coverage.model import REACHES_A_GUARD, AuditedGuard, Row, Table
from auditor.catalog.model import FAILURE_MODES

_UNKNOWN, _ASSUMED, _READ = range(3)


class Loss(NamedTuple):
    """Calls that a guard could block, or that were impossible, and now are not."""

    before: Row
    after: Row
    guard: AuditedGuard | None  # the old side's; None where a native control had removed the tool
    proven: bool = True  # False where the guard may never have blocked them


class NewDoubt(NamedTuple):
    """A tool that still reaches a guard, of which less is known than before."""

    kind: Literal[
        "unknown", "unconfirmed", "changed tool"
    ]  # the last: an unconfirmed guard gets a new name or new arguments
    row: Row
    guard: AuditedGuard  # the new side's


def predecessor(row: Row, before: Table) -> Row | None:
    """The old row of the same tool, following a rename."""
    names = (row.tool.name, *row.tool.replaces)
    old = next((before.rows[name] for name in names if name in before.rows), None)
    if old is None and row.tool.evidence is None and row.tool.name.endswith("*"):
        # An MCP server's row is renamed when the agent changes how it names such tools.
        same_form = before.provider.behaviour.mcp_name == "{tool}"
        return before.rows.get("*") if same_form else None
    return old


def losses(before: Table, after: Table) -> Iterator[Loss]:
    """Judged per guard: another script that always saw the tool does not make up for the one that stopped."""
    for old, row in _pairs(before, after):
        if old.coverage == "removed" and row.tool.mutating and row.coverage not in REACHES_A_GUARD:
            yield Loss(old, row, None)
        for guard in _guards(old):
            if not _successor(guard, old, row):
                proven = _is_proven(guard, old, row)
                if proven or (row.tool.mutating and row.tool.availability != "niche"):
                    yield Loss(old, row, guard, proven)


def doubts(before: Table, after: Table) -> Iterator[NewDoubt]:
    for old, row in _pairs(before, after):
        name = row.tool.name
        for guard in _guards(old):
            successor = _successor(guard, old, row)
            if successor and _certainty(successor, name) < _certainty(guard, old.tool.name):
                yield NewDoubt("unknown" if name in successor.undecided else "unconfirmed", row, successor)
        if old.tool.seen_as != row.tool.seen_as or not set(old.tool.parameters) <= set(row.tool.parameters):
            yield from (NewDoubt("changed tool", row, guard) for guard in row.guards if name in guard.assumed)
            if not _guards(old) and row.coverage == "unknown":
                yield from (NewDoubt("unknown", row, guard) for guard in row.undecided if row.tool.mutating)


def _pairs(before: Table, after: Table) -> Iterator[tuple[Row, Row]]:
    for row in after.rows.values():
        if row.coverage != "removed" and (old := predecessor(row, before)):
            yield old, row


def _guards(row: Row) -> list[AuditedGuard]:
    return list(dict.fromkeys((*row.guards, *row.undecided)))


def _successor(guard: AuditedGuard, old: Row, row: Row) -> AuditedGuard | None:
    """The guard that now does this one's job: itself, or one that is new to the tool, as when a script is renamed."""
    name = row.tool.name
    others = {other.reading.identity for other in _guards(old) if other is not guard}
    observers = {handler.reading.identity for handler in old.observers if handler.may_block} - {guard.reading.identity}
    candidates = [
        candidate
        for candidate in _guards(row)
        if candidate.reading.identity not in others
        and (candidate.reading.identity not in observers or _certainty(candidate, name) == _READ)
        and _sees_every_call(candidate, name) >= _sees_every_call(guard, old.tool.name)
    ]
    return max(candidates, key=lambda candidate: _certainty(candidate, name), default=None)


def _certainty(guard: AuditedGuard, name: str) -> int:
    if name in guard.undecided:
        return _UNKNOWN
    return _ASSUMED if name in guard.assumed else _READ


def _sees_every_call(guard: AuditedGuard, name: str) -> bool:
    return any(handler.sees_every_call(name) and handler.may_stop(name) for handler in guard.handlers)


def _is_proven(guard: AuditedGuard, old: Row, row: Row) -> bool:
    name = old.tool.name
    if name in guard.undecided:
        return not guard.tools  # with none that it is known to block, these tools are what it was there for
    if name not in guard.assumed or name != row.tool.name:
        return True
    # Where the guard, or its replacement, has become readable, it may only show what it always did.
    earlier = [*(other.reading for other in _guards(old)), *(handler.reading for handler in old.observers)]
    others = {reading.identity for reading in earlier} - {guard.reading.identity}
    return not any(handler.may_block and handler.reading.identity not in others for handler in row.observers)


def changes(before: Table, after: Table) -> Iterator[str]:
    """What an upgrade changes besides coverage, for people to read."""
    old, new = before.provider.catalog, after.provider.catalog
    renamed = list(_renames(before, after))
    yield from renamed
    for mode in FAILURE_MODES:
        was, now = old.failure_modes.get(mode), new.failure_modes.get(mode)
        if was and now and was != now:
            yield f"{mode}: {was} → {now}"
    if bool(old.fail_closed) != bool(new.fail_closed) and (switch := new.fail_closed or old.fail_closed):
        yield f"`{switch.key}` {'now makes' if new.fail_closed else 'no longer makes'} a failed guard block"
    if renamed and new.behaviour.local_dispatch:
        yield "Code that dispatches tool calls locally needs the new names and parameters too."


def _renames(before: Table, after: Table) -> Iterator[str]:
    """The new names of tools and parameters, where the tool changes things or has a guard."""
    for row in after.rows.values():
        tool, earlier = row.tool, predecessor(row, before)
        if earlier is None or not (tool.mutating or _guards(row) or _guards(earlier)):
            continue
        name = tool.name if earlier.tool.name == tool.name else f"{earlier.tool.name} → {tool.name}"
        renamed = tool.renamed_parameters.items()
        parameters = [f"{old} → {new}" for old, new in renamed if old in earlier.tool.parameters]
        if parameters:
            yield f"{name}: {', '.join(parameters)}"
        elif earlier.tool.name != tool.name:
            yield name
