"""What a regular expression's form says about its matches, for text that is not known and so cannot be tried."""

import re
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from auditor.analysis.core.regex import Pattern, without_posix
from auditor.project import limits

_TOKEN = re.compile(r"\[\^?\]?(?:\\.|[^\]\\])*+\]|\(\?:|\(\??|\{[\d,]*\}\??|[*+?][?+]?|\\.|.", re.DOTALL)
# These change what the characters after them mean.
_NOT_READ = re.compile(r"\\[xupPkcNQ\d]|\(\?[a-zA-OQ-Z#-]|\[\^?\]|\[:")
_MAY_MATCH_NOTHING = re.compile(r"(^|[|(^])($|\\?[|)])")
_ANCHORS = {"^": "start", r"\A": "start", "$": "end", r"\Z": "end"}


class _Item(NamedTuple):
    kind: str  # literal, group, start, end or other
    characters: str = ""  # for a literal, those that it may be
    group: "_Alternatives" = ()
    optional: bool = False


_Alternatives: TypeAlias = tuple[tuple[_Item, ...], ...]
_ANYTHING: _Alternatives = ((_Item("other"),),)


@lru_cache(maxsize=1024)
def _parsed(pattern: Pattern) -> _Alternatives | None:
    """None where a bracket is not closed."""
    if pattern.dialect == "glob" or "x" in pattern.flags or len(pattern.source) > limits.SHAPED_CHARACTERS:
        return _ANYTHING
    if _NOT_READ.search(source := without_posix(pattern)) or source.count("(") > limits.NESTING:
        return _ANYTHING
    open_groups: list[tuple[str, list[list[_Item]]]] = [("(", [[]])]
    for token in _TOKEN.findall(source):
        items = open_groups[-1][1][-1]
        if token[0] == "(":
            open_groups.append((token, [[]]))
        elif token == "|":
            open_groups[-1][1].append([])
        elif token == ")" and len(open_groups) > 1:
            opener, inside = open_groups.pop()
            group = _Item("other") if opener == "(?" else _Item("group", group=tuple(map(tuple, inside)))
            open_groups[-1][1][-1].append(group)
        elif token[0] in "*+?{" and items:
            repeated = items[-1] if token[0] != "{" else _Item("other")
            items[-1] = repeated._replace(optional=True) if token[0] in "*?" else repeated
        else:
            items.append(_single(token, "i" in pattern.flags))
    return tuple(map(tuple, open_groups[0][1])) if len(open_groups) == 1 else None


def _single(token: str, any_case: bool) -> _Item:
    if token in (r"\s", r"[\s]"):
        return _Item("literal", " \t")
    if token in _ANCHORS or token == "." or len(token) > 2 or (len(token) == 2 and token[1].isalnum()):
        return _Item(_ANCHORS.get(token, "other"))
    return _Item("literal", token[-1] + token[-1].swapcase() * any_case)


def is_unclosed(pattern: Pattern) -> bool:
    return "(" in pattern.source and _parsed(pattern) is None


def group_count(pattern: Pattern) -> int:
    """At most."""
    return pattern.source.count("(") - len(re.findall(r"\(\?[:=!]", pattern.source))


def always_matches(pattern: Pattern) -> bool:
    """Only where an alternative is empty, as in `ls|cat|` or a pattern from an unset variable."""

    def empty(alternatives: _Alternatives) -> bool:
        return any(all(item.kind == "start" or empty(item.group) for item in items) for items in alternatives)

    return bool(_MAY_MATCH_NOTHING.search(pattern.source)) and empty(_parsed(pattern) or _ANYTHING)


def needs_one_of(pattern: Pattern, characters: str) -> bool:
    def needed(item: _Item) -> bool:
        is_one = item.kind == "literal" and set(item.characters) <= set(characters)
        return not item.optional and (is_one or (item.kind == "group" and every(item.group)))

    def every(alternatives: _Alternatives) -> bool:
        return all(any(map(needed, items)) for items in alternatives)

    signs = characters + "\\[" * (" " in characters)  # a space may be written as `\s` or as a class
    return any(sign in pattern.source for sign in signs) and every(_parsed(pattern) or _ANYTHING)


def refuses_edge(pattern: Pattern, side: str, character: str) -> bool:
    """Whether it cannot match text that has this character at its `start`, or at its `end`."""

    def refuses(items: tuple[_Item, ...], anchored: bool) -> bool:
        for item in items if side == "start" else reversed(items):
            if item.kind == side and not item.optional:
                anchored = True
            elif item.optional or item.kind != "group":
                return anchored and not item.optional and item.kind == "literal" and character not in item.characters
            else:
                return all(refuses(inner, anchored) for inner in item.group)
        return False

    is_anchored = "m" not in pattern.flags and any(anchor in pattern.source for anchor in _ANCHORS)
    return is_anchored and all(refuses(items, False) for items in _parsed(pattern) or _ANYTHING)
