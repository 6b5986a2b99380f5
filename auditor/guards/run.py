"""What is shared while one hook's command is followed through its scripts."""

import os
import posixpath
import re
from collections.abc import Container
from dataclasses import dataclass, field
from typing import NamedTuple

from auditor.guards.inputs import Inputs
from auditor.guards.model import FaultKind
from auditor.guards.states import Site, State
from auditor.guards.values import UNKNOWN, NotFollowed, Value, known_text
from auditor.project.errors import LimitError
from auditor.project.view import Project, Unreadable

BUILT = re.compile(r"(^|/)(node_modules|\.?venv|vendor|dist|build|target)/")  # made by an install or a build
SCRIPT_BYTES = 300_000
STEPS = 40_000  # for one hook; most guards take under 1,000
PROJECT_STEPS = 400_000
PROJECT_SECONDS = 10  # of processor time: a backstop for code that makes each step costly
_STEPS_PER_CLOCK_READING = 16


class Fault(NamedTuple):
    """Why a script does not start, or does not always."""

    kind: FaultKind
    path: str
    site: Site
    optional: bool = False  # the code first tests whether the file is there
    detail: str = ""


def _processor_seconds() -> float:
    """With those of the children that try a parse first."""
    return sum(os.times()[:4])


@dataclass
class _Spent:
    steps: int = 0
    seconds: float = 0


@dataclass
class Run:
    project: Project
    root: str  # the absolute path that the project is supposed to have
    inputs: Inputs
    opens_scripts: bool  # False to find only what the command starts
    inline_files: Container[str] = ()
    repaired: bool = False  # suppose that every script has its executable bit
    steps: int = 0
    depth: int = 0
    started: list[tuple[str, ...]] = field(default_factory=list)  # the command's own scripts, with their arguments
    scripts: dict[str, None] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)
    looked_for: set[str] = field(default_factory=set)
    gaps: list[str] = field(default_factory=list)  # code that could do anything
    programs: list[str] = field(default_factory=list)  # started, but not read: their status and output are unknown

    def __post_init__(self) -> None:
        self._spent = self.project.once("spent on reading", _Spent)
        self._clock = _processor_seconds()

    def spend(self, steps: int = 1) -> None:
        self.steps += steps
        self._spent.steps += steps
        if self.steps % _STEPS_PER_CLOCK_READING < steps:
            self.charge_time()
        if self.steps > STEPS or self._spent.steps > PROJECT_STEPS or self._spent.seconds > PROJECT_SECONDS:
            raise NotFollowed("has too many paths to follow")

    def charge_time(self) -> None:
        earlier, self._clock = self._clock, _processor_seconds()
        self._spent.seconds += self._clock - earlier

    def gap(self, site: Site, what: str) -> None:
        self.gaps.append(f"{site.file}:{site.line} {what}" if site.file else f"the command {what}")

    def absolute(self, path: Value, state: State) -> Value:
        folder = state.variables.get("PWD")
        if not known_text(path) or not (path.startswith("/") or known_text(folder)):
            return UNKNOWN
        return path if path.startswith("/") else posixpath.join(str(folder), path)

    def inside(self, path: Value) -> str | None:
        """The project's own name for an absolute path."""
        if not known_text(path) or not f"{path}/".startswith(f"{self.root}/"):
            return None
        relative = path[len(self.root) :].strip("/")
        return self.project.resolve(relative)

    def may_execute(self, path: str) -> bool:
        return self.repaired or path in self.inline_files or self.project.executable(path)

    def source(self, path: str) -> str:
        """A script's text."""
        self.scripts[path] = None
        self.spend()
        try:
            data = self.project.once(("script", path), lambda: self.project.read_bytes(path, SCRIPT_BYTES)) or b""
        except Unreadable as error:
            raise NotFollowed(str(error)) from None
        except LimitError:
            raise NotFollowed(f"is larger than {SCRIPT_BYTES:,} bytes") from None
        self.spend(len(data) // 100)
        return data.decode(errors="replace").replace("\ufffc", UNKNOWN)  # in a script that a request builds
