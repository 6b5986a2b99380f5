"""Phrases that findings and reports share."""

import json
import re
from collections.abc import Iterable

from auditor.catalog.model import FailureMode

_FAILURES: dict[FailureMode, str] = {
    "crash": "crashes",
    "timeout": "times out",
    "bad-output": "prints bad output",
    "missing-program": "is missing",
    "http-error": "gets an HTTP error",
}


def listing(names: Iterable[str], most: int = 4) -> str:
    """`a, b and c`. With more than `most` names, `a, b, c and 5 more`."""
    items = list(names)
    if len(items) > most:
        shown = items[: most - 1]
        items = [*shown, f"{len(items) - len(shown)} more"]
    *first, last = items
    return f"{', '.join(first)} and {last}" if first else last


def quoted(text: str) -> str:
    """The text as it is written in a JSON file."""
    return json.dumps(text, ensure_ascii=False)


def failure_words(mode: FailureMode, command: str = "") -> str:
    """What the guard does in this failure, as in "the guard crashes"."""
    # Python exits 2 if its script is missing, which many agents take for a deny. What can fail is Python itself.
    if mode == "missing-program" and re.match(r"(\S*python[\d.]*|uv run) ", command):
        return "finds no Python"
    return _FAILURES[mode]


def observation(hook_fired: bool | None, tool_ran: bool | None) -> str:
    """What a real agent did with a call. None is what was not seen."""
    hook = {True: "hook fired", False: "no hook fired", None: ""}[hook_fired]
    tool = {True: "tool ran", False: "tool did not run", None: ""}[tool_ran]
    return ", ".join(filter(None, (hook, tool)))
