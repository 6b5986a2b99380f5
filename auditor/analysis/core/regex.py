"""The regular expressions of guards, each dialect turned into ECMAScript's and run by an engine that cannot hang."""

import re
import warnings
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from auditor.analysis.core.values import NotFollowed
from auditor.matching.dialects import encodable
from auditor.matching.regex_syntax import BRACKET, POSIX_BRACKET, from_posix_bracket
from auditor.project import limits
from auditor.project.errors import LimitError

if TYPE_CHECKING:
    from corvus_regex_ecma262 import Match, Regex

_POSIX_TOKEN = re.compile(rf"{POSIX_BRACKET}|\\.|.", re.DOTALL)
_GLOB_TOKEN = re.compile(rf"{POSIX_BRACKET}|\\.|[@?*+!]\(|.", re.DOTALL)
_PYTHON_TOKEN = re.compile(rf"{BRACKET}|\(\?P<|\(\?P=\w+\)|\\.|#.*|[\s\S]")
# Single characters, each repeated or not, are valid in any dialect. Compiling them to learn that is slow.
_SIMPLE = re.compile(r"(?:(?:[\w ./:=@,'\"~-]|\\[.$*+?/|sSwWdD])[*+?]?|[|^$]|\\b)*+", re.ASCII)
_STRICTER_IN_PYTHON = re.compile(
    r"\(\?|\$[*+?{]|\\[^\WsSwWdDbnt]|\[\^?\]"
)  # where ECMAScript may take what Python refuses
_LEADING_WORD = re.compile(r"(?:\^|\\b)?([\w /-]+)(?![*?]|\\[?{])", re.ASCII)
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


def find(pattern: Pattern, text: str) -> Iterator[Found]:
    if (word := _plain_word(pattern)) and word not in text:  # as most patterns miss most texts
        return
    from corvus_regex_ecma262 import MatchLimitError

    compiled = _compiled(pattern)
    if compiled is None or (len(text) > limits.BACKREFERENCE_TEXT and re.search(r"\\[1-9k]", compiled.pattern)):
        raise NotFollowed("has a regular expression that is not followed")
    try:
        yield from map(_found, compiled.finditer(encodable(text)))
    except MatchLimitError:
        raise LimitError(f"a guard's regular expression takes over {limits.PROJECT_SECONDS} s") from None


@lru_cache(maxsize=4096)
def _plain_word(pattern: Pattern) -> str:
    """Text that every match holds, where the pattern plainly starts with some. Compiling costs more than this."""
    if pattern.flags or pattern.dialect == "glob" or "|" in pattern.source:
        return ""
    found = _LEADING_WORD.match(pattern.source)
    return found[1] if found and _SIMPLE.fullmatch(pattern.source) else ""


def _found(match: "Match[str]") -> Found:
    return Found(*match.span(), (match.group(), *match.groups()))


@lru_cache(maxsize=4096)
def _compiled(pattern: Pattern) -> "Regex | None":
    """None where the pattern's own engine rejects it."""
    import corvus_regex_ecma262 as ecma

    if len(pattern.source) > limits.MATCHER_CHARACTERS:
        raise NotFollowed("has too long a regular expression")
    if pattern.dialect == "python" and _STRICTER_IN_PYTHON.search(pattern.source) and not _python_accepts(pattern):
        return None
    if is_refused(pattern):
        return None
    flags = set(_with_inline_flags(pattern).flags) & set("imsu" if pattern.dialect == "ecmascript" else "ims")
    if pattern.dialect == "glob":
        flags.add("s")
    try:
        return ecma.compile(encodable(as_ecmascript(pattern)), "".join(sorted(flags)), timeout=limits.PROJECT_SECONDS)
    except ecma.error:
        if pattern.dialect == "ecmascript" or (pattern.dialect == "python" and not _python_accepts(pattern)):
            return None
        raise NotFollowed("has a regular expression that is not followed") from None


def as_ecmascript(pattern: Pattern) -> str:
    """The pattern's source in ECMAScript's syntax."""
    if pattern.dialect == "python":
        pattern = _with_inline_flags(pattern)
        return "".join(_from_python(token, pattern.flags) for token in _PYTHON_TOKEN.findall(pattern.source))
    if pattern.dialect == "glob":
        return f"^(?:{from_glob(pattern.source)}){_END}"
    if pattern.dialect == "ecmascript":
        return pattern.source
    return "".join(_from_posix(token, pattern.dialect == "basic") for token in _POSIX_TOKEN.findall(pattern.source))


def _with_inline_flags(pattern: Pattern) -> Pattern:
    inline = re.match(r"\(\?([aimsux]+)\)", pattern.source) if pattern.dialect == "python" else None
    if not inline:
        return pattern
    return Pattern("python", pattern.source[inline.end() :], pattern.flags + inline[1])


def is_refused(pattern: Pattern) -> bool:
    """Whether Bash, grep and sed certainly refuse the pattern. It is not compiled to find out."""
    return pattern.dialect == "extended" and not _posix_accepts(pattern.source)


def _posix_accepts(source: str) -> bool:
    """False for a group that is not closed, and for `(?i)`, `(?:` and their kin."""
    if "(" not in source:
        return True
    depth = 0
    previous = ""
    for token in _POSIX_TOKEN.findall(source[: limits.MATCHER_CHARACTERS]):
        if token == "?" and previous == "(":
            return False
        if token == "(":
            depth += 1
        elif token == ")" and depth:
            depth -= 1
        previous = token
    return depth == 0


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


def _from_posix(token: str, basic: bool) -> str:
    if token[0] == "[" and len(token) > 2:
        return from_posix_bracket(token, "^")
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
            pieces.append(from_posix_bracket(token, "^!"))
        else:
            pieces.append({"*": ".*", "?": "."}.get(token) or re.escape(token[-1]))
    return "".join(pieces)


def expanded(template: str, found: Found) -> str:
    """A replacement, with what its backslashes stand for."""

    def meaning(escape: re.Match[str]) -> str:
        if not escape[1].isdecimal():
            return {"n": "\n", "t": "\t"}.get(escape[1], escape[1])
        index = int(escape[1])
        return (found.groups[index] or "") if index < len(found.groups) else ""

    return re.sub(r"\\(.)", meaning, template)


def split(text: str, matches: list[Found]) -> list[str | None]:
    """The text between the matches, with what their groups caught."""
    pieces: list[str | None] = []
    end = 0
    for found in matches:
        pieces += [text[end : found.start], *found.groups[1:]]
        end = found.end
    return [*pieces, text[end:]]
