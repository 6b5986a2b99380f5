"""Load the project's modules: `require`, `import` and `export`."""

import posixpath
import re
from collections import Counter
from functools import lru_cache
from typing import NoReturn

from auditor.analysis.core import files
from auditor.analysis.core.path_condition import Doubt
from auditor.analysis.core.process import ProcessState
from auditor.analysis.core.program import Jump
from auditor.analysis.core.run import Run, VariableScope
from auditor.analysis.core.values import (
    UNDEFINED,
    Arguments,
    External,
    Function,
    NotFollowed,
    Record,
    SourceLine,
    Value,
    site_below,
)
from auditor.analysis.javascript import built_ins, library
from auditor.analysis.javascript.declarations import (
    awaits,
    first_early_error,
    names_in,
    with_returns_ended,
)
from auditor.analysis.javascript.frames import NOT_YET_SET, Frame, ScriptModule
from auditor.analysis.javascript.functions import Functions
from auditor.syntax.javascript import ScriptNode, parse_javascript

_ENDINGS = ("", ".js", ".ts", ".json", ".cjs", ".mjs", "/index.js", "/index.ts")
_IMPORT_ATTRIBUTES = re.compile(r"\b(with|assert)\s*\{")


@lru_cache(maxsize=16)
def _changes_an_export(source: str) -> bool:
    """Whether a name of `export let` is assigned again. Importers would see that, but here they get a copy."""
    if "export let" not in source:
        return False
    assignments = Counter(re.findall(r"\b(\w++)\s*+[-+|]?=(?!=)", source))
    return any(assignments[name] > 1 for name in re.findall(r"\bexport let (\w+)", source))


@lru_cache(maxsize=128)  # the search is slow in a long file, and every run loads it
def _exports_all_of_another(source: str) -> bool:
    return bool(re.search(r"\bexport\s*\*", source))


@lru_cache(maxsize=128)
def _is_strict(script: ScriptNode) -> bool | None:
    """Whether it starts with "use strict". None where a function, a class or a compiler may make parts of it strict."""
    statements = [node for node in script.children if node.type != "hash_bang_line"]
    if statements and statements[0].text.strip("'\";") == "use strict":
        return True
    return None if any(word in script.text for word in ("use strict", "class ", "import ", "export ")) else False


def _parts_of_clause(statement: ScriptNode, clause_type: str) -> list[ScriptNode]:
    return [part for clause in statement.children if clause.type == clause_type for part in clause.children]


def _new_name(specifier: ScriptNode) -> str:
    """The last word of `name` or `name as alias`."""
    return (specifier.get("alias") or specifier["name"]).text


class JavaScriptInterpreter(Functions):
    def __init__(self, run: Run, process: ProcessState, runtime: str) -> None:
        super().__init__(run, process)
        self.runtime = runtime  # only Node holds ES modules to their rules
        self._main: Record | None = None
        self._complete_exports: list[Value] = []  # of ES modules that have run to their end

    def load(self, source: str, origin: SourceLine) -> None:
        """Run a module, and keep its `module` object under its file's name."""
        name = origin.file
        tree = parse_javascript(with_returns_ended(source), typescript=name.endswith("ts"))
        if tree is None:
            raise NotFollowed(f"loads {name or 'code'}, which could not be parsed")
        if invalid := first_early_error(tree):
            self.run.site = site_below(origin, invalid.line)
            self.syntax_error()
        record = self.modules[name] = Record({"exports": Record(), "filename": self._path_of(name)})
        self._main = self._main or record
        if self.runtime == "tsx" and name.endswith(".ts") and awaits(tree) and not self._in_module_package(name):
            self.syntax_error()  # it compiles the file to CommonJS, which cannot wait at the top
        is_es_module = self.runtime == "node" and self._is_es_module(name, tree)
        is_strict = True if is_es_module else _is_strict(tree)
        scope = VariableScope(self.run, None, self._module_variables(name, record, is_es_module=is_es_module))
        frame = Frame(ScriptModule(record, origin, is_strict), scope, scope)

        for node in tree.children:
            if node.type == "import_statement" and "type" not in node.keywords:
                self._import(node, frame, is_es_module=is_es_module)
        self.hoist(tree, frame)
        if _changes_an_export(source):
            raise NotFollowed("changes a variable that it exports")
        try:
            self.execute(tree.children, frame)
        except Jump:  # CommonJS allows `return` at the top
            if is_es_module:
                self.syntax_error()
        if is_es_module and not _exports_all_of_another(source):
            self._complete_exports.append(record.members["exports"])

    def _path_of(self, name: str) -> str:
        return f"{self.run.setting.root}/{name}"

    def _module_variables(self, name: str, record: Record, *, is_es_module: bool) -> dict[Value, Value]:
        """What a module has without declaring it: `import`, and outside an ES module `require` and its kin."""
        path = self._path_of(name)
        folder = posixpath.dirname(path)
        require = self._require_for(name)
        require.members.members["main"] = self._main
        require.members.members["resolve"] = Function(
            lambda given: files.absolute(self.run, folder, self.as_text(given.get(0)))
        )
        is_main = record is self._main
        meta = Record({"main": is_main, "url": f"file://{path}", "filename": path, "dirname": folder, "dir": folder})

        def import_later(given: Arguments) -> Value:
            return self.promise_of(lambda: self.apply(require, given.get(0)))

        variables: dict[Value, Value] = {"import.meta": meta, "import": Function(import_later)}
        if not is_es_module:
            variables |= {"require": require, "module": record, "exports": record.members["exports"]}
            variables |= {"__filename": path, "__dirname": folder}
        return variables

    def _is_es_module(self, name: str, tree: ScriptNode) -> bool:
        """Whether Node takes a file for an ES module: by its ending, its package or its syntax."""
        if name.endswith((".mjs", ".cjs", "ts")):
            return name.endswith(".mjs")
        if name.endswith(".js") and self._in_module_package(name):
            return True
        return awaits(tree) or any(node.type in ("import_statement", "export_statement") for node in tree.children)

    def _in_module_package(self, name: str) -> bool:
        """Whether the nearest package.json above a file has `"type": "module"`."""
        folder = name
        while folder:
            folder = posixpath.dirname(folder)
            manifest = posixpath.join(folder, "package.json")
            if self.run.setting.project.kind(manifest) == "file":
                return '"type":"module"' in "".join(files.source(self.run, manifest).split())
        return False

    def _require_for(self, importer: str) -> Function:
        return Function(lambda given: self._require(given.get(0), importer))

    def _require(self, wanted: Value, importer: str, *, exactly: bool = False) -> Value:
        """The exports of a module, which is run if it has not been. With `exactly`, no ending is added to its name."""
        site = self.run.site
        wanted = self.as_text(wanted)
        if not isinstance(wanted, str):
            raise NotFollowed("loads a module whose name is not known")
        if not wanted.startswith((".", "/", "file://")):
            return self._package(wanted, importer)
        name = self._find_file(wanted, importer, exactly=exactly)
        if name not in self.modules:
            source = files.script(self.run, name)
            with self.run.budget.nested():
                if name.endswith(".json"):
                    self.modules[name] = Record({"exports": self.parse_json(source, "SyntaxError")})
                else:
                    self.load(source, SourceLine(name, 1))
        self.run.site = site
        return self.get(self.modules[name], "exports")

    def _package(self, wanted: str, importer: str) -> Value:
        """One of Node's own modules, or an installed package, which might be missing."""
        name = wanted.removeprefix("node:").replace("/", ".")
        if name == "module":
            return Record({"createRequire": Function(lambda _: self._require_for(importer))})
        is_standard = name.partition(".")[0] in library.MODULES
        if not is_standard and self.run.might_fail(f"the package {wanted}"):
            self.fail("MODULE_NOT_FOUND")
        return External(name, is_standard)

    def _find_file(self, wanted: str, importer: str, *, exactly: bool) -> str:
        """The project's name for the file that a module asks for by its path."""
        folder = posixpath.dirname(self._path_of(importer))
        stem = files.inside(self.run, folder, wanted.removeprefix("file://"))
        if stem is not None:
            candidates = [stem]
            if not exactly:
                candidates = [*(stem + ending for ending in _ENDINGS), f"{stem.removesuffix('.js')}.ts"]
            for name in candidates:
                if self.run.setting.project.kind(name) == "file":
                    return name
        if stem is None or (files.BUILT.search(stem) and not self.catching):
            shown = wanted.removeprefix(f"file://{self.run.setting.root}/")
            raise NotFollowed(f"loads {shown}, which is not in the project")
        return self._fail_to_find(stem)

    def _fail_to_find(self, name: str) -> NoReturn:
        """Throw Node's error for a module that the project lacks, and note what that means for the verdict."""
        run = self.run
        if files.BUILT.search(name):  # the code can do without it, but may do more with it
            run.result.gap = run.result.gap or Doubt("unconfirmed", f"it loads {name}, which is built or installed")
        else:
            if self.catching:
                run.launches.looked_for.add(name)
            run.cannot_start("missing", name)
        self.fail("MODULE_NOT_FOUND")

    def _import(self, node: ScriptNode, frame: Frame, *, is_es_module: bool) -> None:
        """An `import` statement. Between ES modules, a name that is not exported is a syntax error."""
        source = node["source"]
        exports = self._require(self.evaluate(source, frame), frame.module.origin.file, exactly=is_es_module)
        is_json = source.text.rstrip("'\"").endswith(".json")
        if is_es_module and is_json and not _IMPORT_ATTRIBUTES.search(node.text):
            self.syntax_error()

        def imported(name: str) -> Value:
            is_checked = is_es_module and exports in self._complete_exports
            if is_checked and isinstance(exports, Record) and name not in exports.members:
                self.syntax_error()
            return self.get(exports, name)

        variables = frame.scope.variables
        for part in _parts_of_clause(node, "import_clause"):
            if part.type == "named_imports":
                for specifier in part.children:
                    variables[_new_name(specifier)] = imported(specifier["name"].text)
            elif part.type == "identifier":
                default = imported("default")
                variables[part.text] = exports if default is UNDEFINED else default
            else:  # `* as name`
                variables[part.children[-1].text] = exports

    def export(self, node: ScriptNode, frame: Frame) -> None:
        exports = self.get(frame.module.record, "exports")
        if value := node.get("value"):
            self.put(exports, "default", self.evaluate(value, frame))
        elif declaration := node.get("declaration"):
            for name in self._declared_by(declaration, frame):
                exported_as = "default" if "default" in node.keywords else name
                self.put(exports, exported_as, frame.scope.variables.get(name, UNDEFINED))
        else:
            self._export_names(node, exports, frame)

    def _declared_by(self, declaration: ScriptNode, frame: Frame) -> list[Value]:
        """Execute a declaration, and give the names that it declares."""
        self.execute([declaration], frame)
        if name := declaration.get("name"):
            return [name.text]
        return [name for declarator in declaration.children for name in names_in(declarator.get("name") or declarator)]

    def _export_names(self, node: ScriptNode, exports: Value, frame: Frame) -> None:
        """`export {a, b as c}`, the same `from` another module, or `export * from` one."""
        source = node.get("source")
        holder: Value = Record(frame.scope.variables)
        if source:
            holder = self._require(self.evaluate(source, frame), frame.module.origin.file)
        specifiers = _parts_of_clause(node, "export_clause")
        for specifier in specifiers:
            value = self.get(holder, specifier["name"].text)
            if value is NOT_YET_SET:
                raise NotFollowed("exports a name before it is declared")
            self.put(exports, _new_name(specifier), value)
        if source and not specifiers:
            built_ins.assign(self, exports, holder)
