"""Python's operators on evaluated values: arithmetic, concatenation, comparison and subscripts."""

import ast
import operator
import posixpath
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from auditor.analysis.configs.choices import may_be_absent, plain
from auditor.analysis.configs.methods import MethodEvaluator
from auditor.analysis.configs.state import slots_of
from auditor.analysis.configs.strings import as_text, concatenated, filled_in
from auditor.analysis.configs.values import (
    Choice,
    Const,
    Encoded,
    ExternalCall,
    Map,
    Place,
    Seq,
    Unknown,
    Value,
    is_none,
    options,
)

_COMPARISONS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Is: operator.eq,
    ast.IsNot: operator.ne,
    ast.In: lambda item, items: item in items,
    ast.NotIn: lambda item, items: item not in items,
}
_ARITHMETIC = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul}
_CHARACTERS_PER_STEP = 1000
_MOST_PROFILES = 8  # entries of a dict that is indexed with an unknown key


class OperatorEvaluator(MethodEvaluator):
    def operate(self, op: ast.operator, left: Value, right: Value, place: Place) -> Value:
        """The result of a binary operator."""
        if isinstance(op, ast.Add) and (_may_be_a_list(left) or _may_be_a_list(right)):
            joined = self.extend(self.new_seq(place), left)
            return self.extend(joined, right)
        return self.map_pairs(left, right, partial(self._operate_on_options, op, place))

    def _operate_on_options(self, op: ast.operator, place: Place, left: Value, right: Value) -> Value:
        match op, left, right:
            case ast.BitOr(), Map(), _:
                merged = self.update(self.new_map(place), left)
                return self.update(merged, right)
            case ast.Add(), Encoded(), Const(value=str(tail)) if not tail.strip():  # json.dumps(config) + "\n"
                return left
            case (ast.Add(), Const(value=str()), _) | (ast.Add(), _, Const(value=str())):
                return self.as_one_string([left, right], _place_of_sum(left, right, place))
            case ast.Div(), Const(value=str(folder)), _:
                return concatenated(place, [posixpath.join(folder, as_text(right))])
            case ast.Mod(), Const(value=str()) as template, _:
                return _percent_formatted(template, self.snapshot(right))
            case _, Const(value=int(a)), Const(value=int(b)) if type(op) in _ARITHMETIC and abs(a) + abs(b) < 2**32:
                return Const(place, _ARITHMETIC[type(op)](a, b))
        return Unknown(place)

    def as_one_string(self, parts: Sequence[Value], place: Place) -> Value:
        """The text of each part, joined."""
        texts = [as_text(self.snapshot(part)) for part in parts]
        self.budget.spend(sum(len(text) for text in texts) // _CHARACTERS_PER_STEP)
        return concatenated(place, texts)

    def compare(self, op: ast.cmpop, place: Place, left: Value, right: Value) -> Value:
        """The result of `==`, `is`, `in` or their opposites. Unknown unless both sides are known."""
        self.observed.compared.append((left, right))
        if isinstance(op, ast.Is | ast.IsNot) and is_none(right) and not _may_be_none(left):
            holds = is_none(left) if isinstance(op, ast.Is) else not is_none(left)
            return Const(place, holds)
        if isinstance(op, ast.In | ast.NotIn) and isinstance(right, Map):
            right = Seq(place, slots_of(right))
        try:
            comparison = _COMPARISONS[type(op)]
            return Const(place, comparison(plain(self.snapshot(left)), plain(self.snapshot(right))))
        except (KeyError, TypeError, ValueError):
            return Unknown(place)

    def get_item(self, place: Place, owner: Value, key: Value) -> Value:
        """`owner[key]`."""
        self.observed.indexed.append((owner, key))
        match owner, key:
            case Map(), Const():
                return self.look_up(owner, key.value, lambda: Unknown(place))
            case Map(rest=None), Unknown() if 0 < len(owner.slots) <= _MOST_PROFILES:
                return _any_value_of(owner, key, place)
            case Seq(), Const(value=int(index)) if -len(owner.slots) <= index < len(owner.slots):
                if not any(may_be_absent(item) for item in owner.items):
                    return owner.items[index]
        return Unknown(place)

    def set_item(self, owner: Value, key: Value, value: Value, place: Place) -> None:
        """`owner[key] = value`. Anything but a known key of a dict makes the contents unknown."""

        def store(container: Value, name: Value) -> Value:
            if isinstance(container, Map) and isinstance(name, Const) and not name.has_holes:
                self.put(container, name.value, value, place)
            elif isinstance(container, Map | Seq):
                self.mark_unknown(container, place)
            return container

        self.map_pairs(owner, key, store)


def _may_be_a_list(value: Value) -> bool:
    return any(isinstance(option, Seq) for option in options(value))


def _may_be_none(value: Value) -> bool:
    """Whether only a run can tell if the value is None."""
    # By convention a call to a capitalised name makes an object.
    is_new_object = isinstance(value, ExternalCall) and value.last_name[:1].isupper()
    return isinstance(value, Unknown) and not is_new_object


def _place_of_sum(left: Value, right: Value, otherwise: Place) -> Place:
    """The place that covers both operands, where a literal and another string are written side by side with `+`."""
    if isinstance(left, Const) and left.place.source is right.place.source:
        between = otherwise.source.text[left.place.end : right.place.start]
        if between.strip() == "+":
            return replace(left.place, end=right.place.end)
    return otherwise


def _percent_formatted(template: Const, given: Value) -> Value:
    """`template % given`."""
    if isinstance(given, Seq):
        return filled_in("%", template, given.items, {})
    named = {key: slot.value for key, slot in given.slots.items()} if isinstance(given, Map) else {}
    return filled_in("%", template, [given], named)


def _any_value_of(profiles: Map, key: Value, place: Place) -> Value:
    """A choice among a dict's values, for a table of profiles from which an unknown key picks one."""
    *others, result = [slot.value for slot in profiles.slots.values()]
    for other in reversed(others):
        result = Choice(place, Unknown(key.place), other, result)
    return Unknown(place) if may_be_absent(result) else result
