"""The coverage table of one setup: which guard can block which tool."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from auditor.catalog.model import FailureMode, Posture, Tool
from auditor.guards.model import Reading, ToolVerdict
from auditor.matching.matcher import server_pattern
from auditor.providers.base import Provider
from auditor.providers.model import Hook, HookSelection, Setup

Coverage = Literal["guarded", "unconfirmed", "partial", "observed", "uncovered", "unhookable", "removed", "unknown"]
Basis = Literal["read", "ran", "assumed"]  # a witness, a receipt, or neither
MEETS_REQUIREMENT: tuple[Coverage, ...] = ("guarded", "removed")
REACHES_A_GUARD: tuple[Coverage, ...] = ("guarded", "unconfirmed")  # every call does
_CANNOT = ToolVerdict("cannot")


@dataclass(frozen=True, eq=False)
class Handler:
    """A registered hook, with the tools that it is or may be started for, and what its code can do."""

    hook: Hook
    selections: Mapping[str, HookSelection]  # by tool name
    reading: Reading

    @cached_property
    def awaited(self) -> bool:
        """Whether the agent waits for the hook's answer, and would act on a deny."""
        return self.hook.event.vetoes and not self.hook.background and self.hook.can_block is not False

    def verdict(self, name: str) -> ToolVerdict:
        """Whether this hook can block the tool. Every table, check and trace takes its answer from here."""
        return self.reading.verdicts.get(name, _CANNOT) if self.awaited else _CANNOT

    @cached_property
    def may_block(self) -> bool:
        """False only where it is known to block no tool at all."""
        return any(self.verdict(name).kind != "cannot" for name in self.reading.verdicts)

    @cached_property
    def is_idle(self) -> bool:
        """It only advises, until a user sets a variable or a state file changes."""
        verdicts = [verdict for verdict in self.reading.verdicts.values() if verdict.kind != "cannot"]
        return bool(verdicts) and all(verdict.is_idle for verdict in verdicts)

    def may_stop(self, name: str) -> bool:
        """It is or may be started for the tool, and is not known to let every call through."""
        return name in self.selections and self.verdict(name).kind != "cannot"

    def lets_through(self, name: str) -> bool:
        return name in self.selections and self.verdict(name).kind == "cannot" and name not in self.reading.locked_out

    def sees_every_call(self, name: str) -> bool:
        selection = self.selections.get(name)
        return bool(selection and selection.selected and not selection.partial)

    def rests_on_dispute(self, tool: Tool) -> bool:
        """Whether its verdict is `unknown` because sources disagree on the tool's name or arguments."""
        disputed = {*tool.disputed_names, *tool.disputed_parameters}
        asks_for_one = any(
            wanted.disputed or not disputed.isdisjoint(wanted.name.split(".")) for wanted in self.reading.inputs
        )
        return self.verdict(tool.name).kind == "unknown" and bool(disputed) and asks_for_one


@dataclass(frozen=True, eq=False)
class AuditedGuard:
    """One command that may block, however many groups register it."""

    handlers: tuple[Handler, ...]
    whole: frozenset[str]  # tools that it can block or is assumed to, and of which it sees every call
    partial: frozenset[str]  # the same, where it sees only some calls
    assumed: frozenset[str]  # those of either kind that are unconfirmed
    undecided: frozenset[str]  # tools that it is started for with the verdict `unknown`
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
    def why_unconfirmed(self) -> str:
        """Why some tool is unconfirmed. Empty where none is."""
        verdicts = (handler.verdict(name) for handler in self.handlers for name in handler.reading.verdicts)
        return next((verdict.reason for verdict in verdicts if verdict.kind == "unconfirmed"), "")

    def undecided_handler(self, name: str) -> Handler:
        return next(handler for handler in self.handlers if handler.verdict(name).kind == "unknown")

    @property
    def fails_closed(self) -> bool:
        return all(posture == "closed" for mode, posture in self.failure_modes.items() if mode != "bad-output")


class Row(NamedTuple):
    tool: Tool
    coverage: Coverage
    guards: tuple[AuditedGuard, ...] = ()
    observers: tuple[Handler, ...] = ()  # hooks that see the tool and cannot block it
    reason: str = ""
    basis: Basis | None = None  # only where it is `guarded` or `unconfirmed`
    undecided: tuple[AuditedGuard, ...] = ()  # guards of which it is not known whether they can block it


@dataclass(frozen=True, eq=False)
class Table:
    provider: Provider
    setup: Setup
    handlers: tuple[Handler, ...]
    guards: tuple[AuditedGuard, ...]
    rows: Mapping[str, Row]  # by tool name
    platforms: Mapping[str, "Table"] = field(default_factory=dict)  # those that it joins; empty for Linux alone

    @property
    def platform_tables(self) -> list["Table"]:
        """Those that it joins, or else itself."""
        return list(self.platforms.values()) or [self]

    def tool(self, name: str) -> Tool:
        """The tool for any name that a user types: the model's, the hook's, an alias, or one that no catalog has."""
        tools = [row.tool for row in self.rows.values()]
        named = [tool for tool in tools if name == tool.name] or [
            tool for tool in tools if name in (tool.seen_as, *tool.aliases)
        ]
        servers = [
            tool._replace(name=name)
            for tool in tools
            if len(tool.name) > 1 and tool.name[-1] == "*" and name.startswith(tool.name[:-1])
        ]
        form = server_pattern(self.provider.catalog)
        return next(iter(named + servers), Tool(name, "external" if form and form.fullmatch(name) else "unknown"))
