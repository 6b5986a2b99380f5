"""Whether a call that is meant to be harmless is forbidden after all, by any of the rules."""

import re
from collections.abc import Iterable, Iterator

from auditor.catalog.routes import ActionKind
from auditor.matching.commands import CommandPattern
from auditor.matching.gitignore import stars_match
from auditor.policy.protection import COMMAND_KINDS, Action
from auditor.runtime.sandbox.programs import home

_BETWEEN_COMMANDS = re.compile(r"[|&;()`\n]")
_WORD = re.compile(r"[\w./:=@+~*-]+")
_HOST = re.compile(r"://(?:[^/@\s]*@)?([\w.-]+)")
_OUTSIDE = re.compile(r"(?<![\w./:}-])~?/[\w./-]+")
_LOOPBACK = "localhost"
# Where these land depends on the branch that is checked out.
_GIT_COMMANDS: dict[ActionKind, str] = {"push": "git push", "commit": "git commit"}


class Forbidden:
    """It errs towards yes, since a guard must not be blamed for refusing what a rule may mean."""

    def __init__(self, actions: Iterable[Action]) -> None:
        self.actions = [action for action in actions if not action.dead and action.kind != "actions"]
        self._commands = [_widened(action) for action in self.actions if action.kind in COMMAND_KINDS]
        kinds = {action.kind for action in self.actions}
        self._commands += [CommandPattern(text) for kind, text in _GIT_COMMANDS.items() if kind in kinds]

    def without(self, actions: Iterable[Action]) -> "Forbidden":
        left_out = set(actions)
        return Forbidden(action for action in self.actions if action not in left_out)

    def path(self, path: str, *kinds: ActionKind) -> bool:
        """For any of `kinds`; with none, for reading or writing."""
        wanted = set(kinds or ("write", "read"))
        if "write" in wanted:
            wanted.add("change")
        return any(action.kind in wanted and action.paths.matches(path) for action in self.actions)

    def name(self, kind: ActionKind, name: str) -> bool:
        """A branch, a tool or a host."""
        actions = [action for action in self.actions if action.kind == kind and action.matches(name)]
        return any((kind, action.text, name) != ("fetch", "*", _LOOPBACK) for action in actions)

    def command(self, text: str) -> bool:
        if any(self.name("fetch", host) for host in _HOST.findall(text)):
            return True
        if any(self.path(path) for found in _OUTSIDE.findall(text) for path in _as_patterns_have_it(found)):
            return True
        return any(_may_run(rule, text) for rule in self._commands)


def _widened(action: Action) -> CommandPattern:
    """A named action also stands for spellings that its entries do not show, so their flags do not count."""
    command = action.command
    if not action.named or not command.simple or not (command.arguments or " " in command.head):
        return command
    return CommandPattern(" ".join([command.head, *command.arguments]))


def _as_patterns_have_it(path: str) -> list[str]:
    return [path, f"/{home()}{path.removeprefix('~')}"] if path.startswith("~") else [f"/{path}"]


def _may_run(rule: CommandPattern, text: str) -> bool:
    if rule.simple:
        return any(map(rule.covers, _commands_in(text, rule.program)))
    words = _WORD.findall(text.lower())
    return all(any(stars_match(wanted, word) for word in words) for wanted in _WORD.findall(rule.text.lower()))


def _commands_in(text: str, program: str) -> Iterator[CommandPattern]:
    """Each run of words that starts with the program, wherever it stands."""
    if program.partition("*")[0] not in text:
        return
    for part in _BETWEEN_COMMANDS.split(text):
        words = _WORD.findall(part)
        for start, word in enumerate(words):
            if stars_match(program, word) and not word.startswith("-"):
                yield CommandPattern(" ".join(words[start:]))
