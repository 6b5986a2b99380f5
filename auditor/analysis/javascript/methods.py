"""The methods of JavaScript's strings, regular expressions, arrays, sets and maps."""

import re
from collections.abc import Iterator
from functools import cmp_to_key

from auditor.analysis.core import numbers, objects, payload, regex, text
from auditor.analysis.core.observations import Relation
from auditor.analysis.core.regex import Pattern
from auditor.analysis.core.values import (
    UNDEFINED,
    Arguments,
    Function,
    Handle,
    Lazy,
    List,
    NotFollowed,
    Record,
    Symbolic,
    Text,
    Value,
    as_bytes,
    join,
    join_with,
    least_known,
)
from auditor.analysis.javascript.objects import JavaScript, is_nullish

_RELATIONS: dict[str, Relation] = {"includes": "contains", "startsWith": "starts", "endsWith": "ends"}
_WITH_CALLBACK = ("some", "every", "find", "findIndex", "filter", "map", "flatMap", "forEach", "reduce")
_ARRAY_ONLY = {"includes", "push", "join", *_WITH_CALLBACK} - {"forEach"}
_CHANGING = ("push", "pop", "shift", "unshift", "splice", "add", "delete", "clear", "sort", "reverse")
_OTHER_TEXT_METHODS = (
    "padStart",
    "padEnd",
    "repeat",
    "search",
    "charCodeAt",
    "codePointAt",
    "localeCompare",
    "substr",
    "trimLeft",
    "trimRight",
    "toLocaleUpperCase",
)
TEXT_METHODS = (
    *_RELATIONS,
    *_OTHER_TEXT_METHODS,
    *["split", "replace", "replaceAll", "match", "matchAll", "slice", "indexOf", "trim", "toLowerCase"],
)

LIST_METHODS = (*_WITH_CALLBACK, "push", "join", "includes")


def new_regex(js: JavaScript, source: Value, flags: Value) -> Handle:
    if isinstance(source, Handle):
        flags = source.parts[1] if is_nullish(flags) else flags
        source = source.parts[0]
    source, letters = js.as_text(source), "" if is_nullish(flags) else js.as_text(flags)
    if not isinstance(letters, str) or set(letters) & set("yv"):
        raise NotFollowed("has a regular expression that is not followed")
    if isinstance(source, str) and not regex.is_valid(Pattern("ecmascript", source, letters)):
        js.fail("SyntaxError")
    return Handle("regex", (source, letters))


def _pattern(compiled: Handle) -> Pattern | None:
    source, flags = compiled.parts
    return Pattern("ecmascript", source, str(flags)) if isinstance(source, str) else None


def _match(js: JavaScript, compiled: Handle, groups: list[Text | None] | tuple[str | None, ...]) -> List:
    found = List([UNDEFINED if group is None else group for group in groups])
    js.matched_by[found] = str(compiled.parts[0])
    return found


def _first_match(js: JavaScript, compiled: Handle, subject: Text) -> Value:
    if pattern := _pattern(compiled):
        groups = text.search(js.run, pattern, subject)
        return _match(js, compiled, groups) if groups else None
    found = bool(subject) and js.truth(js.run.derive("a test", compiled, subject, kind="boolean"))
    return js.run.derive("a match", compiled, subject, kind="list") if found else None


def _all_matches(js: JavaScript, compiled: Handle, subject: Text) -> Iterator[Value]:
    if isinstance(subject, str) and (pattern := _pattern(compiled)):
        yield from (_match(js, compiled, found.groups) for found in text.all_matches(js.run, pattern, subject))
    elif (first := _first_match(js, compiled, subject)) is not None:
        size = len(first.items) if isinstance(first, List) else 1
        for item in js.run.each(js.run.derive("matches", compiled, subject, kind="list", filled=True)):
            yield _match(js, compiled, [js.run.derive(index, item) for index in range(size)])


def regex_method(js: JavaScript, compiled: Handle, name: str, given: Arguments) -> Value:
    subject = js.as_text(given.get(0))
    if name == "test" and "g" in str(compiled.parts[1]) and js.run.setting.concrete:
        if any(scan[0] is compiled for scan in js.scans):
            raise NotFollowed("uses a regular expression again, which goes on from where it last matched")
        return regex_method(js, compiled, "exec", given) is not None
    if name == "exec" and "g" in str(compiled.parts[1]):
        found = next(js.scans.setdefault((compiled, subject), _all_matches(js, compiled, subject)), None)
        js.run.loops.changes += isinstance(subject, str)
        if found is None:
            del js.scans[compiled, subject]
        return found
    if name == "test" and (pattern := _pattern(compiled)):
        return text.matches(js.run, pattern, subject)
    if name in ("test", "exec"):
        found = _first_match(js, compiled, subject)
        return found if name == "exec" else found is not None
    return js.as_text(compiled) if name == "toString" else js.fail("TypeError")


def text_method(js: JavaScript, subject: Text, name: str, given: Arguments) -> Value:
    run, first, subject = js.run, given.get(0), text.settled(js.run, subject)
    single = len(given.positional) == 1
    if name.endswith("All") and isinstance(first, Handle) and "g" not in str(first.parts[-1]):
        js.fail("TypeError")
    match name:
        case "includes" | "startsWith" | "endsWith" if single:
            return (
                js.fail("TypeError")
                if isinstance(first, Handle) and first.kind == "regex"
                else text.test(run, _RELATIONS[name], subject, js.as_text(first))
            )
        case "toLowerCase" | "toUpperCase" | "toLocaleLowerCase":
            return text.change_case(run, subject, upper="Upper" in name)
        case "trim" | "trimStart" | "trimEnd" | "trimLeft" | "trimRight":
            return text.strip(
                subject, left=not name.endswith(("End", "Right")), right=not name.endswith(("Start", "Left"))
            )
        case "toString" | "normalize" | "valueOf":
            return subject
        case "search" if isinstance(first, Handle) and _first_match(js, first, subject) is None:
            return -1
        case "concat":
            return join(subject, *map(js.as_text, given.positional))
        case "indexOf" if single:
            return numbers.position(run, subject, js.as_text(first))
        case "lastIndexOf" if single and isinstance(subject, str) and isinstance(first, str):
            return subject.rfind(first)
        case "split":
            pieces = _split(js, subject, first)
            return (
                pieces
                if single or not isinstance(pieces, List)
                else list_method(js, pieces, "slice", Arguments([0, given.get(1)], {}))
            )
        case "match" | "matchAll":
            compiled = first if isinstance(first, Handle) else new_regex(js, first, UNDEFINED)
            if name == "matchAll":
                return Lazy(_all_matches(js, compiled, subject))
            if "g" not in str(compiled.parts[1]) or (found := _first_match(js, compiled, subject)) is None:
                return _first_match(js, compiled, subject)
            if not isinstance(subject, str) or not isinstance(found, List):
                return run.derive("matches", compiled, subject, kind="list", filled=True)
            return List([match.items[0] for match in _all_matches(js, compiled, subject) if isinstance(match, List)])
        case "replace" | "replaceAll":
            return _replace(js, subject, first, given.get(1), every=name == "replaceAll")
        case "slice" | "substring" | "charAt" | "at":
            bounds = [
                bound
                for bound in given.positional
                if isinstance(bound, int) and (bound >= 0 or name in ("slice", "at"))
            ]
            if not isinstance(subject, str) or len(bounds) < len(given.positional):
                return objects.some_of(run, subject, name, *given.positional)
            start, end, *_ = [*(sorted(bounds) if name == "substring" else bounds or [0]), None]
            return subject[start:end] if name in ("slice", "substring") else subject[start:][:1]
        case "repeat" if isinstance(subject, str) and isinstance(first, int) and len(subject) * first < 1000:
            return subject * first
    if name not in (*TEXT_METHODS, "lastIndexOf"):
        js.fail("TypeError")
    return run.derive(
        name, subject, *given.positional, kind="text" if name.startswith(("pad", "rep", "sub")) else "any"
    )


def buffer_method(js: JavaScript, subject: Handle, name: str, given: Arguments) -> Value:
    if name in ("slice", "subarray"):
        return as_bytes(js.as_text(text_method(js, js.as_text(subject), "slice", given)))
    if name in ("toString", "includes", "indexOf", "lastIndexOf"):
        return text_method(js, js.as_text(subject), name, given)
    if name in TEXT_METHODS or name.startswith(("trim", "toUpper")):
        js.fail("TypeError")
    raise NotFollowed(f"uses {name} on a Buffer, which is not followed")


def _split(js: JavaScript, subject: Text, separator: Value) -> Value:
    if not isinstance(separator, Handle):
        return text.split(js.run, subject, js.as_text(separator))
    if not isinstance(subject, str) or not (pattern := _pattern(separator)):
        return js.run.derive("split", subject, separator, kind="list", filled=True)
    pieces = regex.split(subject, [found for found in regex.find(pattern, subject) if found.end > found.start])
    return objects.gathered(js.run, (UNDEFINED if piece is None else piece for piece in pieces))


def _replace(js: JavaScript, subject: Text, old: Value, new: Value, *, every: bool) -> Text:
    run = js.run
    if not isinstance(old, Handle):
        if isinstance(new, Function):
            raise NotFollowed("replaces text in a way that is not followed")
        return text.replace(run, subject, js.as_text(old), js.as_text(new), -1 if every else 1)
    if not isinstance(subject, str) or not (pattern := _pattern(old)):
        for match in _all_matches(js, old, subject) if isinstance(new, Function) else ():
            js.apply(new, *js.items(match))
        return subject and run.derive("replace", subject, old, new)

    def replaced(found: regex.Found) -> Text:
        if isinstance(new, Function):
            return js.as_text(js.apply(new, *_match(js, old, found.groups).items, found.start, subject))
        template = js.as_text(new)
        groups = {"$": "$", "&": found.groups[0], **{str(index): group for index, group in enumerate(found.groups)}}
        filled = re.sub(r"\$([$&1-9])", lambda mark: groups.get(mark[1], mark[0]) or "", str(template))
        return filled if isinstance(template, str) else template

    return text.substitute(run, pattern, subject, replaced, "g" not in pattern.flags)


def _with_callback(js: JavaScript, subject: List | Symbolic | Lazy, name: str, given: Arguments) -> Value:
    run, function, kept = js.run, given.get(0), List([])
    if isinstance(subject, Symbolic) and name == "filter" and not isinstance(function, Function):
        return subject  # `filter(Boolean)` leaves a list that can still be anything
    total = given.get(1)
    for index, item in enumerate(js.items(subject)):
        position = run.derive("an index", item, kind="number") if isinstance(subject, Symbolic) else index
        if name == "reduce":
            total = (
                item if not index and len(given.positional) < 2 else js.apply(function, total, item, position, subject)
            )
            run.loops.changes += 1
            continue
        result = js.call(function, Arguments([item, position, subject], {}, given.get(1)))
        if name in ("map", "flatMap"):
            for value in js.items(result) if name == "flatMap" and getattr(result, "kind", "") == "list" else [result]:
                objects.append(run, kept, value)
        elif name != "forEach" and js.truth(result) != (name == "every"):
            if name != "filter":
                return {"some": True, "every": False, "find": item, "findIndex": position}[name]
            objects.append(run, kept, item)
    endings: dict[str, Value] = {
        "some": False,
        "every": True,
        "find": UNDEFINED,
        "findIndex": -1,
        "forEach": UNDEFINED,
        "reduce": total,
    }
    return endings.get(name, kept)


def unknown_method(js: JavaScript, subject: Symbolic, name: str, given: Arguments) -> Value:
    run = js.run
    if name in _WITH_CALLBACK:
        return _with_callback(js, subject, name, given)
    if subject.kind == "list" and name in ("includes", "indexOf"):
        found = objects.contains(run, subject, given.get(0))
        return found if name == "includes" else run.derive(name, subject, given.get(0), kind="number") if found else -1
    if subject.kind == "list" and name in ("slice", "concat", "join"):
        return run.derive(name, subject, *given.positional, kind="text" if name == "join" else "list")
    if (
        subject.kind != "list"
        and (name in TEXT_METHODS or name.startswith(("trim", "to")))
        and name not in ("toISOString", "toFixed")
    ):
        return text_method(js, subject, name, given) if not name.startswith("toLocale") else subject
    return js.call_unknown(name, subject, given)


def list_method(js: JavaScript, subject: List, name: str, given: Arguments) -> Value:
    run, items, first = js.run, subject.items, given.get(0)
    if name in (_ARRAY_ONLY if subject.kind == "set" else ("has", "add")):
        js.fail("TypeError")
    if name in _WITH_CALLBACK:
        return _with_callback(js, subject, name, given)
    run.loops.changes += name in _CHANGING
    bounds = [bound for bound in given.positional if isinstance(bound, int)]
    match name:
        case "push" | "add":
            for value in given.positional:
                objects.append(run, subject, value)
            return subject if name == "add" else len(items)
        case "includes" | "has" | "indexOf" | "delete":
            at = next((at for at, item in enumerate(items) if js.same(item, first)), -1)
            if name == "delete" and at >= 0:
                del items[at]
            return at if name == "indexOf" else at >= 0
        case "join":
            between = "," if first is UNDEFINED else js.as_text(first)
            return join_with(between, ["" if is_nullish(item) else js.as_text(item) for item in items])
        case "pop" | "shift":
            return items.pop(-(name == "pop")) if items else UNDEFINED
        case "unshift":
            items[:0] = given.positional
            return len(items)
        case "slice" | "at" if len(bounds) == len(given.positional):
            start, end, *_ = [*(bounds or [0]), None]
            return List(items[start:end]) if name == "slice" else [*items[start:], UNDEFINED][0]
        case "concat" | "flat":
            parts = [subject, *given.positional] if name == "concat" else items
            return objects.gathered(
                run,
                (
                    item
                    for part in parts
                    for item in (js.items(part) if getattr(part, "kind", "") == "list" else [part])
                ),
            )
        case "reverse" | "clear":
            getattr(items, name)()
            return subject
        case "sort":
            _sort(js, items, first)
            return subject
        case "values" | "entries":
            return List([*items] if name == "values" else [List([index, item]) for index, item in enumerate(items)])
        case "toString":
            return js.as_text(subject)
        case "slice":
            return objects.some_of(run, subject, *given.positional)
    raise NotFollowed(f"uses {name}, which is not followed")


def _sort(js: JavaScript, items: list[Value], function: Value) -> None:
    """Symbolic values keep their order, which is one of those that they can have."""

    def order(left: Value, right: Value) -> int:
        if function is UNDEFINED:
            return -js.truth(js.binary("<", js.as_text(left), js.as_text(right)))
        return -js.truth(js.binary("<", js.apply(function, left, right), 0))

    if not least_known(*items):
        items.sort(key=cmp_to_key(order))


def map_method(js: JavaScript, subject: Record, name: str, given: Arguments) -> Value:
    run, key = js.run, given.get(0)
    match name:
        case "get" | "has":
            found = objects.look_up(run, subject, key)
            return found if name == "get" else found is not UNDEFINED
        case "set":
            payload.store(run, subject, key, given.get(1))
            return subject
        case "keys" | "values":
            return List([*getattr(subject.members, name)()])
        case "entries":
            return List([*js.items(subject)])
        case "forEach":
            for entry, value in list(subject.members.items()):
                js.call(key, Arguments([value, entry], {}, given.get(1)))
            return UNDEFINED
    raise NotFollowed(f"uses {name}, which is not followed")
