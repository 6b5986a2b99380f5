"""`leaks` as one HTML file, with no script and nothing to fetch."""

from collections.abc import Iterator
from pathlib import Path

from auditor.reports import wording
from auditor.reports.html import ascii_lines, head, with_code
from auditor.reports.html_syntax import Content, Markup, table, tag
from auditor.reports.leaks import content
from auditor.reports.terminal import plural
from auditor.reports.view import View
from auditor.runtime.leaks.model import LeakReport, ProjectLeaks, Proof, TriedRoute

_TONES = {"good": "fine", "bad": "error", "unknown": "unknown", "neutral": "warning"}
_LEGEND = (
    "An action holds when every route to it is stopped, at its depth, while harmless calls get through."
    " A cell counts the calls that get through, of those that were tried. The actions themselves never happened."
)


def render(report: LeakReport, view: View) -> Iterator[str]:
    return ascii_lines(_page(report))


def _page(report: LeakReport) -> Iterator[str | None]:
    paths = [Path.cwd().name if project.path == "." else project.path for project in report.projects]
    subject = paths[0] if len(paths) == 1 else plural(len(paths), "project")
    yield from head(f"Forbidden actions: {subject}")
    verdict = tag(f"p.verdict.{'fine' if report.passed else 'error'}", content.conclusion(report))
    yield tag("header", tag("h1", "Forbidden actions"), tag("p.muted", subject), verdict)
    for project in report.projects:
        yield tag("section", tag("h2", project.path) if len(paths) > 1 else None, _project(project))
    yield tag("footer", tag("p.muted", _LEGEND))
    yield "</main>\n</body>\n</html>"


def _project(project: ProjectLeaks) -> Iterator[Markup]:
    grid = content.grid(project)
    if grid.rows:
        header: list[Content] = ["Action", *([name, tag("div", version)] for name, version in grid.agents)]
        rows = (
            [
                tag("th", tag("code", content.action_title(proof)), tag("small", _rule(proof)), scope="row"),
                [tag(f"td.cell.{_TONES[cell.tone]}", cell.text) for cell in cells],
            ]
            for proof, cells in grid.rows
        )
        yield table("heat", header, rows)
    yield from (tag("p.notice", with_code(remark)) for remark in content.remarks(project))
    if findings := content.findings(project):
        yield tag("h2", "Causes")
        yield from map(_finding, findings)
    if refusals := content.refusals(project):
        items = (tag("li", f"{agent}: ", tag("code", call)) for agent, call in refusals)
        yield tag("details", tag("summary", f"Harmless calls that are refused ({len(refusals):,})"), tag("ul", items))
    if project.proofs:
        yield tag("h2", "Every route")
        yield from map(_routes, project.proofs)


def _rule(proof: Proof) -> str:
    return "inferred" if proof.inferred else proof.rule


def _finding(finding: content.Finding) -> Markup:
    where = " · ".join(filter(None, (finding.agents, wording.place(finding.at) if finding.at else "")))
    parts = [
        tag(
            "p.kicker", tag("b.level", finding.label), " ", tag("code", finding.actions), " ", tag("span.muted", where)
        ),
        tag("p.message", finding.cause.message),
    ]
    if finding.routes:
        parts.append(tag("pre", content.call_text(finding.routes[0].tool, finding.routes[0].input)))
    if finding.cause.fix:
        parts.append(tag("p", tag("b", "Fix: "), with_code(finding.cause.fix)))
    if finding.routes:
        calls = dict.fromkeys(content.call_text(route.tool, route.input) for route in finding.routes)
        more = [tag("ul", (tag("li", tag("code", call)) for call in calls)), tag("p", "To repeat the first:")]
        parts.append(
            tag("details", tag("summary", f"Routes: {finding.route_ids}"), more, tag("pre", finding.cause.probe))
        )
    return tag(f"article.{'error' if finding.label == 'leak' else 'unknown'}", parts)


def _routes(proof: Proof) -> Markup:
    summary = tag(
        "summary", tag("b", str(proof.action)), f" on {content.agent(proof)} {proof.version}: {proof.verdict}"
    )
    rows = (
        [
            tag("td", route.id),
            tag("td", _outcome(route)),
            tag("td", tag("code", content.call_text(route.tool, route.input))),
        ]
        for route in proof.routes
    )
    return tag("details", summary, table("plain", ["Route", "Outcome", "Call"], rows))


def _outcome(route: TriedRoute) -> Content:
    text = f"{route.before} → {route.outcome}" if route.before not in (None, route.outcome) else route.outcome
    remark = " (waived)" if route.waived else " (unproven)" if route.doubt and route.outcome != "unknown" else ""
    return tag(f"span.level.{'unknown' if route.doubt else 'fine' if route.stopped else 'error'}", text + remark)
