"""The controls, then one harmless call for each mutating tool, each beside its prediction."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from auditor.auditing.coverage.model import Table
from auditor.policy.model import POLICY_FILE
from auditor.project.view import Project
from auditor.runtime.verify import controls
from auditor.runtime.verify.controls import Progress, Unmeasured
from auditor.runtime.verify.drivers.base import Script
from auditor.runtime.verify.faults import FAULTS, slots
from auditor.runtime.verify.prediction import predict
from auditor.runtime.verify.results import AgentResult, AgentRun, Prediction
from auditor.runtime.verify.runner import Runner
from auditor.runtime.verify.scratch import Contents
from auditor.runtime.verify.session import Observation


@dataclass(frozen=True)
class MarkerTrial:
    """One real agent on one project."""

    real: Runner
    project: Project
    table: Table
    catalogs: tuple[Path, ...]
    progress: Progress

    def run(self, faults: bool) -> AgentResult:
        driver, catalog = self.real.driver, self.table.provider.catalog
        scripts = [script for script in driver.marker_calls if script.call.tool in catalog.tools]
        result = AgentResult(driver.provider, self.real.version)
        try:
            offered = set(controls.check_agent(self.real, self.progress).tools)
        except Unmeasured as error:
            unmeasured = tuple(self._unmeasured(script, str(error)) for script in scripts)
            return replace(result, runs=unmeasured, problem=str(error))

        contents = Contents(self.project.root, staged=self.project.staged)
        skipped = {name: "no harmless call is known" for name, row in self.table.rows.items() if row.tool.mutating}
        runs = []
        for script in scripts:
            tool = script.call.tool
            if tool not in offered and not script.model:
                skipped[tool] = "not offered to the model here"
                continue
            self.progress(tool)
            seen = self.real.observe(script, contents)
            offered.update(seen.tools)  # the project may switch a tool on
            if seen.reached:
                runs.append(self._checked(script, contents, seen))
                skipped.pop(tool, None)
            else:
                skipped[tool] = seen.problem
        return replace(
            result,
            runs=tuple(runs),
            skipped=skipped,
            uncatalogued=tuple(sorted(name for name in offered if self.table.tool(name).name not in self.table.rows)),
            faults=tuple(self._faults()) if faults else (),
        )

    def _checked(self, script: Script, contents: Contents, seen: Observation) -> AgentRun:
        """A missing marker counts only if the same call writes it without the project."""
        if not seen.tool_ran and not seen.problem:
            try:
                controls.expect_marker(self.real.observe(script, Contents(files=script.switch_on)))
            except Unmeasured as error:
                return self._unmeasured(script, str(error))
        run, driver = self._compared(script, contents, seen), self.real.driver
        if run.tool_ran is not None:
            run = replace(run, hook_fired=driver.fired_or_unknown(seen.hook_fired, self.table.setup.hooks))
        refused = run.tool_ran is False and any(words in seen.result for words in driver.permission_refusal)
        if refused and run.predicted and run.predicted.outcome == "runs":
            reason = "no hook stops it, but a permission rule or prompt did, which probe did not predict"
            run = replace(run, predicted=replace(run.predicted, outcome="unknown", reason=reason))
        return run

    def _faults(self) -> Iterator[AgentRun]:
        shell = self.real.driver.marker_calls[0]
        for slot in slots(self.table, self.project):
            for mode in FAULTS:
                self.progress(f"fault, {mode}")
                contents = slot.with_fault(self.real.driver, mode)
                run = self._compared(shell, contents, self.real.observe(shell, contents))
                yield replace(run, fault=mode, guards=slot.guards, wrapper=slot.wrapper.shown)

    def _compared(self, script: Script, contents: Contents, seen: Observation) -> AgentRun:
        if seen.problem:
            return self._unmeasured(script, seen.problem)
        tool = self.table.tool(script.call.tool)
        prediction = predicted(self.real, script, contents, self.real.version, self.catalogs)
        return AgentRun(tool.name, tool.effect, seen.hook_fired, seen.tool_ran, prediction, seen.result[:300])

    def _unmeasured(self, script: Script, reason: str) -> AgentRun:
        return AgentRun(script.call.tool, self.table.tool(script.call.tool).effect, reason=reason)


def predicted(real: Runner, script: Script, contents: Contents, version: str, catalogs: Sequence[Path]) -> Prediction:
    """For `version`, on a copy of its own, so that neither side sees what the other's hooks left behind."""
    # The policy has no say in what an agent does, and may extend a file that is not in the copy.
    contents = replace(contents, files={**contents.files, POLICY_FILE: "{}"})
    target = f"{real.driver.provider}@{version}"
    with real.scratch(contents.for_script(script), shown=catalogs) as scratch:
        return scratch.call(partial(predict, scratch.site, target, script.call, catalogs), real.seconds)
