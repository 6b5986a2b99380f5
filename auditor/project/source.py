"""A file's text, and places in it."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

_EXCERPT = 200


@dataclass(frozen=True, slots=True)
class Location:
    """A place in a file. Lines and columns count characters from 1. The last three fields are the excerpt to show."""

    file: str
    line: int = 1
    column: int = 1
    before: str = ""
    marked: str = ""
    after: str = ""

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


@dataclass(frozen=True)
class Source:
    """Text exactly as stored: a BOM and CRLF are kept, and bytes that are not UTF-8 are lone surrogates."""

    path: str
    text: str

    @classmethod
    def decode(cls, path: str, data: bytes) -> "Source":
        return cls(path, data.decode(errors="surrogateescape"))

    def encode(self) -> bytes:
        return self.text.encode(errors="surrogateescape")

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *accumulate([len(line) + 1 for line in self.text.split("\n")])]

    def offset(self, line: int, column: int = 1) -> int:
        """The offset of a line and column. One past the end of the text is taken to be at its end."""
        line = min(line, len(self._line_starts))
        return min(self._line_starts[line - 1] + column - 1, len(self.text))

    def span(self, start: int, end: int, shown_from: int | None = None) -> Location:
        """Mark `start:end`, showing nothing else but the text from `shown_from`: the line may hold secrets."""
        line = bisect_right(self._line_starts, start)
        line_start, line_end = self._line_starts[line - 1], self._line_starts[line] - 1
        shown_from = max(start if shown_from is None else shown_from, line_start, start - _EXCERPT)
        end = min(end, line_end, start + _EXCERPT)
        hidden_before = self.text[max(line_start, shown_from - _EXCERPT) : shown_from]
        hidden_after = self.text[end : min(line_end, end + _EXCERPT)].rstrip()
        # White space and brackets give nothing away.
        lead = "… " if hidden_before.strip(" \t{[\ufeff") else hidden_before
        trail = " …" if hidden_after.strip(" \t,]}") else hidden_after
        return Location(
            self.path,
            line,
            column=start - line_start + 1,
            before=lead + self.text[shown_from:start],
            marked=self.text[start:end].rstrip("\r"),
            after=trail,
        )

    def line(self, number: int) -> Location:
        """Mark and show a whole line. For scripts, not for configs, whose lines may hold `env` or header values."""
        start = self.offset(number)
        text = self.text[start : start + _EXCERPT].partition("\n")[0].rstrip()
        indent = len(text) - len(text.lstrip())
        return self.span(start + indent, start + len(text))


class ParseError(Exception):
    """Text that is not valid in its language."""

    def __init__(self, message: str, at: Location) -> None:
        super().__init__(f"{at}: {message}")
        self.message = message
        self.at = at
