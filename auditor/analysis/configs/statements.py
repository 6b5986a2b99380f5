"""Evaluate Python statements: assignments, branches, loops and returns.

A function here that returns a bool says whether its code *jumps away*: no path through it reaches its end, because
each meets a `return`, `break`, `continue` or `raise`.
"""

import ast
from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from auditor.analysis.configs.choices import conditional, may_be_absent
from auditor.analysis.configs.expressions import ExpressionEvaluator
from auditor.analysis.configs.values import (
    ABSENT,
    Assumption,
    Const,
    ExternalCall,
    Instance,
    Map,
    PathCondition,
    Place,
    Seq,
    Unknown,
    Value,
    Variables,
    fields,
)

Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom
_EXITS = ("sys.exit", "exit", "quit", "parser.error")


@dataclass
class Activation:
    """One run of a function's, a class's or a module's body."""

    scope: Variables
    returns: list[tuple[PathCondition, Value]] = field(default_factory=list)
    yields: Seq | None = None
    # How often each was met in the loops that are still running.
    breaks: int = 0
    continues: int = 0

    @property
    def loop_exits(self) -> int:
        """How often a statement was met that leaves the current loop."""
        return len(self.returns) + self.breaks

    @property
    def jumps(self) -> int:
        """How often a statement was met that skips the rest of the current block."""
        return self.loop_exits + self.continues


class _Side(NamedTuple):
    """One side of a branch."""

    run: Callable[[], bool]
    halts: bool  # it ends the program


class StatementEvaluator(ExpressionEvaluator):
    @abstractmethod
    def declare(self, node: Definition, scope: Variables) -> None: ...

    def run(self, body: Sequence[ast.stmt], activation: Activation) -> bool:
        """Run the statements up to the first that jumps away. True where one does."""
        return any(self._statement(node, activation) for node in body)

    def _statement(self, node: ast.stmt, activation: Activation) -> bool:
        """Run one statement. True where it jumps away."""
        scope = activation.scope
        place = self.place_of(node, scope)
        match node:
            case ast.If():
                return self._if(node, activation)
            case ast.With() | ast.AsyncWith():
                return self._with(node, activation)
            case ast.Try() | ast.TryStar():
                return self._try(node, activation, place)
            case ast.Match():
                return self._match(node, activation, place)
            case ast.Return() | ast.Break() | ast.Continue() | ast.Raise():
                self._jump(node, activation, place)
                return True
            case ast.For() | ast.AsyncFor() | ast.While():
                self._loop(node, activation, place)
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef() | ast.Import() | ast.ImportFrom():
                self.declare(node, scope)
            case ast.Expr(value=ast.Yield(value=ast.expr() as item)):
                self._yield_all(self.new_seq(place, self.evaluate(item, scope)), activation, place)
            case ast.Expr(value=ast.YieldFrom(value=items)):
                self._yield_all(self.evaluate(items, scope), activation, place)
            case ast.Expr():
                self.evaluate(node.value, scope)
            case ast.Assign():
                self._assignment(node.targets, node.value, scope)
            case ast.AnnAssign() if node.value:
                self._assignment([node.target], node.value, scope)
            case ast.AugAssign():
                self._augmented_assignment(node, scope, place)
            case ast.Delete():
                for target in node.targets:
                    self.assign(target, ABSENT, scope)
            case ast.Global() | ast.Nonlocal():
                scope.shared.update(node.names)
            case ast.Assert():
                self.observed.raises = True
        return False

    def _jump(self, node: ast.stmt, activation: Activation, place: Place) -> None:
        """Record a `return`, `break`, `continue` or `raise`."""
        match node:
            case ast.Return():
                result = self.evaluate(node.value, activation.scope) if node.value else Const(place, None)
                activation.returns.append((self.path_condition, result))
            case ast.Break():
                activation.breaks += 1
            case ast.Continue():
                activation.continues += 1
            case ast.Raise():
                self.observed.raises = True

    def _yield_all(self, items: Value, activation: Activation, place: Place) -> None:
        """A generator is run to its end at once, and its result is the list of all that it yields."""
        if activation.yields is None:
            activation.yields = Seq(place, created_under=activation.scope.created_under)
        self.extend(activation.yields, items)

    def _assignment(self, targets: Sequence[ast.expr], expression: ast.expr, scope: Variables) -> None:
        """`target = expression`. An object that a call has just made is labelled with its variable."""
        value = self.evaluate(expression, scope)
        is_new_object = isinstance(expression, ast.Call) and isinstance(value, ExternalCall | Instance)
        for target in targets:
            if is_new_object and isinstance(target, ast.Name):
                value.label = target.id
            self.assign(target, value, scope)

    def _augmented_assignment(self, node: ast.AugAssign, scope: Variables, place: Place) -> None:
        """`+=` and its kin, which change a list or a dict in place."""
        old, more = self.evaluate(node.target, scope), self.evaluate(node.value, scope)
        if isinstance(old, Seq) and isinstance(node.op, ast.Add):
            self.extend(old, more)
        elif isinstance(old, Map) and isinstance(node.op, ast.BitOr):
            self.update(old, more)
        else:
            self.assign(node.target, self.operate(node.op, old, more, place), scope)

    def assign(self, target: ast.expr, value: Value, scope: Variables) -> None:
        """Store a value in a variable, an item or an attribute, or unpack it into several."""
        place = self.place_of(target, scope)
        match target:
            case ast.Name():
                self.bind(target.id, value, scope, place)
            case ast.Subscript():
                self.set_item(self.evaluate(target.value, scope), self.evaluate(target.slice, scope), value, place)
            case ast.Attribute():
                owners = self.evaluate(target.value, scope)
                self.for_each_option(owners, lambda owner: self._set_attribute(owner, target.attr, value, place))
            case ast.Tuple() | ast.List():
                for index, part in enumerate(target.elts):
                    item = self.map_options(value, partial(_unpacked_item, target.elts, index, place))
                    self.assign(part, item, scope)
            case ast.Starred():
                self.assign(target.value, value, scope)

    def _set_attribute(self, owner: Value, name: str, value: Value, place: Place) -> None:
        if isinstance(owner, Instance):
            # An attribute that is set on one path only cannot be used on the others.
            self.put(owner.attributes, name, value, place, missing=value)
        elif attributes := fields(owner):
            self.put(attributes, name, value, place)

    def bind(self, name: str, value: Value, scope: Variables, place: Place) -> None:
        """Set a variable, in the outer scope that holds it if it is declared `global` or `nonlocal`."""
        if name in scope.shared:
            while scope.parent and (name in scope.shared or name not in scope.slots):
                scope = scope.parent
        # A name that is bound on one path only cannot be used on the others.
        self.put(scope, name, value, place, missing=value)

    def _if(self, node: ast.If, activation: Activation) -> bool:
        truth = self.truth(self.evaluate(node.test, activation.scope))
        if isinstance(truth, bool):
            return self.run(node.body if truth else node.orelse, activation)
        return self._both_sides(
            truth, self._side(node.body, activation), self._side(node.orelse, activation), activation
        )

    def _with(self, node: ast.With | ast.AsyncWith, activation: Activation) -> bool:
        for manager in node.items:
            value = self.evaluate(manager.context_expr, activation.scope)
            if isinstance(value, Seq) and value.slots:  # a generator under @contextmanager gives what it yields
                value = value.items[0]
            if manager.optional_vars:
                self.assign(manager.optional_vars, value, activation.scope)
        return self.run(node.body, activation)

    def _try(self, node: ast.Try | ast.TryStar, activation: Activation, place: Place) -> bool:
        """Either the whole body runs, or one of the handlers does in its place."""
        blocks = [[*node.body, *node.orelse]]
        blocks += [handler.body for handler in node.handlers if not _is_import_fallback(node, handler)]
        jumps_away = self._any_one_of(blocks, activation, place)
        return self.run(node.finalbody, activation) or jumps_away

    def _match(self, node: ast.Match, activation: Activation, place: Place) -> bool:
        """Any case may be the one that matches. The values in the patterns count as compared with the subject."""
        subject = self.evaluate(node.subject, activation.scope)
        patterns = [part for case in node.cases for part in ast.walk(case.pattern) if isinstance(part, ast.MatchValue)]
        values = [self.evaluate(pattern.value, activation.scope) for pattern in patterns]
        self.observed.compared += [(subject, value) for value in values]
        blocks = [case.body for case in node.cases]
        last = node.cases[-1].pattern
        has_catch_all = isinstance(last, ast.MatchAs) and last.pattern is None
        if not has_catch_all:
            blocks.append([])
        return self._any_one_of(blocks, activation, place)

    def _any_one_of(self, blocks: list[list[ast.stmt]], activation: Activation, place: Place) -> bool:
        """Run each block on a path of its own, for when it is not known which one runs. True where all jump away."""
        first, *others = blocks
        if not others:
            return self.run(first, activation)
        otherwise = _Side(partial(self._any_one_of, others, activation, place), halts=all(map(_halts, others)))
        return self._both_sides(Assumption(Unknown(place)), self._side(first, activation), otherwise, activation)

    def _side(self, body: Sequence[ast.stmt], activation: Activation) -> _Side:
        return _Side(partial(self.run, body, activation), _halts(body))

    def _both_sides(self, condition: Assumption, then: _Side, otherwise: _Side, activation: Activation) -> bool:
        """Run both sides of a branch whose condition is not known. True where both jump away."""
        # Where one side ends the program, all that follows has come through the other, which so needs no assumption.
        if then.halts:
            with self.assuming(condition):
                then.run()
            return otherwise.run()
        if otherwise.halts:
            with self.assuming(condition.negated()):
                otherwise.run()
            return then.run()

        jumps_before = activation.jumps
        with self.assuming(condition):
            then_jumps = then.run()
        with self.assuming(condition.negated()):
            otherwise_jumps = otherwise.run()
        if then_jumps and otherwise_jumps:
            return True
        # What follows is reached only where no jump was taken. The enclosing call or loop forgets this again.
        if then_jumps:
            self.path_condition += (condition.negated(),)
        elif otherwise_jumps:
            self.path_condition += (condition,)
        elif activation.jumps > jumps_before:
            self.path_condition += (Assumption(Unknown(condition.test.place)),)
        return False

    def _loop(self, node: ast.For | ast.AsyncFor | ast.While, activation: Activation, place: Place) -> None:
        """Run the body for each known item. A `while` loop runs once, like a loop over unknown items."""
        breaks_before, continues_before = activation.breaks, activation.continues
        exits_before = activation.loop_exits
        still_looping = Assumption(Unknown(place))

        def assumptions() -> list[Assumption]:
            """Once some path has left the loop, the rest of it runs only on the other paths."""
            return [still_looping] if activation.loop_exits > exits_before else []

        def run_body(item: Value) -> None:
            with self.assuming(*assumptions()):
                if not isinstance(node, ast.While):
                    self.assign(node.target, item, activation.scope)
                self.run(node.body, activation)

        if isinstance(node, ast.While):
            self.evaluate(node.test, activation.scope)
            self.iterate(Unknown(place), run_body)
        else:
            self.iterate(self.evaluate(node.iter, activation.scope), run_body)
        with self.assuming(*assumptions()):
            self.run(node.orelse, activation)
        activation.breaks, activation.continues = breaks_before, continues_before


def returned_value(activation: Activation, jumped_away: bool, place: Place) -> Value:
    """What a call returns after its body has been run: the first `return` whose path condition holds."""
    if activation.yields:
        return activation.yields
    returns = list(activation.returns)
    if not jumped_away:
        result: Value = Const(place, None)
    elif returns:
        _, result = returns.pop()  # the last one is met wherever no other is
    else:
        result = Unknown(place)  # it always raises
    for path_condition, value in reversed(returns):
        result = conditional(value, result, path_condition, activation.scope.created_under)
    return result


def _unpacked_item(targets: Sequence[ast.expr], index: int, place: Place, value: Value) -> Value:
    """What the target at `index` gets from `a, b = value`. Unknown unless items and targets pair off exactly."""
    if not isinstance(value, Seq) or len(value.slots) != len(targets):
        return Unknown(place)
    if any(may_be_absent(item) for item in value.items) or any(isinstance(target, ast.Starred) for target in targets):
        return Unknown(place)
    return value.items[index]


def _halts(body: Sequence[ast.stmt]) -> bool:
    """Whether the block ends by raising an error or by calling an exit function."""
    match body:
        case [*_, ast.Raise()]:
            return True
        case [*_, ast.Expr(value=ast.Call(func=ast.Name() | ast.Attribute(value=ast.Name()) as callee))]:
            return ast.unparse(callee) in _EXITS
    return False


def _is_import_fallback(node: ast.Try | ast.TryStar, handler: ast.ExceptHandler) -> bool:
    """Whether the handler is for a package that is not installed. The audit assumes that it is installed."""
    if handler.type and ast.unparse(handler.type) in ("ImportError", "ModuleNotFoundError"):
        return True
    return all(isinstance(statement, ast.Import | ast.ImportFrom) or _sets_flag(statement) for statement in node.body)


def _sets_flag(node: ast.stmt) -> bool:
    return isinstance(node, ast.Assign) and isinstance(node.value, ast.Constant)
