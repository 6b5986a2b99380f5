"""Stop a hook that takes too many processes or too much memory. The kernel's limits do not say when they are hit."""

import os
import signal
import time
from collections.abc import Callable
from contextlib import suppress

from auditor.project import limits

_INTERVAL = 0.02


class Watchdog:
    """`process.run` asks it, again and again, whether to stop."""

    def __init__(self, interrupted: Callable[[], bool] = bool) -> None:
        if os.getpid() > 2:  # it ends every process that it can see
            raise RuntimeError("the watchdog works only at the top of a sandbox")
        self._interrupted = interrupted
        self.reason = ""
        self._next_check = time.monotonic() + _INTERVAL

    def is_set(self) -> bool:
        if not self.reason and time.monotonic() >= self._next_check:
            self.reason = "the run was interrupted" if self._interrupted() else _excess()
            self._next_check = time.monotonic() + _INTERVAL
            if self.reason:
                with suppress(ProcessLookupError):
                    os.kill(-1, signal.SIGKILL)
        return bool(self.reason)


def _excess() -> str:
    processes = [name for name in os.listdir("/proc") if name.isdigit() and name != "1"]
    if len(processes) > limits.SANDBOX_PROCESSES:
        return f"it started more than {limits.SANDBOX_PROCESSES} processes"
    if sum(map(_resident_pages, processes)) * os.sysconf("SC_PAGE_SIZE") > limits.SANDBOX_MEMORY_BYTES:
        return f"it took more than {limits.SANDBOX_MEMORY_BYTES // 1_000_000:,} MB of memory"
    return ""


def _resident_pages(process_id: str) -> int:
    try:
        with open(f"/proc/{process_id}/statm", "rb", buffering=0) as file:
            return int(file.read().split()[1])
    except (OSError, IndexError):
        return 0
