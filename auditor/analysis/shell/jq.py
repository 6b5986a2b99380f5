"""jq. What is past the part that is modelled gives unread output and an unread status."""

import shlex
from collections.abc import Callable, Iterator
from itertools import product

from auditor.analysis.core import json_text, numbers, objects, payload, text
from auditor.analysis.core.observations import Relation
from auditor.analysis.core.regex import Pattern, is_valid
from auditor.analysis.core.values import (
    PARTLY_KNOWN,
    TEXT,
    UNDEFINED,
    CutShort,
    List,
    NotFollowed,
    Record,
    Symbolic,
    Text,
    Value,
    join,
    join_with,
)
from auditor.analysis.shell.filters import read_input
from auditor.analysis.shell.options import parse_options
from auditor.analysis.shell.state import Shell, Status
from auditor.matching.regex_syntax import with_classes_spelt_out
from auditor.project import limits
from auditor.syntax.jq import Filter, Invalid, Unsupported, parse_jq

_LONG = {"--null-input": "n", "--raw-output": "r", "--exit-status": "e", "--compact-output": "c", "--raw-input": "R"}
_RELATIONS: dict[str, Relation] = {"contains": "contains", "startswith": "starts", "endswith": "ends"}
_TSV_ESCAPES = str.maketrans({"\\": "\\\\", "\t": "\\t", "\n": "\\n", "\r": "\\r"})
_SELECTORS = {"strings": "string", "objects": "object", "arrays": "array", "numbers": "number"}
# These turn text into other text, so on the call's own text they can give anything.
_EDITS = ("sub", "gsub", "ltrimstr", "rtrimstr", "trim", "@base64", "@base64d", "@uri", "@html")


class _Error(Exception):
    """An error of jq's own, at run time."""


def jq(shell: Shell, arguments: list[Text]) -> Status:
    run, left, variables = shell.run, arguments[::-1], dict[str, Value]()
    words: list[Text] = []
    try:
        while left:
            word = left.pop()
            if word in ("--arg", "--argjson") and len(left) > 1:
                name, value = left.pop(), left.pop()
                variables[f"${name}"] = value if word == "--arg" else json_text.loads(run, value)
            else:
                words.append(word)
        written, operands = parse_options(words)
        flags = {_LONG.get(flag, flag) for flag in written}
        program, *paths = operands or ["."]
        if (given := "" if "n" in flags else read_input(shell, paths)) is None:
            return shell.complain(2)
        before, after = json_text.split_after_payload(run, given)
        stray_brace = after == "}" and not flags & set("Rs")  # it fails only there
        inputs = [None] if "n" in flags else _inputs(shell, flags, before if stray_brace else given)
    except ValueError:
        return shell.complain(2)
    try:
        if not flags <= set("nrjecMRsaS") or not isinstance(program, str) or len(program) > limits.MATCHER_CHARACTERS:
            raise Unsupported
        parsed, evaluator = parse_jq(program), _Evaluator(shell, variables)
        results = [result for value in inputs for result in evaluator.results(parsed, value)]
        for result in results:
            raw = flags & set("rj") and isinstance(result, TEXT)
            shown = evaluator.as_text(result) if raw else json_text.dumps(run, result, space=" " * ("c" not in flags))
            shell.print(join(shown, "\n" * ("j" not in flags)))
    except (Invalid, _Error) as error:
        return shell.complain(3 if isinstance(error, Invalid) else 5)
    except CutShort:
        raise
    except (Unsupported, NotFollowed):
        decides = "e" in flags or "error" in str(program) or "halt" in str(program) or run.setting.concrete
        unread = "runs a jq program that is not followed"
        return shell.print(run.unread(unread), run.unread(unread, "number") if decides else 0)
    if stray_brace:
        return shell.complain(2)
    return (int(not evaluator.holds(results[-1])) if results else 4) if "e" in flags else 0


def _inputs(shell: Shell, flags: set[str], given: Text) -> list[Value]:
    if "R" in flags:
        if "s" in flags or not isinstance(given, str):
            return [given if "s" in flags else text.strip(given, "\n", left=False)]
        return [*given.splitlines()]
    values = json_text.documents(shell.run, given)
    return [List(values)] if "s" in flags else values


class _Evaluator:
    def __init__(self, shell: Shell, variables: dict[str, Value]) -> None:
        self.shell, self.run, self.variables = shell, shell.run, variables

    def holds(self, value: Value) -> bool:
        if isinstance(value, Symbolic) and (value.kind == "boolean" or (value.kind == "any" and not value.field)):
            return self.run.decide(("true", value), value, usual=value.kind == "any", content=value.kind == "boolean")
        return value is not None and value is not False

    def as_text(self, value: Value) -> Text:
        return value if isinstance(value, TEXT) else json_text.dumps(self.run, value)

    def _text(self, value: Value) -> Text:
        if not isinstance(value, TEXT):
            raise _Error
        return value

    def _items(self, value: Value) -> Iterator[Value]:
        if isinstance(value, Record):
            return iter(list(payload.members(self.run, value).values()))
        if isinstance(value, List) or (isinstance(value, Symbolic) and value.kind != "text"):
            return objects.items(self.run, value)
        raise _Error

    def results(self, program: Filter, value: Value) -> Iterator[Value]:
        self.run.spend()
        kind, parts, data = program
        match kind:
            case "identity":
                yield value
            case "literal":
                yield data
            case "|":
                for middle in self.results(parts[0], value):
                    yield from self.results(parts[1], middle)
            case ",":
                for part in parts:
                    yield from self.results(part, value)
            case "//":
                yield from list(filter(self.holds, self._tried(parts[0], value)[0])) or self.results(parts[1], value)
            case "and" | "or":
                for left in map(self.holds, self.results(parts[0], value)):
                    yield from [left] if left == (kind == "or") else map(self.holds, self.results(parts[1], value))
            case "if":
                for test in self.results(parts[0], value):
                    yield from self.results(parts[1 if self.holds(test) else 2], value)
            case "try":
                found, failed = self._tried(parts[0], value)
                yield from [*found, *(self.results(parts[1], "error") if failed else ())]
            case "bind":
                for bound in self.results(parts[0], value):
                    yield from _Evaluator(self.shell, {**self.variables, str(data): bound}).results(parts[1], value)
            case "array":
                yield objects.gathered(self.run, self.results(parts[0], value))
            case "iterate":
                for whole in self.results(parts[0], value):
                    yield from self._items(whole)
            case "call":
                yield from self._call(str(data), parts, value)
            case _:
                for operands in product(*[list(self.results(part, value)) for part in parts]):
                    self.run.spend()
                    yield self._combine(kind, operands)

    def _tried(self, program: Filter, value: Value) -> tuple[list[Value], bool]:
        found: list[Value] = []
        try:
            found.extend(self.results(program, value))
        except _Error:
            return found, True
        return found, False

    def _combine(self, kind: str, operands: tuple[Value, ...]) -> Value:
        run = self.run
        if kind == "string":
            return join(*map(self._text, operands))
        if kind == "object":
            if not all(isinstance(key, str) for key in operands[::2]):
                raise Unsupported
            return Record(dict(zip(operands[::2], operands[1::2], strict=True)))
        left, right = operands
        if kind == "index":
            return self._index(left, right)
        if kind in ("==", "!="):
            return objects.equal(run, left, right) == (kind == "==")
        if kind == "+" and None in operands:
            return right if left is None else left
        if isinstance(left, numbers.Number) and isinstance(right, numbers.Number):
            if kind in numbers.COMPARISONS:
                return numbers.compare(run, kind, left, right)
            if right != 0 and not objects.is_text(left) and not objects.is_text(right):
                return numbers.calculate(run, kind, left, right)
        if kind == "+" and isinstance(left, TEXT) and isinstance(right, TEXT):
            return join(left, right)
        if kind == "+" and isinstance(left, List) and isinstance(right, List):
            return List(left.items + right.items)
        if kind == "+" and isinstance(left, Record) and isinstance(right, Record):
            return Record({**payload.members(run, left), **payload.members(run, right)})
        raise Unsupported

    def _index(self, whole: Value, key: Value) -> Value:
        if isinstance(whole, Record) and isinstance(key, TEXT):
            found = objects.look_up(self.run, whole, key)
            return None if found is UNDEFINED else found
        if isinstance(whole, List) and isinstance(key, int):
            return whole.items[key] if -len(whole.items) <= key < len(whole.items) else None
        if isinstance(whole, Symbolic) and whole.kind != "text":
            return objects.inner(self.run, whole, key)
        if whole is not None:
            raise _Error
        return None

    def _type(self, value: Value) -> str:
        kinds = {"text": "string", "list": "array", "record": "object", "none": "null"}
        return kinds.get(kind := objects.kind_of(self.run, value), kind)

    def _call(self, name: str, parts: tuple[Filter, ...], value: Value) -> Iterator[Value]:
        if name in self.variables:
            yield self.variables[name]
        elif name in _SELECTORS or name == "values":
            yield from [value] * (value is not None if name == "values" else self._type(value) == _SELECTORS[name])
        elif name == "..":
            yield value
            for item in self._items(value) if isinstance(value, Record | List) else ():
                yield from self._call(name, parts, item)
        elif name == "select" and parts:
            yield from (value for test in self.results(parts[0], value) if self.holds(test))
        elif name == "map" and parts:
            yield objects.gathered(
                self.run, (made for item in self._items(value) for made in self.results(parts[0], item))
            )
        elif name in ("any", "all"):
            items = self.results(parts[0], value) if len(parts) == 2 else self._items(value)
            tests = (test for item in items for test in (self.results(parts[-1], item) if parts else [item]))
            yield (any if name == "any" else all)(map(self.holds, tests))
        elif name == "IN" and len(parts) == 1:
            yield any(objects.equal(self.run, value, other) for other in self.results(parts[0], value))
        elif name != "empty":
            for arguments in product(*[list(self.results(part, value)) for part in parts]):
                yield self._function(name, value, *arguments)

    def _function(self, name: str, value: Value, *arguments: Value) -> Value:
        run, first = self.run, arguments[0] if arguments else None
        simple: dict[str, Callable[[], Value]] = {
            "not": lambda: not self.holds(value),
            "type": lambda: self._type(value),
            "tostring": lambda: self.as_text(value),
            "@text": lambda: self.as_text(value),
            "tojson": lambda: json_text.dumps(run, value),
            "@json": lambda: json_text.dumps(run, value),
            "ascii_downcase": lambda: text.change_case(run, self._text(value)),
            "ascii_upcase": lambda: text.change_case(run, self._text(value), upper=True),
            "length": lambda: 0 if value is None else objects.size(run, value),
            "first": lambda: self._index(value, 0),
            "last": lambda: self._index(value, -1),
            "@tsv": lambda: self._tab_separated(value),
        }
        if name in simple and not arguments:
            return simple[name]()
        if name in _RELATIONS and isinstance(first, TEXT):
            return text.test(run, _RELATIONS[name], self._text(value), first)
        if name == "test" and isinstance(first, str) and arguments[1:] in ((), ("i",), ("",)):
            inline = first.startswith("(?i)")
            pattern = Pattern(
                "ecmascript", with_classes_spelt_out(first.removeprefix("(?i)")), "i" * (inline or "i" in arguments[1:])
            )
            if is_valid(pattern):
                return text.matches(run, pattern, self._text(value))
        if name == "has" and isinstance(value, Record):
            return objects.look_up(run, value, first) is not UNDEFINED
        if name == "keys" and isinstance(value, Record):
            return List([*sorted(map(str, payload.members(run, value)))])
        if name in ("split", "join") and isinstance(first, TEXT) and len(arguments) == 1:
            return text.split(run, self._text(value), first) if name == "split" else self._joined(value, first)
        if name == "fromjson":
            try:
                return value if json_text.is_meant_as_text(run, value) else json_text.loads(run, self._text(value))
            except ValueError:
                raise _Error from None
        if name == "@sh" and not isinstance(value, List | Record):
            quoted = self.as_text(value)
            return shlex.quote(quoted) if isinstance(quoted, str) else join("'", quoted, "'")
        value = self.as_text(value) if name[0] == "@" else value
        if isinstance(value, str) and isinstance(first, str) and name in ("ltrimstr", "rtrimstr"):
            return value.removeprefix(first) if name == "ltrimstr" else value.removesuffix(first)
        if isinstance(value, str) and isinstance(first, str) and name in ("sub", "gsub") and len(arguments) == 2:
            pattern, new = Pattern("ecmascript", with_classes_spelt_out(first)), self._text(arguments[1])
            return text.substitute(run, pattern, value, lambda _: new, 1 if name == "sub" else 0)
        if name in _EDITS and (self._text(value) == "" or isinstance(value, PARTLY_KNOWN)):
            return value and run.derive(name, value, *arguments)
        raise _Error if name == "error" else Unsupported

    def _joined(self, value: Value, between: Text) -> Text:
        return join_with(between, ["" if item is None else self.as_text(item) for item in self._items(value)])

    def _tab_separated(self, value: Value) -> Text:
        cells = [item.translate(_TSV_ESCAPES) if isinstance(item, str) else item for item in self._items(value)]
        return self._joined(List(cells), "\t")
