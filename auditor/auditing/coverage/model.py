"""One setup's tools against its guards."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from auditor.catalog.model import FailureMode, Posture, Tool
from auditor.guards.model import Reading
from auditor.matching.matcher import server_pattern
from auditor.providers.base import Provider
from auditor.providers.model import Hook, Selection, Setup

Coverage = Literal["guarded", "partial", "observed", "uncovered", "unhookable", "removed", "unknown"]
MEETS_REQUIREMENT: tuple[Coverage, ...] = ("guarded", "removed")


@dataclass(frozen=True, eq=False)
class Handler:
    """A registered hook, with the tools that it is or may be started for, and what its code can do."""

    hook: Hook
    selections: Mapping[str, Selection]  # by tool name
    reading: Reading

    @property
    def may_block(self) -> bool:
        hook = self.hook
        return hook.event.vetoes and not hook.background and False not in (hook.can_block, self.reading.can_block)


@dataclass(frozen=True, eq=False)
class Guard:
    """One command that may block, however many groups register it."""

    handlers: tuple[Handler, ...]
    whole: frozenset[str]  # tools of which it sees every call
    partial: frozenset[str]
    failure_modes: Mapping[FailureMode, Posture]  # the worst among its handlers

    @property
    def hook(self) -> Hook:
        return self.handlers[0].hook

    @property
    def reading(self) -> Reading:
        return self.handlers[0].reading

    @property
    def tools(self) -> frozenset[str]:
        return self.whole | self.partial

    @property
    def fails_closed(self) -> bool:
        return all(posture == "closed" for mode, posture in self.failure_modes.items() if mode != "bad-output")


class Row(NamedTuple):
    tool: Tool
    coverage: Coverage
    guards: tuple[Guard, ...] = ()
    observers: tuple[Handler, ...] = ()
    reason: str = ""


@dataclass(frozen=True, eq=False)
class Table:
    provider: Provider
    setup: Setup
    handlers: tuple[Handler, ...]
    guards: tuple[Guard, ...]
    rows: Mapping[str, Row]  # by tool name

    def tool(self, name: str) -> Tool:
        """The tool for any name that a user types: the model's, the hook's, an alias, or one that no catalog has."""
        tools = [row.tool for row in self.rows.values()]
        named = [tool for tool in tools if name == tool.name] or [t for t in tools if name in (t.seen_as, *t.aliases)]
        servers = [
            replace(t, name=name)
            for t in tools
            if len(t.name) > 1 and t.name[-1] == "*" and name.startswith(t.name[:-1])
        ]
        form = server_pattern(self.provider.catalog)
        return next(iter(named + servers), Tool(name, "external" if form and form.fullmatch(name) else "unknown"))
