"""Work out which guard sees which tool."""

import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from auditor.auditing.coverage.model import Guard, Handler, Row, Table
from auditor.catalog.model import FailureMode, Posture, Tool
from auditor.guards.reader import read_hook
from auditor.matching.matcher import aims_at_a_server
from auditor.policy.model import Policy
from auditor.project import limits
from auditor.project.errors import LimitError
from auditor.project.view import Project
from auditor.providers.base import Provider
from auditor.providers.model import Hook, Selection, Setup

_WORST_FIRST: tuple[Posture, ...] = ("open", "unknown", "closed")


def build_table(provider: Provider, setup: Setup, project: Project, policy: Policy) -> Table:
    tools = _tools(provider, setup, policy)
    selections = _selections(provider, setup, tools)
    handlers = tuple(
        Handler(hook, seen, read_hook(hook, [tools[name] for name in seen], provider, setup, project))
        for hook, seen in selections.items()
    )
    guards = _guards(provider, [h for h in handlers if h.may_block and policy.role_of(h.hook) in (None, "guard")])
    guarding = {handler for guard in guards for handler in guard.handlers}
    observers = [handler for handler in handlers if handler.selections and handler not in guarding]
    return Table(provider, setup, handlers, guards, {n: _row(t, setup, guards, observers) for n, t in tools.items()})


def _tools(provider: Provider, setup: Setup, policy: Policy) -> dict[str, Tool]:
    platforms = set(policy.platforms)
    tools = {
        name: replace(tool, availability="default") if platforms.intersection(tool.default_on) else tool
        for name, tool in provider.catalog.tools.items()
        if not (platforms and tool.only_on) or platforms.intersection(tool.only_on)
    }
    tools |= {tool.name: tool for tool in setup.tools}
    for name, effect in policy.tools.get(provider.name, {}).items():
        tools[name] = replace(tools[name], effect=effect) if name in tools else Tool(name, effect)
    return tools


def _selections(provider: Provider, setup: Setup, tools: Mapping[str, Tool]) -> dict[Hook, dict[str, Selection]]:
    selections: dict[Hook, dict[str, Selection]] = {hook: {} for hook in setup.hooks}
    on_tools = [hook for hook in setup.hooks if hook.event.phase != "other"]
    deadline = time.monotonic() + limits.MATCHING_SECONDS
    for tool in tools.values() if on_tools else ():
        found = []
        for hook in on_tools:
            if (selection := provider.select(hook, tool)).selected is not False:
                found.append(selection)
            if time.monotonic() > deadline:
                raise LimitError(f"{hook.at}: the matchers take over {limits.MATCHING_SECONDS} s to evaluate")
        for selection in provider.without_duplicates(found) if len(found) > 1 else found:
            selections[selection.hook][tool.name] = selection
    return selections


def _guards(provider: Provider, handlers: Sequence[Handler]) -> tuple[Guard, ...]:
    by_command: dict[object, list[Handler]] = defaultdict(list)
    for handler in handlers:
        hook = handler.hook
        rule = provider.catalog.matchers.get(hook.event.matcher)
        if handler.selections or (rule and aims_at_a_server(provider.catalog, rule, hook.matcher)):
            by_command[handler.reading.identity].append(handler)
    return tuple(_guard(provider, same) for same in by_command.values())


def _guard(provider: Provider, handlers: Sequence[Handler]) -> Guard:
    certain = [(name, one) for handler in handlers for name, one in handler.selections.items() if one.selected]
    whole = frozenset(name for name, selection in certain if not selection.partial)
    postures: dict[FailureMode, list[Posture]] = defaultdict(list)
    for handler in handlers:
        for mode, posture in provider.failure_modes(handler.hook).items():
            postures[mode].append(handler.reading.failure_modes.get(mode, posture))
    worst = {mode: min(found, key=_WORST_FIRST.index) for mode, found in postures.items()}
    return Guard(tuple(handlers), whole, frozenset(name for name, _ in certain) - whole, worst)


def _row(tool: Tool, setup: Setup, all_guards: Sequence[Guard], all_observers: Sequence[Handler]) -> Row:
    name = tool.name
    if removal := setup.removal(name):
        return Row(tool, "removed", reason=removal)
    if tool.hookable is False:
        return Row(tool, "unhookable")
    guards = tuple(guard for guard in all_guards if name in guard.tools)
    observers = tuple(handler for handler in all_observers if name in handler.selections)
    if any(name in guard.whole for guard in guards):
        return Row(tool, "guarded", guards, observers)
    selections = [h.selections[name] for guard in all_guards for h in guard.handlers if name in h.selections]
    if guards:
        return Row(tool, "partial", guards, observers, next(one.partial for one in selections if one.selected))
    if doubt := next((one.detail for one in selections), setup.undetermined):
        return Row(tool, "unknown", (), observers, doubt)
    return Row(tool, "observed" if observers else "uncovered", (), observers)
