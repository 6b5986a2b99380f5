"""The place for one run of an agent: a copy of the project and an empty home, in the sandbox or without one."""

import os
import shutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from auditor.project import limits
from auditor.project.errors import AuditError
from auditor.project.revision import Blob
from auditor.runtime import files, process
from auditor.runtime.sandbox import bubblewrap, world
from auditor.runtime.verify import helper
from auditor.runtime.verify.drivers.base import RunSite, Script
from auditor.runtime.verify.session import last_words

T = TypeVar("T")

_INSIDE = Path("/run/hook-audit")  # in the sandbox, where the agent's own folders are
_GIT = ("git", "-c", "user.name=audit", "-c", "user.email=audit@example.invalid")


@dataclass(frozen=True)
class Contents:
    """What a scratch project holds: a copy of `source`, if any, with `files` and `links` written over it."""

    source: Path | None = None
    files: Mapping[str, str] = field(default_factory=dict)
    executable: tuple[str, ...] = ()  # among `files`
    links: Mapping[str, str] = field(default_factory=dict)
    removed: tuple[str, ...] = ()
    staged: Path | None = None  # a folder whose tree is laid over the sandbox's `/`, such as managed settings

    def for_script(self, script: Script) -> "Contents":
        """With what the script's call needs, and without a file that could pass for its sign."""
        removed = (script.marker,) if script.sign in ("marks", "changes") else ()
        return replace(self, files={**self.files, **script.files}, links=script.links, removed=removed)


@dataclass(frozen=True)
class Scratch:
    site: RunSite
    copy: Path  # `site.project`, as seen from outside the sandbox
    launcher: Sequence[str] = ()  # the start of a command line that enters the sandbox, if there is one

    def call(self, job: Callable[[], T], seconds: float) -> T:
        """Call `job`, which must pickle, where it sees the site."""
        prepared = partial(_in_a_repository, self.site, job)
        if not self.launcher:
            return prepared()
        return helper.call(prepared, self.launcher, self.site.environment, seconds + limits.AGENT_SETUP_SECONDS)


def sandboxed(contents: Contents, program: Path, folder: Path, cache: Path, shown: Sequence[Path]) -> Scratch:
    """`folder` becomes the sandbox's `/`, with the project at its own path. `shown` are more paths to read."""
    root = contents.source.resolve() if contents.source else _INSIDE / "project"
    site = _site(program, root, _INSIDE, _INSIDE / "cache", sandboxed=True)
    machine = files.scan(str(contents.staged)) if contents.staged else files.Folder()
    for path in (site.home, site.temporary, "/tmp", "/var/tmp"):
        files.put(machine, str(path), files.Folder())
    system = world.add_project_and_checkouts(machine, root, _tree(contents, folder.parent))

    read_only = {path: path for path in system} | world.lay_out(machine, folder)
    for path in sorted([_installation(program), *helper.needed_paths(), *shown]):
        if not any(path.is_relative_to(mounted) for mounted in read_only):
            read_only[str(path)] = str(path)
    # The project is a mount of its own, in case it lies in a folder of the system, such as /usr/src.
    writable = {path: f"{folder}{path}" for path in ("/", *world.project_folders(root))}
    writable[str(_INSIDE / "cache")] = str(cache)
    return Scratch(site, folder / root.relative_to("/"), bubblewrap.agent_command(read_only, writable))


def bare(contents: Contents, program: Path, folder: Path, cache: Path) -> Scratch:
    """For a machine with no sandbox. The copy has none of git's data, through which the original could be changed."""
    site = _site(program, folder / "project", folder, cache, sandboxed=False)
    for path in (site.project, site.home, site.temporary):
        path.mkdir()
    files.lay_out_linked(files.without_git(_tree(contents, folder.parent)), site.project)
    return Scratch(site, site.project)


def _site(program: Path, project: Path, folder: Path, cache: Path, *, sandboxed: bool) -> RunSite:
    home, temporary = folder / "home", folder / "tmp"
    environment = {
        "PATH": os.environ.get("PATH", os.defpath),  # hooks need the user's interpreters
        "GIT_DISCOVERY_ACROSS_FILESYSTEM": "1",  # or git would stop looking at the project's mount
        "HOME": str(home),
        "LANG": "C.UTF-8",
        "NO_COLOR": "1",
        "SHELL": shutil.which("bash") or "/bin/sh",
        "TMPDIR": str(temporary),
        "XDG_CACHE_HOME": str(cache),  # shared between runs, as an agent may unpack itself there
        "XDG_RUNTIME_DIR": str(temporary),
    }
    return RunSite(str(program), project, home, temporary, environment, sandboxed)


def _tree(contents: Contents, scratch_folder: Path) -> files.Folder:
    changes: dict[str, Blob | None] = dict.fromkeys(contents.removed)
    changes |= {name: Blob(text.encode(), name in contents.executable) for name, text in contents.files.items()}
    changes |= {name: Blob(os.fsencode(target), link=True) for name, target in contents.links.items()}
    if contents.source is None:
        return files.changed(files.Folder(), changes)

    root = contents.source.resolve()
    if scratch_folder.is_relative_to(root):
        changes[str(scratch_folder.relative_to(root))] = None
    return files.changed(files.scan(str(root)), {_through_links(root, name): blob for name, blob in changes.items()})


def _through_links(root: Path, name: str) -> str:
    """Where `name` lies, if its folder is a link to another in the project."""
    path = root / name
    folder = Path(os.path.realpath(path.parent))
    return str(folder.relative_to(root) / path.name) if folder.is_relative_to(root) else name


def _installation(program: Path) -> Path:
    """The outermost `node_modules` that holds the program, or else the program alone."""
    packages = [folder for folder in program.parents if folder.name == "node_modules"]
    return packages[-1] if packages else program


def _in_a_repository(site: RunSite, job: Callable[[], T]) -> T:
    """Agents and hooks find the project's root through git, and a worktree needs a commit."""

    def git(*arguments: str) -> process.Result:
        argv = [*_GIT, *arguments]
        return process.run(argv, timeout=limits.AGENT_SETUP_SECONDS, cwd=site.project, env=site.environment)

    if not site.sandboxed or git("rev-parse", "--git-dir").exit_code != 0:
        git("init", "--quiet", "--template=")
    if git("rev-parse", "--verify", "HEAD").exit_code != 0:
        ended = git("commit", "--quiet", "--allow-empty", "--no-verify", "--message=scratch")
        if ended.exit_code != 0:
            raise AuditError(f"git failed in the scratch project: {last_words(ended)}")
    return job()
