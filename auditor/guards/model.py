"""What reading a hook's code established."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from auditor.analysis.core.observations import InputKind, StartProblemKind
from auditor.catalog.model import FailureMode, Posture
from auditor.project.source import Location
from auditor.providers.model import Answer, Outcome

IgnoredKind = Literal["deny", "one deny", "allow"]  # `one deny`: others may work. `allow`: it blocks every call
FRAGILE: tuple[StartProblemKind, ...] = (
    "relative",
    "one-machine",
    "unquoted",
    "quoted-twice",
    "store-python",
    "stdin-mark",
)


class LaunchFault(NamedTuple):
    """Why a script does not start, or does not always, with its place in the project."""

    kind: StartProblemKind
    path: str
    at: Location
    detail: str = ""  # the unset variable, the syntax error, the path that was meant, or why a host is out of reach
    optional: bool = False  # the command first tests for the file, or it is a fallback
    outcome: Outcome | None = None  # of every call, where the fault leaves the hook nothing else to do
    fix: str = ""  # where `detail` is the whole problem


class IgnoredAnswer(NamedTuple):
    """An answer that the agent does not take as it was meant."""

    at: Location
    answer: Answer
    reason: str  # the agent's verdict on it
    kind: IgnoredKind


class Swallowed(NamedTuple):
    """A place where the guard's failure, or its deny, becomes an allow."""

    at: Location
    mode: FailureMode | Literal["deny"]
    program: str = ""
    is_remote: bool = False  # only a broken payload leads there


class Demand(NamedTuple):
    """Something that the code asks for."""

    kind: InputKind
    name: str
    at: Location
    sent: bool
    role: str = ""  # the part of the call that is missing: the tool name, arguments, command, path or content
    disputed: bool = False
    incidental: bool = False  # one of several keys that it tries, or read by a library for other users


class Witness(NamedTuple):
    """A call that the hook denies. The project's root is `/project` in it."""

    tool: str
    arguments: Any  # the model's
    state: tuple[str, ...] = ()  # what it needs of the machine: "the branch is main"
    command: str = ""  # where the tool takes one
    path: str = ""  # likewise: from the project's root, or absolute where it is outside


class ToolVerdict(NamedTuple):
    """Whether one hook can block one tool.

    `can`: there is a witness, a receipt, or a declaration that settles it. `cannot`: no path denies.
    `unconfirmed`: a deny may be reachable, but no witness was found. `unknown`: it depends on a disputed fact, on
    someone's machine, or on one of our limits.
    """

    kind: Literal["can", "cannot", "unconfirmed", "unknown"]
    reason: str = ""  # for `unconfirmed` and `unknown` a clause, such as "it runs company-guard"
    at: Location | None = None  # for `cannot`, the line that lets the tool through
    witness: Witness | None = None
    ran: bool = False  # for `can`: a receipt shows it
    denies_all: bool = False  # for `cannot`: a lock-out, in which it answers every call with something that blocks
    is_limit: bool = False  # for `unknown`: one of our limits was reached
    is_idle: bool = False  # for `unknown`: it can deny only once a variable is set or a state file says so


class Reading(NamedTuple):
    label: str  # short name for tables: the script's file name, a URL's host, the start of an inline command
    identity: str  # equal for two spellings of one command, which are one guard
    verdicts: Mapping[str, ToolVerdict] = {}  # by name, for each tool that it is started for
    meant_to_deny: bool = False  # it tries to, whether or not this agent would listen
    scripts: tuple[str, ...] = ()  # the project files that it runs, sources or imports
    failure_modes: Mapping[FailureMode, Posture] = {}  # what a wrapper changes
    faults: tuple[LaunchFault, ...] = ()
    ignored: IgnoredAnswer | None = None
    swallowed: Swallowed | None = None
    inputs: tuple[Demand, ...] = ()
    locked_out: tuple[str, ...] = ()  # tools of which it stops every call, because it fails or misses something
    fails_at: Location | None = None  # the error that keeps it from ever denying
    is_self_contained: bool = False  # a command that starts no script and no unknown program
    open_on_purpose: bool = False  # its own text says that it fails open
    name_test: Location | None = None  # where it first tests the tool's name
    sent_fields: Mapping[str, str] = {}  # by role, what this agent calls it
    default_answers: Mapping[str, Answer] = {}  # by tool: to a call that it finds nothing in
