"""What a check is given."""

from datetime import date
from typing import NamedTuple

from auditor.auditing.coverage.model import Table
from auditor.auditing.results import VersionSource
from auditor.catalog.model import Catalog
from auditor.policy.model import Policy
from auditor.providers.model import Pin


class Audited(NamedTuple):
    """One setup of one agent at one version. A check is `def check(audited) -> Iterator[Finding]`.

    The engine fills in each finding's provider and version.
    """

    table: Table
    version_source: VersionSource
    pins: tuple[Pin, ...]
    policy: Policy
    today: date

    @property
    def catalog(self) -> Catalog:
        return self.table.provider.catalog
