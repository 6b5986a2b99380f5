"""Lists and records, as far as the languages agree about them."""

from collections.abc import Iterable, Iterator

from auditor.analysis.core import numbers, payload, text
from auditor.analysis.core.run import Run
from auditor.analysis.core.values import (
    PARTLY_KNOWN,
    TEXT,
    UNDEFINED,
    CutShort,
    Handle,
    Joined,
    Lazy,
    List,
    NotFollowed,
    Record,
    Symbolic,
    Value,
)
from auditor.project import limits

_KINDS = {
    type(None): "none",
    bool: "boolean",
    int: "number",
    float: "number",
    str: "text",
    Joined: "text",
    List: "list",
    Record: "record",
}
_MATCHED_BY_CONTENT = (*PARTLY_KNOWN, List, Handle)  # keys that a plain look-up would miss


def kind_of(run: Run, value: Value) -> str:
    """`none`, `boolean`, `number`, `text`, `list`, `record` or `other`. For a value of any kind, that is decided."""
    if not isinstance(value, Symbolic):
        return _KINDS.get(type(value), "other")
    if value.kind != "any":
        return value.kind
    if run.decide(("is text", value), value, usual=True):
        return "text"
    for kind in ("record", "list"):
        if run.decide((kind, value), value):
            return kind
    return "number"


def equal(run: Run, left: Value, right: Value) -> bool:
    """Whether two values have the same content, as `==` asks in Python and jq."""
    run.spend()
    if isinstance(right, Symbolic) and not isinstance(left, Symbolic):
        left, right = right, left
    if isinstance(left, TEXT) and isinstance(right, TEXT):
        return text.test(run, "equals", left, right)
    if isinstance(left, Symbolic):
        return _symbolic_equals(run, left, right)
    if isinstance(left, List) and isinstance(right, List):
        return _lists_equal(run, left, right)
    if isinstance(left, Record) and isinstance(right, Record) and left.kind == right.kind == "dict":
        ours, theirs = payload.members(run, left), payload.members(run, right)
        return ours.keys() == theirs.keys() and all(equal(run, ours[key], theirs[key]) for key in ours)
    if isinstance(left, Handle) and isinstance(right, Handle):
        return left.kind == right.kind and equal(run, List([*left.parts]), List([*right.parts]))
    return left == right


def _symbolic_equals(run: Run, symbolic: Symbolic, other: Value) -> bool:
    """Whether a symbolic value equals something that is not text. It is a decision, where their kinds allow it."""
    if isinstance(other, bool) and symbolic.kind in ("boolean", "any"):
        is_true = run.decide(("true", symbolic), symbolic, content=True)
        return is_true == other
    if isinstance(other, (int, float)) and symbolic.kind in ("number", "any"):
        return numbers.compare(run, "==", symbolic, other)
    if symbolic.kind not in ("any", "list"):
        return False
    if other in (None, UNDEFINED) and (symbolic.field or symbolic.filled):  # it is known to be there
        return False
    return run.decide(("equals", symbolic, other), symbolic)


def _lists_equal(run: Run, left: List, right: List) -> bool:
    if "set" in (left.kind, right.kind):
        has_all_of_right = all(contains(run, left, item) for item in right.items)
        return has_all_of_right and all(contains(run, right, item) for item in left.items)
    if left.kind != right.kind or len(left.items) != len(right.items):
        return False
    return all(equal(run, ours, theirs) for ours, theirs in zip(left.items, right.items, strict=True))


def contains(run: Run, container: List | Symbolic, item: Value) -> bool:
    """Whether a list has an item. A symbolic value that is not a list is searched as text."""
    if isinstance(container, List):
        return any(equal(run, member, item) for member in container.items)
    if container.kind != "list" and isinstance(item, TEXT):
        return text.test(run, "contains", container, item)
    return run.decide(("has", container, item), text.cause_of(container, item), content=True)


def look_up(run: Run, record: Record, key: Value) -> Value:
    """A record's member, or UNDEFINED. Where either side's keys are symbolic, each pair is compared."""
    if isinstance(key, _MATCHED_BY_CONTENT) or payload.has_symbolic_keys(record):
        for name, value in list(payload.members(run, record).items()):
            if equal(run, key, name):
                return value
        return UNDEFINED
    if record.kind in ("dict", "map") and key not in record.members:
        text.note_look_up(run, key, list(record.members))
    return payload.member(run, record, key)


def inner(run: Run, whole: Symbolic, key: Value) -> Symbolic:
    """A member or an item of a symbolic value. Below a field of the payload, the read is noted."""
    if isinstance(key, (int, Symbolic)):
        return run.item(whole, key)
    if whole.field is None or not isinstance(key, str):
        return run.derive("a member", whole, key, kind="any")
    path = (*whole.field, key)
    run.inputs.reads.setdefault(("field", path), run.site)
    member = run.derive("a member", whole, key, kind="any")
    if run.setting.as_intended:
        member.field = path
    return member


def items(run: Run, value: Value) -> Iterator[Value]:
    """What a loop over the value goes through."""
    if isinstance(value, List):
        for item in value.items:
            run.spend()
            run.inputs.listed.add(item)
            yield item
    elif isinstance(value, Lazy):
        yield from value.items
    elif isinstance(value, str):
        yield from items(run, List([*value]))
    elif isinstance(value, Symbolic):
        yield from run.each(value)
    elif isinstance(value, Joined):
        yield from run.each(run.derive("characters", value, kind="list"))
    else:
        raise NotFollowed("loops over something that is not followed")


def gathered(run: Run, values: Iterable[Value]) -> List:
    """A new list of the values, within the limit on its length."""
    found = List([])
    for value in values:
        append(run, found, value)
    return found


def append(run: Run, target: List, value: Value) -> None:
    """Add an item to a list, or to a set that is not known to have it."""
    if len(target.items) >= limits.SCRIPT_ITEMS:
        raise CutShort("builds too long a list")
    if target.kind == "set":
        if not isinstance(value, PARTLY_KNOWN) and value in target.items:
            return
        run.spend(len(target.items) // 100)
    target.items.append(value)
    run.loops.changes += 1


def size(run: Run, value: Value) -> int | Symbolic:
    if isinstance(value, List):
        return len(value.items)
    if isinstance(value, Record):
        return len(payload.members(run, value))
    if not isinstance(value, TEXT):
        raise NotFollowed("takes a length that is not followed")
    return numbers.length(run, value)


def is_text(value: Value) -> bool:
    return isinstance(value, (str, Joined)) or (isinstance(value, Symbolic) and value.kind == "text")


def some_of(run: Run, whole: Value, *bounds: Value) -> Value:
    """A slice of something that is not wholly known."""
    if whole == "":
        return ""
    if isinstance(whole, Symbolic):
        return run.derive("a slice", whole, *bounds, kind=whole.kind)
    return run.derive("a slice", whole, *bounds, kind="list" if isinstance(whole, List) else "text")
