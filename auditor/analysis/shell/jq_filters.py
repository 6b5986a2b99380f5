"""Evaluate a jq filter. Each takes one value, and gives any number of results."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import product

from auditor.analysis.core import objects
from auditor.analysis.core.run import Run
from auditor.analysis.core.values import List, Record, Value, join
from auditor.analysis.shell import jq_values
from auditor.analysis.shell.jq_values import JqError, is_true, items
from auditor.syntax.jq import Filter, Invalid, Unsupported

_TYPE_SELECTORS = {"strings": "string", "objects": "object", "arrays": "array", "numbers": "number"}
_FUNCTIONS = frozenset(
    {*_TYPE_SELECTORS, *jq_values.FUNCTIONS, "values", "empty", "..", "select", "map", "any", "all", "IN"}
)
_VARIABLES_OF_JQ = ("$ENV", "$ARGS", "$__loc__", "$__prog_args", "$JQ_BUILD_CONFIGURATION")


@lru_cache(maxsize=512)
def require_defined(node: Filter, variables: frozenset[str]) -> None:
    """jq refuses a whole program for one name that it does not know, even in a branch that is not taken."""
    name = str(node.data)
    if node.kind == "call" and name not in variables and name not in _FUNCTIONS:
        is_surely_undefined = name.startswith("$") and name not in _VARIABLES_OF_JQ
        raise Invalid if is_surely_undefined else Unsupported
    if node.kind == "bind":
        source, body = node.parts
        require_defined(source, variables)
        require_defined(body, variables | {name})
        return
    for part in node.parts:
        require_defined(part, variables)


class JqEvaluator:
    def __init__(self, run: Run, variables: dict[str, Value]) -> None:
        self.run = run
        self.variables = variables  # by their names with the `$`

    def results(self, node: Filter, value: Value) -> Iterator[Value]:
        """The results of a filter for this input. Each is worked out only when it is asked for."""
        self.run.spend()
        if node.kind == "identity":
            yield value
        elif node.kind == "literal":
            yield node.data
        else:
            handler = _HANDLERS.get(node.kind, JqEvaluator._operation)
            yield from handler(self, node, value)

    def _pipe(self, node: Filter, value: Value) -> Iterator[Value]:
        left, right = node.parts
        for result in self.results(left, value):
            yield from self.results(right, result)

    def _comma(self, node: Filter, value: Value) -> Iterator[Value]:
        for part in node.parts:
            yield from self.results(part, value)

    def _alternative(self, node: Filter, value: Value) -> Iterator[Value]:
        """`left // right`: the true results of the left, or if it has none, those of the right. Errors pass."""
        left, right = node.parts
        true_results = [result for result in self.results(left, value) if is_true(self.run, result)]
        yield from true_results or self.results(right, value)

    def _and(self, node: Filter, value: Value) -> Iterator[Value]:
        left, right = node.parts
        for holds in self._truths(left, value):
            yield from self._truths(right, value) if holds else [False]

    def _or(self, node: Filter, value: Value) -> Iterator[Value]:
        left, right = node.parts
        for holds in self._truths(left, value):
            yield from [True] if holds else self._truths(right, value)

    def _if(self, node: Filter, value: Value) -> Iterator[Value]:
        test, then, otherwise = node.parts
        for holds in self._truths(test, value):
            yield from self.results(then if holds else otherwise, value)

    def _truths(self, node: Filter, value: Value) -> Iterator[bool]:
        """Whether each result of a filter is true."""
        return (is_true(self.run, result) for result in self.results(node, value))

    def _try(self, node: Filter, value: Value) -> Iterator[Value]:
        body, handler = node.parts
        results, failed = self._until_error(body, value)
        if failed:
            results += self.results(handler, "error")
        yield from results

    def _until_error(self, node: Filter, value: Value) -> tuple[list[Value], bool]:
        """The results that a filter gives before any error, and whether there was one."""
        results: list[Value] = []
        try:
            results.extend(self.results(node, value))
        except JqError:
            return results, True
        return results, False

    def _bind(self, node: Filter, value: Value) -> Iterator[Value]:
        """`source as $name | body`"""
        source, body = node.parts
        for bound in self.results(source, value):
            inner = JqEvaluator(self.run, {**self.variables, str(node.data): bound})
            yield from inner.results(body, value)

    def _array(self, node: Filter, value: Value) -> Iterator[Value]:
        """`[filter]`"""
        yield objects.gathered(self.run, self.results(node.parts[0], value))

    def _iterate(self, node: Filter, value: Value) -> Iterator[Value]:
        """`filter[]`"""
        for whole in self.results(node.parts[0], value):
            yield from items(self.run, whole)

    def _operation(self, node: Filter, value: Value) -> Iterator[Value]:
        """A string, an object, an index or an operator: one result for each combination of its operands' results."""
        for operands in self._combinations(node.parts, value):
            self.run.spend()
            if node.kind == "string":
                yield join(*map(jq_values.required_text, operands))
            elif node.kind == "object":
                yield _object(operands)
            elif node.kind == "index":
                yield jq_values.index(self.run, *operands)
            else:
                yield jq_values.binary(self.run, node.kind, *operands)

    def _combinations(self, nodes: tuple[Filter, ...], value: Value) -> Iterator[tuple[Value, ...]]:
        return product(*[list(self.results(node, value)) for node in nodes])

    def _call(self, node: Filter, value: Value) -> Iterator[Value]:
        """A variable, or a function. Those that take filters or give other than one result are worked out here."""
        name, arguments = str(node.data), node.parts
        if name in self.variables:
            yield self.variables[name]
        elif name in _TYPE_SELECTORS or name in ("values", "empty"):
            if self._is_selected(name, value):
                yield value
        elif name == "..":
            yield from self._descendants(value)
        elif name == "select" and arguments:
            yield from (value for holds in self._truths(arguments[0], value) if holds)
        elif name == "map" and arguments:
            yield objects.gathered(self.run, self._mapped(arguments[0], items(self.run, value)))
        elif name == "any":
            yield any(self._truths_of_items(arguments, value))
        elif name == "all":
            yield all(self._truths_of_items(arguments, value))
        elif name == "IN" and len(arguments) == 1:
            yield any(objects.equal(self.run, value, other) for other in self.results(arguments[0], value))
        else:
            for given in self._combinations(arguments, value):
                yield jq_values.call_function(self.run, name, value, given)

    def _is_selected(self, selector: str, value: Value) -> bool:
        """Whether a function such as `strings` or `values` lets the value through."""
        if selector == "empty":
            return False
        if selector == "values":
            return value is not None
        return jq_values.type_of(self.run, value) == _TYPE_SELECTORS[selector]

    def _descendants(self, value: Value) -> Iterator[Value]:
        """`..`: the value, and all that it holds at any depth."""
        yield value
        if isinstance(value, (Record, List)):
            for item in items(self.run, value):
                yield from self._descendants(item)

    def _mapped(self, node: Filter, values: Iterator[Value]) -> Iterator[Value]:
        for value in values:
            yield from self.results(node, value)

    def _truths_of_items(self, arguments: tuple[Filter, ...], value: Value) -> Iterator[bool]:
        """What `any` and `all` look at, in their three forms: `any`, `any(test)` and `any(source; test)`."""
        values = self.results(arguments[0], value) if len(arguments) == 2 else items(self.run, value)
        if arguments:
            values = self._mapped(arguments[-1], values)
        return (is_true(self.run, item) for item in values)


def _object(keys_and_values: tuple[Value, ...]) -> Record:
    keys, values = keys_and_values[::2], keys_and_values[1::2]
    if not all(isinstance(key, str) for key in keys):
        raise Unsupported
    return Record(dict(zip(keys, values, strict=True)))


_HANDLERS: dict[str, Callable[[JqEvaluator, Filter, Value], Iterator[Value]]] = {
    "|": JqEvaluator._pipe,
    ",": JqEvaluator._comma,
    "//": JqEvaluator._alternative,
    "and": JqEvaluator._and,
    "or": JqEvaluator._or,
    "if": JqEvaluator._if,
    "try": JqEvaluator._try,
    "bind": JqEvaluator._bind,
    "array": JqEvaluator._array,
    "iterate": JqEvaluator._iterate,
    "call": JqEvaluator._call,
}
