"""What all of a hook's endings add up to."""

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property

from auditor.catalog.model import FailureMode, Posture
from auditor.guards.answers import Ending, endings
from auditor.guards.model import IgnoredAnswer, IgnoredKind, Swallowed
from auditor.guards.run import Run
from auditor.guards.states import Site, State, Trouble
from auditor.project.source import Location
from auditor.providers.model import Answer, Outcome, Verdict


class Judgement:
    def __init__(
        self, run: Run, states: list[State], judge: Callable[[Answer], Verdict], locate: Callable[[Site], Location]
    ) -> None:
        self.run, self._judge, self._locate = run, judge, locate
        self.all = list(endings(states, judge))
        self.real = [one for one in self.all if one.calls]
        self.written = [one for one in self.real if not one.accidental]
        self.stopping = [one for one in self.written if one.stops and one.certain]
        self.doubtful = [one for one in self.written if not one.certain]
        # Unknown output cannot be a failure of the hook's own making, but it does not undo a deny either.
        self.stopping += [one for one in self.doubtful if one.stops and one.verdict.failure is None]
        self.complete = not run.gaps and not self.doubtful

    @property
    def can_block(self) -> bool | None:
        return True if self.stopping else False if self.complete else None

    @property
    def unread(self) -> str:
        if self.run.gaps:
            return self.run.gaps[0]
        if self.run.programs:
            return f"it runs {self.run.programs[-1]}"
        return next(
            (one.verdict.reason for one in self.doubtful if one.verdict.outcome == "unknown"),
            "its exit code or output is known only when it runs",
        )

    @cached_property
    def attempts(self) -> list[Ending]:
        """Endings that were written as a deny, whether or not they work or can be reached."""
        return [
            one
            for one in self.all
            if one.meant_to_deny or (one.stops and not one.verdict.failure and not one.accidental)
        ]

    @property
    def meant_to_deny(self) -> bool:
        return bool(self.attempts or self._erased)

    @property
    def outcome(self) -> Outcome:
        """The fate of every call, where there is only one."""
        outcomes = {one.verdict.outcome for one in self.written if not one.state.trouble}
        return outcomes.pop() if len(outcomes) == 1 else "unknown"

    @property
    def denying_calls(self) -> int:
        """The calls that may be denied for what they are, and not for a failure."""
        calls = 0
        for one in self.stopping + self.doubtful:
            calls |= 0 if one.state.trouble else one.calls
        return -1 if self.run.gaps else calls

    @property
    def rests_on_the_call(self) -> bool:
        """Every deny follows a test of the call's content."""
        denies = [one.state for one in self.attempts if not one.state.trouble]
        tested = {(state.site, state.printed) for state in denies if state.matched}
        return self.complete and bool(denies) and all((state.site, state.printed) in tested for state in denies)

    @property
    def ignored(self) -> IgnoredAnswer | None:
        lost = [one for one in self.attempts if one.certain and not one.stops and (one.calls or one.says_deny)]
        working = [one for one in self.all if one.stops and not one.state.trouble]
        if self.complete and lost and not working:
            return self._ignored(max(lost, key=lambda one: bool(one.calls)), "deny")
        sites = {one.state.site for one in working}
        for one in lost:
            plain = "{" not in one.answer.stdout + one.answer.stderr  # JSON may be meant for another agent
            if (
                working
                and one.calls
                and one.answer.code == 1
                and one.says_deny
                and plain
                and one.state.site not in sites
            ):
                return self._ignored(one, "one deny")
        ordinary = [one for one in self.written if not one.state.trouble]
        if self.complete and all(one.stops for one in ordinary):
            allows = (one for one in ordinary if one.verdict.failure and not one.answer.code and not one.says_deny)
            return next((self._ignored(one, "allow") for one in allows), None)
        return None

    def _ignored(self, ending: Ending, kind: IgnoredKind) -> IgnoredAnswer:
        state = ending.state
        site = (state.site if ending.answer.code else state.printed) or state.site or Site("", 0)
        return IgnoredAnswer(self._locate(site), ending.answer.code, ending.verdict.reason, kind)

    @cached_property
    def _erased(self) -> Site | None:
        """A child's exit that would have stopped the call, had its parent passed it on."""
        for one in self.real if self.can_block is False else ():
            if child := one.state.child_exit:
                alone = one.state._replace(value=child.code, out=child.out, err=child.err, site=child.site)
                if any(end.calls and end.stops and end.meant_to_deny for end in endings([alone], self._judge)):
                    return child.site
        return None

    @cached_property
    def _after_trouble(self) -> dict[Trouble, list[Ending]]:
        """The endings after each failure of a step that some deny depends on."""
        relied_on = {step for one in self.stopping + self.doubtful for step in one.state.passed}
        found = defaultdict(list)
        for one in self.real:
            for trouble in {one.state.trouble, *one.state.blurred}:
                if trouble and trouble.step in relied_on:
                    found[trouble].append(one)
        return found

    def _posture(self, trouble: Trouble) -> Posture | None:
        """What comes of a failure. None where that is not known, or the code goes on to decide in another way."""
        after = self._after_trouble[trouble]
        if not all(one.certain for one in after) or len({one.stops for one in after}) > 1:
            return None
        return "closed" if after[0].stops else "open"

    @property
    def swallowed(self) -> Swallowed | None:
        if self._erased and not any(one.calls for one in self.attempts):
            return Swallowed(self._locate(self._erased), "deny")
        troubles = [
            trouble
            for trouble, after in self._after_trouble.items()
            if self._posture(trouble) == "open" and any(not one.answer.code for one in after)
        ]
        if not troubles or not (self.attempts or self.doubtful):
            return None
        # Of several blocks that catch errors, the last is the outermost, which hides the most.
        pick = min if any(trouble.step.name for trouble in troubles) else max
        first = pick(troubles, key=lambda trouble: (trouble.step, trouble.mode))
        return Swallowed(self._locate(first.step.site), first.mode, first.step.name)

    def failure_modes(self, timeout: float) -> dict[FailureMode, Posture]:
        """Only a wrapper in the command closes a mode: a script's own `catch` does not cover its start."""
        modes: dict[FailureMode, Posture] = {}
        for trouble in sorted(self._after_trouble, key=str):
            posture = self._posture(trouble)
            closes = trouble.code is not None and trouble.seconds < timeout
            if posture == "open" or (posture == "closed" and closes and trouble.mode not in modes):
                modes[trouble.mode] = posture
        return modes
