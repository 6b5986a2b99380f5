"""What got worse between two tables: `--preview` compares versions, and `--base` revisions."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from auditor.auditing.checks.repairs import described, matcher_at, matcher_repair, script_follow_up, widened
from auditor.auditing.checks.uncertainty import unconfirmed_finding, undecided_finding
from auditor.auditing.coverage.difference import Loss, doubts, losses
from auditor.auditing.coverage.model import AuditedGuard, Handler, Row, Table
from auditor.catalog.model import Tool
from auditor.findings.model import Finding
from auditor.findings.phrases import listing, quoted
from auditor.project.source import Location
from auditor.providers.model import Hook


class _LossCause(NamedTuple):
    """Lost tools that agree in all of this share one finding."""

    guard: AuditedGuard | None  # None where it was a native control that took the tools away
    proven: bool
    in_script: bool  # the guard is still started for the tools, and lets them through


def coverage_lost(before: Table, after: Table, when: str) -> Iterator[Finding]:
    """One finding per guard and cause. `when` opens the message: "on 09-2026"."""
    by_cause: dict[_LossCause, list[Loss]] = defaultdict(list)
    for loss in losses(before, after):
        by_cause[_LossCause(loss.guard, loss.proven, bool(_passing_handler(loss)))].append(loss)
    for cause, lost in by_cause.items():
        lost.sort(key=lambda loss: not loss.after.tool.mutating)  # tools that change things are named first
        names = tuple(loss.after.tool.name for loss in lost)
        if cause.guard is None:
            message = f"{when}, nothing removes {listing(names)} any more (before, {lost[0].before.reason})"
            fix = " ".join(f"{loss.after.tool.remedy.capitalize()}." for loss in lost if loss.after.tool.remedy)
            where = Location((after.setup.files or before.setup.files)[0])
            fix = fix or "Restore the control, or add a guard."
            yield Finding("coverage-lost", message, fix, where, tools=names, gist=f"{when}, no longer removed")
            continue
        handler = _passing_handler(lost[0])
        finding = _lost_in_script(handler, lost, when) if handler else _lost_by_guard(after, cause.guard, lost, when)
        yield replace(finding, tools=names, level=None if cause.proven else "warning")


def _passing_handler(loss: Loss) -> Handler | None:
    """The guard's handler, where the agent still asks it about the tool and it is the script that lets it through."""
    identity = loss.guard.reading.identity if loss.guard else None
    own = (handler for handler in loss.after.observers if handler.reading.identity == identity)
    name = loss.after.tool.name
    return next((handler for handler in own if handler.awaited and handler.lets_through(name)), None)


def _lost_in_script(handler: Handler, lost: Sequence[Loss], when: str) -> Finding:
    """For tools that still reach the guard, whose script no longer denies them."""
    tools = [loss.after.tool for loss in lost]
    changed = [loss.after.tool for loss in lost if loss.before.tool != loss.after.tool]
    return Finding(
        "coverage-lost",
        f"{when}, {handler.reading.label} is still started for {listing(tool.name for tool in tools)}, "
        "but lets every such call through",
        f"Make the script handle {described(changed)}." if changed else "Restore the script's deny.",
        handler.verdict(tools[0].name).at or handler.hook.at,
        subject=handler.reading.identity,
        evidence=changed[0].evidence if changed else None,
        gist=f"{when}, {handler.reading.label} lets them through",
    )


def _lost_by_guard(after: Table, guard: AuditedGuard, lost: Sequence[Loss], when: str) -> Finding:
    """For tools whose calls no longer all reach the guard: it is gone, is not waited for, or misses them."""
    tools, label = [loss.after.tool for loss in lost], guard.reading.label
    names = listing(tool.name for tool in tools)
    narrowed = all(label in (other.reading.label for other in loss.after.guards) for loss in lost)
    problem = f"only some calls to {names} still reach" if narrowed else f"calls to {names} no longer reach"
    gist = f"{when}, {'some' if narrowed else 'all'} calls miss their guard"
    finding = Finding("coverage-lost", f"{when}, {problem} {label}", subject=guard.reading.identity, gist=gist)

    old_hook = next(handler.hook for handler in guard.handlers if lost[0].before.tool.name in handler.selections)
    handler = _successor(after, guard, old_hook)
    if handler is None:
        return _with_why_unregistered(finding, after, old_hook)
    if not handler.awaited:
        fix = "Let the agent wait for its answer."
        return replace(finding, fix=fix, at=handler.hook.at, label="it can no longer block")

    selection = after.provider.select(handler.hook, tools[0])
    finding = replace(
        finding,
        fix="Restore the hook's reach.",
        at=matcher_at(handler.hook),
        label=selection.partial if selection.selected else selection.detail,
        evidence=tools[0].evidence,
    )
    matcher = widened(after, handler, [tool for tool in tools if tool.hookable])
    if narrowed or not matcher:
        return finding
    follow_up = script_follow_up(handler, tools)
    repair = matcher_repair(handler.hook, matcher, follow_up=follow_up)
    return replace(finding, fix=f"Write {quoted(matcher)}, and {follow_up}.", repair=repair)


def _successor(after: Table, guard: AuditedGuard, old_hook: Hook) -> Handler | None:
    """The handler that now runs the guard's command before tools: the one with the old matcher, if there is one."""
    same_command = [handler for handler in after.handlers if handler.reading.identity == guard.reading.identity]
    registered = [handler for handler in same_command if handler.hook.event.vetoes]
    if not registered:
        return None
    return next((handler for handler in registered if handler.hook.matcher == old_hook.matcher), registered[0])


def _with_why_unregistered(finding: Finding, after: Table, old_hook: Hook) -> Finding:
    """The finding, with the place and the fix of the defect that keeps the hook from loading, if one does."""
    finding = replace(finding, label="the hook is not registered")
    for defect in after.setup.defects:
        if any(hook.command == old_hook.command for hook in defect.lost):
            return replace(finding, fix=defect.finding.fix, at=defect.finding.at)
    fix = "Restore the hook, or waive this in the policy if it is meant to go."
    return replace(finding, fix=fix, at=Location(old_hook.at.file))


def new_doubts(before: Table, after: Table, when: str) -> Iterator[Finding]:
    """One finding for each guard of which less is known than before."""
    by_guard: dict[AuditedGuard, dict[str, dict[str, Row]]] = defaultdict(lambda: defaultdict(dict))
    for doubt in doubts(before, after):
        by_guard[doubt.guard][doubt.kind][doubt.row.tool.name] = doubt.row
    for guard, rows_by_kind in by_guard.items():
        for finding in _doubts_about(guard, rows_by_kind):
            subject = f"change {guard.reading.identity}"
            yield replace(finding, message=f"{when}, {finding.message}", subject=subject, from_comparison=True)


def _doubts_about(guard: AuditedGuard, rows_by_kind: Mapping[str, Mapping[str, Row]]) -> Iterator[Finding]:
    """A finding for the tools whose verdict became unknown, and one for those whose block is no longer confirmed."""
    if unknown := rows_by_kind["unknown"]:
        yield undecided_finding(guard, _mutating_first(unknown))
    changed = rows_by_kind["changed tool"]
    names = [tool.name for tool in _mutating_first({**rows_by_kind["unconfirmed"], **changed})]
    if not names:
        return
    label = guard.reading.label
    if changed:
        have = "has" if len(names) == 1 else "have"
        problem = f"{listing(names)} {have} a new name or new arguments, and {label} is only assumed to know them"
    else:
        problem = f"it is no longer confirmed that {label} blocks {listing(names)}"
    yield unconfirmed_finding(guard, names, problem)


def _mutating_first(rows: Mapping[str, Row]) -> list[Tool]:
    return sorted((row.tool for row in rows.values()), key=lambda tool: not tool.mutating)


def holds_up_upgrade(finding: Finding) -> bool:
    """Whether a finding of a preview means that the project is not ready for that version."""
    return finding.from_comparison or finding.rule == "coverage-lost" or finding.severity == "error"


def without_repeats(findings: Sequence[Finding]) -> list[Finding]:
    """What a comparison says of a tool is not said again by the plain audit of the new side."""
    lost = {name for finding in findings if finding.rule == "coverage-lost" for name in finding.tools}
    doubted: dict[tuple[str, str], set[str]] = defaultdict(set)  # tool names, by rule and guard
    for finding in findings:
        if finding.from_comparison:
            doubted[finding.rule, finding.guard].update(finding.tools)

    def repeats(finding: Finding) -> bool:
        if finding.rule == "uncovered-tool":
            return lost.issuperset(finding.tools)
        if finding.from_comparison or not finding.guard or not finding.tools:
            return False
        return doubted[finding.rule, finding.guard].issuperset(finding.tools)

    return [finding for finding in findings if not repeats(finding)]
