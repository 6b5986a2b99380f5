"""Findings about what a hook's command launches, reads and answers."""

import posixpath
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from auditor.auditing.checks.context import Audited
from auditor.auditing.checks.launching import launch_findings
from auditor.auditing.checks.script_inputs import input_findings, renamed_inputs
from auditor.auditing.checks.windows_advice import passing_exit_on
from auditor.auditing.coverage.model import Handler, Table
from auditor.findings.model import Finding
from auditor.findings.rules import Severity
from auditor.guards.model import IgnoredAnswer, Swallowed
from auditor.providers.model import Answer

__all__ = ["check", "handler_findings", "renamed_inputs"]

# Answers to suggest. The agent's own rule picks those that work.
_DENIES = (
    ("exit 2 with the reason on stderr", Answer(2, "", "reason")),
    *(
        (f"print {text} alone and exit 0", Answer(0, text))
        for text in ('{"decision": "deny", "reason": "..."}', '{"permissionDecision": "deny"}')
    ),
)


def check(audited: Audited) -> Iterator[Finding]:
    """One finding per cause, however many handlers run the script."""
    merged: dict[tuple[str, str], Finding] = {}
    for handler in audited.table.handlers:
        for finding in handler_findings(audited.table, handler):
            if (earlier := merged.setdefault((finding.rule, finding.subject), finding)) is finding:
                continue
            worst = finding if finding.severity == "error" != earlier.severity else earlier
            merged[finding.rule, finding.subject] = replace(
                worst, tools=tuple(dict.fromkeys(earlier.tools + finding.tools))
            )
    yield from merged.values()


def handler_findings(table: Table, handler: Handler) -> Iterator[Finding]:
    hook, reading = handler.hook, handler.reading
    yield from launch_findings(table, handler)
    if hook.kind != "command" or not hook.event.vetoes or any(fault.outcome for fault in reading.faults):
        return
    about = partial(replace, tools=tuple(handler.selections), subject=reading.identity)
    if hook.background:
        if reading.meant_to_deny:
            message = f"{reading.label} is written to deny, but it is async, so the agent does not wait for it"
            yield about(Finding("cannot-block", message, "Remove the async setting from this handler.", hook.at))
        return
    if reading.ignored and (handler.selections or reading.ignored.kind != "allow"):
        yield about(_wrong_signal(table, handler, reading.ignored))
    yield from input_findings(table, handler)
    if reading.swallowed and (reading.swallowed.mode == "deny" or (handler.may_block and not hook.imported)):
        yield replace(_swallowed(table, handler, reading.swallowed), subject=reading.identity)


def _how_to_deny(table: Table, handler: Handler) -> str:
    verdicts = ((advice, table.provider.judge(handler.hook, answer)) for advice, answer in _DENIES)
    working = (advice for advice, verdict in verdicts if verdict.outcome == "blocked" and not verdict.failure)
    return next(working, "give the deny that this agent documents")


def _wrong_signal(table: Table, handler: Handler, answer: IgnoredAnswer) -> Finding:
    label, agent = handler.reading.label, table.provider.catalog.title
    how = f"exit {answer.code}" if answer.code else "its output"
    message = {
        "deny": f"{label} tries to deny with {how}, but {agent} runs the tool",
        "one deny": f"one deny in {label} uses {how}, on which {agent} runs the tool",
        "allow": f"{label} allows in a way that {agent} counts as a failure, so every call is blocked",
    }[answer.kind]
    fix = (
        "To allow, give an answer that this agent accepts."
        if answer.kind == "allow"
        else f"To deny, {_how_to_deny(table, handler)}."
    )
    level: Severity | None = None if answer.kind == "deny" and not handler.hook.imported else "warning"
    evidence = table.provider.catalog.failure_evidence
    finding = Finding("wrong-deny-signal", message, fix, answer.at, answer.reason, level, evidence=evidence)
    return passing_exit_on(finding, table, handler.hook) if answer.code == 2 else finding


def _swallowed(table: Table, handler: Handler, swallowed: Swallowed) -> Finding:
    label = handler.reading.label
    if swallowed.mode == "deny":
        return Finding(
            "swallowed-failure",
            f"{label} exits to deny, but that exit code is discarded before it reaches the agent",
            "Pass the exit code on. `|| true`, a pipe, a subshell and a bare `except:` each lose it.",
            swallowed.at,
            level="warning" if handler.hook.imported else "error",
            tools=tuple(handler.selections),
        )
    what = "it" if swallowed.program in ("", label) else swallowed.program
    when = {"missing-program": f"{what} is missing", "timeout": f"{what} times out"}.get(
        swallowed.mode, f"{what} fails"
    )
    is_own = swallowed.at.file in (handler.hook.at.file, *handler.reading.scripts[:1])
    file_name = posixpath.basename(swallowed.at.file)
    caught = f"{'it' if is_own else file_name} catches an error"
    message = f"{label} allows the call when {when if swallowed.program else caught}"
    # A library also catches errors that have nothing to do with the decision.
    in_library = not is_own and file_name not in handler.hook.shown
    fix = f"Deny there instead: {_how_to_deny(table, handler)}."
    on_purpose = handler.reading.open_on_purpose
    level: Severity | None = "note" if on_purpose or handler.opt_in or (in_library and not swallowed.program) else None
    label = "the script says that it fails open" if on_purpose else ""
    return Finding("swallowed-failure", message, fix, swallowed.at, label, level)
