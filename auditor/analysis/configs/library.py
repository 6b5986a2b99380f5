"""The built-in and standard-library functions with which people build configs."""

import posixpath
from collections.abc import Callable
from functools import partial
from typing import Any

from auditor.analysis.configs.choices import plain
from auditor.analysis.configs.nodes import from_node, source_of
from auditor.analysis.configs.state import EvaluatorState, slots_of
from auditor.analysis.configs.strings import PURE, ROOT, as_text
from auditor.analysis.configs.values import Choice, Const, Encoded, Map, Place, Seq, Slot, Unknown, Value, text_of
from auditor.project import limits
from auditor.project.errors import LimitError
from auditor.project.source import ParseError, Source
from auditor.project.view import Project, Unreadable
from auditor.syntax.json_text import parse_json
from auditor.syntax.node import Node
from auditor.syntax.yaml_text import parse_yaml

_RETURN_THEIR_ARGUMENT = frozenset(
    {"str", "bytes", "os.fspath", "os.path.abspath", "os.path.realpath", "string.Template", "types.MappingProxyType"}
)
_ITERATORS = frozenset({"sorted", "reversed", "enumerate", "zip", "range", "itertools.chain"})


class LibraryEvaluator(EvaluatorState):
    def __init__(self, project: Project) -> None:
        super().__init__()
        self.project = project

    def from_data(self, place: Place, data: Any) -> Value:
        """The value for a scalar of ordinary Python, or a list of them."""
        if isinstance(data, list):
            items = [self.from_data(place, item) for item in data[: limits.CONFIG_LIST_ITEMS]]
            return self.new_seq(place, *items)
        return Const(place, data)

    def library_call(self, name: str, arguments: list[Value], keywords: Map, place: Place) -> Value | None:
        """The result of the function with this dotted name. None for one that is not modelled."""
        first = arguments[0] if arguments else (keywords.get("obj") or keywords.get("file"))
        match name:
            case "list" | "tuple" | "set" | "frozenset":
                return self.extend(self.new_seq(place), first or Seq(place))
            case "dict" | "collections.OrderedDict":
                made = self.update(self.new_map(place), first or Map(place))
                return self.update(made, keywords)
            case "os.getcwd" | "pathlib.Path.cwd":
                return Const(place, ".")
            case "os.getenv" | "os.environ.get":
                return Unknown(place, default=arguments[1] if len(arguments) > 1 else keywords.get("default"))
        if first is None:
            return None
        if name in _ITERATORS:
            return self._iterator_call(name, arguments, keywords, place)
        return self._call_on(name, first, arguments[1:], keywords, place)

    def _call_on(self, name: str, subject: Value, others: list[Value], keywords: Map, place: Place) -> Value | None:
        """The result of a function that needs a first argument, its `subject`. None for one that is not modelled."""
        if name in _RETURN_THEIR_ARGUMENT:
            return subject
        match name:
            case "typing.cast":
                return others[-1] if others else subject
            case "copy.copy" | "copy.deepcopy":
                return self.snapshot(subject)
            case "json.dumps" | "orjson.dumps":
                return Encoded(place, "json", self.snapshot(subject))
            case "base64.b64encode" | "base64.standard_b64encode":
                return Encoded(place, "base64", subject)
            case "json.loads" | "json.load":
                return self.map_options(subject, partial(self._parsed, parse_json, place))
            case "yaml.safe_load":
                return self.map_options(subject, partial(self._parsed, parse_yaml, place))
            case "any" if isinstance(subject, Seq):
                all_false = all(self.truth(item) is False for item in subject.items)
                return Const(place, False) if all_false else Unknown(place)
            case "open":
                return self.file_content(subject, others, keywords, place)
        # The names without a dot are methods, not functions.
        return self.string_call(name, subject, others, place) if "." in name else None

    def string_call(self, name: str, subject: Value, arguments: list[Value], place: Place) -> Value | None:
        """Really apply one of the `PURE` operations to a known string. None for any other operation or subject."""
        if name not in PURE or not isinstance(subject, Const):
            return None
        try:
            given = [as_text(argument) if isinstance(argument, Unknown) else plain(argument) for argument in arguments]
            result = PURE[name](subject.value, *given)
        except (TypeError, ValueError, AttributeError):
            return Unknown(place)
        all_known = all(text_of(operand) is not None for operand in (subject, *arguments))
        if isinstance(result, bool) and not all_known:
            return Unknown(place)
        return self.from_data(subject.place, result)

    def _parsed(self, parse: Callable[[Source], Node], place: Place, text: Value) -> Value:
        """The data in a JSON or YAML text, with the positions that it has there."""
        if isinstance(text, Encoded) and text.encoding == "json":
            return self.snapshot(text.content)
        if not isinstance(text, Const):
            return Unknown(place)
        try:
            node = parse(source_of(text, text.place.source.path))
            return self.snapshot(from_node(node))
        except (ParseError, LimitError):
            return Unknown(place)

    def file_content(self, path: Value, arguments: list[Value], keywords: Map, place: Place) -> Value:
        """`open(path, *arguments, **keywords)`, as the text of a file of the project. Unknown for any other file."""
        name = text_of(path)
        mode = text_of(arguments[0] if arguments else keywords.get("mode")) or "r"
        if name is None or "r" not in mode:
            return Unknown(place)
        # A relative path is tried from the project's root, then from the script's folder.
        candidates = [name.removeprefix(f"{ROOT}/")]
        if not name.startswith("/"):
            candidates.append(posixpath.join(posixpath.dirname(place.source.path), name))
        for candidate in map(posixpath.normpath, candidates):
            if candidate.startswith(("/", "~")):
                continue
            try:
                source = self.project.read(candidate)
            except (Unreadable, LimitError):
                break
            if source:
                return Const(Place(source, 0, len(source.text)), source.text)
        return Unknown(place)

    def _iterator_call(self, name: str, arguments: list[Value], keywords: Map, place: Place) -> Value:
        """The result of one of the `_ITERATORS`, as a list."""
        if name == "itertools.chain":
            chained = self.new_seq(place)
            for argument in arguments:
                self.extend(chained, argument)
            return chained
        if name == "reversed" and arguments:
            return Seq(place, list(reversed(slots_of(arguments[0]))), self.path_condition)
        if keywords.slots:
            return Unknown(place)
        if name == "range":
            return self._range(arguments, place)
        if name == "sorted":
            return self._sorted(arguments[0], place)
        columns = [slots_of(argument) for argument in arguments]
        if name == "enumerate":
            numbers = [Slot(Const(place, index), place) for index in range(len(columns[0]))]
            columns.insert(0, numbers)
        return self._zipped(columns, place)

    def _range(self, arguments: list[Value], place: Place) -> Value:
        try:
            numbers = range(*map(plain, arguments))
            too_long = len(numbers) > limits.CONFIG_LIST_ITEMS
        except (TypeError, ValueError, OverflowError):
            return Unknown(place)
        return Unknown(place) if too_long else self.from_data(place, list(numbers))

    def _sorted(self, items: Value, place: Place) -> Value:
        try:
            slots = sorted(slots_of(items), key=lambda slot: plain(self.snapshot(slot.value)))
        except (TypeError, ValueError):
            return Unknown(place)
        return Seq(place, slots, self.path_condition)

    def _zipped(self, columns: list[list[Slot]], place: Place) -> Value:
        """`zip(*columns)`. Unknown where an item may stand for several or none, which would shift the rows."""
        if any(type(slot.value) in (Unknown, Choice) for column in columns for slot in column):
            return Unknown(place)
        rows = [Seq(place, list(row)) for row in zip(*columns, strict=False)]
        return self.new_seq(place, *rows)
