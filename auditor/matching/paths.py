"""Path patterns in gitignore syntax: which paths match, and paths that would."""

import re
from collections.abc import Callable, Sequence

from auditor.matching.gitignore import Line, name_matches, respelled

_WILDCARD = re.compile(r"\\(.)|\[[!^]?\]?[^\]]*\]|\*+|\?")
_CLASS_MEMBERS = "xa0A_-.zZ9"


class PathPattern:
    """One pattern, less its exceptions. Raises ValueError, with a clause, for text that can match no project file."""

    def __init__(self, text: str, exceptions: Sequence[str] = ()) -> None:
        self.line = as_gitignore(text)
        self.anchored = is_anchored(self.line)
        self._line = Line(self.line)
        self._exceptions = [Line(as_gitignore(exception)) for exception in exceptions]

    def matches(self, path: str) -> bool:
        return self._line.covers(path) and not any(exception.covers(path) for exception in self._exceptions)

    def among(self, paths: Sequence[str]) -> list[str]:
        return [path for path in paths if self._line.fixed in path and self.matches(path)]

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
        elif self.line.endswith("/") or is_folder("/".join([*plain, _filled(last, stem)])):
            names = [f"{_filled(last, stem)}/{file}", f"{_filled(last, stem)}/nested/{file}"]
        elif re.search(r"[^\W_]\*$", last):
            names = [_filled(last[:-1], stem), f"{_filled(last[:-1], stem)}.{stem}"]
        else:
            names = [_filled(last, stem)]
        paths = ["/".join([*plain, name]) for name in names]
        paths.append("/".join([*deep, names[0]]) if self.anchored else f"nested/{paths[0]}")
        return [path for path in dict.fromkeys(paths) if self.matches(path)]

    def covers(self, other: "PathPattern") -> bool:
        """Whether this matches all that `other` does, judged by names that no pattern would list."""
        examples = [*other.examples(stem="q7", suffix=".q7"), *other.examples(stem="Zj", suffix="")]
        # Which of the files that a class or an alternative spelling allows were meant cannot be sampled.
        return self.line == other.line or ("[" not in other.line and all(map(self.matches, examples)))


def is_anchored(line: str) -> bool:
    """Whether it is tied to the project's root. A pattern with no slash before its end matches in every folder."""
    return "/" in line.rstrip("/") and not line.startswith("**/")


def rooted_glob(text: str) -> str:
    """The same paths as a glob from the project's root: `/src/**` where it is tied to that, else `**/.env`."""
    line = as_gitignore(text)
    glob = line.lstrip("/") + "**" * line.endswith("/")
    return f"/{glob}" if is_anchored(line) else f"**/{glob.removeprefix('**/')}"


def as_gitignore(text: str) -> str:
    """Raises ValueError, with a clause, for text that can match no project file."""
    line = respelled(text)
    if re.match(r"~/|[A-Za-z]:/|\$\{?HOME\b", line) or ".." in line.split("/"):
        raise ValueError("is outside the project, and patterns start at its root")
    if line.startswith("#") or not line.strip("/.") or not line.isprintable() or "//" in line or line.endswith("\\"):
        raise ValueError("is not a valid gitignore pattern")
    if re.search(r"\{[^}]*,[^}]*\}", line):
        raise ValueError("has braces, which gitignore patterns do not expand: list each pattern")
    return line


def _filled(part: str, stem: str) -> str:
    def fill(wildcard: re.Match[str]) -> str:
        if wildcard[0].startswith("["):
            members = wildcard[0]
            return next((char for char in members[1:-1] + _CLASS_MEMBERS if name_matches(members, char)), "x")
        return wildcard[1] or ("x" if wildcard[0] == "?" else stem)

    return _WILDCARD.sub(fill, part)
