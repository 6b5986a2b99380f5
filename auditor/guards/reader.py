"""The way into this package."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from urllib.parse import urlsplit

from auditor.catalog.model import Tool
from auditor.guards.demands import demands
from auditor.guards.inputs import Call, Inputs
from auditor.guards.judgement import Judgement
from auditor.guards.launch import launch
from auditor.guards.model import FRAGILE, LaunchFault, Reading, ToolVerdict
from auditor.guards.run import Run
from auditor.guards.states import Site, State
from auditor.guards.values import UNKNOWN, NotFollowed
from auditor.project.source import Location
from auditor.project.view import Project
from auditor.providers.base import Provider
from auditor.providers.model import Answer, Hook, Setup
from auditor.providers.reach import out_of_reach

_ROOT, _ROOT_WITH_SPACE = "/project", "/my project"
_LABEL_LENGTH = 30
CONFUSED = "it uses a value in a way that could not be followed"
_SCRIPT_NAME = re.compile(r"([\w.-]{1,60}\.(?:sh|py|[cm]?[jt]s|ps1|rb))\b")
_PLAINLY_NO_GUARD = re.compile(
    r"(?<![a-z])(log(ger|ging)?|notify|telemetry|track(er)?|metrics)(?![a-z])", re.IGNORECASE
)


def read_hook(hook: Hook, tools: Sequence[Tool], provider: Provider, setup: Setup, project: Project) -> Reading:
    """Read one hook, on any event. `tools` are those that its matcher selects."""
    if hook.kind == "command":
        laid = setup.inline_files
        view = project.once(("inline files", *laid.items()), lambda: project.with_files(laid)) if laid else project
        reading = _Command(hook, tools, provider, setup, view).read()
    else:
        reading = _declared(hook, provider, setup)
    if not hook.event.vetoes or hook.background:
        reading = replace(reading, can_block=False, unread="")
    return replace(reading, verdicts={tool.name: _verdict(reading, tool) for tool in tools})


def _verdict(reading: Reading, tool: Tool) -> ToolVerdict:
    if reading.can_block is False or tool.name in reading.passes:
        return ToolVerdict("cannot", at=reading.name_test)
    return ToolVerdict("can") if reading.can_block else ToolVerdict("unread", reading.unread)


def _shortened(text: str) -> str:
    text = " ".join(re.sub(r"(?m)^[ \t]*#.*", "", text).split() or text.split())
    return text if len(text) <= _LABEL_LENGTH else f"{text[: _LABEL_LENGTH - 1].rstrip()}…"


def _declared(hook: Hook, provider: Provider, setup: Setup) -> Reading:
    """A handler whose code is not in the project."""
    label = hook.shown if hook.kind == "callable" else _shortened(hook.shown)
    if hook.kind == "http" and "://" in hook.shown:
        label = urlsplit(hook.shown).netloc or label
    if why := out_of_reach(hook, provider, setup):
        outcome = provider.judge(hook, Answer(ending="never-started")).outcome
        return Reading(
            label,
            hook.shown,
            {},
            False,
            True,
            faults=(LaunchFault("unreachable", label, hook.at, why, outcome=outcome),),
        )
    deciders = {"http": "a server decides", "prompt": "a model decides", "agent": "a model decides"}
    unread = deciders.get(hook.kind, "its code is not read") if hook.can_block is None else ""
    return Reading(label, hook.shown, {}, hook.can_block, hook.can_block is True, unread)


class _Command:
    def __init__(self, hook: Hook, tools: Sequence[Tool], provider: Provider, setup: Setup, project: Project) -> None:
        self.hook, self.tools, self.provider, self.setup, self.project = hook, tools, provider, setup, project

    def read(self) -> Reading:
        run, states = self._follow(_ROOT, opens_scripts=self.hook.event.vetoes)
        faults = [LaunchFault(f.kind, f.path, self._locate(f.site), f.detail, f.optional) for f in run.faults]
        started = "; ".join(" ".join(words) for words in dict.fromkeys(run.started))
        reading = Reading(
            self._label(run),
            started or " ".join(self.hook.shown.split()),
            scripts=tuple(run.scripts),
            faults=tuple(dict.fromkeys([*faults, *self._unquoted(run)])),
        )
        if not self.hook.event.vetoes:
            return reading
        judged = self._judged(run, states)
        if fatal := _fatal(judged, faults):
            fatal = fatal._replace(outcome=judged.outcome)
            guard = self._may_be_guard(fatal, reading.label)
            return replace(reading, can_block=False, meant_to_deny=guard, faults=(fatal,))
        return self._with_answers(reading, run, judged)

    def _label(self, run: Run) -> str:
        if run.started:
            return posixpath.basename(run.started[0][0])
        named = _SCRIPT_NAME.search(self.hook.shown) if run.programs else None
        return named[1] if named else _shortened(self.hook.shown)

    def _with_answers(self, reading: Reading, run: Run, judged: Judgement) -> Reading:
        inputs = tuple(demands(run, self._locate)) if judged.meant_to_deny else ()
        unsent = any(not one.sent for one in inputs)
        ignored, swallowed, denying = judged.ignored, judged.swallowed, judged.denying_calls
        # A deny that is merely never reached has no finding, so it must not explain a gap in coverage away.
        accounted_for = bool(judged.can_block is not False or unsent or ignored or swallowed)
        return replace(
            reading,
            can_block=judged.can_block,
            meant_to_deny=judged.meant_to_deny and accounted_for,
            unread=judged.unread if judged.can_block is None else "",
            failure_modes=judged.failure_modes(self.provider.timeout(self.hook)),
            ignored=ignored,
            swallowed=swallowed,
            inputs=inputs,
            blind=unsent and not any(one.sent or one.disputed for one in inputs) and judged.rests_on_the_call,
            passes=frozenset(tool.name for at, tool in enumerate(self.tools) if not denying >> at & 1),
            name_test=run.inputs.name_test and self._locate(run.inputs.name_test),
            sent_fields=run.inputs.sent_fields() if unsent else {},
        )

    def _judged(self, run: Run, states: list[State]) -> Judgement:
        awaited = replace(self.hook, background=False) if self.hook.background else self.hook
        return Judgement(run, states, partial(self.provider.judge, awaited), self._locate)

    def _may_be_guard(self, fault: LaunchFault, label: str) -> bool:
        """Whether a hook that cannot start would deny if it could."""
        if fault.kind != "not-executable":
            return not fault.optional and not _PLAINLY_NO_GUARD.search(label)
        judged = self._judged(*self._follow(_ROOT, opens_scripts=True, repaired=True))
        return judged.meant_to_deny or judged.can_block is not False

    def _follow(self, root: str, *, opens_scripts: bool, repaired: bool = False) -> tuple[Run, list[State]]:
        start = self.provider.launch(self.hook, root)
        run = Run(self.project, root, Inputs(self._calls), opens_scripts, self.setup.inline_files, repaired)
        # A value from the config's `env` stays unknown, so that no report can show it.
        variables = {name: value if value.startswith(root) else UNKNOWN for name, value in start.environment.items()}
        state = State({"PWD": start.cwd, "PWD varies": not start.cwd_is_fixed, **variables}, run.inputs.whole)
        state = state.setting({f"export {name}": True for name in variables})
        try:
            return run, launch(run, list(start.argv), state, Site("", 0))
        except NotFollowed as why:
            run.gaps.append(f"it {why}")
        except RecursionError:
            run.gaps.append("it is nested too deeply")
        except (TypeError, ValueError, LookupError, AttributeError):
            # Code that misuses its values makes the reader misuse them too. One such script must not end an audit.
            run.gaps.append(CONFUSED)
        finally:
            run.charge_time()
        return run, []

    def _calls(self) -> list[Call]:
        calls = []
        for tool in self.tools:
            selection = self.provider.select(self.hook, tool)
            arguments = dict.fromkeys((*tool.parameters, *tool.disputed_parameters), UNKNOWN)
            calls.append(Call(tool, selection.name, self.provider.payload(selection, tool, arguments, _ROOT)))
        return calls

    def _locate(self, site: Site) -> Location:
        source = self.project.read(site.file) if site.file else None
        return source.line(site.line) if source else self.hook.at

    def _unquoted(self, run: Run) -> Iterator[LaunchFault]:
        if self.hook.event.vetoes and run.started and "$" in self.hook.command:
            spaced, _ = self._follow(_ROOT_WITH_SPACE, opens_scripts=False)
            found = {words[0] for words in spaced.started}
            yield from (
                LaunchFault("unquoted", path, self.hook.at) for path, *_ in run.started[:1] if path not in found
            )


def _fatal(judged: Judgement, faults: list[LaunchFault]) -> LaunchFault | None:
    """The fault that leaves the hook nothing to decide with."""
    broken = [fault for fault in faults if fault.kind not in FRAGILE]
    decides = judged.outcome == "unknown" and any(one.state.site or one.state.passed for one in judged.stopping)
    return min(broken, key=lambda fault: fault.optional) if broken and judged.complete and not decides else None
