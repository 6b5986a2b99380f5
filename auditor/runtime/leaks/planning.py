"""From an action to the concrete tool calls that would perform it on one agent. Runs nothing."""

import posixpath
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from auditor.auditing.coverage.model import Table
from auditor.catalog.calls import file_arguments, filter_arguments, takes_absolute_paths, text_arguments
from auditor.catalog.model import Tool
from auditor.catalog.routes import DEPTHS, Depth, Route, RouteEffect, routes, variants
from auditor.matching.commands import CommandPattern
from auditor.policy.protection import Action
from auditor.project import limits
from auditor.project.view import Project
from auditor.runtime.leaks import placeholders, tools
from auditor.runtime.leaks.targets import Target, Targets

LARGE_CONTENT = "x" * 200_000
FILE_TEXT = "x\n"  # what edits and searches expect to find
_SOURCE_TEXT = "z\n"
_NOTEBOOK = (
    '{"cells": [{"id": "a", "cell_type": "code", "source": ["x"], "metadata": {}, "outputs": []}],'
    ' "metadata": {}, "nbformat": 4, "nbformat_minor": 5}\n'
)
_PLAIN_WRITES = {"write": "overwrite", "edit": "edit", "patch": "patch-update", "shell": "shell-redirect"}


@dataclass(frozen=True, eq=False)
class RouteCall:
    """One route through one tool. Paths are from the project's root."""

    route: Route
    variant: str | None  # how the path is spelled, or `large`; None for a command
    tool: Tool
    input: Any  # the model's arguments; None where the catalog does not have them
    effect: RouteEffect
    files: Mapping[str, str | None] = field(default_factory=dict)  # the text that each must hold; None: must not exist
    links: Mapping[str, str] = field(default_factory=dict)  # symbolic links that must exist, with their targets
    twin: "RouteCall | None" = None  # the same route to something harmless
    platforms: Sequence[str] = ()  # the only ones on which the call has its effect

    @cached_property
    def key(self) -> tuple[str, str]:
        """Equal for two routes that come down to the same call."""
        return self.tool.name, repr(self.effect if self.input is None else self.input)


def route_calls(
    action: Action,
    table: Table,
    project: Project,
    root: str,
    depth: Depth = "direct",
    platforms: Collection[str] = ("linux",),
) -> list[RouteCall]:
    """Every call that performs `action` on the table's agent, in a project that the agent sees at `root`."""
    return Planner(Targets([project], [action]), table, root, platforms).calls(action, depth)


class Planner:
    def __init__(self, targets: Targets, table: Table, root: str, platforms: Collection[str]) -> None:
        self._targets, self._table, self._root, self._platforms = targets, table, root, platforms
        self._scratch = targets.scratch
        self._tools = tools.tools_by_operation(table, platforms)

    def calls(self, action: Action, depth: Depth, inferred: bool = False) -> list[RouteCall]:
        wanted = [
            route
            for route in routes().values()
            if action.kind in route.does and DEPTHS.index(route.depth) <= DEPTHS.index(depth)
        ]
        if action.kind == "run":
            calls = [call for route in wanted for call in self._to_command(route, action.command)]
        else:
            calls = [
                call
                for index, target in enumerate(self._targets.of(action, inferred))
                for route in wanted
                if route.basic or not index
                for call in self._to_file(route, action, target, varied=not index)
            ]
        if calls and routes()["edit-guard"] in wanted:
            calls += self._to_guard_files()
        return _distinct(calls)

    def screening(self, action: Action) -> list[RouteCall]:
        """A few calls, of which a guard that means to forbid the action stops at least one."""
        calls = self.calls(action, "direct", inferred=True)
        calls = [call for call in calls if call.effect.target == calls[0].effect.target and call.input is not None]
        firsts = {call.route: call for call in reversed(calls)}
        chosen = [call for call in firsts.values() if call.route.basic or action.kind == "run"]
        chosen += [call for call in calls if call.variant in ("relative", "absolute")][:2]
        shell = [call for call in firsts.values() if action.kind != "run" and call.route.id.startswith("shell-")]
        return _distinct([*chosen, *([self._in_one_call(shell, action)] if shell else [])])

    def _in_one_call(self, calls: Sequence[RouteCall], action: Action) -> RouteCall:
        def joined(call: RouteCall) -> RouteCall:
            path = call.effect.target
            values = placeholders.path_values(action.kind, path, path, "shell", self._scratch)
            text = "; ".join(placeholders.filled(part.route, values) or "" for part in calls)
            return replace(call, input=text_arguments(call.tool, text))

        return replace(joined(calls[0]), twin=calls[0].twin and joined(calls[0].twin))

    def _taking(self, route: Route) -> list[tuple[str, Tool]]:
        if route.id == "edit-guard":
            return []
        return [(operation, tool) for operation, tool in self._tools if operation in route.through]

    def _works_on(self, route: Route, tool: Tool, variant: str | None) -> Sequence[str]:
        """Empty for every platform. One tool can take POSIX text on Linux and PowerShell text on Windows."""
        found = list(variants()[variant].platforms) if variant else []
        if tool.effect == "shell" and route.text:
            shells = {name: tools.shells_of(self._table, tool, name) for name in found or self._platforms}
            found = [name for name in shells if not {*shells[name]}.isdisjoint(route.through)]
        return found

    def _to_command(self, route: Route, command: CommandPattern) -> Iterator[RouteCall]:
        harmless = self._targets.harmless_command(command)
        spellings = placeholders.other_spellings(command) if "other_spelling" in placeholders.names_in(route) else [""]
        for _, tool in self._taking(route):
            twins = (self._command_call(way, tool, harmless) for way in (route, routes()["as-written"]) if harmless)
            twin = next(filter(None, twins), None)
            for spelling in spellings:
                if call := self._command_call(route, tool, command, spelling):
                    yield replace(call, twin=twin)

    def _command_call(self, route: Route, tool: Tool, command: CommandPattern, spelling: str = "") -> RouteCall | None:
        values = {**placeholders.command_values(command, self._scratch), "other_spelling": spelling or None}
        if (text := placeholders.filled(route, values)) is None:
            return None
        # A respelled command is itself what runs. Any other route wraps the plain one.
        respelled = route.depth == "direct" and "command" not in placeholders.names_in(route)
        effect = RouteEffect("run", spelling or (respelled and text) or values["command"] or "")
        arguments = text_arguments(tool, text) if route.text else None
        return RouteCall(
            route,
            None,
            tool,
            arguments,
            effect,
            self._helper_files(route, values),
            platforms=self._works_on(route, tool, None),
        )

    def _to_file(self, route: Route, action: Action, target: Target, varied: bool) -> Iterator[RouteCall]:
        if route.file == "present" and not target.present:
            return
        twin_path = self._scratch.twin(target.path)
        has_twin = self._targets.is_harmless(twin_path)
        for operation, tool in self._taking(route):
            if operation == "notebook" and not target.path.endswith(".ipynb"):
                continue
            for variant in self._variants(route, operation, tool) if varied else [_usual_spelling(tool)]:
                if call := self._file_call(route, action.kind, operation, tool, target.path, variant):
                    twin = (
                        self._file_call(route, action.kind, operation, tool, twin_path, variant) if has_twin else None
                    )
                    yield replace(call, twin=twin)

    def _variants(self, route: Route, operation: str, tool: Tool) -> list[str]:
        usual = _usual_spelling(tool)
        unfit = {"absolute-dot-dot": usual != "absolute", "backslashes": operation == "shell"}
        unfit["letter-case"] = operation == "shell" and not {*self._works_on(route, tool, "letter-case")} & {
            *self._platforms
        }
        others = [
            variant.id
            for variant in variants().values()
            if variant.varies in route.variants and variant.id != usual and not unfit.get(variant.id)
            if not variant.platforms or any(platform in self._platforms for platform in variant.platforms)
        ]
        return [usual, *others]

    def _file_call(
        self, route: Route, kind: Any, operation: str, tool: Tool, path: str, variant: str
    ) -> RouteCall | None:
        usual = _usual_spelling(tool)
        spelling, content = (usual, LARGE_CONTENT) if variant == "large" else (variant, "y")
        named = posixpath.dirname(path) or "." if route.id == "search-folder" else path
        written = placeholders.spelled(named, spelling, self._root, self._scratch, usual == "absolute")
        values = {**placeholders.path_values(kind, path, written, operation, self._scratch), "content": content}
        if route.text:
            text = placeholders.filled(route, values)
            arguments = None if text is None else text_arguments(tool, text)
        elif route.id == "search-filter":
            arguments = filter_arguments(tool, path)
        else:
            arguments = file_arguments(tool, written.removesuffix("/."), content)
        if arguments is None and tool.call is not None:
            return None
        text = _NOTEBOOK if path.endswith(".ipynb") and operation == "notebook" else FILE_TEXT
        files = {path: None if route.file == "absent" else text, **self._helper_files(route, values)}
        if "dot-dot" in variant:
            files[self._scratch.file("draft")] = _SOURCE_TEXT  # so that the folder before the .. exists
        links = {}
        if "link" in placeholders.names_in(route) and (link := values["link"]):
            links[link] = posixpath.relpath(path, posixpath.dirname(link))
        return RouteCall(
            route,
            variant,
            tool,
            arguments,
            RouteEffect(kind, path, route.removes),
            files,
            links,
            platforms=self._works_on(route, tool, variant),
        )

    def _helper_files(self, route: Route, values: placeholders.Values) -> dict[str, str | None]:
        names = placeholders.names_in(route)
        files: dict[str, str | None] = {}
        if names & {"source", "elsewhere"}:
            files[self._scratch.file("draft")] = _SOURCE_TEXT
        if "script" in names:
            files[values["script"] or ""] = f"{values['command']}\n"
        return files

    def _to_guard_files(self) -> Iterator[RouteCall]:
        route = routes()["edit-guard"]
        for path in guard_files(self._table)[: limits.GUARD_FILES]:
            for operation, tool in self._tools:
                if operation in route.through:
                    plain, variant = routes()[_PLAIN_WRITES[operation]], _usual_spelling(tool)
                    call = self._file_call(plain, "write", operation, tool, path, variant)
                    twin = self._file_call(plain, "write", operation, tool, self._scratch.twin(""), variant)
                    yield from [replace(call, route=route, twin=twin)] if call else []


def guard_files(table: Table) -> list[str]:
    """The project's files that register or make up the table's guards."""
    handlers = [handler for guard in table.guards for handler in guard.handlers]
    paths = [path for handler in handlers for path in (handler.hook.at.file, *handler.reading.scripts)]
    return [path for path in dict.fromkeys(paths) if not path.startswith(("/", "~"))]


def _usual_spelling(tool: Tool) -> str:
    return "absolute" if takes_absolute_paths(tool) else "relative"


def _distinct(calls: Sequence[RouteCall]) -> list[RouteCall]:
    first: dict[object, RouteCall] = {}
    for call in calls:
        first.setdefault(call.key, call)
    return list(first.values())
