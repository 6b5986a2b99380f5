"""Follow one tool through loader, switches, matcher and guard, up to the step that stops it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import get_args

from auditor.auditing.checks import scripts
from auditor.auditing.checks.context import Audited
from auditor.auditing.checks.repairs import listing, matcher_at, quoted
from auditor.auditing.coverage.model import Handler, Table
from auditor.auditing.scope import Agent, Scope
from auditor.catalog.model import Evidence, Tool
from auditor.project.errors import nearest
from auditor.project.source import Location
from auditor.providers.model import Defect, Hook, Selection, Stage


@dataclass(frozen=True)
class Step:
    name: str
    passed: bool | None
    detail: str
    at: Location | None = None
    evidence: Evidence | None = None
    fix: str = ""


@dataclass(frozen=True)
class Trace:
    provider: str
    version: str
    tool: str
    selected: bool | None  # the agent would try to start at least one pre-tool hook, given trust
    can_block: bool | None  # an exit or output written in one of them stops the call
    steps: tuple[Step, ...]
    label: str = ""


def trace_scope(scope: Scope, name: str) -> list[Trace]:
    return [_trace(scope, agent, table, name) for agent in scope.agents for table in scope.tables(agent)]


def _trace(scope: Scope, agent: Agent, table: Table, name: str) -> Trace:
    tool, setup, catalog = table.tool(name), table.setup, table.provider.catalog
    gates = [hook for hook in setup.hooks if hook.event.vetoes]
    started = [] if setup.removal(tool.name) else table.provider.started(gates, tool)
    handlers = {handler.hook: handler for handler in table.handlers}
    # A hook in a skill or an agent is started only once that is in use, which the repository cannot show.
    certain = [one for one in started if one.selected and not one.hook.scope]
    blockers = [one for one in started if handlers[one.hook].may_block]
    unknown = None if setup.undetermined and tool.hookable and not setup.removal(tool.name) else False
    proven = any(one in certain and handlers[one.hook].reading.can_block for one in blockers)

    steps: list[Step] = []
    for step in (*_loading_steps(table, tool, gates, bool(started)), *_matching_steps(table, tool, gates, started)):
        if steps and steps[-1].passed is False and step.name != steps[-1].name:
            break
        steps.append(step)
    if steps[-1].passed is not False:
        audited = Audited(table, agent.version_source, agent.pins, scope.policy, scope.options.today)
        steps += [_handler_step(audited, handlers[one.hook]) for one in started]
        steps += [_failure_step(table, handlers[one.hook]) for one in blockers]
    return Trace(
        catalog.provider,
        catalog.version,
        tool.name,
        True if certain else None if started else unknown,
        True if proven else None if blockers else unknown,
        tuple(steps),
        setup.label,
    )


def _loading_steps(table: Table, tool: Tool, gates: Sequence[Hook], started: bool) -> Iterator[Step]:
    setup, catalog = table.setup, table.provider.catalog
    defect = None if started else next((one for one in setup.defects if _concerns(table, one, tool)), None)
    events = listing(dict.fromkeys(hook.event.name for hook in gates)) if gates else ""
    trust = catalog.behaviour.trust
    passed: dict[Stage, str] = {
        "file found": ", ".join(setup.files),
        "file accepted": "the agent loads "
        + (listing(dict.fromkeys(hook.at.file for hook in gates)) if gates else "it"),
        "switch on": "nothing in the project switches hooks off" + (f"; they run once {trust}" if trust else ""),
        "event known": f"{events or 'the event'} comes before the tool and can stop it",
    }
    for stage in get_args(Stage):
        if defect and defect.stage == stage:
            finding = defect.finding
            verdict = None if finding.rule == "not-analysed" else False
            yield Step(
                stage, verdict, finding.message, finding.at, finding.evidence or catalog.release.evidence, finding.fix
            )
        elif stage == "file found" and not setup.files:
            usual = next(iter(table.provider.config_files), "its configuration")
            yield Step(stage, False, f"{catalog.title} has no hooks here: {usual} was not found")
        elif stage == "event known" and not gates and not defect:
            others = dict.fromkeys(hook.event.name for hook in setup.hooks)
            yield Step(
                stage, False, "no hook is on a pre-tool event" + (f", only on {listing(others)}" if others else "")
            )
        elif stage in passed:
            yield Step(
                stage,
                True,
                passed[stage],
                evidence=gates[0].event.evidence if gates and stage == "event known" else None,
            )


def _concerns(table: Table, defect: Defect, tool: Tool) -> bool:
    lost = (hook for hook in defect.lost if hook.event.vetoes)
    return defect.lost_unknown or any(table.provider.select(hook, tool).selected for hook in lost)


def _matching_steps(table: Table, tool: Tool, gates: Sequence[Hook], started: Sequence[Selection]) -> Iterator[Step]:
    catalog = table.provider.catalog
    if removal := table.setup.removal(tool.name):
        yield Step("tool", False, f"{tool.name} is not offered to the model: {removal}")
    elif tool.hookable is False:
        fix = f"{tool.remedy[:1].upper()}{tool.remedy[1:]}." if tool.remedy else ""
        yield Step("tool", False, f"{tool.name} never reaches a hook", evidence=tool.evidence, fix=fix)
    elif tool.effect == "unknown" and tool.evidence is None:
        guess = nearest(tool.name, table.rows)
        detail = f"{tool.name} is not in the catalog for {catalog.version}, so it is tried as typed"
        yield Step("tool", None, detail, fix=f"Did you mean {guess}?" if guess else "")
    else:
        yield Step("tool", True, f"hooks see it as {tool.seen_as}", evidence=tool.evidence)
    selections = started or [table.provider.select(hook, tool) for hook in gates]
    distinct = {(one.hook.matcher, one.detail, one.partial): one for one in selections}.values()
    for one in distinct:
        rule = catalog.matchers.get(one.hook.event.matcher)
        yield Step("matcher", one.selected, _matcher_detail(one), matcher_at(one.hook), rule.evidence if rule else None)


def _matcher_detail(selection: Selection) -> str:
    matcher = selection.hook.matcher
    detail = selection.detail if matcher is None else f"{quoted(matcher)}: {selection.detail}"
    return f"{detail} ({selection.partial})" if selection.selected and selection.partial else detail


def _handler_step(audited: Audited, handler: Handler) -> Step:
    hook, reading = handler.hook, handler.reading
    if handler.may_block:
        detail = "has an exit or output that stops the call" if reading.can_block else f"was not read: {reading.unread}"
        return Step("handler", reading.can_block, f"{reading.label} {detail}", hook.at)
    alone = audited._replace(table=replace(audited.table, handlers=(handler,), guards=()))
    if cause := next((finding for finding in scripts.check(alone) if finding.severity == "error"), None):
        return Step("handler", False, cause.message, cause.at, cause.evidence, cause.fix)
    why = (
        "is async, so the agent does not wait for it" if hook.background else "has no exit or output that stops a call"
    )
    return Step("handler", False, f"{reading.label} {why}", hook.at)


def _failure_step(table: Table, handler: Handler) -> Step:
    modes = {**table.provider.failure_modes(handler.hook), **handler.reading.failure_modes}
    effects = {"open": "the tool runs", "closed": "the call is blocked", "unknown": "the outcome is not known"}
    parts = [
        f"{effect} on {', '.join(found)}"
        for posture, effect in effects.items()
        if (found := [mode for mode in modes if modes[mode] == posture])
    ]
    return Step(
        "on failure",
        True,
        f"{handler.reading.label}: {'; '.join(parts)}",
        evidence=table.provider.catalog.failure_evidence,
    )
