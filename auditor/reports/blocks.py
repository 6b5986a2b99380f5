"""A result as a page for people. `markdown` and `html` write it, and keep every plain string text."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Literal

from auditor.project.source import Location

Tone = str  # a class in report.css: error, warning, note, fine, unknown, none, or a state of coverage


@dataclass(frozen=True)
class Code:
    text: str
    hint: str = ""  # shown under the pointer


@dataclass(frozen=True)
class Strong:
    text: str


@dataclass(frozen=True)
class Small:
    text: str


@dataclass(frozen=True)
class PageLink:
    text: str
    anchor: str  # of a `Folded` on the same page


@dataclass(frozen=True)
class JoinedText:
    """Those of the parts that are not empty."""

    parts: Sequence["Text"]
    separator: str = " "


Text = str | Code | Strong | Small | PageLink | JoinedText


def words(*parts: Text) -> JoinedText:
    return JoinedText(parts)


def code_list(names: Iterable[str]) -> JoinedText:
    return JoinedText([Code(name) for name in names], ", ")


@dataclass(frozen=True)
class Heading:
    text: Text
    minor: bool = False


@dataclass(frozen=True)
class Paragraph:
    text: Text
    kind: Literal["plain", "notice", "muted"] = "plain"


@dataclass(frozen=True)
class Items:
    items: Sequence[Text]


@dataclass(frozen=True)
class CodeListing:
    """Lines to be copied as they are."""

    lines: Sequence[str]


@dataclass(frozen=True)
class Tinted:
    """A coloured cell of a table."""

    text: Text
    tone: Tone
    hint: str = ""


@dataclass(frozen=True)
class TableBlock:
    header: Sequence[Text]
    rows: Iterable[Sequence[Text | Tinted]]  # the first cell names the row
    kind: Literal["plain", "heat", "heat tools"] = "plain"
    title: str = ""


@dataclass(frozen=True)
class Card:
    """One problem."""

    tone: Tone
    level: str
    name: str
    message: str
    agents: str
    root: str  # the folder that `at` is relative to
    at: Location | None
    quote_source: bool = False
    label: str = ""  # what to see at that place
    body: Sequence["Block"] = ()


@dataclass(frozen=True)
class BriefCards:
    """Problems that get one line each in Markdown."""

    cards: Sequence[Card]


@dataclass(frozen=True)
class Folded:
    """Blocks that the reader opens with a click."""

    title: str
    blocks: Iterable["Block"]
    remark: str = ""
    tone: Tone = ""
    anchor: str = ""


@dataclass(frozen=True)
class Milestone:
    name: str
    caption: str
    day: date | None
    days_left: int
    tone: Tone


@dataclass(frozen=True)
class Timeline:
    milestones: Sequence[Milestone]


@dataclass(frozen=True)
class ByFormat:
    """What is too wide or too long for a pull request's comment, and what stands for it there."""

    html: Iterable["Block"] = ()
    markdown: Iterable["Block"] = ()


Block = Heading | Paragraph | Items | CodeListing | TableBlock | Card | BriefCards | Folded | Timeline | ByFormat


@dataclass(frozen=True)
class Page:
    title: str
    subject: str
    conclusion: str
    tone: Tone
    blocks: Iterable[Block]  # what matters most comes first, since Markdown is cut short to fit a comment
    legend: Mapping[Tone, str] = field(default_factory=dict)
    caveat: str = ""
