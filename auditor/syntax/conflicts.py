"""The two sides of a file in which a merge has left conflict markers."""

import re

_CONFLICT = re.compile(
    r"^<{7}(?: .*)?\r?\n(?P<ours>(?s:.*?))(?:^\|{7}(?: .*)?\r?\n(?s:.*?))?^={7}\r?\n(?P<theirs>(?s:.*?))^>{7}.*\n?",
    re.MULTILINE,
)


def has_conflict(text: str) -> bool:
    return bool(_CONFLICT.search(text))


def sides(text: str) -> list[str]:
    """The text as each branch would have it, or the text alone where it has no conflict."""
    if not has_conflict(text):
        return [text]
    return [_CONFLICT.sub(r"\g<ours>", text), _CONFLICT.sub(r"\g<theirs>", text)]
