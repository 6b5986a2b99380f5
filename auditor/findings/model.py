"""What the audit found wrong, and the repair where there is exactly one."""

import hashlib
from dataclasses import dataclass
from datetime import date
from typing import Literal

from auditor.catalog.model import Evidence
from auditor.findings.rules import Severity, rule
from auditor.project.source import Location
from auditor.syntax.edits import Edit

RANK: dict[Severity | Literal["never"], int] = {"note": 1, "warning": 2, "error": 3, "never": 4}
RequireKey = Literal["guarded", "fail_closed", "basis"]  # the keys under a policy's `require`


@dataclass(frozen=True, slots=True)
class Repair:
    """What `audit fix` does about a finding."""

    summary: str
    edits: tuple[Edit, ...] = ()
    make_executable: str = ""
    unsafe: bool = False  # changes what a working guard blocks
    follow_up: str = ""  # what is left for a person, such as teaching the script a new tool


@dataclass(frozen=True, slots=True)
class Finding:
    """One occurrence of a rule."""

    rule: str
    message: str
    fix: str = ""
    at: Location | None = None
    label: str = ""  # printed beside the marked text
    level: Severity | None = None  # set where this case, or the policy, departs from the rule's default
    provider: str | None = None
    version: str | None = None
    tools: tuple[str, ...] = ()
    subject: str = ""  # the command, event or key concerned: tells findings apart when lines move
    evidence: Evidence | None = None
    tier: str | None = None
    repair: Repair | None = None
    requirement: RequireKey | None = None  # the one that this finding is about
    named_hook: str = ""  # the entry under the policy's `hooks` that it is about
    guard: str = ""  # the identity of the guard that is in doubt
    premise: str = ""  # the opening of `message` that says what the policy asks; a report says it once
    gist: str = ""  # `message` without the agent's own tools: a report shows findings with one gist together
    from_comparison: bool = False  # a doubt that the change or the upgrade brought

    @property
    def severity(self) -> Severity:
        return self.level or rule(self.rule).level

    @property
    def file(self) -> str | None:
        return self.at.file if self.at else None

    @property
    def line(self) -> int | None:
        return self.at.line if self.at else None

    @property
    def fingerprint(self) -> str:
        """Stays the same when lines move, the wording improves or the agent's version changes."""
        parts = (self.rule, self.provider, self.file, self.subject, *sorted(self.tools))
        return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]


@dataclass(frozen=True, slots=True)
class Waived:
    """A finding that the policy lets pass."""

    finding: Finding
    reason: str
    until: date | None = None
