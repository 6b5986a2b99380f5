"""Evaluate modules, imports, variables and attributes."""

import ast
import builtins
import posixpath
import sys
from collections.abc import Callable
from dataclasses import replace

from auditor.analysis.configs.state import TooMuchWork
from auditor.analysis.configs.statements import Frame, Statements
from auditor.analysis.configs.strings import PATH_ATTRIBUTES, ROOT
from auditor.analysis.configs.text import PythonFile
from auditor.analysis.configs.values import (
    Class,
    Const,
    ExternalCall,
    Imported,
    Instance,
    Map,
    Place,
    Scope,
    Seq,
    Slot,
    Unknown,
    Value,
    function_in,
)
from auditor.project.errors import LimitError
from auditor.project.source import Location, ParseError
from auditor.project.view import Project, Unreadable

_PROPERTIES = ("property", "functools.cached_property")


class Modules(Statements):
    def __init__(self, project: Project, constants: Callable[[str], object]) -> None:
        """`constants` gives the data behind a dotted name from outside the project; `name()` is a call's result."""
        super().__init__(project)
        self._constants = constants
        self._modules: dict[str, Scope | None] = {}
        self.broken: dict[str, ParseError] = {}
        self.unread: dict[str, tuple[str, Location]] = {}  # the reason completes "it ..."

    def _give_up(self, place: Place) -> None:
        self.unread[place.source.path] = ("is too intricate to evaluate", place.at)

    def parsed(self, path: str) -> PythonFile | None:
        if path not in self.files and path not in self.broken and path not in self.unread:
            try:
                if source := self.project.read(path):
                    self.files[path] = self.files[source.path] = PythonFile(source)
            except ParseError as error:
                self.broken[path] = error
            except Unreadable as error:
                self.unread[path] = (str(error), Location(path))
            except LimitError:
                self.unread[path] = ("is too large to evaluate", Location(path))
        return self.files.get(path)

    def module(self, path: str) -> Scope | None:
        if path not in self._modules:
            file = self.parsed(path)
            scope = self._modules[path] = Scope(Place(file.source, 0, 0)) if file else None
            if file and scope:
                scope.slots["__file__"] = Slot(Const(scope.place, f"{ROOT}/{path}"), scope.place)
                before, self.assumed = self.assumed, ()
                try:
                    self.run(file.tree.body, Frame(scope))
                except (RecursionError, TooMuchWork):
                    self._give_up(scope.place)
                finally:
                    self.assumed = before
        return self._modules[path]

    def import_names(self, node: ast.Import | ast.ImportFrom, scope: Scope) -> None:
        place = self.file(scope).place(node)
        if isinstance(node, ast.Import):
            for alias in node.names:
                name = alias.name if alias.asname else alias.name.partition(".")[0]
                self.bind(alias.asname or name, self._imported(name, 0, place), scope, place)
        else:
            origin = self._imported(node.module or "", node.level, place)
            for alias in node.names:
                if alias.name == "*":
                    scope.stars.append(origin)
                else:
                    lazy = isinstance(origin, Imported) and replace(origin, member=alias.name)
                    self.bind(
                        alias.asname or alias.name, lazy or self.attribute(origin, alias.name, place), scope, place
                    )

    def _imported(self, name: str, level: int, place: Place) -> Value:
        path = find_module(self.project, place.source.path, name, level)
        return Unknown(place, name or "?") if path is None else Imported(place, path)

    def variable(self, name: str, scope: Scope, place: Place) -> Value:
        while name not in scope.slots and scope.parent:
            scope = scope.parent
        if name in scope.slots:
            value = self.look_up(scope, name, lambda: Unknown(place))
            if isinstance(value, Imported) and value.member:
                return self.attribute(replace(value, member=""), value.member, place)
            return value
        for origin in [] if hasattr(builtins, name) else reversed(scope.stars):
            value = self.attribute(origin, name, place)
            if not isinstance(origin, Imported) or type(value) is not Unknown or not value.name.startswith("?"):
                return value
        return Unknown(place, name if hasattr(builtins, name) else f"?.{name}")

    def attribute(self, owner: Value, name: str, place: Place) -> Value:
        def unknown() -> Value:
            prefix = owner.name + "()" * isinstance(owner, ExternalCall) if isinstance(owner, Unknown) else ""
            dotted = f"{prefix[-200:] or '?'}.{name}"
            return self._constant(dotted, place) or Unknown(place, dotted, owner)

        match owner:
            case _ if name == "__name__" and (function := function_in(owner)):
                return Const(place, function.name)
            case Imported(member=""):
                package = posixpath.join(owner.path, "__init__.py")
                scope = self.module(package if self.project.exists(package) else f"{owner.path}.py")
                inner = posixpath.join(owner.path, name)
                found = scope.get(name) if scope else None
                circular = isinstance(found, Imported) and (found.path, found.member) == (owner.path, name)
                if (circular or not found) and is_module(self.project, inner):
                    return Imported(place, inner)
                return self.variable(name, scope, place) if scope and not circular else unknown()
            case Imported():
                return self.attribute(self.attribute(replace(owner, member=""), owner.member, place), name, place)
            case Instance():
                return self.look_up(owner.attributes, name, lambda: self._inherited(owner, name, place) or unknown())
            case Class():
                return self._inherited(owner, name, place) or unknown()
            case ExternalCall():
                return self.look_up(owner.keywords, name, unknown)
            case Const(value=str(text)) if name in PATH_ATTRIBUTES:
                return self.data(owner.place, PATH_ATTRIBUTES[name](text))
        return unknown()

    def _constant(self, name: str, place: Place) -> Value | None:
        data = self._constants(name)
        return None if data is None else self.data(place, data)

    def _inherited(self, owner: Instance | Class, name: str, place: Place) -> Value | None:
        ancestors = owner.ancestors if isinstance(owner, Instance) else owner.ancestors()
        found = next(
            (kind.scope.get(name) for kind in ancestors if isinstance(kind, Class) and name in kind.scope.slots), None
        )
        decorator = found.name if isinstance(found, ExternalCall) else ""
        function = function_in(found)
        if function and found and decorator != "staticmethod":
            if decorator == "classmethod":
                return replace(function, receiver=ancestors[0])
            if isinstance(owner, Instance):
                bound = replace(function, receiver=owner)
                if decorator in _PROPERTIES:
                    return self.call(bound, Seq(place), Map(place), place)
                return (
                    replace(found, arguments=Seq(place, [Slot(bound, place)]))
                    if isinstance(found, ExternalCall)
                    else bound
                )
        if found is None and name == "__init__":
            outside = next((base for base in ancestors if isinstance(base, Unknown)), None)
            return outside and self.attribute(outside, name, place)
        return found


def is_module(project: Project, path: str) -> bool:
    return project.kind(f"{path}.py") == "file" or project.kind(path) == "folder"


def find_module(project: Project, importer: str, name: str, level: int) -> str | None:
    """The module's path without `.py`, or the package's folder. None for anything from outside the project."""
    folders = [posixpath.dirname(importer)]
    while folders[-1] not in ("", "/"):
        folders.append(posixpath.dirname(folders[-1]))
    if level:
        folders = folders[level - 1 : level]
    elif name.partition(".")[0] in (*sys.stdlib_module_names, "google"):
        return None
    else:
        # A package's own folder is on the search path only when one of its files is run as a script.
        folders = [*sorted(folders, key=lambda folder: project.exists(posixpath.join(folder, "__init__.py"))), "src"]
    for folder in folders:
        path = posixpath.join(folder, *name.split(".")).rstrip("/")
        if is_module(project, path) and (level or f"{path}.py" != importer):
            return path
    return None
