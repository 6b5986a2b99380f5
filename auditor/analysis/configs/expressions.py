"""Evaluate Python expressions. Names, attributes and calls are left to a subclass."""

import ast
import operator
import posixpath
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from auditor.analysis.configs.library import Library
from auditor.analysis.configs.state import slots_of
from auditor.analysis.configs.strings import as_text, filled, string
from auditor.analysis.configs.text import PythonFile
from auditor.analysis.configs.values import (
    ABSENT,
    HOLE,
    Choice,
    Const,
    Encoded,
    ExternalCall,
    Map,
    Place,
    Scope,
    Seq,
    Unknown,
    Value,
    is_none,
    options,
    or_default,
    plain,
)
from auditor.project.view import Project

_COMPARISONS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Is: operator.eq,
    ast.IsNot: operator.ne,
    ast.In: lambda item, items: item in items,
    ast.NotIn: lambda item, items: item not in items,
}
_ARITHMETIC = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul}


class Expressions(Library, ABC):
    def __init__(self, project: Project) -> None:
        super().__init__(project)
        self.files: dict[str, PythonFile] = {}

    @abstractmethod
    def variable(self, name: str, scope: Scope, place: Place) -> Value: ...

    @abstractmethod
    def attribute(self, owner: Value, name: str, place: Place) -> Value: ...

    @abstractmethod
    def call(self, callee: Value, arguments: Seq, keywords: Map, place: Place) -> Value: ...

    @abstractmethod
    def define(self, node: ast.Lambda, scope: Scope) -> Value: ...

    @abstractmethod
    def assign(self, target: ast.expr, value: Value, scope: Scope) -> None: ...

    def file(self, scope: Scope) -> PythonFile:
        return self.files[scope.place.source.path]

    def evaluate(self, node: ast.expr, scope: Scope) -> Value:
        self.spend()
        place = self.file(scope).place(node)

        def value(part: ast.expr) -> Value:
            return self.evaluate(part, scope)

        match node:
            case ast.Constant(value=bytes(data)):
                return Const(place, data.decode(errors="replace"))
            case ast.Constant(value=str() | int() | float() | None as constant):
                return Const(place, constant)
            case ast.Name():
                return self.variable(node.id, scope, place)
            case ast.Attribute():
                return self.each(value(node.value), lambda owner: self.attribute(owner, node.attr, place))
            case ast.Call():
                return self._call(node, scope, place)
            case ast.List() | ast.Tuple() | ast.Set():
                return self._items(node.elts, self.new_seq(place), scope)
            case ast.Dict():
                return self._entries(node, self.new_map(place), scope)
            case ast.ListComp() | ast.SetComp() | ast.GeneratorExp() | ast.DictComp():
                return self._comprehension(node, Scope(scope.place, created_under=self.assumed, parent=scope), place)
            case ast.JoinedStr():
                return self._formatted([self._field(part, scope) for part in node.values], place)
            case ast.BinOp():
                return self.operate(node.op, value(node.left), value(node.right), place)
            case ast.BoolOp():
                return self._either(node.op, node.values, scope)
            case ast.IfExp():
                return self.choose(value(node.test), lambda: value(node.body), lambda: value(node.orelse))
            case ast.UnaryOp(op=ast.Not()):
                return self.choose(value(node.operand), lambda: Const(place, False), lambda: Const(place, True))
            case ast.UnaryOp(op=ast.USub()):
                return self.operate(ast.Sub(), Const(place, 0), value(node.operand), place)
            case ast.Compare(ops=[op], comparators=[right]):
                return self._both(value(node.left), value(right), lambda a, b: self._compare(op, a, b, place))
            case ast.Subscript(slice=ast.Slice(lower=None, upper=None, step=None)):
                return self.extend(self.new_seq(place), value(node.value))
            case ast.Subscript():
                return self._both(value(node.value), value(node.slice), lambda a, b: self._item(a, b, place))
            case ast.Await():
                return value(node.value)
            case ast.NamedExpr():
                self.assign(node.target, result := value(node.value), scope)
                return result
            case ast.Lambda():
                return self.define(node, scope)
        for child in ast.iter_child_nodes(node):
            if isinstance(child, ast.expr):
                value(child)
        return Unknown(place)

    def _both(self, left: Value, right: Value, apply: Callable[[Value, Value], Value]) -> Value:
        return self.each(left, lambda a: self.each(right, lambda b: apply(a, b)))

    def _call(self, node: ast.Call, scope: Scope, place: Place) -> Value:
        callee = self.evaluate(node.func, scope)
        arguments = self._items(node.args, Seq(place, created_under=self.assumed), scope)
        keywords = Map(place, created_under=self.assumed)
        for keyword in node.keywords:
            value = self.evaluate(keyword.value, scope)
            if keyword.arg is None:
                self.update(keywords, value)
            else:
                self.put(keywords, keyword.arg, value, self.file(scope).place(keyword))
        return self.each(callee, lambda option: self.call(option, arguments, keywords, place))

    def _items(self, nodes: Sequence[ast.expr], made: Seq, scope: Scope) -> Seq:
        for node in nodes:
            if isinstance(node, ast.Starred):
                self.extend(made, self.evaluate(node.value, scope))
            else:
                self.add(made, self.evaluate(node, scope), self.file(scope).place(node))
        return made

    def _entries(self, node: ast.Dict, made: Map, scope: Scope) -> Map:
        for key, value in zip(node.keys, node.values, strict=True):
            if key is None:
                self.update(made, self.evaluate(value, scope))
            else:
                self.set_item(made, self.evaluate(key, scope), self.evaluate(value, scope), self.file(scope).place(key))
        return made

    def set_item(self, target: Value, key: Value, value: Value, place: Place) -> None:
        def store(option: Value, name: Value) -> Value:
            if isinstance(option, Map) and isinstance(name, Const) and HOLE not in str(name.value):
                self.put(option, name.value, value, place)
            elif isinstance(option, Map | Seq):
                self.mark_unknown(option, place)
            return option

        self._both(target, key, store)

    def iterate(self, items: Value, body: Callable[[Value], object]) -> None:
        """Run `body` for each item. For unknown items it runs once, as a conditional step."""

        def visit(item: Value) -> Value:
            if type(item) is Unknown and not item.name:
                with self.assuming((Unknown(item.place), True)):
                    body(item)
            else:
                body(item)
            return item

        def visit_all(option: Value) -> Value:
            for slot in slots_of(option if isinstance(option, Seq | Map) else Unknown(option.place)):
                if self.steps > self.step_limit:
                    return visit(Unknown(option.place))
                self.each(slot.value, visit)
            return option

        self.each(items, visit_all)
        if self.conditions_unknown and isinstance(items, Seq | Map) and not items.slots:
            visit(Unknown(items.place))

    def _comprehension(
        self, node: ast.ListComp | ast.SetComp | ast.GeneratorExp | ast.DictComp, scope: Scope, place: Place
    ) -> Value:
        made = self.new_map(place) if isinstance(node, ast.DictComp) else self.new_seq(place)
        clauses: list[ast.comprehension | ast.expr] = []
        for loop in node.generators:
            clauses += [loop, *loop.ifs]

        def run(index: int) -> Value:
            if index == len(clauses):
                if isinstance(node, ast.DictComp):
                    self.set_item(made, self.evaluate(node.key, scope), self.evaluate(node.value, scope), place)
                elif isinstance(made, Seq):
                    self._items([node.elt], made, scope)
            elif isinstance(clause := clauses[index], ast.comprehension):
                items = self.evaluate(clause.iter, scope)
                self.iterate(items, lambda item: self._bound(clause.target, item, scope) and run(index + 1))
            else:
                self.choose(self.evaluate(clause, scope), lambda: run(index + 1), lambda: made)
            return made

        return run(0)

    def _bound(self, target: ast.expr, item: Value, scope: Scope) -> bool:
        self.assign(target, item, scope)
        return True

    def _field(self, node: ast.expr, scope: Scope) -> Value:
        if not isinstance(node, ast.FormattedValue):
            return Const(scope.place, str(node.value) if isinstance(node, ast.Constant) else HOLE)
        value = self.snapshot(self.evaluate(node.value, scope))
        if node.conversion == ord("r") and isinstance(value, Const):
            return Const(value.place, repr(value.value) if HOLE not in str(value.value) else HOLE)
        return Unknown(value.place) if node.format_spec else value

    def _formatted(self, parts: list[Value], place: Place) -> Value:
        for index, part in enumerate(parts):
            if isinstance(part, Choice) and len(self.assumed) < 8:
                return self.each(
                    part,
                    lambda option: self._formatted([*parts[:index], option, *parts[index + 1 :]], place),  # noqa: B023
                )
        return self._string(place, parts)

    def _string(self, place: Place, parts: Sequence[Value]) -> Value:
        texts = [as_text(self.snapshot(part)) for part in parts]
        self.spend(sum(map(len, texts)) // 1000)
        return string(place, texts)

    def _either(self, op: ast.boolop, nodes: list[ast.expr], scope: Scope) -> Value:
        first = self.evaluate(nodes[0], scope)
        if len(nodes) == 1:
            return first
        if isinstance(op, ast.And):
            return self.choose(first, lambda: self._either(op, nodes[1:], scope), lambda: Const(first.place, False))
        result = self.choose(first, lambda: self.now(first), lambda: self._either(op, nodes[1:], scope))
        if type(first) is Unknown and isinstance(result, Choice) and isinstance(or_default(result.otherwise), Const):
            return Unknown(first.place, default=first.default or or_default(result.otherwise))
        return result

    def operate(self, op: ast.operator, left: Value, right: Value, place: Place) -> Value:
        if isinstance(op, ast.Add) and any(
            isinstance(option, Seq) for side in (left, right) for option in options(side)
        ):
            made = self.new_seq(place)
            self.extend(made, left)
            return self.extend(made, right)
        return self._both(left, right, lambda a, b: self._operate(op, a, b, place))

    def _operate(self, op: ast.operator, left: Value, right: Value, place: Place) -> Value:
        match op, left, right:
            case ast.BitOr(), Map(), _:
                merged = self.new_map(place)
                self.update(merged, left)
                return self.update(merged, right)
            case ast.Add(), Encoded(), Const(value=str(tail)) if not tail.strip():
                return left
            case (ast.Add(), Const(value=str()), _) | (ast.Add(), _, Const(value=str())):
                adjacent = left.place.source is right.place.source and isinstance(left, Const)
                gap = place.source.text[left.place.end : right.place.start] if adjacent else ""
                place = replace(left.place, end=right.place.end) if gap.strip() == "+" else place
                return self._string(place, [left, right])
            case ast.Div(), Const(value=str(folder)), _:
                return string(place, [posixpath.join(folder, as_text(right))])
            case ast.Mod(), Const(value=str()) as template, _:
                given = self.snapshot(right)
                named = {key: slot.value for key, slot in given.slots.items()} if isinstance(given, Map) else {}
                return filled("%", template, given.items if isinstance(given, Seq) else [given], named)
            case _, Const(value=int(a)), Const(value=int(b)) if type(op) in _ARITHMETIC and abs(a) + abs(b) < 2**32:
                return Const(place, _ARITHMETIC[type(op)](a, b))
        return Unknown(place)

    def _compare(self, op: ast.cmpop, left: Value, right: Value, place: Place) -> Value:
        self.compared.append((left, right))
        # By convention a call to a capitalised name makes an object.
        made = isinstance(left, ExternalCall) and left.name.rpartition(".")[2][:1].isupper()
        if isinstance(op, ast.Is | ast.IsNot) and is_none(right) and (made or not isinstance(left, Unknown)):
            return Const(place, is_none(left) == isinstance(op, ast.Is))
        try:
            if isinstance(right, Map) and isinstance(op, ast.In | ast.NotIn):
                right = Seq(place, slots_of(right))
            return Const(place, _COMPARISONS[type(op)](plain(self.snapshot(left)), plain(self.snapshot(right))))
        except (KeyError, TypeError, ValueError):
            return Unknown(place)

    def _item(self, owner: Value, key: Value, place: Place) -> Value:
        self.indexed.append((owner, key))
        match owner, key:
            case Map(), Const():
                return self.look_up(owner, key.value, lambda: Unknown(place))
            case Map(rest=None), Unknown() if 0 < len(owner.slots) <= 8:
                # A table of profiles, chosen at run time.
                result, *others = (slot.value for slot in reversed(owner.slots.values()))
                for other in others:
                    result = Choice(place, Unknown(key.place), other, result)
                return result if ABSENT not in options(result) else Unknown(place)
            case Seq(), Const(value=int(index)) if -len(owner.slots) <= index < len(owner.slots):
                if not any(ABSENT in options(item) for item in owner.items):
                    return owner.items[index]
        return Unknown(place)
