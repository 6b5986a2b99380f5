"""Python's expressions."""

import ast
import builtins
from abc import abstractmethod
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial

from auditor.analysis.core import objects, payload
from auditor.analysis.core.program import Thrown
from auditor.analysis.core.run import VariableScope
from auditor.analysis.core.values import (
    TEXT,
    UNDEFINED,
    Arguments,
    External,
    Function,
    Handle,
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
from auditor.analysis.python import classes, library, methods, operators, patterns, system
from auditor.analysis.python.objects import Python, ancestors, bound, inherited

_GIVEN_BY_PYTHON = ("__spec__", "_replace", "_asdict", "_fields", "_make")
_HANDLE_METHODS = {
    "bytes": methods.bytes_method,
    "path": system.path_method,
    "regex": patterns.regex_method,
    "match": patterns.match_method,
    "stream": system.file_method,
    "file": system.file_method,
}


@dataclass(eq=False, repr=False)
class Frame:
    scope: VariableScope
    module: VariableScope
    origin: SourceLine
    outer: dict[str, VariableScope] = field(default_factory=dict)  # names declared `global` or `nonlocal`
    owner: list[Record] = field(default_factory=list)  # the class that a method stands in, once that is made
    receiver: Value = None
    closure: VariableScope | None = None  # in a class's body, the scope that its methods see
    yielded: List | None = None
    handling: Thrown | None = None
    imports: Container[str] = ()  # names that the function imports, which are its own even before that line


class Expressions(Python):
    @abstractmethod
    def function(self, node: ast.FunctionDef | ast.Lambda, frame: Frame) -> Function: ...

    def evaluate(self, node: ast.expr, frame: Frame) -> Value:
        if not (handler := _HANDLERS.get(type(node))):
            raise NotFollowed(f"uses Python syntax that is not followed ({type(node).__name__})")
        return handler(self, node, frame)

    def call(self, function: Value, arguments: Arguments) -> Value:
        self.run.spend()
        if isinstance(function, Function):
            return function.call(arguments)
        if isinstance(function, External):
            return library.call_external(self, function, arguments)
        if isinstance(function, Record) and function.kind == "class":
            return classes.instantiate(self, function, arguments)
        if isinstance(function, Symbolic):
            return self.call_unknown("", function, arguments)
        method = self.special(function, "__call__")
        return self.fail("TypeError") if method is UNDEFINED else self.call(method, arguments)

    def external(self, name: str, *, standard: bool = True) -> Value:
        if name in ("sys.argv", "sys.path"):
            return self.argv if name == "sys.argv" else self.search_path
        name = name.replace("json.decoder.", "json.")
        return library.CONSTANTS.get(name, self.error_class(name) or External(name, standard))

    def attribute(self, whole: Value, name: str) -> Value:
        """UNDEFINED where there is none."""
        if isinstance(whole, External):
            if whole.standard and library.is_missing(f"{whole.name}.{name}"):
                return UNDEFINED
            return whole.name if name == "__name__" else self.external(f"{whole.name}.{name}", standard=whole.standard)
        if isinstance(whole, Record) and whole.kind != "dict":
            return self._member(whole, name)
        if isinstance(whole, Function):
            if name not in whole.members.members and (name.startswith("__") or hasattr(property, name)):
                raise NotFollowed(f"uses {name}, which is not followed")
            return whole.members.members.get(name, UNDEFINED)
        if isinstance(whole, Handle):
            if whole.kind == "path" and (value := system.path_attribute(self, whole, name)) is not UNDEFINED:
                return value
            if name in ("buffer", "pattern"):
                return Handle(whole.kind, (whole.parts[0], "bytes")) if name == "buffer" else whole.parts[0]
            if whole.kind == "match" and name in ("lastgroup", "lastindex", "re", "string"):
                return self.run.derive(f"a match's {name}", whole, kind="any", filled=True)
        if isinstance(whole, Symbolic) and not hasattr(str, name):
            return self.run.derive(name, whole, kind="any")
        return UNDEFINED if whole is None else Function(partial(self.method, whole, name), "static")

    def _member(self, whole: Record, name: str) -> Value:
        if name in whole.members and whole.kind != "class":
            return whole.members[name]
        if name in ("__class__", "__dict__"):
            return whole.parent if name == "__class__" else Record(whole.members)
        found = inherited(whole, name)
        if found is UNDEFINED and inherited(whole, "__builtin__") is True:  # such as an OSError's `errno`
            return library.exit_code(self, whole)[0] if name == "code" else self.run.outside(f"an error's {name}")
        if found is UNDEFINED and self.plain(whole) is not whole and not name.startswith("_"):
            return self.attribute(self.plain(whole), name)
        if found is UNDEFINED and inherited(whole, "__unread__") is True:
            raise NotFollowed("uses a class that is not followed")
        if found is UNDEFINED and (hasattr(type, name) or name in _GIVEN_BY_PYTHON):
            raise NotFollowed(f"uses {name}, which is not followed")
        return bound(found, whole)

    def method(self, whole: Value, name: str, given: Arguments) -> Value:
        if isinstance(whole, TEXT):
            return methods.text_method(self, whole, name, given)
        if isinstance(whole, List):
            return methods.list_method(self, whole, name, given)
        if isinstance(whole, Record) and whole.kind == "dict":
            return methods.dict_method(self, whole, name, given)
        if isinstance(whole, Handle):
            return _HANDLE_METHODS[whole.kind](self, whole, name, given)
        if isinstance(whole, int | float | Lazy):
            return self.run.derive(name, whole, kind="any")
        return self.call(self.needed(whole, name), given)

    def needed(self, whole: Value, name: str) -> Value:
        found = self.attribute(whole, name)
        return self.fail("AttributeError") if found is UNDEFINED else found

    def assign(self, target: ast.expr, value: Value, frame: Frame) -> None:
        if isinstance(target, ast.Name):
            frame.outer.get(target.id, frame.scope).set(self.run, target.id, value)
        elif isinstance(target, ast.Tuple | ast.List):
            for part, item in zip(target.elts, self._unpacked(target.elts, value), strict=True):
                self.assign(part.value if isinstance(part, ast.Starred) else part, item, frame)
        elif isinstance(target, ast.Subscript) and isinstance(target.slice, ast.Slice):
            self.replace_slice(target.value, target.slice, value, frame)
        elif isinstance(target, ast.Attribute | ast.Subscript):
            whole = self.evaluate(target.value, frame)
            key = target.attr if isinstance(target, ast.Attribute) else self.evaluate(target.slice, frame)
            self._store(whole.members if isinstance(whole, Function) else whole, key, value)

    def _bounds(self, index: ast.Slice, frame: Frame) -> list[Value]:
        return [self.evaluate(part, frame) if part else None for part in (index.lower, index.upper, index.step)]

    def replace_slice(self, target: ast.expr, index: ast.Slice, value: Value, frame: Frame) -> None:
        whole, bounds = self.evaluate(target, frame), self._bounds(index, frame)
        known = [bound for bound in bounds if isinstance(bound, int | None)]
        if isinstance(whole, Symbolic):  # it can be anything already
            return
        if not isinstance(whole, List) or known != bounds:
            raise NotFollowed("changes a list that is not known")
        whole.items[slice(*known)] = objects.gathered(self.run, self.items(value)).items
        self.run.loops.changes += 1

    def _store(self, whole: Value, key: Value, value: Value) -> None:
        if isinstance(whole, Record):
            payload.store(self.run, whole, key, value)
        elif isinstance(whole, List) and isinstance(key, int) and -len(whole.items) <= key < len(whole.items):
            whole.items[key] = value
            self.run.loops.changes += 1
        elif whole == External("os.environ") and isinstance(key, str):
            self.process.environment[key] = self.as_text(value)
        elif (
            not isinstance(whole, Symbolic)
            and value != self.attribute(whole, str(key))
            and key != "dont_write_bytecode"
        ):
            raise NotFollowed("changes an object that is not followed")

    def _unpacked(self, targets: list[ast.expr], value: Value) -> list[Value]:
        star = next((index for index, target in enumerate(targets) if isinstance(target, ast.Starred)), None)
        if isinstance(value, Symbolic):
            return [value if index == star else self.run.item(value, index) for index in range(len(targets))]
        items = list(self.items(value))
        if star is not None and len(items) >= len(targets) - 1:
            end = len(items) - (len(targets) - star - 1)
            return [*items[:star], List(items[star:end]), *items[end:]]
        return items if len(items) == len(targets) else self.fail("ValueError")

    def bind_round(self, target: ast.expr, value: Value, frame: Frame) -> None:
        """A loop's own variable is set before each round reads it, so setting it is no change."""
        changes = self.run.loops.changes
        self.assign(target, value, frame)
        self.run.loops.changes = changes

    def _constant(self, node: ast.Constant, _: Frame) -> Value:
        if isinstance(value := node.value, bytes):
            return as_bytes(value.decode(errors="replace"))
        return value if isinstance(value, str | int | float) else None

    def _name(self, node: ast.Name, frame: Frame) -> Value:
        if node.id in frame.imports and node.id not in (*frame.scope.variables, *frame.outer):
            self.fail("UnboundLocalError")
        if holder := frame.outer.get(node.id, frame.scope).holder(node.id):
            return holder.variables[node.id]
        if node.id in ("getattr", "hasattr"):
            return Function(partial(self._reflect, node.id == "hasattr"))
        if hasattr(builtins, node.id) or node.id in ("exit", "quit"):
            return self.external(node.id)
        if frame.module.holder("*"):
            raise NotFollowed("uses names from a package that is not in the project")
        self.fail("NameError")
        return None

    def _reflect(self, asks: bool, given: Arguments) -> Value:
        whole, name = given.get(0), given.get(1)
        if (
            not isinstance(name, str)
            or not isinstance(whole, Record | Handle | None)
            or getattr(whole, "kind", "") == "dict"
        ):
            return (
                self.run.derive("getattr", whole, name, kind="any")
                if isinstance(whole, Symbolic | External)
                else self._lost()
            )
        found = self.attribute(whole, name)
        if asks:
            return found is not UNDEFINED
        return (
            found
            if found is not UNDEFINED
            else given.get(2)
            if len(given.positional) > 2
            else self.fail("AttributeError")
        )

    def _lost(self) -> Value:
        raise NotFollowed("looks up an attribute whose name is not known")

    def _spread(self, nodes: list[ast.expr], frame: Frame) -> list[Value]:
        values: list[Value] = []
        for node in nodes:
            if isinstance(node, ast.Starred):
                values += objects.gathered(self.run, self.items(self.evaluate(node.value, frame))).items
            else:
                values.append(self.evaluate(node, frame))
        return values

    def _call(self, node: ast.Call, frame: Frame) -> Value:
        target = node.func
        if isinstance(target, ast.Name) and target.id == "super" and frame.owner:
            return self._super(frame)
        is_method = isinstance(target, ast.Attribute)
        subject = self.evaluate(target.value if isinstance(target, ast.Attribute) else target, frame)
        given = Arguments(self._spread(node.args, frame), {})
        for keyword in node.keywords:
            value = self.evaluate(keyword.value, frame)
            pairs = [(keyword.arg, value)] if keyword.arg else methods.pairs(self, Arguments([value], {}))
            given.named.update((str(name), item) for name, item in pairs)
        site = self.run.site
        result = self.method(subject, getattr(target, "attr", ""), given) if is_method else self.call(subject, given)
        self.run.site = site
        return result

    def _super(self, frame: Frame) -> Value:
        receiver, base = frame.receiver, frame.owner[0].parent
        if not isinstance(receiver, Record):
            raise NotFollowed("uses super() in a way that is not followed")
        proxy = Record({"__init__": Function(lambda _: None)}, "module")
        for holder in reversed([*ancestors(base)]):
            own = holder.members.items()
            proxy.members |= {
                name: bound(value, receiver) for name, value in own if getattr(value, "kind", "") != "property"
            }
        return proxy

    def _boolean(self, node: ast.BoolOp, frame: Frame) -> Value:
        for operand in node.values[:-1]:
            value = self.evaluate(operand, frame)
            if self.truth(value) == isinstance(node.op, ast.Or):
                return "" if isinstance(node.op, ast.And) and objects.is_text(value) else value
        return self.evaluate(node.values[-1], frame)

    def _compare(self, node: ast.Compare, frame: Frame) -> Value:
        left = self.evaluate(node.left, frame)
        for operator, operand in zip(node.ops, node.comparators, strict=True):
            right = self.evaluate(operand, frame)
            if not operators.compare(self, operators.SIGNS[type(operator)], left, right):
                return False
            left = right
        return True

    def _unary(self, node: ast.UnaryOp, frame: Frame) -> Value:
        value = self.evaluate(node.operand, frame)
        if isinstance(node.op, ast.Not):
            return not self.truth(value)
        return operators.binary(
            self, "+" if isinstance(node.op, ast.UAdd) else "-", -isinstance(node.op, ast.Invert), value
        )

    def _subscript(self, node: ast.Subscript, frame: Frame) -> Value:
        whole, index = self.evaluate(node.value, frame), node.slice
        if isinstance(index, ast.Slice):
            return operators.sliced(self, whole, self._bounds(index, frame))
        return operators.subscript(self, whole, self.evaluate(index, frame))

    def _formatted(self, node: ast.FormattedValue, frame: Frame) -> Text:
        layout = self.as_text(self.evaluate(node.format_spec, frame)) if node.format_spec else ""
        return operators.formatted(self, self.evaluate(node.value, frame), layout, quoting=node.conversion == ord("r"))

    def _dict(self, node: ast.Dict, frame: Frame) -> Value:
        made, changes = Record(), self.run.loops.changes
        for key, item in zip(node.keys, node.values, strict=True):
            if key:
                pairs = [(self.evaluate(key, frame), self.evaluate(item, frame))]
            else:
                pairs = methods.pairs(self, Arguments([self.evaluate(item, frame)], {}))
            changes = self.run.loops.changes
            for name, value in pairs:
                payload.store(self.run, made, name, value)
            self.run.loops.changes = changes
        return made

    def _rounds(self, loops: list[ast.comprehension], frame: Frame) -> Iterator[Frame]:
        if not loops:
            yield frame
            return
        for item in self.items(self.evaluate(loops[0].iter, frame)):
            self.bind_round(loops[0].target, item, frame)
            if all(self.truth(self.evaluate(test, frame)) for test in loops[0].ifs):
                yield from self._rounds(loops[1:], frame)

    def _comprehension(self, node: ast.GeneratorExp | ast.ListComp | ast.SetComp | ast.DictComp, frame: Frame) -> Value:
        walrus = {part.target.id: frame.outer.get(part.target.id, frame.scope) for part in _assigned_within(node)}
        rounds = self._rounds(
            node.generators, replace(frame, scope=VariableScope(self.run, frame.scope), outer=walrus, imports=())
        )
        if isinstance(node, ast.DictComp):
            rows = (List([self.evaluate(node.key, inner), self.evaluate(node.value, inner)]) for inner in rounds)
            return self.apply(External("dict"), objects.gathered(self.run, rows))
        values = Lazy(self.evaluate(node.elt, inner) for inner in rounds)
        return (
            values
            if isinstance(node, ast.GeneratorExp)
            else self.apply(External("set" if isinstance(node, ast.SetComp) else "list"), values)
        )

    def _named(self, node: ast.NamedExpr, frame: Frame) -> Value:
        value = self.evaluate(node.value, frame)
        self.assign(node.target, value, frame)
        return value

    def _yield(self, node: ast.Yield | ast.YieldFrom, frame: Frame) -> Value:
        value = self.evaluate(node.value, frame) if node.value else None
        for item in self.items(value) if isinstance(node, ast.YieldFrom) else [value]:
            objects.append(self.run, frame.yielded or self.fail("SyntaxError"), item)
        return None


@lru_cache(maxsize=1024)
def _assigned_within(node: ast.AST) -> list[ast.NamedExpr]:
    return [part for part in ast.walk(node) if isinstance(part, ast.NamedExpr)]


_HANDLERS: dict[type, Callable[..., Value]] = {
    ast.Constant: Expressions._constant,
    ast.Name: Expressions._name,
    ast.Call: Expressions._call,
    ast.BoolOp: Expressions._boolean,
    ast.Compare: Expressions._compare,
    ast.UnaryOp: Expressions._unary,
    ast.Subscript: Expressions._subscript,
    ast.FormattedValue: Expressions._formatted,
    ast.Dict: Expressions._dict,
    ast.NamedExpr: Expressions._named,
    ast.Lambda: lambda self, node, frame: self.function(node, frame),
    ast.Attribute: lambda self, node, frame: self.needed(self.evaluate(node.value, frame), node.attr),
    ast.JoinedStr: lambda self, node, frame: join(*(self.evaluate(part, frame) for part in node.values)),
    ast.List: lambda self, node, frame: List(self._spread(node.elts, frame)),
    ast.Tuple: lambda self, node, frame: List(self._spread(node.elts, frame), "tuple"),
    ast.Set: lambda self, node, frame: List(list(dict.fromkeys(self._spread(node.elts, frame))), "set"),
    ast.IfExp: lambda self, node, frame: self.evaluate(
        node.body if self.truth(self.evaluate(node.test, frame)) else node.orelse, frame
    ),
    ast.BinOp: lambda self, node, frame: operators.binary(
        self, operators.SIGNS[type(node.op)], self.evaluate(node.left, frame), self.evaluate(node.right, frame)
    ),
    **dict.fromkeys((ast.Yield, ast.YieldFrom), Expressions._yield),
    **dict.fromkeys((ast.GeneratorExp, ast.ListComp, ast.SetComp, ast.DictComp), Expressions._comprehension),
}
