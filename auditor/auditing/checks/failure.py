"""What happens when a guard fails, or is rewritten."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator

from auditor.auditing.checks.context import Audited
from auditor.auditing.checks.windows_advice import fail_open_advice
from auditor.auditing.coverage.model import AuditedGuard, Table
from auditor.auditing.native_advice import native_advice, writes_stopped
from auditor.catalog.model import Catalog, FailureMode, Posture
from auditor.findings.model import Finding, Repair
from auditor.findings.phrases import failure_words, listing
from auditor.guards.model import FRAGILE
from auditor.policy.protection import Action
from auditor.project.source import Location
from auditor.providers.guard_command import is_as_written
from auditor.providers.model import Hook
from auditor.syntax.edits import set_member

_FAILURES: tuple[FailureMode, ...] = ("crash", "timeout", "missing-program", "http-error")


def check(audited: Audited) -> Iterator[Finding]:
    table, catalog = audited.table, audited.catalog
    if guards := open_guards(table):
        yield fail_open(catalog, guards, fail_open_advice(table, guards))
    yield from _writable_guards(table)


def open_guards(table: Table) -> list[AuditedGuard]:
    """An agent that also finds the guard of `enforce` in another's settings is closed by its own entry."""
    closed = [guard for guard in table.guards if guard.fails_closed and _is_written_guard(guard)]

    def is_second_entry(guard: AuditedGuard) -> bool:
        return guard.hook.imported and _is_written_guard(guard) and any(guard.tools <= own.whole for own in closed)

    return [guard for guard in table.guards if not guard.fails_closed and not is_second_entry(guard)]


def _is_written_guard(guard: AuditedGuard) -> bool:
    return is_as_written(guard.hook.shown) and bool(guard.whole - guard.assumed)


def _writable_guards(table: Table) -> Iterator[Finding]:
    """Where the agent has a tool that can rewrite the project's hooks, and no native rule stops that."""
    advice = table.provider.behaviour.writable_advice
    guards = [guard for guard in table.guards if guard.hook.layer in ("project", "local")]
    guards = [guard for guard in guards if not _is_written_guard(guard)]  # that one refuses changes to itself
    offered = (row.tool for row in table.rows.values() if row.coverage != "removed")
    if not advice or not guards or not any(tool.effect in ("shell", "file-write") for tool in offered):
        return
    config = guards[0].hook.at.file
    if writes_stopped(table, [config], "file-write"):
        return
    paths = dict.fromkeys([config, *(script for guard in guards for script in guard.reading.scripts)])
    plain_paths = (path for path in paths if re.fullmatch(r"[\w.][\w./-]*", path) and ".." not in path)
    if rules := native_advice(table, [Action("write", f"/{path}") for path in plain_paths], sandbox=False):
        advice = f"Protect them: {rules}."
    yield Finding("guard-writable", "the agent can rewrite its own hooks and their scripts", advice, Location(config))


def switch_text(catalog: Catalog) -> str:
    switch = catalog.fail_closed
    return f'"{switch.key}": {json.dumps(switch.value)}' if switch else ""


def fail_open(catalog: Catalog, guards: list[AuditedGuard], advice: str = "") -> Finding:
    """`advice` replaces the catalog's own, which is given where no setting closes the guards."""
    if cases := _cases(guards, "open"):
        message = f"if {cases}, the tool runs"
    else:
        message = f"if {_cases(guards, 'unknown')}, it is not known whether the tool runs"
    hooks = [handler.hook for guard in guards for handler in guard.handlers if _can_switch(catalog, handler.hook)]
    return Finding(
        "fail-open",
        message,
        _switch_advice(catalog, guards, hooks) if hooks else _other_advice(catalog, guards, advice),
        (hooks[0] if hooks else guards[0].hook).at,
        level=None if any(_worth_closing(catalog, guard) for guard in guards) else "note",
        evidence=catalog.failure_evidence,
        repair=_switch_repair(catalog, hooks),
    )


def _switch_advice(catalog: Catalog, guards: list[AuditedGuard], hooks: list[Hook]) -> str:
    steps = [f"Add {switch_text(catalog)} to {'the handler' if len(hooks) == 1 else 'each handler'}."]
    if any(fault.kind in FRAGILE for guard in guards for fault in guard.reading.faults):
        steps.insert(0, "First fix the fragile path, or a hook that is not found will block every call.")
    if caveat := catalog.behaviour.fail_closed_caveat:
        steps.append(f"Then {caveat}.")
    return " ".join(steps)


def _switch_repair(catalog: Catalog, hooks: list[Hook]) -> Repair | None:
    switch = catalog.fail_closed
    if switch is None:
        return None
    edits = tuple(edit for hook in hooks if hook.node for edit in set_member(hook.node, switch.key, switch.value))
    caveat = catalog.behaviour.fail_closed_caveat
    return Repair(f"add {switch_text(catalog)}", edits, unsafe=True, follow_up=caveat) if edits else None


def _other_advice(catalog: Catalog, guards: list[AuditedGuard], advice: str) -> str:
    """For guards that no setting closes."""
    if catalog.fail_closed and all(guard.hook.fail_closed for guard in guards):
        return "The handler is set to fail closed, but its own command hides the failure."
    if all(_is_written_guard(guard) and _left_open(guard) == {"timeout"} for guard in guards):
        return _written_guard_advice(catalog)
    if all(_agent_would_block(catalog, guard) for guard in guards):
        return "The agent would block the call, but the guard hides its own failure. Have it deny there."
    return advice or catalog.behaviour.fail_open_advice


def _written_guard_advice(catalog: Catalog) -> str:
    """The catalog's advice is to edit the entry, which `enforce` would then refuse."""
    advice = "The guard denies by itself after 15 s, except on Windows."
    if catalog.behaviour.runs_remotely:
        return advice
    return f"{advice} With `platforms: [linux]` in the policy, `audit enforce` also puts `timeout` around a project's."


def _worth_closing(catalog: Catalog, guard: AuditedGuard) -> bool:
    reading = guard.reading
    may_only_advise = guard.undecided and not guard.tools
    cannot_be_closed = _left_open(guard) == {"timeout"} and not catalog.fail_closed
    can_hardly_fail = reading.is_self_contained and not guard.assumed
    has_its_own_finding = reading.swallowed and _agent_would_block(catalog, guard)
    is_excused = reading.open_on_purpose or guard.hook.imported
    return not (may_only_advise or cannot_be_closed or can_hardly_fail or has_its_own_finding or is_excused)


def _agent_would_block(catalog: Catalog, guard: AuditedGuard) -> bool:
    return all(catalog.failure_modes.get(mode) == "closed" for mode in _left_open(guard))


def _left_open(guard: AuditedGuard) -> set[FailureMode]:
    return {mode for mode in _FAILURES if guard.failure_modes.get(mode, "closed") != "closed"}


def _cases(guards: list[AuditedGuard], posture: Posture) -> str:
    """Such as "a.sh or b.sh crashes or times out, or c.sh crashes": each guard with its own failures alone."""
    labels: dict[str, dict[str, None]] = defaultdict(dict)
    for guard in guards:
        modes = [mode for mode in _FAILURES if guard.failure_modes.get(mode) == posture]
        if failures := [failure_words(mode, guard.hook.shown) for mode in modes]:
            labels[listing(failures)][guard.reading.label] = None
    return ", or ".join(f"{listing(who, 3)} {failures}" for failures, who in labels.items()).replace(" and ", " or ")


def _can_switch(catalog: Catalog, hook: Hook) -> bool:
    switch = catalog.fail_closed
    return bool(switch and hook.kind in switch.handlers and not hook.fail_closed and not hook.imported)
