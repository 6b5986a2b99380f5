"""Run a child that may hang, flood its output, ignore its input or leave children, and always get control back."""

import os
import selectors
import signal
import subprocess
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol, TypeVar

from auditor.project import limits
from auditor.project.errors import AuditError

_TICK = 0.02
_GRACE = 0.5  # between SIGTERM and SIGKILL
_CHUNK = 65_536

T = TypeVar("T")


@dataclass(frozen=True)
class Result:
    """How a child ended. A child that `run` had to stop has neither an exit code nor a signal."""

    exit_code: int | None = None
    signal: int | None = None
    timed_out: bool = False
    flooded: bool = False  # passed the output cap, so the output is cut
    held_pipes: bool = False  # exited, but something that it started kept its output open
    start_error: str | None = None
    stdout: bytes = b""
    stderr: bytes = b""
    seconds: float = 0.0
    stopped: str = ""  # why the sandbox ended it
    lacks: tuple[str, ...] = ()  # what the sandbox saw it look for in vain


class Command(NamedTuple):
    """One start of a hook. `environment` is added to that of the place where it runs."""

    argv: Sequence[str]
    cwd: str
    environment: Mapping[str, str]
    stdin: str
    timeout: float
    linger: float


Start = Callable[[Command], Result]


class Flag(Protocol):
    def is_set(self) -> bool: ...


def run(
    argv: Sequence[str],
    *,
    timeout: float,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    stdin: bytes = b"",
    output_cap: int = limits.OUTPUT_BYTES,
    linger: float = 0.25,
    cancel: Flag | None = None,
) -> Result:
    """Run `argv` for at most `timeout` seconds, then end it and everything that it started.

    `env` replaces the environment. `output_cap` holds for each stream. Once the child has exited, its output may stay
    open for `linger` seconds more, within the deadline. Setting `cancel` ends it at once.
    """
    if os.name != "posix":
        raise AuditError("running programs needs Linux or macOS. On Windows, use WSL.")
    started = time.monotonic()
    pipe = subprocess.PIPE
    with termination_unwinds():
        try:
            child = subprocess.Popen(
                argv, cwd=cwd, env=env, stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0, start_new_session=True
            )
        except (OSError, ValueError) as error:  # ValueError: a NUL in an argument
            return Result(start_error=str(error), seconds=time.monotonic() - started)
        with child:
            try:
                stdout, stderr, closed = _exchange(child, stdin, started + timeout, output_cap, linger, cancel)
                status, seconds = child.poll(), time.monotonic() - started
            finally:
                _stop(child)
    flooded = max(len(stdout), len(stderr)) > output_cap
    if flooded:
        status = None
    return Result(
        exit_code=status if status is not None and status >= 0 else None,
        signal=-status if status is not None and status < 0 else None,
        timed_out=status is None and not flooded,
        flooded=flooded,
        held_pipes=status is not None and not closed,
        stdout=stdout[:output_cap],
        stderr=stderr[:output_cap],
        seconds=seconds,
    )


def together(jobs: Sequence[Callable[[], T]], cancel: threading.Event) -> list[T]:
    """Call the jobs at the same time. They pass `cancel` to `run`, so that an error or Ctrl-C stops them all."""
    with termination_unwinds(), ThreadPoolExecutor(max(len(jobs), 1)) as pool:
        try:
            return [future.result() for future in [pool.submit(job) for job in jobs]]
        except BaseException:
            cancel.set()
            raise


def _exchange(
    child: "subprocess.Popen[bytes]",
    stdin: bytes,
    deadline: float,
    output_cap: int,
    linger: float,
    cancel: Flag | None,
) -> tuple[bytes, bytes, bool]:
    """Feed and read the child until it is done or must be stopped. Returns both outputs, and whether both closed."""
    assert child.stdin and child.stdout and child.stderr
    stdout, stderr, unsent = bytearray(), bytearray(), memoryview(stdin)
    open_outputs = 2
    os.set_blocking(child.stdin.fileno(), False)
    with selectors.DefaultSelector() as selector:
        selector.register(child.stdin, selectors.EVENT_WRITE)
        selector.register(child.stdout, selectors.EVENT_READ, stdout)
        selector.register(child.stderr, selectors.EVENT_READ, stderr)
        while max(len(stdout), len(stderr)) <= output_cap and not (cancel and cancel.is_set()):
            now = time.monotonic()
            if child.poll() is not None:
                deadline = min(deadline, now + linger)
                if not open_outputs:
                    break
            if now >= deadline:
                break
            if not selector.get_map():
                with suppress(subprocess.TimeoutExpired):
                    child.wait(_TICK)
                continue
            for key, _ in selector.select(_TICK):
                if key.fileobj is child.stdin:
                    unsent = _send(key.fd, unsent)
                    if not unsent:
                        selector.unregister(child.stdin)
                        child.stdin.close()
                elif chunk := os.read(key.fd, _CHUNK):
                    key.data.extend(chunk)
                else:
                    selector.unregister(key.fileobj)
                    open_outputs -= 1
    return bytes(stdout), bytes(stderr), not open_outputs


def _send(descriptor: int, unsent: memoryview) -> memoryview:
    try:
        return unsent[os.write(descriptor, unsent[:_CHUNK]) :]
    except BlockingIOError:
        return unsent
    except BrokenPipeError:
        return unsent[:0]


def _stop(child: "subprocess.Popen[bytes]") -> None:
    try:
        if child.poll() is None:
            _signal_session(child.pid, signal.SIGTERM)
            with suppress(subprocess.TimeoutExpired):
                child.wait(_GRACE)
    finally:
        _signal_session(child.pid, signal.SIGKILL)


def _signal_session(leader: int, number: int) -> None:
    with suppress(OSError):
        os.killpg(leader, number)
    # `timeout` and job control leave the process group but stay in the session. Only Linux lists its members.
    with suppress(OSError):
        for pid in map(int, filter(str.isdigit, os.listdir("/proc"))):
            with suppress(OSError):
                if os.getsid(pid) == leader and os.getpgid(pid) != leader:
                    os.kill(pid, number)


@contextmanager
def termination_unwinds() -> Iterator[None]:
    """Turn SIGTERM and SIGHUP into an exception, as Ctrl-C is: a child in its own session gets none of the three."""

    def unwind(number: int, _frame: object) -> None:
        raise SystemExit(128 + number)

    on_main_thread = threading.current_thread() is threading.main_thread()
    names = ("SIGTERM", "SIGHUP") if on_main_thread and os.name == "posix" else ()
    taken = [signal.Signals[name] for name in names if signal.getsignal(signal.Signals[name]) is signal.SIG_DFL]
    for number in taken:
        signal.signal(number, unwind)
    try:
        yield
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)
