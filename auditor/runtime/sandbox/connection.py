"""One running sandbox, seen from outside. It is sent one line of JSON at a time, and answers each with one."""

import json
import os
import select
import subprocess
import tempfile
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from auditor.project import limits
from auditor.runtime.process import Command, Result

_TICK = 0.05


class Connection:
    def __init__(self, argv: Sequence[str], settings: Mapping[str, Any], cancel: threading.Event) -> None:
        self.closed = False
        self._cancel = cancel
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        pipe = subprocess.PIPE
        self._child = subprocess.Popen(
            argv, stdin=pipe, stdout=pipe, stderr=self._errors, env={}, start_new_session=True
        )
        self._send(settings)

    def is_ready(self) -> bool:
        """Waits for the answer to the settings, or to `ask_to_restore`."""
        return self._receive(limits.SANDBOX_SECONDS) is True

    def ask_to_restore(self) -> None:
        self._send(None)

    def run(self, command: Command) -> Result:
        self._send(command)
        fields = self._receive(command.timeout + limits.SANDBOX_SECONDS)
        if fields is None:
            self.close()
            return Result(stopped="the sandbox ended before the hook did")
        streams = {name: fields[name].encode("latin-1") for name in ("stdout", "stderr")}
        return Result(**fields | streams | {"lacks": tuple(fields["lacks"])})

    def close(self) -> str:
        """Returns once every process in the sandbox is gone, with the last error that bubblewrap printed."""
        if self.closed:
            return ""
        self.closed = True
        assert self._child.stdin and self._child.stdout
        for pipe in (self._child.stdin, self._child.stdout):
            with suppress(OSError):
                pipe.close()
        try:
            self._child.wait(limits.SANDBOX_SECONDS)
        except subprocess.TimeoutExpired:
            self._child.kill()
            self._child.wait()
        with self._errors:
            self._errors.seek(0)
            return self._errors.read().decode(errors="replace").strip().rpartition("\n")[2]

    def _send(self, message: object) -> None:
        assert self._child.stdin
        with suppress(OSError, ValueError):  # it has ended, which the missing answer will show
            self._child.stdin.write(json.dumps(message).encode() + b"\n")
            self._child.stdin.flush()

    def _receive(self, seconds: float) -> Any:
        """None where no answer comes."""
        assert self._child.stdout
        deadline, line = time.monotonic() + seconds, bytearray()
        while not line.endswith(b"\n"):
            if self.closed or self._cancel.is_set() or time.monotonic() > deadline:
                return None
            if select.select([self._child.stdout], [], [], _TICK)[0]:
                if not (chunk := os.read(self._child.stdout.fileno(), 1 << 20)):
                    return None
                line += chunk
        return json.loads(line)
