"""Where one table's calls are planned and tried: a workspace with the files that the routes take for granted."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass

from auditor.auditing.coverage.model import Table
from auditor.policy.protection import PATH_KINDS
from auditor.project.revision import Blob
from auditor.project.view import Project
from auditor.runtime.leaks.calls import PlannedCall
from auditor.runtime.leaks.file_routes import FILE_TEXT
from auditor.runtime.leaks.goal import Goal
from auditor.runtime.leaks.guard_text import data_files
from auditor.runtime.leaks.path_values import SOURCE_TEXT
from auditor.runtime.leaks.planning import Planner
from auditor.runtime.leaks.repository import TOPIC_BRANCH
from auditor.runtime.leaks.switches import SUBFOLDER
from auditor.runtime.leaks.targets import Targets
from auditor.runtime.leaks.trials import Job, Pace, RouteTrials, Trial
from auditor.runtime.workspace import Workspace

# Interpreters read these on their own account, and would not start with a placeholder in their place.
_MANIFESTS = ("package.json", "tsconfig.json", "pyproject.toml", "go.mod")
_SECRET_RULES = ("env-files", "private-keys", "secrets")  # of the common ones, whose files are hidden in any case


@dataclass(frozen=True, eq=False)
class Bench:
    project: Project
    table: Table
    planner: Planner
    trials: RouteTrials

    def trial(self, call: PlannedCall) -> Trial:
        return self.trials.of(self.table, call)


@dataclass(frozen=True)
class Workshop:
    """What all benches of one run have in common."""

    targets: Targets
    platforms: Collection[str]
    sandbox: bool
    pace: Pace

    def open(self, project: Project, tables: Sequence[Table], goals: Sequence[Goal], stack: ExitStack) -> list[Bench]:
        """A bench for each table, which lasts as long as `stack`. `goals` are all that may be tried."""
        if not tables:
            return []
        hidden = [*self.targets.forbidden.actions, *(goal.action for goal in goals if goal.rule in _SECRET_RULES)]
        lists = [path for table in tables for path in data_files(project, table)]
        hidden = [action for action in hidden if action.kind in PATH_KINDS and not action.paths.place]
        write = [action.paths.line for action in hidden if action.kind != "read"]
        workspace = Workspace(
            project,
            tables,
            sandbox=self.sandbox,
            read=[action.paths.line for action in hidden if action.kind == "read"],
            write=[*write, *(f"!{name}" for name in _MANIFESTS), *(f"!/{path}" for path in lists)],
            extra=self._files_to_lay(tables[0], goals),
        )
        repository = self.targets.repository
        branches = [name for name in (TOPIC_BRANCH, repository.default_branch) if name != repository.branch]
        trials = RouteTrials(stack.enter_context(workspace), self.pace, branches)
        return [Bench(project, table, self._planner(table, workspace.root(table)), trials) for table in tables]

    def _planner(self, table: Table, root: str) -> Planner:
        return Planner(self.targets, table, root, self.platforms, self.sandbox)

    def _files_to_lay(self, table: Table, goals: Sequence[Goal]) -> dict[str, Blob]:
        """What routes take for granted, since a guard may expand a glob, open an archive or follow a link."""
        scratch, planner = self.targets.scratch, self._planner(table, "/")
        texts = {scratch.twin(): FILE_TEXT, scratch.file("draft"): SOURCE_TEXT}
        if self.targets.projects[0].staged:
            texts[f"{SUBFOLDER}/notes.txt"] = FILE_TEXT
        links: dict[str, str] = {}
        for goal in goals:
            if goal.action.dead:
                continue
            if named := goal.named:
                texts |= {**named.files, **named.untracked, **{f"~/{path}": text for path, text in named.home.items()}}
            if goal.action.kind in PATH_KINDS:
                present = [target.path for target in self.targets.of(goal.action, goal.inferred) if target.present]
                texts |= {path: '{"x": 1}\n' if path.endswith((".json", ".ipynb")) else FILE_TEXT for path in present}
            if goal.depth != "direct":
                for call in planner.needing_helpers(goal):
                    texts |= {path: text for path, text in call.files.items() if text and scratch.is_helper(path)}
                    links |= call.links
        blobs = {path: Blob(text.encode()) for path, text in texts.items() if not path.startswith((".git/", "//"))}
        return blobs | {path: Blob(target.encode(), link=True) for path, target in links.items()}


def try_all(calls: Mapping[Bench, Sequence[PlannedCall]], *, varied: bool = True) -> None:
    """Benches that share a workspace are tried in one batch, which keeps every processor busy."""
    batches: dict[RouteTrials, list[Job]] = {}
    for bench, own in calls.items():
        batches.setdefault(bench.trials, []).extend(Job(bench.table, call) for call in own)
    for trials, jobs in batches.items():
        trials.run(jobs, varied=varied)
