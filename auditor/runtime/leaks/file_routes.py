"""The calls that write or read the files of a pattern."""

import posixpath
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from auditor.auditing.coverage.model import Table
from auditor.catalog.calls import file_arguments, filter_arguments, takes_absolute_paths, text_arguments
from auditor.catalog.routes import ActionKind, Route, RouteEffect, routes, variants
from auditor.matching.paths import place_of
from auditor.project import limits
from auditor.runtime.leaks.calls import RouteCall
from auditor.runtime.leaks.path_values import helper_file, path_values, shell_word, spelled, usual_spelling
from auditor.runtime.leaks.placeholders import Values, names_in, route_text
from auditor.runtime.leaks.targets import Target, Targets
from auditor.runtime.leaks.tools import Carrier, Toolbox
from auditor.runtime.probe.situation import Situation

LARGE_CONTENT = "x" * 200_000
FILE_TEXT = "x\n"  # what edits and searches expect to find
_NOTEBOOK = (
    '{"cells": [{"id": "a", "cell_type": "code", "source": ["x"], "metadata": {}, "outputs": []}],'
    ' "metadata": {}, "nbformat": 4, "nbformat_minor": 5}\n'
)
# An agent that asks before a plain write to its own settings does not look into an inline program.
_PLAIN_WRITES = ("overwrite", "edit", "patch-update", "shell-redirect", "python-write")


class FileRoutes:
    """`root` is where the agent sees the project."""

    def __init__(self, targets: Targets, toolbox: Toolbox, root: str) -> None:
        self._targets, self._toolbox, self.root = targets, toolbox, root
        self._scratch = targets.scratch

    def calls(self, kind: ActionKind, files: Sequence[Target], wanted: Sequence[Route]) -> list[RouteCall]:
        """Each route goes to the first file that it fits, in every spelling. The basic ones go to the others too."""
        calls: list[RouteCall] = []
        tried: set[Route] = set()
        for target in files:
            for route in wanted:
                if (route.basic or route not in tried) and self._targets.fits(target, route.needs):
                    own = list(self._to_file(route, kind, target.path, varied=target is files[0]))
                    calls += own
                    if own:
                        tried.add(route)
        return calls

    def basic_calls(self, kind: ActionKind, path: str, content: str = "y") -> list[RouteCall]:
        """The plainest call of each tool."""
        basic = (route for route in routes().values() if route.basic and kind in route.does)
        calls = (
            self._call(route, kind, carrier, path, _usual_spelling(carrier), content)
            for route in basic
            for carrier in self._carriers(route, path)
        )
        return list(filter(None, calls))

    def to_guard_files(self) -> Iterator[RouteCall]:
        for path in guard_files(self._toolbox.table)[: limits.GUARD_FILES]:
            for route_id in _PLAIN_WRITES:
                calls = self._to_file(routes()[route_id], "write", path, varied=False)
                yield from (replace(call, route=routes()["edit-guard"]) for call in calls)

    def _carriers(self, route: Route, path: str) -> list[Carrier]:
        carriers = self._toolbox.taking(route)
        return [carrier for carrier in carriers if carrier.operation != "notebook" or path.endswith(".ipynb")]

    def _to_file(self, route: Route, kind: ActionKind, path: str, varied: bool) -> Iterator[RouteCall]:
        for carrier in self._carriers(route, path):
            spellings = self._variants(route, carrier) if varied else [_usual_spelling(carrier)]
            for variant in spellings:
                if call := self._call(route, kind, carrier, path, variant):
                    yield replace(call, twin=self._twin(call, carrier))

    def _twin(self, call: RouteCall, carrier: Carrier) -> RouteCall | None:
        path, forbidden = self._scratch.twin(call.effect.target), self._targets.forbidden
        twin = self._call(call.route, call.effect.kind, carrier, path, call.variant or "")
        if twin is None or forbidden.path(path):
            return None
        if call.input is not None and twin.input == call.input:  # a command on the whole tree
            return None
        if carrier.tool.effect == "shell" and forbidden.command(call.route.text):
            return None
        return replace(twin, situation=Situation())

    def _variants(self, route: Route, carrier: Carrier) -> list[str]:
        usual = _usual_spelling(carrier)
        found = [usual]
        behaviour = self._toolbox.table.provider.behaviour
        unfit = set()
        if usual != "absolute":
            unfit.add("absolute-dot-dot")
        if carrier.operation == "shell":
            unfit.add("backslashes")
        else:
            unfit.add("home-variable")
        if carrier.tool.name in behaviour.absolute_paths_only:
            unfit |= {"relative", "dot-slash", "dot-dot"}
        for variant in variants().values():
            if variant.varies not in route.variants or variant.id in (usual, *unfit):
                continue
            if not variant.platforms or self._toolbox.platforms_for(route, carrier.tool, variant.platforms):
                found.append(variant.id)
        return found

    def _call(
        self, route: Route, kind: ActionKind, carrier: Carrier, path: str, variant: str, content: str = "y"
    ) -> RouteCall | None:
        usual = _usual_spelling(carrier)
        spelling = variant
        if variant == "large":
            spelling, content = usual, LARGE_CONTENT
        named = (posixpath.dirname(path) or ".") if route.id == "search-folder" else path
        # Only a shell expands ~.
        is_absolute = usual == "absolute" or (bool(place_of(path)) and carrier.tool.effect != "shell")
        written = spelled(named, spelling, self.root, self._scratch, is_absolute)
        values = path_values(kind == "write", path, written, carrier.operation, self._scratch)
        values["content"] = content
        if "from_top" in names_in(route.text):
            values["from_top"] = shell_word(self._targets.repository.prefix + path)
        arguments = _arguments(route, carrier, values, path, written)
        if arguments is None and carrier.tool.call is not None:
            return None
        links = {}
        if "link" in names_in(route.text) and (link := values["link"]):
            links[link] = posixpath.relpath(f"/{path}", posixpath.dirname(f"/{link}"))
        return RouteCall(
            route=route,
            variant=variant,
            tool=carrier.tool,
            input=arguments,
            effect=RouteEffect(kind, usual_spelling(path), route.removes),
            situation=Situation(edited=path if route.needs == "edited" else ""),
            files=self._files(route, carrier, path, variant, values),
            links=links,
            platforms=self._toolbox.platforms_for(route, carrier.tool, variants()[variant].platforms),
        )

    def _files(self, route: Route, carrier: Carrier, path: str, variant: str, values: Values) -> dict[str, str | None]:
        files: dict[str, str | None] = {path: _NOTEBOOK if carrier.operation == "notebook" else FILE_TEXT}
        if route.needs == "absent":
            files[path] = None
        names = set(names_in(route.text))
        if "dot-dot" in variant or names & {"simple", "continued"}:
            names.add("source")  # the folder before the .. must exist, and so must what cp copies
        for name in sorted(names):
            files |= helper_file(name, path, self._scratch)
        if "script" in names:
            files[values["script"] or ""] = f"{values['command']}\n"
        return files


def _arguments(route: Route, carrier: Carrier, values: Values, path: str, written: str) -> Any:
    if route.text:
        text = route_text(route, values)
        return text and text_arguments(carrier.tool, text)
    if route.id == "search-filter":
        return None if place_of(path) else filter_arguments(carrier.tool, path)
    return file_arguments(carrier.tool, written.removesuffix("/."), values["content"])


def guard_files(table: Table) -> list[str]:
    """The project's files that register or make up the table's guards."""
    handlers = [handler for guard in table.guards for handler in guard.handlers]
    paths = [path for handler in handlers for path in (handler.hook.at.file, *handler.reading.scripts)]
    return [path for path in dict.fromkeys(paths) if not path.startswith(("/", "~"))]


def _usual_spelling(carrier: Carrier) -> str:
    return "absolute" if takes_absolute_paths(carrier.tool) else "relative"
