"""Plain building blocks for terminal text: safe characters, colour, wrapping and columns."""

import re
import textwrap
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

_CODES = {"bold": "1", "dim": "2", "red": "1;31", "green": "32", "yellow": "33", "blue": "1;34", "cyan": "36"}

# GitHub's runner obeys a log line that starts with `::`, or holds `##[command]`. Azure's obeys `##vso[command]`.
_RUNNER_COMMAND = re.compile(r"^\s*:(?=:)|##(?:vso)?\[(?=[\w.-]{4,}[] ])", re.MULTILINE | re.IGNORECASE)


class _Wrapper(textwrap.TextWrapper):
    """Never breaks a command that is there to be copied."""

    wordsep_simple_re = re.compile(r"([^\s`]*`(?:audit|npm) [^`]*`\S*|[ \t]+)")


Cell = str | tuple[str, str]  # text, or text and a style


def printable(text: str) -> str:
    """Show control, bidirectional and undecodable characters as escapes, so that users' text stays text."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else char.encode("unicode_escape").decode() for char in text)


def defused(text: str, escape: str = "\\x{:x}") -> str:
    """Break whatever a CI runner would take for a command. `escape` writes a character's code in the text's format."""
    if "::" not in text and "##" not in text:
        return text
    return _RUNNER_COMMAND.sub(lambda found: found[0][:-1] + escape.format(ord(found[0][-1])), text)


def width(text: str) -> int:
    """The columns that printable text takes on a terminal."""
    if text.isascii():
        return len(text)
    return sum(map(_character_width, text))


def _character_width(char: str) -> int:
    if unicodedata.combining(char):
        return 0
    return 2 if unicodedata.east_asian_width(char) in ("W", "F") else 1


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _styled(cell: Cell) -> tuple[str, str]:
    text, style = (cell, "") if isinstance(cell, str) else cell
    return printable(text), style


class Terminal(NamedTuple):
    """Every method makes the text that it is given printable."""

    colour: bool = False
    width: int = 80

    def paint(self, text: str, style: str = "") -> str:
        text = printable(text)
        return f"\x1b[{_CODES[style]}m{text}\x1b[0m" if self.colour and style and text else text

    def wrap(self, text: str, first: str = "", rest: str | None = None, style: str = "") -> list[str]:
        lines = _Wrapper(
            self.width,
            initial_indent=first,
            subsequent_indent=" " * len(first) if rest is None else rest,
            break_long_words=False,
            break_on_hyphens=False,
        ).wrap(printable(text))
        return [self.paint(line, style) for line in lines]

    def columns(self, rows: Sequence[Sequence[Cell]], indent: str = "  ") -> list[str]:
        """Aligned columns. The last one wraps where the line is too long."""
        cells = [[_styled(cell) for cell in row] for row in rows]
        widths = [max(len(text) for text, _ in column) + 2 for column in zip(*cells, strict=True)][:-1]
        margin = len(indent) + sum(widths)
        lines = []
        for *row, (last, style) in cells:
            start = "".join(
                self.paint(text, style) + " " * (room - len(text))
                for (text, style), room in zip(row, widths, strict=True)
            )
            room = max(self.width - margin, 16)
            first, *more = textwrap.wrap(last, room, break_long_words=False, break_on_hyphens=False) or [""]
            lines.append(f"{indent}{start}{self.paint(first, style)}".rstrip())
            lines += [" " * margin + self.paint(line, style) for line in more]
        return lines
