"""Interpret a Python program, with the project's modules that it imports."""

import ast
import posixpath
import re
import sys
import warnings
from contextlib import suppress
from functools import lru_cache

from auditor.analysis.core import files
from auditor.analysis.core.process import Process
from auditor.analysis.core.program import Exited, Jump, Thrown
from auditor.analysis.core.run import Run, VariableScope
from auditor.analysis.core.values import UNDEFINED, NotFollowed, Record, SourceLine, Symbolic, Value, join, least_known
from auditor.analysis.python import library
from auditor.analysis.python.expressions import Frame
from auditor.analysis.python.statements import Statements

_INDENTED_IMPORT = re.compile(r"\n[ \t]+(import|from) ")


@lru_cache(maxsize=256)
def _parse(source: str) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source.removeprefix("\ufeff"))
    except (ValueError, MemoryError):
        raise NotFollowed("has syntax that could not be parsed") from None


def run_python(run: Run, process: Process, source: str, origin: SourceLine) -> int | Symbolic:
    """Raises SyntaxError where `source` itself does not compile."""
    python = _Machine(run, process)
    is_file = origin.file in run.launches.scripts and origin.line == 1 and process.argv[0] not in ("-c", "-")
    path = f"{run.setting.root}/{origin.file}"
    python.search_path.items.append(posixpath.dirname(path) if is_file else process.folder)
    extra = process.environment.get("PYTHONPATH")
    python.search_path.items += extra.split(":") if isinstance(extra, str) else []
    code: int | Symbolic = 0
    try:
        python.execute(source, VariableScope(run, None, {"__name__": "__main__", "__file__": path}), origin)
    except Exited as exited:
        code, python.at_exit = exited.code, []
    except Thrown as thrown:
        code = python.uncaught(thrown)
    try:
        for function in reversed(python.at_exit):
            with suppress(Thrown):
                python.apply(function)
    except Exited as exited:
        code = exited.code
    python.flush()
    return code


class _Machine(Statements):
    def execute(self, source: str, scope: VariableScope, origin: SourceLine) -> None:
        self.may_yield |= "yield" in source
        self.may_import_late |= bool(_INDENTED_IMPORT.search(source))
        module = _parse(source)
        scope.variables["__doc__"] = ast.get_docstring(module, clean=False)
        try:
            self.block(module.body, Frame(scope, scope, origin))
        except Jump:
            self.fail("SyntaxError")

    def uncaught(self, thrown: Thrown) -> int | Symbolic:
        run, error = self.run, thrown.value
        run.site = thrown.site
        if isinstance(error, Record) and self.is_instance(error, self.error_class("SystemExit")):
            code, message = library.exit_code(self, error)
            run.write(self.process.stderr, "" if message is None else join(self.as_text(message), "\n"))
            return code
        return self.crash(thrown, self.as_text(error))

    def import_names(self, node: ast.Import | ast.ImportFrom, frame: Frame) -> None:
        site = self.run.site
        for alias in node.names:
            if isinstance(node, ast.Import):
                name = alias.asname or alias.name.partition(".")[0]
                module = self._module(alias.name)
                frame.outer.get(name, frame.scope).set(self.run, name, module if alias.asname else self._module(name))
            else:
                self._import_from(node, alias, frame)
            self.run.site = site

    def _import_from(self, node: ast.ImportFrom, alias: ast.alias, frame: Frame) -> None:
        package = frame.module.variables.get("__package__")
        if node.level and not package:
            self.fail("ImportError")
        parents = str(package).split(".")[: 1 - node.level or None] if node.level else []
        name = ".".join([*parents, *filter(None, [node.module])])
        module = self._module(name)
        if alias.name == "*":
            public = module.members if isinstance(module, Record) else {"*": None}
            frame.scope.variables |= {key: value for key, value in public.items() if not str(key).startswith("_")}
            return
        value = self.attribute(module, alias.name)
        if value is UNDEFINED and not isinstance(value := self._module(f"{name}.{alias.name}"), Record):
            self.fail("ImportError")
        name = alias.asname or alias.name
        frame.outer.get(name, frame.scope).set(self.run, name, value)

    def _module(self, name: str) -> Value:
        if name not in self.modules:
            package, _, last = name.rpartition(".")
            parent = self._module(package) if package else None
            standard = name.partition(".")[0] in sys.stdlib_module_names
            places = [parent.members.get("__path__")] if isinstance(parent, Record) else self.search_path.items
            searched = () if standard or (package and not isinstance(parent, Record)) else places
            module = next(filter(None, (self._load(name, self.as_text(place), last) for place in searched)), None)
            if not module and not standard:
                self._import_from_outside(name)
            self.modules[name] = module or self.external(name, standard=standard)
            if module and isinstance(parent, Record):
                parent.members[last] = module
        return self.modules[name]

    def _import_from_outside(self, name: str) -> None:
        """A package may be installed. A helper that lies among the hooks, but off the search path, is not."""
        run = self.run
        hooks_folder = run.site.file.partition("/")[0]
        if hooks_folder.startswith(".") and not least_known(self.search_path):
            nearby = (path for path in run.setting.project.files if path.startswith(f"{hooks_folder}/"))
            helper = next(
                (path for path in nearby if path.endswith(f"/{name}.py") and not files.BUILT.search(path)), ""
            )
            if helper and "PYTHONPATH" not in self.process.environment:
                if self.catching:
                    run.launches.looked_for.add(helper)
                run.cannot_start("not-importable", helper)
                self.fail("ModuleNotFoundError")
        if run.might_fail(f"the package {name}"):
            self.fail("ModuleNotFoundError")

    def _load(self, name: str, place: Value, last: str) -> Record | None:
        run, project = self.run, self.run.setting.project
        base = files.inside(run, self.process.folder, f"{place}/{last}") if isinstance(place, str) else None
        if base is None:
            return None
        path = next((path for path in (f"{base}/__init__.py", f"{base}.py") if project.kind(path) == "file"), None)
        if not path and project.kind(base) != "folder":
            return None
        root, is_package = run.setting.root, path != f"{base}.py"
        scope = VariableScope(run, None, {"__name__": name, "__file__": f"{root}/{path}", "__path__": f"{root}/{base}"})
        scope.variables["__package__"] = name if is_package else name.rpartition(".")[0]
        module = self.modules[name] = Record(scope.variables, "module")
        try:
            with run.budget.nested():
                self.execute(files.script(run, path) if path else "", scope, SourceLine(path or "", 1))
        except SyntaxError:
            raise NotFollowed(f"imports {path}, which could not be parsed") from None
        return module
