"""What trying the hooks cannot show: the circumstances in which the agent does not load them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from auditor.auditing.coverage.model import Table
from auditor.project.view import Project
from auditor.providers.enforcement import lost_when, never_loaded
from auditor.runtime.leaks.model import TriedRoute


def _rests_on_project(table: Table) -> bool:
    """Whether it has guards, and all of them are the project's."""
    layers = {guard.hook.layer for guard in table.guards}
    return bool(layers) and layers.isdisjoint(("user", "managed"))


def if_loaded(routes: Iterable[TriedRoute], table: Table, project: Project) -> tuple[TriedRoute, ...]:
    """A stop by a hook that the agent never reads proves nothing."""
    doubt = never_loaded(table.provider.catalog, project) if _rests_on_project(table) else ""
    return tuple(replace(route, doubt=doubt) if doubt and route.by == "hook" else route for route in routes)


def notices(tables: Iterable[Table]) -> Iterator[str]:
    catalogs = {table.provider.name: table.provider.catalog for table in tables if _rests_on_project(table)}
    return lost_when(list(catalogs.values()))
