"""Settle, for one tool after another, whether a hook can block it.

A witness shows that it can. A symbolic search of every path shows that it cannot.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from auditor.analysis.core.observations import Field
from auditor.analysis.core.path_condition import Doubt
from auditor.analysis.core.run import Run
from auditor.analysis.core.search import Search
from auditor.analysis.core.values import FieldPath
from auditor.guards.answers import Ending
from auditor.guards.calls import TrialCall
from auditor.guards.candidates import Candidate
from auditor.guards.following import Follower, Replay, same_answers
from auditor.guards.inputs import Payload
from auditor.guards.source_text import Sources
from auditor.guards.witness import TriedCall, WitnessSearch
from auditor.project import limits
from auditor.providers.model import Answer

_OUT_OF_STEPS = Doubt("unknown", "it has too many paths to follow")
_NO_WITNESS = Doubt("unconfirmed", "it has a deny, but none of the calls that were tried reaches it")
_NO_HARMLESS_CALL = Doubt("unconfirmed", "it denies every call that was tried, harmless ones too")
_EXIT_1 = re.compile(r"(exit|exitCode =|SystemExit)[ (]+1\b")


@dataclass(eq=False, repr=False)
class ToolTrial:
    """The runs of a hook for one tool, and what they add up to. With no witness and no doubt, no path denies."""

    payload: Payload
    replay: Replay  # makes further runs like the witness's, or else symbolic ones
    endings: list[Ending] = field(default_factory=list)
    witness: TriedCall | None = None
    harmless: TriedCall | None = None
    doubt: Doubt | None = None
    locks_out: bool = False  # every call is stopped, because the hook fails or misses something

    @property
    def reached_a_limit(self) -> bool:
        gaps = [ending.run.result.gap for ending in self.endings]
        return self.doubt is not None and self.doubt.kind == "unknown" and self.doubt in (_OUT_OF_STEPS, *gaps)

    @property
    def rules_out_a_witness(self) -> bool:
        """A doubt is idle only once every usual path has passed. A witness can still rest on the machine's state."""
        if self.doubt is None:
            return True
        return self.doubt.is_idle and not any(ending.run.path.state for ending in self.endings)


class Trials:
    def __init__(self, follower: Follower, sources: Sources, likely: Sequence[TrialCall] = ()) -> None:
        """`likely` are calls that the hook is expected to deny."""
        self.distinct: list[ToolTrial] = []  # tools that the hook cannot tell apart may share one
        self._follower = follower
        self._sources = sources
        self._likely = [Candidate(call) for call in likely]
        self._explored: list[tuple[dict[FieldPath, Field], ToolTrial]] = []  # each with all that its runs asked for
        self._has_looked_for_exit_1 = False

    def settle(self, payload: Payload) -> ToolTrial:
        explored = next((trial for asked, trial in self._explored if same_answers(asked, payload.describe)), None)
        if own := self._follower.own_guard:
            trial = self._try_examples(payload, own.examples(payload.tool), explored)
        elif explored and not explored.doubt:
            return explored
        elif self._follower.steps_left <= 0:
            trial = ToolTrial(payload, self._follower.on_any_call(payload), doubt=_OUT_OF_STEPS)
        else:
            trial = self._look_for_witness(payload, explored)
        if trial not in self.distinct:
            self.distinct.append(trial)
        return trial

    def _try_examples(self, payload: Payload, examples: Iterable[TrialCall], explored: ToolTrial | None) -> ToolTrial:
        """For a guard whose rules are known: if it denies any call of the tool, it denies one of the examples."""
        candidates = [Candidate(call) for call in examples]
        search = WitnessSearch(self._follower, payload, candidates)
        search.go_on(1 + len(candidates), self._follower.steps_left)
        if search.denied:
            return ToolTrial(payload, search.denied.replay, search.endings, search.denied, search.harmless)
        if gap := next(filter(None, (ending.run.result.gap for ending in search.endings)), search.doubt):
            return ToolTrial(payload, self._follower.on_any_call(payload), search.endings, doubt=gap)
        return explored or self.explore(payload, share=4)

    def _look_for_witness(self, payload: Payload, explored: ToolTrial | None) -> ToolTrial:
        """Most guards deny one of the first few calls. For the others, it is cheaper to learn first if any can be."""
        follower, share = self._follower, self._share(payload)
        search = WitnessSearch(follower, payload, self._likely)
        search.go_on(len(self._likely) + limits.WITNESS_FIRST_CALLS, follower.steps_left // (2 * share))
        if not search.denied:
            self._offer_common_rules(search, share)
        if search.denied and search.harmless:
            return self._witnessed(search, search.denied)
        if all(ending.stops for ending in search.endings) and (trial := self._stopping_every_call(search, share)):
            return trial
        explored = explored or self.explore(payload, share)
        if explored.rules_out_a_witness and not search.denied:
            return explored
        search.go_on(limits.WITNESS_CALLS, follower.steps_left // share)
        if search.denied and search.harmless:
            return self._witnessed(search, search.denied)
        doubt = _NO_HARMLESS_CALL if search.denied else search.doubt
        lost_denies = [ending for ending in search.endings if ending.meant_to_deny and not ending.stops]
        if not doubt and not lost_denies:
            return explored
        endings = [*explored.endings, *lost_denies]
        return ToolTrial(payload, explored.replay, endings, doubt=doubt or explored.doubt)

    def _offer_common_rules(self, search: WitnessSearch, share: int) -> None:
        """A large guard gets some of them at once: it most likely denies one, and has too many paths to search."""
        runs = [ending.run for ending in search.endings if _judges_the_call(ending.run)]
        if not runs:  # every call fares alike
            return
        is_large = runs[0].budget.steps > limits.SMALL_GUARD_STEPS
        search.candidates.add_common_rules(first=is_large)
        if is_large:
            search.go_on(limits.WITNESS_FIRST_CALLS, self._follower.steps_left // (2 * share))

    def _share(self, payload: Payload) -> int:
        """Which part of the steps that are left a tool may use. Those with no path or command are many."""
        if not self.distinct or (payload.tool.mutating and payload.tool.call):
            return 2
        return 4 if payload.tool.call else 16

    def _witnessed(self, search: WitnessSearch, denied: TriedCall) -> ToolTrial:
        if denied.candidate not in self._likely:
            self._likely.append(denied.candidate)  # what is denied for one tool often is for the next
        trial = ToolTrial(search.payload, denied.replay, search.endings, denied, search.harmless)
        # Beside a deny that works, the other branches matter only for one that is written with exit code 1.
        scripts = filter(None, map(self._sources.source, denied.ending.run.launches.scripts))
        if not self._has_looked_for_exit_1 and any(_EXIT_1.search(script.text) for script in scripts):
            self._has_looked_for_exit_1 = True
            branches = Search(self._follower.on_any_call(search.payload))
            trial.endings += self._follower.endings(branches, share=20, only_new_branches=True)
        return trial

    def _stopping_every_call(self, search: WitnessSearch, share: int) -> ToolTrial | None:
        """The trial of a hook that stops the tool on every usual path, by design or as a lock-out. Otherwise None."""
        replay = self._follower.on_any_call(search.payload)
        paths = Search(replay)
        endings = []
        for ending in self._follower.endings(paths, share):
            if ending.run.path.doubt:
                continue
            if not ending.stops:
                return None
            endings.append(ending)
        if not paths.is_exhausted or not endings:
            return None
        is_written = all(ending.denies and (ending.site or not ending.verdict.failure) for ending in endings)
        if is_written and not _denies_for_a_lack(search):
            return self._witnessed(search, search.denied) if search.denied else None
        if any(ending.uncertain for ending in endings):
            return None
        return ToolTrial(search.payload, replay, endings, locks_out=True)

    def explore(self, payload: Payload, share: int, *, repaired: bool = False) -> ToolTrial:
        """Follow every path, until one may deny."""
        trial = ToolTrial(payload, self._follower.on_any_call(payload, repaired=repaired))
        search = Search(trial.replay)
        for ending in self._follower.endings(search, share):
            trial.endings.append(ending)
            if ending.denies and not ending.run.path.doubt:
                trial.doubt = _why_unconfirmed(ending)
                break
            trial.doubt = _graver(trial.doubt, _doubt(ending))
            if trial.doubt and not search.has_new_branches:
                break
        if not trial.doubt and not search.is_exhausted:
            trial.doubt = _OUT_OF_STEPS
        if trial.doubt and self._has_no_deny_anywhere(trial, search):
            trial.doubt = None
        if not repaired:
            asked = {path: sent for ending in trial.endings for path, sent in ending.run.inputs.asked.items()}
            self._explored.append((asked, trial))
        return trial

    def _has_no_deny_anywhere(self, trial: ToolTrial, search: Search) -> bool:
        """Where only our limits stopped the search, the text of the code may still settle it."""
        for ending in trial.endings:
            gap = ending.run.result.gap
            if ending.stops or (gap.kind != "unknown" if gap else ending.uncertain):
                return False
        sizes = {name: size for ending in trial.endings for name, size in ending.run.launches.scripts.items()}
        if not trial.endings or not all(sizes.values()):  # one was too large to be read
            return False
        errors_block = self._follower.judge(Answer(1, "", "error")).outcome != "runs"
        is_finished = not search.has_new_branches and all(end.run.result.code is not None for end in trial.endings)
        return self._sources.has_no_deny(sizes, errors_block=errors_block, every_branch_seen=is_finished)

    def as_intended(self, payload: Payload) -> list[Ending]:
        """The endings that the author had in mind: those for a call that holds whatever the code asks for."""
        search = Search(self._follower.on_any_call(payload, as_intended=True))
        return list(self._follower.endings(search, share=4, only_new_branches=True))


def _judges_the_call(run: Run) -> bool:
    """Whether a concrete run looked at its call, and came to an answer."""
    return bool(run.inputs.asked or run.setting.payload_text) and run.result.code is not None


def _denies_for_a_lack(search: WitnessSearch) -> bool:
    """Whether the hook met an error, or missed an input, on its way to deny a tool that it does not name."""
    run = search.endings[0].run
    if any(test.holds and test.subject in search.payload.names for test in run.inputs.comparisons):
        return run.result.error_at is not None  # an error before that test is not what it answers
    if run.result.had_error:
        return True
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
    if doubt and run.path.doubt and run.path.doubt.kind == "unknown":
        return run.path.doubt
    return doubt


def _graver(first: Doubt | None, second: Doubt | None) -> Doubt | None:
    if first and second and second.kind == "unknown" and first.kind != "unknown":
        return second
    return first or second
