"""Findings as terminal text: errors and warnings with their source, notes in brief."""

from collections.abc import Iterator, Sequence

from auditor.findings.model import Finding
from auditor.reports import wording
from auditor.reports.audit import causes
from auditor.reports.snippets import snippet
from auditor.reports.terminal import Terminal, printable, width

STYLES = {"error": "red", "warning": "yellow", "note": "cyan"}
_FEW = 3  # in a report with more entries than this, warnings come in brief


def render(
    findings: Sequence[Finding], terminal: Terminal, name_agent: bool = False, unfolded: bool = False
) -> Iterator[str]:
    """Findings with one cause share an entry, and many warnings lose their snippets, unless `unfolded`.

    `name_agent` is for a project with several agents or versions. Ends with an empty line.
    """
    entries = causes.by_cause((finding for finding in findings if unfolded or finding.severity != "note"), unfolded)
    for cause in entries:
        brief = len(entries) > _FEW and cause.lead.severity == "warning" and not unfolded
        yield from (*_entry(cause, name_agent, terminal, brief), "")
    if not unfolded and (notes := [finding for finding in findings if finding.severity == "note"]):
        yield from (*_notes(notes, name_agent, terminal), "")


def headline(finding: Finding, text: str, terminal: Terminal, indent: str = "") -> list[str]:
    tag = f"{finding.severity}[{finding.rule}]"
    first, *rest = terminal.wrap(f"{tag}: {text}", indent, indent + "  ")
    return [first.replace(tag, terminal.paint(tag, STYLES[finding.severity]), 1), *rest]


def one_line(finding: Finding) -> str:
    return f"{finding.message} ({wording.place(finding.at)})" if finding.at else finding.message


def _notes(notes: list[Finding], name_agent: bool, terminal: Terminal) -> Iterator[str]:
    """With several agents the remedies differ, so only --all prints them."""
    alike: dict[tuple[str, str], list[Finding]] = {}
    for note in notes:
        if not causes.is_standing(note):
            alike.setdefault((note.rule, note.message), []).append(note)
    for _, (note, *more) in sorted(alike.items()):
        agents = ", ".join(dict.fromkeys(found.provider for found in (note, *more) if found.provider))
        text = f"{note.message} ({agents})" if name_agent and agents else f"{one_line(note)}. {note.fix}"
        yield from headline(note, text, terminal)
    if standing := list(filter(causes.is_standing, notes)):
        yield from terminal.wrap(f"{causes.standing_line(standing)}: --all", rest="  ", style="dim")


def _entry(cause: causes.SharedCause, name_agent: bool, terminal: Terminal, brief: bool) -> Iterator[str]:
    finding, agents, places = cause.cases[0]
    agent = agents if name_agent else ""
    yield from headline(finding, finding.message, terminal)
    at = finding.at
    gutter = " " * (len(str(at.line)) + 1 if at and not brief else 2)
    place = printable(wording.place(at, column=True)) if at else ""
    beside = agent if at and width(f"{gutter}--> {place}  {agent}") <= terminal.width else ""
    if at:
        yield f"{gutter}{terminal.paint('-->', 'blue')} {place}  {terminal.paint(beside, 'dim')}".rstrip()
    if at and at.marked and not brief:
        yield from snippet(at, finding.label, STYLES[finding.severity], terminal)
    remarks = [
        ("agent", "" if beside else agent),
        ("why", "" if at and at.marked else finding.label),
        ("also at", ", ".join(places[1:])),
        ("fix", finding.fix),
        *(("also", line) for line in cause.others(name_agent)),
        ("evidence", "" if brief else str(finding.evidence or "")),
    ]
    for name, text in remarks:
        yield from terminal.wrap(text, f"{gutter} = {name}: ", f"{gutter}   ", "dim" if name == "evidence" else "")
