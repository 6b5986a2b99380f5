"""What a Python process and a JavaScript process have in common."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple, NoReturn

from auditor.analysis.core import files, json_text, payload
from auditor.analysis.core.path_condition import Doubt
from auditor.analysis.core.process import InputStream, OutputStream, Process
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


class Thrown(Exception):
    """An exception of the interpreted program. `unintended` where no line of it raises that on purpose."""

    def __init__(self, value: Value, site: SourceLine, *, unintended: bool) -> None:
        self.value, self.site, self.unintended = value, site, unintended


class Jump(Exception):
    """`return`, `break` or `continue`."""

    def __init__(self, how: str, value: Value = None, label: str = "") -> None:
        self.how, self.value, self.label = how, value, label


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

    def __init__(self, run: Run, process: Process) -> None:
        self.run, self.process = run, process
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
        raise Thrown(self.error(kind), self.run.site, unintended=unintended)

    def throw(self, value: Value) -> NoReturn:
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
        """Round a handler. Its answer to an unintended error is failure behaviour; what comes afterwards is not."""
        run, before = self.run, printed()
        if thrown.unintended:
            run.result.note_error(thrown.site)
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
            if thrown.unintended and not answered and printed() == before:
                run.result.error_at = None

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
        cause = least_known(text)
        if cause and not cause.encodes:
            self.may_fail(error, text, unintended=cause.origin != "call")
        try:
            return json_text.loads(self.run, text)
        except ValueError:
            self.fail(error)

    def read_file(self, path: Text, error: str) -> Text:
        if path in files.STDIN_NAMES:
            return self.run.read_all(self.process.stdin)
        content = files.read(self.run, self.process.folder, path)
        return self.fail(error) if content is None else content

    def write_file(self, path: Text, error: str) -> None:
        if not files.has_folder(self.run, self.process.folder, path):
            self.fail(error)
        files.write(self.run, self.process.folder, path, None)

    def variable(self, name: Value) -> Text | None:
        if not isinstance(name, str):
            return self.run.derive("a variable", name, kind="any")
        return payload.variable(self.run, self.process, name)

    def spawn(
        self, argv: list[Text], given: Text | None, inherits: list[bool], options: Mapping[Value, Value]
    ) -> Finished:
        """Run a child. `given` is its input, or None for ours; `inherits` says which of our outputs it writes to."""
        run, ours, site = self.run, self.process, self.run.site
        stdout, stderr = (
            ours.stdout if inherits[0] else OutputStream(run.budget.steps),
            ours.stderr if inherits[1] else OutputStream(run.budget.steps),
        )
        folder, added = options.get("cwd"), options.get("env")
        folder = folder.parts[0] if isinstance(folder, Handle) else folder
        place = files.absolute(run, ours.folder, folder) if isinstance(folder, TEXT) else ours.folder
        if isinstance(added, Symbolic):
            raise NotFollowed("starts a program in an environment that is not known")
        variables = added.members.items() if isinstance(added, Record) else ()
        environment = ours.environment | {str(name): value for name, value in variables if isinstance(value, TEXT)}
        # Through a shell, which knows the standard programs.
        command: list[Text] = ["bash", "-c", '"$@" && :', "bash", *argv]
        stdin = ours.stdin if given is None else InputStream(given)
        code = run.setting.start(run, Process(command, environment, place, stdin, stdout, stderr, folder_varies=False))
        run.site = site
        return Finished(code, "" if inherits[0] else stdout.text, "" if inherits[1] else stderr.text)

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
        if any(
            isinstance(value, List) or (isinstance(value, Record) and value.sent is None and not value.members)
            for value in values
        ):
            raise NotFollowed(f"uses {name}, which is not in the project")
        result = run.unread(f"uses {name}, which is not in the project")
        run.result.gap = run.result.gap or Doubt("unconfirmed", result.source)
        return result

    def call_unknown(self, method: str, target: Symbolic, arguments: Arguments) -> Value:
        run, values = self.run, [*arguments.positional, *arguments.named.values()]
        if any(map(_can_answer, values)):
            raise NotFollowed(f"hands code to {method or 'a function'}, which is not followed")
        if method in ("append", "extend", "insert", "pop", "remove", "push", "shift", "unshift", "splice"):
            run.path.facts.pop(("filled", target), None)
            run.loops.changes += 1
            return Symbolic(target.origin, "any", target.source)
        if method in ("error", "warning", "warn", "critical", "exception") and target.origin != "call":
            run.write(self.process.stderr, run.outside("a logger", kind="text"))
        if not _NEVER_FAILS.fullmatch(method):
            self.might_fail(method or "a function")
        return run.derive(method, target, *values, kind="any")


def _can_answer(value: Value) -> bool:
    """Code, or a stream. Standard error is left out: whatever a library writes there decides nothing."""
    if isinstance(value, Handle):
        return value.kind == "stream" and value.parts[0] != 2
    return isinstance(value, Function | Lazy) or (isinstance(value, External) and value.name.endswith(".exit"))
