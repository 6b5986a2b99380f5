"""One run of a hook: one path through its code."""

from collections.abc import Callable, Container, Hashable, Iterator, Mapping
from typing import NamedTuple

from auditor.analysis.core.observations import (
    Comparison,
    Exit,
    Field,
    InputsRead,
    Launches,
    RunResult,
    StartProblem,
    StartProblemKind,
)
from auditor.analysis.core.path_condition import Choices, Decision, Doubt, InjectedFault, PathCondition
from auditor.analysis.core.process import InputStream, OutputStream, ProcessState
from auditor.analysis.core.values import (
    Condition,
    CutShort,
    FieldPath,
    Kind,
    SourceLine,
    Symbolic,
    Text,
    Value,
    alike,
    least_known,
)
from auditor.catalog.model import FailureMode
from auditor.project import limits
from auditor.project.view import Project

NEWLINE = "\n"  # among a run's variables: it matters whether the payload ends in one
_STEPS_BETWEEN_CHECKS = 1_000
_COMMAND_LINE = SourceLine("", 0)


class Setting(NamedTuple):
    """What the runs of one hook on one payload have in common."""

    project: Project
    root: str  # the absolute path that the project is supposed to have
    start: Callable[["Run", ProcessState], int | Symbolic]  # runs a program to its end, and gives its exit code
    describe: Callable[[FieldPath], Field]
    inline_files: Container[str] = ()
    platform: str = "linux"
    opens_scripts: bool = True  # False to find only what the command starts
    repaired: bool = False  # suppose that every script has its executable bit
    as_intended: bool = False  # suppose that whatever the code asks for is sent, to learn what its author meant
    concrete: bool = False  # `describe` gives the values of one call
    stand_ins: Mapping[str, Callable[["Run", ProcessState], int]] = {}  # for Python scripts whose behaviour is known
    payload_text: str | None = None  # without it, a concrete run serves every payload that has the same fields


class NeedsPayloadText(Exception):
    """A concrete run looks at the payload as text, and was not given that."""


class Repeats(Exception):
    """The run has come round to where it has been, so other runs cover all that could follow."""


class Budget:
    """The steps and the depth that one run may take."""

    def __init__(self, project: Project) -> None:
        self.steps = 0
        self._depth = 0
        self._next_check = _STEPS_BETWEEN_CHECKS
        self._project = project

    def spend(self, steps: int = 1) -> None:
        self.steps += steps
        if self.steps >= self._next_check:
            if self.steps > limits.RUN_STEPS:
                raise CutShort("takes too many steps to follow")
            self._next_check = self.steps + _STEPS_BETWEEN_CHECKS
            self._project.check_time()

    def nested(self) -> "Budget":
        """For a `with` block round a call of a function or a program."""
        if self._depth >= limits.SCRIPT_DEPTH:
            raise CutShort("calls itself too deeply")
        return self

    def __enter__(self) -> None:
        self._depth += 1

    def __exit__(self, *_: object) -> None:
        self._depth -= 1


class Loops:
    """Tells whether a round of a loop changed anything. If not, further rounds over symbolic items add nothing."""

    def __init__(self, budget: Budget) -> None:
        self.changes = 0  # writes that a later round could notice
        self.round_start = 0
        self._budget = budget

    def begin_round(self) -> int:
        self.round_start = self._budget.steps
        self._budget.spend()
        return self.changes


class DiskChanges:
    """What the hook has changed on the disk."""

    def __init__(self) -> None:
        self.files: dict[Text, Text | None] = {}  # None for one that it removed
        self.folders: set[str] = set()


class Run:
    def __init__(self, setting: Setting, choices: Choices) -> None:
        self.setting = setting
        self.site = _COMMAND_LINE
        self.budget = Budget(setting.project)
        self.path = PathCondition(choices, lambda: self.site)
        self.loops = Loops(self.budget)
        self.disk = DiskChanges()
        self.inputs = InputsRead()
        self.launches = Launches()
        self.result = RunResult()
        self.spend = self.budget.spend

    def decide(self, question: Hashable, about: Symbolic, usual: bool = False, *, content: bool = False) -> bool:
        """The answer to a test of a symbolic value. `content` marks a test of what it says, not of its form."""
        path = self.path
        if question in path.facts:
            return path.facts[question]
        if about.origin == "call":
            self.need_payload_text()
        if about.origin == "unread" or self.setting.concrete:
            path.matched = False
            reason = about.source or "it tests a value that is known only when it runs"
            return path.either(question, Doubt("unconfirmed", reason), usual)
        path.facts[question] = path.deviates(Decision(path.next_key(), about.origin)) != usual
        path.matched = about.origin == "call" and (content or path.matched)
        if content and about.origin == "call":
            self.result.error_at = None
        return path.facts[question]

    def is_so(self, question: Hashable, condition: Condition, usual: bool) -> bool:
        """The answer to a question about the machine that can be put in words, so that a witness can rest on it."""
        path = self.path
        if question not in path.facts:
            path.facts[question] = path.deviates(Decision(path.next_key(), "machine")) != usual
            path.state.append((condition, path.facts[question]))
            path.matched = False
        return path.facts[question]

    def is_filled(self, value: Symbolic, usual: bool, *, content: bool = False) -> bool:
        """Whether it is neither empty nor zero."""
        if value.filled:
            return True
        if value.condition:
            return self.is_so(("filled", value), value.condition, usual)
        return self.decide(("filled", value), value, usual, content=content)

    def need_payload_text(self) -> None:
        if self.setting.concrete and self.setting.payload_text is None:
            raise NeedsPayloadText

    def compared(self, comparison: Comparison) -> None:
        """Note a test in a concrete run."""
        self.inputs.comparisons.append(comparison)
        if comparison.subject:  # what it answers from here on is no longer an answer to an earlier error
            self.result.error_at = None

    def might_fail(self, what: str) -> bool:
        """Whether an operation that is not modelled fails here. A witness must be denied whether or not it does."""
        if not self.setting.concrete:
            return False
        doubt = Doubt("unconfirmed", self.clause(f"uses {what}, which could fail"))
        return self.path.either(("fails", what), doubt, usual=False)

    def injects(self, program: str, mode: FailureMode, code: int | None = None, seconds: float = 0) -> bool:
        """Whether this run injects a fault here. It injects at most one."""
        if self.result.fault:
            return False
        fault = InjectedFault(self.site, program, mode, code, seconds)
        if self.path.deviates(Decision(self.path.next_key(), "fault", fault=fault)):
            self.result.fault = fault
        return self.result.fault is not None

    def derive(
        self, how: Hashable, *inputs: Value, kind: Kind = "text", filled: bool = False, one_line: bool = False
    ) -> Symbolic:
        """The result of an operation on symbolic values. On known ones, the operation is one that we cannot do."""
        made = self.path.made.get((how, inputs))
        if not isinstance(made, Symbolic):
            cause = least_known(*inputs) or self.unread(f"uses {how} in a way that is not followed")
            if cause.origin == "call":
                self.need_payload_text()
            made = self.path.made[how, inputs] = Symbolic(cause.origin, kind, cause.source, filled, one_line)
        return made

    def clause(self, what: str) -> str:
        return f"{self.site.file}:{self.site.line} {what}" if self.site.file else f"it {what}"

    def unread(self, what: str, kind: Kind = "any") -> Symbolic:
        return Symbolic("unread", kind, self.clause(what))

    def outside(self, what: str, *inputs: Value, kind: Kind = "any", filled: bool = False) -> Symbolic:
        """A fact about the machine, such as the time or whether a file exists."""
        machine = Symbolic("machine", source=self.clause(f"uses {what}"))
        return self.derive(what, machine, *inputs, kind=kind, filled=filled)

    def cannot_start(self, kind: StartProblemKind, path: str, detail: str = "", site: SourceLine | None = None) -> None:
        optional = path in self.launches.looked_for or self.result.fault is not None
        self.launches.problems.append(StartProblem(kind, path, site or self.site, optional, detail))

    def write(self, output: OutputStream, text: Text) -> None:
        if not text:
            return
        self.spend(len(text) // 200 if isinstance(text, str) else 1)
        output.parts.append(text)
        output.site = self.site
        # Only the first words on standard error can change a verdict.
        matters = output is not self.result.stderr or len(output.parts) == 1
        if matters and output.born <= self.loops.round_start:
            self.loops.changes += 1

    def read_all(self, stream: InputStream) -> Text:
        if stream.spent:
            self.inputs.reads.setdefault(("spent", ()), self.site)
        text = stream.text
        if isinstance(text, str):
            is_payload = text == self.setting.payload_text
            if is_payload:
                self.inputs.examined.add(())
        else:
            cause = least_known(text)
            is_payload = bool(cause and cause.encodes and cause.encodes.sent == ())
        if is_payload:
            stream.spent = True
        stream.text = text if self.setting.as_intended and stream.spent else ""
        return text

    def exiting(self, code: int | Symbolic, stdout: OutputStream, stderr: OutputStream) -> None:
        """Note a failing exit that is written here."""
        if isinstance(code, int) and code:
            self.result.exits.append(Exit(self.site, code, stdout.text, stderr.text))

    def each(self, items: Symbolic) -> Iterator[Symbolic]:
        """The items of a list of unknown length: as many as it takes for a further one to change nothing."""
        if not self.is_filled(items, usual=True):
            return
        for index in range(limits.LOOP_ROUNDS):
            if index and not self.decide(("has item", items, index), items):
                return
            before = self.loops.begin_round()
            item = self.item(items, index)
            is_typical = ("equals", item) not in self.path.made  # not if an earlier test has settled it
            yield item
            if self.loops.changes == before and is_typical:
                return
        self.result.gap = self.result.gap or Doubt("unknown", self.clause("loops more often than is followed"))

    def item(self, items: Symbolic, index: Value) -> Symbolic:
        kind: Kind = "any" if items.kind == "any" else "text"
        return self.derive("an item", items, index, kind=kind, one_line=items.one_line)

    def rounds(self, test: Callable[[], bool]) -> Iterator[None]:
        """The rounds of a `while` loop."""
        guessed = 0
        for _ in range(limits.SCRIPT_ITEMS):
            changes = self.loops.begin_round()
            decisions = len(self.path.decisions)
            if not test():
                return
            if len(self.path.decisions) > decisions:
                guessed += 1
            if guessed > limits.LOOP_ROUNDS:
                break
            yield
            if self.loops.changes == changes:
                raise Repeats
        raise CutShort("loops more often than is followed")


class VariableScope:
    """Variables. A write counts as a change unless the scope began within the present round of a loop."""

    __slots__ = ("born", "parent", "variables")

    def __init__(
        self, run: Run, parent: "VariableScope | None" = None, variables: dict[Value, Value] | None = None
    ) -> None:
        self.born = run.budget.steps
        self.parent = parent
        self.variables = {} if variables is None else variables

    def holder(self, name: str) -> "VariableScope | None":
        scope: VariableScope | None = self
        while scope is not None and name not in scope.variables:
            scope = scope.parent
        return scope

    def set(self, run: Run, name: str, value: Value) -> None:
        if self.born <= run.loops.round_start and not (name in self.variables and alike(self.variables[name], value)):
            run.loops.changes += 1
        self.variables[name] = value
