"""JavaScript's statements, functions and classes."""

import re
from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import NoReturn

from auditor.analysis.core.program import Exited, Jump, Thrown
from auditor.analysis.core.run import VariableScope
from auditor.analysis.core.values import (
    UNDEFINED,
    Arguments,
    Function,
    Handle,
    List,
    NotFollowed,
    Record,
    Value,
    site_below,
)
from auditor.analysis.javascript.events import Promise
from auditor.analysis.javascript.expressions import Expressions, Frame
from auditor.syntax.javascript import ScriptNode

_FUNCTIONS = ("arrow_function", "function_expression", "function_declaration", "method_definition")
_PARAMETER_PROPERTY = re.compile(r"(?:(?:public|private|protected|readonly)\s+)+([\w$]+)")  # of TypeScript
_INERT = (
    *("empty_statement", "hash_bang_line", "function_declaration", "import_statement"),
    *("interface_declaration", "type_alias_declaration", "ambient_declaration", "function_signature"),
)


@lru_cache(maxsize=4096)
def awaits(node: ScriptNode) -> bool:
    inner = (child for child in node.children if child.type not in _FUNCTIONS and "generator" not in child.type)
    return "await" in node.text and ("await" in node.keywords or any(map(awaits, inner)))


@lru_cache(maxsize=4096)
def _redeclares(block: ScriptNode) -> bool:
    declarations = (node for node in block.children if node.type == "lexical_declaration")
    names = [declarator["name"].text for node in declarations for declarator in node.children]
    return len(set(names)) < len(names)


class Statements(Expressions):
    @abstractmethod
    def export(self, node: ScriptNode, frame: Frame) -> None: ...

    def refuse(self) -> NoReturn:
        """A syntax error, which nothing catches. Node finds it before it starts, and we when the code is reached."""
        self.exit_code = self.crash(Thrown(None, self.run.site, unintended=True), "SyntaxError")
        raise Exited(1)

    def hoist(self, block: ScriptNode, frame: Frame) -> None:
        if _redeclares(block):
            self.refuse()
        for node in block.children:
            node = node.get("declaration") or node if node.type == "export_statement" else node
            if node.type == "function_declaration":
                frame.scope.variables[node["name"].text] = self.function(node, frame)
            elif node.type == "variable_declaration":
                for declarator in node.children:
                    frame.function.variables.setdefault(declarator["name"].text, UNDEFINED)

    def execute(self, statements: Iterable[ScriptNode], frame: Frame, label: str = "") -> None:
        for node in statements:
            self.run.spend()
            self.run.site = site_below(frame.origin, node.line)
            if node.type in _LOOPS:
                self._loop(node, frame, label)
            elif handler := _HANDLERS.get(node.type):
                handler(self, node, frame)
            elif node.type not in _INERT:
                raise NotFollowed(f"uses JavaScript that is not followed ({node.type.replace('_', ' ')})")

    def _inner(self, frame: Frame) -> Frame:
        return Frame(
            VariableScope(self.run, frame.scope), frame.function, frame.origin, frame.this, frame.base, frame.constants
        )

    def _block(self, node: ScriptNode, frame: Frame) -> None:
        inner = self._inner(frame)
        self.hoist(node, inner)
        self.execute(node.children, inner)

    def function(self, node: ScriptNode, frame: Frame) -> Function:
        made = Function(
            partial(self._enter, node, frame),
            "property" if node.type == "method_definition" and "get" in node.keywords else "plain",
        )
        if node.type == "function_expression" and (name := node.get("name")):
            made.call = partial(
                self._enter, node, replace(frame, scope=VariableScope(self.run, frame.scope, {name.text: made}))
            )
        return made

    def _enter(self, node: ScriptNode, home: Frame, given: Arguments) -> Value:
        parameters = node.get("parameter") or node["parameters"]
        if node.keywords & {"*", "set"}:
            raise NotFollowed("uses a kind of function that is not followed")
        if "async" not in node.keywords and awaits(node):
            self.refuse()
        scope = VariableScope(self.run, home.scope)
        frame = Frame(
            scope,
            scope,
            home.origin,
            home.this if node.type == "arrow_function" else given.receiver,
            home.base,
            home.constants,
        )
        self.bind(parameters, given.get(0) if parameters.type == "identifier" else List(given.positional), frame, scope)
        for parameter in parameters.children if node.type == "method_definition" else ():
            if found := _PARAMETER_PROPERTY.match(parameter.text):
                self.put(frame.this, found[1], scope.variables[found[1]])
        body = node["body"]
        statements = body.children if body.type == "statement_block" else []
        if statements:
            self.hoist(body, frame)
        self.run.site = site_below(home.origin, body.line)
        with self.run.budget.nested():
            if "async" not in node.keywords:
                return (
                    self._returned(statements, frame) if body.type == "statement_block" else self.evaluate(body, frame)
                )
            if body.type != "statement_block":
                return self.attempt(Promise(), lambda: self.evaluate(body, frame))
            return self._asynchronously(statements, frame)

    def _returned(self, statements: Sequence[ScriptNode], frame: Frame) -> Value:
        try:
            self.execute(statements, frame)
        except Jump as jump:
            return jump.value
        return UNDEFINED

    def _asynchronously(self, statements: Sequence[ScriptNode], frame: Frame) -> Promise:
        """The function goes on, from the first statement that awaits, once its caller has had its turn."""
        pause = next((index for index, node in enumerate(statements) if awaits(node)), len(statements))
        promise = Promise()
        try:
            self.execute(statements[:pause], frame)
        except Jump as jump:
            return self.settle(promise, jump.value)
        except Thrown as thrown:
            return self.settle(promise, error=thrown)
        if pause == len(statements):
            return self.settle(promise)

        def resume() -> None:
            self.paused.remove(statements[pause])
            self.attempt(promise, lambda: self._returned(statements[pause:], frame))

        self.paused.append(statements[pause])
        self.tasks.append(resume)
        return promise

    def make_class(self, node: ScriptNode, frame: Frame) -> Function:
        heritage = next((child.children[0] for child in node.children if child.type == "class_heritage"), None)
        base = (
            self.evaluate(heritage.get("value") or heritage, frame)
            if heritage and heritage.type != "implements_clause"
            else None
        )
        if base is not None and not isinstance(base, Function):
            raise NotFollowed("extends a class that is not in the project")
        inherited = self.get(base, "prototype") if base else None
        prototype, fields = Record(parent=inherited if isinstance(inherited, Record) else None), list[ScriptNode]()

        def set_fields(holder: Value, written: list[ScriptNode]) -> None:
            for member in written:
                value = member.get("value")
                name = self.key(member.get("property") or member["name"], frame)
                self.put(holder, name, self.evaluate(value, replace(frame, this=holder)) if value else UNDEFINED)

        def construct_base(given: Arguments) -> Value:
            if base:
                self.call(base, given)
            set_fields(given.receiver, fields)
            return UNDEFINED

        def construct(given: Arguments) -> Value:
            if not (base and constructor):
                construct_base(given)
            return self.call(constructor, given) if constructor else UNDEFINED

        made = Function(construct, members=Record({"prototype": prototype}, parent=base.members if base else None))
        body = replace(self._inner(frame), base=Function(construct_base, members=base.members) if base else None)
        if name := node.get("name"):
            frame.scope.variables[name.text], made.members.members["name"] = made, name.text
        for member in node["body"].children:
            if member.type == "method_definition":
                self.put(
                    made if "static" in member.keywords else prototype,
                    self.key(member["name"], frame),
                    self.function(member, body),
                )
            elif not member.type.endswith("field_definition"):
                raise NotFollowed("has a class that is not followed")
            elif "static" in member.keywords:
                set_fields(made, [member])
            else:
                fields.append(member)
        constructor, prototype.members["constructor"] = prototype.members.get("constructor"), made
        return made

    def _declare(self, node: ScriptNode, frame: Frame) -> None:
        scope = frame.function if node.type == "variable_declaration" else frame.scope
        for declarator in node.children:
            value, name = declarator.get("value"), declarator["name"]
            if value or scope is not frame.function or name.text not in scope.variables:
                self.bind(name, self.evaluate(value, frame) if value else UNDEFINED, frame, scope)
            if "const" in node.keywords:
                frame.constants.add((scope, name.text))

    def _enum(self, node: ScriptNode, frame: Frame) -> None:
        made, following = Record(), 0
        for member in node["body"].children:
            value = self.evaluate(member["value"], frame) if member.get("value") else following
            made.members[self.key(member.get("name") or member, frame)] = value
            following = value + 1 if isinstance(value, int) else 0
        frame.scope.variables[node["name"].text] = made

    def _if(self, node: ScriptNode, frame: Frame) -> None:
        if self.truth(self.evaluate(node["condition"], frame)):
            self.execute([node["consequence"]], frame)
        elif otherwise := node.get("alternative"):
            self.execute(otherwise.children, frame)

    def _loop(self, node: ScriptNode, frame: Frame, label: str) -> None:
        rounds = self._each(node, frame) if node.type == "for_in_statement" else self._while(node, self._inner(frame))
        for inner in rounds:
            try:
                self.execute([node["body"]], inner)
            except Jump as jump:
                if jump.how == "return" or jump.label not in ("", label):
                    raise
                if jump.how == "break":
                    return

    def _each(self, node: ScriptNode, frame: Frame) -> Iterator[Frame]:
        source = self.evaluate(node["right"], frame)
        if isinstance(source, Handle) and source.kind == "stream":
            content = self.run.read_all(self.process.stdin)
            chunks = self.lines(content) if "lines" in source.parts else List([self.chunk(content)])
            source = chunks if content else List([])
        for item in self.items(source) if "of" in node.keywords else (key for key, _ in self.entries(source)):
            inner, changes = self._inner(frame), self.run.loops.changes
            self.bind(node["left"], item, inner, inner.scope if node.get("kind") else None)
            self.run.loops.changes = changes
            yield inner

    def _while(self, node: ScriptNode, frame: Frame) -> Iterator[Frame]:
        site, start, condition, step = self.run.site, node.get("initializer"), node["condition"], node.get("increment")
        if start:
            self.execute([start], frame) if start.type.endswith(("declaration", "statement")) else self.evaluate(
                start, frame
            )

        def test() -> bool:
            self.run.site = site
            written = condition.children[0] if condition.type == "expression_statement" else condition
            return condition.type == "empty_statement" or self.truth(self.evaluate(written, frame))

        if node.type == "do_statement":
            yield frame
        for _ in self.run.rounds(test):
            yield frame
            if step:
                self.evaluate(step, frame)

    def _switch(self, node: ScriptNode, frame: Frame) -> None:
        subject, cases, inner = self.evaluate(node["value"], frame), node["body"].children, self._inner(frame)
        fitting = (
            case
            for case in cases
            if case.type == "switch_case" and self.same(subject, self.evaluate(case["value"], frame))
        )
        first = next(fitting, None) or next((case for case in cases if case.type == "switch_default"), None)
        try:
            for case in cases[cases.index(first) :] if first else ():
                self.execute(case.children[case.type == "switch_case" :], inner)
        except Jump as jump:
            if jump.how != "break" or jump.label:
                raise

    def _labelled(self, node: ScriptNode, frame: Frame) -> None:
        try:
            self.execute([node["body"]], frame, node["label"].text)
        except Jump as jump:
            if jump.label != node["label"].text:
                raise

    def _jump(self, node: ScriptNode, frame: Frame) -> None:
        operand = next(iter(node.children), None)
        if node.type == "return_statement":
            raise Jump("return", self.evaluate(operand, frame) if operand else UNDEFINED)
        raise Jump(node.type.removesuffix("_statement"), label=operand.text if operand else "")

    def _try(self, node: ScriptNode, frame: Frame) -> None:
        last = finalizer.children if (finalizer := node.get("finalizer")) else []
        try:
            self._guarded(node, frame)
        except (Thrown, Jump):
            self.execute(last, frame)
            raise
        self.execute(last, frame)

    def _guarded(self, node: ScriptNode, frame: Frame) -> None:
        if not (handler := node.get("handler")):
            return self._block(node["body"], frame)
        self.catching += 1
        try:
            return self.fail("Error") if self.run.injects("", "crash") else self._block(node["body"], frame)
        except Thrown as thrown:
            error = thrown
        finally:
            self.catching -= 1
        inner = self._inner(frame)
        if parameter := handler.get("parameter"):
            self.bind(parameter, error.value, inner, inner.scope)
        with self.handling(error, lambda: len(self.process.stdout.parts)):
            return self._block(handler["body"], inner)


_LOOPS = ("for_statement", "for_in_statement", "while_statement", "do_statement")
_HANDLERS: dict[str, Callable[[Statements, ScriptNode, Frame], object]] = {
    **dict.fromkeys(("lexical_declaration", "variable_declaration"), Statements._declare),
    **dict.fromkeys(("return_statement", "break_statement", "continue_statement"), Statements._jump),
    **dict.fromkeys(("class_declaration", "abstract_class_declaration"), Statements.make_class),
    "expression_statement": lambda js, node, frame: js.evaluate(node.children[0], frame),
    "throw_statement": lambda js, node, frame: js.throw(js.evaluate(node.children[0], frame)),
    "export_statement": lambda js, node, frame: js.export(node, frame),
    "generator_function_declaration": lambda js, node, frame: js.bind(
        node["name"], js.function(node, frame), frame, frame.scope
    ),
    "statement_block": Statements._block,
    "if_statement": Statements._if,
    "switch_statement": Statements._switch,
    "labeled_statement": Statements._labelled,
    "try_statement": Statements._try,
    "enum_declaration": Statements._enum,
}
