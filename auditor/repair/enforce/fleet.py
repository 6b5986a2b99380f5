"""`enforce` on several projects, of which one that is refused does not hold up the others."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from auditor.auditing.fleet import Fleet, find_fleet
from auditor.auditing.members import project_paths
from auditor.auditing.scope import Options
from auditor.policy.loading import require_central
from auditor.project.errors import explain
from auditor.repair.enforce.layers import project_layer
from auditor.repair.enforce.planning import NoRules, plan
from auditor.repair.enforce.results import Plan, Request


class Member(NamedTuple):
    """One project. It has no plan where it is refused, or where it has no rules."""

    path: str
    plan: Plan | None = None
    error: str = ""


def enforce_each(
    paths: Sequence[str], options: Options, request: Request, *, recursive: bool, write: bool
) -> Iterator[Member]:
    require_central(options.policy)
    fleet = find_fleet(paths, options.library) if recursive else Fleet(list(paths), {}, set())
    for path in project_paths(fleet, options):
        if path in fleet.unreadable:
            yield Member(path, error=fleet.unreadable[path])
            continue
        try:
            planned = plan(project_layer(path), options, request)
            if write:
                planned.carry_out()
            yield Member(path, planned)
        except NoRules:
            yield Member(path)
        except Exception as error:
            yield Member(path, error=explain(error))
