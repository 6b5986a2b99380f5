"""What a Python process and a JavaScript process have in common."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Literal, NamedTuple, NoReturn

from auditor.analysis.core import files, json_text, payload
from auditor.analysis.core.path_condition import Doubt
from auditor.analysis.core.process import InputStream, OutputStream, ProcessState
from auditor.analysis.core.run import Run
from auditor.analysis.core.values import (
    TEXT,
    Arguments,
    External,
    Function,
    Handle,
    Lazy,
    List,
    NotFollowed,
    Record,
    SourceLine,
    Symbolic,
    Text,
    Value,
    join,
    least_known,
)

# The clock, loggers and ids, as functions and as methods. Guards use them on the way to a deny, to keep a log.
_NEVER_FAILS = re.compile(
    r"time\.(time|time_ns|monotonic|perf_counter|strftime|gmtime|localtime)|datetime\.date\.today|Date(\.now)?"
    r"|performance\.now|os\.(getpid|getppid|getuid)|uuid\.uuid4|crypto\.randomUUID|Math\.\w+"
    r"|typing\.\w+|logging\.getLogger|(logging\.)?(debug|info|warning|error|exception|critical)|setLevel"
    r"|isoformat|strftime|timestamp|astimezone|toISOString|getTime"
)
_CHANGING_A_LIST = ("append", "extend", "insert", "pop", "remove", "push", "shift", "unshift", "splice")
_LOGGING_TO_STDERR = ("error", "warning", "warn", "critical", "exception")
_STDERR = 2


class Thrown(Exception):
    """An exception of the interpreted program. `unintended` where no line of it raises that on purpose."""

    def __init__(self, value: Value, site: SourceLine, *, unintended: bool) -> None:
        self.value = value
        self.site = site
        self.unintended = unintended


class Jump(Exception):
    """`return`, `break` or `continue`."""

    def __init__(self, how: Literal["return", "break", "continue"], value: Value = None, label: str = "") -> None:
        self.how = how
        self.value = value
        self.label = label


class Exited(Exception):
    """The process ends at once."""

    def __init__(self, code: int | Symbolic) -> None:
        self.code = code


class Finished(NamedTuple):
    """A child process."""

    code: int | Symbolic
    stdout: Text
    stderr: Text


class Program(ABC):
    ANY_ERROR: str  # the language's name for an error of no particular kind

    def __init__(self, run: Run, process: ProcessState) -> None:
        self.run = run
        self.process = process
        self.modules: dict[str, Value] = {}
        self.catching = 0  # open `try` blocks

    @abstractmethod
    def call(self, function: Value, arguments: Arguments) -> Value: ...

    @abstractmethod
    def error(self, kind: str, message: Text = "") -> Value:
        """An instance of one of the language's own errors."""

    def apply(self, function: Value, *values: Value) -> Value:
        return self.call(function, Arguments([*values], {}))

    def fail(self, kind: str, *, unintended: bool = True) -> NoReturn:
        """Throw one of the language's own errors."""
        raise Thrown(self.error(kind), self.run.site, unintended=unintended)

    def throw(self, value: Value) -> NoReturn:
        """Throw a value on purpose, as `raise` and `throw` do."""
        raise Thrown(value, self.run.site, unintended=False)

    def may_fail(self, kind: str, *inputs: Value, unintended: bool = True) -> None:
        """An operation on a symbolic value may throw, which matters only where that is caught."""
        cause = least_known(*inputs) if self.catching else None
        if cause and self.run.decide((kind, *inputs), cause, content=not unintended):
            self.fail(kind, unintended=unintended)

    def might_fail(self, what: str) -> None:
        """In a concrete run, an operation that is not modelled may throw."""
        if self.run.might_fail(what):
            self.fail(self.ANY_ERROR)

    @contextmanager
    def handling(self, thrown: Thrown, printed: Callable[[], int]) -> Iterator[None]:
        """For a `with` block round the script's handler of an error. `printed` measures its output so far.

        A handler that exits, throws, returns a failing code or prints is answering the error, and that answer is the
        guard's failure behaviour. After any other handler the script has got over the error.
        """
        printed_before = printed()
        if thrown.unintended:
            self.run.result.note_error(thrown.site)
        answered = False
        try:
            yield
        except Jump as jump:
            answered = type(jump.value) is int and jump.value != 0
            raise
        except (Thrown, Exited):
            answered = True
            raise
        finally:
            if thrown.unintended and not answered and printed() == printed_before:
                self.run.result.error_at = None

    def crash(self, thrown: Thrown, message: Text) -> int:
        """The exit code of an exception that nothing catches."""
        self.run.site = thrown.site
        self.run.write(self.process.stderr, join("Error: ", message, "\n"))
        if thrown.unintended:
            self.run.result.note_error(thrown.site)
        else:
            self.run.exiting(1, self.process.stdout, self.process.stderr)
        return 1

    def parse_json(self, text: Text, error: str) -> Value:
        """The value of JSON text. `error` is the kind that the language throws for anything else."""
        cause = least_known(text)
        if cause and not cause.encodes:
            self.may_fail(error, text, unintended=cause.origin != "call")
        try:
            return json_text.loads(self.run, text)
        except ValueError:
            self.fail(error)

    def read_file(self, path: Text, error: str) -> Text:
        """A file's content. `error` is the kind that the language throws where it is missing."""
        if path in files.STDIN_NAMES:
            return self.run.read_all(self.process.stdin)
        content = files.read(self.run, self.process.folder, path)
        if content is None:
            self.fail(error)
        return content

    def write_file(self, path: Text, error: str) -> None:
        """Note that a file is written. `error` is the kind that the language throws where its folder is missing."""
        if not files.has_folder(self.run, self.process.folder, path):
            self.fail(error)
        files.write(self.run, self.process.folder, path, None)

    def variable(self, name: Value) -> Text | None:
        """An environment variable, or None where it is unset."""
        if not isinstance(name, str):
            return self.run.derive("a variable", name, kind="any")
        return payload.variable(self.run, self.process, name)

    def spawn(
        self,
        argv: list[Text],
        stdin_text: Text | None,
        options: Mapping[Value, Value],
        *,
        shares_stdout: bool,
        shares_stderr: bool,
    ) -> Finished:
        """Run a child to its end. Without `stdin_text` it reads our input. `options` may have `cwd` and `env`."""
        run, ours, site = self.run, self.process, self.run.site
        folder = self._child_folder(options.get("cwd"))
        environment = self._child_environment(options.get("env"))
        stdin = ours.stdin if stdin_text is None else InputStream(stdin_text)
        stdout = ours.stdout if shares_stdout else OutputStream(run.budget.steps)
        stderr = ours.stderr if shares_stderr else OutputStream(run.budget.steps)
        # Through a shell, which knows the standard programs.
        command: list[Text] = ["bash", "-c", '"$@" && :', "bash", *argv]
        code = run.setting.start(
            run, ProcessState(command, environment, folder, stdin, stdout, stderr, folder_varies=False)
        )
        run.site = site
        return Finished(code, "" if shares_stdout else stdout.text, "" if shares_stderr else stderr.text)

    def _child_folder(self, wanted: Value) -> Text:
        if isinstance(wanted, Handle):  # a path object
            wanted = wanted.parts[0]
        if not isinstance(wanted, TEXT):
            return self.process.folder
        return files.absolute(self.run, self.process.folder, wanted)

    def _child_environment(self, added: Value) -> dict[str, Text | None]:
        if isinstance(added, Symbolic):
            raise NotFollowed("starts a program in an environment that is not known")
        environment = dict(self.process.environment)
        if isinstance(added, Record):
            environment |= {str(name): value for name, value in added.members.items() if isinstance(value, TEXT)}
        return environment

    def unmodelled(self, function: External, arguments: Arguments, *, about_the_machine: bool) -> Symbolic:
        """A library call that is not modelled. It cannot be passed over where it is handed code or a stream."""
        run, name = self.run, function.name
        values = [*arguments.positional, *arguments.named.values()]
        if any(map(_can_answer, values)):
            raise NotFollowed(f"uses {name}, which is not followed")
        if not _NEVER_FAILS.fullmatch(name):
            self.might_fail(name)
        if function.standard:
            return run.outside(name, *values) if about_the_machine else run.derive(name, *values, kind="any")
        if any(map(_can_be_filled_in, values)):
            raise NotFollowed(f"uses {name}, which is not in the project")
        result = run.unread(f"uses {name}, which is not in the project")
        run.result.gap = run.result.gap or Doubt("unconfirmed", result.source)
        return result

    def call_unknown(self, method: str, target: Symbolic, arguments: Arguments) -> Value:
        """The result of a method of a symbolic value, or with no `method` of calling the value itself."""
        run = self.run
        values = [*arguments.positional, *arguments.named.values()]
        if any(map(_can_answer, values)):
            raise NotFollowed(f"hands code to {method or 'a function'}, which is not followed")
        if method in _CHANGING_A_LIST:
            run.path.facts.pop(("filled", target), None)
            run.loops.changes += 1
            return Symbolic(target.origin, "any", target.source)
        if method in _LOGGING_TO_STDERR and target.origin != "call":
            run.write(self.process.stderr, run.outside("a logger", kind="text"))
        if not _NEVER_FAILS.fullmatch(method):
            self.might_fail(method or "a function")
        return run.derive(method, target, *values, kind="any")


def _can_be_filled_in(value: Value) -> bool:
    """Whether a library might leave its results in this: a list, or an empty record."""
    if isinstance(value, Record):
        return value.sent is None and not value.members
    return isinstance(value, List)


def _can_answer(value: Value) -> bool:
    """Whether a library could answer the agent through this: code, or a stream other than standard error."""
    if isinstance(value, Handle):
        return value.kind == "stream" and value.parts[0] != _STDERR
    return isinstance(value, (Function, Lazy)) or (isinstance(value, External) and value.name.endswith(".exit"))
