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

_KINDS = {type(None): "none", bool: "boolean", int: "number", float: "number", str: "text", Joined: "text"}


def kind_of(run: Run, value: Value) -> str:
    """`none`, `boolean`, `number`, `text`, `list`, `record` or `other`."""
    if not isinstance(value, Symbolic):
        return {**_KINDS, List: "list", Record: "record"}.get(type(value), "other")
    if value.kind != "any":
        return value.kind
    if run.decide(("is text", value), value, usual=True):
        return "text"
    return next((kind for kind in ("record", "list") if run.decide((kind, value), value)), "number")


def equal(run: Run, left: Value, right: Value) -> bool:
    """By content, as in Python and jq."""
    run.spend()
    if isinstance(right, Symbolic) and not isinstance(left, Symbolic):
        left, right = right, left
    if isinstance(left, Symbolic) and not isinstance(right, TEXT):
        if isinstance(right, bool) and left.kind in ("boolean", "any"):
            return run.decide(("true", left), left, content=True) == right
        if isinstance(right, int | float) and left.kind in ("number", "any"):
            return numbers.compare(run, "==", left, right)
        possible = left.kind in ("any", "list") and not (right in (None, UNDEFINED) and (left.field or left.filled))
        return possible and run.decide(("equals", left, right), left)
    if isinstance(left, TEXT) and isinstance(right, TEXT):
        return text.test(run, "equals", left, right)
    if isinstance(left, List) and isinstance(right, List):
        if "set" in (left.kind, right.kind):
            return all(
                contains(run, one, item) for one, other in ((left, right), (right, left)) for item in other.items
            )
        same_form = (left.kind, len(left.items)) == (right.kind, len(right.items))
        return same_form and all(equal(run, *pair) for pair in zip(left.items, right.items, strict=True))
    if isinstance(left, Record) and isinstance(right, Record) and left.kind == right.kind == "dict":
        ours, theirs = payload.members(run, left), payload.members(run, right)
        return ours.keys() == theirs.keys() and all(equal(run, ours[key], theirs[key]) for key in ours)
    if isinstance(left, Handle) and isinstance(right, Handle):
        return left.kind == right.kind and equal(run, List([*left.parts]), List([*right.parts]))
    return left == right


def contains(run: Run, container: List | Symbolic, item: Value) -> bool:
    if isinstance(container, List):
        return any(equal(run, member, item) for member in container.items)
    if container.kind != "list" and isinstance(item, TEXT):
        return text.test(run, "contains", container, item)
    return run.decide(("has", container, item), text.cause_of(container, item), content=True)


def look_up(run: Run, record: Record, key: Value) -> Value:
    """UNDEFINED where the record has no such member. A symbolic key is tried against each."""
    if not isinstance(key, (*PARTLY_KNOWN, List, Handle)) and not isinstance(
        next(iter(record.members), ""), PARTLY_KNOWN
    ):
        if record.kind in ("dict", "map") and key not in record.members:
            text.note_look_up(run, key, list(record.members))
        return payload.member(run, record, key)
    entries = list(payload.members(run, record).items())
    return next((value for name, value in entries if equal(run, key, name)), UNDEFINED)


def inner(run: Run, whole: Symbolic, key: Value) -> Symbolic:
    """A member or an item of a symbolic value."""
    if whole.field is not None and isinstance(key, str):
        run.inputs.reads.setdefault(("field", (*whole.field, key)), run.site)
    found = run.item(whole, key) if isinstance(key, int | Symbolic) else run.derive("a member", whole, key, kind="any")
    if run.setting.as_intended and whole.field is not None and isinstance(key, str):
        found.field = (*whole.field, key)
    return found


def items(run: Run, value: Value) -> Iterator[Value]:
    if isinstance(value, List):
        for item in value.items:
            run.spend()
            run.inputs.listed.add(item)
            yield item
    elif isinstance(value, Lazy):
        yield from value.items
    elif isinstance(value, str):
        yield from items(run, List([*value]))
    elif isinstance(value, PARTLY_KNOWN):
        yield from run.each(value if isinstance(value, Symbolic) else run.derive("characters", value, kind="list"))
    else:
        raise NotFollowed("loops over something that is not followed")


def gathered(run: Run, values: Iterable[Value]) -> List:
    found = List([])
    for value in values:
        append(run, found, value)
    return found


def append(run: Run, target: List, value: Value) -> None:
    if len(target.items) >= limits.SCRIPT_ITEMS:
        raise CutShort("builds too long a list")
    if target.kind != "set" or isinstance(value, PARTLY_KNOWN) or value not in target.items:
        run.spend(len(target.items) // 100 if target.kind == "set" else 0)
        target.items.append(value)
        run.loops.changes += 1


def size(run: Run, value: Value) -> int | Symbolic:
    if isinstance(value, List | Record):
        return len(value.items if isinstance(value, List) else payload.members(run, value))
    if not isinstance(value, TEXT):
        raise NotFollowed("takes a length that is not followed")
    return numbers.length(run, value)


def is_text(value: Value) -> bool:
    return isinstance(value, str | Joined) or (isinstance(value, Symbolic) and value.kind == "text")


def some_of(run: Run, whole: Value, *bounds: Value) -> Value:
    """A slice of something that is not wholly known."""
    if whole == "":
        return ""
    kind = whole.kind if isinstance(whole, Symbolic) else "list" if isinstance(whole, List) else "text"
    return run.derive("a slice", whole, *bounds, kind=kind)
