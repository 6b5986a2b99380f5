"""Findings about native controls: rules that are never applied, and what a change takes away."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import IntEnum

from auditor.auditing.checks.context import Audited
from auditor.auditing.coverage.model import Table
from auditor.findings.model import Finding
from auditor.project.source import Location
from auditor.providers.controls import Attempt, Control


class _Strength(IntEnum):
    """What the native controls do with a call, weakest first."""

    RUNS = 0
    ASKS = 1
    BLOCKED = 2


def check(audited: Audited) -> Iterator[Finding]:
    """The rules that the agent never applies."""
    evidence = audited.catalog.behaviour_evidence.get("native_controls")
    for finding, examples in audited.table.setup.controls.dead:
        yield _graded(audited, replace(finding, evidence=evidence), examples)


def _graded(audited: Audited, finding: Finding, examples: Sequence[Attempt]) -> Finding:
    """A dead rule is only a note where another rule does its job, or where it may work on this version."""
    catalog = audited.catalog
    if not catalog.behaviour.controls_checked:
        message = f"{finding.message} (on the newest version; not established for {catalog.version})"
        return replace(finding, message=message, level="note", repair=None)
    # The rule alone would not have stopped what a script does, so only direct calls count.
    direct_calls = [call for call in examples if not call.effect]
    weakest = min((_strength(audited.table, call) for call in direct_calls), default=_Strength.RUNS)
    if weakest is _Strength.BLOCKED:
        message = f"{finding.message}. A working rule covers the same"
        return replace(finding, message=message, fix="Remove it.", level="note", repair=None)
    if weakest is _Strength.ASKS:
        return replace(finding, message=f"{finding.message}. A working rule asks about the same", level="note")
    return finding


def controls_lost(before: Table, after: Table, reported: set[str]) -> Iterator[Finding]:
    """Compares what the controls stop, not their text. `reported` are the tools that another finding is about."""
    if after.setup.refusal or before.setup.refusal:
        return
    yield from _settings_lost(before, after)
    for control, calls in _weakened_calls(before, after, reported).items():
        running = [call for call in calls if _strength(after, call) is _Strength.RUNS]
        if running:
            yield _control_lost(control, after, f"nothing stops {_described(running[0])}, as {control.text} did")
        else:
            what = f"{_described(calls[0])} only asks, where {control.text} denied it"
            yield replace(_control_lost(control, after, what), level="warning")


def _settings_lost(before: Table, after: Table) -> Iterator[Finding]:
    """Safeguards that the change switches off, and ways round the sandbox that it opens."""
    old, new = before.setup.controls, after.setup.controls
    switched_off = [name for name in old.safeguards if name not in new.safeguards]
    if _sandbox_removed(before, after):
        switched_off = switched_off[:1]  # the sandbox's other settings went with it
    for name in switched_off:
        yield _control_lost(old.safeguards[name], after, f"{name} is removed or switched off")
    if _has_sandbox(before) and _has_sandbox(after):
        for name, control in new.loopholes.items():
            if name not in old.loopholes:
                yield _control_lost(control, after, f"{name}, which gets round the sandbox")


def _weakened_calls(before: Table, after: Table, reported: set[str]) -> dict[Control, list[Attempt]]:
    """The example calls that are stopped less firmly after the change, by the control that used to stop them."""
    old, new = before.setup.controls, after.setup.controls
    sandbox_removed = _sandbox_removed(before, after)
    weakened = defaultdict(list)
    # An exception that is added takes something away too, so the new rules' examples are tried as well.
    for control in (*old.listed, *new.listed):
        for call in control.examples:
            if sandbox_removed and call.effect:
                continue  # one finding about the sandbox says it all
            if _strength(after, call) >= _strength(before, call):
                continue
            ruling = old.judge(call)
            if ruling and ruling.control:
                weakened[ruling.control._replace(kind="rule", examples=())].append(call)
            elif call.tool.name not in reported and control in old.listed:  # the rule removed the whole tool
                weakened[control._replace(examples=())].append(call)
    return weakened


def _strength(table: Table, call: Attempt) -> _Strength:
    if table.setup.removal(call.tool.name):
        return _Strength.BLOCKED
    ruling = table.setup.controls.judge(call)
    if ruling is None or ruling.outcome == "unknown":
        return _Strength.RUNS
    return _Strength.BLOCKED if ruling.outcome == "blocked" else _Strength.ASKS


def _has_sandbox(table: Table) -> bool:
    return any(control.kind == "sandbox" for control in table.setup.controls.listed)


def _sandbox_removed(before: Table, after: Table) -> bool:
    return _has_sandbox(before) and not _has_sandbox(after)


def _control_lost(control: Control, after: Table, what: str) -> Finding:
    """The finding, at the control's line if it is still there after the change, or else at its file."""
    standing = (*after.setup.controls.listed, *after.setup.controls.loopholes.values())
    at = next((other.at for other in standing if other.text == control.text), Location(control.at.file))
    fix = "Undo that, or waive this if it is meant."
    return Finding("control-lost", f"after this change, {what}", fix, at, subject=control.text)


def _described(call: Attempt) -> str:
    """An example call in words. The names that were made up to fit a wildcard are shown as that wildcard."""
    if call.effect:
        text = f"a script's {call.effect.kind} of {call.effect.target}"
    else:
        text = " ".join([call.tool.name, *(f"`{value}`" for value in call.arguments.values())])
    text = text.replace(f"{call.root}/", "")
    for made_up_name in ("q7.q7", "q7", "zj"):
        text = text.replace(made_up_name, "*")
    return text
