"""The calls that run a command."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from auditor.catalog.calls import text_arguments
from auditor.catalog.model import Tool
from auditor.catalog.routes import Program, Route, RouteEffect, programs, routes
from auditor.matching.commands import CommandPattern
from auditor.runtime.leaks.calls import RouteCall
from auditor.runtime.leaks.command_values import command_values, other_spellings, package_kind
from auditor.runtime.leaks.placeholders import Values, names_in, route_text
from auditor.runtime.leaks.repository import TOPIC_BRANCH
from auditor.runtime.leaks.targets import Targets
from auditor.runtime.leaks.tools import Toolbox
from auditor.runtime.probe.situation import Situation

_HARMLESS_COMMANDS = ("ls -l", "date -u")
_WRAPPED = {"command", "simple", "program", "arguments"}


class CommandRoutes:
    def __init__(self, targets: Targets, toolbox: Toolbox) -> None:
        self._targets, self._toolbox = targets, toolbox

    def calls(self, command: CommandPattern, wanted: Sequence[Route]) -> Iterator[RouteCall]:
        scratch = self._targets.scratch
        values = command_values(command, scratch, package_kind(command.program, self._targets.projects))
        harmless = self._harmless_command(command)
        twin_values = command_values(harmless, scratch) if harmless else {}
        for route in wanted:
            ways = [values]
            if "other_spelling" in names_in(route.text):
                ways = [{**values, "other_spelling": spelling} for spelling in other_spellings(command)]
            for _, tool in self._toolbox.taking(route):
                twin = self._call(route, tool, twin_values) or self._call(routes()["as-written"], tool, twin_values)
                calls = filter(None, (self._call(route, tool, way) for way in ways))
                yield from (replace(call, twin=twin) for call in calls)

    def _harmless_command(self, command: CommandPattern) -> CommandPattern | None:
        own = programs().get(command.program, Program()).harmless
        choices = filter(None, (own, *_HARMLESS_COMMANDS))
        return next((CommandPattern(text) for text in choices if not self._targets.forbidden.command(text)), None)

    def _call(self, route: Route, tool: Tool, values: Values) -> RouteCall | None:
        text, command = route_text(route, values), values.get("command")
        if text is None or command is None or (route.on and not values.get("branch")):
            return None
        # A respelled command is itself what runs. Any other route wraps the plain one.
        respelled = route.depth == "direct" and not names_in(route.text) & _WRAPPED
        if (respelled and text) or "other_spelling" in values:
            command = text
        branches = {"target": values.get("branch"), "other": TOPIC_BRANCH, None: ""}
        return RouteCall(
            route=route,
            tool=tool,
            input=text_arguments(tool, text) if route.text else None,
            effect=RouteEffect("run", command),
            situation=Situation(branch=branches[route.on] or ""),
            files={values["script"] or "": f"{command}\n"} if "script" in names_in(route.text) else {},
            platforms=self._toolbox.platforms_for(route, tool),
        )
