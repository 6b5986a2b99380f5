"""`audit deadlines` as a page to pass round: one table of dates, then what is in each project's way."""

from collections.abc import Iterator, Sequence

from auditor.auditing.results import Deadline, Report
from auditor.reports import page_parts, paths, wording
from auditor.reports.audit import charts, findings_text, rollup
from auditor.reports.blocks import (
    Block,
    ByFormat,
    Code,
    Folded,
    Heading,
    Items,
    JoinedText,
    Page,
    Paragraph,
    TableBlock,
    Text,
    Tinted,
    Tone,
    words,
)
from auditor.reports.deadlines import review
from auditor.reports.view import View


def page(report: Report, view: View) -> Page:
    deadlines = review.by_urgency(report)
    single = len(report.projects) == 1
    subject = paths.project_name(report.projects[0].path) if single else rollup.census(report)
    tones = {_tone(deadline) for deadline in deadlines if deadline.date}
    if any(project.error for project in report.projects):
        tones.add("error")
    return Page(
        title="Deadlines",
        subject=f"{subject} · {report.today}",
        conclusion=review.summary(deadlines),
        tone=next((tone for tone in ("error", "warning") if tone in tones), "note"),
        blocks=_blocks(report, deadlines),
    )


def _blocks(report: Report, deadlines: Sequence[Deadline]) -> Iterator[Block]:
    if broken := [project for project in report.projects if project.error]:
        yield Heading("Could not be audited")
        yield Items([JoinedText([Code(project.path), project.error], ": ") for project in broken])
    if dated := [deadline for deadline in deadlines if deadline.date]:
        yield TableBlock(["project", "agent", "earliest shutdown", "successor"], map(_row, dated))
        yield ByFormat(html=charts.deadlines(report), markdown=[Paragraph(wording.DATES_CAVEAT, "muted")])
    yield from _blockers(deadlines)
    accounts = {(deadline.provider, text): None for deadline in deadlines for text in deadline.accounts}
    if accounts:
        yield Items([f"{provider} is not served from {text}" for provider, text in accounts])
    if undated := [deadline for deadline in deadlines if not deadline.date]:
        rows: list[list[Text]] = [[Code(deadline.project), _agent(deadline)] for deadline in undated]
        yield Folded(f"No shutdown announced ({len(undated):,})", [TableBlock(["project", "agent"], rows)])
    yield from page_parts.made_from({project.path: project.provenance for project in report.projects})


def _row(deadline: Deadline) -> list[Text | Tinted]:
    return [
        Code(deadline.project),
        f"{deadline.provider} {deadline.version}",
        f"{deadline.date}, {wording.time_left(deadline)}",
        Tinted(wording.readiness(deadline), _tone(deadline)),
    ]


def _agent(deadline: Deadline) -> str:
    return f"{deadline.provider} {deadline.version if deadline.in_use else '(not pinned)'}"


def _tone(deadline: Deadline) -> Tone:
    if not deadline.in_use:
        return "warning"
    return "error" if deadline.is_due or not deadline.ready else "fine"


def _blockers(deadlines: Sequence[Deadline]) -> Iterator[Block]:
    blocked = [deadline for deadline in deadlines if deadline.blockers]
    if blocked:
        yield Heading("What is in the way")
    for deadline in blocked:
        upgrade = f"{deadline.provider} {deadline.version} → {deadline.successor}"
        yield Heading(words(Code(deadline.project), upgrade), minor=True)
        yield Items([words(Code(finding.rule), findings_text.one_line(finding)) for finding in deadline.blockers])
