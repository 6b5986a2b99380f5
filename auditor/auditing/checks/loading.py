"""Findings about whether hooks are registered and will fire at all."""

from collections.abc import Iterator
from dataclasses import replace

from auditor.auditing.checks.context import Audited
from auditor.findings.model import Finding, Repair
from auditor.project.source import Location
from auditor.providers.model import Hook
from auditor.syntax.edits import replace_value

_SURELY_SECONDS = 120  # as milliseconds, too short to start an interpreter reliably
_PERHAPS_SECONDS = 600
_SURELY_MILLISECONDS = 1000  # as seconds, over a quarter of an hour


def check(audited: Audited) -> Iterator[Finding]:
    table, catalog = audited.table, audited.catalog
    yield from (defect.finding for defect in table.setup.defects)
    for hook in table.setup.hooks:
        if not hook.imported and (finding := _timeout_unit(audited, hook)):
            yield finding
    if not table.setup.hooks:
        return
    where = Location(table.setup.hooks[0].at.file)
    version_unknown = audited.version_source == "newest" or catalog.unverified
    for name, defect in catalog.defects.items():
        if (version_unknown or not defect.unpinned_only) and (defect.level == "warning" or table.guards):
            finding = Finding("hooks-may-not-fire", defect.message, defect.fix, where, subject=name)
            guarding = any(hook.event.vetoes for hook in table.setup.hooks)
            yield replace(finding, level=defect.level if guarding else "note", evidence=defect.evidence)
    in_repository = [guard for guard in table.guards if guard.hook.layer not in ("user", "managed")]
    if in_repository and (step := catalog.behaviour.trust):
        yield Finding(
            "trust-required",
            f"these hooks run only once {step}",
            "The repository cannot show that. Check it on each machine and in CI.",
            Location(in_repository[0].hook.at.file),
            evidence=catalog.behaviour_evidence["trust"],
        )


def _timeout_unit(audited: Audited, hook: Hook) -> Finding | None:
    node, title = hook.timeout_node, audited.catalog.title
    if node is None or hook.timeout is None:
        return None
    evidence = audited.catalog.behaviour_evidence.get("timeout_unit")
    finding = Finding("timeout-unit", "", at=node.at, subject=hook.shown, evidence=evidence)
    if audited.catalog.behaviour.timeout_unit == "seconds":
        if hook.timeout < _SURELY_MILLISECONDS or hook.timeout > 1e12 or hook.timeout % 1000:
            return None
        written, meant = round(hook.timeout), round(hook.timeout / 1000)
        message = f"{title} counts timeouts in seconds, so {written} is {written // 60} minutes"
        # Shortening a limit can make a slow guard fail open.
        finding, unsafe = replace(finding, level="note"), True
    else:
        if hook.timeout * 1000 > _PERHAPS_SECONDS:
            return None
        written = round(hook.timeout * 1000)
        meant, unsafe = written * 1000, written > _SURELY_SECONDS
        effect = ", and the tool runs" if hook.event.vetoes else ""
        message = f"{title} counts timeouts in milliseconds: this hook is stopped after {written} ms{effect}"
        finding = replace(finding, level="warning" if unsafe else None)
    edits = replace_value(node, meant) if meant else ()
    repair = Repair(f"change the timeout to {meant}", edits, unsafe=unsafe) if edits else None
    return replace(finding, message=message, fix=f"Write {meant}." if meant else "Remove the timeout.", repair=repair)
