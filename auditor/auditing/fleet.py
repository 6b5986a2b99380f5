"""Find the projects below a folder."""

import errno
import os
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from auditor.auditing.discovery import config_forms
from auditor.auditing.omissions import sparse_problem
from auditor.auditing.results import ProjectReport, TargetReport
from auditor.catalog.library import Library
from auditor.policy.model import POLICY_FILE
from auditor.project.git import dot_git, left_out
from auditor.project.view import SKIPPED_FOLDERS

_PLUGIN_FOLDER = re.compile(r"(^|/)\.\w+/plugins/[^/]+$")
_CONFIG_ENDINGS = (".json", ".toml", ".yaml", ".yml")


class Fleet(NamedTuple):
    """What was found below the folders that the user named."""

    paths: list[str]
    unreadable: dict[str, str]  # those of `paths` that cannot be audited, and why
    incidental: set[str]  # those that are projects only if they turn out to hold hooks


def find_fleet(folders: Sequence[str], library: Library, base: str | None = None) -> Fleet:
    """Each git repository, and each folder that has an agent's config or a policy, or had one at revision `base`.

    Hooks can also live in code, so a folder that is in none of those is read too.
    """
    fleet = Fleet([], {}, set())
    for folder in folders:
        fleet.paths.extend(_projects_below(folder, library, base, fleet) if Path(folder).is_dir() else [folder])
    return fleet


def _projects_below(folder: str, library: Library, base: str | None, fleet: Fleet) -> list[str]:
    """The projects below one folder. The unreadable and the incidental ones among them are noted in `fleet`."""
    top = Path(folder)
    forms = "|".join([*config_forms(library), r"hook[-_]policy\.ya?ml"])
    marker = re.compile(rf"(.*?)(?:^|/)(?:{forms})", re.IGNORECASE)  # group 1 is the project's folder
    paths = list(_candidates(folder, fleet.unreadable))
    if base is not None:
        from auditor.project.revision import files_at

        paths += files_at(top, base)
    repositories = {path.removesuffix(".git").rstrip("/") for path in paths if path.rpartition("/")[2] == ".git"}
    roots = {found[1] for path in paths if (found := marker.fullmatch(path))} | repositories
    for repository in sorted({"", *repositories}):
        fleet.unreadable.update(_left_out_projects(top / repository, marker))
    projects = {top / root for root in roots if not _is_plugin(root, roots) and os.path.isdir(top / root)}
    projects |= {Path(path) for path in fleet.unreadable if Path(path).is_relative_to(top)}
    above = {parent for root in projects for parent in root.parents}
    rest = set(_remainder(top, projects, above))
    # Beside clones, a plain folder is no repository. Where there is no clone, as among exports, each folder is one.
    plain = {path for path in rest if repositories and not os.path.exists(path / ".git")}
    nested = {top / root for root in roots - repositories if not projects.isdisjoint((top / root).parents)}
    fleet.incidental.update(str(path) for path in plain | nested if not os.path.lexists(path / POLICY_FILE))
    return [path.as_posix() for path in sorted(projects | rest)]


def _left_out_projects(repository: Path, marker: re.Pattern[str]) -> Iterator[tuple[str, str]]:
    """The projects below a repository's root whose config a sparse checkout leaves out, each with the problem."""
    for path in left_out(repository, dot_git(repository)):
        found = marker.fullmatch(path)
        if found and found[1] and SKIPPED_FOLDERS.isdisjoint(path.split("/")):
            yield str(repository / found[1]), sparse_problem([path])


def _is_plugin(root: str, roots: Collection[str]) -> bool:
    """An agent's own folder holds its plugins, which are audited with the project."""
    owner = _PLUGIN_FOLDER.sub("", root)
    return owner != root and owner in roots


def _candidates(folder: str, unreadable: dict[str, str]) -> Iterator[str]:
    """The paths below `folder` that may mark a project. Folders that cannot be read are added to `unreadable`."""

    def refuse(error: OSError) -> None:
        unreadable[str(Path(error.filename))] = f"this folder cannot be read ({error.strerror})"

    for current, folders, files in os.walk(folder, onerror=refuse):
        prefix = "" if current == folder else f"{Path(current).relative_to(folder).as_posix()}/"
        if not os.access(current, os.X_OK):  # its names can be listed, but nothing in it can be opened
            refuse(PermissionError(errno.EACCES, os.strerror(errno.EACCES), current))
            folders.clear()
            continue
        names = (*files, *folders)
        yield from (prefix + name for name in names if name == ".git" or name.lower().endswith(_CONFIG_ENDINGS))
        if "pyvenv.cfg" in files:  # a virtual environment
            folders.clear()
        folders[:] = [
            name for name in folders if name not in SKIPPED_FOLDERS or os.path.lexists(f"{current}/{name}/.git")
        ]


def _remainder(folder: Path, projects: set[Path], above: set[Path]) -> Iterator[Path]:
    """The largest folders that hold no project and are in none, and any between them with Python of its own."""
    if folder in projects:
        return
    if folder not in above or any(folder.glob("*.py")):
        yield folder
        return
    for child in folder.glob("[!.]*/"):
        if not child.is_symlink():
            if child.is_dir() and child.name not in SKIPPED_FOLDERS:
                yield from _remainder(child, projects, above)
        elif os.path.exists(child / ".git") and child.resolve() not in map(Path.resolve, projects):
            yield child  # a clone that is kept elsewhere


def each_once(reports: Sequence[ProjectReport], incidental: Collection[str]) -> Iterator[ProjectReport]:
    """Without the folders that proved to be no project, and the plugins that a project around them reports."""
    by_path = {Path(report.path): report for report in reports} if incidental else {}
    for report in reports:
        if report.path not in incidental or report.error:
            yield report
        elif repeated := _plugins_reported_above(report, by_path):
            rest = _without_targets(report, repeated)
            if any(target.files for target in rest.targets):
                yield rest
        elif report.configured or any(finding.rule != "requirement-unmet" for finding in report.findings):
            yield report


def _without_targets(report: ProjectReport, unwanted: Sequence[TargetReport]) -> ProjectReport:
    """The report without these targets and the findings in their files."""
    files = {file for target in unwanted for file in target.files}
    return replace(
        report,
        targets=tuple(target for target in report.targets if target not in unwanted),
        findings=tuple(finding for finding in report.findings if finding.file not in files),
    )


def _plugins_reported_above(report: ProjectReport, by_path: Mapping[Path, ProjectReport]) -> list[TargetReport]:
    """The report's plugins whose files are all in the report of a project around it."""
    path = Path(report.path)
    owners = [owner for owner in path.parents if owner in by_path]
    reported = {
        os.path.relpath(owner / file, path)
        for owner in owners
        for target in by_path[owner].targets
        for file in target.files
    }
    plugins = [target for target in report.targets if target.is_plugin]
    return [plugin for plugin in plugins if reported.issuperset(map(os.path.normpath, plugin.files))]
