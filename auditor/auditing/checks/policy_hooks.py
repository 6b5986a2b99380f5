"""The hooks that the policy names: registered, fit for their role, and started for the tools that they must see."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from auditor.auditing.checks.context import Audited
from auditor.auditing.checks.policy_gaps import (
    effects_of,
    failing_defects,
    native_remedies,
    required_rows,
    tool_names,
    widening,
)
from auditor.auditing.checks.policy_order import check_order
from auditor.auditing.checks.repairs import described, matcher_at, passing_line
from auditor.auditing.checks.uncertainty import dispute_behind
from auditor.auditing.coverage.model import REACHES_A_GUARD, Handler, Row
from auditor.catalog.model import Effect, Evidence
from auditor.findings.model import Finding
from auditor.findings.phrases import listing
from auditor.policy.model import NamedHook


def check(audited: Audited) -> Iterator[Finding]:
    table = audited.table
    for named in audited.policy.hooks.values():
        if not named.applies_to(table.provider.name):
            continue
        handlers = [handler for handler in table.handlers if named.matches(handler.hook)]
        if handlers:
            findings = [*_unfit_for_role(audited, named, handlers), *check_order(audited, named, handlers)]
        else:
            findings = list(_not_registered(audited, named))
        for finding in findings:
            yield replace(finding, named_hook=named.name)


def _not_registered(audited: Audited, named: NamedHook) -> Iterator[Finding]:
    for defect in failing_defects(audited):
        if defect.lost_unknown or any(named.matches(hook) for hook in defect.lost):
            return  # the defect's own finding explains it
    if named.role == "observer" and not named.sees:
        return
    undetermined = audited.table.setup.undetermined
    problem = f"cannot be found: {undetermined}" if undetermined else f"is not registered: no hook runs {named.command}"
    rows = required_rows(audited, named.sees)
    yield Finding(
        "requirement-unmet",
        f"the policy's hook {named.name} {problem}",
        "Register it, or list the agents that it is for under `providers`.",
        audited.policy.in_project(named.at) or audited.table.setup.first_file,
        tools=tool_names(row for row in rows if row.coverage not in ("removed", "unhookable")),
        subject=f"hook {named.name}",
    )


def _unfit_for_role(audited: Audited, named: NamedHook, handlers: Sequence[Handler]) -> Iterator[Finding]:
    """Where the handlers that run a named hook do not see, block or record what the policy asks of it."""
    counted = list(handlers)
    if named.must_block:
        blocking = [handler for handler in handlers if handler.may_block]
        if not blocking:
            yield from _blocks_nothing(named, handlers)
            return
        # A registration that can block nothing still shows which tools the script is handed.
        counted = blocking + [handler for handler in handlers if handler.awaited and not handler.may_block]
    for effect in named.sees:
        yield from _unseen_tools(audited, named, counted, effect)
    if named.must_block:
        yield from _unblocked_tools(audited, named, counted)
    if named.role == "evidence":
        yield from _unreliable_evidence(audited, named, handlers)


def _blocks_nothing(named: NamedHook, handlers: Sequence[Handler]) -> Iterator[Finding]:
    """Why a hook that the policy makes a guard can block no call at all."""
    handler = next((handler for handler in handlers if handler.hook.event.vetoes), handlers[0])
    hook = handler.hook
    if not hook.event.vetoes:
        rule = "cannot-block"
        problem = f"{hook.event.name} cannot stop a call"
        fix = "Register it on the pre-tool event."
    elif hook.background:
        if handler.reading.meant_to_deny:
            return  # reported as cannot-block with or without a policy
        rule = "cannot-block"
        problem = "it is async, so the agent does not wait for its answer"
        fix = "Remove the async setting."
    else:
        rule = "requirement-unmet"
        problem = f"{handler.reading.label} cannot deny a call"
        fix = "Make it deny in a way that this agent honours, or give it the role observer."
    premise = _made_a_guard(named)
    yield Finding(rule, premise + problem, fix, hook.at, subject=hook.shown, premise=premise)


def _made_a_guard(named: NamedHook) -> str:
    return f"the policy makes {named.name} a guard, but "


def _unseen_tools(audited: Audited, named: NamedHook, handlers: Sequence[Handler], effect: Effect) -> Iterator[Finding]:
    """The tools of one effect that the hook must see, and whose calls do not all reach it."""
    table = audited.table
    seen = {name for handler in handlers for name in handler.selections if handler.sees_every_call(name)}
    unseen = [row for row in required_rows(audited, [effect]) if row.tool.name not in seen]
    if named.must_block and effect in audited.policy.guarded:
        # A tool that reaches no guard at all is reported once, under `require`.
        unseen = [row for row in unseen if row.coverage in REACHES_A_GUARD]
    missed = [row for row in unseen if row.coverage not in ("removed", "unhookable") and row.tool.judgeable]
    unhookable = [row for row in unseen if row.coverage == "unhookable"]

    # The matcher to change is one that already selects a tool of this effect, if any does.
    handler = next((each for each in handlers if effect in effects_of(table, each.selections)), handlers[0])
    demand = f"{named.name} must see {effect} tools"
    finding = Finding("requirement-unmet", demand, at=matcher_at(handler.hook), subject=f"hook {named.name}")
    if missed:
        fix, repair = widening(table, handler, missed)
        calls = "some calls" if all(row.tool.name in handler.selections for row in missed) else "calls"
        yield replace(
            finding,
            message=f"{demand}, but {calls} to {listing(tool_names(missed))} do not reach it",
            fix=fix or "Register it for them, with no further condition.",
            tools=tool_names(missed),
            repair=repair,
            gist=f"{demand}, but {calls} miss it",
        )
    if unhookable:
        yield replace(
            finding,
            message=f"{demand}, but no hook ever sees {listing(tool_names(unhookable))}",
            fix=native_remedies(unhookable),
            tools=tool_names(unhookable),
            gist=f"{demand}, but no hook can",
            # Where the hook sees all of this effect that a hook can, nothing about it is broken.
            level="warning" if effect in effects_of(table, seen) else None,
        )


def _unblocked_tools(audited: Audited, named: NamedHook, handlers: Sequence[Handler]) -> Iterator[Finding]:
    """Tools that reach the hook as they must, and that its code lets through or is not known to block."""
    gaps: dict[tuple[Handler, str, Evidence | None], list[Row]] = defaultdict(list)
    for row in required_rows(audited, named.sees):
        name = row.tool.name
        reported_under_require = row.tool.effect in audited.policy.guarded and row.coverage not in REACHES_A_GUARD
        if reported_under_require or row.coverage == "removed" or not row.tool.judgeable:
            continue
        started = [handler for handler in handlers if handler.sees_every_call(name)]
        if started and all(handler.verdict(name).kind in ("cannot", "unknown") for handler in started):
            handler = next((handler for handler in started if handler.may_stop(name)), started[0])
            gaps[handler, handler.verdict(name).kind, dispute_behind(handler, row.tool)].append(row)
    for (handler, verdict, dispute), rows in gaps.items():
        tools = tool_names(rows)
        if verdict == "cannot":
            problem = f"its code lets every call to {listing(tools)} through"
            fix = f"Have the script check {described([row.tool for row in rows])}."
        else:
            problem = f"it cannot be determined whether it can block {listing(tools)}"
            fix = "Run it with `audit probe`, then add a waiver."
        yield Finding(
            "requirement-unmet",
            _made_a_guard(named) + problem,
            fix,
            passing_line(handler, tools[0]),
            handler.verdict(tools[0]).reason,
            tools=tools,
            subject=f"hook {named.name}",
            evidence=dispute,
            premise=_made_a_guard(named),
            gist=f"{_made_a_guard(named)}its verdict is {verdict}",
        )


def _unreliable_evidence(audited: Audited, named: NamedHook, handlers: Sequence[Handler]) -> Iterator[Finding]:
    """Where a hook that must record how calls ended cannot know that."""
    if all(handler.hook.event.phase in ("pre-tool", "permission") for handler in handlers):
        message = f"{named.name} is evidence, but runs before the tool, so it cannot know how a call ended"
        fix = "Register it on the post-tool event."
        yield Finding("unreliable-outcome", message, fix, handlers[0].hook.at, subject=named.name)
    post_tool = [handler for handler in handlers if handler.hook.event.phase == "post-tool"]
    for tool, reason in audited.catalog.behaviour.unreliable_outcomes.items():
        if started := [handler for handler in post_tool if tool in handler.selections]:
            yield Finding(
                "unreliable-outcome",
                f"{named.name} is evidence, but cannot tell that a call to {tool} succeeded",
                "Have the command itself record its result, and let the hook read that record.",
                started[0].hook.at,
                reason,
                tools=(tool,),
                subject=named.name,
                evidence=audited.catalog.behaviour_evidence.get("unreliable_outcomes"),
            )
