"""Work out which guard can block which tool."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from auditor.auditing.coverage.likely_calls import likely_calls
from auditor.auditing.coverage.model import AuditedGuard, Basis, Handler, Row, Table
from auditor.auditing.coverage.overruling import with_overruling
from auditor.auditing.coverage.platforms import joined_handlers, worst_postures
from auditor.auditing.coverage.selecting import selections_of
from auditor.catalog.model import Tool
from auditor.catalog.platforms import TITLES
from auditor.guards.model import ToolVerdict
from auditor.guards.reader import read_hook
from auditor.matching.matcher import aims_at_a_server
from auditor.policy.model import Policy
from auditor.project.view import Project
from auditor.providers.base import Provider
from auditor.providers.model import Hook, Setup


def build_table(provider: Provider, setup: Setup, project: Project, policy: Policy) -> Table:
    tools = _tools(provider, setup, policy, policy.platforms)
    if set(policy.platforms) <= {"linux"} or provider.behaviour.runs_remotely:
        return _table(provider, setup, tools, _handlers(provider, setup, project, tools, tools, policy), policy)
    tables = {}
    for platform in (platform for platform in TITLES if platform in policy.platforms):
        there = provider.on(platform)
        own_setup, own_tools = there.on_platform(setup, project), _tools(provider, setup, policy, [platform])
        handlers = _handlers(there, own_setup, project, own_tools, tools, policy)
        own_setup = own_setup._replace(hooks=tuple(handler.hook for handler in handlers))
        tables[platform] = _table(there, own_setup, own_tools, handlers, policy)
    return _joined(provider, setup, tools, tables, policy)


def _joined(
    provider: Provider, setup: Setup, tools: Mapping[str, Tool], tables: Mapping[str, Table], policy: Policy
) -> Table:
    handlers = joined_handlers(setup.hooks, tables.values())
    return replace(_table(provider, setup, tools, handlers, policy), platforms=tables)


def _handlers(
    provider: Provider,
    setup: Setup,
    project: Project,
    tools: Mapping[str, Tool],
    anywhere: Mapping[str, Tool],
    policy: Policy,
) -> tuple[Handler, ...]:
    """A hook that selects only tools of another platform, which are in `anywhere`, is left out."""
    selections = {
        hook: {name: selection for name, selection in seen.items() if name in tools}
        for hook, seen in selections_of(provider, setup.hooks, anywhere).items()
        if not seen or not seen.keys().isdisjoint(tools)
    }
    likely = likely_calls(policy)
    handlers = tuple(
        Handler(
            hook, seen, read_hook(hook, _tools_to_judge(provider, hook, seen, tools), provider, setup, project, likely)
        )
        for hook, seen in selections.items()
    )
    if provider.behaviour.allow_overrules:
        return with_overruling(handlers, tools, provider, setup, project)
    return handlers


def _table(
    provider: Provider, setup: Setup, tools: Mapping[str, Tool], handlers: tuple[Handler, ...], policy: Policy
) -> Table:
    blockers = [
        handler for handler in handlers if handler.may_block and policy.role_of(handler.hook) in (None, "guard")
    ]
    guards = _guards(provider, blockers)
    seen_by: dict[str, list[Handler]] = defaultdict(list)
    for handler in handlers:
        for name in handler.selections:
            seen_by[name].append(handler)
    guard_of = {handler: guard for guard in guards for handler in guard.handlers}
    rows = {name: _row(tool, setup, seen_by[name], guard_of) for name, tool in tools.items()}
    return Table(provider, setup, handlers, guards, rows)


def _tools_to_judge(provider: Provider, hook: Hook, selected: Collection[str], tools: Mapping[str, Tool]) -> list[Tool]:
    """The selected tools. A pre-tool hook with none is tried on stand-ins, to tell a guard from a logger."""
    if selected or not hook.event.vetoes:
        return [tools[name] for name in selected]
    if _aims_at_a_server(provider, hook):
        return [Tool(provider.behaviour.mcp_name.partition("{")[0] + "*", "external")]
    return [
        tool
        for name, tool in tools.items()
        if (name in hook.event.tools if hook.event.tools else tool.availability == "default" and tool.call is not None)
    ]


def _aims_at_a_server(provider: Provider, hook: Hook) -> bool:
    rule = provider.catalog.matchers.get(hook.event.matcher)
    return bool(rule and aims_at_a_server(provider.catalog, rule, hook.matcher))


def _tools(provider: Provider, setup: Setup, policy: Policy, listed: Collection[str]) -> dict[str, Tool]:
    platforms = set(listed)
    tools = {
        name: tool._replace(availability="default") if platforms.intersection(tool.default_on) else tool
        for name, tool in provider.catalog.tools.items()
        if not (platforms and tool.only_on) or platforms.intersection(tool.only_on)
    }
    tools |= {tool.name: tool for tool in setup.tools}
    for name, effect in policy.tools.get(provider.name, {}).items():
        tools[name] = tools[name]._replace(effect=effect) if name in tools else Tool(name, effect)
    return tools


def _guards(provider: Provider, handlers: Sequence[Handler]) -> tuple[AuditedGuard, ...]:
    by_command: dict[object, list[Handler]] = defaultdict(list)
    for handler in handlers:
        if handler.selections or _aims_at_a_server(provider, handler.hook):
            by_command[handler.reading.identity].append(handler)
    return tuple(_guard(provider, same) for same in by_command.values())


def _guard(provider: Provider, handlers: Sequence[Handler]) -> AuditedGuard:
    every_call: dict[str, set[str]] = defaultdict(set)  # tool names, by the kind of verdict
    some_calls: dict[str, set[str]] = defaultdict(set)
    for handler in handlers:
        for name, selection in handler.selections.items():
            if selection.selected:
                (some_calls if selection.partial else every_call)[handler.verdict(name).kind].add(name)
    whole = frozenset(every_call["can"] | every_call["unconfirmed"])
    partial = frozenset(some_calls["can"] | some_calls["unconfirmed"]) - whole
    assumed = (whole - every_call["can"]) | (partial - some_calls["can"])
    undecided = frozenset(every_call["unknown"] | (some_calls["unknown"] - partial)) - whole
    worst = worst_postures((provider, handler) for handler in handlers)
    return AuditedGuard(tuple(handlers), whole, partial, assumed, undecided, worst)


def _row(tool: Tool, setup: Setup, handlers: Sequence[Handler], guard_of: Mapping[Handler, AuditedGuard]) -> Row:
    """`handlers` are those that are, or may be, started for the tool."""
    if removal := setup.removal(tool.name):
        return Row(tool, "removed", reason=removal)
    if tool.hookable is False:
        return Row(tool, "unhookable")
    if not handlers and not setup.undetermined:  # as for most tools
        return Row(tool, "uncovered")
    return _hooked_row(tool, setup, handlers, guard_of)


def _hooked_row(tool: Tool, setup: Setup, handlers: Sequence[Handler], guard_of: Mapping[Handler, AuditedGuard]) -> Row:
    name = tool.name
    blockers = [handler for handler in handlers if handler in guard_of and handler.may_stop(name)]
    observers = tuple(handler for handler in handlers if handler not in blockers)
    candidates = dict.fromkeys(guard_of[handler] for handler in blockers)
    guards = tuple(guard for guard in candidates if name in guard.whole or name in guard.partial)
    undecided = tuple(guard for guard in candidates if name in guard.undecided)
    row = Row(tool, "observed" if observers else "uncovered", guards, observers, undecided=undecided)
    if any(name in guard.whole for guard in guards):
        basis = _basis(name, blockers)
        return row._replace(coverage="unconfirmed" if basis == "assumed" else "guarded", basis=basis)
    if undecided and (not guards or any(handler.sees_every_call(name) for handler in blockers)):
        handler = undecided[0].undecided_handler(name)
        return row._replace(coverage="unknown", reason=f"{handler.reading.label}: {handler.verdict(name).reason}")
    selections = [handler.selections[name] for handler in blockers]
    if guards:
        return row._replace(coverage="partial", reason=next(found.partial for found in selections if found.selected))
    if doubt := next((selection.detail for selection in selections), setup.undetermined):
        return row._replace(coverage="unknown", reason=doubt)
    return row


def _basis(name: str, handlers: Sequence[Handler]) -> Basis:
    verdicts = [handler.verdict(name) for handler in handlers if handler.sees_every_call(name)]
    if any(verdict.ran for verdict in verdicts):
        return "ran"
    return "read" if any(verdict.kind == "can" for verdict in verdicts) else "assumed"


def with_denials(table: Table, denials: Mapping[str, Sequence[Handler]], policy: Policy) -> Table:
    """The table where each of these handlers was seen to deny a call of that tool. Hooks are run on Linux alone."""
    seen = {(handler.hook.at, name) for name, handlers in denials.items() for handler in handlers}

    def confirmed(handler: Handler) -> Handler:
        names = [name for name in handler.selections if (handler.hook.at, name) in seen and handler.may_stop(name)]
        ran = {name: ToolVerdict("can", witness=handler.verdict(name).witness, ran=True) for name in names}
        return replace(handler, reading=handler.reading._replace(verdicts={**handler.reading.verdicts, **ran}))

    tools = {name: row.tool for name, row in table.rows.items()}
    if not table.platforms:
        return _table(table.provider, table.setup, tools, tuple(map(confirmed, table.handlers)), policy)
    tables = dict(table.platforms)
    if "linux" in tables:
        tables["linux"] = with_denials(tables["linux"], denials, policy)
    return _joined(table.provider, table.setup, tools, tables, policy)
