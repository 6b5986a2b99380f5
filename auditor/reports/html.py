"""The report as one HTML file, with no script and nothing to fetch."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from auditor.auditing.results import ProjectReport, Report, TargetReport
from auditor.findings.model import Finding
from auditor.project import limits
from auditor.reports import causes, compliance, grid, html_charts, rollup, wording
from auditor.reports.html_syntax import Content, Markup, table, tag
from auditor.reports.view import View

_HEAD = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">"""

_TINTS = {
    **dict.fromkeys(("passes", "met"), "guarded"),
    **dict.fromkeys(("fails", "unmet", "no hooks", "not audited"), "uncovered"),
    "waived": "partial",
    "unknown": "unknown",
    "": "none",
}


def render(report: Report, view: View) -> Iterator[str]:
    return ascii_lines(_page(report, view))


def ascii_lines(lines: Iterator[str | None]) -> Iterator[str]:
    """The output is ASCII, so that it survives a shell's redirection in any encoding."""
    return (line.encode("ascii", "xmlcharrefreplace").decode() for line in lines if line)


def head(title: str) -> Iterator[str]:
    """A page up to the start of its main element."""
    yield _HEAD
    yield tag("title", title)
    yield f"<style>\n{Path(__file__).with_name('report.css').read_text('utf-8')}</style>\n</head>\n<body>\n<main>"


def _page(report: Report, view: View) -> Iterator[str | None]:
    single = report.projects[0] if len(report.projects) == 1 else None
    subject = _name(single) if single else rollup.census(report)
    yield from head(f"Hook audit: {subject}")
    conclusion = tag(f"p.verdict.{_worst_level(*report.projects)}", with_code(wording.conclusion(report)))
    verdict = tag("p", with_code(wording.verdict(report, view.fail_on)))
    yield tag("header", tag("h1", "Hook audit"), tag("p.muted", f"{subject} · {report.today}"), conclusion, verdict)
    if single:
        yield from _coverage(single, view)
        yield html_charts.timeline(report)
        yield from _findings(single, view)
    else:
        yield from _fleet(report, view)
    if any(project.configured and project.targets for project in report.projects):
        caveat = "A guard that can block a tool may still allow the call that you care about."
        yield tag("footer", html_charts.legend(), tag("p.muted", caveat))
    yield "</main>\n</body>\n</html>"


def _name(project: ProjectReport) -> str:
    return Path.cwd().name if project.path == "." else project.path


def _worst_level(*projects: ProjectReport) -> str:
    levels = {finding.severity for project in projects for finding in project.findings}
    if "error" in levels or any(project.error for project in projects):
        return "error"
    return "warning" if "warning" in levels or not any(project.configured for project in projects) else "note"


def with_code(text: str) -> Content:
    return [tag("code", part) if number % 2 else part for number, part in enumerate(re.split(wording.QUOTED, text))]


def _fleet(report: Report, view: View) -> Iterator[Markup | None]:
    yield _compliance(report, view)
    totals = (
        tag("section", tag("h2", title), table("plain", header, ([tag("td", cell) for cell in row] for row in rows)))
        for title, header, rows in rollup.tables(report, deadlines=False)
    )
    yield tag("div.totals", totals)
    yield html_charts.timeline(report)
    if broken := [project for project in report.projects if project.error]:
        items = (tag("li", tag("code", project.path), f": {project.error}") for project in broken)
        yield tag("section", tag("h2", "Could not be audited"), tag("ul", items))
    audited = [project for project in report.projects if project.configured and not project.error]
    audited.sort(key=rollup.badness, reverse=True)
    shown = list(enumerate(islice(audited, None if view.all_tools else limits.HTML_PROJECTS)))
    if not shown:
        return
    targets = [
        ([tag("a", project.path, href=f"#project-{number}"), tag("small", wording.title(target))], target)
        for number, project in shown
        for target in project.targets
    ]
    yield tag("section", tag("h2", "Coverage"), html_charts.overview(targets))
    yield tag("h2", "Projects")
    for number, project in shown:
        summary = tag("summary", tag("b", project.path), " ", tag("span.muted", with_code(wording.summary([project]))))
        body = tag("div", _coverage(project, view), _findings(project, view), id=f"project-{number}")
        yield tag(f"details.project.{_worst_level(project)}", summary, body)
    if len(audited) > len(shown):
        yield tag("p.muted", f"The worst {len(shown):,} of {len(audited):,} projects; --all shows every one.")


def _compliance(report: Report, view: View) -> Markup:
    header, rows, more = compliance.table(report, None if view.all_tools else limits.HTML_PROJECTS)
    cells = (
        [tag("th", tag("code", path), scope="row"), *(tag(f"td.cell.{_TINTS[cell]}", cell) for cell in row)]
        for path, *row in rows
    )
    return tag("section", tag("h2", compliance.headline(report)), table("heat", header, cells), tag("p.muted", more))


def _coverage(project: ProjectReport, view: View) -> Iterator[Markup]:
    yield from (tag("p.notice", text) for text in (project.error, *project.notices) if text)
    targets = project.targets if project.configured else ()
    if len(targets) > 1:
        yield tag("section", html_charts.overview([(wording.title(target), target) for target in targets]))
    yield from (tag("section", _target(target, view)) for target in targets)


def _target(target: TargetReport, view: View) -> Iterator[Markup]:
    yield tag("h2", wording.title(target), tag("span.muted", f" ({wording.version_source(target)})"))
    yield tag("p.muted", " · ".join(target.files))
    yield from (tag("p.notice", notice) for notice in target.notices)
    shown, hidden = grid.split(target, view.all_tools)
    if shown:
        yield html_charts.coverage(target, shown)
    if hidden:
        yield tag("details", tag("summary", grid.left_out(hidden)), html_charts.coverage(target, hidden))
    if target.guards:
        yield tag("h3", "When a guard fails")
        yield html_charts.failures(target)
        evidence = tag("span.muted", f" Evidence: {target.failure_evidence}", title=target.failure_evidence.ref)
        yield tag("p", wording.failure_remedy(target), evidence)
    if target.changes:
        yield tag("h3", "Also changes")
        yield tag("ul", (tag("li", change) for change in target.changes))


def _findings(project: ProjectReport, view: View) -> Iterator[Markup]:
    shown = (finding for finding in project.findings if not causes.is_standing(finding))
    if found := causes.by_cause(shown, view.all_tools):
        yield tag("section", tag("h2", "Findings"), (_finding(cause.lead, also=cause.remarks()) for cause in found))
    uncounted = {
        "Notes on the agents themselves": [*map(_finding, filter(causes.is_standing, project.findings))],
        "Waived": [_finding(waived.finding, wording.waiver(waived)) for waived in project.waived],
        "There before this change": [*map(_finding, wording.worst_first(project.existing or ()))],
    }
    for title, cards in uncounted.items():
        if cards:
            yield tag("details", tag("summary", f"{title} ({len(cards):,})"), cards)


def _finding(finding: Finding, waiver: str = "", also: Sequence[str] = ()) -> Markup:
    at, evidence = finding.at, finding.evidence
    where = " · ".join(filter(None, (wording.agent(finding), wording.place(at, column=True) if at else "")))
    parts = [
        tag(
            "p.kicker", tag("b.level", finding.severity), " ", tag("code", finding.rule), " ", tag("span.muted", where)
        ),
        tag("p.message", with_code(finding.message)),
    ]
    if at and at.marked:
        before, after = (part.replace("\t", " ") for part in (at.before.lstrip("\ufeff \t"), at.after))
        parts.append(tag("pre", tag("span.muted", f"{at.line}  "), before, tag("mark", at.marked), after))
    if finding.label:
        parts.append(tag("p.label", with_code(finding.label)))
    remarks = {"Fix: ": finding.fix, "Waived: ": waiver}
    parts += [tag("p", tag("b", name), with_code(text)) for name, text in remarks.items() if text]
    if also:
        parts.append(tag("ul", (tag("li", with_code(line)) for line in also)))
    if evidence:
        parts.append(tag("p.muted", f"Evidence: {evidence}, {evidence.ref}"))
    return tag(f"article.{finding.severity}", parts)
