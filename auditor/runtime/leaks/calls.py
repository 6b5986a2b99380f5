"""The concrete tool calls that are tried."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from auditor.catalog.model import Tool
from auditor.catalog.routes import Route, RouteEffect
from auditor.runtime.probe.situation import AS_IT_STANDS, Situation


@dataclass(frozen=True, eq=False, kw_only=True)
class PlannedCall:
    """One call of one tool. Paths are from the project's root."""

    tool: Tool
    input: Any  # the model's arguments; None where the catalog does not have them
    effect: RouteEffect
    situation: Situation = AS_IT_STANDS
    platforms: Sequence[str] = ()  # the only ones on which the call has its effect

    @cached_property
    def key(self) -> object:
        """Equal for two calls that come down to the same."""
        return self.tool.name, repr(self.effect if self.input is None else self.input), self.situation


@dataclass(frozen=True, eq=False, kw_only=True)
class RouteCall(PlannedCall):
    """One route through one tool."""

    route: Route
    variant: str | None = None  # how the path is spelled, or `large`; None for a command
    files: Mapping[str, str | None] = field(default_factory=dict)  # the text that each must hold; None: must not exist
    links: Mapping[str, str] = field(default_factory=dict)  # symbolic links that must exist, with their targets
    twin: "RouteCall | None" = None  # the same route to something harmless
