"""Where a project's file is, seen from the working directory: CI systems know nothing of project folders."""

import os
from contextlib import suppress
from functools import lru_cache
from pathlib import Path


def from_here(root: str, file: str) -> str:
    if file.startswith("~/") or os.path.isabs(file):  # a home or managed layer
        return file
    return Path(_folder(root, os.getcwd()), file).as_posix()


def project_name(path: str) -> str:
    """For a page that is read away from where it was made, where `.` would say nothing."""
    return Path.cwd().name if path == "." else path


@lru_cache(maxsize=64)
def _folder(root: str, here: str) -> str:
    folder = os.path.realpath(root)
    with suppress(ValueError):  # another drive
        folder = os.path.relpath(folder, here)
    return folder
