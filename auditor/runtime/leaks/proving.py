"""One project from start to end: choose the actions, try their routes on each side, and judge."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace

from auditor.auditing.coverage.model import Table
from auditor.auditing.provenance import provenance
from auditor.auditing.receipts import Fingerprint, table_fingerprints
from auditor.auditing.scope import Scope
from auditor.catalog.routes import Depth
from auditor.findings.phrases import listing
from auditor.policy.model import POLICY_FILE
from auditor.policy.protection import Action
from auditor.project import limits
from auditor.runtime.leaks import caveats, lost_hooks, rules
from auditor.runtime.leaks.bench import Bench, Workshop
from auditor.runtime.leaks.caveats import Caveat
from auditor.runtime.leaks.experiment import Experiment
from auditor.runtime.leaks.forbidden import Forbidden
from auditor.runtime.leaks.goal import Goal
from auditor.runtime.leaks.inference import Named, named_actions
from auditor.runtime.leaks.model import ProjectLeaks
from auditor.runtime.leaks.repeating import ProbeLines
from auditor.runtime.leaks.screening import screened
from auditor.runtime.leaks.sides import Sides, open_sides, platforms_of
from auditor.runtime.leaks.targets import Targets
from auditor.runtime.leaks.trials import Pace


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
        self.experiment = Experiment(sides, self.benches, ProbeLines(sides.now.path, settings.probe_options))

    def _at_depth(self, goals: Iterable[Goal]) -> list[Goal]:
        return [replace(goal, depth=self.settings.depth or goal.depth) for goal in goals]

    def run(self) -> ProjectLeaks:
        """Try the stated goals, and the inferred ones that the hooks seem to stop, on each side."""
        platforms = {platform for scope in self.sides.scopes for platform in platforms_of(scope)}
        workshop = Workshop(self.targets, platforms, self.settings.sandbox, self.settings.pace)
        with ExitStack() as stack:
            for scope in self.sides.scopes:
                opened = workshop.open(scope.project, self.sides.tables(scope), self.goals + self.candidates, stack)
                self.benches |= {bench.table: bench for bench in opened}
            compares = any(pair.compared_with for pair in self.sides.pairs)
            tried = self.goals + screened(list(self.benches.values()), self.candidates, keep_narrow=compares)
            inferred = [goal.action for goal in tried if goal.inferred]
            self.experiment.run(tried, Forbidden([*self.targets.forbidden.actions, *inferred]))
        # Screening tries only the branch that is checked out.
        goals = [goal for goal in tried if not goal.inferred or self.experiment.singles_out(goal)]
        return self._report(goals, dropped=[goal for goal in tried if goal not in goals])

    def _report(self, goals: Sequence[Goal], dropped: Sequence[Goal]) -> ProjectLeaks:
        """The proofs of `goals`, with all that limits them. `dropped` were inferred, and proved to be no rule."""
        scope, pairs = self.sides.now, self.sides.pairs
        found_caveats = list(dict.fromkeys(self._caveats(goals, dropped)))
        hook_files = self._hook_files()
        all_trials = {bench.trials for bench in self.benches.values()}  # a set, as benches can share theirs
        lockouts = [self.experiment.lockout(pair) for pair in pairs]
        has_unknown_release = any(pair.table.provider.catalog.unverified for pair in pairs)
        return ProjectLeaks(
            scope.path,
            str(scope.project.root),
            proofs=tuple(proof for goal in goals for proof in self.experiment.proofs(goal)),
            notices=(*self.sides.notices, *(caveat.text for caveat in found_caveats)),
            calls=sum(len(trials.results) for trials in all_trials),
            provenance=provenance(scope, [file for files in hook_files.values() for file in files]),
            lockouts=tuple(lockout for lockout in lockouts if lockout),
            left_out=tuple(dict.fromkeys(caveat.left_out for caveat in found_caveats if caveat.left_out)),
            hook_files=hook_files,
            uncompared=bool(scope.options.preview) and has_unknown_release,
        )

    def _hook_files(self) -> dict[tuple[str, str], dict[str, Fingerprint]]:
        """By agent and version, the fingerprint of each file on which its hooks rest."""
        by_agent: dict[tuple[str, str], dict[str, Fingerprint]] = {}
        for pair in self.sides.pairs:
            provider = pair.table.provider
            files = by_agent.setdefault((provider.name, provider.catalog.version), {})
            files.update(table_fingerprints(self.sides.now.project, pair.table))
        return by_agent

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
