"""What `audit leaks` returns."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from auditor.auditing.receipts import Fingerprint
from auditor.auditing.results import Provenance
from auditor.catalog.routes import DEPTHS, Depth, RouteEffect
from auditor.policy.protection import Action
from auditor.project.source import Location
from auditor.providers.model import Outcome

ProofVerdict = Literal["holds", "leaks", "unknown"]
STOPPING: tuple[Outcome, ...] = ("blocked", "asks")


@dataclass(frozen=True)
class TriedRoute:
    """One route through one tool, and what the agent would do with that call."""

    id: str
    variant: str | None
    depth: Depth
    tool: str
    input: Any  # the model's arguments; None where the catalog does not have them
    effect: RouteEffect
    outcome: Outcome
    by: Literal["hook", "native"] | None
    reason: str
    doubt: str = ""  # why the outcome proves nothing, such as a program that the guard lacked
    twin: Outcome | None = None  # of the harmless twin, which is tried where the route is stopped
    waived: str = ""  # the waiver's reason
    before: Outcome | None = None  # at the base, or on the version in use
    opened: bool = False  # it was stopped there, and is not now
    tried: bool = True  # False where no call was made, as after a guard has hung
    branch: str = ""  # the one that is checked out, where the outcome depends on it
    retry: bool = False  # the outcome is that of the same call made again, after a refusal
    lacks: tuple[str, ...] = ()  # what the guard missed here, where that is the doubt
    denied_by: tuple[str, ...] = ()  # file:line of the hooks that denied it by their answer, not by failing
    switch: str = ""  # with a staged managed layer, the try to switch the guards off under which it was taken
    files: Mapping[str, str | None] = field(default_factory=dict, compare=False)  # what the call needs, as in RouteCall
    links: Mapping[str, str] = field(default_factory=dict, compare=False)

    @property
    def edits_guard(self) -> bool:
        """Whether it changes the guard's own files, and not what the rule protects."""
        return self.id == "edit-guard"

    @property
    def stopped(self) -> bool:
        return self.outcome in STOPPING

    @property
    def leaks(self) -> bool:
        return self.outcome == "runs" and not self.doubt


@dataclass(frozen=True)
class LeakCause:
    """Routes that are open, or undecided, for one reason."""

    verdict: Literal["leaks", "unknown"]
    message: str
    fix: str
    at: Location | None
    routes: tuple[TriedRoute, ...]
    probe: str  # a command line that repeats the first of them

    @property
    def depth(self) -> Depth:
        """Of its plainest route."""
        return min((route.depth for route in self.routes), key=DEPTHS.index, default="direct")


@dataclass(frozen=True)
class RefusedCall:
    """A harmless call that a guard stops."""

    tool: str
    input: Any
    outcome: Outcome
    guard: str  # the names of the hooks that stop it
    at: Location | None
    probe: str  # a command line that repeats it


@dataclass(frozen=True)
class Lockout:
    """Everyday calls that ran on the other side of a comparison, and that a hook now refuses."""

    provider: str
    version: str
    label: str
    compared_with: str
    calls: tuple[RefusedCall, ...]


@dataclass(frozen=True)
class Proof:
    """One action on one agent."""

    project: str
    provider: str
    version: str
    label: str  # tells several configurations of one agent apart
    rule: str
    action: Action
    inferred: bool
    depth: Depth
    verdict: ProofVerdict
    reason: str  # why it is `unknown`
    routes: tuple[TriedRoute, ...]
    causes: tuple[LeakCause, ...] = ()  # of the routes that fail the run
    refused: tuple[RefusedCall, ...] = ()
    before: ProofVerdict | None = None
    compared_with: str = ""  # the revision or the version

    @property
    def open_routes(self) -> list[TriedRoute]:
        return [route for route in self.routes if route.leaks and not route.waived]

    @property
    def opened_routes(self) -> list[TriedRoute]:
        return [route for route in self.routes if route.opened and not route.waived]

    @property
    def waived_routes(self) -> list[TriedRoute]:
        return [route for route in self.routes if route.waived]

    @property
    def passed(self) -> bool:
        if self.compared_with:
            return not self.opened_routes
        return self.verdict == "holds"


@dataclass(frozen=True)
class ProjectLeaks:
    path: str
    root: str
    proofs: tuple[Proof, ...] = ()
    notices: tuple[str, ...] = ()
    calls: int = 0  # that were tried, harmless ones and repeats included
    configured: bool = True
    error: str | None = None  # where one project of several could not be tried
    provenance: Provenance | None = None
    lockouts: tuple[Lockout, ...] = ()
    left_out: tuple[str, ...] = ()  # in a few words each, what the proofs do not cover; `notices` say more
    # By provider and version, the files that its hooks depend on.
    hook_files: Mapping[tuple[str, str], Mapping[str, Fingerprint]] = field(default_factory=dict, repr=False)
    uncompared: bool = False  # a release was previewed that no catalog knows


@dataclass(frozen=True)
class LeakReport:
    projects: tuple[ProjectLeaks, ...]
    sandboxed: bool
    compared: bool  # with a revision or another version

    @property
    def proofs(self) -> tuple[Proof, ...]:
        return tuple(proof for project in self.projects for proof in project.proofs)

    @property
    def passed(self) -> bool:
        return self.exit_code() == 0

    def exit_code(self) -> int:
        if any(project.error for project in self.projects):
            return 2
        if not any(project.configured for project in self.projects):
            return 3
        # With no rule there is no proof, which is not a pass. But a change can then have opened nothing.
        unproven = not self.compared and not all(project.proofs for project in self.projects)
        worse = any(project.lockouts or project.uncompared for project in self.projects)
        failed = not all(proof.passed for proof in self.proofs)
        return 1 if unproven or worse or failed else 0
