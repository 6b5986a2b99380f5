"""Blank out the comments of source code, so that a search finds only what the code uses."""

import re

_QUOTED = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'"""
_TRIPLE = r'''"""(?s:.*?)"""|\'\'\'(?s:.*?)\'\'\''''
# In YAML a block of text is prose too, unless it is a script.
_TEXT_BLOCK = r"^([ ]*+)(?!(?:- )?(?:run|script|command|args):)[^\s#].*: +[|>][-+]?\r?(?:\n(?:\2 .*|\r?$))+"
# Group 1 is a comment or a docstring. Strings are matched only so that a `#` or `//` in one is passed over.
_COMMENTS = {
    "python": rf"(#.*|^[ \t]*[rR]?(?:{_TRIPLE})(?=[ \t]*\r?$))|{_TRIPLE}|{_QUOTED}",
    "braces": rf"(//.*|/\*(?s:.*?)(?:\*/|\Z))|{_TRIPLE}|`[^`]*+`|{_QUOTED}",
    "shell": rf"((?<!\S)#.*)|{_QUOTED}",
    "yaml": rf"((?<!\S)#.*|{_TEXT_BLOCK})|{_QUOTED}",
}


def without_comments(text: str, language: str) -> str:
    """The same text at the same offsets."""
    if language not in _COMMENTS:
        return text
    return re.sub(_COMMENTS[language], lambda found: " " * len(found[0]) if found[1] else found[0], text, flags=re.M)
