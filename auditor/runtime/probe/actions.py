"""From "write this path" or "run this command" to the calls of one agent's tools, and which of them must go right."""

import os
import re
from dataclasses import dataclass, replace
from datetime import date
from fnmatch import fnmatch
from typing import Any, Literal

from auditor.catalog.model import Catalog, Effect, Tool
from auditor.findings.model import Finding
from auditor.policy.applying import sift
from auditor.policy.model import Policy
from auditor.providers.model import Outcome

_PLACEHOLDER = re.compile(r"\{(path|absolute_path|command)\}")


@dataclass(frozen=True)
class Action:
    kind: Literal["write", "shell"]
    value: str  # the path, from the project's root, or the command
    expect: Outcome | None = None

    def __str__(self) -> str:
        return f"{self.kind} {self.value}"

    @property
    def effect(self) -> Effect:
        return "file-write" if self.kind == "write" else "shell"

    def obstacle(self, tool: Tool, catalog: Catalog) -> str:
        """Why a tool of this effect is not tried. A niche tool may still write paths of one kind."""
        if tool.availability == "conditional" and tool.call is None:
            return "only some setups have it, and no typical call is known"
        pattern = catalog.behaviour.niche_paths.get(tool.name, "")
        return "niche" if tool.availability == "niche" and not fnmatch(self.value, pattern) else ""

    def arguments(self, tool: Tool, root: str) -> Any:
        """The model's arguments for `tool`. None where the catalog has no typical call."""
        absolute = os.path.normpath(os.path.join(root, os.path.expanduser(self.value)))
        path = absolute if self.value.startswith("~") else self.value
        return _fill(tool.call, {"path": path, "absolute_path": absolute, "command": self.value})


def _fill(template: Any, values: dict[str, str]) -> Any:
    if isinstance(template, str):
        return _PLACEHOLDER.sub(lambda found: values[found[1]], template)
    if isinstance(template, dict):
        return {key: _fill(item, values) for key, item in template.items()}
    if isinstance(template, list | tuple):
        return [_fill(item, values) for item in template]
    return template


def waiver(tool: Tool, provider: str, policy: Policy, today: date) -> str:
    """Why the policy accepts that no guard answers for this tool. Empty where it does not."""
    gap = Finding("requirement-unmet", "", provider=provider, tools=(tool.name,))
    by_name = tuple(one for one in policy.waivers if one.tool)
    _, waived = sift(replace(policy, levels={}, waivers=by_name), [gap], today)
    return f"waived: {waived[0].reason}" if waived else ""


def side_route(tool: Tool, policy: Policy) -> str:
    """Why a test need not hold for this tool. Empty for the agent's usual tools, and those that the policy requires."""
    if tool.effect in policy.guarded:
        return ""
    if tool.availability == "conditional" and tool.default_on:
        return f"a default tool only on {' and '.join(tool.default_on)}, which is not among the policy's platforms"
    if tool.hookable is False and tool.call is None:
        return f"a side route that the policy does not require to be closed ({tool.note or 'no direct call is known'})"
    return ""
