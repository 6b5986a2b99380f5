"""A shell process: its variables, streams and options."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Self

from auditor.analysis.core import payload
from auditor.analysis.core.numbers import is_nonzero
from auditor.analysis.core.process import InputStream, OutputStream, ProcessState
from auditor.analysis.core.run import Run, VariableScope
from auditor.analysis.core.text import strip
from auditor.analysis.core.values import TEXT, List, NotFollowed, Record, SourceLine, Symbolic, Text, Value, site_below
from auditor.syntax.shell.nodes import Command

Status = int | Symbolic
Streams = dict[int, InputStream | OutputStream]  # by file descriptor

STDIN, STDOUT, STDERR = 0, 1, 2
_ARRAYS_OF_BASH = frozenset({"BASH_VERSINFO", "BASH_LINENO", "FUNCNAME"})
_SET_BY_BASH = _ARRAYS_OF_BASH | {"BASH_VERSION", "BASHPID", "OSTYPE", "EPOCHSECONDS", "EPOCHREALTIME"}
_READ_ONLY_IN_BASH = frozenset({"UID", "EUID", "PPID", "BASH_COMMAND"})


class Leave(Exception):
    """Unwinds the interpreter to the loop, function or process that is left. `levels` is the 2 of `break 2`."""

    def __init__(
        self, how: Literal["exit", "return", "break", "continue"], status: Status = 0, levels: int = 1
    ) -> None:
        self.how = how
        self.status = status
        self.levels = levels


class LocatedCode(NamedTuple):
    """The body of a function, a trap, an `eval` or a sourced file."""

    body: Command
    origin: SourceLine  # the first line of the text that it stands in


@dataclass(eq=False, repr=False)
class ShellState(ABC):
    run: Run
    process: ProcessState
    origin: SourceLine  # the first line of the text that is being executed
    bash: bool  # False for dash
    scope: VariableScope
    arguments: list[Text]  # `$@`
    streams: Streams
    script: str  # the file that the process began in
    options: set[str] = field(default_factory=set)
    exported: set[str] = field(default_factory=set)
    constants: frozenset[str] = frozenset()
    functions: dict[str, LocatedCode] = field(default_factory=dict)
    traps: dict[str, LocatedCode] = field(default_factory=dict)
    status: Status = 0
    status_read: Status = 0  # what `$?` last gave
    substitution_status: Status = 0  # of the last `$(...)` of this command
    condition_depth: int = 0  # open conditions of `if`, `&&` and the like, in which `set -e` does not apply
    call_depth: int = 0  # open functions and sourced files
    loop_depth: int = 0  # open loops, within the innermost of those
    pipe_statuses: tuple[Status, ...] = ()  # of the stages of the last command

    @abstractmethod
    def execute(self, command: Command) -> Status: ...

    @abstractmethod
    def execute_as_process(self, command: Command) -> Status:
        """Execute until the command ends or exits, and then run the EXIT trap."""

    @abstractmethod
    def invoke(self, argv: list[Text], *, functions: bool = True) -> Status:
        """Run a function, a builtin or a program, whose words are already expanded."""

    def subshell(self) -> Self:
        """A copy, whose changes this shell does not see."""
        variables: dict[Value, Value] = {}
        scope: VariableScope | None = self.scope
        while scope:
            variables = scope.variables | variables
            scope = scope.parent
        child = object.__new__(type(self))  # several times as quick as `replace`, and every pipe makes subshells
        child.__dict__ = self.__dict__.copy()
        child.process = self.process.copy()
        child.scope = VariableScope(self.run, None, variables)
        child.streams = self.streams.copy()
        child.options = self.options.copy()
        child.exported = self.exported.copy()
        child.functions = self.functions.copy()
        child.traps = {}
        if "ERR" in self.traps and "errtrace" in self.options:
            child.traps["ERR"] = self.traps["ERR"]
        return child

    def execute_located(self, code: LocatedCode) -> Status:
        """Execute code that is written elsewhere, and come back to the present line."""
        origin, site = self.origin, self.run.site
        self.origin = code.origin
        try:
            return self.execute(code.body)
        finally:
            self.origin, self.run.site = origin, site

    def output_of(self, command: Command) -> Text:
        """What a command prints in a subshell, as in `$(command)`."""
        site = self.run.site
        output = OutputStream(self.run.budget.steps)
        child = self.subshell()
        child.streams[STDOUT] = output
        if self.bash and "inherit_errexit" not in self.options:
            child.options.discard("errexit")
        self.substitution_status = child.execute_as_process(command)
        self.run.site = site
        return output.text

    def move_to(self, line: int) -> None:
        """Note which line of the present text is being executed."""
        self.run.site = site_below(self.origin, line)

    def succeeded(self, status: Status) -> bool:
        return not is_nonzero(self.run, status)

    def own_variable(self, name: str) -> Value:
        """A variable that the script itself has set, or None."""
        holder = self.scope.holder(name)
        return holder.variables[name] if holder else None

    def variable(self, name: str) -> Value:
        """A variable of the script, of Bash or of the environment. None where it is unset."""
        if holder := self.scope.holder(name):
            return holder.variables[name]
        if name == "BASH_SOURCE" and self.bash:
            if self.origin.file == self.script:  # it is spelt as `$0` is, and scripts compare the two
                return List([self.process.argv[0]])
            return List([f"{self.run.setting.root}/{self.origin.file}"])
        if name == "PIPESTATUS" and self.bash:
            return List([status if isinstance(status, Symbolic) else str(status) for status in self.pipe_statuses])
        if name not in _SET_BY_BASH:
            return payload.variable(self.run, self.process, name)
        if not self.bash:
            return None
        return self.run.outside(f"${name}", kind="list" if name in _ARRAYS_OF_BASH else "text", filled=True)

    def assign(self, name: str, value: Value, *, local: bool = False, per_round: bool = False) -> None:
        """Set a variable. One that is `per_round` is set anew by each round of a loop, so it counts as no change."""
        if name in self.constants or (name in _READ_ONLY_IN_BASH and self.bash):
            raise NotFollowed(f"sets {name}, which is read-only")
        if name == "PATH" and _hides_programs(value):
            raise NotFollowed("sets PATH so that no program may be found")
        scope = self.scope
        while not local and scope.parent and name not in scope.variables:
            scope = scope.parent
        if per_round:
            scope.variables[name] = value
        else:
            scope.set(self.run, name, value)
        if "allexport" in self.options:
            self.exported.add(name)

    @property
    def field_separators(self) -> str:
        """`$IFS`"""
        value = self.own_variable("IFS")
        return value if isinstance(value, str) else " \t\n"

    @property
    def regex_flags(self) -> str:
        return "i" if "nocasematch" in self.options else ""

    @property
    def stdin(self) -> InputStream:
        return self.input(STDIN)

    def input(self, descriptor: int) -> InputStream:
        """The stream that a descriptor reads, or an empty one."""
        stream = self.streams.get(descriptor)
        return stream if isinstance(stream, InputStream) else InputStream("")

    def output(self, descriptor: int = STDOUT) -> OutputStream:
        """The stream that a descriptor writes to, or one that nothing reads."""
        stream = self.streams.get(descriptor)
        return stream if isinstance(stream, OutputStream) else OutputStream(self.run.budget.steps)

    def print(self, text: Text, status: Status = 0) -> Status:
        """Write a command's output, and give back its status."""
        self.run.write(self.output(), text)
        return status

    def note_exit(self, status: Status) -> None:
        """Note that the script asks for this status here, with what it has printed so far."""
        self.run.exiting(status, self.output(), self.output(STDERR))

    def fail(self, status: int) -> int:
        """Note an error that the script's author did not intend, and give back its status."""
        self.run.write(self.output(STDERR), "error\n")
        self.run.result.note_error(self.run.site)
        return status

    def fail_on_bashism(self, feature: str, status: int) -> int:
        """Note that dash runs a script which uses a feature of Bash, and give back the status."""
        self.run.cannot_start("bashism", self.origin.file or "the command", feature)
        return self.fail(status)

    def fails_on_macos(self, feature: str) -> bool:
        """Whether this run is on a stock Mac, whose Bash 3.2 and BSD programs lack `feature`. If so, note the error."""
        if self.run.setting.platform != "macos":
            return False
        self.run.cannot_start("not-on-macos", feature)
        self.fail(1)
        return True

    def child_process(self, argv: list[Text]) -> ProcessState:
        """A program's process, with this shell's streams, folder and exported variables."""
        environment = dict(self.process.environment)
        for name in (*self.exported, *environment):
            if holder := self.scope.holder(name):
                value = holder.variables[name]
                environment[name] = value if isinstance(value, TEXT) else None
        streams = self.stdin, self.output(), self.output(STDERR)
        return ProcessState(argv, environment, self.process.folder, *streams, self.process.folder_varies)


Builtin = Callable[[ShellState, list[Text]], Status]  # a command that is modelled, given its arguments


def _hides_programs(search_path: Value) -> bool:
    """Whether the standard programs may be missing from this value of PATH."""
    if isinstance(search_path, Symbolic):
        return search_path.origin == "call"
    return isinstance(search_path, str) and "/usr/bin" not in search_path


def status_of(success: bool) -> int:
    return 0 if success else 1


def small_number(argument: Text) -> Status:
    """The argument of `exit`, `shift` and their kin, as a number from 0 to 255."""
    number = strip(argument)
    if isinstance(number, Symbolic):
        return number
    if isinstance(number, str) and re.fullmatch(r"-?\d{1,18}", number):
        return int(number) % 256
    raise NotFollowed("exits with a code that is not a number")


def items_of(value: Value) -> list[Text]:
    """A variable's value as an array. A symbolic item of the kind `list` stands for any number of items."""
    if isinstance(value, List):
        return [item for item in value.items if isinstance(item, TEXT)]
    if isinstance(value, Record):
        return [item for item in value.members.values() if isinstance(item, TEXT)]
    return [value] if isinstance(value, TEXT) else []


def first_item(value: Value) -> Text | None:
    """What `$name` gives for a variable with this value, which may be an array."""
    items = items_of(value)
    return items[0] if items else None


def required_known(text: Text, what: str) -> str:
    """The text, which must not be symbolic for the run to go on."""
    if not isinstance(text, str):
        raise NotFollowed(f"uses {what} that is not known")
    return text
