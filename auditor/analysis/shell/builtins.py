"""The commands that act on the shell itself."""

import re
from dataclasses import replace
from functools import partial
from typing import Literal

from auditor.analysis.core import files, text
from auditor.analysis.core.payload import HOME
from auditor.analysis.core.values import NotFollowed, SourceLine, Symbolic, Text, join, join_with, least_known
from auditor.analysis.shell import arithmetic, assignments, conditions, printing, reading
from auditor.analysis.shell.options import parse_options
from auditor.analysis.shell.state import Builtin, Leave, LocatedCode, ShellState, Status, required_known, small_number
from auditor.syntax.shell.parser import parse_shell

BASH_ONLY = frozenset(
    {"[[", "source", "declare", "typeset", "shopt", "let", "mapfile", "readarray", "pushd", "function"}
)
_OPTION_NAMES = {"e": "errexit", "u": "nounset", "a": "allexport", "E": "errtrace"}
_HARMLESS_OPTIONS = (
    "o",
    "f",
    "noglob",
    "x",
    "xtrace",
    "v",
    "verbose",
    "T",
    "functrace",
    "H",
    "h",
    "m",
    "p",
    "c",
    "l",
    "s",
)
_MODELLED_OPTIONS = frozenset({*_OPTION_NAMES.values(), "pipefail", *_HARMLESS_OPTIONS})
_OPTION_WORD = re.compile("[-+][a-zA-Z]+")


def _exit(shell: ShellState, arguments: list[Text]) -> Status:
    status = small_number(arguments[0]) if arguments else shell.status
    if not _passes_on_earlier_exit(shell, status):
        shell.note_exit(status)
    raise Leave("exit", status)


def _passes_on_earlier_exit(shell: ShellState, status: Status) -> bool:
    """Whether this is the status that a function or a child has just asked for, as in `exit $?`."""
    exits = shell.run.result.exits
    return bool(exits) and exits[-1].code == status and status in (shell.status, shell.status_read)


def _return(shell: ShellState, arguments: list[Text]) -> Status:
    if not shell.call_depth:  # outside a function Bash objects, and dash exits
        return shell.fail(2) if shell.bash else _exit(shell, arguments)
    status = small_number(arguments[0]) if arguments else shell.status
    if not shell.condition_depth:  # in a condition it is a plain "no"
        shell.note_exit(status)
    raise Leave("return", status)


def _false(shell: ShellState, _: list[Text]) -> Status:
    if not shell.condition_depth:
        shell.note_exit(1)
    return 1


def _leave_loop(how: Literal["break", "continue"], shell: ShellState, arguments: list[Text]) -> Status:
    if not shell.loop_depth:
        raise NotFollowed(f"uses {how} outside a loop")
    levels = small_number(arguments[0]) if arguments else 1
    raise Leave(how, levels=levels if isinstance(levels, int) else 1)


def set_options(shell: ShellState, arguments: list[Text]) -> Status:
    """`set`: options go on with `-` and off with `+`, and any words after them become `$@`."""
    remaining = list(arguments)
    while remaining and isinstance(remaining[0], str) and _OPTION_WORD.fullmatch(remaining[0]):
        word = str(remaining.pop(0))
        sign, letters = word[0], word[1:]
        names = {_OPTION_NAMES.get(letter, letter) for letter in letters}
        if "o" in letters and remaining:
            names.add(required_known(remaining.pop(0), "an option"))
        if not shell.bash and "pipefail" in names:
            raise Leave("exit", shell.fail_on_bashism("set -o pipefail", 2))
        if not shell.bash and "errtrace" in names:
            raise Leave("exit", shell.fail_on_bashism("set -E", 2))
        if not names <= _MODELLED_OPTIONS:
            raise NotFollowed("sets an option that is not followed")
        if sign == "-":
            shell.options |= names
        else:
            shell.options -= names
    if remaining:
        shell.arguments = _without_double_dash(remaining)
        shell.run.loops.changes += 1
    return 0


def _without_double_dash(arguments: list[Text]) -> list[Text]:
    return arguments[1:] if arguments[:1] == ["--"] else arguments


def _shopt(shell: ShellState, arguments: list[Text]) -> Status:
    options, operands = parse_options(arguments)
    if "expand_aliases" in operands:
        raise NotFollowed("uses aliases")
    names = {required_known(name, "an option") for name in operands}
    if "s" in options:
        shell.options |= names
    elif "u" in options:
        shell.options -= names
    return 0


def _shift(shell: ShellState, arguments: list[Text]) -> Status:
    run = shell.run
    count = small_number(arguments[0]) if arguments else 1
    if isinstance(count, Symbolic):
        raise NotFollowed("shifts by a number that is not known")
    first = shell.arguments[0] if shell.arguments else None
    if isinstance(first, Symbolic) and first.kind == "list":
        # What is left of a symbolic list is another, which may be empty.
        if isinstance(text.settled(run, run.item(first, 0)), str):  # a test has settled it, so the next is a new case
            run.loops.changes += 1
        shell.arguments = [replace(first, filled=False), *shell.arguments[1:]]
        return 0
    if count > len(shell.arguments):
        return 1
    shell.arguments = shell.arguments[count:]
    run.loops.changes += 1
    return 0


def _cd(shell: ShellState, arguments: list[Text]) -> Status:
    run, process = shell.run, shell.process
    _, operands = parse_options(arguments)
    target = operands[0] if operands else HOME
    folder = run.outside("cd -", kind="text") if target == "-" else files.absolute(run, process.folder, target)
    is_in_project = files.inside(run, "", folder) is not None
    if is_in_project and not files.exists(run, "", folder, "folder"):
        return shell.fail(1)
    process.folder = folder
    if isinstance(target, str) and target.startswith("/"):
        process.folder_varies = False
    return 0


def _source(shell: ShellState, arguments: list[Text]) -> Status:
    """`source file arguments`. Only a file of the project is followed."""
    run = shell.run
    path, *passed = arguments or [""]
    name = files.inside(run, shell.process.folder, path)
    if name is not None and run.setting.project.kind(name) == "missing" and name.endswith((".sh", ".bash")):
        run.cannot_start("missing", name)
        if shell.bash:
            return shell.fail(1)
        raise Leave("exit", shell.fail(2))
    if name is None or run.setting.project.kind(name) != "file" or not run.setting.opens_scripts:
        raise NotFollowed("sources a file that is not in the project")
    script = parse_shell(files.script(run, name), bash=shell.bash)
    return call(shell, LocatedCode(script, SourceLine(name, 1)), passed or None)


def call(shell: ShellState, code: LocatedCode, arguments: list[Text] | None) -> Status:
    """Execute a function's body or a sourced file, up to any `return`. With None it shares the caller's `$@`."""
    callers_arguments = shell.arguments
    if arguments is not None:
        shell.arguments = arguments
    shell.call_depth += 1
    callers_loops, shell.loop_depth = shell.loop_depth, 0
    try:
        with shell.run.budget.nested():
            return shell.execute_located(code)
    except Leave as leave:
        if leave.how != "return":
            raise
        return leave.status
    finally:
        shell.call_depth -= 1
        shell.loop_depth = callers_loops
        if arguments is not None:
            shell.arguments = callers_arguments


def _parsed(shell: ShellState, code: Text) -> LocatedCode:
    """The code that `eval` or `trap` is given as text."""
    if isinstance(code, str):
        return LocatedCode(parse_shell(code, bash=shell.bash), shell.run.site)
    cause = least_known(code)
    if cause and cause.origin == "call":
        shell.run.need_payload_text()
    raise NotFollowed("runs text that is not known as code")


def _eval(shell: ShellState, arguments: list[Text]) -> Status:
    with shell.run.budget.nested():
        return shell.execute_located(_parsed(shell, join_with(" ", arguments)))


def _trap(shell: ShellState, arguments: list[Text]) -> Status:
    """`trap code signals`, of which only EXIT and ERR matter. A run may inject a fault to try the ERR trap."""
    code, *names = _without_double_dash(arguments) or [""]
    signals = [str(name).upper() for name in names]
    if not {"RETURN", "DEBUG"}.isdisjoint(signals) and re.search(r"\b(exit|return|echo|printf)\b", str(code)):
        raise NotFollowed("sets a trap that is not followed")
    if "EXIT" in signals or "0" in signals:
        _set_trap(shell, "EXIT", code)
    if "ERR" in signals:
        if not shell.bash:
            return shell.fail_on_bashism("trap ERR", 1)
        _set_trap(shell, "ERR", code)
        if "ERR" in shell.traps and shell.run.injects("", "crash"):
            shell.status = 1
            shell.execute_located(shell.traps["ERR"])
    return 0


def _set_trap(shell: ShellState, signal: str, code: Text) -> None:
    shell.traps.pop(signal, None)
    if code not in ("-", ""):
        shell.traps[signal] = _parsed(shell, code)


def _which(shell: ShellState, arguments: list[Text]) -> Status:
    """`which`, `type` and `command -v`. A program is installed, except in a run that injects its absence."""
    name = arguments[-1] if arguments else ""
    is_function = name in shell.functions
    if name == "timeout" and shell.run.setting.platform == "macos":
        return 1
    if isinstance(name, str) and not is_function and shell.run.injects(name, "missing-program"):
        return 1
    shell.run.path.facts["installed", name] = True
    if arguments[:1] == ["-t"]:
        return shell.print("function\n" if is_function else "file\n")
    if not name:
        return 1
    folder = "" if is_function or "/" in str(name) else "/usr/bin/"
    return shell.print(join(folder, name, "\n"))


def _command(shell: ShellState, arguments: list[Text]) -> Status:
    """`command name`, which passes over any function of that name."""
    flag = arguments[0] if arguments else ""
    if flag in ("-v", "-V"):
        return _which(shell, arguments)
    if flag in ("-p", "--"):
        arguments = arguments[1:]
    return shell.invoke(arguments, functions=False)


def _exec(shell: ShellState, arguments: list[Text]) -> Status:
    """`exec program`: the program takes the shell's place, so no trap runs after it."""
    if not arguments:
        return 0
    status = shell.invoke(arguments, functions=False)
    shell.traps.clear()
    raise Leave("exit", status)


def _kill(shell: ShellState, arguments: list[Text]) -> Status:
    """Only `kill -0` is followed, which asks whether a process is alive."""
    if arguments[:1] == ["-0"]:
        return shell.run.outside("kill -0", *arguments, kind="number")
    return _not_followed("kill", shell, arguments)


def _not_followed(name: str, _shell: ShellState, _arguments: list[Text]) -> Status:
    raise NotFollowed(f"uses {name}, which is not followed")


BUILTINS: dict[str, Builtin] = {
    "exit": _exit,
    "return": _return,
    "break": partial(_leave_loop, "break"),
    "continue": partial(_leave_loop, "continue"),
    "echo": printing.echo,
    "printf": printing.printf,
    "unset": assignments.unset,
    "set": set_options,
    "shopt": _shopt,
    "shift": _shift,
    "read": reading.read,
    "cd": _cd,
    "eval": _eval,
    "trap": _trap,
    "exec": _exec,
    "false": _false,
    "kill": _kill,
    "test": conditions.test,
    "[": conditions.single_brackets,
    "let": lambda shell, arguments: arithmetic.status(shell, join_with(",", arguments)),
    "pwd": lambda shell, _: shell.print(join(shell.process.folder, "\n")),
    **dict.fromkeys(("true", ":", "umask", "ulimit", "disown", "wait"), lambda _shell, _arguments: 0),
    **dict.fromkeys(("mapfile", "readarray"), reading.mapfile),
    **dict.fromkeys(("source", "."), _source),
    **dict.fromkeys(("which", "type", "hash"), _which),
    **dict.fromkeys(("command", "builtin", "time"), _command),
    **{name: partial(_not_followed, name) for name in ("getopts", "pushd", "popd", "alias", "coproc", "select")},
}
