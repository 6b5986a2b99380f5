"""Tests of text, and operations on it. Each is exact on known text, and otherwise decides or derives."""

import re
from collections.abc import Callable
from functools import lru_cache

from auditor.analysis.core import regex
from auditor.analysis.core.json_text import expanded
from auditor.analysis.core.observations import Comparison, Relation
from auditor.analysis.core.regex import Pattern
from auditor.analysis.core.run import Run
from auditor.analysis.core.values import Joined, List, Symbolic, Text, Value, bounded, join, least_known, parts_of
from auditor.matching.regex_syntax import group_names

_RELATIONS: dict[Relation, Callable[[str, str], bool]] = {
    "equals": str.__eq__,
    "contains": str.__contains__,
    "starts": str.startswith,
    "ends": str.endswith,
}
# By whether a glob has a star before its text, and after it.
GLOB_RELATIONS: dict[tuple[bool, bool], Relation] = {
    (False, False): "equals",
    (False, True): "starts",
    (True, False): "ends",
    (True, True): "contains",
}
_PLAIN_GLOB = re.compile(r"(\*?)((?:\\.|[^*?\[(\\])*+)(\*?)", re.DOTALL)
_KEY_IN_PATTERN = re.compile(r'"(\w+)\\?"[^"]*:')
_SPACE_AFTER_KEY = re.compile(r'"\w+\\?":\\? \\?"')


def cause_of(*values: Value) -> Symbolic:
    cause = least_known(*values)
    assert cause
    return cause


def settled(run: Run, text: Text) -> Text:
    """Symbolic text that an earlier test found equal to something is that from then on."""
    if not isinstance(text, Symbolic):
        return text
    known = run.path.made.get(("equals", text))
    return known if isinstance(known, str) else text


def is_filled(run: Run, text: Text) -> bool:
    text = settled(run, text)
    if isinstance(text, str):
        return bool(text)
    parts = parts_of(text)
    if any(isinstance(part, str) or part.filled for part in parts):
        return True
    return any(isinstance(part, Symbolic) and run.is_filled(part, usual=True) for part in parts)


def test(run: Run, relation: Relation, text: Text, other: Text) -> bool:
    text, other = settled(run, text), settled(run, other)
    if isinstance(text, str) and isinstance(other, str):
        run.spend(len(text) // 2000)
        holds = _RELATIONS[relation](text, other)
        if run.setting.concrete:
            run.compared(Comparison(run.site, relation, text, other, holds))
        return holds
    if text == other:
        return True
    if isinstance(text, str) and relation == "equals":
        text, other = other, text
    if not other and relation != "equals":
        return True
    if not other or not text:
        return not is_filled(run, text or other)
    if isinstance(other, str) and not isinstance(text, str):
        return _test_against(run, relation, text, other)
    return run.decide((relation, text, other), cause_of(text, other), content=True)


def note_look_up(run: Run, key: Value, names: list[Value]) -> None:
    """Note that known text is looked for among the items of a list, or the keys of a table."""
    if run.setting.concrete and isinstance(key, str):
        run.spend(len(names) // 10)
        for name in names:
            if isinstance(name, str):
                run.compared(Comparison(run.site, "equals", key, name, key == name))


def _test_against(run: Run, relation: Relation, text: Symbolic | Joined, literal: str) -> bool:
    if (by_known_parts := _test_of_known_parts(relation, text, literal)) is not None:
        return by_known_parts
    subject = cause_of(text)
    _note_test(run, subject, literal)
    if relation == "contains" and misses_payload(run, Pattern("ecmascript", re.escape(literal)), text):
        return False
    if subject is text and run.path.facts.get(("filled", subject)) is False:
        return False
    found = run.decide((relation, text, literal), subject, content=literal != "null")
    if found and subject is text:
        run.path.facts["filled", subject] = True
        if relation == "equals":
            run.path.made["equals", text] = literal
    return found


def _test_of_known_parts(relation: Relation, text: Text, literal: str) -> bool | None:
    """None where the answer depends on the symbolic parts."""
    parts = parts_of(text)
    if relation == "contains":
        return True if any(isinstance(part, str) and literal in part for part in parts) else None
    edges: dict[Relation, str | Symbolic] = {"starts": parts[0], "ends": parts[-1]}
    for side, edge in edges.items():
        if not isinstance(edge, str) or relation not in (side, "equals"):
            continue
        if relation == side and _RELATIONS[side](edge, literal):
            return True
        if not _RELATIONS[side](literal, edge):
            return False
    return None


def _note_test(run: Run, subject: Symbolic, literal: str) -> None:
    if subject.encodes and subject.encodes.sent is not None:
        run.inputs.examined.add(subject.encodes.sent)
    field = run.inputs.asked.get(subject.field or ())
    if field and field.kind == "tool name":
        for name in re.sub(r"[\^$()]", "", literal).split("|"):
            if name.isidentifier() and name != "null":
                run.inputs.names.setdefault(name, run.site)


def misses_payload(run: Run, pattern: Pattern, text: Text) -> bool:
    """Whether a pattern looks in the payload's JSON for a quoted key that is not there as it is written.

    The values of a call cannot fool such a pattern, since their own quotes are escaped.
    """
    keys = _KEY_IN_PATTERN.findall(pattern.source)
    if not keys or not any(isinstance(part, Symbolic) and part.encodes for part in parts_of(text)):
        return False
    run.need_payload_text()
    known = [part for part in parts_of(expanded(run, text)) if isinstance(part, str)]
    skeleton = "".join(known)
    if any(regex.find(pattern, skeleton)):
        return False
    if "|" not in pattern.source and _SPACE_AFTER_KEY.search(pattern.source) and '": ' not in skeleton:
        return True
    has_symbolic_value = any(re.search(rf'"{key}": ?"?$', part) for key in keys for part in known)
    return not has_symbolic_value


def matches(run: Run, pattern: Pattern, text: Text) -> bool:
    text = settled(run, text)
    if pattern.dialect == "glob" and not pattern.flags and (plain := _as_plain_test(pattern.source)):
        relation, literal = plain
        return test(run, relation, text, literal)
    if isinstance(text, str):
        return _first_match(run, pattern, text) is not None
    if misses_payload(run, pattern, text):
        return False
    subject = cause_of(text)
    if isinstance(text, Symbolic) and run.path.facts.get(("filled", text)) is False:
        return matches(run, pattern, "")
    _note_test(run, subject, pattern.source)
    return run.decide((pattern, text), subject, content=True)


@lru_cache(maxsize=1024)
def _as_plain_test(glob: str) -> tuple[Relation, str] | None:
    """What a glob with stars only at its ends asks for."""
    plain = _PLAIN_GLOB.fullmatch(glob)
    if not plain:
        return None
    return GLOB_RELATIONS[bool(plain[1]), bool(plain[3])], re.sub(r"\\(.)", r"\1", plain[2])


def _first_match(run: Run, pattern: Pattern, text: str) -> regex.RegexMatch | None:
    run.spend(1 + len(text) // 200)
    found = next(regex.find(pattern, text), None)
    if run.setting.concrete:
        run.compared(Comparison(run.site, "matches", text, pattern, found is not None))
    return found


def all_matches(run: Run, pattern: Pattern, text: str) -> list[regex.RegexMatch]:
    run.spend(len(text) // 10)
    found = list(regex.find(pattern, text))
    if run.setting.concrete:
        run.compared(Comparison(run.site, "matches", text, pattern, bool(found)))
    return found


def search(run: Run, pattern: Pattern, text: Text) -> list[Text | None] | None:
    """The first match with its groups. In symbolic text, each is symbolic too."""
    text = settled(run, text)
    if isinstance(text, str):
        found = _first_match(run, pattern, text)
        return [*found.groups] if found else None
    if not matches(run, pattern, text):
        return None
    groups = len(group_names(regex.as_ecmascript(pattern)))
    return [run.derive((pattern, index), text, filled=index == 0) for index in range(groups + 1)]


def substitute(
    run: Run, pattern: Pattern, text: str, replace: Callable[[regex.RegexMatch], Text], count: int = 0
) -> Text:
    pieces: list[Text] = []
    end = 0
    for found in all_matches(run, pattern, text)[: count or None]:
        run.spend()
        pieces += [text[end : found.start], replace(found)]
        end = found.end
    return join(*pieces, text[end:])


def change_case(run: Run, text: Text, *, upper: bool = False) -> Text:
    def changed(part: str | Symbolic) -> Text:
        if isinstance(part, str):
            return part.upper() if upper else part.lower()
        return run.derive(("case", upper), part, filled=part.filled, one_line=part.one_line)

    return join(*map(changed, parts_of(settled(run, text))))


def strip(text: Text, characters: str | None = None, *, left: bool = True, right: bool = True) -> Text:
    """Symbolic text is taken to have nothing to strip: without that, it can still be anything."""
    if isinstance(text, Symbolic):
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


def split(run: Run, text: Text, separator: Text | None, most: int = -1) -> List | Symbolic:
    text = settled(run, text)
    if isinstance(text, str) and isinstance(separator, str | None):
        run.spend(len(text) // 20)
        return List(list(text) if separator == "" else list(text.split(separator, most)))
    return run.derive(("split", most), text, separator, kind="list", one_line=separator in (None, "\n") and most < 0)
