"""What makes Cursor discard a whole hooks file."""

import re
from collections.abc import Iterator

from auditor.catalog.model import Catalog
from auditor.findings.model import Repair
from auditor.matching.matcher import read_matcher
from auditor.project import limits
from auditor.providers.cursor.facts import Facts
from auditor.providers.shared.shapes import BOOLEAN, NUMBER, POSITIVE, TEXT, Flaw, flaw_in
from auditor.syntax.edits import set_member
from auditor.syntax.node import Node

_ENTRY = {"failClosed": BOOLEAN, "matcher": TEXT, "timeout": POSITIVE}
_STRING_OR_COMMENT = re.compile(r'"(?:[^"\\\n]|\\.)*+"|//.*|/\*(?s:.*?)(?:\*/|\Z)')


def rejections(catalog: Catalog, root: Node) -> Iterator[tuple[str, Flaw]]:
    """Each flaw, with the name of the fact that it rests on."""
    checks = {
        "comments_ignore_strings": _comment_in_a_string(root),
        "version_required": _missing_version(root),
        "unknown_event_voids_file": _unknown_events(catalog, root.members["hooks"]),
        "bad_value_voids_file": _bad_values(catalog, root),
    }
    return ((fact, flaw) for fact, flaws in checks.items() if getattr(Facts.of(catalog), fact) for flaw in flaws)


def _comment_in_a_string(root: Node) -> Iterator[Flaw]:
    text = root.source.text
    last_end = text.rfind("*/")
    for token in _STRING_OR_COMMENT.finditer(text):
        opener = re.search(r"//|/\*", token[0]) if token[0].startswith('"') else None
        if opener is None:
            continue
        start = token.start() + opener.start()
        # A block that ends in the same string leaves valid JSON behind, and one that never ends is no comment.
        spills = last_end >= token.end() and "*/" not in token[0][opener.end() :]
        if (slashes := token[0].find("//")) >= 0:
            start, escaped = token.start() + slashes, "/\\/"
        elif spills:
            escaped = "/\\u002a"
        else:
            continue
        mark = text[start : start + 2]
        fix = f"Write {escaped} in its place, which JSON reads the same, or move the command into a script."
        yield Flaw(root.source.span(start, start + 2), f"it takes the `{mark}` in a value for a comment", fix)


def _missing_version(root: Node) -> Iterator[Flaw]:
    if "version" not in root.members:
        repair = Repair("add the version", set_member(root, "version", 1))
        yield Flaw(root.at, "it has no `version`", 'Add "version": 1.', repair)


def _unknown_events(catalog: Catalog, events: Node) -> Iterator[Flaw]:
    for name, node in events.members.items():
        if name not in catalog.events:
            yield Flaw(node.key_at, f"{name} is not an event", "Remove it, or rename it.")


def _bad_values(catalog: Catalog, root: Node) -> Iterator[Flaw]:
    if (version := root.get("version")) and not NUMBER.fits(version.value):
        yield Flaw(version.at, "`version` must be a number", 'Write "version": 1.')
    for entry in (entry for event in root.members["hooks"].members.values() for entry in event.items):
        matcher = entry.get("matcher")
        if flaw := flaw_in(entry, _ENTRY):
            yield flaw
        elif matcher and _is_invalid(catalog, matcher.value):
            yield Flaw(matcher.at, "a matcher is not a valid regex", "Correct it.")


def _is_invalid(catalog: Catalog, matcher: str) -> bool:
    return len(matcher) <= limits.MATCHER_CHARACTERS and bool(read_matcher(catalog.matchers["default"], matcher).error)
