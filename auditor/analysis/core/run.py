"""One run of a hook: the decisions that it takes, and what it does on the way."""

from collections.abc import Callable, Container, Hashable, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from auditor.analysis.core.values import (
    CutShort,
    FieldPath,
    Kind,
    Site,
    Text,
    Unknown,
    Value,
    alike,
    join,
    least_known,
)
from auditor.catalog.model import FailureMode
from auditor.project import limits
from auditor.project.view import Project

FaultKind = Literal[
    "missing",
    "folder",
    "not-executable",
    "line-endings",
    "syntax",
    "bashism",
    "unreachable",
    "relative",
    "one-machine",
    "unquoted",
    "not-on-macos",
    "windows-shell",
    "store-python",
    "stdin-mark",
]
# `spent`: standard input, used up earlier. `JSON text`: a field that comes as an object.
InputKind = Literal["field", "variable", "argument", "spent", "tool name", "JSON text"]
Key: TypeAlias = tuple[Site, int]  # a decision's line, and how many were taken there before it
Plan: TypeAlias = frozenset[Key]  # the decisions that go against their usual side

NEWLINE = "\n"  # among a run's variables: it matters whether the payload ends in one
_STEPS_BETWEEN_CHECKS = 1_000


class Doubt(NamedTuple):
    kind: Literal["unread", "unknown"]
    reason: str


class Trouble(NamedTuple):
    """A failure of the guard itself."""

    site: Site
    program: str  # empty for a block that catches errors
    mode: FailureMode
    code: int | None = None  # the exit code that it gives by itself
    seconds: float = 0  # the limit of a `timeout` wrapper


class Decision(NamedTuple):
    """`call` and `world`: either side can happen. `either`: one side happens, and we cannot tell which.
    `perhaps`: the usual side happens, and the other might. `failure`: the other side supposes a failure.
    """

    key: Key
    kind: Literal["call", "world", "either", "perhaps", "failure"]
    doubt: Doubt | None = None
    trouble: Trouble | None = None


class Fault(NamedTuple):
    """Why a script does not start, or does not always."""

    kind: FaultKind
    path: str
    site: Site
    optional: bool = False  # the code first tests whether the file is there, or it is a fallback
    detail: str = ""


class Field(NamedTuple):
    """What an agent sends at one place of the payload. `unlisted`: no catalog says whether it is sent."""

    presence: Literal["always", "optional", "never", "unlisted", "disputed"]
    kind: Kind | Literal["object", "json", "constant", "folder"] = "any"
    choices: tuple[str, ...] = ()  # an object's keys, a constant's spellings, or a disputed key's rivals
    filled: bool = False
    absolute: bool = False
    lacks: str = ""  # characters that cannot be in it
    is_prose: bool = False  # text that is never JSON, such as a patch


class Exit(NamedTuple):
    """An exit that the code asks for, which a parent may or may not pass on."""

    site: Site
    code: int
    out: Text
    err: Text


class Output:
    """Where a stream goes. `site` is the line that last wrote to it."""

    def __init__(self, born: int) -> None:
        self.born = born
        self.parts: list[Text] = []
        self.site: Site | None = None

    @property
    def text(self) -> Text:
        return join(*self.parts) if self.parts else ""


@dataclass(eq=False, repr=False)
class Input:
    text: Text
    site: Site | None = None  # of a here-document
    spent: bool = False  # it held the payload, and has been read to its end


@dataclass(eq=False, repr=False)
class Process:
    argv: list[Text]
    environment: dict[str, Text | None]  # None where it is known to be unset
    folder: Text
    stdin: Input
    stdout: Output
    stderr: Output
    folder_varies: bool = True  # it is still wherever the agent started the hook

    def copy(self) -> "Process":
        streams = self.stdin, self.stdout, self.stderr
        return Process(self.argv, self.environment, self.folder, *streams, self.folder_varies)


class Setting(NamedTuple):
    """What all runs of one hook have in common."""

    project: Project
    root: str  # the absolute path that the project is supposed to have
    start: Callable[["Run", Process], int | Unknown]  # runs a program to its end, and gives its exit code
    describe: Callable[[FieldPath], Field]
    inline_files: Container[str] = ()
    platform: str = "linux"
    opens_scripts: bool = True  # False to find only what the command starts
    repaired: bool = False  # suppose that every script has its executable bit
    generous: bool = False  # suppose that whatever the code asks for is sent, to learn what its author meant


class Repeats(Exception):
    """The run has come round to where it has been, so other runs cover all that could follow."""


@dataclass(eq=False, repr=False)
class Run:
    setting: Setting
    plan: Plan
    budget: int
    steps: int = 0
    depth: int = 0
    site: Site = Site("", 0)  # noqa: RUF009
    decisions: list[Decision] = field(default_factory=list)
    facts: dict[Hashable, bool] = field(
        default_factory=dict
    )  # the answers so far, so that a test never contradicts one
    made: dict[Hashable, Value] = field(default_factory=dict)  # unknown results, so that one question has one answer
    files: dict[Text, Text | None] = field(default_factory=dict)  # those that the hook wrote or removed
    stand_ins: list[Unknown] = field(default_factory=list)
    catching: int = 0  # open `try` blocks
    changes: int = 0  # writes that a later round of a loop could notice
    round_start: int = 0

    code: int | Unknown | None = None  # None where the run did not reach its end
    stdout: Output = field(default_factory=lambda: Output(0))
    stderr: Output = field(default_factory=lambda: Output(0))
    exits: list[Exit] = field(default_factory=list)
    matched: bool = False  # the last decision was about the call's content
    trouble: Trouble | None = None  # a failure that the run supposes
    accident: Site | None = None  # an error that nobody wrote, and that the code has not got over
    doubt: Doubt | None = None  # why this run may never happen
    gap: Doubt | None = None  # why it may do more than was seen

    asked: dict[FieldPath, Field] = field(default_factory=dict)
    variables: set[str] = field(default_factory=set)  # those of the environment that it looks up; `*` for all
    reads: dict[tuple[InputKind, FieldPath], Site] = field(default_factory=dict)
    examined: set[FieldPath] = field(default_factory=set)  # objects of the payload that it looks at as a whole
    listed: set[Value] = field(default_factory=set)  # what it loops over: such keys are tried, not all expected
    names: dict[str, Site] = field(default_factory=dict)  # what the tool's name is compared with
    unset: list[str] = field(default_factory=list)  # other agents' folder variables
    looked_for: set[str] = field(default_factory=set)
    scripts: dict[str, int] = field(default_factory=dict)  # with their sizes
    started: list[tuple[str, ...]] = field(default_factory=list)  # the command's own scripts, with their arguments
    starts_unread_program: bool = False
    faults: list[Fault] = field(default_factory=list)
    _next_check: int = _STEPS_BETWEEN_CHECKS
    _taken: dict[Site, int] = field(default_factory=dict)

    def spend(self, steps: int = 1) -> None:
        self.steps += steps
        if self.steps >= self._next_check:
            if self.steps > self.budget:
                raise CutShort("takes too many steps to follow")
            self._next_check = self.steps + _STEPS_BETWEEN_CHECKS
            self.setting.project.check_time()

    def deviates(self, decision: Decision) -> bool:
        self.decisions.append(decision)
        return decision.key in self.plan

    def _key(self) -> Key:
        count = self._taken[self.site] = self._taken.get(self.site, -1) + 1
        return self.site, count

    def decide(self, question: Hashable, about: Unknown, usual: bool = False, *, content: bool = False) -> bool:
        """The answer to a test of something unknown. `content` marks a test of what it says, not of its form."""
        if question not in self.facts:
            if about.origin == "unread":
                decision = Decision(self._key(), "either", Doubt("unread", about.source))
            else:
                decision = Decision(self._key(), about.origin)
            self.facts[question] = self.deviates(decision) != usual
            self.matched = about.origin == "call" and (content or self.matched)
            if content and about.origin == "call":
                self.accident = None
        return self.facts[question]

    def either(self, question: Hashable, doubt: Doubt) -> bool:
        if question not in self.facts:
            self.facts[question] = not self.deviates(Decision(self._key(), "either", doubt))
        return self.facts[question]

    def perhaps(self, question: Hashable, doubt: Doubt) -> bool:
        """Whether something is so that normally is not. A deny that needs it proves nothing."""
        if question not in self.facts:
            self.facts[question] = self.deviates(Decision(self._key(), "perhaps", doubt))
            self.doubt = self.doubt or (doubt if self.facts[question] else None)
        return self.facts[question]

    def fails(self, program: str, mode: FailureMode, code: int | None = None, seconds: float = 0) -> bool:
        """Whether this run supposes a failure here. It supposes at most one."""
        trouble = Trouble(self.site, program, mode, code, seconds)
        if not self.trouble and self.deviates(Decision(self._key(), "failure", trouble=trouble)):
            self.trouble = trouble
            return True
        return False

    def derive(
        self, how: Hashable, *inputs: Value, kind: Kind = "text", filled: bool = False, lacks: str = ""
    ) -> Unknown:
        """The result of an operation on unknown values. On known ones, the operation is one that we cannot do."""
        made = self.made.get((how, inputs))
        if not isinstance(made, Unknown):
            cause = least_known(*inputs) or self.unread(f"uses {how} in a way that is not followed")
            made = self.made[how, inputs] = Unknown(cause.origin, kind, cause.source, filled, lacks)
        return made

    def clause(self, what: str) -> str:
        return f"{self.site.file}:{self.site.line} {what}" if self.site.file else f"it {what}"

    def unread(self, what: str, kind: Kind = "any") -> Unknown:
        return Unknown("unread", kind, self.clause(what))

    def outside(self, what: str, *inputs: Value, kind: Kind = "any", filled: bool = False) -> Unknown:
        """A fact about the machine, such as the time or whether a file exists."""
        return self.derive(
            what, Unknown("world", source=self.clause(f"uses {what}")), *inputs, kind=kind, filled=filled
        )

    def fault(self, kind: FaultKind, path: str, detail: str = "", site: Site | None = None) -> None:
        optional = path in self.looked_for or self.trouble is not None
        self.faults.append(Fault(kind, path, site or self.site, optional, detail))

    def write(self, output: Output, text: Text) -> None:
        if text:
            self.spend(len(text) // 200 if isinstance(text, str) else 1)
            output.parts.append(text)
            output.site = self.site
            # Only the first words on standard error can change a verdict.
            self.changes += output.born <= self.round_start and (output is not self.stderr or len(output.parts) == 1)

    def read_all(self, stream: Input) -> Text:
        if stream.spent:
            self.reads.setdefault(("spent", ()), self.site)
        text = stream.text
        cause = least_known(text)
        stream.spent |= bool(cause and cause.encodes and cause.encodes.sent == ())
        stream.text = text if self.setting.generous and stream.spent else ""
        return text

    def exiting(self, code: int | Unknown, stdout: Output, stderr: Output) -> None:
        """Note a failing exit that is written here."""
        if isinstance(code, int) and code:
            self.exits.append(Exit(self.site, code, stdout.text, stderr.text))

    def nested(self) -> "_Call":
        """Round a call of a function or a program."""
        if self.depth >= limits.SCRIPT_DEPTH:
            raise CutShort("calls itself too deeply")
        return _Call(self)

    def begin_round(self) -> int:
        self.round_start = self.steps
        self.spend()
        return self.changes

    def each(self, items: Unknown) -> Iterator[Unknown]:
        """The items of a list of unknown length: as many as it takes for a further one to change nothing."""
        for index in range(limits.LOOP_ROUNDS):
            if not (
                (items.filled and not index)
                or self.decide(("has item", items, index) if index else ("filled", items), items, not index)
            ):
                return
            before = self.begin_round()
            item = self.item(items, index)
            is_typical = ("equals", item) not in self.made  # not if an earlier test has settled it
            yield item
            if self.changes == before and is_typical:
                return
        self.gap = self.gap or Doubt("unknown", self.clause("loops more often than is followed"))

    def item(self, items: Unknown, index: Value) -> Unknown:
        kind: Kind = "any" if items.kind == "any" else "text"
        return self.derive("an item", items, index, kind=kind, lacks=items.lacks)

    def rounds(self, test: Callable[[], bool]) -> Iterator[None]:
        """The rounds of a `while` loop."""
        guessed = 0
        for _ in range(limits.SCRIPT_ITEMS):
            changes, decisions = self.begin_round(), len(self.decisions)
            if not test():
                return
            guessed += len(self.decisions) > decisions
            if guessed > limits.LOOP_ROUNDS:
                break
            yield
            if self.changes == changes:
                raise Repeats
        raise CutShort("loops more often than is followed")


class _Call:
    """A class, since scripts make many calls and `contextmanager` takes four times as long."""

    def __init__(self, run: Run) -> None:
        self._run = run

    def __enter__(self) -> None:
        self._run.depth += 1

    def __exit__(self, *_: object) -> None:
        self._run.depth -= 1


class Scope:
    """Variables. A write counts as a change unless the scope began within the present round of a loop."""

    __slots__ = ("born", "parent", "variables")

    def __init__(self, run: Run, parent: "Scope | None" = None, variables: dict[Value, Value] | None = None) -> None:
        self.born, self.parent, self.variables = run.steps, parent, {} if variables is None else variables

    def holder(self, name: str) -> "Scope | None":
        scope: Scope | None = self
        while scope is not None and name not in scope.variables:
            scope = scope.parent
        return scope

    def set(self, run: Run, name: str, value: Value) -> None:
        if self.born <= run.round_start and not (name in self.variables and alike(self.variables[name], value)):
            run.changes += 1
        self.variables[name] = value
