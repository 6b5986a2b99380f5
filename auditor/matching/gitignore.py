"""Globs and gitignore lines. The written guard uses this module too. No pattern can backtrack for long."""

from __future__ import annotations

import re
from fnmatch import fnmatchcase

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


def has_wildcard(pattern: str) -> bool:
    return "*" in pattern or "?" in pattern or "[" in pattern


def escaped(name: str) -> str:
    """A glob that matches only this name."""
    for character in "\\*?[":
        name = name.replace(character, "\\" + character)
    return name


def name_matches(glob: str, name: str) -> bool:
    """`*`, `?`, classes and backslash escapes. A slash is not special."""
    if "\\" in glob:
        glob = re.sub(r"\\(.)", _literal, glob)
    if "?" not in glob and "[" not in glob:
        return stars_match(glob, name)
    return fnmatchcase(name, glob.replace("[^", "[!"))


def _literal(escape: re.Match[str]) -> str:
    return f"[{escape[1]}]" if has_wildcard(escape[1]) else escape[1]


def stars_match(pattern: str, text: str) -> bool:
    """`*` stands for any text, and nothing else is special. To compile a regex would take longer than this."""
    if "*" not in pattern:
        return pattern == text
    first, *middle, last = pattern.split("*")
    if not text.startswith(first):
        return False
    at = len(first)
    for piece in middle:
        at = text.find(piece, at)
        if at < 0:
            return False
        at += len(piece)
    return text.endswith(last, at)


def matched_depths(parts: Sequence[str], names: Sequence[str]) -> set[int]:
    """How many of a path's first names a glob's parts can stand for. Only `**` crosses a slash."""
    depths = {0}
    for index, part in enumerate(parts):
        if part != "**":
            depths = {depth + 1 for depth in depths if depth < len(names) and name_matches(part, names[depth])}
        elif index < len(parts) - 1:
            depths = set(range(min(depths), len(names) + 1))
        else:  # `a/**` is what is in a, and not a itself
            depths = set(range(min(depths) + 1, len(names) + 1))
        if not depths:
            break
    return depths


class Line:
    """One line of a .gitignore. Paths are relative to its folder."""

    def __init__(self, text: str) -> None:
        self.negated = text.startswith("!")
        glob = text.removeprefix("!")
        self.folders_only = glob.endswith("/")
        self.parts = [part for part in glob.split("/") if part]
        if self.parts and "/" not in glob.rstrip("/"):
            self.parts.insert(0, "**")
        self.fixed = _longest_fixed_text(self.parts)  # a path without this text cannot match

    def matches(self, path: str, is_folder: bool) -> bool:
        """The path itself, whatever the line says of the folders above it."""
        if self.fixed not in path or (self.folders_only and not is_folder):
            return False
        names = path.split("/")
        return len(names) in matched_depths(self.parts, names)

    def covers(self, path: str) -> bool:
        """The path or a folder above it. A path that ends in a slash stands for whatever is in that folder."""
        if self.fixed not in path:
            return False
        names = path.split("/")
        depths = matched_depths(self.parts, names) - {0}
        if self.folders_only:
            depths.discard(len(names))
        return bool(depths)

    def reaches_into(self, folder: str) -> bool:
        """Whether it can cover anything below the folder."""
        names = [name for name in folder.split("/") if name]
        for part, name in zip(self.parts, names):
            if part == "**":
                return True
            if not name_matches(part, name):
                return False
        return True


def _longest_fixed_text(parts: Sequence[str]) -> str:
    texts = [""]
    for part in parts:
        before_any_class = part.partition("[")[0].partition("\\")[0]
        texts += before_any_class.replace("?", "*").split("*")
    return max(texts, key=len)


def respelled(text: str) -> str:
    """`./x` and `a\\b` are how people write paths, and would match nothing in a .gitignore."""
    line = text.strip()
    if "\\" in line:
        line = re.sub(r"\\(?=[\w.])", "/", line)
    while line.startswith("././"):
        line = line[2:]
    return line[1:] if line.startswith("./") else line


def lines_of(text: str) -> list[Line]:
    lines = (line.rstrip() for line in text.splitlines())
    return [Line(line) for line in lines if line and not line.startswith("#")]


def last_match(lines: Sequence[Line], path: str, is_folder: bool) -> Line | None:
    """The line that decides about the path itself."""
    for line in reversed(lines):
        if line.matches(path, is_folder):
            return line
    return None


def covered(lines: Sequence[Line], path: str) -> bool:
    """By the last line that covers the path. Unlike in git, a `!` line can take a file out of a covered folder."""
    for line in reversed(lines):
        if line.covers(path):
            return not line.negated
    return False
