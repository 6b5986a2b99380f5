"""Shells and other interpreters: where their code comes from, and whether it can be read."""

from __future__ import annotations

from auditor.effects.model import NOTHING, Execution, Opaque, Option, Output, Text, concatenated, joined, output_of
from auditor.effects.operands import apply_operands, own_output
from auditor.effects.process import Process

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


def shell(process: Process) -> Output:
    operands = [word for word in process.operands if not word.startswith("+")]  # `+e` switches an option off
    if process.arguments.has("-c") and operands:
        return _shell_code(process, output_of(operands[0]), operands[1:], certain=True)
    if operands and operands[0] != "-" and not process.arguments.has("-s"):
        return _shell_code(process, _script(process, operands), operands, certain=False)
    return _shell_code(process, process.context.stdin, [Text("sh"), *operands], certain=True)


def source(process: Process) -> Output:
    if not process.operands:
        return NOTHING
    from auditor.effects.models.builtins import is_traced

    code = _script(process, process.operands, only_loads=not is_traced(process.state, process.run.cause))
    return _shell_code(process, code, None, certain=False)


def evaluate(process: Process) -> Output:
    return _shell_code(process, output_of(joined(process.operands, " ")), None, certain=True)


def trap(process: Process) -> Output:
    before = process.state
    if len(process.operands) > 1:
        process.script(process.operands[0])
    process.state = before
    return NOTHING


def command(process: Process) -> Output:
    if process.arguments.has("-v", "-V"):
        return output_of(joined(process.operands, "\n"))
    return apply_operands(process)


def made_script(process: Process, program: Text) -> Output:
    """A file that an earlier command of the line wrote, started by its name."""
    code = process.content([program])
    first_line = code.text.partition("\n")[0]
    if first_line.startswith("#!") and not first_line.rstrip().endswith("sh"):
        return _inline_code(process, code, process.operands)
    return _shell_code(process, code, [program, *process.arguments.words], certain=False)


def powershell(process: Process) -> Output:
    """Also cmd.exe and Invoke-Expression."""
    from auditor.effects.powershell import as_bash

    if process.arguments.has("-file", "-encodedcommand"):
        return own_output(process)
    words = [word for word in process.operands if word.lower() not in ("/c", "/k", "/s", "/d", "/q")]
    code = output_of(joined(words, " ")) if words else process.context.stdin
    _note_execution(process, code, "sh")
    return process.script(Text(as_bash(code.text)))


def _shell_code(process: Process, code: Output, parameters: Sequence[Text] | None, *, certain: bool) -> Output:
    if process.dry:
        return NOTHING
    _note_execution(process, code, "sh")
    if code is process.context.stdin:
        process.context = process.context._replace(stdin=NOTHING)
    return process.script(code.text, parameters, certain=certain)


def _note_execution(process: Process, code: Output, interpreter: str) -> None:
    if code.upstream:
        process.shell.effects.append(Execution(interpreter, code.upstream, process.context.cause))
    if code.text.gap:
        process.shell.effects.append(Opaque("code that cannot be seen", process.context.cause))


def _script(process: Process, words: Sequence[Text], *, only_loads: bool = False) -> Output:
    """A script's code, if the line itself wrote it. A stored script is not read: it counts as a program of its name."""
    name = words[0]
    path = process.path(name)
    if name == "/dev/stdin" or name in process.disk.made_files:
        return process.content([name])
    if path and path in process.disk.made_files:
        if not process.disk.stored_text(path).gap:  # the line may only have added to it
            process.access("read", name)
        return process.content([name])
    if only_loads:
        process.consult(name)
    else:
        process.access("read", name)
    if not process.dry:
        process.launch(words)
    return NOTHING


def interpreter(process: Process) -> Output:
    """Python, Node, Perl and their like."""
    arguments = process.arguments
    operands = process.operands
    if module := arguments.value("--module"):
        return process.launch([module, *operands])
    if arguments.has("--lines"):  # the operands are files, as for sed
        for word in operands:
            process.access("read", word)
            if arguments.has("--in-place"):
                process.access("write", word)
    if codes := arguments.values("--code"):
        return _inline_code(process, output_of(joined(codes, "\n")), operands)
    if arguments.has("--print") and operands:
        return _inline_code(process, output_of(operands[0]), operands[1:])
    if operands and operands[0] != "-":
        return _inline_code(process, _script(process, operands), operands[1:])
    return _inline_code(process, process.context.stdin, operands[1:])


def code_operand(process: Process) -> Output:
    """`deno eval CODE`"""
    return _inline_code(process, output_of(joined(process.operands[:1])), process.operands[1:])


def database_shell(process: Process) -> Output:
    """What mongosh is fed counts as given with `--eval`."""
    fed = Option("--eval", process.run.fed.text)
    process.also_runs(process.run._replace(options=(*process.run.options, fed)))
    return apply_operands(process)


def in_workspace(process: Process) -> Output:
    """`yarn workspace NAME COMMAND`"""
    return process.launch([Text(process.run.program), *process.operands[1:]])


def _inline_code(process: Process, code: Output, parameters: Sequence[Text]) -> Output:
    if code is NOTHING or process.dry:
        return own_output(process)
    from auditor.effects.models.inline_code import follow

    if not _only_fills_in_values(code.text):
        _note_execution(process, code, process.run.program)
    return concatenated([follow(process, code.text, parameters), own_output(process)])


def _only_fills_in_values(code: Text) -> bool:
    """Whether unknown text stands inside a statement, as in `print($COUNT + 1)`, and so is data."""
    if not code.gap:
        return False
    before = code[: code.gap[0]]
    statement = before.replace(";", "\n").rpartition("\n")[2]
    return bool(statement.strip()) and "exec(" not in statement and "eval(" not in statement
