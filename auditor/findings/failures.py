"""The ways in which a guard fails, as findings and reports put them."""

import re

from auditor.catalog.model import FailureMode

_WORDS: dict[FailureMode, str] = {
    "crash": "crashes",
    "timeout": "times out",
    "bad-output": "prints bad output",
    "missing-program": "is missing",
    "http-error": "gets an HTTP error",
}


def failure_words(mode: FailureMode, command: str = "") -> str:
    """Python exits 2 if its script is missing, which many agents take for a deny. The failure is a missing Python."""
    starts_python = mode == "missing-program" and re.match(r"(\S*python[\d.]*|uv run) ", command)
    return "finds no Python" if starts_python else _WORDS[mode]
