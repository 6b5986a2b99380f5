"""Join one setup's tables for several platforms. A tool is covered as well as it is on the worst of them."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence

from auditor.auditing.coverage.model import MEETS_REQUIREMENT, Coverage, Handler, Row, Table
from auditor.catalog.model import FailureMode, Posture
from auditor.guards.model import ToolVerdict
from auditor.providers.base import Provider
from auditor.providers.model import Hook, HookSelection

_WORST_POSTURE_FIRST: tuple[Posture, ...] = ("open", "unknown", "closed")
_WORST_FIRST: tuple[Coverage, ...] = (
    "unhookable",
    "uncovered",
    "observed",
    "partial",
    "unknown",
    "unconfirmed",
    "guarded",
    "removed",
)


def _rank(row: Row) -> int:
    return _WORST_FIRST.index(row.coverage)


def _entry(hook: Hook) -> Hashable:
    """Equal for the hooks that one handler gives on different platforms."""
    return (hook.event.name, hook.node.at, hook.at.file, hook.scope) if hook.node else hook


def joined_handlers(hooks: Sequence[Hook], tables: Collection[Table]) -> tuple[Handler, ...]:
    """One handler for each entry, which for each tool has its verdict on that tool's worst platform."""
    ranks = [(name, _rank(row)) for table in tables for name, row in table.rows.items()]
    worst = dict(sorted(ranks, key=lambda ranked: ranked[1], reverse=True))
    forms: dict[Hashable, list[tuple[Table, Handler]]] = {_entry(hook): [] for hook in hooks}
    for table in tables:
        for handler in table.handlers:
            forms.setdefault(_entry(handler.hook), []).append((table, handler))
    written = {_entry(hook): hook for hook in hooks}
    return tuple(_joined(written.get(key, found[0][1].hook), found, worst) for key, found in forms.items() if found)


def _joined(hook: Hook, forms: Sequence[tuple[Table, Handler]], worst: Mapping[str, int]) -> Handler:
    selections: dict[str, HookSelection] = {}
    verdicts: dict[str, ToolVerdict] = {}
    for table, handler in forms:
        for name, verdict in handler.reading.verdicts.items():
            decides = name not in handler.selections or _rank(table.rows[name]) == worst[name]
            if decides and (name not in verdicts or verdicts[name].kind == "cannot"):
                verdicts[name] = verdict
                if name in handler.selections:
                    selections[name] = handler.selections[name]
    weakest = min((handler for _, handler in forms), key=lambda handler: handler.may_block)
    modes = worst_postures((table.provider, handler) for table, handler in forms if handler.may_block)
    return Handler(hook, selections, weakest.reading._replace(verdicts=verdicts, failure_modes=modes))


def worst_postures(handlers: Iterable[tuple[Provider, Handler]]) -> dict[FailureMode, Posture]:
    """For each kind of failure, the worst that comes of it for any of the handlers."""
    postures: dict[FailureMode, list[Posture]] = {}
    for provider, handler in handlers:
        for mode, posture in provider.failure_modes(handler.hook).items():
            postures.setdefault(mode, []).append(handler.reading.failure_modes.get(mode, posture))
    return {mode: min(found, key=_WORST_POSTURE_FIRST.index) for mode, found in postures.items()}


def falling_short(table: Table, names: Collection[str]) -> list[str]:
    """The platforms that have one of these tools with no guard."""

    def is_open(row: Row | None) -> bool:
        if row is None or row.coverage in MEETS_REQUIREMENT:
            return False
        return row.tool.availability == table.rows[row.tool.name].tool.availability

    return [name for name, own in table.platforms.items() if any(is_open(own.rows.get(tool)) for tool in names)]
