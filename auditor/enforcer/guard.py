"""Judge one call."""

from __future__ import annotations

from auditor.effects.disk import Disk
from auditor.effects.programs import Programs
from auditor.effects.repository import is_committed, project_roots
from auditor.effects.walk import Walk
from auditor.enforcer.calls import decode
from auditor.enforcer.rules import Breach, Rules
from auditor.enforcer.tools import add_effects
from auditor.syntax.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Any

RULES_FORMAT = 2


class Guard(Record):
    rules: Sequence[Mapping[str, Any]]  # as in rules.json
    agents: Mapping[str, Any]  # agents.json
    programs: Programs
    any_case: bool = False  # whether paths are compared without letter case

    def breaches(self, payload: Any, disk: Disk) -> list[Breach]:
        """Raises UnreadableCallError. With a plain `Disk` it touches no file and starts no program."""
        call = decode(payload, self.agents)
        disk.roots = list(dict.fromkeys([*project_roots(disk), *disk.roots, *map(disk.real, disk.roots)]))
        rules = Rules(self.rules, self.programs, disk, any_case=self.any_case)
        walk = Walk(self.programs, disk, rules)
        add_effects(call, self.agents["arguments"], walk)
        return list(rules.breaches(walk.effects, lambda path: is_committed(disk, path)))
