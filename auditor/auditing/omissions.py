"""Configs that should have been read and were not. Each is named, so that it cannot pass by its absence."""

import posixpath
import re
from collections.abc import Collection, Iterator, Sequence

from auditor.auditing.discovery import config_forms
from auditor.catalog.library import Library
from auditor.findings.model import Finding
from auditor.policy.model import POLICY_FILE
from auditor.project.errors import AuditError
from auditor.project.git import left_out
from auditor.project.source import Location
from auditor.project.view import Project
from auditor.providers.registry import possible_configs
from auditor.providers.shared.loader import mentions

_IN_A_PLUGIN = r"(?:(?:plugin|(?:\.\w+/)?plugins/[^/]+)/)?"


def refuse_sparse_checkout(project: Project, library: Library, agents: Collection[str]) -> None:
    """`agents` is empty where all are audited."""
    if missing := left_out(project.root, project.git_folder):
        forms = [form for form, names in config_forms(library).items() if not agents or set(names) & set(agents)]
        wanted = re.compile(rf"{re.escape(POLICY_FILE)}|{_IN_A_PLUGIN}(?:{'|'.join(forms)})")
        if configs := list(filter(wanted.fullmatch, missing)):
            raise AuditError(sparse_problem(configs))


def sparse_problem(configs: Sequence[str]) -> str:
    more = f" and {len(configs) - 1} more" if len(configs) > 1 else ""
    return f"this sparse checkout leaves out {configs[0]}{more}. `git sparse-checkout disable` brings in every file."


def unreached_configs(project: Project, providers: Collection[str], read: Collection[str]) -> Iterator[Finding]:
    """Links to nothing and names in another letter case, on the way to a config that was not `read`."""
    found: list[Finding] = []
    for config in possible_configs(providers, project):
        if config not in read:
            found += _obstacles(project, config)
    return iter(dict.fromkeys(finding for finding in found if finding.file not in read))


def _obstacles(project: Project, config: str) -> Iterator[Finding]:
    """Follow a config's path in any letter case, and report links to nothing and hooks under another spelling."""
    paths = [""]
    for part in config.split("/"):
        paths = [path for folder in paths for path in _spellings(project, folder).get(part.lower(), ())]
        for path in filter(project.dangles, paths):
            message = f"{path} is a link to something that does not exist, so no hook is loaded from it"
            fix = "Restore what it points to, which may be a submodule, or delete the link."
            yield Finding("not-analysed", message, fix, Location(path), level="error", subject=path)
    for path in paths:
        if path != config and mentions(project, path, r'(?i)"?\b(command|bash|url)\b"?\s*[:=]'):
            message = f"where letter case matters, as on Linux, no agent reads {path}, so its hooks do not run"
            yield Finding("hook-not-registered", message, f"Rename it to {config}.", Location(path), subject=path)


def _spellings(project: Project, folder: str) -> dict[str, list[str]]:
    """A folder's entries, by their names in lower case."""

    def index() -> dict[str, list[str]]:
        entries: dict[str, list[str]] = {}
        paths = project.names(folder) if folder else sorted(project.top_names)
        for path in paths:
            entries.setdefault(posixpath.basename(path).lower(), []).append(path)
        return entries

    return project.once(("spellings", folder), index)
