"""What trying the hooks cannot show: the circumstances in which the agent does not load them."""

from collections.abc import Iterable, Iterator

from auditor.auditing.coverage.model import Table
from auditor.providers.enforcement import lost_when


def _rests_on_project(table: Table) -> bool:
    """Whether it has guards, and all of them are the project's."""
    layers = {guard.hook.layer for guard in table.guards}
    return bool(layers) and layers.isdisjoint(("user", "managed"))


def notices(tables: Iterable[Table]) -> Iterator[str]:
    catalogs = {table.provider.name: table.provider.catalog for table in tables if _rests_on_project(table)}
    return lost_when(list(catalogs.values()))
