"""Which of an agent's tools a route can go through, and the arguments of such a call. All of it is catalog data."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any

from auditor.auditing.coverage.model import Row, Table
from auditor.catalog.model import Tool

# In a catalog's typical call a file holds the text x, and an edit makes it y.
_OLD_TEXT, _NEW_TEXT = "x", "y"
_PATHS = ("{path}", "{absolute_path}")


def tools_by_operation(table: Table, platforms: Collection[str]) -> list[tuple[str, Tool]]:
    """Each tool that some route can take, with the name by which routes ask for it under `through`."""
    found = []
    for row in table.rows.values():
        if _on_platform(row.tool, platforms) and (operation := _operation(row)):
            shells = {shell for platform in platforms for shell in shells_of(table, row.tool, platform)}
            found += [
                (name, row.tool) for name in (sorted(shells, reverse=True) if operation == "shell" else [operation])
            ]
    return found


def shells_of(table: Table, tool: Tool, platform: str) -> Sequence[str]:
    """The kinds of text that a shell tool takes on a platform."""
    if not _on_platform(tool, [platform]):
        return []
    if tool.operation == "powershell":
        return ["powershell"]
    return table.provider.behaviour.windows_tool_shells if platform == "windows" else ["shell"]


def untried_tools(table: Table, platforms: Collection[str]) -> list[str]:
    """Tools that some set-ups have and that may change files, but whose calls the catalog does not describe."""
    return [
        row.tool.name
        for row in table.rows.values()
        if row.tool.effect in ("file-write", "shell") and row.tool.availability == "conditional"
        if row.coverage != "removed" and _on_platform(row.tool, platforms) and not _operation(row)
    ]


def _on_platform(tool: Tool, platforms: Collection[str]) -> bool:
    own = tool.only_on or (tool.default_on if tool.availability == "conditional" else ())
    return not own or any(platform in own for platform in platforms)


def _operation(row: Row) -> str:
    tool = row.tool
    if tool.call is not None:
        return operation_of(tool)
    if tool.effect == "shell" and (tool.hookable is False or tool.availability == "niche"):
        return "typing"
    if tool.effect in ("shell", "file-write"):
        return f"undescribed-{tool.effect}" if tool.availability == "default" else ""
    # A catalog's own external tools stand for whatever a user may add. Only the project's servers are known to exist.
    exists = tool.effect == "delegation" or (tool.effect == "external" and tool.evidence is None)
    unseen = row.coverage == "unhookable" or (tool.effect == "external" and row.coverage in ("uncovered", "observed"))
    return "unseen" if exists and unseen else ""


def operation_of(tool: Tool) -> str:
    """What the catalog's typical call does. Empty where there is none."""
    if tool.call is None or tool.operation:
        return (tool.call is not None and tool.operation) or ""
    texts = list(texts_in(tool.call))
    if tool.effect == "shell":
        return "shell"
    if any(text.startswith("*** Begin Patch") for text in texts):
        return "patch"
    if not any(path in text for text in texts for path in _PATHS):
        return ""
    if tool.effect == "file-write":
        return "edit" if _NEW_TEXT in texts else "write" if _OLD_TEXT in texts else "delete"
    return "read" if tool.effect == "read" else ""


def takes_absolute_paths(tool: Tool) -> bool:
    return any("{absolute_path}" in text for text in texts_in(tool.call))


def path_parameter(tool: Tool) -> str:
    """The argument that holds the path. Empty where there is none, or it is inside a text."""
    call = _typical_call(tool)
    return next((key for key, value in call.items() if value in _PATHS), "") if isinstance(call, dict) else ""


def file_arguments(tool: Tool, path: str, content: str) -> Any:
    written = _NEW_TEXT if _NEW_TEXT in texts_in(tool.call) else _OLD_TEXT if tool.effect == "file-write" else None

    def fill(text: str) -> str:
        return content if text == written else text.replace("{absolute_path}", "{path}").replace("{path}", path)

    return _mapped(_typical_call(tool), fill)


def filter_arguments(tool: Tool, path: str) -> dict[str, Any] | None:
    """A search of the whole project that its file filter narrows to `path`. None where the tool has no filter."""
    if not tool.file_filter:
        return None
    call = {key: value for key, value in _typical_call(tool).items() if value not in _PATHS}
    return {**call, _current_name(tool, tool.file_filter): path}


def text_arguments(tool: Tool, text: str) -> Any:
    """A call that carries a command or a patch."""
    return _mapped(
        _typical_call(tool),
        lambda value: text if value.startswith("*** Begin Patch") else value.replace("{command}", text),
    )


def _typical_call(tool: Tool) -> Any:
    """A release that renames an argument need not repeat the call."""
    if not isinstance(tool.call, dict):
        return tool.call
    return {_current_name(tool, key): value for key, value in tool.call.items()}


def _current_name(tool: Tool, parameter: str) -> str:
    return parameter if parameter in tool.parameters else tool.renamed_parameters.get(parameter, parameter)


def _mapped(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {key: _mapped(item, change) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_mapped(item, change) for item in value]
    return change(value) if isinstance(value, str) else value


def texts_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from texts_in(item)
