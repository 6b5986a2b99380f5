"""Linux namespaces for one run: only loopback, no process that outlives the run, and the user's files read-only.

This keeps an honest agent and honest hooks from leaving marks. It is no defence against hostile code.
"""

import ctypes
import fcntl
import os
import signal
import socket
import struct
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

_NEW_MOUNT, _NEW_USER, _NEW_PID, _NEW_NET = 0x20000, 0x10000000, 0x20000000, 0x40000000
_READ_ONLY, _NO_SUID, _NO_DEV, _NO_EXEC, _REMOUNT, _BIND, _RECURSIVE, _PRIVATE = 1, 2, 4, 8, 32, 4096, 16384, 1 << 18
_SET_PARENT_DEATH_SIGNAL, _ADOPT_ORPHANS = 1, 36
_SET_INTERFACE_FLAGS, _INTERFACE_UP = 0x8914, 1


def enter(*, writable: Path, read_only: Sequence[Path], hidden: Sequence[Path]) -> None:
    """Return as process 1 of new namespaces, or raise OSError. The calling process waits, and exits as that one does.

    When process 1 ends, the kernel ends every other process in its namespace. Call this before starting any thread.
    """
    if sys.platform != "linux":
        raise OSError("network namespaces exist only on Linux")
    _die_with_parent()
    _unshare()
    if child := os.fork():
        for number in (signal.SIGTERM, signal.SIGINT):  # waiting on means that all is gone when this process is
            signal.signal(number, lambda *_: os.kill(child, signal.SIGKILL))
        os._exit(1 if os.waitpid(child, 0)[1] else 0)
    _die_with_parent()
    _raise_loopback()
    _mount("none", Path("/"), _RECURSIVE | _PRIVATE)
    with suppress(PermissionError):  # a container that masks parts of /proc allows no new one; nothing depends on it
        _mount("proc", Path("/proc"), _NO_SUID | _NO_DEV | _NO_EXEC, kind="proc")
    _mount(str(writable), writable, _BIND)  # a mount of its own stays writable below a read-only folder
    for folder in filter(Path.exists, read_only):
        _freeze(folder)
    for folder in filter(Path.is_dir, hidden):
        _mount("none", folder, _READ_ONLY, kind="tmpfs")


@contextmanager
def ending_descendants() -> Iterator[None]:
    """What can be had without namespaces: on Linux, end even the processes that detached themselves."""

    def leave(*_: object) -> None:
        _end_children()
        os._exit(1)

    if sys.platform == "linux":
        _system_call("prctl", _ADOPT_ORPHANS, ctypes.c_ulong(1))
        signal.signal(signal.SIGTERM, leave)
    try:
        yield
    finally:
        _end_children()


def _end_children() -> None:
    """Each child that ends hands its own children to this process, so go on until none is left."""
    while children := [int(entry.name) for entry in Path("/proc").glob("[0-9]*") if _parent(entry) == os.getpid()]:
        for pid in children:
            os.kill(pid, signal.SIGKILL)
            os.waitpid(pid, 0)


def _parent(entry: Path) -> int | None:
    try:
        return int((entry / "stat").read_bytes().rpartition(b")")[2].split()[1])
    except OSError:
        return None


def _unshare() -> None:
    namespaces = _NEW_NET | _NEW_PID | _NEW_MOUNT
    user, group = os.geteuid(), os.getegid()
    try:
        _system_call("unshare", namespaces)
    except PermissionError:
        _system_call("unshare", namespaces | _NEW_USER)
        # Staying the same user matters: agents and hooks behave differently under root.
        for name, text in (("setgroups", "deny"), ("uid_map", f"{user} {user} 1"), ("gid_map", f"{group} {group} 1")):
            Path("/proc/self", name).write_text(text)


def _raise_loopback() -> None:
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
        fcntl.ioctl(handle, _SET_INTERFACE_FLAGS, struct.pack("16sH22x", b"lo", _INTERFACE_UP))


def _freeze(folder: Path) -> None:
    _mount(str(folder), folder, _BIND | _RECURSIVE)
    # In a user namespace, a remount that drops one of these flags is refused.
    kept = os.statvfs(folder).f_flag & (_NO_SUID | _NO_DEV | _NO_EXEC)
    _mount("none", folder, _REMOUNT | _BIND | _READ_ONLY | kept)


def _die_with_parent() -> None:
    _system_call("prctl", _SET_PARENT_DEATH_SIGNAL, ctypes.c_ulong(signal.SIGKILL))


def _mount(source: str, target: Path, flags: int, kind: str = "") -> None:
    _system_call("mount", os.fsencode(source), bytes(target), kind.encode(), ctypes.c_ulong(flags), None)


def _system_call(name: str, *arguments: object) -> None:
    if getattr(ctypes.CDLL(None, use_errno=True), name)(*arguments) != 0:
        number = ctypes.get_errno()
        raise OSError(number, f"{name}: {os.strerror(number)}")
