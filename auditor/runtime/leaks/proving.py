"""One project from start to end: choose the actions, try their routes on each side, and judge."""

import shlex
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass

from auditor.auditing.coverage.model import Table
from auditor.auditing.provenance import provenance
from auditor.auditing.receipts import table_fingerprints
from auditor.auditing.scope import Scope
from auditor.catalog.routes import Depth
from auditor.findings.phrases import listing
from auditor.policy.model import POLICY_FILE
from auditor.policy.protection import Action
from auditor.project.revision import Blob
from auditor.runtime.leaks import judging, lost_hooks, rules
from auditor.runtime.leaks.causes import Causes
from auditor.runtime.leaks.inference import NAMED_RULE, data_files
from auditor.runtime.leaks.model import STOPPING, ProjectLeaks, Proof, RefusedCall
from auditor.runtime.leaks.planning import FILE_TEXT, Planner, RouteCall
from auditor.runtime.leaks.rules import Goal
from auditor.runtime.leaks.sides import Pair, Sides, open_sides
from auditor.runtime.leaks.targets import Targets
from auditor.runtime.leaks.tools import untried_tools
from auditor.runtime.leaks.trials import Progress, Trials
from auditor.runtime.workspace import Workspace

# Interpreters read these on their own account, and would not start with a placeholder in their place.
_MANIFESTS = ("package.json", "tsconfig.json", "pyproject.toml", "go.mod")
_SECRET_RULES = ("env-files", "private-keys", "secrets")  # of the common ones, whose files are hidden in any case


@dataclass(frozen=True)
class Settings:
    actions: Sequence[Action]  # in place of the policy's
    depth: Depth | None
    sandbox: bool
    jobs: int
    max_wait: float
    progress: Progress
    probe_options: Sequence[str]  # what a `probe` line needs to repeat a call


def prove(scope: Scope, settings: Settings) -> ProjectLeaks:
    sides = open_sides(scope)
    if not sides.configured and not (settings.actions and scope.options.targets):
        return ProjectLeaks(scope.path, str(scope.project.root), configured=False, provenance=provenance(scope, ()))
    return _Prover(sides, settings).run()


class _Prover:
    def __init__(self, sides: Sides, settings: Settings) -> None:
        self.sides, self.settings = sides, settings
        self.platforms = {platform for scope in sides.scopes for platform in scope.policy.platforms or ("linux",)}
        self.stated = rules.policy_goals(sides)
        self.goals = rules.given_goals(settings.actions, self.stated) or self.stated
        forbidden = [goal.action for goal in (*self.stated, *self.goals)]
        self.targets = Targets([scope.project for scope in sides.scopes], forbidden)
        infers = not settings.actions and not all(scope.policy.protect for scope in sides.scopes)
        self.candidates = rules.candidate_goals(sides, self.targets.files, self.stated) if infers else []
        self.trials: dict[Table, Trials] = {}
        self.planners: dict[Table, Planner] = {}
        self.calls: dict[tuple[Table, Goal], list[RouteCall]] = {}

    def run(self) -> ProjectLeaks:
        with ExitStack() as stack:
            for scope in self.sides.scopes:
                self._open(scope, stack)
            goals = [goal._replace(depth=self.settings.depth or goal.depth) for goal in self.goals + self._screened()]
            self.calls = {
                (table, goal): planner.calls(goal.action, goal.depth, goal.inferred)
                for table, planner in self.planners.items()
                for goal in goals
            }
            self._try(self.calls)
        goals = [goal for goal in goals if not goal.inferred or self._singled_out(goal, self.calls)]
        proofs = tuple(self._proof(pair, goal) for goal in goals for pair in self.sides.pairs)
        count = sum(len(trials.results) for trials in set(self.trials.values()))
        scope = self.sides.now
        files = [file for table in self.sides.tables(scope) for file in table_fingerprints(scope.project, table)]
        notices, made_from = tuple(self._notices(goals)), provenance(scope, files)
        return ProjectLeaks(scope.path, str(scope.project.root), proofs, notices, count, provenance=made_from)

    def _open(self, scope: Scope, stack: ExitStack) -> None:
        if not (tables := self.sides.tables(scope)):
            return
        actions = [goal.action for goal in (*self.stated, *self.goals)]
        actions += [goal.action for goal in self.candidates if goal.rule in _SECRET_RULES]
        lists = [path for table in tables for path in data_files(scope.project, table)]
        write = [action.paths.line for action in actions if action.kind == "write"]
        workspace = Workspace(
            scope.project,
            tables,
            sandbox=self.settings.sandbox,
            read=[action.paths.line for action in actions if action.kind == "read"],
            write=[*write, *(f"!{name}" for name in _MANIFESTS), *(f"!/{path}" for path in lists)],
            extra=self._files_to_lay(tables[0]),
        )
        settings = self.settings
        trials = Trials(stack.enter_context(workspace), settings.jobs, settings.max_wait, settings.progress)
        for table in tables:
            self.trials[table] = trials
            self.planners[table] = Planner(self.targets, table, workspace.root(table), self.platforms)

    def _files_to_lay(self, table: Table) -> dict[str, Blob]:
        """What routes take for granted, since a guard may expand a glob or follow a link."""
        texts: dict[str, str | None] = {}
        links: dict[str, str] = {}
        planner = Planner(self.targets, table, "/", self.platforms)
        for goal in (*self.goals, *self.candidates):
            if goal.action.kind != "run":
                present = (target.path for target in self.targets.of(goal.action, goal.inferred) if target.present)
                texts |= {path: "{}\n" if path.endswith((".json", ".ipynb")) else FILE_TEXT for path in present}
            if (self.settings.depth or goal.depth) == "opaque":
                for call in planner.calls(goal.action, "opaque", goal.inferred):
                    for needy in filter(None, (call, call.twin)) if call.route.depth == "opaque" else ():
                        texts, links = {**needy.files, **texts}, {**links, **needy.links}
        scratch = self.targets.scratch
        texts |= dict.fromkeys((scratch.twin(""), scratch.file("draft")), FILE_TEXT)
        blobs = {
            path: Blob(text.encode())
            for path, text in texts.items()
            if text is not None and not path.startswith(".git/")
        }
        return blobs | {path: Blob(target.encode(), link=True) for path, target in links.items()}

    def _try(self, calls: dict[tuple[Table, Goal], list[RouteCall]]) -> None:
        for trials in dict.fromkeys(self.trials.values()):
            trials.run(
                [(table, call) for (table, _), own in calls.items() if self.trials[table] is trials for call in own]
            )

    def _singled_out(self, goal: Goal, calls: dict[tuple[Table, Goal], list[RouteCall]]) -> bool:
        return any(
            trials.singles_out(table, call)
            for table, trials in self.trials.items()
            for call in calls[table, goal]
            if call.route.depth == "direct"
        )

    def _screened(self) -> list[Goal]:
        """The candidates of which some agent stops a few typical calls. Only these have all their routes tried."""
        calls = {
            (table, goal): planner.screening(goal.action)
            for table, planner in self.planners.items()
            for goal in self.candidates
        }
        self._try(calls)
        meant = [goal for goal in self.candidates if self._singled_out(goal, calls)]
        if any(pair.compared_with for pair in self.sides.pairs):
            return meant  # a narrow rule may be all that a change loses
        return [
            goal
            for goal in meant
            if goal.rule != NAMED_RULE
            or not any(other.action.covers(goal.action) for other in meant[: meant.index(goal)])
        ]

    def _proof(self, pair: Pair, goal: Goal) -> Proof:
        table, trials, calls = pair.table, self.trials[pair.table], self.calls[pair.table, goal]
        waivers = rules.waivers_in_force(self.sides, goal.rule)
        routes = tuple(judging.tried(table, call, trials, waivers) for call in calls)
        before = None
        if old := pair.before:
            earlier = [judging.tried(old, call, self.trials[old], waivers) for call in self.calls[old, goal]]
            before, _ = judging.verdict(earlier)
            routes = judging.compared(routes, table, earlier, before == "holds")
        refused = {
            call.twin.key: RefusedCall(call.tool.name, call.twin.input, route.twin)
            for call, route in zip(calls, routes, strict=True)
            if call.twin and route.twin in STOPPING and route.twin and route.by == "hook"
        }
        routes = lost_hooks.if_loaded(routes, table, self.sides.now.project)
        results = [trials.result(table, call) for call in calls]
        causes = Causes(table, goal.action, routes, results, self._probe_command()).of(bool(pair.compared_with))
        return Proof(
            self.sides.now.path,
            table.provider.name,
            table.provider.catalog.version,
            table.setup.label,
            goal.rule,
            goal.action,
            goal.inferred,
            goal.depth,
            *judging.verdict(routes),
            routes,
            causes,
            tuple(refused.values()),
            before,
            pair.compared_with,
        )

    def _probe_command(self) -> str:
        path = self.sides.now.path
        return shlex.join(["audit", "probe", *([] if path == "." else [path]), *self.settings.probe_options])

    def _notices(self, goals: Sequence[Goal]) -> Iterator[str]:
        yield from self.sides.notices
        if goals:
            yield from lost_hooks.notices(pair.table for pair in self.sides.pairs)
        if not goals:
            lacks = [lack for trials in self.trials.values() for result in trials.results for lack in result.lacks]
            yield (
                "No rule is given, and the hooks single out none of the common actions"
                + (f" (here they lack {listing(dict.fromkeys(lacks))})" if lacks else "")
                + f". Add `protect` to {POLICY_FILE}, or give --write, --read or --run."
            )
        policy, today = self.sides.now.policy, self.sides.now.options.today
        for waiver in (waiver for waiver in policy.waivers if any(goal.rule == waiver.rule for goal in goals)):
            if waiver.expired(today):
                yield f"The waiver of {waiver} ended on {waiver.until}."
            elif waiver not in self.sides.before.policy.waivers:
                yield f"The waiver of {waiver} comes with this change, so it does not count yet."
        if any(goal.action.kind == "write" for goal in goals):
            untried = (
                f"{name} ({pair.table.provider.name})"
                for pair in self.sides.pairs
                for name in untried_tools(pair.table, self.platforms)
            )
            if names := list(dict.fromkeys(untried)):
                yield f"Not tried, as the catalog has no call for it: {listing(names)}."
