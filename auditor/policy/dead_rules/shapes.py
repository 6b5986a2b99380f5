"""Mistakes that look the same under every key: an agent's own syntax, and several entries in one."""

import re
from collections.abc import Iterable

from auditor.policy.protection import COMMAND_KINDS, Action, DeadEntry

_AGENT_RULE = re.compile(r"(?i)(bash|shell|powershell|run_shell_command|read|edit|write|webfetch)\((.*)\)")
_KEYS = {"read": "read", "edit": "write", "write": "write", "webfetch": "fetch"}
_QUOTED = re.compile(r""""[^"]*"|'[^']*'""")
_SEPARATOR = re.compile(r"\n(?:- )?| *(?<!\\)[,;] *| or | and ")
_COMMAND_SEPARATOR = re.compile(r"\n(?:- )?|, +| or | and ")  # a bare comma can be in a word, as in `pods,services`


def shape_flaw(entry: Action) -> DeadEntry | None:
    if found := _AGENT_RULE.fullmatch(entry.text):
        key = _KEYS.get(found[1].lower(), "run")
        inside = re.sub(r"^domain:|[: ]\*$", "", found[2])
        return DeadEntry("it is written as an agent's own permission rule", f"Write `{key}: [{_quoted(inside)}]`.")
    separator = _COMMAND_SEPARATOR if entry.kind in COMMAND_KINDS else _SEPARATOR
    if separator.search(without_quoted_text(entry.text)):
        return several(separator.split(entry.text))
    return None


def several(parts: Iterable[str]) -> DeadEntry:
    items = ", ".join(_quoted(part.strip()) for part in parts if part.strip())
    return DeadEntry("it is several entries in one", f"Write a list: [{items}].")


def without_quoted_text(text: str) -> str:
    return _QUOTED.sub("''", text)


def _quoted(text: str) -> str:
    return f"'{text}'" if '"' in text else f'"{text}"'
