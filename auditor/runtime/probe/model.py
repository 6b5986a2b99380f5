"""What a probe returns."""

from dataclasses import dataclass
from typing import Any, Literal

from auditor.auditing.results import ControlReport
from auditor.providers.model import Answer, Outcome


@dataclass(frozen=True)
class HookRun:
    """One selected hook: what it did, and what the agent makes of that."""

    command: str
    kind: str
    file: str
    line: int
    outcome: Outcome | None  # None where the agent would not start it for this call
    reason: str
    failure: str | None = None  # the failure mode, where the agent counts the answer as a failure
    payload: Any = None
    answer: Answer | None = None  # None where it was not started, or was stopped without an answer
    seconds: float = 0.0
    lacks: tuple[str, ...] = ()  # what it missed here, such as "the program jq" or "the network"
    rewrite: Any = None  # the arguments that it put in place of the model's
    exit_code_changed: bool = False  # a shell in between handed the agent another exit code than the hook's


@dataclass(frozen=True)
class ProbedCall:
    """One call of one tool, in one agent."""

    provider: str
    version: str
    tool: str
    input: Any  # the model's arguments
    outcome: Outcome
    reason: str
    hooks: tuple[HookRun, ...] = ()
    notes: tuple[str, ...] = ()  # such as why a hook that was meant for this call is not registered
    label: str = ""  # tells several configurations of one agent apart
    action: str = ""  # the `write PATH`, `read PATH` or `shell COMMAND` that this call stands for
    expect: Outcome | None = None
    excused: str = ""  # why another outcome than `expect` does not fail the probe
    by: Literal["hook", "native"] | None = None  # what stops the call
    rewritten: Any = None  # the arguments that the tool gets, where a hook changed them
    control: ControlReport | None = None  # the native rule or setting that decided
    platforms: tuple[str, ...] = ()  # where this is the outcome, unless that is Linux and every other listed platform

    @property
    def lacks(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(lack for run in self.hooks for lack in run.lacks))

    @property
    def passed(self) -> bool | None:
        """None where nothing was expected, or a miss is excused. `unknown` never passes."""
        if self.outcome == self.expect:
            return True
        return None if self.expect is None or self.excused else False


@dataclass(frozen=True)
class Skipped:
    """A tool of the action's effect that was not tried."""

    provider: str
    version: str
    tool: str
    reason: str


@dataclass(frozen=True)
class Probe:
    calls: tuple[ProbedCall, ...]
    skipped: tuple[Skipped, ...] = ()
    configured: bool = True  # False where no agent configuration was found

    @property
    def passed(self) -> bool:
        return bool(self.calls) and all(call.passed is not False for call in self.calls)
