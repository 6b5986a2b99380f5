"""The way into this package: one hook in, its verdict for each tool out."""

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from urllib.parse import urlsplit

from auditor.analysis.core.run import Run
from auditor.analysis.core.search import Search
from auditor.analysis.core.values import SourceLine
from auditor.catalog.model import Tool
from auditor.guards.calls import Call
from auditor.guards.demands import demands
from auditor.guards.following import ROOT, Follower
from auditor.guards.inputs import payload_of
from auditor.guards.judgement import Judgement
from auditor.guards.model import FRAGILE, LaunchFault, Reading, ToolVerdict
from auditor.guards.trials import ToolTrial, Trials
from auditor.project.errors import LimitError
from auditor.project.source import Location, Source
from auditor.project.view import Project, Unreadable
from auditor.providers.base import Provider
from auditor.providers.model import Answer, Hook, Setup
from auditor.providers.reach import out_of_reach

_ROOT_WITH_SPACE = "/my project"
_LABEL_LENGTH = 30
_SCRIPT_NAME = re.compile(r"([\w.-]{1,60}\.(?:sh|py|[cm]?[jt]s|ps1|rb))\b")
_FAILS_OPEN = r"(?i)((?:\bnot|n't|\bnever|\bno) (?:\w+ ){0,2})?\bfail(?:s|ing)?[- ]open"  # 1: a denial
_PLAINLY_NO_GUARD = r"(?i)(?<![a-z])(log(ger|ging)?|notify|telemetry|track(er)?|metrics)(?![a-z])"


def read_hook(
    hook: Hook, tools: Sequence[Tool], provider: Provider, setup: Setup, project: Project, likely: Sequence[Call] = ()
) -> Reading:
    """Read one hook, on any event, for each of `tools`. `likely` are tried first as witnesses."""
    if hook.kind == "command":
        laid = setup.inline_files
        view = project.once(("inline files", *laid.items()), lambda: project.with_files(laid)) if laid else project
        command, start = _Command(hook, tools, provider, setup, view, likely), provider.windows_start(hook)
        reading = command.never_started(*start.problem) if start and start.problem else command.read()
        if start and hook.event.vetoes:
            from auditor.guards.windows import on_windows

            reading = on_windows(reading, start, hook, provider, view)
    else:
        reading = _declared(hook, tools, provider, setup)
    awaited = hook.event.vetoes and not hook.background
    verdicts = {tool.name: reading.verdicts[tool.name] if awaited else ToolVerdict("cannot") for tool in tools}
    return reading._replace(verdicts=verdicts)


def _shortened(text: str) -> str:
    text = " ".join(re.sub(r"(?m)^[ \t]*#.*", "", text).split() or text.split())
    return text or "an empty command" if len(text) <= _LABEL_LENGTH else f"{text[: _LABEL_LENGTH - 1].rstrip()}…"


def _declared(hook: Hook, tools: Sequence[Tool], provider: Provider, setup: Setup) -> Reading:
    """A handler whose code is not in the project."""
    label = hook.shown if hook.kind == "callable" else _shortened(hook.shown)
    if hook.kind == "http" and "://" in hook.shown:
        label = urlsplit(hook.shown).netloc or label
    deciders = {"http": "a server decides", "prompt": "a model decides", "agent": "a model decides"}
    verdict = ToolVerdict("unconfirmed", deciders.get(hook.kind, "its code is not read"))
    faults: tuple[LaunchFault, ...] = ()
    if why := out_of_reach(hook, provider, setup):
        outcome = provider.judge(hook, Answer(ending="never-started")).outcome
        verdict, faults = ToolVerdict("cannot"), (LaunchFault("unreachable", label, hook.at, why, outcome=outcome),)
    elif hook.can_block is not None:
        verdict = ToolVerdict("can" if hook.can_block else "cannot")
    verdicts = {tool.name: verdict for tool in tools}
    return Reading(label, hook.shown, verdicts, meant_to_deny=bool(faults or hook.can_block), faults=faults)


class _Command:
    def __init__(
        self,
        hook: Hook,
        tools: Sequence[Tool],
        provider: Provider,
        setup: Setup,
        project: Project,
        likely: Sequence[Call],
    ) -> None:
        self.hook, self.provider, self.setup, self.project = hook, provider, setup, project
        self.follower = Follower(hook, provider, setup, project)
        self.trials = Trials(self.follower, likely)
        # Mutating tools come first, and so get most of the hook's steps.
        ordered = sorted(tools, key=lambda tool: not tool.mutating) or [Tool("", "unknown")]
        self.payloads = [payload_of(provider, hook, tool, ROOT) for tool in ordered]

    def read(self) -> Reading:
        if not self.hook.event.vetoes:
            search = Search(self.follower.on_any_call(self.payloads[0], opens_scripts=False))
            return self._launches([ending.run for ending in self.follower.endings(search, 20, only_new_branches=True)])
        trials = {payload.tool.name: self.trials.settle(payload) for payload in self.payloads}
        judged = Judgement(self.follower, self.trials, self._locate)
        runs = [ending.run for ending in judged.real]
        reading = self._launches([*runs, *self._guarded_launches(judged)])
        if fatal := _fatal(judged, reading.faults):
            verdicts = dict.fromkeys(trials, ToolVerdict("cannot", at=fatal.at))
            fatal = fatal._replace(outcome=judged.outcome)
            return reading._replace(
                verdicts=verdicts, meant_to_deny=self._may_be_guard(fatal, reading.label), faults=(fatal,)
            )
        return self._with_answers(reading, trials, judged)

    def never_started(self, why: str, fix: str) -> Reading:
        """The shell does not get as far as the guard."""
        named = _SCRIPT_NAME.search(self.hook.shown)
        label = named[1] if named else _shortened(self.hook.shown)
        self.trials.settle(self.payloads[0])
        outcome = Judgement(self.follower, self.trials, self._locate).outcome
        fault = LaunchFault("windows-shell", label, self.hook.at, why, outcome=outcome, fix=fix)
        verdicts = {payload.tool.name: ToolVerdict("cannot", at=fault.at) for payload in self.payloads}
        meant = self._may_be_guard(fault, label)
        return Reading(label, " ".join(self.hook.shown.split()), verdicts, meant, faults=(fault,))

    def _guarded_launches(self, judged: Judgement) -> list[Run]:
        """Runs that start a missing script which the command first tests for."""
        tests_for_one = not judged.can_block and any(ending.run.launches.looked_for for ending in judged.real)
        return [ending.run for ending in judged.imagined] if tests_for_one else []

    def _launches(self, runs: Sequence[Run]) -> Reading:
        started = list(dict.fromkeys(words for run in runs for words in run.launches.started))
        found = dict.fromkeys(
            fault._replace(optional=fault.optional or bool(run.path.doubt))
            for run in runs
            for fault in run.launches.problems
        )
        certain = {fault[:3] for fault in found if not fault.optional}
        faults = [
            LaunchFault(fault.kind, fault.path, self._locate(fault.site), fault.detail, fault.optional)
            for fault in found
            if not (fault.optional and fault[:3] in certain)
            if not (fault.kind == "relative" and self.follower.launch.cwd_is_fixed)
        ]
        named = (
            _SCRIPT_NAME.search(self.hook.shown) if any(run.launches.starts_unread_program for run in runs) else None
        )
        return Reading(
            posixpath.basename(started[0][0]) if started else named[1] if named else _shortened(self.hook.shown),
            "; ".join(" ".join(words) for words in started) or " ".join(self.hook.shown.split()),
            scripts=tuple(dict.fromkeys(name for run in runs for name in run.launches.scripts)),
            faults=(*faults, *self._unquoted(started)),
        )

    def _with_answers(self, reading: Reading, trials: Mapping[str, ToolTrial], judged: Judgement) -> Reading:
        imagined = [ending.run for ending in judged.imagined]
        runs = [*(ending.run for ending in judged.real), *imagined]
        inputs = tuple(demands(runs, self.payloads, self._locate)) if judged.meant_to_deny else ()
        unsent = any(not wanted.sent for wanted in inputs)
        name_tests = [site for run in imagined for site in run.inputs.names.values()]
        name_test = min(
            name_tests,
            key=lambda site: reading.scripts.index(site.file) if site.file in reading.scripts else 0,
            default=None,
        )
        ignored, swallowed = judged.ignored, judged.swallowed
        # A deny that is merely never reached has no finding, so it must not explain a gap in coverage away.
        accounted_for = bool(judged.can_block or not judged.is_complete or unsent or ignored or swallowed)
        verdicts = {id(trial): self._verdict(trial, name_test) for trial in trials.values()}
        usual = {name: trial.endings[0] for name, trial in trials.items() if trial.endings}
        in_order = sorted(self.payloads, key=lambda payload: not payload.tool.mutating) if unsent else []
        return reading._replace(
            verdicts={name: verdicts[id(trial)] for name, trial in trials.items()},
            meant_to_deny=judged.meant_to_deny and accounted_for,
            failure_modes=judged.failure_modes(self.provider.timeout(self.hook)),
            ignored=ignored,
            swallowed=swallowed,
            open_on_purpose=self._says_it_fails_open(swallowed.at.file if swallowed else [*reading.scripts, ""][0]),
            inputs=inputs,
            blind=unsent and not any(wanted.sent or wanted.disputed for wanted in inputs) and judged.rests_on_the_call,
            name_test=name_test and self._locate(name_test),
            sent_fields={part: place for payload in reversed(in_order) for part, place in payload.places.items()},
            default_answers={
                name: ending.answer for name, ending in usual.items() if not ending.uncertain and not ending.is_failure
            },
            blocked_by_accident=frozenset(name for name, ending in usual.items() if ending.stops_by_accident),
        )

    def _says_it_fails_open(self, script: str) -> bool:
        source = self._source(script) if script not in ("", self.hook.at.file) else None
        said = re.findall(_FAILS_OPEN, source.text) if source and re.search("(?i)[- ]open", source.text) else []
        return bool(said) and not any(said)

    def _verdict(self, trial: ToolTrial, name_test: SourceLine | None) -> ToolVerdict:
        if trial.witness:
            return ToolVerdict("can", witness=trial.witness)
        if trial.doubt:
            return ToolVerdict(trial.doubt.kind, trial.doubt.reason, is_idle=trial.doubt.is_idle)
        if not trial.endings:
            return ToolVerdict("cannot")
        run = trial.endings[0].run
        never = {path for path, field in run.inputs.asked.items() if field.presence == "never"}
        absent = (site for (_, path), site in run.inputs.reads.items() if path in never)
        return ToolVerdict("cannot", at=self._locate(run.result.error_at or next(absent, name_test) or run.site))

    def _may_be_guard(self, fault: LaunchFault, label: str) -> bool:
        """Whether a hook that cannot start would deny if it could."""
        if fault.kind != "not-executable":
            return not fault.optional and not re.search(_PLAINLY_NO_GUARD, label)
        trial = self.trials.explore(self.payloads[0], share=2, repaired=True)
        endings = trial.endings if trial.doubt else [*trial.endings, *self.trials.as_intended(self.payloads[0])]
        return bool(trial.doubt) or any(ending.meant_to_deny for ending in endings)

    def _locate(self, site: SourceLine) -> Location:
        source = self.project.once(("source", site.file), lambda: self._source(site.file)) if site.file else None
        return source.line(site.line) if source else self.hook.at

    def _source(self, name: str) -> Source | None:
        try:
            return self.project.read(name)
        except (Unreadable, LimitError):
            return None

    def _may_split(self) -> bool:
        """False where every expansion is plainly in double quotes, and the agent makes none of its own."""
        command = self.hook.command
        as_written = self.provider.launch(self.hook, _ROOT_WITH_SPACE).argv[-1] == command and " -c " not in command
        return "$" in (re.sub(r'"[^"]*"', "", command) if as_written else command)

    def _unquoted(self, started: Sequence[tuple[str, ...]]) -> Iterator[LaunchFault]:
        if self.hook.event.vetoes and started and self._may_split():
            spaced = Follower(self.hook, self.provider, self.setup, self.project, _ROOT_WITH_SPACE)
            search = Search(spaced.on_any_call(self.payloads[0], opens_scripts=False))
            if not any(
                words[0] == started[0][0]
                for ending in spaced.endings(search, 20)
                for words in ending.run.launches.started
            ):
                yield LaunchFault("unquoted", started[0][0], self.hook.at)


def _fatal(judged: Judgement, faults: Sequence[LaunchFault]) -> LaunchFault | None:
    """The fault that leaves the hook nothing to decide with."""
    broken = [fault for fault in faults if fault.kind not in FRAGILE]
    # A script that only some calls lead to leaves the hook its say on the others.
    only_some = not all(ending.run.launches.problems for ending in judged.real) and not all(
        fault.optional for fault in broken
    )
    decides = only_some or (judged.can_block and judged.outcome == "unknown")
    return min(broken, key=lambda fault: fault.optional) if broken and judged.is_complete and not decides else None
