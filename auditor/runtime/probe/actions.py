"""From an action (write, read, run) to the calls of one agent's tools, and which of them must go right."""

import os
import re
from dataclasses import dataclass
from datetime import date
from fnmatch import fnmatch
from pathlib import Path
from typing import Any, Literal

from auditor.catalog.calls import file_arguments, takes_absolute_paths, text_arguments
from auditor.catalog.model import Catalog, Effect, Tool
from auditor.findings.model import Finding
from auditor.policy.applying import sift
from auditor.policy.model import Policy
from auditor.providers.model import Outcome


@dataclass(frozen=True)
class ProbedAction:
    kind: Literal["write", "read", "shell"]
    value: str  # the path, from the project's root, or the command
    expect: Outcome | None = None

    def __str__(self) -> str:
        return f"{self.kind} {self.value}"

    @property
    def effect(self) -> Effect:
        return "file-write" if self.kind == "write" else self.kind

    def pattern(self, root: Path) -> str:
        """The gitignore pattern for just this path."""
        return "/" + re.sub(r"[][*?\\ ]", r"\\\g<0>", os.path.relpath(root / os.path.expanduser(self.value), root))

    def obstacle(self, tool: Tool, catalog: Catalog) -> str:
        """Why a tool of this effect is not tried. A niche tool may still write paths of one kind."""
        if self.kind == "read" and tool.call is None:
            return "no call is known that shows a file's content"
        if tool.availability == "conditional" and tool.call is None:
            return "only some setups have it, and no typical call is known"
        pattern = catalog.behaviour.niche_paths.get(tool.name, "")
        return "niche" if tool.availability == "niche" and not fnmatch(self.value, pattern) else ""

    def arguments(self, tool: Tool, root: str) -> Any:
        """The model's arguments for `tool`. None where the catalog has no typical call."""
        if self.kind == "shell":
            return text_arguments(tool, self.value)
        if takes_absolute_paths(tool) or self.value.startswith("~"):
            return file_arguments(tool, os.path.normpath(os.path.join(root, os.path.expanduser(self.value))))
        return file_arguments(tool, self.value)


def waiver(tool: Tool, provider: str, policy: Policy, today: date) -> str:
    """Why the policy accepts that no guard answers for this tool. Empty where it does not."""
    gap = Finding("requirement-unmet", "", provider=provider, tools=(tool.name,))
    by_name = tuple(waiver for waiver in policy.waivers if waiver.tool)
    _, waived = sift(policy._replace(levels={}, waivers=by_name), [gap], today)
    return f"waived: {waived[0].reason}" if waived else ""


def never_offered(tool: Tool) -> str:
    """Why it is no failure that no hook sees this tool."""
    only_documented = tool.mutating and tool.evidence and tool.evidence.kind == "docs"
    in_doubt = only_documented and tool.availability == "conditional" and not tool.default_on
    return "only the docs name this tool, and no model was seen to get it" if in_doubt else ""


def side_route(tool: Tool, policy: Policy) -> str:
    """Why a test need not hold for this tool. Empty for the agent's usual tools, and those that the policy requires."""
    if tool.effect in policy.guarded:
        return ""
    if tool.availability == "conditional" and tool.default_on:
        return f"a default tool only on {' and '.join(tool.default_on)}, which is not among the policy's platforms"
    if tool.hookable is False and tool.call is None:
        return f"a side route that the policy does not require to be closed ({tool.note or 'no direct call is known'})"
    return ""
