"""Order version strings. Nothing outside this package compares them."""

import re

_DATED = re.compile(r"(0[1-9]|1[0-2])-(\d{4})", re.ASCII)
_DOTTED = re.compile(r"(\d{1,9}(?:\.\d{1,9}){1,3})([-+][\w.+-]+)?", re.ASCII)

VersionKey = tuple[str, tuple[int, ...]]


def version_key(version: str) -> VersionKey | None:
    """The numbering scheme and a place in it; None for text that is no version. A pre-release counts as its release."""
    if dated := _DATED.fullmatch(version):
        return "dated", (int(dated[2]), int(dated[1]))
    if dotted := _DOTTED.fullmatch(version):
        return "dotted", (*map(int, dotted[1].split(".")), 0, 0)[:4]
    return None


def known_key(version: str) -> VersionKey:
    """For sorting versions that are known to be valid."""
    key = version_key(version)
    assert key is not None, version
    return key


def is_before(version: str, other: str) -> bool:
    return known_key(version) < known_key(other)
