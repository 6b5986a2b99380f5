"""What the commands that run a real agent share: their options, and how they show progress."""

import math
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from auditor.project.errors import AuditError
from auditor.reports.terminal import defused, printable

AGENT_HELP = "The agent's program, or the folder where npm installed it. Default: from PATH."
AllowUnisolated = Annotated[
    bool, typer.Option("--allow-unisolated", help="Go on where there is no sandbox for the agent.")
]
Timeout = Annotated[float, typer.Option("--timeout", metavar="SECONDS", help="The time for one run of the agent.")]


def checked_seconds(seconds: float) -> float:
    if not (seconds > 0 and math.isfinite(seconds)):
        raise AuditError(f"--timeout takes a positive number of seconds, not {seconds:g}")
    return seconds


@contextmanager
def progress() -> Iterator[Callable[[str], None]]:
    """Steps on standard error: one line that is rewritten on a terminal, a line for each in a log."""
    erase = "\r\x1b[K" if sys.stderr.isatty() else ""
    try:
        yield lambda step: print(
            erase + defused(printable(step)), end="" if erase else "\n", file=sys.stderr, flush=True
        )
    finally:
        print(erase, end="", file=sys.stderr, flush=True)
