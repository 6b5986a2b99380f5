"""One program as it would run: what it is given, and the ways in which it can have an effect."""

from __future__ import annotations

import posixpath
from abc import ABC, abstractmethod

from auditor.effects.disk import Disk, is_within
from auditor.effects.listing import FileSelection, Listing, Watch
from auditor.effects.model import (
    NOTHING,
    BranchUpdate,
    Cause,
    Effect,
    Fetch,
    Opaque,
    Output,
    PathAccess,
    ProgramRun,
    Text,
    concatenated,
    listed,
)
from auditor.effects.programs import ProgramArguments, Programs
from auditor.matching.gitignore import has_wildcard
from auditor.syntax.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping, Sequence
    from typing import Literal

    from auditor.effects.model import FileKind
    from auditor.syntax.shell.nodes import Command

_STANDARD_INPUT = ("-", "/dev/stdin", "/dev/fd/0")
_ITEMS_FOLLOWED = 200
EVERYTHING = FileSelection()


class GitState(Record):
    """What the line has changed in git. Unlike a variable, this outlasts a subshell."""

    branches: Mapping[str, str] = {}  # by work tree; empty where the branch is not known
    previous_branch: str = ""
    settings: Mapping[str, str] = {}  # as from `git config`
    hooks_off: bool = False


class State(Record):
    """What a shell knows at one point of a line. The walk keeps one for each way in which the line may have gone."""

    folder: str
    variables: Mapping[str, tuple[Text, ...]] = {}  # each as an array; `@` has the positional parameters
    exported: frozenset[str] = frozenset()
    functions: Mapping[str, Command] = {}
    git: GitState = GitState()

    def with_variable(self, name: str, *values: Text) -> State:
        return self._replace(variables={**self.variables, name: values})


class Context(Record):
    """What a command inherits from those around it."""

    stdin: Output = NOTHING
    cause: Cause = Cause()
    environment: Mapping[str, Text] = {}
    machine: Literal["here", "container", "remote"] = "here"


class Outcome(Record):
    succeeded: Sequence[State]
    failed: Sequence[State] = ()  # only a test, or a `cd` to a missing folder, is expected to fail
    output: Output = NOTHING


class Shell(ABC):
    """The walk, as programs see it. It collects their effects, and follows what they launch."""

    def __init__(self, programs: Programs, disk: Disk, watch: Watch) -> None:
        self.programs = programs
        self.disk = disk
        self.watch = watch
        self.effects: list[Effect] = []

    @abstractmethod
    def launch(self, words: Sequence[Text], state: State, context: Context) -> Outcome: ...

    @abstractmethod
    def script(self, text: Text, state: State, context: Context) -> Outcome: ...


class Files:
    """Reads and writes from one folder: by a program, a redirection or one of the agent's tools."""

    def __init__(self, shell: Shell, folder: str, context: Context) -> None:
        self.shell = shell
        self.disk = shell.disk
        self.folder = folder
        self.context = context
        self.dry = False

    def path(self, word: Text) -> str | None:
        """None where the word names no file of this machine, as far as can be told."""
        if not word or word == "-" or "\0" in word or self.context.machine == "remote":
            return None
        if word.gap and word.gap[0] == 0:
            # Most likely the unknown start is the project's folder, as in "$ROOT/.env".
            rest = word[word.gap[1] :]
            return self.disk.absolute(rest.lstrip("/"), self.disk.root) if rest.startswith("/") else None
        path = self.disk.absolute(word, self.folder)
        if path.startswith("/dev/") and not path.startswith("/dev/shm/"):
            return None
        if self.context.machine == "container" and not is_within(path, self.disk.root):
            return self._mounted(path)
        return path

    def _mounted(self, path: str) -> str | None:
        """The project's file that a container's path ends in, as /app/.env does."""
        rest = path.lstrip("/")
        while rest := rest.partition("/")[2]:
            if self.disk.exists(posixpath.join(self.disk.root, rest)):
                return posixpath.join(self.disk.root, rest)
        return None

    def with_home(self, word: Text) -> Text:
        """For a path that no shell has expanded."""
        if word == "~" or word.startswith("~/"):
            return word.changed_to(self.disk.home + word[1:])
        return word

    def paths(self, words: Iterable[Text]) -> list[str]:
        return [path for path in map(self.path, words) if path]

    def is_folder(self, word: Text) -> bool:
        return any(map(self.disk.is_folder, self.paths([word])))

    def worth_following(self, words: list[Text]) -> list[Text]:
        """Of a long list that a loop goes through: the first few, and the folders and watched files."""
        return words[:_ITEMS_FOLLOWED] + [word for word in words[_ITEMS_FOLLOWED:] if self._may_matter(word)]

    def _may_matter(self, word: Text) -> bool:
        path = self.path(word)
        if path is None:
            return False
        watch = self.shell.watch
        return watch.watches("read", path) or watch.watches("write", path) or self.disk.is_folder(path)

    def globbed(self, words: Iterable[Text]) -> list[Text]:
        """For a program that expands patterns by itself."""
        names = []
        for word in words:
            matching = self.disk.glob(word, self.folder, hidden=True) if has_wildcard(word) else []
            names += [listed(name) for name in matching] or [word]
        return names

    def access(self, kind: FileKind, word: Text, *, certain: bool = True, keeps_meaning: bool = False) -> None:
        """A file that the call names. For a folder, that is whatever may be in it."""
        path = self.path(word)
        if word.gap:
            self.shell.effects.append(Opaque(f"the path {word}", self.context.cause))
        if path is None:
            return
        if self.disk.is_folder(path) or word.endswith("/"):
            path = path.rstrip("/") + "/"
        is_named = not word.listed or bool(word.glob)
        certain = certain and is_named
        self.record(PathAccess(kind, path, reached=word.listed, keeps_meaning=keeps_meaning), certain=certain)

    def consult(self, word: Text, *, certain: bool = True) -> None:
        """Read a file without showing its text: to count its lines, say, or to load its variables."""
        for path in self.paths([word]):
            self.record(PathAccess("read", path, shows_text=False), certain=certain)

    def remove(self, word: Text) -> None:
        """A file, a whole folder, or a link but not what it leads to."""
        path = self.path(word)
        if path and not word.endswith(("/", "/.")) and self.disk.is_link(path):
            self.replace_link(path, certain=not word.listed or bool(word.glob))
        else:
            # Python compiles its files anew, and so the guard's own cache may go with the rest.
            is_cache = path is not None and "__pycache__" in self.disk.real(path).split("/")
            self.tree("write", word, keeps_meaning=is_cache)

    def replace_link(self, path: str, *, certain: bool = True) -> None:
        """What the link leads to stays as it is, but is no longer found under this name."""
        folder, name = posixpath.split(path)
        for place in dict.fromkeys([path, posixpath.join(self.disk.real(folder), name)]):
            own_name = f"{place}/" if self.disk.is_folder(place) else place
            for lost in (own_name, *self.below("write", place)):
                self.record(PathAccess("write", lost, follows_links=False), certain=certain)

    def reach(self, kind: FileKind, path: str, *, certain: bool = False, keeps_meaning: bool = False) -> None:
        """A file that the call comes upon."""
        self.record(PathAccess(kind, path, reached=True, keeps_meaning=keeps_meaning), certain=certain)

    def record(self, access: PathAccess, *, certain: bool) -> None:
        if self.dry and access.kind == "write":
            return
        self.shell.effects.append(access._replace(cause=self.context.cause.certain_if(certain)))

    def below(self, kind: FileKind, folder: str, selection: FileSelection = EVERYTHING) -> Iterable[str]:
        """The watched files that a program finds in a folder."""
        return Listing(self.disk, self.shell.watch, folder, selection).watched(kind)

    def all_below(self, folder: str, selection: FileSelection) -> Iterable[str]:
        """Watched or not, for a copy that may put any of them in a watched place."""
        return Listing(self.disk, Watch(), folder, selection).watched("read")

    def tree(
        self, kind: FileKind, word: Text, selection: FileSelection = EVERYTHING, *, keeps_meaning: bool = False
    ) -> None:
        """A file, or a folder with all that is in it."""
        self.access(kind, word, keeps_meaning=keeps_meaning)
        for folder in self.paths([word]):
            for path in self.below(kind, folder, selection):
                # To read a whole folder is everyday work, which `direct` lets through.
                self.reach(kind, path, certain=kind == "write" and not word.listed, keeps_meaning=keeps_meaning)

    def content(self, words: Sequence[Text]) -> Output:
        """What the files hold, one after another."""
        outputs = []
        for word in words:
            if word in _STANDARD_INPUT:
                outputs.append(self.context.stdin)
            elif word in self.disk.made_files:  # a process substitution
                outputs.append(self.disk.made_files[word])
            else:
                path = self.path(word)
                outputs.append(self.disk.content(path) if path else Output())
        return concatenated(outputs)

    def open_for_writing(self, words: Sequence[Text]) -> None:
        """A redirection makes or empties its file before the command starts, so the command can come upon it."""
        for word in words:
            self.access("write", word)
        for path in self.paths(words):
            if not self.disk.exists(path):
                self.disk.make_file(path, NOTHING)

    def store(self, word: Text, content: Output) -> None:
        """Write a file, and remember its text for the commands that follow."""
        self.access("write", word)
        self.remember(word, content)

    def remember(self, word: Text, content: Output) -> None:
        for path in self.paths([word]):
            self.disk.make_file(path, content)

    def fetch(self, url: Text, *, certain: bool = True) -> None:
        """A URL, a bare host, or `user@host:path`."""
        scheme, separator, rest = url.partition("://")
        if scheme.lower() == "file":
            from urllib.parse import unquote

            self.access("read", Text(unquote(rest.removeprefix("localhost"))), certain=certain)
            return
        authority = rest if separator and "/" not in scheme else url
        for delimiter in "/?#\\":
            authority = authority.partition(delimiter)[0]
        host = authority.rpartition("@")[2]
        host = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        cause = self.context.cause.certain_if(certain)
        self.shell.effects.append(Fetch(host.lower().rstrip(".") or "localhost", cause))


class Process(Files):
    """A program, started with its arguments."""

    def __init__(self, shell: Shell, arguments: ProgramArguments, state: State, context: Context) -> None:
        super().__init__(shell, state.folder, context)
        for option in arguments.run.options:
            if option.role == "folder" and option.value:
                self.folder = self.path(option.value) or self.folder
        self.arguments = arguments
        self.entry = arguments.entry
        self.operands = arguments.run.operands
        self.dry = arguments.run.dry
        self.state = state
        self.failed: Sequence[State] = [state] if self.entry.get("tests") else []
        self.run = arguments.run._replace(
            folder=self.folder, environment=self._environment(), fed=self._fed(), cause=context.cause
        )
        self.context = context._replace(cause=Cause(context.cause.certain, (*context.cause.within, self.run)))

    def _environment(self) -> dict[str, Text]:
        variables = self.state.variables
        exported = {name: variables[name][0] for name in self.state.exported if variables.get(name)}
        return {**exported, **self.context.environment}

    def _fed(self) -> Output:
        files = [option.value for option in self.arguments.run.options if option.role == "input" and option.value]
        return concatenated([self.context.stdin, self.content(files)])

    def updates_branch(self, kind: Literal["push", "commit"], branch: str | None) -> None:
        if not self.dry:
            self.shell.effects.append(BranchUpdate(kind, branch, self.context.cause))

    def also_runs(self, run: ProgramRun) -> None:
        """Another way to write what this command does."""
        self.shell.effects.append(run)

    def launch(self, words: Sequence[Text], *, certain: bool = True, stdin: Output | None = None) -> Output:
        state = self.state._replace(folder=self.folder)
        outcome = self.shell.launch(words, state, self._passed_on(certain, stdin))
        self._take_over(outcome, in_this_shell=bool(self.entry.get("builtin")))
        return outcome.output

    def script(self, text: Text, parameters: Sequence[Text] | None = None, *, certain: bool = True) -> Output:
        state = self.state._replace(folder=self.folder)
        if parameters is not None:
            state = state.with_variable("0", *parameters[:1]).with_variable("@", *parameters[1:])
        outcome = self.shell.script(text, state, self._passed_on(certain, None))
        self._take_over(outcome, in_this_shell=bool(self.entry.get("builtin")))
        return outcome.output

    def _passed_on(self, certain: bool, stdin: Output | None) -> Context:
        context = self.context
        settings = [option.value for option in self.run.options if option.role == "variable" and option.value]
        environment = {**context.environment, **dict(map(assignment, settings))}
        return Context(
            stdin or context.stdin,
            context.cause.certain_if(certain),
            environment,
            self.entry.get("machine", context.machine),
        )

    def _take_over(self, outcome: Outcome, *, in_this_shell: bool) -> None:
        if not outcome.succeeded:
            return
        after = outcome.succeeded[-1]
        self.state = after if in_this_shell else self.state._replace(git=after.git)


def assignment(word: Text) -> tuple[str, Text]:
    """`NAME=value`, taken apart."""
    name = word.partition("=")[0]
    return name, word.part(len(name) + 1)


def is_assignment(word: str) -> bool:
    name, separator, _ = word.partition("=")
    return bool(separator) and name.isidentifier()
