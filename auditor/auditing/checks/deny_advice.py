"""How a hook should deny. The agent's own rule picks the advice that works."""

from collections.abc import Iterator
from dataclasses import replace

from auditor.providers.base import Provider
from auditor.providers.model import Answer, Hook

_DENIES_IN_JSON = ('{"decision": "deny", "reason": "..."}', '{"permissionDecision": "deny"}')


def how_to_deny(provider: Provider, hook: Hook) -> str:
    return _first_that_blocks(provider, hook, _usual_denies()) or "give the deny that this agent documents"


def how_to_repair(provider: Provider, hook: Hook, answer: Answer) -> str:
    """The least change that makes this answer a deny, so that the advice is never what the code does already."""
    return _first_that_blocks(provider, hook, _changes(answer)) or how_to_deny(provider, hook)


def _usual_denies() -> Iterator[tuple[str, Answer]]:
    yield "exit 2 with the reason on stderr", Answer(2, "", "reason")
    for text in _DENIES_IN_JSON:
        yield f"print {text} alone and exit 0", Answer(0, text)


def _changes(answer: Answer) -> Iterator[tuple[str, Answer]]:
    if answer.code == 2:
        yield "also print the reason on stderr", replace(answer, stderr="reason")
    if answer.code:
        yield "exit 0 after printing this answer", replace(answer, code=0)
    start, end = answer.stdout.find("{"), answer.stdout.rfind("}")
    if start >= 0:
        only_json = answer.stdout[start : end + 1]
        yield "print nothing but the JSON on stdout, and the rest on stderr", replace(answer, stdout=only_json)
    yield "print this answer on stdout, not on stderr", replace(answer, stdout=answer.stderr, stderr="")


def _first_that_blocks(provider: Provider, hook: Hook, options: Iterator[tuple[str, Answer]]) -> str:
    for advice, answer in options:
        verdict = provider.judge(hook, answer)
        if verdict.outcome == "blocked" and not verdict.failure:
            return advice
    return ""
