"""Findings about what a hook's command launches, reads and answers."""

import posixpath
from collections.abc import Iterator
from dataclasses import replace

from auditor.auditing.checks.context import Audited
from auditor.auditing.checks.deny_advice import how_to_deny, how_to_repair
from auditor.auditing.checks.launching import launch_findings
from auditor.auditing.checks.script_inputs import input_findings
from auditor.auditing.checks.windows_advice import passing_exit_on
from auditor.auditing.coverage.model import Handler, Table
from auditor.findings.model import RANK, Finding
from auditor.findings.phrases import listing
from auditor.guards.model import FRAGILE, IgnoredAnswer, Swallowed

_FAILURES = {"missing-program": "is missing", "timeout": "times out"}


def check(audited: Audited) -> Iterator[Finding]:
    """One finding per cause, however many handlers run the script."""
    by_cause: dict[tuple[str, str], list[Finding]] = {}
    for handler in audited.table.handlers:
        for finding in handler_findings(audited.table, handler):
            by_cause.setdefault((finding.rule, finding.subject), []).append(finding)
    for alike in by_cause.values():
        worst = max(alike, key=lambda finding: RANK[finding.severity])
        yield replace(worst, tools=tuple(dict.fromkeys(tool for finding in alike for tool in finding.tools)))


def handler_findings(table: Table, handler: Handler) -> Iterator[Finding]:
    hook, reading = handler.hook, handler.reading
    yield from launch_findings(table, handler)
    never_starts = any(fault.outcome for fault in reading.faults)
    if hook.kind != "command" or not hook.event.vetoes or never_starts:
        return
    if hook.background:
        if reading.meant_to_deny:
            message = f"{reading.label} is written to deny, but it is async, so the agent does not wait for it"
            yield _about(
                handler, Finding("cannot-block", message, "Remove the async setting from this handler.", hook.at)
            )
        return
    causes = list(_why_it_does_not_deny(table, handler))
    yield from causes or _failure_or_lock_out(table, handler)
    if reading.swallowed and reading.swallowed.mode != "deny" and handler.may_block and not hook.imported:
        yield _swallowed_failure(table, handler, reading.swallowed)


def _about(handler: Handler, finding: Finding) -> Finding:
    """The finding as one about all that this handler is started for. Another agent's hook gets at most a warning."""
    level = "warning" if handler.hook.imported else finding.level
    return replace(
        finding, level=level, tools=finding.tools or tuple(handler.selections), subject=handler.reading.identity
    )


def _why_it_does_not_deny(table: Table, handler: Handler) -> Iterator[Finding]:
    reading = handler.reading
    if reading.ignored and (handler.selections or reading.ignored.kind != "allow"):
        yield _about(handler, _wrong_signal(table, handler, reading.ignored))
    yield from input_findings(table, handler)
    if reading.swallowed and reading.swallowed.mode == "deny":
        message = f"{reading.label} exits to deny, but that exit code is discarded before it reaches the agent"
        fix = "Pass the exit code on. `|| true`, a pipe, a subshell and a bare `except:` each lose it."
        yield _about(handler, Finding("swallowed-failure", message, fix, reading.swallowed.at, level="error"))


def _failure_or_lock_out(table: Table, handler: Handler) -> Iterator[Finding]:
    """For a hook that judges no call of a tool, where no more particular cause was found."""
    reading = handler.reading
    rows = (table.rows.get(name) for name in reading.locked_out if name in handler.selections)
    locked = tuple(row.tool.name for row in rows if row and row.tool.availability == "default")
    has_launch_finding = any(fault.kind not in FRAGILE and not fault.optional for fault in reading.faults)
    if reading.fails_at and handler.selections and not has_launch_finding:
        consequence = f"every call of {listing(locked)} is blocked" if locked else "it never denies"
        message = f"{reading.label} fails at this line, so {consequence}"
        fix = "Correct the script. `audit probe --verbose` runs it and shows the error."
        yield _about(handler, Finding("cannot-launch", message, fix, reading.fails_at, tools=locked))
    elif locked:
        message = f"{reading.label} blocks every call of {listing(locked)}, harmless ones too"
        fix = "Have it read what those calls hold and allow the harmless ones, or take the tools out of the matcher."
        at = handler.verdict(locked[0]).at or handler.hook.at
        yield _about(handler, Finding("wrong-input", message, fix, at, tools=locked))


def _wrong_signal(table: Table, handler: Handler, ignored: IgnoredAnswer) -> Finding:
    label, catalog, code = handler.reading.label, table.provider.catalog, ignored.answer.code
    how = f"exit {code}" if code else "its output"
    fix = f"To deny, {how_to_repair(table.provider, handler.hook, ignored.answer)}."
    if ignored.kind == "deny":
        message = f"{label} tries to deny with {how}, but {catalog.title} runs the tool"
    elif ignored.kind == "one deny":
        answers = f"uses exit {code}," if code else "prints an answer"
        message = f"one deny in {label} {answers} on which {catalog.title} runs the tool"
    else:
        message = f"{label} answers in a way that {catalog.title} counts as a failure, so every call is blocked"
        fix = "Print only an answer that this agent accepts, and anything else on stderr."
    finding = Finding("wrong-deny-signal", message, fix, ignored.at, ignored.reason, evidence=catalog.failure_evidence)
    if ignored.kind == "one deny":
        finding = replace(finding, level="warning")
    return passing_exit_on(finding, table, handler.hook) if code == 2 else finding


def _swallowed_failure(table: Table, handler: Handler, swallowed: Swallowed) -> Finding:
    reading = handler.reading
    is_own_code = swallowed.at.file in (handler.hook.at.file, *reading.scripts[:1])
    file_name = posixpath.basename(swallowed.at.file)
    in_library = False
    if swallowed.program:
        program = "it" if swallowed.program == reading.label else swallowed.program
        when = f"{program} {_FAILURES.get(swallowed.mode, 'fails')}"
    else:
        when = f"{'it' if is_own_code else file_name} catches an error"
        # A library also catches errors that have nothing to do with the decision.
        in_library = not is_own_code and file_name not in handler.hook.shown
    matters_little = reading.open_on_purpose or handler.is_idle or in_library or swallowed.is_remote
    return Finding(
        "swallowed-failure",
        f"{reading.label} allows the call when {when}",
        f"Deny there instead: {how_to_deny(table.provider, handler.hook)}.",
        swallowed.at,
        "the script says that it fails open" if reading.open_on_purpose else "",
        level="note" if matters_little else None,
        subject=reading.identity,
    )
