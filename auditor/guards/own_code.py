"""The code of the guard that `audit enforce` writes, and whether a folder holds just that."""

import hashlib
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from auditor.project.view import Project

# A project's formatters and linters would rewrite the guard, or fail on it.
PYTHON_HEADER = "# fmt: off\n# flake8: noqa\n# isort: skip_file\n# pylint: skip-file\n# mypy: ignore-errors\n"
# The guard whose rules.json has no `schema`.
FORMAT_1_DIGESTS = {
    "guard.py": "4f640ef55b0cb23c7b430ea9be6bd008061c67bd39e51f92762489e91e3b68fa",
    "hook.py": "8e4aa3a4b8ba37d532240789c75532e4a9373e59911150d5fbbf19688878a061",
}

_PACKAGE = Path(__file__).parents[1]
# The modules that the guard imports. They use only the standard library of Python 3.9, and each other.
_SOURCES = ("enforcer/*.py", "effects/**/*.py", "syntax/shell/*.py", "syntax/record.py", "matching/gitignore.py")
_LEFT_OUT = ("effects/bundled.py", "effects/summary.py")
_IMPORTABLE = (".py", ".pyc", ".pyw", ".so", ".pyd")


@cache
def guard_code() -> Mapping[str, str]:
    """By path in the guard's folder."""
    code = {"hook.py": (_PACKAGE / "repair/enforce/hook.py").read_text("utf-8")}
    for package in ("auditor", "auditor/syntax", "auditor/matching"):
        code[f"{package}/__init__.py"] = '"""The part of hook-audit that its guard needs."""\n'
    for pattern in _SOURCES:
        for file in sorted(_PACKAGE.glob(pattern)):
            name = file.relative_to(_PACKAGE).as_posix()
            if name not in _LEFT_OUT:
                code[f"auditor/{name}"] = file.read_text("utf-8")
    return code


@cache
def current_digests() -> dict[str, str]:
    return {name: _digest((PYTHON_HEADER + text).encode()) for name, text in guard_code().items()}


def digests_in(project: Project, folder: str) -> dict[str, str]:
    """Of every file in the folder that Python could import."""
    digests = {}
    for path in project.walk(folder):
        if path.endswith(_IMPORTABLE):
            content = project.read_bytes(path) or b""
            if not _follows_its_source(path, content):
                digests[path.removeprefix(f"{folder}/")] = _digest(content)
    return digests


def _follows_its_source(path: str, content: bytes) -> bool:
    """Whether this is a compiled file that Python drops when the source has another time stamp (PEP 552)."""
    return "/__pycache__/" in path and path.endswith(".pyc") and content[4:8] == bytes(4)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()
