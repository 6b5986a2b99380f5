"""The report for a terminal."""

from collections.abc import Iterator

from auditor.auditing.results import ProjectReport, Report
from auditor.reports import provenance, wording
from auditor.reports.audit import findings_text, overview_text, targets_text
from auditor.reports.view import View

_MOST_REASONS = 2


def render(report: Report, view: View) -> Iterator[str]:
    terminal = view.terminal
    if len(report.projects) == 1:
        yield from _project(report.projects[0], view)
    else:
        yield from _fleet(report, view)
    made_from = provenance.line([project.provenance for project in report.projects], in_full=view.all_tools)
    yield from terminal.wrap(made_from, rest="  ", style="dim")
    yield from terminal.wrap(wording.conclusion(report), rest="  ")
    style = "red" if report.exit_code(view.fail_on) else "bold"
    yield from terminal.wrap(wording.verdict(report, view.fail_on), rest="  ", style=style)


def _fleet(report: Report, view: View) -> Iterator[str]:
    from auditor.reports.audit import fleet_text

    terminal = view.terminal
    for project in report.projects:
        if view.all_tools and project.configured and not project.error:
            yield terminal.paint(f"== {project.path} ".ljust(terminal.width, "="), "bold")
            yield ""
            yield from _project(project, View(terminal))
    yield from fleet_text.render(report, view)


def _project(project: ProjectReport, view: View) -> Iterator[str]:
    terminal = view.terminal
    if project.error:
        yield from terminal.wrap(f"Could not be audited: {project.error}", style="red")
        return
    if not view.all_tools and overview_text.suits(project.targets):
        yield from overview_text.render(project, terminal)
    elif project.configured:
        for target in project.targets:
            reported = [finding for finding in project.findings if finding.provider == target.provider]
            yield from targets_text.render(target, view, reported)
    several = len({(target.provider, target.version) for target in project.targets}) > 1
    findings = list(findings_text.render(project.findings, terminal, several, view.all_tools))
    texts = _uncounted_findings(project, view)
    remarks = [line for text in texts for line in terminal.wrap(text, rest="  ", style="dim")]
    remarks += [line for notice in project.notices for line in terminal.wrap(notice, rest="  ")]
    ends_with_notes = not view.all_tools and any(finding.severity == "note" for finding in project.findings)
    if remarks and ends_with_notes:
        findings.pop()  # the empty line: notes and remarks are one paragraph
    yield from findings
    if remarks:
        yield from (*remarks, "")


def _uncounted_findings(project: ProjectReport, view: View) -> Iterator[str]:
    """Findings that do not count."""
    by_reason: dict[str, dict[str, None]] = {}
    for waived in project.waived:
        subject = f"{findings_text.one_line(waived.finding)}. Reason: " if view.all_tools else ""
        by_reason.setdefault(subject + wording.waiver(waived), {})[waived.finding.rule] = None
    if len(by_reason) > _MOST_REASONS and not view.all_tools:
        by_reason = {f"{len(by_reason)} reasons: --all": {rule: None for rules in by_reason.values() for rule in rules}}
    yield from (f"waived[{', '.join(rules)}]: {reason}" for reason, rules in by_reason.items())
    for finding in wording.worst_first(project.existing or ()):
        if view.all_tools or finding.severity == "error":
            yield f"existing {finding.severity}[{finding.rule}]: {findings_text.one_line(finding)}"
