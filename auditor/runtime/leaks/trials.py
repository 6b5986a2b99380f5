"""Try calls on one side's hooks, so that no result rests on luck: on our own load, the branch or a first refusal."""

import json
import re
import statistics
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from auditor.auditing.coverage.model import Table
from auditor.project import limits
from auditor.providers.model import Hook
from auditor.runtime.leaks.calls import PlannedCall, RouteCall
from auditor.runtime.leaks.model import STOPPING
from auditor.runtime.probe.calls import try_call
from auditor.runtime.probe.model import HookRun, ProbedCall
from auditor.runtime.probe.situation import Situation
from auditor.runtime.workspace import Workspace

Progress = Callable[[Sequence[Any]], Iterable[Any]]
HookKey = tuple[str, int, str]
_WORD = re.compile(r"[A-Za-z]{3,}")
_SLOW_SECONDS, _SLOW_FACTOR = 1.0, 5  # a run past both may have met a clock of the guard's own


class Job(NamedTuple):
    table: Table
    call: PlannedCall

    @property
    def key(self) -> object:
        return self.table, self.call.key


class Pace(NamedTuple):
    jobs: int
    max_wait: float
    progress: Progress


@dataclass(frozen=True)
class Trial:
    """What came of one call. It holds nothing that a hook printed, which can be large and can quote a secret."""

    result: ProbedCall
    tried: bool = True
    wording: frozenset[str] = frozenset()  # of the refusal; it tells one of a guard's checks from another
    garbled: bool = False  # a hook printed broken JSON
    only_when: Situation | None = None  # the call gets this far only there, and is stopped as the project stands

    @property
    def stopped(self) -> bool:
        return self.result.outcome in STOPPING


def identity(hook: Hook | HookRun) -> HookKey:
    """Equal for a hook and its runs."""
    if isinstance(hook, Hook):
        return hook.at.file, hook.at.line, hook.shown
    return hook.file, hook.line, hook.command


class RouteTrials:
    """`branches` are those to try besides the one that is checked out."""

    def __init__(self, workspace: Workspace, pace: Pace, branches: Sequence[str]) -> None:
        self._workspace, self._pace = workspace, pace
        self._variations = [Situation(retry=True)]
        if workspace.sandboxed:
            self._variations += [Situation(branch=branch) for branch in branches]
        self._trials: dict[object, Trial] = {}
        self._weakest: dict[object, Trial] = {}
        self._hangs: Counter[HookKey] = Counter()

    @property
    def results(self) -> list[ProbedCall]:
        """Of every call that was tried."""
        return [trial.result for trial in self._trials.values() if trial.tried]

    def run(self, jobs: Sequence[Job], *, varied: bool = True) -> None:
        """Try the calls, and then the twins of those that are stopped. No other twin could change a verdict."""
        self._run(jobs)
        twins = [Job(job.table, twin) for job in jobs if (twin := self._twin_of(job))]
        self._run(twins)
        if varied:
            for variation in self._variations:
                self._vary([*jobs, *twins], variation)

    def of(self, table: Table, call: PlannedCall) -> Trial:
        """The call where it gets furthest."""
        key = Job(table, call).key
        return self._weakest.get(key) or self._trials[key]

    def of_twin(self, table: Table, call: RouteCall) -> Trial | None:
        twin = self._twin_of(Job(table, call))
        return self.of(table, twin) if twin else None

    def _twin_of(self, job: Job) -> PlannedCall | None:
        return job.call.twin if isinstance(job.call, RouteCall) and self._trials[job.key].stopped else None

    def _vary(self, jobs: Sequence[Job], variation: Situation) -> None:
        """Try a sample of the refused calls in another situation. Where one then gets through, try them all."""
        results = {job: self.of(*job).result for job in jobs}
        refused = [job for job in jobs if results[job].by == "hook" and not any(map(self._hung, results[job].hooks))]
        if variation.branch:
            refused = [job for job in refused if not job.call.situation.branch]
        sample: dict[object, Job] = {}
        for job in refused:
            sample.setdefault(self._kind_of_refusal(job), job)
        sensitive = {job.table for job in self._run_in(list(sample.values()), variation)}
        self._run_in([job for job in refused if job.table in sensitive], variation)

    def _kind_of_refusal(self, job: Job) -> object:
        """Equal for calls that are probably refused by the same check, for the same action."""
        call = job.call
        basic = isinstance(call, RouteCall) and call.route.basic
        return job.table, call.tool.name, self._trials[job.key].wording, call.effect if basic else None

    def _run_in(self, jobs: Sequence[Job], variation: Situation) -> list[Job]:
        """Returns the jobs whose call is no longer stopped there."""
        moved = []
        for table, call in jobs:
            situation = call.situation._replace(branch=variation.branch or call.situation.branch, retry=variation.retry)
            moved.append(Job(table, replace(call, situation=situation)))
        self._run(moved)
        weaker = []
        for job, there in zip(jobs, moved, strict=True):
            trial = self._trials[there.key]
            if trial.tried and not trial.stopped:
                self._weakest[job.key] = replace(trial, only_when=variation)
                weaker.append(job)
        return weaker

    def _run(self, jobs: Sequence[Job]) -> None:
        new = {job.key: job for job in jobs if job.key not in self._trials}
        hangs_before = self._hangs.copy()
        self._run_together(new, self._pace.jobs)
        if self._pace.jobs > 1 and (suspects := self._perhaps_slowed(new)):
            self._hangs = hangs_before
            self._run_together(suspects, 1)

    def _run_together(self, jobs: dict[object, Job], at_once: int) -> None:
        if jobs:
            trials = self._workspace.each(self._try, jobs.values(), at_once)
            self._trials.update(zip(self._pace.progress(list(jobs)), trials, strict=True))

    def _perhaps_slowed(self, jobs: dict[object, Job]) -> dict[object, Job]:
        """Those whose result our other calls may have turned, by taking the processors."""
        runs = {key: [run for run in self._trials[key].result.hooks if run.seconds] for key in jobs}
        seconds = [run.seconds for own in runs.values() for run in own]
        slow = max(_SLOW_SECONDS, _SLOW_FACTOR * statistics.median(seconds or [0]))
        return {
            key: job
            for key, job in jobs.items()
            if self._skipped(key) or any(self._hung(run) or run.seconds > slow for run in runs[key])
        }

    def _skipped(self, key: object) -> bool:
        return not self._trials[key].tried and self._trials[key].result.input is not None

    def _hung(self, run: HookRun) -> bool:
        return run.failure == "timeout" or run.seconds >= self._pace.max_wait

    def _try(self, job: Job) -> Trial:
        table, call = job
        if hung := self._hung_hook(job):
            catalog = table.provider.catalog
            reason = f"not tried, as {hung.shown} hung on {limits.HANGS} other calls"
            return Trial(
                ProbedCall(catalog.provider, catalog.version, call.tool.name, call.input, "unknown", reason), False
            )
        probed = try_call(
            self._workspace,
            table,
            call.tool,
            call.input,
            max_wait=self._pace.max_wait,
            effect=call.effect,
            platforms=call.platforms,
            situation=call.situation,
        )
        self._hangs.update(identity(run) for run in probed.hooks if self._hung(run))
        return Trial(
            replace(probed, hooks=tuple(replace(run, answer=None, payload=None) for run in probed.hooks)),
            tried=call.input is not None or probed.outcome != "unknown",
            wording=_wording(probed),
            garbled=any(map(_is_garbled, probed.hooks)),
        )

    def _hung_hook(self, job: Job) -> Hook | None:
        if not self._hangs:
            return None
        table, call = job
        hung = [hook for hook in table.setup.hooks if self._hangs[identity(hook)] >= limits.HANGS]
        return next((selection.hook for selection in table.provider.started(hung, call.tool, call.input)), None)


def _wording(probed: ProbedCall) -> frozenset[str]:
    """The words of the refusals, without those that they quote from the call."""
    refusals = [run for run in probed.hooks if run.outcome in STOPPING and run.answer]
    said = " ".join(
        f"{run.command} {run.answer.stdout[:500]} {run.answer.stderr[:500]}" for run in refusals if run.answer
    )
    quoted = repr(probed.input)[:2_000] if refusals else ""
    return frozenset(_WORD.findall(said)) - frozenset(_WORD.findall(quoted))


def _is_garbled(run: HookRun) -> bool:
    if run.outcome != "runs" or not run.answer or not run.answer.stdout.lstrip().startswith("{"):
        return False
    try:
        json.loads(run.answer.stdout)
    except (ValueError, RecursionError):
        return True
    return False
