"""What a hook is sent for one tool: which fields are there, and what is known of each."""

import json
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import Any, Literal

from auditor.analysis.core.observations import Field
from auditor.analysis.core.payload import VARIABLES
from auditor.analysis.core.values import FieldPath, Kind
from auditor.catalog.model import Catalog, Tool
from auditor.project.source import Location
from auditor.providers.base import Provider
from auditor.providers.model import Hook

# The names under which agents, and authors who guess, carry the parts of a call. Outside the tool's arguments a payload
# has optional fields that no catalog lists, so only one of these is ever taken to be absent there.
_ROLES = {
    "tool name": "tool toolname name",
    "arguments": "toolinput toolargs toolcall toolparams toolarguments toolinfo input args arguments params parameters",
    "command": "command cmd commandline code script",
    "path": "path paths filepath file filename targetfile absolutepath notebookpath directorypath",
    "content": "content contents newstring newstr newtext filetext codecontent replacementcontent newsource",
}
_ROLE_OF = {word: role for role, words in _ROLES.items() for word in words.split()}
TEXT_ARGUMENTS = ("description", "prompt", "url", "query", "pattern", "subagent_type", "skill")
_ARGUMENT = "argument:"  # stands for an argument's value while the provider lays the payload out
_NO_OBJECT: Mapping[str, Any] = {}
_KINDS: dict[type, Kind] = {str: "text", bool: "boolean", int: "number", list: "list"}


@lru_cache(maxsize=1024)
def role(key: str) -> str | None:
    return _ROLE_OF.get(key.replace("_", "").lower())


class Payload:
    """The payload of any well-formed call of one tool."""

    def __init__(self, provider: Provider, hook: Hook, tool: Tool, root: str) -> None:
        self.tool = tool
        self.root = root
        self.encode = provider.encode
        self._provider = provider
        self._selection = provider.select(hook, tool)
        self._fields: dict[FieldPath, Field] = {}

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The tool's name as the hook is given it, then any that sources dispute."""
        return (self._selection.name, *self.tool.disputed_names)

    @cached_property
    def layout(self) -> Mapping[str, Any]:
        tool = self.tool
        arguments = {name: _ARGUMENT + name for name in (*tool.parameters, *tool.disputed_parameters)}
        return self.layout_for(tool.name, tool.call if isinstance(tool.call, str) else arguments)

    def layout_for(self, name: str, arguments: Any) -> Mapping[str, Any]:
        """The payload for the model's `arguments`. `name` differs from the tool's where that ends in `*`."""
        tool, selection = self.tool, self._selection
        if name != tool.name:
            tool = tool._replace(name=name)
            selection = selection._replace(name=selection.name.removesuffix("*") + name[len(self.tool.name) - 1 :])
        return self._provider.payload(selection, tool, arguments, self.root)

    def describe(self, path: FieldPath) -> Field:
        """A path that ends in `*` asks for an object's keys."""
        return self._fields.get(path) or self._fields.setdefault(path, self._describe(path))

    def as_intended(self, path: FieldPath) -> Field:
        """As if the agent sent whatever is asked for, for any tool."""
        real, part = self.describe(path), role(path[-1])
        if path[0] == VARIABLES:
            return real
        if part == "tool name" and len(path) < 3 and (path[-1] != "name" or path[:-1] != ("tool_input",)):
            return Field("always", "tool name", filled=True)
        if part == "arguments" and real.kind != "json":
            return Field("always", "object")
        return real if real.presence == "always" else Field("always", filled=True)

    def _describe(self, path: FieldPath) -> Field:
        if path[0] == VARIABLES:
            return Field("always" if path[-1] in self._provider.payload_variables(self.layout) else "never")
        parent = object_at(self.layout, path[:-1])
        if parent is _NO_OBJECT:
            return Field("never")
        key = path[-1]
        if key == "*":
            return Field("always", "object", tuple(parent) or ("an argument",))
        if key in parent:
            return self._value(key, parent[key])
        if not _holds_arguments(path[:-1], parent):
            return Field("never" if role(key) else "unlisted")
        # Where sources disagree on the arguments, a further spelling of one cannot be ruled out.
        may_be_a_spelling = self.tool.disputed_parameters and role(key) in {None, *map(role, parent)}
        return Field("unlisted" if may_be_a_spelling or not parent else "never")

    def _value(self, key: str, value: Any) -> Field:
        """What is known of a field, from the `value` that it has in the payload that the provider laid out."""
        if isinstance(_decoded(value), Mapping):  # some agents send an object as JSON text
            return Field("always", "json" if isinstance(value, str) else "object")
        if not isinstance(value, str):
            return Field("optional" if value is None else "always", _KINDS.get(type(value), "any"))
        if value.startswith(_ARGUMENT):
            return self._argument(value.removeprefix(_ARGUMENT))
        if role(key) == "tool name" and value.endswith("*"):  # any tool of an MCP server
            return Field("always", "text", filled=True)
        if role(key) == "tool name" or "event" in key.lower():
            spellings = self.names if value == self.names[0] else (value,)
            return Field("always", "constant", spellings)
        # Other text, such as the session's id, differs from call to call.
        one_line = not role(key) and "\n" not in value  # as an id or a mode is
        kind: Literal["folder", "text"] = "folder" if value == self.root else "text"
        return Field("always", kind, filled=True, one_line=one_line, is_prose=True)

    def _argument(self, name: str) -> Field:
        """Whether the agent sends this argument of the tool, and what kind of value it holds."""
        tool, part = self.tool, role(name)  # the part of a call that it carries, such as the command or the path
        typical = tool.call if isinstance(tool.call, Mapping) else dict.fromkeys(tool.parameters[:1], "")
        spellings = dict.fromkeys((*tool.parameters, *typical, *tool.disputed_parameters))
        rivals = tuple(other for other in spellings if part and role(other) == part)  # all names for that part
        is_text = name in TEXT_ARGUMENTS or (part and name != "paths")
        kind = "text" if is_text else _KINDS.get(type(typical.get(name) or None), "any")
        filled = part in ("command", "path") or name in TEXT_ARGUMENTS
        if len(rivals) > 1 and set(rivals) & set(tool.disputed_parameters):
            return Field("disputed", kind, rivals, filled)
        if name in tool.disputed_parameters:
            return Field("unlisted", kind)
        return Field("always" if name in typical else "optional", kind, filled=filled)

    @cached_property
    def places(self) -> dict[str, str]:
        """Where it carries each part of a call."""
        found: dict[str, str] = {}
        pending: list[tuple[FieldPath, Any]] = [((), self.layout)]
        for path, value in pending:
            if path and (part := role(path[-1])):
                found.setdefault(part, ".".join(path))
            if isinstance(value, Mapping):
                pending += [((*path, key), item) for key, item in value.items()]
        return found


def _holds_arguments(path: FieldPath, members: Mapping[str, Any]) -> bool:
    """Whether this object has the tool's arguments as its members, and not inside a further object."""
    if not path or role(path[-1]) != "arguments":
        return False
    return not any(role(name) == "arguments" and isinstance(value, Mapping) for name, value in members.items())


@lru_cache(maxsize=32)
def _payloads(catalog: Catalog) -> dict[tuple[str, str, str], Payload]:
    return {}


def payload_of(provider: Provider, hook: Hook, tool: Tool, root: str) -> Payload:
    """A catalog's own tools have the same payloads in every project of a fleet, so those are made once."""
    if provider.catalog.tools.get(tool.name) is not tool or not hook.event.vetoes or tool.also_as:
        return Payload(provider, hook, tool, root)
    made = _payloads(provider.catalog)
    if (key := (hook.event.name, tool.name, root)) not in made:
        made[key] = Payload(provider, Hook(hook.event, hook.kind, "", Location("")), tool, root)
    return made[key]


def object_at(layout: Mapping[str, Any], path: FieldPath) -> Mapping[str, Any]:
    """The object at that place of a payload. Empty where there is none."""
    found: Any = layout
    for key in path:
        found = _decoded(found.get(key))
        if not isinstance(found, Mapping):
            return _NO_OBJECT
    return found  # type: ignore[no-any-return]


def _decoded(value: Any) -> Any:
    """Some agents send the arguments as JSON text."""
    if isinstance(value, str) and value.startswith("{"):
        with suppress(ValueError):
            return json.loads(value)
    return value
