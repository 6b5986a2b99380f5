"""Evaluate a project's Python without running it: from its modules, and from each function that nothing calls."""

import ast
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace

from auditor.analysis.configs.calls import Calls
from auditor.analysis.configs.state import TooMuchWork
from auditor.analysis.configs.values import (
    Class,
    ExternalCall,
    Function,
    Map,
    Seq,
    Slot,
    Unknown,
    Value,
    options,
)
from auditor.project import limits


@dataclass(frozen=True)
class Trial:
    results: list[Value]
    calls: list[ExternalCall]
    compared: list[tuple[Value, Value]]
    indexed: list[tuple[Value, Value]]  # what was subscripted, and with what
    raises: bool


class Program(Calls):
    """After `explore`, `made` holds the containers that the code builds and its calls to external code."""

    def explore(self, paths: Iterable[str], matters: Callable[[ast.Call], bool]) -> None:
        """Evaluate these modules, then each of their functions that nothing has called, with unknown arguments."""
        paths = list(paths)
        for path in paths:
            self._allow_steps()
            self.module(path)
        trees = [self.files[path].tree for path in paths if path in self.files]
        used = {getattr(n, "id", None) or getattr(n, "attr", None) for tree in trees for n in ast.walk(tree)}
        wanted = set(paths)
        # Callers go first, so that what they call is seen with its real arguments.
        for used_too in (False, True, True, True):
            for node, function in list(self._functions.items()):
                if node in self._called or function.place.source.path not in wanted:
                    continue
                if used_too or function.name not in used:
                    self._enter(function)
        for function in list(self._functions.values()):
            if function.place.source.path in wanted:
                self._reach(function, matters)
        self.last_step = sys.maxsize

    def _reach(self, function: Function, matters: Callable[[ast.Call], bool]) -> None:
        """Evaluate the calls that matter in a branch that no known caller takes."""
        file = self.file(function.scope)
        calls = {file.place(node) for node in ast.walk(function.node) if isinstance(node, ast.Call) and matters(node)}
        if missed := calls and calls - self.entered - {made.place for made in self.made}:
            before = len(self.made)
            self._enter(replace(function, defaults={}))
            self.made[before:] = [made for made in self.made[before:] if made.place in missed]

    def trial(self, function: Function, arguments: list[Value], *, conditions_unknown: bool = True) -> "Trial":
        """What one more call of `function` does."""
        kept = self.made, self.compared, self.indexed, self.raises
        self.made, self.compared, self.indexed, self.raises, self.conditions_unknown = [], [], [], 0, conditions_unknown
        self.step_limit, self.last_step = (
            self.steps + limits.CONFIG_STEPS_PER_TRIAL,
            self.steps + limits.CONFIG_STEPS_PER_ENTRY,
        )
        place, result = function.place, Unknown(function.place)
        try:
            with suppress(RecursionError, TooMuchWork), self.assuming((result, True)):
                given = Seq(place, [Slot(argument, place) for argument in arguments])
                returned = self._run_function(function, given, Map(place), place)
                return self._traced(returned)
            return self._traced(result)
        finally:
            (self.made, self.compared, self.indexed, self.raises), self.conditions_unknown = kept, False
            self.last_step = sys.maxsize

    def _traced(self, result: Value) -> "Trial":
        calls = [made for made in self.made if isinstance(made, ExternalCall)]
        return Trial(list(options(result)), calls, self.compared, self.indexed, self.raises > 0)

    def _allow_steps(self) -> None:
        self.step_limit = min(self.steps + limits.CONFIG_STEPS_PER_ENTRY, limits.CONFIG_STEPS)
        self.last_step = min(self.steps + 2 * limits.CONFIG_STEPS_PER_ENTRY, 2 * limits.CONFIG_STEPS)

    def _enter(self, function: Function) -> None:
        self._allow_steps()
        place = function.place
        try:
            with self.assuming((Unknown(place), True)):
                if function.owner and function.name == "__init__":
                    self._instance(function.owner)
                    return
                decorators = map(ast.unparse, getattr(function.node, "decorator_list", ()))
                if function.owner and "staticmethod" not in decorators:
                    function = replace(function, receiver=self._instance(function.owner))
                self._run_function(function, Seq(place), Map(place), place)
        except (RecursionError, TooMuchWork):
            self._give_up(place)

    def _instance(self, kind: Class) -> Value:
        return self._instances.get(kind) or self.call(kind, Seq(kind.place), Map(kind.place), kind.place)
