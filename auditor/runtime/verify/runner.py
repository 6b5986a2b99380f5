"""Run one real agent, again and again, each time in a fresh scratch project and home."""

import os
import re
import shutil
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import TypeVar

from auditor.project import limits
from auditor.project.errors import AuditError
from auditor.runtime import process
from auditor.runtime.verify import confinement, helper, session
from auditor.runtime.verify.copying import copy_project
from auditor.runtime.verify.drivers.base import Driver, Script, Site
from auditor.runtime.verify.session import Observation

T = TypeVar("T")

_GIT = ("git", "-c", "user.name=audit", "-c", "user.email=audit@example.invalid")


@dataclass(frozen=True)
class Contents:
    """What a scratch project holds: a copy of `source`, if any, with `files` written over it."""

    source: Path | None = None
    files: Mapping[str, str] = field(default_factory=dict)
    executable: tuple[str, ...] = ()  # among `files`


@dataclass(frozen=True)
class Runner:
    driver: Driver
    program: Path
    scratch: Path
    isolated: bool = True
    seconds: float = limits.AGENT_SECONDS

    @cached_property
    def version(self) -> str:
        with self.site(Contents()) as site:
            ask = partial(process.run, [site.program, "--version"], timeout=self.seconds, cwd=site.project)
            ended = self.inside(site, ask)
        found = re.search(r"\d+\.\d+\.\d+", ended.stdout.decode(errors="replace"))
        if ended.exit_code != 0 or not found:
            raise AuditError(f"{self.program} --version gave no version: {session.last_words(ended)[:120]}")
        return found[0]

    def observe(self, script: Script, contents: Contents) -> Observation:
        with self.site(contents) as site:
            return self.play(script, site)

    def play(self, script: Script, site: Site) -> Observation:
        job = partial(session.play, self.driver, script, site, self.seconds)
        if script.harmless:
            return self.inside(site, job)
        launcher = confinement.launcher(site, self.scratch)
        return helper.call(job, None, dict(site.environment), self.seconds + limits.AGENT_SETUP_SECONDS, launcher)

    def inside(self, site: Site, job: Callable[[], T]) -> T:
        """Call `job` in the sandbox, with the site's environment."""
        read_only = (Path.home(), *site.originals)
        isolation = (
            helper.Isolation(self.scratch, read_only, (Path(self.driver.managed_folder),)) if self.isolated else None
        )
        return helper.call(job, isolation, dict(site.environment), self.seconds + limits.AGENT_SETUP_SECONDS)

    @contextmanager
    def site(self, contents: Contents) -> Iterator[Site]:
        with tempfile.TemporaryDirectory(dir=self.scratch, prefix="") as folder:
            project, home, temporary = (Path(folder, name) for name in ("project", "home", "tmp"))
            for path in (project, home, temporary):
                path.mkdir()
            environment = {
                "PATH": os.environ.get("PATH", os.defpath),  # hooks need the user's interpreters
                "HOME": str(home),
                "LANG": "C.UTF-8",
                "NO_COLOR": "1",
                "SHELL": shutil.which("bash") or "/bin/sh",
                "TMPDIR": str(temporary),
                "XDG_CACHE_HOME": str(self.scratch / "cache"),  # shared, as an agent may unpack itself there
                "XDG_RUNTIME_DIR": str(temporary),
            }
            source = contents.source
            originals = copy_project(source, project, skip=self.scratch, borrow=self.isolated) if source else ()
            site = Site(str(self.program), project, home, environment, originals)
            session.write_files(project, contents.files)
            for name in contents.executable:
                (project / name).chmod(0o755)
            _make_repository(site)
            yield site


def _make_repository(site: Site) -> None:
    """Agents and hooks find the project's root through git, and a worktree needs a commit."""
    for step in (("init", "--quiet", "--template="), ("commit", "--quiet", "--allow-empty", "--message=scratch")):
        ended = process.run([*_GIT, *step], timeout=limits.AGENT_SETUP_SECONDS, cwd=site.project, env=site.environment)
        if ended.exit_code != 0:
            raise AuditError(f"git {step[0]} failed in the scratch project: {session.last_words(ended)}")


@contextmanager
def runner(
    driver: Driver, program: Path, *, isolated: bool = True, seconds: float = limits.AGENT_SECONDS
) -> Iterator[Runner]:
    with process.termination_unwinds(), tempfile.TemporaryDirectory(prefix="audit-") as scratch:
        yield Runner(driver, program, Path(scratch).resolve(), isolated, seconds)


def can_isolate(*, or_go_on: bool) -> bool:
    """Whether this machine allows the sandbox. Where it does not, this raises unless told to go on."""
    with tempfile.TemporaryDirectory(prefix="audit-") as scratch:
        try:
            helper.call(os.getpid, helper.Isolation(Path(scratch), (Path.home(),), ()), {}, limits.AGENT_SETUP_SECONDS)
        except helper.IsolationError as error:
            if or_go_on:
                return False
            raise AuditError(
                f"cannot cut the agent off from the network ({error}).\n"
                "That needs Linux, with root or user namespaces. With --allow-unisolated the agent and the hooks "
                "run anyway, and can reach the network and your files."
            ) from None
    return True
