"""The tools that a requirement is about, and the matcher that would make a guard see them."""

from collections.abc import Iterable, Sequence

from auditor.auditing.checks.context import Audited
from auditor.auditing.checks.repairs import matcher_repair, script_follow_up, widened
from auditor.auditing.coverage.model import MEETS_REQUIREMENT, Handler, Row, Table
from auditor.catalog.model import MUTATING, Effect
from auditor.findings.model import Repair
from auditor.findings.phrases import quoted
from auditor.project.source import Location
from auditor.providers.model import Defect


def failing_defects(audited: Audited) -> list[Defect]:
    """Loading defects that already fail the audit, so the hooks that they disable need no second finding."""
    policy = audited.policy
    waived = {waiver.rule for waiver in policy.waivers}
    return [
        defect
        for defect in audited.table.setup.defects
        if policy.levels.get(defect.finding.rule, defect.finding.severity) == "error"
        and defect.finding.rule not in waived
    ]


def required_rows(audited: Audited, effects: Sequence[Effect]) -> list[Row]:
    """The tools of these effects, except those whose hooks were disabled by a defect that already fails the audit."""
    defects, provider = failing_defects(audited), audited.table.provider
    if any(defect.lost_unknown for defect in defects):
        return []
    if set(MUTATING) <= set(effects):
        effects = (*effects, "unknown")
    lost = [hook for defect in defects for hook in defect.lost if hook.event.vetoes]
    lost = [hook for hook in lost if hook.event.matcher in provider.catalog.matchers]
    rows = (row for row in audited.table.rows.values() if row.tool.effect in effects)
    return [row for row in rows if not any(provider.select(hook, row.tool).selected for hook in lost)]


def widening(table: Table, handler: Handler, rows: Sequence[Row]) -> tuple[str, Repair | None]:
    """The advice and the repair that add these tools to the handler's matcher; empty where that would not do it."""
    tools = [row.tool for row in rows if row.tool.name not in handler.selections]
    if (matcher := widened(table, handler, tools)) is None:
        return "", None
    seen = {table.rows[name].tool.effect for name in handler.selections} - {"shell"}
    unsafe = any(tool.effect not in seen for tool in tools)
    follow_up = script_follow_up(handler, tools)
    return f"Write {quoted(matcher)}, and {follow_up}.", matcher_repair(
        handler.hook, matcher, unsafe=unsafe, follow_up=follow_up
    )


def meets_requirement(table: Table, row: Row) -> bool:
    """A tool with nothing in it to judge need only reach a guard of its effect: no script can be asked for more."""
    if row.coverage in MEETS_REQUIREMENT or row.tool.judgeable:
        return row.coverage in MEETS_REQUIREMENT
    return any(
        any(handler.sees_every_call(row.tool.name) for handler in guard.handlers)
        and any(table.rows[name].tool.effect == row.tool.effect for name in guard.whole)
        for guard in table.guards
    )


def names(rows: Iterable[Row]) -> tuple[str, ...]:
    return tuple(row.tool.name for row in rows)


def first_file(audited: Audited) -> Location | None:
    return next((Location(file) for file in audited.table.setup.files), None)
