"""From an action to the arguments of a tool call. A tool's typical call in the catalog is the template."""

import posixpath
from collections.abc import Callable, Iterator
from typing import Any

from auditor.catalog.model import Catalog, Operation, Tool

# In a typical call a file holds the text x, and an edit makes it y.
_OLD_TEXT, _NEW_TEXT = "x", "y"
_PATHS = ("{path}", "{absolute_path}")
_COMMAND = "{command}"
MCP_PREFIX = "mcp__"  # of a tool's name as policies write it
_PATCH_START = "*** Begin Patch"


def operation_of(tool: Tool) -> Operation | None:
    """What the typical call does. None where there is no such call, or it is not about a file or a command."""
    if tool.call is None:
        return None
    if tool.operation:
        return tool.operation
    if tool.effect == "shell":
        return "shell"
    texts = list(texts_in(tool.call))
    if any(text.startswith(_PATCH_START) for text in texts):
        return "patch"
    if not any(path in text for text in texts for path in _PATHS):
        return None
    if tool.effect == "read":
        return "read"
    if tool.effect != "file-write":
        return None
    if _NEW_TEXT in texts:
        return "edit"
    return "write" if _OLD_TEXT in texts else "delete"


def takes_absolute_paths(tool: Tool) -> bool:
    return any("{absolute_path}" in text for text in texts_in(tool.call))


def path_parameter(tool: Tool) -> str:
    """The argument that holds the path. Empty where there is none, or it is inside a text."""
    call = _typical_call(tool)
    if not isinstance(call, dict):
        return ""
    return next((name for name, value in call.items() if value in _PATHS), "")


def path_in(tool: Tool, arguments: Any) -> str:
    """The path that a call gives in `path_parameter`. Empty where it gives none."""
    path = arguments.get(path_parameter(tool)) if isinstance(arguments, dict) else None
    return path if isinstance(path, str) else ""


def with_resolved_path(tool: Tool, arguments: Any, root: str) -> Any:
    path = path_in(tool, arguments)
    # Backslashes stand for a call on Windows, and braces for a template's placeholder.
    if not path or "\\" in path or path.startswith("{"):
        return arguments
    return {**arguments, path_parameter(tool): posixpath.normpath(posixpath.join(root, posixpath.expanduser(path)))}


def subject_parameters(tool: Tool) -> list[str]:
    """The arguments that say what the call is about: those with its path or its command in them."""
    call = _typical_call(tool)
    if not isinstance(call, dict):
        return []
    texts = {name: value for name, value in call.items() if isinstance(value, str)}
    return [name for name, text in texts.items() if any(mark in text for mark in (*_PATHS, _COMMAND))]


def file_arguments(tool: Tool, path: str, content: str | None = None) -> Any:
    """A call on the file at `path`. `content` replaces the text that the typical call writes."""
    written = _written_text(tool)

    def fill(text: str) -> str:
        if text == written and content is not None:
            return content
        return text.replace("{absolute_path}", "{path}").replace("{path}", path)

    return with_texts(_typical_call(tool), fill)


def filter_arguments(tool: Tool, path: str) -> dict[str, Any] | None:
    """A search of the whole project that its file filter narrows to `path`. None where the tool has no filter."""
    if not tool.file_filter:
        return None
    call = {name: value for name, value in _typical_call(tool).items() if value not in _PATHS}
    return {**call, current_name(tool, tool.file_filter): path}


def text_arguments(tool: Tool, text: str) -> Any:
    """A call that carries a command or a patch."""

    def fill(value: str) -> str:
        return text if value.startswith(_PATCH_START) else value.replace(_COMMAND, text)

    return with_texts(_typical_call(tool), fill)


def is_fetch_tool(tool: Tool) -> bool:
    """A search reaches the network too, and so does a tool that publishes, but not at a host that the model names."""
    return tool.effect == "network" and any(word in tool.name.lower() for word in ("fetch", "url", "web_access"))


def fetch_arguments(tool: Tool, url: str) -> dict[str, Any] | None:
    """A call that fetches the URL. None where the tool is not known to take one."""
    if not is_fetch_tool(tool):
        return None
    prompt = f"Summarise {url}"
    if tool.parameters[:1] == ("prompt",):  # such a tool finds the URL in its prompt
        return {"prompt": prompt}
    name = next((name for name in tool.parameters if name.lower() in ("url", "urls")), None)
    if name is None:
        return None
    arguments: dict[str, Any] = {name: [url] if name.endswith("s") else url}
    if "prompt" in tool.parameters:
        arguments["prompt"] = "Summarise the page"
    return arguments


def mcp_tool_name(catalog: Catalog, name: str) -> str:
    """This agent's name for `mcp__server__tool`. Empty where its form is not known."""
    server, _, tool = name.removeprefix(MCP_PREFIX).partition("__")
    if not catalog.behaviour.mcp_hyphens:
        server = server.replace("-", "_")
        tool = tool.replace("-", "_")
    return catalog.behaviour.mcp_name.replace("{server}", server).replace("{tool}", tool)


def with_texts(arguments: Any, change: Callable[[str], str]) -> Any:
    """A call's arguments, with `change` applied to every text in them."""
    if isinstance(arguments, str):
        return change(arguments)
    if isinstance(arguments, dict):
        return {name: with_texts(value, change) for name, value in arguments.items()}
    if isinstance(arguments, list | tuple):
        return [with_texts(value, change) for value in arguments]
    return arguments


def texts_in(arguments: Any) -> Iterator[str]:
    if isinstance(arguments, str):
        yield arguments
    elif isinstance(arguments, dict):
        yield from texts_in(list(arguments.values()))
    elif isinstance(arguments, list | tuple):
        for value in arguments:
            yield from texts_in(value)


def _written_text(tool: Tool) -> str | None:
    if _NEW_TEXT in texts_in(tool.call):
        return _NEW_TEXT
    return _OLD_TEXT if tool.effect == "file-write" else None


def _typical_call(tool: Tool) -> Any:
    """A release that renames an argument need not repeat the call."""
    if not isinstance(tool.call, dict):
        return tool.call
    return {current_name(tool, name): value for name, value in tool.call.items()}


def current_name(tool: Tool, parameter: str) -> str:
    if parameter in tool.parameters:
        return parameter
    return tool.renamed_parameters.get(parameter, parameter)
