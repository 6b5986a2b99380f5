"""Rules about paths: in the project, in the home folder (`~/x`) or anywhere (`//x`)."""

from __future__ import annotations

from auditor.effects.disk import Disk, is_within, relative
from auditor.matching.gitignore import Line, respelled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping


def comparable(path: str, *, any_case: bool) -> str:
    if not path.isascii():  # macOS stores an accented letter as two characters
        from unicodedata import normalize

        path = normalize("NFC", path)
    return path.lower() if any_case else path


class PathRule:
    def __init__(self, text: str, *, any_case: bool = False) -> None:
        line = comparable(respelled(text), any_case=any_case)
        self.start = "project"
        if line.startswith("~/"):
            self.start = "home"
        elif line.startswith("//"):
            self.start = "disk"
        self.line = Line(line if self.start == "project" else line[1:])

    def covers(self, spellings: Mapping[str, str]) -> bool:
        """`spellings` has one path from each start that it is below."""
        return self.start in spellings and self.line.covers(spellings[self.start])


class Starts:
    """The folders that patterns start from."""

    def __init__(self, disk: Disk, *, any_case: bool) -> None:
        self._disk = disk
        self._any_case = any_case
        self._homes = [self.comparable(home) for home in {disk.home, disk.real(disk.home)}]

    def comparable(self, path: str) -> str:
        return comparable(path, any_case=self._any_case)

    def of(self, start: str) -> list[str]:
        if start == "project":
            return [self.comparable(root) for root in self._disk.roots]
        return self._homes if start == "home" else [""]

    def spellings(self, path: str) -> dict[str, str]:
        path = self.comparable(path)
        spellings = {"disk": path.lstrip("/")}
        for start in ("project", "home"):
            folders = [folder for folder in self.of(start) if is_within(path, folder)]
            if folders:  # a worktree may lie inside the project, and then it is the nearer one
                spellings[start] = relative(path, max(folders, key=len))
        return spellings

    def leads_to(self, rule: PathRule, folder: str) -> bool:
        """Whether the rule can cover anything in the folder."""
        folder = self.comparable(folder)
        for start in self.of(rule.start):
            if is_within(start, folder) or (
                is_within(folder, start) and rule.line.reaches_into(relative(folder, start))
            ):
                return True
        return False
