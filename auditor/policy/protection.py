"""Rules about actions: what no agent may write, read or run."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from auditor.catalog.routes import DEFAULT_DEPTH, DEPTHS, ActionKind, Depth
from auditor.matching.commands import CommandPattern
from auditor.matching.paths import PathPattern
from auditor.project.errors import AuditError
from auditor.project.source import Location


@dataclass(frozen=True)
class Action:
    kind: ActionKind
    text: str  # the pattern or the command, as the rule has it
    exceptions: tuple[str, ...] = ()  # the `!` patterns that follow it in its list
    at: Location | None = field(default=None, compare=False)

    def __str__(self) -> str:
        return f"{self.kind} {self.text}"

    @cached_property
    def paths(self) -> PathPattern:
        return PathPattern(self.text, self.exceptions)

    @cached_property
    def command(self) -> CommandPattern:
        return CommandPattern(self.text)

    def checked(self) -> "Action":
        """Itself. Raises AuditError where it could never apply."""
        try:
            if self.kind == "run":
                CommandPattern(self.text)
            elif not PathPattern(self.text).examples():
                raise ValueError("can match no file")
            else:
                PathPattern(self.text, self.exceptions)
        except ValueError as error:
            raise AuditError(f"{f'{self.at}: ' if self.at else '--'}{self.kind} {self.text!r} {error}") from None
        return self

    def covers(self, other: "Action") -> bool:
        """Whether to forbid this is to forbid all of `other`."""
        if self.kind != other.kind or not set(self.exceptions) <= set(other.exceptions):
            return False
        return self.command.covers(other.command) if self.kind == "run" else self.paths.covers(other.paths)


@dataclass(frozen=True)
class ProtectRule:
    name: str
    actions: tuple[Action, ...]
    stated_depth: Depth | None = None
    reason: str = ""

    @property
    def depth(self) -> Depth:
        return self.stated_depth or DEFAULT_DEPTH

    def extended(self, top: "ProtectRule") -> "ProtectRule":
        """Actions add up, and each keeps its own exceptions, so that `top` cannot take a path out."""
        added = [action for action in top.actions if not any(_same(known, action) for known in self.actions)]
        depth = top.stated_depth or self.stated_depth
        return ProtectRule(self.name, (*self.actions, *added), depth, top.reason or self.reason)


def _same(known: Action, action: Action) -> bool:
    return known.text == action.text and known.covers(action)


def deepest(depths: Iterable[Depth]) -> Depth:
    return max(depths, key=DEPTHS.index)
