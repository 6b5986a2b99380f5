"""Write a page as one HTML file, with no script and nothing to fetch."""

import re
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from pathlib import Path

from auditor.reports import blocks, wording
from auditor.reports.blocks import Block, Card, Page, Text
from auditor.reports.terminal import printable
from auditor.reports.view import View

_HEAD = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">"""
_SHORTEST_SCALE = 30  # days; so that a deadline one day away is drawn close to today
_TRACK_MARGIN = 13  # percent of a timeline's width, kept free at each end for the labels


class _Markup(str):
    """HTML that `_tag` made. Every other string is text."""


_Content = str | Iterable["_Content"]


def render(page: Page, view: View) -> Iterator[str]:
    """The output is ASCII, so that it survives a shell's redirection in any encoding."""
    for line in _document(page):
        yield line.encode("ascii", "xmlcharrefreplace").decode()


def _document(page: Page) -> Iterator[str]:
    yield _HEAD
    yield _tag("title", f"{page.title}: {page.subject}")
    yield f"<style>\n{Path(__file__).with_name('report.css').read_text('utf-8')}</style>\n</head>\n<body>\n<main>"
    conclusion = _tag(f"p verdict {page.tone}", _text(page.conclusion))
    yield _tag("header", _tag("h1", page.title), _tag("p muted", page.subject), conclusion)
    yield from _blocks(page.blocks)
    if page.caveat:
        meanings = [_tag("li", _tag(f"span cell {tone}", tone), " ", why) for tone, why in page.legend.items()]
        yield _tag("footer", _tag("ul legend", meanings), _tag("p muted", page.caveat))
    yield "</main>\n</body>\n</html>"


def _blocks(content: Iterable[Block]) -> Iterator[_Markup]:
    for block in content:
        yield from _block(block)


def _block(block: Block) -> Iterator[_Markup]:
    match block:
        case blocks.Heading():
            yield _tag("h3" if block.minor else "h2", _text(block.text))
        case blocks.Paragraph():
            yield _tag("p" if block.kind == "plain" else f"p {block.kind}", _text(block.text))
        case blocks.Items():
            yield _tag("ul", (_tag("li", _text(item)) for item in block.items))
        case blocks.CodeListing():
            yield _tag("pre", (_tag("div", line) for line in block.lines))
        case blocks.TableBlock():
            yield _table(block)
        case blocks.Card():
            yield _card(block)
        case blocks.BriefCards():
            yield from map(_card, block.cards)
        case blocks.Folded():
            yield _folded(block)
        case blocks.Timeline():
            yield _timeline(block.milestones)
        case blocks.ByFormat():
            yield from _blocks(block.html)


def _table(table: blocks.TableBlock) -> _Markup:
    """A table too wide for the window scrolls by itself."""
    head = _tag("thead", _tag("tr", (_tag("th", _text(title), scope="col") for title in table.header)))
    rows = []
    for first, *rest in table.rows:
        rows.append(_tag("tr", _cell(first, names_row=True), map(_cell, rest)))
    scrolling = _tag("div scroll", _tag(f"table {table.kind}", head, _tag("tbody", rows)), tabindex="0")
    if table.title:
        return _tag("section totals", _tag("h2", table.title), scrolling)
    return scrolling


def _cell(cell: Text | blocks.Tinted, names_row: bool = False) -> _Markup:
    if isinstance(cell, blocks.Tinted):
        return _tag(f"td cell {cell.tone}", _text(cell.text), title=cell.hint)
    if names_row:
        return _tag("th", _text(cell), scope="row")
    return _tag("td", _text(cell))


def _card(card: Card) -> _Markup:
    at = card.at
    place = wording.place(at, column=True) if at else ""
    where = _tag("span muted", " · ".join(filter(None, (card.agents, place))))
    parts = [
        _tag("p kicker", _tag("b level", card.level), " ", _tag("code", card.name), " ", where),
        _tag("p message", _text(card.message)),
    ]
    if card.quote_source and at:
        before = at.before.lstrip("\ufeff \t").replace("\t", " ")
        after = at.after.replace("\t", " ")
        parts.append(_tag("pre", _tag("span muted", f"{at.line}  "), before, _tag("mark", at.marked), after))
    if card.label:
        parts.append(_tag("p label", _text(card.label)))
    return _tag(f"article {card.tone}", parts, _blocks(card.body))


def _folded(folded: blocks.Folded) -> _Markup:
    body = _tag("div", _blocks(folded.blocks), id=folded.anchor)  # a link to something inside opens the fold
    if not folded.tone:
        return _tag("details", _tag("summary", folded.title), body)
    summary = _tag("summary", _tag("b", folded.title), " ", _tag("span muted", _text(folded.remark)))
    return _tag(f"details project {folded.tone}", summary, body)


def _timeline(milestones: Sequence[blocks.Milestone]) -> _Markup:
    """A bar from today to each day, all on one scale."""
    days = [0, *(milestone.days_left for milestone in milestones)]
    first = min(days)
    span = max(max(days) - first, _SHORTEST_SCALE)

    def position(day: int) -> float:
        return _TRACK_MARGIN + (100 - 2 * _TRACK_MARGIN) * (day - first) / span

    rows = []
    for milestone in milestones:
        today, then = position(0), position(milestone.days_left)
        track = _tag(
            f"div track {milestone.tone}",
            _tag("span bar", style=f"left:{min(today, then):.1f}%;width:{abs(then - today):.1f}%"),
            _tag("span today", "today", style=f"left:{today:.1f}%"),
            _tag("span date", str(milestone.day), style=f"left:{then:.1f}%"),
        )
        rows.append(_tag("li", _tag("b", f"{milestone.name}:"), f" {milestone.caption}", track))
    return _tag("ul timeline", rows)


def _text(text: Text) -> _Markup:
    match text:
        case str():
            return _with_code(text)
        case blocks.Code():
            return _tag("code", text.text, title=text.hint)
        case blocks.Strong():
            return _tag("b", text.text)
        case blocks.Small():
            return _tag("small", text.text) if text.text else _Markup()
        case blocks.PageLink():
            return _tag("a", text.text, href=f"#{text.anchor}")
        case blocks.JoinedText():
            return _Markup(_escaped(text.separator).join(filter(None, map(_text, text.parts))))


def _with_code(text: str) -> _Markup:
    """Messages set off commands and keys with backticks."""
    parts = re.split(wording.QUOTED, text)  # every second part was between backticks
    return _Markup(_escaped(_tag("code", part) if number % 2 else part for number, part in enumerate(parts)))


def _tag(name_and_classes: str, *content: _Content, **attributes: str) -> _Markup:
    """An element, such as `_tag("p muted", text)`. The name and the classes are ours, never a user's."""
    name, _, attributes["class"] = name_and_classes.partition(" ")
    settings = "".join(f' {key}="{_escaped(value)}"' for key, value in attributes.items() if value)
    return _Markup(f"<{name}{settings}>{_escaped(content)}</{name}>")


def _escaped(content: _Content) -> str:
    if isinstance(content, _Markup):
        return content
    if isinstance(content, str):
        return escape(printable(content))
    return "".join(map(_escaped, content))
