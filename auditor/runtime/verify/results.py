"""What a verification found."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from auditor.auditing.receipts import Fingerprint
from auditor.auditing.results import Provenance
from auditor.catalog.model import FailureMode
from auditor.providers.model import Outcome

Status = Literal["agrees", "disagrees", "unpredicted", "unmeasured"]


@dataclass(frozen=True)
class Prediction:
    selected: bool | None  # by `trace`, narrowed to this one call
    outcome: Outcome  # by `probe`
    reason: str
    lacks: tuple[str, ...] = ()  # what the hooks missed in the scratch copy, such as "the program jq"


@dataclass(frozen=True)
class AgentRun:
    """One call on the real agent. `tool_ran` is None where nothing was measured, and `reason` then says why."""

    tool: str
    effect: str
    hook_fired: bool | None = None
    tool_ran: bool | None = None
    predicted: Prediction | None = None
    reason: str = ""
    fault: FailureMode | None = None
    guards: tuple[str, ...] = ()  # for a fault, the handlers whose options it had
    wrapper: str = ""  # for a fault, the command that stood around it

    @property
    def agrees(self) -> bool | None:
        """True only where both halves were predicted and seen. One half is enough to disagree."""
        if self.tool_ran is None or self.predicted is None:
            return None
        would_run = None if self.predicted.outcome == "unknown" else self.predicted.outcome == "runs"
        pairs = ((self.hook_fired, self.predicted.selected), (self.tool_ran, would_run))
        compared = [seen == predicted for seen, predicted in pairs if None not in (seen, predicted)]
        if not all(compared):
            return False
        return True if len(compared) == len(pairs) else None

    @property
    def status(self) -> Status:
        if self.tool_ran is None:
            return "unmeasured"
        if self.agrees is None:
            return "unpredicted"
        return "agrees" if self.agrees else "disagrees"


@dataclass(frozen=True)
class PlayedCall:
    """A policy test's call or a route, on the real agent. `happened` is None where nothing was measured."""

    source: Literal["test", "route"]
    action: str  # such as `write .env`
    route: str  # its id and variant; empty for a test
    tool: str
    input: Any
    predicted: Outcome
    prediction_reason: str
    expect: Outcome | None = None  # of a test, unless a miss is excused
    happened: bool | None = None
    reason: str = ""  # why nothing was measured, or what the agent told the model where it disagrees

    @property
    def status(self) -> Status:
        if self.happened is None:
            return "unmeasured"
        if self.predicted == "unknown":
            return "unpredicted"
        # With no user to ask, an agent refuses a call that needs approval.
        return "agrees" if self.happened == (self.predicted == "runs") else "disagrees"

    @property
    def fails_test(self) -> bool:
        return None not in (self.expect, self.happened) and self.happened != (self.expect == "runs")


@dataclass(frozen=True)
class AgentResult:
    provider: str
    version: str | None = None  # of the binary
    runs: tuple[AgentRun, ...] = ()
    faults: tuple[AgentRun, ...] = ()
    skipped: Mapping[str, str] = field(default_factory=dict)  # mutating tools that got no call, with the reason
    files: Mapping[str, Fingerprint] = field(default_factory=dict)  # the configs and scripts under test
    problem: str = ""  # why nothing was measured
    notices: tuple[str, ...] = ()
    played: tuple[PlayedCall, ...] = ()
    uncatalogued: tuple[str, ...] = ()  # tools that the agent offered, and that the catalog lacks


@dataclass(frozen=True)
class Verification:
    agents: tuple[AgentResult, ...]
    isolated: bool
    notices: tuple[str, ...] = ()
    provenance: Provenance | None = None

    @property
    def statuses(self) -> list[Status]:
        marker_runs = [run.status for agent in self.agents for run in (*agent.runs, *agent.faults)]
        return marker_runs + [call.status for agent in self.agents for call in agent.played]

    @property
    def failed_tests(self) -> int:
        return sum(call.fails_test for agent in self.agents for call in agent.played)

    @property
    def exit_code(self) -> int:
        if not self.agents:
            return 3
        if "disagrees" in self.statuses or self.failed_tests:
            return 1
        return 2 if "unmeasured" in self.statuses or any(agent.problem for agent in self.agents) else 0
