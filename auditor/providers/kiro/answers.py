"""How Kiro reads a hook's answer."""

from auditor.providers.base import Provider
from auditor.providers.kiro.facts import Facts
from auditor.providers.model import Answer, Hook, Verdict


def read(provider: Provider, hook: Hook, answer: Answer) -> Verdict:
    if answer.ending == "exit" and answer.code == 2:
        blocks = bool(answer.stderr.strip()) or Facts.of(provider.catalog).silent_exit_2_blocks
        if blocks is None:
            return Verdict("unknown", "whether exit 2 blocks with nothing on stderr is not known")
        if blocks:
            return Verdict("blocked", "exit 2 blocks")
    if answer.ending == "signal" or answer.code:
        return provider.crashed(hook, answer)
    return Verdict("runs", "exit 0 allows, whatever is printed")
