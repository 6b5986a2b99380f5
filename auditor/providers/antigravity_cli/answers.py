"""How local Antigravity reads a hook's answer."""

from auditor.providers.base import Provider
from auditor.providers.model import Answer, Hook, Outcome, Verdict
from auditor.providers.shared.shapes import (
    BOOLEAN,
    LIST,
    OBJECT,
    TEXT,
    json_object,
    misfit,
)

_ANSWER = {
    "decision": TEXT,
    "reason": TEXT,
    "overwrite": OBJECT,
    "permissionOverrides": LIST,
    **dict.fromkeys(("allow_tool", "allowTool"), BOOLEAN),
    **dict.fromkeys(("deny_reason", "denyReason"), TEXT),
}
_DECISIONS: dict[str, Outcome] = {
    "allow": "runs",
    "auto_approve": "runs",
    "deny": "blocked",
    "deny_unless_prior_grant": "blocked",
    "ask": "asks",
    "force_ask": "asks",
}


def read(agent: Provider, hook: Hook, answer: Answer) -> Verdict:
    if answer.ending == "signal" or answer.code:
        return agent.crashed(hook, answer)
    if not answer.stdout.strip():
        return Verdict("runs", "exit 0 with no output")
    reply = json_object(answer.stdout)
    if reply is None:
        return agent.failed(hook, "bad-output", "the output is not a JSON object")
    if problem := misfit(reply, {key: shape.or_null() for key, shape in _ANSWER.items()}, closed=True):
        return agent.failed(hook, "bad-output", problem)
    allowed = reply.get("allow_tool", reply.get("allowTool"))
    decision = reply.get("decision") or {True: "allow", False: "deny", None: ""}[allowed]
    if decision not in _DECISIONS:
        return agent.failed(hook, "bad-output", "the output has no known `decision`")
    return Verdict(_DECISIONS[decision], f"it answered with the decision {decision}")
