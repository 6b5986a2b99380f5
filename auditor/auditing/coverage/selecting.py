"""Which tools each hook is started for."""

import time
from collections.abc import Mapping, Sequence
from functools import lru_cache

from auditor.catalog.model import Catalog, Tool
from auditor.project import limits
from auditor.project.errors import LimitError
from auditor.providers.base import Provider
from auditor.providers.model import Hook, HookSelection


def selections_of(
    provider: Provider, hooks: Sequence[Hook], tools: Mapping[str, Tool]
) -> dict[Hook, dict[str, HookSelection]]:
    selections: dict[Hook, dict[str, HookSelection]] = {hook: {} for hook in hooks}
    on_tools = [(hook, _known_misses(provider, hook)) for hook in hooks if hook.event.phase != "other"]
    if not on_tools:
        return selections
    deadline = time.monotonic() + limits.MATCHING_SECONDS
    for name, tool in tools.items():
        found = []
        as_in_catalog = provider.catalog.tools.get(name) is tool
        for hook, misses in on_tools:
            if as_in_catalog and name in misses:
                continue
            if (selection := provider.select(hook, tool)).selected is not False:
                found.append(selection)
            elif as_in_catalog:
                misses.add(name)
            if time.monotonic() > deadline:
                raise LimitError(f"{hook.at}: the matchers take over {limits.MATCHING_SECONDS} s to evaluate")
        distinct = provider.without_duplicates(found) if len(found) > 1 else found
        for selection in distinct:
            selections[selection.hook][name] = selection
    return selections


def _known_misses(provider: Provider, hook: Hook) -> set[str]:
    """A fleet uses the same few matchers over and over, and each misses most tools."""
    if type(hook) is not Hook or provider.catalog.events.get(hook.event.name) is not hook.event:
        return set()
    return _misses(provider.catalog, hook.event.name, hook.matcher, hook.condition)


@lru_cache(maxsize=1024)
def _misses(catalog: Catalog, event: str, matcher: str | None, condition: str) -> set[str]:
    return set()
