"""`leaks` for a terminal: one grid, then each cause."""

from collections import Counter
from collections.abc import Iterator

from auditor.reports import provenance, wording
from auditor.reports.leaks import content
from auditor.reports.terminal import Cell, Terminal, plural
from auditor.reports.view import View
from auditor.runtime.leaks.model import LeakReport, ProjectLeaks

_STYLES = {"good": "green", "bad": "red", "unknown": "yellow", "neutral": ""}
_MOST_CAUSES = 10
_MOST_REFUSALS = 3


def render(report: LeakReport, view: View) -> Iterator[str]:
    terminal = view.terminal
    for project in report.projects:
        if len(report.projects) > 1:
            yield from (terminal.paint(project.path, "bold"), "")
        for section in (_grid(project, terminal), *_findings(project, view), _refusals(project, view)):
            if lines := list(section):
                yield from (*lines, "")
        if remarks := [line for remark in content.remarks(project) for line in terminal.wrap(remark)]:
            yield from (*remarks, "")
    if len(report.projects) > 1:
        yield from (terminal.paint("By project", "bold"), *terminal.columns(list(map(_standing, report.projects))), "")
    made_from = provenance.line([project.provenance for project in report.projects], in_full=view.all_tools)
    yield from terminal.wrap(made_from, rest="  ", style="dim")
    yield from terminal.wrap(content.conclusion(report), style="green" if report.passed else "red")


def _standing(project: ProjectLeaks) -> list[Cell]:
    if not project.proofs:
        why = "could not be tried" if project.error else "nothing to prove" if project.configured else "no hooks"
        return [project.path, (why, "red")]
    counts = Counter(proof.verdict for proof in project.proofs)
    said = wording.counted({"leaking": counts["leaks"], "unknown": counts["unknown"], "holding": counts["holds"]})
    return [project.path, (said, "green" if counts["holds"] == len(project.proofs) else "red")]


def _grid(project: ProjectLeaks, terminal: Terminal) -> Iterator[str]:
    grid = content.grid(project)
    if not grid.rows:
        return
    rows: list[list[Cell]] = [
        ["", *((name, "bold") for name, _ in grid.agents), ""],
        ["", *((version, "dim") for _, version in grid.agents), ""],
    ]
    for proof, cells in grid.rows:
        title = content.action_title(proof)
        rows.append([title, *((cell.text, _STYLES[cell.tone]) for cell in cells), ""])
    yield from terminal.columns(rows, "")


def _findings(project: ProjectLeaks, view: View) -> Iterator[Iterator[str]]:
    findings = content.findings(project)
    shown = findings if view.all_tools else findings[:_MOST_CAUSES]
    yield from (_finding(finding, view) for finding in shown)
    if len(findings) > len(shown):
        yield iter([f"{plural(len(findings) - len(shown), 'more cause')}: --all shows them."])


def _finding(finding: content.Finding, view: View) -> Iterator[str]:
    terminal = view.terminal
    style = "red" if finding.label == "leak" else "yellow"
    yield from terminal.wrap(f"{finding.label}[{finding.agents}]: {finding.cause.message}", rest="  ", style=style)
    if finding.at:
        yield terminal.paint(f"  --> {wording.place(finding.at)}")
    for name, value in finding.details():
        lead = f"  {name + ':':8}"
        if name == "call" and view.all_tools:
            calls = dict.fromkeys(content.call_text(route.tool, route.input) for route in finding.routes)
            yield from (terminal.paint(lead + call) for call in calls)
        elif name in ("call", "repeat"):
            yield terminal.paint(lead + value, "dim" if name == "repeat" else "")  # on one line, to be copied
        else:
            yield from terminal.wrap(value, lead)


def _refusals(project: ProjectLeaks, view: View) -> Iterator[str]:
    refusals = content.refusals(project)
    if refusals:
        shown = refusals if view.all_tools else refusals[:_MOST_REFUSALS]
        yield f"{plural(len(refusals), 'harmless call')} refused{'' if shown == refusals else ', such as'}:"
        yield from (view.terminal.paint(f"  {agent}  {call}") for agent, call in shown)
