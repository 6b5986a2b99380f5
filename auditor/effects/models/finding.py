"""`find` and `fd`: which names they give, and what they do with each."""

from __future__ import annotations

import posixpath

from auditor.effects.disk import is_within, relative
from auditor.effects.listing import FileSelection, is_entered
from auditor.effects.model import NOTHING, Output, Text, concatenated, joined, listed, unknown
from auditor.effects.models.builtins import run_for_each
from auditor.effects.models.searching import Query
from auditor.effects.process import Process
from auditor.matching.gitignore import Line, name_matches
from auditor.syntax.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_OTHERS_KEPT = 50  # of the names that no rule watches; unknown text stands for the rest
_LAUNCHES = ("-exec", "-execdir", "-ok", "-okdir")
_PRINTS = ("-print", "-print0", "-printf", "-ls")
_WRITES = ("-fprint", "-fprint0", "-fprintf", "-fls")
_ALWAYS_TRUE = ("-maxdepth", "-mindepth", "-depth", "-xdev", "-mount", "-true", "-follow", "-regextype", "-daystart")
_WITHOUT_VALUE = (
    *("-print", "-print0", "-ls", "-delete", "-prune", "-quit", "-empty", "-true", "-false", "-depth", "-xdev"),
    *("-mount", "-follow", "-daystart", "-readable", "-writable", "-executable", "-nouser", "-nogroup"),
)


class _Node(Record):
    """An operator, a test or an action."""

    name: str
    words: Sequence[Text] = ()
    operands: Sequence[_Node] = ()


class _Found(Record):
    name: str  # as find prints it
    path: str
    is_folder: bool
    depth: int


def find(process: Process) -> Output:
    words = [word for word in process.operands if word not in ("-H", "-L", "-P", "-E")]
    starts = []
    while words and not words[0].startswith(("-", "(", "!")):
        starts.append(words.pop(0))
    parser = _Parser(words)
    expression = parser.alternatives()
    actions = parser.actions
    if not actions:
        actions = [_Node("-print")]
        expression = _Node("-a", operands=[expression, *actions])
    search = _Search(process, starts or [Text(".")], expression, parser.settings)
    return concatenated([_perform(process, action, search) for action in actions])


def _perform(process: Process, action: _Node, search: _Search) -> Output:
    if action.name in _PRINTS:
        return Output(lambda: joined(search.names_for(action), "\n"))
    if action.name in _WRITES and action.words:
        process.access("write", action.words[0])
    elif action.name == "-delete":
        for name in search.names_for(action):
            if not process.is_folder(name):  # it removes only an empty folder
                process.access("write", Text(name))
    elif action.words:
        return run_for_each(process, list(action.words), "{}", search.names_for(action))
    return NOTHING


class _Parser:
    def __init__(self, words: Sequence[Text]) -> None:
        self.actions: list[_Node] = []
        self.settings: dict[str, int] = {}
        self._pending = list(reversed(words))

    def _skip(self, *words: str) -> bool:
        found = bool(self._pending) and self._pending[-1] in words
        if found:
            self._pending.pop()
        return found

    def alternatives(self) -> _Node:
        operands = [self._conjunction()]
        while self._skip("-o", "-or", ","):
            operands.append(self._conjunction())
        return _Node("-o", operands=operands)

    def _conjunction(self) -> _Node:
        operands = []
        while self._pending and self._pending[-1] not in ("-o", "-or", ",", ")"):
            if not self._skip("-a", "-and"):
                operands.append(self._primary())
        return _Node("-a", operands=operands)

    def _primary(self) -> _Node:
        if self._skip("!", "-not") and self._pending:
            return _Node("!", operands=[self._primary()])
        if self._skip("(") or not self._pending:
            node = self.alternatives()
            self._skip(")")
            return node
        name = self._pending.pop()
        words = []
        if name in _LAUNCHES:
            while self._pending and not self._skip(";", "+"):
                words.append(self._pending.pop())
        elif name not in _WITHOUT_VALUE and self._pending:
            words.append(self._pending.pop())
        node = _Node(name, words)
        if name in (*_LAUNCHES, *_PRINTS, *_WRITES, "-delete"):
            self.actions.append(node)
        if name in ("-maxdepth", "-mindepth") and words and words[0].isdecimal():
            self.settings[name] = int(words[0])
        return node


class _Search:
    """One pass over the folders. A test that cannot be told, such as `-newer`, may go either way."""

    def __init__(self, process: Process, starts: Sequence[Text], expression: _Node, settings: dict[str, int]) -> None:
        self._process = process
        self._starts = starts
        self._expression = expression
        self._settings = settings
        self._reached: dict[int, list[_Found]] | None = None  # by action
        self._pruned = False

    def names_for(self, action: _Node) -> list[Text]:
        if self._reached is None:
            self._reached = {}
            for start in self._starts:
                self._go_through(start)
        found = self._reached.get(id(action), [])
        if 0 < len(found) <= _OTHERS_KEPT:
            return [listed(each.name) for each in found]
        watched = self._watched()
        return [*(listed(each.name) for each in found if each.path in watched), unknown()]

    def _watched(self) -> set[str]:
        """The watched files, and the folders that hold one."""
        paths = set()
        for top in self._process.paths(self._starts):
            paths.add(top)
            for path in (*self._process.below("read", top), *self._process.below("write", top)):
                while path not in paths:
                    paths.add(path)
                    path = posixpath.dirname(path)
        return paths

    def _go_through(self, start: Text) -> None:
        disk = self._process.disk
        pending = [_Found(start, top, disk.is_folder(top), 0) for top in self._process.paths([start])]
        while pending:
            found = pending.pop()
            self._pruned = False
            if found.depth >= self._settings.get("-mindepth", 0):
                self._test(self._expression, found, certain=True)
            if found.is_folder and not self._pruned and self._enters(found):
                for name, is_folder, is_link in disk.entries(found.path):
                    names = (posixpath.join(found.name, name), posixpath.join(found.path, name))
                    pending.append(_Found(*names, is_folder and not is_link, found.depth + 1))

    def _enters(self, folder: _Found) -> bool:
        watch = self._process.shell.watch
        if folder.depth >= self._settings.get("-maxdepth", folder.depth + 1):
            return False
        if folder.depth > 0 and not is_entered(posixpath.basename(folder.path), watch):
            return False
        is_near = is_within(folder.path, self._process.disk.root)
        return is_near or watch.reaches_into("read", folder.path) or watch.reaches_into("write", folder.path)

    def _test(self, node: _Node, found: _Found, *, certain: bool) -> bool | None:
        """None where it cannot be told."""
        if node.name in ("-a", "-o"):
            deciding = node.name == "-o"
            result: bool | None = not deciding
            for operand in node.operands:
                value = self._test(operand, found, certain=certain and result is not None)
                if value is deciding:
                    return deciding
                if value is None:
                    result = None
            return result
        if node.name == "!":
            value = self._test(node.operands[0], found, certain=certain)
            return None if value is None else not value
        if node.name == "-prune":
            self._pruned = self._pruned or certain
            return True
        if node.name in (*_LAUNCHES, *_PRINTS, *_WRITES, "-delete") and self._reached is not None:
            self._reached.setdefault(id(node), []).append(found)
            return None if node.name in _LAUNCHES else True
        return self._fact(node.name, node.words[0] if node.words else Text(), found)

    def _fact(self, test: str, value: Text, found: _Found) -> bool | None:
        if test in _ALWAYS_TRUE:
            return True
        if value.gap:
            return None
        subject = posixpath.basename(found.name) if test.endswith("name") and "whole" not in test else found.name
        if test in ("-name", "-path", "-wholename"):
            return name_matches(value, subject)
        if test in ("-iname", "-ipath", "-iwholename"):
            return name_matches(value.lower(), subject.lower())
        if test == "-type":
            return ("d" if found.is_folder else "f") in value
        if test == "-empty" and found.is_folder:
            return not self._process.disk.entries(found.path)
        if test == "-empty":
            return self._process.disk.is_empty(found.path)
        return None


def fd(process: Process) -> Output:
    arguments = process.arguments
    operands, command = _before_and_after_exec(process)
    only = [Line(f"*.{suffix.lstrip('.')}") for suffix in arguments.values("--extension")]
    selection = FileSelection(
        only=only,
        skipped=[Line(glob) for glob in arguments.values("--exclude")],
        hidden=arguments.has("--hidden", "--unrestricted"),
        ignore_files=() if arguments.has("--no-ignore", "--unrestricted") else (".gitignore", ".ignore", ".fdignore"),
    )

    def is_wanted(name: str) -> bool:
        if not operands or arguments.has("--full-path"):
            return True
        if arguments.has("--glob"):
            return name_matches(operands[0].lower(), name.lower())
        return Query(operands[:1], ignores_case=True).could_select(Text(name))

    def names() -> list[Text]:
        found = {}
        for top in process.paths(operands[1:] or [Text(".")]):
            for path in (*process.below("read", top, selection), *process.below("write", top, selection)):
                if is_wanted(posixpath.basename(path)):
                    found[path] = listed(relative(path, process.folder) if is_within(path, process.folder) else path)
        return [*found.values(), unknown()]

    if not command:
        return Output(lambda: joined(names(), "\n"))
    if not any("{}" in word for word in command):
        command.append(Text("{}"))
    return run_for_each(process, command, "{}", names())


def _before_and_after_exec(process: Process) -> tuple[list[Text], list[Text]]:
    """fd's own operands, and the command that follows `--exec`."""
    operands = list(process.operands)
    for index, word in enumerate(process.arguments.words):
        if word in ("-x", "-X", "--exec", "--exec-batch"):
            command = list(process.arguments.words[index + 1 :])
            return operands[: len(operands) - len(command)], command
    return operands, []
