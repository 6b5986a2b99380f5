"""Hooks that approve calls in the user's place."""

from collections.abc import Iterator

from auditor.auditing.checks.context import Audited
from auditor.findings.model import Finding
from auditor.findings.phrases import listing


def blanket_allows(audited: Audited) -> Iterator[Finding]:
    table, seen = audited.table, set()
    for handler in table.handlers:
        hook, reading = handler.hook, handler.reading
        approved = [
            name
            for name, answer in reading.default_answers.items()
            if name in table.rows and table.rows[name].tool.effect in ("shell", "file-write", "external", "network")
            if table.rows[name].tool.availability != "niche" and handler.sees_every_call(name)
            if table.provider.approves(hook, answer)
        ]
        if approved and reading.identity not in seen:
            seen.add(reading.identity)
            yield Finding(
                "blanket-allow",
                f'{reading.label} answers "allow" to what it does not deny, '
                f"so {listing(approved)} can run without the user's approval",
                "Print nothing and exit 0 where the hook has no objection.",
                hook.at,
                tools=tuple(approved),
                subject=reading.identity,
                evidence=audited.catalog.behaviour_evidence.get("approving_answers"),
            )
