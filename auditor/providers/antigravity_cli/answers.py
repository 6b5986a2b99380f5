"""How local Antigravity reads a hook's answer."""

from auditor.providers.base import Provider
from auditor.providers.model import Answer, Hook, Outcome, Verdict
from auditor.providers.shared.shapes import (
    BOOLEAN,
    LIST,
    OBJECT,
    TEXT,
    json_object,
    type_problem,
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


def read(provider: Provider, hook: Hook, answer: Answer) -> Verdict:
    if answer.ending == "signal" or answer.code:
        return provider.crashed(hook, answer)
    if not answer.stdout.strip():
        return Verdict("runs", "exit 0 with no output")
    output = json_object(answer.stdout)
    if output is None:
        return provider.failed(hook, "bad-output", "the output is not a JSON object")
    if problem := type_problem(output, {key: shape.or_null() for key, shape in _ANSWER.items()}, closed=True):
        return provider.failed(hook, "bad-output", problem)
    allowed = output.get("allow_tool", output.get("allowTool"))
    decision = output.get("decision")
    if not decision and allowed is not None:
        decision = "allow" if allowed else "deny"
    if not decision or decision not in _DECISIONS:
        return provider.failed(hook, "bad-output", "the output has no known `decision`")
    return Verdict(_DECISIONS[decision], f"it answered with the decision {decision}")
