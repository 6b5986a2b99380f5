"""The texts that a guard compares calls with: its string literals, and samples of what its regexes match.

This only proposes candidates, which are then tried on the guard. So it may be generous, and it parses no language.
"""

import itertools
import re
import warnings
from collections.abc import Iterator
from importlib import import_module
from typing import Any

_QUOTED = re.compile(r""""((?:[^"\\\n]|\\.){2,300})"|'([^'\n]{2,300})'|`([^`\n]{2,300})`""")
_REGEX_LITERAL = re.compile(r"(?<![\w)\]./*])/((?:[^/\\\n\[]|\\.|\[[^\]\n]{0,60}\]){2,300})/[a-z]{0,4}\s*[.,;)\]\n]")
_BARE_WORD = re.compile(r"""(?:\\.|[^\s"'`|;&()<>=,\[\]{}\\]){2,200}""")
_COMMENT = re.compile(r"^[ \t]*(#|//|/?\*[ *\n]).*", re.MULTILINE)
_POSIX_CLASSES = {"[:space:]": r"\s", "[:blank:]": r"\s", "[:alnum:]": r"\w", "[:alpha:]": "a-z", "[:digit:]": r"\d"}
_SAMPLES = 40
_parser = import_module("re._parser")  # the standard library has no public way to take a regex apart


def literals(code: str) -> Iterator[str]:
    code = _COMMENT.sub("", code)
    for found in _QUOTED.finditer(code):
        yield from readings(found[found.lastindex or 0])
    for found in _REGEX_LITERAL.finditer(code):
        yield from readings(found[1])
    yield from (word.replace("\\ ", " ") for word in _BARE_WORD.findall(_QUOTED.sub(" ", code)))


def readings(text: str) -> Iterator[str]:
    """The text itself and, where it looks like a regex, some texts that it matches."""
    yield text
    if not re.search(r"[\\|(\[^$+?]|\.\*", text):
        return
    regex = text.replace("\\\\", "\\")
    for name, members in _POSIX_CLASSES.items():
        regex = regex.replace(name, members)
    try:
        with warnings.catch_warnings(action="ignore"):
            samples = _samples(_parser.parse(regex))
    except (re.error, RecursionError, OverflowError, ValueError):
        return
    yield from (" ".join(sample.split()) for sample in samples)


def _samples(sequence: Any) -> list[str]:
    choices = [_choices(str(operator), operand) for operator, operand in sequence]
    return ["".join(parts) for parts in itertools.islice(itertools.product(*choices), _SAMPLES)]


def _choices(operator: str, operand: Any) -> list[str]:
    if operator == "LITERAL":
        return [chr(operand)]
    if operator == "ANY":
        return ["."]  # most often a dot that nobody escaped
    if operator == "SUBPATTERN":
        return _samples(operand[-1])
    if operator == "BRANCH":
        return list(dict.fromkeys(sample for branch in operand[1] for sample in _samples(branch)))
    if operator == "IN":
        kind, member = str(operand[0][0]), operand[0][1]
        if kind == "NEGATE" or "SPACE" in str(operand):
            return [" "]
        return [chr(member)] if kind == "LITERAL" else ["x"]
    if operator.endswith("REPEAT"):
        least, most, body = operand
        if least:
            return _samples(body)
        if most == 1:
            return ["", *_samples(body)]
        # `.*` and `[^;]*` stand between words; `[a-z]*` stands inside one.
        return [" " if _samples(body)[:1] in (["."], [" "]) or str(body[0][0]) == "NOT_LITERAL" else ""]
    return [""]
