"""A stand-in for a program whose code is not followed."""

from dataclasses import replace

from auditor.analysis.core.process import ProcessState
from auditor.analysis.core.run import Run
from auditor.analysis.core.values import Symbolic, Text, about_command, symbolics_in


def run_unread(run: Run, process: ProcessState, what: str, cause: Symbolic | None) -> Symbolic:
    """Write a symbolic output, and give a symbolic exit code.

    A program that is handed nothing of the call only reports on the machine. One that is may be the real guard.
    """
    run.launches.starts_unread_program = True
    handed = list(symbolics_in(process.stdin.text, *_readable_besides_stdin(run, process)))
    for part in handed:
        if part.encodes and part.encodes.sent is not None:
            run.inputs.examined.add(part.encodes.sent)
    if any(part.origin == "call" for part in handed):
        run.need_payload_text()
    is_handed_the_call = _holds_the_call(run, process) or any(part.origin != "machine" for part in handed)

    source = cause.source if cause and cause.origin == "unread" else f"it runs {what}"
    output = Symbolic("unread" if is_handed_the_call else "machine", "text", source)
    run.write(process.stdout, output)
    run.write(process.stderr, replace(output))
    status = replace(output, kind="number")
    if not is_handed_the_call:
        status.condition = about_command(process.argv, "succeeds", "fails", is_unread=True)
    return status


def _readable_besides_stdin(run: Run, process: ProcessState) -> list[Text | None]:
    """The program's arguments and environment, and the files that the hook has written."""
    return [*process.argv, *process.environment.values(), *run.disk.files.values()]


def _holds_the_call(run: Run, process: ProcessState) -> bool:
    """Whether a concrete run has put a part of its call where the program can read it."""
    if not run.setting.concrete:
        return False
    if process.stdin.text:
        return True
    sent = [field.value for field in run.inputs.asked.values() if isinstance(field.value, str) and field.value]
    return any(value in str(text) for text in _readable_besides_stdin(run, process) for value in sent)
