"""What got worse between two tables: `--preview` compares versions, and `--base` revisions."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from auditor.auditing.checks.repairs import listing, matcher_at, matcher_repair, quoted, teach, widened
from auditor.auditing.coverage.difference import Loss, losses
from auditor.auditing.coverage.model import Guard, Table
from auditor.findings.model import Finding
from auditor.project.source import Location


def coverage_lost(before: Table, after: Table, when: str) -> Iterator[Finding]:
    """One finding per guard. `when` opens the message: "on 09-2026"."""
    by_guard: dict[Guard | None, list[Loss]] = defaultdict(list)
    for loss in losses(before, after):
        by_guard[loss.guard].append(loss)
    for guard, lost in by_guard.items():
        lost.sort(key=lambda loss: not loss.after.tool.mutating)
        names = tuple(loss.after.tool.name for loss in lost)
        if guard:
            yield replace(_lost_by_guard(after, guard, lost, when), tools=names)
        else:
            message = f"{when}, nothing removes {listing(names)} any more (before, {lost[0].before.reason})"
            fix = " ".join(f"{loss.after.tool.remedy.capitalize()}." for loss in lost if loss.after.tool.remedy)
            where = Location((after.setup.files or before.setup.files)[0])
            yield Finding("coverage-lost", message, fix or "Restore the control, or add a guard.", where, tools=names)


def _lost_by_guard(after: Table, guard: Guard, lost: Sequence[Loss], when: str) -> Finding:
    tools, label = [loss.after.tool for loss in lost], guard.reading.label
    same = [h for h in after.handlers if h.reading.identity == guard.reading.identity and h.hook.event.vetoes]
    was = next(h.hook for h in guard.handlers if lost[0].before.tool.name in h.selections)
    handler = next((h for h in same if h.hook.matcher == was.matcher), same[0] if same else None)
    narrowed = all(label in (g.reading.label for g in loss.after.guards) for loss in lost)
    finding = Finding(
        "coverage-lost",
        f"{when}, {'only some calls to' if narrowed else 'calls to'} {listing(tool.name for tool in tools)} "
        f"{'still' if narrowed else 'no longer'} reach {label}",
        subject=guard.reading.identity,
    )
    if handler is None:
        cause = next((d.finding for d in after.setup.defects if any(h.command == was.command for h in d.lost)), None)
        fix = cause.fix if cause else "Restore the hook, or waive this in the policy if it is meant to go."
        return replace(
            finding, fix=fix, at=cause.at if cause else Location(was.at.file), label="the hook is not registered"
        )
    if not handler.may_block:
        return replace(finding, fix="Restore the script's deny.", at=handler.hook.at, label="it can no longer block")
    matcher = widened(after, handler, [tool for tool in tools if tool.hookable])
    learn = teach(handler, tools)
    selection = after.provider.select(handler.hook, tools[0])
    return replace(
        finding,
        fix=f"Write {quoted(matcher)}, and {learn}." if matcher and not narrowed else "Restore the hook's reach.",
        at=matcher_at(handler.hook),
        label=selection.partial if selection.selected else selection.detail,
        evidence=tools[0].evidence,
        repair=None if narrowed else matcher_repair(handler.hook, matcher, follow_up=learn),
    )


def without_repeats(findings: Sequence[Finding]) -> list[Finding]:
    """A tool that lost its guard is not also reported as uncovered."""
    lost = {name for finding in findings if finding.rule == "coverage-lost" for name in finding.tools}
    return [f for f in findings if f.rule != "uncovered-tool" or not lost.issuperset(f.tools)]
