"""Run hooks in bubblewrap: no network, no home folder, and a view of the project that is restored for every call.

Starting bubblewrap takes longer than most guards do. So each thread keeps one sandbox running, with
`auditor.runtime.supervisor` as its first process. The sandbox's writable folders are in memory, and are
filled from one read-only template.
"""

import os
import sys
import threading
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from auditor.project.revision import Blob
from auditor.project.view import Project
from auditor.runtime import files, process
from auditor.runtime.sandbox import bubblewrap, programs, tripwires, world
from auditor.runtime.sandbox.bubblewrap import SandboxUnavailable, require_sandbox, unavailable
from auditor.runtime.sandbox.connection import Connection
from auditor.runtime.sandbox.machine_guards import machine_guards

__all__ = ["Sandbox", "SandboxUnavailable", "require_sandbox", "unavailable"]

_TEMPLATE = "/run/hook-audit/template"
_CODE = "/run/hook-audit/code"
_PACKAGE = Path(__file__).parents[2]
_SCRATCH_FOLDERS = ("/tmp", "/var/tmp", "/dev/shm", tripwires.FOLDER)
_SUPERVISOR = f"import sys; sys.path.append({_CODE!r}); from auditor.runtime.supervisor import main; main()"


class Sandbox:
    """`tree` is shown as the project. `code` is the hooks' text, which names the programs and files they may miss.

    `in_home` are files for the home folder, by a path that starts with `~/`.
    """

    def __init__(
        self,
        project: Project,
        tree: files.Folder,
        scratch: Path,
        code: str,
        cancel: threading.Event,
        in_home: Mapping[str, Blob],
    ) -> None:
        root = project.root.resolve()
        self.root = str(root)
        self.home = programs.home()
        self._cancel = cancel
        self._idle: list[Connection] = []
        self._started: list[Connection] = []
        # bubblewrap ends with the thread that started it, so one lasting thread starts them all.
        self._starter = ThreadPoolExecutor(1)

        machine = files.Folder()
        guards = machine_guards(project)  # copies that can be written to, so that Python keeps them compiled
        outside_home = [path for path in guards if not path.startswith(f"{self.home}/")]
        writable = sorted({*_SCRATCH_FOLDERS, self.home, *world.project_folders(root), *outside_home})
        for folder in writable:
            files.put(machine, folder, files.Folder())
        for path, folder in guards.items():
            files.put(machine, path, files.scan(folder))
        system = world.add_project(machine, root, tree)
        for path in system:
            if path.startswith(tuple(f"{folder}/" for folder in writable)):
                files.put(machine, path, files.Shared(path))
        for path, blob in in_home.items():
            if files.is_free(machine, self.home + path.removeprefix("~")):
                files.put(machine, self.home + path.removeprefix("~"), blob)
        wires = tripwires.lay(machine, code, self.home, self.root)
        shared = world.lay_out(machine, scratch)

        read_only = {path: path for path in system} | shared | {_TEMPLATE: str(scratch)}
        read_only[f"{_CODE}/auditor"] = str(_PACKAGE)
        self._argv = [
            *bubblewrap.command(read_only, writable),
            *(os.path.realpath(sys.executable), "-I", "-S", "-c", _SUPERVISOR),
        ]
        self._settings = {"template": _TEMPLATE, "writable": writable, "tripwires": wires}
        search_path = [*programs.search_path(), tripwires.PATH_END]
        self._environment = {"PATH": os.pathsep.join(search_path), "HOME": self.home, "LANG": "C.UTF-8"}
        if not (root / ".git").exists():  # the project is a mount of its own, at which git would stop looking
            self._environment["GIT_DISCOVERY_ACROSS_FILESYSTEM"] = "1"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._starter.submit(self._close_all).result()
        self._starter.shutdown()

    def _close_all(self) -> None:
        for connection in self._started:
            connection.close()

    @contextmanager
    def fresh_view(self) -> Iterator[process.Start]:
        """Starts the hooks of one call, one at a time, in a view that no other call has left anything in."""
        connection: Connection | None = None

        def start(command: process.Command) -> process.Result:
            nonlocal connection
            command = command._replace(environment={**self._environment, **command.environment})
            if connection is None or connection.closed:
                connection = self._clean_connection()
            return connection.run(command)

        try:
            yield start
        finally:
            if connection:
                connection.ask_to_restore()
                self._idle.append(connection)

    def _clean_connection(self) -> Connection:
        while True:
            try:
                connection = self._idle.pop()
            except IndexError:
                break
            if connection.is_ready():
                return connection
            connection.close()
        connection = self._starter.submit(self._start).result()
        if not connection.is_ready() and not self._cancel.is_set():
            raise SandboxUnavailable(bubblewrap.advice(connection.close()))
        return connection

    def _start(self) -> Connection:
        self._started.append(Connection(self._argv, self._settings, self._cancel))
        return self._started[-1]
