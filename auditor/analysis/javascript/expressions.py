"""JavaScript's expressions, and the patterns that bind values."""

import math
import re
from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache

from auditor.analysis.core import objects, payload
from auditor.analysis.core.program import Thrown
from auditor.analysis.core.run import VariableScope
from auditor.analysis.core.values import (
    UNDEFINED,
    Arguments,
    External,
    Function,
    List,
    NotFollowed,
    Record,
    SourceLine,
    Symbolic,
    Text,
    Value,
    join,
)
from auditor.analysis.javascript import library, methods
from auditor.analysis.javascript.events import Promise
from auditor.analysis.javascript.members import Members
from auditor.analysis.javascript.objects import ERRORS, is_nullish, whole
from auditor.syntax.javascript import ScriptNode

_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "v": "\v", "0": "\0", "\n": ""}
_CHAINED = ("member_expression", "subscript_expression", "call_expression")
_TRANSPARENT = ("parenthesized_expression", "as_expression", "satisfies_expression", "non_null_expression")
_VALUES: dict[str, Value] = {
    "true": True,
    "false": False,
    "null": None,
    "undefined": UNDEFINED,
    "NaN": math.nan,
    "Infinity": math.inf,
}


@dataclass(eq=False, repr=False)
class Frame:
    scope: VariableScope
    function: VariableScope  # where `var` goes
    origin: SourceLine
    this: Value = UNDEFINED
    base: Value = None  # the class that `super` means
    constants: set[tuple[VariableScope, str]] = field(default_factory=set)


class _EndOfChain(Exception):
    """`?.` met nothing."""


@lru_cache(maxsize=4096)
def _unescaped(written: str) -> str:
    def character(found: re.Match[str]) -> str:
        code = found[1]
        return chr(min(int(code[1:].strip("{}"), 16), 0x10FFFF)) if len(code) > 1 else _ESCAPES.get(code, code)

    return re.sub(r"\\(x[\da-fA-F]{2}|u[\da-fA-F]{4}|u\{[\da-fA-F]{1,6}\}|.)", character, written, flags=re.DOTALL)


class Expressions(Members):
    @abstractmethod
    def function(self, node: ScriptNode, frame: Frame) -> Function: ...

    @abstractmethod
    def make_class(self, node: ScriptNode, frame: Frame) -> Function: ...

    def evaluate(self, node: ScriptNode, frame: Frame) -> Value:
        if not (handler := _HANDLERS.get(node.type)):
            raise NotFollowed(f"uses JavaScript that is not followed ({node.type.replace('_', ' ')})")
        return handler(self, node, frame)

    def key(self, node: ScriptNode, frame: Frame) -> Text:
        if node.type == "computed_property_name":
            return self.as_text(self.evaluate(node.children[0], frame))
        return self.as_text(self.evaluate(node, frame)) if node.type in ("string", "number") else node.text

    def bind(self, target: ScriptNode, value: Value, frame: Frame, scope: VariableScope | None) -> None:
        """Declare the pattern's names in `scope`, or with None assign to them."""
        match target.type:
            case "identifier" | "shorthand_property_identifier_pattern" | "undefined":
                holder = scope or frame.scope.holder(target.text) or self._undeclared(frame)
                if scope is None and (holder, target.text) in frame.constants:
                    self.fail("TypeError")
                holder.set(self.run, target.text, value)
            case "assignment_pattern" | "object_assignment_pattern" | "required_parameter" | "optional_parameter":
                default = target.get("right") or target.get("value")
                value = self.evaluate(default, frame) if value is UNDEFINED and default else value
                self.bind(target.get("left") or target["pattern"], value, frame, scope)
            case "object_pattern":
                self._bind_members(target, value, frame, scope)
            case "array_pattern" | "formal_parameters":
                items = value if isinstance(value, Symbolic) else List(list(self.items(value)))
                for index, part in zip(target.positions, target.children, strict=True):
                    rest = part if part.type == "rest_pattern" else part.get("pattern")
                    if rest and rest.type == "rest_pattern":
                        self.bind(
                            rest.children[0],
                            List(items.items[index:]) if isinstance(items, List) else items,
                            frame,
                            scope,
                        )
                    else:
                        self.bind(part, self.get(items, index), frame, scope)
            case "member_expression" | "subscript_expression":
                self.put(self.evaluate(target["object"], frame), self._property(target, frame), value)
            case _:
                raise NotFollowed(f"uses JavaScript that is not followed ({target.type.replace('_', ' ')})")

    def _undeclared(self, frame: Frame) -> VariableScope:
        module = frame.scope.holder(" strict")
        return self.fail("ReferenceError") if module and module.variables[" strict"] else frame.function

    def _bind_members(self, pattern: ScriptNode, value: Value, frame: Frame, scope: VariableScope | None) -> None:
        taken: list[Value] = []
        for part in pattern.children:
            if part.type == "rest_pattern":
                rest = Record({key: item for key, item in self.entries(value) if key not in taken})
                self.bind(part.children[0], value if isinstance(value, Symbolic) else rest, frame, scope)
                continue
            paired = part.type == "pair_pattern"
            taken.append(self.key(part["key"] if paired else part.get("left") or part, frame))
            self.bind(part["value"] if paired else part, self.get(value, taken[-1]), frame, scope)

    def _identifier(self, node: ScriptNode, frame: Frame) -> Value:
        name = node.text
        if holder := frame.scope.holder(name):
            return holder.variables[name]
        if name in ERRORS:
            return self.error_class(name)
        if name in library.GLOBALS or name in _VALUES:
            return _VALUES.get(name, External(name))
        if (name[0].isupper() and not name.isupper()) or name == "arguments" or not name.isascii():
            raise NotFollowed(f"uses {name}, which is not followed")
        self.fail("ReferenceError")
        return None

    def _property(self, node: ScriptNode, frame: Frame) -> Value:
        return node["property"].text if node.type == "member_expression" else self.evaluate(node["index"], frame)

    def _chain(self, node: ScriptNode, frame: Frame) -> Value:
        try:
            return self._link(node, frame)
        except _EndOfChain:
            return UNDEFINED

    def _link(self, node: ScriptNode, frame: Frame) -> Value:
        if node.type == "call_expression":
            return self._call(node, frame)
        if node.type not in _CHAINED:
            return self.evaluate(node, frame)
        return self.get(self._present(node, self._link(node["object"], frame)), self._property(node, frame))

    def _present(self, node: ScriptNode, value: Value) -> Value:
        if is_nullish(value) and (node.get("optional_chain") or "?." in node.keywords):
            raise _EndOfChain
        return value

    def _call(self, node: ScriptNode, frame: Frame) -> Value:
        callee, receiver, site = node["function"], frame.this, self.run.site
        if callee.type == "super":
            function = frame.base
        elif callee.type in ("member_expression", "subscript_expression"):
            if (
                callee.type == "member_expression"
                and callee["property"].text == "catch"
                and self.run.injects("", "crash")
            ):
                holder: Value = self.attempt(Promise(), lambda: self.fail("Error"))
            else:
                holder = self._present(callee, self._link(callee["object"], frame))
            function = self.method(holder, self._property(callee, frame))
            receiver = receiver if callee["object"].type == "super" else holder
        else:
            function, receiver = self._link(callee, frame), UNDEFINED
        self._present(node, function)
        written = node["arguments"]
        if written.type == "template_string":
            if function != External("String.raw") or "${" in written.text:
                raise NotFollowed("uses a tagged template")
            return written.text[1:-1]
        result = self.call(function, Arguments(self.spread(written, frame), {}, receiver))
        self.run.site = site
        return result

    def spread(self, node: ScriptNode | None, frame: Frame) -> list[Value]:
        values: list[Value] = []
        for part in node.children if node else ():
            if part.type == "spread_element":
                values += objects.gathered(self.run, self.items(self.evaluate(part.children[0], frame))).items
            else:
                values.append(self.evaluate(part, frame))
        return values

    def _object(self, node: ScriptNode, frame: Frame) -> Value:
        made = Record()
        for part in node.children:
            if part.type == "spread_element":
                if (
                    isinstance(source := self.evaluate(part.children[0], frame), Record)
                    and source.sent is not None
                    and not made.members
                ):
                    made = Record(dict(source.members), sent=source.sent)
                else:
                    library.assign(self, Arguments([made, source], {}))
                continue
            key = self.key(part.get("key") or part.get("name") or part, frame)
            value = (
                self.function(part, frame)
                if part.type == "method_definition"
                else self.evaluate(part.get("value") or part, frame)
            )
            changes = self.run.loops.changes
            payload.store(self.run, made, key, value)
            self.run.loops.changes = changes
        return made

    def _template(self, node: ScriptNode, frame: Frame) -> Text:
        return join(
            *(
                self.as_text(self.evaluate(part.children[0], frame))
                if part.type == "template_substitution"
                else _unescaped(part.text)
                for part in node.children
            )
        )

    def _number(self, node: ScriptNode, _: Frame) -> Value:
        written = node.text.replace("_", "").removesuffix("n")[:50]
        return int(written, 0) if written[:2].lower() in ("0x", "0o", "0b") else whole(float(written))

    def _binary(self, node: ScriptNode, frame: Frame) -> Value:
        return self._combine(node["operator"].type, self.evaluate(node["left"], frame), node["right"], frame)

    def _combine(self, sign: str, left: Value, right: ScriptNode, frame: Frame) -> Value:
        if sign not in ("&&", "||", "??"):
            return self.binary(sign, left, self.evaluate(right, frame))
        if is_nullish(left) if sign == "??" else self.truth(left) == (sign == "&&"):
            return self.evaluate(right, frame)
        return "" if sign == "&&" and objects.is_text(left) else left

    def _unary(self, node: ScriptNode, frame: Frame) -> Value:
        sign, operand = node["operator"].type, node["argument"]
        if sign == "delete":
            if operand.type not in _CHAINED[:2] or not isinstance(
                holder := self.evaluate(operand["object"], frame), Record
            ):
                raise NotFollowed("deletes something that is not followed")
            payload.remove(self.run, holder, self._property(operand, frame))
            return True
        try:
            value = self.evaluate(operand, frame)
        except Thrown:
            if sign != "typeof" or operand.type != "identifier":
                raise
            value = UNDEFINED
        if sign == "typeof":
            return "undefined" if value in (External("Bun"), External("Deno")) else self.type_of(value)
        if sign in ("!", "void"):
            return not self.truth(value) if sign == "!" else UNDEFINED
        return self.as_number(value) if sign == "+" else self.binary("-", -(sign == "~"), value)

    def _assignment(self, node: ScriptNode, frame: Frame) -> Value:
        if node.type == "assignment_expression":
            value = self.evaluate(node["right"], frame)
        else:
            value = self._combine(node["operator"].type[:-1], self.evaluate(node["left"], frame), node["right"], frame)
        self.bind(node["left"], value, frame, None)
        return value

    def _update(self, node: ScriptNode, frame: Frame) -> Value:
        sign, old = node["operator"].type, self.as_number(self.evaluate(node["argument"], frame))
        new = self.binary("-", old, 1 if sign == "--" else -1)
        self.bind(node["argument"], new, frame, None)
        return new if node.text.startswith(sign) else old


_HANDLERS: dict[str, Callable[[Expressions, ScriptNode, Frame], Value]] = {
    **dict.fromkeys(
        ("identifier", "shorthand_property_identifier", "import", "meta_property"), Expressions._identifier
    ),
    **dict.fromkeys(_CHAINED, Expressions._chain),
    **dict.fromkeys(_TRANSPARENT, lambda js, node, frame: js.evaluate(node.children[0], frame)),
    **dict.fromkeys(("true", "false", "null", "undefined"), lambda js, node, frame: _VALUES[node.type]),
    **dict.fromkeys(("string", "template_string"), Expressions._template),
    **dict.fromkeys(("assignment_expression", "augmented_assignment_expression"), Expressions._assignment),
    **dict.fromkeys(("arrow_function", "function_expression"), lambda js, node, frame: js.function(node, frame)),
    "class": lambda js, node, frame: js.make_class(node, frame),
    "number": Expressions._number,
    "object": Expressions._object,
    "binary_expression": Expressions._binary,
    "unary_expression": Expressions._unary,
    "update_expression": Expressions._update,
    "this": lambda js, node, frame: frame.this,
    "super": lambda js, node, frame: js.get(frame.base, "prototype"),
    "array": lambda js, node, frame: List(js.spread(node, frame)),
    "sequence_expression": lambda js, node, frame: js.spread(node, frame)[-1],
    "await_expression": lambda js, node, frame: js.wait_for(js.evaluate(node.children[0], frame)),
    "regex": lambda js, node, frame: methods.new_regex(js, node["pattern"].text, node.text.rpartition("/")[2]),
    "new_expression": lambda js, node, frame: js.construct(
        js.evaluate(node["constructor"], frame), js.spread(node.get("arguments"), frame)
    ),
    "ternary_expression": lambda js, node, frame: js.evaluate(
        node["consequence" if js.truth(js.evaluate(node["condition"], frame)) else "alternative"], frame
    ),
}
