"""Scripts that a shared config needs and git does not have: the hook works here, and fails in every other clone."""

import re
from collections.abc import Iterator

from auditor.auditing.coverage.model import Handler, Table
from auditor.findings.model import Finding
from auditor.project import index
from auditor.project.view import SKIPPED_FOLDERS, Project

_TESTS_FOR_A_FILE = re.compile(r"(\[|\btest) +(! +)?-[efrsx] ")


def untracked_scripts(table: Table, project: Project) -> Iterator[Finding]:
    needed_by = _shared_scripts(table, project)
    missing = project.once(("untracked", *needed_by), lambda: index.untracked(project, needed_by))
    ignored = index.untracked(project, missing, ignored=True)
    for path in missing:
        handler = needed_by.get(path)
        if handler is None or not _is_shared_as_it_is(handler, project):
            continue
        if path in ignored:
            problem, fix = "is ignored by git", "Commit the script, or build it before the agent starts."
        else:
            problem, fix = "is not in git", "Add it with `git add`."
        may_be_meant = path in ignored or _TESTS_FOR_A_FILE.search(handler.hook.command)  # an ignored one may be built
        yield Finding(
            "cannot-launch",
            f"{path} {problem}, so other clones get this hook without it",
            fix,
            handler.hook.at,
            level="warning" if may_be_meant or not handler.may_block else None,
            subject=path,
        )


def _shared_scripts(table: Table, project: Project) -> dict[str, Handler]:
    """Each script that the repository's own hooks need, with a handler that runs it: a guard, if any does."""
    needed_by: dict[str, Handler] = {}
    for handler in sorted(table.handlers, key=lambda handler: not handler.may_block):
        if handler.hook.layer in ("project", "plugin") and not handler.hook.imported:
            for path in _real_scripts(handler, project):
                if SKIPPED_FOLDERS.isdisjoint(path.split("/")):  # installed packages are never committed
                    needed_by.setdefault(path, handler)
    return needed_by


def _real_scripts(handler: Handler, project: Project) -> list[str]:
    """The handler's scripts, with links followed."""
    return [path for path in map(project.resolve, handler.reading.scripts) if path]


def _is_shared_as_it_is(handler: Handler, project: Project) -> bool:
    """Whether git has the hook's config and its tracked scripts as they are. Unstaged edits reach nobody."""
    config = project.resolve(handler.hook.at.file)
    if not config:
        return False
    files = [config, *index.tracked(project, set(_real_scripts(handler, project)))]
    return all(index.is_staged(project, file) for file in files)
