"""How VS Code reads a hook's answer."""

from typing import Any

from auditor.providers.base import Provider
from auditor.providers.copilot_vscode.facts import Facts
from auditor.providers.model import Answer, Hook, Verdict
from auditor.providers.shared.shapes import object_at


def read(provider: Provider, hook: Hook, answer: Answer) -> Verdict:
    if answer.ending == "exit" and answer.code == 2 and Facts.of(provider.catalog).exit_2_blocks:
        return Verdict("blocked", "exit 2 blocks")
    if answer.ending == "signal" or answer.code:
        return provider.crashed(hook, answer)
    output = object_at(answer.stdout)
    if output is None:
        return Verdict("runs", "exit 0, and the output is not one JSON object")
    if output.get("continue") is False or isinstance(output.get("stopReason"), str):
        return Verdict("blocked", "`continue: false`, or any `stopReason`, fails the call")
    decision = specific(answer).get("permissionDecision")
    if decision in ("deny", "ask"):
        return Verdict(
            "blocked" if decision == "deny" else "asks", f"it answered with the permissionDecision {decision}"
        )
    if decision == "allow":
        return Verdict("runs", "it answered with the permissionDecision allow", signals=frozenset({"allow"}))
    return Verdict("runs", "only a permissionDecision under `hookSpecificOutput`, for PreToolUse, is read")


def specific(answer: Answer) -> dict[str, Any]:
    """The nested part of an answer, unless it names another event."""
    nested = object_at(answer.stdout, "hookSpecificOutput") or {}
    return nested if nested.get("hookEventName", "PreToolUse") == "PreToolUse" else {}
