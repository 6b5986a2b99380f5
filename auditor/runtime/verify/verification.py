"""`audit verify`: find each configured agent, and try the project on it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from auditor.auditing import receipts
from auditor.auditing.coverage.model import Table
from auditor.auditing.provenance import provenance
from auditor.auditing.scope import Agent, Options, Scope, open_scope
from auditor.auditing.summary import target_report
from auditor.catalog.library import LATEST
from auditor.policy.model import POLICY_FILE
from auditor.project import limits
from auditor.project.errors import AuditError
from auditor.providers.registry import open_library
from auditor.runtime.sandbox import require_sandbox
from auditor.runtime.verify import controls
from auditor.runtime.verify.controls import Progress, Unmeasured
from auditor.runtime.verify.drivers import DRIVERS
from auditor.runtime.verify.locate import driver_for, locate, no_driver, not_found
from auditor.runtime.verify.marker_trial import MarkerTrial
from auditor.runtime.verify.playing import Player
from auditor.runtime.verify.results import AgentResult, PlayedCall, Verification
from auditor.runtime.verify.runner import Runner, can_isolate, runner

UNISOLATED = "This ran without the sandbox: the agents and the hooks could reach the network and your files."


class Extras(NamedTuple):
    """What is played beside the marker calls."""

    faults: bool
    tests: bool
    routes: int
    seed: int


def verify(
    path: str | Path = ".",
    *,
    targets: Sequence[str] = (),
    agents: Sequence[Path] = (),
    faults: bool = False,
    allow_unisolated: bool = False,
    seconds: float = limits.AGENT_SECONDS,
    policy: str | None = None,
    catalogs: Sequence[Path] = (),
    progress: Progress = lambda _: None,
    tests: bool = False,
    routes: int = 0,
    seed: int = 0,
    managed: Path | None = None,
) -> Verification:
    """Run the real agents, and the project's hooks, on scratch copies of the project."""
    options = Options(open_library(catalogs), targets, policy, managed=managed)
    for name in options.named_targets():
        driver_for(name)
    scope = open_scope(path, options)
    configured = {agent.provider.name: agent for agent in scope.agents if _files(scope, agent)}
    if not configured:
        return Verification((), isolated=False)
    if tests and not scope.policy.tests:
        raise AuditError(f"--tests: there are no `tests` in {POLICY_FILE}")
    if tests or routes or managed:
        require_sandbox()
    extras = Extras(faults, tests, routes, seed)
    drivers = [DRIVERS[name] for name in configured if name in DRIVERS]
    if not drivers:
        raise no_driver(next(iter(configured)))
    programs = locate(drivers, agents)
    notices = [f"{name} cannot be run against a scripted model." for name in configured if name not in DRIVERS]
    isolated = False
    if any(programs.values()):
        isolated = can_isolate(or_go_on=allow_unisolated)
        if not isolated:
            notices.append(UNISOLATED)

    results = []
    for driver in drivers:
        if (program := programs[driver.provider]) is None:
            results.append(AgentResult(driver.provider, problem=not_found(driver)))
            continue
        with runner(driver, program, isolated=isolated, seconds=seconds) as real:
            folders = tuple(folder.resolve() for folder in catalogs)
            results.append(_verify_agent(scope, configured[driver.provider], real, folders, extras, progress))
    made_from = provenance(scope, (file for result in results for file in result.files))
    return Verification(tuple(results), isolated, tuple(notices), made_from)


def _files(scope: Scope, agent: Agent) -> list[str]:
    files = [file for table in scope.tables(agent) for file in table.setup.files]
    if not Path(scope.path).is_dir() and not all("/" in file for file in files):
        raise AuditError(f"{scope.path} is not where an agent reads it. Give the project's folder.")
    return files


def _verify_agent(
    scope: Scope, agent: Agent, real: Runner, catalogs: tuple[Path, ...], extras: Extras, progress: Progress
) -> AgentResult:
    name, library = agent.provider.name, scope.options.library
    try:
        catalog = library.catalog(name, real.driver.version)
    except AuditError as error:
        return AgentResult(name, problem=str(error))
    named = scope.options.named_targets().get(name, ())
    asked = [library.catalog(name, version).version for version in named if version != LATEST]
    if asked and catalog.version not in asked:
        raise AuditError(f"--target asks for {name} {asked[0]}, but {real.program} is {real.version}")
    provider = type(agent.provider)(catalog)
    here = scope._replace(policy=scope.policy._replace(platforms=()))  # the agent runs on this machine alone
    table = next((table for table in here.tables(agent, provider) if not table.setup.label), None)
    if table is None:
        return AgentResult(name, real.version, problem="the hooks are in a plugin, and verify installs no plugins")

    def fingerprints() -> dict[str, receipts.Fingerprint]:
        fresh = open_scope(scope.path, scope.options)
        reports = [target_report(table, agent.version_source, None, "") for table in fresh.tables(agent, provider)]
        return receipts.fingerprints(fresh.project, reports)

    files = fingerprints()
    trial = MarkerTrial(real, scope.project, table, catalogs, real.named(progress))
    result = trial.run(extras.faults)
    notices = list(_notices(table, extras.faults))
    if (extras.tests or extras.routes) and not result.problem:
        player = Player(real, scope, table, catalogs, [run.tool for run in result.runs], trial.progress)
        result = replace(result, played=_play(player, extras))
        if extras.routes and not any(call.source == "route" for call in result.played):
            notices.append(f"No route was played: `audit leaks` finds no rule to try. Add `protect` to {POLICY_FILE}.")
    if fingerprints() != files:
        raise AuditError(f"the configs or scripts of {name} changed while it ran, so the results do not hold for them")
    return replace(result, files=files, notices=tuple(notices))


def _play(player: Player, extras: Extras) -> tuple[PlayedCall, ...]:
    try:
        controls.check_commands(player.real, player.progress)
    except Unmeasured as error:
        raise AuditError(f"{player.real.driver.provider}: {error}") from None
    played: list[PlayedCall] = []
    if extras.tests:
        played += player.tests()
    if extras.routes:
        played += player.routes(extras.routes, extras.seed)
    return tuple(played)


def _notices(table: Table, faults: bool) -> Iterator[str]:
    catalog, hooks = table.provider.catalog, [hook for hook in table.setup.hooks if hook.event.vetoes]
    if catalog.unverified:
        yield f"This version is newer than the catalog, so the predictions are those for {catalog.release.version}."
    if any(hook.layer == "plugin" for hook in hooks):
        yield "Some hooks come from a plugin, which the scratch home may not have installed."
    if hidden := [str(hook.at) for hook in hooks if not DRIVERS[catalog.provider].leaves_trace(hook)]:
        yield f"The agent's log may not show the hook at {', '.join(hidden)}, so a silent log reads as unknown."
    if kinds := sorted({hook.kind for hook in hooks} - {"command"}):
        left_out = ", and get no faults" if faults else ""
        yield f"Handlers of type {', '.join(kinds)} have no real server or model to ask here{left_out}."
