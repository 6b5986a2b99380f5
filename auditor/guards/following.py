"""Run one hook's code in the interpreters, on one path after another, within one budget of steps."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from auditor.analysis import launch
from auditor.analysis.core.observations import Field
from auditor.analysis.core.path_condition import Choices, Doubt
from auditor.analysis.core.payload import payload_text
from auditor.analysis.core.process import InputStream, ProcessState
from auditor.analysis.core.run import NEWLINE, NeedsPayloadText, Repeats, Run, Setting
from auditor.analysis.core.search import Search
from auditor.analysis.core.values import CutShort, FieldPath, NotFollowed, Symbolic, Text, join
from auditor.catalog.registering import guard_entry
from auditor.enforcer.stored import PROJECT_FOLDER
from auditor.guards.answers import Ending, ending_of
from auditor.guards.calls import HARMLESS, ConcretePayload, TrialCall
from auditor.guards.inputs import Payload
from auditor.project import limits
from auditor.project.errors import AuditError
from auditor.project.view import Project
from auditor.providers.base import Provider
from auditor.providers.guard_command import MANAGED_GUARD_FOLDERS, USER_GUARD_FOLDER
from auditor.providers.model import Answer, Hook, Setup, Verdict

if TYPE_CHECKING:
    from auditor.guards.own_guard import OwnGuard

Replay = Callable[[Choices], Run]

ROOT = "/project"
READER_ERROR = "it uses a value in a way that could not be followed"
# An interpreter or a script with plain words after it, which Bash and dash read alike.
_IN_ANY_SHELL = re.compile(r"""(bash |sh |python3 |node |["$./])([\w ./"$()=-]|\$\{\w+\})+""")
_SWITCH_VALUES = ("", "0", "1", "true", "false", "on", "off", "yes", "no")


class _EarlierRun(NamedTuple):
    run: Run
    environment: Mapping[str, str]


def same_answers(asked: Mapping[FieldPath, Field], describe: Callable[[FieldPath], Field]) -> bool:
    """Whether a hook that asks just this cannot tell another payload from the one that it was given."""
    return list(map(describe, asked)) == list(asked.values())


def _own_guard(hook: Hook, provider: Provider, project: Project) -> "OwnGuard | None":
    folder = _guard_folder(hook, provider)
    if folder not in hook.command:
        return None
    from auditor.guards.own_guard import machine_guard, own_guard  # which loads all of the guard's code

    recognise = machine_guard if hook.layer in ("managed", "user") else own_guard
    return project.once(("own guard", folder), lambda: recognise(project, folder))


def _guard_folder(hook: Hook, provider: Provider) -> str:
    """Where `enforce` puts the guard of the hook's layer."""
    if hook.layer == "managed":
        return MANAGED_GUARD_FOLDERS["linux"]
    if hook.layer == "user":
        return (Path.home() / USER_GUARD_FOLDER).as_posix()
    facts = guard_entry(provider.catalog)
    return facts.own_copy if facts and facts.own_copy else PROJECT_FOLDER


class Follower:
    def __init__(self, hook: Hook, provider: Provider, setup: Setup, project: Project, root: str = ROOT) -> None:
        self.launch = provider.start(hook, root)
        self.steps_left = limits.HOOK_STEPS
        self.is_bare = set("|;&!\n").isdisjoint(hook.command)  # one program, with nothing to act on its failure
        self.own_guard = _own_guard(hook, provider, project)
        stand_ins = {self.own_guard.script: self.own_guard.start} if self.own_guard else {}
        self._setting = partial(
            Setting,
            project,
            root,
            launch.start,
            inline_files=setup.inline_files,
            platform=provider.platform,
            stand_ins=stand_ins,
        )
        self._root = root
        self._provider = provider
        self._awaited = replace(hook, background=False) if hook.background else hook
        self._verdicts: dict[Answer, Verdict] = {}
        self._endings: dict[Run, Ending] = {}
        self._newline = "\n" if provider.behaviour.payload_newline else ""
        self._environment = {**self.launch.environment, NEWLINE: self._newline}
        self._paid_for: set[Run | str] = set()  # runs, and the names of scripts
        self._needs_payload_text = False
        argv = self.launch.argv
        if len(argv) == 3 and argv[0].endswith("sh") and _IN_ANY_SHELL.fullmatch(argv[2]):
            argv = argv[1:]
        key = ("runs", provider.platform, argv, self.launch.cwd)
        self._earlier: dict[object, list[_EarlierRun]] = project.once(key, dict)

    def judge(self, answer: Answer) -> Verdict:
        if not (verdict := self._verdicts.get(answer)):
            verdict = self._verdicts[answer] = self._provider.judge(self._awaited, answer)
        return verdict

    def ending(self, run: Run) -> Ending:
        """Worked out once for a run, which may serve many tools and calls."""
        if run not in self._endings:
            self._endings[run] = ending_of(run, self.judge)
        return self._endings[run]

    def on_any_call(
        self, payload: Payload, *, opens_scripts: bool = True, repaired: bool = False, as_intended: bool = False
    ) -> Replay:
        """Makes symbolic runs. The options are those of `Setting`."""
        describe = payload.as_intended if as_intended else payload.describe
        setting = self._setting(describe, opens_scripts=opens_scripts, repaired=repaired, as_intended=as_intended)
        return lambda choices: self._replay(setting, choices, None)

    def replay_call(self, payload: ConcretePayload, choices: Choices) -> Run:
        """A concrete run. One that needs only the payload's fields can serve other tools and agents too."""
        if not self._needs_payload_text and not payload.is_easily_mangled:
            try:
                return self._replay(self._setting(payload.describe, concrete=True), choices, payload.call)
            except NeedsPayloadText:
                self._needs_payload_text = True
        setting = self._setting(payload.describe, concrete=True, payload_text=payload.text)
        return self._replay(setting, choices, payload.call)

    def _replay(self, setting: Setting, choices: Choices, call: TrialCall | None) -> Run:
        """A run that was made for another tool or agent serves again, and costs this hook the same steps."""
        kind = (choices, setting.payload_text, setting.opens_scripts, setting.repaired, setting.as_intended)
        earlier = self._earlier.setdefault((kind, call), [])
        run = self._repeated(earlier, setting)
        if run is None and call:  # it may differ from the harmless call only in what the hook never asks for
            run = self._repeated(self._earlier.get((kind, HARMLESS), ()), setting)
        if run is None:
            run = self._run(setting, choices)
            earlier.append(_EarlierRun(run, self._environment))
        self._pay_for(run)
        return run

    def _repeated(self, earlier: Iterable[_EarlierRun], setting: Setting) -> Run | None:
        """The run that one in this setting would only repeat."""
        for run, environment in earlier:
            if same_answers(run.inputs.asked, setting.describe) and self._has_same_variables(run, environment):
                return run
        return None

    def _has_same_variables(self, run: Run, theirs: Mapping[str, str]) -> bool:
        ours, names = self._environment, run.inputs.variables
        if ours == theirs:
            return True
        if "*" in names:
            return False
        return all(ours.get(name) == theirs.get(name) for name in names)

    def _pay_for(self, run: Run) -> None:
        self.steps_left -= limits.STEPS_PER_RUN
        if run in self._paid_for:
            return
        self._paid_for.add(run)
        self.steps_left -= run.budget.steps
        for name, size in run.launches.scripts.items():
            if name not in self._paid_for:
                self._paid_for.add(name)
                self.steps_left -= size // limits.BYTES_PER_STEP

    def _run(self, setting: Setting, choices: Choices) -> Run:
        run = Run(setting, choices)
        result = run.result
        try:
            code = launch.start(run, self._process(run))
            for output in (result.stdout, result.stderr):
                output.parts = [output.text]  # here, since it may be past a limit
            result.code = code
        except Repeats:
            pass
        except NotFollowed as why:
            result.gap = Doubt("unknown" if isinstance(why, CutShort) else "unconfirmed", run.clause(str(why)))
        except RecursionError:
            result.gap = Doubt("unknown", "it is nested too deeply")
        except (AuditError, NeedsPayloadText):
            raise
        except Exception:
            # Code that misuses its values makes the reader misuse them too. One such script must not end an audit.
            result.gap = Doubt("unconfirmed", READER_ERROR)
        run.path.made.clear()
        return run

    def _process(self, run: Run) -> ProcessState:
        environment: dict[str, Text | None] = {}
        for name, value in self.launch.environment.items():
            if value.startswith(self._root) or value in _SWITCH_VALUES:
                environment[name] = value
            else:  # other values from the config's `env` stay symbolic, so that no report can show them
                environment[name] = Symbolic("machine", source=f"it depends on ${name}", filled=True)
        stdin = InputStream(run.setting.payload_text or join(payload_text(), self._newline))
        return ProcessState(
            [*self.launch.argv], environment, self.launch.cwd, stdin, run.result.stdout, run.result.stderr
        )

    def endings(self, search: Search, share: int, *, only_new_branches: bool = False) -> Iterator[Ending]:
        """Until the search is over, or has used that share of the steps that are left. The first always comes."""
        floor = self.steps_left - self.steps_left // share
        for run in search.runs(only_new_branches=only_new_branches):
            if run.result.code is not None or run.result.gap:
                yield self.ending(run)
            if self.steps_left <= floor:
                return
