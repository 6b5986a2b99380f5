"""How the reader wants a report shown."""

from dataclasses import dataclass, field

from auditor.auditing.results import FailOn
from auditor.reports.terminal import Terminal


@dataclass(frozen=True)
class View:
    terminal: Terminal = field(default_factory=Terminal)
    all_tools: bool = False  # --all: fold nothing away, be it tools, notes or a fleet's projects
    fail_on: FailOn = "error"
