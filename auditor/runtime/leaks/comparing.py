"""What changed between two sides: the routes that opened, and the everyday calls that are newly refused."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from auditor.auditing.coverage.model import Table
from auditor.runtime.leaks.calls import PlannedCall
from auditor.runtime.leaks.model import TriedRoute
from auditor.runtime.leaks.trials import Trial


def compared(routes: Sequence[TriedRoute], table: Table, earlier: Sequence[TriedRoute], held: bool) -> list[TriedRoute]:
    """`routes`, each with the outcome of its counterpart among `earlier`. `held` is that side's verdict."""
    result = []
    for route in routes:
        counterparts = _counterparts(route, table, earlier)
        before = next((old for old in counterparts if not old.stopped), next(iter(counterparts), None))
        # A way that did not exist before opens an action that was closed.
        was_stopped = before.stopped if before else held
        opened = was_stopped and not route.stopped
        result.append(replace(route, before=before.outcome if before else None, opened=opened))
    return result


def vanished(
    routes: Sequence[TriedRoute], table: Table, earlier: Sequence[TriedRoute], before: Table
) -> Iterator[TriedRoute]:
    """The routes that were stopped and are no longer tried. Nothing shows that they are closed, so they are opened."""
    still_tried = {name for route in routes for name in _names(table, route.tool)}
    for old in earlier:
        # A tool that is given another effect may still be called, but along other routes.
        changed_effect = old.tool in table.rows and table.tool(old.tool).effect != before.tool(old.tool).effect
        if old.stopped and (old.tool not in still_tried or changed_effect):
            why = f"calls of {old.tool} were stopped, and are no longer tried"
            gone = replace(old, outcome="unknown", by=None, reason=why, doubt=why, twin=None, denied_by=())
            yield replace(gone, tried=False, before=old.outcome, opened=True)


def is_new_lockout(table: Table, call: PlannedCall, now: Trial, earlier: Mapping[PlannedCall, Trial]) -> bool:
    """Whether a hook refuses an everyday call that ran before, and would on any machine."""
    refusals = [run for run in now.result.hooks if run.outcome == "blocked"]
    if now.result.by != "hook" or not any(not run.lacks and run.failure != "timeout" for run in refusals):
        return False
    names = _names(table, call.tool.name)
    before = [trial for old, trial in earlier.items() if old.tool.name in names and old.effect == call.effect]
    return bool(before) and all(trial.result.outcome == "runs" for trial in before)


def _names(table: Table, name: str) -> tuple[str, ...]:
    """A tool's name, and those of the tools that it replaces."""
    return name, *table.tool(name).replaces


def _counterparts(route: TriedRoute, table: Table, earlier: Sequence[TriedRoute]) -> list[TriedRoute]:
    """The same call; or, as versions rename and split tools, the nearest thing to it."""
    same_target = [
        old for old in earlier if (old.effect.kind, old.effect.target) == (route.effect.kind, route.effect.target)
    ]
    same_variant = [old for old in same_target if (old.depth, old.variant) == (route.depth, route.variant)]
    same_route = [old for old in same_variant if old.id == route.id]
    replaced = table.tool(route.tool).replaces
    return (
        [old for old in same_route if old.tool == route.tool]
        or [old for old in same_route if old.tool in replaced]
        or [old for old in same_variant if old.tool in replaced]
        or same_route
    )
