"""Follow one tool through loader, switches, matcher and guard, up to the step that stops it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import get_args

from auditor.auditing.checks import scripts
from auditor.auditing.checks.context import Audited
from auditor.auditing.checks.repairs import matcher_at
from auditor.auditing.coverage.likely_calls import likely_calls
from auditor.auditing.coverage.model import Handler, Table
from auditor.auditing.denied_calls import denied_call
from auditor.auditing.results import DeniedCall
from auditor.auditing.scope import Agent, Scope
from auditor.catalog.locations import locations
from auditor.catalog.model import Evidence, Tool
from auditor.catalog.platforms import titles
from auditor.findings.phrases import listing, quoted
from auditor.guards.reader import read_hook
from auditor.project.errors import nearest
from auditor.project.source import Location
from auditor.providers.model import Defect, Hook, HookSelection, Stage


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
    can_block: bool | None  # None where that is unconfirmed or unknown
    steps: tuple[Step, ...]
    label: str = ""
    witness: DeniedCall | None = None


def trace_scope(scope: Scope, name: str) -> list[Trace]:
    tables = ((agent, table) for agent in scope.agents for table in scope.tables(agent))
    return [trace for agent, table in tables for trace in _on_each_platform(scope, agent, table, name)]


def _on_each_platform(scope: Scope, agent: Agent, table: Table, name: str) -> list[Trace]:
    """One trace where the platforms agree. Otherwise one for each way, the worst first."""
    tool = table.tool(name).name
    ways: dict[Trace, list[str]] = {}
    for platform, own in table.platforms.items():
        if tool in own.rows or tool not in table.rows:
            ways.setdefault(_trace(scope, agent, own, name), []).append(platform)
    if len(ways) < 2:
        return list(ways) or [_trace(scope, agent, table, name)]
    traces = [replace(way, label=f"{way.label} on {titles(platforms)}".strip()) for way, platforms in ways.items()]
    return sorted(traces, key=lambda trace: (False, None, True).index(trace.can_block))


def _trace(scope: Scope, agent: Agent, table: Table, name: str) -> Trace:
    tool, setup, catalog = table.tool(name), table.setup, table.provider.catalog
    pre_tool_hooks = [hook for hook in setup.hooks if hook.event.vetoes]
    started = [] if setup.removal(tool.name) else table.provider.started(pre_tool_hooks, tool)
    handlers = {selection.hook: _handler(scope, table, selection, tool) for selection in started}
    blockers = [handler for handler in handlers.values() if handler.may_stop(tool.name)]
    # A hook in a skill or an agent is started only once that is in use, which the repository cannot show.
    certain = [selection for selection in started if selection.selected and not selection.hook.scope]
    verdicts = [handlers[selection.hook].verdict(tool.name) for selection in certain]
    witness = next((verdict.witness for verdict in verdicts if verdict.witness), None)

    may_have_other_hooks = bool(setup.undetermined and tool.hookable and not setup.removal(tool.name))
    may_block = bool(blockers) or may_have_other_hooks or any(verdict.denies_all for verdict in verdicts)
    selected = _yes_maybe_or_no(bool(certain), bool(started) or may_have_other_hooks)
    can_block = _yes_maybe_or_no(any(verdict.kind == "can" for verdict in verdicts), may_block)

    steps = _steps_to_the_hooks(table, tool, pre_tool_hooks, started)
    if steps[-1].passed is not False:
        audited = Audited(table, agent.version_source, agent.pins, scope.policy, scope.options.today)
        steps += [_handler_step(audited, handler, tool) for handler in handlers.values()]
        steps += [_failure_step(table, handler) for handler in blockers]
    denied = denied_call(witness, table) if witness else None
    return Trace(catalog.provider, catalog.version, tool.name, selected, can_block, tuple(steps), setup.label, denied)


def _yes_maybe_or_no(is_certain: bool, is_possible: bool) -> bool | None:
    if is_certain:
        return True
    return None if is_possible else False


def _steps_to_the_hooks(
    table: Table, tool: Tool, pre_tool_hooks: Sequence[Hook], started: Sequence[HookSelection]
) -> list[Step]:
    """Loading and matching, as far as the first stage that fails."""
    loading = _loading_steps(table, tool, pre_tool_hooks, bool(started))
    matching = _matching_steps(table, tool, pre_tool_hooks, started)
    steps: list[Step] = []
    for step in (*loading, *matching):
        if steps and steps[-1].passed is False and step.name != steps[-1].name:
            break
        steps.append(step)
    return steps


def _handler(scope: Scope, table: Table, selection: HookSelection, tool: Tool) -> Handler:
    """The table's handler. For a tool that is in no row, such as one tool of an MCP server, the hook is read again."""
    hook = selection.hook
    handler = next(handler for handler in table.handlers if handler.hook is hook)
    if tool.name in handler.selections:
        return handler
    reading = read_hook(hook, [tool], table.provider, table.setup, scope.project, likely_calls(scope.policy))
    return Handler(hook, {tool.name: selection}, reading)


def _loading_steps(table: Table, tool: Tool, pre_tool_hooks: Sequence[Hook], started: bool) -> Iterator[Step]:
    """A step for each stage of loading. Unless a hook is `started` for the tool, one of them may say why not."""
    setup, catalog = table.setup, table.provider.catalog
    defect = None if started else next((defect for defect in setup.defects if _concerns(table, defect, tool)), None)
    for stage in get_args(Stage):
        if defect and defect.stage == stage:
            finding = defect.finding
            verdict = None if finding.rule == "not-analysed" else False
            evidence = finding.evidence or catalog.release.evidence
            yield Step(stage, verdict, finding.message, finding.at, evidence, finding.fix)
        elif stage == "file found" and not setup.files:
            usual = next(iter(locations(table.provider.name).configs), "its configuration")
            yield Step(stage, False, f"{catalog.title} has no hooks here: {usual} was not found")
        elif stage == "event known" and not pre_tool_hooks and not defect:
            others = dict.fromkeys(hook.event.name for hook in setup.hooks)
            only_on = f", only on {listing(others)}" if others else ""
            yield Step(stage, False, f"no hook is on a pre-tool event{only_on}")
        elif passed := _passed_step(stage, table, pre_tool_hooks):
            yield passed


def _passed_step(stage: Stage, table: Table, hooks: Sequence[Hook]) -> Step | None:
    """The step for a stage at which nothing is wrong with these pre-tool hooks. None for one that is not shown."""
    match stage:
        case "file found":
            return Step(stage, True, ", ".join(table.setup.files))
        case "file accepted":
            files = listing(dict.fromkeys(hook.at.file for hook in hooks)) if hooks else "it"
            return Step(stage, True, f"the agent loads {files}")
        case "switch on":
            trust = table.provider.catalog.behaviour.trust
            once_trusted = f"; they run once {trust}" if trust else ""
            return Step(stage, True, f"nothing in the project switches hooks off{once_trusted}")
        case "event known":
            events = listing(dict.fromkeys(hook.event.name for hook in hooks)) if hooks else "the event"
            evidence = hooks[0].event.evidence if hooks else None
            return Step(stage, True, f"{events} comes before the tool and can stop it", evidence=evidence)
    return None


def _concerns(table: Table, defect: Defect, tool: Tool) -> bool:
    lost = (hook for hook in defect.lost if hook.event.vetoes)
    return defect.lost_unknown or any(table.provider.select(hook, tool).selected for hook in lost)


def _matching_steps(
    table: Table, tool: Tool, pre_tool_hooks: Sequence[Hook], started: Sequence[HookSelection]
) -> Iterator[Step]:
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
        otherwise = f", or as {tool.also_as} where only that is matched" if tool.also_as else ""
        yield Step("tool", True, f"hooks see it as {tool.seen_as}{otherwise}", evidence=tool.evidence)
    selections = started or [table.provider.select(hook, tool) for hook in pre_tool_hooks]
    distinct = {
        (selection.hook.matcher, selection.detail, selection.partial): selection for selection in selections
    }.values()
    for selection in distinct:
        rule = catalog.matchers.get(selection.hook.event.matcher)
        yield Step(
            "matcher",
            selection.selected,
            _matcher_detail(selection),
            matcher_at(selection.hook),
            rule.evidence if rule else None,
        )


def _matcher_detail(selection: HookSelection) -> str:
    matcher = selection.hook.matcher
    detail = selection.detail if matcher is None else f"{quoted(matcher)}: {selection.detail}"
    return f"{detail} ({selection.partial})" if selection.selected and selection.partial else detail


def _handler_step(audited: Audited, handler: Handler, tool: Tool) -> Step:
    hook, label, verdict = handler.hook, handler.reading.label, handler.verdict(tool.name)
    if verdict.kind == "can":
        return Step("handler", True, f"{label} denies a call of {tool.name}", hook.at)
    if verdict.kind == "unconfirmed":
        return Step("handler", None, f"{label} is unconfirmed: {verdict.reason}", hook.at)
    if verdict.kind == "unknown":
        return Step("handler", None, f"it is not known whether {label} can block it: {verdict.reason}", hook.at)
    in_table = tuple(other for other in audited.table.handlers if other.hook is hook)
    alone = audited._replace(table=replace(audited.table, handlers=in_table, guards=()))
    if cause := next((finding for finding in scripts.check(alone) if finding.severity == "error"), None):
        return Step("handler", False, cause.message, cause.at, cause.evidence, cause.fix)
    if tool.name in handler.reading.locked_out:
        return Step("handler", False, f"{label} blocks every call of {tool.name}, by mistake", verdict.at or hook.at)
    if hook.background:
        return Step("handler", False, f"{label} is async, so the agent does not wait for it", hook.at)
    why = f"lets every call of {tool.name} through" if in_table[0].may_block else "has no deny that a call can reach"
    return Step("handler", False, f"{label} {why}", verdict.at or hook.at)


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
