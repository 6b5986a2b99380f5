"""Evaluate definitions of functions and classes, and calls."""

import ast
import re
from collections.abc import Callable
from dataclasses import replace

from auditor.analysis.configs.modules import Modules
from auditor.analysis.configs.statements import Definition, Frame
from auditor.analysis.configs.values import (
    Class,
    ExternalCall,
    Function,
    Instance,
    Map,
    Place,
    Scope,
    Seq,
    Slot,
    Unknown,
    Value,
    function_in,
    text_of,
)
from auditor.project import limits
from auditor.project.view import Project


class Calls(Modules):
    def __init__(self, project: Project, constants: Callable[[str], object] = lambda _: None) -> None:
        super().__init__(project, constants)
        self.entered: set[Place] = set()  # the calls that lead to a function of the project
        self._functions: dict[ast.AST, Function] = {}
        self._called: set[ast.AST] = set()
        self._stack: list[Function] = []
        self._instances: dict[Class, Value] = {}

    def declare(self, node: Definition, scope: Scope) -> None:
        if isinstance(node, ast.Import | ast.ImportFrom):
            self.import_names(node, scope)
            return
        place = self.file(scope).place(node)
        value = self._class(node, scope, place) if isinstance(node, ast.ClassDef) else self.define(node, scope)
        for decorator in reversed(node.decorator_list):
            applied = self.call(self.evaluate(decorator, scope), Seq(place, [Slot(value, place)]), Map(place), place)
            value = value if isinstance(value, Class) else applied
        value.label = node.name
        self.bind(node.name, value, scope, place)

    def define(self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda, scope: Scope) -> Value:
        spec = node.args
        positional = [*spec.posonlyargs, *spec.args]
        given = [*zip(reversed(positional), reversed(spec.defaults), strict=False)]
        given += [(name, default) for name, default in zip(spec.kwonlyargs, spec.kw_defaults, strict=True) if default]
        defaults = {name.arg: self.evaluate(default, scope) for name, default in given}
        function = self._functions[node] = Function(self.file(scope).place(node), node, scope, defaults)
        return function

    def _class(self, node: ast.ClassDef, scope: Scope, place: Place) -> Class:
        body = Scope(scope.place, created_under=self.assumed, parent=scope)
        made = Class(place, node, [self.evaluate(base, scope) for base in node.bases], body)
        with self.assuming():
            self.run(node.body, Frame(body))
        for member in node.body:
            if method := self._functions.get(member):
                method.owner, method.scope = made, scope
        return made

    def call(self, callee: Value, arguments: Seq, keywords: Map, place: Place) -> Value:
        if isinstance(callee, Class):
            return self._construct(callee, arguments, keywords, place)
        if isinstance(callee, ExternalCall) and callee.name == "functools.partial" and callee.arguments.slots:
            joined = Seq(place, [*callee.arguments.slots[1:], *arguments.slots])
            merged = replace(keywords, slots={**callee.keywords.slots, **keywords.slots})
            return self.call(callee.arguments.items[0], joined, merged, place)
        if isinstance(callee, ExternalCall) and callee.name == "functools.wraps" and arguments.slots:
            return arguments.items[0]
        if function := function_in(callee):
            self.entered.add(place)
            busy = len(self._stack) >= limits.CONFIG_CALL_DEPTH or any(
                caller.node is function.node for caller in self._stack
            )
            if busy or self.steps > self.step_limit:
                return Unknown(place)
            return self._run_function(function, arguments, keywords, place)
        if not isinstance(callee, Unknown):
            return Unknown(place)
        return self._modelled(callee, arguments, keywords, place) or self._outside(callee, arguments, keywords, place)

    def _modelled(self, callee: Unknown, arguments: Seq, keywords: Map, place: Place) -> Value | None:
        values = [self.now(item) for item in arguments.items]
        if callee.name == "super" and self._stack:
            method = self._stack[-1]
            if isinstance(method.receiver, Instance) and method.owner:
                return replace(method.receiver, ancestors=method.owner.ancestors()[1:])
        if callee.name in ("dataclasses.field", "pydantic.Field"):
            factory = keywords.get("default_factory")
            return self.call(factory, Seq(place), Map(place), place) if factory else keywords.get("default")
        if callee.name == "getattr" and len(values) == 2 and (name := text_of(values[1])):
            return self.attribute(values[0], name, place)
        if callee.name == "map" and len(values) == 2:
            made = self.new_seq(place)
            self.iterate(values[1], lambda item: self.add(made, self._apply(values[0], item, place), place))
            return made
        found = callee.owner and self.method(callee.owner, callee.name.rpartition(".")[2], values, keywords, place)
        return found or self._constant(f"{callee.name}()", place) or self.function(callee.name, values, keywords, place)

    def _apply(self, callee: Value, item: Value, place: Place) -> Value:
        return self.call(callee, Seq(place, [Slot(item, place)]), Map(place), place)

    def _outside(self, callee: Unknown, arguments: Seq, keywords: Map, place: Place) -> ExternalCall:
        given, named = self.snapshot(arguments), self.snapshot(keywords)
        assert isinstance(given, Seq) and isinstance(named, Map)
        name = callee.name + "()" * isinstance(callee, ExternalCall)
        self.made.append(made := ExternalCall(place, name, callee.owner, arguments=given, keywords=named))
        return made

    def _construct(self, kind: Class, arguments: Seq, keywords: Map, place: Place) -> Value:
        made = Instance(place, kind.ancestors(), Map(place, created_under=self.assumed))
        self._instances[kind] = made
        start = self._inherited(made, "__init__", place)
        if start:
            self.call(start, arguments, keywords, place)
        if not function_in(start):
            # A data class, or a model from a library: the arguments are its fields.
            names = [
                n.target.id for n in kind.node.body if isinstance(n, ast.AnnAssign) and isinstance(n.target, ast.Name)
            ]
            made.attributes.slots.update(zip(names, arguments.slots, strict=False), **keywords.slots)
            if finish := self._inherited(made, "__post_init__", place):
                self.call(finish, Seq(place), Map(place), place)
        return made

    def _run_function(self, function: Function, arguments: Seq, keywords: Map, place: Place) -> Value:
        node = function.node
        self._called.add(node)
        frame = Frame(self._parameters(function, arguments, keywords))
        before, limit = len(self.made), self.step_limit
        if len(self._stack) > 1:  # so that one costly helper does not use up what its callers need
            self.step_limit = min(limit, self.steps + limits.CONFIG_STEPS_PER_HELPER)
        self._stack.append(function)
        try:
            with self.assuming():
                if isinstance(node, ast.Lambda):
                    return self.evaluate(node.body, frame.scope)
                result = self.result(frame, self.run(node.body, frame), place)
        finally:
            self._stack.pop()
            self.step_limit = limit
        if isinstance(result, Instance) or (isinstance(result, ExternalCall) and result in self.made[before:]):
            words = [text for text in map(text_of, arguments.items) if text and re.fullmatch(r"[\w.-]{1,24}", text)]
            result.label = f"{function.name}({', '.join(map(repr, words))})"
        return result

    def _parameters(self, function: Function, arguments: Seq, keywords: Map) -> Scope:
        spec, file = function.node.args, self.file(function.scope)
        scope = Scope(function.scope.place, created_under=self.assumed, parent=function.scope)
        slots = [Slot(function.receiver, function.place)] if function.receiver else []
        slots += arguments.slots
        positional = [*spec.posonlyargs, *spec.args]
        scope.slots.update(zip((parameter.arg for parameter in positional), slots, strict=False))
        for parameter in (*positional, *spec.kwonlyargs):
            if (name := parameter.arg) not in scope.slots:
                place = file.place(parameter)
                default = (None if keywords.rest else function.defaults.get(name)) or Unknown(place)
                scope.slots[name] = Slot(self.look_up(keywords, name, lambda: default), place)  # noqa: B023
        uncalled = keywords.place is function.place
        if spec.kwarg:
            place = file.place(spec.kwarg)
            others = {name: slot for name, slot in keywords.slots.items() if name not in scope.slots}
            rest = Unknown(place) if uncalled else keywords.rest
            scope.slots[spec.kwarg.arg] = Slot(Map(place, others, self.assumed, rest), place)
        if spec.vararg:
            place = file.place(spec.vararg)
            extra = [Slot(Unknown(place), place)] if uncalled else slots[len(positional) :]
            scope.slots[spec.vararg.arg] = Slot(Seq(place, extra, self.assumed), place)
        return scope
