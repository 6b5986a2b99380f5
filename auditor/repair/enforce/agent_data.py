"""The guard's agents.json: what the catalogs know of tools and payloads."""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from auditor.catalog import calls
from auditor.catalog.library import Library
from auditor.catalog.model import Tool
from auditor.project.source import Location
from auditor.providers.base import Provider
from auditor.providers.model import Hook
from auditor.providers.registry import provider_class

Keys = tuple[str, ...]  # the way to a value in a payload

_PATH, _COMMAND, _ROOT = "/project/the-path", "the-command", "/project"
_ASK_FORM = "permissionDecision"
# What a parameter holds, by its name.
_PARAMETERS = {
    "path": r"(?i)^(?!include|force|max).*(path|file)s?$",
    "command": r"(?i)^(command|input|chars|patch)$",
    "folder": r"(?i)^cwd$|dir",
    "filter": r"(?i)^(include(_?pattern)?s?$|glob)",
    "query": r"(?i)^(pattern|query)$",
    "names_only": r"(?i)^names_only$",
    "no_ignore": r"(?i)^no_ignore$|ignored",
    "language": r"(?i)^language$",
    "url": r"(?i)^urls?$",
}
# What MCP servers and new tools usually call them.
_USUAL = {
    "path": ("path", "paths", "source", "destination"),
    "command": ("command", "input", "patch"),
    "url": ("url", "urls", "uri"),
}
# Where a payload has an MCP tool's server and its own name apart.
_MCP_FIELDS = (
    (("mcp_context", "server_name"), ("mcp_context", "tool_name")),
    (("mcp_server_name",), ("tool_name",)),
    (("tool_info", "mcp_server_name"), ("tool_info", "mcp_tool_name")),
    (("toolCall", "args", "ServerName"), ("toolCall", "args", "ToolName")),
)
# Of two agents' tools with one name, the kind that comes first here wins.
_KINDS = ("typing", "shell", "powershell", "write", "search", "read", "fetch", "other", "listing")


def agent_data(library: Library, asking: Collection[str] = ()) -> dict[str, Any]:
    """Every agent is described, in use or not, because some start the hooks in another's config."""
    catalogs = [library.catalog(name) for name in library.providers]
    providers = [provider_class(each.provider)(each) for each in catalogs if each.behaviour.guard_entry]
    kinds: dict[str, set[str]] = defaultdict(set)
    keys = {role: set(_USUAL.get(role, ())) for role in _PARAMETERS}
    envelopes: set[tuple[Keys, Keys]] = set()
    for provider in providers:
        for tool in (*provider.catalog.tools.values(), *provider.catalog.retired_tools.values()):
            names = {tool.seen_as, *tool.aliases, *tool.disputed_names}
            for name, tool_at, subject_at in _as_sent(provider, tool):
                names.add(name)
                envelopes.add((tool_at, _holder(tool_at, subject_at)))
                keys["command" if _carries_text(tool) else "path"].add(subject_at[-1])
            for role, parameter in _parameters(tool):
                keys[role].add(parameter)
            if kind := _kind(tool):
                for name in names:
                    kinds[name].add(kind)
    chosen = {name: min(found, key=_KINDS.index) for name, found in sorted(kinds.items())}
    # An envelope whose arguments are the payload itself fits any payload, so it is tried last.
    ordered = sorted(envelopes, key=lambda envelope: (not envelope[1], envelope))
    marks = {provider.behaviour.payload_mark for provider in providers if not provider.behaviour.guard_asks}
    return {
        "envelopes": [{"tool": name, "arguments": arguments} for name, arguments in ordered],
        "arguments": {role: sorted(names) for role, names in keys.items()},
        "tools": {kind: [name for name in chosen if chosen[name] == kind] for kind in _KINDS},
        "mcp_names": _mcp_names(providers),
        "mcp_fields": _MCP_FIELDS,
        "asks": dict.fromkeys(sorted(asking), _ASK_FORM),
        "fields_of_those_that_never_ask": sorted(marks - {""}),
    }


def _mcp_names(providers: Sequence[Provider]) -> list[str]:
    """The templates, those with the most fixed text first."""
    templates = {provider.behaviour.mcp_name for provider in providers} - {"", "{tool}"}
    return sorted(templates, key=lambda template: (-len(re.sub(r"\{\w+\}", "", template)), template))


def _parameters(tool: Tool) -> Iterator[tuple[str, str]]:
    """Each parameter that the guard looks at, with what it holds."""
    if _kind(tool) in ("other", "listing"):
        return
    for name in (*tool.parameters, *tool.renamed_parameters, *tool.disputed_parameters, tool.file_filter):
        for role, pattern in _PARAMETERS.items():
            if re.search(pattern, name) and (role != "folder" or tool.effect == "shell"):
                yield role, name


def _carries_text(tool: Tool) -> bool:
    return tool.effect == "shell" or calls.operation_of(tool) == "patch"


def _kind(tool: Tool) -> str:
    """Empty where the catalog does not describe the call, so that the guard checks whatever paths it finds."""
    operation = calls.operation_of(tool)
    if tool.effect == "shell":
        has_other_uses = tool.also_as or "action" in tool.parameters
        if operation in ("shell", "powershell") and not has_other_uses:
            return operation
        return "typing"  # it may come without a command
    if tool.effect == "file-write":
        return "write" if operation else ""
    if tool.effect == "read":
        return _kind_of_reading(tool, operation)
    if tool.effect == "network" and re.search("(?i)fetch|url", tool.name):
        return "fetch"
    return "" if tool.effect in ("external", "unknown") else "other"


def _kind_of_reading(tool: Tool, operation: str | None) -> str:
    if operation:
        return "search" if operation == "search" else "read"
    if re.search("(?i)list|glob|find|^ls$", tool.name):
        return "listing"
    has_filter = any(re.search(_PARAMETERS["filter"], name) for name in tool.parameters)
    return "search" if has_filter else ""


def _as_sent(provider: Provider, tool: Tool) -> Iterator[tuple[str, Keys, Keys]]:
    """For a typical call on each event: the name that the hook is sent, where it is, and where the path or text is."""
    if not calls.operation_of(tool):
        return
    if _carries_text(tool):
        subject, arguments = _COMMAND, calls.text_arguments(tool, _COMMAND)
    else:
        subject, arguments = _PATH, calls.file_arguments(tool, _PATH, "y")
    for event in provider.catalog.events.values():
        selection = provider.select(Hook(event, "command", "", Location("")), tool)
        if not event.vetoes or event.protocol == "permission" or selection.selected is False:
            continue
        places = dict(_places(provider.payload(selection, tool, arguments, _ROOT)))
        name = next((name for name in (selection.name, event.name) if name in places), None)
        if name is None or subject not in places:
            continue
        subject_at = places[subject]
        if not isinstance(arguments, dict) and len(subject_at) == 1:  # the arguments are one text
            subject_at = (*subject_at, "input")
        yield name, places[name], subject_at


def _holder(tool_at: Keys, found: Keys) -> Keys:
    """The arguments stand beside the tool's name, or else are part of the payload itself."""
    return found[: len(tool_at)] if len(found) > len(tool_at) else ()


def _places(value: Any, keys: Keys = ()) -> Iterator[tuple[str, Keys]]:
    if isinstance(value, str) and value.startswith("{"):
        value = json.loads(value)
    if isinstance(value, str):
        yield value, keys
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from _places(item, (*keys, key))
    elif isinstance(value, list):
        for item in value:
            yield from _places(item, keys)
