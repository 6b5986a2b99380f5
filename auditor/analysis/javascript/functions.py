"""The functions and classes that a script defines."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial

from auditor.analysis.core.program import Jump, Thrown
from auditor.analysis.core.run import VariableScope
from auditor.analysis.core.values import UNDEFINED, Arguments, Function, List, NotFollowed, Record, Value, site_below
from auditor.analysis.javascript.declarations import awaits, is_invalid_function
from auditor.analysis.javascript.events import Promise
from auditor.analysis.javascript.frames import Frame
from auditor.analysis.javascript.objects import inheriting_from
from auditor.analysis.javascript.statements import Statements
from auditor.syntax.javascript import ScriptNode

_PARAMETER_PROPERTY = re.compile(r"(?:(?:public|private|protected|readonly)\s+)+([\w$]+)")


class Functions(Statements):
    def make_function(self, node: ScriptNode, frame: Frame) -> Function:
        is_getter = node.type == "method_definition" and "get" in node.keywords
        function = Function(partial(self._call_defined, node, frame), "property" if is_getter else "plain")
        if node.type == "arrow_function":
            function.members.members["prototype"] = UNDEFINED  # so that `new` refuses it
        name = node.get("name") if node.type == "function_expression" else None
        if name:  # such a name is seen only from inside
            own_scope = VariableScope(self.run, frame.scope, {name.text: function})
            function.call = partial(self._call_defined, node, replace(frame, scope=own_scope))
        return function

    def _call_defined(self, node: ScriptNode, closure: Frame, given: Arguments) -> Value:
        """Call the function that `node` defined in the frame `closure`."""
        is_async = "async" in node.keywords
        if "*" in node.keywords or "set" in node.keywords:
            raise NotFollowed("uses a kind of function that is not followed")
        if is_invalid_function(node):
            self.syntax_error()
        scope = VariableScope(self.run, closure.scope)
        this = closure.this if node.type == "arrow_function" else given.receiver
        frame = Frame(closure.module, scope, scope, this, closure.base)
        self._bind_parameters(node, given, frame)

        body = node["body"]
        is_block = body.type == "statement_block"
        if is_block:
            self.hoist(body, frame)
        self.run.site = site_below(frame.module.origin, body.line)
        with self.run.budget.nested():
            if is_block and is_async:
                return self._start_async(body.children, frame)
            if is_block:
                return self._returned_by(body.children, frame)
            if is_async and awaits(body):
                return self._resume_later(Promise(), body, lambda: self.evaluate(body, frame))
            if is_async:
                return self.promise_of(lambda: self.evaluate(body, frame))
            return self.evaluate(body, frame)

    def _bind_parameters(self, function: ScriptNode, given: Arguments, frame: Frame) -> None:
        parameters = function.get("parameter") or function["parameters"]
        is_bare = parameters.type == "identifier"  # as in `name => ...`
        self.bind(parameters, given.get(0) if is_bare else List(given.positional), frame, frame.scope)
        if function.type != "method_definition":
            return
        for parameter in parameters.children:  # TypeScript's `constructor(private name)` also sets `this.name`
            if found := _PARAMETER_PROPERTY.match(parameter.text):
                self.put(frame.this, found[1], frame.scope.variables[found[1]])

    def _returned_by(self, statements: Sequence[ScriptNode], frame: Frame) -> Value:
        try:
            self.execute(statements, frame)
        except Jump as jump:
            return jump.value
        return UNDEFINED

    def _start_async(self, statements: Sequence[ScriptNode], frame: Frame) -> Promise:
        """Run an async function up to the first statement that awaits. The rest follows after its caller's turn."""
        pause = next((index for index, node in enumerate(statements) if awaits(node)), len(statements))
        now, later = statements[:pause], statements[pause:]
        promise = Promise()
        try:
            self.execute(now, frame)
        except Jump as jump:
            return self.settle(promise, jump.value)
        except Thrown as thrown:
            return self.settle(promise, error=thrown)
        if not later:
            return self.settle(promise)
        return self._resume_later(promise, later[0], lambda: self._returned_by(later, frame))

    def _resume_later(self, promise: Promise, paused_at: ScriptNode, rest: Callable[[], Value]) -> Promise:
        """Settle an async function's promise by the rest of its work, after the tasks that are already due."""

        def resume() -> None:
            self.paused.remove(paused_at)
            self.settle_by(promise, rest)

        self.paused.append(paused_at)
        self.tasks.append(resume)
        return promise

    def make_class(self, node: ScriptNode, frame: Frame) -> Function:
        """A class is a function that constructs, whose members are the static ones and a prototype."""
        base = self._base_class(node, frame)
        prototype = inheriting_from(self.get(base, "prototype") if base else None)
        if base and _uses_this_before_super(node["body"]):
            raise NotFollowed("has a constructor that does not start by calling super")
        if _uses_undeclared_private_name(node["body"]):
            raise NotFollowed("uses a private name that its class does not declare")
        fields: list[ScriptNode] = []

        def initialise(given: Arguments) -> Value:
            """What `super(...)` does: construct the base, and then set this class's fields."""
            if base:
                self.call(base, given)
            for field in fields:
                self._set_field(given.receiver, field, frame)
            return UNDEFINED

        def construct(given: Arguments) -> Value:
            calls_super_itself = base and constructor
            if not calls_super_itself:
                initialise(given)
            return self.call(constructor, given) if constructor else UNDEFINED

        cls = Function(construct, "class", Record({"prototype": prototype}, parent=base.members if base else None))
        body_frame = frame.for_block(self.run)
        body_frame.base = Function(initialise, members=base.members) if base else None
        if name := node.get("name"):
            frame.scope.variables[name.text] = cls
            cls.members.members["name"] = name.text
        fields += self._define_members(node["body"], cls, prototype, body_frame)
        constructor = prototype.members.get("constructor")
        prototype.members["constructor"] = cls
        return cls

    def _base_class(self, node: ScriptNode, frame: Frame) -> Function | None:
        """The class after `extends`."""
        clause = next((child.children[0] for child in node.children if child.type == "class_heritage"), None)
        if clause is None or clause.type == "implements_clause":
            return None
        base = self.evaluate(clause.get("value") or clause, frame)
        if base is not None and not isinstance(base, Function):
            raise NotFollowed("extends a class that is not in the project")
        return base

    def _define_members(self, body: ScriptNode, cls: Function, prototype: Record, frame: Frame) -> list[ScriptNode]:
        """Define a class's methods and static fields. Gives the other fields, which each instance gets anew."""
        fields = []
        for member in body.children:
            is_static = "static" in member.keywords
            if member.type == "method_definition":
                holder = cls if is_static else prototype
                self.put(holder, self.key(member["name"], frame), self.make_function(member, frame))
            elif not member.type.endswith("field_definition"):
                raise NotFollowed("has a class that is not followed")
            elif is_static:
                self._set_field(cls, member, frame)
            else:
                fields.append(member)
        return fields

    def _set_field(self, holder: Value, field: ScriptNode, frame: Frame) -> None:
        name = self.key(field.get("property") or field["name"], frame)
        written = field.get("value")
        value = self.evaluate(written, replace(frame, this=holder)) if written else UNDEFINED
        self.put(holder, name, value)


@lru_cache(maxsize=256)
def _uses_this_before_super(class_body: ScriptNode) -> bool:
    for member in class_body.children:
        if member.type == "method_definition" and member["name"].text == "constructor":
            before, call, _ = member["body"].text.partition("super(")
            return not call or "this." in before
    return False


@lru_cache(maxsize=256)
def _uses_undeclared_private_name(class_body: ScriptNode) -> bool:
    declared = {name.text for member in class_body.children if (name := member.get("name") or member.get("property"))}
    return not declared.issuperset(re.findall(r"this\.(#\w+)", class_body.text))
