"""What a hook's author meant it to do, beside what it does: the denies that are written but do not work."""

from functools import cached_property

from auditor.analysis.core.values import SourceLine
from auditor.guards.answers import Ending, Judge, ending_of
from auditor.guards.inputs import role
from auditor.guards.model import IgnoredAnswer, IgnoredKind
from auditor.guards.source_text import Sources
from auditor.guards.trials import Trials
from auditor.providers.model import Outcome


class Intentions:
    def __init__(self, trials: Trials, judge: Judge, sources: Sources) -> None:
        self._trials = trials
        self._judge = judge
        self._sources = sources
        by_run = {ending.run: ending for trial in trials.distinct for ending in trial.endings}
        self.real = list(by_run.values())  # the endings for what the agent really sends
        self.can_block = any(trial.witness for trial in trials.distinct)
        self.is_complete = not any(trial.doubt for trial in trials.distinct)
        self.never_denies = self.is_complete and not self.can_block

    @cached_property
    def imagined(self) -> list[Ending]:
        """The endings that the author had in mind, where the hook asks for something that it may not be given."""
        asked = (path for ending in self.real for path in ending.run.inputs.asked)
        if self.can_block and not any(role(path[-1]) == "tool name" for path in asked):
            return []  # it works, and tells tools apart only by their arguments
        for trial in self._trials.distinct:
            runs = (ending.run for ending in trial.endings)
            if not trial.witness and any(run.inputs.reads or run.launches.looked_for for run in runs):
                return self._trials.as_intended(trial.payload)
        return []

    @cached_property
    def attempts(self) -> list[Ending]:
        """Endings that were written as a deny, whether or not they work."""
        return [ending for ending in self.real if ending.denies or ending.meant_to_deny]

    @cached_property
    def all_attempts(self) -> list[Ending]:
        """With those that no real call reaches."""
        return [*self.attempts, *(ending for ending in self.imagined if ending.meant_to_deny)]

    @property
    def meant_to_deny(self) -> bool:
        return bool(self.attempts or self._discarded_exit or self.all_attempts)

    @property
    def outcome(self) -> Outcome:
        """The fate of every call, where there is only one."""
        outcomes = {ending.verdict.outcome for ending in self.real}
        return outcomes.pop() if len(outcomes) == 1 else "unknown"

    @property
    def ignored(self) -> IgnoredAnswer | None:
        """An answer that the agent does not take as it was meant."""
        if self.can_block:
            return self._as_ignored(self._one_lost_deny(), "one deny")
        if self.is_complete and (ending := self._lost_deny()):
            return self._as_ignored(ending, "deny")
        if ending := self._lost_on_a_call():
            return self._as_ignored(ending, "one deny")
        return self._as_ignored(self._lost_allow(), "allow")

    def _lost_attempts(self) -> list[Ending]:
        return [ending for ending in self.attempts if not (ending.stops or ending.uncertain or ending.run.path.doubt)]

    def _lost_deny(self) -> Ending | None:
        if lost := self._lost_attempts():
            return lost[0]
        if any(ending.stops for ending in self.all_attempts):
            return None
        reached = {ending.site for ending in self.real if ending.site and not ending.is_failure}
        certain = (ending for ending in self.all_attempts if not ending.uncertain)
        return next((ending for ending in certain if ending.says_deny or ending.site in reached), None)

    def _one_lost_deny(self) -> Ending | None:
        """An exit 1 beside denies that work."""
        working = {ending.site for ending in self.real if ending.denies}
        for ending in self._lost_attempts():
            has_json = "{" in ending.answer.stdout + ending.answer.stderr  # which may be meant for another agent
            if ending.answer.code == 1 and ending.says_deny and not has_json and ending.site not in working:
                return ending
        return None

    def _lost_on_a_call(self) -> Ending | None:
        """A deny that a concrete call reached in vain. That holds even where other paths could not be followed."""
        if any(ending.stops for ending in self.attempts):
            return None
        concrete = (ending for ending in self._lost_attempts() if ending.run.setting.concrete)
        return next((ending for ending in concrete if ending.says_deny), None)

    def _lost_allow(self) -> Ending | None:
        """Output that the agent cannot read, where that blocks every call."""
        if not all(ending.stops for ending in self.real):
            return None
        refused = [ending for ending in self.real if not ending.answer.code and ending.verdict.failure]
        return min(refused, key=lambda ending: ending.says_deny, default=None)

    def _as_ignored(self, ending: Ending | None, kind: IgnoredKind) -> IgnoredAnswer | None:
        if ending is None:
            return None
        result = ending.run.result
        site = ending.site or result.stdout.site or result.stderr.site or SourceLine("", 0)
        return IgnoredAnswer(self._sources.locate(site), ending.answer, ending.verdict.reason, kind)

    @cached_property
    def _discarded_exit(self) -> SourceLine | None:
        if not self.never_denies:
            return None
        for ending in self.real:
            for written in ending.run.result.exits:
                alone = ending_of(ending.run, self._judge, written)
                if alone.stops and alone.meant_to_deny:
                    return written.site
        return None

    @property
    def discarded_deny(self) -> SourceLine | None:
        """A child's exit that would have stopped the call, had its parent passed it on."""
        answers_itself = any(ending.site or ending.run.result.stdout.site for ending in self.attempts)
        return None if answers_itself else self._discarded_exit

    @property
    def error_site(self) -> SourceLine | None:
        """Where a hook that never denies meets an error, on any machine."""
        if not self.never_denies:
            return None
        for ending in self.real:
            is_certain = all(decision.kind in ("call", "fault", "unusual") for decision in ending.run.path.decisions)
            if ending.run.result.error_at and is_certain and not ending.run.path.doubt:
                return ending.run.result.error_at
        return None
