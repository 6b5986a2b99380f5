"""The report that the Python API returns and every format prints. It holds no file contents, so fleets stay small."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from datetime import date
from typing import Any, Literal, get_args

from auditor.auditing.coverage.model import Basis, Coverage
from auditor.catalog.model import Effect, Evidence, FailureMode, Posture
from auditor.findings.model import RANK, Finding, Waived
from auditor.findings.rules import Severity
from auditor.project.source import Location

FailOn = Severity | Literal["never"]
VersionSource = Literal["option", "policy", "source", "newest", "preview"]
Compliance = Literal["met", "unmet", "waived", "unknown"]
RuleState = Literal["missing", "behind", "not judged", "waived", "logs only", "in force"]
RULE_STATES: tuple[RuleState, ...] = get_args(RuleState)  # the worst first


@dataclass(frozen=True, slots=True)
class HookReport:
    """A guard, or a hook that only sees calls."""

    label: str
    command: str
    file: str
    line: int
    tools: tuple[str, ...] = ()
    partial: tuple[str, ...] = ()  # those of `tools` of which it sees only some calls
    failure_modes: Mapping[FailureMode, Posture] = field(default_factory=dict)  # empty for a hook that cannot block
    fails_closed: bool = False
    unread: str = ""  # why it is unconfirmed for some tool
    scripts: tuple[str, ...] = ()
    assumed: tuple[str, ...] = ()  # those of `tools` that are unconfirmed
    undecided: tuple[str, ...] = ()  # further tools, of which it is not known whether it can block them


@dataclass(frozen=True, slots=True)
class DeniedCall:
    """The witness: a call that a guard was read to deny."""

    tool: str
    input: Any = field(hash=False)  # the model's arguments, with /project for the project's root
    state: tuple[str, ...]  # what it needs of the machine, such as the branch
    probe: str  # the command that repeats it on the real guard, from the project's root


@dataclass(frozen=True, slots=True)
class ToolReport:
    """One tool, and the hooks that see it."""

    name: str
    effect: Effect
    coverage: Coverage
    mutating: bool
    availability: str = "default"
    hook_name: str = ""
    guards: tuple[HookReport, ...] = ()
    observers: tuple[HookReport, ...] = ()
    reason: str = ""
    evidence: Evidence | None = None
    before: Coverage | None = None  # under --preview and --base; None there for a new tool
    before_name: str = ""  # where the tool had another name
    observed: str = ""  # what a receipt says that the real agent did
    basis: Basis | None = None  # `read` or `ran` where it is `guarded`, and `assumed` where it is `unconfirmed`
    before_basis: Basis | None = None
    minor: bool = False  # niche, or of a platform that the policy does not list
    witness: DeniedCall | None = None


@dataclass(frozen=True, slots=True)
class ControlReport:
    """A native rule or setting that the agent applies."""

    kind: str  # rule, sandbox or mode
    decision: str  # deny, ask or allow
    text: str
    file: str
    line: int


@dataclass(frozen=True, slots=True)
class TargetReport:
    """One agent at one version, with one setup."""

    provider: str
    version: str
    version_source: VersionSource
    tools: tuple[ToolReport, ...]
    guards: tuple[HookReport, ...]
    failure_modes: Mapping[FailureMode, Posture]
    failure_evidence: Evidence
    failure_remedy: str  # the fail-closed setting; empty where none exists
    files: tuple[str, ...] = ()
    label: str = ""
    compared_with: str = ""  # the old version under --preview, the revision under --base
    changes: tuple[str, ...] = ()  # what a preview changes besides coverage
    notices: tuple[str, ...] = ()
    controls: tuple[ControlReport, ...] = ()
    controls_notice: str = ""  # the one of `notices` that sums up `controls`
    is_plugin: bool = False


@dataclass(frozen=True, slots=True)
class Deadline:
    """When a version that is, or may be, in use shuts down."""

    provider: str
    version: str
    date: date | None  # the earliest shutdown that was announced, if any was
    days_left: int | None
    successor: str | None = None
    ready: bool | None = None  # the successor's preview has no error, loses nothing and leaves nothing in doubt
    blockers: tuple[Finding, ...] = ()
    in_use: bool = True  # False where nothing pins the version, so that this date only could apply
    places: tuple[Location, ...] = ()  # where the source names the version
    project: str = "."
    evidence: Evidence | None = None
    accounts: tuple[str, ...] = ()  # shutdowns for a kind of account, which a repository does not show

    @property
    def is_due(self) -> bool:
        return self.days_left is not None and self.days_left <= 0


@dataclass(frozen=True, slots=True)
class ReleaseCall:
    """One call that the previewed release made on the project's hooks. None is what was not seen."""

    tool: str
    hook_fired: bool | None = None
    tool_ran: bool | None = None
    new_refusal: str = ""  # what the agent said, where it refused a harmless call that runs today
    problem: str = ""  # why nothing was measured


@dataclass(frozen=True, slots=True)
class ReleaseTrial:
    """What `--preview --agent` saw of the real release."""

    provider: str
    payload_change: str = ""
    calls: tuple[ReleaseCall, ...] = ()
    ignored_denies: tuple[str, ...] = ()  # tools with which it carried out a call that a guard denies


@dataclass(frozen=True, slots=True)
class Requirement:
    """One thing that the policy asks for, on all of a project's agents."""

    name: str
    state: Compliance
    is_named_hook: bool = False  # an entry under the policy's `hooks`


@dataclass(frozen=True, slots=True)
class RuleStanding:
    """One rule under `protect`, on all of a project's agents."""

    name: str
    state: RuleState
    reason: str = ""  # why it is not in force
    still_stops: bool = False  # it is behind only in that another release wrote the guard


@dataclass(frozen=True, slots=True)
class Digest:
    name: str
    sha256: str


@dataclass(frozen=True, slots=True)
class Provenance:
    """What the result for one project was made from."""

    date: date  # on which it was made, whatever --today says
    commit: str  # empty outside git
    uncommitted: tuple[str, ...]  # the configs, scripts and policy files that are not as the commit has them
    policies: tuple[Digest, ...]
    hook_audit: str
    catalogs: Mapping[str, str]  # for each agent, the newest version that its catalog knows
    own_catalogs: tuple[Digest, ...]  # the files of --catalog

    def document(self) -> dict[str, Any]:
        """As reports and receipts have it in JSON."""
        return {**asdict(self), "date": self.date.isoformat(), "commit": self.commit or None}


@dataclass(frozen=True, slots=True)
class ProjectReport:
    """What was found in one project."""

    path: str  # as the user gave it
    targets: tuple[TargetReport, ...] = ()
    findings: tuple[Finding, ...] = ()
    waived: tuple[Waived, ...] = ()
    existing: tuple[Finding, ...] | None = None  # under --base: there before the change
    deadlines: tuple[Deadline, ...] = ()
    notices: tuple[str, ...] = ()
    root: str = "."  # the folder that findings' paths are relative to; differs from `path` for a single file
    configured: bool = True  # False where no agent configuration was found
    error: str = ""  # why this project of a fleet could not be audited
    requirements: tuple[Requirement, ...] = ()
    rules: tuple[RuleStanding, ...] = ()
    guard_release: str = ""  # of the hook-audit whose `enforce` wrote the guard, if there is one
    provenance: Provenance | None = None  # None where it could not be audited


@dataclass(frozen=True, slots=True)
class Report:
    """What was found in all projects."""

    projects: tuple[ProjectReport, ...]
    today: date
    fix_arguments: tuple[str, ...] | None = ()  # with which `audit fix` sees the same findings; None where it cannot

    @property
    def findings(self) -> tuple[Finding, ...]:
        return tuple(finding for project in self.projects for finding in project.findings)

    def exit_code(self, fail_on: FailOn = "error") -> int:
        if any(project.error for project in self.projects):
            return 2
        failing = {finding.rule for finding in self.findings if RANK[finding.severity] >= RANK[fail_on]}
        if not any(project.configured for project in self.projects) and failing <= {"not-analysed"}:
            return 3
        return int(bool(failing))
