"""Read a hook that is a command: put together what its runs show."""

import re
from collections.abc import Mapping, Sequence

from auditor.analysis.core.run import Run
from auditor.analysis.core.search import Search
from auditor.analysis.core.values import SourceLine
from auditor.catalog.model import Tool
from auditor.guards.calls import TrialCall
from auditor.guards.demands import demands
from auditor.guards.faults import FaultOutcomes
from auditor.guards.following import ROOT, Follower
from auditor.guards.inputs import payload_of
from auditor.guards.intentions import Intentions
from auditor.guards.model import FRAGILE, LaunchFault, Reading, Swallowed, ToolVerdict
from auditor.guards.source_text import Sources
from auditor.guards.starting import label_from_text, unquoted_path, what_is_started
from auditor.guards.trials import ToolTrial, Trials
from auditor.project.source import Location
from auditor.project.view import Project
from auditor.providers.base import Provider
from auditor.providers.model import Answer, Hook, Setup

_PLAINLY_NO_GUARD = r"(?i)(?<![a-z])(log(ger|ging)?|notify|telemetry|track(er)?|metrics)(?![a-z])"


class CommandReader:
    def __init__(
        self,
        hook: Hook,
        tools: Sequence[Tool],
        provider: Provider,
        setup: Setup,
        project: Project,
        likely: Sequence[TrialCall],
    ) -> None:
        self.sources = Sources(hook, project)
        self._hook = hook
        self._provider = provider
        self._setup = setup
        self._project = project
        self._follower = Follower(hook, provider, setup, project)
        self._trials = Trials(self._follower, self.sources, likely)
        # Mutating tools come first, and so get most of the hook's steps.
        ordered = sorted(tools, key=lambda tool: not tool.mutating) or [Tool("", "unknown")]
        self._payloads = [payload_of(provider, hook, tool, ROOT) for tool in ordered]

    def read(self) -> Reading:
        if not self._hook.event.vetoes:  # then it matters only whether it starts
            search = Search(self._follower.on_any_call(self._payloads[0], opens_scripts=False))
            endings = self._follower.endings(search, share=20, only_new_branches=True)
            return self._started([ending.run for ending in endings])
        trials = {payload.tool.name: self._trials.settle(payload) for payload in self._payloads}
        intentions = Intentions(self._trials, self._follower.judge, self.sources)
        runs = [ending.run for ending in intentions.real]
        if not intentions.can_block and any(run.launches.looked_for for run in runs):
            runs += [ending.run for ending in intentions.imagined]  # which start the missing script that it tests for
        reading = self._started(runs)
        if fault := _fatal_fault(intentions, reading.faults):
            return self._cannot_start(reading, fault._replace(outcome=intentions.outcome))
        reading = self._with_verdicts(reading, trials, intentions)
        return self._with_failures(reading, intentions)

    def never_started(self, why: str, fix: str) -> Reading:
        """The reading where the shell does not get as far as the guard."""
        self._trials.settle(self._payloads[0])
        outcome = Intentions(self._trials, self._follower.judge, self.sources).outcome
        reading = Reading(label_from_text(self._hook), " ".join(self._hook.shown.split()))
        fault = LaunchFault("windows-shell", reading.label, self._hook.at, why, outcome=outcome, fix=fix)
        return self._cannot_start(reading, fault)

    def _started(self, runs: Sequence[Run]) -> Reading:
        hook = self._hook
        reading = what_is_started(hook, runs, self.sources, folder_is_fixed=self._follower.launch.cwd_is_fixed)
        script = next((path for run in runs for path, *_ in run.launches.started), None)
        if script is None or not hook.event.vetoes:
            return reading
        fault = unquoted_path(hook, script, self._payloads[0], self._provider, self._setup, self._project)
        return reading._replace(faults=(*reading.faults, fault)) if fault else reading

    def _cannot_start(self, reading: Reading, fault: LaunchFault) -> Reading:
        if fault.optional and fault.at.file in reading.scripts and self.sources.has_plain_deny(reading.scripts):
            fault = fault._replace(optional=False)  # the script does without its helper, but then it never denies
        verdicts = {payload.tool.name: ToolVerdict("cannot", at=fault.at) for payload in self._payloads}
        would_deny = self._would_deny(fault, reading.label)
        return reading._replace(verdicts=verdicts, meant_to_deny=would_deny, faults=(fault,))

    def _would_deny(self, fault: LaunchFault, label: str) -> bool:
        """Whether a hook that cannot start would deny if it could."""
        if fault.kind != "not-executable":
            return not fault.optional and not re.search(_PLAINLY_NO_GUARD, label)
        trial = self._trials.explore(self._payloads[0], share=2, repaired=True)
        if trial.doubt:
            return True
        endings = [*trial.endings, *self._trials.as_intended(self._payloads[0])]
        return any(ending.meant_to_deny for ending in endings)

    def _with_verdicts(self, reading: Reading, trials: Mapping[str, ToolTrial], intentions: Intentions) -> Reading:
        """Adds the verdict on each tool, and what the hook asks for on the way to it."""
        imagined = [ending.run for ending in intentions.imagined]
        real = [ending.run for ending in intentions.real]
        locked_out = tuple(name for name, trial in trials.items() if trial.locks_out)
        inputs = demands(real, imagined, self._payloads, self.sources) if intentions.meant_to_deny or locked_out else []
        name_test = _first_name_test(imagined, reading.scripts)
        verdicts = {trial: self._verdict(trial, name_test) for trial in self._trials.distinct}
        return reading._replace(
            verdicts={name: verdicts[trial] for name, trial in trials.items()},
            locked_out=locked_out,
            inputs=tuple(inputs),
            name_test=self.sources.locate(name_test) if name_test else None,
            sent_fields=self._sent_fields() if any(not wanted.sent for wanted in inputs) else {},
            default_answers=_default_answers(trials),
        )

    def _sent_fields(self) -> dict[str, str]:
        """Where tools differ, the first says where a part of the call is."""
        return {part: place for payload in reversed(self._payloads) for part, place in payload.places.items()}

    def _verdict(self, trial: ToolTrial, name_test: SourceLine | None) -> ToolVerdict:
        if trial.witness:
            return ToolVerdict("can", witness=trial.witness.as_witness())
        if trial.doubt:
            doubt = trial.doubt
            return ToolVerdict(doubt.kind, doubt.reason, is_limit=trial.reached_a_limit, is_idle=doubt.is_idle)
        if not trial.endings:
            return ToolVerdict("cannot")
        run = trial.endings[0].run
        never_sent = {path for path, field in run.inputs.asked.items() if field.presence == "never"}
        vain_read = next((site for (_, path), site in run.inputs.reads.items() if path in never_sent), None)
        at = self.sources.locate(run.result.error_at or vain_read or name_test or run.site)
        return ToolVerdict("cannot", at=at, denies_all=trial.locks_out and not trial.endings[0].is_failure)

    def _with_failures(self, reading: Reading, intentions: Intentions) -> Reading:
        """Adds the answers that go wrong, and what becomes of the hook's own failures."""
        faults = FaultOutcomes(self._follower, self._trials.distinct)
        if discarded := intentions.discarded_deny:
            swallowed: Swallowed | None = Swallowed(self.sources.locate(discarded), "deny")
        else:
            swallowed = faults.swallowed(self.sources)
        forgiving_script = swallowed.at.file if swallowed else next(iter(reading.scripts), "")
        reading = reading._replace(
            failure_modes=faults.failure_modes(self._provider.timeout(self._hook)),
            ignored=intentions.ignored,
            swallowed=swallowed,
            open_on_purpose=forgiving_script in reading.scripts and self.sources.says_it_fails_open(forgiving_script),
            fails_at=self._fails_at(reading, intentions),
        )
        # A deny that is merely never reached has no finding, so it must not explain a gap in coverage away.
        has_a_cause = reading.ignored or swallowed or any(not wanted.sent for wanted in reading.inputs)
        is_accounted_for = bool(has_a_cause) or not intentions.never_denies
        return reading._replace(meant_to_deny=bool(reading.fails_at) or (intentions.meant_to_deny and is_accounted_for))

    def _fails_at(self, reading: Reading, intentions: Intentions) -> Location | None:
        site = intentions.error_site
        if site and (reading.locked_out or self.sources.has_plain_deny(reading.scripts)):
            return self.sources.locate(site)
        return None


def _fatal_fault(intentions: Intentions, faults: Sequence[LaunchFault]) -> LaunchFault | None:
    """The fault that leaves the hook nothing to decide with."""
    broken = [fault for fault in faults if fault.kind not in FRAGILE]
    if not broken or not intentions.is_complete:
        return None
    certain = [fault for fault in broken if not fault.optional]
    # A script that only some calls lead to leaves the hook its say on the others.
    if certain and not all(ending.run.launches.problems for ending in intentions.real):
        return None
    if intentions.can_block and intentions.outcome == "unknown":
        return None
    return (certain or broken)[0]


def _first_name_test(runs: Sequence[Run], scripts: Sequence[str]) -> SourceLine | None:
    """Where the hook tests the tool's name, in its own script rather than in a library."""
    sites = [site for run in runs for site in run.inputs.names.values()]
    return min(sites, key=lambda site: scripts.index(site.file) if site.file in scripts else 0, default=None)


def _default_answers(trials: Mapping[str, ToolTrial]) -> dict[str, Answer]:
    """By tool, the answer to a call in which the hook finds nothing."""
    usual = {name: trial.endings[0] for name, trial in trials.items() if trial.endings}
    return {name: ending.answer for name, ending in usual.items() if not ending.uncertain and not ending.is_failure}
