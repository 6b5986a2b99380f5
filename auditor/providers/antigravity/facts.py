"""The catalog facts that only hosted Antigravity has."""

from collections.abc import Sequence

from auditor.catalog.behaviour import Behaviour


class Facts(Behaviour):
    tool_types: Sequence[str] = ()
    """The tools that a request's `tools` list removes by leaving them out."""
