"""How an agent that is written in JavaScript takes a value that it never validated."""

from typing import Any

_LONGEST_TIMER = 2**31 - 1  # milliseconds


def truthy(value: Any) -> bool:
    """Unlike in Python, an empty list or object counts as true."""
    return value not in (None, False, 0, "")


def timer_seconds(milliseconds: float) -> float:
    """The delay of a timer. One that is out of range expires at once."""
    return milliseconds / 1000 if 1 <= milliseconds <= _LONGEST_TIMER else 0
