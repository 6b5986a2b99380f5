"""Add a setting to TOML text, or take one out, a whole line at a time. Lines end in a line feed."""

import json
import re
import tomllib
from collections.abc import Sequence
from typing import Any


def value_at(text: str, keys: Sequence[str]) -> Any:
    """None where there is none. Raises TOMLDecodeError."""
    value: Any = tomllib.loads(text)
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def header(keys: Sequence[str]) -> str:
    return f"[{'.'.join(map(_key, keys))}]"


def section(text: str, keys: Sequence[str]) -> int | None:
    """The index of the first line under a table's header. None where it has no header."""
    if not keys:
        return 0
    names = (f"""[ \t]*["']?{re.escape(key)}["']?[ \t]*""" for key in keys)
    pattern = re.compile(r"\s*\[" + r"\.".join(names) + r"\]\s*(#.*)?")
    return next((number for number, line in enumerate(text.split("\n"), 1) if pattern.fullmatch(line)), None)


def with_setting(text: str, keys: Sequence[str], value: Any) -> str:
    """The table must have a header."""
    lines = text.split("\n")
    lines.insert(section(text, keys[:-1]) or 0, _line(keys[-1], value))
    return "\n".join(lines)


def without_setting(text: str, keys: Sequence[str], value: Any) -> str:
    lines, start = text.split("\n"), section(text, keys[:-1])
    if start is not None and _line(keys[-1], value) in lines[start:]:
        del lines[lines.index(_line(keys[-1], value), start)]
    return "\n".join(lines)


def _line(key: str, value: Any) -> str:
    return f"{_key(key)} = {json.dumps(value, ensure_ascii=False)}"


def _key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else json.dumps(name, ensure_ascii=False)
