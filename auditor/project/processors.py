"""How many processors this process may keep busy."""

import math
import os
from contextlib import suppress
from pathlib import Path

_CONTAINER_QUOTA = Path("/sys/fs/cgroup/cpu.max")  # microseconds of processor time, and the period that they are for


def usable_processors() -> int:
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with suppress(OSError, ValueError):  # there is no such file, or the quota is "max"
        quota, period = map(int, _CONTAINER_QUOTA.read_text().split())
        count = min(count, math.ceil(quota / period))
    return count
