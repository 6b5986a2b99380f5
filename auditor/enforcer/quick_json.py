"""`json.loads` without the import of `json`, which compiles regexes that would add a twentieth to every call."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _Settings:
    """What the scanner asks of a `JSONDecoder`."""

    strict = True
    object_hook = object_pairs_hook = array_hook = None
    parse_float = parse_constant = float
    parse_int = int


def parse_json(data: bytes | str) -> Any:
    try:
        return _scanned(data)
    except Exception:  # another encoding, another Python, or no JSON: the module knows what to do or say
        import json

        return json.loads(data)


def _scanned(data: bytes | str) -> Any:
    """By the C scanner that `json` itself uses."""
    from _json import make_scanner

    text = data.decode() if isinstance(data, bytes) else data
    settings: Any = _Settings
    value, end = make_scanner(settings)(text, 0)
    if text[end:].strip(" \t\r\n"):
        raise ValueError("text follows the value")
    return value
