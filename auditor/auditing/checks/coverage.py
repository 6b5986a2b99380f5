"""Mutating tools that no guard, or not the right guard, can block."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from auditor.auditing.checks.context import Audited
from auditor.auditing.checks.guard_reach import (
    blocks_no_known_tool,
    guardable_rows,
    guards_effect,
    handler_for,
    is_serious_gap,
    registrations,
    who_sees,
)
from auditor.auditing.checks.repairs import joined, matcher_at, matcher_repair, passing_line, script_follow_up, widened
from auditor.auditing.checks.script_inputs import input_findings
from auditor.auditing.checks.scripts import handler_findings
from auditor.auditing.checks.shell_bypass import shell_bypasses
from auditor.auditing.coverage.model import Handler, Row, Table
from auditor.catalog.model import MUTATING, Effect, Tool
from auditor.findings.model import Finding, Repair
from auditor.findings.phrases import listing, quoted
from auditor.findings.rules import Severity
from auditor.project.source import Location
from auditor.providers.model import Defect

_ACTIONS: dict[Effect, str] = {
    "shell": "shell commands",
    "file-write": "file edits",
    "external": "calls to external tools",
}


def check(audited: Audited) -> Iterator[Finding]:
    table = audited.table
    explained = explained_tools(table)
    bypasses = list(shell_bypasses(table, explained, audited.policy))
    let_through = list(_let_through(table, explained, bypasses))
    reported = explained.union(*(finding.tools for finding in let_through))
    if not table.guards:
        yield from let_through
        if not reported:
            yield from _no_guards(table)
        return
    yield from _missed_by_matchers(table, explained)
    yield from let_through
    yield from bypasses
    # A plugin is one part of its users' setups, so it is not expected to guard every effect.
    if any(guard.hook.layer != "plugin" for guard in table.guards):
        for effect in MUTATING:
            if effect != "shell" or not bypasses:
                yield from _unguarded_effect(table, effect, reported)
    yield from _unhookable(table)


def _no_guards(table: Table) -> Iterator[Finding]:
    exposed = any(row.tool.mutating and row.coverage in ("uncovered", "observed") for row in table.rows.values())
    has_lost_guard = any(hook.event.vetoes for defect in _errors(table) for hook in defect.lost)
    has_dead_matcher = any(_is_meant_to_guard(handler) and not handler.selections for handler in table.handlers)
    if exposed and not has_lost_guard and not has_dead_matcher:
        fix = "Nothing to do, unless a hook was meant to block: `audit trace TOOL` shows why it does not."
        where = table.setup.first_file
        yield Finding("no-guards", "no hook can block a tool call", fix, where)


def _unhookable(table: Table) -> Iterator[Finding]:
    tools = [row.tool for row in table.rows.values() if row.tool.mutating and row.coverage == "unhookable"]
    if not tools:
        return
    message = f"no hook ever sees {listing(tool.name for tool in tools)}"
    if len(tools) == 1 and tools[0].note:
        message += f": {tools[0].note}"
    yield Finding(
        "unhookable-tool",
        message,
        " ".join(f"For {tool.name}, {tool.remedy}." for tool in tools if tool.remedy),
        Location(table.guards[0].hook.at.file),
        tools=tuple(tool.name for tool in tools),
        evidence=tools[0].evidence,
        gist="no hook sees them",
    )


def explained_tools(table: Table) -> set[str]:
    """Tools whose gap has a cause that is reported already: a guard for them is lost, or cannot block."""
    names: set[str] = set()
    for handler in table.handlers:
        names.update(handler.reading.locked_out)
        is_guard = handler.reading.meant_to_deny and handler.hook.event.vetoes
        if is_guard and blocks_no_known_tool(table, handler) and any(handler_findings(table, handler)):
            names.update(handler.selections)
    for on_one_platform in table.platforms.values():
        names |= explained_tools(on_one_platform)
    for defect in _errors(table):
        names |= _tools_of_lost_guards(table, defect)
    return names


def _errors(table: Table) -> list[Defect]:
    return [defect for defect in table.setup.defects if defect.finding.severity == "error"]


def _tools_of_lost_guards(table: Table, defect: Defect) -> set[str]:
    if defect.lost_unknown:
        return set(table.rows)
    provider = table.provider
    lost = [hook for hook in defect.lost if hook.event.vetoes and hook.event.matcher in provider.catalog.matchers]
    return {name for name, row in table.rows.items() if any(provider.select(hook, row.tool).selected for hook in lost)}


def _is_meant_to_guard(handler: Handler) -> bool:
    return handler.may_block or (handler.awaited and handler.reading.meant_to_deny)


def _let_through(table: Table, explained: set[str], bypasses: Sequence[Finding]) -> Iterator[Finding]:
    """Unguarded tools that a matcher hands to a guard whose code has no deny for them."""
    bypassed = {finding.subject for finding in bypasses}
    by_handler: dict[Handler, list[Row]] = defaultdict(list)
    for row in (row for effect in MUTATING for row in guardable_rows(table, effect, explained)):
        if row.guards or row.undecided:
            continue
        for handler in row.observers:
            is_reported = row.tool.effect == "shell" and handler.reading.identity in bypassed
            if not is_reported and _is_expected_to_block(table, handler, row.tool):
                by_handler[handler].append(row)
                break
    for handler, rows in by_handler.items():
        misread = {name for finding in input_findings(table, handler) for name in finding.tools}
        if rows := [row for row in rows if row.tool.name not in misread]:
            yield _let_through_finding(table, handler, rows)


def _let_through_finding(table: Table, handler: Handler, rows: Sequence[Row]) -> Finding:
    names = tuple(row.tool.name for row in rows)
    is_serious = not handler.hook.imported and any(is_serious_gap(table, handler, row) for row in rows)
    return Finding(
        "uncovered-tool",
        f"{handler.reading.label} is started for {listing(names)}, but its code lets every such call through",
        "Have the script check those calls too, or waive this in the policy if they need no guard.",
        passing_line(handler, names[0]),
        level=None if is_serious else "warning",
        tools=names,
        subject=handler.reading.identity,
        gist=f"{handler.reading.label} lets them through",
    )


def _is_expected_to_block(table: Table, handler: Handler, tool: Tool) -> bool:
    """A matcher that selects everything says nothing of what a guard is for. Then only its code does."""
    if not _is_meant_to_guard(handler) or not handler.lets_through(tool.name):
        return False
    if any(row.tool.hookable and name not in handler.selections for name, row in table.rows.items()):
        return True
    return tool.effect != "external" and tool.call is not None and guards_effect(table, handler, tool.effect)


class _Gap(NamedTuple):
    """Guards that miss the same tools, with the same consequence, share one finding."""

    names: tuple[str, ...]
    is_serious: bool


def _missed_by_matchers(table: Table, explained: set[str]) -> Iterator[Finding]:
    """Tools that a guard of their effect is not started for."""
    gaps: dict[_Gap, list[Handler]] = defaultdict(list)
    for guard in table.guards:
        seen = {name for handler in registrations(table, guard) for name in handler.selections}
        for effect in ("shell", "file-write"):
            handler = handler_for(guard, table, effect)
            if handler is None:
                continue
            missed = [row for row in guardable_rows(table, effect, explained) if row.tool.name not in seen]
            serious = tuple(row.tool.name for row in missed if is_serious_gap(table, handler, row))
            lesser = tuple(row.tool.name for row in missed if row.tool.name not in serious)
            for gap in (_Gap(serious, True), _Gap(lesser, False)):
                if gap.names:
                    gaps[gap].append(handler)
    for gap, handlers in gaps.items():
        yield _gap_finding(table, gap, handlers)


def _gap_finding(table: Table, gap: _Gap, handlers: Sequence[Handler]) -> Finding:
    """For tools that `handlers` miss although they see others of the same effect, with the matcher that adds them."""
    tools = [table.rows[name].tool for name in gap.names]
    first = handlers[0]
    # A tool with no typical call takes no path or command, so a guard has nothing in it to judge.
    addable = [tool for tool in tools if tool.call is not None or tool.evidence is None or gap.is_serious]
    if matcher := widened(table, first, addable or tools):
        fix = f"Write {quoted(matcher)}, and {script_follow_up(first, addable or tools)}."
    else:
        fix = f"Register {first.reading.label} for {listing(gap.names)} too."
    level: Severity | None = None
    if gap.is_serious:
        label = table.provider.select(first.hook, tools[0]).detail
    else:
        label = next((f"{tool.name}: {tool.note}" for tool in tools if tool.note), "")
        level = "note" if all(handler.is_idle for handler in handlers) else "warning"
    guarded = f"{who_sees(handlers)} {_ACTIONS[tools[0].effect]}"
    return Finding(
        "uncovered-tool",
        f"{guarded}, but not those made with {listing(gap.names)}",
        fix,
        matcher_at(first.hook),
        label,
        level,
        tools=gap.names,
        evidence=tools[0].evidence,
        repair=_gap_repair(table, gap, handlers, addable) if addable else None,
        gist=guarded,
    )


def _gap_repair(table: Table, gap: _Gap, handlers: Sequence[Handler], tools: Sequence[Tool]) -> Repair | None:
    rows = [table.rows[name] for name in gap.names]
    changes_what_is_blocked = tools[0].effect == "shell" or any(row.guards or row.undecided for row in rows)
    unsafe = changes_what_is_blocked and not gap.is_serious
    repairs = []
    for handler in handlers:
        matcher = widened(table, handler, tools)
        repairs.append(matcher_repair(handler.hook, matcher, unsafe=unsafe, follow_up=script_follow_up(handler, tools)))
    return joined(repairs)


def _is_attended_to(table: Table, effect: Effect, explained: set[str]) -> bool:
    """Whether some tool of this effect has a guard or a finding. One MCP server's says nothing of another."""
    if effect == "external":
        return False
    rows = (row for row in table.rows.values() if row.tool.effect == effect)
    return any(
        row.guards or (row.undecided and row.tool.call is not None) or row.tool.name in explained for row in rows
    )


def _unguarded_effect(table: Table, effect: Effect, explained: set[str]) -> Iterator[Finding]:
    """Where no guard can block any ordinary tool of this effect, and no other finding says why."""
    if _is_attended_to(table, effect, explained):
        return
    rows = [row for row in guardable_rows(table, effect, explained) if not row.guards and not row.undecided]
    rows = [row for row in rows if row.tool.availability != "niche"]
    # A catalog's conditional tools alone do not call for a guard, but an MCP server that the project declares does.
    if any(row.tool.availability == "default" or row.tool.evidence is None for row in rows):
        names = [row.tool.name for row in rows]
        seen = any(handler.may_block for row in rows for handler in row.observers)
        problem = f"no guard {'can block' if seen else 'sees'} {_ACTIONS[effect]}"
        yield Finding(
            "uncovered-tool",
            f"{problem} ({listing(names)})",
            "Add a guard for them, or waive this in the policy if they need none.",
            Location(table.guards[0].hook.at.file),
            # The shell can do what any guard forbids. A guard on commands alone is most often meant that way.
            level="warning" if effect == "shell" or seen else "note",
            tools=tuple(names),
            gist=problem,
        )
