"""What a hook's own error messages say that it lacked on this machine."""

import re
from collections.abc import Iterator

from auditor.runtime.process import Result

NETWORK = "the network"
_NO_FILE = "No such file or directory"
_PROGRAMS = re.compile(
    r"([^\s:]+): (?:command )?not found$|command not found: (\S+)|spawn(?:Sync)? (\S+) ENOENT"
    rf"|env: \W?([\w.+-]+)\W?: {_NO_FILE}|(\S+): bad interpreter",
    re.MULTILINE,
)
_PACKAGES = re.compile(r"No module named '?([\w.]+)|Cannot find (?:module|package) '([^'./][^']*)'")
_UNREACHED_FILE = re.compile(rf"{_NO_FILE}|ENOENT|Cannot find module|cannot open|Could not open|not found$")
_ABSOLUTE_PATH = re.compile(r"""(?<![\w./])/[^\s'":,)]+""")
_OFFLINE = re.compile(
    r"Network is unreachable|Could not resolve host|failure in name resolution|Name or service not known"
    r"|Connection refused|Failed to connect to|ENOTFOUND|EAI_AGAIN|ECONNREFUSED|ENETUNREACH"
)


def program(name: str) -> str:
    return f"the program {name}"


def in_home(path: str) -> str:
    return f"~/{path} in the home folder"


def reported(result: Result, root: str, home: str) -> Iterator[str]:
    """Phrases that complete "it lacks ...". A file of the project is no lack: it is missing on every machine."""
    errors = result.stderr[-20_000:].decode(errors="replace")
    if result.start_error and (unstarted := re.search(rf"{_NO_FILE}: '([^/']+)'", result.start_error)):
        yield program(unstarted[1])
    for found in _PROGRAMS.finditer(errors):
        if "/" not in (name := found[found.lastindex or 0]):
            yield program(name)
    yield from (f"the package {found[1] or found[2]}" for found in _PACKAGES.finditer(errors))
    if _OFFLINE.search(errors):
        yield NETWORK
    if "Read-only file system" in errors or "EROFS" in errors:
        yield "write access outside its view of the project"
    for line in [*errors.splitlines(), result.start_error or ""]:
        if len(line) < 1_000 and _UNREACHED_FILE.search(line):
            yield from _unreached(line, root, home)


def _unreached(line: str, root: str, home: str) -> Iterator[str]:
    if installed := re.search(r"(node_modules|\.?venv)/[^\s'\":]+", line):
        yield f"the installed {installed[0]}"
    # A shell starts the line with its own path, or the script's. The last path is the one that was not there.
    elif paths := _ABSOLUTE_PATH.findall(re.sub(r"^\S+: (?=.*: )", "", line.replace(root, "PROJECT"))):
        path = paths[-1]
        yield in_home(path.removeprefix(f"{home}/")) if path.startswith(f"{home}/") else f"the file {path}"
