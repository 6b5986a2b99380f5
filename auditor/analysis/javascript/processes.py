"""Node's own process, and the children that it starts."""

from functools import partial

from auditor.analysis.core import numbers
from auditor.analysis.core.payload import HOME
from auditor.analysis.core.program import Exited, Finished
from auditor.analysis.core.values import UNDEFINED, Arguments, External, List, Record, Symbolic, Text, Value, join_with
from auditor.analysis.javascript.events import EventLoop, LibraryFunction
from auditor.analysis.javascript.objects import is_nullish
from auditor.analysis.javascript.paths import decoded

_Options = dict[Value, Value]


def exit_code(js: EventLoop) -> int | Symbolic:
    """What the process would exit with now."""
    number = js.as_number(0 if is_nullish(js.exit_code) else js.exit_code)
    if isinstance(number, Symbolic):
        return number
    if not isinstance(number, int):
        js.fail("TypeError")
    return number % 256


def set_exit_code(js: EventLoop, code: Value) -> None:
    """`process.exitCode = code`"""
    if code != js.exit_code:
        js.run.loops.changes += 1
    js.exit_code = code
    js.run.exiting(exit_code(js), js.process.stdout, js.process.stderr)


def _exit(js: EventLoop, given: Arguments) -> Value:
    if not is_nullish(given.get(0)):
        set_exit_code(js, given.get(0))
    raise Exited(0)  # the code is `js.exit_code`, which a listener may still change


def _listen(js: EventLoop, given: Arguments) -> Value:
    """`process.on(event, listener)`"""
    js.process_listeners.setdefault(str(given.get(0)), []).append(js.required_function(given.get(1)))
    return External("process")


def _run_child(name: str, js: EventLoop, given: Arguments) -> Value:
    """`spawnSync` gives a record of the child. `execSync` and `execFileSync` give its output, or throw if it fails."""
    options = next((value.members for value in given.positional if isinstance(value, Record)), {})
    child = _spawn(js, _argv(js, name, given, options), options)
    stdout = decoded(child.stdout, options.get("encoding"))
    stderr = decoded(child.stderr, options.get("encoding"))
    if options.get("stdio") in ("ignore", "inherit"):
        stdout = None
    result = Record({"status": child.code, "stdout": stdout, "stderr": stderr, "signal": None})
    if name == "spawnSync":
        return result
    if numbers.is_nonzero(js.run, child.code):
        js.throw(Record({**result.members, "name": "Error", "message": child.stderr, "stack": ""}))
    return stdout


def _argv(js: EventLoop, name: str, given: Arguments, options: _Options) -> list[Text]:
    """The command that a function of `child_process` starts."""
    values = [given.get(0)]
    arguments = given.get(1)
    if name != "execSync" and arguments is not UNDEFINED and not isinstance(arguments, Record):
        values += js.items(arguments)
    words = [js.as_text(value) for value in values]
    if name == "execSync" or options.get("shell"):
        return ["sh", "-c", join_with(" ", words)]
    return words


def _spawn(js: EventLoop, argv: list[Text], options: _Options) -> Finished:
    stdin: Text | None = ""
    if "input" in options:
        stdin = js.as_text(options["input"])
    elif _inherits(options, 0):
        stdin = None
    return js.spawn(argv, stdin, options, shares_stdout=_inherits(options, 1), shares_stderr=_inherits(options, 2))


def _inherits(options: _Options, descriptor: int) -> bool:
    """Whether the option `stdio` gives the child this stream of ours. It is one mode, or a list of three."""
    stdio = options.get("stdio")
    if isinstance(stdio, List):
        return descriptor < len(stdio.items) and stdio.items[descriptor] == "inherit"
    return stdio == "inherit"


FUNCTIONS: dict[str, LibraryFunction] = {
    **{f"child_process.{name}": partial(_run_child, name) for name in ("execSync", "execFileSync", "spawnSync")},
    **dict.fromkeys(("process.on", "process.once"), _listen),
    "process.exit": _exit,
    "process.cwd": lambda js, _: js.process.folder,
    "process.getuid": lambda _js, _given: 1000,
    "os.homedir": lambda _js, _given: HOME,
    "os.tmpdir": lambda _js, _given: "/tmp",
}
