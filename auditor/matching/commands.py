"""A command that a rule forbids, taken apart so that it can be compared and respelled."""

import re
import shlex
from collections.abc import Sequence

from auditor.catalog.routes import ProgramSpelling, programs
from auditor.matching.gitignore import stars_match

# Quoting, operators and expansions. Text with any of them is one unit: its words are never moved.
_SHELL_SYNTAX = re.compile(r"""[|&;<>()`$'"\\\n#]|^\w+=""")


class CommandPattern:
    """Raises ValueError, with a clause, for text that is no command."""

    def __init__(self, text: str) -> None:
        self.text = text.strip()
        try:
            shlex.split(self.text)
        except ValueError as error:
            raise ValueError(f"is not a shell command ({str(error).lower()})") from None
        if not self.text or "\0" in self.text or self.text.startswith(("-", "#")):
            raise ValueError("is not a shell command: it must start with a program")
        self.program = self.text.partition(" ")[0]
        self.simple = not _SHELL_SYNTAX.search(self.text)
        words = self.text.split() if self.simple else [self.text]
        size = _head_size(words)
        self.head = " ".join(words[:size])  # the program, with its subcommand where that is known
        self.known = programs().get(self.head, ProgramSpelling())
        self.written_flags = [word for word in words[size:] if word.startswith("-")]
        self.arguments = [word for word in words[size:] if not word.startswith("-")]
        self.flags: list[str] = []
        self.respellable = self.simple
        for word in self.written_flags:
            long_forms = self._long_forms(word)
            self.flags += long_forms or [word]
            if not long_forms:  # an unknown flag may take the next word as its value
                self.respellable = False

    def _long_forms(self, word: str) -> list[str]:
        """The known flags that a word stands for. Empty if any is unknown."""
        if word in self.known.flags:
            return [word]
        by_short = {short: long for long, short in self.known.flags.items()}
        shorts = [f"-{letter}" for letter in word[1:]]
        return [by_short[short] for short in shorts] if all(short in by_short for short in shorts) else []

    def covers(self, other: "CommandPattern") -> bool:
        """Whether forbidding this command forbids `other` too: `git push` covers `git push --force`."""
        mine = [*self.head.split(), *self.arguments]
        theirs = [*other.head.split(), *other.arguments]
        same_start = len(mine) <= len(theirs) and all(map(stars_match, mine, theirs))
        return same_start and set(self.flags) <= set(other.flags)

    def prefixes(self) -> list[str]:
        """The leading words by which a prefix rule knows this command: as written, and with a short or long flag."""
        if not self.simple or "*" in self.text:
            return []
        respelled = [" ".join([self.head, flag]) for flag in self.lone_flag_forms()]
        return list(dict.fromkeys([" ".join(self.text.split()), *respelled]))

    def lone_flag_forms(self) -> list[str]:
        """Where the command is a program and one known flag, each form of that flag, to look for anywhere."""
        if self.known.arguments.startswith("-"):  # it takes free text, such as a message that mentions the flag
            return []
        if not self.respellable or self.arguments or len(self.flags) != 1:
            return []
        (long,) = self.flags
        short = self.known.flags[long]
        return [long, short] if short and short != long else [long]


def _head_size(words: Sequence[str]) -> int:
    """How many of the first words name a known program or subcommand. At least one."""
    for size in range(len(words), 1, -1):
        if " ".join(words[:size]) in programs():
            return size
    return 1
