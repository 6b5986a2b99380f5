"""Advice and repairs for hooks that start in PowerShell or cmd.exe, where that for a POSIX shell would break them."""

from collections.abc import Sequence
from dataclasses import replace

from auditor.auditing.coverage.model import Guard, Table
from auditor.findings.model import Finding, Repair
from auditor.providers.model import Hook
from auditor.syntax.edits import set_member


def _keys(table: Table) -> Sequence[str]:
    return table.provider.behaviour.platform_keys.get("windows", ())


def key_for_windows(table: Table, hook: Hook) -> str:
    """The key that would give Windows a command of its own. Empty where there is none, or the handler has it."""
    own = [key for key in _keys(table) if key != "command"]
    return own[0] if own and hook.node and not any(map(hook.node.get, own)) else ""


def passing_exit_on(finding: Finding, table: Table, hook: Hook) -> Finding:
    """For a deny by exit 2 that PowerShell loses."""
    start = table.provider.windows_start(hook)
    if not start or not start.loses_exit_code:
        return finding
    command, node = hook.command.rstrip("; \n") + start.closing, hook.node
    evidence = table.provider.catalog.behaviour_evidence.get("windows_exit_code")
    new_key = key_for_windows(table, hook)
    key = new_key or next((key for key in _keys(table) if node and node.get(key)), "")
    if not key or not node:
        fix = "Deny with JSON on standard output and exit 0, or start the script as `python FILE` or `pwsh -File FILE`."
        return replace(finding, fix=fix, evidence=evidence)
    where = f"Copy the command to `{key}`, and end that" if new_key else "End the command"
    fix = f"{where} with `{start.closing}`. A JSON deny with exit 0 works too."
    is_one_program = len(start.programs) == 1 and not set(";|&#") & set(hook.command.lstrip("& "))
    edits = set_member(node, key, command) if is_one_program and not hook.imported else ()
    repair = Repair(f"pass exit 2 on in `{key}`", edits, unsafe=True) if edits else None
    return replace(finding, fix=fix, repair=repair, evidence=evidence)


def failing_closed(finding: Finding, table: Table, guards: Sequence[Guard]) -> Finding:
    """For `fail-open`, where the advice is a wrapper."""
    start = table.provider.windows_start(guards[0].hook)
    if not start or start.shell == "bash" or "GUARD" not in finding.fix:
        return finding
    fix = "No setting changes that. Have the guard keep its own time limit, and deny when that runs out."
    if any(guard.failure_modes.get(mode) == "open" for guard in guards for mode in ("crash", "missing-program")):
        fix += f" End the command with `{start.closing}`"
        fix += "." if _keys(table) else ", if it is for Windows alone."
    return replace(finding, fix=fix)
