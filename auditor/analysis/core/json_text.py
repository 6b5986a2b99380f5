"""Values as JSON text and back, where parts of either may be unknown."""

import json
import re
from collections.abc import Callable

from auditor.analysis.core.payload import encoded, members
from auditor.analysis.core.run import Run
from auditor.analysis.core.values import (
    TEXT,
    UNDEFINED,
    CutShort,
    Joined,
    List,
    NotFollowed,
    Record,
    Text,
    Unknown,
    Value,
    join,
    join_with,
    parts_of,
)
from auditor.project import limits

_FIRST_STAND_IN = 0x100000  # a plane of Unicode for private use
_DECODER = json.JSONDecoder()
_NOT_BLANK = re.compile(r"\S")
STAND_IN = re.compile("([\ufffc\U00100000-\U0010ffff])")  # U+FFFC: an unknown part of a script that a request builds


def sample(run: Run, text: Text) -> str:
    """Text for a parser or a regex engine, with one character for each unknown part. `restore` undoes it."""
    if isinstance(text, str):
        return text
    run.stand_ins += [part for part in parts_of(text) if isinstance(part, Unknown) and part not in run.stand_ins]
    if len(run.stand_ins) > limits.SCRIPT_ITEMS:
        raise CutShort("builds too long a text")
    return "".join(
        part if isinstance(part, str) else chr(_FIRST_STAND_IN + run.stand_ins.index(part)) for part in parts_of(text)
    )


def restore(run: Run, text: str) -> Text:
    if text.isascii():
        return text

    def original(character: str) -> Text:
        if character == "\ufffc":
            return Unknown("world", source="it is built from values that are not known")
        index = ord(character) - _FIRST_STAND_IN
        return run.stand_ins[index] if index < len(run.stand_ins) else character

    return join(*(original(piece) if index % 2 else piece for index, piece in enumerate(STAND_IN.split(text))))


def expanded(run: Run, text: Text) -> Text:
    """The text with the payload's keys spelt out."""

    def opened(value: Value) -> Value:
        return Record(members(run, value)) if isinstance(value, Record) else value

    return join(
        *(
            dumps(run, part.encodes, opened, part.spacing) if isinstance(part, Unknown) and part.encodes else part
            for part in parts_of(text)
        )
    )


def dumps(run: Run, value: Value, convert: Callable[[Value], Value] = lambda value: value, space: str = "") -> Text:
    """`convert` is asked first about each value. `space` follows commas and colons."""
    run.spend()
    value = convert(value)
    if isinstance(value, Record) and value.sent is not None and not value.members:
        run.examined.add(value.sent)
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
    if isinstance(value, Unknown) and value.kind != "text":
        return run.derive("JSON", value, kind="any", filled=True)
    if isinstance(value, Unknown | Joined):
        return join('"', *(json.dumps(part)[1:-1] if isinstance(part, str) else part for part in parts_of(value)), '"')
    if isinstance(value, str | int | float | None) or value is UNDEFINED:
        return json.dumps(None if value is UNDEFINED else value, ensure_ascii=False)
    raise NotFollowed("writes an object as JSON in a way that is not followed")


def junk_after_payload(text: Text) -> str:
    """Such as the brace that `${input:-{}}` adds."""
    first, *rest = parts_of(text) or [""]
    is_payload = isinstance(first, Unknown) and first.encodes
    return rest[0].strip() if is_payload and len(rest) == 1 and isinstance(rest[0], str) else ""


def is_meant_as_text(run: Run, value: Value) -> bool:
    """Note that a guard parses an object of the payload. True in a run that supposes that to work."""
    if not isinstance(value, Record) or not value.sent:
        return False
    run.reads.setdefault(("JSON text", value.sent), run.site)
    return run.setting.generous


def loads(run: Run, text: Text) -> Value:
    """Raises ValueError where the text is certainly not JSON."""
    parts = [part for part in parts_of(text) if isinstance(part, Unknown) or part.strip()]
    if len(parts) == 1 and isinstance(parts[0], Unknown):
        record, field = parts[0].encodes, parts[0].field
        if field and field in run.asked and run.asked[field].is_prose:
            raise ValueError
        return Record(sent=record.sent) if record else run.derive("JSON", parts[0], kind="any", filled=True)
    if junk_after_payload(text):
        raise ValueError
    try:
        return from_data(run, json.loads(sample(run, text)))
    except ValueError:
        if isinstance(text, str):
            raise
        return run.derive("JSON", text, kind="any", filled=True)


def documents(run: Run, text: Text) -> list[Value]:
    """Any number of JSON values, one after another."""
    written, found, end = sample(run, text), [], 0
    while start := _NOT_BLANK.search(written, end):
        try:
            data, end = _DECODER.raw_decode(written, start.start())
        except ValueError:
            return [loads(run, text)]
        found.append(from_data(run, data))
    return found


def from_data(run: Run, data: object) -> Value:
    """What a library call of our own returned."""
    if type(data) is str and data.isascii():
        return data
    run.spend()
    if isinstance(data, dict):
        return Record({from_data(run, key): from_data(run, item) for key, item in data.items()})
    if isinstance(data, list | tuple):
        return List([from_data(run, item) for item in data], "list" if isinstance(data, list) else "tuple")
    if isinstance(data, str):
        return restore(run, data)
    if isinstance(data, int | float | None):
        return data
    raise NotFollowed(f"uses a {type(data).__name__}, which is not followed")
