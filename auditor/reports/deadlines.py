"""`audit deadlines` as text and as JSON."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from auditor.auditing.results import Deadline
from auditor.reports import wording
from auditor.reports.audit import findings_text
from auditor.reports.audit.json_report import Document, deadline_document
from auditor.reports.terminal import Terminal, plural


def as_json(deadlines: Sequence[Deadline]) -> list[Document]:
    return [deadline_document(deadline) for deadline in deadlines]


def render(deadlines: Sequence[Deadline], terminal: Terminal) -> Iterator[str]:
    several = len({deadline.project for deadline in deadlines}) > 1
    for (project, provider, in_use), run in groupby(deadlines, attrgetter("project", "provider", "in_use")):
        agent = f"{project}: {provider}" if several else provider
        if in_use:
            for deadline in run:
                yield from _in_use(agent, deadline, terminal)
        else:
            yield from _unpinned(agent, list(run), terminal)
    yield from terminal.wrap(_summary(deadlines), style="bold")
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
        yield from terminal.wrap(text, indent, style="red" if deadline.days_left <= 0 and deadline.in_use else "")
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


def _summary(deadlines: Sequence[Deadline]) -> str:
    used = [deadline for deadline in deadlines if deadline.in_use]
    days = [(deadline.days_left, deadline.ready) for deadline in used if deadline.days_left is not None]
    counts = {
        "on or past the date": sum(left <= 0 for left, _ in days),
        "not ready for the successor": sum(not ready for _, ready in days),
    }
    details = wording.counted(counts)
    parts = []
    if used:
        in_use = f"{plural(len(used), 'version')} in use"
        parts.append(f"{in_use}: {details}" if details else in_use)
    if unpinned := {(deadline.project, deadline.provider) for deadline in deadlines if not deadline.in_use}:
        parts.append(f"{plural(len(unpinned), 'agent')} of unknown version")
    return "; ".join(parts) or wording.NOT_CONFIGURED
