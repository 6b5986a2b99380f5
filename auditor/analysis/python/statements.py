"""Python's statements, functions and exceptions."""

import ast
import builtins
import re
from abc import abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache, partial

from auditor.analysis.core import objects, payload
from auditor.analysis.core.path_condition import Doubt
from auditor.analysis.core.program import Jump, Thrown
from auditor.analysis.core.run import VariableScope
from auditor.analysis.core.values import (
    UNDEFINED,
    Arguments,
    Function,
    Handle,
    Lazy,
    List,
    NotFollowed,
    Record,
    Symbolic,
    Value,
    site_below,
)
from auditor.analysis.python import classes, library, operators
from auditor.analysis.python.expressions import Expressions, Frame

_NOT_OWN_STATEMENTS = (ast.expr, ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


@lru_cache(maxsize=1024)
def _is_generator(node: ast.AST) -> bool:
    nested = (ast.FunctionDef, ast.Lambda, ast.ClassDef)
    children = (child for child in ast.iter_child_nodes(node) if not isinstance(child, nested))
    return isinstance(node, ast.Yield | ast.YieldFrom) or any(map(_is_generator.__wrapped__, children))


@lru_cache(maxsize=1024)
def _imported_within(node: ast.AST) -> frozenset[str]:
    if isinstance(node, ast.Import | ast.ImportFrom):
        return frozenset(alias.asname or alias.name.partition(".")[0] for alias in node.names)
    inner = (child for child in ast.iter_child_nodes(node) if not isinstance(child, _NOT_OWN_STATEMENTS))
    return frozenset().union(*map(_imported_within.__wrapped__, inner))


@lru_cache(maxsize=1024)
def _parses_json(node: ast.Try) -> bool:
    return any(re.search(r"(?i)json|(?<![a-z])(load|parse|read)", ast.unparse(statement)) for statement in node.body)


@lru_cache(maxsize=1024)
def _annotation_names(node: ast.FunctionDef) -> list[str]:
    written = filter(None, (node.returns, *(parameter.annotation for parameter in node.args.args)))
    return [part.id for annotation in written for part in ast.walk(annotation) if isinstance(part, ast.Name)]


class Statements(Expressions):
    may_yield = False  # some module has the word, so functions must be searched for it
    may_import_late = False  # likewise, for an indented import

    @abstractmethod
    def import_names(self, node: ast.Import | ast.ImportFrom, frame: Frame) -> None: ...

    def block(self, statements: Iterable[ast.stmt], frame: Frame) -> None:
        for node in statements:
            self.run.spend()
            self.run.site = site_below(frame.origin, node.lineno - 1)
            if not (handler := _HANDLERS.get(type(node))):
                raise NotFollowed(f"uses Python syntax that is not followed ({type(node).__name__})")
            handler(self, node, frame)

    def function(self, node: ast.FunctionDef | ast.Lambda, frame: Frame) -> Function:
        signature = node.args
        names = [parameter.arg for parameter in (*signature.posonlyargs, *signature.args)]
        written = [*zip(names[::-1], signature.defaults[::-1], strict=False)]
        written += [
            (name.arg, value) for name, value in zip(signature.kwonlyargs, signature.kw_defaults, strict=True) if value
        ]
        defaults = {name: self.evaluate(value, frame) for name, value in written}
        made = Function(partial(self._enter, node, frame, names, defaults))
        made.members.members["__name__"] = getattr(node, "name", "<lambda>")
        if isinstance(node, ast.FunctionDef):
            made.members.members["__doc__"] = ast.get_docstring(node, clean=False)
            self._check_annotations(node, frame)
        return made

    def _check_annotations(self, node: ast.FunctionDef, frame: Frame) -> None:
        for name in _annotation_names(node):
            if not (hasattr(builtins, name) or any(map(frame.scope.holder, (name, "annotations", "*")))):
                doubt = Doubt("unknown", f"it does not import {name}, which is an error before Python 3.14")
                if self.run.path.either("old Python", doubt):
                    self.fail("NameError")

    def _enter(
        self,
        node: ast.FunctionDef | ast.Lambda,
        home: Frame,
        names: list[str],
        defaults: dict[str, Value],
        given: Arguments,
    ) -> Value:
        signature, wanted = node.args, {*names, *(parameter.arg for parameter in node.args.kwonlyargs)}
        variables: dict[Value, Value] = {**defaults, **dict(zip(names, given.positional, strict=False))}  # type: ignore[dict-item]
        variables |= {name: value for name, value in given.named.items() if name in wanted}
        more = List(given.positional[len(names) :], "tuple")
        others = Record({name: value for name, value in given.named.items() if name not in wanted})
        if (
            len(variables) < len(wanted)
            or (more.items and not signature.vararg)
            or (others.members and not signature.kwarg)
        ):
            self.fail("TypeError")
        variables |= {rest.arg: value for rest, value in ((signature.vararg, more), (signature.kwarg, others)) if rest}
        scope = VariableScope(self.run, home.closure or home.scope, variables)
        frame = Frame(
            scope, home.module, home.origin, owner=home.owner, receiver=given.get(0) if home.closure else home.receiver
        )
        frame.imports = _imported_within(node) if self.may_import_late else ()
        with self.run.budget.nested():
            if isinstance(node, ast.Lambda):
                return self.evaluate(node.body, frame)
            return (
                self._generate(node, frame) if self.may_yield and _is_generator(node) else self._returned(node, frame)
            )

    def _returned(self, node: ast.FunctionDef, frame: Frame) -> Value:
        try:
            self.block(node.body, frame)
        except Jump as jump:
            return jump.value
        return None

    def _generate(self, node: ast.FunctionDef, frame: Frame) -> Value:
        """A generator is run to its end at once, which is right as long as it only yields."""
        frame.yielded, printed = List([]), len(self.buffered)
        try:
            self._returned(node, frame)
        except Thrown:
            printed = -1
        if printed != len(self.buffered):
            raise NotFollowed("has a generator that does more than yield")
        return Lazy(iter(frame.yielded.items))

    def _define(self, node: ast.FunctionDef | ast.ClassDef, frame: Frame) -> None:
        made = self.function(node, frame) if isinstance(node, ast.FunctionDef) else self._class(node, frame)
        value: Value = made
        for decorator in reversed(node.decorator_list):
            value = self.apply(self.evaluate(decorator, frame), value)
        frame.outer.get(node.name, frame.scope).set(self.run, node.name, value)

    def _define_unread(self, node: ast.AsyncFunctionDef, frame: Frame) -> None:
        def refuse(_: Arguments) -> Value:
            raise NotFollowed("uses async functions, which are not followed")

        frame.scope.set(self.run, node.name, Function(refuse))

    def _class(self, node: ast.ClassDef, frame: Frame) -> Record:
        bases = [self.evaluate(base, frame) for base in node.bases]
        annotated = (
            item
            for item in node.body
            if isinstance(item, ast.AnnAssign) and "ClassVar" not in ast.dump(item.annotation)
        )
        names = List([item.target.id for item in annotated if isinstance(item.target, ast.Name)])
        scope = VariableScope(self.run, frame.scope, {"__name__": node.name, "__annotations__": names})
        body = Frame(scope, frame.module, frame.origin, closure=frame.scope)
        self.block(node.body, body)
        body.owner.append(
            classes.make_class(
                self, scope.variables, [*bases, *([None] if any(k.arg == "metaclass" for k in node.keywords) else [])]
            )
        )
        return body.owner[0]

    def _assign(self, node: ast.Assign | ast.AnnAssign, frame: Frame) -> None:
        if node.value:
            value = self.evaluate(node.value, frame)
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                self.assign(target, value, frame)

    def _augment(self, node: ast.AugAssign, frame: Frame) -> None:
        target, sign = node.target, operators.SIGNS[type(node.op)]
        if isinstance(target, ast.Name) and target.id not in frame.outer.get(target.id, frame.scope).variables:
            self.fail("UnboundLocalError")
        old, value = self.evaluate(target, frame), self.evaluate(node.value, frame)
        if isinstance(old, List | Record) and (old.kind, sign) in (("list", "+"), ("set", "|"), ("dict", "|")):
            self.method(old, "extend" if sign == "+" else "update", Arguments([value], {}))
        else:
            self.assign(target, operators.binary(self, sign, old, value), frame)

    def _delete(self, node: ast.Delete, frame: Frame) -> None:
        for target in node.targets:
            if isinstance(target, ast.Name):
                frame.scope.variables.pop(target.id, None)
            elif isinstance(target, ast.Subscript) and isinstance(target.slice, ast.Slice):
                self.replace_slice(target.value, target.slice, List([]), frame)
            elif isinstance(target, ast.Subscript) and isinstance(whole := self.evaluate(target.value, frame), Record):
                payload.remove(self.run, whole, self.evaluate(target.slice, frame))
            else:
                raise NotFollowed("deletes something that is not followed")

    def _declare(self, node: ast.Global | ast.Nonlocal, frame: Frame) -> None:
        for name in node.names:
            enclosing = (
                frame.scope.parent.holder(name) if frame.scope.parent and isinstance(node, ast.Nonlocal) else None
            )
            frame.outer[name] = enclosing or frame.module

    def _loop(self, node: ast.For | ast.While, frame: Frame) -> None:
        site = self.run.site

        def test() -> bool:
            assert isinstance(node, ast.While)
            self.run.site = site
            return self.truth(self.evaluate(node.test, frame))

        for item in self.items(self.evaluate(node.iter, frame)) if isinstance(node, ast.For) else self.run.rounds(test):
            if isinstance(node, ast.For):
                self.bind_round(node.target, item, frame)
            try:
                self.block(node.body, frame)
            except Jump as jump:
                if jump.how == "return":
                    raise
                if jump.how == "break":
                    return
        self.block(node.orelse, frame)

    def _jump(self, node: ast.Return | ast.Break | ast.Continue, frame: Frame) -> None:
        value = self.evaluate(node.value, frame) if isinstance(node, ast.Return) and node.value else None
        raise Jump(type(node).__name__.lower(), value)

    def _raise(self, node: ast.Raise, frame: Frame) -> None:
        if not node.exc:
            raise frame.handling or self.fail("RuntimeError")
        error = self.evaluate(node.exc, frame)
        error = self.apply(error) if isinstance(error, Record) and error.kind == "class" else error
        if not isinstance(error, Record):
            raise NotFollowed("raises something that is not followed")
        if self.is_instance(error, self.error_class("SystemExit")):
            library.note_exit(self, error)
        raise Thrown(error, self.run.site, unintended=False)

    def _assert(self, node: ast.Assert, frame: Frame) -> None:
        if not self.truth(self.evaluate(node.test, frame)):
            message = self.as_text(self.evaluate(node.msg, frame)) if node.msg else ""
            raise Thrown(self.error("AssertionError", message), self.run.site, unintended=False)

    def _try(self, node: ast.Try, frame: Frame) -> None:
        try:
            self._guarded(node, frame)
        except (Thrown, Jump):
            self.block(node.finalbody, frame)
            raise
        self.block(node.finalbody, frame)

    def _guarded(self, node: ast.Try, frame: Frame) -> None:
        caught = [
            self.evaluate(handler.type, frame) if handler.type else self.error_class("BaseException")
            for handler in node.handlers
        ]
        error: Thrown | None = None
        self.catching += bool(caught)
        try:
            supposed = next(filter(None, map(self._likely_error, caught)), None)
            # Away from JSON, a ValueError is how `int` or `relative_to` says no.
            if supposed and (supposed != "ValueError" or _parses_json(node)) and self.run.injects("", "crash"):
                self.fail(supposed)
            self.block(node.body, frame)
        except Thrown as thrown:
            error = thrown
        finally:
            self.catching -= bool(caught)
        if error is None:
            return self.block(node.orelse, frame)
        handlers = (
            handler for handler, wanted in zip(node.handlers, caught, strict=True) if self._catches(wanted, error)
        )
        if not (handler := next(handlers, None)):
            raise error
        if handler.name:
            frame.scope.set(self.run, handler.name, error.value)
        with self.handling(error, lambda: len(self.buffered)):
            return self.block(handler.body, replace(frame, handling=error))

    def _catches(self, wanted: Value, thrown: Thrown) -> bool:
        if isinstance(wanted, List):
            return any(self._catches(option, thrown) for option in wanted.items)
        return isinstance(wanted, Record) and self.is_instance(thrown.value, wanted)

    def _likely_error(self, wanted: Value) -> str:
        """An error that this handler catches, and that a guard meets when something is wrong with it."""
        if isinstance(wanted, List):
            return next(filter(None, map(self._likely_error, wanted.items)), "")
        name = wanted.members["__name__"] if isinstance(wanted, Record) and "__builtin__" in wanted.members else ""
        return {"BaseException": "Exception", "SystemExit": "", "KeyboardInterrupt": ""}.get(str(name), str(name))

    def _with(self, node: ast.With, frame: Frame, index: int = 0) -> None:
        if index == len(node.items):
            return self.block(node.body, frame)
        manager = self.evaluate(node.items[index].context_expr, frame)
        enter, leave = (self.special(manager, name) for name in ("__enter__", "__exit__"))
        suppressed = manager.members.get("suppresses") if isinstance(manager, Record) else None
        if leave is UNDEFINED and not suppressed and not isinstance(manager, Handle | Symbolic):
            raise NotFollowed("uses a context manager that is not followed")
        entered = manager if enter is UNDEFINED else self.apply(enter)
        if target := node.items[index].optional_vars:
            self.assign(target, entered, frame)
        try:
            self._with(node, frame, index + 1)
        except Thrown as thrown:
            kind = self.type_of(thrown.value)
            with self.handling(thrown, lambda: len(self.buffered)):
                if (
                    self._catches(suppressed, thrown)
                    if leave is UNDEFINED
                    else self.truth(self.apply(leave, kind, thrown.value, None))
                ):
                    return None
                raise
        except Jump:
            self._leave(leave)
            raise
        return self._leave(leave)

    def _leave(self, leave: Value) -> None:
        if leave is not UNDEFINED:
            self.apply(leave, None, None, None)

    def _match(self, node: ast.Match, frame: Frame) -> None:
        subject = self.evaluate(node.subject, frame)
        for case in node.cases:
            if self._fits(case.pattern, subject, frame) and (
                not case.guard or self.truth(self.evaluate(case.guard, frame))
            ):
                return self.block(case.body, frame)
        return None

    def _fits(self, pattern: ast.pattern, subject: Value, frame: Frame) -> bool:
        match pattern:
            case ast.MatchValue():
                return self.equal(subject, self.evaluate(pattern.value, frame))
            case ast.MatchSingleton():
                return operators.compare(self, "is", subject, pattern.value)
            case ast.MatchOr():
                return any(self._fits(option, subject, frame) for option in pattern.patterns)
            case ast.MatchAs():
                fits = not pattern.pattern or self._fits(pattern.pattern, subject, frame)
                if fits and pattern.name:
                    frame.scope.set(self.run, pattern.name, subject)
                return fits
            case ast.MatchMapping(rest=None) if not isinstance(subject, Symbolic):
                found = (
                    objects.look_up(self.run, subject, self.evaluate(key, frame))
                    for key in pattern.keys
                    if isinstance(subject, Record)
                )
                pairs = zip(pattern.patterns, found, strict=False)
                return isinstance(subject, Record) and all(
                    value is not UNDEFINED and self._fits(part, value, frame) for part, value in pairs
                )
            case ast.MatchSequence() if isinstance(subject, List) and not any(
                isinstance(part, ast.MatchStar) for part in pattern.patterns
            ):
                pairs = zip(pattern.patterns, subject.items, strict=False)
                return len(subject.items) == len(pattern.patterns) and all(
                    self._fits(part, item, frame) for part, item in pairs
                )
        raise NotFollowed("has a `case` pattern that is not followed")


_HANDLERS: dict[type, Callable[..., object]] = {
    ast.Expr: lambda self, node, frame: self.evaluate(node.value, frame),
    ast.If: lambda self, node, frame: self.block(
        node.body if self.truth(self.evaluate(node.test, frame)) else node.orelse, frame
    ),
    ast.Pass: lambda self, node, frame: None,
    ast.AsyncFunctionDef: Statements._define_unread,
    ast.AugAssign: Statements._augment,
    ast.Delete: Statements._delete,
    ast.Raise: Statements._raise,
    ast.Assert: Statements._assert,
    ast.Try: Statements._try,
    ast.With: Statements._with,
    ast.Match: Statements._match,
    **dict.fromkeys((ast.Import, ast.ImportFrom), lambda self, node, frame: self.import_names(node, frame)),
    **dict.fromkeys((ast.FunctionDef, ast.ClassDef), Statements._define),
    **dict.fromkeys((ast.Assign, ast.AnnAssign), Statements._assign),
    **dict.fromkeys((ast.Global, ast.Nonlocal), Statements._declare),
    **dict.fromkeys((ast.For, ast.While), Statements._loop),
    **dict.fromkeys((ast.Return, ast.Break, ast.Continue), Statements._jump),
}
