"""Follow one hook for one tool after another, within one budget of steps."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from auditor.analysis import launch
from auditor.analysis.core import files
from auditor.analysis.core.payload import payload_text
from auditor.analysis.core.run import NEWLINE, Doubt, Field, Input, Plan, Process, Repeats, Run, Setting
from auditor.analysis.core.search import Search, holds_either_way
from auditor.analysis.core.values import CutShort, FieldPath, NotFollowed, Text, Unknown, join
from auditor.guards.answers import Ending, ending_of
from auditor.guards.inputs import Payload
from auditor.project import limits
from auditor.project.errors import AuditError
from auditor.project.view import Project
from auditor.providers.base import Provider
from auditor.providers.model import Answer, Hook, Setup, Verdict

ROOT = "/project"
CONFUSED = "it uses a value in a way that could not be followed"
_OUT_OF_STEPS = Doubt("unknown", "it has too many paths to follow")
_EXIT_1 = re.compile(r"(exit|exitCode =|SystemExit)[ (]+1\b")
# An interpreter or a script with plain words after it, which Bash and dash read alike.
_IN_ANY_SHELL = re.compile(r"""(bash |sh |python3 |node |["$./])([\w ./"$()=-]|\$\{\w+\})+""")
_SWITCH_VALUES = ("", "0", "1", "true", "false", "on", "off", "yes", "no")


@dataclass(eq=False, repr=False)
class Trial:
    """The runs of a hook for one tool, and what they add up to."""

    payload: Payload
    endings: list[Ending] = field(default_factory=list)
    proof: Ending | None = None  # a deny that some call brings about
    doubt: Doubt | None = None  # why, without one, it is not known that there is none
    asked: dict[FieldPath, Field] = field(default_factory=dict)  # all that its runs learnt of the payload


def _same_answers(asked: Mapping[FieldPath, Field], describe: Callable[[FieldPath], Field]) -> bool:
    """Whether a hook that asks just this cannot tell another payload from the one that it was given."""
    return [*map(describe, asked)] == [*asked.values()]


class Follower:
    def __init__(self, hook: Hook, provider: Provider, setup: Setup, project: Project, root: str = ROOT) -> None:
        self.launch = provider.start(hook, root)
        self._project, self._root, self._files = project, root, setup.inline_files
        self._platform = provider.platform
        self._provider, self._awaited = provider, replace(hook, background=False) if hook.background else hook
        self._verdicts: dict[Answer, Verdict] = {}
        self.is_bare = set("|;&!\n").isdisjoint(hook.command)  # one program, with nothing to act on its failure
        self._newline = "\n" * provider.behaviour.payload_newline
        self._given = {**self.launch.environment, NEWLINE: self._newline}
        self.steps_left = limits.HOOK_STEPS
        self._charged: set[str] = set()
        self.trials: list[Trial] = []
        argv = self.launch.argv
        in_any_shell = len(argv) == 3 and argv[0].endswith("sh") and _IN_ANY_SHELL.fullmatch(argv[2])
        key = ("runs", self._platform, argv[1:] if in_any_shell else argv, self.launch.cwd)
        self._earlier: dict[tuple[object, ...], list[tuple[Run, Mapping[str, str]]]] = project.once(key, dict)

    def judge(self, answer: Answer) -> Verdict:
        if not (verdict := self._verdicts.get(answer)):
            verdict = self._verdicts[answer] = self._provider.judge(self._awaited, answer)
        return verdict

    def setting(self, payload: Payload, **suppositions: bool) -> Setting:
        describe = payload.generously if suppositions.get("generous") else payload.describe
        return Setting(self._project, self._root, launch.start, describe, self._files, self._platform, **suppositions)

    def replay(self, setting: Setting, plan: Plan) -> Run:
        """A run that another tool or agent has made already serves again, and costs the same steps."""
        earlier = self._earlier.setdefault((plan, setting.opens_scripts, setting.repaired, setting.generous), [])
        ours = self._given
        for run, theirs in earlier:
            names = {*ours, *theirs} if "*" in run.variables else run.variables
            if all(ours.get(name) == theirs.get(name) for name in names) and _same_answers(run.asked, setting.describe):
                break
        else:
            earlier.append((run := self._run(setting, plan), ours))
        self.steps_left -= run.steps + limits.STEPS_PER_RUN
        for name in run.scripts.keys() - self._charged:
            self.steps_left -= run.scripts[name] // limits.BYTES_PER_STEP
            self._charged.add(name)
        return run

    def _run(self, setting: Setting, plan: Plan) -> Run:
        run, start = Run(setting, plan, limits.RUN_STEPS), self.launch
        # Other values from the config's `env` stay unknown, so that no report can show them.
        environment: dict[str, Text | None] = {
            name: value if value.startswith(self._root) or value in _SWITCH_VALUES else Unknown("world", filled=True)
            for name, value in start.environment.items()
        }
        stdin = Input(join(payload_text(), self._newline))
        try:
            code = launch.start(run, Process([*start.argv], environment, start.cwd, stdin, run.stdout, run.stderr))
            for output in (run.stdout, run.stderr):
                output.parts = [output.text]  # here, since it may be past a limit
            run.code = code
        except Repeats:
            pass
        except NotFollowed as why:
            run.gap = Doubt("unknown" if isinstance(why, CutShort) else "unread", run.clause(str(why)))
        except RecursionError:
            run.gap = Doubt("unknown", "it is nested too deeply")
        except AuditError:
            raise
        except Exception:
            # Code that misuses its values makes the reader misuse them too. One such script must not end an audit.
            run.gap = Doubt("unread", CONFUSED)
        run.made.clear()
        return run

    def endings(self, search: Search, share: int, **which: bool) -> Iterable[Ending]:
        """Until the search is over, or has used that share of the steps that are left. The first always comes."""
        floor = self.steps_left - self.steps_left // share
        for run in search.runs(**which):
            if run.code is not None or run.gap:
                yield ending_of(run, self.judge)
            if self.steps_left <= floor:
                return

    def trial(self, payload: Payload, **suppositions: bool) -> Trial:
        same = (trial for trial in self.trials if _same_answers(trial.asked, payload.describe))
        if not suppositions and (shared := next(same, None)):
            return shared
        if self.steps_left <= 0:
            return Trial(payload, doubt=_OUT_OF_STEPS)
        trial, setting = Trial(payload), self.setting(payload, **suppositions)

        def replay(plan: Plan) -> Run:
            run = self.replay(setting, plan)
            trial.asked |= run.asked
            return run

        search = Search(replay)
        for proof in [earlier.proof for earlier in self.trials if earlier.proof][-2:]:
            search.try_next(proof.run.plan)  # the way to a deny for one tool is often the way for the next
        tool = payload.tool  # one that takes no path or command seldom has a deny, and there are many such
        share = 2 if not self.trials or (tool.mutating and tool.call) else 4 if tool.call else 16
        denies: list[Ending] = []
        for ending in self.endings(search, share):
            trial.endings.append(ending)
            run = ending.run
            if ending.denies and not run.doubt:
                denies.append(ending)
                if holds_either_way([deny.run for deny in denies]):
                    trial.proof = denies[0]
                    break
                search.try_other_sides(run)
            if doubt := _doubt(ending):
                trial.doubt = min(trial.doubt or doubt, doubt, key=lambda doubt: doubt.kind != "unknown")
            if trial.doubt and search.only_doubtful_left:
                break
        if not trial.proof and not trial.doubt and not search.is_exhausted:
            trial.doubt = _OUT_OF_STEPS
        if trial.proof and not suppositions and self._may_exit_1(trial.proof.run):
            search.skip(ending.run.plan for earlier in self.trials for ending in earlier.endings)
            trial.endings += self.endings(search, share=20, only_new_branches=True)
        if not suppositions:
            self.trials.append(trial)
        return trial

    def _may_exit_1(self, run: Run) -> bool:
        """Beside a deny that works, the other branches matter only for one that is written with exit code 1."""
        return any(_EXIT_1.search(files.source(run, name)) for name in run.scripts)

    def as_meant(self, payload: Payload) -> list[Ending]:
        """The endings that the author had in mind: those for a call that holds whatever the code asks for."""
        search = Search(partial(self.replay, self.setting(payload, generous=True)))
        return list(self.endings(search, share=4, only_new_branches=True))


def _doubt(ending: Ending) -> Doubt | None:
    """Why this run, which proves no deny, does not rule one out either."""
    run = ending.run
    if ending.denies:
        return run.doubt or next((decision.doubt for decision in run.decisions if decision.kind == "either"), None)
    doubt = run.gap or (None if ending.is_failure else ending.uncertain)
    return run.doubt if doubt and run.doubt and run.doubt.kind == "unknown" else doubt
