"""What the real release did with the project's hooks, against what the preview expects."""

from collections.abc import Iterator, Sequence

from auditor.auditing.coverage.model import Table
from auditor.auditing.results import ReleaseCall, ReleaseTrial
from auditor.findings.model import Finding
from auditor.findings.phrases import listing
from auditor.project.source import Location


def check(trial: ReleaseTrial, before: Table, after: Table) -> Iterator[Finding]:
    when = f"on the real {after.provider.catalog.version}"
    where = after.setup.first_file
    if trial.payload_change:
        yield Finding(
            "unverified-version",
            f"{when}, {trial.payload_change}, so nothing that was read from the guards holds",
            "Upgrade hook-audit, or describe the new payload under `behaviour` in your own catalog.",
            level="error",
            subject="payload",
        )
    calls = [call for call in trial.calls if call.tool in after.rows]
    yield from _lost_guards(after, calls, trial.ignored_denies, when, where)
    yield from _new_refusals(before, after, calls, when, where)
    for call in calls:
        if call.problem:
            message = f"{when}, the call to {call.tool} proved nothing: {call.problem}"
            fix = "Run the preview again, with a longer --timeout if the machine is busy."
            yield Finding("unverified-version", message, fix, level="error", tools=(call.tool,), subject="call")


def _lost_guards(
    after: Table, calls: Sequence[ReleaseCall], ignored_denies: Sequence[str], when: str, where: Location | None
) -> Iterator[Finding]:
    """Tools for which the release started no hook, and tools whose call it carried out in spite of a deny."""
    if unseen := [call.tool for call in calls if call.hook_fired is False and _is_always_seen(after, call)]:
        yield Finding(
            "coverage-lost",
            f"{when}, no hook was started for {listing(unseen)}, although the config has a guard for that",
            "Start the agent in the project, and look for a warning about its settings.",
            where,
            tools=tuple(unseen),
            subject="real agent",
        )
    if let_through := [tool for tool in ignored_denies if tool not in unseen]:
        yield Finding(
            "coverage-lost",
            f"{when}, a call to {listing(let_through)} that a guard denies was carried out",
            "Compare the guard's answer with what the release notes ask for.",
            where,
            tools=tuple(let_through),
            subject="real agent's verdict",
        )


def _new_refusals(
    before: Table, after: Table, calls: Sequence[ReleaseCall], when: str, where: Location | None
) -> Iterator[Finding]:
    """Harmless calls that only the new release refuses, unless reading the hooks has predicted that."""
    explained = {name for handler in after.handlers for name in handler.reading.locked_out}
    if refused := [call for call in calls if call.new_refusal and call.tool not in explained]:
        yield Finding(
            "upgrade-blocks-work",
            f"{when}, a harmless call to {listing(call.tool for call in refused)} is refused, "
            f"which {before.provider.catalog.version} lets run. The agent said: {refused[0].new_refusal}",
            "Fix the hook before you upgrade. `audit probe --shell ls` shows what each one answers.",
            where,
            tools=tuple(call.tool for call in refused),
        )


def _is_always_seen(table: Table, call: ReleaseCall) -> bool:
    return any(
        handler.sees_every_call(call.tool) for guard in table.rows[call.tool].guards for handler in guard.handlers
    )
