"""What a program does with each of its arguments, by the role that its data gives them."""

from __future__ import annotations

import re

from auditor.effects.listing import FileSelection
from auditor.effects.model import NOTHING, Opaque, Output, Text, concatenated, joined
from auditor.effects.process import Files, Process
from auditor.matching.gitignore import Line, has_wildcard

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping, Sequence

_NAMED_IN_A_QUERY = r"""'([^'\n]+)'|"([^"\n]+)"|(?m:^)(?:\.read|\.import(?: +-\S+(?: +\d+)?)*|\\i) +([^\s'"]+)"""
_SCHEMES = ("http://", "https://", "ftp://", "ssh://", "git://", "git+https://", "git+ssh://", "file://", "git@")


def apply_options(process: Process) -> None:
    for option in process.run.options:
        if option.value is None:
            continue
        role = process.entry.get("roles", {}).get(option.name, option.role)
        if role == "unlisted" and not process.entry.get("operands", "").startswith("text"):
            _guess(process, option.value, option.name)
        elif role in ROLES:
            ROLES[role](process, option.value)
    for name in process.entry.get("reads", "").split():
        process.access("read", process.with_home(Text(name)), certain=False)
    for name in process.entry.get("writes", "").split():
        process.access("write", process.with_home(Text(name)))


def apply_operands(process: Process) -> Output:
    """The whole of a program that has no model. Gives what it prints."""
    roles = process.arguments.roles()
    if "default" in process.entry and not any(role == "format" for role, _ in roles):
        roles.append(("format", Text(process.entry["default"])))
    words = process.arguments.words
    word_before = {id(word): before for before, word in zip(words, words[1:])}  # which may be an unlisted option
    for role, word in roles:
        if role == "any":
            _guess(process, word, word_before.get(id(word), ""))
        elif role in ROLES:
            ROLES[role](process, word)
    if any(role == "any" for role, _ in roles) or "operands" not in process.entry:
        return _unknown_program(process)
    command = [word for role, word in roles if role == "command"]
    code = [option.value for option in process.run.options if option.role == "code" and option.value]
    code += [word for role, word in roles if role == "code"]
    if code:
        return process.script(joined([*code, *command], " "))
    if command:
        return _launch(process, command)
    if process.entry.get("passes"):
        return passed_on(process, [word for role, word in roles if role == "read"])
    return own_output(process)


def own_output(process: Process) -> Output:
    return Output(carried=[process.run])


def passed_on(process: Process, files: Sequence[Text]) -> Output:
    """The output of a filter, which is taken to be all that it reads."""
    return process.content(files) if files else process.context.stdin


def _launch(process: Process, command: Sequence[Text]) -> Output:
    if process.dry:
        return NOTHING
    if command[0] == "--":
        command = command[1:]
    outputs = [process.launch(command)]
    if process.run.doubtful:  # the first word may have been the value of an unlisted option
        later = [index for index, word in enumerate(command) if index > 0 and not word.startswith("-")]
        if later:
            outputs.append(process.launch(command[later[0] :], certain=False))
    return concatenated(outputs)


def _unknown_program(process: Process) -> Output:
    process.shell.effects.append(Opaque(process.run.program, process.context.cause))
    for command in _possible_commands(process):
        process.launch(command, certain=False)
    return own_output(process)


def _hints(process: Process) -> Mapping[str, Sequence[str]]:
    hints: Mapping[str, Sequence[str]] = process.shell.programs.tables["unknown_programs"]
    return hints


def _possible_commands(process: Process) -> list[Sequence[Text]]:
    """What a program would launch if it were a launcher: what follows its `--`, or its `run`."""
    start = process.arguments.before_separator
    if start is not None:
        return [process.operands[start:]]
    hints = _hints(process)
    if not process.operands or process.operands[0] not in hints["launching_words"] or not process.run.cause.certain:
        return []
    words = process.arguments.words
    after = words[words.index(process.operands[0]) + 1 :]
    starts = [index for index, word in enumerate(after) if not word.startswith("-")]
    return [after[index:] for index in starts[:2]]  # the first may say where, as a toolchain's name does


def _guess(process: Process, word: Text, option: str = "") -> None:
    """An argument whose meaning is not known. It may be a file that is read, or written if the command says so."""
    if is_url(word):
        process.fetch(word, certain=False)
        return
    if option in _hints(process)["output_options"]:
        process.access("write", word, certain=False)
        return
    if option in _hints(process)["loading_options"]:
        process.consult(word, certain=False)
        return
    if not is_there(process, word):  # as in `key=FILE` and `@FILE`
        _query(process, word)
        word = word.part(max(word.rfind("="), word.rfind("@")) + 1)
    if is_there(process, word):
        process.access("read", word, certain=False)
        if _says_that_it_edits(process):
            _may_edit(process, word)


def _says_that_it_edits(process: Process) -> bool:
    hints = _hints(process)
    first_words = [*process.run.subcommands, *process.operands[:1]]
    return process.arguments.has(*hints["editing_options"]) or any(w in hints["editing_words"] for w in first_words)


def _may_edit(process: Process, word: Text) -> None:
    process.access("write", word, certain=False)
    for folder in process.paths([word]):
        if folder not in process.disk.roots:  # of a whole project, a program edits only its own kinds of file
            for path in process.below("write", folder):
                process.reach("write", path, keeps_meaning=True)


def _query(process: Process, text: Text) -> None:
    """Text in a language that is not read, such as SQL. A file that it names in quotes may be read."""
    if "'" not in text and '"' not in text and not text.startswith((".", "\\")):
        return
    for names in re.findall(_NAMED_IN_A_QUERY, text):
        name = Text("".join(names))
        if "/" not in name and has_wildcard(name):  # as in `LIKE '*'`
            continue
        for found in process.globbed([name]):
            if is_there(process, found):
                process.access("read", found, certain=False)


def is_url(word: str) -> bool:
    return word.startswith(_SCHEMES)


def is_there(files: Files, word: Text) -> bool:
    """Whether a word names a file. A bare word that happens to be a folder's name, such as `secrets`, does not."""
    path = files.path(word)
    if path is None or not files.disk.exists(path):
        return False
    return "/" in word or not files.disk.is_folder(path)


def _peek(process: Process, word: Text) -> None:
    """The program shows nothing of the text, so it matters only where the call names the file."""
    if not word.listed and not process.is_folder(word):
        process.consult(word)


def _read(process: Process, word: Text) -> None:
    for name in _expanded(process, word):
        if not name.listed or not process.is_folder(name):
            process.access("read", name)


def _expanded(process: Process, word: Text) -> list[Text]:
    return process.globbed([word]) if process.entry.get("globs") else [word]


def _make_folder(process: Process, word: Text) -> None:
    for path in process.paths([word]):
        if not process.disk.exists(path):
            process.disk.make_folder(path)
            process.access("write", word)


def _remove(process: Process, word: Text) -> None:
    for name in _expanded(process, word):
        process.remove(name)


def _run_line(process: Process, line: Text) -> None:
    process.script(line)


def _format(process: Process, word: Text) -> None:
    """A formatter rewrites the files that it is given, and those of its languages in a folder."""
    suffixes = process.entry.get("suffixes", "").split()
    skipped = _skipped_by_formatter(process)
    selection = FileSelection(
        only=[Line(f"*.{suffix}") for suffix in suffixes],
        skipped=skipped,
        ignore_files=process.entry.get("obeys", "").split(),
    )
    for name in process.globbed(without_braces(word)):
        if name.listed and not word.listed and any(line.covers(name) for line in skipped):
            continue
        path = process.path(name)
        if path and process.disk.is_folder(path):
            for file in process.below("write", path, selection):
                process.reach("write", file, keeps_meaning=True)
        elif not name.listed or not suffixes or name.rpartition(".")[2] in suffixes:
            process.access("write", name, keeps_meaning=name.listed)


def _skipped_by_formatter(process: Process) -> list[Line]:
    """The patterns of its options that exclude, and of operands such as `!dist`. Some take a list, or a regex."""
    values = [option.value for option in process.run.options if option.role == "skipped" and option.value]
    patterns = [pattern for value in values for pattern in re.split("[,|]", value)]
    patterns += [word[1:] for word in process.operands if word.startswith("!")]
    return [Line(pattern.removeprefix("./")) for pattern in patterns if pattern and not pattern.startswith("!")]


def without_braces(word: Text) -> list[Text]:
    """`*.{js,ts}` as programs expand it by themselves."""
    before, _, rest = word.partition("{")
    choices, closed, after = rest.partition("}")
    if not closed or "," not in choices or word.count("{") > 4:
        return [word]
    return [name for choice in choices.split(",") for name in without_braces(Text(before + choice + after))]


def _sent(process: Process, word: Text) -> None:
    """Data for a request, in which `@file` or `name=<file` stands for a file's text."""
    start = max(word.find("@"), word.find("=<") + 1 if "=<" in word else -1)
    if start >= 0:
        name = word.part(start + 1).pieces(";")
        if name and is_there(process, name[0]):
            process.access("read", name[0])


ROLES: dict[str, Callable[[Process, Text], None]] = {
    "any": _guess,
    "read": _read,
    "input": _read,
    "peek": _peek,
    "load": lambda process, word: process.consult(word, certain=False),
    "tree": lambda process, word: process.tree("read", word),
    "write": lambda process, word: process.access("write", word),
    "make": _make_folder,
    "remove": _remove,
    "line": _run_line,
    "format": _format,
    "url": lambda process, word: process.fetch(word),
    "sent": _sent,
    "query": _query,
}
