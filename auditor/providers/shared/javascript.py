"""How an agent that is written in JavaScript takes a value that it never validated."""

import re
from typing import Any

from auditor.syntax import json_text

_LONGEST_TIMER = 2**31 - 1  # milliseconds


def truthy(value: Any) -> bool:
    """Unlike in Python, an empty list or object counts as true."""
    return value not in (None, False, 0, "")


def timer_seconds(milliseconds: float) -> float:
    """The delay of a timer. One that is out of range expires at once."""
    return milliseconds / 1000 if 1 <= milliseconds <= _LONGEST_TIMER else 0


def as_number(value: Any) -> Any:
    """A string that spells a number becomes that number. Any other value stays as it is."""
    if isinstance(value, str) and re.fullmatch(r"\s*\+?[0-9]+(\.[0-9]*)?([eE]\+?[0-9]+)?\s*", value):
        return float(value)
    return value


def parsed_twice(text: str) -> Any:
    """JSON, which is parsed again if it is a string. Raises ValueError."""
    value = json_text.loads(text)
    return json_text.loads(value) if isinstance(value, str) else value
