"""Add settings to TOML text, or take them out, a whole line at a time. Lines end in a line feed."""

import json
import re
import tomllib
from collections.abc import Mapping, Sequence
from typing import Any


def value_at(text: str, keys: Sequence[str]) -> Any:
    """The value at this path of keys, or None. Raises TOMLDecodeError."""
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


def with_settings(text: str, table: Sequence[str], settings: Mapping[str, Any]) -> str:
    """The text with these settings first in the table, which must have a header."""
    lines, start = text.split("\n"), section(text, table) or 0
    lines[start:start] = [_line(key, value) for key, value in settings.items()]
    return "\n".join(lines)


def without_settings(text: str, table: Sequence[str], settings: Mapping[str, Any]) -> str:
    """The text without the lines that `with_settings` writes for these settings."""
    start = section(text, table)
    if start is None:
        return text
    lines = text.split("\n")
    unwanted = {_line(key, value) for key, value in settings.items()}
    kept = lines[:start]
    for line in lines[start:]:
        if line in unwanted:
            unwanted.remove(line)  # a later table may have the same line
        else:
            kept.append(line)
    return "\n".join(kept)


def table_in_array(keys: Sequence[str], members: Mapping[str, Any]) -> str:
    """The lines of one more table in the array at `keys`. A member that is a list holds tables too."""
    lines = [f"[{header(keys)}]"]
    lines += [_line(key, value) for key, value in members.items() if not isinstance(value, list)]
    for key, value in members.items():
        if isinstance(value, list):
            lines += [table_in_array([*keys, key], table) for table in value]
    return "\n".join(lines)


def _line(key: str, value: Any) -> str:
    return f"{_key(key)} = {json.dumps(value, ensure_ascii=False)}"


def _key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else json.dumps(name, ensure_ascii=False)
