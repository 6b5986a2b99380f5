"""Findings about whether hooks are registered and will fire at all."""

from collections.abc import Iterator
from dataclasses import replace

from auditor.auditing.checks.context import Audited
from auditor.findings.model import Finding, Repair
from auditor.project.source import Location
from auditor.providers.model import Hook
from auditor.syntax.edits import replace_value
from auditor.syntax.node import Node

_SURELY_SECONDS = 120  # as milliseconds, too short to start an interpreter reliably
_PERHAPS_SECONDS = 600
_SURELY_MILLISECONDS = 1000  # as seconds, over a quarter of an hour
_ENDLESS = 1e12  # a timeout above this is meant as no limit, in either unit


def check(audited: Audited) -> Iterator[Finding]:
    setup = audited.table.setup
    for defect in setup.defects:
        yield defect.finding
    for hook in setup.hooks:
        if not hook.imported and (finding := _wrong_timeout_unit(audited, hook)):
            yield finding
    if setup.hooks:
        yield from _known_defects(audited)
        yield from _trust_required(audited)


def _known_defects(audited: Audited) -> Iterator[Finding]:
    """The circumstances, listed in the catalog, in which this agent does not fire correct hooks."""
    table, catalog = audited.table, audited.catalog
    hooks = table.setup.hooks
    version_known = audited.version_source != "newest" and not catalog.unverified
    any_can_veto = any(hook.event.vetoes for hook in hooks)
    for name, defect in catalog.defects.items():
        if defect.unpinned_only and version_known:
            continue
        if defect.level == "warning" or table.guards:
            yield Finding(
                "hooks-may-not-fire",
                defect.message,
                defect.fix,
                Location(hooks[0].at.file),
                level=defect.level if any_can_veto else "note",
                subject=name,
                evidence=defect.evidence,
            )


def _trust_required(audited: Audited) -> Iterator[Finding]:
    """The step that each user must take before the agent runs the repository's guards."""
    step = audited.catalog.behaviour.trust
    in_repository = [guard for guard in audited.table.guards if guard.hook.layer not in ("user", "managed")]
    if step and in_repository:
        yield Finding(
            "trust-required",
            f"these hooks run only once {step}",
            "The repository cannot show that. Check it on each machine and in CI.",
            Location(in_repository[0].hook.at.file),
            evidence=audited.catalog.behaviour_evidence["trust"],
        )


def _wrong_timeout_unit(audited: Audited, hook: Hook) -> Finding | None:
    """For a timeout that looks like milliseconds where the agent counts seconds, or the other way round."""
    node, seconds, catalog = hook.timeout_node, hook.timeout, audited.catalog
    if node is None or seconds is None:
        return None
    if catalog.behaviour.timeout_unit == "seconds":
        finding = _meant_as_milliseconds(catalog.title, node, seconds)
    else:
        finding = _meant_as_seconds(catalog.title, hook, node, seconds * 1000)
    if finding is None:
        return None
    return replace(finding, subject=hook.shown, evidence=catalog.behaviour_evidence.get("timeout_unit"))


def _meant_as_milliseconds(agent: str, node: Node, seconds: float) -> Finding | None:
    if not _SURELY_MILLISECONDS <= seconds <= _ENDLESS or seconds % 1000 != 0:
        return None
    written = round(seconds)
    message = f"{agent} counts timeouts in seconds, so {written} is {written // 60} minutes"
    # Shortening a limit can make a slow guard fail open.
    return replace(_timeout_finding(message, node, meant=written // 1000, unsafe=True), level="note")


def _meant_as_seconds(agent: str, hook: Hook, node: Node, milliseconds: float) -> Finding | None:
    if milliseconds > _PERHAPS_SECONDS:
        return None
    written = round(milliseconds)
    message = f"{agent} counts timeouts in milliseconds: this hook is stopped after {written} ms"
    if hook.event.vetoes:
        message += ", and the tool runs"
    may_be_meant = written > _SURELY_SECONDS
    finding = _timeout_finding(message, node, meant=written * 1000, unsafe=may_be_meant)
    return replace(finding, level="warning") if may_be_meant else finding


def _timeout_finding(message: str, node: Node, *, meant: int, unsafe: bool) -> Finding:
    """The finding, with the advice and the repair that write the number that was meant."""
    if meant == 0:
        return Finding("timeout-unit", message, "Remove the timeout.", node.at)
    edits = replace_value(node, meant)
    repair = Repair(f"change the timeout to {meant}", edits, unsafe=unsafe) if edits else None
    return Finding("timeout-unit", message, f"Write {meant}.", node.at, repair=repair)
