"""A shell process: its variables, streams and options."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from auditor.analysis.core import payload
from auditor.analysis.core.numbers import is_nonzero
from auditor.analysis.core.process import InputStream, OutputStream, Process
from auditor.analysis.core.run import Run, VariableScope
from auditor.analysis.core.values import (
    TEXT,
    Kind,
    List,
    NotFollowed,
    Record,
    SourceLine,
    Symbolic,
    Text,
    Value,
    site_below,
)
from auditor.syntax.shell.nodes import Command

Status = int | Symbolic
_SET_BY_BASH = frozenset(
    {"BASH_VERSION", "BASH_VERSINFO", "BASH_LINENO", "BASHPID", "FUNCNAME", "OSTYPE", "EPOCHSECONDS", "EPOCHREALTIME"}
)
_KEPT_BY_BASH = frozenset({"UID", "EUID", "PPID", "BASH_COMMAND"})


class Leave(Exception):
    """`exit`, `return`, `break` or `continue`."""

    def __init__(self, how: str, status: Status = 0, levels: int = 1) -> None:
        self.how, self.status, self.levels = how, status, levels


class Code(NamedTuple):
    body: Command
    origin: SourceLine  # the first line of the text that it stands in


@dataclass(eq=False, repr=False)
class Shell(ABC):
    run: Run
    process: Process
    origin: SourceLine
    bash: bool
    scope: VariableScope
    arguments: list[Text]
    streams: dict[int, InputStream | OutputStream]
    script: str  # the file that the process began in
    options: set[str] = field(default_factory=set)
    exported: set[str] = field(default_factory=set)
    constants: frozenset[str] = frozenset()
    functions: dict[str, Code] = field(default_factory=dict)
    traps: dict[str, Code] = field(default_factory=dict)
    status: Status = 0
    status_read: Status = 0  # what `$?` last gave
    substituted: Status = 0  # the status of the last `$(...)` of this command
    tested: int = 0  # inside a condition, where `set -e` does not apply
    checked: Command | None = None  # the command whose own status that condition is
    returnable: int = 0  # inside a function or a sourced file

    @abstractmethod
    def execute(self, command: Command) -> Status: ...

    @abstractmethod
    def to_the_end(self, command: Command) -> Status:
        """Execute as a whole process, which `exit` ends."""

    @abstractmethod
    def invoke(self, argv: list[Text], *, functions: bool = True) -> Status: ...

    def copy(self) -> Self:
        """A subshell."""
        variables: dict[Value, Value] = {}
        scope: VariableScope | None = self.scope
        while scope:
            variables, scope = scope.variables | variables, scope.parent
        child = object.__new__(type(self))  # several times as quick as `replace`, and every pipe makes subshells
        child.__dict__ = self.__dict__.copy()
        child.process, child.scope = self.process.copy(), VariableScope(self.run, None, variables)
        child.streams, child.options, child.exported = dict(self.streams), set(self.options), set(self.exported)
        child.functions, child.traps = dict(self.functions), {}
        return child

    def within(self, code: Code) -> Status:
        """Execute code that is written elsewhere."""
        outer, site, self.origin = self.origin, self.run.site, code.origin
        try:
            return self.execute(code.body)
        finally:
            self.origin, self.run.site = outer, site

    def captured(self, command: Command) -> Text:
        """What a subshell prints."""
        child, site = self.copy(), self.run.site
        output = child.streams[1] = OutputStream(self.run.budget.steps)
        if self.bash and "inherit_errexit" not in self.options:
            child.options.discard("errexit")
        self.substituted = child.to_the_end(command)
        self.run.site = site
        return output.text

    def at(self, line: int) -> None:
        self.run.site = site_below(self.origin, line)

    def succeeded(self, status: Status) -> bool:
        return not is_nonzero(self.run, status)

    def get(self, name: str) -> Value:
        """None where it is unset."""
        if holder := self.scope.holder(name):
            return holder.variables[name]
        if name == "BASH_SOURCE" and self.bash:
            is_main = self.origin.file == self.script  # then it is spelt as `$0` is, and scripts compare the two
            return List([self.process.argv[0] if is_main else f"{self.run.setting.root}/{self.origin.file}"])
        if name in _SET_BY_BASH:
            kind: Kind = "list" if name in ("FUNCNAME", "BASH_LINENO", "BASH_VERSINFO") else "text"
            return self.run.outside(f"${name}", kind=kind, filled=True) if self.bash else None
        return payload.variable(self.run, self.process, name)

    def assign(self, name: str, value: Value, *, local: bool = False, quietly: bool = False) -> None:
        """`quietly` is for a variable that each round of a loop sets before it reads it."""
        if (name in self.constants and not local) or (name in _KEPT_BY_BASH and self.bash):
            raise NotFollowed(f"sets {name}, which is read-only")
        if name == "PATH" and _hides_programs(value):
            raise NotFollowed("sets PATH so that no program may be found")
        scope = self.scope
        while not local and scope.parent and name not in scope.variables:
            scope = scope.parent
        scope.variables.update({name: value}) if quietly else scope.set(self.run, name, value)
        if "allexport" in self.options:
            self.exported.add(name)

    @property
    def stdin(self) -> InputStream:
        return self.input(0)

    def input(self, descriptor: int) -> InputStream:
        stream = self.streams.get(descriptor)
        return stream if isinstance(stream, InputStream) else InputStream("")

    def output(self, descriptor: int = 1) -> OutputStream:
        stream = self.streams.get(descriptor)
        return stream if isinstance(stream, OutputStream) else OutputStream(self.run.budget.steps)

    def print(self, text: Text, status: Status = 0) -> Status:
        self.run.write(self.output(), text)
        return status

    def complain(self, status: int) -> int:
        """A command fails by mistake."""
        self.run.write(self.output(2), "error\n")
        self.run.result.note_error(self.run.site)
        return status

    def lacks(self, feature: str, status: int) -> int:
        """The script uses something of Bash, and dash runs it."""
        self.run.cannot_start("bashism", self.origin.file or "the command", feature)
        return self.complain(status)

    def lacks_on_macos(self, feature: str) -> bool:
        """Whether this run is on a stock Mac, whose Bash 3.2 and BSD programs fail on `feature`."""
        if on_macos := self.run.setting.platform == "macos":
            self.run.cannot_start("not-on-macos", feature)
            self.complain(1)
        return on_macos

    def child(self, argv: list[Text]) -> Process:
        environment = dict(self.process.environment)
        for name in (*self.exported, *environment):
            if holder := self.scope.holder(name):
                value = holder.variables[name]
                environment[name] = value if isinstance(value, TEXT) else None
        process = self.process
        streams = self.stdin, self.output(), self.output(2)
        return Process(argv, environment, process.folder, *streams, process.folder_varies)


def _hides_programs(search_path: Value) -> bool:
    if isinstance(search_path, Symbolic):
        return search_path.origin == "call"
    return isinstance(search_path, str) and "/usr/bin" not in search_path


def items_of(value: Value) -> list[Text]:
    """A variable's values. An unknown of the kind `list` stands for any number of them."""
    values = (
        value.items if isinstance(value, List) else value.members.values() if isinstance(value, Record) else [value]
    )
    return [item for item in values if isinstance(item, TEXT)]


def known(text: Text, what: str) -> str:
    if not isinstance(text, str):
        raise NotFollowed(f"uses {what} that is not known")
    return text
