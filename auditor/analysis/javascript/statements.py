"""JavaScript's statements."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from typing import NoReturn

from auditor.analysis.core.program import Exited, Jump, Thrown
from auditor.analysis.core.run import VariableScope
from auditor.analysis.core.values import UNDEFINED, Handle, List, Record, Value, site_below
from auditor.analysis.javascript.bindings import unsupported
from auditor.analysis.javascript.declarations import declarations_of, names_in, vars_in
from auditor.analysis.javascript.expressions import Expressions
from auditor.analysis.javascript.frames import NOT_YET_SET, Frame
from auditor.analysis.javascript.operators import strictly_equal
from auditor.analysis.javascript.streams import LINE_READER
from auditor.syntax.javascript import ScriptNode

_LOOPS = frozenset({"for_statement", "for_in_statement", "while_statement", "do_statement"})
_DONE_BEFOREHAND = {"function_declaration", "import_statement"}
_TYPES_ONLY = {"interface_declaration", "type_alias_declaration", "ambient_declaration", "function_signature"}
_NOTHING_TO_DO = frozenset({"empty_statement", "hash_bang_line", *_DONE_BEFOREHAND, *_TYPES_ONLY})


class Statements(Expressions):
    @abstractmethod
    def export(self, node: ScriptNode, frame: Frame) -> None: ...

    def syntax_error(self) -> NoReturn:
        """End the process, since nothing catches this."""
        self.exit_code = self.crash(Thrown(None, self.run.site, unintended=True), "SyntaxError")
        raise Exited(1)

    def hoist(self, block: ScriptNode, frame: Frame) -> None:
        """Declare a block's names, which exist before its first statement runs. Only functions have values yet."""
        declared = declarations_of(block)
        if declared.has_clash:
            self.syntax_error()
        variables = frame.scope.variables
        if frame.scope is frame.function_scope:
            for name in vars_in(block):
                variables.setdefault(name, UNDEFINED)
        for name in declared.lexical:
            variables[name] = NOT_YET_SET
        for node in declared.functions:
            name = node["name"].text
            variables[name] = self.make_function(node, frame)
            if frame.module.is_strict is not True:  # then it is seen outside its block too
                frame.function_scope.variables.setdefault(name, variables[name])

    def execute(self, statements: Iterable[ScriptNode], frame: Frame, label: str = "") -> None:
        """`label` is the one that is written before a single statement."""
        for node in statements:
            self.run.spend()
            self.run.site = site_below(frame.module.origin, node.line)
            if handler := _HANDLERS.get(node.type):
                handler(self, node, frame)
            elif node.type in _LOOPS:
                self._loop(node, frame, label)
            elif node.type not in _NOTHING_TO_DO:
                raise unsupported(node)

    def _block(self, node: ScriptNode, frame: Frame) -> None:
        inner = frame.for_block(self.run)
        self.hoist(node, inner)
        self.execute(node.children, inner)

    def _declare(self, node: ScriptNode, frame: Frame) -> None:
        """`var`, `let` or `const`. A bare `var name` keeps the value that the name has."""
        scope = frame.function_scope if node.type == "variable_declaration" else frame.scope
        for declarator in node.children:
            name, value = declarator["name"], declarator.get("value")
            if value:
                self.bind(name, self.evaluate(value, frame), frame, scope)
            elif node.type != "variable_declaration":
                self.bind(name, UNDEFINED, frame, scope)
            if "const" in node.keywords:
                self._make_constant(name, scope, frame)

    def _make_constant(self, pattern: ScriptNode, scope: VariableScope, frame: Frame) -> None:
        for name in names_in(pattern):
            frame.module.constants.add((scope, name))

    def _declare_generator(self, node: ScriptNode, frame: Frame) -> None:
        self.bind(node["name"], self.make_function(node, frame), frame, frame.scope)

    def _enum(self, node: ScriptNode, frame: Frame) -> None:
        """TypeScript's `enum`. A member without a value is one more than the member before."""
        enum = Record()
        next_number = 0
        for member in node["body"].children:
            value = self.evaluate(member["value"], frame) if member.get("value") else next_number
            enum.members[self.key(member.get("name") or member, frame)] = value
            next_number = value + 1 if isinstance(value, int) else 0
        frame.scope.variables[node["name"].text] = enum

    def _if(self, node: ScriptNode, frame: Frame) -> None:
        if self.truth(self.evaluate(node["condition"], frame)):
            self.execute([node["consequence"]], frame)
        elif otherwise := node.get("alternative"):
            self.execute(otherwise.children, frame)

    def _loop(self, node: ScriptNode, frame: Frame, label: str) -> None:
        """Execute the body of any loop once for each of its rounds, minding `break` and `continue`."""
        if node.type == "for_in_statement":
            rounds = self._rounds_over_items(node, frame)
        else:
            rounds = self._rounds_while_true(node, frame.for_block(self.run))
        for inner in rounds:
            try:
                self.execute([node["body"]], inner)
            except Jump as jump:
                if jump.how == "return" or jump.label not in ("", label):
                    raise
                if jump.how == "break":
                    return

    def _rounds_over_items(self, node: ScriptNode, frame: Frame) -> Iterator[Frame]:
        """A frame for each round of `for ... of` or `for ... in`, with the loop's variable set."""
        source = self.evaluate(node["right"], frame)
        if isinstance(source, Handle) and source.kind == "stream":
            source = self._chunks_of_input(source)
        items = self.items(source) if "of" in node.keywords else (key for key, _ in self.entries(source))
        declares = not node.keywords.isdisjoint(("const", "let"))
        for item in items:
            inner = frame.for_block(self.run)
            changes = self.run.loops.changes
            self.bind(node["left"], item, inner, inner.scope if declares else None)
            self.run.loops.changes = changes  # every round sets the variable anew
            if "const" in node.keywords:
                self._make_constant(node["left"], inner.scope, frame)
            yield inner

    def _chunks_of_input(self, stream: Handle) -> Value:
        """What `for await` gets from standard input: its lines, or all of it as one chunk."""
        content = self.run.read_all(self.process.stdin)
        chunks = self.lines(content) if stream == LINE_READER else List([self.as_chunk(content)])
        return chunks if content else List([])

    def _rounds_while_true(self, node: ScriptNode, frame: Frame) -> Iterator[Frame]:
        """Yield the frame for each round of `while`, `do ... while` or `for (start; condition; step)`."""
        site = self.run.site
        start, condition, step = node.get("initializer"), node["condition"], node.get("increment")
        if condition.type == "expression_statement":
            condition = condition.children[0]

        def goes_on() -> bool:
            self.run.site = site
            return condition.type == "empty_statement" or self.truth(self.evaluate(condition, frame))

        if start and start.type.endswith(("declaration", "statement")):
            self.execute([start], frame)
        elif start:
            self.evaluate(start, frame)
        if node.type == "do_statement":
            yield frame
        for _ in self.run.rounds(goes_on):
            yield frame
            if start and "let" in start.keywords:
                frame = _for_next_round(frame)
            if step:
                self.evaluate(step, frame)

    def _switch(self, node: ScriptNode, frame: Frame) -> None:
        subject = self.evaluate(node["value"], frame)
        inner = frame.for_block(self.run)
        self.hoist(node["body"], inner)
        cases = node["body"].children
        first = self._first_case(cases, subject, frame)
        try:
            for case in cases[first:]:
                statements = case.children[1:] if case.type == "switch_case" else case.children  # after its value
                self.execute(statements, inner)
        except Jump as jump:
            if jump.how != "break" or jump.label:
                raise

    def _first_case(self, cases: Sequence[ScriptNode], subject: Value, frame: Frame) -> int:
        """Where a `switch` starts: at the case that fits, or else at `default`, or else past the last."""
        default = len(cases)
        for index, case in enumerate(cases):
            if case.type == "switch_default":
                default = index
            elif case.type == "switch_case" and strictly_equal(self, subject, self.evaluate(case["value"], frame)):
                return index
        return default

    def _labelled(self, node: ScriptNode, frame: Frame) -> None:
        label = node["label"].text
        try:
            self.execute([node["body"]], frame, label)
        except Jump as jump:
            if jump.label != label:
                raise

    def _return(self, node: ScriptNode, frame: Frame) -> None:
        raise Jump("return", self.evaluate(node.children[0], frame) if node.children else UNDEFINED)

    def _leave_loop(self, node: ScriptNode, _: Frame) -> None:
        label = node.children[0].text if node.children else ""
        raise Jump("break" if node.type == "break_statement" else "continue", label=label)

    def _try(self, node: ScriptNode, frame: Frame) -> None:
        """`finally` runs after a throw or a jump, but not after `process.exit`."""
        finalizer = node.get("finalizer")
        final_statements = finalizer.children if finalizer else []
        try:
            if handler := node.get("handler"):
                self._try_and_catch(node["body"], handler, frame)
            else:
                self._block(node["body"], frame)
        except (Thrown, Jump):
            self.execute(final_statements, frame)
            raise
        self.execute(final_statements, frame)

    def _try_and_catch(self, body: ScriptNode, handler: ScriptNode, frame: Frame) -> None:
        thrown = self._error_in(body, frame)
        if thrown is None:
            return
        inner = frame.for_block(self.run)
        if parameter := handler.get("parameter"):
            self.bind(parameter, thrown.value, inner, inner.scope)
        with self.in_handler(thrown):
            self._block(handler["body"], inner)

    def _error_in(self, body: ScriptNode, frame: Frame) -> Thrown | None:
        """Execute the body of a `try`, and give what it throws. A run may inject a fault to try the handler."""
        self.catching += 1
        try:
            if self.run.injects("", "crash"):
                self.fail("Error")
            self._block(body, frame)
        except Thrown as thrown:
            return thrown
        finally:
            self.catching -= 1
        return None


def _for_next_round(frame: Frame) -> Frame:
    """Each round of `for (let ...)` has its own copy of the variables, which the functions made in it keep."""
    scope = copy(frame.scope)
    scope.variables = dict(scope.variables)
    return replace(frame, scope=scope)


_HANDLERS: dict[str, Callable[[Statements, ScriptNode, Frame], object]] = {
    **dict.fromkeys(("lexical_declaration", "variable_declaration"), Statements._declare),
    **dict.fromkeys(("break_statement", "continue_statement"), Statements._leave_loop),
    **dict.fromkeys(
        ("class_declaration", "abstract_class_declaration"), lambda js, node, frame: js.make_class(node, frame)
    ),
    "expression_statement": lambda js, node, frame: js.evaluate(node.children[0], frame),
    "throw_statement": lambda js, node, frame: js.throw(js.evaluate(node.children[0], frame)),
    "export_statement": lambda js, node, frame: js.export(node, frame),
    "generator_function_declaration": Statements._declare_generator,
    "return_statement": Statements._return,
    "statement_block": Statements._block,
    "if_statement": Statements._if,
    "switch_statement": Statements._switch,
    "labeled_statement": Statements._labelled,
    "try_statement": Statements._try,
    "enum_declaration": Statements._enum,
}
