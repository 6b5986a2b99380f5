"""Substitutions that load a file into variables and show none of it, as in `export $(grep -v '^#' .env | xargs)`."""

from __future__ import annotations

from auditor.effects.model import Effect, Opaque, Output, PathAccess, ProgramRun, Text
from auditor.effects.process import Shell


def as_loaded(shell: Shell, start: int, output: Output) -> Output:
    """The effects from `start` on are those of a substitution, whose output goes only into variables."""
    effects = shell.effects[start:]
    if not all(_only_passes_text_on(shell, effect) for effect in effects):
        return output
    loads_watched_file = False
    for index, effect in enumerate(effects, start):
        if isinstance(effect, PathAccess) and shell.watch.watches("read", effect.path):
            shell.effects[index] = effect._replace(shows_text=False)
            loads_watched_file = True
    if not loads_watched_file:
        return output
    # To print this text later is to print a variable, just as after `source .env`.
    variable = ProgramRun("printenv", operands=(Text("…"),))
    return Output(lambda: output.text, [*output.carried, variable], output.upstream)


def _only_passes_text_on(shell: Shell, effect: Effect) -> bool:
    if isinstance(effect, ProgramRun):
        return effect.program in shell.programs.tables["plain_filters"]
    if isinstance(effect, PathAccess):
        return effect.kind == "read"
    return not isinstance(effect, Opaque)
