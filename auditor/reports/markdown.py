"""The report as Markdown, for a step summary or a pull request comment."""

from collections.abc import Iterator

from auditor.auditing.results import ProjectReport, Report, TargetReport
from auditor.findings.model import Finding
from auditor.project import limits
from auditor.reports import causes, compliance, findings_text, grid, paths, rollup, wording
from auditor.reports.markdown_syntax import block, code, prose, table
from auditor.reports.terminal import Terminal
from auditor.reports.view import View

_SIGNS = {"error": "❌", "warning": "⚠️", "note": "💬"}
_PROJECTS_LISTED = 50


def render(report: Report, view: View) -> Iterator[str]:
    """What matters most comes first, since a report too long for a comment is cut short."""
    heading = f"## Hook audit: {prose(wording.conclusion(report))}"
    yield heading
    room = limits.MARKDOWN_CHARACTERS - len(heading)
    for paragraph in _project(report.projects[0], view) if len(report.projects) == 1 else _fleet(report, view):
        room -= len(paragraph) + 2
        yield ""
        if room < 0 and not view.all_tools:
            yield "**Cut short to fit a comment.** `--all` prints the rest."
            return
        yield paragraph


def _fleet(report: Report, view: View) -> Iterator[str]:
    yield f"{rollup.census(report)}."
    for title, header, rows in rollup.tables(report):
        yield f"### {title}"
        yield table(header, ([prose(cell) for cell in row] for row in rows))
    if broken := [project for project in report.projects if project.error]:
        yield "### Could not be audited"
        yield from (f"- {code(project.path)}: {prose(project.error)}" for project in broken)
    if compliance.requirement_names(report) or compliance.unconfigured(report):
        header, rows, more = compliance.table(report, None if view.all_tools else _PROJECTS_LISTED)
        yield f"### {compliance.headline(report)}"
        yield table([prose(name) for name in header], ([code(path), *row] for path, *row in rows))
        yield from filter(None, [prose(more)])
    projects = rollup.needing_attention(report)
    listed = projects if view.all_tools else projects[:_PROJECTS_LISTED]
    for project in listed:
        yield f"### {code(project.path)}: {wording.tally(project.findings)}"
        findings = [finding for finding in wording.worst_first(project.findings) if finding.severity != "note"]
        yield "\n".join(f"- {_headline(project, finding)}" for finding in findings)
    if len(projects) > len(listed):
        yield f"{len(projects) - len(listed):,} more with errors or warnings: `--all` lists them."


def _project(project: ProjectReport, view: View) -> Iterator[str]:
    if project.error:
        yield f"Could not be audited: {prose(project.error)}"
    yield from (f"> {prose(notice)}" for notice in project.notices)
    serious = (finding for finding in project.findings if finding.severity != "note")
    for cause in causes.by_cause(serious, view.all_tools):
        yield from _finding(project, cause.lead)
        if others := cause.remarks():
            yield "\n".join(f"- {prose(line)}" for line in others)
    for target in project.targets if project.configured else ():
        yield from _target(target, view)
    notes = [finding for finding in project.findings if finding.severity == "note"]
    yield from _folded("Notes", [f"{_headline(project, note)} {_fix(note)}" for note in notes])
    waived = [
        f"{_headline(project, waived.finding)} **Reason:** {prose(wording.waiver(waived))}" for waived in project.waived
    ]
    yield from _folded("Waived", waived)
    yield from _folded("There before this change", [_headline(project, old) for old in project.existing or ()])


def _folded(title: str, items: list[str]) -> Iterator[str]:
    if items:
        listing = "\n".join(f"- {item}".rstrip() for item in items)
        yield f"<details><summary>{title} ({len(items):,})</summary>\n\n{listing}\n\n</details>"


def _headline(project: ProjectReport, finding: Finding) -> str:
    place = code(paths.from_here(project, wording.place(finding.at))) if finding.at else ""
    where = ", ".join(filter(None, (prose(wording.agent(finding)), place)))
    text = f"{_SIGNS[finding.severity]} **{finding.severity}** {code(finding.rule)}: {prose(finding.message)}"
    return f"{text} ({where})" if where else text


def _fix(finding: Finding) -> str:
    return f"**Fix:** {prose(finding.fix)}" if finding.fix else ""


def _finding(project: ProjectReport, finding: Finding) -> Iterator[str]:
    yield _headline(project, finding)
    if finding.at and finding.at.marked:
        yield block(findings_text.snippet(finding.at, finding.label, "", Terminal(width=100)))
    elif finding.label:
        yield f"**Here:** {prose(finding.label)}"
    evidence = f"<sub>Evidence: {prose(str(finding.evidence))}</sub>" if finding.evidence else ""
    if remarks := f"{_fix(finding)} {evidence}".strip():
        yield remarks


def _state(coverage: grid.State | None, alarming: bool = False) -> str:
    return f"**{coverage}**" if alarming else coverage or "new"


def _target(target: TargetReport, view: View) -> Iterator[str]:
    yield "### " + prose(f"{wording.title(target)} ({wording.version_source(target)})")
    if target.files:
        yield ", ".join(map(code, target.files))
    yield from (f"> {prose(notice)}" for notice in target.notices)
    shown, hidden = grid.split(target, view.all_tools)
    rows = []
    for row in grid.fold(shown):
        old_name = f" as {code(row.before_name)}" if row.before_name else ""
        before = [_state(row.before) + old_name] if target.compared_with else []
        now = _state(row.coverage, row.lost or (row.matters and row.coverage == "uncovered"))
        details = (
            ", ".join(map(code, row.hooks)),
            prose(row.reason),
            prose(row.observed and f"real agent: {row.observed}"),
        )
        rows.append([", ".join(map(code, row.names)), row.effect, *before, now, "; ".join(filter(None, details))])
    if rows:
        yield table(["tool", "effect", *map(prose, grid.state_titles(target)), "guard"], rows)
    if hidden:
        yield f"<sub>{grid.left_out(hidden)} not shown.</sub>"
    if target.guards:
        yield "\n".join(_guards(target))
        yield f"<sub>Evidence: {prose(str(target.failure_evidence))}</sub>"
    if target.changes:
        yield "Also changes:\n\n" + "\n".join(f"- {prose(change)}" for change in target.changes)


def _guards(target: TargetReport) -> Iterator[str]:
    for labels, posture, detail in wording.guard_failures(target):
        yield f"- **{wording.POSTURES[posture]}:** {prose(labels)}. {detail}".rstrip()
    for guard in target.guards:
        if guard.unread:
            yield f"- **unread:** {code(guard.label)} ({prose(guard.unread)})"
