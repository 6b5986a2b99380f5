"""One pass over the project's source files, to find the few in which Antigravity may be configured."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from auditor.catalog.locations import locations
from auditor.findings.model import Finding
from auditor.findings.rules import Severity
from auditor.project import limits
from auditor.project.errors import LimitError
from auditor.project.source import Location, Source
from auditor.project.view import Project, Unreadable
from auditor.providers.model import Defect, Setup

CONFIG = locations("antigravity").project_files[0]

LANGUAGES = {
    "py": "python",
    **dict.fromkeys(("js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts", "go", "java", "kt"), "braces"),
    **dict.fromkeys(("sh", "bash", "zsh"), "shell"),
    **dict.fromkeys(("yaml", "yml"), "yaml"),
    "json": "json",
}
_MANIFEST = (
    r"(^|/)([\w.-]*(requirements|constraints)[\w./-]*\.(txt|in)"
    r"|pyproject\.toml|setup\.cfg|Pipfile|(uv|poetry|pdm)\.lock)$"
)
# Code that is not the project's own agent: its tests, its samples and other people's.
_SET_ASIDE = (
    r"(^|/)(tests?|__tests__|__mocks__|testdata|fixtures|__fixtures__|examples|vendor|third_party|dist|build/lib|\.next)/"
    r"|(^|/)google/(antigravity|genai)/"
    r"|(^|/)(test_[^/]*\.py|conftest\.py)$|(_test\.(py|go)|\.(test|spec)\.\w+)$"
)


class ProjectSources(NamedTuple):
    clues: Mapping[str, Source]  # by path in the project: the files that mention Antigravity or its hooks
    python: tuple[str, ...]  # every Python file
    unsearched: Mapping[str, str]  # the reason completes "it ..."
    loose: str = ""  # a file of code that was named on the command line, and is audited alone

    def of(self, *languages: str) -> dict[str, Source]:
        return {path: source for path, source in self.clues.items() if language(path) in languages}


def language(path: str) -> str:
    suffix = path.rpartition(".")[2]
    if suffix in LANGUAGES:
        return LANGUAGES[suffix]
    if path.endswith(("txt", "in", "toml", "cfg", "Pipfile", "lock")) and re.search(_MANIFEST, path):
        return "manifest"
    return ""


def sources(project: Project) -> ProjectSources:
    return project.once("sources", lambda: _search(project))


def _search(project: Project) -> ProjectSources:
    with suppress(Unreadable):
        if (given := project.read(CONFIG)) and given.path != CONFIG:
            path = given.path if language(given.path) not in ("", "json") else CONFIG
            return ProjectSources({path: given}, (), {}, path)
    clues, python, unsearched = {}, [], {}
    for path in project.files:
        if not (kind := language(path)):
            continue
        if kind == "python":
            python.append(path)
        try:
            data = project.read_bytes(path, limits.SEARCHED_BYTES) or b""
        except Unreadable as error:
            unsearched[path] = str(error)
        except LimitError:
            unsearched[path] = "is too large to search"
        else:
            if _has_clue(data, kind):
                clues[path] = (len(data) <= limits.FILE_BYTES and project.read(path)) or Source.decode(path, data)
    return ProjectSources(
        {path: source for path, source in clues.items() if is_own(path)},
        tuple(python),
        {path: why for path, why in unsearched.items() if is_own(path)},
    )


def _has_clue(data: bytes, kind: str) -> bool:
    if kind == "manifest":
        return b"antigravity" in data.lower()
    return b"antigravity" in data or b"_tool_execution" in data or b".agents/hooks.json" in data


def is_own(path: str) -> bool:
    return not re.search(_SET_ASIDE, path)


def not_analysed(message: str, fix: str, at: Location, level: Severity | None = None) -> Defect:
    finding = Finding("not-analysed", message, fix, at, level=level, subject=f"{message} {at.marked}")
    return Defect(finding, "file accepted", lost_unknown=True)


def unsearched(project: Project, *languages: str) -> list[Defect]:
    """For an agent that is configured in code: the source files that could not be looked at."""
    fix = "Make it a regular, readable file inside the project."
    files = sources(project).unsearched.items()
    return [
        not_analysed(f"{path} {why}, so it was not searched for hooks", fix, Location(path))
        for path, why in files
        if language(path) in languages
    ]


def numbered(setups: Sequence[Setup]) -> list[Setup]:
    """Labels that tell the setups apart, and that stay the same when lines move."""
    seen: Counter[str] = Counter()
    labelled = []
    for setup in setups:
        seen[setup.label] += 1
        label = setup.label if seen[setup.label] == 1 else f"{setup.label} ({seen[setup.label]})"
        labelled.append(setup._replace(label=label))
    return labelled
