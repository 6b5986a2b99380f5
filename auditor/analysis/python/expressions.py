"""Python's expressions, and assignment to the targets that they name."""

import ast
import builtins
from abc import abstractmethod
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from typing import cast

from auditor.analysis.core import objects, payload
from auditor.analysis.core.program import Thrown
from auditor.analysis.core.run import VariableScope
from auditor.analysis.core.values import (
    Arguments,
    External,
    Function,
    Lazy,
    List,
    NotFollowed,
    Record,
    SourceLine,
    Symbolic,
    Text,
    Value,
    as_bytes,
    join,
)
from auditor.analysis.python import operators
from auditor.analysis.python.attributes import PythonAttributes
from auditor.analysis.python.container_methods import entries
from auditor.analysis.python.kinds import (
    ancestors,
    bound,
    namespace,
)

STAR_IMPORT = "*"  # among the variables of a module that imports all names of a package from outside the project


@dataclass(eq=False)
class EnclosingClass:
    """The class that some code stands in. Its methods are defined before it exists."""

    made: Record | None = None


@dataclass(eq=False, repr=False)
class PythonFrame:
    """One run of a module's, a class's or a function's body."""

    scope: VariableScope
    module: VariableScope
    origin: SourceLine
    outer: dict[str, VariableScope] = field(default_factory=dict)  # names declared `global` or `nonlocal`
    enclosing_class: EnclosingClass | None = None
    receiver: Value = None  # the `self` of the method that the code stands in
    closure: VariableScope | None = None  # in a class's body, the scope that its methods see
    yielded: List | None = None
    handling: Thrown | None = None  # in an `except` block, its exception
    local_names: Container[str] = ()  # those that the function binds, which are its own even before that line

    def scope_of(self, name: str) -> VariableScope:
        """The scope that an assignment to this name goes to."""
        return self.outer.get(name, self.scope)


class PythonExpressions(PythonAttributes):
    @abstractmethod
    def make_function(self, node: ast.FunctionDef | ast.Lambda, frame: PythonFrame) -> Function: ...

    def evaluate(self, node: ast.expr, frame: PythonFrame) -> Value:
        handler = _HANDLERS.get(type(node))
        if handler is None:
            raise NotFollowed(f"uses Python syntax that is not followed ({type(node).__name__})")
        return handler(self, node, frame)

    def holds(self, test: ast.expr, frame: PythonFrame) -> bool:
        """Whether the expression is true on this path."""
        return self.truth(self.evaluate(test, frame))

    def set_variable(self, name: str, value: Value, frame: PythonFrame) -> None:
        frame.scope_of(name).set(self.run, name, value)

    def assign(self, target: ast.expr, value: Value, frame: PythonFrame) -> None:
        """Store a value in a variable, an attribute, an item or a slice, or unpack it into several."""
        match target:
            case ast.Name():
                self.set_variable(target.id, value, frame)
            case ast.Tuple() | ast.List():
                for part, item in zip(target.elts, self._unpacked(target.elts, value), strict=True):
                    self.assign(part, item, frame)
            case ast.Starred():
                self.assign(target.value, value, frame)
            case ast.Attribute():
                self.set_attribute(self.evaluate(target.value, frame), target.attr, value)
            case ast.Subscript(slice=ast.Slice() as bounds):
                self._assign_slice(self.evaluate(target.value, frame), self._slice_bounds(bounds, frame), value)
            case ast.Subscript():
                self.set_item(self.evaluate(target.value, frame), self.evaluate(target.slice, frame), value)

    def assign_loop_variable(self, target: ast.expr, value: Value, frame: PythonFrame) -> None:
        """Assign without counting that as a change by the loop: each round sets its variable before it reads it."""
        changes = self.run.loops.changes
        self.assign(target, value, frame)
        self.run.loops.changes = changes

    def _slice_bounds(self, node: ast.Slice, frame: PythonFrame) -> list[Value]:
        return [self.evaluate(part, frame) if part else None for part in (node.lower, node.upper, node.step)]

    def _assign_slice(self, owner: Value, bounds: list[Value], value: Value) -> None:
        if isinstance(owner, Symbolic):  # it can be anything already
            return
        part = operators.known_slice(bounds)
        if not isinstance(owner, List) or part is None:
            raise NotFollowed("changes a list that is not known")
        owner.items[part] = self.all_items(value)
        self.run.loops.changes += 1

    def _unpacked(self, targets: list[ast.expr], value: Value) -> list[Value]:
        """What each target gets from `a, *b, c = value`."""
        star = next((index for index, target in enumerate(targets) if isinstance(target, ast.Starred)), None)
        if isinstance(value, Symbolic):
            return [value if index == star else self.run.item(value, index) for index in range(len(targets))]
        items = list(self.items(value))
        if star is not None and len(items) >= len(targets) - 1:
            targets_after_star = len(targets) - star - 1
            end = len(items) - targets_after_star
            return [*items[:star], List(items[star:end]), *items[end:]]
        if len(items) != len(targets):
            self.fail("ValueError")
        return items

    def _constant(self, node: ast.Constant, _: PythonFrame) -> Value:
        value = node.value
        if isinstance(value, bytes):
            return as_bytes(value.decode(errors="replace"))
        return value if isinstance(value, (str, int, float)) else None

    def _name(self, node: ast.Name, frame: PythonFrame) -> Value:
        """A variable, or else a built-in."""
        name = node.id
        if name in frame.local_names and name not in frame.scope.variables and name not in frame.outer:
            self.fail("UnboundLocalError")
        if holder := frame.scope_of(name).holder(name):
            return holder.variables[name]
        if name in ("getattr", "hasattr"):
            return Function(partial(self.reflect, name))
        if hasattr(builtins, name) or name in ("exit", "quit"):
            return self.external(name)
        if frame.module.holder(STAR_IMPORT):
            raise NotFollowed("uses names from a package that is not in the project")
        return self.fail("NameError")

    def _attribute(self, node: ast.Attribute, frame: PythonFrame) -> Value:
        is_private = node.attr.startswith("__") and not node.attr.endswith("__")
        if is_private and not frame.enclosing_class:  # inside its class, Python gave it another name
            raise NotFollowed(f"uses {node.attr} outside its class")
        return self.required_attribute(self.evaluate(node.value, frame), node.attr)

    def _subscript(self, node: ast.Subscript, frame: PythonFrame) -> Value:
        owner = self.evaluate(node.value, frame)
        if isinstance(node.slice, ast.Slice):
            return operators.sliced(self, owner, self._slice_bounds(node.slice, frame))
        return operators.subscript(self, owner, self.evaluate(node.slice, frame))

    def _values_of(self, nodes: list[ast.expr], frame: PythonFrame) -> list[Value]:
        """Evaluate the expressions, spreading those with a `*`."""
        values: list[Value] = []
        for node in nodes:
            if isinstance(node, ast.Starred):
                values += self.all_items(self.evaluate(node.value, frame))
            else:
                values.append(self.evaluate(node, frame))
        return values

    def _arguments(self, node: ast.Call, frame: PythonFrame) -> Arguments:
        given = Arguments(self._values_of(node.args, frame), {})
        for keyword in node.keywords:
            value = self.evaluate(keyword.value, frame)
            if keyword.arg:
                given.named[keyword.arg] = value
            else:  # **value
                given.named.update((str(name), item) for name, item in entries(self, value))
        return given

    def _call(self, node: ast.Call, frame: PythonFrame) -> Value:
        """Call a function or a method. Afterwards the run is back on the caller's line."""
        callee, enclosing = node.func, frame.enclosing_class
        if isinstance(callee, ast.Name) and callee.id == "super" and enclosing and enclosing.made:
            return _super(enclosing.made, frame.receiver)
        subject = self.evaluate(callee.value if isinstance(callee, ast.Attribute) else callee, frame)
        given = self._arguments(node, frame)
        site = self.run.site
        if isinstance(callee, ast.Attribute):
            result = self.call_method(subject, callee.attr, given)
        else:
            result = self.call(subject, given)
        self.run.site = site
        return result

    def _and_or(self, node: ast.BoolOp, frame: PythonFrame) -> Value:
        """The first operand that settles the outcome, or else the last."""
        *leading, last = node.values
        for operand in leading:
            value = self.evaluate(operand, frame)
            is_true = self.truth(value)
            if isinstance(node.op, ast.Or) and is_true:
                return value
            if isinstance(node.op, ast.And) and not is_true:
                return "" if objects.is_text(value) else value  # symbolic text that is false is empty
        return self.evaluate(last, frame)

    def _compare(self, node: ast.Compare, frame: PythonFrame) -> Value:
        """A comparison, or a chain of them such as `a < b < c`."""
        left = self.evaluate(node.left, frame)
        for operator, operand in zip(node.ops, node.comparators, strict=True):
            right = self.evaluate(operand, frame)
            if not operators.compare(self, operators.SIGNS[type(operator)], left, right):
                return False
            left = right
        return True

    def _binary(self, node: ast.BinOp, frame: PythonFrame) -> Value:
        left, right = self.evaluate(node.left, frame), self.evaluate(node.right, frame)
        return operators.binary(self, operators.SIGNS[type(node.op)], left, right)

    def _unary(self, node: ast.UnaryOp, frame: PythonFrame) -> Value:
        value = self.evaluate(node.operand, frame)
        match node.op:
            case ast.Not():
                return not self.truth(value)
            case ast.UAdd():
                return operators.binary(self, "+", 0, value)
            case ast.USub():
                return operators.binary(self, "-", 0, value)
        return operators.binary(self, "-", -1, value)  # ~x is -1 - x

    def _conditional(self, node: ast.IfExp, frame: PythonFrame) -> Value:
        return self.evaluate(node.body if self.holds(node.test, frame) else node.orelse, frame)

    def _f_string(self, node: ast.JoinedStr, frame: PythonFrame) -> Text:
        return join(*[cast(Text, self.evaluate(part, frame)) for part in node.values])

    def _f_string_field(self, node: ast.FormattedValue, frame: PythonFrame) -> Text:
        specification = self.as_text(self.evaluate(node.format_spec, frame)) if node.format_spec else ""
        value = self.evaluate(node.value, frame)
        return operators.formatted(self, value, specification, quoting=node.conversion == ord("r"))

    def _set_display(self, node: ast.Set, frame: PythonFrame) -> Value:
        items = self._values_of(node.elts, frame)
        for item in items:
            self.require_hashable(item)
        return List(list(dict.fromkeys(items)), "set")

    def _dict_display(self, node: ast.Dict, frame: PythonFrame) -> Value:
        made = Record()
        for key, value in zip(node.keys, node.values, strict=True):
            if key is None:  # **value
                pairs = entries(self, self.evaluate(value, frame))
            else:
                pairs = [(self.evaluate(key, frame), self.evaluate(value, frame))]
            changes = self.run.loops.changes
            for name, item in pairs:
                self.require_hashable(name)
                payload.store(self.run, made, name, item)
            self.run.loops.changes = changes  # filling a new dict changes nothing that a loop's next round sees
        return made

    def _comprehension(
        self, node: ast.GeneratorExp | ast.ListComp | ast.SetComp | ast.DictComp, frame: PythonFrame
    ) -> Value:
        """It has a scope of its own, except for names that it assigns with `:=`. It does not see a class's names."""
        source = self.evaluate(node.generators[0].iter, frame)
        outer = {name: frame.scope_of(name) for name in _names_assigned_within(node)}
        inner = replace(
            frame,
            scope=VariableScope(self.run, frame.closure or frame.scope),
            outer=outer,
            local_names=(),
            closure=None,
        )
        rounds = self._rounds(node.generators, source, inner)
        if isinstance(node, ast.DictComp):
            pairs = (List([self.evaluate(node.key, inner), self.evaluate(node.value, inner)]) for _ in rounds)
            return self.apply(External("dict"), objects.gathered(self.run, pairs))
        values = Lazy(self.evaluate(node.elt, inner) for _ in rounds)
        if isinstance(node, ast.GeneratorExp):
            return values
        return self.apply(External("set" if isinstance(node, ast.SetComp) else "list"), values)

    def _rounds(self, loops: list[ast.comprehension], source: Value, frame: PythonFrame) -> Iterator[None]:
        """Yield once for each combination of items that passes the `if` clauses, with the loops' variables set."""
        loop, *inner_loops = loops
        for item in self.items(source):
            self.assign_loop_variable(loop.target, item, frame)
            if not all(self.holds(test, frame) for test in loop.ifs):
                continue
            if inner_loops:
                yield from self._rounds(inner_loops, self.evaluate(inner_loops[0].iter, frame), frame)
            else:
                yield

    def _walrus(self, node: ast.NamedExpr, frame: PythonFrame) -> Value:
        value = self.evaluate(node.value, frame)
        self.assign(node.target, value, frame)
        return value

    def _yield(self, node: ast.Yield | ast.YieldFrom, frame: PythonFrame) -> Value:
        """Add to what the generator has yielded. It is not suspended."""
        value = self.evaluate(node.value, frame) if node.value else None
        items = self.items(value) if isinstance(node, ast.YieldFrom) else [value]
        for item in items:
            if frame.yielded is None:
                self.fail("SyntaxError")
            objects.append(self.run, frame.yielded, item)
        return None


def _super(owner: Record, receiver: Value) -> Value:
    """`super()` in a method of the class `owner`: the members of its bases, bound to the receiver."""
    if not isinstance(receiver, Record):
        raise NotFollowed("uses super() in a way that is not followed")
    proxy = namespace({"__init__": Function(lambda _: None)})
    for base in reversed(list(ancestors(owner.parent))):
        for name, member in base.members.items():
            is_property = isinstance(member, Function) and member.kind == "property"
            if not is_property:  # binding one would run it
                proxy.members[name] = bound(member, receiver)
    return proxy


@lru_cache(maxsize=1024)
def _names_assigned_within(node: ast.AST) -> list[str]:
    return [part.target.id for part in ast.walk(node) if isinstance(part, ast.NamedExpr)]


# A table, which is quicker than `match`: a guard is interpreted many times.
_HANDLERS: dict[type, Callable[..., Value]] = {
    ast.Constant: PythonExpressions._constant,
    ast.Name: PythonExpressions._name,
    ast.Attribute: PythonExpressions._attribute,
    ast.Subscript: PythonExpressions._subscript,
    ast.Call: PythonExpressions._call,
    ast.BoolOp: PythonExpressions._and_or,
    ast.Compare: PythonExpressions._compare,
    ast.BinOp: PythonExpressions._binary,
    ast.UnaryOp: PythonExpressions._unary,
    ast.IfExp: PythonExpressions._conditional,
    ast.JoinedStr: PythonExpressions._f_string,
    ast.FormattedValue: PythonExpressions._f_string_field,
    ast.List: lambda self, node, frame: List(self._values_of(node.elts, frame)),
    ast.Tuple: lambda self, node, frame: List(self._values_of(node.elts, frame), "tuple"),
    ast.Set: PythonExpressions._set_display,
    ast.Dict: PythonExpressions._dict_display,
    ast.GeneratorExp: PythonExpressions._comprehension,
    ast.ListComp: PythonExpressions._comprehension,
    ast.SetComp: PythonExpressions._comprehension,
    ast.DictComp: PythonExpressions._comprehension,
    ast.NamedExpr: PythonExpressions._walrus,
    ast.Lambda: lambda self, node, frame: self.make_function(node, frame),
    ast.Yield: PythonExpressions._yield,
    ast.YieldFrom: PythonExpressions._yield,
}
