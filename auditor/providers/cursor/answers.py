"""How Cursor reads a hook's answer."""

from auditor.providers.base import Provider
from auditor.providers.model import Answer, Hook, Verdict
from auditor.providers.shared.shapes import json_object


def read(agent: Provider, hook: Hook, answer: Answer) -> Verdict:
    if answer.ending == "exit" and answer.code == 2:
        return Verdict("blocked", "exit 2 blocks")
    if answer.ending == "signal" or answer.code:
        return agent.crashed(hook, answer)
    if not answer.stdout.strip():
        silent = "exit 0 with no output"
        return agent.malformed(hook, silent) if hook.fail_closed else Verdict("runs", silent)
    reply = json_object(answer.stdout)
    if reply is None:
        return agent.failed(hook, "bad-output", "the output is not a JSON object")
    nested = reply.get("hookSpecificOutput")
    permission = reply.get("permission", nested.get("permissionDecision") if isinstance(nested, dict) else None)
    if permission is None or permission == "allow":
        return Verdict("runs", "the answer has no `permission` of deny")
    if permission == "deny" or (permission == "ask" and hook.event.name == "subagentStart"):
        return Verdict("blocked", f"it answered with the permission {permission}")
    if permission != "ask":
        return agent.failed(hook, "bad-output", "`permission` is not allow, deny or ask")
    if hook.event.protocol in ("shell", "mcp"):
        return Verdict("asks", "it answered with the permission ask")
    return Verdict("runs", f"`ask` is accepted on {hook.event.name}, but not enforced")
