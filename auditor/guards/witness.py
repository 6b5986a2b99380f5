"""Look for a witness: a concrete call that a guard denies, beside a harmless call that it lets through."""

from collections.abc import Iterable
from functools import partial
from itertools import islice
from typing import NamedTuple

from auditor.analysis.core.path_condition import Choices, Doubt
from auditor.analysis.core.payload import BRANCH
from auditor.analysis.core.run import Run
from auditor.guards.answers import Ending
from auditor.guards.calls import HARMLESS, ConcretePayload, payload_for
from auditor.guards.candidates import Candidate, Candidates
from auditor.guards.following import Follower, Replay
from auditor.guards.inputs import Payload
from auditor.guards.model import Witness
from auditor.project import limits


class TriedCall(NamedTuple):
    candidate: Candidate
    payload: ConcretePayload
    ending: Ending
    replay: Replay  # runs the same call on other paths

    def as_witness(self) -> Witness:
        payload, run = self.payload, self.ending.run
        state = [condition.if_true if holds else condition.if_false for condition, holds in run.path.state]
        if BRANCH in run.inputs.asked:
            state.insert(0, f"the branch is {payload.call.branch}")
        if payload.call.server != HARMLESS.server:
            state.append(f"the server is {payload.call.server}")
        return Witness(
            payload.tool_name,
            payload.arguments,
            tuple(dict.fromkeys(filter(None, state))),
            payload.call.command if "command" in payload.parts else "",
            payload.call.path if "path" in payload.parts else "",
        )


class WitnessSearch:
    """Tries calls of one tool on one hook. It can be taken up again where it stopped."""

    def __init__(self, follower: Follower, payload: Payload, likely: Iterable[Candidate]) -> None:
        self._follower = follower
        self.payload = payload
        self.candidates = Candidates([Candidate(HARMLESS), *likely], payload_for(payload, HARMLESS).unused_parts)
        self.denied: TriedCall | None = None
        self.harmless: TriedCall | None = None
        self.doubt: Doubt | None = None  # why a call that seems to be denied is no witness
        self.endings: list[Ending] = []
        self._spoilt = 0

    def go_on(self, calls: int, steps: int) -> None:
        """Try so many more calls, or as many as so many steps allow."""
        floor = self._follower.steps_left - steps
        for candidate in islice(self.candidates, calls):
            tried = self._try(candidate)
            self.endings.append(tried.ending)
            if not self.harmless and _passes(tried.ending):
                self.harmless = tried
            elif not self.denied and self._is_denied(tried):
                self.denied = tried
            if self.denied and self.harmless:
                return
            self.candidates.learn(candidate, tried.payload, tried.ending.run)
            if self._follower.steps_left <= floor or self._spoilt >= limits.WITNESS_SPOILT:
                return

    def _try(self, candidate: Candidate) -> TriedCall:
        payload = payload_for(self.payload, candidate.call)
        replay = partial(self._follower.replay_call, payload)
        return TriedCall(candidate, payload, self._follower.ending(replay(candidate.state)), replay)

    def _is_denied(self, tried: TriedCall) -> bool:
        if not tried.ending.denies:
            return False
        doubt = self._why_it_may_pass(tried) or self._rests_on_unread_program(tried)
        if doubt:
            self.doubt = self.doubt or doubt
            self._spoilt += 1
        return not doubt

    def _why_it_may_pass(self, tried: TriedCall) -> Doubt | None:
        """The call must be stopped whichever way each decision goes that we cannot take ourselves."""
        if not _is_certain(tried.ending):
            return tried.ending.uncertain
        pending = _other_sides(tried.ending.run)
        for count, (choices, doubt) in enumerate(pending):
            if count >= limits.WITNESS_PATHS:
                return doubt
            ending = self._follower.ending(tried.replay(choices))
            if not ending.stops or not _is_certain(ending):
                return doubt
            pending += _other_sides(ending.run)
        return None

    def _rests_on_unread_program(self, tried: TriedCall) -> Doubt | None:
        """A program's failure is a state that a witness may need. Where it alone decides, that program is the guard."""
        state = tried.ending.run.path.state
        clause = next((condition.if_true for condition, holds in state if condition.is_unread and holds), None)
        if clause is None or _passes(self._try(Candidate(HARMLESS, tried.candidate.state)).ending):
            return None
        return Doubt("unconfirmed", f"it denies when {clause}, whatever the call")


def _passes(ending: Ending) -> bool:
    return ending.verdict.outcome == "runs"


def _is_certain(ending: Ending) -> bool:
    """Output that is not known cannot undo an exit code that blocks."""
    return not ending.uncertain or (bool(ending.answer.code) and not ending.verdict.failure)


def _other_sides(run: Run) -> list[tuple[Choices, Doubt]]:
    """The paths that leave this one at an `either` decision, after the last at which it left another."""
    sides: list[tuple[Choices, Doubt]] = []
    for decision in run.path.decisions:
        if decision.kind != "either" or not decision.doubt:
            continue
        if decision.key in run.path.choices:
            sides = []
        else:
            sides.append((run.path.choices | {decision.key}, decision.doubt))
    return sides
