"""How Codex reads a PreToolUse hook's exit code and output. It refuses any field that it does not support."""

from typing import Any

from auditor.providers.base import Provider
from auditor.providers.codex_cli.facts import Facts
from auditor.providers.model import Answer, Hook, Verdict
from auditor.providers.shared.shapes import BOOLEAN, OBJECT, TEXT, Shape, json_object, one_of, type_problem

_OUTPUT = {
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


def read(provider: Provider, hook: Hook, answer: Answer) -> Verdict:
    if answer.ending == "exit" and answer.code == 2:
        if answer.stderr.strip():
            return Verdict("blocked", "exit 2 with a reason on stderr blocks")
        return provider.failed(hook, "crash", "exit 2 with nothing on stderr")
    if answer.ending == "signal" or answer.code:
        return provider.crashed(hook, answer)
    text = answer.stdout.strip()
    if not text.startswith(("{", "[")):
        return Verdict("runs", "output that does not start as JSON decides nothing" if text else "exit 0 with no deny")
    output = json_object(text)
    if output is None:
        return provider.malformed(hook, "the output is not one JSON object")
    if problem := type_problem(output, _OUTPUT, closed=True) or _unsupported(provider, output):
        return provider.malformed(hook, problem)
    specific = output.get("hookSpecificOutput") or {}
    if any(specific.get(key) is not None for key in ("permissionDecision", "permissionDecisionReason", "updatedInput")):
        return _specific_verdict(provider, hook, specific)
    if output.get("decision") == "block" and (output.get("reason") or "").strip():
        return Verdict("blocked", "it answered with the decision block and a reason")
    if output.get("decision") or output.get("reason") is not None:
        return provider.malformed(hook, 'the only `decision` supported is "block", with a `reason`')
    return Verdict("runs", "exit 0 with no deny")


def _unsupported(provider: Provider, output: dict[str, Any]) -> str:
    if output.get("continue") is False or output.get("suppressOutput") or output.get("stopReason") is not None:
        return "`continue: false`, `stopReason` and `suppressOutput` are not supported before a tool"
    specific = output.get("hookSpecificOutput")
    if specific is None:
        return ""
    if "hookEventName" not in specific:
        return "`hookSpecificOutput` needs a `hookEventName`"
    event = Shape("the name of an event", lambda name: isinstance(name, str) and name in provider.catalog.events)
    return type_problem(specific, {**_SPECIFIC, "hookEventName": event}, closed=True)


def _specific_verdict(provider: Provider, hook: Hook, specific: dict[str, Any]) -> Verdict:
    decision, rewrite = specific.get("permissionDecision"), specific.get("updatedInput")
    if rewrite is not None:
        if decision != "allow" or not Facts.of(provider.catalog).input_rewrites:
            return provider.malformed(hook, "`updatedInput` is supported only with the permissionDecision allow")
        return Verdict("runs", "it allowed the call with other input")
    if decision != "deny":
        return provider.malformed(hook, f"the permissionDecision {decision or 'is missing, which'} is not supported")
    if not (specific.get("permissionDecisionReason") or "").strip():
        return provider.malformed(hook, "a deny needs a `permissionDecisionReason`")
    return Verdict("blocked", "it answered with the permissionDecision deny and a reason")
