"""From an agent's payload to a tool call. agents.json says where each agent puts its parts."""

from __future__ import annotations

from auditor.effects.model import Text, UnreadableCallError
from auditor.enforcer.quick_json import parse_json
from auditor.syntax.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping, Sequence
    from typing import Any


class HookCall(Record):
    tool: str
    kind: str  # what the catalogs say that it does; empty for a tool that they lack
    arguments: Any
    folder: str  # as the agent gives it; may be empty
    readings: tuple[tuple[str, str], ...] = ()  # for an MCP tool, each server and tool that it can be

    def texts(self, keys: Sequence[str]) -> list[Text]:
        """The strings under any of the keys, at any depth."""
        return [text for key, text in strings_in(self.arguments) if key in keys]

    def is_set(self, keys: Sequence[str]) -> bool:
        return isinstance(self.arguments, dict) and any(self.arguments.get(key) for key in keys)


def strings_in(value: Any, key: str = "") -> Iterator[tuple[str, Text]]:
    """Each string, with the nearest key above it."""
    if isinstance(value, dict):
        for inner_key, item in value.items():
            yield from strings_in(item, inner_key)
    elif isinstance(value, list):
        for item in value:
            yield from strings_in(item, key)
    elif isinstance(value, str) and value:
        yield key, Text(value)


def decode(payload: Any, agents: Mapping[str, Any]) -> HookCall:
    for envelope in agents["envelopes"]:
        name = _under(payload, envelope["tool"])
        if isinstance(name, str) and name:
            break
    else:
        raise UnreadableCallError("it names no tool")
    arguments = _under(payload, envelope["arguments"])
    if isinstance(arguments, str) and _is_json_object(arguments):
        arguments = parse_json(arguments)
    kind = next((kind for kind, tools in agents["tools"].items() if name in tools), "")
    readings = () if kind else _mcp_readings(name, payload, agents)
    return HookCall(name, kind, arguments, str(payload.get("cwd") or ""), readings)


def _is_json_object(text: str) -> bool:
    """A bare command may start with a brace too, as `{ make; } > log` does."""
    text = text.lstrip()
    return text.startswith("{") and text[1:].lstrip().startswith(('"', "}"))


def _under(value: Any, keys: Sequence[str]) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _mcp_readings(name: str, payload: Any, agents: Mapping[str, Any]) -> tuple[tuple[str, str], ...]:
    """A name such as `a-b-c` can be split in several ways, unless the payload has its parts."""
    for server_keys, tool_keys in agents["mcp_fields"]:
        server, tool = _under(payload, server_keys), _under(payload, tool_keys)
        if isinstance(server, str) and isinstance(tool, str):
            return ((server, tool),)
    for template in agents["mcp_names"]:  # the most telling first
        prefix, has_server, rest = template.removesuffix("{tool}").partition("{server}")
        if not name.startswith(prefix):
            continue
        if not has_server:
            return (("", name.removeprefix(prefix)),)
        parts = name.removeprefix(prefix).split(rest)
        if len(parts) > 1:
            return tuple((rest.join(parts[:at]), rest.join(parts[at:])) for at in range(1, len(parts)))
    return ()
