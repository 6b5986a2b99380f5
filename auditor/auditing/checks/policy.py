"""What the policy requires of one agent: guarded effects, and guards that fail closed."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from auditor.auditing.checks import policy_hooks
from auditor.auditing.checks.context import Audited
from auditor.auditing.checks.failure import fail_open
from auditor.auditing.checks.policy_gaps import first_file, names, required_rows, widening
from auditor.auditing.checks.repairs import listing, matcher_at
from auditor.auditing.coverage.model import MEETS_REQUIREMENT, Coverage, Handler, Row, Table
from auditor.catalog.model import Effect
from auditor.findings.model import Finding
from auditor.policy.model import FAIL_CLOSED

_SHORTFALLS: dict[Coverage, tuple[str, str]] = {
    "uncovered": ("no hook sees {}", "Register a guard for {}."),
    "observed": ("only hooks that cannot block see {}", "Register a pre-tool hook that can deny for {}."),
    "partial": ("only some calls to {} reach a guard", "Register a guard for {} with no further condition."),
    "unknown": ("it cannot be determined whether a guard sees {}", "Check {} on the real agent, then add a waiver."),
    "unhookable": ("no hook ever sees {}", "Hooks cannot meet this. Take {} away from the agent, or add a waiver."),
}


def check(audited: Audited) -> Iterator[Finding]:
    if audited.policy.guarded:
        yield from _guarded(audited)
    if audited.policy.fail_closed:
        yield from _fail_closed(audited)
    yield from policy_hooks.check(audited)


def _guarded(audited: Audited) -> Iterator[Finding]:
    gaps: dict[tuple[Effect, Coverage, bool], list[Row]] = defaultdict(list)
    for row in required_rows(audited, audited.policy.guarded):
        if row.coverage not in MEETS_REQUIREMENT:
            disputed = bool(row.tool.evidence and row.tool.evidence.kind == "disputed")
            gaps[row.tool.effect, row.coverage, disputed].append(row)
    for (effect, coverage, disputed), rows in gaps.items():
        problem, advice = _SHORTFALLS[coverage]
        handler = _guard_to_widen(audited.table, effect) if coverage in ("uncovered", "observed") else None
        fix, repair = widening(audited.table, handler, rows) if handler else ("", None)
        remedies = [f"For {row.tool.name}, {row.tool.remedy}." for row in rows if row.tool.remedy]
        if coverage == "unhookable" and remedies:
            fix = " ".join(["Hooks cannot meet this.", *remedies])
        yield Finding(
            "requirement-unmet",
            f"the policy requires a guard on {effect} tools, but {problem.format(listing(names(rows)))}",
            fix or advice.format(listing(dict.fromkeys(row.tool.seen_as for row in rows))),
            matcher_at(handler.hook) if handler else audited.policy.place("require", "guarded") or first_file(audited),
            tools=names(rows),
            subject="guarded",
            evidence=rows[0].tool.evidence if disputed else None,
            repair=repair,
        )


def _guard_to_widen(table: Table, effect: Effect) -> Handler | None:
    """One that sees a sibling of the missing tools, or else the only guard that there is."""
    handlers = [handler for guard in table.guards for handler in guard.handlers]
    sibling = (one for one in handlers if any(table.rows[name].tool.effect == effect for name in one.selections))
    return next(sibling, handlers[0] if len(table.guards) == 1 else None)


def _fail_closed(audited: Audited) -> Iterator[Finding]:
    """One finding for each guard that a setting would mend, and one for all the rest."""
    catalog, switch = audited.catalog, audited.catalog.fail_closed
    beyond = []
    for guard in audited.table.guards:
        if guard.fails_closed:
            continue
        if switch and all(handler.hook.kind in switch.handlers for handler in guard.handlers):
            yield _as_requirement(fail_open(catalog, [guard]), guard.reading.identity)
        else:
            beyond.append(guard)
    if beyond:
        usual = fail_open(catalog, beyond)
        fix = (
            f"Hooks cannot meet this on {catalog.title} {catalog.version} by a setting. Enforce the rule with the "
            "agent's own permissions or sandbox, or outside it, and then waive fail-open."
        )
        yield _as_requirement(replace(usual, fix=fix, label=usual.fix, repair=None), "")


def _as_requirement(usual: Finding, subject: str) -> Finding:
    message = f"the policy requires guards to fail closed, but {usual.message}"
    return replace(usual, rule="requirement-unmet", level=None, message=message, subject=f"{FAIL_CLOSED} {subject}")
