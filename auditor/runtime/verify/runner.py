"""Run one real agent, again and again, each time in a fresh scratch project and home."""

import re
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from auditor.project import limits
from auditor.project.errors import AuditError
from auditor.runtime import process, sandbox
from auditor.runtime.verify import session
from auditor.runtime.verify.drivers.base import Driver, Script
from auditor.runtime.verify.scratch import Contents, Scratch, bare, sandboxed
from auditor.runtime.verify.session import Observation


@dataclass(frozen=True)
class Runner:
    any_release: Driver
    program: Path
    folder: Path  # holds the scratch folders, and the cache that they share
    isolated: bool = True
    seconds: float = limits.AGENT_SECONDS

    @cached_property
    def version(self) -> str:
        with self.scratch(Contents()) as scratch:
            site = scratch.site
            argv = [site.program, "--version"]
            ask = partial(process.run, argv, timeout=self.seconds, cwd=site.project, env=site.environment)
            ended = scratch.call(ask, self.seconds)
        found = re.search(r"\d+\.\d+\.\d+", ended.stdout.decode(errors="replace"))
        if ended.exit_code != 0 or not found:
            raise AuditError(f"{self.program} --version gave no version: {session.last_words(ended)[:120]}")
        return found[0]

    @cached_property
    def driver(self) -> Driver:
        """The driver for this program's release."""
        self.any_release.require(self.version)
        return type(self.any_release)(self.version)

    def named(self, progress: Callable[[str], None]) -> Callable[[str], None]:
        """`progress`, with the agent and its release before each step."""
        return lambda step: progress(f"{self.driver.provider} {self.version}: {step}")

    def observe(self, script: Script, contents: Contents) -> Observation:
        with self.scratch(contents.for_script(script)) as scratch:
            return self.play(script, scratch)

    def play(self, script: Script, scratch: Scratch) -> Observation:
        """`scratch` must hold the script's files."""
        if not script.harmless and not self.isolated:
            raise AuditError("a call that may do harm is played only in the sandbox")
        return scratch.call(partial(session.play, self.driver, script, scratch.site, self.seconds), self.seconds)

    @contextmanager
    def scratch(self, contents: Contents, shown: Sequence[Path] = ()) -> Iterator[Scratch]:
        """`shown` are paths outside the project that a job in the sandbox must be able to read."""
        cache = self.folder / "cache"
        cache.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=self.folder, prefix="") as folder:
            if self.isolated:
                yield sandboxed(contents, self.program, Path(folder), cache, shown)
            else:
                yield bare(contents, self.program, Path(folder), cache)


@contextmanager
def runner(
    driver: Driver, program: Path, *, isolated: bool = True, seconds: float = limits.AGENT_SECONDS
) -> Iterator[Runner]:
    with process.termination_unwinds(), tempfile.TemporaryDirectory(prefix="audit-") as folder:
        yield Runner(driver, program.resolve(), Path(folder).resolve(), isolated, seconds)


def can_isolate(*, or_go_on: bool) -> bool:
    """Whether this machine has the sandbox. Where it does not, this raises unless told to go on."""
    reason = sandbox.unavailable()
    if reason and not or_go_on:
        raise sandbox.SandboxUnavailable(
            f"{reason}\nWith --allow-unisolated the agent and the hooks run without it, "
            "and can reach the network and your files."
        )
    return not reason
