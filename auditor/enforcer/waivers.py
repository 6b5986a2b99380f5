"""Exceptions to a rule, each of which ends by itself after its last day."""

from __future__ import annotations

import time

from auditor.effects.disk import Disk, relative
from auditor.effects.model import PathAccess
from auditor.enforcer.rules import Breach

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Any


def is_waived(breach: Breach, waivers: Sequence[Mapping[str, Any]], agent: str, tool: str, disk: Disk) -> bool:
    """A waiver has `rule` and `until`, and may be limited to an `agent`, a `tool` and a `file`."""
    today = time.strftime("%Y-%m-%d")
    call = {"rule": breach.entry.rule["name"], "agent": agent, "tool": tool, "file": _file(breach, disk)}
    return any(
        today <= waiver["until"] and all(waiver.get(key, value) == value for key, value in call.items())
        for waiver in waivers
    )


def _file(breach: Breach, disk: Disk) -> str:
    if isinstance(breach.effect, PathAccess) and (root := disk.root_of(breach.effect.path)):
        return relative(breach.effect.path, root)
    return ""
