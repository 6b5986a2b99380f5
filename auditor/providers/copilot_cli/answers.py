"""How Copilot CLI reads a hook's answer."""

from typing import Any

from auditor.providers.base import Provider
from auditor.providers.copilot_cli.facts import Facts
from auditor.providers.model import Answer, Hook, Verdict
from auditor.providers.shared.shapes import json_object, object_at, trimmed

_NO_DENY = Verdict("runs", "exit 0 with no output")


def read(provider: Provider, hook: Hook, answer: Answer) -> Verdict:
    permission = hook.event.protocol == "permission"
    if answer.ending == "exit" and answer.code == 2:
        if Facts.of(provider.catalog).exit_2_blocks or permission:
            return Verdict("blocked", "exit 2 blocks")
        return Verdict("runs", "exit 2 is only a warning on this version")
    if answer.ending == "signal" or answer.code:
        return provider.crashed(hook, answer)
    text = _without_progress(answer.stdout)
    output = json_object(text)
    if output is None:
        return provider.failed(hook, "bad-output", "the output is not one JSON object") if text else _NO_DENY
    key = "behavior" if permission else "permissionDecision"
    decision, nested = output.get(key), output.get("hookSpecificOutput")
    if decision is None and isinstance(nested, dict) and key in nested:
        if hook.event.protocol != "pascal":
            return Verdict("runs", f"under {hook.event.name}, `{key}` counts only at the top level")
        decision = nested[key]
    if decision == "deny":
        return Verdict("blocked", f"it answered with the {key} deny")
    if decision == "ask" and Facts.of(provider.catalog).ask_decision and not permission:
        return Verdict("asks", f"it answered with the {key} ask")
    return Verdict("runs", f"the answer has no `{key}` of deny")


def rewrite(hook: Hook, answer: Answer) -> Any:
    if answer.code or hook.event.protocol == "permission":
        return None
    text = _without_progress(answer.stdout)
    modified = (json_object(text) or {}).get("modifiedArgs")
    if isinstance(modified, str):  # the arguments as JSON text, or a patch
        return json_object(modified) or modified
    if modified is None and hook.event.protocol == "pascal":
        return object_at(text, "hookSpecificOutput", "updatedInput")
    return object_at(text, "modifiedArgs")


def _without_progress(output: str) -> str:
    return trimmed("\n".join(line for line in output.split("\n") if not _is_progress(line)))


def _is_progress(line: str) -> bool:
    report = json_object(trimmed(line)) or {}
    return report.get("type") == "progress" and isinstance(report.get("message"), str)
