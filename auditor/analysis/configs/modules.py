"""Evaluate modules, imports, variables and attributes."""

import ast
import builtins
import posixpath
import sys
from collections.abc import Callable
from dataclasses import replace

from auditor.analysis.configs.python_file import PythonFile
from auditor.analysis.configs.state import TooMuchWork
from auditor.analysis.configs.statements import Activation, StatementEvaluator
from auditor.analysis.configs.strings import PATH_ATTRIBUTES, ROOT
from auditor.analysis.configs.values import (
    UNNAMED,
    Const,
    ExternalCall,
    Imported,
    Instance,
    Map,
    Place,
    ProjectClass,
    Seq,
    Slot,
    Unknown,
    Value,
    Variables,
    function_in,
)
from auditor.project.errors import LimitError
from auditor.project.source import Location, ParseError
from auditor.project.view import Project, Unreadable

_PROPERTIES = ("property", "functools.cached_property")
_LONGEST_NAME = 200  # characters that are kept of a chain of attributes


class ModuleEvaluator(StatementEvaluator):
    def __init__(self, project: Project, constants: Callable[[str], object]) -> None:
        """`constants` gives the data behind a dotted name from outside the project; `name()` is a call's result."""
        super().__init__(project)
        self._constants = constants
        self._modules: dict[str, Variables | None] = {}
        self.broken: dict[str, ParseError] = {}
        self.unread: dict[str, tuple[str, Location]] = {}  # the reason completes "it ..."

    def give_up(self, place: Place) -> None:
        """Record that the file of this place could not be evaluated to its end."""
        self.unread[place.source.path] = ("is too intricate to evaluate", place.at)

    def parsed(self, path: str) -> PythonFile | None:
        """The file, parsed once. Where that fails, the reason is recorded in `broken` or `unread`."""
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

    def module(self, path: str) -> Variables | None:
        """The variables of the module in this file, which is evaluated at first use. None where it cannot be read."""
        if path in self._modules:
            return self._modules[path]
        file = self.parsed(path)
        if file is None:
            self._modules[path] = None
            return None
        scope = Variables(Place(file.source, 0, 0))
        scope.slots["__file__"] = Slot(Const(scope.place, f"{ROOT}/{path}"), scope.place)
        self._modules[path] = scope  # before it runs, so that a circular import finds it
        importers_path = self.path_condition
        self.path_condition = ()  # a module is the same whichever path imports it first
        try:
            self.run(file.tree.body, Activation(scope))
        except (RecursionError, TooMuchWork):
            self.give_up(scope.place)
        finally:
            self.path_condition = importers_path
        return scope

    def import_names(self, node: ast.Import | ast.ImportFrom, scope: Variables) -> None:
        """Bind the names of an import statement. The project's own modules are not evaluated yet."""
        place = self.place_of(node, scope)
        if isinstance(node, ast.Import):
            for alias in node.names:
                name = alias.name if alias.asname else alias.name.partition(".")[0]  # `import a.b` binds `a`
                self.bind(alias.asname or name, self._module_value(name, 0, place), scope, place)
            return
        module = self._module_value(node.module or "", node.level, place)
        for alias in node.names:
            if alias.name == "*":
                scope.stars.append(module)
            elif isinstance(module, Imported):
                self.bind(alias.asname or alias.name, replace(module, member=alias.name), scope, place)
            else:
                self.bind(alias.asname or alias.name, self.attribute(module, alias.name, place), scope, place)

    def _module_value(self, name: str, level: int, place: Place) -> Value:
        """One of the project's modules, or else an unknown of that name. `level` counts a relative import's dots."""
        path = _find_module(self.project, place.source.path, name, level)
        return Unknown(place, name or UNNAMED) if path is None else Imported(place, path)

    def variable(self, name: str, scope: Variables, place: Place) -> Value:
        """Look a name up in the enclosing scopes, then the built-ins, then the modules imported with `*`."""
        while name not in scope.slots and scope.parent:
            scope = scope.parent
        if name in scope.slots:
            value = self.look_up(scope, name, lambda: Unknown(place))
            return self._imported_member(value, place) if isinstance(value, Imported) and value.member else value
        if hasattr(builtins, name):
            return Unknown(place, name)
        for module in reversed(scope.stars):
            value = self.attribute(module, name, place)
            undefined = isinstance(module, Imported) and type(value) is Unknown and value.name.startswith(UNNAMED)
            if not undefined:
                return value
        return Unknown(place, f"{UNNAMED}.{name}")

    def _imported_member(self, imported: Imported, place: Place) -> Value:
        """The value behind `from module import member`."""
        return self.attribute(replace(imported, member=""), imported.member, place)

    def attribute(self, owner: Value, name: str, place: Place) -> Value:
        """`owner.name`."""

        def unknown() -> Value:
            return self._unknown_attribute(owner, name, place)

        if name == "__name__" and (function := function_in(owner)):
            return Const(place, function.name)
        match owner:
            case Imported(member=""):
                return self._module_attribute(owner, name, place) or unknown()
            case Imported():
                return self.attribute(self._imported_member(owner, place), name, place)
            case Instance():
                return self.look_up(owner.attributes, name, lambda: self.inherited(owner, name, place) or unknown())
            case ProjectClass():
                return self.inherited(owner, name, place) or unknown()
            case ExternalCall():
                return self.look_up(owner.keywords, name, unknown)
            case Const(value=str(text)) if name in PATH_ATTRIBUTES:
                return self.from_data(owner.place, PATH_ATTRIBUTES[name](text))
        return unknown()

    def _unknown_attribute(self, owner: Value, name: str, place: Place) -> Value:
        """An unknown that is named by its dotted path, unless that is the name of a known constant."""
        prefix = owner.expression[-_LONGEST_NAME:] if isinstance(owner, Unknown) else ""
        dotted = f"{prefix or UNNAMED}.{name}"
        return self.known_constant(dotted, place) or Unknown(place, dotted, owner)

    def _module_attribute(self, module: Imported, name: str, place: Place) -> Value | None:
        """A variable of one of the project's modules, or a submodule of a package."""
        init_file = posixpath.join(module.path, "__init__.py")
        scope = self.module(init_file if self.project.exists(init_file) else f"{module.path}.py")
        found = scope.get(name) if scope else None
        # In a package's own `__init__.py`, `from . import name` leads back here.
        circular = isinstance(found, Imported) and found.path == module.path and found.member == name
        submodule = posixpath.join(module.path, name)
        if (circular or not found) and _is_module(self.project, submodule):
            return Imported(place, submodule)
        if scope is None or circular:
            return None
        return self.variable(name, scope, place)

    def known_constant(self, name: str, place: Place) -> Value | None:
        """The value of a dotted name from outside the project, where the evaluator was told it."""
        data = self._constants(name)
        return None if data is None else self.from_data(place, data)

    def inherited(self, owner: Instance | ProjectClass, name: str, place: Place) -> Value | None:
        """The attribute from the owner's class or its nearest base that has it. A method comes bound to the owner."""
        ancestors = owner.ancestors if isinstance(owner, Instance) else owner.ancestors()
        for ancestor in ancestors:
            if isinstance(ancestor, ProjectClass) and (member := ancestor.scope.get(name)):
                return self._bound(member, owner, ancestors[0], place)
        if name == "__init__":
            for ancestor in ancestors:
                if isinstance(ancestor, Unknown):  # a base from outside the project
                    return self.attribute(ancestor, name, place)
        return None

    def _bound(self, member: Value, owner: Instance | ProjectClass, owners_class: Value, place: Place) -> Value:
        """A class's member as seen through `owner`: a method gets its `self` or `cls`, and a property is called."""
        function = function_in(member)
        decorator = member.name if isinstance(member, ExternalCall) else ""
        if function is None or decorator == "staticmethod":
            return member
        if decorator == "classmethod":
            return replace(function, receiver=owners_class)
        if not isinstance(owner, Instance):
            return member
        method = replace(function, receiver=owner)
        if decorator in _PROPERTIES:
            return self.call(method, Seq(place), Map(place), place)
        if isinstance(member, ExternalCall):  # keep the decorator, which may be what makes it a hook
            return replace(member, arguments=Seq(place, [Slot(method, place)]))
        return method


def _is_module(project: Project, path: str) -> bool:
    return project.kind(f"{path}.py") == "file" or project.kind(path) == "folder"


def _find_module(project: Project, importer: str, name: str, level: int) -> str | None:
    """The module's path without `.py`, or the package's folder. None for anything from outside the project."""
    if level == 0 and name.partition(".")[0] in (*sys.stdlib_module_names, "google"):
        return None
    for folder in _search_path(project, importer, level):
        path = posixpath.join(folder, *name.split(".")).rstrip("/")
        is_the_importer = level == 0 and f"{path}.py" == importer
        if _is_module(project, path) and not is_the_importer:
            return path
    return None


def _search_path(project: Project, importer: str, level: int) -> list[str]:
    """The folders in which an import may find its module, likeliest first. `level` counts a relative import's dots."""
    enclosing = [posixpath.dirname(importer)]
    while enclosing[-1] not in ("", "/"):
        enclosing.append(posixpath.dirname(enclosing[-1]))
    if level > 0:
        return enclosing[level - 1 : level]
    # A package's own folder is on the search path only when one of its files is run as a script.
    packages = [folder for folder in enclosing if project.exists(posixpath.join(folder, "__init__.py"))]
    others = [folder for folder in enclosing if folder not in packages]
    return [*others, *packages, "src"]
