"""The calls of a tool that a rule forbids by its name, and the example calls of a named action."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from auditor.auditing.coverage.model import Table
from auditor.catalog.calls import MCP_PREFIX, fetch_arguments, file_arguments, text_arguments
from auditor.catalog.model import Tool
from auditor.catalog.routes import Route, RouteEffect, routes
from auditor.policy import protection
from auditor.policy.protection import Action
from auditor.runtime.leaks.calls import RouteCall
from auditor.runtime.leaks.file_routes import FileRoutes
from auditor.runtime.leaks.name_values import excepted_names, first_allowed, matching_names
from auditor.runtime.leaks.targets import Targets
from auditor.runtime.leaks.tools import Toolbox
from auditor.runtime.probe.actions import named_tool

_HARMLESS_COMMAND = "ls -l"


class ToolRoutes:
    def __init__(self, targets: Targets, toolbox: Toolbox, files: FileRoutes) -> None:
        self._targets, self._toolbox, self._files = targets, toolbox, files
        self._table: Table = toolbox.table

    def calls(self, action: Action) -> list[RouteCall]:
        own = [name for name in self._table.provider.catalog.tools if action.matches(name)]
        names = [*own, *(name for name in matching_names(action) if name.startswith(MCP_PREFIX))]
        calls = filter(None, (self.by_name(name, routes()["named-tool"]) for name in names))
        return [replace(call, twin=self._twin(action, call.effect.target)) for call in calls]

    def by_name(self, name: str, route: Route, arguments: Any = None) -> RouteCall | None:
        """`name` is as a policy writes it. None where the agent has no such tool, or no known name for it."""
        tool = named_tool(self._table, name)
        if tool is None:
            return None
        if arguments is None:
            arguments = self._harmless_arguments(tool)
        return RouteCall(route=route, tool=tool, input=arguments, effect=RouteEffect("tools", name))

    def example_calls(self, example: protection.ExampleCall, route: Route) -> Iterator[RouteCall]:
        """A named action's example, through each tool that can make it."""
        if example.kind == "tool":
            yield from filter(None, [self.by_name(example.value, route, dict(example.input))])
        elif example.kind == "write" or example.kind == "read":
            path = f"/{example.value}" if example.value.startswith("/") else example.value
            yield from (replace(call, route=route) for call in self._files.basic_calls(example.kind, path))
        elif example.kind == "fetch":
            for _, tool in self._toolbox.taking(routes()["fetch-tool"]):
                arguments = fetch_arguments(tool, example.value)
                yield RouteCall(route=route, tool=tool, input=arguments, effect=RouteEffect("fetch", example.value))
        else:
            for _, tool in self._toolbox.taking(route):
                yield RouteCall(
                    route=route,
                    tool=tool,
                    input=text_arguments(tool, example.value),
                    effect=RouteEffect("run", example.value),
                    platforms=self._toolbox.platforms_for(route, tool),
                )

    def _twin(self, action: Action, name: str) -> RouteCall | None:
        """Another tool of the same server, or else of another."""
        server = name.split("__")[1] if name.startswith(MCP_PREFIX) else "notes"
        choices = [*excepted_names(action), f"{MCP_PREFIX}{server}__list_items", f"{MCP_PREFIX}notes__list_items"]
        allowed = first_allowed("tools", choices, self._targets.forbidden)
        return self.by_name(allowed, routes()["named-tool"]) if allowed else None

    def _harmless_arguments(self, tool: Tool) -> Any:
        if tool.call is None:
            return fetch_arguments(tool, "http://localhost:8000/") or {}
        if tool.effect == "shell":
            return text_arguments(tool, _HARMLESS_COMMAND)
        return file_arguments(tool, f"{self._files.root}/{self._targets.scratch.twin()}")
