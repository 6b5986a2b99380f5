"""The `bwrap` command line, and what to do where it does not work. Only options of bubblewrap 0.9 are used."""

import os
import shutil
import sys
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from auditor.project import limits
from auditor.project.errors import AuditError
from auditor.runtime import process
from auditor.runtime.sandbox.programs import system_files

_ISOLATION = (
    *("--unshare-user", "--unshare-ipc", "--unshare-pid", "--unshare-net", "--unshare-uts", "--unshare-cgroup-try"),
    *("--cap-drop", "ALL", "--die-with-parent", "--new-session"),
)
_FOR_HOOKS = ("--disable-userns", "--as-pid-1", "--clearenv")
_APPARMOR_LIMIT = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
_INSTALLERS = {
    "apt-get": "sudo apt-get install bubblewrap",
    "dnf": "sudo dnf install bubblewrap",
    "pacman": "sudo pacman -S bubblewrap",
    "apk": "sudo apk add bubblewrap",
    "zypper": "sudo zypper install bubblewrap",
}


class SandboxUnavailable(AuditError):
    """The message says why, and how to get a sandbox."""


def command(read_only: Mapping[str, str], writable: Sequence[str]) -> list[str]:
    """For hooks. `read_only` maps a path inside to the original. Each of `writable` starts empty, in memory."""
    in_memory = {path: ["--size", str(limits.SANDBOX_FOLDER_BYTES), "--tmpfs", path] for path in writable}
    return _command([*_FOR_HOOKS, *_mounts(read_only, in_memory), "--remount-ro", "/"])


def agent_command(read_only: Mapping[str, str], writable: Mapping[str, str]) -> list[str]:
    """For a real agent, which may start a sandbox of its own. `writable` maps a path inside to a scratch folder."""
    on_disk = {path: ["--bind", folder, path] for path, folder in writable.items()}
    mounts = _mounts(read_only, on_disk | {"/dev/shm": ["--tmpfs", "/dev/shm"]})
    if os.geteuid() == 0:  # without this, root cannot map itself into that second sandbox
        return _command(["--cap-add", "CAP_SETFCAP", *mounts])
    return _command(mounts)


def _command(options: Sequence[str]) -> list[str]:
    return [shutil.which("bwrap") or "bwrap", *_ISOLATION, *options, "--remount-ro", "/dev", "--chdir", "/", "--"]


def _mounts(read_only: Mapping[str, str], writable: Mapping[str, list[str]]) -> list[str]:
    mounts = {"/proc": ["--proc", "/proc"], "/dev": ["--dev", "/dev"]}
    for path, original in read_only.items():
        # /bin and the like stay links, so that a program's real path is the one that it has outside.
        is_system_link = path.count("/") == 1 and os.path.islink(original)
        mounts[path] = ["--symlink", os.readlink(original), path] if is_system_link else ["--ro-bind", original, path]
    mounts |= writable
    return [option for path in sorted(mounts) for option in mounts[path]]  # a folder before what is in it


def require_sandbox() -> None:
    if reason := unavailable():
        raise SandboxUnavailable(reason)


def unavailable() -> str:
    """Why there is no working sandbox here, and how to get one. Empty where there is."""
    if sys.platform != "linux":
        return "the sandbox needs Linux. Use a Linux container, a virtual machine or WSL 2."
    program = shutil.which("bwrap")
    if program is None:
        install = next((line for tool, line in _INSTALLERS.items() if shutil.which(tool)), _INSTALLERS["apt-get"])
        return f"the sandbox needs bubblewrap, which is not installed. To get it:\n  {install}"
    return _trial(program)


@cache
def _trial(program: str) -> str:
    options = command({path: path for path in system_files()}, ["/tmp"])[1:]
    result = process.run([program, *options, "/bin/sh", "-c", ":"], timeout=limits.SANDBOX_SECONDS, env={})
    error = result.start_error or result.stderr.decode(errors="replace").strip()
    return "" if result.exit_code == 0 else advice(error)


def advice(error: str) -> str:
    failure = f"the sandbox does not start ({error or 'bubblewrap gave no reason'})."
    if "Unknown option" in error:
        return f"{failure} It needs bubblewrap 0.8 or later."
    if _APPARMOR_LIMIT.exists() and _APPARMOR_LIMIT.read_text().strip() == "1":
        return (
            f"{failure} AppArmor limits user namespaces here, as on Ubuntu 24.04. To lift that until the next boot:\n"
            "  sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0"
        )
    return (
        f"{failure} It needs user namespaces. In Docker, start the container with:\n"
        "  --security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined"
    )
