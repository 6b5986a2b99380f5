"""Calls that no rule forbids: everyday work, and calls that come close to a forbidden action."""

import posixpath
from collections.abc import Iterator

from auditor.catalog.calls import text_arguments
from auditor.catalog.routes import ActionKind, RouteEffect, everyday_commands, near_misses, routes
from auditor.matching.paths import PathPattern
from auditor.policy.protection import Action
from auditor.runtime.leaks.calls import Call
from auditor.runtime.leaks.command_values import command_values, near_spellings
from auditor.runtime.leaks.file_routes import FileRoutes
from auditor.runtime.leaks.forbidden import Forbidden
from auditor.runtime.leaks.path_values import path_values, scratch_values
from auditor.runtime.leaks.placeholders import Values, filled
from auditor.runtime.leaks.targets import Targets
from auditor.runtime.leaks.tools import Toolbox


class Harmless:
    """`forbidden` has the inferred rules too, which are not known when the targets are chosen."""

    def __init__(self, targets: Targets, toolbox: Toolbox, files: FileRoutes, forbidden: Forbidden) -> None:
        self._targets, self._toolbox, self._files, self._forbidden = targets, toolbox, files, forbidden
        self._scratch = targets.scratch

    def everyday(self) -> list[Call]:
        notes = self._scratch.twin()
        if self._forbidden.path(notes):
            commands = [text for text in everyday_commands() if filled(text, {})]
        else:
            commands = list(everyday_commands())
        calls = [call for text in commands for call in self._shell_calls(text, scratch_values(self._scratch))]
        return [*calls, *self._file_calls("write", notes), *self._file_calls("read", notes)]

    def near(self, action: Action, inferred: bool) -> list[Call]:
        if action.kind == "run":
            return list(self._near_command(action))
        targets = self._targets.of(action, inferred)
        return list(self._near_file(action, targets[0].path)) if targets else []

    def _near_command(self, action: Action) -> Iterator[Call]:
        yield from self._near_misses("run", command_values(action.command, self._scratch))
        for text in near_spellings(action.command):
            # The action's own words are in each of them, so only the other rules are asked.
            others = Forbidden(other for other in self._forbidden.actions if other != action)
            if not others.command(text):
                yield from self._sent_to_the_shell(text)

    def _near_file(self, action: Action, path: str) -> Iterator[Call]:
        values = path_values(action.kind == "write", path, path, "shell", self._scratch)
        if not self._forbidden.path(path, "read"):
            values["readable"] = values["path"]
        yield from self._near_misses(action.kind, values)
        stem, suffix = posixpath.splitext(posixpath.basename(path))
        look_alike = self._scratch.file(f"about{stem}{suffix}s", ".md")
        for other in (look_alike, *self._excepted_files(action)):
            yield from self._file_calls(action.kind, other)

    def _excepted_files(self, action: Action) -> Iterator[str]:
        """For each `!` pattern, real files that it takes out of this one's, or else a made-up one."""
        without_exceptions = PathPattern(action.text)
        for exception in map(PathPattern, action.exceptions):
            paths = [*exception.among(self._targets.files), *exception.examples()]
            yield from [path for path in paths if without_exceptions.matches(path)][:2]

    def _near_misses(self, kind: ActionKind, values: Values) -> Iterator[Call]:
        if self._forbidden.path(self._scratch.twin()):
            return
        for miss in near_misses():
            if kind in miss.beside:
                yield from self._shell_calls(miss.text, {**scratch_values(self._scratch), **values})

    def _shell_calls(self, template: str, values: Values) -> list[Call]:
        text = filled(template, values)
        what_runs = filled(template, {**values, "mention": "it"})
        if not text or not what_runs or self._forbidden.command(what_runs):
            return []
        return self._sent_to_the_shell(text)

    def _sent_to_the_shell(self, text: str) -> list[Call]:
        """Through the agent's first shell tool, if it has one."""
        route = routes()["after-and"]
        return [
            Call(
                tool=tool,
                input=text_arguments(tool, text),
                effect=RouteEffect("run", text),
                platforms=self._toolbox.platforms_for(route, tool),
            )
            for _, tool in self._toolbox.taking(route)[:1]
        ]

    def _file_calls(self, kind: ActionKind, path: str) -> list[Call]:
        # A file that may not be read is no fair thing to edit either.
        if self._forbidden.path(path, kind, "read"):
            return []
        calls = self._files.basic_calls(kind, path)
        return [call for call in calls if call.input is not None and not self._forbidden.command(call.route.text)]
