"""The catalog facts that only Qwen Code has."""

from auditor.catalog.behaviour import Behaviour


class Facts(Behaviour):
    tool_hooks: bool = True
    """Tool calls fire hooks."""

    substitutes_folder: bool = False
    """The project variables in a command are replaced with the quoted path before bash sees them."""
