"""The catalog facts that only Kiro has."""

from auditor.catalog.behaviour import Behaviour


class Facts(Behaviour):
    silent_exit_2_blocks: bool | None = None
    """Exit 2 blocks even with nothing on stderr. Unset where not known."""
