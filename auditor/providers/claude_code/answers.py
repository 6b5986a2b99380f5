"""How Claude Code reads a PreToolUse hook's exit code and output."""

from dataclasses import replace
from typing import Any

from auditor.providers.base import Provider
from auditor.providers.claude_code.facts import Facts
from auditor.providers.model import Answer, Hook, Verdict
from auditor.providers.shared.shapes import BOOLEAN, OBJECT, TEXT, json_object, one_of, trimmed, type_problem

_OUTPUT = {
    "continue": BOOLEAN,
    "suppressOutput": BOOLEAN,
    "stopReason": TEXT,
    "decision": one_of("approve", "block"),
    "reason": TEXT,
    "systemMessage": TEXT,
    "hookSpecificOutput": OBJECT,
}
_SPECIFIC = {
    "permissionDecision": one_of("allow", "deny", "ask", "defer"),
    "permissionDecisionReason": TEXT,
    "updatedInput": OBJECT,
    "additionalContext": TEXT,
}


def read(provider: Provider, hook: Hook, answer: Answer) -> Verdict:
    text = trimmed(answer.stdout)
    if (json_object(text.partition("\n")[0]) or {}).get("async") is True:
        return provider.malformed(hook, 'it printed {"async": true}, so the agent stopped waiting')
    if answer.ending == "signal":  # what it had printed still counts, as with exit 1
        answer = replace(answer, code=1)
    meant_as_json = (text.startswith("{") and text.endswith("}")) or (hook.kind == "http" and bool(text))
    output = json_object(text) if meant_as_json else {}
    problem = "the output is not one JSON object" if output is None else _problem(output, hook, provider)
    facts = Facts.of(provider.catalog)
    exit_2_wins = facts.exit_2_beats_invalid_json if problem else facts.exit_2_beats_valid_json
    if answer.code == 2 and (not output or exit_2_wins):
        return Verdict("blocked", "exit 2 blocks")
    if output is None or problem:
        return provider.malformed(hook, problem)
    if verdict := _decision_in(output, hook, answer):
        return verdict
    if answer.code:
        return provider.crashed(hook, answer)
    if text and not meant_as_json:
        return Verdict(
            "runs", "output that is not one JSON object from start to end is plain text, and decides nothing"
        )
    return Verdict("runs", _why_nothing_is_denied(output))


def _decision_in(output: dict[str, Any], hook: Hook, answer: Answer) -> Verdict | None:
    decision = output.get("hookSpecificOutput", {}).get("permissionDecision")
    if decision == "deny":
        return Verdict("blocked", "it answered with the permissionDecision deny")
    if output.get("decision") == "block":
        return Verdict("blocked", "it answered with the older form, the decision block")
    if decision in ("ask", "defer") and not (answer.code and hook.fail_closed):
        return Verdict("asks", f"it answered with the permissionDecision {decision}")
    return None


def _why_nothing_is_denied(output: dict[str, Any]) -> str:
    if output.get("continue") is False:
        return "`continue: false` ends the turn only after the tool has run"
    if "permissionDecision" in output:
        return "`permissionDecision` counts only inside `hookSpecificOutput`"
    return "exit 0 with no deny"


def _problem(output: dict[str, Any], hook: Hook, provider: Provider) -> str:
    if (problem := type_problem(output, _OUTPUT)) or "hookSpecificOutput" not in output:
        return problem
    specific = output["hookSpecificOutput"]
    named = specific.get("hookEventName")
    if named != hook.event.name:
        # Another event's answer fits the schema, and the older `decision` is read before the names are compared.
        if output.get("decision") == "block" and isinstance(named, str) and named in provider.catalog.events:
            return ""
        return f'`hookSpecificOutput` needs "hookEventName": "{hook.event.name}"'
    return type_problem(specific, _SPECIFIC)
