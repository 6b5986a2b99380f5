"""Many projects: finding those below a folder, and sharing them between processes."""

import os
import re
import signal
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from auditor.auditing.discovery import STDIN, config_forms
from auditor.auditing.results import ProjectReport
from auditor.catalog.library import Library
from auditor.project.view import SKIPPED_FOLDERS

_BATCH = 20  # projects sent to a worker at a time
_PLUGIN_FOLDER = re.compile(r"(^|/)(plugin|(\.\w+/)?plugins/[^/]+)$")


def in_parallel(audit: Callable[[str], ProjectReport], paths: Sequence[str], jobs: int) -> Iterator[ProjectReport]:
    """The reports, in the order of `paths`."""
    if jobs < 2 or len(paths) < 2 * _BATCH or STDIN in paths:
        yield from map(audit, paths)
        return
    from concurrent.futures import ProcessPoolExecutor

    pool = ProcessPoolExecutor(jobs, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN))
    try:
        yield from pool.map(audit, paths, chunksize=_BATCH)
    finally:
        pool.shutdown(cancel_futures=True)


def projects_below(folder: str, library: Library, base: str | None = None) -> list[str]:
    """Each git repository, and each folder that has an agent's config or a policy, or had one at revision `base`.

    Hooks can also live in code, so a folder that is in none of those counts too: nothing is left unread.
    """
    if not Path(folder).is_dir():
        return [folder]
    forms = "|".join([*config_forms(library), r"hook-policy\.yaml"])
    marker = re.compile(rf"(.*?)(?:^|/)(?:{forms})")
    paths = list(_candidates(folder))
    if base is not None:
        from auditor.project.revision import files_at

        paths += files_at(Path(folder), base)
    roots = {found[1] for path in paths if (found := marker.fullmatch(path))}
    roots |= {path.removesuffix(".git").rstrip("/") for path in paths if path.rpartition("/")[2] == ".git"}
    # A plugin is audited with the project that ships it.
    shipped = {root for root in roots if (owner := _PLUGIN_FOLDER.sub("", root)) != root and owner in roots}
    projects = {Path(folder, root) for root in roots - shipped if Path(folder, root).is_dir()}
    above = {parent for root in projects for parent in root.parents}
    return [str(path) for path in sorted({*projects, *_remainder(Path(folder), projects, above)})]


def _candidates(folder: str) -> Iterator[str]:
    for current, folders, files in os.walk(folder):
        prefix = "" if current == folder else f"{Path(current).relative_to(folder).as_posix()}/"
        names = (*files, *folders)
        yield from (prefix + name for name in names if name == ".git" or name.endswith((".json", ".toml", ".yaml")))
        folders[:] = [] if "pyvenv.cfg" in files else [name for name in folders if name not in SKIPPED_FOLDERS]


def _remainder(folder: Path, projects: set[Path], above: set[Path]) -> Iterator[Path]:
    """The largest folders that hold no project and are in none, and any between them with Python of its own."""
    if folder in projects:
        return
    if folder not in above or any(folder.glob("*.py")):
        yield folder
        return
    for child in folder.glob("[!.]*/"):
        if child.is_dir() and not child.is_symlink() and child.name not in SKIPPED_FOLDERS:
            yield from _remainder(child, projects, above)
