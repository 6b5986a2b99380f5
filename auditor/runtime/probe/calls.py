"""Try one call of one tool: what the agent would do with it, and why."""

from dataclasses import replace
from typing import Any

from auditor.auditing.coverage.model import Table
from auditor.catalog.model import Tool
from auditor.project import limits
from auditor.runtime.probe.hooks import Runner
from auditor.runtime.probe.inline import computed_hooks
from auditor.runtime.probe.model import ProbedCall
from auditor.runtime.workspace import Workspace


def try_call(
    workspace: Workspace,
    table: Table,
    tool: Tool,
    arguments: Any,
    *,
    max_wait: float = limits.HOOK_SECONDS,
    allow_http: bool = False,
) -> ProbedCall:
    """Run the hooks that the agent would run for the model's `arguments`. Several threads may call this at once."""
    provider, setup = table.provider, table.setup
    call = ProbedCall(provider.name, provider.catalog.version, tool.name, arguments, "runs", "", label=setup.label)
    if setup.refusal:
        return replace(call, outcome="blocked", reason=setup.refusal, by="native")
    if removal := setup.removal(tool.name):
        return replace(call, outcome="blocked", reason=f"the tool is not offered to the model: {removal}", by="native")
    if tool.hookable is False:
        remedy = (f"To close this route, {tool.remedy}.",) if tool.remedy else ()
        return replace(call, reason="this tool never reaches a hook", notes=remedy)

    place = workspace.place(table)
    with place.fresh_view() as start:
        runner = Runner(provider, setup, computed_hooks(table), workspace, place, start, allow_http, max_wait)
        verdict, runs = runner.call(tool, arguments)
    notes = tuple(
        f"{defect.finding.rule}: {defect.finding.message}"
        for defect in setup.defects
        if defect.lost_unknown or provider.started([hook for hook in defect.lost if hook.event.vetoes], tool, arguments)
    )
    call = replace(call, outcome=verdict.outcome, reason=verdict.reason, hooks=tuple(runs), notes=notes)
    if not runs:
        call = replace(call, reason=f"no pre-tool hook is selected; `audit trace {tool.name}` shows why")
    if setup.undetermined and verdict.outcome != "blocked":
        return replace(call, outcome="unknown", reason=f"more hooks may apply: {setup.undetermined}")
    return replace(call, by="hook") if call.outcome in ("blocked", "asks") else call
