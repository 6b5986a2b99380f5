"""`audit deadlines` as text."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter

from auditor.auditing.results import Deadline, Report
from auditor.reports import wording
from auditor.reports.audit import findings_text
from auditor.reports.deadlines import review
from auditor.reports.terminal import Terminal
from auditor.reports.view import View


def render(report: Report, view: View) -> Iterator[str]:
    deadlines, terminal = review.by_urgency(report), view.terminal
    several = len({deadline.project for deadline in deadlines}) > 1
    for (project, provider, in_use), run in groupby(deadlines, attrgetter("project", "provider", "in_use")):
        agent = f"{project}: {provider}" if several else provider
        if in_use:
            for deadline in run:
                yield from _in_use(agent, deadline, terminal)
        else:
            yield from _unpinned(agent, list(run), terminal)
    yield from terminal.wrap(review.summary(deadlines), style="bold")
    if any(deadline.date for deadline in deadlines):
        yield from terminal.wrap(wording.DATES_CAVEAT, style="dim")


def _in_use(agent: str, deadline: Deadline, terminal: Terminal) -> Iterator[str]:
    yield terminal.paint(f"{agent}  {deadline.version}", "bold")
    yield from _details(deadline, "  ", terminal)
    yield from _accounts(deadline, terminal)
    yield ""


def _unpinned(agent: str, deadlines: list[Deadline], terminal: Terminal) -> Iterator[str]:
    yield f"{terminal.paint(agent, 'bold')}  {terminal.paint('the version in use is unknown', 'yellow')}"
    dated = [deadline for deadline in deadlines if deadline.date]
    for deadline in dated:
        yield from terminal.wrap(f"if it is {deadline.version}:", "  ")
        yield from _details(deadline, "    ", terminal)
    if dated:
        hint = f"Name it under `targets` in hook-policy.yaml, or with --target {dated[0].provider}@VERSION."
        yield from terminal.wrap(hint, "  ", style="dim")
    else:
        yield "  no shutdown announced for any version"
    yield from _accounts(deadlines[0], terminal)
    yield ""


def _accounts(deadline: Deadline, terminal: Terminal) -> Iterator[str]:
    for shutdown in deadline.accounts:
        yield from terminal.wrap(f"not served from {shutdown}", "  ", "    ", "yellow")


def _details(deadline: Deadline, indent: str, terminal: Terminal) -> Iterator[str]:
    if deadline.days_left is None:
        yield f"{indent}no shutdown announced"
    else:
        evidence = f" ({deadline.evidence})" if deadline.evidence else ""
        text = f"earliest shutdown {deadline.date}, {wording.time_left(deadline)}{evidence}"
        yield from terminal.wrap(text, indent, style="red" if deadline.is_due and deadline.in_use else "")
    if deadline.places:
        places = wording.some([f"{at.file}:{at.line}" for at in deadline.places], 5)
        yield from terminal.wrap(f"named in {places}", indent, indent + "  ")
    if deadline.successor and deadline.ready is None:
        yield from terminal.wrap(f"successor {deadline.successor}: readiness unknown", indent, style="yellow")
    elif deadline.successor and deadline.ready:
        yield from terminal.wrap(f"ready for {deadline.successor}: nothing is lost or in doubt", indent, style="green")
    elif deadline.successor:
        text = f"NOT READY for {deadline.successor}: see `audit --preview {deadline.provider}@{deadline.successor}`"
        yield from terminal.wrap(text, indent, indent + "  ", "red")
    for finding in deadline.blockers:
        yield from findings_text.headline(finding, findings_text.one_line(finding), terminal, indent + "  ")
