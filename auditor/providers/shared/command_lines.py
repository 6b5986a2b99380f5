"""A command line as the simple commands in it, which is how permission rules see it."""

import posixpath
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from auditor.project import limits
from auditor.syntax.shell import nodes
from auditor.syntax.shell.parser import parse_shell

COMPUTED = "\0"  # in a word, stands for text that only running the line would give

# Programs that run the rest of their arguments, each with its options that take a value.
_WRAPPERS = {
    "command": (),
    "builtin": (),
    "exec": (),
    "nohup": (),
    "time": (),
    "env": ("-u", "-C"),
    "nice": ("-n",),
    "stdbuf": ("-i", "-o", "-e"),
    "sudo": ("-u", "-g"),
    "timeout": ("-s", "-k"),
    "xargs": ("-n", "-I", "-L", "-P", "-d"),
}


class SimpleCommand(NamedTuple):
    words: tuple[str, ...]  # without quotes, and with the variables that the line itself sets filled in
    literal: tuple[str, ...]  # the same, with no variable filled in
    text: str  # as written
    reads: tuple[str, ...]  # the files of its redirections
    writes: tuple[str, ...]
    folder: str  # where earlier `cd` commands on the line lead
    substituted: bool  # inside `$( )`


class CommandLine(NamedTuple):
    commands: tuple[SimpleCommand, ...]
    pipelines: tuple[str, ...]  # the words of each pipeline, joined
    complete: bool  # False where the rest of the line could not be parsed


@lru_cache(maxsize=256)
def split_line(text: str) -> CommandLine:
    walker = _Walker()
    try:
        walker.walk(parse_shell(text, bash=True))
    except RecursionError:
        walker.complete = False
    return CommandLine(tuple(walker.commands), tuple(walker.pipelines), walker.complete)


def unwrapped(words: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    """The command, and then what is left as each wrapper such as `env` or `timeout 5` is taken off."""
    while words:
        yield words
        program, rest = posixpath.basename(words[0]), words[1:]
        if program not in _WRAPPERS:
            return
        while rest and (rest[0].startswith("-") or (program in ("env", "sudo") and "=" in rest[0])):
            rest = rest[2 if rest[0] in _WRAPPERS[program] else 1 :]
        words = rest[1:] if program == "timeout" else rest


class _Walker:
    def __init__(self) -> None:
        self.commands: list[SimpleCommand] = []
        self.pipelines: list[str] = []
        self.complete = True
        self._variables: dict[str, str] = {}
        self._folder = ""
        self._substituted = False

    def walk(self, command: nodes.Command) -> None:
        match command:
            case nodes.Simple():
                self._simple(command, ())
            case nodes.Redirected(body=nodes.Simple() as body):
                self._simple(body, command.redirects)
            case nodes.Redirected():
                self._simple(nodes.Simple((), (), (), 0), command.redirects)
                self.walk(command.body)
            case nodes.Pipeline():
                first = len(self.commands)
                self._each(*command.stages)
                self.pipelines.append(" | ".join(" ".join(stage.words) for stage in self.commands[first:]))
            case nodes.Subshell():
                folder = self._folder
                self.walk(command.body)
                self._folder = folder
            case nodes.Block():
                self._each(*command.commands)
            case nodes.AndOr():
                self._each(command.left, command.right)
            case nodes.If():
                self._each(command.test, command.then, command.otherwise)
            case nodes.While():
                self._each(command.test, command.body)
            case nodes.Case():
                self._text(command.subject)
                self._each(*(item.body for item in command.items))
            case nodes.For() | nodes.Test():
                for word in command.words:
                    self._text(word)
                if isinstance(command, nodes.For):
                    self._variables.pop(command.name, None)
                    self.walk(command.body)
            case nodes.FunctionDefinition():
                self.walk(command.body)
            case nodes.Unparsed():
                self.complete = False

    def _each(self, *commands: nodes.Command) -> None:
        for command in commands:
            self.walk(command)

    def _simple(self, command: nodes.Simple, redirects: tuple[nodes.Redirect, ...]) -> None:
        values = {entry.name: self._text(entry.value) for entry in (*command.assignments, *command.declared)}
        words = tuple(map(self._text, command.words))
        reads, writes = [], []
        for redirect in redirects:
            self._text(redirect.target)
            target = _literal(redirect.target)
            if redirect.operator == "<":
                reads.append(target)
            elif ">" in redirect.operator and not (redirect.operator == ">&" and target.strip("-0123456789") == ""):
                writes.append(target)
        literal = tuple(map(_literal, command.words))
        self.commands.append(
            SimpleCommand(words, literal, command.text, tuple(reads), tuple(writes), self._folder, self._substituted)
        )
        if not words or command.declared:
            self._variables |= values
        if words[:1] == ("cd",):
            self._folder = posixpath.join(self._folder, words[-1] if words[1:] else "~")

    def _text(self, word: nodes.Word) -> str:
        parts = []
        for piece in word:
            if isinstance(piece, nodes.Substitution):
                outer = self._substituted, self._folder
                self._substituted = True
                self.walk(piece.body)
                self._substituted, self._folder = outer
            if isinstance(piece, nodes.Parameter) and not (piece.operator or piece.prefix):
                parts.append(self._variables.get(piece.name, COMPUTED)[: limits.VARIABLE_CHARACTERS])
            else:
                parts.append(_literal((piece,)))
        return "".join(parts)


def _literal(word: nodes.Word) -> str:
    return "".join(piece.text if isinstance(piece, nodes.Plain) else COMPUTED for piece in word)
