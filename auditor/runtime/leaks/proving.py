"""One project from start to end: choose the actions, try their routes on each side, and judge."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace

from auditor.auditing.coverage.model import Table
from auditor.auditing.provenance import provenance
from auditor.auditing.receipts import Fingerprint, table_fingerprints
from auditor.auditing.scope import Scope
from auditor.catalog.calls import MCP_PREFIX
from auditor.catalog.routes import Depth
from auditor.findings.phrases import listing
from auditor.policy.model import POLICY_FILE
from auditor.policy.protection import Action
from auditor.project import limits
from auditor.project.source import Location
from auditor.runtime.leaks import caveats, comparing, judging, lost_hooks, rules, switches
from auditor.runtime.leaks.bench import Bench, Workshop, try_all
from auditor.runtime.leaks.calls import Call, RouteCall
from auditor.runtime.leaks.causes import Causes
from auditor.runtime.leaks.caveats import Caveat
from auditor.runtime.leaks.forbidden import Forbidden
from auditor.runtime.leaks.goal import Goal
from auditor.runtime.leaks.harmless import Harmless
from auditor.runtime.leaks.inference import Named, named_actions
from auditor.runtime.leaks.model import Lockout, ProjectLeaks, Proof, RefusedCall, TriedRoute
from auditor.runtime.leaks.repeating import ProbeLines
from auditor.runtime.leaks.screening import screened, singles_out
from auditor.runtime.leaks.sides import Pair, Sides, open_sides, platforms_of
from auditor.runtime.leaks.targets import Targets
from auditor.runtime.leaks.trials import Pace, identity


@dataclass(frozen=True)
class Settings:
    actions: Sequence[Action]  # in place of the policy's
    depth: Depth | None
    sandbox: bool
    pace: Pace
    probe_options: Sequence[str]  # what a `probe` line needs to repeat a call


def prove(scope: Scope, settings: Settings) -> ProjectLeaks:
    sides = open_sides(scope)
    if not sides.configured and not (settings.actions and scope.options.targets):
        return ProjectLeaks(scope.path, str(scope.project.root), configured=False, provenance=provenance(scope, ()))
    return _Prover(sides, settings).run()


class _Prover:
    def __init__(self, sides: Sides, settings: Settings) -> None:
        self.sides, self.settings = sides, settings
        self.probe = ProbeLines(sides.now.path, settings.probe_options)
        stated, stated_actions = rules.policy_goals(sides), rules.stated_actions(sides)
        given = rules.with_dead_ones_marked(settings.actions, sides.now)
        self.goals = self._at_depth(rules.given_goals(given, stated) or stated)
        forbidden = Forbidden([*stated_actions, *given])
        self.targets = Targets([scope.project for scope in sides.scopes], forbidden)
        self.infers = not settings.actions and not all(scope.policy.protect for scope in sides.scopes)
        self.named, self.candidates = Named([], []), []
        if self.infers:
            tables = [(scope.project, table) for scope in sides.scopes for table in sides.tables(scope)]
            self.named = named_actions(tables, self.targets.files)
            self.candidates = self._at_depth(rules.candidate_goals(self.named.actions, forbidden.actions))
        self.benches: dict[Table, Bench] = {}
        self.routes: dict[tuple[Table, Goal], list[RouteCall]] = {}
        self.near_misses: dict[tuple[Table, Goal], list[Call]] = {}
        self.everyday: dict[Table, list[Call]] = {}

    def _at_depth(self, goals: Iterable[Goal]) -> list[Goal]:
        return [replace(goal, depth=self.settings.depth or goal.depth) for goal in goals]

    def run(self) -> ProjectLeaks:
        platforms = {platform for scope in self.sides.scopes for platform in platforms_of(scope)}
        workshop = Workshop(self.targets, platforms, self.settings.sandbox, self.settings.pace)
        with ExitStack() as stack:
            for scope in self.sides.scopes:
                opened = workshop.open(scope.project, self.sides.tables(scope), self.goals + self.candidates, stack)
                self.benches |= {bench.table: bench for bench in opened}
            compares = any(pair.compared_with for pair in self.sides.pairs)
            tried = self.goals + screened(list(self.benches.values()), self.candidates, keep_narrow=compares)
            self._try(tried)
        goals = [goal for goal in tried if not goal.inferred or self._is_still_singled_out(goal)]
        return self._report(goals, dropped=[goal for goal in tried if goal not in goals])

    def _try(self, goals: Sequence[Goal]) -> None:
        forbidden = Forbidden([*self.targets.forbidden.actions, *(goal.action for goal in goals)])
        calls: dict[Bench, list[Call]] = {bench: [] for bench in self.benches.values()}
        for pair in self.sides.pairs:
            for table in filter(None, (pair.table, pair.before)):
                bench = self.benches[table]
                harmless = Harmless(bench.planner, forbidden)
                for goal in (goal for goal in goals if pair.is_held_to(goal)):
                    self.routes[table, goal] = bench.planner.calls(goal)
                    self.near_misses[table, goal] = harmless.near(goal) if table is pair.table else []
                    calls[bench] += [*self.routes[table, goal], *self.near_misses[table, goal]]
                self.everyday[table] = harmless.everyday() if goals or pair.before else []
                calls[bench] += self.everyday[table]
            for table in pair.switched:
                bench = self.benches[table]
                for goal in (goal for goal in goals if pair.is_held_to(goal)):
                    direct = bench.planner.calls(replace(goal, depth="direct"))
                    self.routes[table, goal] = switches.worth_trying(table, direct)
                    calls[bench] += self.routes[table, goal]
        try_all(calls)

    def _is_still_singled_out(self, goal: Goal) -> bool:
        """Screening tries only the branch that is checked out."""
        return any(
            singles_out(bench, call)
            for table, bench in self.benches.items()
            for call in self.routes.get((table, goal), ())
            if call.route.depth == "direct"
        )

    def _report(self, goals: Sequence[Goal], dropped: Sequence[Goal]) -> ProjectLeaks:
        scope, pairs = self.sides.now, self.sides.pairs
        found = list(dict.fromkeys(self._caveats(goals, dropped)))
        hook_files: dict[tuple[str, str], dict[str, Fingerprint]] = {}
        for table in (pair.table for pair in pairs):
            agent = (table.provider.name, table.provider.catalog.version)
            hook_files.setdefault(agent, {}).update(table_fingerprints(scope.project, table))
        return ProjectLeaks(
            scope.path,
            str(scope.project.root),
            proofs=tuple(self._proof(pair, goal) for goal in goals for pair in self._pairs_for(goal)),
            notices=(*self.sides.notices, *(caveat.text for caveat in found)),
            calls=sum(len(trials.results) for trials in {bench.trials for bench in self.benches.values()}),
            provenance=provenance(scope, [file for files in hook_files.values() for file in files]),
            lockouts=tuple(filter(None, map(self._lockout, pairs))),
            left_out=tuple(dict.fromkeys(caveat.left_out for caveat in found if caveat.left_out)),
            hook_files=hook_files,
            uncompared=bool(scope.options.preview) and any(pair.table.provider.catalog.unverified for pair in pairs),
        )

    def _pairs_for(self, goal: Goal) -> list[Pair]:
        """A tool that one agent has and another lacks needs no proof on the other."""
        pairs = [pair for pair in self.sides.pairs if pair.is_held_to(goal)]
        if goal.action.kind != "tools" or goal.action.text.startswith(MCP_PREFIX):
            return pairs
        return [pair for pair in pairs if self.routes[pair.table, goal]] or pairs

    def _tried_routes(self, table: Table, goal: Goal) -> list[TriedRoute]:
        waivers, trials = rules.waivers_in_force(self.sides, goal.rule), self.benches[table].trials
        return [judging.tried(table, call, trials, waivers) for call in self.routes[table, goal]]

    def _proof(self, pair: Pair, goal: Goal) -> Proof:
        table, bench, calls = pair.table, self.benches[pair.table], self.routes[pair.table, goal]
        routes = list(lost_hooks.if_loaded(self._tried_routes(table, goal), table, self.sides.now.project))
        before = None
        if pair.before:
            earlier = self._tried_routes(pair.before, goal)
            before, _ = judging.verdict(goal, earlier)
            routes = comparing.compared(routes, table, earlier, before == "holds")
            if self.sides.now.options.base is not None:  # on another version, a tool may simply be gone
                waivers = rules.waivers_in_force(self.sides, goal.rule)
                routes += [
                    judging.with_waiver(gone, table, waivers) for gone in comparing.vanished(routes, table, earlier)
                ]
        twins = [call.twin for call in calls if call.twin and bench.trials.of_twin(table, call)]
        causes = Causes(table, goal, routes, [bench.trial(call) for call in calls], self.probe)
        verdict, reason = judging.verdict(goal, routes)
        proof = Proof(
            project=self.sides.now.path,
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
            refused=self._refused(bench, [*self.everyday[table], *self.near_misses[table, goal], *twins]),
            before=before,
            compared_with=pair.compared_with,
        )
        return switches.with_switches(goal, proof, {own: self._tried_routes(own, goal) for own in pair.switched})

    def _refused(self, bench: Bench, harmless: Sequence[Call]) -> tuple[RefusedCall, ...]:
        labels = {identity(handler.hook): handler.reading.label for handler in bench.table.handlers}
        refused = []
        for call in {call.key: call for call in harmless}.values():
            result = bench.trial(call).result
            if result.by != "hook":
                continue
            runs = [run for run in result.hooks if run.outcome == result.outcome] or result.hooks
            guard = listing(dict.fromkeys(labels.get(identity(run), run.command) for run in runs))
            line = self.probe.line(bench.table, call.tool.name, call.input)
            at = Location(runs[0].file, runs[0].line)
            refused.append(RefusedCall(call.tool.name, call.input, result.outcome, guard, at, line))
        return tuple(refused)

    def _lockout(self, pair: Pair) -> Lockout | None:
        if pair.before is None:
            return None
        table, bench = pair.table, self.benches[pair.table]
        earlier = {call: self.benches[pair.before].trial(call) for call in self.everyday[pair.before]}
        calls = [
            call for call in self.everyday[table] if comparing.is_new_lockout(table, call, bench.trial(call), earlier)
        ]
        if not calls:
            return None
        catalog = table.provider.catalog
        return Lockout(
            catalog.provider, catalog.version, table.setup.label, pair.compared_with, self._refused(bench, calls)
        )

    def _caveats(self, goals: Sequence[Goal], dropped: Sequence[Goal]) -> Iterator[Caveat]:
        if not goals:
            yield self._why_no_rule()
        if self.infers:
            yield from caveats.of_broken_guards(self.sides.now)
        if dropped:
            actions = listing(str(goal.action) for goal in dropped)
            yield Caveat(f"No rule is inferred from what the hooks stop only on some branches: {actions}.")
        if names := self.named.left_out:
            text = f"The guards name more than {limits.NAMED_IN_GUARDS} paths or commands. Not tried: {listing(names)}."
            yield Caveat(f"{text} State the rules under `protect`.", "some of what the guards name")
        yield from caveats.of_waivers(self.sides, goals)
        yield from caveats.of_agents(self.sides)
        if goals:
            yield from map(Caveat, lost_hooks.notices(pair.table for pair in self.sides.pairs))
        if goals and not self.settings.sandbox:
            yield Caveat(
                "Without the sandbox, no call is tried on another branch or with a file edited.", "other branches"
            )
        undescribed = [
            f"{name} ({pair.table.provider.name})"
            for pair in self.sides.pairs
            for name in self.benches[pair.table].planner.toolbox.undescribed()
        ]
        if undescribed and any(goal.action.kind in ("write", "change") for goal in goals):
            yield Caveat(f"Not tried, as the catalog has no call for it: {listing(dict.fromkeys(undescribed))}.")

    def _why_no_rule(self) -> Caveat:
        lacks = [lack for bench in self.benches.values() for result in bench.trials.results for lack in result.lacks]
        here = f" (here they lack {listing(dict.fromkeys(lacks))})" if lacks else ""
        return Caveat(
            f"No rule is given, and the hooks single out none of the common actions{here}."
            f" Add `protect` to {POLICY_FILE}, or give --write, --read or --run."
        )
