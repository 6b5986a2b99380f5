"""Find the release at which a fact changed, by running the one in the middle until two neighbours differ."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import pairwise

from auditor.catalog.library import Library
from auditor.catalog.observations import Observed, in_order
from auditor.catalog.versions import is_before, known_key
from auditor.project.errors import AuditError
from auditor.runtime.releases import npm
from auditor.runtime.releases.survey import survey
from auditor.runtime.verify.controls import Progress, Unmeasured
from auditor.runtime.verify.drivers.base import Driver
from auditor.runtime.verify.locate import program_of
from auditor.runtime.verify.runner import runner

PAYLOAD = "payload"  # the subject of a change that is not about one tool


class Weight(IntEnum):
    """How much a wrong date costs."""

    HARMLESS_TOOL = 0
    NEW_PARAMETER = 1
    BREAKS_GUARDS = 2


@dataclass(frozen=True)
class ReleaseChange:
    subject: str  # a tool, or PAYLOAD
    what: str
    weight: Weight
    after: str  # the last release that was seen without it
    by: str
    untried: tuple[str, ...]  # the releases in between


def changes(
    library: Library, provider: str, seen: Sequence[Observed], releases: Sequence[str]
) -> Iterator[ReleaseChange]:
    """What differs between each two neighbours of `seen`."""
    for old, new in pairwise(in_order(seen)):
        untried = tuple(other for other in releases if is_before(old.version, other) and is_before(other, new.version))
        for subject, what, weight in _differences(old, new):
            if subject != PAYLOAD and _is_harmless(library, provider, subject):
                weight = Weight.HARMLESS_TOOL
            yield ReleaseChange(subject, what, weight, old.version, new.version, untried)


def _differences(old: Observed, new: Observed) -> Iterator[tuple[str, str, Weight]]:
    if old.payload != new.payload:
        yield PAYLOAD, f"was {old.payload or 'none'}; is {new.payload or 'none'}", Weight.BREAKS_GUARDS
    for name in {**old.tools, **new.tools}:
        if name not in old.tools:
            yield name, "is offered", Weight.BREAKS_GUARDS
        elif name not in new.tools:
            yield name, "is no longer offered", Weight.BREAKS_GUARDS
        else:
            if lost := [parameter for parameter in old.tools[name] if parameter not in new.tools[name]]:
                yield name, f"loses {', '.join(lost)}", Weight.BREAKS_GUARDS
            if gained := [parameter for parameter in new.tools[name] if parameter not in old.tools[name]]:
                yield name, f"gains {', '.join(gained)}", Weight.NEW_PARAMETER


def _is_harmless(library: Library, provider: str, name: str) -> bool:
    newest = library.catalog(provider)
    tool = newest.tools.get(name) or newest.retired_tools.get(name)
    return tool is not None and not tool.mutating and tool.effect != "read"


def next_release(found: Sequence[ReleaseChange], subjects: Collection[str] = ()) -> str | None:
    """The middle of the range whose change matters most. None where each change of `subjects` has its release."""
    undated = [change for change in found if change.untried and (not subjects or change.subject in subjects)]
    if not undated:
        return None
    untried = max(undated, key=lambda change: (change.weight, known_key(change.by))).untried
    return untried[len(untried) // 2]


def run_release(library: Library, driver: Driver, package: str, version: str, progress: Progress) -> Observed:
    driver.require(version)
    progress("installing")
    with npm.installed(package, version) as folder, runner(driver, program_of(driver, folder)) as agent:
        if agent.version != version:
            raise AuditError(f"the program says that it is {agent.version}")
        return survey(agent, library.catalog(driver.provider, version), progress).observed


@dataclass
class Bisection:
    """`observe` runs one release. `keep` is given all observations after each, so that Ctrl-C loses none."""

    library: Library
    provider: str
    releases: list[str]
    seen: list[Observed]
    observe: Callable[[str], Observed]
    keep: Callable[[Sequence[Observed]], None]
    failed: dict[str, str] = field(default_factory=dict)  # releases that could not be run, with the reason

    def run(self, first: Sequence[str], subjects: Collection[str], limit: int) -> None:
        """Run those of `first` that were not seen yet, and then halve ranges. At most `limit` releases are run."""
        known = {observed.version for observed in self.seen}
        waiting = [version for version in dict.fromkeys(first) if version not in known]
        for _ in range(limit):
            version = waiting.pop(0) if waiting else next_release(self.changes(), subjects)
            if version is None:
                return
            try:
                self.seen.append(self.observe(version))
            except (AuditError, Unmeasured) as error:
                self.failed[version] = str(error)
                continue
            self.keep(self.seen)

    def changes(self) -> list[ReleaseChange]:
        runnable = [version for version in self.releases if version not in self.failed]
        return list(changes(self.library, self.provider, self.seen, runnable))
