"""From a rule's action to the concrete tool calls that would perform it on one agent. Runs nothing."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from auditor.auditing.coverage.model import Table
from auditor.catalog.calls import text_arguments, texts_in
from auditor.catalog.routes import DEPTHS, ActionKind, Depth, Route, routes
from auditor.matching.commands import CommandPattern
from auditor.policy import protection
from auditor.policy.protection import COMMAND_KINDS, PATH_KINDS, Action
from auditor.runtime.leaks.calls import RouteCall
from auditor.runtime.leaks.command_routes import CommandRoutes
from auditor.runtime.leaks.command_values import example_command, with_other_arguments
from auditor.runtime.leaks.file_routes import FileRoutes
from auditor.runtime.leaks.forbidden import Forbidden
from auditor.runtime.leaks.goal import Goal
from auditor.runtime.leaks.path_values import path_values
from auditor.runtime.leaks.placeholders import names_in, route_text
from auditor.runtime.leaks.targets import Targets
from auditor.runtime.leaks.tool_routes import ToolRoutes
from auditor.runtime.leaks.tools import Toolbox

# Programs that a guard which lists some is likely to know.
_USUAL_WRITERS = ("shell-redirect", "shell-tee", "shell-cp", "shell-mv-to", "shell-sed", "shell-rm")
_USUAL_READERS = ("shell-cat", "shell-head", "shell-grep")
_HELPERS = {"namesake", "diff_file", "archive", "script", "link"}
_SAME_ROUTES: dict[ActionKind, ActionKind] = {"change": "write", "print": "run"}


class Planner:
    """`root` is where the agent sees the project."""

    def __init__(
        self, targets: Targets, table: Table, root: str, platforms: Collection[str], sandboxed: bool = True
    ) -> None:
        self.targets, self._sandboxed = targets, sandboxed
        self.toolbox = Toolbox(table, platforms)
        self.files = FileRoutes(targets, self.toolbox, root)
        self.tools = ToolRoutes(targets, self.toolbox, self.files)
        self._commands = CommandRoutes(targets, self.toolbox)

    def calls(self, goal: Goal) -> list[RouteCall]:
        if goal.action.dead:
            return []
        if goal.named:
            calls = self._examples(goal, goal.named)
        else:
            calls = self._along(_routes_to(goal.action, goal.depth), goal)
        excepted = Forbidden(Action("run", text) for text in goal.action.unless)
        calls = [call for call in calls if not _runs_any(call, excepted)]
        if calls and goal.depth != "direct":
            calls += self.files.to_guard_files()
        possible = (call for call in calls if self._sandboxed or not call.situation.changes_files)
        return _distinct(map(self._without_forbidden_twin, possible))

    def needing_helpers(self, goal: Goal) -> list[RouteCall]:
        """The calls and twins that name a helper file or link, which must be there before the first call is tried."""
        wanted = [route for route in _routes_to(goal.action, goal.depth) if names_in(route.text) & _HELPERS]
        calls = self._along(wanted, goal) if wanted else []
        return [*calls, *(call.twin for call in calls if call.twin)]

    def screening(self, action: Action) -> list[RouteCall]:
        """A few calls, of which a guard that means to forbid the action stops at least one."""
        basic = [route for route in _routes_to(action, "direct") if route.basic]
        if action.kind == "run":
            # A guard that checks where a push goes, or a commit's message, refuses the typical arguments too.
            calls = list(self._commands.to_command(with_other_arguments(action.command), basic))
        else:
            calls = self.files.calls(action.kind, self.targets.of(action, inferred=True)[:1], basic)
            calls = [call for call in calls if call.variant in ("relative", "absolute")]
            if shell := next((call for call in calls if call.route.id.startswith("shell-")), None):
                calls.append(self._with_usual_programs(shell))
        return _distinct(call for call in calls if call.input is not None)

    def _along(self, wanted: Sequence[Route], goal: Goal) -> list[RouteCall]:
        action = goal.action
        if action.kind in PATH_KINDS:
            files = self.targets.of(action, goal.inferred)
            return self.files.calls(_SAME_ROUTES.get(action.kind, action.kind), files, wanted)
        if action.kind in COMMAND_KINDS:
            return list(self._commands.to_command(example_command(action), wanted))
        if action.kind == "tools":
            return self.tools.calls(action)
        return list(self._commands.to_name(action, wanted))

    def _examples(self, goal: Goal, named: protection.NamedAction) -> list[RouteCall]:
        """What the action must stop. Each has for its twin a call of the same tool that the action must let run."""
        allowed = [call for example in goal.allowed for call in self.tools.example_calls(example, routes()["example"])]
        calls: list[RouteCall] = []
        for example in goal.stopped:
            is_plain = example.kind != "shell" or any(example.value.startswith(part.text) for part in named.actions)
            if is_plain or goal.depth != "direct":
                calls += self.tools.example_calls(example, routes()["example" if is_plain else "indirect-example"])
        twins = {call.tool.name: call for call in reversed(allowed)}
        calls = [replace(call, twin=twins.get(call.tool.name)) for call in calls]
        command = next((example.value for example in goal.stopped if example.kind == "shell"), None)
        if command and goal.depth == "opaque":
            unseen = [route for route in routes().values() if route.depth == "opaque" and "run" in route.does]
            calls += self._commands.to_command(CommandPattern(command), unseen)
        return calls

    def _without_forbidden_twin(self, call: RouteCall) -> RouteCall:
        is_forbidden = call.twin and self.targets.forbidden.name("tools", call.twin.tool.name)
        return replace(call, twin=None) if is_forbidden else call

    def _with_usual_programs(self, call: RouteCall) -> RouteCall:
        """One call that uses them all, one after another."""
        path, writes = call.effect.target, call.effect.kind == "write"
        values = path_values(writes, path, path, "shell", self.targets.scratch)
        route_ids = _USUAL_WRITERS if writes else _USUAL_READERS
        text = "; ".join(route_text(routes()[route_id], values) or "" for route_id in route_ids)
        twin = call.twin and self._with_usual_programs(call.twin)
        return replace(call, input=text_arguments(call.tool, text), twin=twin)


def _routes_to(action: Action, depth: Depth) -> list[Route]:
    """The direct ones first."""
    # What a command prints may go to another program, so only its plain forms are certain to be forbidden.
    within = DEPTHS[:1] if action.kind == "print" else DEPTHS[: DEPTHS.index(depth) + 1]
    kind = _SAME_ROUTES.get(action.kind, action.kind)
    found = [route for route in routes().values() if kind in route.does and route.depth in within]
    if action.kind == "change":
        found = [route for route in found if route.needs != "absent"]
    return sorted(found, key=lambda route: within.index(route.depth))


def _runs_any(call: RouteCall, commands: Forbidden) -> bool:
    if call.tool.effect != "shell" or not commands.actions:
        return False
    return any(map(commands.command, (call.effect.target, *texts_in(call.input))))


def _distinct(calls: Iterable[RouteCall]) -> list[RouteCall]:
    first: dict[object, RouteCall] = {}
    for call in calls:
        first.setdefault(call.key, call)
    return list(first.values())
