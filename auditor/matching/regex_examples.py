"""Texts that a regex probably matches. A caller tries each on the real engine before it relies on it."""

import re
import warnings
from functools import lru_cache
from typing import NamedTuple

from auditor.matching.regex_syntax import ANY_CHARACTER, BRACKET, with_classes_spelt_out
from auditor.project import limits

_GROUP_START = r"\((?:\?(?:P?<\w+>|<?[=!]|[a-z]*:|[a-z]+(?=\))))?"
_ATOM = re.compile(
    rf"(\\x\w\w|\\.|{ANY_CHARACTER}|{BRACKET}|{_GROUP_START}|.)(?:([*+?]|\{{\d{{1,3}}(?:,\d*)?\}})[?+]?)?", re.DOTALL
)
_NEGATIVE_LOOKAROUNDS = ("(?!", "(?<!")
_ZERO_WIDTH = (r"\b", r"\B", r"\A", r"\Z", "^", "$")
_LIKELY_CHARACTERS = "q 7Q/-._"
_LONGEST = 500


class _Style(NamedTuple):
    has_optional_parts: bool
    gap: str  # what stands for an optional run of almost anything, such as `.*`


class _OpenGroup(NamedTuple):
    start: str
    finished: list[str]  # the examples of the alternatives before it
    current: list[str]  # those of the text between the last `|` and it


_STYLES = (_Style(False, " "), _Style(False, ""), _Style(True, "q"))


def regex_examples(pattern: str) -> list[str]:
    """One for each choice of alternatives, with optional parts left out, and again with them filled in."""
    atoms = _ATOM.findall(with_classes_spelt_out(pattern))
    return list(dict.fromkeys(example for style in _STYLES for example in _examples(atoms, style)))


def _examples(atoms: list[tuple[str, str]], style: _Style) -> list[str]:
    groups: list[_OpenGroup] = []
    finished: list[str] = []
    current = [""]
    for atom, repeat in atoms:
        if atom == "|":
            finished, current = [*finished, *current], [""]
            continue
        if atom[0] == "(":
            groups.append(_OpenGroup(atom, finished, current))
            finished, current = [], [""]
            continue
        if atom == ")" and groups:
            group = groups.pop()
            inside = [""] if group.start in _NEGATIVE_LOOKAROUNDS else [*finished, *current]
            choices = [text * _times(repeat, style) for text in inside[: limits.CONTROL_EXAMPLES]]
            finished, current = group.finished, group.current
        elif repeat == "*" and (atom == "." or atom.startswith("[^")):
            choices = [style.gap]
        else:
            choices = [_character(atom, repeat) * _times(repeat, style)]
        joined = dict.fromkeys((start + choice)[:_LONGEST] for start in current for choice in choices)
        current = list(joined)[: limits.CONTROL_EXAMPLES]
    return [*finished, *current][: limits.CONTROL_EXAMPLES]


def _times(repeat: str, style: _Style) -> int:
    least = 1
    if repeat in ("*", "?"):
        least = 0
    elif repeat.startswith("{"):
        least = int(repeat.strip("{}").partition(",")[0])
    return max(least, 1) if style.has_optional_parts else least


@lru_cache(maxsize=1024)
def _character(atom: str, repeat: str) -> str:
    """A character that one atom matches."""
    if atom in _ZERO_WIDTH:
        return ""
    if atom == ".":
        return "q" if repeat else "."  # a lone dot is most often one that nobody escaped
    if len(atom) == 1 or (atom[0] == "\\" and not atom[1].isalnum()):
        return atom[-1]
    candidates = f"{_LIKELY_CHARACTERS}{atom[1:-1]}\n\t\r"
    try:
        with warnings.catch_warnings(action="ignore"):
            found = re.search(atom, candidates)
    except re.error:
        return "q"
    return found[0] if found else ""
