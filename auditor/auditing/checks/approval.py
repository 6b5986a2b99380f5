"""Hooks that approve calls in the user's place."""

from collections.abc import Iterator

from auditor.auditing.checks.context import Audited
from auditor.auditing.coverage.model import Handler, Table
from auditor.findings.model import Finding
from auditor.findings.phrases import listing

_EFFECTS_THAT_NEED_APPROVAL = ("shell", "file-write", "external", "network")


def check(audited: Audited) -> Iterator[Finding]:
    """One `blanket-allow` finding for each command that answers "allow" where it has no objection."""
    reported = set()
    for handler in audited.table.handlers:
        reading = handler.reading
        approved = _approved_by_default(audited.table, handler)
        if not approved or reading.identity in reported:
            continue
        reported.add(reading.identity)
        yield Finding(
            "blanket-allow",
            f'{reading.label} answers "allow" to what it does not deny, '
            f"so {listing(approved)} can run without the user's approval",
            "Print nothing and exit 0 where the hook has no objection.",
            handler.hook.at,
            tools=tuple(approved),
            subject=reading.identity,
            evidence=audited.catalog.behaviour_evidence.get("approving_answers"),
        )


def _approved_by_default(table: Table, handler: Handler) -> list[str]:
    """The tools for which the hook's default answer makes the agent skip its permission prompt."""
    approved = []
    for name, answer in handler.reading.default_answers.items():
        row = table.rows.get(name)
        if row is None or row.tool.effect not in _EFFECTS_THAT_NEED_APPROVAL or row.tool.availability == "niche":
            continue
        if handler.sees_every_call(name) and table.provider.approves(handler.hook, answer):
            approved.append(name)
    return approved
