"""An audit as a page: the findings first, then the tables behind them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from auditor.auditing.results import ProjectReport, Report, TargetReport
from auditor.findings.model import Finding
from auditor.project import limits
from auditor.reports import page_parts, paths, wording
from auditor.reports.audit import causes, charts, fleet, grid, rollup
from auditor.reports.blocks import (
    Block,
    BriefCards,
    ByFormat,
    Card,
    Code,
    Folded,
    Heading,
    Items,
    JoinedText,
    Page,
    PageLink,
    Paragraph,
    Small,
    Strong,
    TableBlock,
    Tone,
    code_list,
    words,
)
from auditor.reports.view import View

_CAVEAT = "A guard that can block a tool may still allow the call that you care about."


def page(report: Report, view: View) -> Page:
    single = len(report.projects) == 1
    subject = paths.project_name(report.projects[0].path) if single else rollup.census(report)
    has_tables = any(project.configured and project.targets for project in report.projects)
    return Page(
        title="Hook audit",
        subject=f"{subject} · {report.today}",
        conclusion=wording.conclusion(report),
        tone=_worst_level(report.projects),
        blocks=_blocks(report, view),
        legend={state: meaning for state, meaning in charts.MEANINGS.items() if has_tables},
        caveat=_CAVEAT if has_tables else "",
    )


def _blocks(report: Report, view: View) -> Iterator[Block]:
    if not any(project.error for project in report.projects):  # else the errors, which come next, say what to do
        yield ByFormat(html=[Paragraph(wording.verdict(report, view.fail_on))])
    if len(report.projects) > 1:
        yield from _fleet(report, view)
    else:
        (project,) = report.projects
        yield from _project(project, view)
        yield ByFormat(html=charts.deadlines(report))
        yield from _folded_findings(project)
    yield from page_parts.made_from({project.path: project.provenance for project in report.projects})


def _worst_level(projects: Sequence[ProjectReport]) -> Tone:
    levels = {finding.severity for project in projects for finding in project.findings}
    if "error" in levels or any(project.error for project in projects):
        return "error"
    if "warning" in levels or not any(project.configured for project in projects):
        return "warning"
    return "note"


def _fleet(report: Report, view: View) -> Iterator[Block]:
    yield ByFormat(markdown=[Paragraph(f"{rollup.census(report)}.")])
    if broken := [project for project in report.projects if project.error]:
        yield Heading("Could not be audited")
        yield Items([JoinedText([Code(project.path), project.error], ": ") for project in broken])
    if fleet.has_demands(report) or fleet.unconfigured(report):
        yield Heading(fleet.headline(report))
        yield page_parts.fleet_table(fleet.grid_for_people(report), view)
    if legend := fleet.legend(report):
        yield Paragraph(legend, "muted")
    for title, header, rows in (rollup.rule_table(report), rollup.agent_table(report)):
        if rows:
            yield TableBlock(header, rows, title=title)
    yield from charts.deadlines(report)
    yield ByFormat(html=_projects_in_full(report, view), markdown=_projects_in_brief(report, view))


def _projects_in_full(report: Report, view: View) -> Iterator[Block]:
    audited = [project for project in report.projects if project.configured and not project.error]
    audited.sort(key=rollup.badness, reverse=True)
    listed = audited[: view.limit(limits.HTML_PROJECTS)]
    if not listed:
        return
    by_anchor = {f"project-{number}": project for number, project in enumerate(listed)}
    yield Heading("Projects")
    for anchor, project in by_anchor.items():
        content = [*_project(project, view), *_folded_findings(project)]
        yield Folded(project.path, content, wording.summary([project]), _worst_level([project]), anchor)
    if len(audited) > len(listed):
        yield Paragraph(f"The worst {len(listed):,} of {len(audited):,} projects; --all shows every one.", "muted")
    yield Heading("Coverage")
    yield charts.overview(
        (words(PageLink(project.path, anchor), Small(wording.title(target))), target)
        for anchor, project in by_anchor.items()
        for target in project.targets
    )


def _projects_in_brief(report: Report, view: View) -> Iterator[Block]:
    projects = rollup.needing_attention(report)
    listed = projects[: view.limit(page_parts.PROJECTS_IN_COMMENT)]
    for project in listed:
        yield Heading(JoinedText([Code(project.path), wording.tally(project.findings)], ": "))
        serious = wording.errors_and_warnings(project.findings)
        yield BriefCards([replace(_card(project, finding), body=()) for finding in serious])
    if len(projects) > len(listed):
        yield Paragraph(f"{len(projects) - len(listed):,} more with errors or warnings: `--all` lists them.")


def _project(project: ProjectReport, view: View) -> Iterator[Block]:
    if project.error:
        yield Paragraph(f"Could not be audited: {project.error}", "notice")
    for notice in project.notices:
        yield Paragraph(notice, "notice")
    for cause in causes.by_cause(wording.errors_and_warnings(project.findings), view.all_tools):
        yield _card(project, cause.lead, also=cause.remarks())
    if not project.configured:
        return
    if len(project.targets) > 1:
        overview = charts.overview((wording.title(target), target) for target in project.targets)
        yield ByFormat(html=[Heading("Coverage"), overview])
    for target in project.targets:
        yield from _target(target, view)


def _folded_findings(project: ProjectReport) -> Iterator[Block]:
    groups = {
        "Notes": [_card(project, finding) for finding in project.findings if finding.severity == "note"],
        "Waived": [_card(project, waived.finding, wording.waiver(waived)) for waived in project.waived],
        "There before this change": [_card(project, old) for old in wording.worst_first(project.existing or ())],
    }
    for title, cards in groups.items():
        if cards:
            yield Folded(f"{title} ({len(cards):,})", [BriefCards(cards)])


def _card(project: ProjectReport, finding: Finding, waiver: str = "", also: Sequence[str] = ()) -> Card:
    body: list[Block] = []
    if waiver:
        body.append(Paragraph(words(Strong("Reason:"), waiver)))
    if finding.fix:
        body.append(Paragraph(words(Strong("Fix:"), finding.fix)))
    if also:
        body.append(Items(also))
    if evidence := finding.evidence:
        in_full = Paragraph(f"Evidence: {evidence}, {evidence.ref}", "muted")
        body.append(ByFormat(html=[in_full], markdown=[Paragraph(f"Evidence: {evidence}", "muted")]))
    return Card(
        tone=finding.severity,
        level=finding.severity,
        name=finding.rule,
        message=finding.message,
        agents=wording.agent(finding),
        root=project.root,
        at=finding.at,
        quote_source=bool(finding.at and finding.at.marked),
        label=finding.label,
        body=body,
    )


def _target(target: TargetReport, view: View) -> Iterator[Block]:
    yield Heading(words(wording.title(target), Small(f"({wording.version_source(target)})")))
    if target.files:
        yield Paragraph(code_list(target.files), "muted")
    for notice in target.notices:
        yield Paragraph(notice, "notice")
    shown, hidden = grid.split(target, view.all_tools)
    if shown:
        yield ByFormat(html=[charts.coverage(target, shown)], markdown=[charts.compact_coverage(target, shown)])
    if hidden:
        yield ByFormat(
            html=[Folded(grid.left_out(hidden), [charts.coverage(target, hidden)])],
            markdown=[Paragraph(f"{grid.left_out(hidden)} not shown.", "muted")],
        )
    if target.guards:
        yield ByFormat(html=charts.failures(target), markdown=[charts.compact_failures(target)])
        yield Paragraph(f"Evidence: {target.failure_evidence}", "muted")
    if target.changes:
        yield Heading("Also changes", minor=True)
        yield Items(target.changes)
