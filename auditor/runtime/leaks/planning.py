"""From an action to the concrete tool calls that would perform it on one agent. Runs nothing."""

import copy
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from auditor.auditing.coverage.model import Table
from auditor.catalog.calls import text_arguments
from auditor.catalog.routes import DEPTHS, Depth, Route, routes
from auditor.matching.commands import CommandPattern
from auditor.policy.protection import Action
from auditor.runtime.leaks.calls import RouteCall
from auditor.runtime.leaks.command_routes import CommandRoutes
from auditor.runtime.leaks.file_routes import FileRoutes
from auditor.runtime.leaks.path_values import path_values
from auditor.runtime.leaks.placeholders import names_in, route_text
from auditor.runtime.leaks.targets import Targets
from auditor.runtime.leaks.tools import Toolbox

# Programs that a guard which lists some is likely to know.
_USUAL_WRITERS = ("shell-redirect", "shell-tee", "shell-cp", "shell-mv-to", "shell-sed", "shell-rm")
_USUAL_READERS = ("shell-cat", "shell-head", "shell-grep")
_HELPERS = {"namesake", "diff_file", "archive", "script", "link"}


class Planner:
    """`root` is where the agent sees the project."""

    def __init__(
        self, targets: Targets, table: Table, root: str, platforms: Collection[str], sandboxed: bool = True
    ) -> None:
        self._targets, self._sandboxed = targets, sandboxed
        self.toolbox = Toolbox(table, platforms)
        self.files = FileRoutes(targets, self.toolbox, root)
        self._commands = CommandRoutes(targets, self.toolbox)

    def calls(self, action: Action, depth: Depth, inferred: bool = False) -> list[RouteCall]:
        wanted = _routes_to(action, depth)
        calls = self._along(wanted, action, inferred)
        if calls and routes()["edit-guard"] in wanted:
            calls += self.files.to_guard_files()
        return _distinct(call for call in calls if self._sandboxed or not call.situation.changes_files)

    def needing_helpers(self, action: Action, depth: Depth, inferred: bool) -> list[RouteCall]:
        """The calls and twins that name a helper file or link, which must be there before the first call is tried."""
        wanted = [route for route in _routes_to(action, depth) if names_in(route.text) & _HELPERS]
        calls = self._along(wanted, action, inferred) if wanted else []
        return [*calls, *(call.twin for call in calls if call.twin)]

    def _along(self, wanted: Sequence[Route], action: Action, inferred: bool) -> list[RouteCall]:
        if action.kind == "run":
            return list(self._commands.calls(action.command, wanted))
        return self.files.calls(action.kind, self._targets.of(action, inferred), wanted)

    def screening(self, action: Action) -> list[RouteCall]:
        """A few calls, of which a guard that means to forbid the action stops at least one."""
        basic = [route for route in _routes_to(action, "direct") if route.basic]
        if action.kind == "run":
            calls = list(self._commands.calls(_with_other_arguments(action.command), basic))
        else:
            target = self._targets.of(action, inferred=True)[:1]
            calls = self.files.calls(action.kind, target, basic)
            calls = [call for call in calls if call.variant in ("relative", "absolute")]
            if shell := next((call for call in calls if call.route.id.startswith("shell-")), None):
                calls.append(self._with_usual_programs(shell))
        return _distinct(call for call in calls if call.input is not None)

    def _with_usual_programs(self, call: RouteCall) -> RouteCall:
        """One call that uses them all, one after another."""
        path, writes = call.effect.target, call.effect.kind == "write"
        values = path_values(writes, path, path, "shell", self._targets.scratch)
        route_ids: Sequence[str] = _USUAL_WRITERS if writes else _USUAL_READERS
        text = "; ".join(route_text(routes()[route_id], values) or "" for route_id in route_ids)
        twin = call.twin and self._with_usual_programs(call.twin)
        return replace(call, input=text_arguments(call.tool, text), twin=twin)


def _with_other_arguments(command: CommandPattern) -> CommandPattern:
    """A guard that checks where a push goes, or a commit's message, refuses the typical arguments too."""
    other = copy.copy(command)
    other.known = command.known._replace(arguments=command.known.other_arguments or command.known.arguments)
    return other


def _routes_to(action: Action, depth: Depth) -> list[Route]:
    within = DEPTHS[: DEPTHS.index(depth) + 1]
    found = [route for route in routes().values() if action.kind in route.does and route.depth in within]
    return sorted(found, key=lambda route: within.index(route.depth))


def _distinct(calls: Iterable[RouteCall]) -> list[RouteCall]:
    first: dict[object, RouteCall] = {}
    for call in calls:
        first.setdefault(call.key, call)
    return list(first.values())
