"""The project's files that hooks may read beside their scripts. It errs on the side of too many."""

import posixpath
import re
from collections.abc import Collection, Iterator
from contextlib import suppress

from auditor.project import index
from auditor.project.errors import LimitError
from auditor.project.view import Project, Unreadable

_PATH = re.compile(r"[\w.@/-]+")
_DATA_FILE = re.compile(r"(\.(jsonc?|ya?ml|toml|txt|conf|cfg|ini|list|lst|csv|jq|rego)|ignore|\.\w+rc)$")
_HOOKS_FOLDER = re.compile(r"hook|guard", re.IGNORECASE)
# Hooks write these, or name them only to protect them.
_NEVER_READ = (".log", ".jsonl", ".pyc", "-lock.json", "-lock.yaml")


def files_read(project: Project, commands: Collection[str], scripts: Collection[str]) -> list[str]:
    """What the hooks' command lines and scripts name, and all that is in a folder of hooks.

    Files that git ignores are left out: they are logs, caches and secrets, and other clones lack them.
    """
    launched = {path for command in commands for name in _PATH.findall(command) for path in _files(project, name, "")}
    found = set(launched)
    for script in {*scripts, *launched}:
        folder = posixpath.dirname(script)
        if _HOOKS_FOLDER.search(posixpath.basename(folder)):
            found.update(project.walk(folder))
        found.update(_data_named_in(project, script))
    paths = sorted(path for path in found if not path.endswith(_NEVER_READ))
    ignored = index.untracked(project, paths, ignored=True)
    return [path for path in paths if path not in ignored]


def text_of(project: Project, path: str) -> str:
    """Empty for a file that is missing, unreadable or too large."""
    with suppress(Unreadable, LimitError):
        return (project.read_bytes(path) or b"").decode(errors="replace")
    return ""


def _data_named_in(project: Project, script: str) -> Iterator[str]:
    names = set(_PATH.findall(text_of(project, script)))
    for name in filter(_DATA_FILE.search, names):
        direct = _files(project, name, posixpath.dirname(script))
        yield from direct
        if not direct:  # the path may be built from parts, as in join(root, "config", "paths.json")
            candidates = [path for path in project.files if path.endswith(f"/{name}")]
            yield from (path for path in candidates if path.removesuffix(f"/{name}").split("/")[-1] in names)


def _files(project: Project, name: str, folder: str) -> list[str]:
    """The files that a name stands for, from `folder` or from the root. Its first part may be a variable."""
    spellings = (name.lstrip("/"), name.partition("/")[2])
    paths = {posixpath.normpath(posixpath.join(start, text)) for start in (folder, "") for text in spellings if text}
    return [path for path in paths if not path.startswith(("..", "/")) and project.kind(path) == "file"]
