"""A line of source, with carets under the part that is meant."""

from collections.abc import Iterator

from auditor.project.source import Location
from auditor.reports.terminal import Terminal, printable, width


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
