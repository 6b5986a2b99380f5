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
        self.program, _, self.after_program = self.text.partition(" ")
        self.simple = not _SHELL_SYNTAX.search(self.text)
        words = self.text.split() if self.simple else [self.text]
        size = max((n for n in range(1, len(words) + 1) if " ".join(words[:n]) in programs()), default=1)
        self.head = " ".join(words[:size])  # the program, with its subcommand where that is known
        self.known = programs().get(self.head, ProgramSpelling())
        rest = words[size:]
        flags = [self._long_forms(word) for word in rest if word.startswith("-")]
        self.respellable = self.simple and all(flags)  # an unknown flag may take the next word as its value
        self.written_flags = [word for word in rest if word.startswith("-")]
        self.flags = [flag for forms, word in zip(flags, self.written_flags, strict=True) for flag in forms or [word]]
        self.arguments = [word for word in rest if not word.startswith("-")]

    def _long_forms(self, word: str) -> list[str]:
        """The known flags that a word stands for. Empty if any is unknown."""
        if word in self.known.flags:
            return [word]
        by_short = {short: long for long, short in self.known.flags.items()}
        shorts: Sequence[str] = [f"-{letter}" for letter in word[1:]]
        return [by_short[short] for short in shorts] if all(short in by_short for short in shorts) else []

    def covers(self, other: "CommandPattern") -> bool:
        """Whether forbidding this command forbids `other` too: `git push` covers `git push --force`."""
        mine, theirs = ([*pattern.head.split(), *pattern.arguments] for pattern in (self, other))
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
        return list(dict.fromkeys(filter(None, [self.flags[0], self.known.flags[self.flags[0]]])))
