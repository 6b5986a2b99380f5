"""The brackets and groups of regular expressions."""

import re

# In POSIX's dialects and in globs a backslash is a plain member of a bracket. Elsewhere it escapes the next one.
POSIX_BRACKET = r"\[[\^!]?\]?(?:\[:\w+:\]|[^\]])*+\]"
BRACKET = r"\[\^?\]?(?:\\.|[^\]\\])*+\]"
ANY_CHARACTER = r"\[\^\](?![^\[]*\])"  # `[^]` in ECMAScript. In Python that `]` would be the first member
_POSIX_CLASSES = {
    "alpha": "A-Za-z",
    "digit": "0-9",
    "alnum": "A-Za-z0-9",
    "upper": "A-Z",
    "lower": "a-z",
    "space": r"\s",
    "blank": r" \t",
    "xdigit": "0-9A-Fa-f",
    "punct": r"!-/:-@\[-`{-~",
    "print": " -~",
    "graph": "!-~",
    "cntrl": r"\x00-\x1f",
}
_GROUP_OR_OTHER = re.compile(rf"\\.|{ANY_CHARACTER}|{BRACKET}|(\((?:\?P?<(\w+)>|(?!\?)))", re.DOTALL)


def with_classes_spelt_out(source: str) -> str:
    """`[[:digit:]]` as `[0-9]`."""
    return re.sub(r"\[:(\w+):\]", lambda found: _POSIX_CLASSES.get(found[1], found[0]), source)


def from_posix_bracket(bracket: str, negators: str) -> str:
    """A `POSIX_BRACKET` as a `BRACKET`. `negators` are the characters that can negate it."""
    start, members = "[", bracket[1:-1]
    if members[0] in negators:
        start, members = "[^", members[1:]
    escaped = re.sub(r"\[:(\w+):\]|[\\\]\[^]", lambda found: _POSIX_CLASSES.get(found[1], f"\\{found[0]}"), members)
    return f"{start}{escaped}]"


def group_names(source: str) -> list[str]:
    """The name of each group that captures, in order. It is empty for a group that has none."""
    return [name for opener, name in _GROUP_OR_OTHER.findall(source) if opener]
