"""Advice and repairs for hooks that start in PowerShell or cmd.exe, where that for a POSIX shell would break them."""

from collections.abc import Sequence
from dataclasses import replace

from auditor.auditing.coverage.model import AuditedGuard, Table
from auditor.findings.model import Finding, Repair
from auditor.providers.model import Hook
from auditor.syntax.edits import set_member


def _windows_keys(table: Table) -> Sequence[str]:
    """The keys of a handler from which the agent takes the command on Windows, in the order that it tries them."""
    return table.provider.behaviour.platform_keys.get("windows", ())


def key_for_windows(table: Table, hook: Hook) -> str:
    """The key that would give Windows a command of its own. Empty where there is none, or the handler has it."""
    keys = [key for key in _windows_keys(table) if key != "command"]
    if not keys or hook.node is None or any(hook.node.get(key) for key in keys):
        return ""
    return keys[0]


def passing_exit_on(finding: Finding, table: Table, hook: Hook) -> Finding:
    """The finding about a deny by exit 2, with advice and a repair for the case that PowerShell loses that code."""
    start = table.provider.windows_start(hook)
    if not start or not start.loses_exit_code:
        return finding
    finding = replace(finding, evidence=table.provider.catalog.behaviour_evidence.get("windows_exit_code"))
    node = hook.node
    keys_in_use = [key for key in _windows_keys(table) if node and node.get(key)]
    if node and (key := key_for_windows(table, hook)):
        fix = f"Copy the command to `{key}`, and end that with `{start.closing}`."
    elif node and keys_in_use:
        key = keys_in_use[0]
        fix = f"End the command with `{start.closing}`."
    else:
        fix = "Deny with JSON on standard output and exit 0, or start the script as `python FILE` or `pwsh -File FILE`."
        return replace(finding, fix=fix)

    repair = None
    has_operators = any(character in hook.command.lstrip("& ") for character in ";|&#")
    if len(start.programs) == 1 and not has_operators and not hook.imported:
        edits = set_member(node, key, hook.command.rstrip("; \n") + start.closing)
        repair = Repair(f"pass exit 2 on in `{key}`", edits, unsafe=True) if edits else None
    return replace(finding, fix=f"{fix} A JSON deny with exit 0 works too.", repair=repair)


def fail_open_advice(table: Table, guards: Sequence[AuditedGuard]) -> str:
    """The catalog's advice for guards that no setting closes, unless that is a wrapper that their shell cannot run."""
    behaviour = table.provider.behaviour
    start = table.provider.windows_start(guards[0].hook)
    if not start or start.shell == "bash" or not behaviour.fail_open_advice_is_posix:
        return behaviour.fail_open_advice
    advice = "No setting changes that. Have the guard keep its own time limit, and deny when that runs out."
    postures = [guard.failure_modes.get(mode) for guard in guards for mode in ("crash", "missing-program")]
    if "open" not in postures:
        return advice
    if _windows_keys(table):
        return f"{advice} End the command with `{start.closing}`."
    return f"{advice} End the command with `{start.closing}`, if it is for Windows alone."
