"""The guard for an agent that runs on its vendor's machine, which is sent one folder of the project."""

import json
from collections.abc import Mapping
from typing import Any

from auditor.enforcer.stored import RULES
from auditor.matching.gitignore import respelled
from auditor.policy.protection import PATH_KINDS


def remote_copy(guard: Mapping[str, str]) -> dict[str, str]:
    """Nothing tells it where the project is mounted, so each pattern of the project holds in every folder."""
    data = json.loads(guard[RULES])
    data |= {"layer": "remote", "platforms": ["linux"]}
    for rule in data["rules"]:
        for kind in PATH_KINDS:
            for entry in rule.get(kind, ()):
                _move_everywhere(entry)
    return {**guard, RULES: json.dumps(data, indent=2, ensure_ascii=False) + "\n"}


def _move_everywhere(entry: dict[str, Any]) -> None:
    entry["text"] = _everywhere(entry["text"])
    if "except" in entry:
        entry["except"] = [_everywhere(pattern) for pattern in entry["except"]]


def _everywhere(pattern: str) -> str:
    line = respelled(pattern)
    if line.startswith(("~/", "//")):
        return line
    return "//**/" + line.removeprefix("/").removeprefix("**/")
