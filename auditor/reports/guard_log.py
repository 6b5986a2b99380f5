"""`audit log`, as text and JSON."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from auditor.auditing.guard_log import ANSWERS, LogSummary, RuleSummary
from auditor.enforcer.log import LOG
from auditor.findings.phrases import listing
from auditor.reports.terminal import Terminal, plural

_WORDS = {"deny": "refused", "ask": "asked", "log": "would have refused", "waived": "waived"}


def document(summary: LogSummary) -> dict[str, Any]:
    return {
        "files": [str(file) for file in summary.files],
        "calls": summary.calls,
        "unreadable_lines": summary.unreadable,
        "rules": [
            {
                "rule": rule.rule,
                "calls": rule.answers.total(),
                "answers": {answer: rule.answers[answer] for answer in ANSWERS},
                "effects": dict(rule.effects.most_common()),
                "agents": dict(rule.agents.most_common()),
                "projects": dict(rule.projects.most_common()),
                "last": rule.last,
            }
            for rule in summary.rules
        ],
    }


def text(summary: LogSummary, terminal: Terminal) -> Iterator[str]:
    for rule in summary.rules:
        yield from _rule(rule, terminal)
    if summary.unreadable:
        yield from terminal.wrap(f"Left out: {plural(summary.unreadable, 'line')} that could not be read.")
    if not summary.files:
        yield from terminal.wrap(f"The guard has logged nothing yet. It writes to {LOG} when a call breaks a rule.")
        return
    files = listing(map(str, summary.files))
    conclusion = f"{plural(summary.calls, 'call')} under {plural(len(summary.rules), 'rule')}, in {files}."
    yield from terminal.wrap(conclusion, style="bold")


def _rule(rule: RuleSummary, terminal: Terminal) -> Iterator[str]:
    answers = ", ".join(f"{_WORDS[answer]} {rule.answers[answer]:,}" for answer in ANSWERS if rule.answers[answer])
    yield f"{terminal.paint(rule.rule, 'bold')}: {answers}"
    rows = [("what", _counted(rule.effects)), ("agents", _counted(rule.agents)), ("projects", _counted(rule.projects))]
    yield from terminal.columns([*rows, ("last", rule.last)])
    yield ""


def _counted(counts: Counter[str]) -> str:
    return listing((f"{name} ({count:,})" for name, count in counts.most_common()), 5)
