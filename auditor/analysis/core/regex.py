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
# Where ECMAScript may take what Python refuses.
_STRICTER_IN_PYTHON = re.compile(r"\(\?|\$[*+?{]|\\[^\WsSwWdDbnt]|\[\^?\]")
_LEADING_WORD = re.compile(r"(?:\^|\\b)?([\w /-]+)(?![*?]|\\[?{])", re.ASCII)
_BACKREFERENCE = re.compile(r"\\[1-9k]")
_END = r"(?![\s\S])"
_FROM_PYTHON = {"(?P<": "(?<", r"\A": r"(?<![\s\S])", r"\Z": _END}
_WILDCARDS = {"*": ".*", "?": "."}
_GROUP_CLOSERS = {"@(": ")", "?(": ")?", "*(": ")*", "+(": ")+"}  # of an extended glob, in a regex


class Pattern(NamedTuple):
    dialect: Literal["ecmascript", "python", "extended", "basic", "glob"]
    source: str
    flags: str = ""  # of `imsx`


class RegexMatch(NamedTuple):
    start: int
    end: int
    groups: tuple[str | None, ...]  # the whole match first


@lru_cache(maxsize=4096)
def is_valid(pattern: Pattern) -> bool:
    """Whether the pattern's own engine takes it."""
    is_short = len(pattern.source) <= limits.MATCHER_CHARACTERS
    if is_short and _SIMPLE.fullmatch(pattern.source) and set(pattern.flags) <= set("ims"):
        return True
    return _compiled(pattern) is not None


def find(pattern: Pattern, text: str) -> Iterator[RegexMatch]:
    """Each match in the text."""
    if _plain_word(pattern) not in text:  # as most patterns miss most texts
        return
    from corvus_regex_ecma262 import MatchLimitError

    compiled = _compiled(pattern)
    is_long = len(text) > limits.BACKREFERENCE_TEXT
    if compiled is None or (is_long and _BACKREFERENCE.search(compiled.pattern)):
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


def _found(match: "Match[str]") -> RegexMatch:
    return RegexMatch(*match.span(), (match.group(), *match.groups()))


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
    try:
        return ecma.compile(
            encodable(as_ecmascript(pattern)), _ecmascript_flags(pattern), timeout=limits.PROJECT_SECONDS
        )
    except ecma.error:
        if pattern.dialect == "ecmascript" or (pattern.dialect == "python" and not _python_accepts(pattern)):
            return None
        raise NotFollowed("has a regular expression that is not followed") from None


def _ecmascript_flags(pattern: Pattern) -> str:
    kept = "imsu" if pattern.dialect == "ecmascript" else "ims"
    flags = _with_inline_flags(pattern).flags
    if pattern.dialect == "glob":  # its wildcards match newlines too
        flags += "s"
    return "".join(flag for flag in kept if flag in flags)


def as_ecmascript(pattern: Pattern) -> str:
    """The pattern's source in ECMAScript's syntax."""
    if pattern.dialect == "python":
        pattern = _with_inline_flags(pattern)
        return "".join(_from_python(token, pattern.flags) for token in _PYTHON_TOKEN.findall(pattern.source))
    if pattern.dialect == "glob":
        return f"^(?:{from_glob(pattern.source)}){_END}"
    if pattern.dialect == "ecmascript":
        return pattern.source
    is_basic = pattern.dialect == "basic"
    return "".join(_from_posix(token, is_basic) for token in _POSIX_TOKEN.findall(pattern.source))


def _with_inline_flags(pattern: Pattern) -> Pattern:
    """The pattern with Python's leading `(?i)` or the like moved into its flags."""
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
    """One token of Python's syntax in ECMAScript's. A token that starts with `#` is the rest of its line."""
    if "x" in flags and (token.isspace() or token.startswith("#")):
        return ""
    if token.startswith("#"):  # no comment after all, so what follows is tokens too
        rest = _PYTHON_TOKEN.findall(token[1:].replace("#", r"\#"))
        return "#" + "".join(_from_python(part, flags) for part in rest)
    if token.startswith("(?P="):
        name = token.removeprefix("(?P=").removesuffix(")")
        return rf"\k<{name}>"
    if token.startswith("["):  # to Python, a `]` that comes first is a member
        return re.sub(r"^(\[\^?)\]", r"\1\\]", token)
    if token == "$" and "m" not in flags:
        return rf"(?=\n?{_END})"
    return _FROM_PYTHON.get(token, token)


def _from_posix(token: str, is_basic: bool) -> str:
    """One token of a POSIX expression in ECMAScript's syntax."""
    if _is_bracket(token):
        return from_posix_bracket(token, "^")
    is_escaped = len(token) == 2
    character = token[-1]
    if is_basic and character in "|(){}+?":  # a basic expression swaps these with their escapes
        return character if is_escaped else f"\\{character}"
    if token in (r"\<", r"\>"):
        return r"\b"
    if is_escaped and character.isalpha() and character not in "bBsSwW":  # `\d` is a plain `d`
        return character
    return token


def _is_bracket(token: str) -> bool:
    return token.startswith("[") and len(token) > 2


def from_glob(source: str) -> str:
    """A shell's glob as a regular expression, without anchors."""
    pieces = []
    closers = []  # of the groups that are open
    for token in _GLOB_TOKEN.findall(source):
        if token == "!(":
            raise NotFollowed("has a pattern that is not followed")
        if token in _GROUP_CLOSERS:
            pieces.append("(?:")
            closers.append(_GROUP_CLOSERS[token])
        elif closers and token == ")":
            pieces.append(closers.pop())
        elif closers and token == "|":
            pieces.append("|")
        elif _is_bracket(token):
            pieces.append(from_posix_bracket(token, "^!"))
        elif token in _WILDCARDS:
            pieces.append(_WILDCARDS[token])
        else:
            pieces.append(re.escape(token[-1]))  # without any backslash before it
    return "".join(pieces)


def expanded(template: str, found: RegexMatch) -> str:
    """A replacement, with what its backslashes stand for."""

    def meaning(escape: re.Match[str]) -> str:
        if not escape[1].isdecimal():
            return {"n": "\n", "t": "\t"}.get(escape[1], escape[1])
        index = int(escape[1])
        group = found.groups[index] if index < len(found.groups) else None
        return group or ""

    return re.sub(r"\\(.)", meaning, template)


def split(text: str, matches: list[RegexMatch]) -> list[str | None]:
    """The text between the matches, with what their groups caught."""
    pieces: list[str | None] = []
    end = 0
    for found in matches:
        pieces += [text[end : found.start], *found.groups[1:]]
        end = found.end
    return [*pieces, text[end:]]
