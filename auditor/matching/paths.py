"""Path patterns in gitignore syntax: which paths match, and paths that would."""

import re
from collections.abc import Callable, Sequence
from typing import Literal

from auditor.matching.gitignore import Line, name_matches, respelled

Place = Literal["", "~/", "//"]  # the project, the home folder, or the root of the file system

_WILDCARD = re.compile(r"\\(.)|\[[!^]?\]?[^\]]*\]|\*+|\?")
_CLASS_MEMBERS = "xa0A_-.zZ9"


class PathPattern:
    """One pattern, less its exceptions. Raises ValueError, with a clause, for text that is no pattern.

    A path outside the project is written as a pattern for it is: `~/x` or `//x`.
    """

    def __init__(self, text: str, exceptions: Sequence[str] = ()) -> None:
        self.place = place_of(text)
        self.line = as_gitignore(text)
        self.anchored = is_anchored(self.line)
        self._line = Line(self.line)
        self._exceptions = [PathPattern(exception) for exception in exceptions]

    def matches(self, path: str) -> bool:
        if place_of(path) != self.place:
            return False
        inside = path.removeprefix(self.place)
        return self._line.covers(inside) and not any(exception.matches(path) for exception in self._exceptions)

    def among(self, paths: Sequence[str]) -> list[str]:
        """The paths that match. A plain search for the pattern's longest fixed part first rules out most."""
        fixed = self._line.fixed
        return [path for path in paths if fixed in path and self.matches(path)]

    def examples(
        self, is_folder: Callable[[str], bool] = lambda _: False, stem: str = "new", suffix: str = ".txt"
    ) -> list[str]:
        """Paths that match, the plainest first and nested ones last. `stem` and `suffix` fill in the wildcards."""
        *folders, last = self.line.strip("/").split("/")
        plain = [_filled(part, stem) for part in folders if part != "**"]
        deep = ["nested" if part == "**" else _filled(part, stem) for part in folders]
        file = stem + suffix
        if last in ("*", "**"):
            names = [file, f"nested/{file}"]
        elif self.line.endswith("/") or is_folder(self.place + "/".join([*plain, _filled(last, stem)])):
            names = [f"{_filled(last, stem)}/{file}", f"{_filled(last, stem)}/nested/{file}"]
        elif re.search(r"[^\W_]\*$", last):
            names = [_filled(last[:-1], stem), f"{_filled(last[:-1], stem)}.{stem}"]
        else:
            names = [_filled(last, stem)]
        paths = ["/".join([*plain, name]) for name in names]
        paths.append("/".join([*deep, names[0]]) if self.anchored else f"nested/{paths[0]}")
        placed = (self.place + path for path in dict.fromkeys(paths))
        return [path for path in placed if self.matches(path)]

    def covers(self, other: "PathPattern") -> bool:
        """Whether this matches all that `other` does, judged by names that no pattern would list."""
        if (self.place, self.line) == (other.place, other.line):
            return True
        if "[" in other.line:  # which of the files that a class allows were meant cannot be sampled
            return False
        examples = [*other.examples(stem="q7", suffix=".q7"), *other.examples(stem="Zj", suffix="")]
        return bool(examples) and all(map(self.matches, examples))


def place_of(text: str) -> Place:
    if text.startswith("~/"):
        return "~/"
    return "//" if text.startswith("//") else ""


def is_anchored(line: str) -> bool:
    """Whether it is tied to the project's root. A pattern with no slash before its end matches in every folder."""
    return "/" in line.rstrip("/") and not line.startswith("**/")


def rooted_glob(text: str) -> str:
    """The same paths as a glob: `/src/**` where it is tied to the project's root, else `**/.env`, `~/x` or `//x`."""
    line = as_gitignore(text)
    glob = line.lstrip("/")
    if line.endswith("/"):
        glob += "**"
    if place := place_of(text):
        return place + glob
    return f"/{glob}" if is_anchored(line) else f"**/{glob.removeprefix('**/')}"


def as_gitignore(text: str) -> str:
    """The line for a .gitignore in the pattern's place. Raises ValueError, with a clause, for text that is none."""
    line = respelled(text)
    if place := place_of(line):
        line = "/" + line.removeprefix(place)
    if ".." in line.split("/") or re.match("[A-Za-z]:/", line):
        raise ValueError("is outside the project: write ~/x for a path in the home folder, or //x for an absolute one")
    is_printable = line.replace("\n", "").isprintable()  # several lines in one entry make a dead rule
    if line.startswith("#") or not line.strip("/.") or not is_printable or "//" in line or line.endswith("\\"):
        raise ValueError("is not a valid gitignore pattern")
    return line


def _filled(part: str, stem: str) -> str:
    def fill(wildcard: re.Match[str]) -> str:
        if wildcard[0].startswith("["):
            candidates = wildcard[0][1:-1] + _CLASS_MEMBERS
            return next((char for char in candidates if name_matches(wildcard[0], char)), "x")
        if wildcard[0] == "?":
            return "x"
        return wildcard[1] or stem  # an escaped character, or stars

    return _WILDCARD.sub(fill, part)
