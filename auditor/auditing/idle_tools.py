"""Gaps through a tool that has nothing to work on, as a notebook editor has in a project without notebooks."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from fnmatch import fnmatchcase

from auditor.auditing.coverage.model import Table
from auditor.findings.model import Finding
from auditor.project.view import Project

# Fewer files may be just a set of hooks that is copied into other projects, which tells nothing of what those hold.
_FILES_OF_A_REAL_PROJECT = 20


def with_idle_gaps_as_notes(findings: Iterable[Finding], table: Table, project: Project) -> Iterator[Finding]:
    """The findings, in which an uncovered tool is only a note if the project has no file that it works on."""
    patterns = table.provider.behaviour.niche_paths
    for finding in findings:
        if finding.rule == "uncovered-tool" and finding.tools and all(name in patterns for name in finding.tools):
            wanted = sorted({patterns[name] for name in finding.tools})
            if _lacks(project, wanted) and not any(hook.layer == "plugin" for hook in table.setup.hooks):
                finding = replace(finding, level="note", label=f"the project has no {' or '.join(wanted)} file yet")
        yield finding


def _lacks(project: Project, patterns: list[str]) -> bool:
    """Whether this is a real project, and has no file that fits one of the patterns."""
    files = project.files
    found = (path for pattern in patterns for path in files if fnmatchcase(path.lower(), pattern))
    return len(files) >= _FILES_OF_A_REAL_PROJECT and not any(found)
