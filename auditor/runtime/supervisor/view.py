"""The sandbox's writable folders: filled from the template once, and after a call restored only where they changed."""

import ctypes
import os
import shutil
import struct
from collections.abc import Iterator, Sequence
from contextlib import suppress

from auditor.runtime.supervisor.sensors import arm

_MODIFY, _ATTRIBUTES, _CLOSE_AFTER_WRITE, _MOVED, _CREATE, _DELETE = 0x2, 0x4, 0x8, 0xC0, 0x100, 0x200
_CHANGES = _MODIFY | _ATTRIBUTES | _CLOSE_AFTER_WRITE | _MOVED | _CREATE | _DELETE
_EVENT = struct.Struct("iIII")  # inotify's: watch, mask, cookie, length of the name
_libc = ctypes.CDLL(None)


class MountView:
    def __init__(self, template: str, writable: Sequence[str]) -> None:
        self._template = template
        self._inotify = _libc.inotify_init1(os.O_NONBLOCK | os.O_CLOEXEC)
        self._watched: dict[int, str] = {}
        self._folders: set[str] = set()
        self._sees_all = True
        self._fill([folder for folder in writable if os.path.isdir(template + folder)])
        self._changes()

    def restore(self) -> bool:
        """False where only a new sandbox is sure to be clean: a folder of the template changed, or too much did."""
        changed = self._changes()
        if not self._sees_all or changed & self._folders or _has_shared_memory():
            return False
        try:
            for path in changed:
                # Python's bytecode stays, as it does on a real machine. To compile a guard costs more than to run it.
                if "__pycache__" not in path.split("/"):
                    self._restore(path)
        except (OSError, RecursionError):
            return False
        self._changes()
        return self._sees_all

    def _fill(self, folders: list[str]) -> None:
        while folders:
            if (folder := folders.pop()) in self._folders:
                continue
            os.makedirs(folder, exist_ok=True)
            self._folders.add(folder)
            for entry in os.scandir(self._template + folder):
                if entry.is_dir(follow_symlinks=False):
                    folders.append(f"{folder}/{entry.name}")
                else:
                    self._copy(f"{folder}/{entry.name}")
            self._watch(folder)

    def _restore(self, path: str) -> None:
        original = self._template + path
        if os.path.isdir(path) and not os.path.islink(path):
            shutil.rmtree(path)
        elif os.path.lexists(path):
            os.unlink(path)
        if os.path.lexists(original):
            self._copy(path)

    def _copy(self, path: str) -> None:
        shutil.copy2(self._template + path, path, follow_symlinks=False)
        if os.path.islink(path):
            arm(path)
        else:
            self._watch(path)  # its folder is not told of a change through another name

    def _watch(self, path: str) -> None:
        watch = _libc.inotify_add_watch(self._inotify, os.fsencode(path), _CHANGES)
        self._watched[watch] = path
        self._sees_all &= watch >= 0

    def _changes(self) -> set[str]:
        changed = set()
        for watch, name in self._events():
            if watch < 0:  # the queue overflowed
                self._sees_all = False
            else:
                changed.add(f"{self._watched[watch]}/{name}" if name else self._watched[watch])
        return changed

    def _events(self) -> Iterator[tuple[int, str]]:
        with suppress(OSError):  # no more for now
            while events := os.read(self._inotify, 65_536):
                offset = 0
                while offset < len(events):
                    watch, _, _, length = _EVENT.unpack_from(events, offset)
                    offset += _EVENT.size + length
                    yield watch, os.fsdecode(events[offset - length : offset].rstrip(b"\0"))


def _has_shared_memory() -> bool:
    """System V segments, queues and semaphores outlive the process that made them."""
    for kind in ("shm", "msg", "sem"):
        with suppress(OSError), open(f"/proc/sysvipc/{kind}", "rb", buffering=0) as table:
            if table.read(4096).count(b"\n") > 1:
                return True
    return False
