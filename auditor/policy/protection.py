"""Rules about actions: what no agent may do."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple

from auditor.catalog.routes import DEFAULT_DEPTH, DEPTHS, ActionKind, Depth
from auditor.matching.commands import CommandPattern
from auditor.matching.gitignore import stars_match
from auditor.matching.paths import PathPattern, place_of, rooted_glob
from auditor.project.errors import AuditError
from auditor.project.source import Location

Answer = Literal["log", "ask", "deny"]
CallKind = Literal["write", "read", "shell", "tool", "fetch"]

ANSWERS: tuple[Answer, ...] = ("log", "ask", "deny")  # the strictest last
CALL_KINDS: tuple[CallKind, ...] = ("write", "read", "shell", "tool", "fetch")
KINDS: tuple[ActionKind, ...] = ("write", "read", "change", "run", "push", "commit", "tools", "fetch", "print")
PATH_KINDS: tuple[ActionKind, ...] = ("write", "read", "change")
COMMAND_KINDS: tuple[ActionKind, ...] = ("run", "print")


class DeadEntry(NamedTuple):
    """Why an entry cannot mean what its author meant."""

    why: str  # a clause
    fix: str  # a sentence


@dataclass(frozen=True)
class Action:
    """One entry of a rule."""

    kind: ActionKind
    text: str  # the pattern or the command
    exceptions: tuple[str, ...] = ()  # the `!` patterns that follow it in its list
    at: Location | None = field(default=None, compare=False)
    unless: tuple[str, ...] = ()  # the `!` commands of its rule
    named: str = field(default="", compare=False)  # the named action that it is part of
    dead: DeadEntry | None = field(default=None, compare=False)

    def __str__(self) -> str:
        return f"{self.kind} {self.text}"

    @cached_property
    def paths(self) -> PathPattern:
        return PathPattern(self.text, self.exceptions)

    @cached_property
    def command(self) -> CommandPattern:
        return CommandPattern(self.text)

    @property
    def example(self) -> str:
        """A command, branch, tool or host that the text matches."""
        return "example.invalid" if (self.kind, self.text) == ("fetch", "*") else self.text.replace("*", "x")

    def checked(self) -> "Action":
        """Itself. Raises AuditError where it is no pattern or command at all."""
        try:
            if self.kind in COMMAND_KINDS:
                CommandPattern(self.text)
            elif self.kind in PATH_KINDS and not PathPattern(self.text).examples():
                raise ValueError("can match no file")
        except ValueError as error:
            where = f"{self.at}: " if self.at else "--"
            raise AuditError(f"{where}{self.kind} {self.text!r} {error}") from None
        return self

    def matches(self, name: str) -> bool:
        """For a branch, a tool or a host."""
        if any(self._names(exception, name) for exception in self.exceptions):
            return False
        return self._names(self.text, name)

    def _names(self, pattern: str, name: str) -> bool:
        is_bare_domain = self.kind == "fetch" and pattern == f"*.{name}"
        return is_bare_domain or stars_match(pattern, name)

    def covers(self, other: "Action") -> bool:
        """Whether to forbid this is to forbid all of `other`."""
        if self.kind != other.kind and (self.kind, other.kind) != ("write", "change"):
            return False
        if not set(self.exceptions) <= set(other.exceptions) or not set(self.unless) <= set(other.unless):
            return False
        if self.kind in COMMAND_KINDS:
            return self.command.covers(other.command)
        if self.kind in PATH_KINDS:
            return self.paths.covers(other.paths)
        return self._names(self.text, other.text)

    def overlaps(self, other: "Action") -> bool:
        """Whether one of the two includes the other, whatever their exceptions."""
        mine, theirs = Action(self.kind, self.text), Action(other.kind, other.text)
        return mine.covers(theirs) or theirs.covers(mine)

    def less(self, exception: "Action") -> "Action":
        """A `!` command limits an entry of any kind, and a `!` pattern only those of its own."""
        if self.is_limited_by(exception):
            return self
        if exception.kind == "run":
            return replace(self, unless=(*self.unless, exception.text))
        if exception.kind == self.kind:
            return replace(self, exceptions=(*self.exceptions, self._in_own_place(exception.text)))
        return self

    def is_limited_by(self, exception: "Action") -> bool:
        if exception.kind == "run":
            return exception.text in self.unless
        return exception.kind == self.kind and self._in_own_place(exception.text) in self.exceptions

    def _in_own_place(self, exception: str) -> str:
        """After `~/.ssh/`, the exception `*.pub` is about the home folder and not the project."""
        if self.kind in PATH_KINDS and place_of(self.text) and not PathPattern(exception).anchored:
            return place_of(self.text) + rooted_glob(exception)
        return exception


class ExampleCall(NamedTuple):
    kind: CallKind
    value: str  # the path, the command, the tool's name or the URL
    input: Mapping[str, Any] = {}  # a tool's arguments


class NamedAction(NamedTuple):
    """actions/README.md describes the fields."""

    name: str
    means: str
    why: str
    actions: tuple[Action, ...]
    exceptions: tuple[Action, ...]  # the `!` entries, which the actions already carry
    stops: tuple[ExampleCall, ...]
    runs: tuple[ExampleCall, ...]
    files: Mapping[str, str] = {}
    untracked: Mapping[str, str] = {}
    home: Mapping[str, str] = {}
    suggested_for: Sequence[str] = ()
    usable: Sequence[str] = ()
    is_bundled: bool = False  # otherwise it is a team's own


@dataclass(frozen=True)
class ProtectRule:
    name: str
    actions: tuple[Action, ...]
    stated_depth: Depth | None = None
    reason: str = ""
    stated_answer: Answer | None = None
    named: Mapping[str, NamedAction] = field(default_factory=dict, compare=False)
    # The `!` entries as the policy has them. Each action already carries those that limit it.
    exceptions: tuple[Action, ...] = field(default=(), compare=False)

    @property
    def depth(self) -> Depth:
        return self.stated_depth or DEFAULT_DEPTH

    @property
    def answer(self) -> Answer:
        return self.stated_answer or "deny"

    @property
    def dead(self) -> list[tuple[Action, DeadEntry]]:
        return [(entry, entry.dead) for entry in (*self.actions, *self.exceptions) if entry.dead]

    @property
    def summary(self) -> list[str]:
        """What it forbids, with a named action as one item."""
        if self.answer == "log":
            return []
        items = (f"action {action.named}" if action.named else str(action) for action in self.actions)
        return list(dict.fromkeys(items))

    def is_bundled(self, action: Action) -> bool:
        """Whether it came with hook-audit, and not from the user."""
        return action.named in self.named and self.named[action.named].is_bundled

    def uses(self, exception: Action) -> bool:
        return any(action.is_limited_by(exception) for action in self.actions)

    def extended(self, top: "ProtectRule") -> "ProtectRule":
        """Actions add up. A `!` pattern limits the inherited ones only where `top` has none of its own before it."""
        inherited = self.actions
        for exception in top.exceptions:
            if exception.kind == "run" or not top.uses(exception):
                inherited = tuple(action.less(exception) for action in inherited)
        added = [action for action in top.actions if not any(_same(known, action) for known in inherited)]
        return ProtectRule(
            self.name,
            (*inherited, *added),
            top.stated_depth or self.stated_depth,
            top.reason or self.reason,
            top.stated_answer or self.stated_answer,
            {**top.named, **self.named},
            (*self.exceptions, *top.exceptions),
        )


def _same(known: Action, action: Action) -> bool:
    return known.text == action.text and known.covers(action)


def deepest(depths: Iterable[Depth]) -> Depth:
    return max(depths, key=DEPTHS.index)


def strictest(answers: Iterable[Answer]) -> Answer:
    return max(answers, key=ANSWERS.index)
