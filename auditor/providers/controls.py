"""Native controls: the permission rules and sandbox settings that an agent applies beside its hooks."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from auditor.catalog.model import Tool
from auditor.catalog.routes import RouteEffect
from auditor.findings.model import Finding
from auditor.project.source import Location
from auditor.project.view import Project

Decision = Literal["deny", "ask", "allow"]

ANY_ROOT = "/project"  # the project's path, where no real one is needed


class Attempt(NamedTuple):
    """A tool call, as native controls judge it."""

    tool: Tool
    arguments: Any
    root: str = ANY_ROOT
    effect: RouteEffect | None = None  # what the call does, where that is known however it is spelled
    project: Project | None = None  # where the files at `root` can be looked at

    def real_path(self, path: str) -> str:
        """An absolute path with the project's links followed."""
        inside = path.startswith(f"{self.root}/") and "\0" not in path
        real = self.project.resolve(path[len(self.root) + 1 :]) if self.project and inside else None
        return f"{self.root}/{real}" if real else path

    def exists(self, path: str) -> bool:
        return bool(self.project and self.project.exists(path.removeprefix(f"{self.root}/")))


class Control(NamedTuple):
    """One rule or setting that the agent applies."""

    kind: Literal["rule", "sandbox", "mode"]
    decision: Decision
    text: str
    at: Location
    examples: tuple[Attempt, ...] = ()  # calls that it is about, by which two revisions are compared


class Ruling(NamedTuple):
    """What the native controls do with a call that they do not simply let through."""

    outcome: Literal["blocked", "asks", "unknown"]
    reason: str
    control: Control | None = None  # None for what the agent does in every project
    before_hooks: bool = False  # the call is refused before any hook sees it

    @classmethod
    def by(cls, control: Control, *, before_hooks: bool = False) -> "Ruling":
        where = f"{control.text} ({control.at.file}:{control.at.line})"
        if control.decision == "ask":
            return cls("asks", f"{where} asks the user first", control)
        subject = "the sandbox stops it, by" if control.kind == "sandbox" else "it is denied by"
        return cls("blocked", f"{subject} {where}", control, before_hooks)


class Dead(NamedTuple):
    """A rule that the agent never applies."""

    finding: Finding
    examples: tuple[Attempt, ...] = ()  # calls that it was meant to stop


class NativeRule(NamedTuple):
    """One thing to write into an agent's configuration.

    In a JSON or TOML file, `append` adds `value` to the list at `keys`, `set` puts it there, and `list` only makes
    sure that a list is there. `text` adds it to the end of the file, as lines.
    """

    file: str
    how: Literal["append", "set", "list", "text"]
    keys: tuple[str, ...]
    value: Any
    cost: str = ""  # how it changes everyday work, where it does

    @property
    def step(self) -> str:
        """What a person does in `file`."""
        if self.how == "text":
            return "add " + " ".join(f"`{line}`" for line in self.value.splitlines())
        key = ".".join(name if name.isidentifier() else json.dumps(name) for name in self.keys)
        value = json.dumps(self.value, ensure_ascii=False)
        return {"append": f"add {value} to {key}", "set": f"set {key} to {value}", "list": f"keep a list at {key}"}[
            self.how
        ]


class Controls:
    """The native controls of one setup. An agent that has any overrides `judge`."""

    def __init__(self) -> None:
        self.listed: list[Control] = []
        self.dead: list[Dead] = []
        self.safeguards: dict[str, Control] = {}  # settings that close a way round the others, by name
        self.loopholes: dict[str, Control] = {}  # settings that open one, by name

    def judge(self, attempt: Attempt) -> Ruling | None:
        """None where the call runs, given that the user has approved its tool."""
        return None

    def add_dead(self, finding: Finding, examples: Sequence[Attempt] = ()) -> None:
        self.dead.append(Dead(finding, tuple(examples)))


def text_argument(attempt: Attempt, *names: str) -> str:
    """The first of these arguments that the call has as text."""
    arguments = attempt.arguments if isinstance(attempt.arguments, Mapping) else {}
    return next((arguments[name] for name in names if isinstance(arguments.get(name), str)), "")


def strictest(*rulings: Ruling | None) -> Ruling | None:
    order = ("blocked", "asks", "unknown")
    return min(filter(None, rulings), key=lambda ruling: order.index(ruling.outcome), default=None)
