"""Settle, for one tool after another, whether a hook can block it.

A witness shows that it can. A symbolic search of every path shows that it cannot.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from auditor.analysis.core import files
from auditor.analysis.core.observations import Field
from auditor.analysis.core.path_condition import Doubt
from auditor.analysis.core.run import Run
from auditor.analysis.core.search import Search
from auditor.analysis.core.values import FieldPath
from auditor.guards.answers import Ending
from auditor.guards.calls import Call
from auditor.guards.candidates import Candidate
from auditor.guards.following import Follower, Replay, same_answers
from auditor.guards.inputs import Payload
from auditor.guards.model import Witness
from auditor.guards.witness import TriedCall, WitnessSearch
from auditor.project import limits

OUT_OF_STEPS = Doubt("unknown", "it has too many paths to follow")
_NO_WITNESS = Doubt("unconfirmed", "it has a deny, but none of the calls that were tried reaches it")
_NO_HARMLESS_CALL = Doubt("unconfirmed", "it denies every call that was tried, harmless ones too")
_EXIT_1 = re.compile(r"(exit|exitCode =|SystemExit)[ (]+1\b")


@dataclass(eq=False, repr=False)
class ToolTrial:
    """The runs of a hook for one tool, and what they add up to. With no witness and no doubt, no path denies."""

    payload: Payload
    replay: Replay  # makes further runs like those of `endings`
    endings: list[Ending] = field(default_factory=list)
    witness: Witness | None = None
    denied: TriedCall | None = None  # the witness's own run
    harmless: TriedCall | None = None
    doubt: Doubt | None = None


class Trials:
    def __init__(self, follower: Follower, likely: Sequence[Call] = ()) -> None:
        """`likely` are calls that the hook is expected to deny."""
        self.distinct: list[ToolTrial] = []  # tools that the hook cannot tell apart may share one
        self._follower = follower
        self._likely = [Candidate(call) for call in likely]
        self._explored: list[tuple[dict[FieldPath, Field], ToolTrial]] = []  # each with all that its runs asked for

    def settle(self, payload: Payload) -> ToolTrial:
        trial = self._settle(payload)
        if trial not in self.distinct:
            self.distinct.append(trial)
        return trial

    def _settle(self, payload: Payload) -> ToolTrial:
        follower = self._follower
        explored = next((trial for asked, trial in self._explored if same_answers(asked, payload.describe)), None)
        if explored and not explored.doubt:
            return explored
        if follower.steps_left <= 0:
            return ToolTrial(payload, follower.on_any_call(payload), doubt=OUT_OF_STEPS)
        share = self._share(payload)
        search = WitnessSearch(follower, payload, self._likely)
        # Most guards deny one of the first few calls. For the others, it is cheaper to learn first if any call can be.
        search.go_on(len(self._likely) + limits.WITNESS_FIRST_CALLS, follower.steps_left // (2 * share))
        if search.denied and not search.harmless and self._denies_all_by_design(search.denied, share):
            return self._witnessed(payload, search, search.denied)
        if not search.is_found:
            explored = explored or self.explore(payload, share)
            if not explored.doubt and not search.denied:
                return explored
            search.candidates.add_common_rules()
            search.go_on(limits.WITNESS_CALLS, follower.steps_left // share)
        if search.denied and search.is_found:
            return self._witnessed(payload, search, search.denied)
        assert explored
        doubt = _NO_HARMLESS_CALL if search.denied else search.doubt
        return ToolTrial(payload, explored.replay, explored.endings, doubt=doubt) if doubt else explored

    def _denies_all_by_design(self, denied: TriedCall, share: int) -> bool:
        """Every usual path ends in a written deny, and not because the hook fails or misses something."""
        run = denied.ending.run
        is_named = any(test.holds and test.subject in denied.payload.general.names for test in run.inputs.comparisons)
        if run.result.had_error or (misses_an_input(run) and not is_named):
            return False
        search = Search(self._follower.on_any_call(denied.payload.general))
        usual = (ending for ending in self._follower.endings(search, share) if not ending.run.path.doubt)
        is_written = (ending.denies and (ending.site or not ending.verdict.failure) for ending in usual)
        return all(is_written) and search.is_exhausted

    def _share(self, payload: Payload) -> int:
        """Which part of the steps that are left a tool may use. Those with no path or command are many."""
        if not self.distinct or (payload.tool.mutating and payload.tool.call):
            return 2
        return 4 if payload.tool.call else 16

    def _witnessed(self, payload: Payload, search: WitnessSearch, denied: TriedCall) -> ToolTrial:
        if denied.candidate not in self._likely:
            self._likely.append(denied.candidate)  # what is denied for one tool often is for the next
        trial = ToolTrial(payload, denied.replay, search.endings, denied.as_witness(), denied, search.harmless)
        run = denied.ending.run
        # Beside a deny that works, the other branches matter only for one that is written with exit code 1.
        if any(_EXIT_1.search(files.source(run, name)) for name in run.launches.scripts):
            branches = Search(self._follower.on_any_call(payload))
            trial.endings += self._follower.endings(branches, share=20, only_new_branches=True)
        return trial

    def explore(self, payload: Payload, share: int, *, repaired: bool = False) -> ToolTrial:
        """Follow every path, until one may deny."""
        asked: dict[FieldPath, Field] = {}
        trial = ToolTrial(payload, self._follower.on_any_call(payload, repaired=repaired))
        search = Search(trial.replay)
        for ending in self._follower.endings(search, share):
            trial.endings.append(ending)
            asked |= ending.run.inputs.asked
            if ending.denies and not ending.run.path.doubt:
                trial.doubt = _why_unconfirmed(ending)
                break
            trial.doubt = _graver(trial.doubt, _doubt(ending))
            if trial.doubt and not search.has_new_branches:
                break
        if not trial.doubt and not search.is_exhausted:
            trial.doubt = OUT_OF_STEPS
        if not repaired:
            self._explored.append((asked, trial))
        return trial

    def as_intended(self, payload: Payload) -> list[Ending]:
        """The endings that the author had in mind: those for a call that holds whatever the code asks for."""
        search = Search(self._follower.on_any_call(payload, as_intended=True))
        return list(self._follower.endings(search, share=4, only_new_branches=True))


def misses_an_input(run: Run) -> bool:
    """Whether the run asks for something that the agent does not send."""
    asked = run.inputs.asked
    return any(kind != "field" or asked[path].presence == "never" for kind, path in run.inputs.reads)


def _why_unconfirmed(deny: Ending) -> Doubt:
    """What a symbolic path to a deny rests on."""
    doubts = (decision.doubt for decision in deny.run.path.decisions if decision.kind == "either")
    return next(doubts, None) or _NO_WITNESS


def _doubt(ending: Ending) -> Doubt | None:
    """Why this run does not rule a deny out."""
    run = ending.run
    if ending.denies:
        return run.path.doubt
    doubt = run.result.gap
    if not doubt and not ending.is_failure:
        doubt = ending.uncertain
    return _graver(run.path.doubt, doubt) if doubt else None


def _graver(first: Doubt | None, second: Doubt | None) -> Doubt | None:
    if first and second and second.kind == "unknown" and first.kind != "unknown":
        return second
    return first or second
