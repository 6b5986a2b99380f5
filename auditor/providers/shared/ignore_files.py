"""Files in gitignore syntax."""

from collections.abc import Sequence

from auditor.matching.paths import as_gitignore
from auditor.project.source import Location
from auditor.project.view import Project, Unreadable
from auditor.providers.controls import NativeRule


def ignore_lines(project: Project, path: str) -> list[tuple[str, Location]]:
    """Each pattern with its place. An unreadable file has none."""
    try:
        source = project.read(path)
    except Unreadable:
        return []
    if source is None:
        return []
    lines = enumerate((line.strip() for line in source.text.split("\n")), 1)
    return [(line, source.line(number)) for number, line in lines if line and not line.startswith("#")]


def ignore_rules(file: str, text: str, exceptions: Sequence[str], cost: str = "") -> list[NativeRule]:
    lines = [as_gitignore(text), *(f"!{as_gitignore(exception)}" for exception in exceptions)]
    return [NativeRule(file, "text", (), line, cost) for line in lines]
