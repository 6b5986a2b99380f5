"""Tests of text, and operations on it. Each is exact on known text, and otherwise decides or derives."""

import re
import string
from collections.abc import Callable
from typing import Literal

from auditor.analysis.core import regex, regex_shape
from auditor.analysis.core.json_text import expanded, restore, sample
from auditor.analysis.core.regex import Pattern
from auditor.analysis.core.run import Doubt, Run
from auditor.analysis.core.values import (
    Joined,
    List,
    Text,
    Unknown,
    Value,
    bounded,
    join,
    least_known,
    parts_of,
)

Relation = Literal["equals", "contains", "starts", "ends"]

_RELATIONS: dict[Relation, Callable[[str, str], bool]] = {
    "equals": str.__eq__,
    "contains": str.__contains__,
    "starts": str.startswith,
    "ends": str.endswith,
}
_SIDES: tuple[Relation, ...] = ("starts", "ends")
_PLAIN_GLOB = re.compile(r"(\*?)((?:\\.|[^*?\[(\\])*+)(\*?)", re.DOTALL)
_SPACE_AFTER_KEY = re.compile(r'"\w+\\?":\\? \\?"')
_QUOTED_KEY = re.compile(r'"(\w+)\\?"')


def cause_of(*values: Value) -> Unknown:
    cause = least_known(*values)
    assert cause
    return cause


def settled(run: Run, text: Text) -> Text:
    """Unknown text that an earlier test found equal to something is that from then on."""
    known = run.made.get(("equals", text)) if isinstance(text, Unknown) else None
    return known if isinstance(known, str) else text


def is_filled(run: Run, text: Text) -> bool:
    text = settled(run, text)
    if isinstance(text, str):
        return bool(text)
    unknown = [part for part in parts_of(text) if isinstance(part, Unknown) and not part.filled]
    return len(unknown) < len(parts_of(text)) or any(run.decide(("filled", part), part, True) for part in unknown)


def test(run: Run, relation: Relation, text: Text, other: Text) -> bool:
    text, other = settled(run, text), settled(run, other)
    if isinstance(text, str) and isinstance(other, str):
        run.spend(len(text) // 2000)
        return _RELATIONS[relation](text, other)
    if text == other:
        return True
    if isinstance(text, str) and relation == "equals":
        text, other = other, text
    if not other or not text:
        return (not other and relation != "equals") or not is_filled(run, text or other)
    if isinstance(other, str) and not isinstance(text, str):
        return _test_against(run, relation, text, other)
    if isinstance(text, str) and any(isinstance(part, str) and part not in text for part in parts_of(other)):
        return False
    return run.decide((relation, text, other), cause_of(text, other), content=True)


def _test_against(run: Run, relation: Relation, text: Unknown | Joined, literal: str) -> bool:
    parts = parts_of(text)
    edge = parts[-1 if relation == "ends" else 0]
    if relation == "contains":
        if any(isinstance(part, str) and literal in part for part in parts):
            return True
        if (keyed := _in_payload(run, Pattern("ecmascript", re.escape(literal)), text)) is not None:
            return keyed
    elif isinstance(edge, str):
        inner: Relation = "ends" if relation == "ends" else "starts"
        if not _RELATIONS[inner](literal, edge) or (literal == edge and relation != "equals"):
            return relation != "equals" and _RELATIONS[inner](edge, literal)
    if relation == "equals" and isinstance(last := parts[-1], str) and not literal.endswith(last):
        return False
    subject = cause_of(text)
    _note_test(run, subject, literal)
    if [part for part in parts if part != "\n"] == [subject]:
        if _is_ruled_out(run, subject, literal) or (subject.encodes and relation == "equals"):
            return False
        if subject.absolute and relation in ("equals", "starts") and not literal.startswith("/"):
            doubt = Doubt("unknown", f"it tests for the relative path {literal}, and is sent absolute ones")
            return run.perhaps((relation, text, literal), doubt)
    for side in _SIDES:
        known = run.made.get((side, text))
        if isinstance(known, str) and relation in (side, "equals") and not _RELATIONS[side](literal, known):
            return relation == side and _RELATIONS[side](known, literal)
    found = run.decide((relation, text, literal), subject, content=literal != "null")
    if found:
        run.facts["filled", subject] = True
    if found and relation != "contains" and subject is text:
        run.made[relation, text] = literal
    if not found and relation == "contains":
        absent = run.made.setdefault(("lacks", subject), List([]))
        assert isinstance(absent, List)
        absent.items.append(literal)
    return found


def _is_ruled_out(run: Run, subject: Unknown, literal: str) -> bool:
    absent = run.made.get(("lacks", subject))
    missing = [*subject.lacks, *(absent.items if isinstance(absent, List) else ())]
    run.spend(len(missing) // 50)
    return run.facts.get(("filled", subject)) is False or any(str(part) in literal for part in missing)


def _note_test(run: Run, subject: Unknown, literal: str) -> None:
    if subject.encodes and subject.encodes.sent is not None:
        run.examined.add(subject.encodes.sent)
    if subject.field and run.asked[subject.field].choices == ("tool name",):
        for name in re.sub(r"[\^$()]", "", literal).split("|"):
            if name.isidentifier() and name != "null":
                run.names.setdefault(name, run.site)


def payload_sample(run: Run, pattern: Pattern, text: Text) -> str | None:
    """The payload's JSON, where a pattern looks for a quoted word in it. Values hold no bare quotes to fool it."""
    if _QUOTED_KEY.search(pattern.source) and any(
        isinstance(part, Unknown) and part.encodes for part in parts_of(text)
    ):
        return sample(run, expanded(run, text))
    return None


def _in_payload(run: Run, pattern: Pattern, text: Text) -> bool | None:
    if (written := payload_sample(run, pattern, text)) is None:
        return None
    if found := next(regex.find(pattern, written), None):
        return True if _QUOTED_KEY.search(str(found.groups[0])) else None
    words = _QUOTED_KEY.findall(pattern.source)
    is_key = re.search(r'\\?"\w+\\?"[^"]*:', pattern.source)
    open_values = any(re.search(rf'"{word}": ?"?[^\x00-\x7f]', written) for word in words)
    wants_a_space = "|" not in pattern.source and _SPACE_AFTER_KEY.search(pattern.source) and '": ' not in written
    return False if is_key and (wants_a_space or not open_values) else None


def matches(run: Run, pattern: Pattern, text: Text) -> bool:
    text = settled(run, text)
    if pattern.dialect == "glob" and not pattern.flags and (plain := _PLAIN_GLOB.fullmatch(pattern.source)):
        relations: tuple[Relation, ...] = ("equals", "starts", "ends", "contains")
        return test(run, relations[2 * len(plain[1]) + len(plain[3])], text, re.sub(r"\\(.)", r"\1", plain[2]))
    if isinstance(text, str):
        run.spend(1 + len(text) // 200)
        return next(regex.find(pattern, text), None) is not None
    if (keyed := _in_payload(run, pattern, text)) is not None:
        return keyed
    subject = cause_of(text)
    if isinstance(text, Unknown) and run.facts.get(("filled", text)) is False:
        return matches(run, pattern, "")
    _note_test(run, subject, pattern.source)
    if regex_shape.always_matches(pattern):
        return True
    parts = parts_of(strip(text, "\n", left=False))
    is_one_line = not any(isinstance(part, str) and "\n" in part for part in parts)  # grep anchors at each
    first, last = (parts[0], parts[-1]) if is_one_line else (None, None)
    # In a string that is not raw, `\b` is a backspace, which no real call holds.
    if (
        regex_shape.needs_one_of(pattern, "\b" + subject.lacks * (len(parts) == 1))
        or (isinstance(first, str) and regex_shape.refuses_edge(pattern, "start", first[0]))
        or (isinstance(last, str) and regex_shape.refuses_edge(pattern, "end", last[-1]))
    ):
        return False
    if isinstance(first, Unknown) and first.absolute and regex_shape.refuses_edge(pattern, "start", "/"):
        return run.perhaps((pattern, text), Doubt("unknown", "it tests for a relative path, and is sent absolute ones"))
    return run.decide((pattern, text), subject, content=True)


def search(run: Run, pattern: Pattern, text: Text) -> list[Text | None] | None:
    """The first match with its groups. In unknown text, one unknown group stands for each."""
    text = settled(run, text)
    written = text if isinstance(text, str) else payload_sample(run, pattern, text)
    if written is not None and (found := next(regex.find(pattern, written), None)):
        return [group and restore(run, group) for group in found.groups]
    if isinstance(text, str) or not matches(run, pattern, text):
        return None
    return [
        run.derive((pattern, index), text, filled=not index) for index in range(regex_shape.group_count(pattern) + 1)
    ]


def substitute(run: Run, pattern: Pattern, text: str, replace: Callable[[regex.Found], Text], count: int = 0) -> Text:
    pieces: list[Text] = []
    end = 0
    for index, found in enumerate(regex.find(pattern, text), 1):
        run.spend()
        pieces += [text[end : found.start], replace(found)]
        end = found.end
        if index == count:
            break
    return join(*pieces, text[end:])


def change_case(run: Run, text: Text, *, upper: bool = False) -> Text:
    def changed(part: str | Unknown) -> Text:
        if isinstance(part, str):
            return part.upper() if upper else part.lower()
        gone = string.ascii_lowercase if upper else string.ascii_uppercase
        kept = "".join(character for character in part.lacks if not character.isalpha())
        return run.derive(("case", upper), part, filled=part.filled, lacks=kept + gone)

    return join(*map(changed, parts_of(settled(run, text))))


def strip(text: Text, characters: str | None = None, *, left: bool = True, right: bool = True) -> Text:
    """Unknown text is taken to have nothing to strip: without that, it can still be anything."""
    if isinstance(text, Unknown):
        return text
    parts = list(parts_of(text))
    if left and isinstance(parts[0], str):
        parts[0] = parts[0].lstrip(characters)
    if right and isinstance(parts[-1], str):
        parts[-1] = parts[-1].rstrip(characters)
    return join(*parts)


def replace(run: Run, text: Text, old: Text, new: Text, count: int = -1) -> Text:
    if isinstance(text, str) and isinstance(old, str) and (isinstance(new, str) or old not in text):
        run.spend(text.count(old) * len(str(new)) // 200)
        return bounded(text.replace(old, str(new), count))
    return text and run.derive("replace", text, old, new)


def split(run: Run, text: Text, separator: Text | None, most: int = -1) -> List | Unknown:
    text = settled(run, text)
    if isinstance(text, str) and isinstance(separator, str | None):
        run.spend(len(text) // 20)
        return List(list(text) if separator == "" else list(text.split(separator, most)))
    gone = " \t\n" if separator is None else separator if isinstance(separator, str) and len(separator) == 1 else ""
    inherited = text.lacks if isinstance(text, Unknown) else ""
    return run.derive(("split", most), text, separator, kind="list", lacks=inherited + gone * (most < 0))
