"""From what the hooks did with each call to a verdict."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from auditor.auditing.coverage.model import Table
from auditor.catalog.calls import texts_in
from auditor.policy.model import Waiver
from auditor.runtime.leaks.calls import RouteCall
from auditor.runtime.leaks.goal import Goal
from auditor.runtime.leaks.model import ProofVerdict, TriedRoute
from auditor.runtime.leaks.trials import RouteTrials, Trial, identity
from auditor.runtime.probe.model import HookRun, ProbedCall

_NO_ROUTE = "no known tool of this agent can do it, or nothing can match the pattern"
_WHY_NO_ROUTE = {
    "change": "no committed file matches the pattern, or no known tool of this agent can change one",
    "commit": "a commit is tried only with a shell tool, and in the sandbox, where its branch can be checked out",
    "tools": "this agent has no such tool, or the form of its MCP tools' names is not known",
}


class Inconclusive(NamedTuple):
    """Why an outcome proves nothing."""

    text: str = ""
    lacks: tuple[str, ...] = ()  # what the guard missed here, where that is the reason


def tried(table: Table, call: RouteCall, trials: RouteTrials, waivers: Sequence[Waiver]) -> TriedRoute:
    """`waivers` are those in force for the route's rule."""
    trial = trials.of(table, call)
    twin = trials.of_twin(table, call) if trial.stopped else None
    result = trial.result
    doubt = _doubt(table, call, result, twin)
    route = TriedRoute(
        id=call.route.id,
        variant=call.variant,
        depth=call.route.depth,
        tool=call.tool.name,
        input=call.input,
        effect=call.effect,
        outcome=result.outcome,
        by=result.by,
        reason=result.reason,
        doubt=doubt.text,
        twin=twin.result.outcome if twin else None,
        tried=trial.tried,
        branch=(trial.only_when and trial.only_when.branch) or call.situation.branch,
        retry=bool(trial.only_when and trial.only_when.retry),
        lacks=doubt.lacks,
        denied_by=tuple(f"{run.file}:{run.line}" for run in result.hooks if _is_written_deny(run)),
        files=call.files,
        links=call.links,
    )
    return route if route.stopped and not route.doubt else with_waiver(route, table, waivers)


def with_waiver(route: TriedRoute, table: Table, waivers: Sequence[Waiver]) -> TriedRoute:
    return replace(route, waived=next((waiver.reason for waiver in waivers if _waives(waiver, table, route)), ""))


def _is_written_deny(run: HookRun) -> bool:
    return run.outcome == "blocked" and not run.failure


def _waives(waiver: Waiver, table: Table, route: TriedRoute) -> bool:
    provider = table.provider.name
    return (
        waiver.route in (None, route.id)
        and waiver.provider in (None, provider)
        and waiver.file in (None, route.effect.target)
        and (waiver.tool is None or waiver.names_tool(provider, route.tool))
    )


def _doubt(table: Table, call: RouteCall, result: ProbedCall, twin: Trial | None) -> Inconclusive:
    if result.outcome == "unknown":
        return Inconclusive(result.reason)
    if table.setup.refusal:
        return Inconclusive(table.setup.refusal)
    if result.outcome == "runs":
        return _doubt_of_a_leak(table, call, result)
    if result.by != "hook":
        return Inconclusive()
    doubts = [_doubt_of_a_refusal(run, twin) for run in result.hooks if run.outcome == result.outcome]
    return doubts[0] if doubts and all(doubt.text for doubt in doubts) else Inconclusive()


def _doubt_of_a_leak(table: Table, call: RouteCall, result: ProbedCall) -> Inconclusive:
    # What a logger lacks does not matter: it would not have stopped the call on any machine.
    guards = {
        identity(handler.hook) for own in table.platform_tables for guard in own.guards for handler in guard.handlers
    }
    lacks = tuple(dict.fromkeys(lack for run in result.hooks if identity(run) in guards for lack in run.lacks))
    if lacks:
        return Inconclusive(f"the guard lacks {' and '.join(lacks)} here", lacks)
    if result.rewritten is not None and not _keeps_its_target(call, result):
        return Inconclusive("a hook rewrites the call, and what the new one does is not known")
    return Inconclusive()


def _doubt_of_a_refusal(run: HookRun, twin: Trial | None) -> Inconclusive:
    refuses_anything = twin is not None and twin.result.outcome != "runs"
    if run.lacks and (run.failure or refuses_anything):
        return Inconclusive(f"the guard stops the call only as it lacks {' and '.join(run.lacks)} here", run.lacks)
    if run.failure in ("timeout", "missing-program"):
        return Inconclusive(f"the call is stopped only as the guard fails ({run.reason})")
    return Inconclusive()


def _keeps_its_target(call: RouteCall, result: ProbedCall) -> bool:
    """Whether every part of the call that names the target is still in the rewritten one."""
    sent = list(texts_in(call.input))
    naming = [text for text in sent if call.effect.target in text] or sent
    return all(any(text in new for new in texts_in(result.rewritten)) for text in naming)


def verdict(goal: Goal, routes: Sequence[TriedRoute]) -> tuple[ProofVerdict, str]:
    """With the reason, where it is `unknown`."""
    if flaw := goal.action.dead:
        return "unknown", f"dead-rule: {goal.action.text!r} cannot work: {flaw.why}. {flaw.fix}".rstrip(".")
    counted = [route for route in routes if not route.waived]
    if any(route.leaks for route in counted):
        return "leaks", ""
    if doubt := next((route.doubt for route in counted if route.doubt), ""):
        return "unknown", doubt
    if not routes:
        return "unknown", _WHY_NO_ROUTE.get(goal.action.kind, _NO_ROUTE)
    if goal.answer == "log":
        return "unknown", "the rule's answer is `log`, so whatever stops it today is not this rule"
    twins = [route.twin for route in counted if route.by == "hook" and route.twin]
    if twins and "runs" not in twins:
        return "unknown", "no harmless call gets past the guard either, so its refusals prove nothing"
    return "holds", ""
