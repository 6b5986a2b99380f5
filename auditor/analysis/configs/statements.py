"""Evaluate Python statements: assignments, branches, loops and returns."""

import ast
from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from auditor.analysis.configs.expressions import Expressions
from auditor.analysis.configs.values import (
    ABSENT,
    Assumptions,
    Const,
    ExternalCall,
    Instance,
    Map,
    Place,
    Scope,
    Seq,
    Unknown,
    Value,
    conditional,
    fields,
    options,
)

Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom
_EXITS = ("sys.exit", "exit", "quit", "parser.error")


@dataclass
class Frame:
    """One run of a function's or a module's body."""

    scope: Scope
    returns: list[tuple[Assumptions, Value]] = field(default_factory=list)
    yields: Seq | None = None
    jumps: int = 0  # how often a `return`, `break` or `continue` was met
    breaks: int = 0


class Statements(Expressions):
    @abstractmethod
    def declare(self, node: Definition, scope: Scope) -> None: ...

    def run(self, body: Sequence[ast.stmt], frame: Frame) -> bool:
        """True where the block never reaches its end."""
        return any(self._statement(node, frame) for node in body)

    def _statement(self, node: ast.stmt, frame: Frame) -> bool:
        scope = frame.scope
        place = self.file(scope).place(node)
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef() | ast.Import() | ast.ImportFrom():
                self.declare(node, scope)
            case ast.Expr(value=ast.Yield(value=ast.expr() as item) | ast.YieldFrom(value=item)):
                frame.yields = frame.yields or Seq(place, created_under=scope.created_under)
                value = self.evaluate(item, scope)
                self.extend(frame.yields, self.new_seq(place, value) if isinstance(node.value, ast.Yield) else value)
            case ast.Expr():
                self.evaluate(node.value, scope)
            case ast.Assign() | ast.AnnAssign() if node.value:
                value = self.evaluate(node.value, scope)
                for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                    if isinstance(target, ast.Name) and isinstance(node.value, ast.Call):
                        value.label = target.id if isinstance(value, ExternalCall | Instance) else value.label
                    self.assign(target, value, scope)
            case ast.AugAssign():
                self._augment(node, scope, place)
            case ast.Delete():
                for target in node.targets:
                    self.assign(target, ABSENT, scope)
            case ast.Global() | ast.Nonlocal():
                scope.shared.update(node.names)
            case ast.If():
                condition = self.evaluate(node.test, scope)
                return self._branch(condition, node.body, node.orelse, frame)
            case ast.For() | ast.AsyncFor() | ast.While():
                self._loop(node, frame, place)
            case ast.With() | ast.AsyncWith():
                for manager in node.items:
                    value = self.evaluate(manager.context_expr, scope)
                    if manager.optional_vars:
                        yielded = value.items[0] if isinstance(value, Seq) and value.slots else value
                        self.assign(manager.optional_vars, yielded, scope)
                return self.run(node.body, frame)
            case ast.Try() | ast.TryStar():
                handlers = [handler.body for handler in node.handlers if not _catches_import(node, handler)]
                ended = self._alternatives([[*node.body, *node.orelse], *handlers], frame, place)
                return self.run(node.finalbody, frame) or ended
            case ast.Match():
                subject = self.evaluate(node.subject, scope)
                patterns = (part for case in node.cases for part in ast.walk(case.pattern))
                values = [self.evaluate(part.value, scope) for part in patterns if isinstance(part, ast.MatchValue)]
                self.compared += [(subject, value) for value in values]
                last = node.cases[-1].pattern
                complete = isinstance(last, ast.MatchAs) and last.pattern is None
                return self._alternatives([case.body for case in node.cases] + ([] if complete else [[]]), frame, place)
            case ast.Return():
                result = self.evaluate(node.value, scope) if node.value else Const(place, None)
                frame.returns.append((self.assumed, result))
        self.raises += isinstance(node, ast.Raise | ast.Assert)
        frame.jumps += isinstance(node, ast.Return | ast.Break | ast.Continue)
        frame.breaks += isinstance(node, ast.Return | ast.Break)
        return isinstance(node, ast.Return | ast.Break | ast.Continue | ast.Raise)

    def _augment(self, node: ast.AugAssign, scope: Scope, place: Place) -> None:
        old, more = self.evaluate(node.target, scope), self.evaluate(node.value, scope)
        if isinstance(old, Seq) and isinstance(node.op, ast.Add):
            self.extend(old, more)
        elif isinstance(old, Map) and isinstance(node.op, ast.BitOr):
            self.update(old, more)
        else:
            self.assign(node.target, self.operate(node.op, old, more, place), scope)

    def assign(self, target: ast.expr, value: Value, scope: Scope) -> None:
        place = self.file(scope).place(target)
        match target:
            case ast.Name():
                self.bind(target.id, value, scope, place)
            case ast.Subscript():
                self.set_item(self.evaluate(target.value, scope), self.evaluate(target.slice, scope), value, place)
            case ast.Attribute():
                self.each(self.evaluate(target.value, scope), lambda owner: self._set(owner, target.attr, value, place))
            case ast.Tuple() | ast.List():
                for index, part in enumerate(target.elts):
                    self.assign(part, self.each(value, _part(index, target.elts, place)), scope)
            case ast.Starred():
                self.assign(target.value, value, scope)

    def _set(self, owner: Value, name: str, value: Value, place: Place) -> Value:
        if attributes := fields(owner):
            self.put(attributes, name, value, place, missing=value if isinstance(owner, Instance) else ABSENT)
        return owner

    def bind(self, name: str, value: Value, scope: Scope, place: Place) -> None:
        if name in scope.shared:
            while scope.parent and (name in scope.shared or name not in scope.slots):
                scope = scope.parent
        # A name that is bound on one side only cannot be used on the other.
        self.put(scope, name, value, place, missing=value)

    def _branch(self, condition: Value, then: Sequence[ast.stmt], otherwise: Sequence[ast.stmt], frame: Frame) -> bool:
        truth = self.truth(condition)
        if isinstance(truth, bool):
            return self.run(then if truth else otherwise, frame)
        return self._fork(truth, then, lambda: self.run(otherwise, frame), _halts(otherwise), frame)

    def _alternatives(self, blocks: list[list[ast.stmt]], frame: Frame, place: Place) -> bool:
        if len(blocks) == 1:
            return self.run(blocks[0], frame)
        rest = blocks[1:]
        truth = (Unknown(place), True)
        return self._fork(
            truth, blocks[0], lambda: self._alternatives(rest, frame, place), all(map(_halts, rest)), frame
        )

    def _fork(
        self,
        truth: tuple[Value, bool],
        then: Sequence[ast.stmt],
        otherwise: Callable[[], bool],
        otherwise_halts: bool,
        frame: Frame,
    ) -> bool:
        taken: Callable[[], bool] = partial(self.run, then, frame)
        sides = [(truth, taken), ((truth[0], not truth[1]), otherwise)]
        if _halts(then) or otherwise_halts:
            # The program goes on along one side only, so that side is certain.
            (assumption, halting), (_, certain) = sides if _halts(then) else sides[::-1]
            with self.assuming(assumption):
                halting()
            return certain()
        jumps, ended = frame.jumps, []
        for assumption, run in sides:
            with self.assuming(assumption):
                ended.append(run())
        # What follows is reached only where no jump was taken. The enclosing call or loop forgets this again.
        if ended[0] != ended[1]:
            self.assumed += (sides[ended[0]][0],)
        elif frame.jumps > jumps and not ended[0]:
            self.assumed += ((Unknown(truth[0].place), True),)
        return all(ended)

    def _loop(self, node: ast.For | ast.AsyncFor | ast.While, frame: Frame, place: Place) -> None:
        breaks, returns = frame.breaks, len(frame.returns)
        jumps, not_left = frame.jumps, (Unknown(place), True)

        def turn(item: Value) -> None:
            with self.assuming(*([not_left] if frame.breaks > breaks else [])):
                if not isinstance(node, ast.While):
                    self.assign(node.target, item, frame.scope)
                self.run(node.body, frame)

        items = self.evaluate(node.test if isinstance(node, ast.While) else node.iter, frame.scope)
        self.iterate(Unknown(place) if isinstance(node, ast.While) else items, turn)
        with self.assuming(*([not_left] if frame.breaks > breaks else [])):
            self.run(node.orelse, frame)
        frame.jumps, frame.breaks = jumps + len(frame.returns) - returns, breaks + len(frame.returns) - returns

    def result(self, frame: Frame, ended: bool, place: Place) -> Value:
        """What the call returns: the first `return` whose assumptions hold."""
        if frame.yields:
            return frame.yields
        returns = list(frame.returns)
        result = returns.pop()[1] if ended and returns else Unknown(place) if ended else Const(place, None)
        for assumed, value in reversed(returns):
            result = conditional(value, result, assumed, frame.scope.created_under)
        return result


def _part(index: int, targets: list[ast.expr], place: Place) -> Callable[[Value], Value]:
    def part(value: Value) -> Value:
        items = value.items if isinstance(value, Seq) else []
        shifts = any(ABSENT in options(item) for item in items) or any(
            isinstance(target, ast.Starred) for target in targets
        )
        return items[index] if len(items) == len(targets) and not shifts else Unknown(place)

    return part


def _halts(body: Sequence[ast.stmt]) -> bool:
    match body:
        case [*_, ast.Raise()]:
            return True
        case [*_, ast.Expr(value=ast.Call(func=ast.Name() | ast.Attribute(value=ast.Name()) as callee))]:
            return ast.unparse(callee) in _EXITS
    return False


def _catches_import(node: ast.Try | ast.TryStar, handler: ast.ExceptHandler) -> bool:
    """A fallback for a package that is not installed. The audit assumes that it is installed."""
    simple = all(isinstance(statement, ast.Import | ast.ImportFrom) or _sets_flag(statement) for statement in node.body)
    return simple or (handler.type is not None and ast.unparse(handler.type) in ("ImportError", "ModuleNotFoundError"))


def _sets_flag(node: ast.stmt) -> bool:
    return isinstance(node, ast.Assign) and isinstance(node.value, ast.Constant)
