"""Whether a named hook really starts after the hooks that the policy puts before it."""

from collections.abc import Iterator, Sequence
from itertools import product

from auditor.auditing.checks.context import Audited
from auditor.auditing.coverage.model import Handler, Table
from auditor.findings.model import Finding
from auditor.policy.model import NamedHook

_PHASES = {"pre-tool": 1, "permission": 2, "post-tool": 3}
_ONE_HANDLER = "call both from one handler, in that order"


def check_order(audited: Audited, named: NamedHook, handlers: Sequence[Handler]) -> Iterator[Finding]:
    table = audited.table
    for name in named.after:
        first = audited.policy.hooks[name]
        earlier = [handler for handler in table.handlers if first.matches(handler.hook)]
        for late in handlers:
            if fault := _fault(table, earlier, late, first, named):
                problem, fix = fault
                yield Finding(
                    "hook-order",
                    f"{named.name} must run after {name}, but {problem}",
                    f"{fix[0].upper()}{fix[1:]}.",
                    late.hook.at,
                    subject=f"{named.name} after {name}",
                    evidence=audited.catalog.behaviour_evidence.get("order"),
                )
                break


def _fault(
    table: Table, earlier: Sequence[Handler], late: Handler, first: NamedHook, second: NamedHook
) -> tuple[str, str] | None:
    """The problem and its remedy, for the first call on which both are started and no run of `first` comes first."""
    tools: list[str | None] = [*late.selections] or [None]
    faults: dict[str | None, list[tuple[str, str] | None]] = {}
    for tool, early in product(tools, earlier):
        if tool is None or tool in early.selections:
            faults.setdefault(tool, []).append(_pair_fault(table, early, late, tool, first, second))
    return next((found[0] for found in faults.values() if all(found)), None)


def _pair_fault(
    table: Table, early: Handler, late: Handler, tool: str | None, first: NamedHook, second: NamedHook
) -> tuple[str, str] | None:
    provider, before, after = table.provider, early.hook, late.hook
    if early is late:
        in_order = before.shown.find(first.command) <= before.shown.find(second.command)
        return None if in_order else ("the command that runs both has them the other way round", "swap them")
    if before.event.name != after.event.name:
        stages = [_PHASES.get(hook.event.phase) for hook in (before, after)]
        if not stages[0] or not stages[1] or stages[0] < stages[1]:
            return None
        if stages[0] > stages[1]:
            return f"{after.event.name} comes before {before.event.name}", f"move {first.name} to {after.event.name}"
    if before.background:
        return f"{first.name} is async, so nothing waits for it", "remove the async setting"
    together = [
        handler.hook
        for handler in table.handlers
        if handler.hook.event.phase == after.event.phase
        and (tool in handler.selections if tool else handler.hook.event == after.event)
    ]
    if provider.concurrent(together):
        key = provider.behaviour.sequential_key
        fix = f'set "{key}": true on the group' if key else _ONE_HANDLER
        return f"{provider.name} starts the hooks of one call at the same time", fix
    one_group = (before.name, before.at.file, before.event.name) == (after.name, after.at.file, after.event.name)
    if provider.behaviour.order == "unstable" and not one_group:
        return f"{provider.name} keeps no fixed order between groups", "put both in one group"
    if provider.behaviour.order not in ("concurrent", "sequential", "unstable"):
        return f"the order in which {provider.name} runs hooks is not known", _ONE_HANDLER
    if table.handlers.index(early) > table.handlers.index(late):
        return "it is registered first", f"move it below {first.name}"
    return None
