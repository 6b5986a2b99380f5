"""A fleet's findings gathered by rule, agent and deadline."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from auditor.auditing.results import Deadline, ProjectReport, Report
from auditor.findings.model import RANK
from auditor.findings.rules import Severity
from auditor.reports import wording
from auditor.reports.terminal import plural


@dataclass(frozen=True)
class RuleTotal:
    rule: str
    severity: Severity
    findings: int
    projects: tuple[str, ...]


@dataclass(frozen=True)
class AgentTotal:
    """Each number counts projects."""

    provider: str
    version: str
    projects: int
    with_guards: int
    with_errors: int
    with_unread_guards: int


@dataclass(frozen=True)
class DeadlineTotal:
    deadline: Deadline  # the first project's; only its agent, version, date and successor hold for all
    ready: tuple[str, ...]
    not_ready: tuple[str, ...]
    unpinned: tuple[str, ...]


def by_rule(report: Report) -> list[RuleTotal]:
    counts: dict[tuple[str, Severity], Counter[str]] = defaultdict(Counter)
    for project in report.projects:
        for finding in project.findings:
            counts[finding.rule, finding.severity][project.path] += 1
    totals = [RuleTotal(*key, paths.total(), tuple(paths)) for key, paths in counts.items()]
    return sorted(totals, key=lambda total: (-RANK[total.severity], -len(total.projects), total.rule))


def by_agent(report: Report) -> list[AgentTotal]:
    using, guarded, failing, unconfirmed = (Counter[tuple[str, str]]() for _ in range(4))
    for project in (project for project in report.projects if project.configured):
        agents = {(target.provider, target.version) for target in project.targets}
        using.update(agents)
        guarded.update({(target.provider, target.version) for target in project.targets if target.guards})
        unconfirmed.update(
            {(target.provider, target.version) for target in project.targets if wording.unconfirmed_guards(target)}
        )
        errors = {(finding.provider, finding.version) for finding in project.findings if finding.severity == "error"}
        failing.update(agent for agent in agents if agent in errors or (agent[0], None) in errors)
    return [
        AgentTotal(*agent, using[agent], guarded[agent], failing[agent], unconfirmed[agent]) for agent in sorted(using)
    ]


def by_deadline(report: Report) -> list[DeadlineTotal]:
    """Announced shutdowns, the nearest first."""
    groups: dict[tuple[int, str, str], list[tuple[str, Deadline]]] = defaultdict(list)
    for project in report.projects:
        for deadline in project.deadlines:
            if deadline.days_left is not None:
                groups[deadline.days_left, deadline.provider, deadline.version].append((project.path, deadline))
    return [
        DeadlineTotal(
            group[0][1],
            _distinct(path for path, deadline in group if deadline.in_use and deadline.ready),
            _distinct(path for path, deadline in group if deadline.in_use and not deadline.ready),
            _distinct(path for path, deadline in group if not deadline.in_use),
        )
        for _, group in sorted(groups.items())
    ]


def readiness(total: DeadlineTotal) -> str:
    groups = {"not ready": total.not_ready, "ready": total.ready, "unpinned": total.unpinned}
    return wording.counted({state: len(paths) for state, paths in groups.items()})


def badness(project: ProjectReport) -> tuple[int, int]:
    counts = Counter(finding.severity for finding in project.findings)
    return counts["error"], counts["warning"]


def needing_attention(report: Report) -> list[ProjectReport]:
    """The projects with errors or warnings, the worst first."""
    return sorted((project for project in report.projects if any(badness(project))), key=badness, reverse=True)


class Totals(NamedTuple):
    title: str
    header: list[str]
    rows: list[list[str]]


def rule_table(report: Report) -> Totals:
    rows = [[total.rule, total.severity, *_numbers(total.findings, len(total.projects))] for total in by_rule(report)]
    return Totals("By rule", ["rule", "level", "findings", "projects"], rows)


def agent_table(report: Report) -> Totals:
    rows = []
    for total in by_agent(report):
        counts = _numbers(total.projects, total.with_guards, total.with_unread_guards, total.with_errors)
        rows.append([total.provider, total.version, *counts])
    return Totals("By agent", ["agent", "version", "projects", "with guards", "with unconfirmed", "with errors"], rows)


def deadline_table(report: Report) -> Totals:
    rows = []
    for total in by_deadline(report):
        deadline = total.deadline
        when = f"{deadline.date}, {wording.time_left(deadline)}"
        rows.append([f"{deadline.provider} {deadline.version}", when, readiness(total)])
    return Totals("By deadline", ["version", "earliest shutdown", "projects"], rows)


def _numbers(*counts: int) -> list[str]:
    return [f"{count:,}" for count in counts]


def census(report: Report) -> str:
    projects = report.projects
    counts = {
        "with errors": sum(any(finding.severity == "error" for finding in project.findings) for project in projects),
        "with no agent configuration": sum(not project.configured and not project.error for project in projects),
    }
    details = wording.counted(counts)
    return plural(len(projects), "project") + (f": {details}" if details else "")


def _distinct(paths: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(paths))
