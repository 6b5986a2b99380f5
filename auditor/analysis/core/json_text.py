"""Values as JSON text and back, where parts of either may be symbolic."""

import json
import re
from collections.abc import Callable

from auditor.analysis.core.payload import encoded, members
from auditor.analysis.core.run import Run
from auditor.analysis.core.values import (
    TEXT,
    UNDEFINED,
    Joined,
    List,
    NotFollowed,
    Record,
    Symbolic,
    Text,
    Value,
    from_data,
    join,
    join_with,
    parts_of,
)

_DECODER = json.JSONDecoder()
_ENCODER = json.JSONEncoder(ensure_ascii=False)
_NOT_BLANK = re.compile(r"\S")


def expanded(run: Run, text: Text) -> Text:
    """The text with the payload's keys spelt out."""

    def opened(value: Value) -> Value:
        return Record(members(run, value)) if isinstance(value, Record) else value

    def spelt_out(part: str | Symbolic) -> Text:
        if isinstance(part, Symbolic) and part.encodes:
            return dumps(run, part.encodes, opened, part.spacing)
        return part

    return join(*map(spelt_out, parts_of(text)))


def dumps(run: Run, value: Value, convert: Callable[[Value], Value] = lambda value: value, space: str = "") -> Text:
    """`convert` is asked first about each value. `space` follows commas and colons."""
    run.spend()
    value = convert(value)
    if isinstance(value, str):
        return _ENCODER.encode(value)
    if isinstance(value, Record) and value.sent is not None and not value.members:
        run.inputs.examined.add(value.sent)
        if run.setting.payload_text is None:
            return encoded(value, space)
    if isinstance(value, Record) and value.kind == "dict":
        pairs = [(key, item) for key, item in members(run, value).items() if item is not UNDEFINED]
        texts = [
            join(dumps(run, key if isinstance(key, TEXT) else str(key)), f":{space}", dumps(run, item, convert, space))
            for key, item in pairs
        ]
        return join("{", join_with(f",{space}", texts), "}")
    if isinstance(value, List):
        return join("[", join_with(f",{space}", [dumps(run, item, convert, space) for item in value.items]), "]")
    if isinstance(value, Symbolic) and value.kind != "text":
        return run.derive("JSON", value, kind="any", filled=True)
    if isinstance(value, (Symbolic, Joined)):
        return join('"', *(json.dumps(part)[1:-1] if isinstance(part, str) else part for part in parts_of(value)), '"')
    if isinstance(value, int | float | None) or value is UNDEFINED:
        return json.dumps(None if value is UNDEFINED else value)
    raise NotFollowed("writes an object as JSON in a way that is not followed")


def split_after_payload(run: Run, text: Text) -> tuple[Text, str]:
    """The payload, and what follows it, such as the brace that `${input:-{}}` adds. Other text stays whole."""
    payload = (run.setting.payload_text or "").strip()
    if isinstance(text, str):
        if payload and text.startswith(payload):
            return payload, text.removeprefix(payload).strip()
        return text, ""
    first, *rest = parts_of(text)
    if isinstance(first, Symbolic) and first.encodes and len(rest) == 1 and isinstance(rest[0], str):
        return first, rest[0].strip()
    return text, ""


def is_meant_as_text(run: Run, value: Value) -> bool:
    """Note that a guard parses an object of the payload. True in a run that supposes that to work."""
    if not isinstance(value, Record) or not value.sent:
        return False
    run.inputs.reads.setdefault(("JSON text", value.sent), run.site)
    return run.setting.as_intended


def loads(run: Run, text: Text) -> Value:
    """Raises ValueError where the text is certainly not JSON."""
    if isinstance(text, str):
        if _is_payload(run, text):
            return Record(sent=())
        run.spend(len(text) // 50)
        return from_data(json.loads(text))
    parts = [part for part in parts_of(text) if isinstance(part, Symbolic) or part.strip()]
    only = parts[0] if len(parts) == 1 else None
    if isinstance(only, Symbolic) and only.encodes:
        return Record(sent=only.encodes.sent)
    field = run.inputs.asked.get(only.field or ()) if isinstance(only, Symbolic) else None
    _, junk = split_after_payload(run, text)
    if junk or (field and field.is_prose):
        raise ValueError
    return run.derive("JSON", only or text, kind="any", filled=True)


def _is_payload(run: Run, text: str) -> bool:
    payload = run.setting.payload_text
    return payload is not None and text.strip() == payload.strip()


def documents(run: Run, text: Text) -> list[Value]:
    """Any number of JSON values, one after another. Raises ValueError as `loads` does."""
    if not isinstance(text, str) or _is_payload(run, text):
        return [loads(run, text)]
    run.spend(len(text) // 50)
    found = []
    end = 0
    while start := _NOT_BLANK.search(text, end):
        data, end = _DECODER.raw_decode(text, start.start())
        found.append(from_data(data))
    return found
