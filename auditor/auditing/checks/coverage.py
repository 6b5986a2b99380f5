"""Ways of changing things that no guard, or not the right guard, sees."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from auditor.auditing.checks.context import Audited
from auditor.auditing.checks.repairs import joined, listing, matcher_at, matcher_repair, quoted, teach, widened
from auditor.auditing.checks.script_inputs import input_findings
from auditor.auditing.coverage.model import Guard, Handler, Row, Table
from auditor.catalog.model import MUTATING, Effect, Tool
from auditor.findings.model import Finding
from auditor.project.source import Location

WAYS: dict[Effect, str] = {"shell": "shell commands", "file-write": "file edits", "external": "calls to external tools"}


def check(audited: Audited) -> Iterator[Finding]:
    table = audited.table
    explained = explained_tools(table)
    yield from _undetermined(table)
    if not table.guards:
        rows = table.rows.values()
        exposed = any(row.tool.mutating and row.coverage in ("uncovered", "observed") for row in rows)
        if exposed and not explained and not _has_broken_guard(table):
            fix = "Nothing to do, unless a hook was meant to block: `audit trace TOOL` shows why it does not."
            where = Location(table.setup.files[0]) if table.setup.files else None
            yield Finding("no-guards", "no hook can block a tool call", fix, where)
        return
    yield from _siblings(table, explained)
    yield from _waved_through(table, explained)
    bypasses = list(_shell_bypasses(table, explained))
    yield from bypasses
    # A plugin is one part of its users' setups, and need not guard what it has no business with.
    for effect in MUTATING if any(guard.hook.layer != "plugin" for guard in table.guards) else ():
        if effect != "shell" or not bypasses:
            yield from _unguarded_effect(table, effect, explained)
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
        for h in table.handlers
        if h.reading.meant_to_deny and not h.may_block and h.hook.event.vetoes
        for name in h.selections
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
    return lost or any(handler.may_block and not handler.selections for handler in table.handlers)


def _undetermined(table: Table) -> Iterator[Finding]:
    if any(defect.finding.rule in ("not-analysed", "config-rejected") for defect in table.setup.defects):
        return
    by_reason: dict[str, list[str]] = defaultdict(list)
    for row in table.rows.values():
        if row.coverage == "unknown" and row.tool.mutating:
            by_reason[row.reason].append(row.tool.name)
    for reason, names in by_reason.items():
        hook = next((handler.hook for handler in table.handlers if names[0] in handler.selections), None)
        where = matcher_at(hook) if hook else Location(table.setup.files[0]) if table.setup.files else None
        message = f"it cannot be determined whether {listing(names)} reach{'es' * (len(names) == 1)} a guard"
        fix = "Write the hook in the documented form, with plain tool names, or check it on the real agent."
        yield Finding("not-analysed", message, fix, where, reason, tools=tuple(names))


def _reachable(table: Table, effect: Effect, explained: set[str]) -> list[Row]:
    """The rows of one effect on which a guard could be put, and about which nothing else is reported."""
    return [
        row
        for name, row in table.rows.items()
        if row.tool.effect == effect
        and row.coverage not in ("removed", "unhookable", "unknown")
        and name not in explained
        and not _takes_no_file(row.tool)
    ]


def _takes_no_file(tool: Tool) -> bool:
    """Such as a tool that makes a worktree: a guard on file edits would find nothing in the call to judge."""
    return tool.effect == "file-write" and tool.availability == "niche" and tool.call is None


def _waved_through(table: Table, explained: set[str]) -> Iterator[Finding]:
    """Tools that a matcher hands to guards whose code has no deny for them."""
    passed: dict[str, Handler] = {}
    for row in (row for effect in MUTATING for row in _reachable(table, effect, explained)):
        name = row.tool.name
        handlers = [handler for guard in row.guards for handler in guard.handlers if name in handler.selections]
        if handlers and all(name in handler.reading.passes for handler in handlers):
            passed[name] = handlers[0]
    if not passed:
        return
    misread = {name for handler in table.handlers for one in input_findings(table, handler) for name in one.tools}
    idle: dict[Handler, list[str]] = defaultdict(list)
    for name, handler in passed.items():
        if name not in misread:
            idle[handler].append(name)
    for handler, names in idle.items():
        yield Finding(
            "uncovered-tool",
            f"{handler.reading.label} is started for {listing(names)}, but its code lets every such call through",
            "Have the script check those calls too, or waive this in the policy if they need no guard.",
            handler.reading.name_test or matcher_at(handler.hook),
            level="warning",
            tools=tuple(names),
            subject=handler.reading.identity,
        )


def _handler_for(guard: Guard, table: Table, effect: Effect) -> Handler | None:
    def sees(handler: Handler) -> bool:
        return any(one.selected and table.rows[name].tool.effect == effect for name, one in handler.selections.items())

    return next(filter(sees, guard.handlers), None)


def _misses(guard: Guard, tool: Tool) -> bool:
    return not any(tool.name in handler.selections for handler in guard.handlers)


def _siblings(table: Table, explained: set[str]) -> Iterator[Finding]:
    """Guards that miss the same tools for the same reason share one finding."""
    gaps: dict[tuple[bool, tuple[str, ...]], list[Handler]] = defaultdict(list)
    for guard in table.guards:
        for effect in ("shell", "file-write"):
            if handler := _handler_for(guard, table, effect):
                seen = [table.rows[name].tool for name in guard.tools]
                general = any(tool.effect == effect and tool.availability != "niche" for tool in seen)
                missed = [row for row in _reachable(table, effect, explained) if _misses(guard, row.tool)]
                certain = [row for row in missed if general and not handler.hook.scope and _certainly_open(row)]
                for serious, rows in ((True, certain), (False, [row for row in missed if row not in certain])):
                    if rows:
                        gaps[serious, tuple(row.tool.name for row in rows)].append(handler)
    for (serious, names), handlers in gaps.items():
        yield _gap(table, handlers, [table.rows[name] for name in names], serious)


def _certainly_open(row: Row) -> bool:
    hearsay = row.tool.evidence is not None and row.tool.evidence.kind in ("reported", "disputed")
    return row.tool.availability == "default" and not row.guards and not hearsay


def _who_sees(handlers: Sequence[Handler]) -> str:
    labels = dict.fromkeys(handler.reading.label for handler in handlers)
    return f"{listing(labels, 3)} {'sees' if len(labels) == 1 else 'see'}"


def _gap(table: Table, handlers: Sequence[Handler], rows: Sequence[Row], serious: bool) -> Finding:
    tools = [row.tool for row in rows]
    names, effect, first = listing(tool.name for tool in tools), tools[0].effect, handlers[0]
    # A tool with no typical call takes no path or command, so a guard has nothing in it to judge.
    addable = [tool for tool in tools if tool.call is not None or tool.evidence is None or serious]
    unsafe = not serious and (effect == "shell" or any(row.guards for row in rows))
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
        if handler and shells and all(_misses(guard, tool) for tool in shells):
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


def _unguarded_effect(table: Table, effect: Effect, explained: set[str]) -> Iterator[Finding]:
    if any(
        row.guards or name in explained
        for name, row in table.rows.items()
        if row.tool.effect == effect and effect != "external"
    ):
        return
    rows = [row for row in _reachable(table, effect, explained) if not row.guards and row.tool.availability != "niche"]
    # A catalog's conditional tools alone are no reason to ask for a guard; a server that the project declares is.
    if any(row.tool.availability == "default" or row.tool.evidence is None for row in rows):
        names = [row.tool.name for row in rows]
        yield Finding(
            "uncovered-tool",
            f"no guard sees {WAYS[effect]} ({listing(names)})",
            "Add a guard for them, or waive this in the policy if they need none.",
            Location(table.guards[0].hook.at.file),
            level="warning",
            tools=tuple(names),
        )
