"""`audit catalogs bisect` as text."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from auditor.reports.terminal import Terminal, plural
from auditor.runtime.releases.bisection import ReleaseChange


def text(changes: Sequence[ReleaseChange], failed: Mapping[str, str], terminal: Terminal) -> Iterator[str]:
    for heading, together in groupby(changes, _when):
        yield terminal.paint(heading, "bold")
        for change in together:
            yield from terminal.wrap(f"{change.subject} {change.what}", "  ", "    ")
    for version, reason in failed.items():
        yield from terminal.wrap(f"{version} could not be run: {reason}", "", "  ", "yellow")
    undated = sum(bool(change.untried) for change in changes)
    yield f"{plural(len(changes), 'change')}; {undated} with releases left to try"


def _when(change: ReleaseChange) -> str:
    left = f", with {plural(len(change.untried), 'release')} left to try" if change.untried else ""
    return f"after {change.after}, by {change.by}{left}"
