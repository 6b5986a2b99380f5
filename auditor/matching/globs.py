"""The wildcard patterns in agents' own rules. They come from the audited project, so none may backtrack for long."""

from collections.abc import Sequence

from auditor.matching.gitignore import Line, last_match, matched_depths
from auditor.matching.paths import PathPattern


def glob_covers(pattern: str, path: str) -> bool:
    """Whether a glob matches `path` or a folder above it. Only `**` crosses a slash."""
    names = [name for name in path.split("/") if name]
    parts = [part for part in pattern.split("/") if part not in ("", ".")]
    return bool(matched_depths(parts, names))


def deciding_line(texts: Sequence[str], path: str) -> int | None:
    """The index of the gitignore line that excludes `path`. Nothing below an excluded folder can be taken back."""
    lines = [Line(text) for text in texts]
    names = path.rstrip("/").split("/")
    for depth in range(1, len(names) + 1):
        is_folder = depth < len(names) or path.endswith("/")
        line = last_match(lines, "/".join(names[:depth]), is_folder)
        if line and not line.negated:
            return lines.index(line)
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
