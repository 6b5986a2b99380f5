"""Have a release call its tools on a project's hooks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from auditor.auditing.coverage.model import Table
from auditor.auditing.engine import preview
from auditor.auditing.results import ReleaseCall, ReleaseTrial
from auditor.auditing.scope import Scope
from auditor.catalog.calls import current_name
from auditor.catalog.model import Tool
from auditor.runtime.releases.new_tools import trial_call
from auditor.runtime.releases.overlay import Overlay
from auditor.runtime.verify.controls import Progress
from auditor.runtime.verify.drivers.base import Script, ScriptedCall
from auditor.runtime.verify.marker_trial import predicted
from auditor.runtime.verify.playing import Player, quoted
from auditor.runtime.verify.runner import Runner
from auditor.runtime.verify.scratch import Contents
from auditor.runtime.verify.session import Observation


@dataclass(frozen=True)
class Caller:
    """`scope` is the project, with the overlay in its catalogs."""

    real: Runner
    scope: Scope
    overlay: Overlay
    progress: Progress

    def trial(self) -> ReleaseTrial:
        provider = self.real.driver.provider
        agent = next(agent for agent in self.scope.agents if agent.provider.name == provider)
        sides = preview(self.scope, agent, self.scope.options.library.catalog(provider, self.real.version))
        trial = ReleaseTrial(provider, self.overlay.payload_change)
        side = next((side for side in sides if not side.table.setup.label), None)
        if side is None:  # the hooks are in a plugin, and none is installed
            return trial
        calls = tuple(self._calls(side.table, side.compared_with))
        return replace(trial, calls=calls, ignored_denies=tuple(self._ignored_denies(side.table)))

    def _calls(self, table: Table, old_version: str) -> Iterator[ReleaseCall]:
        for usual in self._scripts():
            tool = usual.call.tool
            script = _with_new_names(usual, table.tool(tool))
            self.progress(f"{tool} on the project's hooks")
            seen = self.real.observe(script, Contents(self.scope.project.root))
            if seen.reached and (seen.problem or tool in seen.tools):
                yield self._call(script, seen, table, old_version)

    def _ignored_denies(self, table: Table) -> list[str]:
        """A call that no guard stops is carried out, so these are played in the sandbox alone."""
        if not self.real.isolated:
            return []
        offered = self.overlay.captured.survey.tools
        player = Player(self.real, self.scope, table, self._catalogs(), offered, self.progress)
        return [call.tool for call in player.witnesses() if call.happened]

    def _catalogs(self) -> list[Path]:
        return [Path(folder).resolve() for folder in self.scope.options.library.folders]

    def _scripts(self) -> Sequence[Script]:
        """The driver's harmless calls, and one for each new tool that took a made-up call."""
        captured, driver = self.overlay.captured, self.real.driver
        names = [script.call.tool for script in driver.marker_calls if script.call.tool in captured.survey.tools]
        names += [name for name, arrival in captured.arrivals.items() if arrival.hook_name]
        return [trial_call(driver, captured.survey, name) for name in dict.fromkeys(names)]

    def _call(self, script: Script, seen: Observation, table: Table, old_version: str) -> ReleaseCall:
        tool = script.call.tool
        if seen.problem:
            return ReleaseCall(tool, problem=seen.problem)
        fired = self.real.driver.fired_or_unknown(seen.hook_fired, table.setup.hooks)
        if not script.harmless:  # nothing shows whether a made-up call was carried out
            return ReleaseCall(tool, fired)
        if not seen.tool_ran and not seen.hook_fired:  # the agent refused it before any hook was due
            return ReleaseCall(tool, tool_ran=False)
        if seen.tool_ran or not self._ran_before(script, old_version):
            return ReleaseCall(tool, fired, seen.tool_ran)
        return ReleaseCall(tool, fired, seen.tool_ran, new_refusal=quoted(seen.result, self.scope, table) or "nothing")

    def _ran_before(self, script: Script, version: str) -> bool:
        library, provider = self.scope.options.library, self.real.driver.provider
        if script.call.tool not in library.catalog(provider, version).tools:
            return False
        contents = Contents(self.scope.project.root)
        return predicted(self.real, script, contents, version, self._catalogs()).outcome == "runs"


def _with_new_names(script: Script, tool: Tool) -> Script:
    """The driver's call is that of the releases that it knows."""
    if isinstance(script.call.args, str):
        return script
    arguments = {current_name(tool, name): value for name, value in script.call.args.items()}
    return replace(script, call=ScriptedCall(tool.name, arguments))
