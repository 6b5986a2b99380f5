"""A hook for macOS or Windows is run here, on a machine that may have what theirs lack. This corrects for that."""

import re
import shutil
from collections.abc import Callable
from typing import Any

from auditor.auditing.coverage.model import Table
from auditor.guards.model import Reading
from auditor.providers.model import Hook, Verdict

_PATH_LIBRARY = re.compile(r"""os\.path|os\.sep|\bpathlib\b|["'](node:)?path["']|cygpath|-Path\b|IO\.Path""")
_BACKSLASH_PATH = re.compile(r"\\\\[\w.]")  # as `repr` shows it


def _reading(table: Table, hook: Hook) -> Reading | None:
    return next((handler.reading for handler in table.handlers if handler.hook is hook), None)


def verdict_without_running(table: Table, hook: Hook) -> Verdict | None:
    """Where a run would show what happens here, and not what happens on the table's platform."""
    reading = _reading(table, hook)
    faults = reading.faults if reading else ()
    for fault in faults:
        if fault.kind in ("windows-shell", "not-on-macos") and not fault.optional:
            what = fault.detail or f"a stock Mac has no `{fault.path}`"
            return Verdict(fault.outcome or "unknown", what, "missing-program")
    start = table.provider.windows_start(hook)
    if start and re.search(r"\bpwsh\b", " ".join(start.argv)) and not shutil.which("pwsh"):
        return Verdict("unknown", "the hook needs PowerShell (pwsh), which is not installed here")
    return None


def with_platform_doubts(
    verdict: Verdict, table: Table, hook: Hook, arguments: Any, text_of: Callable[[str], str]
) -> Verdict:
    start, reading = table.provider.windows_start(hook), _reading(table, hook)
    if start and start.doubt and verdict.outcome != "runs":
        return Verdict("unknown", start.doubt)
    allows = verdict.outcome == "runs" and not verdict.failure
    if not (start and reading and allows and _BACKSLASH_PATH.search(repr(arguments))):
        return verdict
    if any(_PATH_LIBRARY.search(text_of(path)) for path in reading.scripts):
        return Verdict("unknown", "the guard uses a path library, which takes backslashes only on Windows itself")
    return verdict
