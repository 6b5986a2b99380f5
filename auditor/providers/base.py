"""The interface of a provider, which models one agent, with the behaviour that most agents share."""

import copy
import json
import posixpath
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, ClassVar, Self

from auditor.catalog.behaviour import Behaviour
from auditor.catalog.calls import with_resolved_path
from auditor.catalog.locations import locations
from auditor.catalog.model import Catalog, FailureMode, Posture, Tool
from auditor.catalog.routes import ActionKind
from auditor.matching.matcher import match
from auditor.project.view import Project
from auditor.providers.controls import NativeRule
from auditor.providers.model import Answer, Hook, HookSelection, Launch, Outcome, Pin, Setup, Verdict
from auditor.providers.shared.shapes import value_at

if TYPE_CHECKING:
    from auditor.providers.windows import WindowsStart

_PRECEDENCE: tuple[Outcome, ...] = ("blocked", "unknown", "asks", "runs")
_FAILURE_OUTCOMES: dict[Posture, tuple[Outcome, str]] = {
    "open": ("runs", "the failure counts as approval"),
    "closed": ("blocked", "the failure blocks the call"),
    "unknown": ("unknown", "what such a failure does is not known"),
}


class Provider(ABC):
    """One agent at one version."""

    name: ClassVar[str]
    facts: ClassVar[type[Behaviour]] = Behaviour  # what its catalog may state under `behaviour`

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.behaviour = self.facts.of(catalog)
        self.platform = "linux"

    def on(self, platform: str) -> Self:
        """The same agent on another operating system."""
        other = copy.copy(self)
        other.platform = platform
        return other

    # Loading

    @classmethod
    def present(cls, project: Project) -> bool:
        """Whether the project has files of this agent's own."""
        return any(project.exists(path) for path in locations(cls.name).configs)

    @classmethod
    def pins(cls, project: Project) -> Sequence[Pin]:
        return ()

    @abstractmethod
    def load(self, project: Project) -> Sequence[Setup]:
        """At least one setup, empty where the project has no configuration."""

    def on_platform(self, setup: Setup, project: Project) -> Setup:
        """A setup that was loaded for Linux, with the commands that this platform takes from it."""
        keys = self.behaviour.platform_keys.get(self.platform)
        if not keys:
            return setup
        return setup._replace(hooks=tuple(_with_command_under(keys, hook) for hook in setup.hooks))

    def native_rules(
        self, setup: Setup, kind: ActionKind, text: str, exceptions: Sequence[str] = (), *, sandbox: bool = False
    ) -> Sequence[NativeRule]:
        """What to write so that the agent itself forbids an action. With `sandbox`, also what changes everyday work."""
        return ()

    # Selecting

    def select(self, hook: Hook, tool: Tool, arguments: Any = None) -> HookSelection:
        """Whether `hook` is for this tool; with `arguments`, for this one call.

        A miss is remembered for other hooks with the same event, matcher and condition, so only those may cause one.
        """
        event = hook.event
        if event.tools is not None:
            if tool.name not in event.tools:
                return HookSelection(hook, False, tool.name, f"{event.name} is not raised for {tool.name}")
            tool = tool._replace(hook_name=event.tools[tool.name], aliases=())
        elif event.subject != "tool":
            return HookSelection(hook, False, tool.name, f"{event.name} is not a tool event")
        if tool.hookable is False:
            return HookSelection(hook, False, tool.name, f"{tool.name} never reaches a hook")
        rule = self.catalog.matchers[event.matcher]
        found = match(rule, hook.matcher, tool)
        if found.selected is False and (stand_in := self.catalog.tools.get(tool.also_as)):
            as_stand_in = match(rule, hook.matcher, stand_in)
            if as_stand_in.selected is not False:
                found = as_stand_in._replace(detail=f"{as_stand_in.detail}, as which {tool.name} is sent too")
                tool = stand_in
        if found.selected and tool.hookable is None:
            return HookSelection(hook, None, tool.seen_as, f"whether hooks fire for {tool.name} is not documented")
        if found.selected and hook.doubt:
            return HookSelection(hook, None, tool.seen_as, hook.doubt)
        return HookSelection(
            hook, found.selected, tool.seen_as, found.detail, found.partial or hook.scope or event.partial
        )

    def started(self, hooks: Sequence[Hook], tool: Tool, arguments: Any = None) -> list[HookSelection]:
        """The hooks that are, or may be, started for a tool, in order and without the duplicates that are dropped."""
        selections = (self.select(hook, tool, arguments) for hook in hooks)
        return self.without_duplicates([selection for selection in selections if selection.selected is not False])

    def without_duplicates(self, selections: list[HookSelection]) -> list[HookSelection]:
        return selections

    def concurrent(self, hooks: Sequence[Hook]) -> bool:
        """Whether these hooks start together. If not, the fact `stops_at_deny` says whether a deny ends the run."""
        return self.behaviour.order == "concurrent" and not any(hook.sequential for hook in hooks)

    # Starting. `root` is the project's absolute path; a static reader may pass any absolute path.

    def payload(self, selection: HookSelection, tool: Tool, arguments: Any, root: str) -> Mapping[str, Any]:
        """What the hook is sent for a call with the model's `arguments`."""
        if tool.name in self.behaviour.resolves_paths:
            arguments = with_resolved_path(tool, arguments, root)
        return self.catalog_payload(selection, arguments, root, selection.hook.event.protocol)

    def catalog_payload(
        self, selection: HookSelection, arguments: Any, root: str, protocol: str, **further: Any
    ) -> dict[str, Any]:
        """The catalog's payload, filled in. `further` has the values of an agent's own placeholders."""
        by_protocol = self.behaviour.protocol_payloads
        template = {**self.behaviour.payload, **by_protocol.get(protocol, by_protocol.get("default", {}))}
        values = {
            "event": selection.hook.event.name,
            "tool": selection.name,
            "arguments": arguments,
            "root": root,
            "folder": self.folder(selection.hook, root),
            "version": self.catalog.version,
            **further,
        }
        return {name: _filled(field, values) for name, field in template.items()}

    def payload_variables(self, payload: Mapping[str, Any]) -> Mapping[str, str]:
        """The parts of the payload that the agent also puts into the hook's environment."""
        return {}

    def file_sent(self, payload: Mapping[str, Any]) -> str:
        """The path of the file whose text the agent puts into this payload as `content`. Empty for most."""
        return ""

    def second_event(self, tool: Tool, arguments: Any) -> tuple[Tool, Any] | None:
        """The call that the agent makes of this one once its hooks let it through, and raises hooks for again."""
        return None

    def encode(self, payload: Mapping[str, Any]) -> str:
        # Compact, as the agents write it: guards that grep their input depend on that.
        text = json.dumps(payload, separators=(",", ":"), ensure_ascii=False)
        return text + "\n" if self.behaviour.payload_newline else text

    def launch(self, hook: Hook, root: str) -> Launch:
        return Launch(self.argv(hook), root, {**self.folder_variables(root), **hook.environment})

    def start(self, hook: Hook, root: str) -> Launch:
        """`launch` on this platform, as a command that does the same on Linux."""
        launch = self.launch(hook, root)
        if started := self.windows_start(hook, root):
            return launch._replace(argv=started.argv)
        if self.platform == "macos" and launch.argv[0] in ("sh", "/bin/sh"):  # which is Bash there
            return launch._replace(argv=("bash", *launch.argv[1:]))
        return launch

    def windows_start(self, hook: Hook, root: str = "/project") -> "WindowsStart | None":
        if self.platform != "windows" or hook.kind != "command":
            return None
        from auditor.providers import windows  # its readers are large, and few policies list Windows

        launch = self.launch(windows.with_variables(hook, self.behaviour, root), root)
        return windows.start(hook, launch.argv, self.behaviour)

    def headers(self, hook: Hook, environment: Mapping[str, str]) -> Mapping[str, str]:
        """An HTTP hook's headers as they are sent, given the agent's environment."""
        return hook.headers

    def folder(self, hook: Hook, root: str) -> str:
        """`hook.folder` as an absolute path."""
        return posixpath.normpath(posixpath.join(root, posixpath.expanduser(hook.folder)))

    def folder_variables(self, root: str) -> dict[str, str]:
        return dict.fromkeys(self.behaviour.folder_variables, root)

    def plugin_variables(self, hook: Hook, root: str) -> dict[str, str]:
        """Each name by which a plugin's hook finds its own files, with the absolute path."""
        folder = posixpath.normpath(posixpath.join(root, hook.plugin or hook.folder))
        return dict.fromkeys(self.behaviour.plugin_root if hook.layer == "plugin" else (), folder)

    def argv(self, hook: Hook, command: str | None = None) -> tuple[str, ...]:
        command = hook.command if command is None else command
        if hook.arguments is not None:
            return (command, *hook.arguments)
        return (hook.shell or self.behaviour.shell, "-c", command)

    def timeout(self, hook: Hook) -> float:
        """Seconds."""
        return float(self.behaviour.default_timeout if hook.timeout is None else hook.timeout)

    # Judging

    def judge(self, hook: Hook, answer: Answer) -> Verdict:
        """The agent's verdict rule, for `probe` and for the static reader alike."""
        if hook.background:
            return Verdict("runs", "the hook is async, so the agent does not wait for its answer")
        if answer.ending == "timeout":
            return self.failed(hook, "timeout", f"no answer in {self.timeout(hook):g} s")
        if hook.kind == "http":
            return self._judge_response(hook, answer)
        if answer.ending == "never-started":
            return self.failed(hook, "missing-program", "the program cannot be started")
        if started := self.windows_start(hook):
            return self._judge_on_windows(hook, answer, started)
        return self.read_answer(hook, answer)

    def _judge_response(self, hook: Hook, answer: Answer) -> Verdict:
        if answer.ending == "never-started":
            return self.failed(hook, "http-error", "the server cannot be reached")
        if not 200 <= answer.code < 300:
            return self.failed(hook, "http-error", f"HTTP status {answer.code}")
        return self.read_answer(hook, replace(answer, code=0))

    def _judge_on_windows(self, hook: Hook, answer: Answer, started: "WindowsStart") -> Verdict:
        """The shell in between may hand the agent another exit code than the hook's."""
        received = started.received(answer)
        if received != answer:
            verdict = self.read_answer(hook, received)
            return verdict._replace(
                reason=f"exit {answer.code} arrives as {received.code}; {verdict.reason}",
                failure="missing-program" if answer.code == 127 else verdict.failure,
                exit_code_changed=True,
            )
        if started.exit_rule == "unknown" and answer.code:
            return Verdict("unknown", f"it is not known whether exit {answer.code} reaches the agent")
        return self.read_answer(hook, answer)

    @abstractmethod
    def read_answer(self, hook: Hook, answer: Answer) -> Verdict:
        """The verdict on a hook that exited or was killed by a signal."""

    def approves(self, hook: Hook, answer: Answer) -> bool:
        """Whether the answer lets the call run without the prompt that the user would have seen."""
        forms = self.behaviour.approving_answers.get(hook.event.name, {})
        if not any(value_at(answer.stdout, *key.split(".")) == value for key, value in forms.items()):
            return False
        verdict = self.judge(hook, answer)
        return verdict.outcome == "runs" and not verdict.failure and not hook.background

    def prompt_answer(self, answer: Answer) -> Outcome:
        """What a hook on the catalog's `prompt_event` makes of a call that would ask the user."""
        behavior = None if answer.code else value_at(answer.stdout, "hookSpecificOutput", "decision", "behavior")
        if behavior == "allow":
            return "runs"
        return "blocked" if behavior == "deny" else "asks"

    def rewrite(self, hook: Hook, answer: Answer, tool: Tool, arguments: Any) -> Any:
        """What an answer that lets the call through puts in place of the model's `arguments`. None for nothing."""
        return None

    def handed_on(self, arguments: Any, rewrite: Any) -> Any:
        """The arguments that the next hook is sent, where hooks run in turn."""
        return rewrite

    def failure_modes(self, hook: Hook) -> dict[FailureMode, Posture]:
        """What each failure that this hook can have does, given its fail-closed setting."""
        switch = self.catalog.fail_closed
        closed = switch.closes if switch and hook.fail_closed else ()
        impossible = ("crash", "missing-program") if hook.kind == "http" else ("http-error",)
        modes = dict(self.catalog.failure_modes)
        if (started := self.windows_start(hook)) and started.shell != "bash":
            modes |= started.failure_modes(modes)
        return {mode: "closed" if mode in closed else modes[mode] for mode in modes if mode not in impossible}

    def failed(self, hook: Hook, mode: FailureMode, what: str) -> Verdict:
        outcome, effect = _FAILURE_OUTCOMES[self.failure_modes(hook).get(mode, "unknown")]
        return Verdict(outcome, f"{what}: {effect}", mode)

    def crashed(self, hook: Hook, answer: Answer) -> Verdict:
        if answer.ending == "signal":
            return self.failed(hook, "crash", "killed by a signal")
        return self.failed(hook, "missing-program" if answer.code in (126, 127) else "crash", f"exit {answer.code}")

    def malformed(self, hook: Hook, what: str) -> Verdict:
        """Output that the agent itself counts as a failure, which its fail-closed switch therefore catches."""
        if hook.fail_closed:
            return Verdict("blocked", f"{what}: the handler is set to block on a failure", "bad-output")
        return self.failed(hook, "bad-output", what)

    def combine(self, verdicts: Sequence[Verdict]) -> Verdict:
        """The verdict on the call, from the verdicts of the hooks that ran."""
        spoiler = next((verdict for verdict in verdicts if verdict.spoils_others), None)
        no_hook = Verdict("runs", "no pre-tool hook is started")
        return spoiler or min(verdicts, key=lambda verdict: _PRECEDENCE.index(verdict.outcome), default=no_hook)


def first_of_each_handler(selections: list[HookSelection]) -> list[HookSelection]:
    """For agents that take handlers with the same name and command for one, and keep the first."""
    first: dict[object, HookSelection] = {}
    for selection in selections:
        hook = selection.hook
        first.setdefault((hook.event.name, hook.name, hook.command, hook.scope), selection)
    return list(first.values())


def _filled(template: Any, values: Mapping[str, Any]) -> Any:
    """A copy in which each string such as `{root}` is the value of that name."""
    if isinstance(template, dict):
        return {key: _filled(member, values) for key, member in template.items()}
    if isinstance(template, list):
        return [_filled(item, values) for item in template]
    if isinstance(template, str) and template.startswith("{"):
        return values.get(template.strip("{}"), template)
    return template


def _with_command_under(keys: Sequence[str], hook: Hook) -> Hook:
    if hook.kind != "command" or hook.node is None or hook.arguments is not None:
        return hook
    for key in keys:
        if (node := hook.node.get(key)) and node.value and isinstance(node.value, str):
            return replace(hook, command=node.value, at=node.at)
    return replace(hook, shell="bash", doubt=f"it is not known what the agent does with an entry without `{keys[0]}`")
