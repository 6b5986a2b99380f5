"""What a hook's endings say besides its verdicts: denies that do not work, and what becomes of its failures."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from itertools import islice, takewhile

from auditor.analysis.core.run import Key, Plan, Run, Trouble
from auditor.analysis.core.search import Search
from auditor.analysis.core.values import Site
from auditor.catalog.model import FailureMode, Posture
from auditor.guards.answers import Ending, ending_of
from auditor.guards.following import Follower, Trial
from auditor.guards.inputs import role
from auditor.guards.model import IgnoredAnswer, IgnoredKind, Swallowed
from auditor.project import limits
from auditor.project.source import Location
from auditor.providers.model import Outcome

_RUNS_AFTER_A_FAILURE = 4


class Judgement:
    def __init__(self, follower: Follower, trials: Sequence[Trial], locate: Callable[[Site], Location]) -> None:
        self._follower, self._trials, self._locate = follower, trials, locate
        self.real = [ending for trial in trials for ending in trial.endings]
        self.can_block = any(trial.proof for trial in trials)
        self.is_complete = not any(trial.doubt for trial in trials if not trial.proof)

    @cached_property
    def imagined(self) -> list[Ending]:
        """The endings that the author had in mind, where the hook asks for something that it may not be given."""
        if self.can_block and not any(role(path[-1]) == "tool name" for end in self.real for path in end.run.asked):
            return []  # it works, and tells tools apart only by their arguments
        unproven = (trial for trial in self._trials if not trial.proof)
        asking = (
            trial for trial in unproven if any(ending.run.reads or ending.run.looked_for for ending in trial.endings)
        )
        return self._follower.as_meant(trial.payload) if (trial := next(asking, None)) else []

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
            and any(ending.run.matched for ending in self.all_attempts)
            and not self.can_block
        )

    @property
    def ignored(self) -> IgnoredAnswer | None:
        lost = [
            ending for ending in self.attempts if not ending.uncertain and not ending.stops and not ending.run.doubt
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
        if self.is_complete and all(ending.stops for ending in self.real):
            allows = (
                ending
                for ending in self.real
                if ending.verdict.failure and not ending.answer.code and not ending.says_deny
            )
            return next((self._ignored(ending, "allow") for ending in allows), None)
        return None

    def _ignored(self, ending: Ending, kind: IgnoredKind) -> IgnoredAnswer:
        site = ending.site or ending.run.stdout.site or ending.run.stderr.site or Site("", 0)
        return IgnoredAnswer(self._locate(site), ending.answer.code, ending.verdict.reason, kind)

    @cached_property
    def _erased(self) -> Site | None:
        """A child's exit that would have stopped the call, had its parent passed it on."""
        for ending in self.real if self.is_complete and not self.can_block else ():
            for written in ending.run.exits:
                alone = ending_of(ending.run, self._follower.judge, written)
                if alone.stops and alone.meant_to_deny:
                    return written.site
        return None

    @cached_property
    def _after_failure(self) -> dict[Trouble, list[Ending]]:
        """The endings after each failure of a step that a deny depends on, where the failure alone settles the call."""
        follower, found = self._follower, dict[Trouble, list[Ending]]()
        floor = follower.steps_left - limits.FAILURE_STEPS
        for trial in (trial for trial in self._trials if trial.endings and (trial.proof or trial.doubt)):
            deciding = (
                ending for ending in trial.endings if ending.denies or (ending.uncertain and not ending.run.gap)
            )
            relied_on = trial.proof or next(deciding, None)
            for trouble, plan, key in _failures_before((relied_on or trial.endings[0]).run):
                if trouble.code is None:  # an error that the script catches matters only on the way to a deny
                    matters = relied_on is not None
                else:
                    matters = bool(trouble.seconds) or not follower.is_bare
                if matters and trouble not in found and follower.steps_left > floor:
                    search = Search(partial(follower.replay, follower.setting(trial.payload)), plan)
                    if trial.proof:  # the deny may not depend on the step that failed
                        search.try_next(plan | trial.proof.run.plan)
                    found[trouble] = _unless_it_decides(islice(follower.endings(search, 1), _RUNS_AFTER_A_FAILURE), key)
        return found

    def _posture(self, trouble: Trouble) -> Posture | None:
        after = self._after_failure[trouble]
        if any(ending.uncertain for ending in after) or len({ending.stops for ending in after}) != 1:
            return None
        return "closed" if after[0].stops else "open"

    @property
    def swallowed(self) -> Swallowed | None:
        if self._erased and not any(ending.site or ending.run.stdout.site for ending in self.attempts):
            return Swallowed(self._locate(self._erased), "deny")
        troubles = [
            trouble
            for trouble, after in self._after_failure.items()
            if self._posture(trouble) == "open" and any(not ending.answer.code for ending in after)
        ]
        if not troubles:
            return None
        # Of several blocks that catch errors, the last is the outermost, which hides the most.
        first = (min if any(trouble.program for trouble in troubles) else max)(
            troubles, key=lambda trouble: trouble[:3]
        )
        return Swallowed(self._locate(first.site), first.mode, first.program)

    def failure_modes(self, timeout: float) -> dict[FailureMode, Posture]:
        """Only a wrapper in the command closes a mode: a script's own `catch` does not cover its start."""
        modes: dict[FailureMode, Posture] = {}
        for trouble in self._after_failure:
            posture = self._posture(trouble)
            closes = trouble.code is not None and trouble.seconds < timeout
            if posture == "open" or (posture == "closed" and closes and trouble.mode not in modes):
                modes[trouble.mode] = posture
        return modes


def _failures_before(run: Run) -> list[tuple[Trouble, Plan, Key]]:
    """Each failure that can happen on the way, with the plan that leads to it. Those in libraries come last."""
    found, taken, own = [], set[Key](), ("", *list(run.scripts)[:1])
    for decision in run.decisions:
        if decision.trouble:
            found.append((decision.trouble, frozenset({*taken, decision.key}), decision.key))
        taken |= run.plan & {decision.key}
    return sorted(found, key=lambda failure: failure[0].site.file not in own)


def _unless_it_decides(endings: Iterable[Ending], failure: Key) -> list[Ending]:
    """Empty where the code goes on to judge the call in another way."""
    found = []
    for ending in endings:
        later = takewhile(lambda decision: decision.key != failure, reversed(ending.run.decisions))
        if any(decision.kind == "call" for decision in later):
            return []
        found.append(ending)
    return found
