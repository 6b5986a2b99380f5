"""The built-in and standard-library calls with which people build configs. Any other call stays an `ExternalCall`."""

import posixpath
from dataclasses import replace
from typing import Any

from auditor.analysis.configs.nodes import from_node, source_of
from auditor.analysis.configs.state import State, present, slots_of
from auditor.analysis.configs.strings import PURE, ROOT, as_text, filled, string
from auditor.analysis.configs.values import (
    ABSENT,
    HOLE,
    Choice,
    Const,
    Encoded,
    ExternalCall,
    Map,
    Place,
    Seq,
    Slot,
    Unknown,
    Value,
    fields,
    plain,
    text_of,
)
from auditor.project import limits
from auditor.project.errors import LimitError
from auditor.project.source import ParseError
from auditor.project.view import Project, Unreadable
from auditor.syntax.json_text import parse_json
from auditor.syntax.yaml_text import parse_yaml

_UNCHANGED = frozenset(
    {"str", "bytes", "os.fspath", "os.path.abspath", "os.path.realpath", "string.Template", "types.MappingProxyType"}
)
_UNCHANGED_BY_METHOD = frozenset({"encode", "decode", "read", "resolve", "absolute", "as_posix"})
_LISTS = frozenset({"list", "tuple", "set", "frozenset"})


class Library(State):
    def __init__(self, project: Project) -> None:
        super().__init__()
        self.project = project

    def data(self, place: Place, data: Any) -> Value:
        if isinstance(data, list):
            return self.new_seq(place, *(self.data(place, item) for item in data[: limits.CONFIG_LIST_ITEMS]))
        return Const(place, data)

    def function(self, name: str, arguments: list[Value], keywords: Map, place: Place) -> Value | None:
        """The result of a function that is modelled here."""
        first = arguments[0] if arguments else keywords.get("obj") or keywords.get("file")
        if name in _LISTS:
            return self.extend(self.new_seq(place), first or Seq(place))
        if name in ("dict", "collections.OrderedDict"):
            made = self.new_map(place)
            self.update(made, first or Map(place))
            return self.update(made, keywords)
        if name in ("os.getcwd", "pathlib.Path.cwd"):
            return Const(place, ".")
        if name in ("os.getenv", "os.environ.get"):
            return Unknown(place, default=arguments[1] if len(arguments) > 1 else keywords.get("default"))
        if first is None:
            return None
        if name == "typing.cast":
            return arguments[-1]
        if name in _UNCHANGED:
            return first
        if name in ("copy.copy", "copy.deepcopy"):
            return self.snapshot(first)
        if name in ("json.dumps", "orjson.dumps"):
            return Encoded(place, "json", self.snapshot(first))
        if name in ("base64.b64encode", "base64.standard_b64encode"):
            return Encoded(place, "base64", first)
        if name in ("json.loads", "json.load", "yaml.safe_load"):
            return self.each(first, lambda text: self._parsed(text, name, place))
        if name == "any" and isinstance(first, Seq):
            return Const(place, False) if all(self.truth(item) is False for item in first.items) else Unknown(place)
        if name == "open":
            return self._opened(first, arguments[1:], keywords, place)
        if name in ("sorted", "reversed", "enumerate", "zip", "range", "itertools.chain"):
            return self._iterated(name, arguments, keywords, place)
        return self._pure(name, first, arguments[1:], place) if "." in name else None

    def _pure(self, name: str, subject: Value, arguments: list[Value], place: Place) -> Value | None:
        if name not in PURE or not isinstance(subject, Const):
            return None
        try:
            result = PURE[name](subject.value, *(as_text(a) if isinstance(a, Unknown) else plain(a) for a in arguments))
        except (TypeError, ValueError, AttributeError):
            return Unknown(place)
        unsure = isinstance(result, bool) and (text_of(subject) is None or None in map(text_of, arguments))
        return Unknown(place) if unsure else self.data(subject.place, result)

    def _parsed(self, text: Value, name: str, place: Place) -> Value:
        if isinstance(text, Encoded) and text.encoding == "json":
            return self.snapshot(text.content)
        if not isinstance(text, Const):
            return Unknown(place)
        try:
            parse = parse_json if name.startswith("json") else parse_yaml
            return self.snapshot(from_node(parse(source_of(text, text.place.source.path))))
        except (ParseError, LimitError):
            return Unknown(place)

    def _opened(self, path: Value, arguments: list[Value], keywords: Map, place: Place) -> Value:
        """A relative path is tried from the project's root, then from the script's folder."""
        name, mode = text_of(path), text_of(arguments[0] if arguments else keywords.get("mode")) or "r"
        if name is None or "r" not in mode:
            return Unknown(place)
        tried = [name.removeprefix(ROOT + "/")]
        tried += [] if name.startswith("/") else [posixpath.join(posixpath.dirname(place.source.path), name)]
        for candidate in map(posixpath.normpath, tried):
            try:
                source = None if candidate.startswith(("/", "~")) else self.project.read(candidate)
            except (Unreadable, LimitError):
                break
            if source:
                return Const(Place(source, 0, len(source.text)), source.text)
        return Unknown(place)

    def _iterated(self, name: str, arguments: list[Value], keywords: Map, place: Place) -> Value:
        if name == "itertools.chain":
            made = self.new_seq(place)
            for argument in arguments:
                self.extend(made, argument)
            return made
        lists = [slots_of(argument) for argument in arguments]
        if name == "reversed":
            return Seq(place, lists[0][::-1], self.assumed)
        if keywords.slots:
            return Unknown(place)
        try:
            if name == "range":
                numbers = range(*map(plain, arguments))
                return self.data(place, list(numbers)) if len(numbers) <= limits.CONFIG_LIST_ITEMS else Unknown(place)
            if name == "sorted":
                return Seq(place, sorted(lists[0], key=lambda slot: plain(self.snapshot(slot.value))), self.assumed)
        except (TypeError, ValueError, OverflowError):
            return Unknown(place)
        if any(type(slot.value) in (Unknown, Choice) for slots in lists for slot in slots):
            return Unknown(place)
        if name == "enumerate":
            lists.insert(0, [Slot(Const(place, index), place) for index in range(len(lists[0]))])
        return self.new_seq(place, *(Seq(place, list(row)) for row in zip(*lists, strict=False)))

    def method(self, owner: Value, name: str, arguments: list[Value], keywords: Map, place: Place) -> Value | None:
        """The result of a method of a string, list or dict."""
        if (
            name in ("append", "extend", "insert")
            and isinstance(owner, Unknown)
            and isinstance(owner.owner, ExternalCall)
        ):
            # `config.hooks.append(...)`, where the list is the object's own default.
            attributes, default = owner.owner.keywords, owner
            owner = Seq(place, [Slot(default, place)], attributes.created_under)
            attributes.slots[default.name.rpartition(".")[2]] = Slot(owner, default.place)
        if isinstance(owner, Seq):
            return self._list_method(owner, name, arguments, place)
        if isinstance(owner, Map):
            return self._dict_method(owner, name, arguments, keywords, place)
        if isinstance(owner, Const | Encoded) and name in _UNCHANGED_BY_METHOD:
            return owner
        if not isinstance(owner, Const):
            return None
        if name in ("read_text", "read_bytes", "open"):
            return self._opened(owner, arguments if name == "open" else [], keywords, place)
        if name in ("format", "substitute", "safe_substitute"):
            mapping = fields(arguments[0]) if arguments and name != "format" else None
            named = {key: self.snapshot(slot.value) for key, slot in (mapping or keywords).slots.items()}
            return filled(name.removeprefix("safe_"), owner, list(map(self.snapshot, arguments)), named)
        if name == "join" and arguments:
            return self.each(arguments[0], lambda parts: self._joined(owner, parts, place))
        return self._pure(name, owner, arguments, place)

    def _joined(self, separator: Const, parts: Value, place: Place) -> Value:
        slots = slots_of(self.snapshot(parts))
        if slots and slots[0].place.source is slots[-1].place.source and isinstance(parts, Seq):
            written = [slot.value.place for slot in (slots[0], slots[-1])]
            # Lines of a script, written one after the other, keep their positions.
            if separator.value == "\n" and written[0].source is written[1].source:
                place = replace(written[0], end=max(written[0].end, written[1].end))
        return string(place, [text for slot in slots for text in (as_text(separator), as_text(slot.value))][1:])

    def _list_method(self, owner: Seq, name: str, arguments: list[Value], place: Place) -> Value:
        match name, arguments:
            case "copy", []:
                return self.extend(self.new_seq(place), owner)
            case "append" | "add", [item]:
                self.add(owner, item, place)
            case "extend" | "update", [more]:
                self.extend(owner, more)
            case "insert", [Const(value=int(index)), item] if abs(index) <= limits.CONFIG_LIST_ITEMS:
                self.add(owner, item, place, index)
            case "clear", []:
                self.drop(owner)
            case "remove", [item] if item in owner.items:
                self.drop(owner, lambda candidate: candidate is item)
            case "reverse", [] if self.assumed == owner.created_under:
                owner.slots.reverse()
            case "index" | "count", _:
                pass
            case _:
                self.mark_unknown(owner, place)
        return Unknown(place)

    def _dict_method(self, owner: Map, name: str, arguments: list[Value], keywords: Map, place: Place) -> Value:
        match name, arguments:
            case "copy", []:
                return self.update(self.new_map(place), owner)
            case "keys" | "values" | "items", [] if owner.rest is None:
                slots = []
                for key, slot in owner.slots.items():
                    pair = Seq(place, [Slot(Const(slot.place, key), slot.place), slot])
                    item = {"keys": pair.items[0], "values": slot.value, "items": pair}[name]
                    slots.append(Slot(present(slot.value, item), slot.place))
                return Seq(place, slots, self.assumed)
            case "get" | "pop" | "setdefault", [Const(value=key), *given] if HOLE not in str(key):
                default = Unknown(place) if owner.rest else given[0] if given else Const(place, None)
                found = self.look_up(owner, key, lambda: default)
                if name != "get":
                    self.put(owner, key, ABSENT if name == "pop" else found, arguments[0].place)
                return found
            case "update", _:
                self.update(owner, arguments[0] if arguments else Map(place))
                self.update(owner, keywords)
            case "clear", []:
                for key in owner.slots:
                    self.put(owner, key, ABSENT, place)
            case "pop" | "popitem" | "setdefault", _:
                self.mark_unknown(owner, place)
        return Unknown(place)
