"""What a hook's endings say besides its verdicts: denies that do not work, and what becomes of its failures."""

from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import islice, takewhile

from auditor.analysis.core.path_condition import Choices, InjectedFault, Key
from auditor.analysis.core.run import Run
from auditor.analysis.core.search import Search
from auditor.analysis.core.values import SourceLine
from auditor.catalog.model import FailureMode, Posture
from auditor.guards.answers import Ending, ending_of
from auditor.guards.following import Follower
from auditor.guards.inputs import role
from auditor.guards.model import IgnoredAnswer, IgnoredKind, Swallowed
from auditor.guards.trials import ToolTrial, Trials
from auditor.project import limits
from auditor.project.source import Location
from auditor.providers.model import Outcome

_RUNS_AFTER_A_FAILURE = 4


class Judgement:
    def __init__(self, follower: Follower, trials: Trials, locate: Callable[[SourceLine], Location]) -> None:
        self._follower = follower
        self._as_intended = trials.as_intended
        self._trials = trials.distinct
        self._locate = locate
        self.real = list({ending.run: ending for trial in self._trials for ending in trial.endings}.values())
        self.can_block = any(trial.witness for trial in self._trials)
        self.is_complete = not any(trial.doubt for trial in self._trials)

    @cached_property
    def imagined(self) -> list[Ending]:
        """The endings that the author had in mind, where the hook asks for something that it may not be given."""
        if self.can_block and not any(
            role(path[-1]) == "tool name" for end in self.real for path in end.run.inputs.asked
        ):
            return []  # it works, and tells tools apart only by their arguments
        unproven = (trial for trial in self._trials if not trial.witness)
        asking = (
            trial
            for trial in unproven
            if any(ending.run.inputs.reads or ending.run.launches.looked_for for ending in trial.endings)
        )
        return self._as_intended(trial.payload) if (trial := next(asking, None)) else []

    @cached_property
    def attempts(self) -> list[Ending]:
        """Endings that were written as a deny, whether or not they work."""
        return [ending for ending in self.real if ending.meant_to_deny or ending.denies]

    @cached_property
    def all_attempts(self) -> list[Ending]:
        """With those that no real call reaches."""
        return [*self.attempts, *(ending for ending in self.imagined if ending.meant_to_deny)]

    @property
    def meant_to_deny(self) -> bool:
        return bool(self.attempts or self._erased or self.all_attempts)

    @property
    def outcome(self) -> Outcome:
        """The fate of every call, where there is only one."""
        outcomes = {ending.verdict.outcome for ending in self.real}
        return outcomes.pop() if len(outcomes) == 1 else "unknown"

    @property
    def rests_on_the_call(self) -> bool:
        """Every deny follows a test of the call's content."""
        return (
            self.is_complete
            and bool(self.all_attempts)
            and any(ending.run.path.matched for ending in self.all_attempts)
            and not self.can_block
        )

    @property
    def ignored(self) -> IgnoredAnswer | None:
        lost = [
            ending
            for ending in self.attempts
            if not ending.uncertain and not ending.stops and not ending.run.path.doubt
        ]
        if self.is_complete and not self.can_block:
            reached = {ending.site for ending in self.real if ending.site and not ending.is_failure}
            imagined = [
                ending
                for ending in self.all_attempts
                if (ending.says_deny or ending.site in reached) and not ending.uncertain
            ]
            lost += imagined if not any(ending.stops for ending in self.all_attempts) else []
            if lost:
                return self._ignored(lost[0], "deny")
        working = {ending.site for ending in self.real if ending.denies}
        for ending in lost if self.can_block else ():
            plain = "{" not in ending.answer.stdout + ending.answer.stderr  # JSON may be meant for another agent
            if ending.answer.code == 1 and ending.says_deny and plain and ending.site not in working:
                return self._ignored(ending, "one deny")
        if not self.can_block and all(ending.stops for ending in self.real):
            allows = (
                ending
                for ending in self.real
                if ending.verdict.failure and not ending.answer.code and not ending.says_deny
            )
            return next((self._ignored(ending, "allow") for ending in allows), None)
        return None

    def _ignored(self, ending: Ending, kind: IgnoredKind) -> IgnoredAnswer:
        site = ending.site or ending.run.result.stdout.site or ending.run.result.stderr.site or SourceLine("", 0)
        return IgnoredAnswer(self._locate(site), ending.answer.code, ending.verdict.reason, kind)

    @cached_property
    def _erased(self) -> SourceLine | None:
        """A child's exit that would have stopped the call, had its parent passed it on."""
        for ending in self.real if self.is_complete and not self.can_block else ():
            for written in ending.run.result.exits:
                alone = ending_of(ending.run, self._follower.judge, written)
                if alone.stops and alone.meant_to_deny:
                    return written.site
        return None

    @cached_property
    def _after_failure(self) -> dict[InjectedFault, list[Ending]]:
        """The endings after each fault in a step that a deny depends on, where the fault alone settles the call."""
        found: dict[InjectedFault, list[Ending]] = {}
        floor = self._follower.steps_left - limits.FAILURE_STEPS
        for trial in self._trials:
            if not trial.endings or not (trial.witness or trial.doubt):
                continue
            relied_on = _relied_on(trial)
            for fault, choices, key in _failures_before((relied_on or trial.endings[0]).run):
                if fault.code is None:  # an error that the script catches matters only on the way to a deny
                    matters = relied_on is not None
                else:
                    matters = bool(fault.seconds) or not self._follower.is_bare
                if matters and fault not in found and self._follower.steps_left > floor:
                    found[fault] = self._with_fault(trial, fault, choices, key)
        return found

    def _with_fault(self, trial: ToolTrial, fault: InjectedFault, choices: Choices, key: Key) -> list[Ending]:
        """Empty where the code goes on to judge the call in another way."""
        judge = self._follower.judge
        if not trial.denied:
            endings = self._follower.endings(Search(trial.replay, choices), 1)
            return _unless_it_decides(islice(endings, _RUNS_AFTER_A_FAILURE), key)
        ending = ending_of(trial.replay(choices | trial.denied.candidate.state), judge)
        may_close = ending.stops and fault.code is not None
        if may_close and trial.harmless and not ending_of(trial.harmless.replay(choices), judge).stops:
            return []
        return [ending]

    def _posture(self, fault: InjectedFault) -> Posture | None:
        after = self._after_failure[fault]
        if any(ending.uncertain for ending in after) or len({ending.stops for ending in after}) != 1:
            return None
        return "closed" if after[0].stops else "open"

    @property
    def swallowed(self) -> Swallowed | None:
        if self._erased and not any(ending.site or ending.run.result.stdout.site for ending in self.attempts):
            return Swallowed(self._locate(self._erased), "deny")
        faults = [
            fault
            for fault, after in self._after_failure.items()
            if self._posture(fault) == "open" and any(not ending.answer.code for ending in after)
        ]
        if not faults:
            return None
        # Of several blocks that catch errors, the last is the outermost, which hides the most.
        first = (min if any(fault.program for fault in faults) else max)(faults, key=lambda fault: fault[:3])
        return Swallowed(self._locate(first.site), first.mode, first.program)

    def failure_modes(self, timeout: float) -> dict[FailureMode, Posture]:
        """Only a wrapper in the command closes a mode: a script's own `catch` does not cover its start."""
        modes: dict[FailureMode, Posture] = {}
        for fault in self._after_failure:
            posture = self._posture(fault)
            closes = fault.code is not None and fault.seconds < timeout
            if posture == "open" or (posture == "closed" and closes and fault.mode not in modes):
                modes[fault.mode] = posture
        return modes


def _relied_on(trial: ToolTrial) -> Ending | None:
    """The ending by which the hook denies, or may."""
    if trial.denied:
        return trial.denied.ending
    deciding = (ending for ending in trial.endings if ending.denies or (ending.uncertain and not ending.run.result.gap))
    return next(deciding, None)


def _failures_before(run: Run) -> list[tuple[InjectedFault, Choices, Key]]:
    """Each failure that can happen on the way, with the choices that lead to it. Those in libraries come last."""
    found, taken, own = [], set[Key](), ("", *list(run.launches.scripts)[:1])
    for decision in run.path.decisions:
        if decision.fault:
            found.append((decision.fault, frozenset({*taken, decision.key}), decision.key))
        taken |= run.path.choices & {decision.key}
    return sorted(found, key=lambda failure: failure[0].site.file not in own)


def _unless_it_decides(endings: Iterable[Ending], failure: Key) -> list[Ending]:
    """Empty where the code goes on to judge the call in another way."""
    found = []
    for ending in endings:
        later = takewhile(lambda decision: decision.key != failure, reversed(ending.run.path.decisions))
        if any(decision.kind == "call" for decision in later):
            return []
        found.append(ending)
    return found
