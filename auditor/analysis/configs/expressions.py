"""Evaluate Python expressions. Names, attributes and calls are left to a subclass."""

import ast
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial

from auditor.analysis.configs.operators import OperatorEvaluator
from auditor.analysis.configs.python_file import Located, PythonFile
from auditor.analysis.configs.state import slots_of
from auditor.analysis.configs.values import (
    Assumption,
    Choice,
    Const,
    Map,
    Place,
    Seq,
    Unknown,
    Value,
    Variables,
    or_default,
)
from auditor.analysis.hole import HOLE
from auditor.project.view import Project

_Comprehension = ast.ListComp | ast.SetComp | ast.GeneratorExp | ast.DictComp
_MOST_ASSUMPTIONS_IN_A_STRING = 8  # past it, a field of an f-string that differs between paths is a hole


class ExpressionEvaluator(OperatorEvaluator, ABC):
    def __init__(self, project: Project) -> None:
        super().__init__(project)
        self.files: dict[str, PythonFile] = {}

    @abstractmethod
    def variable(self, name: str, scope: Variables, place: Place) -> Value: ...

    @abstractmethod
    def attribute(self, owner: Value, name: str, place: Place) -> Value: ...

    @abstractmethod
    def call(self, callee: Value, arguments: Seq, keywords: Map, place: Place) -> Value: ...

    @abstractmethod
    def define(self, node: ast.Lambda, scope: Variables) -> Value: ...

    @abstractmethod
    def assign(self, target: ast.expr, value: Value, scope: Variables) -> None: ...

    def place_of(self, node: Located, scope: Variables) -> Place:
        """Where the node is written, in the file that `scope` belongs to."""
        return self.files[scope.place.source.path].place(node)

    def evaluate(self, node: ast.expr, scope: Variables) -> Value:
        """The value of an expression. One that is not modelled is unknown, but its parts are still evaluated."""
        self.budget.spend()
        place = self.place_of(node, scope)
        value_of = partial(self.evaluate, scope=scope)
        match node:
            case ast.Constant(value=bytes(data)):
                return Const(place, data.decode(errors="replace"))
            case ast.Constant(value=str() | int() | float() | None as constant):
                return Const(place, constant)
            case ast.Name():
                return self.variable(node.id, scope, place)
            case ast.Attribute():
                return self.map_options(value_of(node.value), lambda owner: self.attribute(owner, node.attr, place))
            case ast.Call():
                return self._call_expression(node, scope, place)
            case ast.List() | ast.Tuple() | ast.Set():
                return self._add_items(self.new_seq(place), node.elts, scope)
            case ast.Dict():
                return self._dict_display(node, scope, place)
            case ast.ListComp() | ast.SetComp() | ast.GeneratorExp() | ast.DictComp():
                return self._comprehension(node, scope, place)
            case ast.JoinedStr():
                return self._f_string([self._f_string_part(part, scope) for part in node.values], place)
            case ast.BinOp():
                return self.operate(node.op, value_of(node.left), value_of(node.right), place)
            case ast.BoolOp(op=ast.And()):
                return self._and(node.values, scope)
            case ast.BoolOp(op=ast.Or()):
                return self._or(node.values, scope)
            case ast.IfExp():
                return self.choose(value_of(node.test), lambda: value_of(node.body), lambda: value_of(node.orelse))
            case ast.UnaryOp(op=ast.Not()):
                return self.choose(value_of(node.operand), lambda: Const(place, False), lambda: Const(place, True))
            case ast.UnaryOp(op=ast.USub()):
                return self.operate(ast.Sub(), Const(place, 0), value_of(node.operand), place)
            case ast.Compare(ops=[op], comparators=[right]):
                return self.map_pairs(value_of(node.left), value_of(right), partial(self.compare, op, place))
            case ast.Subscript(slice=ast.Slice(lower=None, upper=None, step=None)):  # items[:]
                return self.extend(self.new_seq(place), value_of(node.value))
            case ast.Subscript():
                return self.map_pairs(value_of(node.value), value_of(node.slice), partial(self.get_item, place))
            case ast.Await():
                return value_of(node.value)
            case ast.NamedExpr():
                result = value_of(node.value)
                self.assign(node.target, result, scope)
                return result
            case ast.Lambda():
                return self.define(node, scope)
        for child in ast.iter_child_nodes(node):
            if isinstance(child, ast.expr):
                value_of(child)
        return Unknown(place)

    def _call_expression(self, node: ast.Call, scope: Variables, place: Place) -> Value:
        """Evaluate the callee and the arguments, then make the call."""
        callee = self.evaluate(node.func, scope)
        arguments = self._add_items(Seq(place, created_under=self.path_condition), node.args, scope)
        keywords = Map(place, created_under=self.path_condition)
        for keyword in node.keywords:
            value = self.evaluate(keyword.value, scope)
            if keyword.arg is None:  # **value
                self.update(keywords, value)
            else:
                self.put(keywords, keyword.arg, value, self.place_of(keyword, scope))
        return self.map_options(callee, lambda option: self.call(option, arguments, keywords, place))

    def _add_items(self, target: Seq, nodes: Sequence[ast.expr], scope: Variables) -> Seq:
        """Evaluate the expressions and append them to `target`, spreading those with a `*`. Returns `target`."""
        for node in nodes:
            if isinstance(node, ast.Starred):
                self.extend(target, self.evaluate(node.value, scope))
            else:
                self.add(target, self.evaluate(node, scope), self.place_of(node, scope))
        return target

    def _dict_display(self, node: ast.Dict, scope: Variables, place: Place) -> Map:
        made = self.new_map(place)
        for key, value in zip(node.keys, node.values, strict=True):
            if key is None:  # **value
                self.update(made, self.evaluate(value, scope))
            else:
                self.set_item(made, self.evaluate(key, scope), self.evaluate(value, scope), self.place_of(key, scope))
        return made

    def iterate(self, items: Value, body: Callable[[Value], object]) -> None:
        """Run `body` for each item. For unknown items it runs once, on the assumption that there are any."""

        def visit(item: Value) -> None:
            if type(item) is Unknown and not item.name:
                with self.assuming(Assumption(Unknown(item.place))):
                    body(item)
            else:
                body(item)

        def visit_all(container: Value) -> None:
            if not isinstance(container, Seq | Map):
                container = Unknown(container.place)
            for slot in slots_of(container):
                if self.budget.past_soft_limit:
                    visit(Unknown(container.place))
                    return
                self.for_each_option(slot.value, visit)

        self.for_each_option(items, visit_all)
        if self.conditions_unknown and isinstance(items, Seq | Map) and not items.slots:
            visit(Unknown(items.place))  # it may have been filled by the time that this code runs

    def _comprehension(self, node: _Comprehension, outer: Variables, place: Place) -> Value:
        scope = Variables(outer.place, created_under=self.path_condition, parent=outer)
        made = self.new_map(place) if isinstance(node, ast.DictComp) else self.new_seq(place)

        def add_element() -> None:
            if isinstance(node, ast.DictComp):
                self.set_item(made, self.evaluate(node.key, scope), self.evaluate(node.value, scope), place)
            elif isinstance(made, Seq):
                self._add_items(made, [node.elt], scope)

        clauses: list[ast.comprehension | ast.expr] = []
        for loop in node.generators:
            clauses += [loop, *loop.ifs]
        self._run_clauses(clauses, scope, add_element)
        return made

    def _run_clauses(
        self, clauses: Sequence[ast.comprehension | ast.expr], scope: Variables, innermost: Callable[[], None]
    ) -> None:
        """Run a comprehension's `for` and `if` clauses, each inside the one before, and then `innermost`."""
        if not clauses:
            innermost()
            return
        clause, *inner = clauses
        if isinstance(clause, ast.comprehension):

            def run_inner(item: Value) -> None:
                self.assign(clause.target, item, scope)
                self._run_clauses(inner, scope, innermost)

            self.iterate(self.evaluate(clause.iter, scope), run_inner)
            return
        truth = self.truth(self.evaluate(clause, scope))
        if truth is True:
            self._run_clauses(inner, scope, innermost)
        elif truth is not False:
            with self.assuming(truth):
                self._run_clauses(inner, scope, innermost)

    def _f_string_part(self, node: ast.expr, scope: Variables) -> Value:
        """The value of a piece of literal text, or of a `{field}`."""
        if not isinstance(node, ast.FormattedValue):
            return Const(scope.place, str(node.value) if isinstance(node, ast.Constant) else HOLE)
        value = self.snapshot(self.evaluate(node.value, scope))
        if node.conversion == ord("r") and isinstance(value, Const):
            return Const(value.place, HOLE if value.has_holes else repr(value.value))
        return Unknown(value.place) if node.format_spec else value

    def _f_string(self, parts: list[Value], place: Place) -> Value:
        """Join the parts. Where some differ between paths, the result is a choice of whole strings."""
        choices = [index for index, part in enumerate(parts) if isinstance(part, Choice)]
        if not choices or len(self.path_condition) >= _MOST_ASSUMPTIONS_IN_A_STRING:
            return self.as_one_string(parts, place)
        index = choices[0]
        before, after = parts[:index], parts[index + 1 :]
        return self.map_options(parts[index], lambda option: self._f_string([*before, option, *after], place))

    def _and(self, operands: list[ast.expr], scope: Variables) -> Value:
        first, rest = self.evaluate(operands[0], scope), operands[1:]
        if not rest:
            return first
        return self.choose(first, lambda: self._and(rest, scope), lambda: Const(first.place, False))

    def _or(self, operands: list[ast.expr], scope: Variables) -> Value:
        first, rest = self.evaluate(operands[0], scope), operands[1:]
        if not rest:
            return first
        result = self.choose(first, lambda: self.on_this_path(first), lambda: self._or(rest, scope))
        if type(first) is Unknown and isinstance(result, Choice):
            fallback = or_default(result.otherwise)
            if isinstance(fallback, Const):  # as in `os.getenv("MODEL") or "default"`
                return Unknown(first.place, default=first.default or fallback)
        return result
