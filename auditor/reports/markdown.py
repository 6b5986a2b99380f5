"""Write a page as GitHub-flavoured Markdown, in which no user's text becomes markup, a link or a mention."""

import re
from collections.abc import Iterable, Iterator, Sequence
from html import escape

from auditor.project import limits
from auditor.reports import blocks, paths, snippets, wording
from auditor.reports.blocks import Block, Card, Page, Text
from auditor.reports.terminal import Terminal, printable
from auditor.reports.view import View

_SIGNS = {"error": "❌", "warning": "⚠️", "note": "💬", "unknown": "❔"}
_WORDS = re.compile(rf"\(?{wording.QUOTED}[.,;:)]*|\S+")
_PLAIN = re.compile(r"(?!.*\b(?:www\.|gh-\d))[^\W_]+(?:[-.',][^\W_]+)*|\d+/\d+|→", re.IGNORECASE)


def render(page: Page, view: View) -> Iterator[str]:
    heading = f"## {page.title}: {prose(page.conclusion)}"
    yield heading
    room = limits.MARKDOWN_CHARACTERS - len(heading)
    for paragraph in _paragraphs(page.blocks):
        room -= len(paragraph) + 2
        yield ""
        if room < 0 and not view.all_tools:
            yield "**Cut short to fit a comment.** `--all` prints the rest."
            return
        yield paragraph


def _paragraphs(content: Iterable[Block]) -> Iterator[str]:
    for block in content:
        yield from filter(None, _block(block))


def _block(block: Block) -> Iterator[str]:
    match block:
        case blocks.Heading():
            yield f"{'####' if block.minor else '###'} {_text(block.text)}"
        case blocks.Paragraph():
            yield _paragraph(block)
        case blocks.Items():
            yield _bullets(map(_text, block.items))
        case blocks.CodeListing():
            yield _fenced(map(printable, block.lines))
        case blocks.TableBlock():
            yield from _table(block)
        case blocks.Card():
            yield from _card(block)
        case blocks.BriefCards():
            yield _bullets(map(_brief_card, block.cards))
        case blocks.Folded():
            summary = f"<details><summary>{escape(printable(block.title))}</summary>"
            yield "\n\n".join([summary, *_paragraphs(block.blocks), "</details>"])
        case blocks.Timeline():
            yield _bullets(prose(f"{step.name}, {step.day}: {step.caption}") for step in block.milestones)
        case blocks.ByFormat():
            yield from _paragraphs(block.markdown)


def _paragraph(paragraph: blocks.Paragraph) -> str:
    text = _text(paragraph.text)
    if text and paragraph.kind == "notice":
        return f"> {text}"
    if text and paragraph.kind == "muted":
        return f"<sub>{text}</sub>"
    return text


def _bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def _table(block: blocks.TableBlock) -> Iterator[str]:
    if block.title:
        yield f"### {prose(block.title)}"
    rows = [[_text(cell.text if isinstance(cell, blocks.Tinted) else cell) for cell in row] for row in block.rows]
    yield table([_text(title) for title in block.header], rows)


def _card(card: Card) -> Iterator[str]:
    yield _headline(card)
    if card.quote_source and card.at:
        yield _fenced(snippets.snippet(card.at, card.label, "", Terminal(width=100)))
    elif card.label:
        yield f"**Here:** {prose(card.label)}"
    yield from _paragraphs(card.body)


def _brief_card(card: Card) -> str:
    remarks = [_text(part.text) for part in card.body if isinstance(part, blocks.Paragraph) and part.kind == "plain"]
    return " ".join([_headline(card), *remarks])


def _headline(card: Card) -> str:
    place = paths.from_here(card.root, wording.place(card.at)) if card.at else ""
    where = _text(blocks.JoinedText([card.agents, blocks.Code(place)], ", "))
    text = f"{_SIGNS[card.tone]} **{card.level}** {code(card.name)}: {prose(card.message)}"
    return f"{text} ({where})" if where else text


def _text(text: Text) -> str:
    match text:
        case str():
            return prose(text)
        case blocks.Code():
            return code(text.text)
        case blocks.Strong():
            return f"**{prose(text.text)}**"
        case blocks.Small():
            return f"<sub>{prose(text.text)}</sub>" if text.text else ""
        case blocks.PageLink():
            return prose(text.text)
        case blocks.JoinedText():
            return text.separator.join(filter(None, map(_text, text.parts)))


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Cells are Markdown already."""
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)


def code(text: str) -> str:
    if not text:
        return ""
    text = printable(text)
    fence = _fence(text, least=1)
    padding = " " if text.startswith(("`", " ")) or text.endswith(("`", " ")) else ""
    return f"{fence}{padding}{text}{padding}{fence}"


def prose(text: str) -> str:
    """Plain words stay as they are and every other word becomes code: backslashes do not stop links or mentions."""
    return _WORDS.sub(_word, printable(text).strip())


def _word(match: re.Match[str]) -> str:
    word, already_code = match[0], match[1]
    core = word.removeprefix("(").rstrip(".,;:)")
    if already_code or _PLAIN.fullmatch(core):
        return word
    if not core or "(" in core:
        return code(word)
    return word.replace(core, code(core), 1)


def _fenced(lines: Iterable[str]) -> str:
    """A code block of lines that are already printable."""
    text = "\n".join(lines)
    fence = _fence(text, least=3)
    return f"{fence}text\n{text}\n{fence}"


def _fence(text: str, least: int) -> str:
    """More backticks than any run of them in the text."""
    longest = max(map(len, re.findall("`+", text)), default=0)
    return "`" * max(least, longest + 1)
