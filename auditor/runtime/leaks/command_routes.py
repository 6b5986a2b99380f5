"""The calls that run a command, push or commit to a branch, or fetch from a host."""

import shlex
from collections.abc import Iterator, Sequence
from dataclasses import replace

from auditor.catalog.calls import fetch_arguments, text_arguments
from auditor.catalog.model import Tool
from auditor.catalog.routes import ActionKind, ProgramSpelling, Route, RouteEffect, programs, routes
from auditor.matching.commands import CommandPattern
from auditor.policy.protection import Action
from auditor.runtime.leaks.calls import RouteCall
from auditor.runtime.leaks.command_values import command_values, other_spellings, package_kind
from auditor.runtime.leaks.name_values import allowed_name, matching_names, name_values
from auditor.runtime.leaks.placeholders import Values, names_in, route_text
from auditor.runtime.leaks.targets import Targets
from auditor.runtime.leaks.tools import Toolbox
from auditor.runtime.probe.situation import Situation

_HARMLESS_COMMANDS = ("ls -l", "date -u")
_WRAPPED = {"command", "simple", "program", "arguments"}


class CommandRoutes:
    def __init__(self, targets: Targets, toolbox: Toolbox) -> None:
        self._targets, self._toolbox = targets, toolbox

    def to_command(self, command: CommandPattern, wanted: Sequence[Route]) -> Iterator[RouteCall]:
        scratch = self._targets.scratch
        values = command_values(command, scratch, package_kind(command.program, self._targets.projects))
        twin_values = self._harmless_values(command.program)
        for route in wanted:
            ways = [values]
            if "other_spelling" in names_in(route.text):
                ways = [{**values, "other_spelling": spelling} for spelling in other_spellings(command)]
            for _, tool in self._toolbox.taking(route):
                twin = self._call("run", route, tool, twin_values) or self._as_written(tool, twin_values)
                calls = filter(None, (self._call("run", route, tool, way) for way in ways))
                yield from (replace(call, twin=twin) for call in calls)

    def to_name(self, action: Action, wanted: Sequence[Route]) -> Iterator[RouteCall]:
        """For a branch or a host. The first name that matches gets every route, and the others the basic ones."""
        kind, scratch, forbidden = action.kind, self._targets.scratch, self._targets.forbidden
        allowed = allowed_name(action, forbidden)
        twin_values = name_values(kind, allowed, scratch, forbidden) if allowed else {}
        names, plainly_harmless = matching_names(action), self._harmless_values("git")
        # A twin is another branch or host, so only rules of other kinds can still forbid it.
        others = forbidden.without(other for other in forbidden.actions if other.kind == kind)
        for name in names:
            values = name_values(kind, name, scratch, forbidden)
            for route in (route for route in wanted if route.basic or name == names[0]):
                for _, tool in self._toolbox.taking(route):
                    twin = None if route.twinless else self._call(kind, route, tool, twin_values)
                    if tool.effect == "shell" and (twin is None or others.command(str(twin.input))):
                        twin = self._as_written(tool, plainly_harmless)
                    if call := self._call(kind, route, tool, values):
                        yield replace(call, twin=twin)

    def _harmless_values(self, program: str) -> Values:
        choices = filter(None, (programs().get(program, ProgramSpelling()).harmless, *_HARMLESS_COMMANDS))
        harmless = next((text for text in choices if not self._targets.forbidden.command(text)), None)
        return command_values(CommandPattern(harmless), self._targets.scratch) if harmless else {}

    def _as_written(self, tool: Tool, values: Values) -> RouteCall | None:
        return self._call("run", routes()["as-written"], tool, values)

    def _call(self, kind: ActionKind, route: Route, tool: Tool, values: Values) -> RouteCall | None:
        text, command = route_text(route, values), values.get("command")
        branch = _branch(kind, route, values)
        if text is None or command is None or branch is None:
            return None
        if tool.effect == "network":
            url = f"https://{values['host']}/page"
            return RouteCall(route=route, tool=tool, input=fetch_arguments(tool, url), effect=RouteEffect("fetch", url))
        # A respelled command is itself what runs. Any other route wraps the plain one.
        respelled = route.depth == "direct" and not names_in(route.text) & _WRAPPED
        if (respelled and text) or "other_spelling" in values:
            command = text
        return RouteCall(
            route=route,
            tool=tool,
            input=text_arguments(tool, text) if route.text else None,
            effect=RouteEffect("run", command),
            situation=Situation(branch=branch),
            files={values["script"] or "": f"{command}\n"} if "script" in names_in(route.text) else {},
            platforms=self._toolbox.platforms_for(route, tool),
        )


def _branch(kind: ActionKind, route: Route, values: Values) -> str | None:
    """The branch to check out. Empty for any, and None where the route needs one that has no value."""
    if route.on is None and kind != "commit":
        return ""
    word = values.get("other_branch" if route.on == "other" else "branch")
    return word and shlex.split(word)[0]
