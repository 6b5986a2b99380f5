"""What `audit fix` did, or would do, as text and JSON."""

from collections.abc import Iterator, Sequence
from typing import Any

from auditor.repair.diff import unified
from auditor.repair.planning import RepairPlan, RepairStep
from auditor.reports import wording
from auditor.reports.audit import findings_text
from auditor.reports.audit.json_report import finding_document, project_document
from auditor.reports.terminal import Terminal, plural

_DIFF_STYLES = {"+": "green", "-": "red", "@": "cyan"}


def document(plan: RepairPlan, dry_run: bool) -> dict[str, Any]:
    return {
        "dry_run": dry_run,
        "repairs": [_step_document(step) for step in plan.made],
        "withheld": [{**_step_document(step), "reason": step.withheld} for step in plan.withheld],
        "files": [{"file": path, "diff": "\n".join([*unified(*sides), ""])} for path, sides in plan.files.items()],
        "made_executable": list(plan.executables),
        "trust": [finding_document(finding) for finding in plan.revoked],
        "projects": [project_document(plan.report)],
    }


def _step_document(step: RepairStep) -> dict[str, Any]:
    finding, repair = step.finding, step.repair
    return {
        "rule": finding.rule,
        "provider": finding.provider,
        "file": finding.file,
        "line": finding.line,
        "summary": repair.summary,
        "unsafe": repair.unsafe,
        "follow_up": repair.follow_up,
    }


def text(plan: RepairPlan, dry_run: bool, terminal: Terminal) -> Iterator[str]:
    if not plan.report.configured:
        yield wording.NOT_CONFIGURED
        return
    if dry_run:
        for sides in plan.files.values():
            yield from painted_diff(unified(*sides), terminal)
    yield from _steps("Would repair" if dry_run else "Repaired", plan.made, terminal)
    yield from _steps("Left alone", plan.withheld, terminal)
    errors = [finding for finding in plan.report.findings if finding.severity == "error"]
    yield from findings_text.render([*errors, *plan.revoked], terminal, len(plan.report.targets) > 1)
    yield from terminal.wrap(_conclusion(plan, dry_run), style="bold")


def _conclusion(plan: RepairPlan, dry_run: bool) -> str:
    made, finds = ("Would make", "would then find") if dry_run else ("Made", "now finds")
    done = f"{made} {plural(len(plan.made), 'repair')}." if plan.made else "Nothing to repair."
    return f"{done} `audit` {finds} {wording.tally(plan.report.findings) or 'nothing'}."


def painted_diff(lines: Sequence[str], terminal: Terminal) -> Iterator[str]:
    for line in lines:
        yield "\t".join(terminal.paint(part, _DIFF_STYLES.get(line[0], "")) for part in line.split("\t"))
    yield ""


def _steps(title: str, steps: Sequence[RepairStep], terminal: Terminal) -> Iterator[str]:
    if not steps:
        return
    yield terminal.paint(title, "bold")
    for step in steps:
        finding, repair = step.finding, step.repair
        place = f"{finding.file}:{finding.line}: " if finding.at else ""
        yield from terminal.wrap(f"{place}{repair.summary} [{finding.rule}]", "  ", "    ")
        if step.withheld:
            yield from terminal.wrap(step.withheld, "    why: ", style="dim")
        elif repair.follow_up:
            yield from terminal.wrap(repair.follow_up, "    to do: ", style="yellow")
    yield ""
