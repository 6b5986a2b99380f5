"""Start one command: find its program, and let the program's data or model say what it does."""

from __future__ import annotations

import sys

from auditor.effects.model import NOTHING, Opaque, Output, Text
from auditor.effects.operands import apply_operands, apply_options
from auditor.effects.process import Context, Outcome, Process, Shell, State, assignment, is_assignment

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence


def start(shell: Shell, words: Sequence[Text], state: State, context: Context) -> Outcome:
    while words and is_assignment(words[0]):  # as after `env` or `sudo`
        name, value = assignment(words[0])
        context = context._replace(environment={**context.environment, name: value})
        words = words[1:]
    if not words:
        return Outcome([state])
    if words[0].gap and words[0].gap[1] == len(words[0]):
        return _unknown_word(shell, words, state, context)

    process = Process(shell, shell.programs.parse(words), state, context)
    shell.effects.append(process.run)
    _add_other_spellings(process)
    if not process.entry.get("shows_help"):
        apply_options(process)
    printed = _model_of(process, words[0])(process)
    carried = printed.carried
    if process.entry.get("reshapes"):  # what it is fed can still be read in its output, though in another form
        carried = (*context.stdin.carried, *carried)
    output = Output(lambda: printed.text, carried, [*printed.upstream, process.run])
    succeeded = [] if process.entry.get("exits") else [process.state]
    return Outcome(succeeded, process.failed, NOTHING if printed is NOTHING else output)


def _unknown_word(shell: Shell, words: Sequence[Text], state: State, context: Context) -> Outcome:
    """A variable or a substitution gives the program. It is often a launcher or nothing, as `$SUDO` is."""
    shell.effects.append(Opaque(words[0], context.cause))
    possible = context._replace(cause=context.cause.possible())
    shell.launch(words[1:], state, possible)
    return shell.launch([Text("…"), *words[1:]], state, possible)


def _add_other_spellings(process: Process) -> None:
    if "also" not in process.entry:
        return
    other = process.shell.programs.parse(Text(process.entry["also"]).pieces()).run
    run = process.run
    process.also_runs(
        run._replace(
            program=other.program,
            subcommands=other.subcommands,
            options=other.options + run.options,
            operands=other.operands + run.operands,
            doubtful=frozenset(index + len(other.operands) for index in run.doubtful),
            cause=process.context.cause,  # so that an exception for the real command frees this one too
        )
    )


def _model_of(process: Process, program: Text) -> Callable[[Process], Output]:
    if "/" in program and process.path(program) in process.disk.made_files:
        made_script = _loaded("interpreters.made_script")
        return lambda process: made_script(process, program)
    return _loaded(process.entry["model"]) if "model" in process.entry else apply_operands


def _loaded(name: str) -> Callable[..., Output]:
    """A model is imported when a call first needs it, which keeps the guard's start short."""
    module, _, function = f"auditor.effects.models.{name}".rpartition(".")
    __import__(module)
    model: Callable[..., Output] = getattr(sys.modules[module], function)
    return model
