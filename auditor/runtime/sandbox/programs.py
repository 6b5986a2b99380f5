"""What the sandbox shows of this machine: the system's programs, and the installations that `PATH` leads to."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from glob import glob
from pathlib import Path

from auditor.project import limits

_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32", "/nix/store", "/gnu/store")
# The rest of /etc can hold credentials: of registries, proxies and CI runners.
_SETTINGS = (
    *("alternatives", "ld.so.*", "ld-musl-*", "passwd", "group", "nsswitch.conf", "hosts", "localtime", "os-release"),
    *("ssl/certs", "ssl/openssl.cnf", "pki/tls/certs", "crypto-policies", "python3*", "perl", "php", "java*"),
)
# What an installation needs beside the folder that is on PATH. Never all of it: ~/.cargo and ~/.local hold tokens.
_BESIDE = {
    "bin": ("lib", "lib64", "libexec", "pyvenv.cfg", "Cellar", "opt"),
    "shims": ("bin", "libexec", "versions", "version", "installs", "plugins", "pyenv.d", "rbenv.d"),
}


def home() -> str:
    """The home folder keeps its path, so that `~` means the same to a hook and in a call."""
    path = os.path.realpath(os.path.expanduser("~"))
    return "/home/user" if path == "/" or path in _SYSTEM else path


def search_path() -> list[str]:
    return [folder for folder in os.get_exec_path() if folder]


def installed() -> set[str]:
    """The names of the programs on PATH."""
    names: set[str] = set()
    for folder in filter(os.path.isabs, search_path()):
        with suppress(OSError):
            names.update(os.listdir(folder))
    return names


def system_files() -> list[str]:
    settings = [path for pattern in _SETTINGS for path in glob(f"/etc/{pattern}")]
    return [path for path in (*_SYSTEM, *settings) if os.path.exists(path)]


def visible(root: Path, packages: Iterable[str]) -> list[str]:
    """The paths to mount read-only. `packages` are the project's folders of packages, such as its `.venv`."""
    system = system_files()
    folders = [Path(folder) for folder in search_path() if os.path.isabs(folder)]
    folders = [folder for folder in folders if not folder.resolve().is_relative_to(root)]
    programs = [Path(sys.executable), *(link for folder in folders for link in _links(folder))]
    # The project's own links are not trusted to lead to anything but a Python.
    pythons = (Path(folder, "bin/python") for folder in packages)
    programs += [python for python in pythons if Path(os.path.realpath(python)).name.startswith(("python", "pypy"))]

    wanted = {path for folder in folders for path in _installation(folder)}
    for program in programs:
        for step in _steps(program):
            wanted.update(_installation(step.parent) if step.parent.name == "bin" else [step])
    private = (root, Path(home()), Path("/tmp"))
    chosen = list(map(Path, system))
    for path in sorted(wanted):
        covered = any(path.is_relative_to(folder) for folder in (*chosen, root))
        real = Path(os.path.realpath(path))
        too_wide = real.is_relative_to(root) or any(folder.is_relative_to(real) for folder in private)
        if not covered and not too_wide and os.access(path, os.R_OK):
            chosen.append(path)
    return list(map(str, chosen))


def _installation(folder: Path) -> list[Path]:
    return [folder, *(folder.parent / name for name in _BESIDE.get(folder.name, ()))]


def _links(folder: Path) -> Iterator[Path]:
    """Links to programs that are installed elsewhere, as pipx and Homebrew make them."""
    if str(folder) in ("/usr/bin", "/usr/sbin", "/bin", "/sbin"):  # over a thousand, which stay within the system
        return
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if entry.is_symlink():
                yield Path(entry)
                yield Path(os.path.realpath(entry)).with_name("python")  # of the virtual environment that it is in


def _steps(program: Path) -> Iterator[Path]:
    """Each path on the way from a link to the program."""
    if not (os.path.isfile(program) and os.access(program, os.X_OK)):
        return
    yield Path(os.path.realpath(program))
    for _ in range(limits.SYMLINK_HOPS):
        yield program
        if not program.is_symlink():
            return
        program = Path(os.path.normpath(program.parent / program.readlink()))
