"""How Codex reads a PreToolUse hook's exit code and output. It refuses any field that it does not support."""

from typing import Any

from auditor.providers.base import Provider
from auditor.providers.codex_cli.facts import Facts
from auditor.providers.model import Answer, Hook, Verdict
from auditor.providers.shared.shapes import BOOLEAN, OBJECT, TEXT, Shape, json_object, misfit, one_of

_REPLY = {
    "continue": BOOLEAN,
    "suppressOutput": BOOLEAN,
    "stopReason": TEXT.or_null(),
    "systemMessage": TEXT.or_null(),
    "decision": one_of("approve", "block").or_null(),
    "reason": TEXT.or_null(),
    "hookSpecificOutput": OBJECT.or_null(),
}
_SPECIFIC = {
    "permissionDecision": one_of("allow", "deny", "ask").or_null(),
    "permissionDecisionReason": TEXT.or_null(),
    "updatedInput": Shape("anything", lambda _: True),
    "additionalContext": TEXT.or_null(),
}


def read(agent: Provider, hook: Hook, answer: Answer) -> Verdict:
    if answer.ending == "exit" and answer.code == 2:
        if answer.stderr.strip():
            return Verdict("blocked", "exit 2 with a reason on stderr blocks")
        return agent.failed(hook, "crash", "exit 2 with nothing on stderr")
    if answer.ending == "signal" or answer.code:
        return agent.crashed(hook, answer)
    text = answer.stdout.strip()
    if not text.startswith(("{", "[")):
        return Verdict("runs", "output that does not start as JSON decides nothing" if text else "exit 0 with no deny")
    reply = json_object(text)
    if reply is None:
        return agent.malformed(hook, "the output is not one JSON object")
    if problem := misfit(reply, _REPLY, closed=True) or _unsupported(agent, reply):
        return agent.malformed(hook, problem)
    specific = reply.get("hookSpecificOutput") or {}
    if any(specific.get(key) is not None for key in ("permissionDecision", "permissionDecisionReason", "updatedInput")):
        return _specific_verdict(agent, hook, specific)
    if reply.get("decision") == "block" and (reply.get("reason") or "").strip():
        return Verdict("blocked", "it answered with the decision block and a reason")
    if reply.get("decision") or reply.get("reason") is not None:
        return agent.malformed(hook, 'the only `decision` supported is "block", with a `reason`')
    return Verdict("runs", "exit 0 with no deny")


def _unsupported(agent: Provider, reply: dict[str, Any]) -> str:
    if reply.get("continue") is False or reply.get("suppressOutput") or reply.get("stopReason") is not None:
        return "`continue: false`, `stopReason` and `suppressOutput` are not supported before a tool"
    specific = reply.get("hookSpecificOutput")
    if specific is None:
        return ""
    if "hookEventName" not in specific:
        return "`hookSpecificOutput` needs a `hookEventName`"
    event = Shape("the name of an event", lambda name: isinstance(name, str) and name in agent.catalog.events)
    return misfit(specific, {**_SPECIFIC, "hookEventName": event}, closed=True)


def _specific_verdict(agent: Provider, hook: Hook, specific: dict[str, Any]) -> Verdict:
    decision, rewrite = specific.get("permissionDecision"), specific.get("updatedInput")
    if rewrite is not None:
        if decision != "allow" or not Facts.of(agent.catalog).input_rewrites:
            return agent.malformed(hook, "`updatedInput` is supported only with the permissionDecision allow")
        return Verdict("runs", "it allowed the call with other input")
    if decision != "deny":
        return agent.malformed(hook, f"the permissionDecision {decision or 'is missing, which'} is not supported")
    if not (specific.get("permissionDecisionReason") or "").strip():
        return agent.malformed(hook, "a deny needs a `permissionDecisionReason`")
    return Verdict("blocked", "it answered with the permissionDecision deny and a reason")
