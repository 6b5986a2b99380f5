"""Ask git about a repository without letting the repository's own configuration run anything."""

import os
import subprocess
from pathlib import Path

from auditor.project import limits

# Of the commands used here, only a file-system monitor and a partial clone's fetch can start a configured program.
_INERT_OPTIONS = ["-c", "core.fsmonitor=false", "-c", f"core.hooksPath={os.devnull}", "-c", "protocol.allow=never"]
_INERT_ENVIRONMENT = {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "", "GIT_OPTIONAL_LOCKS": "0"}


class GitError(Exception):
    """git is missing, timed out or failed."""


def git(root: Path, *arguments: str, stdin: bytes = b"") -> bytes:
    try:
        done = subprocess.run(
            ["git", "-C", str(root), *_INERT_OPTIONS, *arguments],
            input=stdin,
            env={**os.environ, **_INERT_ENVIRONMENT},
            capture_output=True,
            timeout=limits.GIT_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise GitError(str(error)) from None
    if done.returncode:
        raise GitError(done.stderr.decode(errors="replace").strip())
    return done.stdout


def tracked_modes(root: Path) -> dict[str, str]:
    """The mode of each tracked file below `root`; empty outside a repository."""
    try:
        listing = git(root, "ls-files", "--stage", "-z")
    except GitError:
        return {}
    entries = (os.fsdecode(entry).partition("\t") for entry in listing.split(b"\0") if entry)
    return {path: details.split()[0] for details, _, path in entries}
