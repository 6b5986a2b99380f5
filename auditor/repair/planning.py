"""Audit, apply and audit again, in memory, until no repair is left."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from auditor.auditing.checks import trust
from auditor.auditing.coverage.model import Table
from auditor.auditing.engine import Examined, audit_scope, examine, preview, preview_catalogs, stamped
from auditor.auditing.results import ProjectReport
from auditor.auditing.scope import Agent, Scope, scope_of
from auditor.findings.model import RANK, Finding, Repair
from auditor.policy.applying import sift
from auditor.project.source import Source
from auditor.project.view import Project
from auditor.syntax.edits import Edit


@dataclass(frozen=True)
class RepairStep:
    finding: Finding
    repair: Repair
    withheld: str = ""  # why it was not made


@dataclass(frozen=True)
class RepairPlan:
    made: tuple[RepairStep, ...]
    withheld: tuple[RepairStep, ...]
    files: Mapping[str, tuple[Source, Source]]  # by real path: before and after
    executables: tuple[str, ...]
    revoked: tuple[Finding, ...]  # trust that the edits cost
    report: ProjectReport  # the audit of the result


@dataclass(frozen=True)
class _State:
    scope: Scope
    other_agents: Scope
    tables: tuple[Table, ...]  # of every agent that reads the project's files, audited or not
    steps: tuple[RepairStep, ...]
    files: Mapping[str, Source]


def plan(scope: Scope, *, unsafe: bool = False) -> RepairPlan:
    start = state = _audit_state(scope, _other_agents(scope), {})
    made: list[RepairStep] = []
    refused: dict[Repair, str] = {}
    batch_size = None
    seen = {_snapshot(state.files, [])}
    while batch := _disjoint(scope.project, _allowed_steps(state.steps, refused, unsafe))[:batch_size]:
        trial = _applied(state, batch)
        snapshot = _snapshot(trial.files, [*made, *batch])
        regression = _regression(state.tables, trial.tables) or (
            "it would undo another repair" if snapshot in seen else ""
        )
        if not regression:
            state, batch_size = trial, None
            made += batch
            seen.add(snapshot)
        elif len(batch) > 1:
            batch_size = len(batch) // 2
        else:
            refused[batch[0].repair], batch_size = regression, None
    withheld = (replace(step, withheld=refused.get(step.repair, "it needs --unsafe")) for step in state.steps)
    pairs = zip(start.tables, state.tables, strict=False)
    return RepairPlan(
        tuple(made),
        tuple(withheld),
        {path: (_source(scope.project, path), source) for path, source in state.files.items()},
        _executables(made),
        tuple(finding for old, new in pairs for finding in stamped(new, trust.revoked(old, new))),
        audit_scope(state.scope),
    )


def _allowed_steps(steps: Sequence[RepairStep], refused: Mapping[Repair, str], unsafe: bool) -> list[RepairStep]:
    return [step for step in steps if step.repair not in refused and (unsafe or not step.repair.unsafe)]


def _executables(steps: Sequence[RepairStep]) -> tuple[str, ...]:
    return tuple(sorted({step.repair.make_executable for step in steps} - {""}))


def _snapshot(files: Mapping[str, Source], steps: Sequence[RepairStep]) -> object:
    return frozenset(files.items()), _executables(steps)


def _other_agents(scope: Scope) -> Scope:
    """The agents and versions that `--target` or a file's path leaves out, but that read the project all the same."""
    if not scope.options.targets and scope.project.root.samefile(scope.path):
        return scope._replace(agents=())
    everyone = scope_of(scope.path, scope.project, replace(scope.options, targets=()))
    audited = {agent.provider.name for agent in scope.agents}
    # Where nothing else pins a version, the one in --target is the one in use.
    others = (
        agent for agent in everyone.agents if agent.provider.name not in audited or agent.version_source != "newest"
    )
    return everyone._replace(agents=tuple(others))


def _audit_state(scope: Scope, other_agents: Scope, files: Mapping[str, Source]) -> _State:
    audited = list(_examined(scope))
    other_agents = other_agents._replace(project=scope.project)
    standing, _ = sift(
        scope.policy, [finding for result in audited for finding in result.findings], scope.options.today
    )
    steps = []
    covered: set[object] = set()
    for finding in sorted(standing, key=lambda finding: -RANK[finding.severity]):
        if (repair := finding.repair) and _within(scope.project, repair):
            # Several findings, agents or versions can ask for the same change.
            changes = {(change, repair.unsafe) for change in repair.edits or (repair.make_executable,)}
            if not changes <= covered:
                steps.append(RepairStep(finding, repair))
                covered |= changes
    tables = [
        *(result.table for result in audited),
        *(table for agent in other_agents.agents for table in other_agents.tables(agent)),
    ]
    return _State(scope, other_agents, tuple(tables), tuple(steps), files)


def _examined(scope: Scope) -> Iterator[Examined]:
    """Under --preview, both versions."""
    previewed = preview_catalogs(scope)
    for agent in scope.agents:
        if new := previewed.get(agent.provider.name):
            yield from preview(scope, agent, new)
            if agent.version_source == "newest":
                agent = Agent(type(agent.provider)(scope.options.library.previous(new)), "option")
        yield from examine(scope, agent)


def _within(project: Project, repair: Repair) -> bool:
    """Home and managed files are read under --user, but never written."""
    paths = [edit.file for edit in repair.edits] or [repair.make_executable]
    return all(path and not path.startswith("~/") and project.kind(path) == "file" for path in paths)


def _real(project: Project, path: str) -> str:
    return project.resolve(path) or path


def _source(project: Project, path: str) -> Source:
    return project.read(path) or Source(path, "")


def _disjoint(project: Project, steps: Sequence[RepairStep]) -> list[RepairStep]:
    """Steps whose edits do not touch. The others are worked out again in the next round."""
    taken: dict[str, list[Edit]] = defaultdict(list)
    chosen = []
    for step in steps:
        edits = [(taken[_real(project, edit.file)], edit) for edit in step.repair.edits]
        if not any(edit.start <= other.end and other.start <= edit.end for others, edit in edits for other in others):
            chosen.append(step)
            for others, edit in edits:
                others.append(edit)
    return chosen


def _applied(state: _State, steps: Sequence[RepairStep]) -> _State:
    scope, project = state.scope, state.scope.project
    by_file: dict[str, set[tuple[int, int, str]]] = defaultdict(set)
    for edit in (edit for step in steps for edit in step.repair.edits):
        by_file[_real(project, edit.file)].add((edit.start, edit.end, edit.text))
    files = {path: _spliced(_source(project, path), sorted(edits)) for path, edits in by_file.items()}
    # A config at an unknown path is also mounted at its agent's usual path, so both copies are edited.
    places = {place: files[source.path] for place, source in project.overlay.items() if source.path in files}
    project = project.with_files({**files, **places})
    for path in _executables(steps):
        project = project.with_executable(path)
    return _audit_state(scope._replace(project=project), state.other_agents, {**state.files, **files})


def _spliced(source: Source, edits: Sequence[tuple[int, int, str]]) -> Source:
    spans = pairwise([(0, 0, ""), *edits, (len(source.text), 0, "")])
    return replace(source, text="".join(source.text[end:start] + text for (_, end, _), (start, _, text) in spans))


def _regression(before: Sequence[Table], after: Sequence[Table]) -> str:
    """What some agent would lose. A call that arrives under another name counts: the script may test for the old."""
    kept = {reach for table in after for reach in _reach(table)}
    for table in before:
        for reach in _reach(table):
            if reach not in kept:
                return f"on {reach[0]}, {reach[1]}"
    return next((f"{agent} would reject {file}" for agent, file in sorted(_rejected(after) - _rejected(before))), "")


def _rejected(tables: Sequence[Table]) -> set[tuple[str, str]]:
    findings = ((table, defect.finding) for table in tables for defect in table.setup.defects)
    return {
        (table.provider.name, finding.file or "") for table, finding in findings if finding.rule == "config-rejected"
    }


def _reach(table: Table) -> Iterator[tuple[str, str, object]]:
    agent = f"{table.provider.name} {table.provider.catalog.version}"
    for name, row in table.rows.items():
        if row.coverage == "removed":
            yield agent, f"nothing would remove {name} any more", table.setup.label
    for handler in table.handlers:
        label, hook = handler.reading.label, handler.hook
        place = (table.setup.label, handler.reading.identity, hook.event.name)
        if hook.event.phase == "other":
            yield agent, f"{label} would no longer run", place
        for name, selection in handler.selections.items():
            if selection.selected:
                yield agent, f"{name} would no longer reach {label} as {selection.name}", place
            if selection.selected and handler.may_stop(name):
                yield agent, f"{label} could no longer block {name}", place
