"""On some agents one hook's allow cancels another's deny. Such a guard is not known to block anything."""

import copy
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from auditor.auditing.coverage.model import Handler
from auditor.catalog.model import Tool
from auditor.guards.model import ToolVerdict
from auditor.guards.reader import read_hook
from auditor.project.view import Project
from auditor.providers.base import Provider
from auditor.providers.model import Answer, Hook, Setup, Verdict

_APPROVAL = Verdict("runs", "", signals=frozenset({"allow"}))


def with_overruling(
    handlers: Sequence[Handler], tools: Mapping[str, Tool], provider: Provider, setup: Setup, project: Project
) -> tuple[Handler, ...]:
    """The handlers, with the verdict `unknown` wherever another of them can undo the deny."""

    def reaches(handler: Handler, wanted: Callable[[Verdict], bool]) -> set[str]:
        """The tools for which the hook can give an answer with such a verdict."""
        selected = [tools[name] for name in handler.selections]
        verdicts = read_hook(handler.hook, selected, _counting(provider, wanted), setup, project).verdicts
        return {name for name, verdict in verdicts.items() if verdict.kind == "can"}

    def survives(allow_first: bool) -> Callable[[Verdict], bool]:
        def test(deny: Verdict) -> bool:
            return provider.combine([_APPROVAL, deny] if allow_first else [deny, _APPROVAL]).outcome != "runs"

        return test

    awaited = [handler for handler in handlers if handler.awaited and handler.selections]
    if len(awaited) < 2:
        return tuple(handlers)
    approved = {handler: reaches(handler, lambda verdict: "allow" in verdict.signals) for handler in awaited}
    changed = {}
    for place, guard in enumerate(awaited):
        verdicts = dict(guard.reading.verdicts)
        for allow_first, others in ((True, awaited[:place]), (False, awaited[place + 1 :])):
            rivals = {
                name: other
                for other in others
                if other.reading.identity != guard.reading.identity
                for name in approved[other]
                if name in guard.selections and guard.verdict(name).kind in ("can", "unconfirmed")
            }
            firm = reaches(guard, survives(allow_first)) if rivals else set()
            for name in rivals.keys() - firm:
                reason = f"{rivals[name].reading.label} can answer allow, which cancels its deny"
                verdicts[name] = ToolVerdict("unknown", reason, rivals[name].hook.at)
        changed[guard] = replace(guard, reading=guard.reading._replace(verdicts=verdicts))
    return tuple(changed.get(handler, handler) for handler in handlers)


def _counting(provider: Provider, wanted: Callable[[Verdict], bool]) -> Provider:
    """The provider with a verdict rule by which just the wanted answers block, for the reader to look for them."""

    def judge(hook: Hook, answer: Answer) -> Verdict:
        verdict = provider.judge(hook, answer)
        return verdict._replace(outcome="blocked" if wanted(verdict) else "runs")

    counting = copy.copy(provider)
    counting.judge = judge  # type: ignore[method-assign]
    return counting
