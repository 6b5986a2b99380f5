"""The modules `re`, `fnmatch` and `shlex`.

A compiled regex is a `Handle` of its source and its flags as letters. A match is one of the source and its groups.
"""

import re
import shlex
from collections.abc import Iterable
from functools import partial

from auditor.analysis.core import regex, text
from auditor.analysis.core.regex import Pattern
from auditor.analysis.core.values import (
    UNDEFINED,
    Arguments,
    Function,
    Handle,
    Lazy,
    List,
    NotFollowed,
    Text,
    Value,
    is_bytes,
)
from auditor.analysis.python import operators
from auditor.analysis.python.kinds import (
    in_bytes,
    is_handle,
)
from auditor.analysis.python.objects import LibraryFunction, Python
from auditor.analysis.python.streams import path_text

_FLAG_LETTERS = {"i": re.IGNORECASE, "m": re.MULTILINE, "s": re.DOTALL, "x": re.VERBOSE}
# The functions of `re` that are modelled, each with the position of its argument `flags`.
_FLAGS_POSITION = {"search": 2, "match": 2, "fullmatch": 2, "findall": 2, "finditer": 2, "split": 3, "sub": 4}
_FIND_ONE = ("search", "match", "fullmatch")


def _compiled(python: Python, source: Value, flags: Value) -> Handle:
    """`re.compile(source, flags)`."""
    if not isinstance(flags, int) and flags is not UNDEFINED:
        raise NotFollowed("gives a regular expression flags that are not followed")
    bits = flags if isinstance(flags, int) else 0
    if is_handle(source, "regex"):
        return python.fail("ValueError") if bits else source
    source = python.required_text(source)
    letters = "".join(letter for letter, bit in _FLAG_LETTERS.items() if bits & bit) if bits else ""
    if isinstance(source, str) and not regex.is_valid(Pattern("python", source, letters)):
        python.fail("re.error")
    return Handle("regex", (source, letters))


def regex_method(python: Python, compiled: Handle, name: str, given: Arguments) -> Value:
    """The result of a method of a compiled regex, on text or on bytes."""
    subject = given.get(1 if name == "sub" else 0, "string")
    result = _on_text(python, compiled, name, python.required_text(subject), given)
    return in_bytes(result) if is_bytes(subject) else result


def _on_text(python: Python, compiled: Handle, name: str, subject: Text, given: Arguments) -> Value:
    source, flags = compiled.parts
    if not isinstance(source, str) or name not in _FLAGS_POSITION:
        result = python.run.derive(f"re.{name}", source, subject, kind="any")
        # A pattern that is not known is taken not to match empty text.
        return None if name in _FIND_ONE and not subject else result
    pattern = Pattern("python", _anchored(source, name, str(flags)), str(flags))
    if name in _FIND_ONE:
        groups = text.search(python.run, pattern, subject)
        return _match(source, groups) if groups else None
    if not isinstance(subject, str):
        return _on_symbolic_text(python, pattern, name, subject, given)
    if name == "sub":
        return _substituted(python, pattern, subject, given)
    return _on_known_text(python, pattern, name, subject, given)


def _match(source: str, groups: Iterable[Value]) -> Handle:
    return Handle("match", (source, *groups))


def _anchored(source: str, method: str, flags: str) -> str:
    """The pattern that `search` needs to do what `match` or `fullmatch` does. For other methods it is unchanged."""
    if method not in ("match", "fullmatch"):
        return source
    found = re.match(r"\(\?[a-z]+\)", source)
    inline_flags = found[0] if found else ""  # which must stay in front
    body = source.removeprefix(inline_flags)
    if "x" in flags or "x" in inline_flags:
        body += "\n"  # to end a comment on its last line
    end = r"\Z" if method == "fullmatch" else ""
    return rf"{inline_flags}\A(?:{body}){end}"


def _on_symbolic_text(python: Python, pattern: Pattern, name: str, subject: Text, given: Arguments) -> Value:
    """`sub`, `split`, `findall` or `finditer`, where the matches are symbolic too."""
    run, source = python.run, pattern.source
    if name in ("sub", "split"):
        replacement = given.get(0)
        if isinstance(replacement, Function) and (groups := text.search(run, pattern, subject)):
            for _ in run.each(run.derive("matches", subject, source, kind="list")):
                python.apply(replacement, _match(source, groups))  # for what it does besides returning text
        return run.derive(name, subject, source, kind="text" if name == "sub" else "list")
    groups = text.search(run, pattern, subject)
    if not groups:
        return List([]) if name == "findall" else Lazy(iter([]))
    if name == "findall":
        may_give_tuples = source.count("(") > 1
        return run.derive(name, subject, source, kind="any" if may_give_tuples else "list", filled=True)
    matches = run.each(run.derive(name, subject, source, kind="list", filled=True))
    return Lazy(_match(source, [run.derive(index, found) for index in range(len(groups))]) for found in matches)


def _substituted(python: Python, pattern: Pattern, subject: str, given: Arguments) -> Text:
    """`pattern.sub(replacement, subject, count)` on known text."""
    replacement, count = given.get(0, "repl"), given.get(2, "count", 0)

    if isinstance(replacement, int | float | List | None):
        python.fail("TypeError")

    def replaced(found: regex.RegexMatch) -> Text:
        if isinstance(replacement, Function):
            return python.as_text(python.apply(replacement, _match(pattern.source, found.groups)))
        if isinstance(replacement, str) and not re.search(r"\\(?![1-9n])", replacement):
            return regex.expanded(replacement, found)
        return python.run.derive("re.sub", replacement, found.groups[0])

    return text.substitute(python.run, pattern, subject, replaced, count if isinstance(count, int) else 0)


def _on_known_text(python: Python, pattern: Pattern, name: str, subject: str, given: Arguments) -> Value:
    """`finditer`, `findall` or `split`."""
    matches = text.all_matches(python.run, pattern, subject)
    if name == "finditer":
        return Lazy(_match(pattern.source, found.groups) for found in matches)
    if name == "findall":
        return List([_findall_item(found) for found in matches])
    most = given.get(1, "maxsplit", 0)
    if isinstance(most, int) and most != 0:
        matches = matches[:most]
    return List([*regex.split(subject, matches)])


def _findall_item(found: regex.RegexMatch) -> Value:
    """The whole match, the only group, or a tuple of the groups."""
    whole, *groups = [group or "" for group in found.groups]
    if not groups:
        return whole
    return groups[0] if len(groups) == 1 else List([*groups], "tuple")


def match_method(python: Python, match: Handle, name: str, given: Arguments) -> Value:
    """The result of a method of a match. Only its groups are known."""
    if name == "group":
        groups = [operators.group(python, match, key) for key in given.positional or [0]]
        return groups[0] if len(groups) == 1 else List(groups, "tuple")
    if name == "groups":
        _source, _whole, *groups = match.parts
        return List(groups, "tuple")
    is_position = name in ("start", "end")
    return python.run.derive(f"a match's {name}", match, *given.positional, kind="number" if is_position else "any")


def _re_function(name: str, python: Python, given: Arguments) -> Value:
    """A function such as `re.search`: compile its pattern, then call the method of the same name."""
    python.refuse_mixed(given.get(0), given.get(1))
    flags_position = _FLAGS_POSITION[name]
    compiled = _compiled(python, given.get(0, "pattern"), given.get(flags_position, "flags"))
    return regex_method(python, compiled, name, Arguments(given.positional[1:flags_position], given.named))


def _escape(python: Python, given: Arguments) -> Value:
    literal = python.required_text(given.get(0))
    return re.escape(literal) if isinstance(literal, str) else python.run.derive("re.escape", literal)


def _fnmatch(python: Python, given: Arguments) -> Value:
    subject, pattern = path_text(python, given.get(0)), path_text(python, given.get(1))
    if isinstance(pattern, str):
        as_shell_glob = re.sub(r"[\\(]", r"\\\g<0>", pattern)  # these two mean nothing special to fnmatch
        if "[^" in pattern:  # to fnmatch, only `!` negates
            raise NotFollowed("has a pattern that is not followed")
        return text.matches(python.run, Pattern("glob", as_shell_glob), subject)
    return bool(subject) and python.truth(python.run.derive("fnmatch", subject, pattern, kind="boolean"))


def _shlex_split(python: Python, given: Arguments) -> Value:
    command = python.required_text(given.get(0))
    if not isinstance(command, str):
        python.may_fail("ValueError", command, unintended=False)  # it may have an unclosed quote
        return python.run.derive("words", command, kind="list")
    python.run.spend(len(command) // 5)
    options = {name: python.truth(value) for name, value in given.named.items()}
    try:
        return List([*shlex.split(command, **options)])
    except ValueError:
        python.fail("ValueError")


FUNCTIONS: dict[str, LibraryFunction] = {
    "re.compile": lambda python, given: _compiled(python, given.get(0, "pattern"), given.get(1, "flags")),
    "re.escape": _escape,
    "shlex.split": _shlex_split,
    "fnmatch.fnmatch": _fnmatch,
    "fnmatch.fnmatchcase": _fnmatch,
    **{f"re.{name}": partial(_re_function, name) for name in _FLAGS_POSITION},
}
