"""What is tried: a project as it is, and under --base or --preview also as it was."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from auditor.auditing.coverage.model import Table
from auditor.auditing.coverage.table import build_table
from auditor.auditing.engine import nothing_to_preview, preview, preview_catalogs
from auditor.auditing.scope import Scope
from auditor.runtime.leaks.goal import Goal
from auditor.runtime.leaks.switches import also_tried, switched_tables


class Pair(NamedTuple):
    table: Table
    before: Table | None = None
    compared_with: str = ""
    switched: Sequence[Table] = ()  # the same agent after each try to switch its guards off

    def is_held_to(self, goal: Goal) -> bool:
        """An inferred rule is only for the configurations that it was inferred from."""
        tables = filter(None, (self.table, self.before))
        return not goal.inferred or any(table.setup.label in goal.labels for table in tables)


@dataclass(frozen=True)
class Sides:
    now: Scope
    before: Scope  # the same as `now`, except under --base
    pairs: list[Pair]
    notices: tuple[str, ...] = ()

    @property
    def scopes(self) -> list[Scope]:
        return [self.now] if self.before is self.now else [self.now, self.before]

    def tables(self, scope: Scope) -> list[Table]:
        """Those whose hooks run in this scope's project."""
        current = [table for pair in self.pairs for table in (pair.table, *pair.switched) if scope is self.now]
        return current + [pair.before for pair in self.pairs if pair.before and scope is self.before]

    @property
    def configured(self) -> bool:
        named = self.now.options.targets or self.now.policy.targets
        has_files = any(table.setup.files for scope in self.scopes for table in self.tables(scope))
        return has_files or bool(named and self.now.policy.protect)


def open_sides(scope: Scope) -> Sides:
    if scope.options.base is not None:
        return _with_base(scope)
    if scope.options.preview is None:
        tables = [table for agent in scope.agents for table in scope.tables(agent)]
        pairs = [Pair(table, switched=switched_tables(scope, table)) for table in tables]
        return Sides(scope, scope, pairs, tuple(also_tried(pair.switched) for pair in pairs if pair.switched))

    catalogs = preview_catalogs(scope)
    if scope.agents and not catalogs:
        raise nothing_to_preview(scope)
    pairs = [
        Pair(side.table, side.before, side.compared_with)
        for agent in scope.agents
        if agent.provider.name in catalogs
        for side in preview(scope, agent, catalogs[agent.provider.name])
    ]
    others = dict.fromkeys(agent.provider.name for agent in scope.agents if agent.provider.name not in catalogs)
    notice = f"{scope.options.preview} is not a version of {' or '.join(others)}, so that was not tried."
    return Sides(scope, scope, pairs, (notice,) if others else ())


def _with_base(scope: Scope) -> Sides:
    """A change is tried on the base's platforms and versions too, so that it cannot hide a gap by dropping one."""
    from auditor.auditing.pull_request import both_sides

    old, new, examined, notices = both_sides(scope)
    pairs = [Pair(side.table, side.before, side.compared_with) for side in examined]
    paired = {(pair.before.provider.name, pair.before.provider.catalog.version) for pair in pairs if pair.before}
    for agent in old.agents:
        if (agent.provider.name, agent.provider.catalog.version) not in paired:
            earlier = {table.setup.label: table for table in old.tables(agent)}
            tables = [table for table in new.tables(agent) if table.setup.label in earlier]
            pairs += [Pair(table, earlier[table.setup.label], scope.options.base or "") for table in tables]
    if not set(platforms_of(old)) <= set(platforms_of(new)):
        policy = new.policy._replace(platforms=tuple(dict.fromkeys((*platforms_of(new), *platforms_of(old)))))
        pairs = [
            pair._replace(table=build_table(pair.table.provider, pair.table.setup, new.project, policy))
            for pair in pairs
        ]
    return Sides(new, old, pairs, tuple(notices))


def platforms_of(scope: Scope) -> Sequence[str]:
    return scope.policy.platforms or ("linux",)
