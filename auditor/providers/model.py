"""What passes between a provider and the rest of the program."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

from auditor.catalog.model import Event, FailureMode, Tool
from auditor.findings.model import Finding
from auditor.project.source import Location, Source
from auditor.providers.controls import Controls
from auditor.syntax.node import Node

Outcome = Literal["runs", "blocked", "asks", "unknown"]
# What an answer says, whatever comes of it: its nested decision, a block by other means, or the end of the session.
Signal = Literal["allow", "deny", "ask", "unrecognised", "block", "stop"]
Stage = Literal["file found", "file accepted", "switch on", "event known", "handler"]

UNKNOWN_HOST = "unknown.invalid"  # in a hook's URL, stands for a host that the project's code computes


@dataclass(frozen=True, eq=False)
class Hook:
    """One handler on one event."""

    event: Event
    kind: str  # command, http, prompt, agent, mcp_tool; callable in an SDK
    command: str  # the command line, URL, prompt, server/tool or function name
    at: Location
    matcher: str | None = None
    matcher_node: Node | None = None
    node: Node | None = None  # the handler as written
    arguments: tuple[str, ...] | None = None  # given where `command` is a program that starts with no shell
    timeout: float | None = None  # seconds, where the handler sets one
    timeout_node: Node | None = None
    fail_closed: bool = False  # the catalog's switch is set, and works for this kind at this version
    background: bool = False
    condition: str = ""  # a further filter on the call, such as Claude Code's `if`
    scope: str = ""  # where it applies only at times: "in the skill deploy"
    doubt: str = ""  # why the agent may not have registered it after all
    shell: str = ""  # where the handler asks for another than the agent's
    imported: bool = False  # read from another agent's settings
    layer: Literal["project", "local", "plugin", "user", "managed"] = "project"
    folder: str = ""  # where it starts, if not in the project's root; a plugin's root for most
    name: str = ""  # the handler's name, or that of its named group
    sequential: bool = False
    environment: Mapping[str, str] = field(default_factory=dict, repr=False)
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    can_block: bool | None = None  # set where the declaration itself settles it
    plugin: str = ""  # the root of its plugin, which need not be where it starts

    @property
    def shown(self) -> str:
        """The command for reports. A URL loses its credentials and query."""
        if self.kind != "http":
            return " ".join([self.command, *(self.arguments or ())])
        try:
            url = urlsplit(self.command)
        except ValueError:
            return "an invalid URL"
        return url._replace(netloc=url.netloc.rpartition("@")[2], query="", fragment="").geturl()


class Defect(NamedTuple):
    """A finding from loading, with the hooks that the agent does not run because of it."""

    finding: Finding
    stage: Stage
    lost: tuple[Hook, ...] = ()
    lost_unknown: bool = False  # the file could not be read far enough to list them


class Setup(NamedTuple):
    """What one agent makes of one configuration. A project can hold several: plugins, or requests in code."""

    files: tuple[str, ...] = ()
    hooks: tuple[Hook, ...] = ()  # in the order that the agent registers them
    defects: tuple[Defect, ...] = ()
    tools: tuple[Tool, ...] = ()  # MCP servers, and catalog tools that this configuration changes
    removed: Mapping[str, str] = {}  # tool name to the control that removes it
    undetermined: str = ""  # why hooks may exist that are not listed; uncovered tools are then `unknown`
    refusal: str = ""  # why the agent does not start at all, so that neither hooks nor tools run
    controls: Controls = Controls()
    label: str = ""  # tells several setups of one agent apart
    is_plugin: bool = False  # of a plugin or extension that the project ships
    switch: str = ""  # a try to switch the guards off, of which this setup is the result
    start_folder: str = ""  # where the session starts, if not in the project's root
    version: str = ""  # where the configuration names its own agent version
    sent_inline: bool = False  # the request brings its own hooks, not those of a mounted folder
    inline_files: Mapping[str, Source] = {}  # scripts that are sent with the request
    allowed_hosts: tuple[str, ...] | None = None  # where outbound traffic is restricted; `*` is a wildcard
    notices: tuple[str, ...] = ()  # shown under the table

    @property
    def first_file(self) -> Location | None:
        """The place for a finding that has no better one."""
        return Location(self.files[0]) if self.files else None

    def removal(self, name: str) -> str:
        """The control that removes a tool, or the whole server that it belongs to."""
        if not self.removed:
            return ""
        servers = (why for row, why in self.removed.items() if row.endswith("*") and name.startswith(row[:-1]))
        return self.removed.get(name) or next(servers, "")


class Pin(NamedTuple):
    """A place in the project's source that names the agent version in use."""

    version: str
    at: Location


class HookSelection(NamedTuple):
    """Whether a hook is started for a tool. `selected` is None where that cannot be determined."""

    hook: Hook
    selected: bool | None
    name: str  # the tool name that the hook is given
    detail: str  # the matcher rule that applied, and to which names
    partial: str = ""  # why only some calls reach the hook


class Launch(NamedTuple):
    """How the agent starts a command hook. A shell command is `(shell, "-c", text)`."""

    argv: tuple[str, ...]
    cwd: str
    environment: Mapping[str, str]  # added to the agent's own
    cwd_is_fixed: bool = True  # False where it depends on the start folder or on an earlier `cd`


@dataclass(frozen=True)
class Answer:
    """What a hook did. For HTTP, `code` is the status and `stdout` the body; an unreachable server never started."""

    code: int = 0
    stdout: str = ""
    stderr: str = ""
    ending: Literal["exit", "signal", "timeout", "never-started"] = "exit"


class Verdict(NamedTuple):
    """What the agent does with an answer, and why."""

    outcome: Outcome
    reason: str
    failure: FailureMode | None = None  # set where the agent counts the answer as a failure of the hook
    spoils_others: bool = False  # the agent loses every other hook's verdict over this answer
    signals: frozenset[Signal] = frozenset()  # for an agent that weighs several hooks' answers by their form
    exit_code_changed: bool = False  # a shell in between handed the agent another exit code than the hook's
