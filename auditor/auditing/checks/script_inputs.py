"""Guards that ask for something that this agent does not send."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from auditor.auditing.checks.guard_reach import blocks_no_known_tool, is_minor, is_serious_gap
from auditor.auditing.coverage.model import Handler, Table
from auditor.catalog.model import Tool
from auditor.findings.model import Finding
from auditor.findings.phrases import listing
from auditor.guards.inputs import role
from auditor.guards.model import Demand

_NAMES_WORTH_LISTING = 8  # a matcher that selects more tools does not tell which were meant


class _Advice(NamedTuple):
    problem: str  # completes a sentence that starts with the guard's name
    fix: str


class _Renamed(NamedTuple):
    """A tool or a parameter that an upgrade renames."""

    old: str
    new: str
    tool: Tool


def input_findings(table: Table, handler: Handler) -> Iterator[Finding]:
    if not handler.selections or not handler.reading.inputs:
        return
    if unsent := _vain_demands(table, handler):
        yield _not_sent(table, handler, unsent)
    elif handler.reading.name_test and (missed := _missed_by_name(table, handler)):
        yield _let_through_by_name(table, handler, missed)


def _vain_demands(table: Table, handler: Handler) -> list[Demand]:
    """What the hook asks for, is not sent, and does not get in another way."""
    reading = handler.reading
    # One script may serve several matchers, or several agents, by trying each agent's name for a field.
    same_command = [other for other in table.handlers if other.reading.identity == reading.identity]
    sent = [read for other in same_command for read in other.reading.inputs if read.sent]
    parts_read = {read.role for read in sent} | {role(key) for read in sent for key in read.name.split(".")}
    parts_read -= {"", None}
    never_blocks = blocks_no_known_tool(table, handler)

    def matters(wanted: Demand) -> bool:
        if wanted.kind == "tool name":
            return never_blocks and not any(read.sent and read.kind == "tool name" for read in reading.inputs)
        if wanted.kind != "field":
            return never_blocks or (wanted.kind == "variable" and not sent)
        if never_blocks:
            own = {role(key) for read in reading.inputs if read.sent for key in read.name.split(".")}
            return not wanted.role or wanted.role not in own
        # Beside a deny that works, a field is spare unless the call has that part under another name.
        return wanted.role in reading.sent_fields and wanted.role not in parts_read and not wanted.incidental

    return [wanted for wanted in reading.inputs if not wanted.sent and matters(wanted)]


def _not_sent(table: Table, handler: Handler, unsent: Sequence[Demand]) -> Finding:
    reading = handler.reading
    alike = [wanted for wanted in unsent if wanted.kind == unsent[0].kind]
    advice = _advice(table, handler, alike)
    consequence = ""
    if not handler.may_block:
        consequence = ", so it blocks every call" if reading.locked_out else ", so it never denies"
    is_dead = blocks_no_known_tool(table, handler) and not any(wanted.disputed for wanted in reading.inputs)
    return Finding(
        "wrong-input",
        f"{reading.label} {advice.problem}{consequence}",
        advice.fix,
        alike[0].at,
        level="error" if is_dead and not handler.hook.imported else None,
        tools=tuple(handler.selections),
        subject=reading.identity,
    )


def _advice(table: Table, handler: Handler, unsent: Sequence[Demand]) -> _Advice:
    """For demands that are all of one kind."""
    catalog = table.provider.catalog
    names = listing(dict.fromkeys(wanted.name for wanted in unsent), 3)
    match unsent[0].kind:
        case "tool name":
            problem = f"tests the tool's name for {names}, which {catalog.title} does not send it"
            return _Advice(problem, _names_to_test(table, handler, {wanted.name for wanted in unsent}))
        case "field":
            few_tools = len(handler.selections) < 4
            where = f"for {listing(handler.selections)}" if few_tools else f"to {handler.hook.event.name}"
            problem = f"reads {names}, which {catalog.title} does not send {where}"
            return _Advice(problem, _field_to_read(handler, unsent[0]))
        case "JSON text":
            problem = f"parses {names} as JSON text, but {catalog.title} {catalog.version} sends an object"
            return _Advice(problem, "Parse it only where it is text.")
        case "spent":
            fix = "Read the payload once, into a variable. A program that comes from a here-document cannot read it."
            return _Advice("reads standard input when it is already used up", fix)
    return _Advice(f"reads {names}, which {catalog.title} does not set", "Read the call as JSON from standard input.")


def _names_to_test(table: Table, handler: Handler, tested: set[str]) -> str:
    successors = [name for name in handler.selections if tested.intersection(table.rows[name].tool.replaces)]
    if not successors and len(handler.selections) > _NAMES_WORTH_LISTING:
        return f"Test for this agent's own names, which `audit catalogs show {table.provider.name}` lists."
    names = dict.fromkeys(handler.selections[name].name for name in successors or handler.selections)
    return f"Test for {listing(names)}."


def _field_to_read(handler: Handler, wanted: Demand) -> str:
    part = role(wanted.name.rpartition(".")[2]) or wanted.role
    places = handler.reading.sent_fields
    already_read = {read.name for read in handler.reading.inputs if read.sent}
    options = (places.get(name) for name in (part, "command", "arguments"))
    field = next((place for place in options if place and place not in already_read), None)
    return f"Read {field}." if field else "Read a field that this event's payload has."


def _missed_by_name(table: Table, handler: Handler) -> list[Tool]:
    """Tools that the script was plainly meant for: it knows them by another name, or tests for a name that is dead."""
    tested = {read.name: read.sent for read in handler.reading.inputs if read.kind == "tool name"}
    tools = [table.rows[name].tool for name in handler.selections]
    known = {name for tool in table.provider.catalog.tools.values() for name in (tool.name, tool.seen_as)}
    tests_a_dead_name = any(not sent and name not in known for name, sent in tested.items())
    guards_files = any(tool.effect == "file-write" and handler.may_stop(tool.name) for tool in tools)

    def is_meant(tool: Tool) -> bool:
        if not tested.keys().isdisjoint({tool.also_as, *tool.replaces, *tool.aliases}):
            return True
        return tests_a_dead_name and guards_files and tool.effect == "file-write" and tool.availability == "default"

    passing = [tool for tool in tools if tool.mutating and handler.lets_through(tool.name)]
    unnamed = [tool for tool in passing if handler.selections[tool.name].name not in tested]
    return [tool for tool in unnamed if is_meant(tool) and not (is_minor(tool) and tool.default_on)]


def _let_through_by_name(table: Table, handler: Handler, missed: Sequence[Tool]) -> Finding:
    names = tuple(tool.name for tool in missed)
    sent_names = dict.fromkeys(handler.selections[name].name for name in names)
    is_serious = any(is_serious_gap(table, handler, table.rows[name]) for name in names)
    return Finding(
        "wrong-input",
        f"{handler.reading.label} is started for {listing(names)}, but its test of the tool's name lets that through",
        f"Make it handle the name {listing(sent_names)} too.",
        handler.reading.name_test,
        level="error" if is_serious else None,
        tools=names,
        subject=handler.reading.identity,
    )


def renamed_inputs(before: Table, after: Table) -> Iterator[Finding]:
    """Scripts that still use the old name of a tool or parameter that they are started for."""
    earlier = {handler.reading.identity: handler.reading for handler in before.handlers if handler.may_block}
    for handler in after.handlers:
        old = earlier.pop(handler.reading.identity, None) if handler.selections else None
        if old is None or any(input_findings(after, handler)):
            continue
        used = {read.name.rpartition(".")[2]: read for read in (*handler.reading.inputs, *old.inputs)}
        stale = [found for found in _renamings(before, after, handler) if found.old in used and found.new not in used]
        if not stale:
            continue
        old_names = listing(dict.fromkeys(found.old for found in stale))
        yield Finding(
            "wrong-input",
            f"{old.label} uses {old_names}, which {after.provider.catalog.version} renames",
            f"Read {listing(dict.fromkeys(found.new for found in stale))} as well.",
            used[stale[0].old].at,
            tools=tuple(dict.fromkeys(found.tool.name for found in stale)),
            subject=old.identity,
            evidence=stale[0].tool.evidence,
        )


def _renamings(before: Table, after: Table, handler: Handler) -> Iterator[_Renamed]:
    """What the upgrade renames in the handler's mutating tools, or in any of its tools if none is mutating."""
    tools = [after.rows[name].tool for name in handler.selections]
    for tool in [tool for tool in tools if tool.mutating] or tools:
        earlier = before.rows.get(tool.name)
        new_names = {**dict.fromkeys(tool.replaces, tool.seen_as), **tool.renamed_parameters}
        for old, new in new_names.items():
            if earlier is None or old in earlier.tool.parameters:
                yield _Renamed(old, new, tool)
