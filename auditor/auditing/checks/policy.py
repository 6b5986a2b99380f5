"""What the policy requires of one agent: guarded effects, and guards that fail closed."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from auditor.auditing.checks import policy_hooks
from auditor.auditing.checks.context import Audited
from auditor.auditing.checks.failure import fail_open
from auditor.auditing.checks.policy_gaps import first_file, meets_requirement, names, required_rows, widening
from auditor.auditing.checks.repairs import described, matcher_at, passing_line
from auditor.auditing.checks.uncertainty import dispute_behind, unread_finding
from auditor.auditing.coverage.model import Coverage, Guard, Handler, Row, Table
from auditor.catalog.model import Effect, Evidence
from auditor.findings.model import Finding
from auditor.findings.phrases import listing
from auditor.policy.model import FAIL_CLOSED, UNREAD

_SHORTFALLS: dict[Coverage, tuple[str, str]] = {
    "uncovered": ("no hook sees {}", "Register a guard for {}."),
    "observed": ("only hooks that cannot block see {}", "Register a pre-tool hook that can deny for {}."),
    "partial": ("only some calls to {} reach a guard", "Register a guard for {} with no further condition."),
    "unknown": (
        "it cannot be determined whether a guard can block {}",
        "Check {} on the real agent, then add a waiver.",
    ),
    "unhookable": ("no hook ever sees {}", "Hooks cannot meet this. Take {} away from the agent, or add a waiver."),
}


def check(audited: Audited) -> Iterator[Finding]:
    if audited.policy.guarded:
        yield from _guarded(audited)
    if audited.policy.fail_closed:
        yield from _fail_closed(audited)
    yield from policy_hooks.check(audited)
    yield from _assumed_guards(audited)


def _guarded(audited: Audited) -> Iterator[Finding]:
    gaps: dict[tuple[Effect, Coverage, bool, Handler | None], list[Row]] = defaultdict(list)
    for row in required_rows(audited, audited.policy.guarded):
        if not meets_requirement(audited.table, row):
            gaps[row.tool.effect, row.coverage, bool(_dispute(row)), _passing_guard(audited.table, row)].append(row)
    for (effect, coverage, _, passing), rows in gaps.items():
        problem, advice = _SHORTFALLS[coverage]
        problem = problem.format(listing(names(rows)))
        widens = coverage in ("uncovered", "observed") and not passing
        handler = _guard_to_widen(audited.table, effect) if widens else None
        fix, repair = widening(audited.table, handler, rows) if handler else ("", None)
        at = matcher_at(handler.hook) if handler else audited.policy.place("require", "guarded") or first_file(audited)
        remedies = [f"For {row.tool.name}, {row.tool.remedy}." for row in rows if row.tool.remedy]
        if coverage == "unhookable" and remedies:
            fix = " ".join(["Hooks cannot meet this.", *remedies])
        elif passing and audited.table.platforms and any(fault.outcome for fault in passing.reading.faults):
            problem, fix = f"{passing.reading.label} cannot start", "Mend what `cannot-launch` reports."
        elif passing and audited.table.platforms and passing.reading.ignored:
            problem, fix = f"the deny of {passing.reading.label} is lost", "Mend what `wrong-deny-signal` reports."
        elif passing:
            problem = f"{passing.reading.label} lets every call to {listing(names(rows))} through"
            fix = f"Have a guard's script check {described([row.tool for row in rows])}."
            at = passing_line(passing, rows[0].tool.name)
        yield Finding(
            "requirement-unmet",
            f"the policy requires a guard on {effect} tools, but {problem}",
            fix or advice.format(listing(dict.fromkeys(row.tool.seen_as for row in rows))),
            at,
            rows[0].reason if rows[0].undecided else "",
            tools=names(rows),
            subject="guarded",
            evidence=_dispute(rows[0]),
            repair=repair,
        )


def _dispute(row: Row) -> Evidence | None:
    if row.tool.evidence and row.tool.evidence.kind == "disputed":
        return row.tool.evidence
    disputes = (dispute_behind(guard.undecided_handler(row.tool.name), row.tool) for guard in row.undecided)
    return next(filter(None, disputes), None)


def _passing_guard(table: Table, row: Row) -> Handler | None:
    """A guard that is started for an unguarded tool, so that its script has to change and not its matcher."""
    guarding = (handler for guard in table.guards for handler in guard.handlers) if row.coverage == "observed" else ()
    return next((handler for handler in guarding if handler.lets_through(row.tool.name)), None)


def _guard_to_widen(table: Table, effect: Effect) -> Handler | None:
    """One that guards a sibling of the missing tools, or else the only guard that there is."""
    handlers = [handler for guard in table.guards for handler in guard.handlers]
    siblings = [name for name, row in table.rows.items() if row.tool.effect == effect]
    fitting = (handler for handler in handlers if any(map(handler.may_stop, siblings)))
    return next(fitting, handlers[0] if len(table.guards) == 1 else None)


def _assumed_guards(audited: Audited) -> Iterator[Finding]:
    """One finding for each unread guard that a requirement or a named hook rests on."""
    table, policy = audited.table, audited.policy
    relied_on: dict[Guard, dict[str, None]] = defaultdict(dict)
    for row in required_rows(audited, policy.guarded) if policy.guarded else ():
        for guard in row.guards if row.basis == "assumed" else ():
            if row.tool.name in guard.whole:
                relied_on[guard][row.tool.name] = None
    for named in policy.hooks.values():
        if not named.must_block or not named.applies_to(table.provider.name):
            continue
        guards = [guard for guard in table.guards if any(named.matches(handler.hook) for handler in guard.handlers)]
        read = {name for guard in guards for name in guard.tools - guard.assumed}
        required = names(required_rows(audited, named.sees)) if named.sees else () if read else tuple(table.rows)
        for guard in guards:
            if tools := [name for name in required if name in guard.assumed and name not in read]:
                relied_on[guard].update(dict.fromkeys(tools))
    for guard, found in relied_on.items():
        problem = f"{guard.reading.label} is only assumed to block {listing(found)}"
        finding = unread_finding(guard, list(found), f"the policy is met on trust: {problem}")
        if policy.basis == "read":
            message = f"the policy requires guards that were read, but {problem}"
            finding = replace(finding, rule="requirement-unmet", message=message)
        yield replace(finding, subject=f"{UNREAD} {guard.reading.identity}")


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
