"""Programs that start a container."""

from __future__ import annotations

from auditor.effects.model import Output, Text, concatenated
from auditor.effects.operands import apply_operands
from auditor.effects.process import Process


def run(process: Process) -> Output:
    """`docker run IMAGE WORD...`, where the words are a command, or arguments for the image's own program."""
    if len(process.operands) < 2 or process.dry:
        return apply_operands(process)
    image = process.operands[0]
    words = _words_after(process, image)
    if entrypoint := process.arguments.value("--entrypoint"):
        return process.launch([*entrypoint.pieces(), *words])
    as_a_command = apply_operands(process)
    programs = process.shell.programs
    if programs.name_of(words[0])[0] in programs.entries:
        return as_a_command
    # An image is usually named for its program, as hashicorp/terraform:1.9 is.
    program = image.rpartition("/")[2].partition(":")[0]
    return concatenated([as_a_command, process.launch([Text(program), *words], certain=False)])


def _words_after(process: Process, image: Text) -> list[Text]:
    """Options among them too, which are no longer docker's own."""
    words = process.arguments.words
    position = next(index for index, word in enumerate(words) if word is image)
    return list(words[position + 1 :])
