"""What got worse between two tables: `--preview` compares versions, and `--base` revisions."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from auditor.auditing.checks.repairs import described, matcher_at, matcher_repair, script_follow_up, widened
from auditor.auditing.checks.uncertainty import unconfirmed_finding, undecided_finding
from auditor.auditing.coverage.difference import Loss, doubts, losses
from auditor.auditing.coverage.model import Guard, Handler, Row, Table
from auditor.findings.model import Finding
from auditor.findings.phrases import listing, quoted
from auditor.policy.model import UNREAD
from auditor.project.source import Location

_CHANGE = "change"  # opens the subject of a finding about what a change leaves in doubt


def coverage_lost(before: Table, after: Table, when: str) -> Iterator[Finding]:
    """One finding per guard and cause. `when` opens the message: "on 09-2026"."""
    by_cause: dict[tuple[Guard | None, bool, bool], list[Loss]] = defaultdict(list)
    for loss in losses(before, after):
        by_cause[loss.guard, loss.proven, bool(_passing_handler(loss))].append(loss)
    for (guard, proven, _), lost in by_cause.items():
        lost.sort(key=lambda loss: not loss.after.tool.mutating)
        names = tuple(loss.after.tool.name for loss in lost)
        if guard:
            handler = _passing_handler(lost[0])
            finding = _lost_in_script(handler, lost, when) if handler else _lost_by_guard(after, guard, lost, when)
            yield replace(finding, tools=names, level=None if proven else "warning")
        else:
            message = f"{when}, nothing removes {listing(names)} any more (before, {lost[0].before.reason})"
            fix = " ".join(f"{loss.after.tool.remedy.capitalize()}." for loss in lost if loss.after.tool.remedy)
            where = Location((after.setup.files or before.setup.files)[0])
            yield Finding("coverage-lost", message, fix or "Restore the control, or add a guard.", where, tools=names)


def _passing_handler(loss: Loss) -> Handler | None:
    """The guard's handler, where the agent still asks it about the tool and it is the script that lets it through."""
    identity = loss.guard.reading.identity if loss.guard else None
    own = (handler for handler in loss.after.observers if handler.reading.identity == identity)
    name = loss.after.tool.name
    return next((handler for handler in own if handler.awaited and handler.lets_through(name)), None)


def _lost_in_script(handler: Handler, lost: Sequence[Loss], when: str) -> Finding:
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
    )


def _lost_by_guard(after: Table, guard: Guard, lost: Sequence[Loss], when: str) -> Finding:
    tools, label = [loss.after.tool for loss in lost], guard.reading.label
    registered = [
        handler
        for handler in after.handlers
        if handler.reading.identity == guard.reading.identity and handler.hook.event.vetoes
    ]
    old_hook = next(handler.hook for handler in guard.handlers if lost[0].before.tool.name in handler.selections)
    handler = next(
        (handler for handler in registered if handler.hook.matcher == old_hook.matcher),
        registered[0] if registered else None,
    )
    narrowed = all(label in (other.reading.label for other in loss.after.guards) for loss in lost)
    finding = Finding(
        "coverage-lost",
        f"{when}, {'only some calls to' if narrowed else 'calls to'} {listing(tool.name for tool in tools)} "
        f"{'still' if narrowed else 'no longer'} reach {label}",
        subject=guard.reading.identity,
    )
    if handler is None:
        defects = (defect for defect in after.setup.defects for hook in defect.lost if hook.command == old_hook.command)
        cause = next((defect.finding for defect in defects), None)
        fix = cause.fix if cause else "Restore the hook, or waive this in the policy if it is meant to go."
        return replace(
            finding, fix=fix, at=cause.at if cause else Location(old_hook.at.file), label="the hook is not registered"
        )
    if not handler.awaited:
        return replace(
            finding, fix="Let the agent wait for its answer.", at=handler.hook.at, label="it can no longer block"
        )
    matcher = widened(after, handler, [tool for tool in tools if tool.hookable])
    follow_up = script_follow_up(handler, tools)
    selection = after.provider.select(handler.hook, tools[0])
    return replace(
        finding,
        fix=f"Write {quoted(matcher)}, and {follow_up}." if matcher and not narrowed else "Restore the hook's reach.",
        at=matcher_at(handler.hook),
        label=selection.partial if selection.selected else selection.detail,
        evidence=tools[0].evidence,
        repair=None if narrowed else matcher_repair(handler.hook, matcher, follow_up=follow_up),
    )


def new_doubts(before: Table, after: Table, when: str) -> Iterator[Finding]:
    """One finding for each guard of which less is known than before."""
    by_guard: dict[Guard, dict[str, dict[str, Row]]] = defaultdict(lambda: defaultdict(dict))
    for doubt in doubts(before, after):
        by_guard[doubt.guard][doubt.kind][doubt.row.tool.name] = doubt.row
    for guard, by_kind in by_guard.items():
        findings = []
        if rows := sorted(by_kind["unknown"].values(), key=lambda row: not row.tool.mutating):
            findings.append(undecided_finding(guard, [row.tool for row in rows]))
        if unconfirmed := {**by_kind["unconfirmed"], **by_kind["changed tool"]}:
            names = sorted(unconfirmed, key=lambda name: not unconfirmed[name].tool.mutating)
            problem = (
                f"{listing(names)} {'has' if len(names) == 1 else 'have'} a new name or new arguments, and "
                f"{guard.reading.label} is only assumed to know them"
                if by_kind["changed tool"]
                else f"it is no longer confirmed that {guard.reading.label} blocks {listing(names)}"
            )
            findings.append(unconfirmed_finding(guard, names, problem))
        for finding in findings:
            yield replace(finding, message=f"{when}, {finding.message}", subject=f"{_CHANGE} {guard.reading.identity}")


def holds_up_upgrade(finding: Finding) -> bool:
    """Whether a finding of a preview means that the project is not ready for that version."""
    doubt = finding.rule in ("not-analysed", "guard-unread") and finding.subject.startswith(_CHANGE)
    return doubt or finding.rule == "coverage-lost" or finding.severity == "error"


def without_repeats(findings: Sequence[Finding]) -> list[Finding]:
    """What a comparison says of a tool is not said again by the plain audit of the new side."""
    lost = {name for finding in findings if finding.rule == "coverage-lost" for name in finding.tools}
    doubted: dict[tuple[str, str], set[str]] = defaultdict(set)  # tool names, by rule and guard
    for finding in findings:
        if finding.subject.startswith(_CHANGE):
            doubted[finding.rule, finding.subject.removeprefix(f"{_CHANGE} ")].update(finding.tools)

    def repeats(finding: Finding) -> bool:
        if finding.rule == "uncovered-tool":
            return lost.issuperset(finding.tools)
        if finding.rule not in ("not-analysed", "guard-unread") or not finding.tools:
            return False
        return doubted[finding.rule, finding.subject.removeprefix(f"{UNREAD} ")].issuperset(finding.tools)

    return [finding for finding in findings if not repeats(finding)]
