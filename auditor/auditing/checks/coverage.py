"""Ways of changing things that no guard, or not the right guard, sees."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from auditor.auditing.checks.context import Audited
from auditor.auditing.checks.repairs import (
    described,
    joined,
    listing,
    matcher_at,
    matcher_repair,
    passing_line,
    quoted,
    teach,
    widened,
)
from auditor.auditing.checks.script_inputs import input_findings
from auditor.auditing.checks.scripts import handler_findings
from auditor.auditing.coverage.model import Guard, Handler, Row, Table
from auditor.catalog.model import MUTATING, Effect, Tool
from auditor.findings.model import Finding
from auditor.project.source import Location

WAYS: dict[Effect, str] = {"shell": "shell commands", "file-write": "file edits", "external": "calls to external tools"}


def check(audited: Audited) -> Iterator[Finding]:
    table = audited.table
    explained = explained_tools(table)
    bypasses = list(_shell_bypasses(table, explained))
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
    # A plugin is one part of its users' setups, and need not guard what it has no business with.
    for effect in MUTATING if any(guard.hook.layer != "plugin" for guard in table.guards) else ():
        if effect != "shell" or not bypasses:
            yield from _unguarded_effect(table, effect, explained_or_passed)
    if blind := [row.tool for row in table.rows.values() if row.tool.mutating and row.coverage == "unhookable"]:
        yield Finding(
            "unhookable-tool",
            f"no hook ever sees {listing(tool.name for tool in blind)}"
            + (f": {blind[0].note}" if len(blind) == 1 and blind[0].note else ""),
            " ".join(f"For {tool.name}, {tool.remedy}." for tool in blind if tool.remedy),
            Location(table.guards[0].hook.at.file),
            tools=tuple(tool.name for tool in blind),
            evidence=blind[0].evidence,
        )


def explained_tools(table: Table) -> set[str]:
    """Tools whose gap has a cause that is reported already: a guard for them is lost, or cannot block."""
    names = {
        name
        for handler in table.handlers
        if handler.reading.meant_to_deny and not handler.may_block and handler.hook.event.vetoes
        if any(handler_findings(table, handler))
        for name in handler.selections
    }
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
    lost = any(hook.event.vetoes for d in table.setup.defects if d.finding.severity == "error" for hook in d.lost)
    return lost or any(_is_meant_to_guard(handler) and not handler.selections for handler in table.handlers)


def _is_meant_to_guard(handler: Handler) -> bool:
    return handler.may_block or (handler.awaited and handler.reading.meant_to_deny)


def _reachable(table: Table, effect: Effect, explained: set[str]) -> list[Row]:
    """The rows of one effect on which a guard could be put, and about which nothing else is reported."""
    return [
        row
        for name, row in table.rows.items()
        if row.tool.effect == effect
        and row.coverage not in ("removed", "unhookable")
        and (row.coverage != "unknown" or row.undecided)
        and name not in explained
        and not _takes_no_file(row.tool)
    ]


def _takes_no_file(tool: Tool) -> bool:
    """Such as a tool that makes a worktree: a guard on file edits would find nothing in the call to judge."""
    return tool.effect == "file-write" and tool.availability == "niche" and tool.call is None


def _let_through(table: Table, explained: set[str], bypasses: Sequence[Finding]) -> Iterator[Finding]:
    """Unguarded tools that a matcher hands to a guard whose code has no deny for them."""
    bypassed = {finding.subject for finding in bypasses}
    passed: dict[Handler, list[str]] = defaultdict(list)
    for row in (row for effect in MUTATING for row in _reachable(table, effect, explained)):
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
    return tool.effect != "external" and tool.call is not None and _guards_effect(table, handler, tool.effect)


def _guards_effect(table: Table, handler: Handler, effect: Effect) -> bool:
    tools = (table.rows[name].tool for name, selection in handler.selections.items() if selection.selected)
    return any(
        handler.may_stop(tool.name) and (tool.call is not None or handler.verdict(tool.name).kind != "unknown")
        for tool in tools
        if tool.effect == effect and not _takes_no_file(tool)
    )


def _handler_for(guard: Guard, table: Table, effect: Effect) -> Handler | None:
    return next((handler for handler in guard.handlers if _guards_effect(table, handler, effect)), None)


def _registrations(table: Table, guard: Guard) -> list[Handler]:
    """Every pre-tool handler with the guard's command, those that can block nothing included."""
    identity = guard.reading.identity
    return [handler for handler in table.handlers if handler.reading.identity == identity and handler.awaited]


def _misses(table: Table, guard: Guard, tool: Tool) -> bool:
    return not any(tool.name in handler.selections for handler in _registrations(table, guard))


def _siblings(table: Table, explained: set[str]) -> Iterator[Finding]:
    """Guards that miss the same tools for the same reason share one finding."""
    gaps: dict[tuple[bool, tuple[str, ...]], list[Handler]] = defaultdict(list)
    for guard in table.guards:
        for effect in ("shell", "file-write"):
            if handler := _handler_for(guard, table, effect):
                seen = [table.rows[name].tool for name in guard.tools | guard.undecided]
                general = any(tool.effect == effect and tool.availability != "niche" for tool in seen)
                missed = [row for row in _reachable(table, effect, explained) if _misses(table, guard, row.tool)]
                certain = [row for row in missed if general and not handler.hook.scope and _certainly_open(row)]
                for serious, rows in ((True, certain), (False, [row for row in missed if row not in certain])):
                    if rows:
                        gaps[serious, tuple(row.tool.name for row in rows)].append(handler)
    for (serious, names), handlers in gaps.items():
        yield _gap(table, handlers, [table.rows[name] for name in names], serious)


def _certainly_open(row: Row) -> bool:
    hearsay = row.tool.evidence is not None and row.tool.evidence.kind in ("reported", "disputed")
    return row.tool.availability == "default" and not row.guards and not row.undecided and not hearsay


def _who_sees(handlers: Sequence[Handler]) -> str:
    labels = dict.fromkeys(handler.reading.label for handler in handlers)
    return f"{listing(labels, 3)} {'sees' if len(labels) == 1 else 'see'}"


def _gap(table: Table, handlers: Sequence[Handler], rows: Sequence[Row], serious: bool) -> Finding:
    tools = [row.tool for row in rows]
    names, effect, first = listing(tool.name for tool in tools), tools[0].effect, handlers[0]
    # A tool with no typical call takes no path or command, so a guard has nothing in it to judge.
    addable = [tool for tool in tools if tool.call is not None or tool.evidence is None or serious]
    unsafe = not serious and (effect == "shell" or any(row.guards or row.undecided for row in rows))
    repairs = [
        matcher_repair(h.hook, widened(table, h, addable), unsafe=unsafe, follow_up=teach(h, addable))
        for h in (handlers if addable else ())
    ]
    if matcher := widened(table, first, addable or tools):
        fix = f"Write {quoted(matcher)}, and {teach(first, addable or tools)}."
    else:
        fix = f"Register {first.reading.label} for {names} too."
    notes = [f"{tool.name}: {tool.note}" for tool in tools if tool.note]
    return Finding(
        "uncovered-tool",
        f"{_who_sees(handlers)} {WAYS[effect]}, but not those made with {names}",
        fix,
        matcher_at(first.hook),
        table.provider.select(first.hook, tools[0]).detail if serious else next(iter(notes), ""),
        None if serious else "warning",
        tools=tuple(tool.name for tool in tools),
        evidence=tools[0].evidence,
        repair=joined(repairs),
    )


def _shell_bypasses(table: Table, explained: set[str]) -> Iterator[Finding]:
    shells = [row.tool for row in _reachable(table, "shell", explained) if row.tool.availability == "default"]
    by_group: dict[object, list[Handler]] = defaultdict(list)
    for guard in table.guards:
        handler = _handler_for(guard, table, "file-write")
        if not handler or not shells or _may_stop_any(table, guard, shells):
            continue
        started = (other for other in _registrations(table, guard) if shells[0].name in other.selections)
        if passing := next(started, None):
            yield _ignored_shell(passing, shells)
        else:
            by_group[handler.hook.matcher_node or handler].append(handler)
    for first, *others in by_group.values():
        needed = [tool for tool in shells if not tool.also_as]
        matcher = widened(table, first, needed)
        start = (
            f"Write {quoted(matcher)}"
            if matcher
            else f"Register it for {listing(t.seen_as for t in needed or shells)} too"
        )
        finding = Finding(
            "shell-bypass",
            f"{_who_sees([first, *others])} file edits but not the shell, which can write any file",
            f"{start}, and have the script check commands; or restrict the shell with a sandbox.",
            matcher_at(first.hook),
            tools=tuple(tool.name for tool in shells),
            subject=first.reading.identity,
        )
        follow_up = teach(first, needed or shells)
        yield replace(finding, repair=matcher_repair(first.hook, matcher, unsafe=True, follow_up=follow_up))


def _may_stop_any(table: Table, guard: Guard, tools: Sequence[Tool]) -> bool:
    """One dispatcher script that is started with a subcommand for each matcher counts as one guard."""
    dispatcher = _named_scripts(guard.handlers[0])
    return any(
        handler.reading.identity == guard.reading.identity or (dispatcher and _named_scripts(handler) == dispatcher)
        for handler in table.handlers
        if any(handler.may_stop(tool.name) for tool in tools)
    )


def _named_scripts(handler: Handler) -> set[str]:
    """The scripts that the command itself names. Two guards behind one wrapper differ in these."""
    return {script for script in handler.reading.scripts if posixpath.basename(script) in handler.hook.shown}


def _ignored_shell(handler: Handler, shells: Sequence[Tool]) -> Finding:
    return Finding(
        "shell-bypass",
        f"{handler.reading.label} guards file edits but lets every shell command through, "
        "and the shell can write any file",
        f"Have the script check {described(shells)}, or restrict the shell with a sandbox.",
        passing_line(handler, shells[0].name),
        tools=tuple(tool.name for tool in shells),
        subject=handler.reading.identity,
    )


def _unguarded_effect(table: Table, effect: Effect, explained: set[str]) -> Iterator[Finding]:
    if any(
        row.guards or (row.undecided and row.tool.call is not None) or name in explained
        for name, row in table.rows.items()
        if row.tool.effect == effect and effect != "external"
    ):
        return
    rows = [row for row in _reachable(table, effect, explained) if not row.guards and not row.undecided]
    rows = [row for row in rows if row.tool.availability != "niche"]
    # A catalog's conditional tools alone are no reason to ask for a guard; a server that the project declares is.
    if any(row.tool.availability == "default" or row.tool.evidence is None for row in rows):
        names = [row.tool.name for row in rows]
        seen = any(handler.may_block for row in rows for handler in row.observers)
        yield Finding(
            "uncovered-tool",
            f"no guard {'can block' if seen else 'sees'} {WAYS[effect]} ({listing(names)})",
            "Add a guard for them, or waive this in the policy if they need none.",
            Location(table.guards[0].hook.at.file),
            level="warning",
            tools=tuple(names),
        )
