"""Guards that ask for something that this agent does not send."""

from collections.abc import Iterator

from auditor.auditing.checks.guard_reach import blocks_no_known_tool, is_minor
from auditor.auditing.coverage.model import Handler, Table
from auditor.catalog.model import Tool
from auditor.findings.model import Finding
from auditor.findings.phrases import listing
from auditor.guards.inputs import role
from auditor.guards.model import Demand

_NAMES_WORTH_LISTING = 8  # a matcher that selects more tools does not tell which were meant


def input_findings(table: Table, handler: Handler) -> Iterator[Finding]:
    reading = handler.reading
    if not handler.selections or not reading.inputs:
        return
    # One script may serve several matchers, or several agents, by trying each agent's name for a field.
    same_command = [other for other in table.handlers if other.reading.identity == reading.identity]
    sent = [read for other in same_command for read in other.reading.inputs if read.sent]
    never_blocks = blocks_no_known_tool(table, handler)
    unsent = [
        read
        for read in reading.inputs
        if not read.sent and (reading.blind or _matters(read, sent, never_blocks, handler))
    ]
    if unsent:
        yield _not_sent(table, handler, unsent)
    elif reading.name_test and (missed := _missed_by_name(table, handler)):
        names = listing(dict.fromkeys(handler.selections[tool.name].name for tool in missed))
        yield Finding(
            "wrong-input",
            f"{reading.label} is started for {listing(tool.name for tool in missed)}, "
            "but its test of the tool's name lets that through",
            f"Make it handle the name {names} too.",
            reading.name_test,
            tools=tuple(tool.name for tool in missed),
            subject=reading.identity,
        )


def _matters(wanted: Demand, sent: list[Demand], never_blocks: bool, handler: Handler) -> bool:
    if wanted.kind == "tool name":
        return never_blocks and not any(read.sent for read in handler.reading.inputs if read.kind == "tool name")
    if wanted.kind != "field":
        return never_blocks or (wanted.kind == "variable" and not sent)
    roles = {role(key) for read in sent for key in read.name.split(".")} | {read.role for read in sent}
    return never_blocks or (wanted.role not in roles and not wanted.incidental)


def _not_sent(table: Table, handler: Handler, unsent: list[Demand]) -> Finding:
    reading, first, agent = handler.reading, unsent[0], table.provider.catalog.title
    names = listing(dict.fromkeys(read.name for read in unsent if read.kind == first.kind), 3)
    tools = f"for {listing(handler.selections)}" if len(handler.selections) < 4 else f"to {handler.hook.event.name}"
    if first.kind == "tool name":
        tested = {read.name for read in unsent}
        successors = [name for name in handler.selections if tested.intersection(table.rows[name].tool.replaces)]
        given = listing(dict.fromkeys(handler.selections[name].name for name in successors or handler.selections))
        problem, fix = f"tests the tool's name for {names}, which {agent} does not send it", f"Test for {given}."
        if not successors and len(handler.selections) > _NAMES_WORTH_LISTING:
            fix = f"Test for this agent's own names, which `audit catalogs show {table.provider.name}` lists."
    elif first.kind == "field":
        problem = f"reads {names}, which {agent} does not send {tools}"
        last = role(first.name.rpartition(".")[2]) or first.role
        field = (
            reading.sent_fields.get(last) or reading.sent_fields.get("command") or reading.sent_fields.get("arguments")
        )
        fix = f"Read {field}." if field else "Read a field that this event's payload has."
    elif first.kind == "JSON text":
        problem = f"parses {names} as JSON text, but {agent} {table.provider.catalog.version} sends an object"
        fix = "Parse it only where it is text."
    elif first.kind == "spent":
        problem = "reads standard input when it is already used up"
        fix = "Read the payload once, into a variable. A program that comes from a here-document cannot read it at all."
    else:
        problem, fix = f"reads {names}, which {agent} does not set", "Read the call as JSON from standard input."
    return Finding(
        "wrong-input",
        f"{reading.label} {problem}" + (", so it never denies" if not handler.may_block else ""),
        fix,
        first.at,
        level="error" if reading.blind and not handler.hook.imported else None,
        tools=tuple(handler.selections),
        subject=reading.identity,
    )


def _missed_by_name(table: Table, handler: Handler) -> list[Tool]:
    """Tools that the script was plainly meant for: it knows them by another name, or tests for a name that is dead."""
    reading = handler.reading
    tested = {read.name: read.sent for read in reading.inputs if read.kind == "tool name"}
    tools = [table.rows[name].tool for name in handler.selections]
    denied = {tool.effect for tool in tools if handler.may_stop(tool.name)}
    known = {name for tool in table.provider.catalog.tools.values() for name in (tool.name, tool.seen_as)}
    has_dead_name = any(not sent and name not in known for name, sent in tested.items())
    return [
        tool
        for tool in tools
        if not (is_minor(tool) and tool.default_on)
        if handler.lets_through(tool.name) and tool.mutating and handler.selections[tool.name].name not in tested
        if tested.keys() & {tool.also_as, *tool.replaces, *tool.aliases}
        or (has_dead_name and tool.availability == "default" and tool.effect == "file-write" and tool.effect in denied)
    ]


def renamed_inputs(before: Table, after: Table) -> Iterator[Finding]:
    """Scripts that still use the old name of a tool or parameter that they are started for."""
    earlier = {handler.reading.identity: handler.reading for handler in before.handlers if handler.may_block}
    for handler in after.handlers:
        old = earlier.pop(handler.reading.identity, None) if handler.selections else None
        if old is None or any(input_findings(after, handler)):
            continue
        tools = [after.rows[name].tool for name in handler.selections]
        tools = [tool for tool in tools if tool.mutating] or tools
        used = {read.name.rpartition(".")[2]: read for read in (*handler.reading.inputs, *old.inputs)}
        stale = {
            (name, new): tool
            for tool in tools
            for name, new in [*((name, tool.seen_as) for name in tool.replaces), *tool.renamed_parameters.items()]
            if name in used and new not in used and _is_new(before, tool, name)
        }
        if stale:
            first = used[next(iter(stale))[0]]
            yield Finding(
                "wrong-input",
                f"{old.label} uses {listing(dict.fromkeys(name for name, _ in stale))}, "
                f"which {after.provider.catalog.version} renames",
                f"Read {listing(dict.fromkeys(new for _, new in stale))} as well.",
                first.at,
                tools=tuple(dict.fromkeys(tool.name for tool in stale.values())),
                subject=old.identity,
                evidence=next(iter(stale.values())).evidence,
            )


def _is_new(before: Table, tool: Tool, old_name: str) -> bool:
    earlier = before.rows.get(tool.name)
    return earlier is None or old_name in earlier.tool.parameters
