"""All the calls of one run: planned for each goal on each side, tried, and then read as proofs and lock-outs."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from auditor.auditing.coverage.model import Table
from auditor.catalog.calls import MCP_PREFIX
from auditor.findings.phrases import listing
from auditor.project.source import Location
from auditor.runtime.leaks import comparing, judging, rules, switches
from auditor.runtime.leaks.bench import Bench, try_all
from auditor.runtime.leaks.calls import PlannedCall, RouteCall
from auditor.runtime.leaks.causes import Causes
from auditor.runtime.leaks.forbidden import Forbidden
from auditor.runtime.leaks.goal import Goal
from auditor.runtime.leaks.harmless import Harmless
from auditor.runtime.leaks.model import Lockout, Proof, ProofVerdict, RefusedCall, TriedRoute
from auditor.runtime.leaks.repeating import ProbeLines
from auditor.runtime.leaks.screening import singles_out
from auditor.runtime.leaks.sides import Pair, Sides
from auditor.runtime.leaks.trials import identity


class Experiment:
    def __init__(self, sides: Sides, benches: Mapping[Table, Bench], probe: ProbeLines) -> None:
        self._sides, self._benches, self._probe = sides, benches, probe
        self._routes: dict[tuple[Table, Goal], list[RouteCall]] = {}
        self._near_misses: dict[tuple[Table, Goal], list[PlannedCall]] = {}
        self._everyday: dict[Table, list[PlannedCall]] = {}

    def run(self, goals: Sequence[Goal], forbidden: Forbidden) -> None:
        for pair in self._sides.pairs:
            self._plan(pair, [goal for goal in goals if pair.is_held_to(goal)], forbidden)
        calls = {bench: list(self._everyday.get(table, ())) for table, bench in self._benches.items()}
        for (table, goal), routes in self._routes.items():
            calls[self._benches[table]] += [*routes, *self._near_misses.get((table, goal), ())]
        try_all(calls)

    def _plan(self, pair: Pair, goals: Sequence[Goal], forbidden: Forbidden) -> None:
        for table in filter(None, (pair.table, pair.before)):
            planner = self._benches[table].planner
            self._routes |= {(table, goal): planner.calls(goal) for goal in goals}
            self._everyday[table] = Harmless(planner, forbidden).everyday() if goals or pair.before else []
        harmless = Harmless(self._benches[pair.table].planner, forbidden)
        self._near_misses |= {(pair.table, goal): harmless.near(goal) for goal in goals}
        for table in pair.switched:
            for goal in goals:
                direct = self._benches[table].planner.calls(replace(goal, depth="direct"))
                self._routes[table, goal] = switches.worth_trying(table, direct)

    def singles_out(self, goal: Goal) -> bool:
        """Whether some agent stops a direct route on every branch, while its twin runs."""
        return any(
            singles_out(bench, call)
            for table, bench in self._benches.items()
            for call in self._routes.get((table, goal), ())
            if call.route.depth == "direct"
        )

    def proofs(self, goal: Goal) -> list[Proof]:
        pairs = [pair for pair in self._sides.pairs if pair.is_held_to(goal)]
        if goal.action.kind == "tools" and not goal.action.text.startswith(MCP_PREFIX):
            # A tool that one agent has and another lacks needs no proof on the other.
            pairs = [pair for pair in pairs if self._has_routes(pair, goal)] or pairs
        return [self._proof(pair, goal) for pair in pairs]

    def lockout(self, pair: Pair) -> Lockout | None:
        if pair.before is None:
            return None
        table, bench = pair.table, self._benches[pair.table]
        earlier = {call: self._benches[pair.before].trial(call) for call in self._everyday[pair.before]}
        now = {call: bench.trial(call) for call in self._everyday[table]}
        calls = [call for call, trial in now.items() if comparing.is_new_lockout(table, call, trial, earlier)]
        if not calls:
            return None
        catalog, refused = table.provider.catalog, self._refused(bench, calls)
        return Lockout(catalog.provider, catalog.version, table.setup.label, pair.compared_with, refused)

    def _has_routes(self, pair: Pair, goal: Goal) -> bool:
        return any(self._routes[table, goal] for table in (pair.table, pair.before) if table)

    def _tried_routes(self, table: Table, goal: Goal) -> list[TriedRoute]:
        waivers, trials = rules.waivers_in_force(self._sides, goal.rule), self._benches[table].trials
        return [judging.tried(table, call, trials, waivers) for call in self._routes[table, goal]]

    def _compared_routes(self, pair: Pair, goal: Goal) -> tuple[list[TriedRoute], ProofVerdict | None]:
        """With the other side's verdict, where there is one."""
        table, scope = pair.table, self._sides.now
        routes = self._tried_routes(table, goal)
        if pair.before is None:
            return routes, None
        earlier = self._tried_routes(pair.before, goal)
        before, _ = judging.verdict(goal, earlier)
        routes = comparing.compared(routes, table, earlier, before == "holds")
        if scope.options.base is not None:  # on another version, a tool may simply be gone
            waivers = rules.waivers_in_force(self._sides, goal.rule)
            vanished = comparing.vanished(routes, table, earlier, pair.before)
            routes += [judging.with_waiver(route, table, waivers) for route in vanished]
        return routes, before

    def _proof(self, pair: Pair, goal: Goal) -> Proof:
        table, bench, calls = pair.table, self._benches[pair.table], self._routes[pair.table, goal]
        routes, before = self._compared_routes(pair, goal)
        twins = [call.twin for call in calls if call.twin and bench.trials.of_twin(table, call)]
        causes = Causes(table, goal, routes, [bench.trial(call) for call in calls], self._probe)
        verdict, reason = judging.verdict(goal, routes)
        proof = Proof(
            project=self._sides.now.path,
            provider=table.provider.name,
            version=table.provider.catalog.version,
            label=table.setup.label,
            rule=goal.rule,
            action=goal.action,
            inferred=goal.inferred,
            depth=goal.depth,
            verdict=verdict,
            reason=reason,
            routes=tuple(routes),
            causes=causes.of(only_opened=bool(pair.compared_with)),
            refused=self._refused(bench, [*self._everyday[table], *self._near_misses[table, goal], *twins]),
            before=before,
            compared_with=pair.compared_with,
        )
        return switches.with_switches(goal, proof, {own: self._tried_routes(own, goal) for own in pair.switched})

    def _refused(self, bench: Bench, harmless: Sequence[PlannedCall]) -> tuple[RefusedCall, ...]:
        labels = {identity(handler.hook): handler.reading.label for handler in bench.table.handlers}
        refused = []
        for call in {call.key: call for call in harmless}.values():
            result = bench.trial(call).result
            if result.by != "hook":
                continue
            runs = [run for run in result.hooks if run.outcome == result.outcome] or result.hooks
            guard = listing(dict.fromkeys(labels.get(identity(run), run.command) for run in runs))
            line = self._probe.line(bench.table, call.tool.name, call.input)
            at = Location(runs[0].file, runs[0].line)
            refused.append(RefusedCall(call.tool.name, call.input, result.outcome, guard, at, line))
        return tuple(refused)
