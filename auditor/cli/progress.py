"""How far a run of `leaks` is: one line that is rewritten on a terminal, and a line now and then in a log."""

import time
from collections.abc import Callable, Iterator, Sequence
from typing import TextIO

_SECONDS_ON_A_TERMINAL = 0.2
_SECONDS_IN_A_LOG = 15.0


class Progress:
    """Wraps each batch of calls. The total grows, since what a batch holds depends on the results of the last."""

    def __init__(self, stream: TextIO, clock: Callable[[], float] = time.monotonic) -> None:
        self._stream, self._clock = stream, clock
        self._on_terminal = stream.isatty()
        self._interval = _SECONDS_ON_A_TERMINAL if self._on_terminal else _SECONDS_IN_A_LOG
        self._started = self._last_shown = clock()
        self._done = 0

    def __call__(self, calls: Sequence[object]) -> Iterator[object]:
        total = self._done + len(calls)
        try:
            for call in calls:
                yield call
                self._done += 1
                if self._clock() - self._last_shown >= self._interval:
                    self._show(total)
        finally:
            if self._on_terminal:
                self._stream.write("\r\x1b[K")  # the next batch, or the report, takes the line

    def _show(self, total: int) -> None:
        self._last_shown = self._clock()
        seconds = (self._last_shown - self._started) / self._done * (total - self._done)
        left = f"{seconds / 60:.0f} min" if seconds >= 90 else f"{seconds:.0f} s"
        line = f"Tried {self._done:,} of {total:,} calls planned so far; about {left} left"
        self._stream.write(f"\r\x1b[K{line}" if self._on_terminal else f"{line}\n")
        self._stream.flush()
