"""Whether a named hook really starts after the hooks that the policy puts before it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from auditor.auditing.checks.context import Audited
from auditor.auditing.coverage.model import Handler, Table
from auditor.findings.model import Finding
from auditor.policy.model import NamedHook
from auditor.providers.model import Hook

_PHASE_ORDER = {"pre-tool": 1, "permission": 2, "post-tool": 3}
_USE_ONE_HANDLER = "Call both from one handler, in that order."


class _WrongOrder(NamedTuple):
    problem: str
    fix: str


def check_order(audited: Audited, named: NamedHook, handlers: Sequence[Handler]) -> Iterator[Finding]:
    """At most one finding for each hook in the named hook's `after`. `handlers` are those that run the named hook."""
    for name in named.after:
        for handler in handlers:
            if wrong := _wrong_order(audited.table, audited.policy.hooks[name], named, handler):
                yield Finding(
                    "hook-order",
                    f"{named.name} must run after {name}, but {wrong.problem}",
                    wrong.fix,
                    handler.hook.at,
                    subject=f"{named.name} after {name}",
                    evidence=audited.catalog.behaviour_evidence.get("order"),
                )
                break


def _wrong_order(table: Table, first: NamedHook, second: NamedHook, late: Handler) -> _WrongOrder | None:
    """Look for a call that starts both hooks, with no run of `first` sure to come before `late`, a run of `second`."""
    earlier = [handler for handler in table.handlers if first.matches(handler.hook)]
    tools: list[str | None] = [*late.selections] or [None]  # None for an event that is not about a tool
    for tool in tools:
        started = [early for early in earlier if tool is None or tool in early.selections]
        problems = [_wrong_order_of_pair(table, early, late, tool, first, second) for early in started]
        if problems and None not in problems:
            return problems[0]
    return None


def _wrong_order_of_pair(
    table: Table, early: Handler, late: Handler, tool: str | None, first: NamedHook, second: NamedHook
) -> _WrongOrder | None:
    """Why `early`, which runs `first`, may not have ended when `late` runs `second` on a call to `tool`."""
    if early is late:
        command = early.hook.shown
        if command.find(first.command) <= command.find(second.command):
            return None
        return _WrongOrder("the command that runs both has them the other way round", "Swap them.")
    early_event, late_event = early.hook.event, late.hook.event
    if early_event.name != late_event.name:
        early_phase, late_phase = _PHASE_ORDER.get(early_event.phase), _PHASE_ORDER.get(late_event.phase)
        if early_phase is None or late_phase is None or early_phase < late_phase:
            return None
        if early_phase > late_phase:
            problem = f"{late_event.name} comes before {early_event.name}"
            return _WrongOrder(problem, f"Move {first.name} to {late_event.name}.")
    if early.hook.background:
        return _WrongOrder(f"{first.name} is async, so nothing waits for it", "Remove the async setting.")
    if unordered := _no_fixed_order(table, early.hook, late.hook, tool):
        return unordered
    if table.handlers.index(early) > table.handlers.index(late):
        return _WrongOrder("it is registered first", f"Move it below {first.name}.")
    return None


def _no_fixed_order(table: Table, early: Hook, late: Hook, tool: str | None) -> _WrongOrder | None:
    """Why the agent may not run these two hooks of one phase in the order in which they are registered."""
    provider, behaviour = table.provider, table.provider.behaviour
    same_phase = [handler for handler in table.handlers if handler.hook.event.phase == late.event.phase]
    if tool:
        started = [handler.hook for handler in same_phase if tool in handler.selections]
    else:
        started = [handler.hook for handler in same_phase if handler.hook.event == late.event]
    if provider.concurrent(started):
        key = behaviour.sequential_key
        fix = f'Set "{key}": true on the group.' if key else _USE_ONE_HANDLER
        return _WrongOrder(f"{provider.name} starts the hooks of one call at the same time", fix)
    same_group = (early.name, early.at.file, early.event.name) == (late.name, late.at.file, late.event.name)
    if behaviour.order == "unstable" and not same_group:
        return _WrongOrder(f"{provider.name} keeps no fixed order between groups", "Put both in one group.")
    if behaviour.order not in ("concurrent", "sequential", "unstable"):
        return _WrongOrder(f"the order in which {provider.name} runs hooks is not known", _USE_ONE_HANDLER)
    return None
