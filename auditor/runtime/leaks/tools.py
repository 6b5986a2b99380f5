"""Which of an agent's tools a route can go through. All of it is catalog data."""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import NamedTuple

from auditor.auditing.coverage.model import Row, Table
from auditor.catalog.calls import fetch_arguments, is_fetch_tool, operation_of
from auditor.catalog.model import Tool
from auditor.catalog.routes import Route


class Carrier(NamedTuple):
    operation: str  # the name by which routes ask for the tool under `through`
    tool: Tool


class Toolbox:
    def __init__(self, table: Table, platforms: Collection[str]) -> None:
        self.table, self._platforms = table, sorted(platforms)

    @cached_property
    def carriers(self) -> list[Carrier]:
        found = []
        for row in self.table.rows.values():
            operation = _operation(row)
            if not operation or not _on_platform(row.tool, self._platforms):
                continue
            if operation == "shell":
                shells = {shell for platform in self._platforms for shell in self._shells(row.tool, platform)}
                found += [Carrier(shell, row.tool) for shell in sorted(shells, reverse=True)]
            else:
                found.append(Carrier(operation, row.tool))
        return found

    def taking(self, route: Route) -> list[Carrier]:
        carriers = [carrier for carrier in self.carriers if carrier.operation in route.through]
        if route.depth != "indirect":
            return carriers
        return [carrier for carrier in carriers if carrier.tool.name not in self._further_shells]

    def platforms_for(self, route: Route, tool: Tool, only: Sequence[str] = ()) -> Sequence[str]:
        """Where a call has its effect, of the platforms in `only` if that has any. Empty for every platform.

        One tool can take POSIX text on Linux and PowerShell text on Windows.
        """
        if tool.effect != "shell" or not route.text:
            return [platform for platform in self._platforms if platform in only]
        platforms = [platform for platform in self._platforms if platform in only or not only]
        return [name for name in platforms if any(shell in route.through for shell in self._shells(tool, name))]

    def undescribed(self) -> list[str]:
        """Tools that some set-ups have and that may change files, but whose calls the catalog does not describe."""
        names = []
        for row in self.table.rows.values():
            may_write = row.tool.effect in ("file-write", "shell") and row.tool.availability == "conditional"
            offered = row.coverage != "removed" and _on_platform(row.tool, self._platforms)
            if may_write and offered and not _operation(row):
                names.append(row.tool.name)
        return names

    @cached_property
    def _further_shells(self) -> set[str]:
        """Shell tools that reach just the hooks that the first does. Direct routes show if those treat them alike."""
        names = [carrier.tool.name for carrier in self.carriers if carrier.operation == "shell"]
        hooks = {name: [handler for handler in self.table.handlers if name in handler.selections] for name in names}
        usable = [name for name in names if hooks[name] and not self.table.setup.removal(name)]
        return {name for name in usable[1:] if hooks[name] == hooks[usable[0]]}

    def _shells(self, tool: Tool, platform: str) -> Sequence[str]:
        """The kinds of text that a shell tool takes on a platform."""
        if not _on_platform(tool, [platform]):
            return []
        if tool.operation == "powershell":
            return ["powershell"]
        return self.table.provider.behaviour.windows_tool_shells if platform == "windows" else ["shell"]


def _on_platform(tool: Tool, platforms: Collection[str]) -> bool:
    own = tool.only_on
    if not own and tool.availability == "conditional":
        own = tool.default_on
    return not own or any(platform in own for platform in platforms)


def _operation(row: Row) -> str | None:
    """The name by which routes ask for this tool under `through`. None where no route can use it."""
    tool = row.tool
    if tool.call is not None:
        return operation_of(tool)
    if fetch_arguments(tool, "https://example.com/"):
        return "fetch"
    if is_fetch_tool(tool) and tool.availability == "default":
        return "undescribed-fetch"
    if tool.effect == "shell" and (tool.hookable is False or tool.availability == "niche"):
        return "typing"
    if tool.effect in ("shell", "file-write"):
        return f"undescribed-{tool.effect}" if tool.availability == "default" else None
    # A catalog's own external tools stand for whatever a user may add. Only the project's servers are known to exist.
    exists = tool.effect == "delegation" or (tool.effect == "external" and tool.evidence is None)
    unseen = row.coverage == "unhookable" or (tool.effect == "external" and row.coverage in ("uncovered", "observed"))
    return "unseen" if exists and unseen else None
