"""Running a block of Python: assignments, branches, loops and `match`."""

import ast
from abc import abstractmethod
from collections.abc import Callable, Iterable

from auditor.analysis.core import objects, payload
from auditor.analysis.core.program import Jump
from auditor.analysis.core.values import (
    UNDEFINED,
    Arguments,
    List,
    NotFollowed,
    Record,
    Symbolic,
    Value,
    site_below,
)
from auditor.analysis.python import operators
from auditor.analysis.python.exceptions import PythonExceptions
from auditor.analysis.python.expressions import PythonFrame
from auditor.analysis.python.kinds import FrozenSet

# The augmented assignments that change a container in place, by its kind and the operator, with the same as a method.
_IN_PLACE = {("list", "+"): "extend", ("set", "|"): "update", ("dict", "|"): "update"}


class PythonStatements(PythonExceptions):
    @abstractmethod
    def import_names(self, node: ast.Import | ast.ImportFrom, frame: PythonFrame) -> None: ...

    def block(self, statements: Iterable[ast.stmt], frame: PythonFrame) -> None:
        """Run the statements, keeping the run's site on the line of each."""
        for node in statements:
            self.run.spend()
            self.run.site = site_below(frame.origin, node.lineno - 1)
            handler = _HANDLERS.get(type(node))
            if handler is None:
                raise NotFollowed(f"uses Python syntax that is not followed ({type(node).__name__})")
            handler(self, node, frame)

    def _assignment(self, node: ast.Assign, frame: PythonFrame) -> None:
        value = self.evaluate(node.value, frame)
        for target in node.targets:
            self.assign(target, value, frame)

    def _annotated_assignment(self, node: ast.AnnAssign, frame: PythonFrame) -> None:
        if node.value:
            self.assign(node.target, self.evaluate(node.value, frame), frame)
        if frame.scope is frame.module or frame.closure:  # in a function, Python does not look at it
            self.check_annotations(node, frame)

    def _augmented_assignment(self, node: ast.AugAssign, frame: PythonFrame) -> None:
        """`+=` and its kin. A variable must already be set in the scope that it is assigned in."""
        target, sign = node.target, operators.SIGNS[type(node.op)]
        if isinstance(target, ast.Name) and target.id not in frame.scope_of(target.id).variables:
            self.fail("UnboundLocalError")
        old, operand = self.evaluate(target, frame), self.evaluate(node.value, frame)
        can_change = not isinstance(old, FrozenSet)
        if can_change and isinstance(old, (List, Record)) and (method := _IN_PLACE.get((old.kind, sign))):
            self.call_method(old, method, Arguments([operand], {}))
        else:
            self.assign(target, operators.binary(self, sign, old, operand), frame)

    def _delete(self, node: ast.Delete, frame: PythonFrame) -> None:
        """`del` of a variable, a slice of a list or a key of a dict."""
        for target in node.targets:
            match target:
                case ast.Name():
                    frame.scope.variables.pop(target.id, None)
                case ast.Subscript(slice=ast.Slice()):
                    self.assign(target, List([]), frame)
                case ast.Subscript() if isinstance(owner := self.evaluate(target.value, frame), Record):
                    payload.remove(self.run, owner, self.evaluate(target.slice, frame))
                case _:
                    raise NotFollowed("deletes something that is not followed")

    def _global(self, node: ast.Global, frame: PythonFrame) -> None:
        for name in node.names:
            frame.outer[name] = frame.module

    def _nonlocal(self, node: ast.Nonlocal, frame: PythonFrame) -> None:
        enclosing = frame.scope.parent or frame.module
        for name in node.names:
            frame.outer[name] = enclosing.holder(name) or frame.module

    def _if(self, node: ast.If, frame: PythonFrame) -> None:
        self.block(node.body if self.holds(node.test, frame) else node.orelse, frame)

    def _for(self, node: ast.For, frame: PythonFrame) -> None:
        for item in self.items(self.evaluate(node.iter, frame)):
            self.assign_loop_variable(node.target, item, frame)
            if self._round_breaks(node.body, frame):
                return
        self.block(node.orelse, frame)

    def _while(self, node: ast.While, frame: PythonFrame) -> None:
        site = self.run.site

        def goes_on() -> bool:
            self.run.site = site
            return self.holds(node.test, frame)

        for _ in self.run.rounds(goes_on):
            if self._round_breaks(node.body, frame):
                return
        self.block(node.orelse, frame)

    def _round_breaks(self, body: list[ast.stmt], frame: PythonFrame) -> bool:
        """Run one round of a loop. True where it ends in a `break`."""
        try:
            self.block(body, frame)
        except Jump as jump:
            if jump.how == "return":
                raise
            return jump.how == "break"
        return False

    def _return(self, node: ast.Return, frame: PythonFrame) -> None:
        raise Jump("return", self.evaluate(node.value, frame) if node.value else None)

    def _break_or_continue(self, node: ast.Break | ast.Continue, _: PythonFrame) -> None:
        raise Jump("break" if isinstance(node, ast.Break) else "continue")

    def _match(self, node: ast.Match, frame: PythonFrame) -> None:
        subject = self.evaluate(node.subject, frame)
        for case in node.cases:
            if self._fits(case.pattern, subject, frame) and (case.guard is None or self.holds(case.guard, frame)):
                self.block(case.body, frame)
                return

    def _fits(self, pattern: ast.pattern, subject: Value, frame: PythonFrame) -> bool:
        """Whether the subject matches a `case` pattern, which binds its names on the way."""
        match pattern:
            case ast.MatchValue():
                return self.equal(subject, self.evaluate(pattern.value, frame))
            case ast.MatchSingleton():
                return operators.compare(self, "is", subject, pattern.value)
            case ast.MatchOr():
                return any(self._fits(option, subject, frame) for option in pattern.patterns)
            case ast.MatchAs():
                fits = pattern.pattern is None or self._fits(pattern.pattern, subject, frame)
                if fits and pattern.name:
                    frame.scope.set(self.run, pattern.name, subject)
                return fits
            case ast.MatchMapping(rest=None) if not isinstance(subject, Symbolic):
                return isinstance(subject, Record) and self._fits_mapping(pattern, subject, frame)
            case ast.MatchSequence(patterns=parts) if isinstance(subject, List) and not _has_star(parts):
                if len(parts) != len(subject.items):
                    return False
                return all(self._fits(part, item, frame) for part, item in zip(parts, subject.items, strict=True))
        raise NotFollowed("has a `case` pattern that is not followed")

    def _fits_mapping(self, pattern: ast.MatchMapping, subject: Record, frame: PythonFrame) -> bool:
        for key, part in zip(pattern.keys, pattern.patterns, strict=True):
            value = objects.look_up(self.run, subject, self.evaluate(key, frame))
            if value is UNDEFINED or not self._fits(part, value, frame):
                return False
        return True


def _has_star(patterns: list[ast.pattern]) -> bool:
    return any(isinstance(pattern, ast.MatchStar) for pattern in patterns)


_HANDLERS: dict[type, Callable[..., object]] = {
    ast.Expr: lambda self, node, frame: self.evaluate(node.value, frame),
    ast.Pass: lambda self, node, frame: None,
    ast.Import: lambda self, node, frame: self.import_names(node, frame),
    ast.ImportFrom: lambda self, node, frame: self.import_names(node, frame),
    ast.FunctionDef: PythonStatements.define,
    ast.ClassDef: PythonStatements.define,
    ast.AsyncFunctionDef: PythonStatements.define_async,
    ast.Assign: PythonStatements._assignment,
    ast.AnnAssign: PythonStatements._annotated_assignment,
    ast.AugAssign: PythonStatements._augmented_assignment,
    ast.Delete: PythonStatements._delete,
    ast.Global: PythonStatements._global,
    ast.Nonlocal: PythonStatements._nonlocal,
    ast.If: PythonStatements._if,
    ast.For: PythonStatements._for,
    ast.While: PythonStatements._while,
    ast.Return: PythonStatements._return,
    ast.Break: PythonStatements._break_or_continue,
    ast.Continue: PythonStatements._break_or_continue,
    ast.Match: PythonStatements._match,
    ast.Raise: PythonStatements.raise_statement,
    ast.Assert: PythonStatements.assert_statement,
    ast.Try: PythonStatements.try_statement,
    ast.With: PythonStatements.with_statement,
}
