"""How the Antigravity SDK reads a hook's answer."""

from auditor.providers.base import Provider
from auditor.providers.model import Answer, Hook, Verdict


def read(provider: Provider, hook: Hook, answer: Answer) -> Verdict:
    return Verdict("unknown", "the hook is a Python object, which only its own program can run")
