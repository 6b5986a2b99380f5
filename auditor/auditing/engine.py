"""The audit itself: load, match and cover, check, apply the policy, report."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from auditor.auditing.checks import (
    approval,
    comparison,
    controls,
    coverage,
    failure,
    loading,
    matchers,
    policy,
    real_release,
    scripts,
    uncertainty,
    upgrades,
    versions,
)
from auditor.auditing.checks.context import Audited
from auditor.auditing.checks.platforms import on_each_platform, on_worst_platform
from auditor.auditing.checks.script_inputs import renamed_inputs
from auditor.auditing.checks.versions import is_unpinned
from auditor.auditing.coverage.model import Table
from auditor.auditing.idle_tools import with_idle_gaps_as_notes
from auditor.auditing.omissions import unreached_configs
from auditor.auditing.other_engine import other_engine_notices
from auditor.auditing.provenance import ask_git_ahead
from auditor.auditing.results import Deadline, ProjectReport, ReleaseTrial, TargetReport
from auditor.auditing.scope import Agent, Options, Scope
from auditor.auditing.summary import target_report
from auditor.auditing.untracked import untracked_scripts
from auditor.catalog.library import LATEST
from auditor.catalog.model import Catalog
from auditor.findings.model import RANK, Finding
from auditor.policy.applying import apply_policy, sift
from auditor.policy.dead_rules import dead_rule_findings
from auditor.project.errors import AuditError, unknown
from auditor.providers.unmodelled import unmodelled_configs

_CHECKS = (loading, matchers, scripts, uncertainty, coverage, failure, approval, controls, versions, policy)
_FOR_EACH_PLATFORM = (loading, matchers, scripts, uncertainty, failure)


class Examined(NamedTuple):
    """One table with its findings, before the policy's levels and waivers. `before` is the other side, if any."""

    agent: Agent
    table: Table
    findings: tuple[Finding, ...]
    before: Table | None = None
    compared_with: str = ""


def audit_scope(scope: Scope) -> ProjectReport:
    previewed = preview_catalogs(scope)
    tables = {agent: scope.tables(agent) for agent in scope.agents if agent.provider.name not in previewed}
    ask_git_ahead(scope, chain(*tables.values()))
    examined = []
    for agent in scope.agents:
        if agent in tables:
            examined += _examined(scope, agent, tables[agent])
        else:
            examined += preview(scope, agent, previewed[agent.provider.name])
    report = project_report(scope, examined)
    elsewhere = (notice for result in examined for notice in other_engine_notices(scope, result.table))
    report = replace(report, notices=(*report.notices, *dict.fromkeys(elsewhere)))
    others = dict.fromkeys(agent.provider.name for agent in scope.agents if agent.provider.name not in previewed)
    if scope.options.preview and others:
        notice = f"{scope.options.preview} is not a version of {' or '.join(others)}, so no preview is shown for that."
        report = replace(report, notices=(*report.notices, notice))
    return report


def examine(scope: Scope, agent: Agent) -> list[Examined]:
    return _examined(scope, agent, scope.tables(agent))


def _examined(scope: Scope, agent: Agent, tables: Iterable[Table]) -> list[Examined]:
    return [Examined(agent, table, _findings(scope, agent, table)) for table in tables]


def _findings(scope: Scope, agent: Agent, table: Table) -> tuple[Finding, ...]:
    """What all the checks find in one setup."""
    audited = Audited(table, agent.version_source, agent.pins, scope.policy, scope.options.today)
    found: list[Finding] = []
    for module in scope.in_time(_CHECKS):
        run_check = on_each_platform if module in _FOR_EACH_PLATFORM else on_worst_platform
        found += scope.in_time(run_check(module.check, audited))
    findings = with_idle_gaps_as_notes(found, table, scope.project)
    return stamped(table, chain(findings, untracked_scripts(table, scope.project)))


def stamped(table: Table, findings: Iterable[Finding]) -> tuple[Finding, ...]:
    """The findings, with the table's provider and version filled in."""
    catalog = table.provider.catalog
    return tuple(replace(finding, provider=catalog.provider, version=catalog.version) for finding in findings)


def preview(scope: Scope, agent: Agent, new: Catalog) -> list[Examined]:
    """The agent's setups on another version, beside the version in use or, where none is pinned, the one before."""
    kind = type(agent.provider)
    follows_releases = is_unpinned(agent.provider.name, agent.version_source, scope.policy)
    old = kind(scope.options.library.previous(new)) if follows_releases else agent.provider
    upgraded = Agent(kind(new), "preview")
    earlier = {table.setup.label: table for table in scope.tables(agent, old)}
    examined = []
    for table in scope.tables(agent, upgraded.provider):
        findings = list(_findings(scope, upgraded, table))
        if new.unverified:
            arguments = replace(scope.options, preview=None).arguments(scope.path)
            findings += stamped(table, [versions.nothing_compared(new, arguments)])
        if before := earlier.get(table.setup.label):
            findings += stamped(table, _upgrade_findings(before, table, scope.options.trial))
        findings = upgrades.without_repeats(comparison.without_repeats(findings))
        examined.append(Examined(upgraded, table, tuple(findings), before, old.catalog.version))
    return examined


def _upgrade_findings(before: Table, after: Table, trial: ReleaseTrial | None) -> Iterator[Finding]:
    when = f"on {after.provider.catalog.version}"
    yield from comparison.coverage_lost(before, after, when)
    yield from comparison.new_doubts(before, after, when)
    yield from renamed_inputs(before, after)
    yield from upgrades.withdrawn_tools(before, after, when)
    yield from upgrades.lost_parameters(before, after, when)
    yield from upgrades.lock_outs(before, after, when)
    yield from upgrades.new_tools(before, after, when, also_known=trial is not None)
    if trial and not after.setup.label:  # the agent ran without plugins
        yield from real_release.check(trial, before, after)


def preview_catalogs(scope: Scope) -> dict[str, Catalog]:
    """The catalog that `--preview` names, for each audited agent that it belongs to."""
    audited = list(dict.fromkeys(agent.provider.name for agent in scope.agents))
    text, library = scope.options.preview or "", scope.options.library
    if text.strip().lower() == LATEST:
        return {name: library.catalog(name) for name in audited}
    names = library.preferred([name for name in preview_owners(scope.options) if name in audited])
    if len(names) > 1:
        raise AuditError(f"--preview {text} could mean {' or '.join(f'{name}@{text}' for name in names)}: say which")
    return {name: library.catalog(name, text.rpartition("@")[2]) for name in names}


def nothing_to_preview(scope: Scope) -> AuditError:
    return AuditError(f"--preview {scope.options.preview} is not a version of any agent that {scope.path} uses")


def preview_owners(options: Options) -> list[str]:
    """The providers that `--preview` can be about. Raises where it is no version of any."""
    text, library = options.preview, options.library
    if text is None or text.strip().lower() == LATEST:
        return []
    name, at, version = text.rpartition("@")
    if at:
        return [library.catalog(name, version).provider]
    if owners := library.owners(version):
        return owners
    newest = {library.catalog(name).version: name for name in library.providers}
    known = ", ".join(f"{version} ({name})" for version, name in newest.items())
    raise AuditError(
        f"--preview: {unknown('version', text, [*newest, LATEST], listed=False)} The newest known are {known}."
    )


def project_report(
    scope: Scope, examined: Sequence[Examined], findings: Iterable[Finding] | None = None
) -> ProjectReport:
    """Apply the policy to `findings`, by default all that were found, and summarise the tables."""
    if findings is None:
        findings = (finding for result in examined for finding in result.findings)
    distinct = {(finding.fingerprint, finding.version, finding.at, finding.message): finding for finding in findings}
    configured = any(
        result.table.setup.files or result.agent.pins or (result.before and result.before.setup.files)
        for result in examined
    )
    configured = configured or any(agent.pins for agent in scope.agents)
    unread = unaudited(scope, [result.table for result in examined])
    if not configured:
        kept, waived = sift(scope.policy, [*unread, *dead_rule_findings(scope.policy)], scope.options.today)
        return ProjectReport(scope.path, (), tuple(kept), tuple(waived), root=str(scope.project.root), configured=False)
    kept, waived = apply_policy(scope.policy, [*distinct.values(), *unread], scope.options.today)
    return ProjectReport(
        scope.path,
        tuple(map(_target_report, examined)),
        tuple(sorted(kept, key=_report_order)),
        tuple(waived),
        deadlines=tuple(deadline for agent in scope.agents for deadline in deadlines(scope, agent)),
        root=str(scope.project.root),
    )


def _target_report(result: Examined) -> TargetReport:
    target = target_report(result.table, result.agent.version_source, result.before, result.compared_with)
    if result.before and result.agent.version_source == "preview":
        return upgrades.with_remarks(target, result.before, result.table)
    return target


def unaudited(scope: Scope, tables: Sequence[Table]) -> list[Finding]:
    """Hooks that no provider reads. Whoever names an agent or a file has asked for that alone."""
    if not os.path.isdir(scope.path):
        return []
    read = {file for table in tables for file in table.setup.files}
    audited = {agent.provider.name for agent in scope.agents}
    if scope.options.targets:
        return list(unreached_configs(scope.project, sorted(audited), read))
    unreached = unreached_configs(scope.project, scope.options.library.providers, read)
    return [*unreached, *unmodelled_configs(scope.project, audited, read)]


def _report_order(finding: Finding) -> tuple[int, str, str, int]:
    return -RANK[finding.severity], finding.provider or "", finding.file or "", finding.line or 0


def deadlines(scope: Scope, agent: Agent) -> list[Deadline]:
    """The shutdown date of the version in use; where that is not known, every date that could apply."""
    library, catalog = scope.options.library, agent.provider.catalog
    pinned = agent.version_source != "newest"
    undated = Deadline(
        catalog.provider,
        catalog.version,
        None,
        None,
        in_use=pinned,
        places=tuple(pin.at for pin in agent.pins),
        project=scope.path,
        accounts=tuple(f"{day}: {who}" for day, who in catalog.behaviour.account_shutdowns.items()),
    )
    if catalog.unverified:
        return [undated]
    releases = [catalog.release] if pinned else library.releases(catalog.provider)
    dated = []
    for release in releases:
        if release.shutdown is None:
            continue
        version = catalog.version if pinned else release.version
        days_left = (release.shutdown - scope.options.today).days
        deadline = replace(
            undated, version=version, date=release.shutdown, days_left=days_left, evidence=release.evidence
        )
        if release.successor:
            old = agent if pinned else Agent(type(agent.provider)(library.catalog(catalog.provider, version)), "option")
            blockers = _upgrade_blockers(scope, old, library.catalog(catalog.provider, release.successor))
            deadline = replace(deadline, successor=release.successor, ready=not blockers, blockers=blockers)
        dated.append(deadline)
    return dated or [undated]


def _upgrade_blockers(scope: Scope, agent: Agent, successor: Catalog) -> tuple[Finding, ...]:
    """The findings that stand in the way of moving the agent to this version, after the policy's waivers."""
    findings = [finding for result in preview(scope, agent, successor) for finding in result.findings]
    kept, _ = apply_policy(scope.policy, findings, scope.options.today)
    return tuple(finding for finding in kept if comparison.holds_up_upgrade(finding))
