"""Tools whose coverage could not be determined, and the findings for guards that are unconfirmed or undecided."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from auditor.auditing.checks.context import Audited
from auditor.auditing.checks.guard_reach import is_minor
from auditor.auditing.checks.repairs import matcher_at
from auditor.auditing.coverage.model import AuditedGuard, Handler, Table
from auditor.catalog.model import Evidence, Tool
from auditor.findings.model import Finding
from auditor.findings.phrases import listing
from auditor.project.source import Location


def check(audited: Audited) -> Iterator[Finding]:
    yield from _unknown_selections(audited.table)
    yield from _unknown_verdicts(audited.table)


def _unknown_selections(table: Table) -> Iterator[Finding]:
    if any(defect.finding.rule in ("not-analysed", "config-rejected") for defect in table.setup.defects):
        return
    by_reason: dict[str, list[str]] = defaultdict(list)
    for row in table.rows.values():
        if row.coverage == "unknown" and row.tool.mutating and not row.undecided:
            by_reason[row.reason].append(row.tool.name)
    for reason, names in by_reason.items():
        message = (
            f"it cannot be determined whether {listing(names)} {'reaches' if len(names) == 1 else 'reach'} a guard"
        )
        fix = "Write the hook in the documented form, with plain tool names, or check it on the real agent."
        if all(table.rows[name].tool.hookable is None for name in names):
            fix = "No config settles that. Check it on the real agent, then waive this."
        elif reason == table.setup.undetermined:
            fix = "Audit the hooks where they are defined, or check on the real agent. Then waive this."
        yield Finding("not-analysed", message, fix, _place_for(table, names[0]), reason, tools=tuple(names))


def _place_for(table: Table, name: str) -> Location | None:
    """The matcher that may select the tool, or else the first config."""
    for handler in table.handlers:
        if name in handler.selections:
            return matcher_at(handler.hook)
    return table.setup.first_file


def _unknown_verdicts(table: Table) -> Iterator[Finding]:
    """One finding per guard. Minor tools, and MCP tools, whose arguments are seldom known, are left to the table."""
    by_guard: dict[AuditedGuard, list[Tool]] = defaultdict(list)
    for row in table.rows.values():
        tool = row.tool
        matters = tool.effect in ("shell", "file-write") and tool.call is not None and not is_minor(tool)
        if row.coverage == "unknown" and matters:
            for guard in row.undecided:
                by_guard[guard].append(tool)
    for guard, tools in by_guard.items():
        if any(fault.kind == "one-machine" for fault in guard.reading.faults):  # reported as fragile-path
            continue
        # A limit of ours, or a guard that waits to be switched on, leaves its owner nothing to change.
        verdict = guard.undecided_handler(tools[0].name).verdict(tools[0].name)
        yield replace(undecided_finding(guard, tools), level="note" if verdict.is_idle or verdict.is_limit else None)


def undecided_finding(guard: AuditedGuard, tools: Sequence[Tool]) -> Finding:
    first = tools[0]
    handler = guard.undecided_handler(first.name)
    verdict, dispute = handler.verdict(first.name), dispute_behind(handler, first)
    fix = "Run the guard with `audit probe`, and waive this if it blocks."
    if handler.is_idle:
        fix = "If the hook is meant to block, try it with `audit probe`."
    elif dispute:
        names = listing(dict.fromkeys((*first.parameters[:1], *first.disputed_parameters[:3], *first.disputed_names)))
        fix = (
            f"Sources disagree on what {first.name} sends. Have the script handle each of {names}, or test all values."
        )
    return Finding(
        "not-analysed",
        f"it cannot be determined whether {guard.reading.label} can block {listing(tool.name for tool in tools)}",
        fix,
        verdict.at or handler.hook.at,
        verdict.reason,
        tools=tuple(tool.name for tool in tools),
        subject=guard.reading.identity,
        evidence=dispute,
        guard=guard.reading.identity,
    )


def dispute_behind(handler: Handler, tool: Tool) -> Evidence | None:
    """The evidence for a finding that rests on a disputed name or argument, which keeps it from being an error."""
    return replace(tool.evidence, kind="disputed") if tool.evidence and handler.rests_on_dispute(tool) else None


def unconfirmed_finding(guard: AuditedGuard, names: Sequence[str], message: str) -> Finding:
    return Finding(
        "guard-unread",
        message,
        "List a call that it denies under the policy's `tests`. If its code cannot be followed, run it with "
        "`audit leaks --receipt FILE` and give the audit that receipt, or waive guard-unread.",
        guard.hook.at,
        guard.why_unconfirmed,
        tools=tuple(names),
        guard=guard.reading.identity,
    )
