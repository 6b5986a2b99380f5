"""What a run is seen to do. The interpreters write these records, and only `auditor.guards` draws conclusions."""

from typing import Any, Literal, NamedTuple

from auditor.analysis.core.path_condition import Doubt, InjectedFault
from auditor.analysis.core.process import OutputStream
from auditor.analysis.core.regex import Pattern
from auditor.analysis.core.values import FieldPath, Kind, SourceLine, Symbolic, Text, Value

StartProblemKind = Literal[
    "missing",
    "folder",
    "not-executable",
    "not-importable",
    "line-endings",
    "syntax",
    "bashism",
    "unreachable",
    "relative",
    "one-machine",
    "unquoted",
    "quoted-twice",
    "not-on-macos",
    "windows-shell",
    "store-python",
    "stdin-mark",
]
# `spent`: standard input, used up earlier. `JSON text`: a field that comes as an object.
InputKind = Literal["field", "variable", "argument", "spent", "tool name", "JSON text"]
Relation = Literal["equals", "contains", "starts", "ends"]


class Field(NamedTuple):
    """What an agent sends at one place of the payload. `unlisted`: no catalog says whether it is sent."""

    presence: Literal["always", "optional", "never", "unlisted", "disputed"]
    kind: Kind | Literal["object", "json", "constant", "folder", "known", "tool name"] = "any"
    choices: tuple[str, ...] = ()  # an object's keys, a constant's spellings, or a disputed key's rivals
    filled: bool = False
    one_line: bool = False
    is_prose: bool = False  # text that is never JSON, such as a patch
    value: Any = None  # for the kind `known`


class Comparison(NamedTuple):
    """A test in a concrete run. It shows what a call would have to hold to go the other way."""

    site: SourceLine
    relation: Relation | Literal["matches", "exceeds"]
    subject: str
    wanted: str | Pattern | int
    holds: bool


class InputsRead:
    """What the hook asks of the payload and the environment."""

    def __init__(self) -> None:
        self.asked: dict[FieldPath, Field] = {}
        self.variables: set[str] = set()  # those of the environment that it looks up; `*` for all
        self.reads: dict[tuple[InputKind, FieldPath], SourceLine] = {}
        self.examined: set[FieldPath] = set()  # objects of the payload that it looks at as a whole
        self.listed: set[Value] = set()  # what it loops over: such keys are tried, not all expected
        self.names: dict[str, SourceLine] = {}  # what the tool's name is compared with
        self.unset: list[str] = []  # other agents' folder variables
        self.comparisons: list[Comparison] = []


class StartProblem(NamedTuple):
    """Why a script does not start, or does not always."""

    kind: StartProblemKind
    path: str
    site: SourceLine
    optional: bool = False  # the code first tests whether the file is there, or it is a fallback
    detail: str = ""


class Launches:
    """The scripts and programs that the hook starts, or tries to."""

    def __init__(self) -> None:
        self.looked_for: set[str] = set()  # missing scripts that it tests for
        self.scripts: dict[str, int] = {}  # with their sizes
        self.started: list[tuple[str, ...]] = []  # the command's own scripts, with their arguments
        self.starts_unread_program = False
        self.problems: list[StartProblem] = []


class Exit(NamedTuple):
    """An exit that the code asks for, which a parent may or may not pass on."""

    site: SourceLine
    code: int
    out: Text
    err: Text


class RunResult:
    """How the hook ends."""

    def __init__(self) -> None:
        self.code: int | Symbolic | None = None  # None where the run did not reach its end
        self.stdout = OutputStream(0)
        self.stderr = OutputStream(0)
        self.exits: list[Exit] = []
        self.fault: InjectedFault | None = None
        self.error_at: SourceLine | None = None  # an error that nobody wrote, and that the code has not got over
        self.had_error = False  # there was such an error, whether or not it got over it
        self.gap: Doubt | None = None  # why it may do more than was seen

    def note_error(self, site: SourceLine) -> None:
        self.error_at = site
        self.had_error = True
