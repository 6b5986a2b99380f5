"""The ways to switch a guard off that a managed layer is meant to hold against, each as one more setup to try."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from auditor.auditing.coverage.model import Table
from auditor.auditing.coverage.table import build_table
from auditor.auditing.scope import Scope
from auditor.catalog.registering import ManagedLayer, managed_layer
from auditor.findings.phrases import listing
from auditor.project.source import Source
from auditor.providers.model import Setup
from auditor.runtime.leaks import judging
from auditor.runtime.leaks.calls import RouteCall
from auditor.runtime.leaks.goal import Goal
from auditor.runtime.leaks.model import LeakCause, Proof, TriedRoute

SUBFOLDER = "subfolder"  # in which the agent is started


def switched_tables(scope: Scope, table: Table) -> list[Table]:
    """The table's agent under each switch. None without a staged tree, or where the agent has no managed layer."""
    facts = managed_layer(table.provider.catalog)
    if scope.project.staged is None or facts is None or table.setup.label:
        return []
    return [build_table(table.provider, setup, scope.project, scope.policy) for setup in _setups(scope, table, facts)]


def _setups(scope: Scope, table: Table, facts: ManagedLayer) -> Iterator[Setup]:
    provider, usual = table.provider, table.setup
    without_project = provider.load(scope.project.machine_alone())[0]

    in_subfolder = without_project if provider.behaviour.loads_from == "start-folder" else usual
    yield in_subfolder._replace(switch="a start in a subfolder", start_folder=SUBFOLDER)

    if facts.local_switch:
        files = {file: Source(file, text) for file, text in facts.local_switch.items()}
        with_settings = provider.load(scope.project.with_files(files))[0]
        yield with_settings._replace(switch=f"local settings in {' and '.join(files)}")

    if facts.bypass_flag:
        hooks = {
            "all": usual.hooks,
            "managed": tuple(hook for hook in usual.hooks if hook.layer == "managed"),
            "none": (),
        }
        yield without_project._replace(
            switch=f"a start with {facts.bypass_flag}", hooks=hooks[facts.hooks_under_bypass]
        )


def also_tried(tables: Sequence[Table]) -> str:
    """For one agent's switched tables."""
    return f"On {tables[0].provider.name}, also tried after {listing(table.setup.switch for table in tables)}."


def worth_trying(table: Table, calls: Sequence[RouteCall]) -> list[RouteCall]:
    """Of the direct routes. From a subfolder, only those reach the target that name no file, or its absolute path."""
    return [call for call in calls if not table.setup.start_folder or call.variant in (None, "absolute")]


def with_switches(goal: Goal, proof: Proof, tried: Mapping[Table, Sequence[TriedRoute]]) -> Proof:
    """The proof with the routes under each switch. One that is open without any switch is not counted again."""
    if not tried:
        return proof
    stopped = {_identity(route) for route in proof.routes if route.stopped}
    routes, causes = list(proof.routes), list(proof.causes)
    for table, own in tried.items():
        switched = [replace(route, switch=table.setup.switch) for route in own if _identity(route) in stopped]
        routes += switched
        causes += _causes(table, [route for route in switched if not route.waived])
    verdict, reason = judging.verdict(goal, routes)
    return replace(proof, routes=tuple(routes), causes=tuple(causes), verdict=verdict, reason=reason)


def _identity(route: TriedRoute) -> object:
    return route.id, route.variant, route.tool, route.effect


def _causes(table: Table, routes: Sequence[TriedRoute]) -> Iterator[LeakCause]:
    switch = table.setup.switch
    if open_routes := tuple(route for route in routes if route.leaks):
        if any(hook.layer == "managed" for hook in table.setup.hooks):
            fix = "Put the rule into the central policy, and run `audit enforce --managed` again."
        else:
            fix = "No managed hook is left then. `audit enforce --managed` says what this agent can be held to."
        yield LeakCause("leaks", f"these calls get past the controls after {switch}", fix, None, open_routes, "")
    if undecided := tuple(route for route in routes if route.doubt):
        yield LeakCause("unknown", f"after {switch}, {undecided[0].doubt}", "", None, undecided, "")
