"""Running a module, and finding the project's modules that it imports."""

import ast
import sys
import warnings
from functools import lru_cache

from auditor.analysis.core import files
from auditor.analysis.core.program import Jump
from auditor.analysis.core.run import VariableScope
from auditor.analysis.core.values import (
    UNDEFINED,
    NotFollowed,
    Record,
    SourceLine,
    Text,
    Value,
    least_known,
)
from auditor.analysis.python.expressions import STAR_IMPORT, PythonFrame
from auditor.analysis.python.statements import PythonStatements

_MAY_BE_MISPLACED = ("global ", "nonlocal ", "await ", "__future__")


class PythonInterpreter(PythonStatements):
    def run_module(self, source: str, scope: VariableScope, origin: SourceLine) -> None:
        """Run a module's code in its scope. Raises SyntaxError where it does not parse."""
        self.may_yield |= "yield" in source
        module = _parse(source)
        scope.variables["__doc__"] = ast.get_docstring(module, clean=False)
        try:
            self.block(module.body, PythonFrame(scope, scope, origin))
        except Jump:  # a `return` outside a function, or a `break` outside a loop
            self.fail("SyntaxError")

    def import_names(self, node: ast.Import | ast.ImportFrom, frame: PythonFrame) -> None:
        site = self.run.site
        for alias in node.names:
            if isinstance(node, ast.Import):
                self._import(alias, frame)
            else:
                self._import_from(self._absolute_name(node, frame), alias, frame)
            self.run.site = site

    def _import(self, alias: ast.alias, frame: PythonFrame) -> None:
        """`import a.b as c` binds `c` to `a.b`, and `import a.b` binds `a`."""
        module = self._module(alias.name)
        if alias.asname:
            self.set_variable(alias.asname, module, frame)
        else:
            top_package = alias.name.partition(".")[0]
            self.set_variable(top_package, self._module(top_package), frame)

    def _absolute_name(self, node: ast.ImportFrom, frame: PythonFrame) -> str:
        """The dotted name of the module in `from ... import`, where that may start with dots."""
        if node.level == 0:
            return node.module or ""
        package = frame.module.variables.get("__package__")
        if not package:
            self.fail("ImportError")
        parts = str(package).split(".")
        for _ in range(node.level - 1):  # each dot after the first goes up one package
            parts = parts[:-1]
        if node.module:
            parts.append(node.module)
        return ".".join(parts)

    def _import_from(self, module_name: str, alias: ast.alias, frame: PythonFrame) -> None:
        """`from module_name import name`, where the name is an attribute, a submodule or `*`."""
        module = self._module(module_name)
        if alias.name != "*":
            value = self.attribute(module, alias.name)
            if value is UNDEFINED:
                value = self._module(f"{module_name}.{alias.name}")
                if not isinstance(value, Record):
                    self.fail("ImportError")
            self.set_variable(alias.asname or alias.name, value, frame)
        elif isinstance(module, Record):
            public = {name: value for name, value in module.members.items() if not str(name).startswith("_")}
            frame.scope.variables.update(public)
        else:
            frame.scope.variables[STAR_IMPORT] = None

    def _module(self, name: str) -> Value:
        """The module with this dotted name, imported at first use: the project's as a record, any other as its name."""
        if name in self.modules:
            return self.modules[name]
        package_name, _, last_name = name.rpartition(".")
        package = self._module(package_name) if package_name else None
        is_standard = name.partition(".")[0] in sys.stdlib_module_names
        module = None if is_standard else self._load_from_project(name, package)
        if module is None and not is_standard:
            self._import_from_outside(name)
        self.modules[name] = module or self.external(name, standard=is_standard)
        if module and isinstance(package, Record):
            package.members[last_name] = module
        return self.modules[name]

    def _load_from_project(self, name: str, package: Value) -> Record | None:
        """Look for the module in its package's folder, or on the search path if it has no package, and run it."""
        if isinstance(package, Record):
            folders = [package.members.get("__path__")]
        elif "." in name:  # its package is from outside the project
            return None
        else:
            folders = self.search_path.items
        for folder in folders:
            if module := self._load_from(self.as_text(folder), name):
                return module
        return None

    def _load_from(self, folder: Text, name: str) -> Record | None:
        """Run the module, if this folder has it: as a package, as a file, or as a folder without `__init__.py`."""
        run, project = self.run, self.run.setting.project
        package_name, _, last_name = name.rpartition(".")
        stem = files.inside(run, self.process.folder, f"{folder}/{last_name}") if isinstance(folder, str) else None
        if stem is None:
            return None
        path = next((path for path in (f"{stem}/__init__.py", f"{stem}.py") if project.kind(path) == "file"), None)
        if path is None and project.kind(stem) != "folder":
            return None
        variables: dict[Value, Value] = {
            "__name__": name,
            "__file__": f"{run.setting.root}/{path}",
            "__path__": f"{run.setting.root}/{stem}",
            "__package__": package_name if path == f"{stem}.py" else name,
        }
        scope = VariableScope(run, None, variables)
        module = self.modules[name] = Record(variables, "module")  # before it runs, for a circular import
        try:
            with run.budget.nested():
                self.run_module(files.script(run, path) if path else "", scope, SourceLine(path or "", 1))
        except SyntaxError:
            raise NotFollowed(f"imports {path}, which could not be parsed") from None
        return module

    def _import_from_outside(self, name: str) -> None:
        """Import a package that may be installed. That fails for a helper of the hooks that is off the search path."""
        if helper := self._unreachable_helper(name):
            if self.catching:
                self.run.launches.looked_for.add(helper)
            self.run.cannot_start("not-importable", helper)
            self.fail("ModuleNotFoundError")
        if self.run.might_fail(f"the package {name}"):
            self.fail("ModuleNotFoundError")

    def _unreachable_helper(self, name: str) -> str:
        """A file of this module's name in the agent's folder, where the whole search path is known. Else empty."""
        agents_folder = self.run.site.file.partition("/")[0]
        if not agents_folder.startswith(".") or least_known(self.search_path):
            return ""
        if "PYTHONPATH" in self.process.environment:
            return ""
        for path in self.run.setting.project.files:
            if path.startswith(f"{agents_folder}/") and path.endswith(f"/{name}.py") and not files.BUILT.search(path):
                return path
        return ""


@lru_cache(maxsize=256)
def _parse(source: str) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse(source.removeprefix("\ufeff"))
            if any(word in source for word in _MAY_BE_MISPLACED):  # only the compiler finds that. Nothing is run
                compile(module, "", "exec", dont_inherit=True)
            return module
    except (ValueError, MemoryError):
        raise NotFollowed("has syntax that could not be parsed") from None
