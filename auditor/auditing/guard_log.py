"""Read what the guard logged, and sum it up by rule."""

import json
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import NamedTuple

from auditor.enforcer.log import LOG, OLDER
from auditor.project.errors import AuditError

ANSWERS = ("deny", "ask", "log", "waived")


class Logged(NamedTuple):
    time: str
    agent: str
    project: str
    rule: str
    effect: str
    answer: str


@dataclass
class RuleSummary:
    rule: str
    answers: Counter[str] = field(default_factory=Counter)
    effects: Counter[str] = field(default_factory=Counter)
    agents: Counter[str] = field(default_factory=Counter)
    projects: Counter[str] = field(default_factory=Counter)
    last: str = ""

    def add(self, logged: Logged) -> None:
        self.answers[logged.answer] += 1
        self.effects[logged.effect] += 1
        self.agents[logged.agent] += 1
        self.projects[logged.project] += 1
        self.last = max(self.last, logged.time)


class LogSummary(NamedTuple):
    files: Sequence[Path]  # that were read
    rules: Sequence[RuleSummary]  # the busiest first
    unreadable: int  # lines

    @property
    def calls(self) -> int:
        return sum(rule.answers.total() for rule in self.rules)


def summarise(files: Sequence[Path] = (), *, since: date | None = None, project: Path | None = None) -> LogSummary:
    """`files` are logs that were gathered from several machines. Without them, this user's is read."""
    files = files or [path for path in (Path(LOG + OLDER).expanduser(), Path(LOG).expanduser()) if path.is_file()]
    rules: dict[str, RuleSummary] = {}
    unreadable = 0
    for logged in (logged for file in files for logged in _lines(file)):
        if logged is None:
            unreadable += 1
        elif _is_wanted(logged, since, project):
            rules.setdefault(logged.rule, RuleSummary(logged.rule)).add(logged)
    return LogSummary(files, sorted(rules.values(), key=lambda rule: (-rule.answers.total(), rule.rule)), unreadable)


def _is_wanted(logged: Logged, since: date | None, project: Path | None) -> bool:
    if since and logged.time < since.isoformat():
        return False
    return project is None or Path(os.path.realpath(logged.project)).is_relative_to(project.resolve())


def _lines(file: Path) -> Iterator[Logged | None]:
    try:
        with file.open(encoding="utf-8-sig", errors="replace") as lines:
            yield from (_parsed(line) for line in lines if line.strip())
    except OSError as error:
        raise AuditError(f"cannot read {file}: {error.strerror}") from None


def _parsed(line: str) -> Logged | None:
    """None for a line that a full disk cut off, or that is not ours."""
    try:
        data = json.loads(line)
        logged = Logged(*(str(data[name]).replace("\0", "") for name in Logged._fields))
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
    return logged if logged.answer in ANSWERS else None
