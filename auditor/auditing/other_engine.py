"""Where a second engine reads an agent's files too, say which guards behave differently under it."""

from collections.abc import Iterator

from auditor.auditing.coverage.model import Handler, Table
from auditor.auditing.scope import Agent, Scope
from auditor.catalog.model import Effect
from auditor.findings.phrases import listing
from auditor.providers.registry import provider_class

_ACTIONS: dict[Effect, str] = {"shell": "shell commands", "file-write": "file edits"}


def other_engine_notices(scope: Scope, table: Table) -> Iterator[str]:
    """Notices, not findings: nothing says that the team uses that engine, so it must not fail their build."""
    name = table.provider.behaviour.also_read_by
    guards = [handler for guard in table.guards for handler in guard.handlers if not handler.hook.imported]
    if not name or not guards or any(agent.provider.name == name for agent in scope.agents):
        return
    provider = provider_class(name)(scope.options.library.catalog(name))
    other = scope.tables(Agent(provider, "newest"))[0]
    twins = {handler.reading.identity: handler for handler in other.handlers if handler.hook.event.vetoes}
    by_difference: dict[str, dict[str, None]] = {}
    for guard in guards:
        if difference := _difference(guard, table, twins.get(guard.reading.identity), other):
            by_difference.setdefault(difference, {})[guard.reading.label] = None
    if by_difference:
        differences = "; ".join(f"{listing(labels, 3)} {what}" for what, labels in by_difference.items())
        yield (
            f"{provider.catalog.title} reads these hooks with an engine of its own. There, {differences}. "
            f"If your team uses it, run `audit --target {name}`."
        )


def _difference(guard: Handler, table: Table, twin: Handler | None, other: Table) -> str:
    """How the guard fares under the other engine, where `twin` is its handler. Empty where nothing differs."""
    if twin is None:
        return "would not be started"
    lost = []
    for effect, words in _ACTIONS.items():
        if _stops(guard, table, effect) and not _stops(twin, other, effect):
            lost.append(words)
    if lost or not twin.may_block:
        return f"cannot block {' or '.join(lost) or 'anything'}"
    if _stops(twin, other, "read") and not any(table.rows[name].tool.effect == "read" for name in guard.selections):
        return "would be started for every tool, since matchers are ignored"
    undecided = [name for name, verdict in twin.reading.verdicts.items() if verdict.kind in ("unconfirmed", "unknown")]
    if any(name in other.rows and other.rows[name].tool.call is not None for name in undecided):
        return "would get other tool names and arguments, which may matter to code that was not read"
    return ""


def _stops(handler: Handler, table: Table, effect: Effect) -> bool:
    """Whether the handler may block some tool of this effect."""
    return any(handler.may_stop(name) for name, row in table.rows.items() if row.tool.effect == effect)
