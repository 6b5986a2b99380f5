"""The shell's own commands, and the small programs that print what a line goes on to use."""

from __future__ import annotations

import posixpath
import re

from auditor.effects.model import NOTHING, Output, ProgramRun, Text, concatenated, joined, listed, output_of, unknown
from auditor.effects.operands import apply_operands
from auditor.effects.process import Process, State, assignment, is_assignment
from auditor.syntax.shell.words import unescape

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from auditor.effects.model import Cause


def change_folder(process: Process) -> Output:
    before = process.state
    word = process.operands[0] if process.operands else Text(process.disk.home)
    if word == "-" or process.run.program == "popd":
        word = before.variables.get("OLDPWD", [unknown()])[0]
    target = process.path(word)
    if target is None:  # most likely the project's folder, as in `cd "$ROOT"`
        target = process.disk.root
        process.failed = [before]
    elif not process.disk.is_folder(target):
        process.failed = [before]
    process.state = before.with_variable("OLDPWD", Text(before.folder))._replace(folder=target)
    return NOTHING


def declare(process: Process) -> Output:
    """`export`, `declare` and their kin."""
    if not process.operands and not process.arguments.has("-f", "-F"):
        return all_variables(process)
    if process.arguments.has("-p"):
        return printenv(process)
    for word in process.operands:
        name, value = assignment(word)
        if is_assignment(word):
            process.state = process.state.with_variable(name, value)
        if process.run.program == "export" or process.arguments.has("-x"):
            process.state = process.state._replace(exported=process.state.exported | {name})
    return NOTHING


def unset(process: Process) -> Output:
    for name in process.operands:
        process.state = process.state.with_variable(name)
    return NOTHING


def set_options(process: Process) -> Output:
    words = process.arguments.words
    if not words:
        return all_variables(process)
    if _turns_on_tracing(words):
        process.state = process.state.with_variable("SHELLOPTS", Text("xtrace"))
    if "--" in words:
        process.state = process.state.with_variable("@", *words[words.index("--") + 1 :])
    return NOTHING


def _turns_on_tracing(words: Sequence[Text]) -> bool:
    letters = "".join(word for word in words if word.startswith("-"))
    return "x" in letters or "v" in letters or "xtrace" in words or "verbose" in words


def is_traced(state: State, cause: Cause) -> bool:
    """Whether the shell prints each line that it runs, as after `set -x` or in `bash -x`."""
    shells = [run for run in cause.within if any(option.name == "-c" for option in run.options)]
    options = [Text(option.value or option.name) for run in shells for option in run.options]
    return "SHELLOPTS" in state.variables or _turns_on_tracing(options)


def shopt(process: Process) -> Output:
    if process.arguments.has("-s"):
        earlier = process.state.variables.get("BASHOPTS", ())
        process.state = process.state.with_variable("BASHOPTS", *earlier, *process.operands)
    return NOTHING


def shift(process: Process) -> Output:
    process.state = process.state.with_variable("@", *process.state.variables.get("@", ())[1:] or [unknown("$@")])
    return NOTHING


def read(process: Process) -> Output:
    lines = process.context.stdin.text.pieces("\n") or [unknown()]
    names = process.operands or [Text("REPLY")]
    words = lines[0].pieces()
    for index, name in enumerate(names[:-1]):
        process.state = process.state.with_variable(name, *words[index : index + 1])
    process.state = process.state.with_variable(names[-1], joined(words[len(names) - 1 :], " "))
    for name in process.arguments.values("-a"):
        process.state = process.state.with_variable(name, *words)
    return NOTHING


def mapfile(process: Process) -> Output:
    name = process.operands[0] if process.operands else "MAPFILE"
    process.state = process.state.with_variable(name, *process.context.stdin.text.pieces("\n"))
    return NOTHING


def echo(process: Process) -> Output:
    words = list(process.operands)
    has_escapes = False
    while words and words[0].startswith("-") and not words[0].strip("-neE"):
        has_escapes = "e" in words.pop(0) or has_escapes
    text = joined(words, " ")
    if has_escapes and not text.gap:
        text = text.changed_to(unescape(text, quotes=False))
    return output_of(text)


def printf(process: Process) -> Output:
    if not process.operands:
        return NOTHING
    template, *values = process.operands
    pieces = re.split(r"(%[-+ #0-9.]*[a-zA-Z])", template)
    printed = []
    while True:  # the format is used again while arguments are left
        for index, piece in enumerate(pieces):
            if index % 2 == 0:
                printed.append(template.changed_to(unescape(piece).replace("\0", "\n")))
            elif values:
                printed.append(values.pop(0))
        if not values or len(pieces) == 1:
            break
    if name := process.arguments.value("-v"):
        process.state = process.state.with_variable(name, joined(printed))
        return NOTHING
    return output_of(joined(printed))


def env(process: Process) -> Output:
    if process.arguments.has("--split-string") or not all(map(is_assignment, process.operands)):
        return apply_operands(process)
    return all_variables(process)


def printenv(process: Process) -> Output:
    return showing(process, list(process.operands)) if process.operands else all_variables(process)


def all_variables(process: Process) -> Output:
    """The command may have more than the guard does, so the names that secrets usually have are added."""
    names = [*process.disk.variable_names(), *process.shell.programs.tables["usual_variables"]]
    return showing(process, [listed(name) for name in names])


def showing(process: Process, names: list[Text]) -> Output:
    """Output with the values of environment variables in it."""
    return Output(carried=[ProgramRun("printenv", operands=(name,), cause=process.context.cause) for name in names])


def pwd(process: Process) -> Output:
    return output_of(Text(process.folder))


def which(process: Process) -> Output:
    return output_of(joined(process.operands, "\n"))


def realpath(process: Process) -> Output:
    paths = [word.changed_to(process.path(word) or "") if not word.gap else word for word in process.operands]
    return output_of(joined(paths, "\n"))


def dirname(process: Process) -> Output:
    if not process.operands or process.operands[0].gap:
        return Output()
    return output_of(process.operands[0].changed_to(posixpath.dirname(process.operands[0].rstrip("/")) or "."))


def basename(process: Process) -> Output:
    if not process.operands or process.operands[0].gap:
        return Output()
    name = posixpath.basename(process.operands[0].rstrip("/"))
    for suffix in process.operands[1:2]:
        name = name.removesuffix(suffix)
    return output_of(process.operands[0].changed_to(name))


def mktemp(process: Process) -> Output:
    template = process.operands[0] if process.operands else Text()
    parent = process.arguments.value("--tmpdir", "-p")
    if parent or (template and not process.arguments.has("-t", "--tmpdir")):
        name = joined([parent, template or Text("tmp.XXX")], "/") if parent else template
        process.access("write", name)
    else:
        name = Text(f"/tmp/tmp.{len(process.shell.effects)}")
    if process.arguments.has("--directory"):
        process.disk.made_folders.update(process.paths([name]))
    return output_of(name)


def ls(process: Process) -> Output:
    def names() -> Text:
        found = []
        for word in process.operands or [Text(".")]:
            path = process.path(word)
            if path is None or not process.disk.is_folder(path) or process.arguments.has("--directory"):
                found.append(word)
                continue
            entries = [listed(entry.name) for entry in process.disk.entries(path)]
            found += [name for name in entries if not name.startswith(".") or process.arguments.has("--all")]
        return joined(found, "\n")

    return Output(names)


def parallel(process: Process) -> Output:
    """As xargs, but the items may follow `:::`, and the command may be in one quoted word."""
    command = list(process.operands)
    if ":::" in command:
        end = command.index(Text(":::"))
        items = joined([word for word in command[end:] if word != ":::"], "\n")
        command = command[:end]
    else:
        items = _fed_items(process)
    if process.dry:
        return NOTHING
    if len(command) == 1:
        command = command[0].pieces()
    return _launch_with_items(process, command, items)


def xargs(process: Process) -> Output:
    return _launch_with_items(process, list(process.operands) or [Text("echo")], _fed_items(process))


def _fed_items(process: Process) -> Text:
    files = process.arguments.values("--arg-file")
    return process.content(files).text if files else process.context.stdin.text


def _launch_with_items(process: Process, command: list[Text], fed: Text) -> Output:
    marker = process.arguments.value("--replace", "-I")
    if marker is None and (process.arguments.has("--replace") or any("{}" in word for word in command)):
        marker = Text("{}")
    by_lines = marker or fed.listed or process.arguments.has("--null", "--delimiter")
    items = process.worth_following(fed.pieces("\n" if by_lines else None)) or [unknown()]
    if marker:
        return run_for_each(process, command, marker, items)
    return process.launch([*command, *items], stdin=NOTHING)


def run_for_each(process: Process, command: list[Text], marker: str, items: list[Text]) -> Output:
    """Launch a command once for each item, which takes the marker's place."""
    outputs = []
    for item in items:
        words = [_filled(word, marker, item) for word in command]
        outputs.append(process.launch(words, stdin=NOTHING))
    return concatenated(outputs)


def _filled(word: Text, marker: str, item: Text) -> Text:
    if marker not in word:
        return word
    first, *others = map(Text, word.split(marker))
    return joined([first, *(piece for other in others for piece in (item, other))])
