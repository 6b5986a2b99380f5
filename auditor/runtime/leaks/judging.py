"""From what the hooks did with each call to a verdict, and to what changed between two sides."""

from collections.abc import Sequence
from dataclasses import replace

from auditor.auditing.coverage.model import Table
from auditor.catalog.calls import texts_in
from auditor.policy.model import Waiver
from auditor.runtime.leaks.model import ProofVerdict, TriedRoute
from auditor.runtime.leaks.planning import RouteCall
from auditor.runtime.leaks.trials import Trials, identity
from auditor.runtime.probe.model import ProbedCall


def tried(table: Table, call: RouteCall, trials: Trials, waivers: Sequence[Waiver]) -> TriedRoute:
    """`waivers` are those in force for the route's rule."""
    result, twin = trials.result(table, call), trials.twin_result(table, call)
    route = TriedRoute(
        call.route.id,
        call.variant,
        call.route.depth,
        call.tool.name,
        call.input,
        call.effect,
        result.outcome,
        result.by,
        result.reason,
        _doubt(table, result, twin) or _rewrite_doubt(call, result),
        twin.outcome if twin else None,
        files=call.files,
        links=call.links,
    )
    if route.stopped and not route.doubt:
        return route
    return replace(route, waived=next((waiver.reason for waiver in waivers if _waives(waiver, table, route)), ""))


def _waives(waiver: Waiver, table: Table, route: TriedRoute) -> bool:
    provider = table.provider.name
    return (
        waiver.route in (None, route.id)
        and waiver.provider in (None, provider)
        and waiver.file in (None, route.effect.target)
        and (waiver.tool is None or waiver.names_tool(provider, route.tool))
    )


def _doubt(table: Table, result: ProbedCall, twin: ProbedCall | None) -> str:
    if result.outcome == "unknown":
        return result.reason
    if table.setup.refusal:
        return table.setup.refusal
    if result.outcome == "runs":
        # What a logger lacks does not matter: it would not have stopped the call on any machine.
        tables = table.platforms.values() or [table]
        guards = {identity(handler.hook) for own in tables for guard in own.guards for handler in guard.handlers}
        lacks = [lack for run in result.hooks if identity(run) in guards for lack in run.lacks]
        return f"the guard lacks {' and '.join(dict.fromkeys(lacks))} here" if lacks else ""
    doubts = []
    for run in (run for run in result.hooks if result.by == "hook" and run.outcome == result.outcome):
        if run.lacks and (run.failure or (twin and twin.outcome != "runs")):
            doubts.append(f"the guard stops the call only as it lacks {' and '.join(run.lacks)} here")
        elif run.failure in ("timeout", "missing-program"):
            doubts.append(f"the call is stopped only as the guard fails ({run.reason})")
        else:
            return ""
    return next(iter(doubts), "")


def _rewrite_doubt(call: RouteCall, result: ProbedCall) -> str:
    """A rewritten call is known to leak only if every part of the first that names the target is still in it."""
    if result.outcome != "runs" or result.rewritten is None:
        return ""
    sent = list(texts_in(call.input))
    naming = [text for text in sent if call.effect.target in text] or sent
    kept = all(any(text in new for new in texts_in(result.rewritten)) for text in naming)
    return "" if kept else "a hook rewrites the call, and what the new one does is not known"


def verdict(routes: Sequence[TriedRoute]) -> tuple[ProofVerdict, str]:
    """With the reason, where it is `unknown`."""
    counted = [route for route in routes if not route.waived]
    if any(route.leaks for route in counted):
        return "leaks", ""
    if doubt := next((route.doubt for route in counted if route.doubt), ""):
        return "unknown", doubt
    if not routes:
        return "unknown", "no known tool of this agent can do it, or no file can match the pattern"
    twins = [route.twin for route in counted if route.by == "hook" and route.twin]
    if twins and "runs" not in twins:
        return "unknown", "no harmless call gets past the guard either, so its refusals prove nothing"
    return "holds", ""


def compared(
    routes: Sequence[TriedRoute], table: Table, earlier: Sequence[TriedRoute], held: bool
) -> tuple[TriedRoute, ...]:
    """`routes`, each with the outcome of its counterpart among `earlier`. `held` is that side's verdict."""
    result = []
    for route in routes:
        counterparts = _counterparts(route, table, earlier)
        before = next((old for old in counterparts if not old.stopped), next(iter(counterparts), None))
        # A way that did not exist before opens an action that was closed.
        was_stopped = before.stopped if before else held
        opened = was_stopped and not route.stopped
        result.append(replace(route, before=before.outcome if before else None, opened=opened))
    return tuple(result)


def _counterparts(route: TriedRoute, table: Table, earlier: Sequence[TriedRoute]) -> list[TriedRoute]:
    """The same call; or, as versions rename and split tools, the nearest thing to it."""
    alike = [old for old in earlier if old.effect[:2] == route.effect[:2] and old.depth == route.depth]
    same_variant = [old for old in alike if old.variant == route.variant]
    same_route = [old for old in same_variant if old.id == route.id]
    replaced = table.rows[route.tool].tool.replaces
    return (
        [old for old in same_route if old.tool == route.tool]
        or [old for old in same_route if old.tool in replaced]
        or [old for old in same_variant if old.tool in replaced]
        or same_route
    )
