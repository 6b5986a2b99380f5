"""Findings as terminal text: errors and warnings with their source, notes in brief."""

from collections.abc import Iterator, Sequence

from auditor.findings.model import Finding
from auditor.project.source import Location
from auditor.reports import wording
from auditor.reports.terminal import Terminal, printable, width

STYLES = {"error": "red", "warning": "yellow", "note": "cyan"}
_FEW = 3  # in a report with more entries than this, warnings come in brief


def render(
    findings: Sequence[Finding], terminal: Terminal, name_agent: bool = False, unfolded: bool = False
) -> Iterator[str]:
    """Findings with one remedy share an entry, and many warnings lose their snippets, unless `unfolded`.

    `name_agent` is for a project with several agents or versions. Ends with an empty line.
    """
    notes = [finding for finding in findings if finding.severity == "note" and not unfolded]
    alike: dict[object, list[tuple[Finding, str]]] = {}
    for finding, agent in _across_versions(wording.worst_first(findings)):
        if unfolded or finding.severity != "note":
            key = len(alike) if unfolded else (finding.rule, finding.severity, finding.fix, finding.label, agent)
            alike.setdefault(key, []).append((finding, agent))
    for (finding, agent), *others in alike.values():
        brief = len(alike) > _FEW and finding.severity == "warning" and not unfolded
        yield from _entry(finding, agent if name_agent else "", [other for other, _ in others], terminal, brief)
        yield ""
    if notes:
        yield from (*(_folded_notes if name_agent else _notes)(notes, terminal), "")


def _across_versions(findings: list[Finding]) -> Iterator[tuple[Finding, str]]:
    """A finding that holds on several versions of an agent is listed once, with the agent and those versions."""
    same: dict[object, list[Finding]] = {}
    for finding in findings:
        key = (finding.rule, finding.severity, finding.provider, finding.message, finding.fix, finding.at)
        same.setdefault(key, []).append(finding)
    for group in same.values():
        versions = ", ".join(dict.fromkeys(finding.version for finding in group if finding.version))
        yield group[0], f"{group[0].provider or ''} {versions}".strip()


def headline(finding: Finding, text: str, terminal: Terminal, indent: str = "") -> list[str]:
    tag = f"{finding.severity}[{finding.rule}]"
    first, *rest = terminal.wrap(f"{tag}: {text}", indent, indent + "  ")
    return [first.replace(tag, terminal.paint(tag, STYLES[finding.severity]), 1), *rest]


def one_line(finding: Finding) -> str:
    return f"{finding.message} ({wording.place(finding.at)})" if finding.at else finding.message


def _notes(notes: list[Finding], terminal: Terminal) -> Iterator[str]:
    for note in notes:
        yield from headline(note, f"{one_line(note)}. {note.fix}" if note.fix else one_line(note), terminal)


def _folded_notes(notes: list[Finding], terminal: Terminal) -> Iterator[str]:
    """Several agents get the same notes, so each is printed once, and only --all prints their remedies."""
    alike: dict[tuple[str, str], list[Finding]] = {}
    for note in notes:
        alike.setdefault((note.rule, note.message), []).append(note)
    for _, group in sorted(alike.items()):
        agents = ", ".join(dict.fromkeys(note.provider for note in group if note.provider))
        yield from headline(group[0], f"{group[0].message} ({agents})" if agents else one_line(group[0]), terminal)
    if any(note.fix for note in notes):
        yield terminal.paint("What to do about the notes: --all".rjust(terminal.width), "dim")


def _entry(finding: Finding, agent: str, others: list[Finding], terminal: Terminal, brief: bool) -> Iterator[str]:
    yield from headline(finding, finding.message, terminal)
    at = finding.at
    gutter = " " * (len(str(at.line)) + 1 if at and not brief else 2)
    if at:
        place = printable(wording.place(at, column=True))
        yield f"{gutter}{terminal.paint('-->', 'blue')} {place}  {terminal.paint(agent, 'dim')}".rstrip()
    if at and at.marked and not brief:
        yield from snippet(at, finding.label, STYLES[finding.severity], terminal)
    remarks = [
        ("agent", "" if at else agent),
        ("why", "" if at and at.marked else finding.label),
        *(("also", one_line(other)) for other in others),
        ("fix", finding.fix),
        ("evidence", "" if brief else str(finding.evidence or "")),
    ]
    for name, text in remarks:
        yield from terminal.wrap(text, f"{gutter} = {name}: ", f"{gutter}   ", "dim" if name == "evidence" else "")


def snippet(at: Location, label: str, style: str, terminal: Terminal) -> Iterator[str]:
    gutter = " " * (len(str(at.line)) + 1)
    margin = len(gutter) + 3
    before, marked, after = _fit(at, terminal.width - margin)
    bar = terminal.paint(f"{gutter} |", "blue")
    yield f"{terminal.paint(f' {at.line} |', 'blue')} {before}{marked}{after}"
    carets = " " * width(before) + "^" * max(width(marked), 1)
    if margin + len(carets) + 1 + width(label) <= terminal.width:
        yield f"{bar} {terminal.paint(f'{carets} {label}'.rstrip(), style)}"
        return
    yield f"{bar} {terminal.paint(carets, style)}"
    narrow = Terminal(terminal.colour, terminal.width - margin)
    yield from (f"{bar} {line}" for line in narrow.wrap(label, " " * min(width(before), 16), style=style))


def _fit(at: Location, room: int) -> tuple[str, str, str]:
    """The excerpt without its indent, cut to one line around the start of the marked text."""
    before, marked, after = (printable(part.replace("\t", " ")) for part in (at.before, at.marked, at.after))
    before = before.removeprefix("\\ufeff").lstrip()
    keep = max(room - len(marked) - len(after), 20)
    if len(before) > keep:
        before = "…" + before[1 - keep :]
    if len(before) + len(marked) + len(after) > room:
        marked, after = marked[: room - len(before) - 1], "…"
    return before, marked, after
