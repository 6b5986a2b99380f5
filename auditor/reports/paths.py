"""Where a finding's file is, seen from the working directory: CI systems know nothing of project folders."""

import os
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Protocol

from auditor.auditing.results import ProjectReport
from auditor.findings.model import Finding


class Rooted(Protocol):
    @property
    def root(self) -> str: ...


def from_here(project: Rooted, file: str) -> str:
    if file.startswith("~/") or os.path.isabs(file):  # a home or managed layer
        return file
    return Path(_folder(project.root, os.getcwd()), file).as_posix()


def anchor(project: ProjectReport, finding: Finding) -> str:
    """The finding's file or, for a format that demands one, the configuration that it is about."""
    targets = sorted(project.targets, key=lambda target: target.provider != finding.provider)
    return from_here(project, finding.file or next((file for target in targets for file in target.files), "."))


@lru_cache(maxsize=64)
def _folder(root: str, here: str) -> str:
    folder = os.path.realpath(root)
    with suppress(ValueError):  # another drive
        folder = os.path.relpath(folder, here)
    return folder
