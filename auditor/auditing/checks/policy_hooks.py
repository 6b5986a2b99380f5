"""The hooks that the policy names: registered, fit for their role, and started for the tools that they must see."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from auditor.auditing.checks.context import Audited
from auditor.auditing.checks.policy_gaps import failing_defects, first_file, names, required_rows, widening
from auditor.auditing.checks.policy_order import check_order
from auditor.auditing.checks.repairs import described, matcher_at, passing_line
from auditor.auditing.checks.uncertainty import dispute_behind
from auditor.auditing.coverage.model import Handler, Row
from auditor.catalog.model import Evidence
from auditor.findings.model import Finding
from auditor.findings.phrases import listing
from auditor.policy.model import NamedHook


def check(audited: Audited) -> Iterator[Finding]:
    table = audited.table
    for named in audited.policy.hooks.values():
        if not named.applies_to(table.provider.name):
            continue
        handlers = [handler for handler in table.handlers if named.matches(handler.hook)]
        suitable = [handler for handler in handlers if handler.may_block or not named.must_block]
        if not handlers:
            yield from _absent(audited, named)
        elif not suitable:
            yield from _unable(named, handlers)
        else:
            # A registration that can block nothing still shows which tools the script is handed.
            awaited = [handler for handler in handlers if handler.awaited and handler not in suitable]
            yield from _sees(audited, named, [*suitable, *awaited])
            if named.must_block:
                yield from _blocks(audited, named, [*suitable, *awaited])
            if named.role == "evidence":
                yield from _unreliable(audited, named, handlers)
        yield from check_order(audited, named, handlers)


def _absent(audited: Audited, named: NamedHook) -> Iterator[Finding]:
    lost = any(defect.lost_unknown or any(map(named.matches, defect.lost)) for defect in failing_defects(audited))
    if lost or (named.role == "observer" and not named.sees):
        return
    unsure = audited.table.setup.undetermined
    problem = f"cannot be found: {unsure}" if unsure else f"is not registered: no hook runs {named.command}"
    rows = required_rows(audited, named.sees)
    yield Finding(
        "requirement-unmet",
        f"the policy's hook {named.name} {problem}",
        "Register it, or list the agents that it is for under `providers`.",
        audited.policy.in_project(named.at) or first_file(audited),
        tools=names(row for row in rows if row.coverage not in ("removed", "unhookable")),
        subject=f"hook {named.name}",
    )


def _unable(named: NamedHook, handlers: Sequence[Handler]) -> Iterator[Finding]:
    handler = next((handler for handler in handlers if handler.hook.event.vetoes), handlers[0])
    hook, rule = handler.hook, "cannot-block"
    if not hook.event.vetoes:
        problem, fix = f"{hook.event.name} cannot stop a call", "Register it on the pre-tool event."
    elif hook.background and handler.reading.meant_to_deny:
        return  # reported as cannot-block with or without a policy
    elif hook.background:
        problem, fix = "it is async, so the agent does not wait for its answer", "Remove the async setting."
    else:
        rule, problem = "requirement-unmet", f"{handler.reading.label} cannot deny a call"
        fix = "Make it deny in a way that this agent honours, or give it the role observer."
    yield Finding(rule, f"the policy makes {named.name} a guard, but {problem}", fix, hook.at, subject=hook.shown)


def _sees(audited: Audited, named: NamedHook, handlers: Sequence[Handler]) -> Iterator[Finding]:
    table = audited.table
    seen = {name for handler in handlers for name in handler.selections if handler.sees_every_call(name)}
    for effect in named.sees:
        rows = [row for row in required_rows(audited, [effect]) if row.tool.name not in seen]
        # A tool that reaches no guard at all is reported once, under `require`.
        reported = effect in audited.policy.guarded and named.must_block
        rows = [row for row in rows if row.coverage == "guarded" or (row.coverage != "removed" and not reported)]
        siblings = (
            handler
            for handler in handlers
            if any(table.rows[name].tool.effect == effect for name in handler.selections)
        )
        handler = next(siblings, handlers[0])
        finding = Finding("requirement-unmet", "", at=matcher_at(handler.hook), subject=f"hook {named.name}")
        demand = f"{named.name} must see {effect} tools"
        if missed := [row for row in rows if row.coverage != "unhookable" and row.tool.judgeable]:
            fix, repair = widening(table, handler, missed)
            some = "some " if all(row.tool.name in handler.selections for row in missed) else ""
            message = f"{demand}, but {some}calls to {listing(names(missed))} do not reach it"
            fix = fix or "Register it for them, with no further condition."
            yield replace(finding, message=message, fix=fix, tools=names(missed), repair=repair)
        if unhookable := [row for row in rows if row.coverage == "unhookable"]:
            message = f"{demand}, but no hook ever sees {listing(names(unhookable))}"
            fix = " ".join(f"For {row.tool.name}, {row.tool.remedy}." for row in unhookable if row.tool.remedy)
            # Where the hook sees all of this effect that a hook can, nothing about it is broken.
            partly = any(table.rows[name].tool.effect == effect for name in seen)
            yield replace(
                finding, message=message, fix=fix, tools=names(unhookable), level="warning" if partly else None
            )


def _blocks(audited: Audited, named: NamedHook, handlers: Sequence[Handler]) -> Iterator[Finding]:
    """Tools that reach the hook as they must, and that its code lets through or is not known to block."""
    gaps: dict[tuple[Handler, str, Evidence | None], list[Row]] = defaultdict(list)
    for row in required_rows(audited, named.sees):
        name = row.tool.name
        reported = row.tool.effect in audited.policy.guarded and row.coverage != "guarded"  # under `require`
        started = [handler for handler in handlers if handler.sees_every_call(name)]
        if reported or not started or row.coverage == "removed" or not row.tool.judgeable:
            continue
        if all(handler.verdict(name).kind in ("cannot", "unknown") for handler in started):
            handler = max(started, key=lambda handler: handler.may_stop(name))
            gaps[handler, handler.verdict(name).kind, dispute_behind(handler, row.tool)].append(row)
    for (handler, kind, dispute), rows in gaps.items():
        tools, first = listing(names(rows)), rows[0].tool.name
        if kind == "cannot":
            problem = f"its code lets every call to {tools} through"
            fix = f"Have the script check {described([row.tool for row in rows])}."
        else:
            problem = f"it cannot be determined whether it can block {tools}"
            fix = "Run it with `audit probe`, then add a waiver."
        yield Finding(
            "requirement-unmet",
            f"the policy makes {named.name} a guard, but {problem}",
            fix,
            passing_line(handler, first),
            handler.verdict(first).reason,
            tools=names(rows),
            subject=f"hook {named.name}",
            evidence=dispute,
        )


def _unreliable(audited: Audited, named: NamedHook, handlers: Sequence[Handler]) -> Iterator[Finding]:
    if all(handler.hook.event.phase in ("pre-tool", "permission") for handler in handlers):
        message = f"{named.name} is evidence, but runs before the tool, so it cannot know how a call ended"
        fix = "Register it on the post-tool event."
        yield Finding("unreliable-outcome", message, fix, handlers[0].hook.at, subject=named.name)
    after = [handler for handler in handlers if handler.hook.event.phase == "post-tool"]
    for tool, reason in audited.catalog.behaviour.unreliable_outcomes.items():
        if handler := next((handler for handler in after if tool in handler.selections), None):
            yield Finding(
                "unreliable-outcome",
                f"{named.name} is evidence, but cannot tell that a call to {tool} succeeded",
                "Have the command itself record its result, and let the hook read that record.",
                handler.hook.at,
                reason,
                tools=(tool,),
                subject=named.name,
                evidence=audited.catalog.behaviour_evidence.get("unreliable_outcomes"),
            )
