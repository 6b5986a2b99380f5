"""Variables, and the patterns that take values apart into them."""

import math
from abc import abstractmethod

from auditor.analysis.core.run import VariableScope
from auditor.analysis.core.values import UNDEFINED, External, List, NotFollowed, Record, Symbolic, Text, Value
from auditor.analysis.javascript import library
from auditor.analysis.javascript.frames import NOT_YET_SET, Frame
from auditor.analysis.javascript.members import Members
from auditor.analysis.javascript.objects import ERRORS, is_nullish
from auditor.syntax.javascript import ScriptNode

_GLOBAL_VALUES: dict[str, Value] = {"undefined": UNDEFINED, "NaN": math.nan, "Infinity": math.inf}


def unsupported(node: ScriptNode) -> NotFollowed:
    return NotFollowed(f"uses JavaScript that is not followed ({node.type.replace('_', ' ')})")


class Bindings(Members):
    @abstractmethod
    def evaluate(self, node: ScriptNode, frame: Frame) -> Value: ...

    def key(self, node: ScriptNode, frame: Frame) -> Text:
        """The name that is written for a member of an object, a class or a pattern."""
        if node.type == "computed_property_name":
            return self.as_text(self.evaluate(node.children[0], frame))
        if node.type in ("string", "number"):
            return self.as_text(self.evaluate(node, frame))
        return node.text

    def accessed_key(self, access: ScriptNode, frame: Frame) -> Value:
        """The key in `whole.key` or `whole[key]`."""
        if access.type == "member_expression":
            return access["property"].text
        return self.evaluate(access["index"], frame)

    def identifier(self, node: ScriptNode, frame: Frame) -> Value:
        """The value of a variable, or of a global name."""
        name = node.text
        if holder := frame.scope.holder(name):
            value = holder.variables[name]
            return self.fail("ReferenceError") if value is NOT_YET_SET else value
        if name in library.GLOBALS:
            return External(name)
        if name in ERRORS:
            return self.error_class(name)
        if name in _GLOBAL_VALUES:
            return _GLOBAL_VALUES[name]
        may_be_global_class = name[0].isupper() and not name.isupper()
        if may_be_global_class or name == "arguments" or not name.isascii():
            raise NotFollowed(f"uses {name}, which is not followed")
        return self.fail("ReferenceError")

    def bind(self, target: ScriptNode, value: Value, frame: Frame, scope: VariableScope | None) -> None:
        """Declare the pattern's names in `scope`, or with None assign to them."""
        match target.type:
            case "identifier" | "shorthand_property_identifier_pattern" | "undefined":
                holder = scope or self._scope_to_assign(target.text, frame)
                holder.set(self.run, target.text, value)
            case "assignment_pattern" | "object_assignment_pattern" | "required_parameter" | "optional_parameter":
                default = target.get("right") or target.get("value")
                if value is UNDEFINED and default:
                    value = self.evaluate(default, frame)
                self.bind(target.get("left") or target["pattern"], value, frame, scope)
            case "object_pattern":
                self._bind_members(target, value, frame, scope)
            case "array_pattern" | "formal_parameters":
                self._bind_items(target, value, frame, scope)
            case "member_expression" | "subscript_expression":
                self.put(self.evaluate(target["object"], frame), self.accessed_key(target, frame), value)
            case _:
                raise unsupported(target)

    def _scope_to_assign(self, name: str, frame: Frame) -> VariableScope:
        """The scope that an assignment to a name changes. Fails for a constant, and where it had to be declared."""
        holder = frame.scope.holder(name)
        if holder is None:
            return self._scope_of_undeclared(name, frame)
        if holder.variables[name] is NOT_YET_SET:
            self.fail("ReferenceError")
        if (holder, name) in frame.module.constants:
            self.fail("TypeError")
        return holder

    def _scope_of_undeclared(self, name: str, frame: Frame) -> VariableScope:
        """Outside strict code, an assignment makes a variable that the whole module sees."""
        if frame.module.is_strict is None:
            raise NotFollowed(f"sets {name}, which it does not declare")
        if frame.module.is_strict:
            self.fail("ReferenceError")
        scope = frame.scope
        while scope.parent:
            scope = scope.parent
        return scope

    def _bind_items(self, pattern: ScriptNode, value: Value, frame: Frame, scope: VariableScope | None) -> None:
        """`[first, , third, ...rest]`, or a function's parameters."""
        array = value if isinstance(value, Symbolic) else List(list(self.items(value)))
        for index, part in zip(pattern.positions, pattern.children, strict=True):
            untyped = part.get("pattern") or part  # TypeScript wraps each parameter
            if untyped.type == "rest_pattern":
                rest = List(array.items[index:]) if isinstance(array, List) else array
                self.bind(untyped.children[0], rest, frame, scope)
            else:
                self.bind(part, self.get(array, index), frame, scope)

    def _bind_members(self, pattern: ScriptNode, value: Value, frame: Frame, scope: VariableScope | None) -> None:
        """`{name, key: target, other = default, ...rest}`"""
        if is_nullish(value):
            self.fail("TypeError")
        taken: list[Value] = []
        for part in pattern.children:
            if part.type == "rest_pattern":
                rest = Record({key: item for key, item in self.entries(value) if key not in taken})
                self.bind(part.children[0], value if isinstance(value, Symbolic) else rest, frame, scope)
                continue
            if part.type == "pair_pattern":
                key, target = self.key(part["key"], frame), part["value"]
            else:
                key, target = self.key(part.get("left") or part, frame), part
            taken.append(key)
            self.bind(target, self.get(value, key), frame, scope)
