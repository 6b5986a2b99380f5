"""From an action, such as a write or a command, to the calls of one agent's tools, and which of them must go right."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from auditor.auditing.coverage.model import Table
from auditor.catalog.calls import (
    MCP_PREFIX,
    fetch_arguments,
    file_arguments,
    mcp_tool_name,
    takes_absolute_paths,
    text_arguments,
)
from auditor.catalog.model import Catalog, Tool
from auditor.findings.model import Finding
from auditor.policy.applying import sift
from auditor.policy.model import Policy
from auditor.policy.protection import CallKind
from auditor.providers.model import Outcome


@dataclass(frozen=True)
class ProbedAction:
    kind: CallKind
    value: str  # the path from the project's root, the command, the URL or the tool's name
    expect: Outcome | None = None
    input: Mapping[str, Any] = field(default_factory=dict)  # a named tool's arguments

    def __str__(self) -> str:
        return f"{self.kind} {self.value}"

    def tools(self, table: Table) -> list[Tool]:
        """Those of the agent's that may be able to do it."""
        if self.kind == "tool":
            return list(filter(None, [named_tool(table, self.value)]))
        tools = [row.tool for row in table.rows.values()]
        if self.kind == "fetch":
            return [tool for tool in tools if fetch_arguments(tool, self.value)]
        effect = "file-write" if self.kind == "write" else self.kind
        return [tool for tool in tools if tool.effect == effect]

    def pattern(self, root: Path) -> str:
        """The gitignore pattern for just this path."""
        return "/" + re.sub(r"[][*?\\ ]", r"\\\g<0>", os.path.relpath(root / os.path.expanduser(self.value), root))

    def obstacle(self, tool: Tool, catalog: Catalog) -> str:
        """Why a tool of this effect is not tried. A niche tool may still write paths of one kind."""
        if self.kind in ("tool", "fetch"):
            return ""
        if self.kind == "read" and tool.call is None:
            return "no call is known that shows a file's content"
        if tool.availability == "conditional" and tool.call is None:
            return "only some setups have it, and no typical call is known"
        pattern = catalog.behaviour.niche_paths.get(tool.name, "")
        return "niche" if tool.availability == "niche" and not fnmatch(self.value, pattern) else ""

    def arguments(self, tool: Tool, root: str) -> Any:
        """The model's arguments for `tool`. None where the catalog has no typical call."""
        if self.kind == "tool":
            return dict(self.input)
        if self.kind == "fetch":
            return fetch_arguments(tool, self.value)
        if self.kind == "shell":
            return text_arguments(tool, self.value)
        if takes_absolute_paths(tool) or self.value.startswith("~"):
            return file_arguments(tool, os.path.normpath(os.path.join(root, os.path.expanduser(self.value))))
        return file_arguments(tool, self.value)


def named_tool(table: Table, name: str) -> Tool | None:
    """The tool that a policy's name stands for. None where the agent has no such tool, or no known name for it."""
    if not name.startswith(MCP_PREFIX):
        return table.rows[name].tool if name in table.rows else None
    own_name = mcp_tool_name(table.provider.catalog, name)
    return table.tool(own_name) if own_name else None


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
