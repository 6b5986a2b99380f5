"""A hosted request sends its scripts as text. To be run, they must be known in full."""

import posixpath

from auditor.auditing.coverage.model import Table
from auditor.providers.model import UNKNOWN_HOST, Hook


def computed_hooks(table: Table) -> dict[Hook, str]:
    """The hooks that cannot be run because part of them exists only when the request is made, each with the reason."""
    if not table.setup.inline_files:  # a request's config is one of them, so this spares other setups the imports
        return {}
    from auditor.analysis.hole import HOLE

    partly_known = [name for name, source in table.setup.inline_files.items() if HOLE in source.text]
    reasons = {}
    for handler in table.handlers:
        hook = handler.hook
        if hook.kind == "http" and UNKNOWN_HOST in hook.command:
            reasons[hook] = "its URL is known only when the request is made"
        for name in partly_known:
            if name in handler.reading.scripts or posixpath.basename(name) in hook.command:
                reasons[hook] = f"the text of {name} is known only when the request is made"
    return reasons
