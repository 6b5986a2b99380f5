"""What a run rests on, and what it left out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from auditor.auditing.checks.versions import nothing_compared
from auditor.auditing.coverage.model import Table
from auditor.auditing.engine import audit_scope, unaudited
from auditor.auditing.scope import Scope
from auditor.findings.phrases import listing
from auditor.project import index
from auditor.providers.controls import Control
from auditor.providers.model import Hook
from auditor.runtime.leaks.goal import Goal
from auditor.runtime.leaks.sides import Sides

# The static audit's rules that mean that a guard stops nothing, whatever it was written to stop.
_BROKEN_GUARD = (
    *("cannot-block", "cannot-launch", "config-rejected", "dead-matcher", "hook-not-registered", "hooks-disabled"),
    *("invalid-matcher", "swallowed-failure", "wrong-deny-signal", "wrong-input"),
)
_MOST_BROKEN = 3


class Caveat(NamedTuple):
    text: str
    left_out: str = ""  # in a few words, where the run's last line must name it


def of_agents(sides: Sides) -> Iterator[Caveat]:
    scope, tables = sides.now, [pair.table for pair in sides.pairs]
    for finding in unaudited(scope, tables):
        yield Caveat(f"Not tried: {finding.message}.", f"the hooks in {finding.file}")
    for table in tables:
        yield from _of_agent(scope, table)
    files = [file for table in tables for file in table.setup.files if not file.startswith(("/", "~"))]
    files = [file for file in files if any(hook.at.file == file for hook in _hooks_and_controls(tables))]
    if ignored := index.untracked(scope.project, list(dict.fromkeys(files)), ignored=True):
        yield Caveat(
            f"This rests on {listing(ignored)}, which git ignores: other clones do not have it.", "other clones"
        )
    if personal := [hook.at.file for hook in _hooks_and_controls(tables) if hook.at.file.startswith(("/", "~"))]:
        yield Caveat(
            f"This rests on {listing(dict.fromkeys(personal))}, which other machines may not have.", "other machines"
        )


def _hooks_and_controls(tables: Sequence[Table]) -> list[Hook | Control]:
    hooks = [hook for table in tables for hook in table.setup.hooks if hook.event.vetoes]
    return [
        *hooks,
        *(control for table in tables for control in table.setup.controls.listed if control.decision != "allow"),
    ]


def _of_agent(scope: Scope, table: Table) -> Iterator[Caveat]:
    catalog = table.provider.catalog
    name = f"{catalog.provider} {catalog.version}"
    if catalog.behaviour.never_run:
        yield Caveat(catalog.behaviour.never_run, f"the real {catalog.provider}")
    if catalog.unverified and scope.options.preview:
        finding = nothing_compared(catalog)
        yield Caveat(f"{finding.rule}: {finding.message}. {finding.fix}", f"what is new in {name}")
    elif catalog.unverified:
        text = f"unverified-version: {name} is newer than the catalog, so it was tried as {catalog.release.version}."
        yield Caveat(text, f"what is new in {name}")
    for tool, effect in scope.policy.tools.get(catalog.provider, {}).items():
        known = catalog.tools.get(tool)
        if known and known.effect != effect and known.call is not None:
            yield Caveat(f"The policy's `tools` makes {tool} `{effect}`, so its own routes were not tried.", tool)


def of_waivers(sides: Sides, goals: Sequence[Goal]) -> Iterator[Caveat]:
    rules = {goal.rule for goal in goals}
    for waiver in sides.now.policy.waivers:
        if waiver.rule not in rules:
            continue
        if waiver.expired(sides.now.options.today):
            yield Caveat(f"The waiver of {waiver} ended on {waiver.until}.")
        elif waiver not in sides.before.policy.waivers:
            yield Caveat(f"The waiver of {waiver} comes with this change, so it does not count yet.")


def of_broken_guards(scope: Scope) -> Iterator[Caveat]:
    """Why a rule that a guard was written for cannot be inferred from it."""
    findings = [finding for finding in audit_scope(scope).findings if finding.rule in _BROKEN_GUARD]
    for finding in [finding for finding in findings if finding.severity != "note"][:_MOST_BROKEN]:
        place = f" ({finding.file}:{finding.line})" if finding.file else ""
        text = f"No rule can be inferred from a guard that does not work: {finding.message}{place}. {finding.fix}"
        yield Caveat(text.strip(), "the rules of a broken guard")
