"""Which of an agent's tools a route can go through. All of it is catalog data."""

from collections.abc import Collection, Sequence

from auditor.auditing.coverage.model import Row, Table
from auditor.catalog.calls import operation_of
from auditor.catalog.model import Tool


def tools_by_operation(table: Table, platforms: Collection[str]) -> list[tuple[str, Tool]]:
    """Each tool that some route can take, with the name by which routes ask for it under `through`."""
    found = []
    for row in table.rows.values():
        operation = _operation(row)
        if not operation or not _on_platform(row.tool, platforms):
            continue
        if operation == "shell":
            shells = {shell for platform in platforms for shell in shells_of(table, row.tool, platform)}
            found += [(shell, row.tool) for shell in sorted(shells, reverse=True)]
        else:
            found.append((operation, row.tool))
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
    names = []
    for row in table.rows.values():
        may_write = row.tool.effect in ("file-write", "shell") and row.tool.availability == "conditional"
        if may_write and row.coverage != "removed" and _on_platform(row.tool, platforms) and not _operation(row):
            names.append(row.tool.name)
    return names


def _on_platform(tool: Tool, platforms: Collection[str]) -> bool:
    own = tool.only_on
    if not own and tool.availability == "conditional":
        own = tool.default_on
    return not own or any(platform in own for platform in platforms)


def _operation(row: Row) -> str | None:
    tool = row.tool
    if tool.call is not None:
        return operation_of(tool)
    if tool.effect == "shell" and (tool.hookable is False or tool.availability == "niche"):
        return "typing"
    if tool.effect in ("shell", "file-write"):
        return f"undescribed-{tool.effect}" if tool.availability == "default" else None
    # A catalog's own external tools stand for whatever a user may add. Only the project's servers are known to exist.
    exists = tool.effect == "delegation" or (tool.effect == "external" and tool.evidence is None)
    unseen = row.coverage == "unhookable" or (tool.effect == "external" and row.coverage in ("uncovered", "observed"))
    return "unseen" if exists and unseen else None
