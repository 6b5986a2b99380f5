"""How Windsurf reads a hook's answer."""

from auditor.providers.base import Provider
from auditor.providers.model import Answer, Hook, Verdict


def read(provider: Provider, hook: Hook, answer: Answer) -> Verdict:
    if answer.ending == "exit" and answer.code == 2:
        return Verdict("blocked", "exit 2 blocks")
    if answer.ending == "signal" or answer.code:
        return provider.crashed(hook, answer)
    return Verdict("runs", "exit 0 allows, whatever is printed")
