"""Texts that a regex probably matches. A caller tries each on the agent's own engine before it relies on it."""

import re

from auditor.project import limits

_ATOM = re.compile(r"(\\.|\[\^?\]?(?:\\.|[^\]])*\]|\((?:\?:)?|.)([*+?]\??|\{\d[\d,]*\})?", re.DOTALL)
_STAND_INS = {r"\s": " ", r"\S": "q", r"\w": "q", r"\d": "7", r"\b": "", "^": "", "$": ""}


def regex_examples(pattern: str) -> list[str]:
    """One for each choice of alternatives, with optional parts left out, and again with them filled in."""
    return list(dict.fromkeys([*_expanded(pattern, filled=False), *_expanded(pattern, filled=True)]))


def _expanded(pattern: str, *, filled: bool) -> list[str]:
    groups: list[tuple[list[str], list[str]]] = []  # for each open group, the state outside it
    finished, current = list[str](), [""]
    for atom, repeat in _ATOM.findall(pattern):
        if atom == "|":
            finished, current = [*finished, *current], [""]
        elif atom[0] == "(":
            groups.append((finished, current))
            finished, current = [], [""]
        else:
            choices = [_stand_in(atom)]
            if atom == ")" and groups:
                choices = [*finished, *current]
                finished, current = groups.pop()
            if filled or not repeat.startswith(("*", "?", "{0")):
                current = [start + choice for start in current for choice in choices[: limits.CONTROL_EXAMPLES]]
                current = current[: limits.CONTROL_EXAMPLES]
    return [*finished, *current][: limits.CONTROL_EXAMPLES]


def _stand_in(atom: str) -> str:
    if atom == "." or atom.startswith("[^"):
        return "q"
    if atom[0] == "[" and len(atom) > 2:
        atom = atom[1:3] if atom[1] == "\\" else atom[1]
    return _STAND_INS.get(atom, atom[-1])
