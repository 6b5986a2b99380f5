"""The tools that a requirement is about, and the matcher that would make a guard see them."""

from collections.abc import Iterable, Sequence

from auditor.auditing.checks.context import Audited
from auditor.auditing.checks.repairs import matcher_repair, script_follow_up, widened
from auditor.auditing.coverage.model import MEETS_REQUIREMENT, Handler, Row, Table
from auditor.catalog.model import MUTATING, Effect
from auditor.findings.model import Repair
from auditor.findings.phrases import quoted
from auditor.providers.model import Defect


def failing_defects(audited: Audited) -> list[Defect]:
    """Loading defects that already fail the audit, so the hooks that they disable need no second finding."""
    policy = audited.policy
    waived = {waiver.rule for waiver in policy.waivers}
    failing = []
    for defect in audited.table.setup.defects:
        rule = defect.finding.rule
        if policy.levels.get(rule, defect.finding.severity) == "error" and rule not in waived:
            failing.append(defect)
    return failing


def required_rows(audited: Audited, effects: Sequence[Effect]) -> list[Row]:
    """The tools of these effects, except those whose hooks were disabled by a defect that already fails the audit."""
    defects, provider = failing_defects(audited), audited.table.provider
    if any(defect.lost_unknown for defect in defects):
        return []
    if set(MUTATING) <= set(effects):
        effects = (*effects, "unknown")  # a tool of unknown effect may have any of them
    lost = [hook for defect in defects for hook in defect.lost]
    lost_guards = [hook for hook in lost if hook.event.vetoes and hook.event.matcher in provider.catalog.matchers]
    rows = [row for row in audited.table.rows.values() if row.tool.effect in effects]
    return [row for row in rows if not any(provider.select(hook, row.tool).selected for hook in lost_guards)]


def widening(table: Table, handler: Handler, rows: Sequence[Row]) -> tuple[str, Repair | None]:
    """The advice and the repair that add these tools to the handler's matcher; empty where that would not do it."""
    tools = [row.tool for row in rows if row.tool.name not in handler.selections]
    matcher = widened(table, handler, tools)
    if matcher is None:
        return "", None
    # Handing the script another kind of call, or another shell's commands, may change what it blocks.
    familiar_effects = effects_of(table, handler.selections) - {"shell"}
    unsafe = any(tool.effect not in familiar_effects for tool in tools)
    follow_up = script_follow_up(handler, tools)
    repair = matcher_repair(handler.hook, matcher, unsafe=unsafe, follow_up=follow_up)
    return f"Write {quoted(matcher)}, and {follow_up}.", repair


def meets_requirement(table: Table, row: Row) -> bool:
    """Whether the tool is guarded well enough for `require.guarded`."""
    if row.coverage in MEETS_REQUIREMENT:
        return True
    if row.tool.judgeable:
        return False
    # A tool with nothing in it to judge need only reach a guard of its effect: no script can be asked for more.
    for guard in table.guards:
        reaches_it = any(handler.sees_every_call(row.tool.name) for handler in guard.handlers)
        if reaches_it and row.tool.effect in effects_of(table, guard.whole):
            return True
    return False


def native_remedies(rows: Iterable[Row]) -> str:
    """A sentence for each unhookable tool that one of the agent's own controls can close."""
    return " ".join(f"For {row.tool.name}, {row.tool.remedy}." for row in rows if row.tool.remedy)


def effects_of(table: Table, tools: Iterable[str]) -> set[Effect]:
    return {table.rows[name].tool.effect for name in tools}


def tool_names(rows: Iterable[Row]) -> tuple[str, ...]:
    return tuple(row.tool.name for row in rows)
