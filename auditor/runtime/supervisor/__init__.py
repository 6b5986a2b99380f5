"""The first process of a sandbox. It starts hooks, ends all that they leave running, and restores their view.

No other process in the sandbox can kill or inspect it. It runs without installed packages, so it imports none.
"""

import ctypes
import json
import os
import resource
import select
import signal
import sys
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from auditor.project import limits
from auditor.runtime import process
from auditor.runtime.supervisor.sensors import Sensors
from auditor.runtime.supervisor.view import MountView
from auditor.runtime.supervisor.watchdog import Watchdog

_SET_DUMPABLE = 4


def main() -> None:
    """Reads the settings; then a command to run, or null to restore the view, until the input ends."""
    if os.getpid() != 1:  # it ends every process that it can see
        sys.exit("the supervisor runs only as the first process of a sandbox")
    ctypes.CDLL(None).prctl(_SET_DUMPABLE, ctypes.c_ulong(0))
    # The first process gets only the signals that it handles. These would otherwise end it as they do a command.
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: None)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError):  # the limit is lower already
        resource.setrlimit(resource.RLIMIT_NPROC, (limits.SANDBOX_THREADS, limits.SANDBOX_THREADS))

    settings = json.loads(sys.stdin.buffer.readline())
    view = MountView(settings["template"], settings["writable"])
    sensors = Sensors(settings["tripwires"])
    _answer(True)
    for line in sys.stdin.buffer:
        if request := json.loads(line):
            result = _run(process.Command(*request), sensors)
            _answer(vars(result) | {name: getattr(result, name).decode("latin-1") for name in ("stdout", "stderr")})
        else:
            _answer(view.restore())
    os._exit(0)


def _run(command: process.Command, sensors: Sensors) -> process.Result:
    watchdog = Watchdog(_input_ended)
    result = process.run(
        command.argv,
        cwd=Path(command.cwd),
        env=command.environment,
        stdin=command.stdin.encode(errors="replace"),
        timeout=command.timeout,
        linger=command.linger,
        cancel=watchdog,
    )
    with suppress(ProcessLookupError):
        os.kill(-1, signal.SIGKILL)
    with suppress(ChildProcessError):
        while True:
            os.wait()
    filled = "it filled the sandbox's disk" if b"No space left on device" in result.stderr else ""
    return replace(result, stopped=watchdog.reason or filled, lacks=tuple(sensors.read()))


def _input_ended() -> bool:
    """Nothing is sent while a hook runs, so the input is ready only at its end."""
    return bool(select.select([sys.stdin], [], [], 0)[0])


def _answer(message: bool | Mapping[str, object]) -> None:
    sys.stdout.buffer.write(json.dumps(message).encode() + b"\n")
    sys.stdout.buffer.flush()
