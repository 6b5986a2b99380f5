"""How the reader wants a report shown."""

from typing import NamedTuple

from auditor.auditing.results import FailOn
from auditor.reports.terminal import Terminal


class View(NamedTuple):
    terminal: Terminal = Terminal()
    all_tools: bool = False  # --all: fold nothing away, be it tools, notes or a fleet's projects
    fail_on: FailOn = "error"

    def limit(self, most: int) -> int | None:
        """Where a list is cut: nowhere under --all."""
        return None if self.all_tools else most
