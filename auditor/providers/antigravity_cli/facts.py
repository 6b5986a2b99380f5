"""The catalog facts that only local Antigravity has."""

from collections.abc import Sequence

from auditor.catalog.behaviour import Behaviour


class Facts(Behaviour):
    bom_loads: bool = False
    """A hooks file may start with a byte order mark."""

    event_in_payload: bool = False
    """The payload has `hookEventName` and `cwd`."""

    deny_ignored_for: Sequence[str] = ()
    """The tools that are reported to run although a hook denied the call."""

    strict_shape: bool = True
    """The hooks file is decoded into fixed types. Recorded as evidence; changing it has no effect."""
