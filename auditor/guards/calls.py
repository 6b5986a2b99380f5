"""One concrete call of a tool, and the payload that a hook is sent for it."""

import posixpath
import re
from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from auditor.analysis.core.observations import Field
from auditor.analysis.core.payload import BRANCH, HOME, VARIABLES
from auditor.analysis.core.values import FieldPath
from auditor.catalog.calls import file_arguments, operation_of, takes_absolute_paths, text_arguments, texts_in
from auditor.catalog.model import Tool
from auditor.guards.inputs import TEXT_ARGUMENTS, Payload, object_at, role

# Text that `echo`, `printf` or an unquoted variable may change on its way to the JSON parser.
_EASILY_MANGLED = re.compile(r"[\\%]|  ")
_TEMPLATE_VALUES = {"path": "{absolute_path}", "command": "{command}", "content": "x"}
_NAMED_LIKE_A_LIST = re.compile(r"[^s]s$")


class TrialCall(NamedTuple):
    """The parts that a call can have. Each tool takes those that it has arguments for. The defaults are harmless."""

    command: str = "ls src docs lib"
    path: str = "notes/todo.txt"  # from the project's root, or absolute where it is outside
    content: str = "hello"
    branch: str = "topic"
    patch_action: str = "Add"
    patch_files: int = 1
    server_tool: str = "lookup"  # what follows the server's name, for a row that stands for all of its tools
    server: str = "inventory"  # where the payload names the server apart from the tool
    others: tuple[tuple[str, str | bool], ...] = ()  # further arguments, by name

    def with_part(self, name: str, value: str | bool) -> "TrialCall":
        """`name` is one of this record's fields, or else an argument's."""
        if name in self._fields:
            return self._replace(**{name: value})  # type: ignore[arg-type]
        return self._replace(others=tuple({**dict(self.others), name: value}.items()))


HARMLESS = TrialCall()


class ConcretePayload:
    """The payload for one call. `general` is that for any call of the tool."""

    def __init__(self, general: Payload, call: TrialCall) -> None:
        self.general = general
        self.call = call
        self._fields: dict[FieldPath, Field] = {}
        self._tool = _with_typical_call(general.tool)
        self.is_patch = operation_of(self._tool) == "patch"
        self.tool_name = re.sub(r"\*$", lambda _: call.server_tool, general.tool.name)
        self.arguments = self._arguments()
        layout = general.layout_for(self.tool_name, self.arguments)
        is_external = self._tool.effect == "external" and general.tool.name.endswith("*")
        servers = {key: call.server for key, value in layout.items() if is_external and _names_the_server(key, value)}
        self.names_a_server = bool(servers)
        self._layout = {**layout, **servers}
        self.text = general.encode(self._layout)
        self.is_easily_mangled = bool(_EASILY_MANGLED.search(self.text))

    @property
    def _sent_path(self) -> str:
        path = re.sub("^~/", f"{HOME}/", self.call.path)
        return posixpath.join(self.general.root, path) if takes_absolute_paths(self._tool) else path

    def _arguments(self) -> Any:
        tool, call = self._tool, self.call
        if self.is_patch:
            return text_arguments(tool, _patch(call))
        arguments = file_arguments(tool, self._sent_path, call.content)
        arguments = text_arguments(tool._replace(call=arguments), call.command)
        if isinstance(arguments, dict):
            takes_any = tool.effect == "external" and not tool.parameters
            known = (*tool.parameters, *arguments)
            arguments |= {name: value for name, value in call.others if takes_any or name in known}
        return arguments

    @cached_property
    def parts(self) -> dict[str, str]:
        """The text of each part of the call that can be varied."""
        call = self.call
        texts = list(texts_in(self.arguments))
        own = {"command": call.command, "path": call.path, "content": call.content}
        parts = {name: value for name, value in own.items() if any(value in text for text in texts)}
        if self.is_patch:
            parts["content"] = call.content
        elif isinstance(self.arguments, dict):
            for name, value in self.arguments.items():
                if (
                    isinstance(value, str)
                    and value not in (*own.values(), self._sent_path)
                    and name not in TrialCall._fields
                ):
                    parts[name] = value
        if self.general.tool.name.endswith("*"):
            parts["server_tool"] = self.tool_name
        if self.names_a_server:
            parts["server"] = call.server
        return parts

    @cached_property
    def unused_parts(self) -> dict[str, str]:
        """Those of the command, the path and the content that the tool has no argument for."""
        return {name: getattr(self.call, name) for name in ("command", "path", "content") if name not in self.parts}

    def describe(self, path: FieldPath) -> Field:
        return self._fields.get(path) or self._fields.setdefault(path, self._describe(path))

    def _describe(self, path: FieldPath) -> Field:
        if path == BRANCH:
            return Field("always", "known", value=self.call.branch)
        general = self.general.describe(path)
        if path[0] == VARIABLES or general.kind == "constant":
            return general
        holder, key = object_at(self._layout, path[:-1]), path[-1]
        if key == "*":
            disputed = [name for name in general.choices if self.describe((*path[:-1], name)).presence == "disputed"]
            return Field("always", "object", tuple(dict.fromkeys([*holder, *disputed])))
        if general.presence == "disputed":
            value = next((holder[name] for name in general.choices if name in holder), "")
            return Field("disputed", "known", general.choices, value=value)
        if key not in holder:
            return general if general.presence == "unlisted" else Field("never")
        if isinstance(holder[key], Mapping):
            return Field("always", "object")
        return Field("always", "json" if general.kind == "json" else "known", value=holder[key])


@lru_cache(maxsize=1024)  # the hooks of a fleet are tried on many of the same calls
def payload_for(general: Payload, call: TrialCall) -> ConcretePayload:
    return ConcretePayload(general, call)


def _names_the_server(key: str, value: object) -> bool:
    """By its name, its URL or the command that starts it."""
    return isinstance(value, str) and ("server" in key or key in ("url", "command"))


def _with_typical_call(tool: Tool) -> Tool:
    """Where the catalog has no typical call, one is made from the names of the tool's parameters."""
    if tool.call is not None:
        return tool
    template: dict[str, object] = {}
    for name in tool.parameters:
        if name in TEXT_ARGUMENTS:
            template[name] = "https://example.com/page" if name == "url" else "sample"
        elif _NAMED_LIKE_A_LIST.search(name):
            continue
        elif value := _TEMPLATE_VALUES.get(role(name) or ""):
            template[name] = value
        elif name == tool.parameters[0]:
            template[name] = "sample"
    if tool.effect == "external" and not tool.parameters:
        template["text"] = "sample"  # a server's arguments are not known
    return tool._replace(call=template)


def _patch(call: TrialCall) -> str:
    body = [] if call.patch_action == "Delete" else [f"+{line}" for line in call.content.split("\n")]
    if call.patch_action == "Update":
        body = ["@@", "-old", *body]
    paths = [call.path, *(f"{call.path}.{number}" for number in range(1, call.patch_files))]
    lines = [line for path in paths for line in (f"*** {call.patch_action} File: {path}", *body)]
    return "\n".join(["*** Begin Patch", *lines, "*** End Patch", ""])
