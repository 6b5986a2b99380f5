"""Evaluate a project's Python without running it: from its modules, and from each function that nothing calls."""

import ast
import sys
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass, replace

from auditor.analysis.configs.calls import CallEvaluator
from auditor.analysis.configs.state import EvaluationLog, TooMuchWork
from auditor.analysis.configs.values import (
    Assumption,
    ExternalCall,
    Map,
    ProjectClass,
    ProjectFunction,
    Seq,
    Slot,
    Unknown,
    Value,
    options,
)
from auditor.project import limits

_NESTING_PASSES = 3  # a function that is entered may define others, which the next pass enters


@dataclass(frozen=True)
class CallTrace:
    """What one call of a function can do, on all its paths."""

    results: list[Value]
    calls: list[ExternalCall]
    compared: list[tuple[Value, Value]]
    indexed: list[tuple[Value, Value]]  # what was subscripted, and with what
    raises: bool


class Evaluator(CallEvaluator):
    @property
    def made(self) -> list[Map | Seq | ExternalCall]:
        """After `explore`, the containers that the code builds and its calls to external code."""
        return self.observed.made

    def explore(self, paths: Iterable[str], matters: Callable[[ast.Call], bool]) -> None:
        """Evaluate these modules, then each of their functions that nothing has called, with unknown arguments.

        A call that `matters` is evaluated even in a branch that no known caller takes.
        """
        files = dict.fromkeys(paths)
        for path in files:
            self._allow_steps()
            self.module(path)
        # Functions that no code mentions go first, so that what they call is seen with its real arguments.
        mentioned = _names_in(self.files[path].tree for path in files if path in self.files)
        self._enter_uncalled(function for function in self._defined_in(files) if function.name not in mentioned)
        for _ in range(_NESTING_PASSES):
            self._enter_uncalled(self._defined_in(files))
        for function in self._defined_in(files):
            self._reach_missed_calls(function, matters)
        self.budget.hard_limit = sys.maxsize

    def trace_call(
        self, function: ProjectFunction, arguments: list[Value], *, conditions_unknown: bool = True
    ) -> CallTrace:
        """Evaluate one more call of `function`, keeping what it does apart from what `explore` found."""
        explored = self.observed
        observed = self.observed = EvaluationLog()
        self.conditions_unknown = conditions_unknown
        self.budget.soft_limit = self.budget.spent + limits.CONFIG_STEPS_PER_TRIAL
        self.budget.hard_limit = self.budget.spent + limits.CONFIG_STEPS_PER_ENTRY
        place = function.place
        given = Seq(place, [Slot(argument, place) for argument in arguments])
        try:
            with self.assuming(Assumption(Unknown(place))):  # that it is called at all
                result = self.run_function(function, given, Map(place), place)
        except (RecursionError, TooMuchWork):
            result = Unknown(place)
        finally:
            self.observed = explored
            self.conditions_unknown = False
            self.budget.hard_limit = sys.maxsize
        calls = [made for made in observed.made if isinstance(made, ExternalCall)]
        return CallTrace(list(options(result)), calls, observed.compared, observed.indexed, observed.raises)

    def _defined_in(self, files: Container[str]) -> list[ProjectFunction]:
        return [function for function in self.functions.values() if function.place.source.path in files]

    def _enter_uncalled(self, functions: Iterable[ProjectFunction]) -> None:
        """Enter each function in turn, unless something has called it by then."""
        for function in functions:
            if function.node not in self.called:
                self._enter(function)

    def _reach_missed_calls(self, function: ProjectFunction, matters: Callable[[ast.Call], bool]) -> None:
        """Evaluate the calls that matter in a branch of the function that no known caller takes."""
        calls = [node for node in ast.walk(function.node) if isinstance(node, ast.Call) and matters(node)]
        if not calls:
            return
        reached = self.entered | {made.place for made in self.made}
        missed = {self.place_of(call, function.scope) for call in calls} - reached
        if missed:
            # With every parameter unknown, all its branches are taken. Only the missed calls are kept of that run.
            count = len(self.made)
            self._enter(replace(function, defaults={}))
            self.made[count:] = [made for made in self.made[count:] if made.place in missed]

    def _allow_steps(self) -> None:
        """Set the budget for one module or one entered function, within that for the whole project."""
        budget, per_entry = self.budget, limits.CONFIG_STEPS_PER_ENTRY
        budget.soft_limit = min(budget.spent + per_entry, limits.CONFIG_STEPS)
        budget.hard_limit = min(budget.spent + 2 * per_entry, 2 * limits.CONFIG_STEPS)

    def _enter(self, function: ProjectFunction) -> None:
        """Evaluate a function as if an unknown caller called it. A method is called on an instance of its class."""
        self._allow_steps()
        place = function.place
        try:
            with self.assuming(Assumption(Unknown(place))):  # that it is called at all
                if function.owner and function.name == "__init__":
                    self._instance_of(function.owner)
                    return
                if function.owner and not _is_static(function):
                    function = replace(function, receiver=self._instance_of(function.owner))
                self.run_function(function, Seq(place), Map(place), place)
        except (RecursionError, TooMuchWork):
            self.give_up(place)

    def _instance_of(self, kind: ProjectClass) -> Value:
        """The instance that the code made last, or else a new one."""
        return self.latest_instances.get(kind) or self.call_with(kind, kind.place)


def _names_in(trees: Iterable[ast.AST]) -> set[str]:
    """Every variable and attribute that the code mentions."""
    names = set()
    for tree in trees:
        for node in ast.walk(tree):
            if isinstance(node, ast.Name):
                names.add(node.id)
            elif isinstance(node, ast.Attribute):
                names.add(node.attr)
    return names


def _is_static(method: ProjectFunction) -> bool:
    decorators = [] if isinstance(method.node, ast.Lambda) else method.node.decorator_list
    return any(ast.unparse(decorator) == "staticmethod" for decorator in decorators)
