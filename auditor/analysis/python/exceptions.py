"""The statements that raise and catch exceptions: `raise`, `assert`, `try` and `with`."""

import ast
import re
from dataclasses import replace
from functools import lru_cache

from auditor.analysis.core.program import Jump, Thrown
from auditor.analysis.core.values import (
    UNDEFINED,
    Handle,
    List,
    NotFollowed,
    Record,
    Symbolic,
    Value,
)
from auditor.analysis.python.expressions import PythonFrame
from auditor.analysis.python.functions import PythonFunctions
from auditor.analysis.python.kinds import (
    BUILT_IN_ERROR,
    SUPPRESSES,
    is_class,
    is_handle,
    is_marked,
)
from auditor.analysis.python.processes import note_exit


class PythonExceptions(PythonFunctions):
    def is_system_exit(self, error: Value) -> bool:
        return self.is_instance(error, self.error_class("SystemExit"))

    def raise_statement(self, node: ast.Raise, frame: PythonFrame) -> None:
        if node.exc is None:
            if frame.handling is None:
                self.fail("RuntimeError")
            raise frame.handling
        error = self.evaluate(node.exc, frame)
        if is_class(error):
            error = self.apply(error)
        if not isinstance(error, Record):
            raise NotFollowed("raises something that is not followed")
        if not is_marked(error, BUILT_IN_ERROR):
            self.fail("TypeError")
        if self.is_system_exit(error):
            note_exit(self, error)
        self.throw(error)

    def assert_statement(self, node: ast.Assert, frame: PythonFrame) -> None:
        if not self.holds(node.test, frame):
            message = self.as_text(self.evaluate(node.msg, frame)) if node.msg else ""
            self.throw(self.error("AssertionError", message))

    def try_statement(self, node: ast.Try, frame: PythonFrame) -> None:
        """Run it with its `finally`, which is skipped only where the process ends at once or the reading does."""
        try:
            self._try_and_except(node, frame)
        except (Thrown, Jump):
            self.block(node.finalbody, frame)
            raise
        self.block(node.finalbody, frame)

    def _try_and_except(self, node: ast.Try, frame: PythonFrame) -> None:
        """Run the body, then its `else`, or the first handler that catches its exception."""
        caught_types = [self._caught_type(handler, frame) for handler in node.handlers]
        thrown = self._attempt(node, caught_types, frame)
        if thrown is None:
            self.block(node.orelse, frame)
            return
        for handler, caught in zip(node.handlers, caught_types, strict=True):
            if caught is UNDEFINED and handler.type:
                self.evaluate(handler.type, frame)
            if self._catches(caught, thrown):
                if handler.name:
                    frame.scope.set(self.run, handler.name, thrown.value)
                with self.handling(thrown, lambda: len(self.buffered)):
                    self.block(handler.body, replace(frame, handling=thrown))
                frame.scope.variables.pop(handler.name, None)
                return
        raise thrown

    def _caught_type(self, handler: ast.ExceptHandler, frame: PythonFrame) -> Value:
        """UNDEFINED where naming it fails. Python notices that only once there is an exception to match."""
        try:
            return self.evaluate(handler.type, frame) if handler.type else self.error_class("BaseException")
        except Thrown:
            return UNDEFINED

    def _attempt(self, node: ast.Try, caught_types: list[Value], frame: PythonFrame) -> Thrown | None:
        """Run the body of a `try`, and give its exception if it has one. A run may inject a fault in its place."""
        open_blocks = self.catching
        if node.handlers:
            self.catching += 1
        try:
            error = _error_to_inject(caught_types)
            # Away from JSON, a ValueError is how `int` or `relative_to` says no.
            is_a_fault = bool(error) and (error != "ValueError" or _parses_json(node))
            if is_a_fault and self.run.injects("", "crash"):
                self.fail(error)
            self.block(node.body, frame)
        except Thrown as thrown:
            return thrown
        finally:
            self.catching = open_blocks
        return None

    def _catches(self, caught: Value, thrown: Thrown) -> bool:
        """Whether `except caught` catches the exception. `caught` is a class or a tuple of them."""
        if isinstance(caught, List):
            if caught.kind != "tuple":
                self.fail("TypeError")
            return any(self._catches(option, thrown) for option in caught.items)
        return isinstance(caught, Record) and self.is_instance(thrown.value, caught)

    def with_statement(self, node: ast.With, frame: PythonFrame, first: int = 0) -> None:
        """Enter the context managers from the one at index `first` on, each inside the one before, and run the body."""
        if first == len(node.items):
            self.block(node.body, frame)
            return
        item = node.items[first]
        manager = self.evaluate(item.context_expr, frame)
        on_enter, on_exit = self.special_method(manager, "__enter__"), self.special_method(manager, "__exit__")
        suppressed = manager.members.get(SUPPRESSES) if isinstance(manager, Record) else None
        if on_exit is UNDEFINED and not suppressed and not isinstance(manager, (Handle, Symbolic)):
            raise NotFollowed("uses a context manager that is not followed")
        entered = manager if on_enter is UNDEFINED else self.apply(on_enter)
        if item.optional_vars:
            self.assign(item.optional_vars, entered, frame)
        try:
            self.with_statement(node, frame, first + 1)
        except Thrown as thrown:
            with self.handling(thrown, lambda: len(self.buffered)):
                if not self._swallows(on_exit, suppressed, thrown):
                    raise
        except Jump:
            self._exit_normally(on_exit)
            raise
        else:
            self._exit_normally(on_exit)
        finally:
            if is_handle(manager, "file"):
                self.closed_files.append(manager)

    def _swallows(self, on_exit: Value, suppressed: Value, thrown: Thrown) -> bool:
        """Whether a context manager stops the exception: by its `__exit__`, or as `contextlib.suppress` does."""
        if on_exit is UNDEFINED:
            return self._catches(suppressed, thrown)
        return self.truth(self.apply(on_exit, self.type_of(thrown.value), thrown.value, None))

    def _exit_normally(self, on_exit: Value) -> None:
        if on_exit is not UNDEFINED:
            self.apply(on_exit, None, None, None)


def _error_to_inject(caught_types: list[Value]) -> str:
    """The first error that these handlers catch, and that a guard meets when something is wrong with it; or empty."""
    for caught in caught_types:
        if isinstance(caught, List) and (name := _error_to_inject(caught.items)):
            return name
        if isinstance(caught, Record) and BUILT_IN_ERROR in caught.members:
            name = str(caught.members["__name__"])
            if name not in ("SystemExit", "KeyboardInterrupt"):
                return "Exception" if name == "BaseException" else name
    return ""


@lru_cache(maxsize=1024)
def _parses_json(node: ast.Try) -> bool:
    """Whether the body looks, by its words, as if it reads or parses the payload."""
    return any(re.search(r"(?i)json|(?<![a-z])(load|parse|read)", ast.unparse(statement)) for statement in node.body)
