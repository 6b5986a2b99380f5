"""How Qwen Code reads its hooks' answers. It merges them key by key, so one hook's allow can undo another's deny."""

from collections.abc import Sequence
from typing import Any

from auditor.providers.base import Provider
from auditor.providers.model import Answer, Hook, Signal, Verdict
from auditor.providers.shared.javascript import parsed_twice
from auditor.providers.shared.shapes import trimmed

_NESTED: frozenset[Signal] = frozenset({"allow", "deny", "ask", "unrecognised"})


def read(provider: Provider, hook: Hook, answer: Answer) -> Verdict:
    exit_2 = answer.ending == "exit" and answer.code == 2
    text = trimmed(answer.stderr) if exit_2 else trimmed(answer.stdout) or trimmed(answer.stderr)
    output = _object(text)
    if output is not None:
        verdict = _read_output(output)
    elif exit_2 and text:
        return Verdict("blocked", "exit 2 with a reason on stderr blocks", signals=frozenset({"block"}))
    elif exit_2:
        return Verdict("runs", "exit 2 blocks only with text on stderr", "crash")
    else:
        verdict = Verdict("runs", "output that is not one JSON object decides nothing" if text else "exit 0, no output")
    failed = answer.ending == "signal" or answer.code
    return provider.crashed(hook, answer) if failed and output is None else verdict


def _object(text: str) -> dict[str, Any] | None:
    try:
        value = parsed_twice(text)
    except ValueError:
        return None
    return value if isinstance(value, dict) else None


def _read_output(output: dict[str, Any]) -> Verdict:
    specific, decision = output.get("hookSpecificOutput"), output.get("decision")
    signals: set[Signal] = set()
    if isinstance(specific, dict) and "permissionDecision" in specific:
        nested = specific["permissionDecision"]
        signals.add(nested if nested in ("allow", "deny", "ask") else "unrecognised")
    if decision in ("deny", "block"):
        signals.add("block")
    if output.get("continue") is False:
        signals.add("stop")
    verdict = _decide(signals)
    if specific and not isinstance(specific, dict | list):
        verdict = Verdict("runs", "`hookSpecificOutput` is no object, so the whole answer is lost", "bad-output")
    elif decision == "ask" and signals <= {"unrecognised"}:
        verdict = Verdict("asks", "it answered with the decision ask")
    return verdict._replace(signals=frozenset(signals))


def _decide(signals: set[Signal]) -> Verdict:
    if "stop" in signals:
        return Verdict("blocked", "`continue: false` stops the agent")
    if "deny" in signals:
        return Verdict("blocked", "it answered with the permissionDecision deny")
    if "ask" in signals:
        return Verdict("asks", "it answered with the permissionDecision ask")
    if "allow" in signals:
        return Verdict("runs", "it answered with the permissionDecision allow")
    if "block" in signals:
        return Verdict("blocked", "it answered with the decision deny or block")
    return Verdict("runs", "the output is JSON with no deny that Qwen Code reads, and the exit code is ignored")


def merge(verdicts: Sequence[Verdict]) -> Verdict:
    """Of several hooks, the last nested decision counts, and it outranks exit 2 and the top-level `decision`."""
    if stopping := next((verdict for verdict in verdicts if "stop" in verdict.signals), None):
        return _decide({"stop"})._replace(signals=stopping.signals)
    last = next((v for v in reversed(verdicts) if v.signals & _NESTED or v.outcome == "unknown"), None)
    if last and "unrecognised" not in last.signals:
        if last.outcome == "runs" and any(verdict.outcome in ("blocked", "asks") for verdict in verdicts):
            return Verdict("runs", "a hook's permissionDecision allow cancels another hook's deny")
        return last
    if blocking := next((verdict for verdict in verdicts if "block" in verdict.signals), None):
        return blocking if blocking.outcome == "blocked" else _decide({"block"})
    if doubtful := next((verdict for verdict in verdicts if verdict.outcome == "unknown"), None):
        return doubtful
    return Verdict("runs", "the merged answers hold no deny")
