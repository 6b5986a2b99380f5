"""The files of one folder as they are to be, in memory."""

from typing import NamedTuple

from auditor.project.errors import AuditError
from auditor.project.source import Source
from auditor.project.view import Project, Unreadable


def refusal(cause: str) -> AuditError:
    return AuditError(f"{cause}. Nothing was written.")


class Change(NamedTuple):
    """None stands for no file."""

    before: str | None
    after: str | None


class Drafts:
    """Two names that lead to one file, through a link, share one draft."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._files: dict[str, Change] = {}

    @property
    def changes(self) -> dict[str, Change]:
        """By real path."""
        return {path: change for path, change in self._files.items() if change.before != change.after}

    def text(self, file: str) -> str | None:
        return self._draft(file).after

    def put(self, file: str, text: str | None) -> None:
        self._files[self.real(file)] = Change(self._draft(file).before, text)

    def real(self, file: str) -> str:
        return self._project.resolve(file) or file

    def copy(self) -> "Drafts":
        other = Drafts(self._project)
        other._files = dict(self._files)
        return other

    def as_project(self) -> Project:
        """The folder after the changes. A file that is removed shows as an empty one."""
        laid = {path: Source(path, change.after or "") for path, change in self.changes.items()}
        return self._project.with_files(laid)

    def _draft(self, file: str) -> Change:
        real = self.real(file)
        if real not in self._files:
            text = self._read(file)
            self._files[real] = Change(text, text)
        return self._files[real]

    def _read(self, file: str) -> str | None:
        try:
            source = self._project.read(file)
        except Unreadable as error:
            raise refusal(f"{file} {error}") from None
        if source and "\0" in source.text:
            raise refusal(f"{file} is not UTF-8, but probably UTF-16, which the agent cannot read. Save it as UTF-8")
        return source.text if source else None
