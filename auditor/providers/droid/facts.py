"""The catalog facts that only Droid has."""

from collections.abc import Sequence

from auditor.catalog.behaviour import Behaviour


class Facts(Behaviour):
    hooks_files: Sequence[str] = ()
    """The places of the hooks file. Only the first that exists is read."""
