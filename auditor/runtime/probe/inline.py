"""A hosted request sends its scripts as text. To be run they need a folder, and to be known in full."""

import os
import posixpath
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from auditor.auditing.coverage.model import Table
from auditor.project.errors import AuditError
from auditor.providers.model import UNKNOWN_HOST, Hook
from auditor.runtime.process import termination_unwinds


def computed_hooks(table: Table) -> dict[Hook, str]:
    """The hooks that cannot be run because part of them exists only when the request is made, each with the reason."""
    if not table.setup.inline_files:  # a request's config is one of them, so this spares other setups the imports
        return {}
    from auditor.analysis.configs.values import HOLE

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


@contextmanager
def working_folder(project: Path, table: Table) -> Iterator[Path]:
    """The project; or a scratch folder with the request's inline files, laid over the project if hooks run from it."""
    inline = table.setup.inline_files
    if not inline:
        yield project
        return
    with termination_unwinds(), tempfile.TemporaryDirectory(prefix="probe-", ignore_cleanup_errors=True) as scratch:
        root = Path(scratch).resolve()
        for name, source in inline.items():
            target = root / os.path.normpath(f"/{name}").lstrip("/")  # as in the sandbox, `..` stops at the top
            try:
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(source.encode())
                target.chmod(0o755)
            except (OSError, ValueError) as error:
                raise AuditError(f"cannot lay out the inline source {name}: {error}") from None
        # Links come last, so that no inline file is written through one.
        if any(script not in inline for handler in table.handlers for script in handler.reading.scripts):
            _link_the_rest(project, root)
        yield root


def _link_the_rest(folder: Path, scratch: Path) -> None:
    for entry in folder.iterdir():
        twin = scratch / entry.name
        if not twin.exists():
            twin.symlink_to(entry)
        elif twin.is_dir() and entry.is_dir():
            _link_the_rest(entry, twin)
