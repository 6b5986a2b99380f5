"""The texts that a guard compares calls with: its string literals, and examples of what its regexes match.

This only proposes candidates, which are then tried on the guard. So it may be generous, and it parses no language.
"""

import re
from collections.abc import Iterator

from auditor.matching.regex_examples import regex_examples

_QUOTED = re.compile(r""""((?:[^"\\\n]|\\.){2,300})"|'([^'\n]{2,300})'|`([^`\n]{2,300})`""")
_REGEX_LITERAL = re.compile(r"(?<![\w)\]./*])/((?:[^/\\\n\[]|\\.|\[[^\]\n]{0,60}\]){2,300})/[a-z]{0,4}\s*[.,;)\]\n]")
_BASH_REGEX = re.compile(r"=~ +((?:\\.|\S){2,300})")
_BARE_WORD = re.compile(r"""(?:\\.|[^\s"'`|;&()<>=,\[\]{}\\]){2,200}""")
_COMMENT = re.compile(r"^[ \t]*(#|//|/?\*[ *\n]).*", re.MULTILINE)
_LOOKS_LIKE_A_REGEX = re.compile(r"[\\|(\[^$+?]|\.\*")
# In a command the first stands between words and the second inside one. In a path, both are wildcards.
_ANYTHING = r"(?<!\\)(?:\.|\[\^[^\]]*\])[*+]\??"
_WORD_CHARACTERS = r"(?:\\[wSd]|\[(?!\[:)[^\]]*\w-\w[^\]]*\])[*+]\??"


def quoted_texts(code: str) -> list[str]:
    return [found[found.lastindex or 0] for found in _QUOTED.finditer(_COMMENT.sub("", code))]


def literals(code: str) -> Iterator[str]:
    code = _COMMENT.sub("", code)
    for text in (*quoted_texts(code), *_REGEX_LITERAL.findall(code), *_BASH_REGEX.findall(code)):
        yield from readings(text)
    yield from (word.replace("\\ ", " ") for word in _BARE_WORD.findall(_QUOTED.sub(" ", code)))


def readings(text: str) -> Iterator[str]:
    """The text itself and, where it looks like a regex, the commands and the globs that it may stand for."""
    yield text
    if not _LOOKS_LIKE_A_REGEX.search(text):
        return
    regex = text.replace("\\\\", "\\")
    as_command = re.sub(_WORD_CHARACTERS, "", re.sub(_ANYTHING, " ", regex))
    as_glob = re.sub(f"{_ANYTHING}|{_WORD_CHARACTERS}", r"\\*", regex)
    for reading in dict.fromkeys((as_command, as_glob)):
        yield from (" ".join(example.split()) for example in regex_examples(reading))
