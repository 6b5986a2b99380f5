"""Which of a target's tools to show, with like ones folded into one row."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from auditor.auditing.coverage.model import REACHES_A_GUARD, Coverage
from auditor.auditing.results import HookReport, TargetReport, ToolReport
from auditor.catalog.model import EFFECT_ORDER, Effect
from auditor.reports import wording
from auditor.reports.terminal import plural

_NOT_SET_BY_MATCHERS: tuple[Coverage, ...] = ("unhookable", "removed", "unknown")


class GridRow(NamedTuple):
    """Tools that differ in name alone."""

    effect: Effect
    matters: bool  # a gap here is shown in capitals
    coverage: Coverage
    before: Coverage | None
    lost: bool
    before_name: str
    hooks: tuple[str, ...]  # the guards, or else the hooks that see it and cannot block
    reason: str
    observed: str
    names: tuple[str, ...] = ()


def matters(tool: ToolReport) -> bool:
    return tool.mutating and not tool.minor


def tool_label(tool: ToolReport) -> str:
    return f"{tool.name} ({tool.hook_name})" if tool.hook_name not in ("", tool.name) else tool.name


def hook_label(hook: HookReport, tool: ToolReport | None = None) -> str:
    partly = tool and tool.coverage == "guarded" and tool.name in hook.partial
    unconfirmed = (tool.name in hook.assumed and tool.coverage != "unconfirmed") if tool else hook.unread
    words = {"partial": partly, "unconfirmed": unconfirmed, "cannot block": tool and not tool.guards}
    caveats = ", ".join(word for word, applies in words.items() if applies)
    return f"{hook.label} ({caveats})" if caveats else hook.label


def changed(tool: ToolReport) -> bool:
    return tool.before not in (None, tool.coverage)


def lost(tool: ToolReport) -> bool:
    closed = (*REACHES_A_GUARD, "removed")
    return tool.before in closed and tool.coverage not in closed


def split(
    target: TargetReport, all_tools: bool = False, reported: Collection[str] = ()
) -> tuple[list[ToolReport], list[ToolReport]]:
    """The tools worth a row, and the rest: tools that are not mutating and that no matcher names."""
    harmless = [tool for tool in target.tools if not tool.mutating and tool.coverage not in _NOT_SET_BY_MATCHERS]
    catch_alls = {guard.command for guard in target.guards} if len(harmless) > 1 else set()
    for tool in harmless:
        catch_alls &= {hook.command for hook in (*tool.guards, *tool.observers)}
    shown: list[ToolReport] = []
    hidden: list[ToolReport] = []
    for tool in sorted(target.tools, key=lambda tool: EFFECT_ORDER.index(tool.effect)):
        named = any(guard.command not in catch_alls for guard in tool.guards)
        if all_tools or _has_row(tool, reported) or named or lost(tool) or tool.observed:
            shown.append(tool)
        else:
            hidden.append(tool)
    return shown, hidden


def _has_row(tool: ToolReport, reported: Collection[str]) -> bool:
    """A minor tool is listed where it is guarded, has changed or is in a finding."""
    return matters(tool) or (tool.mutating and (tool.coverage == "guarded" or changed(tool) or tool.name in reported))


def fold(tools: Iterable[ToolReport]) -> list[GridRow]:
    names: dict[GridRow, list[str]] = {}
    for tool in tools:
        hooks = tuple(dict.fromkeys(hook_label(hook, tool) for hook in tool.guards or tool.observers))
        row = GridRow(
            tool.effect,
            matters(tool) or (tool.mutating and tool.coverage != "uncovered"),
            tool.coverage,
            tool.before,
            lost(tool),
            tool.before_name,
            hooks,
            tool.reason,
            tool.observed,
        )
        names.setdefault(row, []).append(tool_label(tool))
    return [row._replace(names=tuple(alike)) for row, alike in names.items()]


def left_out(hidden: list[ToolReport]) -> str:
    return plural(len(hidden), "read-only tool" if all(tool.effect == "read" for tool in hidden) else "other tool")


def state_titles(target: TargetReport) -> list[str]:
    """The headings of the one or two coverage columns."""
    if not target.compared_with:
        return ["coverage"]
    return [target.compared_with, target.version] if wording.is_preview(target) else ["before", "after"]
