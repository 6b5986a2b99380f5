"""Evaluate the project's Python that has to do with Antigravity, for the hosted agent or the SDK."""

import ast
import posixpath
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from auditor.analysis.configs.evaluator import Evaluator
from auditor.project import limits
from auditor.project.errors import LimitError
from auditor.project.view import Project, Unreadable
from auditor.providers.model import Defect
from auditor.providers.shared.antigravity.sources import is_own, not_analysed, sources

_RELEVANT = re.compile(r"google\.antigravity|google import|antigravity-preview|_tool_execution|\.agents/hooks\.json")
_REQUEST_KEYWORDS = frozenset({"agent", "base_agent", "environment", "base_environment"})


def evaluated(project: Project, constants: Callable[[str], object] = lambda _: None) -> Evaluator:
    found = sources(project)
    relevant = [path for path, source in found.of("python").items() if _RELEVANT.search(source.text)]
    made = Evaluator(project, constants)
    made.explore([*relevant, *_neighbours(project, relevant)], _matters)
    return made


def _neighbours(project: Project, relevant: list[str]) -> list[str]:
    """Files that register hooks on an agent made elsewhere, and those that import a relevant file and may call it."""
    stems = {posixpath.basename(path.removesuffix(".py").removesuffix("/__init__")) for path in relevant}
    importing = re.compile(
        rf"^[ \t]*(from|import)\b[^\n]*\b({'|'.join(map(re.escape, stems))})\b".encode(errors="replace"), re.M
    )
    registering, importers = list[str](), list[str]()
    for path in sources(project).python:
        with suppress(Unreadable, LimitError):
            data = path not in relevant and is_own(path) and project.read_bytes(path)
            if data and (b"register_hook" in data or b"register_trigger" in data):
                registering.append(path)
            elif data and stems and len(importers) < limits.CONFIG_IMPORTERS and importing.search(data):
                importers.append(path)
    return [*registering, *importers]


def _matters(call: ast.Call) -> bool:
    name = getattr(call.func, "id", "") or getattr(call.func, "attr", "")
    return name.endswith("AgentConfig") or any(keyword.arg in _REQUEST_KEYWORDS for keyword in call.keywords)


def unevaluated(code: Evaluator, paths: Iterable[str]) -> Iterator[Defect]:
    """The files among `paths` that could not be evaluated at all."""
    for path in paths:
        if error := code.broken.get(path):
            yield not_analysed(
                f"{path} has a syntax error ({error.message}), so the hooks in it are not known",
                "Correct the syntax. If it is valid in a newer Python, run the audit with that Python.",
                error.at,
                "error",
            )
        elif path in code.unread:
            why, at = code.unread[path]
            yield not_analysed(f"{path} {why}, so the hooks in it are not known", "Move them to a smaller module.", at)
