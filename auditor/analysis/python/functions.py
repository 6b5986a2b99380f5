"""Defining Python's functions and classes, and running a function's body."""

import ast
import builtins
from abc import abstractmethod
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from auditor.analysis.core.path_condition import Doubt
from auditor.analysis.core.program import Jump, Thrown
from auditor.analysis.core.run import VariableScope
from auditor.analysis.core.values import (
    Arguments,
    Function,
    Lazy,
    List,
    NotFollowed,
    Record,
    Value,
)
from auditor.analysis.python import classes
from auditor.analysis.python.expressions import STAR_IMPORT, EnclosingClass, PythonExpressions, PythonFrame


class _DefinedFunction(NamedTuple):
    """A function of the guard, with what was settled where it was defined."""

    node: ast.FunctionDef | ast.Lambda
    home: PythonFrame
    positional_names: list[str]
    defaults: dict[str, Value]


class PythonFunctions(PythonExpressions):
    may_yield = False  # some module has the word, so functions must be searched for it

    @abstractmethod
    def block(self, statements: Iterable[ast.stmt], frame: PythonFrame) -> None: ...

    def define(self, node: ast.FunctionDef | ast.ClassDef, frame: PythonFrame) -> None:
        """Run a `def` or a `class` statement, with its decorators."""
        value: Value = (
            self._make_class(node, frame) if isinstance(node, ast.ClassDef) else self.make_function(node, frame)
        )
        for decorator in reversed(node.decorator_list):
            value = self.apply(self.evaluate(decorator, frame), value)
        self.set_variable(node.name, value, frame)

    def define_async(self, node: ast.AsyncFunctionDef, frame: PythonFrame) -> None:
        """Define a function that ends the reading if it is ever called."""

        def refuse(_: Arguments) -> Value:
            raise NotFollowed("uses async functions, which are not followed")

        frame.scope.set(self.run, node.name, Function(refuse))

    def _make_class(self, node: ast.ClassDef, frame: PythonFrame) -> Record:
        bases = [self.evaluate(base, frame) for base in node.bases]
        scope = VariableScope(self.run, frame.scope, {"__name__": node.name, "__annotations__": _fields_of(node)})
        enclosing = EnclosingClass()
        body = PythonFrame(scope, frame.module, frame.origin, enclosing_class=enclosing, closure=frame.scope)
        self.block(node.body, body)
        has_metaclass = any(keyword.arg == "metaclass" for keyword in node.keywords)
        enclosing.made = classes.make_class(self, scope.variables, bases, metaclass=has_metaclass)
        return enclosing.made

    def make_function(self, node: ast.FunctionDef | ast.Lambda, frame: PythonFrame) -> Function:
        """Make a function, evaluating the defaults of its parameters."""
        signature = node.args
        positional = [*signature.posonlyargs, *signature.args]
        # The defaults belong to the last of the positional parameters.
        written = [*zip(reversed(positional), reversed(signature.defaults), strict=False)]
        for parameter, default in zip(signature.kwonlyargs, signature.kw_defaults, strict=True):
            if default:
                written.append((parameter, default))
        defaults = {parameter.arg: self.evaluate(default, frame) for parameter, default in written}
        names = [parameter.arg for parameter in positional]
        made = Function(partial(self._enter, _DefinedFunction(node, frame, names, defaults)))
        attributes = made.members.members
        if isinstance(node, ast.Lambda):
            attributes["__name__"] = "<lambda>"
        else:
            attributes["__name__"] = node.name
            attributes["__doc__"] = ast.get_docstring(node, clean=False)
            self.check_annotations(node, frame)
        return made

    def check_annotations(self, node: ast.FunctionDef | ast.AnnAssign, frame: PythonFrame) -> None:
        """An annotation with an undefined name is a NameError on some versions of Python, so both are followed."""
        for name in _names_in_annotations(node):
            # `annotations` comes from `__future__`, and keeps them from being evaluated.
            is_safe = hasattr(builtins, name) or any(map(frame.scope.holder, (name, "annotations", STAR_IMPORT)))
            if not is_safe:
                doubt = Doubt("unknown", f"it does not import {name}, which is an error before Python 3.14")
                if self.run.path.either("old Python", doubt):
                    self.fail("NameError")

    def _enter(self, function: _DefinedFunction, given: Arguments) -> Value:
        """Call a function of the guard."""
        node, home = function.node, function.home
        is_method = home.closure is not None
        frame = PythonFrame(
            VariableScope(self.run, home.closure or home.scope, self._parameters(function, given)),
            home.module,
            home.origin,
            enclosing_class=home.enclosing_class,
            receiver=given.get(0) if is_method else home.receiver,
            local_names=_local_names(node),
        )
        with self.run.budget.nested():
            if isinstance(node, ast.Lambda):
                return self.evaluate(node.body, frame)
            if self.may_yield and _is_generator(node):
                return Lazy(self._run_generator(node, frame))
            return self._run_body(node, frame)

    def _parameters(self, function: _DefinedFunction, given: Arguments) -> dict[Value, Value]:
        """The value of each parameter. Too few or too many arguments are a TypeError of the guard's."""
        signature, positional_names = function.node.args, function.positional_names
        all_names = {*positional_names, *(parameter.arg for parameter in signature.kwonlyargs)}
        variables: dict[Value, Value] = {}
        variables.update(function.defaults.items())
        variables.update(zip(positional_names, given.positional, strict=False))
        extra_positional = given.positional[len(positional_names) :]
        extra_named: dict[Value, Value] = {}
        for name, value in given.named.items():
            if name in positional_names[: len(given.positional)]:  # it is given twice
                self.fail("TypeError")
            if name in all_names:
                variables[name] = value
            else:
                extra_named[name] = value

        too_many = (extra_positional and not signature.vararg) or (extra_named and not signature.kwarg)
        if too_many or len(variables) < len(all_names):
            self.fail("TypeError")
        if signature.vararg:
            variables[signature.vararg.arg] = List(extra_positional, "tuple")
        if signature.kwarg:
            variables[signature.kwarg.arg] = Record(extra_named)
        return variables

    def _run_body(self, node: ast.FunctionDef, frame: PythonFrame) -> Value:
        """Run the function's statements, and give what it returns."""
        try:
            self.block(node.body, frame)
        except Jump as jump:
            return jump.value
        return None

    def _run_generator(self, node: ast.FunctionDef, frame: PythonFrame) -> Iterator[Value]:
        """Run a generator to its end when its first item is wanted. That is right unless it prints or raises."""
        frame.yielded = List([])
        printed_before = len(self.buffered)
        try:
            self._run_body(node, frame)
            only_yields = len(self.buffered) == printed_before
        except Thrown:
            only_yields = False
        if not only_yields:
            raise NotFollowed("has a generator that does more than yield")
        yield from frame.yielded.items


def _fields_of(node: ast.ClassDef) -> List:
    """The names that the class's body annotates, apart from its `ClassVar`s."""
    names = List([])
    for statement in node.body:
        match statement:
            case ast.AnnAssign(target=ast.Name(id=name)) if "ClassVar" not in ast.dump(statement.annotation):
                names.items.append(name)
    return names


@lru_cache(maxsize=1024)
def _is_generator(function: ast.FunctionDef) -> bool:
    """Whether the function itself yields, leaving aside those that it defines."""
    pending = list(ast.iter_child_nodes(function))
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Yield | ast.YieldFrom):
            return True
        if not isinstance(node, ast.FunctionDef | ast.Lambda | ast.ClassDef):
            pending += ast.iter_child_nodes(node)
    return False


@lru_cache(maxsize=1024)
def _local_names(function: ast.FunctionDef | ast.Lambda) -> frozenset[str]:
    """The names that the function's own statements bind: by assigning, looping, importing or defining."""
    names: set[str] = set()
    pending: list[ast.AST] = [*function.body] if isinstance(function.body, list) else []
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif isinstance(node, ast.Import | ast.ImportFrom):
            names.update(alias.asname or alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            names.add(node.name)
        elif not isinstance(node, ast.expr) or isinstance(node, ast.Tuple | ast.List | ast.Starred):
            pending += ast.iter_child_nodes(node)
    return frozenset(names)


@lru_cache(maxsize=1024)
def _names_in_annotations(node: ast.FunctionDef | ast.AnnAssign) -> list[str]:
    annotations: list[ast.expr | None]
    if isinstance(node, ast.AnnAssign):
        annotations = [node.annotation]
    else:
        annotations = [node.returns, *(parameter.annotation for parameter in node.args.args)]
    names = []
    for annotation in annotations:
        if annotation:
            names += [part.id for part in ast.walk(annotation) if isinstance(part, ast.Name)]
    return names
