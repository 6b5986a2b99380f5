"""The sentences that several formats share."""

import shlex
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from auditor.auditing.results import Deadline, FailOn, HookReport, ProjectReport, Report, TargetReport
from auditor.catalog.model import FAILURE_MODES, FailureMode, Posture
from auditor.findings.model import RANK, Finding, Waived
from auditor.findings.phrases import failure_words
from auditor.findings.rules import Severity
from auditor.project.source import Location
from auditor.reports.terminal import plural

SEVERITIES: tuple[Severity, ...] = ("error", "warning", "note")
NOT_CONFIGURED = "No agent configuration found."
DATES_CAVEAT = "A date is the earliest announced, not proof that the version has stopped."
QUOTED = r"(?<![^\s(])`([^`\s](?:[^`]*[^`\s])?)`(?=[.,;:)]*(?!\S))"  # how messages set off a command or a key
POSTURES: dict[Posture, str] = {"open": "fails open", "closed": "fails closed", "unknown": "may fail open"}

_AFTER_PASSING = "`audit leaks` runs the guards, to see what gets past them"
_SOURCES = {
    "option": "from --target",
    "policy": "from the policy",
    "source": "from the source",
    "newest": "none pinned: newest known",
    "preview": "preview",
}
_OUTCOMES: dict[Posture, str] = {
    "closed": "the call is blocked",
    "unknown": "the outcome is unknown",
    "open": "THE TOOL RUNS",
}


def series(words: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def some(words: Sequence[str], limit: int) -> str:
    """The first few, and how many more there are."""
    return ", ".join(words) if len(words) <= limit else f"{', '.join(words[:limit])} and {len(words) - limit:,} more"


def counted(counts: Mapping[str, int]) -> str:
    """Each count that is not zero, before its words."""
    return ", ".join(f"{count:,} {words}" for words, count in counts.items() if count)


def worst_first(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: -RANK[finding.severity])


def errors_and_warnings(findings: Iterable[Finding]) -> list[Finding]:
    return worst_first(finding for finding in findings if finding.severity != "note")


def is_preview(target: TargetReport) -> bool:
    return bool(target.compared_with) and target.version_source == "preview"


def title(target: TargetReport, gap: str = " ") -> str:
    versions = f"{target.compared_with} → {target.version}" if is_preview(target) else target.version
    return target.provider + gap + versions + (f", {target.label}" if target.label else "")


def version_source(target: TargetReport) -> str:
    against = f", against {target.compared_with}" if target.compared_with and not is_preview(target) else ""
    return _SOURCES[target.version_source] + against


def place(at: Location, column: bool = False) -> str:
    """A place with nothing marked, at the very start, is the file as a whole."""
    if not at.marked and (at.line, at.column) == (1, 1):
        return at.file
    return str(at) if column else f"{at.file}:{at.line}"


def failures(modes: Mapping[FailureMode, Posture], subject: str, command: str = "") -> str:
    """What happens to the call for each way in which `subject` can fail."""
    sentences: list[str] = []
    for posture, outcome in _OUTCOMES.items():
        if ways := [failure_words(mode, command) for mode in FAILURE_MODES if modes.get(mode) == posture]:
            sentences.append(f"If {'it' if sentences else subject} {series(ways, 'or')}, {outcome}.")
    return " ".join(sentences)


def default_failures(target: TargetReport) -> str:
    text = failures(target.failure_modes, "a guard")
    return f"{text.replace('If', 'By default, if', 1)} {failure_remedy(target)}".strip()


def failure_remedy(target: TargetReport) -> str:
    if target.guards and all(guard.fails_closed for guard in target.guards):
        return ""
    if target.failure_remedy:
        return f"To fail closed: {target.failure_remedy.rstrip('.')}."
    return "No setting changes that." if "open" in target.failure_modes.values() else ""


def guard_failures(target: TargetReport) -> list[tuple[str, Posture, str]]:
    """Guards that fail alike: their labels, how they fail, and the failures that make it so."""
    groups: dict[tuple[Posture, str], list[str]] = {}
    for guard in target.guards:
        posture = guard_posture(guard)
        # What a guard prints is its answer, which is judged apart from its failures.
        modes = {mode: found for mode, found in guard.failure_modes.items() if found == posture}
        modes.pop("bad-output", None)
        detail = failures(modes, "it", guard.command if posture == "open" else "")
        groups.setdefault((posture, detail), []).append(guard.label)
    return [(", ".join(dict.fromkeys(labels)), *key) for key, labels in groups.items()]


def guard_posture(guard: HookReport) -> Posture:
    if guard.fails_closed:
        return "closed"
    deciding = [posture for mode, posture in guard.failure_modes.items() if mode != "bad-output"]
    return "open" if "open" in deciding else "unknown"


def unconfirmed_guards(target: TargetReport) -> list[HookReport]:
    """The guards on which some `unconfirmed` tool rests."""
    assumed = {tool.name for tool in target.tools if tool.coverage == "unconfirmed"}
    return [guard for guard in target.guards if not assumed.isdisjoint(guard.assumed)]


def unconfirmed_notice(report: Report) -> str:
    """For formats that have no table, in which an unconfirmed guard would otherwise look like any other."""
    targets = (target for project in report.projects for target in project.targets)
    guards = dict.fromkeys(
        f"{guard.label} ({guard.unread})" for target in targets for guard in unconfirmed_guards(target)
    )
    return f"Unconfirmed, and only assumed to block: {some(list(guards), 5)}." if guards else ""


def waiver(waived: Waived) -> str:
    return waived.reason + (f" (until {waived.until})" if waived.until else "")


def time_left(deadline: Deadline) -> str:
    days = deadline.days_left
    if days is None:
        return "no shutdown announced"
    if days == 0:
        return "today"
    return f"in {plural(days, 'day')}" if days > 0 else f"{plural(-days, 'day')} ago"


def readiness(deadline: Deadline) -> str:
    unpinned = "" if deadline.in_use else " (if that is the version in use: none is pinned)"
    if not deadline.successor or deadline.ready is None:
        return f"no successor to check{unpinned}"
    return f"{'ready' if deadline.ready else 'not ready'} for {deadline.successor}{unpinned}"


def tally(findings: Iterable[Finding]) -> str:
    counts = Counter(finding.severity for finding in findings)
    return ", ".join(plural(counts[severity], severity) for severity in SEVERITIES if counts[severity])


def summary(projects: Sequence[ProjectReport]) -> str:
    """The counts by severity, how many of those `audit fix` can repair, and what is not counted."""
    findings = [finding for project in projects for finding in project.findings]
    compared = any(project.existing is not None for project in projects)
    repairs = [finding.repair for finding in findings if finding.repair]
    safe = sum(not repair.unsafe for repair in repairs)
    unsafe = "more with --unsafe" if safe else "fixable with `audit fix --unsafe`"
    fixable = counted({"fixable with `audit fix`": safe, unsafe: len(repairs) - safe})
    apart = counted(
        {
            "waived": sum(len(project.waived) for project in projects),
            "there before this change": sum(len(project.existing or ()) for project in projects),
        }
    )
    text = tally(findings) or ("No new findings" if compared else "No findings")
    if fixable:
        text += f" ({fixable})"
    return f"{text}; not counted: {apart}" if apart else text


def conclusion(report: Report) -> str:
    """The summary, which must never read as a pass where nothing, or not everything, was audited."""
    broken = sum(bool(project.error) for project in report.projects)
    if not broken and not report.findings and not any(project.configured for project in report.projects):
        return NOT_CONFIGURED
    return summary(report.projects) + (f"; {plural(broken, 'project')} could not be audited" if broken else "")


def verdict(report: Report, fail_on: FailOn) -> str:
    """Whether the run passes, and the one thing to do next."""
    code = report.exit_code(fail_on)
    serious = [finding for finding in worst_first(report.findings) if finding.severity != "note" or fail_on == "note"]
    if code == 3:
        return "Not audited. Next: name a project's root or a config file, or add --recursive."
    if code == 2:
        return "Not audited in full. Next: see why, above."
    if len(report.projects) > 1:
        step = "`audit PATH` explains a project" if serious else _AFTER_PASSING
    elif report.fix_arguments is not None and any(
        finding.repair and not finding.repair.unsafe for finding in serious if finding.severity == serious[0].severity
    ):
        step = f"run `{shlex.join(['audit', 'fix', *report.fix_arguments])}`"
    elif serious:
        step = f"the first {serious[0].severity} (`audit rules {serious[0].rule}`)"
    elif any(target.guards for project in report.projects for target in project.targets):
        step = _AFTER_PASSING
    else:
        return "Passed, but no hook guards anything. Next: `audit init` writes a policy."
    return f"{'FAILED' if code else 'Passed'}. Next: {step}."


def agent(finding: Finding) -> str:
    return " ".join(filter(None, (finding.provider, finding.version)))
