"""The rule definitions, for the terminal."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from auditor.findings.rules import Rule
from auditor.reports.terminal import Terminal

_STYLES = {"error": "red", "warning": "yellow", "note": "cyan"}


def overview(rules: Sequence[Rule], terminal: Terminal) -> Iterator[str]:
    yield from terminal.columns([[rule.id, (rule.level, _STYLES[rule.level]), rule.title] for rule in rules], "")


def explain(rule: Rule, terminal: Terminal) -> Iterator[str]:
    yield from terminal.wrap(f"{rule.level}[{rule.id}]: {rule.title}", rest="  ", style=_STYLES[rule.level])
    for text in (rule.why, f"Remedy: {rule.remedy}"):
        yield ""
        yield from terminal.wrap(text)
    for heading, example in (("Raised by", rule.bad), ("Cleared by", rule.good)):
        yield ""
        yield terminal.paint(heading, "bold")
        for caption, text in example_parts(example):
            yield terminal.paint(f"  {caption}", "dim")
            yield from (terminal.paint(f"    {line}".rstrip()) for line in text.splitlines())


def example_parts(example: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """Each file, change and command line of an example, with a caption."""
    yield from example.get("files", {}).items()
    for path, text in (example.get("change") or {}).items():
        yield (f"{path}, deleted", "") if text is None else (f"{path}, changed to", text)
    if example.get("executable"):
        yield "the mode", f"chmod +x {' '.join(example['executable'])}"
    if "args" in example:
        yield "the command", f"audit {example['args'] or ''}".strip()
