"""What becomes of a call when the guard fails. A fault is injected at each step on the way to its deny."""

from collections.abc import Iterable, Iterator
from itertools import islice, takewhile
from typing import NamedTuple

from auditor.analysis.core.path_condition import Choices, InjectedFault, Key
from auditor.analysis.core.run import Run
from auditor.analysis.core.search import Search
from auditor.catalog.model import FailureMode, Posture
from auditor.guards.answers import Ending
from auditor.guards.following import Follower
from auditor.guards.model import Swallowed
from auditor.guards.source_text import Sources
from auditor.guards.trials import ToolTrial
from auditor.project import limits

_RUNS_AFTER_A_FAULT = 4


class _Injection(NamedTuple):
    fault: InjectedFault
    key: Key  # the decision that injects it
    choices: Choices  # with those that lead there


class FaultOutcomes:
    def __init__(self, follower: Follower, trials: Iterable[ToolTrial]) -> None:
        self._follower = follower
        self._endings: dict[InjectedFault, list[Ending]] = {}  # empty where the fault does not settle the call
        floor = follower.steps_left - limits.FAILURE_STEPS
        for trial in trials:
            for injection in self._injections(trial):
                if injection.fault not in self._endings and follower.steps_left > floor:
                    self._endings[injection.fault] = self._inject(trial, injection)

    def _injections(self, trial: ToolTrial) -> Iterator[_Injection]:
        if not trial.endings or not (trial.witness or trial.doubt):
            return
        deciding = _deciding_ending(trial)
        for injection in _possible_injections((deciding or trial.endings[0]).run):
            if self._matters(injection.fault, leads_to_a_deny=deciding is not None):
                yield injection

    def _matters(self, fault: InjectedFault, *, leads_to_a_deny: bool) -> bool:
        if fault.code is None:  # an error that the script catches
            return leads_to_a_deny
        return bool(fault.seconds) or not self._follower.is_bare  # something in the command acts on it

    def _inject(self, trial: ToolTrial, injection: _Injection) -> list[Ending]:
        """Empty where the code goes on to judge the call in another way."""
        if not trial.witness:
            endings = self._follower.endings(Search(trial.replay, injection.choices), share=1)
            found = list(islice(endings, _RUNS_AFTER_A_FAULT))
            return [] if any(_tests_call_after(ending.run, injection.key) for ending in found) else found
        follower = self._follower
        ending = follower.ending(trial.replay(injection.choices | trial.witness.candidate.state))
        may_close = ending.stops and injection.fault.code is not None
        if may_close and trial.harmless and not follower.ending(trial.harmless.replay(injection.choices)).stops:
            return []
        return [ending]

    def _posture(self, fault: InjectedFault) -> Posture | None:
        endings = self._endings[fault]
        if any(ending.uncertain for ending in endings) or len({ending.stops for ending in endings}) != 1:
            return None
        return "closed" if endings[0].stops else "open"

    def swallowed(self, sources: Sources) -> Swallowed | None:
        """The place where the hook turns a failure into an allow that matters most."""
        faults = [fault for fault in self._endings if self._posture(fault) == "open"]
        faults = [fault for fault in faults if any(not ending.answer.code for ending in self._endings[fault])]
        if not faults:
            return None
        if any(fault.program for fault in faults):
            first = min(faults, key=lambda fault: (fault.site, fault.program, fault.mode))
            return Swallowed(sources.locate(first.site), first.mode, first.program)
        # Of several blocks that catch errors, the last is the outermost, which hides the most.
        wide = [fault for fault in faults if not sources.only_reads_the_payload(fault.site)]
        last = max(wide or faults, key=lambda fault: fault.site)
        return Swallowed(sources.locate(last.site), last.mode, is_remote=not wide)

    def failure_modes(self, timeout: float) -> dict[FailureMode, Posture]:
        """Only a wrapper in the command closes a mode: a script's own `catch` does not cover its start."""
        modes: dict[FailureMode, Posture] = {}
        for fault in self._endings:
            posture = self._posture(fault)
            if posture == "open":
                modes[fault.mode] = posture
            elif posture == "closed" and fault.code is not None and fault.seconds < timeout:
                modes.setdefault(fault.mode, posture)
        return modes


def _deciding_ending(trial: ToolTrial) -> Ending | None:
    """The ending by which the hook denies, or may."""
    if trial.witness:
        return trial.witness.ending
    deciding = (ending for ending in trial.endings if ending.denies or (ending.uncertain and not ending.run.result.gap))
    return next(deciding, None)


def _possible_injections(run: Run) -> list[_Injection]:
    """Each fault that can happen on the run's path. Those in libraries come last."""
    injections = []
    taken: set[Key] = set()
    for decision in run.path.decisions:
        if decision.fault:
            injections.append(_Injection(decision.fault, decision.key, frozenset({*taken, decision.key})))
        elif decision.key in run.path.choices:
            taken.add(decision.key)
    own_code = ("", next(iter(run.launches.scripts), ""))  # the command, and the script that it starts
    return sorted(injections, key=lambda injection: injection.fault.site.file not in own_code)


def _tests_call_after(run: Run, key: Key) -> bool:
    later = takewhile(lambda decision: decision.key != key, reversed(run.path.decisions))
    return any(decision.kind == "call" for decision in later)
