"""Turn a coverage table into the report's plain values."""

from collections import Counter
from functools import lru_cache

from auditor.auditing.checks.failure import switch_text
from auditor.auditing.checks.guard_reach import is_minor
from auditor.auditing.coverage.difference import changes, predecessor
from auditor.auditing.coverage.model import AuditedGuard, Handler, Row, Table
from auditor.auditing.denied_calls import denied_call
from auditor.auditing.results import ControlReport, DeniedCall, HookReport, TargetReport, ToolReport, VersionSource
from auditor.catalog.model import EFFECT_ORDER
from auditor.providers.controls import Control

# Most rows are the same in every project, and a fleet has hundreds of thousands.
_shared_tool_report = lru_cache(maxsize=4096)(ToolReport)


def target_report(table: Table, source: VersionSource, before: Table | None, compared_with: str) -> TargetReport:
    catalog = table.provider.catalog
    guards = {guard: _guard_report(guard, table) for guard in table.guards}
    observers = {handler: _observer_report(handler) for handler in table.handlers if handler.selections}

    def tool_report(row: Row) -> ToolReport:
        tool = row.tool
        old = predecessor(row, before) if before else None
        make = ToolReport if row.guards or row.observers else _shared_tool_report
        return make(
            tool.name,
            tool.effect,
            row.coverage,
            tool.mutating,
            tool.availability,
            tool.hook_name,
            tuple(map(guards.__getitem__, row.guards)),
            tuple(map(observers.__getitem__, row.observers)),
            row.reason,
            tool.evidence,
            old.coverage if old else None,
            old.tool.name if old and old.tool.name != tool.name else "",
            basis=row.basis,
            before_basis=old.basis if old else None,
            minor=is_minor(tool),
            witness=_witness(row, table) if row.coverage == "guarded" else None,
        )

    controls_notice = _controls_notice(table)
    notices = (catalog.behaviour.never_run, *table.setup.notices, controls_notice)
    rows = sorted(table.rows.values(), key=lambda row: EFFECT_ORDER.index(row.tool.effect))
    return TargetReport(
        catalog.provider,
        catalog.version,
        source,
        tuple(map(tool_report, rows)),
        tuple(guards.values()),
        catalog.failure_modes,
        catalog.failure_evidence,
        f"set {switch_text(catalog)} on the handler" if catalog.fail_closed else "",
        table.setup.files,
        table.setup.label,
        compared_with,
        tuple(changes(before, table)) if before else (),
        tuple(filter(None, notices)),
        tuple(map(control_report, table.setup.controls.listed)),
        controls_notice,
        table.setup.is_plugin,
    )


def _witness(row: Row, table: Table) -> DeniedCall | None:
    name = row.tool.name
    handlers = (handler for guard in row.guards for handler in guard.handlers if handler.sees_every_call(name))
    witness = next(filter(None, (handler.verdict(name).witness for handler in handlers)), None)
    return denied_call(witness, table) if witness else None


def control_report(control: Control) -> ControlReport:
    return ControlReport(control.kind, control.decision, control.text, control.at.file, control.at.line)


def _controls_notice(table: Table) -> str:
    behaviour, listed = table.provider.behaviour, table.setup.controls.listed
    if behaviour.native_controls == "none":
        return "Native controls: a repository can set none for files or commands."
    counts = Counter(control.decision for control in listed if control.kind == "rule" and control.decision != "allow")
    parts = [f"{count} {decision} {'rule' if count == 1 else 'rules'}" for decision, count in counts.items()]
    if sandbox := next((control for control in listed if control.kind == "sandbox"), None):
        parts.append(f"a sandbox ({sandbox.text})")
    parts += [control.text for control in listed if control.kind == "mode"]
    doubt = "" if behaviour.controls_checked else "; what they do on this version is not established"
    return f"Native controls: {', '.join(parts)}{doubt}." if parts else ""


def _guard_report(guard: AuditedGuard, table: Table) -> HookReport:
    hook, reading = guard.hook, guard.reading
    return HookReport(
        reading.label,
        hook.shown,
        hook.at.file,
        hook.at.line,
        tuple(name for name in table.rows if name in guard.whole or name in guard.partial),
        tuple(name for name in table.rows if name in guard.partial),
        guard.failure_modes,
        guard.fails_closed,
        guard.why_unconfirmed,
        reading.scripts,
        tuple(name for name in table.rows if name in guard.assumed),
        tuple(name for name in table.rows if name in guard.undecided),
    )


def _observer_report(handler: Handler) -> HookReport:
    hook, reading = handler.hook, handler.reading
    return HookReport(
        reading.label, hook.shown, hook.at.file, hook.at.line, tuple(handler.selections), scripts=reading.scripts
    )
