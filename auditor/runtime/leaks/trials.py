"""Try calls on one side's hooks, each at most once, and stop waiting for a hook that keeps hanging."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from auditor.auditing.coverage.model import Table
from auditor.project import limits
from auditor.providers.model import Hook
from auditor.runtime.leaks.model import STOPPING
from auditor.runtime.leaks.planning import RouteCall
from auditor.runtime.probe.calls import try_call
from auditor.runtime.probe.model import HookRun, ProbedCall
from auditor.runtime.workspace import Workspace

Progress = Callable[[Sequence[Any]], Iterable[Any]]
Job = tuple[Table, RouteCall]


def identity(hook: Hook | HookRun) -> tuple[str, int, str]:
    """Equal for a hook and its runs."""
    return (hook.at.file, hook.at.line, hook.shown) if isinstance(hook, Hook) else (hook.file, hook.line, hook.command)


class Trials:
    def __init__(self, workspace: Workspace, jobs: int, max_wait: float, progress: Progress) -> None:
        self.workspace = workspace
        self._jobs, self._max_wait, self._progress = jobs, max_wait, progress
        self._results: dict[object, ProbedCall] = {}
        self._hangs: Counter[object] = Counter()

    @property
    def results(self) -> list[ProbedCall]:
        return list(self._results.values())

    def run(self, jobs: Sequence[Job]) -> None:
        """Try the routes, and then the twins of those that are stopped. No other twin could change a verdict."""
        self._run(jobs)
        self._run([(table, call.twin) for table, call in jobs if call.twin and self._stopped(table, call)])

    def result(self, table: Table, call: RouteCall) -> ProbedCall:
        return self._results[table, call.key]

    def twin_result(self, table: Table, call: RouteCall) -> ProbedCall | None:
        return self.result(table, call.twin) if call.twin and self._stopped(table, call) else None

    def singles_out(self, table: Table, call: RouteCall) -> bool:
        """Whether the project's own controls stop the route while its twin runs."""
        result, twin = self.result(table, call), self.twin_result(table, call)
        built_in = result.by == "native" and not result.control
        return twin is not None and twin.outcome == "runs" and not built_in

    def _stopped(self, table: Table, call: RouteCall) -> bool:
        return self.result(table, call).outcome in STOPPING

    def _run(self, jobs: Sequence[Job]) -> None:
        new = {key: (table, call) for table, call in jobs if (key := (table, call.key)) not in self._results}
        if new:
            results = self.workspace.each(self._try, new.values(), self._jobs)
            self._results.update(zip(self._progress(list(new)), results, strict=True))

    def _try(self, job: Job) -> ProbedCall:
        table, call = job
        provider = table.provider
        if hung := self._hung_hook(table, call):
            reason = f"not tried, as {hung.shown} hung on {limits.HANGS} other calls"
            return ProbedCall(provider.name, provider.catalog.version, call.tool.name, call.input, "unknown", reason)
        probed = try_call(
            self.workspace,
            table,
            call.tool,
            call.input,
            max_wait=self._max_wait,
            effect=call.effect,
            platforms=call.platforms,
        )
        self._hangs.update(
            identity(run) for run in probed.hooks if run.failure == "timeout" or run.seconds >= self._max_wait
        )
        # What hooks print can be large, and can quote a protected file.
        return replace(probed, hooks=tuple(replace(run, answer=None, payload=None) for run in probed.hooks))

    def _hung_hook(self, table: Table, call: RouteCall) -> Hook | None:
        hung = [hook for hook in table.setup.hooks if self._hangs and self._hangs[identity(hook)] >= limits.HANGS]
        return next((selection.hook for selection in table.provider.started(hung, call.tool, call.input)), None)
