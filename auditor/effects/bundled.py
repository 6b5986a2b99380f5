"""The programs that ship with hook-audit. The written guard has them as programs.json, and so lacks this module."""

from functools import cache
from typing import Any

from auditor.effects.programs import Programs
from auditor.project.resources import PROGRAMS
from auditor.syntax.yaml_text import bundled_yaml

_TABLES = "tables.yaml"
_FOR_PEOPLE = ("manual", "examples", "names")


@cache
def program_entries() -> dict[str, dict[str, Any]]:
    """As they are written, with their manuals and examples."""
    entries: dict[str, dict[str, Any]] = {}
    for file in sorted(PROGRAMS.glob("*.yaml")):
        if file.name != _TABLES:
            for names, entry in bundled_yaml(file).items():
                entries |= dict.fromkeys(names.split(), entry)
    return entries


@cache
def program_data() -> dict[str, Any]:
    names: dict[str, str] = {}
    for program, entry in program_entries().items():
        for name in entry.get("names", "").split():
            other, _, subcommand = name.partition("=")
            names.setdefault(other, f"{program} {subcommand}".strip())
    programs = {program: _for_the_guard(entry) for program, entry in program_entries().items()}
    return {"programs": programs, "names": names, "tables": bundled_yaml(PROGRAMS / _TABLES)}


def _for_the_guard(entry: dict[str, Any]) -> dict[str, Any]:
    kept = {key: value for key, value in entry.items() if key not in _FOR_PEOPLE}
    if "commands" in kept:
        kept["commands"] = {names: _for_the_guard(inner) for names, inner in kept["commands"].items()}
    return kept


@cache
def bundled_programs() -> Programs:
    return Programs(program_data())
