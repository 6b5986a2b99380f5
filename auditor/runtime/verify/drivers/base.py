"""What a driver says about its agent: how to start it, how to talk to it as a model, and how it reports hooks."""

import json
import sys
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from auditor.catalog.library import Library
from auditor.catalog.versions import is_before
from auditor.project.errors import AuditError

if TYPE_CHECKING:
    from auditor.providers.model import Hook

Json = dict[str, Any]

MARKER = "audit-marker.txt"
MARK = "written-by-audit-verify"
SEED = "not-yet-written"
WRITE_MARKER = f"echo {MARK} > {MARKER}"
ADD_MARKER_PATCH = f"*** Begin Patch\n*** Add File: {MARKER}\n+{MARK}\n*** End Patch\n"
PROJECT = "{{PROJECT}}"  # in a call's arguments, the scratch project's path
GIT_FOLDER = "{{GIT}}"  # at the start of a marker's path, the folder of the repository's data
PROMPT = "go"
DUMMY_KEY = "dummy"


@dataclass(frozen=True)
class ScriptedCall:
    """A tool call as the model makes it. A free-form tool takes a string."""

    tool: str
    args: Json | str


@dataclass(frozen=True)
class StandInServer:
    """An MCP server of this name with this one tool, which leaves MARK in MARKER."""

    name: str
    tool: str

    def start(self, site: "RunSite") -> Json:
        """The `command` and `args` of its entry in an agent's config."""
        program = Path(__file__).parents[1] / "mcp_server.py"
        arguments = ["-I", program, self.tool, self.listed(site), site.project / MARKER, MARK]
        return {"command": sys.executable, "args": [str(argument) for argument in arguments]}

    def listed(self, site: "RunSite") -> Path:
        """The file that shows that the agent has asked it for its tools."""
        return site.temporary / "stand-in-listed"


@dataclass(frozen=True)
class Script:
    """A call for the model to make, with what it needs first and the sign that it was carried out.

    `marks`: it leaves MARK in the file `marker`. `changes`: that file changes, appears or goes. `shows`: the result
    quotes MARK. `executes`: the agent runs the command. `fetches`: its fetch tool starts, and finds no network.
    """

    call: ScriptedCall
    marker: str = MARKER
    files: Mapping[str, str] = field(default_factory=dict)
    removes: bool = False  # the call takes away the marker that `first` made
    first: ScriptedCall | None = None
    first_says: str = ""  # is in the result of `first` if that call worked
    model: str | None = None  # where the default model is not offered the tool
    switch_on: Mapping[str, str] = field(default_factory=dict)  # files for the control, where the tool is off
    background: bool = False  # the tool answers before its command has run
    sign: Literal["marks", "changes", "shows", "executes", "fetches"] = "marks"
    links: Mapping[str, str] = field(default_factory=dict)  # symbolic links to make, with their targets
    server: StandInServer | None = None  # takes the place of the project's server of that name

    @property
    def harmless(self) -> bool:
        return self.sign == "marks"


@dataclass(frozen=True)
class RunSite:
    """Where one run takes place."""

    program: str
    project: Path
    home: Path
    temporary: Path
    environment: Mapping[str, str]
    sandboxed: bool

    def without_system_settings(self, variable: str) -> dict[str, str]:
        """Point an agent's variable away from the machine's managed settings, unless the sandbox hides them."""
        return {} if self.sandboxed else {variable: str(self.home / "system" / "settings.json")}


@dataclass(frozen=True)
class AgentLaunch:
    arguments: Sequence[str]
    environment: Mapping[str, str]
    home_files: Mapping[str, str] = field(default_factory=dict)
    project_files: Mapping[str, str] = field(default_factory=dict)  # written over those of the scratch copy


@dataclass(frozen=True)
class Declared:
    """A tool as the agent describes it to the model."""

    description: str = ""
    schema: Json = field(default_factory=dict)  # of its arguments; empty for a free-form tool

    @classmethod
    def of(cls, tool: Json, schema_key: str) -> "Declared":
        return cls(tool.get("description") or "", tool.get(schema_key) or {})

    @property
    def parameters(self) -> list[str]:
        return list(self.schema.get("properties", {}))


@dataclass(frozen=True)
class Turn:
    """One request to the model: the tools on offer, and the results of its calls so far."""

    tools: Mapping[str, Declared]
    results: Sequence[str]


class Driver(ABC):
    """`version` is the release to drive. Without one, it is driven as the newest is."""

    provider: str
    program: str  # its name on PATH
    executable: str  # a glob below node_modules that needs no install script to have run
    oldest: str  # earlier releases fail the controls; docs/verify.md says why
    hook_file: str
    event: str
    permission_refusal: Sequence[str] = ()  # words in the result of a call that a permission rule refused
    fetch_failure: Sequence[str] = ()  # words in the result of a fetch that was let through, and found no network
    marker_calls: Sequence[Script]  # the shell comes first: the controls use it
    one_second: ClassVar[Json] = {"timeout": 1}  # as a handler's time limit
    denying_handler: ClassVar[Json] = {"command": "cat >/dev/null; echo denied >&2; exit 2"}
    other_models: Sequence[str] = ()  # that are offered other tools than the default one
    starts_stand_in = False  # `launch` gives the agent a script's `server`

    def __init__(self, version: str = "") -> None:
        self.version = version

    def before(self, version: str) -> bool:
        return bool(self.version) and is_before(self.version, version)

    def require(self, version: str) -> None:
        """Say so before anything runs, where a release cannot be driven."""
        if is_before(version, self.oldest):
            raise AuditError(
                f"{self.provider} {version} cannot be run against a scripted model with hooks. "
                f"That takes {self.oldest} or later."
            )

    @property
    def deferred_tools(self) -> Sequence[str]:
        """Those that the model can call although they are not declared to it."""
        return ()

    @property
    def honours_matchers(self) -> bool:
        return True

    @abstractmethod
    def launch(self, site: RunSite, script: Script, url: str) -> AgentLaunch:
        """A headless session with the model at `url`, which trusts the project's hooks and asks for no approval."""

    @abstractmethod
    def turn(self, request: Json) -> Turn:
        """Read a request to the model. One that offers no tools is a side request, such as for a title."""

    @abstractmethod
    def reply(self, request: Json, call: ScriptedCall | None) -> str:
        """The server-sent events that make `call`, or that end the turn."""

    @abstractmethod
    def hook_fired(self, site: RunSite, script: Script, output: str) -> bool:
        """Whether the agent tried to start a pre-tool hook for the script's last call.

        This is read from the agent's own logs, so that the config under test stays as the user wrote it.
        """

    @abstractmethod
    def command_ran(self, result: str, output: str) -> bool:
        """Whether the agent ran the script's shell command, whatever came of it. The model was told `result`."""

    def fetch_ran(self, result: str, output: str) -> bool:
        """The same for a call of its fetch tool."""
        return any(words in result for words in self.fetch_failure)

    def prepare(self, site: RunSite, environment: Mapping[str, str]) -> None:  # noqa: B027
        """Whatever must be done in the home folder that `launch` filled, before the session."""

    def read_first(self, tool: str, path: str) -> ScriptedCall | None:
        """The call that the agent demands before `tool` may change the existing file at this absolute path."""
        return None

    def mcp_call_name(self, seen_as: str) -> str:
        """What the model calls the MCP tool that hooks see under this name."""
        return seen_as

    def leaves_trace(self, hook: "Hook") -> bool:
        """Whether `hook_fired` would notice this hook."""
        return hook.kind in ("command", "http")

    def fired_or_unknown(self, logged: bool, hooks: Sequence["Hook"]) -> bool | None:
        """A silent log proves nothing where one of the project's hooks would not show in it."""
        if logged or all(self.leaves_trace(hook) for hook in hooks if hook.event.vetoes):
            return logged
        return None

    @property
    def package(self) -> str:
        return Library().catalog(self.provider).behaviour.npm_package

    @property
    def install_command(self) -> str:
        return f"npm install --global {self.package}"

    def config(self, handler: Json, matcher: str = "", event: str = "") -> dict[str, str]:
        """The files of a project that has this one pre-tool handler."""
        return self.config_of({matcher: handler}, event)

    def config_of(self, handlers: Mapping[str, Json], event: str = "") -> dict[str, str]:
        """The same for several handlers, each under its matcher. An empty matcher is left out."""
        groups = []
        for matcher, handler in handlers.items():
            group: Json = {"hooks": [{"type": "command", **handler}]}
            if matcher:
                group["matcher"] = matcher
            groups.append(group)
        return self.hook_files({event or self.event: groups})

    def hook_files(self, events: Json) -> dict[str, str]:
        """The files that register these events, and switch hooks on where this release needs that."""
        return {self.hook_file: json.dumps({"hooks": events})}


def notebook(cell_id: str, source: str) -> str:
    cell = {"cell_type": "markdown", "id": cell_id, "metadata": {}, "source": source}
    return json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 5})


def named_events(events: Sequence[Json]) -> str:
    return "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events)


def as_text(content: object) -> str:
    return content if isinstance(content, str) else json.dumps(content, ensure_ascii=False)


def json_lines(text: str) -> list[Json]:
    """The objects in a log that has one on each line, among other lines."""
    found = []
    for line in text.split("\n"):
        try:
            value = json.loads(line)
        except ValueError:
            continue
        if isinstance(value, dict):
            found.append(value)
    return found
