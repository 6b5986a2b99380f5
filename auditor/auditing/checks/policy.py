"""What the policy requires of one agent: guarded effects, guards that fail closed, and guards that are confirmed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from auditor.auditing.checks import policy_hooks
from auditor.auditing.checks.context import Audited
from auditor.auditing.checks.failure import fail_open, open_guards
from auditor.auditing.checks.policy_gaps import (
    meets_requirement,
    native_remedies,
    required_rows,
    tool_names,
    widening,
)
from auditor.auditing.checks.repairs import described, matcher_at, passing_line
from auditor.auditing.checks.uncertainty import dispute_behind, unconfirmed_finding
from auditor.auditing.coverage.model import AuditedGuard, Coverage, Handler, Row, Table
from auditor.catalog.model import Effect, Evidence
from auditor.findings.model import Finding, Repair
from auditor.findings.phrases import listing
from auditor.policy.model import NamedHook
from auditor.project.source import Location

# For each coverage that falls short, the problem and the usual fix. `{}` stands for the tools.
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


class _GapKind(NamedTuple):
    """Unguarded tools that agree in all of this share one finding."""

    effect: Effect
    coverage: Coverage
    disputed: bool
    passing_guard: Handler | None  # a guard that is started for the tools, and lets them through


class _Explanation(NamedTuple):
    problem: str
    fix: str
    at: Location | None
    repair: Repair | None = None


def check(audited: Audited) -> Iterator[Finding]:
    if audited.policy.guarded:
        yield from _unguarded_tools(audited)
    if audited.policy.fail_closed:
        yield from _guards_that_fail_open(audited)
    yield from policy_hooks.check(audited)
    yield from _assumed_guards(audited)


def _unguarded_tools(audited: Audited) -> Iterator[Finding]:
    """The tools that fall short of `require.guarded`."""
    gaps: dict[_GapKind, list[Row]] = defaultdict(list)
    for row in required_rows(audited, audited.policy.guarded):
        if row.coverage != "unconfirmed" and not meets_requirement(audited.table, row):
            kind = _GapKind(row.tool.effect, row.coverage, bool(_dispute(row)), _passing_guard(audited.table, row))
            gaps[kind].append(row)
    for kind, rows in gaps.items():
        if kind.passing_guard:
            explanation = _explain_passing_guard(audited, kind.passing_guard, rows)
        else:
            explanation = _explain_missing_guard(audited, kind, rows)
        premise = f"the policy requires a guard on {kind.effect} tools, but "
        yield Finding(
            "requirement-unmet",
            premise + explanation.problem,
            explanation.fix,
            explanation.at,
            rows[0].reason if rows[0].undecided else "",
            tools=tool_names(rows),
            subject="guarded",
            evidence=_dispute(rows[0]),
            repair=explanation.repair,
            requirement="guarded",
            gist=premise,
            premise=premise,
        )


def _explain_passing_guard(audited: Audited, guard: Handler, rows: Sequence[Row]) -> _Explanation:
    """Why a guard that is started for these tools does not block them."""
    reading = guard.reading
    # With several platforms, a script that checks the tools may still fail on one of them.
    if audited.table.platforms:
        at = _requirement_line(audited)
        if any(fault.outcome for fault in reading.faults):
            return _Explanation(f"{reading.label} cannot start", "Fix what `cannot-launch` reports.", at)
        if reading.ignored:
            return _Explanation(f"the deny of {reading.label} is lost", "Fix what `wrong-deny-signal` reports.", at)
    return _Explanation(
        f"{reading.label} lets every call to {listing(tool_names(rows))} through",
        f"Have a guard's script check {described([row.tool for row in rows])}.",
        passing_line(guard, rows[0].tool.name),
    )


def _explain_missing_guard(audited: Audited, kind: _GapKind, rows: Sequence[Row]) -> _Explanation:
    """Why no guard is known to see every call to these tools, with the matcher to widen where there is one."""
    problem_template, fix_template = _SHORTFALLS[kind.coverage]
    problem = problem_template.format(listing(tool_names(rows)))
    fix = fix_template.format(listing(dict.fromkeys(row.tool.seen_as for row in rows)))
    if kind.coverage in ("uncovered", "observed") and (handler := _guard_to_widen(audited.table, kind.effect)):
        wider_matcher, repair = widening(audited.table, handler, rows)
        return _Explanation(problem, wider_matcher or fix, matcher_at(handler.hook), repair)
    if kind.coverage == "unhookable" and (remedies := native_remedies(rows)):
        fix = f"Hooks cannot meet this. {remedies}"
    return _Explanation(problem, fix, _requirement_line(audited))


def _requirement_line(audited: Audited) -> Location | None:
    return audited.policy.place("require", "guarded") or audited.table.setup.first_file


def _dispute(row: Row) -> Evidence | None:
    """The disagreement between sources, if any, that leaves this tool's coverage open."""
    if row.tool.evidence and row.tool.evidence.kind == "disputed":
        return row.tool.evidence
    for guard in row.undecided:
        if dispute := dispute_behind(guard.undecided_handler(row.tool.name), row.tool):
            return dispute
    return None


def _passing_guard(table: Table, row: Row) -> Handler | None:
    """A guard that is started for an unguarded tool, so that its script has to change and not its matcher."""
    if row.coverage != "observed":
        return None
    return next((handler for handler in _guard_handlers(table) if handler.lets_through(row.tool.name)), None)


def _guard_to_widen(table: Table, effect: Effect) -> Handler | None:
    """One that guards another tool of this effect, or else the only guard that there is."""
    handlers = _guard_handlers(table)
    same_effect = [name for name, row in table.rows.items() if row.tool.effect == effect]
    for handler in handlers:
        if any(handler.may_stop(name) for name in same_effect):
            return handler
    return handlers[0] if len(table.guards) == 1 else None


def _guard_handlers(table: Table) -> list[Handler]:
    return [handler for guard in table.guards for handler in guard.handlers]


def _assumed_guards(audited: Audited) -> Iterator[Finding]:
    """One finding for each unconfirmed guard that a requirement or a named hook rests on."""
    assumptions = list(_assumed_by_requirement(audited))
    required = {guard for guard, _ in assumptions}
    for named in audited.policy.hooks.values():
        if named.must_block and named.applies_to(audited.table.provider.name):
            assumptions += _assumed_by_named_hook(audited, named)
    tools_by_guard: dict[AuditedGuard, list[str]] = defaultdict(list)
    for guard, tool in dict.fromkeys(assumptions):
        tools_by_guard[guard].append(tool)

    for guard, tools in tools_by_guard.items():
        problem = f"it is unconfirmed that {guard.reading.label} blocks {listing(tools)}"
        finding = unconfirmed_finding(guard, tools, f"the policy is met on trust: {problem}")
        if audited.policy.basis == "read" or (audited.policy.basis is None and guard in required):
            premise = "the policy requires a guard, but "
            finding = replace(finding, rule="requirement-unmet", message=premise + problem, premise=premise)
        yield replace(finding, subject=f"unread {guard.reading.identity}", requirement="basis")


def _assumed_by_requirement(audited: Audited) -> Iterator[tuple[AuditedGuard, str]]:
    """Each unconfirmed guard, with each tool that meets `require.guarded` only if that guard blocks it."""
    if not audited.policy.guarded:
        return
    for row in required_rows(audited, audited.policy.guarded):
        if row.coverage == "unconfirmed" and not meets_requirement(audited.table, row):
            for guard in row.guards:
                if row.tool.name in guard.whole:
                    yield guard, row.tool.name


def _assumed_by_named_hook(audited: Audited, named: NamedHook) -> Iterator[tuple[AuditedGuard, str]]:
    """Each unconfirmed guard that runs the named hook, with each tool that it must block and is only assumed to."""
    table = audited.table
    guards = [guard for guard in table.guards if any(named.matches(handler.hook) for handler in guard.handlers)]
    known_to_block = {name for guard in guards for name in guard.tools - guard.assumed}
    if named.sees:
        required = tool_names(required_rows(audited, named.sees))
    elif known_to_block:
        return  # the policy names no tools, so one is enough
    else:
        required = tuple(table.rows)
    for guard in guards:
        for name in required:
            if name in guard.assumed and name not in known_to_block:
                yield guard, name


def _guards_that_fail_open(audited: Audited) -> Iterator[Finding]:
    """One finding for each guard that a setting would close, and one for all the rest."""
    catalog, switch = audited.catalog, audited.catalog.fail_closed
    without_a_setting = []
    for guard in open_guards(audited.table):
        if switch and all(handler.hook.kind in switch.handlers for handler in guard.handlers):
            yield _as_requirement(fail_open(catalog, [guard]), guard.reading.identity)
        else:
            without_a_setting.append(guard)
    if without_a_setting:
        finding = fail_open(catalog, without_a_setting)
        fix = (
            f"Hooks cannot meet this on {catalog.title} {catalog.version} by a setting. Enforce the rule with the "
            "agent's own permissions or sandbox, or outside it, and then waive fail-open."
        )
        yield _as_requirement(replace(finding, fix=fix, label=finding.fix, repair=None), subject="")


def _as_requirement(finding: Finding, subject: str) -> Finding:
    """A `fail-open` finding, restated as a breach of `require.fail_closed`."""
    premise = "the policy requires guards to fail closed, but "
    return replace(
        finding,
        rule="requirement-unmet",
        level=None,
        message=premise + finding.message,
        subject=f"fail_closed {subject}",
        requirement="fail_closed",
        premise=premise,
    )
