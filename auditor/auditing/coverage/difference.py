"""The difference between two tables of one agent: two versions, or two revisions."""

from collections.abc import Iterator
from typing import NamedTuple

from auditor.auditing.coverage.model import MEETS_REQUIREMENT, Coverage, Guard, Row, Table
from auditor.catalog.model import FAILURE_MODES

_STRENGTH: dict[Coverage, int] = {"guarded": 2, "removed": 2, "partial": 1}


class Loss(NamedTuple):
    """Calls that reached a guard, or were impossible, and now do not."""

    before: Row
    after: Row
    guard: Guard | None  # the old side's; None where a native control had removed the tool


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
    for row in after.rows.values():
        old = predecessor(row, before)
        if old is None or row.coverage == "removed":
            continue
        if old.coverage == "removed" and row.tool.mutating and row.coverage not in MEETS_REQUIREMENT:
            yield Loss(old, row, None)
        had = {guard.reading.identity: _reach(guard, old) for guard in old.guards}
        has = {guard.reading.identity: _reach(guard, row) for guard in row.guards}
        # A guard that is new to the tool stands in for one that went, as when a script is renamed.
        newcomer = max((reach for identity, reach in has.items() if identity not in had), default=0)
        for guard in old.guards:
            if max(has.get(guard.reading.identity, 0), newcomer) < _reach(guard, old):
                yield Loss(old, row, guard)


def _reach(guard: Guard, row: Row) -> int:
    return _STRENGTH["guarded" if row.tool.name in guard.whole else "partial"]


def changes(before: Table, after: Table) -> Iterator[str]:
    """What an upgrade changes besides coverage, for people to read."""
    old, new = before.provider.catalog, after.provider.catalog
    renamed = False
    for row in after.rows.values():
        tool, earlier = row.tool, predecessor(row, before)
        if earlier is None or not (tool.mutating or row.guards or earlier.guards):
            continue
        parameters = [f"{a} → {b}" for a, b in tool.renamed_parameters.items() if a in earlier.tool.parameters]
        if parameters or earlier.tool.name != tool.name:
            renamed = True
            name = tool.name if earlier.tool.name == tool.name else f"{earlier.tool.name} → {tool.name}"
            yield f"{name}: {', '.join(parameters)}" if parameters else name
    for mode in FAILURE_MODES:
        was, now = old.failure_modes.get(mode), new.failure_modes.get(mode)
        if was and now and was != now:
            yield f"{mode}: {was} → {now}"
    if bool(old.fail_closed) != bool(new.fail_closed) and (switch := new.fail_closed or old.fail_closed):
        yield f"`{switch.key}` {'now makes' if new.fail_closed else 'no longer makes'} a failed guard block"
    if renamed and new.behaviour.local_dispatch:
        yield "Code that dispatches tool calls locally needs the new names and parameters too."
