"""Ask git about a repository without letting the repository's own configuration run anything."""

import os
from pathlib import Path

from auditor.project import limits

# Of the commands used here, only a file-system monitor and a partial clone's fetch can start a configured program.
_INERT_OPTIONS = ["-c", "core.fsmonitor=false", "-c", f"core.hooksPath={os.devnull}", "-c", "protocol.allow=never"]
_INERT_ENVIRONMENT = {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "", "GIT_OPTIONAL_LOCKS": "0"}
# git sets these for its own hooks. They describe the repository of the hook, seen from its top folder.
_REPOSITORY_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY")


class GitError(Exception):
    """git is missing, timed out or failed."""


def git(root: Path, *arguments: str, stdin: bytes = b"") -> bytes:
    import subprocess  # most audits never start git

    if os.name == "nt":  # which would otherwise prefer a git.exe in the working folder, and so the project's
        os.environ["NoDefaultCurrentDirectoryInExePath"] = "1"  # noqa: SIM112
    try:
        done = subprocess.run(
            ["git", "-C", str(root), *_INERT_OPTIONS, *arguments],
            input=stdin,
            env={**_environment(root), **_INERT_ENVIRONMENT},
            capture_output=True,
            timeout=limits.GIT_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise GitError(str(error)) from None
    if done.returncode:
        raise GitError(done.stderr.decode(errors="replace").strip())
    return done.stdout


def _environment(root: Path) -> dict[str, str]:
    """The repository is the one that holds `root`. The variables count only for a work tree that has no `.git`."""
    environment = dict(os.environ)
    named = {name: os.path.abspath(environment.pop(name)) for name in _REPOSITORY_VARIABLES if name in environment}
    if "GIT_DIR" in named and dot_git(root) is None:
        environment |= {"GIT_WORK_TREE": os.getcwd(), **named}
    return environment


def dot_git(root: Path) -> str | None:
    """The `.git` folder or file of the repository that holds `root`."""
    folder = os.path.realpath(root)
    while True:
        path = os.path.join(folder, ".git")
        if os.path.isfile(path) or os.path.exists(f"{path}/HEAD"):
            return path
        parent = os.path.dirname(folder)
        if parent == folder:
            return None
        folder = parent


def below_git_root(root: Path) -> str:
    """The folder's path in its repository, with a final slash. Empty at the top, and outside a repository."""
    found = dot_git(root)
    if found is None:
        return ""
    path = Path(os.path.realpath(root)).relative_to(os.path.dirname(found))
    return "".join(f"{part}/" for part in path.parts)


def left_out(root: Path, found: str | None) -> list[str]:
    """The tracked files below `root` that a sparse checkout keeps off the disk. `found` is its `dot_git`."""
    # Few checkouts are sparse, and a look at the disk spares the others a process.
    if found is None or (os.path.isdir(found) and not os.path.exists(f"{found}/info/sparse-checkout")):
        return []
    try:
        entries = os.fsdecode(git(root, "ls-files", "-t", "-z")).split("\0")
    except GitError:
        return []
    skipped = [entry.removeprefix("S ") for entry in entries if entry.startswith("S ")]
    return [path for path in skipped if not os.path.lexists(root / path)]


def setting(root: Path, key: str) -> str:
    """A value of git's configuration, in lower case. Empty where it is not set."""
    try:
        return git(root, "config", "--get", key).decode(errors="replace").strip().lower()
    except GitError:
        return ""


def gave_crlf(root: Path, path: str) -> bool:
    """Whether git keeps the file with LF endings, and only this clone's settings turn them into CRLF."""
    try:
        endings = git(root, "--literal-pathspecs", "ls-files", "--eol", "--", path).partition(b"\t")[0]
    except GitError:
        return False
    if not endings.startswith(b"i/lf") or b"eol=crlf" in endings or b"attr/-text" in endings:
        return False
    return b"attr/text" in endings or setting(root, "core.autocrlf") in ("true", "input")


def tracked_modes(root: Path) -> dict[str, str]:
    """The mode of each tracked file below `root`; empty outside a repository."""
    try:
        listing = git(root, "ls-files", "--stage", "-z")
    except GitError:
        return {}
    entries = (os.fsdecode(entry).partition("\t") for entry in listing.split(b"\0") if entry)
    return {path: details.split()[0] for details, _, path in entries}
