"""`leaks` as a page: for each project the grid of actions against agents, then each cause."""

from collections.abc import Iterator

from auditor.reports import page_parts, paths
from auditor.reports.blocks import (
    Block,
    ByFormat,
    Card,
    Code,
    CodeListing,
    Folded,
    Heading,
    Items,
    Page,
    Paragraph,
    Small,
    Strong,
    TableBlock,
    Text,
    Tinted,
    words,
)
from auditor.reports.leaks import content, fleet
from auditor.reports.leaks.findings import LeakFinding, findings
from auditor.reports.terminal import plural
from auditor.reports.view import View
from auditor.runtime.leaks.model import LeakReport, ProjectLeaks

_TONES = {"good": "fine", "bad": "error", "unknown": "unknown", "neutral": "warning"}
_CAVEAT = (
    "An action holds when every route to it is stopped, at its depth, while harmless calls get through."
    " A cell counts the calls that get through, of those that were tried. The actions themselves never happened."
)


def page(report: LeakReport, view: View) -> Page:
    projects = report.projects
    return Page(
        title="Forbidden actions",
        subject=paths.project_name(projects[0].path) if len(projects) == 1 else plural(len(projects), "project"),
        conclusion=content.conclusion(report),
        tone="fine" if report.passed else "error",
        blocks=_blocks(report, view),
        caveat=_CAVEAT,
    )


def _blocks(report: LeakReport, view: View) -> Iterator[Block]:
    if len(report.projects) > 1 and report.proofs:
        yield page_parts.fleet_table(fleet.grid_for_people(report), view)
    for project in report.projects:
        if len(report.projects) > 1:
            yield Heading(Code(project.path))
        yield from _project(project)
    yield from page_parts.made_from({project.path: project.provenance for project in report.projects})


def _project(project: ProjectLeaks) -> Iterator[Block]:
    if project.proofs:
        yield _grid(content.grid(project))
    for remark in content.remarks(project):
        yield Paragraph(remark, "notice")
    yield from map(_card, findings(project))
    if refusals := content.refusals(project):
        yield Heading("Wrongly refused", minor=True)
        for refused in refusals:
            calls = Items([Code(call) for call in refused.calls])
            yield Folded(refused.headline, [calls, *_repeat(refused.probe)], remark=refused.agents)


def _grid(grid: content.Grid) -> TableBlock:
    header: list[Text] = ["Action", *(words(name, Small(version)) for name, version in grid.agents)]
    rows: list[list[Text | Tinted]] = []
    for proof, cells in grid.rows:
        action = words(Code(content.action_title(proof)), Small("inferred" if proof.inferred else proof.rule))
        rows.append([action, *map(_cell, cells)])
    return TableBlock(header, rows, "heat")


def _cell(cell: content.GridCell) -> Tinted:
    return Tinted(Strong(cell.text) if cell.tone == "bad" else cell.text, _TONES[cell.tone])


def _card(finding: LeakFinding) -> Card:
    body: list[Block] = []
    if finding.calls:
        body.append(CodeListing(finding.calls[:1]))
    if finding.fix:
        body.append(Paragraph(words(Strong("Fix:"), finding.fix)))
    if finding.calls:
        every_call = ByFormat(html=[Items([Code(call) for call in finding.calls])])
        title = f"Routes: {finding.routes}" if finding.routes else plural(len(finding.calls), "call")
        body.append(Folded(title, [every_call, *_repeat(finding.probe)]))
    return Card(
        tone="unknown" if finding.label == "unknown" else "error",
        level=finding.label,
        name=finding.actions,
        message=finding.message,
        agents=finding.agents,
        root=finding.root,
        at=finding.at,
        body=body,
    )


def _repeat(probe: str) -> list[Block]:
    return [Paragraph("To repeat the first:"), CodeListing([probe])] if probe else []
