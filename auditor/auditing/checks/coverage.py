"""Mutating tools that no guard, or not the right guard, can block."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from auditor.auditing.checks.context import Audited
from auditor.auditing.checks.guard_reach import (
    blocks_no_known_tool,
    guardable_rows,
    guards_effect,
    handler_for,
    registrations,
    who_sees,
)
from auditor.auditing.checks.repairs import joined, matcher_at, matcher_repair, passing_line, script_follow_up, widened
from auditor.auditing.checks.script_inputs import input_findings
from auditor.auditing.checks.scripts import handler_findings
from auditor.auditing.checks.shell_bypass import shell_bypasses
from auditor.auditing.coverage.model import Guard, Handler, Row, Table
from auditor.catalog.model import MUTATING, Effect, Tool
from auditor.findings.model import Finding
from auditor.findings.phrases import listing, quoted
from auditor.project.source import Location

_ACTIONS: dict[Effect, str] = {
    "shell": "shell commands",
    "file-write": "file edits",
    "external": "calls to external tools",
}


def check(audited: Audited) -> Iterator[Finding]:
    table = audited.table
    explained = explained_tools(table)
    bypasses = list(shell_bypasses(table, explained, audited.policy))
    passed = list(_let_through(table, explained, bypasses))
    explained_or_passed = explained.union(*(finding.tools for finding in passed))
    if not table.guards:
        yield from passed
        rows = table.rows.values()
        exposed = any(row.tool.mutating and row.coverage in ("uncovered", "observed") for row in rows)
        if exposed and not explained_or_passed and not _has_broken_guard(table):
            fix = "Nothing to do, unless a hook was meant to block: `audit trace TOOL` shows why it does not."
            where = Location(table.setup.files[0]) if table.setup.files else None
            yield Finding("no-guards", "no hook can block a tool call", fix, where)
        return
    yield from _siblings(table, explained)
    yield from passed
    yield from bypasses
    # A plugin is one part of its users' setups, so it is not expected to guard every effect.
    for effect in MUTATING if any(guard.hook.layer != "plugin" for guard in table.guards) else ():
        if effect != "shell" or not bypasses:
            yield from _unguarded_effect(table, effect, explained_or_passed)
    if unhookable := [row.tool for row in table.rows.values() if row.tool.mutating and row.coverage == "unhookable"]:
        yield Finding(
            "unhookable-tool",
            f"no hook ever sees {listing(tool.name for tool in unhookable)}"
            + (f": {unhookable[0].note}" if len(unhookable) == 1 and unhookable[0].note else ""),
            " ".join(f"For {tool.name}, {tool.remedy}." for tool in unhookable if tool.remedy),
            Location(table.guards[0].hook.at.file),
            tools=tuple(tool.name for tool in unhookable),
            evidence=unhookable[0].evidence,
        )


def explained_tools(table: Table) -> set[str]:
    """Tools whose gap has a cause that is reported already: a guard for them is lost, or cannot block."""
    names = {
        name
        for handler in table.handlers
        if handler.reading.meant_to_deny and handler.hook.event.vetoes and blocks_no_known_tool(table, handler)
        if any(handler_findings(table, handler))
        for name in handler.selections
    }
    names.update(name for own in table.platforms.values() for name in explained_tools(own))
    for defect in table.setup.defects:
        if defect.finding.severity == "error":
            lost = [
                hook
                for hook in defect.lost
                if hook.event.vetoes and hook.event.matcher in table.provider.catalog.matchers
            ]
            names |= {
                name
                for name, row in table.rows.items()
                if defect.lost_unknown or any(table.provider.select(hook, row.tool).selected for hook in lost)
            }
    return names


def _has_broken_guard(table: Table) -> bool:
    lost = any(
        hook.event.vetoes
        for defect in table.setup.defects
        if defect.finding.severity == "error"
        for hook in defect.lost
    )
    return lost or any(_is_meant_to_guard(handler) and not handler.selections for handler in table.handlers)


def _is_meant_to_guard(handler: Handler) -> bool:
    return handler.may_block or (handler.awaited and handler.reading.meant_to_deny)


def _let_through(table: Table, explained: set[str], bypasses: Sequence[Finding]) -> Iterator[Finding]:
    """Unguarded tools that a matcher hands to a guard whose code has no deny for them."""
    bypassed = {finding.subject for finding in bypasses}
    passed: dict[Handler, list[str]] = defaultdict(list)
    for row in (row for effect in MUTATING for row in guardable_rows(table, effect, explained)):
        if row.guards or row.undecided:
            continue
        for handler in row.observers:
            reported = row.tool.effect == "shell" and handler.reading.identity in bypassed
            if not reported and _is_expected_to_block(table, handler, row.tool):
                passed[handler].append(row.tool.name)
                break
    for handler, names in passed.items():
        misread = {name for finding in input_findings(table, handler) for name in finding.tools}
        if names := [name for name in names if name not in misread]:
            yield Finding(
                "uncovered-tool",
                f"{handler.reading.label} is started for {listing(names)}, but its code lets every such call through",
                "Have the script check those calls too, or waive this in the policy if they need no guard.",
                passing_line(handler, names[0]),
                level="warning",
                tools=tuple(names),
                subject=handler.reading.identity,
            )


def _is_expected_to_block(table: Table, handler: Handler, tool: Tool) -> bool:
    """A matcher that selects everything says nothing of what a guard is for. Then only its code does."""
    if not _is_meant_to_guard(handler) or not handler.lets_through(tool.name):
        return False
    if any(row.tool.hookable and name not in handler.selections for name, row in table.rows.items()):
        return True
    return tool.effect != "external" and tool.call is not None and guards_effect(table, handler, tool.effect)


def _misses(table: Table, guard: Guard, tool: Tool) -> bool:
    return not any(tool.name in handler.selections for handler in registrations(table, guard))


def _siblings(table: Table, explained: set[str]) -> Iterator[Finding]:
    """Guards that miss the same tools for the same reason share one finding."""
    gaps: dict[tuple[bool, tuple[str, ...]], list[Handler]] = defaultdict(list)
    for guard in table.guards:
        for effect in ("shell", "file-write"):
            if handler := handler_for(guard, table, effect):
                seen = [table.rows[name].tool for name in guard.tools | guard.undecided]
                general = any(tool.effect == effect and tool.availability != "niche" for tool in seen)
                missed = [row for row in guardable_rows(table, effect, explained) if _misses(table, guard, row.tool)]
                certain = [row for row in missed if general and not handler.hook.scope and _certainly_open(row)]
                for serious, rows in ((True, certain), (False, [row for row in missed if row not in certain])):
                    if rows:
                        gaps[serious, tuple(row.tool.name for row in rows)].append(handler)
    for (serious, names), handlers in gaps.items():
        yield _gap(table, handlers, [table.rows[name] for name in names], serious)


def _certainly_open(row: Row) -> bool:
    unconfirmed = row.tool.evidence is not None and row.tool.evidence.kind in ("reported", "disputed")
    return row.tool.availability == "default" and not row.guards and not row.undecided and not unconfirmed


def _gap(table: Table, handlers: Sequence[Handler], rows: Sequence[Row], serious: bool) -> Finding:
    tools = [row.tool for row in rows]
    names, effect, first = listing(tool.name for tool in tools), tools[0].effect, handlers[0]
    # A tool with no typical call takes no path or command, so a guard has nothing in it to judge.
    addable = [tool for tool in tools if tool.call is not None or tool.evidence is None or serious]
    unsafe = not serious and (effect == "shell" or any(row.guards or row.undecided for row in rows))
    repairs = [
        matcher_repair(
            handler.hook, widened(table, handler, addable), unsafe=unsafe, follow_up=script_follow_up(handler, addable)
        )
        for handler in (handlers if addable else ())
    ]
    if matcher := widened(table, first, addable or tools):
        fix = f"Write {quoted(matcher)}, and {script_follow_up(first, addable or tools)}."
    else:
        fix = f"Register {first.reading.label} for {names} too."
    notes = [f"{tool.name}: {tool.note}" for tool in tools if tool.note]
    return Finding(
        "uncovered-tool",
        f"{who_sees(handlers)} {_ACTIONS[effect]}, but not those made with {names}",
        fix,
        matcher_at(first.hook),
        table.provider.select(first.hook, tools[0]).detail if serious else next(iter(notes), ""),
        None if serious else "note" if all(handler.opt_in for handler in handlers) else "warning",
        tools=tuple(tool.name for tool in tools),
        evidence=tools[0].evidence,
        repair=joined(repairs),
    )


def _unguarded_effect(table: Table, effect: Effect, explained: set[str]) -> Iterator[Finding]:
    if any(
        row.guards or (row.undecided and row.tool.call is not None) or name in explained
        for name, row in table.rows.items()
        if row.tool.effect == effect and effect != "external"
    ):
        return
    rows = [row for row in guardable_rows(table, effect, explained) if not row.guards and not row.undecided]
    rows = [row for row in rows if row.tool.availability != "niche"]
    # A catalog's conditional tools alone do not call for a guard, but an MCP server that the project declares does.
    if any(row.tool.availability == "default" or row.tool.evidence is None for row in rows):
        names = [row.tool.name for row in rows]
        seen = any(handler.may_block for row in rows for handler in row.observers)
        yield Finding(
            "uncovered-tool",
            f"no guard {'can block' if seen else 'sees'} {_ACTIONS[effect]} ({listing(names)})",
            "Add a guard for them, or waive this in the policy if they need none.",
            Location(table.guards[0].hook.at.file),
            # The shell can do what any guard forbids. A guard on commands alone is most often meant that way.
            level="warning" if effect == "shell" or seen else "note",
            tools=tuple(names),
        )
