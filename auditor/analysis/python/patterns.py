"""The modules `re`, `fnmatch` and `shlex`."""

import re
import shlex

from auditor.analysis.core import regex, text
from auditor.analysis.core.regex import Pattern
from auditor.analysis.core.values import TEXT, Arguments, Function, Handle, Lazy, List, Text, Value, from_data, is_bytes
from auditor.analysis.python import operators
from auditor.analysis.python.objects import Python, in_bytes
from auditor.analysis.python.system import Library

FLAGS = {"i": re.IGNORECASE, "m": re.MULTILINE, "s": re.DOTALL, "x": re.VERBOSE}
_FLAGS_AT = {"search": 2, "match": 2, "fullmatch": 2, "findall": 2, "finditer": 2, "split": 3, "sub": 4}


def _compile(python: Python, source: Value, flags: Value) -> Handle:
    if isinstance(source, Handle) and source.kind == "regex":
        return python.fail("ValueError") if isinstance(flags, int) and flags else source
    if not isinstance(source := python.plain(source), TEXT):
        python.fail("TypeError")
    letters = "".join(letter for letter, bit in FLAGS.items() if flags & bit) if isinstance(flags, int) else ""
    if isinstance(source, str) and not regex.is_valid(Pattern("python", source, letters)):
        python.fail("re.error")
    return Handle("regex", (source, letters))


def regex_method(python: Python, compiled: Handle, name: str, given: Arguments) -> Value:
    result = _on_text(python, compiled, name, given)
    return in_bytes(result) if is_bytes(given.get(name == "sub", "string")) else result


def _on_text(python: Python, compiled: Handle, name: str, given: Arguments) -> Value:
    run, (source, flags) = python.run, compiled.parts
    subject = python.plain(given.get(name == "sub", "string"))
    if not isinstance(subject, TEXT):
        python.fail("TypeError")
    if not isinstance(source, str) or name not in _FLAGS_AT:
        unknown = run.derive(f"re.{name}", source, subject, kind="any")
        return unknown if subject or name not in ("search", "match", "fullmatch") else None
    pattern = Pattern("python", _anchored(source, name, str(flags)), str(flags))
    if name in ("search", "match", "fullmatch"):
        groups = text.search(run, pattern, subject)
        return Handle("match", (source, *groups)) if groups else None
    if isinstance(subject, str):
        return _on_known_text(python, pattern, name, subject, given)
    if name in ("sub", "split"):
        if isinstance(replacement := given.get(0), Function) and (groups := text.search(run, pattern, subject)):
            for _ in run.each(run.derive("matches", subject, source, kind="list")):
                python.apply(replacement, Handle("match", (source, *groups)))
        return run.derive(name, subject, source, kind="text" if name == "sub" else "list")
    if not (groups := text.search(run, pattern, subject)):
        return List([])
    if name == "findall":
        return run.derive(name, subject, source, kind="any" if source.count("(") > 1 else "list", filled=True)
    found = run.derive(name, subject, source, kind="list", filled=True)
    return Lazy(
        Handle("match", (source, *(run.derive(index, item) for index in range(len(groups)))))
        for item in run.each(found)
    )


def _anchored(source: str, method: str, flags: str) -> str:
    if method not in ("match", "fullmatch"):
        return source
    inline = re.match(r"\(\?[a-z]+\)", source)
    start, rest = (inline[0], source[inline.end() :]) if inline else ("", source)
    ending = "\n" * ("x" in flags + start)
    return rf"{start}\A(?:{rest}{ending})" + r"\Z" * (method == "fullmatch")


def _on_known_text(python: Python, pattern: Pattern, name: str, subject: str, given: Arguments) -> Value:
    run = python.run
    if name == "sub":
        replacement, count = given.get(0, "repl"), given.get(2, "count", 0)

        def replaced(found: regex.Found) -> Text:
            if isinstance(replacement, Function):
                return python.as_text(python.apply(replacement, Handle("match", (pattern.source, *found.groups))))
            if not isinstance(replacement, str) or re.search(r"\\(?![1-9n])", replacement):
                return run.derive("re.sub", replacement, found.groups[0])
            return regex.expanded(replacement, found)

        return text.substitute(run, pattern, subject, replaced, count if isinstance(count, int) else 0)
    matches = text.all_matches(run, pattern, subject)
    if name == "finditer":
        return List([Handle("match", (pattern.source, *found.groups)) for found in matches])
    if name == "findall":
        rows = [tuple(group or "" for group in found.groups[1:] or found.groups) for found in matches]
        return from_data([row[0] if len(row) == 1 else row for row in rows])
    most = given.get(1, "maxsplit", 0)
    return List([*regex.split(subject, matches[: most or None] if isinstance(most, int) else matches)])


def match_method(python: Python, match: Handle, name: str, given: Arguments) -> Value:
    if name == "group":
        groups = [operators.group(python, match, key) for key in given.positional or [0]]
        return groups[0] if len(groups) == 1 else List(groups, "tuple")
    if name == "groups":
        return List([*match.parts[2:]], "tuple")
    return python.run.derive(
        f"a match's {name}", match, *given.positional, kind="number" if name in ("start", "end") else "any"
    )


def _module_function(name: str) -> Library:
    def function(python: Python, given: Arguments) -> Value:
        python.refuse_mixed(*given.positional[:2])
        compiled = _compile(python, given.get(0, "pattern"), given.get(_FLAGS_AT[name], "flags"))
        return regex_method(python, compiled, name, Arguments(given.positional[1 : _FLAGS_AT[name]], given.named))

    return function


def _escape(python: Python, given: Arguments) -> Value:
    literal = python.as_text(given.get(0))
    return re.escape(literal) if isinstance(literal, str) else python.run.derive("re.escape", literal)


def _fnmatch(python: Python, given: Arguments) -> Value:
    subject, pattern = (python.as_text(given.get(index)) for index in (0, 1))
    if isinstance(pattern, str):
        return text.matches(python.run, Pattern("glob", re.sub(r"[\\(]", r"\\\g<0>", pattern)), subject)
    return bool(subject) and python.truth(python.run.derive("fnmatch", subject, pattern, kind="boolean"))


def _split_words(python: Python, given: Arguments) -> Value:
    command = python.as_text(given.get(0))
    if not isinstance(command, str):
        python.may_fail("ValueError", command, unintended=False)
        return python.run.derive("words", command, kind="list")
    try:
        python.run.spend(len(command) // 5)
        return List([*shlex.split(command)])
    except ValueError:
        python.fail("ValueError")


PATTERNS: dict[str, Library] = {
    "re.compile": lambda python, given: _compile(python, given.get(0, "pattern"), given.get(1, "flags")),
    "re.escape": _escape,
    "shlex.split": _split_words,
    **dict.fromkeys(("fnmatch.fnmatch", "fnmatch.fnmatchcase"), _fnmatch),
    **{f"re.{name}": _module_function(name) for name in _FLAGS_AT},
}
