"""How Gemini CLI reads a hook's answer."""

from typing import Any

from auditor.catalog.model import FailureMode
from auditor.providers.base import Provider
from auditor.providers.gemini_cli.facts import Facts
from auditor.providers.model import Answer, Hook, Verdict
from auditor.providers.shared.javascript import parsed_twice
from auditor.providers.shared.shapes import trimmed


def read(provider: Provider, hook: Hook, answer: Answer) -> Verdict:
    succeeded = answer.ending == "exit" and not answer.code
    if Facts.of(provider.catalog).any_output_decides:
        text = trimmed(answer.stdout) or trimmed(answer.stderr)
    elif succeeded:
        text = trimmed(answer.stdout)
    elif answer.ending == "exit" and answer.code == 2 and trimmed(answer.stderr):
        return Verdict("blocked", "exit 2 with a reason on stderr blocks")
    else:
        return provider.crashed(hook, answer)
    if not text:
        if succeeded:
            return Verdict("runs", "exit 0 with no output")
        return Verdict("runs", f"exit {answer.code} with no output gives no verdict", "crash")
    try:
        output = parsed_twice(text)
    except ValueError:
        return _read_text(provider, hook, answer)
    return _read_output(provider, output if isinstance(output, dict) else {})


def _read_text(provider: Provider, hook: Hook, answer: Answer) -> Verdict:
    if answer.ending == "signal" or answer.code == 1:
        return provider.crashed(hook, answer)
    if not answer.code:
        return Verdict("runs", "with exit 0, output that is not one JSON value decides nothing")
    failure: FailureMode | None = "missing-program" if answer.code in (126, 127) else None
    return Verdict("blocked", f"exit {answer.code} with text blocks", failure)


def _read_output(provider: Provider, output: dict[str, Any]) -> Verdict:
    specific = output.get("hookSpecificOutput")
    if specific and not isinstance(specific, dict | list):
        reason = "`hookSpecificOutput` is no object, so merging the answers fails and every deny is lost"
        return Verdict("runs", reason, "bad-output", spoils_others=True)
    decision = output.get("decision")
    if Facts.of(provider.catalog).claude_decision and isinstance(specific, dict):
        decision = specific.get("permissionDecision", decision)
    if decision in ("deny", "block"):
        return Verdict("blocked", f"it answered with the decision {decision}")
    if output.get("continue") is False:
        return Verdict("blocked", "`continue: false` stops the agent")
    if decision == "ask" and Facts.of(provider.catalog).ask_decision:
        return Verdict("asks", "it answered with the decision ask")
    return Verdict("runs", "the output is JSON with no `decision` of deny or block, and the exit code is ignored")
