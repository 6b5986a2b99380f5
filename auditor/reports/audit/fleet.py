"""A fleet's projects against their policies: the requirements, and the rules under `protect`."""

from collections import Counter
from collections.abc import Sequence

from auditor.auditing.results import Compliance, ProjectReport, Report, RuleStanding, RuleState
from auditor.reports import fleet_grid, wording
from auditor.reports.fleet_grid import NOT_JUDGED, CellState, Column, FleetGrid, Tone

_MEANINGS: dict[RuleState, str] = {
    "missing": "Missing or behind: run `audit enforce`.",
    "behind": "Missing or behind: run `audit enforce`.",
    "in force": "In force: the project's guard has the rule as the policy states it.",
    "not judged": "Not judged: it rests on other controls, which `audit leaks` can try.",
}
_STATUSES: dict[str, Tone] = {  # the worst first
    "not audited": "error",
    "no hooks": "error",
    "fails": "error",
    "behind": "warning",
    "unknown": "unknown",
    "passes": "fine",
}
_REQUIREMENT_TONES: dict[Compliance, Tone] = {
    "unmet": "error",
    "unknown": "unknown",
    "waived": "warning",
    "met": "fine",
}
_RULE_TONES: dict[RuleState, Tone] = {
    "missing": "error",
    "behind": "error",
    "not judged": "unknown",
    "waived": "warning",
    "logs only": "warning",
    "in force": "fine",
}


def status(project: ProjectReport) -> str:
    states = {requirement.state for requirement in project.requirements} | {rule.state for rule in project.rules}
    if project.error:
        return "not audited"
    if not project.configured:
        return "no hooks"
    if states & {"unmet", "missing"} or any(finding.severity == "error" for finding in project.findings):
        return "fails"
    if "behind" in states:
        return "behind"
    return "unknown" if states & {"unknown", "not judged"} else "passes"


def unconfigured(report: Report) -> list[str]:
    return [project.path for project in report.projects if not project.configured and not project.error]


def has_rules(report: Report) -> bool:
    return any(project.rules for project in report.projects)


def legend(report: Report) -> str:
    """Explains the states that the grid shows. Empty where it needs none."""
    shown = {rule.state for project in report.projects for rule in project.rules}
    return " ".join(dict.fromkeys(meaning for state, meaning in _MEANINGS.items() if state in shown))


def has_demands(report: Report) -> bool:
    """Whether any project's policy asks for something that it could comply with."""
    return has_rules(report) or any(project.requirements for project in report.projects)


def headline(report: Report) -> str:
    counts = Counter(status(project) for project in report.projects)
    passing = f"Compliance: {counts['passes']:,} of {len(report.projects):,} projects pass"
    doubtful = wording.counted({"behind": counts["behind"], "unknown": counts["unknown"]})
    return f"{passing} ({doubtful})" if doubtful else passing


def grid(report: Report) -> FleetGrid:
    """Every rule, for a spreadsheet."""
    projects = report.projects
    return FleetGrid([project.path for project in projects], [*rule_columns(projects), *release_column(projects)])


def grid_for_people(report: Report) -> FleetGrid:
    """Requirements and rules in few columns, with the worst projects first."""
    projects = sorted(report.projects, key=lambda project: list(_STATUSES).index(status(project)))
    requirements = requirement_columns(projects)
    of_hooks = {entry.name for project in projects for entry in project.requirements if entry.is_named_hook}
    hooks = [column for column in requirements if column.title in of_hooks]
    columns = [
        status_column(projects),
        *fleet_grid.merged(requirements, hooks, "named hooks"),
        *fleet_grid.with_own_rules_merged(rule_columns(projects)),
        *release_column(projects),
    ]
    return FleetGrid([project.path for project in projects], columns)


def status_column(projects: Sequence[ProjectReport]) -> Column:
    return Column("status", [CellState(name, _STATUSES[name]) for name in map(status, projects)])


def requirement_columns(projects: Sequence[ProjectReport]) -> list[Column]:
    def states(project: ProjectReport) -> dict[str, CellState]:
        return {entry.name: CellState(entry.state, _REQUIREMENT_TONES[entry.state]) for entry in project.requirements}

    unknown = CellState("unknown", "unknown")
    return fleet_grid.columns_of([unknown if project.error else states(project) for project in projects])


def rule_columns(projects: Sequence[ProjectReport]) -> list[Column]:
    def states(project: ProjectReport) -> dict[str, CellState]:
        return {rule.name: _rule_state(rule) for rule in project.rules}

    return fleet_grid.columns_of([NOT_JUDGED if project.error else states(project) for project in projects])


def _rule_state(rule: RuleStanding) -> CellState:
    return CellState(rule.state, "warning" if rule.still_stops else _RULE_TONES[rule.state], rule.reason)


def release_column(projects: Sequence[ProjectReport]) -> list[Column]:
    """No column where `enforce` wrote no guard."""
    if not any(project.guard_release for project in projects):
        return []
    return [Column("guard release", [CellState(project.guard_release, "plain") for project in projects])]
