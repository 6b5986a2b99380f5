"""How hosted Antigravity reads a hook's answer."""

from auditor.providers.base import Provider
from auditor.providers.model import Answer, Hook, Verdict
from auditor.providers.shared.shapes import json_object


def read(provider: Provider, hook: Hook, answer: Answer) -> Verdict:
    if answer.ending == "signal" or answer.code:
        return provider.crashed(hook, answer)
    decision = (json_object(answer.stdout) or {}).get("decision")
    if decision == "deny":
        return Verdict("blocked", 'it answered {"decision": "deny"}')
    if decision == "allow":
        return Verdict("runs", 'it answered {"decision": "allow"}')
    return provider.failed(hook, "bad-output", 'the answer is not {"decision": "allow" or "deny"}')
