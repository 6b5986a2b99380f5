"""How Cursor reads a hook's answer."""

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
    output = json_object(answer.stdout)
    if output is None:
        return provider.failed(hook, "bad-output", "the output is not a JSON object")
    nested = output.get("hookSpecificOutput")
    permission = output.get("permission", nested.get("permissionDecision") if isinstance(nested, dict) else None)
    if permission is None or permission == "allow":
        return Verdict("runs", "the answer has no `permission` of deny")
    if permission == "deny" or (permission == "ask" and hook.event.name == "subagentStart"):
        return Verdict("blocked", f"it answered with the permission {permission}")
    if permission != "ask":
        return provider.failed(hook, "bad-output", "`permission` is not allow, deny or ask")
    if hook.event.protocol in ("shell", "mcp"):
        return Verdict("asks", "it answered with the permission ask")
    return Verdict("runs", f"`ask` is accepted on {hook.event.name}, but not enforced")
