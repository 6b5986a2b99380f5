"""What a run of `enforce` is asked for, and what it comes to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from auditor.catalog.model import Catalog
from auditor.policy.protection import ProtectRule
from auditor.policy.remembered import Remembered
from auditor.providers.enforcement import ConfigEntry
from auditor.repair.enforce.drafts import Change
from auditor.repair.enforce.layers import Layer
from auditor.repair.writing import WriteStep, write_in_order


@dataclass(frozen=True)
class Request:
    """Where a choice is None, that of the last run stands."""

    sandbox: bool | None = None
    managed_only: bool | None = None
    drop: Sequence[str] = ()  # agents
    drop_central: bool = False
    remove: bool = False  # all that was written, whatever the policy says
    in_use: Sequence[str] = ()  # for the user's layer, the agents of the project at hand


@dataclass(frozen=True)
class Enforced:
    """One agent."""

    catalog: Catalog
    has_guard: bool
    files: Sequence[str] = ()  # that hold its entries
    native: Sequence[ConfigEntry] = ()
    costs: Sequence[str] = ()  # to everyday work
    remains: Sequence[str] = ()
    asks: bool = False  # otherwise the guard denies where a rule says `ask`


@dataclass(frozen=True)
class Plan:
    layer: Layer
    rules: Sequence[ProtectRule] = ()
    platforms: Sequence[str] = ()  # on which the guard starts
    agents: Sequence[Enforced] = ()
    files: Mapping[str, Change] = field(default_factory=dict)  # by real path
    steps: Sequence[WriteStep] = ()  # that make those changes
    removed: Mapping[str, Sequence[str]] = field(default_factory=dict)  # by rule, what is no longer forbidden
    kept: Sequence[Remembered] = ()  # central policies that this run was not given
    dropped: Sequence[str] = ()  # agents
    exceptions: Sequence[str] = ()  # what becomes of each waiver, in a sentence
    ignored: Sequence[str] = ()  # by git, so that other clones would lack them
    unrecorded: bool = False  # a removal without the manifest, which leaves the native rules
    lacks_agent: bool = False  # there are rules, but no agent to enforce them on

    def carry_out(self) -> None:
        before = {file: change.before for file, change in self.files.items()}
        write_in_order(self.layer.project.root, before, self.steps)
