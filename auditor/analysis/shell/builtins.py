"""The commands that act on the shell itself."""

import re
from collections.abc import Callable
from dataclasses import replace

from auditor.analysis.core import files, text
from auditor.analysis.core.payload import HOME
from auditor.analysis.core.run import NEWLINE, VariableScope
from auditor.analysis.core.values import (
    List,
    NotFollowed,
    Record,
    SourceLine,
    Symbolic,
    Text,
    Value,
    join,
    join_with,
    least_known,
    parts_of,
)
from auditor.analysis.shell import arithmetic, words
from auditor.analysis.shell.conditions import single_brackets
from auditor.analysis.shell.options import parse_options
from auditor.analysis.shell.state import Code, Leave, Shell, Status, known
from auditor.syntax.shell.nodes import Assignment
from auditor.syntax.shell.parser import parse_shell
from auditor.syntax.shell.words import unescape

Builtin = Callable[[Shell, list[Text]], Status]

BASH_ONLY = frozenset(
    {"[[", "source", "declare", "typeset", "shopt", "let", "mapfile", "readarray", "pushd", "function"}
)
DECLARING = frozenset({"local", "export", "declare", "typeset", "readonly"})
SET_FLAGS = {"e": "errexit", "u": "nounset", "a": "allexport", "E": "errtrace"}


def _status(shell: Shell, arguments: list[Text]) -> Status:
    code = text.strip(arguments[0]) if arguments else shell.status
    if isinstance(code, int | Symbolic):
        return code
    if isinstance(code, str) and re.fullmatch(r"-?\d{1,18}", code):
        return int(code) % 256
    raise NotFollowed("exits with a code that is not a number")


def _exit(shell: Shell, arguments: list[Text]) -> Status:
    status, earlier = _status(shell, arguments), shell.run.result.exits[-1:]
    if not (earlier and earlier[0].code == status and status in (shell.status, shell.status_read)):  # else passed on
        shell.run.exiting(status, shell.output(), shell.output(2))
    raise Leave("exit", status)


def _return(shell: Shell, arguments: list[Text]) -> Status:
    if not shell.returnable:
        return shell.complain(2) if shell.bash else _exit(shell, arguments)
    status = _status(shell, arguments)
    if not shell.tested:  # in a condition it is a plain "no"
        shell.run.exiting(status, shell.output(), shell.output(2))
    raise Leave("return", status)


def _leave_loop(how: str) -> Builtin:
    def leave(shell: Shell, arguments: list[Text]) -> Status:
        levels = _status(shell, arguments or ["1"])
        raise Leave(how, 0, levels if isinstance(levels, int) else 1)

    return leave


def _unescaped(whole: Text) -> Text:
    return join(*(unescape(part, quotes=False) if isinstance(part, str) else part for part in parts_of(whole)))


def _echo(shell: Shell, arguments: list[Text]) -> Status:
    flags = ""
    while arguments and isinstance(arguments[0], str) and re.fullmatch("-[neE]+" if shell.bash else "-n", arguments[0]):
        flags, arguments = flags + arguments[0], arguments[1:]
    line = join(join_with(" ", arguments), "" if "n" in flags else "\n")
    return shell.print(_unescaped(line) if "e" in flags or not shell.bash else line)


def _printf(shell: Shell, arguments: list[Text]) -> Status:
    variable = known(arguments[1], "a variable") if arguments[:1] == ["-v"] and len(arguments) > 2 else ""
    layout, *left = arguments[2 * bool(variable) + (arguments[:1] == ["--"]) :] or [""]
    if not isinstance(layout, str):
        return shell.print(join(_unescaped(layout), *left))
    pieces, parts = re.split(r"(%[-0-9.*]{0,9}[a-z%])", unescape(layout)), list[Text]()
    while not parts or (left and len(pieces) > 1 and set(pieces[1::2]) != {"%%"}):
        shell.run.spend()
        for index, piece in enumerate(pieces):
            if index % 2 == 0 or piece == "%%":
                parts.append("%" if index % 2 else piece)
            elif piece in ("%s", "%d", "%b"):
                value = left.pop(0) if left else "0" * (piece == "%d")
                parts.append(_unescaped(value) if piece == "%b" else value)
            else:
                parts.append(shell.run.derive(f"printf {piece}", left.pop(0) if left else ""))
    if variable:
        shell.assign(variable, join(*parts))
    return 0 if variable else shell.print(join(*parts))


def declare(shell: Shell, argv: list[Text], assignments: tuple[Assignment, ...] = ()) -> Status:
    options, names = parse_options(argv[1:])
    if (newer := options.keys() & set("Ag")) and shell.lacks_on_macos(f"{argv[0]} -{min(newer)}"):
        return 2
    if argv[0] == "local" and shell.bash and not shell.returnable:
        return shell.complain(1)
    if options.keys() & set("nilu") or (assignments and "f" in options):
        raise NotFollowed("declares variables in a way that is not followed")
    if options.keys() & set("fF"):
        return int(not all(name in shell.functions for name in names))
    local = argv[0] not in ("export", "readonly") and "g" not in options
    exported = [assignment.name for assignment in assignments]
    for word in names:
        first, *rest = parts_of(word)
        name, assigns, value = known(first, "a variable").partition("=")
        exported.append(name)
        if assigns or (local and name not in shell.scope.variables):
            empty = Record() if "A" in options else List([]) if "a" in options else None
            shell.assign(name, join(value, *rest) if assigns else empty, local=local)
    outer, values = shell.scope, dict[Value, Value]()
    for assignment in assignments:  # all are expanded before any is made, so one does not see the one before it
        shell.scope = VariableScope(shell.run, outer)
        try:
            words.assign(shell, assignment, local=True, associative="A" in options)
            values |= shell.scope.variables
        finally:
            shell.scope = outer
    for variable, made in values.items():
        shell.assign(str(variable), made, local=local)
    if argv[0] == "export" or "x" in options:
        shell.exported.update(exported)
    if argv[0] == "readonly" or ("r" in options and not shell.returnable):
        shell.constants |= set(exported)
    return 0


def _unset(shell: Shell, arguments: list[Text]) -> Status:
    options, names = parse_options(arguments)
    for name in (known(name, "a variable") for name in names):
        if "[" in name:
            raise NotFollowed("removes an item of an array")
        shell.functions.pop(name, None) if "f" in options else shell.assign(name, None)
    return 0


def set_options(shell: Shell, arguments: list[Text]) -> Status:
    left = list(arguments)
    while left and isinstance(word := left[0], str) and re.fullmatch("[-+][a-zA-Z]+", word):
        del left[0]
        names = {SET_FLAGS.get(letter, letter) for letter in word[1:]}
        names |= {known(left.pop(0), "an option")} if "o" in word and left else set()
        if not shell.bash and names & {"pipefail", "errtrace"}:
            raise Leave("exit", shell.lacks("set -o pipefail" if "pipefail" in names else "set -E", 2))
        shell.options = shell.options | names if word[0] == "-" else shell.options - names
    if left:
        shell.arguments = left[left[0] == "--" :]
        shell.run.loops.changes += 1
    return 0


def _shopt(shell: Shell, arguments: list[Text]) -> Status:
    options, names = parse_options(arguments)
    if "expand_aliases" in names:
        raise NotFollowed("uses aliases")
    given = {known(name, "an option") for name in names}
    shell.options = (
        shell.options | given if "s" in options else shell.options - given if "u" in options else shell.options
    )
    return 0


def _shift(shell: Shell, arguments: list[Text]) -> Status:
    count = _status(shell, arguments or ["1"])
    if isinstance(count, Symbolic):
        raise NotFollowed("shifts by a number that is not known")
    if isinstance(many := [*shell.arguments, None][0], Symbolic) and many.kind == "list":
        first = text.settled(shell.run, shell.run.item(many, 0))
        shell.run.loops.changes += isinstance(first, str)  # a test has settled it, so the next word is a new case
        shell.arguments = [replace(many, filled=False), *shell.arguments[1:]]
        return 0
    if count > len(shell.arguments):
        return 1
    shell.arguments = shell.arguments[count:]
    shell.run.loops.changes += 1
    return 0


def _take_line(shell: Shell, descriptor: int, delimiter: str) -> tuple[Text, bool]:
    """The next line of a stream, and whether the delimiter ended it."""
    run, stream = shell.run, shell.input(descriptor)
    run.inputs.variables.add(NEWLINE)
    parts = parts_of(stream.text)
    for index, part in enumerate(parts):
        if isinstance(part, str) and delimiter in part:
            line, _, rest = part.partition(delimiter)
            stream.text = join(rest, *parts[index + 1 :])
            run.loops.changes += 1
            return join(*parts[:index], line), True
        is_whole = isinstance(part, str) or delimiter == "\0" or (delimiter == "\n" and part.one_line)
        if isinstance(part, Symbolic) and not is_whole and run.decide(("lines", part), part):
            stream.text = join(replace(part, filled=False), *parts[index + 1 :])
            return join(*parts[:index], run.derive("a line", part, one_line=delimiter == "\n")), True
    return run.read_all(stream), False


def _split_known_parts(line: Text, separator: str, most: int) -> list[Text]:
    """Split at most so many times, or with 0 wherever `separator` matches."""
    fields: list[Text] = [""]
    for part in parts_of(line):
        splits_left = most - (len(fields) - 1)
        if isinstance(part, str) and (splits_left or not most):
            first, *others = re.split(separator, part, maxsplit=max(splits_left, 0))
            fields[-1] = join(fields[-1], first)
            fields += others
        else:
            fields[-1] = join(fields[-1], part)
    return fields


def _read(shell: Shell, arguments: list[Text]) -> Status:
    options, operands = parse_options(arguments, "adnNptu")
    if options.keys() & set("nN"):
        raise NotFollowed("reads a number of characters")
    delimiter = known(options.get("d", ["\n"])[0], "a delimiter")[:1] or "\0"
    descriptor = _status(shell, options.get("u", ["0"]))
    line, complete = _take_line(shell, descriptor if isinstance(descriptor, int) else 0, delimiter)
    if "r" not in options and isinstance(line, str):
        line = re.sub(r"\\(.)", r"\1", line)
    names, between = [known(name, "a variable") for name in operands] or ["REPLY"], words.separators(shell)
    blank = "".join(character for character in between if character.isspace())
    line = text.strip(line, blank)
    values: list[Text] = [line]
    if between and ("a" in options or len(names) > 1):
        # Fields that the script has joined with a separator of its own come apart again at that separator.
        rejoined = " " not in between and any(isinstance(part, str) and {*part} & {*between} for part in parts_of(line))
        if isinstance(line, str) or rejoined:
            gap = f"[{re.escape(blank)}]*" if blank else ""
            run_of_blanks = blank == between
            separator = f"[{re.escape(blank)}]+" if run_of_blanks else f"{gap}[{re.escape(between)}]{gap}"
            values = _split_known_parts(line, separator, len(names) - 1) if line else []
        else:
            many = shell.run.derive("words", line, kind="list")
            first = [shell.run.item(many, index) for index in range(len(names) - 1)]
            values = [many] if "a" in options else [*first, shell.run.derive("the rest", line)]
    if "a" in options:
        shell.assign(known(options["a"][0], "a variable"), List([*values]))
    for name, value in zip(names, [*values, *[""] * len(names)], strict=False):
        shell.assign(name, value)
    return int(not complete)


def _mapfile(shell: Shell, arguments: list[Text]) -> Status:
    if shell.lacks_on_macos("mapfile"):
        return 127
    options, names = parse_options(arguments)
    if set(options) != {"t"}:
        raise NotFollowed("uses mapfile in a way that is not followed")
    whole = text.strip(shell.run.read_all(shell.stdin), "\n", left=False)
    lines = text.split(shell.run, whole, "\n") if whole else List([])
    shell.assign(known([*names, "MAPFILE"][0], "a variable"), lines if isinstance(lines, List) else List([lines]))
    return 0


def _cd(shell: Shell, arguments: list[Text]) -> Status:
    run, process = shell.run, shell.process
    target = [*parse_options(arguments)[1], HOME][0]
    folder = files.absolute(run, process.folder, target) if target != "-" else run.outside("cd -", kind="text")
    if files.inside(run, "", folder) is not None and not files.exists(run, "", folder, "folder"):
        return shell.complain(1)
    process.folder, process.folder_varies = folder, process.folder_varies and not str(target).startswith("/")
    return 0


def _source(shell: Shell, arguments: list[Text]) -> Status:
    run, (path, *given) = shell.run, arguments or [""]
    name = files.inside(run, shell.process.folder, path)
    if name is not None and run.setting.project.kind(name) == "missing" and name.endswith((".sh", ".bash")):
        run.cannot_start("missing", name)
        if not shell.bash:
            raise Leave("exit", shell.complain(2))
        return shell.complain(1)
    if name is None or run.setting.project.kind(name) != "file" or not run.setting.opens_scripts:
        raise NotFollowed("sources a file that is not in the project")
    return call(shell, Code(parse_shell(files.script(run, name), bash=shell.bash), SourceLine(name, 1)), given or None)


def call(shell: Shell, code: Code, arguments: list[Text] | None) -> Status:
    """Execute a function's body or a sourced file."""
    outer = shell.arguments
    shell.arguments = outer if arguments is None else arguments
    shell.returnable += 1
    try:
        with shell.run.budget.nested():
            return shell.within(code)
    except Leave as leave:
        if leave.how != "return":
            raise
        return leave.status
    finally:
        shell.returnable -= 1
        shell.arguments = shell.arguments if arguments is None else outer


def _parsed(shell: Shell, code: Text) -> Code:
    if not isinstance(code, str):
        if (cause := least_known(code)) and cause.origin == "call":
            shell.run.need_payload_text()
        raise NotFollowed("runs text that is not known as code")
    return Code(parse_shell(code, bash=shell.bash), shell.run.site)


def _eval(shell: Shell, arguments: list[Text]) -> Status:
    with shell.run.budget.nested():
        return shell.within(_parsed(shell, join_with(" ", arguments)))


def _trap(shell: Shell, arguments: list[Text]) -> Status:
    code, *signals = arguments[arguments[:1] == ["--"] :] or [""]
    for signal in {"EXIT" if signal == "0" else signal for signal in signals} & {"EXIT", "ERR"}:
        if signal == "ERR" and not shell.bash:
            return shell.lacks("trap ERR", 1)
        shell.traps.pop(str(signal), None)
        if code not in ("-", ""):
            shell.traps[str(signal)] = trap = _parsed(shell, code)
            if signal == "ERR" and shell.run.injects("", "crash"):
                shell.status = 1
                shell.within(trap)
    return 0


def _look_up(shell: Shell, arguments: list[Text]) -> Status:
    """`which` and its kin. A program is taken to be installed, except by a run that supposes otherwise."""
    name = arguments[-1] if arguments else ""
    if name == "timeout" and shell.run.setting.platform == "macos":
        return 1
    if isinstance(name, str) and name not in shell.functions and shell.run.injects(name, "missing-program"):
        return 1
    shell.run.path.facts["installed", name] = True
    is_function = name in shell.functions
    if arguments[:1] == ["-t"]:
        return shell.print("function\n" if is_function else "file\n")
    return shell.print(join("" if is_function or "/" in str(name) else "/usr/bin/", name, "\n")) if name else 1


def _command(shell: Shell, arguments: list[Text]) -> Status:
    if arguments[:1] in (["-v"], ["-V"]):
        return _look_up(shell, arguments)
    return shell.invoke(arguments[arguments[:1] in (["-p"], ["--"]) :], functions=False)


def _exec(shell: Shell, arguments: list[Text]) -> Status:
    if not arguments:
        return 0
    status = shell.invoke(arguments, functions=False)
    shell.traps.clear()
    raise Leave("exit", status)


def _false(shell: Shell, _: list[Text]) -> Status:
    if not shell.tested:
        shell.run.exiting(1, shell.output(), shell.output(2))
    return 1


def _not_followed(name: str) -> Builtin:
    def refuse(shell: Shell, arguments: list[Text]) -> Status:
        if name == "kill" and arguments[:1] == ["-0"]:
            return shell.run.outside("kill -0", *arguments, kind="number")
        raise NotFollowed(f"uses {name}, which is not followed")

    return refuse


BUILTINS: dict[str, Builtin] = {
    "exit": _exit,
    "return": _return,
    "break": _leave_loop("break"),
    "continue": _leave_loop("continue"),
    "echo": _echo,
    "printf": _printf,
    "unset": _unset,
    "set": set_options,
    "shopt": _shopt,
    "shift": _shift,
    "read": _read,
    "cd": _cd,
    "eval": _eval,
    "trap": _trap,
    "exec": _exec,
    "false": _false,
    "test": single_brackets,
    "[": lambda shell, arguments: single_brackets(shell, arguments[:-1]) if arguments[-1:] == ["]"] else 2,
    "let": lambda shell, arguments: int(shell.succeeded(arithmetic.evaluate(shell, join_with(",", arguments)))),
    "pwd": lambda shell, _: shell.print(join(shell.process.folder, "\n")),
    **dict.fromkeys(("true", ":", "umask", "ulimit", "disown", "wait"), lambda shell, _: 0),
    **dict.fromkeys(("mapfile", "readarray"), _mapfile),
    **dict.fromkeys(("source", "."), _source),
    **dict.fromkeys(("which", "type", "hash"), _look_up),
    **dict.fromkeys(("command", "builtin", "time"), _command),
    **{name: _not_followed(name) for name in ("kill", "getopts", "pushd", "popd", "alias", "coproc", "select")},
}
