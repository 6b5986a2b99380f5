"""Findings about native controls: rules that are never applied, and what a change takes away."""

from collections.abc import Iterator
from dataclasses import replace

from auditor.auditing.checks.approval import blanket_allows
from auditor.auditing.checks.context import Audited
from auditor.auditing.coverage.model import Table
from auditor.findings.model import Finding
from auditor.project.source import Location
from auditor.providers.controls import Attempt, Control

_STRENGTH = {"runs": 0, "unknown": 0, "asks": 1, "blocked": 2}


def check(audited: Audited) -> Iterator[Finding]:
    yield from blanket_allows(audited)
    table, catalog = audited.table, audited.catalog
    evidence = catalog.behaviour_evidence.get("native_controls")
    for finding, examples in table.setup.controls.dead:
        finding = replace(finding, evidence=evidence)
        calls = [call for call in examples if not call.effect]  # the rule alone would not have stopped the others
        covered = catalog.behaviour.controls_checked and min((_strength(table, call) for call in calls), default=0)
        if covered == _STRENGTH["blocked"]:
            message = f"{finding.message}. A working rule covers the same"
            yield replace(finding, message=message, fix="Remove it.", level="note", repair=None)
        elif covered:
            yield replace(finding, message=f"{finding.message}. A working rule asks about the same", level="note")
        elif catalog.behaviour.controls_checked:
            yield finding
        else:
            message = f"{finding.message} (on the newest version; not established for {catalog.version})"
            yield replace(finding, message=message, level="note", repair=None)


def controls_lost(before: Table, after: Table, reported: set[str]) -> Iterator[Finding]:
    """Compares what the controls stop, not their text. `reported` are the tools that another finding is about."""
    old, new = before.setup.controls, after.setup.controls
    if after.setup.refusal or before.setup.refusal:
        return
    switched_off = [name for name in old.safeguards if name not in new.safeguards]
    sandbox_gone = _has_sandbox(before) and not _has_sandbox(after)
    for name in switched_off[: 1 if sandbox_gone else None]:
        yield _lost(old.safeguards[name], after, f"{name} is removed or switched off")
    for name, control in new.loopholes.items():
        if name not in old.loopholes and _has_sandbox(before) and not sandbox_gone:
            yield _lost(control, after, f"{name}, which gets round the sandbox")
    # An exception that is added takes something away too, so the new rules' examples are tried as well.
    stopping: dict[Control, list[Attempt]] = {}
    for control in (*old.listed, *new.listed):
        for call in control.examples:
            if (sandbox_gone and call.effect) or _strength(after, call) >= _strength(before, call):
                continue
            ruling = old.judge(call)
            if ruling and ruling.control:
                stopping.setdefault(ruling.control._replace(kind="rule", examples=()), []).append(call)
            elif call.tool.name not in reported and control in old.listed:  # the rule removed the whole tool
                stopping.setdefault(control._replace(examples=()), []).append(call)
    for control, weaker in stopping.items():
        if unstopped := [call for call in weaker if not _strength(after, call)]:
            yield _lost(control, after, f"nothing stops {_described(unstopped[0])}, as {control.text} did")
        else:
            finding = _lost(control, after, f"{_described(weaker[0])} only asks, where {control.text} denied it")
            yield replace(finding, level="warning")


def _strength(table: Table, attempt: Attempt) -> int:
    if table.setup.removal(attempt.tool.name):
        return _STRENGTH["blocked"]
    ruling = table.setup.controls.judge(attempt)
    return _STRENGTH[ruling.outcome] if ruling else 0


def _has_sandbox(table: Table) -> bool:
    return any(control.kind == "sandbox" for control in table.setup.controls.listed)


def _lost(control: Control, after: Table, what: str) -> Finding:
    standing = (*after.setup.controls.listed, *after.setup.controls.loopholes.values())
    at = next((other.at for other in standing if other.text == control.text), Location(control.at.file))
    fix = "Undo that, or waive this if it is meant."
    return Finding("control-lost", f"after this change, {what}", fix, at, subject=control.text)


def _described(attempt: Attempt) -> str:
    """An example's made-up names are shown as the wildcards that they stand for."""
    if attempt.effect:
        text = f"a script's {attempt.effect.kind} of {attempt.effect.target}"
    else:
        text = " ".join([attempt.tool.name, *(f"`{value}`" for value in attempt.arguments.values())])
    return text.replace(f"{attempt.root}/", "").replace("q7.q7", "*").replace("q7", "*").replace("zj", "*")
