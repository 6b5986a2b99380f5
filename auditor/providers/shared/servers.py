"""The MCP servers that a repository declares, in a file of their own or in an agent's front matter."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from auditor.project.source import ParseError, Source
from auditor.project.view import Project
from auditor.providers.shared.loader import mentions
from auditor.syntax.node import Node
from auditor.syntax.yaml_text import parse_front_matter


def listed_servers(root: Node | None, *, wrapper_optional: bool = False) -> Mapping[str, Node]:
    """The servers under `mcpServers`; where the agent allows it, those of a file without that wrapper."""
    if root and (wrapped := root.get("mcpServers")):
        return wrapped.members
    bare = root.members if root and wrapper_optional else {}
    return {name: server for name, server in bare.items() if {"command", "url"} & server.members.keys()}


def agents_servers(project: Project, folder: str, key: str) -> Iterator[str]:
    """The servers that the agents in `folder` start for themselves: a mapping under `key`, or a list of mappings."""
    for path in project.walk(folder):
        if path.endswith(".md") and mentions(project, path, rf"(?m)^{key}:"):
            with suppress(ParseError):
                root = parse_front_matter(project.read(path) or Source(path, ""))
                if root and (servers := root.get(key)):
                    yield from (name for part in (servers, *servers.items) for name in part.members)
