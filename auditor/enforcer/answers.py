"""The guard's answer, in the form that an agent obeys. No "allow" where that would skip the agent's own prompts."""

from __future__ import annotations

import sys

from auditor.effects.model import PathAccess
from auditor.enforcer.rules import Breach


def explanation(breach: Breach, answer: str) -> str:
    """For the model, or for the user who is asked."""
    rule = breach.entry.rule
    is_reached = isinstance(breach.effect, PathAccess) and breach.effect.reached
    what = f"{breach.what}, which this call reaches" if is_reached else breach.what
    action = breach.entry.data.get("action")
    if action and action != rule["name"]:
        what += f" ({action})"
    verb = "asks before" if answer == "ask" else "forbids"
    sentences = [f'The rule "{rule["name"]}" {verb} {what}.']
    if policy := breach.entry.data.get("policy"):
        sentences.append(f"That comes from `{breach.entry.text}` in {policy}.")
    if rule["reason"]:
        sentences.append(f"Reason: {rule['reason'].rstrip('.')}.")
    if answer == "deny" and is_reached:
        sentences.append("Narrow it to other folders or files.")
    elif answer == "deny":
        sentences.append("Do not look for another way; if it is needed, ask the user to do it.")
    return " ".join(sentences)


def give(answer: str, form: str, reason: str) -> int:
    """Print a deny or an ask, and give the exit code."""
    import json  # most calls are let run, and should not pay for it

    if form in ("decision", "decision-always"):
        print(json.dumps({"decision": answer, "reason": reason}))
    elif form == "permissionDecision":  # one agent reads it at the top, and others nested
        decision = {"permissionDecision": answer, "permissionDecisionReason": reason}
        print(json.dumps({**decision, "hookSpecificOutput": {"hookEventName": "PreToolUse", **decision}}))
    elif form == "permission":
        print(json.dumps({"permission": answer, "user_message": reason, "agent_message": reason}))
    else:
        print(reason, file=sys.stderr)
        return 2
    return 0


def let_run(form: str) -> int:
    if form == "permission":
        print("{}")  # here silence counts as a failure
    elif form == "decision-always":
        print('{"decision": "allow"}')
    return 0
