"""The regular expressions of guards, each dialect turned into ECMAScript's and run by an engine that cannot hang."""

import re
import warnings
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, Literal, NamedTuple

from auditor.analysis.core.values import NotFollowed
from auditor.matching.dialects import encodable
from auditor.project import limits
from auditor.project.errors import LimitError

if TYPE_CHECKING:
    from corvus_regex_ecma262 import Match, Regex

_CLASSES = {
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
_BRACKET = r"\[[\^!]?\]?(?:\[:\w+:\]|[^\]])*+\]"
_POSIX_TOKEN = re.compile(rf"{_BRACKET}|\\.|.", re.DOTALL)
_GLOB_TOKEN = re.compile(rf"{_BRACKET}|\\.|[@?*+!]\(|.", re.DOTALL)
_PYTHON_TOKEN = re.compile(r"\[\^?\]?(?:\\.|[^\]\\])*+\]|\(\?P<|\(\?P=\w+\)|\\.|#.*|[\s\S]")
# Single characters, each repeated or not, are valid in any dialect. Compiling them to learn that is slow.
_SIMPLE = re.compile(r"(?:(?:[\w ./:=@,'\"~-]|\\[.$*+?/|sSwWdD])[*+?]?|[|^$]|\\b)*+", re.ASCII)
_STRICTER_IN_PYTHON = re.compile(
    r"\(\?|\$[*+?{]|\\[^\WsSwWdDbnt]|\[\^?\]"
)  # where ECMAScript may take what Python refuses
_END = r"(?![\s\S])"


class Pattern(NamedTuple):
    dialect: Literal["ecmascript", "python", "extended", "basic", "glob"]
    source: str
    flags: str = ""  # of `imsx`


class Found(NamedTuple):
    start: int
    end: int
    groups: tuple[str | None, ...]  # the whole match first


def is_valid(pattern: Pattern) -> bool:
    is_simple = len(pattern.source) <= limits.MATCHER_CHARACTERS and _SIMPLE.fullmatch(pattern.source)
    return bool(is_simple and not pattern.flags.strip("ims")) or _compiled(pattern) is not None


def has_perl_group(source: str) -> bool:
    """`(?i)`, `(?:` and their kin, which a POSIX engine refuses."""
    return "(?" in source and ("(", "?") in pairwise(_POSIX_TOKEN.findall(source[: limits.SHAPED_CHARACTERS]))


def find(pattern: Pattern, text: str) -> Iterator[Found]:
    from corvus_regex_ecma262 import MatchLimitError

    compiled = _compiled(pattern)
    if compiled is None or (len(text) > limits.BACKREFERENCE_TEXT and re.search(r"\\[1-9k]", compiled.pattern)):
        raise NotFollowed("has a regular expression that is not followed")
    try:
        yield from map(_found, compiled.finditer(encodable(text)))
    except MatchLimitError:
        raise LimitError(f"a guard's regular expression takes over {limits.PROJECT_SECONDS} s") from None


def _found(match: "Match[str]") -> Found:
    return Found(*match.span(), (match.group(), *match.groups()))


@lru_cache(maxsize=4096)
def _compiled(pattern: Pattern) -> "Regex | None":
    """None where the pattern's own engine rejects it."""
    import corvus_regex_ecma262 as ecma

    source, flags = pattern.source, pattern.flags
    if len(source) > limits.MATCHER_CHARACTERS:
        raise NotFollowed("has too long a regular expression")
    if pattern.dialect == "python":
        if _STRICTER_IN_PYTHON.search(source) and not _python_accepts(pattern):
            return None
        if inline := re.match(r"\(\?([aimsux]+)\)", source):
            source, flags = source[inline.end() :], flags + inline[1]
        source = "".join(_from_python(token, flags) for token in _PYTHON_TOKEN.findall(source))
    elif pattern.dialect == "glob":
        source, flags = f"^(?:{from_glob(source)}){_END}", f"{flags}s"
    else:
        source = without_posix(pattern)
    try:
        kept = "".join(sorted(set(flags) & set("imsu" if pattern.dialect == "ecmascript" else "ims")))
        return ecma.compile(encodable(source), kept, timeout=limits.PROJECT_SECONDS)
    except ecma.error:
        if pattern.dialect == "ecmascript" or (pattern.dialect == "python" and not _python_accepts(pattern)):
            return None
        raise NotFollowed("has a regular expression that is not followed") from None


def _python_accepts(pattern: Pattern) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            re.compile(pattern.source, re.VERBOSE if "x" in pattern.flags else 0)
    except (re.error, OverflowError):
        return False
    return True


def _from_python(token: str, flags: str) -> str:
    if token[0] == "#":
        rest = (_from_python(part, flags) for part in _PYTHON_TOKEN.findall(token[1:].replace("#", r"\#")))
        return "" if "x" in flags else f"#{''.join(rest)}"
    if "x" in flags and token.isspace():
        return ""
    if token.startswith("(?P="):
        return rf"\k<{token[4:-1]}>"
    if token[0] == "[":
        return re.sub(r"^(\[\^?)\]", r"\1\\]", token)
    end = "$" if "m" in flags else rf"(?=\n?{_END})"
    return {"(?P<": "(?<", r"\A": r"(?<![\s\S])", r"\Z": _END, "$": end}.get(token, token)


def _bracket(token: str, negators: str) -> str:
    negated = token[1] in negators
    inside = re.sub(
        r"\[:(\w+):\]|[\\\]\[^]", lambda found: _CLASSES.get(found[1], f"\\{found[0]}"), token[1 + negated : -1]
    )
    return f"[{'^' * negated}{inside}]"


def without_posix(pattern: Pattern) -> str:
    """The source, in ECMAScript's syntax if it is in one of POSIX's."""
    if pattern.dialect not in ("basic", "extended"):
        return pattern.source
    return "".join(_from_posix(token, pattern.dialect == "basic") for token in _POSIX_TOKEN.findall(pattern.source))


def _from_posix(token: str, basic: bool) -> str:
    if token[0] == "[" and len(token) > 2:
        return _bracket(token, "^")
    if basic and token[-1] in "|(){}+?":  # a basic expression swaps these with their escapes
        return token[1:] or f"\\{token}"
    if token in (r"\<", r"\>"):
        return r"\b"
    return token[1] if len(token) == 2 and token[1].isalpha() and token[1] not in "bBsSwW" else token


def from_glob(source: str) -> str:
    pieces, closers = [], []
    for token in _GLOB_TOKEN.findall(source):
        if token == "!(":
            raise NotFollowed("has a pattern that is not followed")
        if len(token) == 2 and token[1] == "(" and token[0] != "\\":
            pieces.append("(?:")
            closers.append(f"){token[0].strip('@')}")
        elif closers and token in "|)":
            pieces.append(closers.pop() if token == ")" else token)
        elif token[0] == "[" and len(token) > 2:
            pieces.append(_bracket(token, "^!"))
        else:
            pieces.append({"*": ".*", "?": "."}.get(token) or re.escape(token[-1]))
    return "".join(pieces)


def split(text: str, matches: list[Found]) -> list[str | None]:
    """The text between the matches, with what their groups caught."""
    pieces: list[str | None] = []
    end = 0
    for found in matches:
        pieces += [text[end : found.start], *found.groups[1:]]
        end = found.end
    return [*pieces, text[end:]]
