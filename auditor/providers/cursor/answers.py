"""How Cursor reads a hook's answer."""

import re
from typing import Any

from auditor.providers.base import Provider
from auditor.providers.model import Answer, Hook, Verdict
from auditor.providers.shared.shapes import json_object


def read(provider: Provider, hook: Hook, answer: Answer) -> Verdict:
    if answer.ending == "exit" and answer.code == 2:
        return Verdict("blocked", "exit 2 blocks")
    if answer.ending == "signal" or answer.code:
        return provider.crashed(hook, answer)
    if not answer.stdout.strip():
        silent = "exit 0 with no output"
        return provider.malformed(hook, silent) if hook.fail_closed else Verdict("runs", silent)
    output = _last_object(answer.stdout)
    if output is None:
        return provider.failed(hook, "bad-output", "the output is not a JSON object")
    nested = output.get("hookSpecificOutput")
    permission = output.get("permission", nested.get("permissionDecision") if isinstance(nested, dict) else None)
    denies_as_claude = output.get("decision") in ("block", "deny") or output.get("continue") is False
    if permission is None and denies_as_claude and hook.event.name == "preToolUse":
        return Verdict("blocked", "it answered with a `decision` that blocks, or with `continue: false`")
    if permission is None or permission == "allow":
        return Verdict("runs", "the answer has no `permission` of deny")
    if permission == "deny" or (permission == "ask" and hook.event.name == "subagentStart"):
        return Verdict("blocked", f"it answered with the permission {permission}")
    if permission != "ask":
        return provider.failed(hook, "bad-output", "`permission` is not allow, deny or ask")
    if hook.event.protocol in ("shell", "mcp"):
        return Verdict("asks", "it answered with the permission ask")
    return Verdict("runs", f"`ask` is accepted on {hook.event.name}, but not enforced")


def _last_object(text: str) -> dict[str, Any] | None:
    """Log lines may come before the answer."""
    starts = [found.start() for found in re.finditer(r"(?m)^\{", text)]
    return next((found for start in (0, *starts[-1:]) if (found := json_object(text[start:])) is not None), None)
