"""Which of a policy's waivers reach the guard.

One without a date, or for one route, only tells `leaks` to accept a gap. To lift a rule takes a last day.
"""

from collections.abc import Iterator
from datetime import date
from typing import Any

from auditor.catalog.library import Library
from auditor.catalog.registering import guard_entry
from auditor.policy.model import Policy, Waiver
from auditor.policy.protection import ProtectRule


def lifting(policy: Policy) -> list[Waiver]:
    """Those that have ended are among them, so that what `enforce` writes does not depend on the day."""
    return [waiver for waiver in policy.waivers if waiver.rule in policy.protect and waiver.until and not waiver.route]


def never_lifted(policy: Policy, provider: str, *, in_any_project: bool = False) -> list[ProtectRule]:
    """The rules that can have native rules on this agent, since those know no date."""
    lifted = {waiver.rule for waiver in lifting(policy) if waiver.provider in (None, provider)}
    if in_any_project:
        lifted.update(policy.waivable)
    return [rule for name, rule in policy.protect.items() if name not in lifted]


def for_the_guard(policy: Policy, library: Library) -> list[dict[str, Any]]:
    return [data for waiver in lifting(policy) for data in _as_data(waiver, library)]


def _as_data(waiver: Waiver, library: Library) -> Iterator[dict[str, Any]]:
    data = {"rule": waiver.rule, "until": str(waiver.until), "reason": waiver.reason}
    if waiver.file:
        data["file"] = waiver.file
    if not waiver.tool:
        yield data | {"agent": waiver.provider} if waiver.provider else data
        return
    # The guard is sent a tool under the name that hooks see, which differs from one agent to the next.
    agents = [waiver.provider] if waiver.provider else library.providers
    for name in agents:
        catalog = library.catalog(name)
        if guard_entry(catalog):
            tool = catalog.tool(waiver.tool)
            yield data | {"agent": name, "tool": tool.seen_as if tool else waiver.tool}


def remarks(policy: Policy, today: date) -> Iterator[str]:
    """What becomes of each waiver of a rule under `protect`."""
    obeyed = lifting(policy)
    for waiver in policy.waivers:
        if waiver in obeyed and waiver.expired(today):
            yield f"The waiver of {waiver} ended on {waiver.until}. Remove it, and the rule gets its native rules back."
        elif waiver in obeyed:
            yield f"The guard lets {waiver} pass until {waiver.until}: {waiver.reason.rstrip('.')}."
        elif waiver.rule in policy.protect and not waiver.route:
            yield f"The waiver of {waiver} has no `until`, so the guard does not obey it."
    for finding in policy.ignored:
        yield f"[{finding.rule}] {finding.message}."
