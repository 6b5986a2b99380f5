"""A fleet's projects against the requirements of their policies."""

from collections import Counter

from auditor.auditing.results import ProjectReport, Report
from auditor.reports import wording

# The worst comes first.
STATUSES = {"not audited": "red", "no hooks": "red", "fails": "red", "unknown": "yellow", "passes": "green"}


def status(project: ProjectReport) -> str:
    states = {requirement.state for requirement in project.requirements}
    if project.error:
        return "not audited"
    if not project.configured:
        return "no hooks"
    if "unmet" in states or any(finding.severity == "error" for finding in project.findings):
        return "fails"
    return "unknown" if "unknown" in states else "passes"


def requirement_names(report: Report) -> list[str]:
    return list(dict.fromkeys(entry.name for project in report.projects for entry in project.requirements))


def states(project: ProjectReport, names: list[str]) -> list[str]:
    """Empty for a requirement that this project's policy does not have."""
    own = {requirement.name: requirement.state for requirement in project.requirements}
    return [own.get(name, "unknown" if project.error else "") for name in names]


def worst_first(report: Report) -> list[ProjectReport]:
    return sorted(report.projects, key=lambda project: list(STATUSES).index(status(project)))


def headline(report: Report) -> str:
    counts = Counter(status(project) for project in report.projects)
    return f"Compliance: {counts['passes']:,} of {len(report.projects):,} projects pass"


def unconfigured(report: Report) -> list[str]:
    return [project.path for project in report.projects if status(project) == "no hooks"]


def table(report: Report, limit: int | None) -> tuple[list[str], list[list[str]], str]:
    """The header, the rows of the worst projects, and a line on those that are left out."""
    names, projects = requirement_names(report), worst_first(report)
    # Each project may name hooks of its own, and a column for each would not fit a page.
    hooks = [name for name in names if name.startswith("hook ")]
    if len(hooks) > 1:
        names = [name for name in names if name not in hooks]
    rows = [[project.path, status(project), *states(project, names)] for project in projects[:limit]]
    if len(hooks) > 1:
        names = [*names, "named hooks"]
        for row, project in zip(rows, projects, strict=False):
            row.append(min(states(project, hooks), key=("unmet", "unknown", "waived", "met", "").index))
    rest = Counter(f"with the status '{status(project)}'" for project in projects[len(rows) :])
    more = f"Not shown: {wording.counted(rest)}. --all or --format csv lists every project." if rest else ""
    return ["project", "status", *names], rows, more
