"""Each agent's regex language, run by an engine that agrees with it. Python's `re` agrees with none of them."""

import re
from collections.abc import Callable
from functools import lru_cache

from auditor.project import limits

Search = Callable[[str], bool | None]  # None: past the time limit

DIALECT_NAMES = {
    "ecmascript": "JavaScript regex",
    "ecmascript-2023": "JavaScript regex",
    "re2": "RE2 regex",
    "rust": "Rust regex",
    "exact": "exact name",
}


class InvalidPattern(Exception):
    """The pattern does not compile; the message is the engine's."""


@lru_cache(maxsize=256)
def compile_search(dialect: str, pattern: str) -> Search:
    """An unanchored, case-sensitive search."""
    engines = {"ecmascript": _ecmascript, "ecmascript-2023": _ecmascript_2023, "re2": _re2, "rust": _rust}
    return engines[dialect](encodable(pattern))


def encodable(text: str) -> str:
    """The engines take UTF-8, which has no lone surrogates."""
    return text if text.isascii() else re.sub("[\ud800-\udfff]", "\ufffd", text)


def _ecmascript(pattern: str) -> Search:
    import corvus_regex_ecma262 as ecma

    try:
        compiled = ecma.compile(pattern, timeout=limits.REGEX_SECONDS)
    except ecma.error as error:
        raise InvalidPattern(str(error)) from None
    too_long = float("inf")

    def search(name: str) -> bool | None:
        # Backtracking grows with the name, so after one timeout no name that long is tried again.
        nonlocal too_long
        try:
            return None if len(name) >= too_long else compiled.test(name)
        except ecma.MatchLimitError:
            too_long = len(name)
            return None

    return search


def _ecmascript_2023(pattern: str) -> Search:
    """What Node 20 and 22 run: no inline flags, and no group name twice."""
    groups = re.sub(r"\\.|\[(?:[^\]\\]|\\.)*+\]?", "_", pattern, flags=re.S)
    names = re.findall(r"\(\?<([\w$]+)>", groups)
    if re.search(r"\(\?[ims-]+:", groups) or len(set(names)) < len(names):
        raise InvalidPattern("Node.js 20 has no inline flags or repeated group names")
    return _ecmascript(pattern)


def _re2(pattern: str) -> Search:
    import re2

    options = re2.Options()
    options.log_errors = False
    try:
        compiled = re2.compile(pattern, options)
    except re2.error as error:
        raise InvalidPattern(error.args[0].decode(errors="replace").partition(":")[0]) from None
    return lambda name: compiled.search(name) is not None


def _rust(pattern: str) -> Search:
    from pydantic_core import SchemaError, SchemaValidator, core_schema

    try:
        validator = SchemaValidator(core_schema.str_schema(pattern=pattern, regex_engine="rust-regex"))
    except SchemaError as error:
        raise InvalidPattern(str(error).rpartition("rror: ")[2].strip()) from None
    return validator.isinstance_python
