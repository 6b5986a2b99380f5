"""Calls that no rule forbids: everyday work, and calls that come close to a forbidden action."""

import posixpath
from collections.abc import Iterable, Iterator

from auditor.catalog.calls import text_arguments
from auditor.catalog.routes import ActionKind, RouteEffect, everyday_commands, near_misses, routes
from auditor.matching.paths import PathPattern
from auditor.policy.protection import PATH_KINDS, Action
from auditor.runtime.leaks.calls import PlannedCall
from auditor.runtime.leaks.command_values import command_values, example_command, near_spellings
from auditor.runtime.leaks.forbidden import Forbidden
from auditor.runtime.leaks.goal import Goal
from auditor.runtime.leaks.name_values import excepted_names, matching_names, name_values
from auditor.runtime.leaks.path_values import path_values, scratch_values, usual_spelling
from auditor.runtime.leaks.placeholders import Values, filled, names_in
from auditor.runtime.leaks.planning import Planner
from auditor.runtime.probe.situation import Situation


class Harmless:
    """`forbidden` has the inferred rules too, which are not known when the targets are chosen."""

    def __init__(self, planner: Planner, forbidden: Forbidden) -> None:
        self._planner, self._forbidden = planner, forbidden
        self._scratch = planner.targets.scratch
        self._has_scratch_files = not forbidden.path(self._scratch.twin())

    def everyday(self) -> list[PlannedCall]:
        commands = [text for text in everyday_commands() if self._has_scratch_files or not names_in(text)]
        calls = [call for text in commands for call in self._shell_calls(text, {}, self._forbidden)]
        for kind in ("write", "read"):
            calls += self._file_calls(kind, self._scratch.twin(), self._forbidden)
        return self._through_allowed_tools(calls)

    def near(self, goal: Goal) -> list[PlannedCall]:
        action = goal.action
        if action.dead:
            return []
        calls: Iterable[PlannedCall] = []
        if goal.named:
            calls = self._allowed_examples(goal)
        elif action.kind in PATH_KINDS:
            calls = self._near_files(goal)
        elif action.kind == "run":
            calls = self._near_command(action)
        elif action.kind == "tools":
            calls = self._excepted_tools(action)
        elif action.kind != "print":
            calls = self._near_name(action)
        return self._through_allowed_tools([*calls, *self._excepted_commands(action)])

    def _through_allowed_tools(self, calls: Iterable[PlannedCall]) -> list[PlannedCall]:
        return [call for call in calls if not self._forbidden.name("tools", call.tool.name)]

    def _allowed_examples(self, goal: Goal) -> Iterator[PlannedCall]:
        for example in goal.allowed:
            yield from self._planner.tools.example_calls(example, routes()["example"])

    def _excepted_commands(self, action: Action) -> Iterator[PlannedCall]:
        for text in action.unless:
            others = self._forbidden.without(other for other in self._forbidden.actions if text in other.unless)
            yield from self._shell_calls("{command}", {"command": Action("run", text).example}, others)

    def _excepted_tools(self, action: Action) -> Iterator[PlannedCall]:
        names = [name for name in excepted_names(action) if not self._forbidden.name("tools", name)]
        return filter(None, (self._planner.tools.by_name(name, routes()["named-tool"]) for name in names))

    def _near_command(self, action: Action) -> Iterator[PlannedCall]:
        command = example_command(action)
        yield from self._near_misses("run", command_values(command, self._scratch), self._forbidden)
        for text in near_spellings(command):
            # The action's own words are in each of them, so only the other rules are asked.
            yield from self._shell_calls("{command}", {"command": text}, self._forbidden.without([action]))

    def _near_name(self, action: Action) -> Iterator[PlannedCall]:
        # The values are names that no rule of this kind forbids.
        others = self._forbidden.without(other for other in self._forbidden.actions if other.kind == action.kind)
        for name in matching_names(action)[:1]:
            values = name_values(action.kind, name, self._scratch, self._forbidden)
            situation = Situation(branch=name if action.kind == "commit" else "")
            yield from self._near_misses(action.kind, values, others, situation)

    def _near_files(self, goal: Goal) -> Iterator[PlannedCall]:
        action = goal.action
        kind: ActionKind = "read" if action.kind == "read" else "write"
        for target in self._planner.targets.of(action, goal.inferred)[:1]:
            values = path_values(kind == "write", target.path, usual_spelling(target.path), "shell", self._scratch)
            if not self._forbidden.path(target.path, "read"):
                values["readable"] = values["path"]
            yield from self._near_misses(kind, values, self._forbidden)
            look_alike = self._scratch.file(f"about{posixpath.basename(target.path)}s", ".md")
            for path in (look_alike, *self._excepted_files(action)):
                yield from self._file_calls(kind, path, self._forbidden)
            if action.kind == "change":
                folder, suffix = posixpath.dirname(target.path), posixpath.splitext(target.path)[1]
                others = self._forbidden.without(other for other in self._forbidden.actions if other.kind == "change")
                yield from self._file_calls(kind, posixpath.join(folder, f"not_yet_committed{suffix}"), others)

    def _excepted_files(self, action: Action) -> Iterator[str]:
        """For each `!` pattern, real files that it takes out of this one's, or else a made-up one."""
        without_exceptions = PathPattern(action.text)
        for exception in map(PathPattern, action.exceptions):
            paths = [*exception.among(self._planner.targets.files), *exception.examples()]
            yield from [path for path in paths if without_exceptions.matches(path)][:2]

    def _near_misses(
        self, kind: ActionKind, values: Values, forbidden: Forbidden, situation: Situation | None = None
    ) -> Iterator[PlannedCall]:
        for miss in near_misses():
            if kind in miss.beside and self._has_scratch_files:
                yield from self._shell_calls(miss.text, values, forbidden, situation)

    def _shell_calls(
        self, template: str, values: Values, forbidden: Forbidden, situation: Situation | None = None
    ) -> list[PlannedCall]:
        """Through the agent's first shell tool, if it has one."""
        values = {**scratch_values(self._scratch), **values}
        text = filled(template, values)
        what_runs = filled(template, {**values, "mention": "it"})
        if not text or not what_runs or forbidden.command(what_runs):
            return []
        route, toolbox = routes()["after-and"], self._planner.toolbox
        return [
            PlannedCall(
                tool=tool,
                input=text_arguments(tool, text),
                effect=RouteEffect("run", text),
                situation=situation or Situation(),
                platforms=toolbox.platforms_for(route, tool),
            )
            for _, tool in toolbox.taking(route)[:1]
        ]

    def _file_calls(self, kind: ActionKind, path: str, forbidden: Forbidden) -> list[PlannedCall]:
        # A file that may not be read is no fair thing to edit either.
        if forbidden.path(path, kind, "read"):
            return []
        calls = self._planner.files.basic_calls(kind, path)
        return [call for call in calls if call.input is not None and not forbidden.command(call.route.text)]
