"""Work out a matcher that selects more tools, and the edit that writes it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from auditor.auditing.coverage.model import Handler, Table
from auditor.catalog.model import Tool
from auditor.findings.model import Repair
from auditor.findings.phrases import listing, quoted
from auditor.matching.matcher import names_tried, read_matcher
from auditor.project.source import Location
from auditor.providers.model import Hook
from auditor.syntax.edits import replace_value


def matcher_name(table: Table, hook: Hook, tool: Tool) -> str:
    """How this hook's matcher must spell the tool."""
    rule = table.provider.catalog.matchers[hook.event.matcher]
    name = names_tried(rule, read_matcher(rule, hook.matcher), tool.seen_as, tool.aliases)[0]
    if name.endswith("*"):  # every tool of one MCP server
        return name.removesuffix("*") + ".*"
    return name


def selected_by(table: Table, hook: Hook) -> list[Tool]:
    """The tools that the hook is or may be started for."""
    return [row.tool for row in table.rows.values() if table.provider.select(hook, row.tool).selected is not False]


def selects(table: Table, hook: Hook, matcher: str, tools: Iterable[Tool]) -> bool:
    """Whether the hook, given this matcher, would be started for all these tools."""
    trial = replace(hook, matcher=matcher)
    return all(table.provider.select(trial, tool).selected for tool in tools)


def widened(table: Table, handler: Handler, tools: Sequence[Tool]) -> str | None:
    """The handler's matcher with `tools` added, checked by the agent's own rule; None where that cannot do it."""
    hook = handler.hook
    if hook.matcher_node is None or not hook.matcher or hook.imported or hook.event.tools is not None or not tools:
        return None
    names = list(dict.fromkeys(matcher_name(table, hook, tool) for tool in tools))
    if hook.matcher.startswith("^"):
        names = [f"^{name}$" for name in names]
    matcher = "|".join([hook.matcher, *names])
    kept = [table.rows[name].tool for name, selection in handler.selections.items() if selection.selected]
    return matcher if selects(table, hook, matcher, [*kept, *tools]) else None


def matcher_repair(hook: Hook, matcher: str | None, *, unsafe: bool = False, follow_up: str = "") -> Repair | None:
    """The repair that writes this matcher. None where there is none to write, or no place to write it."""
    if not matcher or hook.matcher_node is None:
        return None
    edits = replace_value(hook.matcher_node, matcher)
    if not edits:
        return None
    return Repair(f"change the matcher to {quoted(matcher)}", edits, unsafe=unsafe, follow_up=follow_up)


def script_follow_up(handler: Handler, tools: Sequence[Tool]) -> str:
    """What is left to check in the script once the matcher selects these tools."""
    return f"check that {handler.reading.label} handles {described(tools)}"


def described(tools: Sequence[Tool]) -> str:
    """The tools as a script sees them, each with its main argument."""
    names = (f"{tool.seen_as} ({tool.parameters[0]})" if tool.parameters else tool.seen_as for tool in tools)
    return listing(dict.fromkeys(names))


def joined(repairs: Sequence[Repair | None]) -> Repair | None:
    """One repair for a finding that stands for several guards."""
    found = [repair for repair in repairs if repair]
    if not found:
        return None
    edits_by_place = {(edit.file, edit.start): edit for repair in found for edit in repair.edits}
    return Repair(
        "; ".join(dict.fromkeys(repair.summary for repair in found)),
        tuple(edits_by_place.values()),
        unsafe=any(repair.unsafe for repair in found),
        follow_up="; ".join(dict.fromkeys(repair.follow_up for repair in found if repair.follow_up)),
    )


def passing_line(handler: Handler, name: str) -> Location:
    """The line of the script that lets the tool through, or else the matcher that hands it over."""
    return handler.verdict(name).at or matcher_at(handler.hook)


def matcher_at(hook: Hook) -> Location:
    """Where the hook's matcher is written, or the hook itself if it has none."""
    return hook.matcher_node.at if hook.matcher_node else hook.at
