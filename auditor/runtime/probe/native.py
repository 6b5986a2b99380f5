"""The native controls' part in a probed call."""

from dataclasses import replace

from auditor.auditing.coverage.model import Table
from auditor.auditing.summary import control_report
from auditor.providers.controls import Attempt, Ruling
from auditor.runtime.probe.model import ProbedCall


def ruling_on(table: Table, attempt: Attempt) -> Ruling | None:
    """On a version where the controls were not tried, any that concerns the call makes it `unknown`."""
    controls, catalog = table.setup.controls, table.provider.catalog
    ruling = controls.judge(attempt)
    if ruling is None or catalog.behaviour.controls_checked:
        return ruling
    reason = f"on the newest version {ruling.reason}; that is not established for {catalog.version}"
    return Ruling("unknown", reason, ruling.control)


def with_ruling(call: ProbedCall, ruling: Ruling | None) -> ProbedCall:
    """`call` as the hooks left it. No hook's answer lifts a rule, so the stricter of the two counts."""
    order = ("blocked", "asks", "unknown", "runs")
    if ruling is None or order.index(call.outcome) <= order.index(ruling.outcome):
        return call
    control = ruling.control
    return replace(
        call,
        outcome=ruling.outcome,
        reason=ruling.reason,
        by=None if ruling.outcome == "unknown" else "native",
        control=control and control_report(control),
    )
