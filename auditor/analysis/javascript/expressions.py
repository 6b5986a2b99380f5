"""JavaScript's expressions."""

import re
import sys
from abc import abstractmethod
from collections.abc import Callable
from functools import lru_cache

from auditor.analysis.core import objects, payload
from auditor.analysis.core.program import Thrown
from auditor.analysis.core.values import (
    UNDEFINED,
    Arguments,
    External,
    Function,
    List,
    NotFollowed,
    Record,
    Symbolic,
    Text,
    Value,
    join,
)
from auditor.analysis.javascript import built_ins, library, operators, patterns
from auditor.analysis.javascript.bindings import Bindings, unsupported
from auditor.analysis.javascript.frames import Frame
from auditor.analysis.javascript.objects import int_if_whole, is_nullish
from auditor.syntax.javascript import ScriptNode

_ESCAPE = re.compile(r"\\(x[\da-fA-F]{2}|u[\da-fA-F]{4}|u\{[\da-fA-F]{1,6}\}|.)", re.DOTALL)
_ESCAPED_LETTERS = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "v": "\v", "0": "\0", "\n": ""}
_ACCESSES = ("member_expression", "subscript_expression")
_TRANSPARENT = ("parenthesized_expression", "as_expression", "satisfies_expression", "non_null_expression")
_LITERALS: dict[str, Value] = {"true": True, "false": False, "null": None, "undefined": UNDEFINED}
_CLASSES = frozenset({"Set", "WeakSet", "Map", "Promise", "URL", "url.URL"})
_OTHER_RUNTIMES = (External("Bun"), External("Deno"))


class _EndOfChain(Exception):
    """`?.` met null or undefined."""


@lru_cache(maxsize=4096)
def _unescaped(written: str) -> str:
    return _ESCAPE.sub(_escaped_character, written)


def _escaped_character(escape: re.Match[str]) -> str:
    code = escape[1]
    if len(code) == 1:
        return _ESCAPED_LETTERS.get(code, code)
    return chr(min(int(code.strip("xu{}"), 16), sys.maxunicode))


def _end_chain_if_missing(link: ScriptNode, value: Value) -> None:
    """Leave the chain where this link has `?.` and the value before it is null or undefined."""
    if is_nullish(value) and (link.get("optional_chain") or "?." in link.keywords):
        raise _EndOfChain


def _needs_new(function: Value) -> bool:
    if isinstance(function, External):
        return function.name in _CLASSES
    return isinstance(function, Function) and function.kind == "class"


class Expressions(Bindings):
    @abstractmethod
    def make_function(self, node: ScriptNode, frame: Frame) -> Function: ...

    @abstractmethod
    def make_class(self, node: ScriptNode, frame: Frame) -> Function: ...

    def evaluate(self, node: ScriptNode, frame: Frame) -> Value:
        handler = _HANDLERS.get(node.type)
        if not handler:
            raise unsupported(node)
        return handler(self, node, frame)

    def _chain(self, node: ScriptNode, frame: Frame) -> Value:
        """A whole chain of members and calls, such as `a?.b[c](d)`."""
        try:
            return self._link(node, frame)
        except _EndOfChain:
            return UNDEFINED

    def _link(self, node: ScriptNode, frame: Frame) -> Value:
        """The value of a chain up to and including this node."""
        if node.type == "call_expression":
            return self._call(node, frame)
        if node.type not in _ACCESSES:
            return self.evaluate(node, frame)
        whole = self._link(node["object"], frame)
        _end_chain_if_missing(node, whole)
        return self.get(whole, self.accessed_key(node, frame))

    def _call(self, node: ScriptNode, frame: Frame) -> Value:
        site = self.run.site
        function, this = self._callee(node["function"], frame)
        _end_chain_if_missing(node, function)
        if _needs_new(function):
            self.fail("TypeError")
        arguments = node["arguments"]
        if arguments.type == "template_string":
            if function != External("String.raw") or "${" in arguments.text:
                raise NotFollowed("uses a tagged template")
            return arguments.text[1:-1]
        result = self.call(function, Arguments(self._values(arguments, frame), {}, this))
        self.run.site = site
        return result

    def _callee(self, callee: ScriptNode, frame: Frame) -> tuple[Value, Value]:
        """The function that is called, and its `this`. A run may inject a fault to try the handler of a `.catch`."""
        if callee.type == "super":
            return frame.base, frame.this
        if callee.type not in _ACCESSES:
            return self._link(callee, frame), UNDEFINED
        is_catch = callee.type == "member_expression" and callee["property"].text == "catch"
        if is_catch and self.run.injects("", "crash"):
            whole: Value = self.promise_of(lambda: self.fail("Error"))
        else:
            whole = self._link(callee["object"], frame)
            _end_chain_if_missing(callee, whole)
        function = self.method(whole, self.accessed_key(callee, frame))
        return function, frame.this if callee["object"].type == "super" else whole

    def _new(self, node: ScriptNode, frame: Frame) -> Value:
        constructor = self.evaluate(node["constructor"], frame)
        arguments = node.get("arguments")
        return self.construct(constructor, self._values(arguments, frame) if arguments else [])

    def _values(self, node: ScriptNode, frame: Frame) -> list[Value]:
        """The values of a list of arguments or items, with each `...spread` taken apart."""
        values: list[Value] = []
        for part in node.children:
            if part.type == "spread_element":
                spread = self.evaluate(part.children[0], frame)
                values += objects.gathered(self.run, self.items(spread)).items
            else:
                values.append(self.evaluate(part, frame))
        return values

    def _object(self, node: ScriptNode, frame: Frame) -> Value:
        """An object literal."""
        record = Record()
        for part in node.children:
            if part.type == "spread_element":
                record = self._with_spread(record, self.evaluate(part.children[0], frame))
                continue
            key = self.key(part.get("key") or part.get("name") or part, frame)
            if part.type == "method_definition":
                value: Value = self.make_function(part, frame)
            else:
                value = self.evaluate(part.get("value") or part, frame)
            changes = self.run.loops.changes
            payload.store(self.run, record, key, value)
            self.run.loops.changes = changes  # to fill a new object changes nothing that a loop could notice
        return record

    def _with_spread(self, record: Record, source: Value) -> Record:
        """`{...source}`. A copy of an object of the payload goes on making its members as they are asked for."""
        if isinstance(source, Record) and source.sent is not None and not record.members:
            return Record(dict(source.members), sent=source.sent)
        built_ins.assign(self, record, source)
        return record

    def _string(self, node: ScriptNode, frame: Frame) -> Text:
        """A string literal or a template."""
        parts: list[Text] = []
        for part in node.children:
            if part.type == "template_substitution":
                parts.append(self.as_text(self.evaluate(part.children[0], frame)))
            else:
                parts.append(_unescaped(part.text))
        return join(*parts)

    def _number(self, node: ScriptNode, _: Frame) -> Value:
        written = node.text.replace("_", "").removesuffix("n")[:50]
        if written.lower().startswith(("0x", "0o", "0b")):
            return int(written, 0)
        return int_if_whole(float(written))

    def _regex(self, node: ScriptNode, _: Frame) -> Value:
        flags = node.text.rpartition("/")[2]
        return patterns.new_regex(self, node["pattern"].text, flags)

    def _ternary(self, node: ScriptNode, frame: Frame) -> Value:
        holds = self.truth(self.evaluate(node["condition"], frame))
        return self.evaluate(node["consequence" if holds else "alternative"], frame)

    def _binary(self, node: ScriptNode, frame: Frame) -> Value:
        return self._operate(node["operator"].type, node["left"], node["right"], frame)

    def _operate(self, sign: str, left_node: ScriptNode, right_node: ScriptNode, frame: Frame) -> Value:
        """The result of a binary operator. `&&`, `||` and `??` evaluate their right side only if they need it."""
        left = self.evaluate(left_node, frame)
        if sign == "??":
            return self.evaluate(right_node, frame) if is_nullish(left) else left
        if sign == "||":
            return left if self.truth(left) else self.evaluate(right_node, frame)
        if sign != "&&":
            return operators.binary(self, sign, left, self.evaluate(right_node, frame))
        if self.truth(left):
            return self.evaluate(right_node, frame)
        return "" if objects.is_text(left) else left  # symbolic text that is false is known to be empty

    def _unary(self, node: ScriptNode, frame: Frame) -> Value:
        sign, operand = node["operator"].type, node["argument"]
        if sign == "delete":
            return self._delete(operand, frame)
        if sign == "typeof":
            return self._type_of_operand(operand, frame)
        value = self.evaluate(operand, frame)
        match sign:
            case "!":
                return not self.truth(value)
            case "void":
                return UNDEFINED
            case "+":
                return self.as_number(value)
            case "~":
                return operators.calculate(self, "-", -1, self.as_number(value))
        return operators.calculate(self, "-", 0, self.as_number(value))

    def _delete(self, access: ScriptNode, frame: Frame) -> bool:
        whole = self.evaluate(access["object"], frame) if access.type in _ACCESSES else None
        if not isinstance(whole, Record):
            raise NotFollowed("deletes something that is not followed")
        self.require_changeable(whole)
        payload.remove(self.run, whole, self.accessed_key(access, frame))
        return True

    def _type_of_operand(self, operand: ScriptNode, frame: Frame) -> Text:
        """`typeof`, which also takes a name that is not declared. A script that asks is told that it runs on Node."""
        try:
            value = self.evaluate(operand, frame)
        except Thrown:
            if operand.type != "identifier" or frame.scope.holder(operand.text):
                raise
            return "undefined"
        if isinstance(value, Symbolic) and value.kind == "any" and value.origin == "unread":  # it may be a function
            return self.run.derive("typeof", value, filled=True)
        if isinstance(value, External) and "." in value.name and not library.is_modelled(value):
            return self.run.derive(f"typeof {value.name}", filled=True)
        return "undefined" if value in _OTHER_RUNTIMES else self.type_of(value)

    def _assignment(self, node: ScriptNode, frame: Frame) -> Value:
        """`target = value`, or `target += value` and its kin."""
        if node.type == "assignment_expression":
            value = self.evaluate(node["right"], frame)
        else:
            value = self._operate(node["operator"].type.removesuffix("="), node["left"], node["right"], frame)
        self.bind(node["left"], value, frame, None)
        return value

    def _update(self, node: ScriptNode, frame: Frame) -> Value:
        """`++` or `--`, before or after its operand."""
        sign = node["operator"].type
        old = self.as_number(self.evaluate(node["argument"], frame))
        new = operators.calculate(self, "-", old, 1 if sign == "--" else -1)
        self.bind(node["argument"], new, frame, None)
        return new if node.text.startswith(sign) else old


_HANDLERS: dict[str, Callable[[Expressions, ScriptNode, Frame], Value]] = {
    **dict.fromkeys(("identifier", "shorthand_property_identifier", "import", "meta_property"), Expressions.identifier),
    **dict.fromkeys((*_ACCESSES, "call_expression"), Expressions._chain),
    **dict.fromkeys(_TRANSPARENT, lambda js, node, frame: js.evaluate(node.children[0], frame)),
    **dict.fromkeys(_LITERALS, lambda js, node, frame: _LITERALS[node.type]),
    **dict.fromkeys(("string", "template_string"), Expressions._string),
    **dict.fromkeys(("assignment_expression", "augmented_assignment_expression"), Expressions._assignment),
    **dict.fromkeys(("arrow_function", "function_expression"), lambda js, node, frame: js.make_function(node, frame)),
    "class": lambda js, node, frame: js.make_class(node, frame),
    "number": Expressions._number,
    "regex": Expressions._regex,
    "object": Expressions._object,
    "binary_expression": Expressions._binary,
    "unary_expression": Expressions._unary,
    "update_expression": Expressions._update,
    "ternary_expression": Expressions._ternary,
    "new_expression": Expressions._new,
    "this": lambda js, node, frame: frame.this,
    "super": lambda js, node, frame: js.get(frame.base, "prototype"),
    "array": lambda js, node, frame: List(js._values(node, frame)),
    "sequence_expression": lambda js, node, frame: js._values(node, frame)[-1],
    "await_expression": lambda js, node, frame: js.wait_for(js.evaluate(node.children[0], frame)),
}
