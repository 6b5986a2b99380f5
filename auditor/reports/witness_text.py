"""A witness as terminal text."""

from collections.abc import Iterator

from auditor.auditing.results import DeniedCall
from auditor.reports.terminal import Terminal


def witness_lines(witness: DeniedCall, terminal: Terminal) -> Iterator[str]:
    """The command is not wrapped, so that it can be copied."""
    where = f", where {' and '.join(witness.state)}" if witness.state else ""
    yield from terminal.wrap(f"This call of {witness.tool} is denied{where}:", "  ")
    yield f"    {terminal.paint(witness.probe, 'cyan')}"
