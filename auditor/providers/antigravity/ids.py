"""Find the hosted agent's id where source code uses it, as opposed to where it only mentions it."""

import re
from collections.abc import Iterator

from auditor.project.source import Source
from auditor.providers.model import Pin
from auditor.providers.shared.antigravity.comments import without_comments

AGENT_ID = re.compile(r"(?:agents/)?antigravity-preview-((?:0[1-9]|1[0-2])-\d{4}|latest)(?![\w-])", re.ASCII)

_NAME = r"[\w$-]++"
# What may stand between a name and the id that it is given: a type, `=` or `:`, wrappers, and a fallback's first half.
_GIVEN = re.compile(
    rf"""(?<![\w$-])({_NAME})(?:\\?["'])?\]?
    (?: \s*:\s*[\w.\[\]| ]+?\s*= | [ ]+string[ ]*= | \s*:?=(?!=) | \s*:-? | \s*\( | [ ](?=--) )\s*
    (?: (?:new[ ])?[\w.]+\(\s*(?:["']\w+["'],\s*)?(?:default=)?
      | [\w.\[\]()"'?]+\s*(?:\?\?|\|\||\bor\b)\s*
      | "?\$\{{\w+:?[-=] )*
    (\\?["'`])?\Z""",
    re.X,
)
_OPTION = re.compile(r"""--[\w-]*agent[\w-]*(?:[= ]|["'],[^()]*\bdefault=)["']?\Z""")
_NOT_IN_USE = re.compile(r"old|legacy|deprecated|retired|previous|agents$|_ids$", re.I)


def written_pins(source: Source, language: str) -> Iterator[Pin]:
    """Ids that are given to something named for an agent, directly or through one variable."""
    if "antigravity-preview-" not in source.text:
        return
    code = without_comments(source.text, language)
    for found in AGENT_ID.finditer(code):
        before = code[max(0, found.start() - 160) : found.start()]
        given = _GIVEN.search(before)
        quoted = bool(given and given[2]) and code.startswith(("'", '"', "`", "\\"), found.end())
        whole = quoted or (
            language in ("shell", "yaml") and not re.match(r"[ ]+\w", code[found.end() : found.end() + 9])
        )
        if _OPTION.search(before) or (given and whole and _is_agent(given[1], code)):
            yield Pin(found[1], source.span(*found.span()))


def _is_agent(name: str, code: str) -> bool:
    if "agent" in name.lower() and not _NOT_IN_USE.search(name):
        return True
    use = rf"""(?i:agent(?:_?id)?)["'\\]*\s*[:=(]\s*(?:[\w.]+\()?["'\\${{]*(?:\w+\.)?{re.escape(name)}\b(?![\w(.])"""
    return bool(re.search(use, code))
