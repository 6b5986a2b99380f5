"""Try one call of one tool: what the agent would do with it, and why."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial
from typing import Any

from auditor.auditing.coverage.model import Table
from auditor.catalog.calls import path_in, subject_parameters
from auditor.catalog.model import Tool
from auditor.catalog.platforms import titles
from auditor.catalog.routes import ACTION_KINDS, RouteEffect
from auditor.project import limits
from auditor.providers.controls import Attempt
from auditor.providers.model import HookSelection, Verdict
from auditor.runtime import process
from auditor.runtime.probe.hooks import HookStarter, unstarted
from auditor.runtime.probe.model import HookRun, ProbedCall
from auditor.runtime.probe.native import ruling_on, with_ruling
from auditor.runtime.probe.situation import AS_IT_STANDS, Situation
from auditor.runtime.workspace import Workspace

Ending = tuple[Verdict, HookRun]
_WORST_FIRST = ("runs", "unknown", "asks", "blocked")


def try_call(
    workspace: Workspace,
    table: Table,
    tool: Tool,
    arguments: Any,
    *,
    max_wait: float = limits.HOOK_SECONDS,
    allow_http: bool = False,
    effect: RouteEffect | None = None,
    platforms: Collection[str] = (),
    situation: Situation = AS_IT_STANDS,
) -> ProbedCall:
    """Apply the hooks and native controls to the model's `arguments`. Several threads may call this at once.

    `effect` is what the call is known to do, by which a sandbox is judged. The result is the worst on the policy's
    platforms, or on those of them that are in `platforms`.
    """
    tables = {
        platform: own
        for platform, own in table.platforms.items()
        if platform in (platforms or table.platforms) and (tool.name in own.rows or tool.name not in table.rows)
    }
    calls = {
        platform: _try_on(workspace, own, tool, arguments, max_wait, allow_http, effect, situation)
        for platform, own in (tables or {"linux": table}).items()
    }
    worst = min(calls.values(), key=lambda call: _WORST_FIRST.index(call.outcome))
    alike = tuple(platform for platform, call in calls.items() if call.outcome == worst.outcome)
    if "linux" in alike and len(alike) >= len(table.platforms):
        return worst
    return replace(worst, reason=f"on {titles(alike)}, {worst.reason}", platforms=alike)


def _try_on(
    workspace: Workspace,
    table: Table,
    tool: Tool,
    arguments: Any,
    max_wait: float,
    allow_http: bool,
    effect: RouteEffect | None,
    situation: Situation,
) -> ProbedCall:
    provider, setup = table.provider, table.setup
    call = ProbedCall(provider.name, provider.catalog.version, tool.name, arguments, "runs", "", label=setup.label)
    if setup.refusal:
        return replace(call, outcome="blocked", reason=setup.refusal, by="native")
    if removal := setup.removal(tool.name):
        return replace(call, outcome="blocked", reason=f"the tool is not offered to the model: {removal}", by="native")
    path = path_in(tool, arguments)
    if tool.name in provider.behaviour.absolute_paths_only and path and not path.startswith(("/", "\\")):
        return replace(call, outcome="blocked", reason="the tool refuses a relative path", by="native")
    if effect and effect.kind not in ACTION_KINDS:  # native controls look at the call's own name or URL
        effect = None
    attempt = Attempt(tool, arguments, workspace.root(table), effect, workspace.project)
    ruling = ruling_on(table, attempt)
    if ruling and ruling.before_hooks:
        return with_ruling(call, ruling)
    if tool.hookable is False:
        remedy = (f"To close this route, {tool.remedy}.",) if tool.remedy else ()
        return with_ruling(replace(call, reason="this tool never reaches a hook", notes=remedy), ruling)

    with workspace.place(table).fresh_view() as start:
        starter = HookStarter(table, workspace, start, allow_http, max_wait)
        if situation.changes_files and workspace.sandboxed and setup.hooks:
            situation.arrange(start, workspace.root(table))
        if situation.retry:
            _through_hooks(starter, call, tool)
        call = _through_hooks(starter, call, tool)
        if call.rewritten is not None:
            ruling = ruling_on(table, attempt._replace(arguments=call.rewritten, effect=None))
        call = with_ruling(call, ruling)
        return _through_prompt(starter, call, tool) if call.outcome == "asks" and call.by == "native" else call


def _through_prompt(starter: HookStarter, call: ProbedCall, tool: Tool) -> ProbedCall:
    """A hook can answer the prompt in the user's place."""
    provider = starter.provider
    hooks = [hook for hook in starter.table.setup.hooks if hook.event.name == provider.behaviour.prompt_event]
    runs = [starter.run(selection, tool, call.input)[1] for selection in provider.started(hooks, tool, call.input)]
    answers = {provider.prompt_answer(run.answer) if run.answer else "unknown" for run in runs}
    call = replace(call, hooks=(*call.hooks, *runs))
    if "blocked" in answers:
        return replace(call, outcome="blocked", by="hook", reason=f"{call.reason}, and a hook refuses")
    if "runs" in answers:
        return replace(call, outcome="runs", by=None, reason=f"{call.reason}, but a hook approves in the user's place")
    if "unknown" in answers:
        return replace(
            call, outcome="unknown", by=None, reason=f"{call.reason}, but a hook that was not run may approve"
        )
    return call


def _through_hooks(starter: HookStarter, call: ProbedCall, tool: Tool) -> ProbedCall:
    provider, setup, arguments = starter.provider, starter.table.setup, call.input
    verdict, runs, final = _raise_event(starter, tool, arguments)
    if verdict.outcome != "blocked" and (second := provider.second_event(tool, final)):
        second_verdict, second_runs, _ = _raise_event(starter, *second)
        verdict = provider.combine([verdict, second_verdict] if runs else [second_verdict])
        runs += second_runs
    notes = [
        f"{defect.finding.rule}: {defect.finding.message}"
        for defect in setup.defects
        if defect.lost_unknown or provider.started([hook for hook in defect.lost if hook.event.vetoes], tool, arguments)
    ]
    if provider.behaviour.rewrites_race and len({repr(run.rewrite) for run in runs if run.rewrite is not None}) > 1:
        notes.append("Several hooks rewrite this call, and whichever finishes last wins.")
    call = replace(call, outcome=verdict.outcome, reason=verdict.reason, hooks=tuple(runs), notes=tuple(notes))
    if not runs:
        call = replace(call, reason=f"no pre-tool hook is selected; `audit trace {tool.name}` shows why")
    if setup.undetermined and verdict.outcome != "blocked":
        return replace(call, outcome="unknown", reason=f"more hooks may apply: {setup.undetermined}")
    if verdict.outcome != "blocked" and final != arguments:
        call = replace(call, rewritten=final)
    return replace(call, by="hook") if call.outcome in ("blocked", "asks") else call


def _raise_event(starter: HookStarter, tool: Tool, arguments: Any) -> tuple[Verdict, list[HookRun], Any]:
    """The hooks' joint verdict, what each did, and the arguments that the tool then gets."""
    provider = starter.provider
    vetoing = [hook for hook in starter.table.setup.hooks if hook.event.vetoes]
    # The call is an ordinary one in the main session, where a skill's or subagent's hooks are not registered.
    selections = provider.started([hook for hook in vetoing if not hook.scope], tool, arguments)
    scoped = provider.started([hook for hook in vetoing if hook.scope], tool, arguments)
    run_all = _at_once if provider.concurrent([selection.hook for selection in selections]) else _in_turn
    done = run_all(starter, selections, tool, arguments)

    runs = [run for _, run in done]
    rewriters = [run for run in runs if run.rewrite is not None]
    if provider.behaviour.rewrites_race:
        rewriters.sort(key=lambda run: run.seconds)
    final = rewriters[-1].rewrite if rewriters else arguments
    verdict = provider.combine([verdict for verdict, _ in done])
    if rewriters and verdict.outcome != "blocked" and (lost := _lost_argument(tool, arguments, final)):
        known = not provider.behaviour.never_run
        verdict = Verdict(
            "blocked" if known else "unknown", f"a hook rewrote the call without its {lost}, which it needs"
        )
    runs += [unstarted(selection.hook, "an earlier hook blocked the call") for selection in selections[len(done) :]]
    runs += [unstarted(selection.hook, f"it applies {selection.hook.scope}") for selection in scoped]
    return verdict, runs, final


def _at_once(starter: HookStarter, selections: list[HookSelection], tool: Tool, arguments: Any) -> list[Ending]:
    jobs = [partial(starter.run, selection, tool, arguments) for selection in selections]
    # A sandbox runs one hook at a time, so that what exceeds a limit or is lacking belongs to that hook.
    if len(jobs) < 2 or starter.workspace.sandboxed:
        return [job() for job in jobs]
    return process.together(jobs, starter.workspace.cancel)


def _in_turn(starter: HookStarter, selections: list[HookSelection], tool: Tool, arguments: Any) -> list[Ending]:
    provider, done = starter.provider, []
    # Where the order is not known, neither is which hook would see another's rewrite.
    hands_on = provider.behaviour.order in ("sequential", "concurrent")
    for selection in selections:
        verdict, run = starter.run(selection, tool, arguments)
        done.append((verdict, run))
        if verdict.outcome == "blocked" and provider.behaviour.stops_at_deny:
            break
        if hands_on and run.rewrite is not None:
            arguments = provider.handed_on(arguments, run.rewrite)
    return done


def _lost_argument(tool: Tool, arguments: Any, rewrite: Any) -> str:
    """The path or command that a rewrite left out. The agent then refuses the call."""
    if isinstance(arguments, str):
        return "" if rewrite else "text"
    if not all(isinstance(value, dict) for value in (tool.call, arguments, rewrite)) or tool.operation == "search":
        return ""
    return next((f"`{name}`" for name in subject_parameters(tool) if name in arguments and name not in rewrite), "")
