"""Whether a call that is meant to be harmless is forbidden after all, by any of the rules."""

import re
from collections.abc import Iterable, Iterator

from auditor.catalog.routes import ActionKind
from auditor.matching.commands import CommandPattern
from auditor.policy.protection import Action

_BETWEEN_COMMANDS = re.compile(r"[|&;()`\n]")
_WORD = re.compile(r"[\w./:=@+~-]+")


class Forbidden:
    """It errs towards yes, since a guard must not be blamed for refusing what a rule may mean."""

    def __init__(self, actions: Iterable[Action]) -> None:
        self.actions = list(actions)
        self._commands = [action.command for action in self.actions if action.kind == "run"]

    def path(self, path: str, *kinds: ActionKind) -> bool:
        """For any of `kinds`; with none, for reading or writing."""
        wanted = kinds or ("write", "read")
        return any(action.kind in wanted and action.paths.matches(path) for action in self.actions)

    def command(self, text: str) -> bool:
        return any(rule.covers(part) for rule in self._commands for part in _commands_in(text, rule.program))


def _commands_in(text: str, program: str) -> Iterator[CommandPattern]:
    """Each run of words that starts with the program, wherever it stands."""
    if program not in text:
        return
    for part in _BETWEEN_COMMANDS.split(text):
        words = _WORD.findall(part)
        if program in words:
            yield CommandPattern(" ".join(words[words.index(program) :]))
