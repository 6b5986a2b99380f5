"""Scripts that a shared config needs and git does not have: the hook works here, and fails in every other clone."""

import re
from collections.abc import Iterator

from auditor.auditing.coverage.model import Handler, Table
from auditor.findings.model import Finding
from auditor.project import index
from auditor.project.view import SKIPPED_FOLDERS, Project

_TESTS_FOR_A_FILE = re.compile(r"(\[|\btest) +(! +)?-[efrsx] ")


def untracked_scripts(table: Table, project: Project) -> Iterator[Finding]:
    needed_by: dict[str, Handler] = {}
    for handler in sorted(table.handlers, key=lambda handler: not handler.may_block):
        if handler.hook.layer in ("project", "plugin") and not handler.hook.imported:
            for path in filter(None, map(project.resolve, handler.reading.scripts)):
                if SKIPPED_FOLDERS.isdisjoint(path.split("/")):  # installed packages are never committed
                    needed_by.setdefault(path, handler)
    missing = project.once(("untracked", *needed_by), lambda: index.untracked(project, needed_by))
    ignored = index.untracked(project, missing, ignored=True)
    for path in filter(needed_by.__contains__, missing):
        handler = needed_by[path]
        hook, config = handler.hook, project.resolve(handler.hook.at.file)
        scripts = {path for path in map(project.resolve, handler.reading.scripts) if path}
        # A config or script with unstaged edits reaches nobody as it is.
        if not config or not all(index.is_staged(project, file) for file in (config, *index.tracked(project, scripts))):
            continue
        certain = path not in ignored and not _TESTS_FOR_A_FILE.search(hook.command)  # an ignored one may be built
        yield Finding(
            "cannot-launch",
            f"{path} is {'ignored by' if path in ignored else 'not in'} git, so other clones get this hook without it",
            "Commit the script, or build it before the agent starts." if path in ignored else "Add it with `git add`.",
            hook.at,
            level=None if certain and handler.may_block else "warning",
            subject=path,
        )
