"""The wildcard patterns in agents' own rules. They come from the audited project, so none may backtrack for long."""

from collections.abc import Sequence
from fnmatch import fnmatchcase

from auditor.matching.paths import PathPattern


def stars_match(pattern: str, text: str) -> bool:
    """`*` stands for any text, and nothing else is special."""
    return fnmatchcase(text, pattern.replace("[", "[[]").replace("?", "[?]"))


def has_wildcard(pattern: str) -> bool:
    return any(char in pattern for char in "*?[")


def glob_covers(pattern: str, path: str) -> bool:
    """Whether a glob matches `path` or a folder above it. Only `**` crosses a slash."""
    names = [name for name in path.split("/") if name]
    parts = [part for part in pattern.split("/") if part not in ("", ".")]
    reached = {0}  # how many names the parts so far can have taken
    for index, part in enumerate(parts):
        if part == "**":
            reached = set(range(min(reached) + (index == len(parts) - 1), len(names) + 1))
        else:
            reached = {at + 1 for at in reached if at < len(names) and fnmatchcase(names[at], part.replace("[^", "[!"))}
        if not reached:
            return False
    return True


def ignore_line_covers(line: str, path: str) -> bool:
    """One line of gitignore syntax, without its `!`. A path that ends in a slash is a folder."""
    if line.startswith("./") or not line.strip("/"):
        return False
    glob = line if "/" in line.rstrip("/") else f"**/{line}"
    return glob_covers(glob, path.rpartition("/")[0] if line.endswith("/") else path)


def deciding_line(lines: Sequence[str], path: str) -> int | None:
    """The index of the gitignore line that excludes `path`. Nothing below an excluded folder can be taken back."""
    names = path.split("/")
    for depth in range(1, len(names) + 1):
        part = "/".join(names[:depth]) + "/" * (depth < len(names))
        matching = (n for n in reversed(range(len(lines))) if ignore_line_covers(lines[n].removeprefix("!"), part))
        if (index := next(matching, None)) is not None and not lines[index].startswith("!"):
            return index
    return None


def example_paths(line: str) -> list[str]:
    """Paths that a gitignore line matches, under names that no other rule would list."""
    try:
        pattern = PathPattern(line)
    except ValueError:
        return []
    paths = [*pattern.examples(stem="q7", suffix=".q7"), *pattern.examples(stem="zj", suffix="")]
    if line.endswith("*") and not line.endswith(("/*", "**")):
        paths.append(f"{paths[0]}q7" if paths else "q7")
    return list(dict.fromkeys(paths))
