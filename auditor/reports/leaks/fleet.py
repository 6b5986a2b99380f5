"""The projects of a run of `leaks` against its rules."""

from collections.abc import Sequence

from auditor.reports import fleet_grid
from auditor.reports.fleet_grid import NOT_JUDGED, CellState, FleetGrid
from auditor.reports.leaks import content
from auditor.reports.leaks.findings import agent
from auditor.runtime.leaks.model import LeakReport, ProjectLeaks, Proof


def grid(report: LeakReport) -> FleetGrid:
    """Every rule, for a spreadsheet."""
    return _grid(report.projects)


def grid_for_people(report: LeakReport) -> FleetGrid:
    """In few columns, with the worst projects first."""
    whole = _grid(sorted(report.projects, key=_badness, reverse=True))
    return whole._replace(columns=fleet_grid.with_own_rules_merged(whole.columns))


def _badness(project: ProjectLeaks) -> tuple[bool, int, int]:
    failing = sum(not proof.passed for proof in project.proofs)
    return not project.proofs, failing, sum(proof.verdict != "holds" for proof in project.proofs)


def _grid(projects: Sequence[ProjectLeaks]) -> FleetGrid:
    return FleetGrid([project.path for project in projects], fleet_grid.columns_of(list(map(_states, projects))))


def _states(project: ProjectLeaks) -> dict[str, CellState] | CellState:
    """For each rule, the worst of its actions on any agent."""
    if not project.proofs:
        return NOT_JUDGED._replace(reason=" ".join(content.remarks(project)))
    by_rule: dict[str, list[CellState]] = {}
    for proof in project.proofs:
        by_rule.setdefault("inferred rules" if proof.inferred else proof.rule, []).append(_state(proof))
    return {rule: fleet_grid.worst(states) for rule, states in by_rule.items()}


def _state(proof: Proof) -> CellState:
    where = f"{proof.action} on {agent(proof)}"
    if proof.compared_with and not proof.passed:
        return CellState("opens", "error", where)
    if proof.verdict == "leaks":
        return CellState("leaks", "warning" if proof.passed else "error", where)
    if proof.verdict == "unknown":
        return CellState("unknown", "unknown", f"{where}: {proof.reason}")
    if waiver := next((route.waived for route in proof.routes if route.waived), ""):
        return CellState("waived", "warning", waiver)
    return CellState("holds", "fine")
