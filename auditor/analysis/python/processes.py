"""A Python process's environment, its children, and the ways in which it exits."""

from functools import partial
from typing import NamedTuple

from auditor.analysis.core import numbers
from auditor.analysis.core.program import Exited, Thrown
from auditor.analysis.core.values import (
    Arguments,
    Handle,
    List,
    NotFollowed,
    Record,
    Symbolic,
    Text,
    Value,
    as_bytes,
    is_bytes,
)
from auditor.analysis.python.kinds import (
    is_str,
    namespace,
)
from auditor.analysis.python.objects import LibraryFunction, Python
from auditor.analysis.python.streams import path_text

_TEXT_MODE_OPTIONS = ("text", "universal_newlines", "encoding", "errors")


class ExitRequest(NamedTuple):
    """What a SystemExit asks for."""

    code: int | Symbolic
    message: Value = None  # for standard error


def exit_request(python: Python, system_exit: Record) -> ExitRequest:
    """A number is the exit code, and None is 0. Anything else is a message, and the code is 1."""
    arguments = system_exit.members["args"]
    argument = arguments.items[0] if isinstance(arguments, List) and arguments.items else None
    code = python.plain(system_exit.members.get("code", argument))
    if isinstance(code, Symbolic) and code.kind != "text":
        return ExitRequest(code)
    if isinstance(code, int | None):
        return ExitRequest(int(code or 0) % 256)
    return ExitRequest(1, message=code)


def note_exit(python: Python, system_exit: Record) -> None:
    """Record the line that raises a SystemExit, as a place where the guard means to answer."""
    python.run.exiting(exit_request(python, system_exit).code, python.process.stdout, python.process.stderr)


def _exit(python: Python, given: Arguments) -> Value:
    """`sys.exit(code)`, which raises a SystemExit that the guard may catch."""
    if len(given.positional) > 1:
        python.fail("TypeError")
    system_exit = Record({"args": List([*given.positional], "tuple")}, "instance", python.error_class("SystemExit"))
    note_exit(python, system_exit)
    raise Thrown(system_exit, python.run.site, unintended=False)


def _exit_at_once(python: Python, given: Arguments) -> Value:
    """`os._exit(code)`, which loses any output that is still buffered."""
    code = python.plain(given.get(0))
    if not isinstance(code, (int, Symbolic)):
        python.fail("TypeError")
    python.buffered.clear()
    python.run.exiting(code, python.process.stdout, python.process.stderr)
    raise Exited(code)


def _run_child(function: str, python: Python, given: Arguments) -> Value:
    """Follow a child process, and give what this `function` of `subprocess`, or `os.system`, returns."""
    options = given.named
    argv = _child_argv(python, given.get(0, "args"), through_shell=bool(options.get("shell")) or function == "system")
    if any(isinstance(options.get(stream), Handle) for stream in ("stdin", "stdout", "stderr")):
        raise NotFollowed("hands a stream to another program")
    captures_both = options.get("capture_output") is True
    shares_stdout = not captures_both and options.get("stdout") is None and function != "check_output"
    shares_stderr = not captures_both and options.get("stderr") is None
    in_text_mode = any(options.get(option) for option in _TEXT_MODE_OPTIONS)
    stdin = _child_input(python, options, in_text_mode=in_text_mode)
    done = python.spawn(argv, stdin, dict([*options.items()]), shares_stdout=shares_stdout, shares_stderr=shares_stderr)

    checks_the_code = function in ("check_call", "check_output") or options.get("check") is True
    if checks_the_code and numbers.is_nonzero(python.run, done.code):
        python.fail("subprocess.CalledProcessError", unintended=False)
    stdout = done.stdout if in_text_mode else as_bytes(done.stdout)
    stderr = done.stderr if in_text_mode else as_bytes(done.stderr)
    if function == "run":
        captured = {"stdout": None if shares_stdout else stdout, "stderr": None if shares_stderr else stderr}
        return namespace({"returncode": done.code, **captured}, complete=False)
    if function == "system" and isinstance(done.code, int):
        return done.code << 8  # a wait status
    return stdout if function == "check_output" else done.code


def _child_argv(python: Python, command: Value, *, through_shell: bool) -> list[Text]:
    if isinstance(command, Symbolic) and command.kind != "text":
        return [command]
    if isinstance(command, List):
        words = [path_text(python, word) for word in command.items]
        return ["sh", "-c", *words] if through_shell else words
    line = path_text(python, command)
    if not through_shell and isinstance(line, str) and " " in line:
        python.might_fail("a whole command line as a program's name")
    return ["sh", "-c", line] if through_shell else [line]


def _child_input(python: Python, options: dict[str, Value], *, in_text_mode: bool) -> Text | None:
    """What the child is fed. None where it shares our standard input."""
    if (fed := options.get("input")) is not None:
        has_wrong_type = is_bytes(fed) if in_text_mode else is_str(fed)
        if has_wrong_type:
            python.fail("TypeError")
        return python.required_text(fed)
    return "" if "stdin" in options else None


def _which(python: Python, given: Arguments) -> Value:
    """`shutil.which(name)`. Every program is found, except in a run that injects its absence."""
    name = path_text(python, given.get(0))
    is_missing = isinstance(name, str) and python.run.injects(name, "missing-program")
    return None if is_missing else name


def _copy_environment(python: Python, _: Arguments) -> Value:
    python.run.inputs.variables.add("*")
    return Record(dict([*python.process.environment.items()]))


def _getenv(python: Python, given: Arguments) -> Value:
    value = python.variable(python.required_text(given.get(0, "key")))
    return given.get(1, "default", None) if value is None else value


FUNCTIONS: dict[str, LibraryFunction] = {
    "exit": _exit,
    "quit": _exit,
    "sys.exit": _exit,
    "os._exit": _exit_at_once,
    "os.getenv": _getenv,
    "os.environ.get": _getenv,
    "os.environ.copy": _copy_environment,
    "shutil.which": _which,
    "os.system": partial(_run_child, "system"),
    **{f"subprocess.{name}": partial(_run_child, name) for name in ("run", "call", "check_call", "check_output")},
    # A guard sets an alarm, or waits for its input, in case the call never comes. Here it always does.
    "signal.signal": lambda python, _: None,
    "signal.alarm": lambda python, _: None,
    "select.select": lambda python, given: List([given.get(0), List([]), List([])], "tuple"),
}
