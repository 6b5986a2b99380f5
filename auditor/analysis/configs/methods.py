"""The methods of strings, paths, lists and dicts with which people build configs."""

from dataclasses import replace
from functools import partial

from auditor.analysis.configs.choices import where_present
from auditor.analysis.configs.library import LibraryEvaluator
from auditor.analysis.configs.state import slots_of
from auditor.analysis.configs.strings import as_text, concatenated, filled_in
from auditor.analysis.configs.values import (
    ABSENT,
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
)
from auditor.project import limits

# Bytes, paths and open files are all represented by their text, so these change nothing.
_CONVERSIONS = frozenset({"encode", "decode", "read", "resolve", "absolute", "as_posix"})


class MethodEvaluator(LibraryEvaluator):
    def method_call(self, owner: Value, name: str, arguments: list[Value], keywords: Map, place: Place) -> Value | None:
        """The result of `owner.name(...)`. None where the method is not modelled."""
        match owner:
            case Unknown(owner=ExternalCall() as holder) if name in ("append", "extend", "insert"):
                # `config.hooks.append(...)`, where the list is the object's own default. It becomes a list of ours.
                items = Seq(place, [Slot(owner, place)], holder.keywords.created_under)
                holder.keywords.slots[owner.last_name] = Slot(items, owner.place)
                return self._list_method(items, name, arguments, place)
            case Seq():
                return self._list_method(owner, name, arguments, place)
            case Map():
                return self._dict_method(owner, name, arguments, keywords, place)
            case Const() | Encoded() if name in _CONVERSIONS:
                return owner
            case Const():
                return self._text_method(owner, name, arguments, keywords, place)
        return None

    def _text_method(
        self, owner: Const, name: str, arguments: list[Value], keywords: Map, place: Place
    ) -> Value | None:
        """A method of a string, a path or a `string.Template`."""
        match name:
            case "read_text" | "read_bytes":
                return self.file_content(owner, [], keywords, place)
            case "open":
                return self.file_content(owner, arguments, keywords, place)
            case "format":
                named = self._snapshots(keywords)
                return filled_in("format", owner, [self.snapshot(argument) for argument in arguments], named)
            case "substitute" | "safe_substitute":
                mapping = fields(arguments[0]) if arguments else None
                return filled_in("substitute", owner, [], self._snapshots(mapping or keywords))
            case "join" if arguments:
                return self.map_options(arguments[0], partial(self._joined, owner, place))
        return self.string_call(name, owner, arguments, place)

    def _snapshots(self, mapping: Map) -> dict[str, Value]:
        return {key: self.snapshot(slot.value) for key, slot in mapping.slots.items()}

    def _joined(self, separator: Const, place: Place, parts: Value) -> Value:
        """`separator.join(parts)`."""
        slots = slots_of(self.snapshot(parts))
        if separator.value == "\n" and isinstance(parts, Seq) and slots:
            # Lines of a script, written one after the other, keep their positions.
            place = _from_first_to_last(slots[0], slots[-1]) or place
        texts: list[str] = []
        for slot in slots:
            if texts:
                texts.append(as_text(separator))
            texts.append(as_text(slot.value))
        return concatenated(place, texts)

    def _list_method(self, owner: Seq, name: str, arguments: list[Value], place: Place) -> Value:
        """Apply a method of a list or set. One that is not modelled makes the contents unknown."""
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
                self.remove(owner)
            case "remove", [item] if item in owner.items:
                self.remove(owner, only=item)
            case "reverse", [] if self.path_condition == owner.created_under:
                owner.slots.reverse()
            case "index" | "count", _:
                pass
            case _:
                self.mark_unknown(owner, place)
        return Unknown(place)

    def _dict_method(self, owner: Map, name: str, arguments: list[Value], keywords: Map, place: Place) -> Value:
        """Apply a method of a dict. A change that cannot be followed makes the contents unknown."""
        match name, arguments:
            case "copy", []:
                return self.update(self.new_map(place), owner)
            case "keys" | "values" | "items", [] if owner.rest is None:
                return self._dict_view(owner, name, place)
            case "get" | "pop" | "setdefault", [Const(has_holes=False) as key, *rest]:
                default = rest[0] if rest else Const(place, None)
                return self._by_key(owner, name, key, Unknown(place) if owner.rest else default)
            case "update", _:
                self.update(owner, arguments[0] if arguments else Map(place))
                self.update(owner, keywords)
            case "clear", []:
                for existing_key in owner.slots:
                    self.put(owner, existing_key, ABSENT, place)
            case "pop" | "popitem" | "setdefault", _:
                self.mark_unknown(owner, place)
        return Unknown(place)

    def _dict_view(self, owner: Map, name: str, place: Place) -> Seq:
        """`owner.keys()`, `owner.values()` or `owner.items()`, as a list."""
        view = Seq(place, created_under=self.path_condition)
        for key, slot in owner.slots.items():
            key_value = Const(slot.place, key)
            if name == "keys":
                item: Value = key_value
            elif name == "values":
                item = slot.value
            else:
                item = Seq(place, [Slot(key_value, slot.place), slot])
            view.slots.append(Slot(where_present(slot.value, item), slot.place))
        return view

    def _by_key(self, owner: Map, name: str, key: Const, default: Value) -> Value:
        """`owner.get(key, default)`, and the same for `pop` and `setdefault`."""
        found = self.look_up(owner, key.value, lambda: default)
        if name == "pop":
            self.put(owner, key.value, ABSENT, key.place)
        elif name == "setdefault":
            self.put(owner, key.value, found, key.place)
        return found


def _from_first_to_last(first: Slot, last: Slot) -> Place | None:
    """The place that runs from one item of a list to another, if both are written in one file."""
    start, end = first.value.place, last.value.place
    if first.place.source is not last.place.source or start.source is not end.source:
        return None
    return replace(start, end=max(start.end, end.end))
