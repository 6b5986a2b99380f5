"""Interpret a JavaScript or TypeScript program, with the project's modules that it loads."""

import posixpath
import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache

from auditor.analysis.core import files
from auditor.analysis.core.path_condition import Doubt
from auditor.analysis.core.process import Process
from auditor.analysis.core.program import Exited, Jump, Thrown
from auditor.analysis.core.run import Run, VariableScope
from auditor.analysis.core.values import (
    UNDEFINED,
    Arguments,
    External,
    Function,
    NotFollowed,
    Record,
    SourceLine,
    Symbolic,
    Value,
)
from auditor.analysis.javascript import library
from auditor.analysis.javascript.events import Promise, Uncaught
from auditor.analysis.javascript.expressions import Frame
from auditor.analysis.javascript.node import exit_code
from auditor.analysis.javascript.statements import Statements, awaits
from auditor.syntax.javascript import ScriptNode, parse_javascript

_ENDINGS = ("", ".js", ".ts", ".json", ".cjs", ".mjs", "/index.js", "/index.ts")
_ATTRIBUTES = re.compile(r"\b(with|assert)\s*\{")
_AWAITS_AT_ONCE = ("lexical_declaration", "expression_statement", "for_in_statement", "return_statement")


@lru_cache(maxsize=16)
def _changes_an_export(source: str) -> bool:
    assigned = Counter(re.findall(r"\b(\w++)\s*+[-+|]?=(?!=)", source))
    return any(assigned[name] > 1 for name in re.findall(r"\bexport let (\w+)", source))


def run_javascript(run: Run, process: Process, source: str, origin: SourceLine, runtime: str) -> int | Symbolic:
    machine = _Machine(run, process)
    machine.runtime = runtime
    if origin.line == 1 and origin.file in run.launches.scripts:
        machine.argv.items[1] = f"{run.setting.root}/{origin.file}"
    else:
        del machine.argv.items[1]
    with suppress(Exited):
        machine.survive(lambda: machine.load(source, origin))
        while machine.survive(machine.turn):
            pass
        machine.survive(lambda: machine.emit("process beforeExit", 0))
    if any(node.type not in _AWAITS_AT_ONCE for node in machine.paused) and not run.result.fault:
        raise NotFollowed("exits while an async function is under way")
    with suppress(Exited):
        machine.survive(lambda: machine.emit("process exit", exit_code(machine, machine.exit_code)))
    return exit_code(machine, machine.exit_code)


class _Machine(Statements):
    runtime = "node"  # only Node holds ES modules to their rules
    main: Record | None = None
    complete: tuple[Value, ...] = ()  # the exports of ES modules that have run to their end

    def survive(self, work: Callable[[], object]) -> object:
        """An uncaught error ends the process, unless it listens for those."""
        try:
            return work()
        except (Thrown, Uncaught) as error:
            thrown = error if isinstance(error, Thrown) else error.thrown
        if listeners := self.listeners.pop("process uncaughtException", None) or self.listeners.pop(
            "process unhandledRejection", None
        ):
            with self.handling(thrown, lambda: len(self.process.stdout.parts)):
                self.survive(lambda: self.apply(listeners[0], thrown.value))
            return True
        self.exit_code = self.crash(thrown, self.as_text(thrown.value))
        raise Exited(1)

    def load(self, source: str, origin: SourceLine) -> Record:
        """Run a module, and give its `module` object."""
        name, root = origin.file, self.run.setting.root
        tree = parse_javascript(source, typescript=name.endswith("ts"))
        if tree is None:
            raise NotFollowed(f"loads {name or 'code'}, which could not be parsed")
        path = f"{root}/{name}"
        module = self.modules[name] = Record({"exports": Record(), "filename": path})
        self.main = self.main or module
        require = Function(lambda given: self._require(given.get(0), name), members=Record({"main": self.main}))
        require.members.members["resolve"] = Function(
            lambda given: files.absolute(self.run, posixpath.dirname(path), self.as_text(given.get(0)))
        )
        meta = {"url": f"file://{path}", "filename": path, **dict.fromkeys(("dirname", "dir"), posixpath.dirname(path))}
        import_meta = Record({"main": module is self.main, **meta})  # type: ignore[dict-item]
        scope = VariableScope(self.run, None, {"import.meta": import_meta, " module": module})
        scope.variables["import"] = Function(
            lambda given: self.attempt(Promise(), lambda: self.apply(require, given.get(0)))
        )
        if self.runtime == "tsx" and name.endswith(".ts") and awaits(tree) and not self._in_module_package(name):
            self.refuse()  # it compiles the file to CommonJS, which cannot wait at the top
        is_strict = self.runtime == "node" and self._is_es_module(name, tree)
        if not is_strict:
            scope.variables |= {"require": require, "module": module, "exports": module.members["exports"]}
            scope.variables |= {"__filename": path, "__dirname": posixpath.dirname(path)}
        scope.variables[" strict"] = is_strict and "var " not in source  # a `var` in another branch declares too
        frame = Frame(scope, scope, origin)
        for node in tree.children:
            if node.type == "import_statement" and "type" not in node.keywords:
                self._import(node, frame, is_strict=is_strict)
        self.hoist(tree, frame)
        if "export let" in source and _changes_an_export(source):
            raise NotFollowed("changes a variable that it exports")
        try:
            self.execute(tree.children, frame)
        except Jump:
            if is_strict:
                self.refuse()
        if is_strict and not re.search(r"\bexport\s*\*", source):
            self.complete += (module.members["exports"],)
        return module

    def _is_es_module(self, name: str, tree: ScriptNode) -> bool:
        if name.endswith((".mjs", ".cjs", "ts")):
            return name.endswith(".mjs")
        if name.endswith(".js") and self._in_module_package(name):
            return True
        return awaits(tree) or any(node.type in ("import_statement", "export_statement") for node in tree.children)

    def _in_module_package(self, name: str) -> bool:
        while name:
            name = posixpath.dirname(name)
            if self.run.setting.project.kind(manifest := posixpath.join(name, "package.json")) == "file":
                return '"type":"module"' in "".join(files.source(self.run, manifest).split())
        return False

    def _require(self, wanted: Value, importer: str, *, exactly: bool = False) -> Value:
        run, site = self.run, self.run.site
        wanted = self.as_text(wanted)
        if not isinstance(wanted, str):
            raise NotFollowed("loads a module whose name is not known")
        if not wanted.startswith((".", "/", "file://")):
            name = wanted.removeprefix("node:").replace("/", ".")
            if name == "module":
                return Record(
                    {"createRequire": Function(lambda _: Function(lambda given: self._require(given.get(0), importer)))}
                )
            is_standard = name.partition(".")[0] in library.MODULES
            if not is_standard and run.might_fail(f"the package {wanted}"):
                self.fail("MODULE_NOT_FOUND")
            return External(name, is_standard)
        base = files.inside(run, posixpath.dirname(f"{run.setting.root}/{importer}"), wanted.removeprefix("file://"))
        candidates = [] if base is None else [*(base + ending for ending in _ENDINGS), f"{base.removesuffix('.js')}.ts"]
        candidates = candidates[:1] if exactly else candidates
        if not (path := next((path for path in candidates if run.setting.project.kind(path) == "file"), None)):
            if base is None or (files.BUILT.search(base) and not self.catching):
                raise NotFollowed(
                    f"loads {wanted.removeprefix(f'file://{run.setting.root}/')}, which is not in the project"
                )
            if files.BUILT.search(base):  # the code can do without it, but may do more with it
                run.result.gap = run.result.gap or Doubt("unconfirmed", f"it loads {base}, which is built or installed")
            else:
                if self.catching:
                    run.launches.looked_for.add(base)
                run.cannot_start("missing", base)
            self.fail("MODULE_NOT_FOUND")
        if path not in self.modules:
            source = files.script(run, path)
            with run.budget.nested():
                if path.endswith(".json"):
                    self.modules[path] = Record({"exports": self.parse_json(source, "SyntaxError")})
                else:
                    self.load(source, SourceLine(path, 1))
        run.site = site
        return self.get(self.modules[path], "exports")

    def _import(self, node: ScriptNode, frame: Frame, *, is_strict: bool) -> None:
        exports = self._require(self.evaluate(node["source"], frame), frame.origin.file, exactly=is_strict)
        if is_strict and node["source"].text[:-1].endswith(".json") and not _ATTRIBUTES.search(node.text):
            self.refuse()
        names = exports.members if isinstance(exports, Record) and is_strict and exports in self.complete else None
        for part in (part for clause in node.children if clause.type == "import_clause" for part in clause.children):
            if part.type == "named_imports":
                for specifier in part.children:
                    if names is not None and specifier["name"].text not in names:
                        self.refuse()
                    frame.scope.variables[(specifier.get("alias") or specifier["name"]).text] = self.get(
                        exports, specifier["name"].text
                    )
            elif part.type == "identifier" and names is not None and "default" not in names:
                self.refuse()
            else:
                default = self.get(exports, "default") if part.type == "identifier" else UNDEFINED
                frame.scope.variables[[part, *part.children][-1].text] = exports if default is UNDEFINED else default

    def export(self, node: ScriptNode, frame: Frame) -> None:
        variables, declaration = frame.scope.variables, node.get("declaration")
        exports = self.get(variables[" module"], "exports")
        if value := node.get("value"):
            return self.put(exports, "default", self.evaluate(value, frame))
        if declaration:
            known = set(variables)
            self.execute([declaration], frame)
            name = declaration.get("name")
            for added in [name.text] if name else variables.keys() - known:
                self.put(exports, "default" if "default" in node.keywords else added, variables.get(added, UNDEFINED))
            return None
        source = node.get("source")
        holder = self._require(self.evaluate(source, frame), frame.origin.file) if source else Record(variables)
        specifiers = [
            specifier for clause in node.children if clause.type == "export_clause" for specifier in clause.children
        ]
        for specifier in specifiers:
            self.put(
                exports, (specifier.get("alias") or specifier["name"]).text, self.get(holder, specifier["name"].text)
            )
        if not specifiers and source:
            library.assign(self, Arguments([exports, holder], {}))
        return None
