"""How Droid reads its hooks' answers. Only the first nested decision counts, and no decision cancels exit 2."""

from collections.abc import Sequence
from typing import Any

from auditor.providers.base import Provider
from auditor.providers.model import Answer, Hook, Signal, Verdict
from auditor.providers.shared.javascript import truthy
from auditor.providers.shared.shapes import json_object

_NESTED: frozenset[Signal] = frozenset({"allow", "deny", "unrecognised"})


def read(provider: Provider, hook: Hook, answer: Answer) -> Verdict:
    """What was printed counts however the hook ended, even by a timeout."""
    output = json_object(answer.stdout) or {}
    code = answer.code if answer.ending == "exit" else 1
    decision = nested(output).get("permissionDecision")
    signals: set[Signal] = set()
    if truthy(decision):
        signals.add(decision if decision in ("allow", "deny") else "unrecognised")
    if output.get("continue") is False or code == 3:
        signals.add("stop")
        verdict = Verdict("blocked", f"{'exit 3' if code == 3 else '`continue: false`'} ends the session")
    elif code == 2:
        signals.add("block")
        verdict = Verdict("blocked", "exit 2 blocks")
    elif decision == "deny":
        verdict = Verdict("blocked", "it answered with the permissionDecision deny")
    elif answer.ending == "timeout":
        verdict = provider.failed(hook, "timeout", f"no answer in {provider.timeout(hook):g} s")
    elif code:
        verdict = provider.crashed(hook, answer)
    elif decision == "ask":
        verdict = Verdict("runs", "the permissionDecision ask has no effect")
    else:
        verdict = Verdict("runs", "exit 0, with no permissionDecision of deny under `hookSpecificOutput`")
    return verdict._replace(signals=frozenset(signals))


def nested(output: dict[str, Any]) -> dict[str, Any]:
    specific = output.get("hookSpecificOutput")
    return specific if isinstance(specific, dict) else {}


def merge(verdicts: Sequence[Verdict]) -> Verdict:
    if spoiler := next((verdict for verdict in verdicts if verdict.spoils_others), None):
        return spoiler
    if firm := next((v for v in verdicts if v.outcome == "blocked" and v.signals & {"stop", "block"}), None):
        return firm
    first = next((verdict for verdict in verdicts if verdict.signals & _NESTED or verdict.outcome == "unknown"), None)
    if first and first.outcome != "runs":
        return first
    if doubtful := next((verdict for verdict in verdicts if verdict.outcome == "unknown"), None):
        return doubtful
    if any(verdict.outcome == "blocked" for verdict in verdicts):
        return Verdict("runs", "only the first hook's permissionDecision is read, so a later hook's deny is lost")
    return verdicts[0]
