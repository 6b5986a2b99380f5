"""Share a fleet between processes."""

import copyreg
import os
import signal
from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields
from functools import partial
from operator import attrgetter
from typing import Any

from auditor.auditing.discovery import STDIN
from auditor.auditing.results import HookReport, ProjectReport, ToolReport
from auditor.catalog.model import Evidence
from auditor.findings.model import Finding
from auditor.project.source import Location

_WORTH_SHARING = 16  # fewer projects take less time than starting the workers
_LARGEST_BATCH = 20
_BATCHES_PER_WORKER = 16  # one project can take a hundred times as long as the next


def in_parallel(audit: Callable[[str], ProjectReport], paths: Sequence[str], jobs: int) -> Iterator[ProjectReport]:
    """The reports, in the order of `paths`."""
    if jobs < 2 or len(paths) < _WORTH_SHARING or STDIN in paths:
        yield from map(audit, paths)
        return
    from concurrent.futures import ProcessPoolExecutor

    jobs = min(jobs, 61)  # the most that Windows can wait for
    batch = min(1 + len(paths) // (jobs * _BATCHES_PER_WORKER), _LARGEST_BATCH)
    pool = ProcessPoolExecutor(jobs, initializer=_start_worker)
    try:
        yield from pool.map(audit, paths, chunksize=batch)
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    # Reports go back pickled, and a frozen dataclass's own way to do that takes twice as long.
    for kind in (ToolReport, HookReport, Finding, Location, Evidence):
        copyreg.pickle(kind, partial(_by_constructor, attrgetter(*(field.name for field in fields(kind)))))
    _follow_parent()


def _by_constructor(arguments: Callable[[object], tuple[Any, ...]], value: object) -> tuple[type, tuple[Any, ...]]:
    return type(value), arguments(value)


def _follow_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and ends with it, however that ends."""
    from multiprocessing import connection, parent_process
    from threading import Thread

    def wait() -> None:
        if parent := parent_process():
            connection.wait([parent.sentinel])
            os._exit(2)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=wait, daemon=True).start()
